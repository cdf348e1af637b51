"""What a check is given, and what it gives."""

from dataclasses import dataclass
from typing import Literal

from workbench.core.errors import Undefined
from workbench.core.name_marking import AS_THEY_ARE, Names
from workbench.core.progress import Progress
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.choices_before_scores import ChoicesLog
from workbench.study.casework.phrasebook import check_title, findings_text
from workbench.study.casework.sound.scoring_choices import ScoringChoices
from workbench.study.methods.case_lineup import Lineup
from workbench.study.model.case import Case, ComparedSpeech
from workbench.study.model.findings import Finding
from workbench.study.model.study import Study
from workbench.study.validation.validation_table import Performance

Status = Literal["passed", "attention", "unchecked"]
STATUS_NAMES: dict[Status, str] = {
    "passed": "Passed",
    "attention": "Attention",
    "unchecked": "Not checked",
}


@dataclass(frozen=True)
class Check:
    """One that was not made has the `reason` for findings. The `advice` is for the examiner."""

    id: str
    status: Status
    findings: tuple[Finding, ...] = ()
    reason: Undefined | None = None
    advice: str = ""

    @property
    def title(self) -> str:
        return check_title(self.id)

    def worded(self, names: Names = AS_THEY_ARE) -> str:
        return self.reason.worded(names) if self.reason else findings_text(self.findings, names)

    def for_the_court(self, names: Names) -> str:
        """Standing alone, a check that was not made says which it is."""
        return (f"Not checked: {self.title}. " if self.reason else "") + self.worded(names)

    @property
    def text(self) -> str:
        return f"{self.for_the_court(AS_THEY_ARE)} {self.advice}".strip()


@dataclass(frozen=True)
class CheckResult:
    passed: bool
    findings: tuple[Finding, ...]
    advice: str = ""


def passed(*findings: Finding) -> CheckResult:
    return CheckResult(True, findings)


def failed(*findings: Finding, advice: str = "") -> CheckResult:
    return CheckResult(False, findings, advice)


@dataclass(frozen=True)
class EarlierLr:
    """An LR that the history holds for a `questioned` and a `suspect` block, with its foils.

    `speech` is what was compared of its exhibits, and `case` names the case that it was in.
    """

    lr: float
    method: str
    foils: tuple[str, ...]
    speech: ComparedSpeech = ()
    case: str = ""
    scoring: ScoringChoices = ()
    questioned: tuple[str, ...] = ()
    suspect: tuple[str, ...] = ()


@dataclass(frozen=True)
class Past:
    """What the history says of a case."""

    choices_log: ChoicesLog = ()
    lrs: tuple[EarlierLr, ...] = ()
    of_other_blocks: tuple[EarlierLr, ...] = ()


@dataclass(frozen=True)
class CheckContext:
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
