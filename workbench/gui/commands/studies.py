"""Opening and saving studies, and asking before unsaved work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from workbench.core.progress import Progress
from workbench.gui.dialogs.files import ask_for_file, ask_where_to_write
from workbench.gui.dialogs.messages import Answers, tell
from workbench.gui.session import Session
from workbench.study import file
from workbench.study.changes import Change
from workbench.study.document import Document, View
from workbench.study.edits import for_a_new_case
from workbench.study.example import example_document
from workbench.study.import_plan import require_loadable

STUDY_FILES = f"Studies (*{file.SUFFIX})"
_MOST_RECENT = 8


def recent_studies() -> list[Path]:
    names = QSettings().value("recent", [], list)
    return [Path(name) for name in names] if isinstance(names, list) else []


def _remember(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_studies()])
    QSettings().setValue("recent", [str(one) for one in paths][:_MOST_RECENT])


class Studies:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session

    def when_safe(self, proceed: Callable[[], object]) -> None:
        """Go on once the open study is saved, or the user has given it up."""
        if not self._session.modified:
            proceed()
            return
        answers: Answers = {
            "&Save": partial(self.save, proceed),
            "&Discard": proceed,
            "Cancel": None,
        }
        tell(self._window, "This study has changes that are not saved.", answers, warning=True)

    def load(
        self,
        work: Callable[[Progress], Document],
        path: Path | None = None,
        *,
        saved: bool = True,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        session = self._session

        def start(document: Document) -> None:
            if path:
                _remember(path)
            then()
            session.start(document, path, saved=saved)

        def submit() -> None:
            given_up = session.document.history

            def loaded(document: Document) -> None:
                # The user may have gone on editing while a large study was read.
                if session.document.history is given_up:
                    start(document)
                else:
                    self.when_safe(partial(start, document))

            session.worker.submit("open", work, loaded, text="Opening the study")

        self.when_safe(submit)

    def new(self) -> None:
        self.load(lambda _: Document())

    def open(self, path: Path) -> None:
        self.load(partial(file.open_study, path), path)

    def ask_to_open(self) -> None:
        ask_for_file(self._window, "Open a study", self.open, STUDY_FILES)

    def open_example(self) -> None:
        def work(progress: Progress) -> Document:
            document = example_document()
            require_loadable(document.study, progress)
            return document

        self.load(work)

    def new_case_from_this(self) -> None:
        view = self._session.document.view
        fresh = Document(for_a_new_case(self._session.study), view=View(x=view.x, y=view.y))
        document = fresh.logged(Change("Start from the validation data of an earlier study"))
        self.load(lambda _: document, saved=False)

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self._session.path:
            self._write(then, self._session.path)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        name = self._session.path.stem if self._session.path else "study"
        ask_where_to_write(
            self._window,
            "Save the study",
            name,
            {file.SUFFIX[1:]: "Study"},
            partial(self._write, then),
        )

    def _write(self, then: Callable[[], object] | None, path: Path) -> None:
        session = self._session
        document, opened = session.document, session.opened

        def saved(_: None) -> None:
            _remember(path)
            session.said.emit(f"Saved {path}")
            # Another study may be open by now, and it must not take this one's file.
            if session.opened == opened:
                session.mark_saved(document, path)
            if then:
                self.when_safe(then)

        session.worker.submit(
            "save", partial(file.save, document, path), saved, text=f"Saving {path.name}", kept=True
        )
