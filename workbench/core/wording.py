"""How numbers and lists are written, the same in the window, the command line and reports."""

import math
from collections.abc import Collection, Sequence

UNDEFINED = "undefined"


def two_figures(value: float) -> str:
    if math.isinf(value):
        return "∞"
    if value == 0 or not 1e-6 <= value < 1e9:
        return f"{value:.2g}"
    rounded = float(f"{value:.2g}")
    return f"{rounded:,.{max(0, 1 - math.floor(math.log10(rounded)))}f}"


def lr_text(lr: float, *, fraction: bool = True) -> str:
    """Write an LR with two significant figures. With the `fraction`, 0.031 also reads 1/32."""
    text = two_figures(lr)
    is_small = 1e-6 <= lr < 1 and text != "1.0"
    return f"{text} (1/{two_figures(1 / lr)})" if fraction and is_small else text


def lr_span(lrs: Collection[float]) -> str:
    """Write the least and the greatest LR, or just one if they round alike."""
    return " to ".join(dict.fromkeys(map(two_figures, (min(lrs), max(lrs)))))


def lr_sentence(lr: float, evidence: str = "rank") -> str:
    """Say what an LR means. The sentence speaks of the evidence, never of who is speaking."""
    factor = two_figures(max(lr, 1 / lr))
    if factor == "1.0":
        return (
            f"This {evidence} is about as probable if the speakers are the same "
            "as if they are different."
        )
    favoured, other = ("the same", "different") if lr > 1 else ("different", "the same")
    return (
        f"This {evidence} is about {factor} times as probable if the speakers are {favoured} "
        f"as if they are {other}."
    )


def percent(share: float | None, decimals: int = 1) -> str:
    """Write a share, without rounding a few to none or most to all."""
    if share is None:
        return UNDEFINED
    step = 10**-decimals
    if 0 < 100 * share < step / 2:
        return f"<{step:.{decimals}f}%"
    if 100 - step / 2 <= 100 * share < 100:
        return f">{100 - step:.{decimals}f}%"
    return f"{100 * share:.{decimals}f}%"


def decimal(value: float | None, decimals: int = 2) -> str:
    if value is None:
        return UNDEFINED
    return f"{value:z.{decimals}f}".replace("inf", "∞").replace("-", "−")


def score_text(score: float) -> str:
    return f"{score:z.5g}".replace("inf", "∞").replace("-", "−")


def counted(count: float, noun: str) -> str:
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[object], most: int = 5, total: int | None = None) -> str:
    """Join the first few items, and say how many more there are."""
    shown = items[:most]
    more = (len(items) if total is None else total) - len(shown)
    return ", ".join(map(str, shown)) + (f" and {more:,} more" if more > 0 else "")


def quoted(name: str) -> str:
    return f"“{name}”"


def clock_time(seconds: float, decimals: int = 0) -> str:
    """Write a time in a recording as 2:05.3, or from an hour on as 1:02:05.3."""
    minutes, rest = divmod(round(seconds, decimals), 60)
    hours, minutes = divmod(int(minutes), 60)
    ending = f"{rest:0{decimals + 3 if decimals else 2}.{decimals}f}"
    return f"{hours}:{minutes:02}:{ending}" if hours else f"{minutes}:{ending}"
