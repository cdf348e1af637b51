"""The exhibit that the view shows, with its sound. Every part of the view edits through this."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from workbench.audio.decoding import SoundFile
from workbench.audio.recording import Recording, Stretches
from workbench.core.errors import UserError
from workbench.core.progress import Cancelled
from workbench.gui.session import Session
from workbench.pages.exhibits import read_every_channel
from workbench.study.model.case import Case
from workbench.study.model.edits import with_case
from workbench.study.model.exhibit import Exhibit
from workbench.study.model.exhibit_edits import with_exhibit

_JOBS = (
    "exhibit",
    "exhibit's speech",
    "pictures",
    "pauses",
    "turns",
    "tracks",
    "net speech",
    "exhibit's form",
    "exhibit's gap",
)


class CurrentExhibit(QObject):
    """`channel` is the one that is heard, from 0. The `problem` says why there is no `sound`."""

    changed = Signal()
    opened = Signal()  # there is another sound, or none
    surveyed = Signal()  # net speech can now be told at once

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self.session = session
        self.case: Case | None = None
        self.exhibit: Exhibit | None = None
        self.sound: SoundFile | None = None
        self.problem: UserError | None = None
        self.channel, self.is_surveyed = 0, False
        self.unopened: set[str] = set()  # the hashes of exhibits that failed when last tried
        self._is_in_view = False
        self._asked: object = None
        session.changed.connect(self._follow)
        session.closing.connect(self._stop_work)

    def set_in_view(self, is_in_view: bool) -> None:
        """Nothing is read for a view that is out of sight."""
        self._is_in_view = is_in_view
        self._follow()

    def choose(self, name: str) -> None:
        self.session.settle()
        self._show(name)

    def hear_channel(self, channel: int) -> None:
        if self.exhibit and 0 <= channel < self.exhibit.distinct_channels:
            self.channel = channel
            self.changed.emit()

    def recording(self, marked: Stretches | None = None, channel: int | None = None) -> Recording:
        assert self.exhibit and self.sound
        heard = self.channel if channel is None else channel
        return Recording(self.exhibit.name, self.sound, heard, marked)

    def edit(self, exhibit: Exhibit) -> None:
        if self.case:
            self.edit_case(with_exhibit(self.session.study, self.case, exhibit))

    def edit_fields(self, **changes: object) -> None:
        if self.exhibit:
            self.edit(replace(self.exhibit, **changes))  # type: ignore[arg-type]

    def edit_case(self, case: Case) -> None:
        session, before = self.session, self.case
        session.edit(with_case(session.study, before, case))
        if before and _has_scores(before) and self.case and not _has_scores(self.case):
            session.said.emit(
                "The compared sound has changed, so the case's scores have gone. Undo brings them "
                "back."
            )

    def _follow(self) -> None:
        """Go to the exhibit that was added or changed, so that no Undo happens out of sight."""
        case, name = self.session.case, self.exhibit.name if self.exhibit else ""
        if case and self.case and case.name == self.case.name:
            others = [one.name for one in case.exhibits if one != self.case.exhibit(one.name)]
            name = name if name in others else next(iter(others), name)
        self._show(name)

    def _show(self, name: str) -> None:
        self.case = case = self.session.case
        self.exhibit = (case.exhibit(name) or next(iter(case.exhibits), None)) if case else None
        self._open()
        self.changed.emit()

    def _open(self) -> None:
        session, exhibit = self.session, self.exhibit
        identity = (exhibit.name, exhibit.sha256) if exhibit else None
        # Once a sound is open, finding other files is no reason to open it again.
        if self._asked in ((identity, session.library), identity):
            return
        self._stop_work()
        self.sound, self.problem, self.is_surveyed = None, None, False
        self.channel = (exhibit.channel or 1) - 1 if exhibit else 0
        self._asked = (identity, session.library) if self._is_in_view else ()
        self.opened.emit()
        if exhibit and self._is_in_view:
            work = partial(session.library.sound_of, exhibit)
            done = partial(self._take, identity)
            session.worker.submit("exhibit", work, done, self._fail, text=f"Opening {exhibit.name}")

    def _take(self, identity: object, sound: SoundFile) -> None:
        assert self.exhibit
        self.sound, self._asked = sound, identity
        self.unopened.discard(self.exhibit.sha256)
        self.opened.emit()
        self.changed.emit()
        work = partial(read_every_channel, sound)
        self.session.worker.submit("exhibit's speech", work, self._know_the_speech)

    def _know_the_speech(self, _: None) -> None:
        self.is_surveyed = True
        self.surveyed.emit()

    def _fail(self, error: BaseException) -> None:
        if isinstance(error, UserError):
            assert self.exhibit
            self.problem = error
            self.unopened.add(self.exhibit.sha256)
        else:
            self.problem = UserError("The sound was not opened.", "link")
            if not isinstance(error, Cancelled):
                self.session.failed.emit(error)
        self.changed.emit()

    def _stop_work(self) -> None:
        for kind in _JOBS:
            self.session.worker.withdraw(kind)


def _has_scores(case: Case) -> bool:
    return case.has_scores
