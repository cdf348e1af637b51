"""What is done with a study, beside editing it."""

from dataclasses import dataclass
from typing import Literal

from workbench import __version__
from workbench.core.errors import Undefined, attempt
from workbench.core.name_marking import Names
from workbench.core.wording import lr_text
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.sound.scoring_choices import ScoringChoices, scoring_choices
from workbench.study.history.events.event import Event, NamedFile
from workbench.study.methods.case_lineup import Placing
from workbench.study.methods.registry import output_name
from workbench.study.model.case import Case, ComparedSpeech
from workbench.study.model.choices import Cohort, Conditions, Output
from workbench.study.model.display_names import conditions_text, criteria_text
from workbench.study.model.study import Study


@dataclass(frozen=True)
class Computed(Event):
    """One cell's LR, with its `foils` and all that chose them."""

    case: str
    questioned: tuple[str, ...]
    suspect: tuple[str, ...]
    output: Output
    lr: float
    placing: Placing | None
    foils: tuple[str, ...]
    conditions: Conditions
    cohort: Cohort
    study_exclusions: int
    version: str
    speech: ComparedSpeech = ()
    scoring: ScoringChoices = ()
    event: Literal["computed"] = "computed"

    def text(self, names: Names) -> str:
        pair = " against ".join(
            " + ".join(map(names.name, block)) for block in (self.questioned, self.suspect)
        )
        return f"Compute {names.case(self.case)}, {pair}: {self.method}, LR {lr_text(self.lr)}"

    @classmethod
    def of(cls, study: Study, cell: Case, result: CaseResult) -> "Computed":
        lineup = attempt(result.lineup)
        return cls(
            case=cell.name,
            questioned=cell.questioned.names,
            suspect=cell.suspect.names,
            output=result.setup.reported,
            lr=result.lr,
            placing=None if isinstance(lineup, Undefined) else lineup.placing,
            foils=() if isinstance(lineup, Undefined) else lineup.foils,
            conditions=result.setup.scope.conditions,
            cohort=cell.cohort,
            study_exclusions=len(study.exclusions),
            version=__version__,
            speech=cell.compared_speech(of_the_cell=True),
            scoring=scoring_choices(study, cell, cell.questioned.names + cell.suspect.names),
        )

    @property
    def questioned_names(self) -> tuple[str, ...]:
        return self.questioned

    @property
    def method(self) -> str:
        return output_name(self.output)

    @property
    def rank(self) -> str:
        """The LR may rest on the normalised line-up, whose rank is not stored."""
        if not self.placing:
            return "No line-up"
        return f"Rank {self.placing.text()} in the plain line-up"

    def cohort_text(self, names: Names) -> str:
        cohort, how = self.cohort, [conditions_text(self.conditions, names)]
        if cohort.criteria:
            how.append(f"foils: {criteria_text(cohort.criteria, names)}")
        if cohort.draw:
            how.append(f"{cohort.draw} drawn with seed {cohort.seed}")
        how += [f"without {names.quoted(exclusion.name)}" for exclusion in cohort.exclusions]
        how += [f"with {names.quoted(name)}" for name in cohort.picks]
        if self.study_exclusions:
            how.append(f"study exclusions: {self.study_exclusions}")
        return "; ".join(how)


@dataclass(frozen=True)
class ValidationStored(Event):
    event: Literal["validation_stored"] = "validation_stored"
    kind = "validation"

    def text(self, names: Names) -> str:
        return "Store the validation table"


@dataclass(frozen=True)
class ReportIssued(Event):
    """Without a `case`, it is the validation report."""

    case: str
    version: str
    is_draft: bool
    file: NamedFile
    fingerprint: str
    event: Literal["report_issued"] = "report_issued"
    kind = "report"

    def text(self, names: Names) -> str:
        return (
            f"Issue {self.what(names)} in {self.file.text(names)}, with the fingerprint "
            f"{self.fingerprint} and the SHA-256 {self.file.sha256}"
        )

    def what(self, names: Names) -> str:
        what = "the validation report"
        if self.case:
            what = f"version {self.version} of the report on {names.case(self.case)}"
        return f"a draft of {what}" if self.is_draft else what


@dataclass(frozen=True)
class Listened(Event):
    case: str
    foil: str
    event: Literal["listened"] = "listened"
    kind = "listening"

    def text(self, names: Names) -> str:
        return f"Listen to the foil {names.quoted(self.foil)} of {names.case(self.case)}"


@dataclass(frozen=True)
class SignedOff(Event):
    """It is `by_an_editors_user` if the computer was set to the name of one who made edits."""

    remarks: str
    by_an_editors_user: bool = False
    event: Literal["signed_off"] = "signed_off"
    kind = "sign-off"

    def text(self, names: Names) -> str:
        remarks = names.words(self.remarks, "Reviewer's remarks")
        where = ", under a user name that also edited it" if self.by_an_editors_user else ""
        return f"Sign off the study as its reviewer{where}. {remarks}".strip()


@dataclass(frozen=True)
class Returned(Event):
    comments: str
    event: Literal["returned"] = "returned"
    kind = "return"

    def text(self, names: Names) -> str:
        comments = names.words(self.comments, "Reviewer's comments")
        return f"Return the study to the examiner. {comments}"


@dataclass(frozen=True)
class FoundAltered(Event):
    event: Literal["found_altered"] = "found_altered"
    kind = "alteration"

    def text(self, names: Names) -> str:
        return "The file was found to have been changed outside the program."
