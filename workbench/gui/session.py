"""The open Document, its undo stack and its worker. Every widget reads and edits through this."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from workbench.audio.network.network import Network, NetworkFile
from workbench.core.errors import UserError
from workbench.core.progress import Progress
from workbench.gui import lab
from workbench.gui.audio.folders import places_of
from workbench.gui.worker import Worker
from workbench.study.casework.case_result import CaseResult, compute_grid
from workbench.study.data.scope import study_scope
from workbench.study.history.changes import describe_changes
from workbench.study.history.entry import Change
from workbench.study.history.queries import History
from workbench.study.importing.freeze_guesses import settled
from workbench.study.importing.library import Library
from workbench.study.model.case import Case
from workbench.study.model.edits import with_case
from workbench.study.model.listening_test import ListeningTest
from workbench.study.model.study import Letterhead, Study
from workbench.study.storage.document import Document
from workbench.study.storage.file import Home
from workbench.study.storage.selection import Selection
from workbench.study.storage.verify import Verification
from workbench.study.validation.validation_table import ValidationRow, validation_table

Written = TypeVar("Written")
Work = tuple[History, tuple[ListeningTest, ...]]


def work_in(document: Document) -> Work:
    """The history grows with every edit and every Compute. Only a listener's answer escapes it."""
    return document.history, document.listening_tests


def is_same_work(one: Work | None, other: Work | None) -> bool:
    if one is None or other is None:
        return one is other
    return one[0] is other[0] and one[1] is other[1]


class Session(QObject):
    changed = Signal()
    closing = Signal()  # the open study is about to give way to another
    failed = Signal(object)
    said = Signal(str)
    requested = Signal(str)  # the name of a command, from a button outside the menus
    computed = Signal()
    sound_work_changed = Signal()
    settling = Signal()  # fields should hand in what is being typed

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.document = Document(user=lab.user_name())
        self.home: Home | None = None
        self.review: Verification | None = None  # while set, the study is read-only
        self.opened = 0  # counts the studies that this window has held
        self.undo_stack = QUndoStack(self)
        self.worker = Worker(self)
        self.worker.failed.connect(self.failed)
        self.worker.started_or_ended.connect(self._tell_of_sound_work)
        self._saved: Work | None = ((), ())
        self._library: Library | None = None
        # They keep their embeddings, also after work was cancelled.
        self.networks: dict[NetworkFile, Network] = {}

    @property
    def study(self) -> Study:
        return self.document.study

    @property
    def case(self) -> Case | None:
        return self.document.case

    @property
    def cell(self) -> Case | None:
        return self.document.cell

    @property
    def path(self) -> Path | None:
        return self.home.path if self.home else None

    @property
    def has_content(self) -> bool:
        return bool(self.document.history) or self.study != Study()

    @property
    def modified(self) -> bool:
        return not is_same_work(work_in(self.document), self._saved)

    @property
    def library(self) -> Library:
        self._library = self._library or Library(places_of(self.study))
        return self._library

    @property
    def sound_work(self) -> str:
        """The long job on sound that is running, if any. An edit meanwhile would waste it."""
        return next((job.text for job in self.worker.jobs.values() if job.kind == "audio"), "")

    def _tell_of_sound_work(self, kind: str) -> None:
        if kind == "audio":
            self.sound_work_changed.emit()

    def forget_library(self) -> None:
        """Look for the sound files again, once a folder has been linked."""
        self._library = None
        QTimer.singleShot(0, self, self.changed.emit)

    def settle(self) -> None:
        self.settling.emit()

    def replace_document(self, document: Document) -> None:
        self.document = document
        self.changed.emit()

    def start(
        self,
        document: Document,
        home: Home | None = None,
        *,
        saved: bool = True,
        review: Verification | None = None,
    ) -> None:
        self.worker.withdraw_visible()
        if self.has_content:
            self.closing.emit()
        self.undo_stack.clear()
        self.opened += 1
        self.home, self._saved = home, work_in(document) if saved else None
        self.review, self._library = review, None
        self.replace_document(replace(document, user=lab.user_name()))

    def mark_saved(self, document: Document, home: Home) -> None:
        self.home, self._saved = home, work_in(document)
        self.changed.emit()

    def look(self, **changes: Any) -> None:
        """Change what is in view. That is saved, but is no edit."""
        view = replace(self.document.view, **changes)
        if view != self.document.view:
            self.replace_document(replace(self.document, view=view))

    def edit(self, study: Study, case: str | None = None) -> None:
        """Make `study` current, and with `case` make that case active."""
        if study != self.study and self.may_change():
            if self.study.letterhead == Letterhead():
                study = lab.with_letterhead(study)
            self.undo_stack.push(_Edit(self, study, case or self.document.view.case))

    def may_change(self) -> bool:
        if self.review:
            self.failed.emit(UserError("This study is open for review, so it cannot be changed."))
            self.changed.emit()
        return self.review is None

    def edit_case(self, **changes: Any) -> None:
        if case := self.case:
            self.edit(with_case(self.study, case, replace(case, **changes)))

    def edit_if_loadable(self, edit: Callable[[Study], Study]) -> None:
        """Apply an edit to the inputs only once the files are known to read that way."""
        before = self.study

        def apply(edited: Study) -> None:
            if self.study == before:
                self.edit(edited)
            else:
                self.edit_if_loadable(edit)

        work = partial(settled, edit(before))
        self.worker.submit("edit", work, apply, text="Reading the files")

    def compute(self) -> None:
        study, case = self.study, self.case
        if case is None or not self.may_change():
            return

        def record(results: list[tuple[Case, CaseResult]]) -> None:
            self.edit(with_case(study, case, case.under_todays_rules()))
            self.replace_document(self.document.with_grid(results))
            self.computed.emit()

        work = partial(compute_grid, study, case)
        self.worker.submit("compute", work, record, text=f"Computing {case.name}")

    def store_validation(self) -> None:
        """Store the table of the study's own conditions, so that it can be verified later."""
        study = self.study
        if not self.may_change():
            return

        def work(progress: Progress) -> list[ValidationRow]:
            return validation_table(study, study_scope(study), progress=progress)

        def record(rows: list[ValidationRow]) -> None:
            if self.study == study:
                self.replace_document(self.document.with_validation(study, rows))

        self.worker.submit("store", work, record, text="Storing the validation table")

    def write(
        self,
        path: Path,
        work: Callable[[Progress], Written],
        then: Callable[[Written], object] | None = None,
    ) -> None:
        """Write an export or a report. `then` follows, unless another study is open by then."""
        opened = self.opened

        def written(result: Written) -> None:
            self.said.emit(f"Wrote {path}")
            if then and opened == self.opened:
                then(result)

        self.worker.submit("write", work, written, text=f"Writing {path.name}", kept=True)

    def move_to(self, study: Study, case: str | None, changes: list[Change]) -> None:
        if any(job.kind == "compute" for job in self.worker.jobs.values()):
            self.worker.withdraw("compute")
            self.said.emit("The study changed, so the computation was stopped.")
        view = replace(self.document.view, case=case if study.case(case) else None)
        if view.case != self.document.view.case:
            view = replace(view, selection=Selection())
        self.replace_document(replace(self.document, view=view).edited(study, changes))


class _Edit(QUndoCommand):
    def __init__(self, session: Session, study: Study, case: str | None) -> None:
        self._changes = describe_changes(session.study, study)
        super().__init__(self._changes[0].text)
        self._session, self._was_undone = session, False
        self._before, self._after = (session.study, session.document.view.case), (study, case)

    def redo(self) -> None:
        self._move(self._after, "redo" if self._was_undone else None)

    def undo(self) -> None:
        self._was_undone = True
        self._move(self._before, "undo")

    def _move(self, state: tuple[Study, str | None], how: Literal["undo", "redo"] | None) -> None:
        self._session.said.emit(f"{how.capitalize()}: {self.text()}" if how else "")
        self._session.move_to(*state, [replace(one, replayed=how) for one in self._changes])
