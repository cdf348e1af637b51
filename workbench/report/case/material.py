"""What every part of a case report is written from."""

from dataclasses import dataclass
from functools import cached_property

from workbench.report.redaction.pseudonyms import Pseudonyms
from workbench.report.sections import NOT_GIVEN
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import Check
from workbench.study.casework.responses import answer_to, to_check
from workbench.study.data.dataset import dataset_of
from workbench.study.history.queries import AnyEntry
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.notes import DEFAULT_PROPOSITIONS, details_of
from workbench.study.model.study import Study
from workbench.study.storage.checked_cells import CheckedCell, suspects_in
from workbench.study.storage.document import Document

# A section for each result takes six pages, and 50 MB to typeset.
_MOST_RESULTS_IN_FULL = 20


@dataclass(frozen=True)
class Material:
    """`checked_cells` are the reported cells, and `history` the entries that concern them."""

    document: Document
    case: Case
    checked_cells: list[CheckedCell]
    history: list[AnyEntry]
    names: Pseudonyms

    @property
    def study(self) -> Study:
        return self.document.study

    @property
    def is_grid(self) -> bool:
        return len(self.checked_cells) > 1

    @property
    def is_large_grid(self) -> bool:
        return len(self.checked_cells) > _MOST_RESULTS_IN_FULL

    @property
    def results(self) -> list[CaseResult]:
        return [one.result for one in self.checked_cells if isinstance(one.result, CaseResult)]

    @property
    def whom(self) -> str:
        dataset, cells = dataset_of(self.study), [one.cell for one in self.checked_cells]
        reported = [
            speaker
            for speaker, blocks in suspects_in(dataset, self.case).items()
            if any(cell.suspect in blocks for cell in cells)
        ]
        return "these suspects" if len(reported) > 1 else "this suspect"

    @cached_property
    def _numbers(self) -> dict[tuple[CaseRecording, CaseRecording], int]:
        cells = enumerate((one.cell for one in self.checked_cells), start=1)
        return {(cell.questioned, cell.suspect): number for number, cell in cells}

    def label(self, checked: CheckedCell) -> str:
        number = self._numbers[checked.cell.questioned, checked.cell.suspect]
        return f"Result {number}" if self.is_grid else "Result"

    def pair(self, checked: CheckedCell) -> str:
        return checked.cell.pair_text(self.names)

    def note(self, name: str) -> str:
        """A note that differs between suspects has a line for each."""
        texts = {}
        for checked in self.checked_cells:
            typed = getattr(details_of(checked.cell), name)
            text = DEFAULT_PROPOSITIONS[name] if typed is None else self.names.words(typed)
            texts[self.names.block(checked.cell.suspect)] = text or NOT_GIVEN
        if len(distinct := set(texts.values())) == 1:
            return distinct.pop()
        return "\n".join(f"{suspect}: {text}" for suspect, text in texts.items())

    def response(self, checked: CheckedCell, check: Check) -> str:
        return self.names.words(answer_to(self.case, to_check(checked.cell, check)))
