"""Blocks: several recordings of one speaker, whose scores are averaged.

A block goes by the number of its first recording, so all else treats it as that recording.
"""

from dataclasses import dataclass

import numpy as np

from workbench.scores.catalogue import Catalogue
from workbench.scores.lookup import Scores
from workbench.scores.tables.text import fold
from workbench.stats.arrays import BoolArray, FloatArray, IntArray
from workbench.study.model.choices import Side


@dataclass(frozen=True)
class BlockShape:
    """How many questioned recordings a block has, and one entry for each of the known block's.

    An entry holds that recording's values in the matched `columns`.
    """

    questioned: int
    columns: tuple[str, ...]
    known: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, eq=False)
class Blocks:
    """Each side's members, with a row for every recording. One that leads no block has −1s.

    `dropped` counts the speakers who lack the recordings for a known block.
    """

    questioned: IntArray
    known: IntArray
    dropped: int

    def members(self, side: Side) -> IntArray:
        return self.questioned if side == "questioned" else self.known

    def leads(self, side: Side) -> BoolArray:
        return self.members(side)[:, 0] >= 0


def form_blocks(
    catalogue: Catalogue, shape: BlockShape, questioned: BoolArray, known: BoolArray
) -> Blocks:
    """Form blocks of the recordings that are marked for each side."""
    count = len(catalogue.names)
    known_members = np.full((count, len(shape.known)), -1)
    dropped = 0
    for numbers in _by_speaker(catalogue, known & catalogue.can_be_foil):
        # A recordings table may list more than was ever scored. Those recordings come last.
        numbers.sort(key=lambda number: not catalogue.scored[number])
        if block := _known_block(catalogue, shape, numbers):
            known_members[block[0]] = block
        elif catalogue.scored[numbers[0]]:
            dropped += 1

    # In an all-against-all matrix, a recording must not meet itself.
    free = questioned & catalogue.questioned & ~np.isin(np.arange(count), known_members)
    by_speaker = _by_speaker(catalogue, free)
    counts = sorted(map(len, by_speaker), reverse=True)
    size = min(shape.questioned, counts[(len(counts) - 1) // 2]) if counts else shape.questioned
    questioned_members = np.full((count, size), -1)
    for numbers in by_speaker:
        for start in range(0, len(numbers) - size + 1, size):
            questioned_members[numbers[start]] = numbers[start : start + size]
    return Blocks(questioned_members, known_members, dropped)


def _by_speaker(catalogue: Catalogue, marked: BoolArray) -> list[list[int]]:
    by_speaker: dict[str, list[int]] = {}
    for number in np.flatnonzero(marked & (catalogue.speaker.codes >= 0)).tolist():
        by_speaker.setdefault(catalogue.speaker[number], []).append(number)
    return list(by_speaker.values())


def _known_block(catalogue: Catalogue, shape: BlockShape, numbers: list[int]) -> list[int]:
    block: list[int] = []
    for wanted in shape.known:
        fitting = (
            number
            for number in numbers
            if number not in block
            and tuple(fold(catalogue.columns[column][number]) for column in shape.columns) == wanted
        )
        if (number := next(fitting, None)) is None:
            return []
        block.append(number)
    return block


def block_means(values: FloatArray, members: IntArray) -> FloatArray:
    """Average values that follow the catalogue over each block. A block needs all its values."""
    with np.errstate(invalid="ignore"):
        return np.where(members[:, 0] >= 0, values[members].mean(axis=1), np.nan)


class AveragedScores:
    """The score of two blocks is the mean over all their pairs, and needs every pair."""

    def __init__(self, scores: Scores, blocks: Blocks) -> None:
        self._scores, self._blocks = scores, blocks

    def at(self, questioned: IntArray, known: IntArray) -> FloatArray:
        first, second = self._blocks.questioned[questioned], self._blocks.known[known]
        pairs = [
            (one, other)
            for one in np.moveaxis(first, -1, 0)
            for other in np.moveaxis(second, -1, 0)
        ]
        with np.errstate(invalid="ignore"):
            mean = sum(self._scores.at(*pair) for pair in pairs) / len(pairs)
        return np.where((first[..., 0] >= 0) & (second[..., 0] >= 0), mean, np.nan)
