"""The main window: the frame around the welcome page and the workspace."""

import gc
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import shiboken6
from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from workbench import PRODUCT
from workbench.audio.companions import is_sound
from workbench.audio.folder import recordings_in
from workbench.core.errors import UserError
from workbench.core.progress import Cancelled
from workbench.gui.audio.commands import AudioCommands
from workbench.gui.commands.command_table import command_table
from workbench.gui.commands.crash_recovery import Recovery
from workbench.gui.commands.exports import Exports
from workbench.gui.commands.imports import Imports
from workbench.gui.commands.open_and_save import Studies, recent_studies
from workbench.gui.commands.reports import Reports
from workbench.gui.commands.reviewing import Reviewing
from workbench.gui.dialogs.messages import tell, tell_of_fault
from workbench.gui.exhibits.commands import ExhibitCommands
from workbench.gui.exhibits.scoring import CaseScoring
from workbench.gui.listening_test.commands import ListeningTests
from workbench.gui.menus import Menus
from workbench.gui.panels.review import ReviewBanner
from workbench.gui.remedies import remedies_for
from workbench.gui.session import Session
from workbench.gui.status import StatusBar
from workbench.gui.theme import theme
from workbench.gui.views import TITLES
from workbench.gui.views.welcome import Welcome
from workbench.gui.widgets.layouts import column, holding
from workbench.study.example.study import NOTICE, uses_example
from workbench.study.importing.linking import is_to_be_linked
from workbench.study.storage.file import is_study

if TYPE_CHECKING:
    from workbench.gui.workspace import Workspace

_PRESENTATION_SCALE = 1.6
# What every view needs, without the data panel and at the normal size of type.
_SMALLEST_WINDOW = QSize(1020, 570)
_ROOMY_SCREEN = 950
_SLOW_TO_IMPORT = ("matplotlib.ticker", "scipy.optimize", "scipy.stats")


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        theme()
        self.session = Session(self)
        self.studies = Studies(self, self.session)
        self.imports = Imports(self, self.session)
        self.exports = Exports(self, self.session)
        self.reports = Reports(self, self.session)
        self.reviewing = Reviewing(self, self.session, self.studies)
        self.audio = AudioCommands(self, self.session, self.imports, self.reviewing.verify_again)
        self.exhibits = ExhibitCommands(self, self.session, self.audio.jobs, self.show_view)
        self.scoring = CaseScoring(self, self.session, self.audio.jobs, self.show_view)
        self.recovery = Recovery(self, self.session, self.studies)
        self.listening_tests = ListeningTests(
            self, self.session, self.audio.jobs, self.recovery, self.show_view
        )
        self.status = StatusBar(self.session)
        self.setStatusBar(self.status)
        self.welcome = Welcome(self.session, self.studies.open)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self.banner = ReviewBanner(self.session)
        self.menus = Menus(self, self.session, command_table(self))
        self._workspace: Workspace | None = None
        rows = column(self.banner, self._pages, grow=self._pages, spacing=0)
        self.setCentralWidget(holding(rows))
        self._may_close = self._browsing = False
        self._state_before_presenting = Qt.WindowState.WindowNoState
        self.setAcceptDrops(True)
        room = self.screen().availableSize()
        self.resize((room * 0.9).boundedTo(QSize(1600, 950)))
        if isinstance(geometry := QSettings().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        elif room.height() < _ROOMY_SCREEN:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.session.changed.connect(self._refresh)
        self.session.closing.connect(self._drop_workspace)
        self.session.failed.connect(self._report)
        self._refresh()

    @property
    def workspace(self) -> "Workspace":
        if self._workspace is None:
            # With pyqtgraph, this takes as long as all the rest of starting.
            from workbench.gui.workspace import Workspace

            self._workspace = Workspace(self.session)
            self._pages.addWidget(self._workspace)
            self.arrange()
        return self._workspace

    def _drop_workspace(self) -> None:
        """The next study gets new panels and views, so none can show or hold the last one."""
        if self._workspace is None:
            return
        workspace, self._workspace = self._workspace, None
        self._pages.removeWidget(workspace)
        # Deferred deletion would let the old views start work on the new study.
        shiboken6.delete(workspace)
        self._browsing = False
        QTimer.singleShot(0, self, gc.collect)

    @property
    def is_presenting(self) -> bool:
        return self.menus.actions["present"].isChecked()

    def begin(self, files: list[Path], *, example: bool) -> None:
        """Get ready while the user reads the welcome page, and open what was asked for."""
        for turn, title in enumerate(TITLES[:-1]):
            QTimer.singleShot(
                150 * turn, self.workspace, partial(self.workspace.views.build, title)
            )
        self.session.worker.submit("imports", lambda _: list(map(import_module, _SLOW_TO_IMPORT)))
        if example:
            self.studies.open_example()
        elif files:
            self.take_files(files)
        self.recovery.offer()

    def take_files(self, paths: list[Path]) -> None:
        self.session.settle()
        folders = [path for path in paths if path.is_dir() and recordings_in([path])]
        if len(paths) == 1 and is_study(paths[0]):
            self.studies.open(paths[0])
        elif any(map(is_study, paths)):
            tell(self, "A study opens by itself. Open it first, and then add the other files.")
        elif len(paths) == len(folders) == 1 and (
            self.session.review or is_to_be_linked(self.session.study, paths[0])
        ):
            self.audio.link(paths[0])
        elif folders or any(map(is_sound, paths)):
            self.exhibits.add(paths)
        else:
            self.imports.add(paths)

    def show_view(self, title: str) -> None:
        self._browsing = True
        self.workspace.views.open(title)
        self._refresh()

    def prepare_exhibits(self) -> None:
        self.show_view("Exhibits")
        self.workspace.views.open("Exhibits").go_to_what_is_missing()

    def arrange(self) -> None:
        from workbench.gui.workspace import Arrangement

        panels, listening = (
            self.menus.actions[name].isChecked() for name in ("panels", "listening")
        )
        self.workspace.arrange(Arrangement(panels, listening, self.is_presenting))

    def toggle_presentation(self) -> None:
        presenting = self.is_presenting
        if presenting:
            self._state_before_presenting = self.windowState()
            if self._pages.currentWidget() is self.welcome:
                self.show_view("Learn")
        self.menuBar().setVisible(not presenting)
        self.arrange()
        room = self.screen().size()
        fitting = min(
            room.width() / _SMALLEST_WINDOW.width(), room.height() / _SMALLEST_WINDOW.height()
        )
        theme().enlarge(max(min(_PRESENTATION_SCALE, fitting), 1) if presenting else 1)
        self.setWindowState(
            Qt.WindowState.WindowFullScreen if presenting else self._state_before_presenting
        )
        self.session.said.emit("Escape leaves presentation mode." if presenting else "")

    def _refresh(self) -> None:
        session = self.session
        is_example = bool(session.study.systems) and uses_example(session.study)
        name = session.path.name if session.path else "Example" if is_example else "Untitled"
        self.setWindowTitle(f"{name}[*] – {PRODUCT}" if session.has_content else f"{PRODUCT}[*]")
        self.setWindowModified(session.modified)
        self.status.notice.setText(NOTICE if is_example else "")
        self._browsing &= not session.has_content
        if session.has_content or self._browsing:
            self._pages.setCurrentWidget(self.workspace)
        else:
            self.welcome.show_recent(recent_studies())
            self._pages.setCurrentWidget(self.welcome)

    def _report(self, error: BaseException) -> None:
        if isinstance(error, Cancelled):
            self.session.said.emit("Cancelled.")
        elif not isinstance(error, UserError):
            tell_of_fault(self, error)
        elif remedies := remedies_for(error, self.session):
            tell(self, str(error), {**remedies, "Close": None}, warning=True)
        else:
            tell(self, str(error), warning=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.is_presenting:
            self.menus.run("present")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.take_files(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.settle()
        if self.session.modified and not self._may_close:
            event.ignore()
            self.studies.when_safe(self.close_without_asking)
            return
        if not self.is_presenting:
            QSettings().setValue("geometry", self.saveGeometry())
        self.session.worker.close()
        self.recovery.close()

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()
