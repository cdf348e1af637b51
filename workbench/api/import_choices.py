"""The choices about reading and choosing scores, as options and as keyword arguments."""

import logging
import math
import re
from dataclasses import dataclass
from pathlib import Path

from workbench.core.errors import UserError
from workbench.scores.doubts.questions import with_answer
from workbench.scores.source import Answers, BackendChoice, Scale
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.numbers import to_number
from workbench.scores.tables.text import fold
from workbench.scores.vocabulary import header_word
from workbench.study.model.choices import Criterion
from workbench.study.model.display_names import criterion_text
from workbench.study.validation.splits import Split

Criteria = tuple[Criterion, ...]
BACKENDS: dict[str, BackendChoice] = {"cosine": "", "adapted": "adapted"}

# What a caller should be told on the way goes to this log. Python shows only its warnings.
NOTICES = logging.getLogger("workbench.notices")
# A summary marks its own warnings, and may be led by the name of what it sums up.
_WARNING = re.compile(r"(.*: )?Warning: ")


def notice(*lines: str) -> None:
    for line in filter(None, lines):
        NOTICES.log(logging.WARNING if _WARNING.match(line) else logging.INFO, "%s", line)


def warn(*lines: str) -> None:
    for line in filter(None, lines):
        NOTICES.warning("%s", line)


@dataclass(frozen=True)
class ImportOptions:
    key: Path | InputFile | None = None
    recordings: Path | InputFile | None = None
    speaker_field: int | None = None
    speaker_pattern: str | None = None
    scale: Scale | None = None
    lower_is_same: bool | None = None
    same_label: str | None = None
    swap_sides: bool | None = None
    column: tuple[str, ...] = ()
    sheet: str | None = None
    recordings_sheet: str | None = None
    split: str | None = None
    different: Path | InputFile | None = None
    average_repeats: bool | None = None
    encoding: str | None = None
    unlisted_different: bool | None = None
    embeddings: bool | None = None
    backend: str | None = None
    answer: Answers = ()

    @property
    def answers(self) -> Answers:
        return (
            with_answer(self.answer, "unlisted", "different")
            if self.unlisted_different
            else self.answer
        )


@dataclass(frozen=True)
class FilterOptions:
    system: tuple[str, ...] = ()
    where: tuple[Criterion, ...] = ()
    known_where: tuple[Criterion, ...] = ()
    questioned_where: tuple[Criterion, ...] = ()
    no_match: bool = False
    all_pairs: bool = False

    def narrowed(self, further: "FilterOptions") -> "FilterOptions":
        """Keep only the recordings that both keep."""

        def on_one_side(earlier: Criteria, later: Criteria) -> Criteria:
            # A side's own criterion takes the place of one for both, so it must take that along.
            columns = {header_word(one.column) for one in earlier + later}
            both = (one for one in self.where + further.where if header_word(one.column) in columns)
            return _all_of((*earlier, *later, *both))

        return FilterOptions(
            where=_all_of(self.where + further.where),
            known_where=on_one_side(self.known_where, further.known_where),
            questioned_where=on_one_side(self.questioned_where, further.questioned_where),
            no_match=self.no_match or further.no_match,
            all_pairs=self.all_pairs or further.all_pairs,
        )


def _all_of(criteria: Criteria) -> Criteria:
    by_column: dict[str, Criterion] = {}
    for criterion in criteria:
        column = header_word(criterion.column)
        by_column[column] = (
            _overlap(by_column[column], criterion) if column in by_column else criterion
        )
    return tuple(by_column.values())


def _overlap(one: Criterion, other: Criterion) -> Criterion:
    if values := one.values or other.values:
        shared = tuple(value for value in values if _admits(one, value) and _admits(other, value))
        if shared:
            return Criterion(one.column, shared)
    else:
        low = max((end for end in (one.low, other.low) if end is not None), default=None)
        high = min((end for end in (one.high, other.high) if end is not None), default=None)
        if low is None or high is None or low <= high:
            return Criterion(one.column, (), low, high)
    raise UserError(
        f"No recording can have both {criterion_text(one)} and {criterion_text(other)}.",
        advice="Each filter narrows the one before, so start again from the loaded data.",
    )


def _admits(criterion: Criterion, value: str) -> bool:
    if criterion.values:
        return fold(value) in map(fold, criterion.values)
    low = -math.inf if criterion.low is None else criterion.low
    high = math.inf if criterion.high is None else criterion.high
    return low <= to_number(value) <= high


def split_of(text: str | None) -> Split | None:
    """Read COLUMN, or COLUMN=A,B,C."""
    return Split.of(*text.split("=", 1)) if text else None
