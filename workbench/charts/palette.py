"""The colours that charts name, for light and for dark backgrounds."""

from workbench.charts.density import MOST_MARKERS

LIGHT = {
    "paper": "#ffffff",
    "ink": "#1b2430",
    "muted": "#5f6b7a",
    "grid": "#e6e9ee",
    "faded": "#c3cad4",
    "same": "#1a56c4",
    "different": "#d2402f",
    "case": "#ffc226",
    "passed": "#1c7a43",
    "attention": "#a85400",
    "series0": "#0b6fb0",
    "series1": "#d2690f",
    "series2": "#0a8a66",
    "series3": "#a24aa8",
    "series4": "#7a5c2e",
    "series5": "#c62f62",
    "series6": "#1b2430",
    "series7": "#8a9a00",
    "series8": "#19b2cf",
    "series9": "#4b35b5",
    "series10": "#ee8fa6",
    "series11": "#d9a800",
}
DARK = {
    "paper": "#1b1f26",
    "ink": "#e8ebf0",
    "muted": "#a0aab8",
    "grid": "#2e343e",
    "faded": "#4a5361",
    "same": "#6ea8ff",
    "different": "#f0705f",
    "case": "#ffc226",
    "passed": "#62cf8f",
    "attention": "#ffb454",
    "series0": "#5ab4f0",
    "series1": "#f5a04f",
    "series2": "#42cfa4",
    "series3": "#d78fdc",
    "series4": "#c9ab7a",
    "series5": "#f078a0",
    "series6": "#e8ebf0",
    "series7": "#b5cc33",
    "series8": "#8ff0f5",
    "series9": "#8f82ff",
    "series10": "#ffc4c4",
    "series11": "#ffe14d",
}


SERIES = 12
# In grey, markers tell the series apart, and shapes the two classes of points.
GREY = (
    dict.fromkeys(LIGHT, "#000000")
    | {"paper": "#ffffff", "case": "#ffffff", "grid": "#e8e8e8", "faded": "#c4c4c4"}
    | {"muted": "#666666", "different": "#999999"}
    | {f"series{number}": ("#000000", "#808080", "#404040")[number % 3] for number in range(SERIES)}
)


def series_colour(number: int) -> str:
    return f"series{number % SERIES}"


def opacity(count: int, *, faded: bool) -> float:
    """Let many markers show through each other. Beside a density image they are few again."""
    return 0.4 if faded or 1000 <= count <= MOST_MARKERS else 0.85
