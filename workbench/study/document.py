"""A Document: the current Study, the results computed from it, and a history that only grows."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from workbench import __version__
from workbench.core.errors import attempt
from workbench.core.wording import lr_text, quoted
from workbench.study.case_result import CaseResult
from workbench.study.changes import Change
from workbench.study.congruence import Dividers
from workbench.study.lineup import Lineup, rank_text
from workbench.study.model import Case, Output, Study
from workbench.study.names import conditions_text, criteria_text, output_name
from workbench.study.outputs import plottable
from workbench.study.results import Numbers, case_numbers, validation_key
from workbench.study.selection import Selection
from workbench.study.setup import Setup, set_up


@dataclass(frozen=True)
class Computation:
    """One press of Compute. `cohort` says how the `foils` were chosen."""

    case: str
    questioned: str
    method: str
    lr: float
    rank: str
    cohort: str
    foils: tuple[str, ...]
    version: str


@dataclass(frozen=True)
class Entry:
    """`names` are the recordings and speakers in the text, so that a report can replace them."""

    time: str
    text: str
    names: tuple[str, ...] = ()
    computation: Computation | None = None


@dataclass(frozen=True)
class View:
    """What the user is looking at: saved, but outside undo."""

    case: str | None = None
    x: Output | None = None
    y: Output | None = None
    dividers: Dividers = "default"
    highlight: str = ""
    trend: bool = False
    selection: Selection = field(default_factory=Selection)


@dataclass(frozen=True)
class Document:
    """`results` are keyed by all that they depend on, so an edit leaves none of them stale."""

    study: Study = field(default_factory=Study)
    history: tuple[Entry, ...] = ()
    view: View = View()
    results: Mapping[Hashable, Numbers] = field(default_factory=dict)

    @property
    def case(self) -> Case | None:
        return self.study.case(self.view.case)

    @property
    def axes(self) -> tuple[Output, Output] | None:
        """The chosen axes while the study has them, and else the first that it has."""
        choices = plottable(self.study)
        if not choices:
            return None
        x = self.view.x if self.view.x in choices else choices[0]
        others = [choice for choice in choices if choice != x]
        y = self.view.y if self.view.y in choices else others[0]
        assert x and y
        return x, y

    def logged(self, change: Change, computation: Computation | None = None) -> "Document":
        time = datetime.now().astimezone().isoformat(timespec="seconds")
        entry = Entry(time, change.text, change.names, computation)
        return replace(self, history=(*self.history, entry))

    def with_validation(self, key: Hashable, numbers: Numbers) -> "Document":
        return replace(self, results={key: numbers, **self.results})

    def with_computed(self, case: Case, result: CaseResult) -> "Document":
        cohort, logged = case.cohort, computation(self.study, case, result)
        text = f"Compute {case.name}: {logged.method}, LR {lr_text(result.lr)}"
        names = (*cohort.picks, *(exclusion.name for exclusion in cohort.exclusions))
        document = self.logged(Change(text, names), logged)
        return replace(document, results={**self.results, result.setup: case_numbers(result)})

    def current_results(self) -> dict[str | None, Numbers]:
        """Return the results that still hold, by case. The validation's are under None."""
        keys = result_keys(self.study) if self.results else {}
        return {name: self.results[key] for name, key in keys.items() if key in self.results}


def result_keys(study: Study) -> dict[str | None, Hashable]:
    keys: dict[str | None, Hashable] = {
        case.name: setup
        for case in study.cases
        if isinstance(setup := attempt(set_up, study, case), Setup)
    }
    return keys | {None: validation_key(study)}


def computation(study: Study, case: Case, result: CaseResult) -> Computation:
    setup, lineup, cohort = result.setup, result.lineup, case.cohort
    how = [conditions_text(setup.scope.conditions)]
    if cohort.criteria:
        how.append(f"foils: {criteria_text(cohort.criteria)}")
    if cohort.draw:
        how.append(f"{cohort.draw} drawn with seed {cohort.seed}")
    how += [f"without {quoted(exclusion.name)}" for exclusion in cohort.exclusions]
    how += [f"with {quoted(name)}" for name in cohort.picks]
    if study.exclusions:
        how.append(f"study exclusions: {len(study.exclusions)}")
    return Computation(
        case.name,
        case.questioned.name,
        output_name(setup.reported),
        result.lr,
        rank_text(lineup) if isinstance(lineup, Lineup) else "No line-up",
        "; ".join(how),
        lineup.foils if isinstance(lineup, Lineup) else (),
        __version__,
    )
