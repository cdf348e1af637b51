"""Adding a case's sound files, and measuring and scoring them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.core.errors import Undefined
from workbench.core.progress import Progress, part
from workbench.core.wording import counted, listed
from workbench.gui.audio.folders import remember_exhibit
from workbench.gui.audio.jobs import Outcome, SoundJobs
from workbench.gui.dialogs.files import ask_for_files
from workbench.gui.dialogs.messages import Replies, tell
from workbench.gui.session import Session
from workbench.pages.exhibits import why_not_to_score
from workbench.study.importing.adding_exhibits import (
    Arrival,
    case_for_exhibits,
    read_selection,
    swapped_files,
    with_arrivals,
)
from workbench.study.importing.linking import with_earlier_sound_as_exhibits
from workbench.study.importing.scoring_a_study import (
    networks_needed,
    outdated_systems,
    with_lab_scored_again,
    with_measured_exhibits,
    with_scored_case,
)
from workbench.study.model.audio import BAND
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
                "its marks and the case's scores. To have both, rename the new file and add it."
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

    def score_case(self) -> None:
        """The exhibits are measured first, so that matching is settled before there is a score."""
        study, case, library = self._session.study, self._session.case, self._session.library
        if case is None:
            return

        def measure(progress: Progress) -> Outcome:
            return with_measured_exhibits(study, library, case, progress), []

        def check_the_matching(_: list[str]) -> None:
            work = partial(why_not_to_score, self._session.study, case.name)
            self._jobs.submit(work, partial(self._measured, case.name), "Matching the case")

        self._jobs.edit_study(measure, "Measuring the exhibits", check_the_matching)

    def _measured(self, case_name: str, refusal: Undefined | None) -> None:
        session, score = self._session, partial(self._score, case_name)

        def unmatch() -> None:
            if case := session.study.case(case_name):
                unmatched = replace(case, unmatched=(*case.unmatched, BAND))
                session.edit(with_case(session.study, case, unmatched))
                score()

        if refusal is None:
            score()
            return
        if refusal.setting != "band":
            raise refusal
        question = (
            f"{refusal.cause}\n\nWithout matching on the band, the case rests on recordings "
            "that are unlike it, and the LR can be far too high. The report will say that you "
            "chose this."
        )
        replies: Replies = {"Do not match on the band": unmatch, "Score, and keep matching": score}
        tell(self._window, question, {**replies, "Cancel": None}, warning=True, cautious=True)

    def _score(self, case_name: str) -> None:
        study, library = self._session.study, self._session.library
        case = study.case(case_name)
        if case is None or not any(system.model for system in study.systems):
            self._session.said.emit("The exhibits are measured.")
            return
        networks = self._jobs.networks.opened

        def with_the_lab(progress: Progress) -> Outcome:
            renewed, of_lab = with_lab_scored_again(
                study, library, part(progress, 0, 0.6), networks
            )
            renewed_case = renewed.case(case.name) or case
            scored, of_case = with_scored_case(
                renewed, library, renewed_case, part(progress, 0.6, 1), networks
            )
            return scored, list(dict.fromkeys([*of_lab, *of_case]))

        def start(work: Callable[[Progress], Outcome]) -> None:
            submit = partial(self._jobs.edit_study, work, "Scoring the case", self._scored)
            self._jobs.networks.require(networks_needed(study), submit)

        if outdated := outdated_systems(study):
            tell(
                self._window,
                f"An earlier release scored the lab with {listed(outdated)}, in another way, so "
                "new scores would not match.\n\nThe lab can be scored again now, and then this "
                "case. The validation will change, and any other case must be scored again. Undo "
                "brings the earlier scores back.",
                {"Score the lab again": partial(start, with_the_lab), "Cancel": None},
            )
        else:
            start(partial(with_scored_case, study, library, case, networks=networks))

    def _scored(self, remarks: list[str]) -> None:
        self._show_view("Line-up")
        self._session.said.emit(
            "The case is scored. Check the conditions and the foils, and compute."
        )
        self._jobs.tell(remarks)
