"""Scoring a lab's linked recordings, and taking the scores into the study."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from workbench import PRODUCT, __version__
from workbench.audio.network.embedder import Embedder
from workbench.audio.network.network import Network, NetworkFile
from workbench.audio.recognisers.model import Model
from workbench.audio.recognisers.neural import back_end_text, neural
from workbench.audio.recognisers.recogniser import Recogniser
from workbench.audio.recognisers.registry import RECOGNISERS
from workbench.audio.recognisers.run import Files
from workbench.audio.recording import Unusable
from workbench.core.errors import UserError
from workbench.core.progress import Progress, part, silent, steps
from workbench.core.wording import listed
from workbench.scores.recordings import Recordings
from workbench.study.casework.cohort import of_cases_in
from workbench.study.data.dataset import dataset_of
from workbench.study.importing.adding_systems import require_usable_scores
from workbench.study.importing.freeze_guesses import settled
from workbench.study.importing.library import Library, linked_sound
from workbench.study.importing.linking import measured_again
from workbench.study.importing.scoring_files import model_path, score_recordings, write_scored
from workbench.study.model.case import Case
from workbench.study.model.edits import swapped_in, unused_name, with_system
from workbench.study.model.study import Study, System, SystemNote

_MOST_PROBLEMS_TOLD = 20

# The opened networks, by what the models call them.
Networks = Mapping[NetworkFile, Network]


def lab_recordings(
    study: Study, library: Library, progress: Progress
) -> tuple[Recordings, Files, list[str]]:
    """Return the lab's table, its recordings' files, and what is wrong with any."""
    dataset = dataset_of(study, progress)
    table, files, problems = dataset.catalogue.recordings, {}, []
    if table is None:
        raise UserError(
            "Scoring needs a recordings table, with each recording's speaker and role.", "table"
        )
    of_cases = of_cases_in(dataset, study.cases) & ~dataset.catalogue.scored
    for name, _ in steps(table.names, progress):
        try:
            if not of_cases[dataset.catalogue.numbers[name]] and linked_sound(study, None, name):
                files[name] = library.find(study, None, name)[0]
        except Unusable as reason:
            problems.append(reason)
    if not files and problems:
        raise problems[0]
    return table, files, [str(reason) for reason in problems[:_MOST_PROBLEMS_TOLD]]


def with_scored_system(
    study: Study, library: Library, recogniser: Recogniser, path: Path | None, progress: Progress
) -> tuple[Study, list[str]]:
    """Add the scores as a system. With a `path`, they are also written, beside the model."""
    table, files, problems = lab_recordings(study, library, part(progress, 0, 0.05))
    scored = score_recordings(recogniser, table, files, None, part(progress, 0.05, 0.95))
    if path:
        write_scored(scored, path)
    path = path or Path(f"{recogniser.key}.csv")
    system = System(
        unused_name(recogniser.key, study.system_names),
        (scored.scores.source(path.name),),
        model=scored.model.file(model_path(path).name),
    )
    study = settled(with_system(study, None, system), part(progress, 0.95, 1))
    require_usable_scores(study, [system.name])
    return _with_note(study, system.name, scored.model), [*scored.summary, *problems]


def _with_note(study: Study, system: str, model: Model) -> Study:
    settings = f"{model.recogniser.title}; {model.recogniser.settings}"
    settings += f". {back_end_text(model.parameters)}" if model.network else ""
    note = SystemNote(system, f"{PRODUCT} {__version__}", settings)
    return replace(study, system_notes=swapped_in(study.system_notes, study.note_on(system), note))


def models_of(study: Study) -> dict[str, Model]:
    return {system.name: Model.of(system.model) for system in study.systems if system.model}


def networks_needed(study: Study) -> list[NetworkFile]:
    return [model.network for model in models_of(study).values() if model.network]


def outdated_systems(study: Study) -> list[str]:
    """Name the systems that an earlier release scored in another way."""
    return [name for name, model in models_of(study).items() if model.is_outdated]


def with_lab_scored_again(
    study: Study, library: Library, progress: Progress, networks: Networks
) -> tuple[Study, list[str]]:
    """Train and score each outdated system anew. Every case loses its scores of those systems."""
    outdated, models = outdated_systems(study), models_of(study)
    again = measured_again(library, study.audio, part(progress, 0, 0.3, "Measuring again"))
    study, summary = replace(study, audio=again.audio), list(again.skipped)
    table, files, problems = lab_recordings(study, library, silent)
    if problems:
        raise UserError(
            f"The lab cannot be scored again as it was. {' '.join(summary[:1] or problems[:1])}",
            "link",
        )
    for name, step in steps(outdated, part(progress, 0.3, 1)):
        recogniser, old = RECOGNISERS[models[name].key], study.system(name)
        if network := models[name].network:
            recogniser = neural(Embedder(networks[network]))
        scored = score_recordings(recogniser, table, files, None, step)
        scores = Path(old.sources[0].file.name)
        new = System(
            name,
            (scored.scores.source(scores.name),),
            model=scored.model.file(model_path(scores).name),
        )
        study = _with_note(with_system(study, old, new), name, scored.model)
        summary += scored.summary
    cases = tuple(_without_scores(case, outdated) for case in study.cases)
    if lost := [old.name for old, new in zip(study.cases, cases, strict=True) if old != new]:
        summary.insert(0, f"The earlier scores of {listed(lost)} have gone with the old model.")
    return settled(replace(study, cases=cases)), list(dict.fromkeys(summary))


def _without_scores(case: Case, systems: list[str]) -> Case:
    for system in systems:
        case = replace(case, copies=case.copies.renamed(system, ""))
    return replace(
        case,
        sources=tuple(pair for pair in case.sources if pair[0] not in systems),
        typed_scores=tuple(pair for pair in case.typed_scores if pair[0] not in systems),
    )
