"""A Document: the current Study, the results computed from it, and a history that only grows."""

import getpass
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Literal

from workbench.core.errors import UserError
from workbench.study.casework.case_recordings import speakers_of
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import Past
from workbench.study.casework.choices_before_scores import ChoicesLog, after_edit
from workbench.study.history.chain import broken_links, extended, fingerprint
from workbench.study.history.changes import describe_changes
from workbench.study.history.entry import Change, Entry, Subject, subjects_of
from workbench.study.history.events.every import AnyEvent
from workbench.study.history.events.of_the_lab import Started
from workbench.study.history.events.of_the_work import (
    Computed,
    Listened,
    Returned,
    SignedOff,
    ValidationStored,
)
from workbench.study.history.hashing import state_of
from workbench.study.history.queries import (
    AnyEntry,
    EarlierLrs,
    History,
    earlier_lrs,
    lrs_before,
    lrs_of_other_blocks,
)
from workbench.study.history.reviews import editors, require_independent, standing_sign_offs
from workbench.study.history.versions import superseded, unused_version
from workbench.study.methods.registry import plottable
from workbench.study.model.case import Case
from workbench.study.model.choices import Output
from workbench.study.model.edits import with_case, without
from workbench.study.model.listening_test import ListeningTest
from workbench.study.model.study import Study
from workbench.study.storage.results import Results, StoredResult
from workbench.study.storage.selection import Selection
from workbench.study.storage.stored_numbers import case_numbers, validation_numbers
from workbench.study.validation.congruence import Dividers
from workbench.study.validation.validation_table import ValidationRow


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
    questioned: str = ""
    suspect: str = ""
    contours: bool = False

    def cell(self, study: Study) -> Case | None:
        """Return the selected cell of the active case."""
        case = study.case(self.case)
        return case.cell(self.questioned, self.suspect) if case else None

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


def login_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return ""


@dataclass(frozen=True)
class Document:
    """`user` is who the history will name for the next entry."""

    study: Study = field(default_factory=Study)
    history: History = ()
    view: View = View()
    results: Results = field(default_factory=Results)
    choices_log: ChoicesLog = ()
    listening_tests: tuple[ListeningTest, ...] = ()
    user: str = field(default_factory=login_name, compare=False)

    @property
    def case(self) -> Case | None:
        return self.study.case(self.view.case)

    @property
    def cell(self) -> Case | None:
        return self.view.cell(self.study)

    @cached_property
    def state(self) -> str:
        """The hash of the inputs and the choices."""
        return state_of(self.study, self.choices_log)

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.history, self.state)

    @property
    def reported_history(self) -> History:
        """Writing a report adds to the history, and must not change the next file of it."""
        length = len(self.history)
        while length and self.history[length - 1].kind in ("report", "validation"):
            length -= 1
        is_unchanged = length and self.history[length - 1].state == self.state
        return self.history[:length] if is_unchanged else self.history

    @property
    def report_fingerprint(self) -> str:
        return fingerprint(self.reported_history, self.state)

    @property
    def axes(self) -> tuple[Output, Output] | None:
        return self.view.axes(self.study)

    def logged(self, event: AnyEvent, about: tuple[Subject, ...] = ()) -> "Document":
        return self._with_changes([Change(events=(event,), about=about)])

    def _with_changes(self, changes: Iterable[Change]) -> "Document":
        history, time = self.history, datetime.now().astimezone().isoformat(timespec="seconds")
        for change in changes:
            entry = Entry(**vars(change), time=time, user=self.user, state=self.state)
            history = extended(history, entry)
        return replace(self, history=history)

    def edited(self, study: Study, changes: Iterable[Change] | None = None) -> "Document":
        """Make `study` current, and log how it differs. Undo gives its own `changes`."""
        document = replace(
            self, study=study, choices_log=after_edit(self.choices_log, self.study, study)
        )
        document = replace(document, view=self.view.following(self.study, study))
        return document._with_changes(changes or describe_changes(self.study, study))

    def started(self, study: Study, origin: Literal["example", "earlier study"]) -> "Document":
        return self.edited(study, [Change(events=(Started(origin),))])

    @cached_property
    def _earlier_lrs(self) -> EarlierLrs:
        return earlier_lrs(self.history)

    def past(self, cell: Case | None) -> Past:
        if cell is None:
            return Past()
        questioned = cell.questioned.names
        return Past(
            tuple(choices for choices in self.choices_log if choices.questioned in questioned),
            lrs_before(self._earlier_lrs, cell),
            lrs_of_other_blocks(self._earlier_lrs, cell),
        )

    def with_validation(self, study: Study, rows: list[ValidationRow]) -> "Document":
        """Store the validation table of `study`, in the place of any earlier one."""
        stored = StoredResult.of(None, validation_numbers(rows))
        document = self.logged(ValidationStored())
        return replace(document, results=self.results.adding(study, None, stored))

    def with_computed(self, cell: Case, result: CaseResult) -> "Document":
        return self._with_results([(cell, result)])

    def _with_results(self, computed: Iterable[tuple[Case, CaseResult]]) -> "Document":
        changes, results = [], self.results
        for cell, result in computed:
            speaker = speakers_of(result.setup.scope.dataset, cell, cell.suspect)[0]
            about = tuple(Subject(name, speaker) for name in cell.suspect.names)
            changes.append(Change(events=(Computed.of(self.study, cell, result),), about=about))
            results = results.adding(self.study, cell, StoredResult.of(cell, case_numbers(result)))
        return replace(self._with_changes(changes), results=results)

    def with_grid(self, results: Sequence[tuple[Case, CaseResult]]) -> "Document":
        """Store a case's results. They follow today's rules, and so from now on does the case."""
        document, case = self, self.study.case(results[0][0].name)
        if case and case != case.under_todays_rules():
            document = self.edited(with_case(self.study, case, case.under_todays_rules()))
        return document._with_results(results)

    def with_listening(self, case: Case, foil: str) -> "Document":
        """Log that a foil of a case was heard, unless the history has that already."""
        event = Listened(case.name, foil)
        for entry in self.history:
            if isinstance(entry, Entry) and event in entry.events:
                return self
        return self.logged(event, subjects_of(case))

    def signed_off(self, reviewer: str, remarks: str) -> "Document":
        return self._reviewed(reviewer, SignedOff(remarks, self.user in editors(self.history)))

    def returned(self, reviewer: str, comments: str) -> "Document":
        if not comments:
            raise UserError("Say in your comments what the examiner should look at.")
        return self._reviewed(reviewer, Returned(comments))

    def _reviewed(self, reviewer: str, review: SignedOff | Returned) -> "Document":
        require_independent(reviewer, self.study, self.history)
        return replace(replace(self, user=reviewer).logged(review), user=self.user)

    def superseded_reports(self, case: Case) -> list[AnyEntry]:
        return superseded(self.history, self.state, self.study, case)

    def report_version(self, case: Case) -> str:
        """It follows from the history, since storing it would be an edit and end a sign-off."""
        return unused_version(case.details.version, self.superseded_reports(case))

    def sign_offs(self) -> list[AnyEntry]:
        return standing_sign_offs(self.history)

    def alterations(self) -> list[str]:
        """Say what shows that the file was changed outside the program."""
        messages = [
            f"History: {entry.text}" for entry in self.history if entry.kind == "alteration"
        ]
        return broken_links(self.history) + messages
