"""Finding a score file's names in the recordings table, with or without folder and extension."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

import numpy as np

from workbench.stats.arrays import IntArray

_AUDIO_EXTENSION = re.compile(r"\.(wav|flac|mp3|m4a|ogg|opus|sph|aac|aiff?|amr|wma|au|raw)$", re.I)
_ABSENT, _AMBIGUOUS = -1, -2


@dataclass(frozen=True, eq=False)
class Join:
    """Each name's row, or -1; and the ending of all names that had to be ignored."""

    row: IntArray
    suffix: str = ""


class NameIndex:
    def __init__(self, names: list[str]) -> None:
        self._exact = {name: row for row, name in enumerate(names)}

    @cached_property
    def _loose(self) -> tuple[dict[str, int], dict[str, int]]:
        """Rows by their whole path, and by that path without some of its first folders."""
        whole: dict[str, int] = {}
        shortened: dict[str, int] = {}
        for name, row in self._exact.items():
            for cut, path in enumerate(_paths(stem_of(name))):
                index = shortened if cut else whole
                index[path] = _AMBIGUOUS if path in index else row
        return whole, shortened

    def join(self, names: list[str]) -> Join:
        row = np.array([self._exact.get(name, _ABSENT) for name in names], dtype=np.int64)
        if np.all(row >= 0):
            return Join(row)
        stems = [stem_of(name) for name in names]
        best = Join(self._completed(row, stems))
        common = _common_ending(stems)
        for start in reversed([mark.start() for mark in re.finditer(r"[_\-. (]", common)]):
            if np.any(best.row >= 0):
                break
            suffix = common[start:]
            best = Join(self._completed(row, [s.removesuffix(suffix) for s in stems]), suffix)
        return best

    def _completed(self, exact: IntArray, stems: list[str]) -> IntArray:
        whole, shortened = self._loose
        row = exact.copy()
        for at in np.flatnonzero(exact < 0).tolist():
            path, *shorter = _paths(stems[at])
            candidates = [whole.get(path), shortened.get(path), *map(whole.get, shorter)]
            row[at] = next((match for match in candidates if match is not None), _ABSENT)
        # A row that two names claim belongs to the one that spells it exactly, or to neither.
        row = np.maximum(row, _ABSENT)
        shared = np.bincount(row + 1)[row + 1] > 1
        return np.where(shared, exact, row)


def stem_of(name: str) -> str:
    return _AUDIO_EXTENSION.sub("", name)


def _paths(stem: str) -> list[str]:
    pieces = stem.casefold().replace("\\", "/").split("/")
    return ["/".join(pieces[start:]) for start in range(len(pieces))]


def _common_ending(stems: list[str]) -> str:
    from_the_end = zip(*map(reversed, stems), strict=False)
    length = sum(1 for _ in takewhile(lambda letters: len(set(letters)) == 1, from_the_end))
    return stems[0][len(stems[0]) - length :]
