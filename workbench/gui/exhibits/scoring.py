"""From prepared exhibits to their scores, by way of the recipes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.audio.recipes.recipe import Recipe
from workbench.core.errors import Undefined, UserError
from workbench.core.progress import Progress
from workbench.core.wording import counted, listed
from workbench.gui.audio.jobs import Outcome, SoundJobs
from workbench.gui.audio.networks import require_networks
from workbench.gui.commands.needs import has_model
from workbench.gui.dialogs.files import ask_for_folder
from workbench.gui.dialogs.messages import Replies, tell
from workbench.gui.exhibits.recipes_dialog import Recipes, RecipesDialog
from workbench.gui.session import Session
from workbench.pages.recipes import RecipeOffer, offer_for_writing, recipe_offers
from workbench.study.casework.sound.on_copies import can_take_copies
from workbench.study.importing.scoring_a_case import (
    why_not_to_score,
    with_measured_exhibits,
    with_prepared_case,
    with_scored_case,
)
from workbench.study.importing.scoring_a_study import (
    networks_needed,
    outdated_systems,
    with_lab_scored_again,
)
from workbench.study.importing.writing_copies import write_copies
from workbench.study.model.audio import BAND
from workbench.study.model.case import Case
from workbench.study.model.edits import with_case
from workbench.study.model.exhibit_edits import role_of, with_recipes


class CaseScoring:
    """Each step takes the case anew by its name, as the one before has edited the study."""

    def __init__(
        self, window: QWidget, session: Session, jobs: SoundJobs, show_view: Callable[[str], object]
    ) -> None:
        self._window, self._session, self._jobs, self._show_view = window, session, jobs, show_view

    def score_case(self) -> None:
        """The exhibits are measured first, so that matching is settled before there is a score."""
        if case := self._session.case:
            self._measure(case, partial(self._check_matching, case.name, self._find_networks))

    def _measure(self, case: Case, then: Callable[[], object]) -> None:
        study, library = self._session.study, self._session.library

        def measure(progress: Progress) -> Outcome:
            return with_measured_exhibits(study, library, case, progress), []

        self._jobs.edit_study(measure, "Measuring the exhibits", lambda _: then())

    def _case(self, name: str) -> Case:
        if (case := self._session.study.case(name)) is None:
            raise UserError(f"{name} was removed or renamed meanwhile. Start again.")
        return case

    def _check_matching(self, name: str, then: Callable[[str], object]) -> None:
        session = self._session

        def unmatch() -> None:
            case = self._case(name)
            session.edit(
                with_case(session.study, case, replace(case, unmatched=(*case.unmatched, BAND)))
            )
            then(name)

        def ask(refusal: Undefined | None) -> None:
            if refusal is None:
                then(name)
                return
            if refusal.setting != "band":
                raise refusal
            question = (
                f"{refusal.cause}\n\nWithout matching on the band, the case rests on recordings "
                "that are unlike it, and the LR can be far too high. The report will say that you "
                "chose this."
            )
            replies: Replies = {
                "Do not match on the band": unmatch,
                "Score, and keep matching": partial(then, name),
                "Cancel": None,
            }
            tell(self._window, question, replies, warning=True, cautious=True)

        work = partial(why_not_to_score, session.study, self._case(name))
        self._jobs.submit(work, ask, "Matching the case")

    def _find_networks(self, name: str) -> None:
        session = self._session
        if has_model(session):
            then = partial(self._renew_the_lab, name)
            require_networks(self._window, session, networks_needed(session.study), then)
        else:
            session.said.emit("The exhibits are measured.")

    def _renew_the_lab(self, name: str) -> None:
        session = self._session
        if not (outdated := outdated_systems(session.study)):
            self._examine(name, [])
            return
        work = partial(
            with_lab_scored_again, session.study, session.library, networks=session.networks
        )
        start = partial(
            self._jobs.edit_study, work, "Scoring the lab", partial(self._examine, name)
        )
        tell(
            self._window,
            f"An earlier release scored the lab with {listed(outdated)}, in another way, so "
            "new scores would not match.\n\nThe lab can be scored again now, and then this "
            "case. The validation will change, and any other case must be scored again. Undo "
            "brings the earlier scores back.",
            {"Score the lab again": start, "Cancel": None},
        )

    def _examine(self, name: str, remarks: list[str]) -> None:
        session = self._session

        def find_the_offers(_: list[str]) -> None:
            if can_take_copies(session.study, case := self._case(name)):
                work = partial(recipe_offers, session.study, session.library, case)
                self._jobs.submit(work, partial(self._offer, name, remarks), "Opening the sound")
            else:
                self._score(remarks, name)

        work = partial(
            with_prepared_case,
            session.study,
            session.library,
            self._case(name),
            networks=session.networks,
        )
        self._jobs.edit_study(work, "Examining the exhibits", find_the_offers)

    def _offer(self, name: str, remarks: list[str], offers: list[RecipeOffer]) -> None:
        session, before = self._session, self._case(name)

        def take(recipes: Recipes) -> None:
            case = self._case(name)
            session.edit(with_case(session.study, case, with_recipes(session.study, case, recipes)))
            if recipes is None and not before.without_copies:
                self._check_matching(name, partial(self._score, remarks))
            else:
                self._score(remarks, name)

        RecipesDialog(self._window, session, offers, "Score", take, before.without_copies)

    def _score(self, remarks: list[str], name: str) -> None:
        session = self._session

        def scored(of_the_case: list[str]) -> None:
            self._show_view("Line-up")
            session.said.emit("The case is scored. Check the conditions and the foils.")
            self._jobs.tell(list(dict.fromkeys(remarks + of_the_case)))

        work = partial(
            with_scored_case,
            session.study,
            session.library,
            self._case(name),
            networks=session.networks,
        )
        self._jobs.edit_study(work, "Scoring the case", scored)

    def write_copies(self, exhibit: str | None) -> None:
        session, case = self._session, self._session.case
        if not (case and exhibit and role_of(case, exhibit)):
            self._show_view("Exhibits")
            session.failed.emit(UserError("Choose an exhibit, and give it its role."))
            return

        def propose() -> None:
            work = partial(
                offer_for_writing,
                session.study,
                session.library,
                self._case(case.name),
                exhibit,
                session.networks,
            )
            self._jobs.submit(work, offer, "Proposing a recipe")

        def offer(proposal: RecipeOffer) -> None:
            RecipesDialog(self._window, session, [proposal], "Write…", partial(ask_where, proposal))

        def ask_where(proposal: RecipeOffer, recipes: Recipes) -> None:
            assert recipes
            write = partial(self._write, proposal, recipes[exhibit])
            ask_for_folder(self._window, "Choose an empty folder for the copies", write)

        networks = networks_needed(session.study)
        self._measure(case, partial(require_networks, self._window, session, networks, propose))

    def _write(self, offer: RecipeOffer, recipe: Recipe, folder: Path) -> None:
        def written(outcome: tuple[list[str], list[str]]) -> None:
            names, remarks = outcome
            count = counted(len(names), "recording")
            self._jobs.tell(
                [f"Copied {count} to {folder}, with their table recordings.csv.", *remarks]
            )

        work = partial(write_copies, offer.table, offer.sources, recipe, offer.side, folder)
        self._jobs.submit(work, written, "Writing the copies")
