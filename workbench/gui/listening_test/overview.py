"""The examiner's view of the listening tests, from which all else about them is reached."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from workbench.core.errors import UserError
from workbench.core.writing import write_file
from workbench.gui.dialogs.base import Dialog
from workbench.gui.dialogs.files import ask_where_to_write
from workbench.gui.dialogs.messages import tell
from workbench.gui.listening_test.drawing import DrawDialog
from workbench.gui.listening_test.results import ResultsTable
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, row
from workbench.gui.widgets.parts import Choice, button, label, literal, set_text
from workbench.pages.listening_tests import ResultsPage, Wanted, new_test, title_of
from workbench.study.listening.as_a_system import answers_csv, system_name
from workbench.study.model.listening_test import Listener, ListeningTest
from workbench.study.storage.listening_log import with_new_test
from workbench.study.storage.selection import Selection

_DRAWING = "listening draw"


class Overview(Dialog):
    """It closes before it calls `listen` or `plot`."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        number: int,
        listen: Callable[[ListeningTest, Listener | None], object],
        plot: Callable[[ListeningTest], object],
    ) -> None:
        super().__init__(parent, "Listening tests", None)
        self._session, self._number, self._listen, self._plot = session, number, listen, plot
        self._chooser, self._remark = Choice("Test", self._choose), label(role="muted")
        self._chooser.setMinimumContentsLength(60)
        self._remark.hide()
        self._new_test = button("&New test…", self._ask_to_draw)
        self._begin = button("Begin as a new &listener", partial(self._start, None), "strong")
        self._resume, self.unfinished = button("&Go on as", lambda: None), QMenu(self)
        self._resume.setMenu(self.unfinished)
        self._export = button("&Export the answers…", self._ask_to_export)
        self._show = button(
            "Show on the &plot",
            self._ask_to_plot,
            meaning="Make the answers a system, and set it against the machine.",
        )
        self._is_up_to_date = False
        self.results = ResultsTable(session, lambda: self._test, presented=self._presented)
        self.finished.connect(lambda: session.worker.withdraw(_DRAWING))
        session.changed.connect(self._refresh)
        self._refresh()
        content = column(
            row(self._chooser, STRETCH, self._new_test),
            self._remark,
            self.results,
            row(self._begin, self._resume, STRETCH, self._export, self._show),
            grow=self.results,
            spacing=10,
        )
        self.show_with(content, 860, 460)

    @property
    def _test(self) -> ListeningTest | None:
        tests = self._session.document.listening_tests
        return tests[self._number - 1] if tests else None

    def _choose(self, number: int) -> None:
        self._number, self._is_up_to_date = number, False
        self._remark.hide()
        self._refresh()
        self.results.live.refresh()

    def _presented(self, page: ResultsPage) -> None:
        self._is_up_to_date = page.is_up_to_date
        self._refresh()

    def _refresh(self) -> None:
        tests, test = self._session.document.listening_tests, self._test
        may_edit = self._session.review is None
        self._chooser.offer({one.number: title_of(one) for one in tests}, self._number)
        self.unfinished.clear()
        for listener in test.unfinished if test else ():
            self.unfinished.addAction(literal(listener.label), partial(self._start, listener))
        for widget in (self._chooser, self._begin, self._export, self._show):
            widget.setVisible(test is not None)
        self._resume.setVisible(may_edit and not self.unfinished.isEmpty())
        self._new_test.setEnabled(may_edit)
        self._begin.setEnabled(may_edit)
        self._export.setEnabled(bool(test and test.finished))
        self._show.setEnabled(bool(test and test.finished) and (may_edit or self._is_up_to_date))

    def _ask_to_draw(self) -> None:
        document = self._session.document
        has_selection = document.view.selection != Selection()
        DrawDialog(self, has_selection, len(document.listening_tests) + 1, self._draw)

    def _draw(self, wanted: Wanted) -> None:
        session = self._session

        def drawn(outcome: tuple[ListeningTest, str]) -> None:
            session.replace_document(with_new_test(session.document, outcome[0]))
            self._choose(outcome[0].number)
            set_text(self._remark, outcome[1])

        def failed(error: BaseException) -> None:
            self._remark.hide()
            if isinstance(error, UserError):
                set_text(self.problem, str(error))
            else:
                session.failed.emit(error)

        self.problem.hide()
        set_text(self._remark, "Cutting the excerpts…")
        work = partial(new_test, session.document, session.library, wanted)
        session.worker.submit(_DRAWING, work, drawn, failed, text="Cutting the excerpts")

    def _start(self, listener: Listener | None) -> None:
        """Other work could end with a message that names someone, in front of the listener."""
        assert self._test
        if running := [job.text for job in self._session.worker.jobs.values() if job.text]:
            set_text(self.problem, f"Wait until other work is done: {running[0]}.")
            return
        self.reject()
        self._listen(self._test, listener)

    def _ask_to_export(self) -> None:
        session, study, test = self._session, self._session.study, self._test
        assert test

        def write(path: Path) -> None:
            session.write(path, lambda _: write_file(path, answers_csv(study, test)))

        ask_where_to_write(
            self, "Export the answers", system_name(test), {"csv": "CSV table"}, write
        )

    def _ask_to_plot(self) -> None:
        test = self._test
        assert test

        def plot() -> None:
            self.reject()
            self._plot(test)

        cautions = []
        if self._session.study.cases and not self._is_up_to_date:
            cautions.append(
                "The answers become a system of this study. As with any new scores, its cases "
                "must then be computed again, and a sign-off ends. Undo takes the system out again."
            )
        if test.unfinished:
            cautions.append(
                "The plot shows each pair's truth, so keep it from those who have not finished."
            )
        if cautions:
            tell(self, "\n\n".join(cautions), {"&Show on the plot": plot, "Cancel": None})
        else:
            plot()
