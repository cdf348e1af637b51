"""Files that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(relative: str) -> Path:
    """Find a path under `resources/` or `docs/`: in the package once built, else beside it."""
    built = (_PACKAGE / "resources").is_dir()
    return (_PACKAGE if built else _PACKAGE.parent) / relative
