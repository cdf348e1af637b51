"""A Document: the current Study, the results computed from it, and a history that only grows."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from workbench.core.wording import lr_text
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import Past
from workbench.study.casework.recordings import describe
from workbench.study.casework.sightings import Sightings, after_edit
from workbench.study.methods.registry import plottable
from workbench.study.model.edits import without
from workbench.study.model.study import Case, Output, Study
from workbench.study.record.changes import Change, describe_changes
from workbench.study.record.history import Computation, Entry, Subject, computation, earlier_lrs
from workbench.study.record.numbers import case_numbers, validation_numbers
from workbench.study.record.results import Results, StoredResult
from workbench.study.record.selection import Selection
from workbench.study.validation.congruence import Dividers
from workbench.study.validation.table import ValidationRow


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

    def following(self, old: Study, new: Study) -> "View":
        """Keep the axes on their systems when those are renamed."""
        if len(old.systems) != len(new.systems):
            return self
        names = dict(zip(old.system_names, new.system_names, strict=True))
        x, y = (
            axis and replace(axis, systems=tuple(names.get(one, one) for one in axis.systems))
            for axis in (self.x, self.y)
        )
        return replace(self, x=x, y=y)

    def axes(self, study: Study) -> tuple[Output, Output] | None:
        """Return the chosen axes while the study has them, and else the first that it has."""
        choices = plottable(study)
        if not choices:
            return None
        x = self.x if self.x and self.x in choices else choices[0]
        y = self.y if self.y and self.y in choices else without(tuple(choices), x)[0]
        return x, y


@dataclass(frozen=True)
class Document:
    study: Study = field(default_factory=Study)
    history: tuple[Entry, ...] = ()
    view: View = View()
    results: Results = field(default_factory=Results)
    sightings: Sightings = ()

    @property
    def case(self) -> Case | None:
        return self.study.case(self.view.case)

    @property
    def axes(self) -> tuple[Output, Output] | None:
        return self.view.axes(self.study)

    def logged(self, change: Change, computation: Computation | None = None) -> "Document":
        time = datetime.now().astimezone().isoformat(timespec="seconds")
        entry = Entry(time, change.text, change.names, computation, change.about)
        return replace(self, history=(*self.history, entry))

    def edited(self, study: Study, changes: Iterable[Change] | None = None) -> "Document":
        """Make `study` current, and log how it differs. Undo gives its own `changes`."""
        document = replace(
            self, study=study, sightings=after_edit(self.sightings, self.study, study)
        )
        document = replace(document, view=self.view.following(self.study, study))
        for change in changes or describe_changes(self.study, study):
            document = document.logged(change)
        return document

    def past(self, case: Case | None) -> Past:
        return Past(self.sightings, earlier_lrs(self.history, case) if case else ())

    def with_validation(self, study: Study, rows: list[ValidationRow]) -> "Document":
        """Store the validation table of `study`, in the place of any earlier one."""
        stored = StoredResult.of(None, validation_numbers(rows))
        document = self.logged(Change("Store the validation table"))
        return replace(document, results=self.results.adding(study, None, stored))

    def with_computed(self, case: Case, result: CaseResult) -> "Document":
        cohort, logged = case.cohort, computation(self.study, case, result)
        text = f"Compute {case.name}: {logged.method}, LR {lr_text(result.lr)}"
        names = (*cohort.picks, *(exclusion.name for exclusion in cohort.exclusions))
        speakers = describe(result.setup.scope.dataset, case, case.suspect).speakers
        about = Subject(case.suspect.name, speakers[0])
        document = self.logged(Change(text, names, (about,)), logged)
        stored = StoredResult.of(case, case_numbers(result))
        return replace(document, results=self.results.adding(self.study, case, stored))
