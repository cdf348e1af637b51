"""What every part of a case report is written from."""

from dataclasses import dataclass

from workbench.report.redaction.pseudonyms import Pseudonyms
from workbench.report.sections import NOT_GIVEN
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import Check
from workbench.study.casework.responses import answer_to, to_check
from workbench.study.data.dataset import dataset_of
from workbench.study.history.queries import AnyEntry
from workbench.study.model.case import Case
from workbench.study.model.notes import DEFAULT_PROPOSITIONS, details_of
from workbench.study.model.study import Study
from workbench.study.storage.checked_cells import CellFinding, suspects_in
from workbench.study.storage.document import Document


@dataclass(frozen=True)
class Material:
    """`findings` are the reported cells, and `history` the entries that concern them."""

    document: Document
    case: Case
    findings: list[CellFinding]
    history: list[AnyEntry]
    names: Pseudonyms

    @property
    def study(self) -> Study:
        return self.document.study

    @property
    def is_grid(self) -> bool:
        return len(self.findings) > 1

    @property
    def results(self) -> list[CaseResult]:
        return [one.result for one in self.findings if isinstance(one.result, CaseResult)]

    @property
    def whom(self) -> str:
        dataset, cells = dataset_of(self.study), [one.cell for one in self.findings]
        reported = [
            speaker
            for speaker, blocks in suspects_in(dataset, self.case).items()
            if any(cell.suspect in blocks for cell in cells)
        ]
        return "these suspects" if len(reported) > 1 else "this suspect"

    def label(self, finding: CellFinding) -> str:
        return f"Result {self.findings.index(finding) + 1}" if self.is_grid else "Result"

    def pair(self, finding: CellFinding) -> str:
        return finding.cell.pair_text(self.names)

    def note(self, name: str) -> str:
        """A note that differs between suspects has a line for each."""
        texts = {}
        for finding in self.findings:
            typed = getattr(details_of(finding.cell), name)
            text = DEFAULT_PROPOSITIONS[name] if typed is None else self.names.words(typed)
            texts[self.names.block(finding.cell.suspect)] = text or NOT_GIVEN
        if len(distinct := set(texts.values())) == 1:
            return distinct.pop()
        return "\n".join(f"{suspect}: {text}" for suspect, text in texts.items())

    def response(self, finding: CellFinding, check: Check) -> str:
        return self.names.words(answer_to(self.case, to_check(finding.cell, check)))
