"""Shortening a name so that it still differs from its fellows."""

from collections.abc import Iterable
from itertools import takewhile

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

MOST_TOLD_APART = 200
_LETTERS_BEFORE = 2
_START, _MIDDLE, _END = (
    Qt.TextElideMode.ElideLeft,
    Qt.TextElideMode.ElideMiddle,
    Qt.TextElideMode.ElideRight,
)


def elided_apart(text: str, fellows: Iterable[str], metrics: QFontMetrics, width: int) -> str:
    """Cut the end off, unless names would then read alike. Number them if no other cut helps."""

    def cut(name: str, where: Qt.TextElideMode = _END) -> str:
        return metrics.elidedText(name, where, width)

    start = cut(text).rstrip("…")
    alike = sorted({text, *(name for name in fellows if name.startswith(start))})
    if start == text or len(alike) == 1:
        return cut(text)
    shared = len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*alike, strict=False))))
    rests = [f"…{name[max(shared - _LETTERS_BEFORE, 0) :]}" for name in alike]
    for names, where in ((alike, _START), (rests, _END), (rests, _MIDDLE)):
        if len(set(shown := [cut(name, where) for name in names])) == len(alike):
            return shown[alike.index(text)]
    return cut(f"{alike.index(text) + 1}: {text}")
