"""The choices about reading and choosing scores, as options and as keyword arguments."""

import logging
from dataclasses import dataclass
from pathlib import Path

from workbench.scores.doubts.questions import with_answer
from workbench.scores.source import Answers, Scale
from workbench.scores.tables.files import InputFile
from workbench.study.model.choices import Criterion
from workbench.study.validation.splits import Split

# What a caller should be told on the way goes to this log, at the level INFO.
NOTICES = logging.getLogger("workbench.notices")


def notice(*lines: str) -> None:
    for line in filter(None, lines):
        NOTICES.info("%s", line)


@dataclass(frozen=True)
class Reading:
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
    answer: Answers = ()

    @property
    def answers(self) -> Answers:
        return (
            with_answer(self.answer, "unlisted", "different")
            if self.unlisted_different
            else self.answer
        )


@dataclass(frozen=True)
class Choosing:
    system: tuple[str, ...] = ()
    where: tuple[Criterion, ...] = ()
    known_where: tuple[Criterion, ...] = ()
    questioned_where: tuple[Criterion, ...] = ()
    no_match: bool = False
    all_pairs: bool = False


def split_of(text: str | None) -> Split | None:
    """Read COLUMN, or COLUMN=A,B,C."""
    return Split.of(*text.split("=", 1)) if text else None
