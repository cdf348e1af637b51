"""Examining a case's exhibits before they are scored: recipes, second voices and duplicates."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from workbench.audio.network.embedder import Embedder
from workbench.audio.recipes.proposing import proposed_recipe
from workbench.audio.recipes.recipe import Recipe
from workbench.audio.recognisers.roles import readable_background
from workbench.audio.recognisers.run import Files
from workbench.audio.recording import Recording
from workbench.audio.same_sound import duplicates_in_lab
from workbench.audio.turns import two_voices
from workbench.core.progress import Progress, part, steps
from workbench.scores.recordings import Recordings
from workbench.stats.arrays import BoolArray
from workbench.study.casework.case_recordings import describe
from workbench.study.casework.sound.on_copies import FEWEST_REAL_SPEAKERS, is_simulated
from workbench.study.data.dataset import dataset_of
from workbench.study.data.scope import meeting
from workbench.study.importing.library import Library
from workbench.study.model.audio import BAND, Audio
from workbench.study.model.case import Case
from workbench.study.model.choices import Criterion, Side
from workbench.study.model.copies import Examination
from workbench.study.model.exhibit_edits import role_of
from workbench.study.model.study import Study


@dataclass(frozen=True)
class LabSound:
    """The lab's table and files, and the embedder of a network that its scores were made with."""

    table: Recordings
    files: Files
    embedder: Embedder | None


def with_examined_exhibits(
    study: Study, library: Library, case: Case, lab: LabSound, progress: Progress
) -> Case:
    """Examine each measured exhibit that has not been, or not with this network."""
    network = lab.embedder.network.file.sha256 if lab.embedder else ""
    waiting = [
        one.name
        for one in case.every_recording()
        if case.exhibit(one.name) and _network_of(case, one.name) != network
    ]
    for name, step in steps(waiting, progress):
        file, linked = library.find(study, case, name)
        sources = sources_for(study, case, lab, name)
        with file.unchanged():
            examination = _examination(file.open(), lab, sources, study.audio, step)
        if (earlier := linked.examination) and earlier.recipe != earlier.proposed:
            examination = replace(examination, recipe=earlier.recipe)
        case = replace(case, audio=case.audio.replacing(replace(linked, examination=examination)))
    return case


def _network_of(case: Case, name: str) -> str | None:
    examination = case.examination(name)
    return examination.network if examination else None


def _examination(
    recording: Recording, lab: LabSound, sources: Files, measured: Audio, progress: Progress
) -> Examination:
    step = part(progress, 0, 0.1, "Looking for duplicates")
    duplicates = tuple(duplicates_in_lab(recording, lab.files, lab.embedder, step))
    recipe = recipe_for(recording, lab, sources, measured, part(progress, 0.1, 0.9))
    if lab.embedder is None:
        return Examination(recipe, recipe, duplicates=duplicates)
    network = lab.embedder.network
    voices = two_voices(network, recording, part(progress, 0.9, 1, "Listening for a second voice"))
    return Examination(
        recipe, recipe, network.file.sha256, voices.are_shown if voices else None, duplicates
    )


def recipe_for(
    recording: Recording, lab: LabSound, sources: Files, measured: Audio, progress: Progress
) -> Recipe:
    """Propose what makes the `sources`, which are among the `measured`, like a recording."""
    bands = [one.measures.is_narrow for one in measured.recordings if one.name in sources]
    background = readable_background(lab.table, sources)
    is_narrow = 2 * sum(bands) > len(bands)
    return proposed_recipe(recording, lab.embedder, background, progress, lab_is_narrow=is_narrow)


def sources_for(study: Study, case: Case, lab: LabSound, exhibit: str) -> Files:
    return sources_like(study, lab, *_matched_values(study, case, exhibit))


def channels_lacking(study: Study, case: Case, lab: LabSound, exhibit: str) -> dict[str, str]:
    """Return the exhibit's values, by column, for which its recipe must add a channel."""
    values, side = _matched_values(study, case, exhibit)
    lacking = _real_and_lacking(study, lab.table, values, side)[1]
    return {column: values[column] for column in lacking if column != BAND and values[column]}


def _matched_values(study: Study, case: Case, exhibit: str) -> tuple[dict[str, str], Side]:
    recording, side = case.recording(exhibit), role_of(case, exhibit)
    assert recording and side
    values = describe(dataset_of(study), case, recording).values
    return {column: value for column, value in values.items() if column not in case.unmatched}, side


def sources_like(study: Study, lab: LabSound, values: Mapping[str, str], side: Side) -> Files:
    """Choose the recordings to copy: those with an exhibit's channel and band, if there are any."""
    chosen = compress(lab.table.names, _real_and_lacking(study, lab.table, values, side)[0])
    return {name: lab.files[name] for name in chosen if name in lab.files}


def _real_and_lacking(
    study: Study, table: Recordings, values: Mapping[str, str], side: Side
) -> tuple[BoolArray, list[str]]:
    """Mark the recordings with those values that enough speakers have, and name the others."""
    catalogue, lacking = dataset_of(study).catalogue, []
    numbers = np.array([catalogue.numbers[name] for name in table.names])
    on_the_side = ~table.background & (table.side != (-1 if side == "questioned" else 1))
    chosen = np.ones(len(numbers), dtype=bool)
    for column in filter(is_simulated, values):
        real = chosen & meeting(catalogue, [Criterion(column, (values[column],))])[numbers]
        if len(set(compress(table.speakers, real & on_the_side))) >= FEWEST_REAL_SPEAKERS:
            chosen = real
        else:
            lacking.append(column)
    return chosen, lacking
