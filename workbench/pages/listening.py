"""The two recordings that are selected, as pictures and as something to play."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from workbench.audio.measures import Measures
from workbench.audio.phonetics.analysis import Analysis
from workbench.audio.phonetics.voice import VoiceProfile, profile_of, settled_analysis
from workbench.audio.phonetics.voice_tracks import VoiceTracks, voice_tracks
from workbench.audio.pictures import Picture, picture
from workbench.audio.playing import equal_gains
from workbench.audio.recipes.copies import copy_of
from workbench.audio.recipes.profiles import read_profiles
from workbench.audio.recipes.recipe import Recipe
from workbench.audio.recording import Recording, Unusable
from workbench.charts.formants import formants_chart, pitch_chart
from workbench.charts.placing import Placed, place
from workbench.core.cores import long_work_on_two_cores
from workbench.core.errors import Undefined, UserError, attempt
from workbench.core.progress import Progress, part, steps
from workbench.pages.congruence import viewed_congruence
from workbench.pages.overview import loaded_scope
from workbench.study.casework.cohort import candidates
from workbench.study.casework.matching import match
from workbench.study.casework.setup import set_up
from workbench.study.casework.sound.case_analysis import analysis_of_pair
from workbench.study.data.dataset import dataset_of
from workbench.study.data.scope import study_scope
from workbench.study.data.sets import foil_pool
from workbench.study.importing.library import Library
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.study import Study
from workbench.study.storage.document import View
from workbench.study.storage.selection import Selection

_MOST_FOILS_DRAWN = 30

InView = tuple[float, float] | None


@dataclass(frozen=True, eq=False)
class Heard:
    """`foil_of` are the cases whose scores can be seen, and whose pool has this speaker."""

    name: str
    recording: Recording
    measures: Measures
    picture: Picture
    tracks: VoiceTracks | None
    gain: float
    foil_of: tuple[Case, ...]


@dataclass(frozen=True)
class ListeningPage:
    """A side that cannot be heard has the reason instead."""

    title: str
    sides: tuple[Heard | UserError, ...]


def selected_pair(study: Study, view: View) -> tuple[str, str]:
    """Take the selected comparison, or else the case, with any selected foil for its suspect."""
    cell, selection = view.cell(study), view.selection
    if selection.pairs:
        return selection.pairs[0]
    if cell is None:
        raise Undefined("Select a point or a row to hear its two recordings.")
    if len(selection.speakers) == 1:
        matching = match(study, cell)
        for one in candidates(study, cell, matching):
            if one.speaker == selection.speakers[0]:
                return cell.questioned.name, matching.scope.catalogue.names[one.number]
    return cell.questioned.name, cell.suspect.name


def listening_page(
    study: Study, view: View, library: Library, windows: tuple[InView, ...], progress: Progress
) -> ListeningPage:
    """`windows` are the stretches in view, in seconds, or None for a whole recording."""
    dataset_of(study, progress)
    pair = selected_pair(study, view)
    analysis = _analysis(study, view, pair)
    sides: list[Heard | UserError] = []
    for (name, window), step in steps(list(zip(pair, windows, strict=True)), progress):
        try:
            recording, linked = library.open(study, view.cell(study), name, part(step, 0, 0.4))
            start, stop = window or (0, recording.seconds)
            drawn = picture(recording, start, stop, part(step, 0.4, 1))
            tracks = voice_tracks(
                replace(recording, analysis=analysis), start, stop, part(step, 1, 1)
            )
            sides.append(
                Heard(name, recording, linked.measures, drawn, tracks, 1, _foil_of(study, name))
            )
        except Unusable as reason:
            sides.append(reason)
    gains = iter(equal_gains([side.measures for side in sides if isinstance(side, Heard)]))
    return ListeningPage(
        _title(study, view, pair),
        tuple(
            replace(side, gain=next(gains)) if isinstance(side, Heard) else side for side in sides
        ),
    )


def _analysis(study: Study, view: View, pair: tuple[str, str]) -> Analysis:
    case = view.cell(study) or Case("", CaseRecording(""), CaseRecording(""))
    return analysis_of_pair(study, case, *pair)


def _title(study: Study, view: View, pair: tuple[str, str]) -> str:
    catalogue, cell = dataset_of(study).catalogue, view.cell(study)
    if cell and pair[0] == cell.questioned.name:
        return "The case" if pair[1] == cell.suspect.name else "The questioned recording and a foil"
    speakers = {
        catalogue.speaker[number] for name in pair if (number := catalogue.find(name)) is not None
    }
    return "The same speaker" if len(speakers) == 1 else "Different speakers"


def _foil_of(study: Study, name: str) -> tuple[Case, ...]:
    catalogue, cases = dataset_of(study).catalogue, []
    if (number := catalogue.find(name)) is None:
        return ()
    for case in study.cases:
        in_validation = any(
            (at := catalogue.find(block.name)) is not None and catalogue.scored[at]
            for block in case.all_questioned
        )
        if not (case.has_scores or in_validation):
            continue
        # A foil who has since been excluded counts too: hearing one may be why.
        pools = (
            attempt(lambda one: candidates(study, one, match(study, one)), cell)
            for cell in case.cells()
        )
        if any(
            one.speaker == catalogue.speaker[number]
            for pool in pools
            if isinstance(pool, list)
            for one in pool
        ):
            cases.append(case)
    return tuple(cases)


def next_error(study: Study, view: View, step: int, progress: Progress) -> tuple[Selection, str]:
    """Select the next comparison that either axis gets wrong, within what is selected."""
    congruence = viewed_congruence(study, view, progress)
    points, within = congruence.pairing.points, replace(view.selection, pairs=())
    wrong = np.any((points.values > np.array(congruence.dividers)[:, None]) != points.same, axis=0)
    if within != Selection():
        wrong &= within.mask(points)
    if not len(errors := np.flatnonzero(wrong)):
        raise Undefined("The selection holds no comparison that either system gets wrong.")
    current = np.flatnonzero(Selection(pairs=view.selection.pairs).mask(points)[errors])
    at = (int(current[0]) + step) % len(errors) if len(current) else min(step, 0) % len(errors)
    return replace(
        within, pairs=(points.names_at(errors[at]),)
    ), f"Error {at + 1:,} of {len(errors):,}."


def formants_page(study: Study, view: View, library: Library, progress: Progress) -> list[Placed]:
    """Set the selected pair's formants and f0 against the foils', or other speakers'."""
    cell, pair = view.cell(study), selected_pair(study, view)
    catalogue = loaded_scope(study, cell, progress).catalogue
    foils = (
        set_up(study, cell).foils
        if cell
        else np.flatnonzero(foil_pool(study_scope(study), study.system_names[0]).is_foil).tolist()
    )
    of_the_pair = catalogue.of_speakers(
        [catalogue.speaker[at] for at in map(catalogue.find, pair) if at is not None]
    )
    names = [catalogue.names[foil] for foil in foils if not of_the_pair[foil]]

    known = library.open(study, cell, pair[1])[0]
    analysis = settled_analysis(replace(known, analysis=_analysis(study, view, pair)))
    recipes = dict(cell.copies.recipes) if cell else {}

    def profile(name: str, recipe: Recipe, step: Progress) -> VoiceProfile:
        file, linked = library.find(study, cell, name)

        def measured() -> VoiceProfile:
            return profile_of(copy_of(file.open(), recipe), analysis, step)

        return library.memory.recall((linked, recipe, analysis), measured, step)

    def recipe_for(name: str, exhibit: str) -> Recipe:
        """The lab's recordings are shown as they were scored for the case."""
        return Recipe() if name in recipes else recipes.get(exhibit, Recipe())

    exhibits = (cell.questioned.name, cell.suspect.name) if cell else ("", "")
    stored = _stored_profiles(cell, analysis) if cell else {}

    def of_foil(name: str, step: Progress) -> VoiceProfile | None:
        with suppress(Unusable):
            return stored.get(name) or profile(name, recipe_for(name, exhibits[1]), step)
        return None

    drawn = names[:: len(names) // _MOST_FOILS_DRAWN + 1]
    others = list(filter(None, long_work_on_two_cores(of_foil, drawn, part(progress, 0, 0.9))))
    of_pair = {
        name: profile(name, recipe_for(name, exhibit), part(progress, 0.9, 1))
        for name, exhibit in zip(pair, exhibits, strict=True)
    }
    formants = replace(formants_chart(of_pair, others), note=f"With {analysis.text()}.")
    return [place(formants), place(pitch_chart(of_pair, others))]


def _stored_profiles(cell: Case, analysis: Analysis) -> Mapping[str, VoiceProfile]:
    """Scoring with formants has described the foils' copies already."""
    groups = read_profiles(cell.copies.profiles) if cell.copies.profiles else []
    fitting = (one for one in groups if one.analysis == analysis and cell.suspect.name in one.known)
    return next((group.of_lab for group in fitting), {})
