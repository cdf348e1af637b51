"""Measuring, examining and scoring a case's exhibits."""

from dataclasses import replace

from workbench.audio.held_sounds import HeldSounds
from workbench.audio.measures import measure_recording
from workbench.audio.network.embedder import Embedder
from workbench.audio.phonetics.voice import settled_analysis
from workbench.audio.recipes.copied_scores import CopiedScores
from workbench.audio.recipes.profiles import profiles_file, profiles_of
from workbench.audio.recipes.recipe import Recipe, shared
from workbench.audio.recipes.scoring import CaseAndLab, scores_on_copies
from workbench.audio.recognisers.model import Model
from workbench.audio.recognisers.roles import background_of
from workbench.audio.recognisers.run import Files
from workbench.core.errors import InputError, Undefined, UserError, attempt
from workbench.core.progress import Progress, part, steps
from workbench.core.wording import listed
from workbench.study.casework.background import require_unheard
from workbench.study.casework.setup import set_up
from workbench.study.casework.sound.case_analysis import analysis_of
from workbench.study.casework.sound.on_copies import can_take_copies
from workbench.study.casework.sound.whose_voice import require_declared
from workbench.study.importing.adding_exhibits import require_new_name
from workbench.study.importing.examining import LabSound, with_examined_exhibits
from workbench.study.importing.exhibit_files import chosen_file
from workbench.study.importing.freeze_guesses import settled
from workbench.study.importing.library import Library
from workbench.study.importing.linking import own_recordings
from workbench.study.importing.scoring_a_study import Networks, lab_recordings, models_of
from workbench.study.importing.scoring_files import score_case
from workbench.study.model.audio import Audio, Linked
from workbench.study.model.case import Case
from workbench.study.model.copies import Copies, Examination
from workbench.study.model.edits import with_case
from workbench.study.model.exhibit_edits import without_sound
from workbench.study.model.study import Study

_SETTLED_BEFORE_SCORING = ("suspect_speaker", "matching", "band")


def with_measured_exhibits(study: Study, library: Library, case: Case, progress: Progress) -> Study:
    """Measure the compared speech of each exhibit that has a role, unless that is done."""
    names = [one.name for one in case.every_recording()]
    require_declared(case, names)
    later, exhibits = case, list(filter(None, map(case.exhibit, names)))
    for exhibit, step in steps(exhibits, progress):
        require_new_name(study, exhibit.name)
        sound = library.sound_of(exhibit, part(step, 0, 0.2))
        file, linked = chosen_file(exhibit, sound.path), case.audio.find(exhibit.name)
        if linked and (linked.hashes, linked.speech_hash) == (file.hashes, exhibit.speech_hash):
            continue
        if linked:  # its corrected formants have changed
            later = without_sound(later, exhibit.name)
        with file.unchanged():
            measures = measure_recording(file.recording_in(sound), part(step, 0.2, 1))
        linked = Linked(
            exhibit.name,
            file.hashes,
            measures,
            file.part,
            exhibit.original,
            exhibit.notices,
            exhibit.speech_hash,
        )
        later = replace(later, audio=Audio((*later.audio.recordings, linked)))
    return with_case(study, case, later)


def why_not_to_score(study: Study, case: Case, progress: Progress) -> Undefined | None:
    """Find what is best settled while no score can be seen, as it would be a late change then."""
    for cell, _ in steps(case.under_todays_rules().cells(), progress):
        reason = attempt(set_up, study, cell)
        if isinstance(reason, Undefined) and reason.setting in _SETTLED_BEFORE_SCORING:
            return reason
    return None


def with_prepared_case(
    study: Study, library: Library, case: Case, progress: Progress, networks: Networks
) -> tuple[Study, list[str]]:
    """Do all that comes before a score, so that the examiner can see and change the recipes."""
    study, _, remarks = _prepared(study, library, case, progress, networks, None)
    return study, remarks


def _prepared(
    study: Study,
    library: Library,
    case: Case,
    progress: Progress,
    networks: Networks,
    held: HeldSounds | None,
) -> tuple[Study, LabSound, list[str]]:
    """Also return the lab's sound, since finding it takes the hash of every file."""
    if not (models := models_of(study)):
        raise UserError(
            "No system of this study can score recordings. Score the lab's recordings first."
        )
    study = with_measured_exhibits(study, library, case, part(progress, 0, 0.02))
    case = study.case(case.name) or case
    if lacking := [name for name in own_recordings(study, case) if not case.exhibit(name)]:
        raise UserError(f"The case has no sound file for {listed(lacking)}.", "exhibits", "Add it.")
    require_unheard(study, case)
    table, of_lab, remarks = lab_recordings(study, library, part(progress, 0.02, 0.05))
    embedders = (_opened(study, model, networks).embedder for model in models.values())
    of_lab = {name: replace(file, held=held) for name, file in of_lab.items()}
    lab = LabSound(table, of_lab, next(filter(None, embedders), None))
    examined = with_examined_exhibits(study, library, case, lab, part(progress, 0.05, 1))
    background = background_of(table, of_lab)[0]
    for recording in examined.every_recording():
        examination = examined.examination(recording.name) or Examination()
        if heard := [name for name in examination.duplicates if name in background]:
            raise InputError(
                f"{recording.name} holds the same sound as {heard[0]}, which trained the model, so "
                "its scores would be biased. Train a model without that speaker."
            )
    return with_case(study, case, examined), lab, remarks


def _opened(study: Study, model: Model, networks: Networks) -> Model:
    """Give a neural model its network, and the network all that the study has embedded."""
    if model.network is None:
        return model
    network = networks[model.network]
    for case in study.cases:
        for _, file in case.copies.scores:
            if (of_copies := Model.of(file)).network:
                Embedder(network).restore(of_copies.parameters)
    return model.with_network(network)


def applied_recipes(case: Case) -> dict[str, Recipe]:
    """Return each recording's recipe, once alike ones are shared. Without copies, all are empty."""
    examinations = {one.name: case.examination(one.name) for one in case.every_recording()}
    return shared(
        {
            name: examination.recipe if examination and not case.without_copies else Recipe()
            for name, examination in examinations.items()
        }
    )


def with_scored_case(
    study: Study, library: Library, case: Case, progress: Progress, networks: Networks
) -> tuple[Study, list[str]]:
    """Score a case with every system that has a model, in the place of any earlier scores.

    Return the study, and remarks on anything that was amiss.
    """
    share = 0.02 if all(case.examination(one.name) for one in case.every_recording()) else 0.4
    held, step = HeldSounds(), part(progress, 0, share)
    study, lab, remarks = _prepared(study, library, case, step, networks, held)
    case, models = study.case(case.name) or case, models_of(study)
    sides: tuple[Files, ...] = tuple(
        {name: library.find(study, case, name)[0] for block in side for name in block.names}
        for side in (case.all_questioned, case.all_suspects)
    )
    has_formants = any(model.recogniser.for_analyses for model in models.values())
    questioned, known = _with_analyses(study, case, *sides) if has_formants else sides
    material = CaseAndLab(lab.table, lab.files, questioned, known, applied_recipes(case), held)
    sources = [(system, source) for system, source in case.sources if system not in models]
    copied = []
    for system, step in steps(list(models), part(progress, share, 0.95)):
        model = _opened(study, models[system], networks)
        is_as_the_lab = material.every_recipe == [Recipe()] and not model.recogniser.for_analyses
        if is_as_the_lab or not can_take_copies(study, case):
            scored = score_case(model, lab.table, lab.files, questioned, known, step)
            sources.append((system, scored.scores.source(f"{system}, scored for the case.csv")))
            remarks += scored.summary[1:]
            continue
        earlier = dict(case.copies.scores).get(system)
        scores, skipped = scores_on_copies(
            model.recogniser, material, CopiedScores.of(earlier) if earlier else None, step
        )
        copied.append((system, scores.file(f"{system}, scored with copies.npz")))
        remarks += (f"A copy is left out of {system}. {reason.cause}" for reason in skipped)
    copies = Copies(tuple(material.recipes.items()), tuple(copied)) if copied else Copies()
    if copies and has_formants:
        step = part(progress, 0.95, 1, "Describing the voices")
        copies = replace(copies, profiles=profiles_file(profiles_of(material, step)))
    reported = case.system or next(iter(models))
    scored_case = replace(case, sources=tuple(sources), copies=copies, system=reported)
    return settled(with_case(study, case, scored_case)), list(dict.fromkeys(remarks))


def _with_analyses(
    study: Study, case: Case, questioned: Files, known: Files
) -> tuple[Files, Files]:
    """The suspect's sex holds for the foils too, so one that is not given is settled here."""
    if case.ceiling and not can_take_copies(study, case):
        raise UserError(
            "A case that has one of the lab's own recordings cannot have a ceiling of its own.",
            "exhibits",
            "Choose the usual ceiling.",
        )
    of_questioned, of_known = {}, {}
    for name, file in questioned.items():
        of_questioned[name] = replace(
            file, analysis=replace(analysis_of(study, case, name), sex=None)
        )
    for name, file in known.items():
        given = replace(file, analysis=analysis_of(study, case, name))
        of_known[name] = replace(file, analysis=settled_analysis(given.open()))
    return of_questioned, of_known
