"""Scoring a study's linked recordings, and taking the scores into the study."""

from dataclasses import replace
from pathlib import Path

from workbench import PRODUCT, __version__
from workbench.audio.mixture import RELEVANCE
from workbench.audio.recording import Part, Unusable
from workbench.audio.systems import ClassicalSystem, Model
from workbench.core.errors import UserError
from workbench.core.progress import Progress, part, steps
from workbench.scores.doubts.questions import OF_A_CASE
from workbench.scores.recordings import Recordings
from workbench.scores.source import Source
from workbench.scores.tables.files import InputFile
from workbench.study.casework.background import require_unheard
from workbench.study.casework.cohort import of_cases_in
from workbench.study.data.dataset import dataset_of
from workbench.study.importing.linking import Library, linked_sound
from workbench.study.importing.plan import ImportPlan, carry_out
from workbench.study.importing.scoring_files import (
    model_path,
    score_case,
    score_recordings,
    write_scored,
)
from workbench.study.importing.settling import settled
from workbench.study.model.case import Case
from workbench.study.model.edits import unused_name, with_case, with_system
from workbench.study.model.study import Study, SystemNote

# This program's own files hold no error codes and no summaries.
_ALL_REAL = (("extreme", "real"), ("summary", "keep"), ("diagonal", "recordings"))
_ALL_REAL_IN_A_CASE = tuple((OF_A_CASE + topic, answer) for topic, answer in _ALL_REAL)


def _lab_recordings(
    study: Study, library: Library, progress: Progress
) -> tuple[Recordings, dict[str, Path], dict[Path, Part], list[str]]:
    """Return the lab's table, its recordings' files and parts, and what is wrong with any."""
    dataset = dataset_of(study, progress)
    table, paths, parts, problems = dataset.catalogue.recordings, {}, {}, []
    if table is None:
        raise UserError(
            "Scoring needs a recordings table, with each recording's speaker and role.", "table"
        )
    of_cases = of_cases_in(dataset, study.cases) & ~dataset.catalogue.scored
    for name, _ in steps(table.names, progress):
        try:
            if not of_cases[dataset.catalogue.numbers[name]] and linked_sound(study, None, name):
                paths[name], linked = library.find(study, None, name)
                parts[paths[name]] = linked.part
        except Unusable as reason:
            problems.append(reason)
    if not paths and problems:
        raise problems[0]
    return table, paths, parts, [str(reason) for reason in problems[:20]]


def with_scored_system(
    study: Study, library: Library, system: ClassicalSystem, path: Path, progress: Progress
) -> tuple[Study, list[str]]:
    """Write the scores to `path`, with the model beside them, and add them as a system."""
    table, paths, parts, problems = _lab_recordings(study, library, part(progress, 0, 0.05))
    scored = score_recordings(system, table, paths, parts, None, part(progress, 0.05, 0.95))
    write_scored(scored, path)
    name = unused_name(system.key, study.system_names)
    plan = ImportPlan(
        Source(InputFile.of(path.name, scored.scores), answers=_ALL_REAL),
        name=name,
        recordings=study.recordings,
    )
    study = carry_out(study, plan, part(progress, 0.95, 1)).study
    added = study.system(name)
    study = with_system(
        study, added, replace(added, model=scored.model.file(model_path(path).name))
    )
    settings = f"{system.title}; {system.components} components; relevance factor {RELEVANCE}"
    note = SystemNote(name, f"{PRODUCT} {__version__}", settings)
    return replace(study, system_notes=(*study.system_notes, note)), [*scored.summary, *problems]


def with_scored_case(
    study: Study, library: Library, case: Case, progress: Progress
) -> tuple[Study, list[str]]:
    """Score a case with every system that has a model, in the place of any earlier scores."""
    systems = [(system.name, system.model) for system in study.systems if system.model]
    if not systems:
        raise UserError(
            "No system of this study can score recordings. Score the lab's recordings first."
        )
    table, paths, parts, summary = _lab_recordings(study, library, part(progress, 0, 0.05))
    found = {one.name: library.find(study, case, one.name) for one in case.every_recording()}
    parts |= {path: linked.part for path, linked in found.values()}
    questioned, known = (
        {name: found[name][0] for block in side for name in block.names}
        for side in (case.all_questioned, case.all_suspects)
    )
    sources = [pair for pair in case.sources if pair[0] not in dict(systems)]
    require_unheard(study, case)
    for (name, file), step in steps(systems, part(progress, 0.05, 1)):
        scored = score_case(Model.of(file), table, paths, parts, (questioned, known), step)
        scores = InputFile.of(f"{name}, scored for the case.csv", scored.scores)
        sources.append((name, Source(scores, answers=_ALL_REAL_IN_A_CASE)))
        summary += scored.summary
    study = with_case(study, case, replace(case, sources=tuple(sources)))
    return settled(study), list(dict.fromkeys(summary))
