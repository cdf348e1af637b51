"""Going between the examiner's overview, a listener's sitting and the congruence plot."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from workbench.audio.playing import Player
from workbench.gui.audio.jobs import SoundJobs
from workbench.gui.commands.crash_recovery import Recovery
from workbench.gui.listening_test.booth import Booth
from workbench.gui.listening_test.overview import Overview
from workbench.gui.session import Session
from workbench.study.listening.as_a_system import system_of, with_listeners
from workbench.study.listening.eligible import machines
from workbench.study.model.choices import as_given
from workbench.study.model.listening_test import Listener, ListeningTest
from workbench.study.storage.selection import Selection


class ListeningTests:
    def __init__(
        self,
        window: QWidget,
        session: Session,
        jobs: SoundJobs,
        recovery: Recovery,
        show_view: Callable[[str], object],
    ) -> None:
        self._window, self._session, self._jobs = window, session, jobs
        self._recovery, self._show_view = recovery, show_view
        self.player = Player()
        self._booth: Booth | None = None  # it has no parent to keep it alive

    def show(self, number: int = 0) -> None:
        """Without a `number`, show the latest test."""
        number = number or len(self._session.document.listening_tests)
        Overview(self._window, self._session, number, self._listen, self._plot)

    def _listen(self, test: ListeningTest, listener: Listener | None) -> None:
        def left(problem: BaseException | None) -> None:
            if problem:
                self._session.failed.emit(problem)
            else:
                self.show(test.number)

        self._booth = Booth(self._session, self._recovery, self.player, test, listener, left)

    def _plot(self, test: ListeningTest) -> None:
        session, before = self._session, self._session.study

        def look(_: list[str]) -> None:
            study, axes = session.study, session.document.axes
            listeners = system_of(study, test)
            assert listeners and axes
            x = min(machines(study), key=lambda name: name != axes[0].system, default="")
            session.look(
                x=as_given(x) if x else None,
                y=as_given(listeners.name),
                dividers="default",
                selection=Selection(),
            )
            self._show_view("Congruence")
            if study.unfused != before.unfused:
                session.said.emit(
                    "The listeners are not in the study's fusion. Methods, in the Validation view, "
                    "chooses the systems to fuse."
                )

        self._jobs.edit_study(
            lambda progress: (with_listeners(before, test, progress), []),
            "Reading the answers",
            look,
        )
