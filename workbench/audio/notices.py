"""What a study keeps of a sound file besides its hash, and what was amiss in reading it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, assert_never

from workbench.core.wording import clock_time, counted


@dataclass(frozen=True)
class Original:
    """`seconds` are counted from the decoded samples, and `bit_rate` is the mean."""

    codec: str
    rate: int
    channels: int
    seconds: float
    bit_rate: int


@dataclass(frozen=True)
class Notice:
    """`seconds` is the length that was read, or the time of a fault. `stated` is a header's."""

    kind: Literal["cut_short", "longer", "damaged", "format_changes", "more_tracks", "unused_file"]
    seconds: float = 0.0
    stated: float = 0.0
    file: str = ""


def original_text(original: Original) -> str:
    return (
        f"{original.codec}, {original.rate:,} Hz, {counted(original.channels, 'channel')}, "
        f"{original.bit_rate / 1000:,.0f} kbit/s, length {clock_time(original.seconds, 1)}"
    )


def notice_text(notice: Notice) -> str:
    """Return a sentence about "it", to follow the recording's name."""
    seconds, stated = f"{notice.seconds:,.1f} s", f"{notice.stated:,.1f} s"
    match notice.kind:
        case "cut_short":
            return f"Its header promises {stated}, and it holds only {seconds} of sound."
        case "longer":
            return f"Its header states {stated}, but it holds {seconds}, and all of that was read."
        case "damaged":
            return (
                f"Some of its sound is damaged or missing, first at {seconds}. That is left out, "
                "so later times may be too early."
            )
        case "format_changes":
            return f"Its sampling rate or its channels change at {seconds}, as in joined files."
        case "more_tracks":
            return "It has more than one sound track, and only the first was read."
        case "unused_file":
            return f"{notice.file} looks like marks or formants, and is not used."
    assert_never(notice.kind)


def notice_lines(name: str, notices: Iterable[Notice]) -> list[str]:
    return [f"{name}: {notice_text(notice)}" for notice in notices]
