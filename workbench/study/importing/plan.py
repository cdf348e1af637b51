"""The one way from a file into a study, for the window, the commands and Python."""

from dataclasses import dataclass, field, replace
from typing import Literal

from workbench.core.errors import InputError
from workbench.core.progress import Progress, silent
from workbench.scores.source import Meaning, RecordingsSource, Source
from workbench.study.casework.case_recordings import case_summary, case_table
from workbench.study.casework.lab_method import with_lab_default
from workbench.study.casework.new_case import blank_case, with_likely_recordings
from workbench.study.data.dataset import dataset_of
from workbench.study.importing.adding_systems import (
    further_source,
    part_for,
    proposed_scale,
    require_usable_scores,
    systems_in,
)
from workbench.study.importing.corrections import require_no_correction
from workbench.study.importing.freeze_guesses import settled, settled_case
from workbench.study.model.case import Case
from workbench.study.model.edits import (
    swapped_in,
    with_case,
    with_recordings,
    with_system,
    without,
    without_system,
)
from workbench.study.model.study import Study, System

Purpose = Literal["system", "validation", "calibration", "case"]
PURPOSE_NAMES: dict[Purpose, str] = {
    "system": "Validation scores of a new system",
    "case": "Case scores",
    "validation": "Validation scores of an existing system",
    "calibration": "A separate calibration set",
}


@dataclass(frozen=True)
class ImportPlan:
    """`name` is a new system's, or a new name for `system`. Without `case`, case scores start one.

    `replacing` is the source whose import choices are being changed. A corrected file `supersedes`
    an earlier one. `case_recordings` is a table that came with the case's scores.
    """

    source: Source
    purpose: Purpose = "system"
    name: str = ""
    system: str = ""
    case: str | None = None
    meaning: Meaning = field(default_factory=Meaning)
    recordings: RecordingsSource | None = None
    replacing: Source | None = None
    supersedes: Source | None = None
    case_recordings: RecordingsSource | None = None

    @property
    def sets_meaning(self) -> bool:
        """Any other file is read as its system's first one was."""
        return self.purpose == "system" or (bool(self.replacing) and self.purpose == "validation")


def meaning_in(study: Study, plan: ImportPlan) -> Meaning:
    is_inherited = plan.system in study.system_names and not plan.sets_meaning
    return study.system(plan.system).meaning if is_inherited else plan.meaning


@dataclass(frozen=True)
class Imported:
    """`new_case` is not in the study yet: the user has still to name its two recordings."""

    study: Study
    summary: tuple[str, ...]
    new_case: Case | None = None


def carry_out(study: Study, plan: ImportPlan, progress: Progress = silent) -> Imported:
    """Return the study as it would be, having read every file in it."""
    plan = _reopened(study, plan)
    study = with_recordings(study, plan.recordings)
    if plan.purpose == "case":
        return _with_case_scores(study, plan, progress)
    study, systems = entered(study, plan, progress)
    study = settled(study, progress)
    require_usable_scores(study, systems)
    tables = dataset_of(study).tables
    summary = [
        f"{system}: {line}" if len(systems) > 1 else line
        for system in systems
        for line in tables[system][plan.purpose == "calibration"].summary()
    ]
    return Imported(study, tuple(summary))


def entered(study: Study, plan: ImportPlan, progress: Progress = silent) -> tuple[Study, list[str]]:
    """Take the first step of `carry_out`: give a lab's file its place, and name its systems.

    A command enters all its files before it reads them together, with `require_usable_scores`.
    """
    if plan.purpose == "system":
        systems = _new_systems(study, plan)
        for system in systems:
            study = with_system(study, None, system)
        return study, [system.name for system in systems]
    earlier, source = _earlier_and_new(study, plan, progress)
    system = study.system(plan.system)
    if plan.purpose == "calibration":
        changed = replace(system, calibration=swapped_in(system.calibration, earlier, source))
    else:
        changed = replace(system, sources=swapped_in(system.sources, earlier, source))
    if plan.replacing and plan.purpose == "validation":
        name = plan.name if plan.name == system.name else _checked_name(study, plan.name)
        changed = replace(changed, name=name, meaning=plan.meaning)
    return with_system(study, system, changed), [changed.name]


def _new_systems(study: Study, plan: ImportPlan) -> list[System]:
    """The headers give each system its scale, unless the plan's is another than they propose."""
    parsed_files, scale = study.parsed.files, plan.meaning.scale
    systems = systems_in(parsed_files, plan.source, plan.meaning, scale, study.system_names)
    if len(systems) == 1:
        return [replace(systems[0], name=_checked_name(study, plan.name))]
    if scale == proposed_scale(parsed_files, plan.source):
        return systems_in(parsed_files, plan.source, plan.meaning, None, study.system_names)
    return systems


def _earlier_and_new(
    study: Study, plan: ImportPlan, progress: Progress
) -> tuple[Source | None, Source]:
    """Return the file that gives way to a further file of a system, if any, and that new file."""
    if plan.system not in study.system_names:
        raise InputError("Choose the system that gave these scores.", "system")
    parsed_files, system = study.parsed.files, study.system(plan.system)
    if plan.replacing:
        source = part_for(parsed_files, system, plan.source)
    else:
        source = further_source(
            parsed_files, system, plan.source, without(study.system_names, system.name)
        )
    earlier, held = plan.replacing, _files_in_that_use(study, plan)
    if plan.supersedes:
        earlier = next((one for one in held if one.file == plan.supersedes.file), None)
    if (staying := [one for one in held if one != earlier]) and not source.average_repeats:
        require_no_correction(dataset_of(study, progress), plan.system, staying, source)
    return earlier, source


def _reopened(study: Study, plan: ImportPlan) -> ImportPlan:
    """Guess again for a file whose import choices change. A new name alone changes nothing."""
    if plan.replacing is None:
        return plan
    if plan.recordings != study.recordings:
        return replace(plan, source=plan.source.reopened(), replacing=plan.replacing.reopened())
    if (plan.source, plan.meaning) != (plan.replacing, study.system(plan.system).meaning):
        is_alike = (plan.source.roles, plan.source.key, plan.source.answers) == (
            plan.replacing.roles,
            plan.replacing.key,
            plan.replacing.answers,
        )
        return replace(
            plan,
            source=plan.source.reopened()
            if is_alike
            else replace(plan.source, resolved=(), inferred_field=None),
        )
    return plan


def _files_in_that_use(study: Study, plan: ImportPlan) -> tuple[Source, ...]:
    if plan.purpose == "case":
        case = study.case(plan.case)
        return case.sources_of(plan.system) if case else ()
    system = study.system(plan.system)
    return system.calibration if plan.purpose == "calibration" else system.sources


def _checked_name(study: Study, name: str) -> str:
    if not name or name in study.system_names:
        raise InputError("Give the system a name that no other system has.", "name")
    return name


def _with_case_scores(study: Study, plan: ImportPlan, progress: Progress) -> Imported:
    earlier, source = _earlier_and_new(study, plan, progress)
    old = study.case(plan.case)
    case = old or blank_case(study)
    case = replace(case, recordings=plan.case_recordings or case.recordings)
    replaced = (plan.system, earlier) if earlier else None
    case = replace(case, sources=swapped_in(case.sources, replaced, (plan.system, source)))
    dataset = dataset_of(study, progress)
    case = settled_case(dataset, case)
    require_usable_scores(study, [plan.system], case)
    table = case_table(dataset, case, plan.system)
    assert table
    summary = tuple(case_summary(dataset, case, plan.system))
    if case.recordings:
        summary += (f"The case's own recordings table is {case.recordings.file.name}.",)
    if old:
        if not any(one.name in table.rows.names for one in old.every_recording()):
            raise InputError(
                f"No recording of {old.name} is in {source.file.name}. Choose another case.", "case"
            )
        return Imported(settled(with_case(study, old, case)), summary)
    case = with_lab_default(study, replace(case, system=plan.system))
    return Imported(settled(study), summary, with_likely_recordings(dataset, case))


def imports_of(study: Study) -> list[ImportPlan]:
    """Return, for each score file in the study, the plan that would change its import choices."""
    plans = []
    for system in study.systems:
        uses: list[tuple[Purpose, str | None, tuple[Source, ...]]] = [
            ("validation", None, system.sources),
            ("calibration", None, system.calibration),
        ]
        uses += [("case", case.name, case.sources_of(system.name)) for case in study.cases]
        plans += [
            ImportPlan(
                source=source,
                purpose=purpose,
                name=system.name,
                system=system.name,
                case=case,
                meaning=system.meaning,
                recordings=study.recordings,
                replacing=source,
            )
            for purpose, case, sources in uses
            for source in sources
        ]
    return plans


def without_import(study: Study, plan: ImportPlan) -> Study:
    """Remove a file. A system goes with its last validation file."""
    system, source = study.system(plan.system), plan.replacing
    assert source
    if case := study.case(plan.case):
        return with_case(
            study, case, replace(case, sources=without(case.sources, (plan.system, source)))
        )
    if plan.purpose == "calibration":
        return with_system(
            study, system, replace(system, calibration=without(system.calibration, source))
        )
    if sources := without(system.sources, source):
        return with_system(study, system, replace(system, sources=sources))
    return without_system(study, system)
