"""What the examiner needs to judge a recipe by ear."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from workbench.audio.measures import Measures, measure_recording
from workbench.audio.network.embedder import Embedder
from workbench.audio.playing import equal_gains
from workbench.audio.recipes.copies import copy_of, excerpt_of
from workbench.audio.recipes.proposing import channels_for
from workbench.audio.recipes.recipe import Channel, Recipe
from workbench.audio.recognisers.run import Files
from workbench.audio.recording import NoSpeech, Recording, Samples, Unusable
from workbench.core.errors import UserError
from workbench.core.progress import Progress, silent, steps
from workbench.core.wording import quoted
from workbench.scores.recordings import Recordings
from workbench.study.casework.sound.on_copies import better_than_lab_texts
from workbench.study.importing.examining import LabSound, channels_lacking, recipe_for, sources_for
from workbench.study.importing.library import Library
from workbench.study.importing.scoring_a_study import Networks, lab_recordings, networks_needed
from workbench.study.model.case import Case
from workbench.study.model.choices import Side
from workbench.study.model.copies import Examination
from workbench.study.model.exhibit_edits import role_of
from workbench.study.model.study import Study

_TRIED = 10


@dataclass(frozen=True)
class RecipeOffer:
    """`sample` is some speech of the lab's that the `sources` have. It is heard under a recipe."""

    name: str
    side: Side
    exhibit: Recording
    measures: Measures
    proposed: Recipe
    recipe: Recipe
    channels: tuple[Channel | None, ...]
    table: Recordings
    sources: Files
    sample: Recording
    remarks: tuple[str, ...]


def recipe_offers(
    study: Study, library: Library, case: Case, progress: Progress
) -> list[RecipeOffer]:
    """Give one for each of an examined case's recordings."""
    lab = LabSound(*lab_recordings(study, library, silent)[:2], None)
    offers = []
    for recording, _ in steps(case.every_recording(), progress):
        examination = case.examination(recording.name)
        assert examination
        offers.append(_offer(study, library, case, lab, recording.name, examination))
    return offers


def offer_for_writing(
    study: Study, library: Library, case: Case, name: str, networks: Networks, progress: Progress
) -> RecipeOffer:
    """Any recipe that the case has for this exhibit stands. Otherwise one is proposed."""
    network = next((networks[file] for file in networks_needed(study)), None)
    lab = LabSound(
        *lab_recordings(study, library, silent)[:2], Embedder(network) if network else None
    )
    examination = case.examination(name)
    if examination is None:
        exhibit, sources = library.open(study, case, name)[0], sources_for(study, case, lab, name)
        recipe = recipe_for(exhibit, lab, sources, study.audio, progress)
        examination = Examination(recipe, recipe)
    return _offer(study, library, case, lab, name, examination)


def _offer(
    study: Study, library: Library, case: Case, lab: LabSound, name: str, examination: Examination
) -> RecipeOffer:
    exhibit, linked = library.open(study, case, name)
    side, sources = role_of(case, name), sources_for(study, case, lab, name)
    assert side
    remarks = better_than_lab_texts(study, case, name)
    remarks += (
        f"The lab has too few recordings whose {column} is {quoted(value)} on this side. Unless "
        "the recipe adds a channel like that, a check will fail."
        for column, value in channels_lacking(study, case, lab, name).items()
        if examination.proposed.channel is None
    )
    if examination.has_two_voices:
        remarks.insert(
            0, "Its compared speech seems to be two people's. Listen again before you score."
        )
    if not examination.network:
        remarks.append("Only a neural system can propose a room. Judge the room by ear.")
    channels = (*channels_for(exhibit), examination.proposed.channel, examination.recipe.channel)
    return RecipeOffer(
        name=name,
        side=side,
        exhibit=exhibit,
        measures=linked.measures,
        proposed=examination.proposed,
        recipe=examination.recipe,
        channels=tuple(dict.fromkeys(channels)),
        table=lab.table,
        sources=sources,
        sample=_sample(lab.table, sources),
        remarks=tuple(remarks),
    )


def _sample(table: Recordings, sources: Files) -> Recording:
    """Prefer a background speaker, who is never a foil, so that hearing them decides nothing."""
    background = set(compress(table.names, table.background))
    for name in sorted(sources, key=lambda name: name not in background)[:_TRIED]:
        with suppress(Unusable):
            return excerpt_of(sources[name].open())
    raise UserError("None of the lab's recordings can be heard.", "link", "Link their folder.")


def sample_under(offer: RecipeOffer, recipe: Recipe, progress: Progress) -> tuple[Recording, float]:
    """Return the sample's copy, ready to play, and its gain."""
    copy = copy_of(offer.sample, replace(recipe, speech_seconds=None))
    samples = np.concatenate(list(copy.blocks(copy.frames)))
    ready = Recording(copy.name, Samples(samples[:, None], copy.rate))
    try:
        return ready, equal_gains([measure_recording(ready, progress)])[0]
    except NoSpeech:
        return ready, 1.0
