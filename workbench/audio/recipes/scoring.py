"""Validation scores on copies that match a case, and the case's scores that go with them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np

from workbench.audio.recipes.copies import copy_of
from workbench.audio.recipes.recipe import Recipe
from workbench.audio.recognisers.model import Model
from workbench.audio.recognisers.recogniser import Background, Parameters, Recogniser, Value
from workbench.audio.recognisers.roles import background_of, sides_of
from workbench.audio.recognisers.run import Files, Run
from workbench.audio.recording import Recording, Unusable
from workbench.core.errors import InputError
from workbench.core.progress import Progress, part, silent, steps
from workbench.scores.computed import ScoreRows
from workbench.scores.recordings import Recordings


@dataclass(frozen=True)
class ScoresOnCopies:
    """Each key is a questioned recording's recipe and a known one's.

    `validation` has the lab's copies against each other. `case` has the case's recordings of those
    recipes against each other, and against the copies on the other side. `skipped` are the lab's
    recordings that could not be used, such as one whose speech a recipe drowns.
    """

    model: Model
    validation: dict[tuple[Recipe, Recipe], ScoreRows]
    case: dict[tuple[Recipe, Recipe], ScoreRows]
    skipped: dict[str, Unusable]


def scores_on_copies(
    recogniser: Recogniser,
    table: Recordings,
    of_lab: Files,
    questioned: Files,
    known: Files,
    recipes: Mapping[str, Recipe],
    progress: Progress = silent,
) -> ScoresOnCopies:
    """Train one model on the background under all the recipes, and score everything with it.

    `of_lab` are the recordings to copy, by the table's names. `recipes` has one for each of the
    case's recordings, which are scored as they are. The caller keeps the case's speakers out of
    the background, and its names apart from the lab's.
    """
    run = Run()
    of_questioned, of_known = (
        list(dict.fromkeys(recipes[name] for name in side)) for side in (questioned, known)
    )
    every_recipe = list(dict.fromkeys(of_questioned + of_known))

    def train(background: Background, step: Progress) -> Parameters:
        return recogniser.train(_Copied(background, every_recipe), step)

    background, speakers = background_of(table, of_lab)
    model = run.train(
        replace(recogniser, train=train), background, speakers, part(progress, 0, 0.6)
    )
    for name, file in {**questioned, **known}.items():
        if file.sha256 in model.heard:
            raise InputError(f"{name} is in the lab's background, so its scores would be biased.")
    lab_questioned, lab_known = sides_of(table, of_lab, model, run)

    def described(
        describe: Callable[[Recording, Progress], Value],
        files: tuple[Files, Files],
        recipe: Recipe,
        step: Progress,
    ) -> dict[str, Value]:
        """Describe the case's recordings that have a recipe, and the lab's copies under it."""
        of_case = {}
        for name, file in files[0].items():
            if recipes[name] == recipe:
                with file.unchanged():
                    of_case[name] = describe(file.open(), part(step, 0, 0))
        copies = run.described(files[1], lambda one, of: describe(copy_of(one, recipe), of), step)
        if not copies:
            raise InputError(
                "None of the lab's recordings on one side has enough speech under the recipe.",
                advice="Check the roles in the recordings table, or choose less noise.",
            )
        return of_case | copies

    enrol = partial(recogniser.enrol, model.parameters)
    enrolled = {
        (recipe, name): value
        for recipe, step in steps(of_known, part(progress, 0.6, 0.75, "Copying the known side"))
        for name, value in described(enrol, (known, lab_known), recipe, step).items()
    }
    stacked = np.array(list(enrolled.values()))

    def compare(recording: Recording, step: Progress) -> dict[tuple[Recipe, str], float]:
        scores = recogniser.compare(model.parameters, recording, stacked, step)
        return dict(zip(enrolled, scores.tolist(), strict=True))

    last = part(progress, 0.75, 1, "Copying the questioned side")
    scored = {
        recipe: described(compare, (questioned, lab_questioned), recipe, step)
        for recipe, step in steps(of_questioned, last)
    }
    validation: dict[tuple[Recipe, Recipe], dict[str, dict[str, float]]] = {}
    case: dict[tuple[Recipe, Recipe], dict[str, dict[str, float]]] = {}
    for recipe, rows in scored.items():
        for (name, row), (other_recipe, other) in product(rows.items(), enrolled):
            target = case if name in questioned or other in known else validation
            cells = target.setdefault((recipe, other_recipe), {}).setdefault(name, {})
            cells[other] = row[other_recipe, other]
    return ScoresOnCopies(model, dict(validation), dict(case), run.skipped)


@dataclass(frozen=True)
class _Copied:
    """Each background recording under each recipe, as its speaker's."""

    originals: Background
    recipes: Sequence[Recipe]

    def __len__(self) -> int:
        return len(self.originals) * len(self.recipes)

    def each(
        self, describe: Callable[[Recording, Progress], Value], progress: Progress
    ) -> list[tuple[str, Value]]:
        def copied(recording: Recording, step: Progress) -> list[Value]:
            return [describe(copy_of(recording, one), of) for one, of in steps(self.recipes, step)]

        described = self.originals.each(copied, progress)
        return [(speaker, value) for speaker, values in described for value in values]
