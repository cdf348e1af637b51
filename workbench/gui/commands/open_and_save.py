"""Opening and saving studies, and asking before unsaved work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from workbench.core.progress import Progress, part
from workbench.core.writing import Protected
from workbench.gui.audio.folders import places_of
from workbench.gui.dialogs.files import ask_for_file, ask_where_to_write
from workbench.gui.dialogs.messages import Replies, tell
from workbench.gui.session import Session
from workbench.study.example.study import example_document
from workbench.study.history.events.of_the_lab import Started
from workbench.study.importing.case_material import for_a_new_case
from workbench.study.storage import file
from workbench.study.storage.document import Document, View
from workbench.study.storage.file import ChangedOnDisk, Home
from workbench.study.storage.verify import Verification, verify

STUDY_FILES = f"Studies (*{file.SUFFIX})"
_MOST_RECENT = 8

Opened = tuple[Document, Home | None]
_Loaded = tuple[Document, Home | None, Verification | None]


def recent_studies() -> list[Path]:
    names = QSettings().value("recent", [], list)
    return [Path(name) for name in names] if isinstance(names, list) else []


def _remember(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_studies()])
    QSettings().setValue("recent", [str(one) for one in paths][:_MOST_RECENT])


class Studies:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session
        self._loads = 0
        self._saving_to: Home | None = None

    def when_safe(self, proceed: Callable[[], object]) -> None:
        """Go on once the open study is saved, or the user has given it up."""
        if not self._session.modified:
            proceed()
            return
        answers: Replies = {
            "&Save": partial(self.save, proceed),
            "&Discard": proceed,
            "Cancel": None,
        }
        tell(self._window, "This study has changes that are not saved.", answers, warning=True)

    def load(
        self,
        work: Callable[[Progress], Opened],
        *,
        saved: bool = True,
        then: Callable[[], object] = lambda: None,
        reviewing: bool = False,
    ) -> None:
        session = self._session

        def read(progress: Progress) -> _Loaded:
            document, home = work(part(progress, 0, 0.2) if reviewing else progress)
            if not (reviewing and home):
                return document, home, None
            return document, home, verify(home.path, part(progress, 0.2, 1), places=places_of)

        def start(document: Document, home: Home | None, review: Verification | None) -> None:
            if home:
                _remember(home.path)
            then()
            self._saving_to = None
            session.start(document, home, saved=saved, review=review)

        def submit() -> None:
            self._loads += 1
            given_up, number = session.document.history, self._loads

            def loaded(opened: _Loaded) -> None:
                if number != self._loads:
                    return
                # The user may have gone on while a large study was read. A dialog that is open
                # belongs to the study before, and must not act on this one.
                if QApplication.activeModalWidget():
                    QTimer.singleShot(100, self._window, partial(loaded, opened))
                elif session.document.history is given_up:
                    start(*opened)
                else:
                    self.when_safe(partial(start, *opened))

            session.worker.submit("open", read, loaded, text="Opening the study")

        self.when_safe(submit)

    def new(self) -> None:
        self.load(lambda _: (Document(), None))

    def open(self, path: Path) -> None:
        self.load(partial(file.open_for_editing, path))

    def open_for_review(self, path: Path) -> None:
        self.load(partial(file.open_for_editing, path), reviewing=True)

    def ask_to_open(self) -> None:
        ask_for_file(self._window, "Open a study", self.open, STUDY_FILES)

    def open_example(self) -> None:
        user = self._session.document.user
        self.load(lambda progress: (example_document(progress, user), None))

    def new_case_from_this(self) -> None:
        view = self._session.document.view
        fresh = Document(
            for_a_new_case(self._session.study, self._session.document.choices_log),
            view=View(x=view.x, y=view.y),
            user=self._session.document.user,
        )
        document = fresh.logged(Started("earlier study"))
        self.load(lambda _: (document, None), saved=False)

    def save(self, then: Callable[[], object] | None = None) -> None:
        # While Save As is at work, the study already belongs in its new file.
        if home := self._saving_to or self._session.home:
            self._write(then, home)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        name = self._session.path.stem if self._session.path else "study"
        ask_where_to_write(
            self._window,
            "Save the study",
            name,
            {file.SUFFIX[1:]: "Study"},
            partial(self._write_to, then),
        )

    def _write_to(self, then: Callable[[], object] | None, path: Path) -> None:
        """The file dialog asks before it replaces a file, but cannot know that ours has changed."""
        home = self._session.home
        self._write(then, home if home and home.path.resolve() == path.resolve() else Home(path))

    def _write(self, then: Callable[[], object] | None, home: Home) -> None:
        session, path = self._session, home.path
        document, opened = session.document, session.opened
        self._saving_to = home

        def saved(_: None) -> None:
            _remember(path)
            session.said.emit(f"Saved {path}")
            # Another study may be open by now, and it must not take this one's file.
            if session.opened == opened:
                session.mark_saved(document, home)
            if then:
                self.when_safe(then)

        def failed(error: BaseException) -> None:
            self._saving_to = None
            if not isinstance(error, ChangedOnDisk | Protected) or session.opened != opened:
                session.failed.emit(error)
                return
            answers: dict[str, Callable[[], object] | None] = {
                "Save under &another name…": partial(self.save_as, then)
            }
            if isinstance(error, ChangedOnDisk):
                answers["&Replace it, and lose that work"] = partial(self._write, then, Home(path))
            answers["Cancel"] = None
            tell(self._window, f"{error.cause} Your work is not saved yet.", answers, warning=True)

        work = partial(home.save, document)
        session.worker.submit("save", work, saved, failed, text=f"Saving {path.name}", kept=True)
