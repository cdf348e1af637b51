"""What a check is given, and what it gives."""

from dataclasses import dataclass
from typing import Literal

from workbench.core.errors import Undefined
from workbench.core.progress import Progress
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.sightings import Sightings
from workbench.study.methods.case_lineup import Lineup
from workbench.study.model.case import Case
from workbench.study.model.study import Study
from workbench.study.validation.table import Performance

Status = Literal["passed", "attention", "unchecked"]
STATUS_NAMES: dict[Status, str] = {
    "passed": "Passed",
    "attention": "Attention",
    "unchecked": "Not checked",
}


@dataclass(frozen=True)
class Check:
    """The `finding` is for the court, and names nobody. The `advice` is for the examiner."""

    title: str
    status: Status
    finding: str
    advice: str = ""

    @property
    def text(self) -> str:
        """All that the examiner is told. A check that was not made says which it is."""
        lead = f"Not checked: {self.title}. " if self.status == "unchecked" else ""
        return f"{lead}{self.finding} {self.advice}".strip()


@dataclass(frozen=True)
class Found:
    passed: bool
    finding: str
    advice: str = ""


@dataclass(frozen=True)
class EarlierLr:
    """An LR that the history holds for the same two recordings, with the foils that it had."""

    lr: float
    method: str
    foils: tuple[str, ...]


@dataclass(frozen=True)
class Past:
    """What the history says of a case."""

    sightings: Sightings = ()
    lrs: tuple[EarlierLr, ...] = ()


@dataclass(frozen=True)
class Review:
    study: Study
    case: Case
    result: CaseResult
    past: Past
    progress: Progress

    def validation(self) -> Performance:
        try:
            return self.result.validation(self.progress)
        except Undefined as reason:
            raise reason.introduced("The method could not be validated.") from reason

    def lineup(self) -> Lineup:
        try:
            return self.result.lineup()
        except Undefined as reason:
            raise reason.introduced("There is no line-up.") from reason
