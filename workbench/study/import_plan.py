"""What the import dialog is about to do, and what the study would then be."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from workbench.core.errors import InputError, UserError
from workbench.core.progress import Progress, silent
from workbench.scores import roles, vocabulary
from workbench.scores.reading import read_source
from workbench.scores.recordings import with_proposed_columns
from workbench.scores.source import InputFile, Meaning, RecordingsSource, Source
from workbench.scores.table import read_table
from workbench.study.dataset import load_dataset
from workbench.study.edits import (
    swapped_in,
    unused_name,
    with_case,
    with_system,
    without,
    without_system,
)
from workbench.study.importing import (
    part_for,
    part_names,
    proposed_scale,
    require_same_system,
    systems_in,
    with_roles,
)
from workbench.study.matching import case_summary, case_table
from workbench.study.model import Case, CaseRecording, Conditions, Study
from workbench.study.scope import study_scope

Purpose = Literal["system", "validation", "calibration", "case"]
PURPOSE_NAMES: dict[Purpose, str] = {
    "system": "Validation scores of a new system",
    "case": "Case scores",
    "validation": "Validation scores of an existing system",
    "calibration": "A separate calibration set",
}


@dataclass(frozen=True)
class Plan:
    """`name` is a new system's, or a new name for `system`. Without `case`, case scores start one.

    `replacing` is the source whose import choices are being changed.
    """

    source: Source
    purpose: Purpose = "system"
    name: str = ""
    system: str = ""
    case: str | None = None
    meaning: Meaning = field(default_factory=Meaning)
    recordings: RecordingsSource | None = None
    replacing: Source | None = None


@dataclass(frozen=True)
class Outcome:
    """`new_case` is not in the study yet: the user has still to name its two recordings."""

    study: Study
    summary: tuple[str, ...]
    new_case: Case | None = None


def require_loadable(study: Study, progress: Progress = silent) -> None:
    load_dataset(study.inputs, progress=progress)
    for case in study.cases:
        for system in study.system_names:
            case_table(study.inputs, case, system)


def kind_of(file: InputFile) -> Literal["scores", "recordings", "key"]:
    """Tell what a dropped file is. The dialog that opens still lets the user say otherwise."""
    try:
        table = read_table(file, "")
        proposed = roles.propose_roles(table)
        speaker_column = with_proposed_columns(RecordingsSource(file)).speaker_column
    except UserError:
        return "scores"
    if table.header is None and {vocabulary.LABEL, vocabulary.KNOWN} <= set(
        roles.propose_roles(table, key=True)
    ):
        return "key"
    if vocabulary.KNOWN in proposed or proposed == roles.MATRIX_ROLES:
        is_key = vocabulary.LABEL in proposed and not {
            vocabulary.SCORE,
            vocabulary.CONFIDENCE,
        } & set(proposed)
        return "key" if is_key else "scores"
    if table.header is None:
        return (
            "recordings"
            if len(proposed) == 2
            and len(set(table.sample(0))) > 2
            and len(set(table.sample(1))) > 2
            else "scores"
        )
    words = set(map(vocabulary.header_word, table.header))
    describes = speaker_column != -1 or words & set(vocabulary.MATCHED_HEADERS)
    return "recordings" if describes and words & set(vocabulary.RECORDING_HEADERS) else "scores"


def first_plan(study: Study, source: Source, active_case: str | None) -> Plan:
    """Propose what to do with a file. Whatever is wrong with it shows in the preview."""
    stem = source.file.stem
    named = stem if stem in study.system_names else ""
    plan = Plan(
        source,
        name=unused_name(stem, study.system_names),
        system=named,
        recordings=study.recordings,
    )
    try:
        meaning = Meaning(proposed_scale(source))
        if study.systems:  # systems in one study usually name their recordings alike
            rule = study.systems[-1].meaning
            meaning = replace(
                meaning, speaker_field=rule.speaker_field, speaker_pattern=rule.speaker_pattern
            )
        plan = replace(plan, meaning=meaning)
        rows = read_source(replace(source, part=part_names(source)[0]), Meaning(), None)
    except UserError:
        return plan
    # A case file has one questioned recording against many, and a few suspects' against the rest.
    others = rows.known[rows.questioned != np.bincount(rows.questioned).argmax()]
    one_case = 4 * len(np.unique(others)) <= len(np.unique(rows.known)) or not len(others)
    if not study.systems or not rows.names or not one_case:
        return plan
    fitting = [case.name for case in study.cases if case.questioned.name in rows.names]
    case = active_case if active_case in fitting else next(iter(fitting), None)
    only = study.system_names[0] if len(study.systems) == 1 else ""
    return replace(plan, purpose="case", case=case, system=named or only)


def carry_out(study: Study, plan: Plan, progress: Progress = silent) -> Outcome:
    """Return the study as it would be, having read every file in it."""
    study = replace(study, recordings=plan.recordings)
    if plan.purpose == "system":
        systems = systems_in(plan.source, plan.meaning, plan.meaning.scale, study.system_names)
        if len(systems) == 1:
            systems = [replace(systems[0], name=_checked_name(study, plan.name))]
        elif plan.meaning.scale == proposed_scale(plan.source):
            systems = systems_in(plan.source, plan.meaning, None, study.system_names)
        study = replace(study, systems=(*study.systems, *systems))
        return _outcome(study, [system.name for system in systems], 0, progress)
    if plan.system not in study.system_names:
        raise InputError("Choose the system that gave these scores.", "system")
    system = study.inputs.system(plan.system)
    source = part_for(system, with_roles(plan.source))
    if not plan.replacing:
        require_same_system(system, source, without(study.system_names, system.name))
    if plan.purpose == "case":
        return _with_case_scores(study, plan, source, progress)
    if plan.purpose == "calibration":
        changed = replace(
            system, calibration=swapped_in(system.calibration, plan.replacing, source)
        )
    else:
        changed = replace(system, sources=swapped_in(system.sources, plan.replacing, source))
    if plan.replacing and plan.purpose == "validation":
        name = plan.name if plan.name == system.name else _checked_name(study, plan.name)
        changed = replace(changed, name=name, meaning=plan.meaning)
    study = with_system(study, system, changed)
    return _outcome(study, [changed.name], int(plan.purpose == "calibration"), progress)


def _checked_name(study: Study, name: str) -> str:
    if not name or name in study.system_names:
        raise InputError("Give the system a name that no other system has.", "name")
    return name


def _outcome(study: Study, systems: list[str], which: int, progress: Progress) -> Outcome:
    require_loadable(study, progress)
    tables = load_dataset(study.inputs).tables
    summary = [
        f"{system}: {line}" if len(systems) > 1 else line
        for system in systems
        for line in tables[system][which].summary()
    ]
    return Outcome(study, tuple(summary))


def _with_case_scores(study: Study, plan: Plan, source: Source, progress: Progress) -> Outcome:
    old = study.case(plan.case)
    case = old or blank_case(study)
    replaced = (plan.system, plan.replacing) if plan.replacing else None
    case = replace(case, sources=swapped_in(case.sources, replaced, (plan.system, source)))
    require_loadable(with_case(study, old, case), progress)
    table = case_table(study.inputs, case, plan.system)
    assert table
    summary = tuple(case_summary(study.inputs, case, plan.system))
    if old:
        if old.questioned.name not in table.rows.names and old.suspect.name not in table.rows.names:
            raise InputError(
                f"Neither recording of {old.name} is in {source.file.name}. Choose another case.",
                "case",
            )
        return Outcome(with_case(study, old, case), summary)
    return Outcome(study, summary, replace(case, system=plan.system))


def blank_case(study: Study) -> Case:
    """A new case keeps the study's criteria, except on columns where it must match its own."""
    matched = study_scope(study).matched
    questioned, known = (
        tuple(criterion for criterion in criteria if criterion.column not in matched)
        for criteria in (study.conditions.questioned, study.conditions.known)
    )
    name = unused_name(f"Case {len(study.cases) + 1}", [case.name for case in study.cases])
    nothing = CaseRecording("")
    return Case(
        name,
        nothing,
        nothing,
        conditions=Conditions(questioned, known),
        system=study.system_names[0],
    )


def likely_recordings(study: Study, case: Case) -> tuple[list[str], list[str]]:
    """List the names in a case's files that are in no validation set, most compared first."""
    catalogue = load_dataset(study.inputs).catalogue
    sides: tuple[Counter[str], Counter[str]] = Counter(), Counter()
    for system in study.system_names:
        if table := case_table(study.inputs, case, system):
            number = catalogue.numbers_of(table)
            new = (number < 0) | ~catalogue.scored[number]
            for counts, codes in zip(sides, (table.rows.questioned, table.rows.known), strict=True):
                counts.update(table.rows.names[code] for code in codes[new[codes]].tolist())
    questioned, known = ([name for name, _ in counts.most_common()] for counts in sides)
    return questioned, known


def imports_of(study: Study) -> list[Plan]:
    """Return, for each score file in the study, the plan that would change its import choices."""
    plans = []
    for system in study.systems:
        uses: list[tuple[Purpose, str | None, tuple[Source, ...]]] = [
            ("validation", None, system.sources),
            ("calibration", None, system.calibration),
        ]
        uses += [("case", case.name, case.sources_of(system.name)) for case in study.cases]
        plans += [
            Plan(
                source,
                purpose,
                system.name,
                system.name,
                case,
                system.meaning,
                study.recordings,
                source,
            )
            for purpose, case, sources in uses
            for source in sources
        ]
    return plans


def without_import(study: Study, plan: Plan) -> Study:
    """Remove a file. A system goes with its last validation file."""
    system = study.inputs.system(plan.system)
    if case := study.case(plan.case):
        return with_case(
            study, case, replace(case, sources=without(case.sources, (plan.system, plan.source)))
        )
    if plan.purpose == "calibration":
        return with_system(
            study, system, replace(system, calibration=without(system.calibration, plan.source))
        )
    if sources := without(system.sources, plan.source):
        return with_system(study, system, replace(system, sources=sources))
    return without_system(study, system)
