"""Adding a case's sound files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.core.wording import counted, listed
from workbench.gui.audio.folders import remember_exhibit
from workbench.gui.audio.jobs import SoundJobs
from workbench.gui.dialogs.files import ask_for_files
from workbench.gui.dialogs.messages import Replies, tell
from workbench.gui.session import Session
from workbench.study.importing.adding_exhibits import (
    Arrival,
    case_for_exhibits,
    read_selection,
    swapped_files,
    with_arrivals,
)
from workbench.study.importing.linking import with_earlier_sound_as_exhibits
from workbench.study.model.edits import with_case


class ExhibitCommands:
    def __init__(
        self, window: QWidget, session: Session, jobs: SoundJobs, show_view: Callable[[str], object]
    ) -> None:
        self._window, self._session, self._jobs, self._show_view = window, session, jobs, show_view

    def ask_for_files(self, *, new_case: bool = False) -> None:
        ask_for_files(
            self._window, "Add the case's sound files", partial(self.add, new_case=new_case)
        )

    def add(self, paths: list[Path], *, new_case: bool = False) -> None:
        """Add files to the active case, or start one with them."""
        session, opened = self._session, self._session.opened
        case_name = None if new_case else session.document.view.case
        if not session.may_change():
            return

        def read(outcome: tuple[list[Arrival], list[str]]) -> None:
            if session.opened == opened:
                self._arrived(case_name, *outcome)

        work = partial(read_selection, session.study, paths)
        session.worker.submit("adding", work, read, text="Reading the sound files", kept=True)

    def _arrived(self, case_name: str | None, arrivals: list[Arrival], remarks: list[str]) -> None:
        case = self._session.study.case(case_name)
        swapped = swapped_files(self._session.study, case, arrivals) if case else []
        self._take(case_name, [one for one in arrivals if one not in swapped])
        if swapped:
            names = listed([one.exhibit.name for one in swapped])
            question = (
                f"{case_name} has another file under the same name: {names}. Replacing it removes "
                "its marks, what you wrote about it, and the case's scores. To have both, rename "
                "the new file and add it."
            )
            replies: Replies = {"Replace": partial(self._take, case_name, swapped), "Cancel": None}
            tell(self._window, "\n\n".join([question, *remarks]), replies, cautious=True)
        else:
            self._jobs.tell(
                remarks or ([] if arrivals else ["There is no sound file among these."])
            )

    def _take(self, case_name: str | None, arrivals: list[Arrival]) -> None:
        if not arrivals:
            return
        session = self._session
        session.settle()
        for arrival in arrivals:
            remember_exhibit(arrival.exhibit, arrival.path)
        study, old = session.study, session.study.case(case_name)
        case = with_arrivals(study, old or case_for_exhibits(study), arrivals)
        session.edit(with_case(study, old, case), case.name)
        session.forget_library()
        self._show_view("Exhibits")
        session.said.emit(f"{case.name} has {counted(len(case.exhibits), 'exhibit')}.")

    def take_earlier_sound(self) -> None:
        session = self._session
        if case := session.case:
            work = partial(with_earlier_sound_as_exhibits, session.study, session.library, case)
            self._jobs.edit_study(work, "Reading the sound files", lambda _: None)
