"""Scoring a study's linked recordings, and taking the scores into the study."""

from dataclasses import replace
from pathlib import Path

from workbench import PRODUCT, __version__
from workbench.audio.folder import ChosenFile
from workbench.audio.recognisers.model import Model
from workbench.audio.recognisers.recogniser import Recogniser
from workbench.audio.recognisers.run import Files
from workbench.audio.recording import Unusable
from workbench.core.errors import UserError
from workbench.core.progress import Progress, part, steps
from workbench.scores.recordings import Recordings
from workbench.study.casework.background import require_unheard
from workbench.study.casework.cohort import of_cases_in
from workbench.study.data.dataset import dataset_of
from workbench.study.importing.linking import Library, linked_sound
from workbench.study.importing.scoring_files import (
    model_path,
    score_case,
    score_recordings,
    write_scored,
)
from workbench.study.importing.settling import settled
from workbench.study.importing.systems import require_distinct
from workbench.study.model.case import Case
from workbench.study.model.edits import unused_name, with_case, with_system
from workbench.study.model.study import Study, System, SystemNote

_MOST_PROBLEMS_TOLD = 20


def _chosen_file(study: Study, library: Library, case: Case | None, name: str) -> ChosenFile:
    path, linked = library.find(study, case, name)
    return ChosenFile(path, linked.part)


def _lab_recordings(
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
                files[name] = _chosen_file(study, library, None, name)
        except Unusable as reason:
            problems.append(reason)
    if not files and problems:
        raise problems[0]
    return table, files, [str(reason) for reason in problems[:_MOST_PROBLEMS_TOLD]]


def with_scored_system(
    study: Study, library: Library, recogniser: Recogniser, path: Path, progress: Progress
) -> tuple[Study, list[str]]:
    """Write the scores to `path`, with the model beside them, and add them as a system."""
    table, files, problems = _lab_recordings(study, library, part(progress, 0, 0.05))
    scored = score_recordings(recogniser, table, files, None, part(progress, 0.05, 0.95))
    write_scored(scored, path)
    system = System(
        unused_name(recogniser.key, study.system_names),
        (scored.scores.source(path.name),),
        model=scored.model.file(model_path(path).name),
    )
    study = settled(with_system(study, None, system), part(progress, 0.95, 1))
    require_distinct(study, [system.name])
    settings = f"{recogniser.title}; {recogniser.settings}"
    note = SystemNote(system.name, f"{PRODUCT} {__version__}", settings)
    return replace(study, system_notes=(*study.system_notes, note)), [*scored.summary, *problems]


def with_scored_case(
    study: Study, library: Library, case: Case, progress: Progress
) -> tuple[Study, list[str]]:
    """Score a case with every system that has a model, in the place of any earlier scores."""
    models = {system.name: Model.of(system.model) for system in study.systems if system.model}
    if not models:
        raise UserError(
            "No system of this study can score recordings. Score the lab's recordings first."
        )
    table, of_lab, summary = _lab_recordings(study, library, part(progress, 0, 0.05))
    questioned, known = (
        {name: _chosen_file(study, library, case, name) for block in side for name in block.names}
        for side in (case.all_questioned, case.all_suspects)
    )
    sources = [(system, source) for system, source in case.sources if system not in models]
    require_unheard(study, case)
    for system, step in steps(list(models), part(progress, 0.05, 1)):
        scored = score_case(models[system], table, of_lab, questioned, known, step)
        sources.append((system, scored.scores.source(f"{system}, scored for the case.csv")))
        summary += scored.summary
    study = with_case(study, case, replace(case, sources=tuple(sources)))
    return settled(study), list(dict.fromkeys(summary))
