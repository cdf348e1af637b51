"""What the statement and the annex are written from."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

from workbench.report.blocks import Block, Front, Report
from workbench.report.redaction.pseudonyms import Pseudonyms
from workbench.scores.classical_mark import is_marked
from workbench.scores.identifying import condition_columns
from workbench.scores.vocabulary import header_word
from workbench.study.casework.case_recordings import describe, speakers_of
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import Check, Status
from workbench.study.casework.checks.listing import CHECKS
from workbench.study.casework.responses import answer_to, to_check
from workbench.study.data.dataset import dataset_of
from workbench.study.history.queries import AnyEntry, of_other_cases
from workbench.study.model.audio import Linked
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.notes import details_of
from workbench.study.model.study import Letterhead, Study
from workbench.study.storage.checked_cells import CheckedCell, conclusions_asked
from workbench.study.storage.document import Document
from workbench.study.storage.drafts import Lack, lacking

# A longer text may leave the statement for want of room, so the annex must have it.
LONGEST_FIXED_TEXT = 120

CellsByCheck = dict[str, list[tuple[CheckedCell, Check]]]


@dataclass(frozen=True)
class Material:
    """`checked_cells` are the reported cells, and `history` the entries that concern them."""

    document: Document
    case: Case
    checked_cells: list[CheckedCell]
    history: list[AnyEntry]
    names: Pseudonyms
    letterhead: Letterhead

    @property
    def study(self) -> Study:
        return self.document.study

    @property
    def reference(self) -> str:
        return self.case.details.reference or self.names.case(self.case.name)

    @cached_property
    def version(self) -> str:
        return self.document.report_version(self.case)

    @property
    def is_grid(self) -> bool:
        return len(self.checked_cells) > 1

    @cached_property
    def results(self) -> list[CaseResult]:
        return [one.result for one in self.checked_cells if isinstance(one.result, CaseResult)]

    @cached_property
    def questioned(self) -> list[CaseRecording]:
        return list(dict.fromkeys(one.cell.questioned for one in self.checked_cells))

    @cached_property
    def suspects(self) -> list[CaseRecording]:
        return list(dict.fromkeys(one.cell.suspect for one in self.checked_cells))

    @property
    def comparisons_left_out(self) -> int:
        return (len(self.case.all_suspects) - len(self.suspects)) * len(self.questioned)

    @cached_property
    def of_other_cases(self) -> set[AnyEntry]:
        """The `history` keeps these, so that no attempt on a suspect can hide in another case."""
        return of_other_cases(self.document.history, self.study, self.case) & set(self.history)

    @cached_property
    def lacking(self) -> list[Lack]:
        return lacking(self.study, self.checked_cells)

    @cached_property
    def letters(self) -> dict[str, str]:
        """Both parts call a failed check by its letter."""
        return dict(zip(self.checks_with("attention"), ascii_uppercase, strict=False))

    @cached_property
    def conclusions(self) -> dict[CaseRecording, str]:
        asked = conclusions_asked(self.checked_cells)
        texts = (self.names.words(answer_to(self.case, one)) for one in asked)
        return dict(zip(self.suspects, texts, strict=True))

    @property
    def classical_systems(self) -> list[str]:
        reported = self.results[0].setup.reported.systems if self.results else ()
        return [
            system
            for system in reported
            if any(is_marked(source.file) for source in self.study.system(system).sources)
        ]

    @property
    def has_imported_scores(self) -> bool:
        """Tell whether a score of the case came from a system that this program does not run."""
        systems = {system for system, _ in (*self.case.sources, *self.case.typed_scores)}
        return any(not self.study.system(system).model for system in systems)

    def checks_with(self, status: Status) -> CellsByCheck:
        by_check: CellsByCheck = {check: [] for check in CHECKS}
        for checked in self.checked_cells:
            for check in checked.checks:
                if check.status == status:
                    by_check[check.id].append((checked, check))
        return {check: cells for check, cells in by_check.items() if cells}

    def speaker(self, suspect: CaseRecording) -> str:
        """Return the suspect's name, or nothing if none was given."""
        speakers = speakers_of(dataset_of(self.study), self.case, suspect)
        return self.names.name(speakers[0]) if speakers else ""

    def sound(self, recording: str) -> Linked | None:
        """Return what was measured of a recording, unless its marks have changed since."""
        linked, exhibit = self.case.audio.find(recording), self.case.exhibit(recording)
        if linked and exhibit and linked.speech_hash not in ("", exhibit.speech_hash):
            return None
        return linked or self.study.audio.find(recording)

    def values(self, recording: CaseRecording) -> dict[str, str]:
        """Return the recording's conditions, but for any that could name a person."""
        dataset = dataset_of(self.study)
        values = describe(dataset, self.case, recording).values
        return {column: values[column] for column in self._printable_columns if values[column]}

    @cached_property
    def _printable_columns(self) -> list[str]:
        columns = condition_columns(dataset_of(self.study).catalogue, ())
        return [column for column in columns if header_word(column) != "role"]

    def note(self, name: str, default: str = "", blank: str = "") -> str:
        """A note that differs between suspects has a line for each."""
        texts = {}
        for suspect, cell in {one.cell.suspect: one.cell for one in self.checked_cells}.items():
            typed = getattr(details_of(cell), name)
            texts[self.names.block(suspect)] = default if typed is None else self.names.words(typed)
        if len(distinct := set(texts.values())) == 1:
            return distinct.pop()
        return "\n".join(f"{suspect}: {text or blank}" for suspect, text in texts.items())

    def response(self, checked: CheckedCell, check: Check) -> str:
        return self.names.words(answer_to(self.case, to_check(checked.cell, check)))

    def report(self, front: Front, blocks: Iterable[Block]) -> Report:
        return Report(front, list(blocks), self.letterhead, bool(self.lacking), is_compact=True)
