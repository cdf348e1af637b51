"""Scoring a case together with copies of the lab's recordings that match it."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from workbench.audio.held_sounds import HeldSounds
from workbench.audio.measures import Measures, measure_recording
from workbench.audio.opening import ChosenFile
from workbench.audio.phonetics.analysis import Analysis
from workbench.audio.recipes.copied_scores import CopiedScores, Heard
from workbench.audio.recipes.copies import copy_of
from workbench.audio.recipes.recipe import Recipe
from workbench.audio.recognisers.model import Model
from workbench.audio.recognisers.recogniser import Background, Parameters, Recogniser, Value
from workbench.audio.recognisers.roles import background_of, sides_of
from workbench.audio.recognisers.run import Files, Run
from workbench.audio.recording import Recording, Unusable
from workbench.core.errors import InputError
from workbench.core.progress import Progress, part, silent, steps
from workbench.scores.recordings import Recordings
from workbench.stats.arrays import FloatArray


class Treatment(NamedTuple):
    """How a lab's recording is copied and analysed, to stand for one of the case's."""

    recipe: Recipe
    analysis: Analysis

    def copy(self, recording: Recording, held: HeldSounds) -> Recording:
        return replace(copy_of(recording, self.recipe, held), analysis=self.analysis)


@dataclass(frozen=True)
class CaseAndLab:
    """`of_lab` are the recordings to copy, by the table's names.

    `recipes` has one for each of the case's recordings, which are scored as they are. The caller
    keeps the case's speakers out of the background, and its names apart from the lab's. The copies
    that are `held` serve every system.
    """

    table: Recordings
    of_lab: Files
    questioned: Files
    known: Files
    recipes: Mapping[str, Recipe]
    held: HeldSounds = field(default_factory=HeldSounds)

    @property
    def every_recipe(self) -> list[Recipe]:
        return list(dict.fromkeys(one.recipe for one in self.every_treatment))

    @property
    def every_treatment(self) -> list[Treatment]:
        return list(dict.fromkeys(self.treatments(self.known) + self.treatments(self.questioned)))

    @property
    def analyses(self) -> list[Analysis]:
        """Those that the case's comparisons take."""
        pairs = product(self.treatments(self.known), self.treatments(self.questioned))
        return list(dict.fromkeys(known.analysis.against(other.analysis) for known, other in pairs))

    def treatment(self, name: str) -> Treatment:
        return Treatment(self.recipes[name], {**self.questioned, **self.known}[name].analysis)

    def treatments(self, side: Files) -> list[Treatment]:
        """Their order follows from themselves, so that no exhibit's name can change a score."""
        return sorted(set(map(self.treatment, side)), key=_identity)

    def lab_hash(self, recogniser: Recogniser) -> str:
        """Stands for all that the scores rest on, but for the case's questioned recordings."""
        table, files = self.table, {**self.of_lab, **self.known}
        facts = (
            (recogniser.key, recogniser.revision, recogniser.settings),
            (table.names, table.speakers, table.side.tolist(), table.background.tolist()),
            [(name, *_reading_of(file)) for name, file in sorted(files.items())],
            [self.recipes[name].sha256 for name in sorted(self.known)],
            list(map(_identity, self.treatments(self.questioned))),
        )
        return hashlib.sha256(repr(facts).encode()).hexdigest()


def _reading_of(file: ChosenFile) -> tuple[object, ...]:
    return astuple(file.part), file.expected, file.is_exhibit, file.marked, astuple(file.analysis)


def _identity(treatment: Treatment) -> str:
    return f"{treatment.recipe.sha256} {treatment.analysis}"


def scores_on_copies(
    recogniser: Recogniser,
    material: CaseAndLab,
    earlier: CopiedScores | None = None,
    progress: Progress = silent,
) -> tuple[CopiedScores, list[Unusable]]:
    """Return the scores, and why any of the lab's recordings could not be used.

    Of `earlier` scores, all that a further questioned recording leaves unchanged is kept.
    """
    run = Run()
    if recogniser.for_analyses:
        recogniser = recogniser.for_analyses(material.analyses)
    if earlier and earlier.lab_hash == material.lab_hash(recogniser):
        scores = earlier.without_case_rows()
    else:
        scores = _of_the_lab(recogniser, material, run, part(progress, 0, 0.97))
    for name, file in {**material.questioned, **material.known}.items():
        if file.sha256 in scores.model.heard:
            raise InputError(f"{name} is in the lab's background, so its scores would be biased.")
    compare = partial(_compared, recogniser, scores.model, scores.enrolled)
    rows = _of_the_case(compare, material, material.questioned, part(progress, 0.97, 1))
    model = replace(scores.model, embedder=recogniser.embedder)
    return replace(scores, model=model, rows=scores.rows | rows), list(run.skipped.values())


def _of_the_lab(
    recogniser: Recogniser, material: CaseAndLab, run: Run, progress: Progress
) -> CopiedScores:
    """Train one model on the background under all the recipes, and score the copies with it."""

    def train(background: Background, step: Progress) -> Parameters:
        return recogniser.train(_Copied(background, material.every_recipe, material.held), step)

    background, speakers = background_of(material.table, material.of_lab)
    step = part(progress, 0, 0.4, "Copying the background")
    model = run.train(replace(recogniser, train=train), background, speakers, step)
    lab_questioned, lab_known = sides_of(material.table, material.of_lab, model, run)
    measures: dict[Heard, Measures] = {}

    def of_copies(
        describe: Callable[[Recording, Progress], FloatArray],
        files: Files,
        of_case: Files,
        progress: Progress,
    ) -> dict[Heard, FloatArray]:
        def copied(how: Treatment, one: Recording, step: Progress) -> tuple[Measures, FloatArray]:
            copy = how.copy(one, material.held)
            return measure_recording(copy, part(step, 0, 0)), describe(copy, step)

        values = {}
        for treatment, step in steps(material.treatments(of_case), progress):
            if not (copies := run.described(files, partial(copied, treatment), step)):
                raise InputError(
                    "None of the lab's recordings on one side has enough speech under the recipe.",
                    advice="Check the roles in the recordings table, or choose less noise.",
                )
            for name, outcome in copies.items():
                heard = Heard(name, material.every_treatment.index(treatment), is_copy=True)
                measures[heard], values[heard] = outcome
        return values

    enrol = partial(recogniser.enrol, model.parameters)
    step = part(progress, 0.4, 0.65, "Copying the known side")
    enrolled = _of_the_case(enrol, material, material.known, part(step, 0, 0))
    enrolled |= of_copies(enrol, lab_known, material.known, step)
    stacked = np.array(list(enrolled.values()))
    step = part(progress, 0.65, 1, "Copying the questioned side")
    compare = partial(_compared, recogniser, model, stacked)
    rows = of_copies(compare, lab_questioned, material.questioned, step)
    lab_hash = material.lab_hash(recogniser)
    return CopiedScores(model, lab_hash, tuple(enrolled), stacked, rows, measures)


def _compared(
    recogniser: Recogniser,
    model: Model,
    enrolled: FloatArray,
    recording: Recording,
    progress: Progress,
) -> FloatArray:
    return recogniser.compare(model.parameters, recording, enrolled, progress)


def _of_the_case(
    describe: Callable[[Recording, Progress], FloatArray],
    material: CaseAndLab,
    files: Files,
    progress: Progress,
) -> dict[Heard, FloatArray]:
    values = {}
    for name, step in steps(sorted(files), progress):
        heard = Heard(name, material.every_treatment.index(material.treatment(name)), is_copy=False)
        with files[name].unchanged():
            values[heard] = describe(files[name].open(), step)
    return values


@dataclass(frozen=True)
class _Copied:
    """Each background recording under each recipe, as its speaker's."""

    originals: Background
    recipes: Sequence[Recipe]
    held: HeldSounds

    def __len__(self) -> int:
        return len(self.originals) * len(self.recipes)

    def each(
        self, describe: Callable[[Recording, Progress], Value], progress: Progress
    ) -> list[tuple[str, Value]]:
        def copied(recording: Recording, step: Progress) -> list[Value]:
            return [
                describe(copy_of(recording, one, self.held), of)
                for one, of in steps(self.recipes, step)
            ]

        described = self.originals.each(copied, progress)
        return [(speaker, value) for speaker, values in described for value in values]
