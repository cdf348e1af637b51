"""Starting a case: its defaults, and the recordings that it is probably about."""

from collections import Counter

import numpy as np

from workbench.core.errors import Undefined, UserError, attempt
from workbench.scores.vocabulary import header_word, role_of
from workbench.study.casework.case_recordings import case_table_row, case_tables, speakers_of
from workbench.study.casework.case_scores import case_scores
from workbench.study.casework.lab_method import with_lab_default
from workbench.study.data.dataset import Dataset
from workbench.study.data.scope import study_scope
from workbench.study.data.sets import system_metrics
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.choices import SIDES, Conditions
from workbench.study.model.edits import unused_name
from workbench.study.model.study import Study

_MOST_PROPOSED = 20


def blank_case(study: Study) -> Case:
    """A new case keeps the study's criteria, except on columns where it must match its own."""
    matched = study_scope(study).matched
    questioned, known = (
        tuple(criterion for criterion in criteria if criterion.column not in matched)
        for criteria in (study.conditions.questioned, study.conditions.known)
    )
    name = unused_name(f"Case {len(study.cases) + 1}", [case.name for case in study.cases])
    nothing = CaseRecording("")
    case = Case(
        name,
        nothing,
        nothing,
        conditions=Conditions(questioned, known),
        system=study.system_names[0],
    )
    return with_lab_default(study, case)


def systems_by_preference(study: Study) -> list[str]:
    """Put first the systems that the lab chose to validate, and then those with a lower EER."""
    chosen = {output.system for output in study.validation.methods}

    def preference(name: str) -> tuple[bool, float]:
        metrics = attempt(system_metrics, study_scope(study), name)
        return name not in chosen, 1 if isinstance(metrics, Undefined) else metrics.eer

    return sorted(study.system_names, key=preference)


def likely_recordings(dataset: Dataset, case: Case) -> tuple[list[str], list[str]]:
    """List the names in a case's files that are in no validation set, most compared first."""
    catalogue = dataset.catalogue
    sides: tuple[Counter[str], Counter[str]] = Counter(), Counter()
    for table in case_tables(dataset, case):
        number = catalogue.numbers_of(table)
        new = (number < 0) | ~catalogue.scored[number]
        occurring = (
            [np.arange(len(new))] * 2
            if table.vectors
            else [table.rows.questioned, table.rows.known]
        )
        for counts, codes in zip(sides, occurring, strict=True):
            counts.update(table.rows.names[code] for code in codes[new[codes]].tolist())
    unscored = [
        one.name
        for one in case.audio.recordings
        if not any(one.name in side_names for side_names in sides)
    ]
    for counts in sides:
        counts.update(unscored)
    questioned, known = ([name for name, _ in counts.most_common()] for counts in sides)
    return questioned, known


def with_likely_recordings(dataset: Dataset, case: Case) -> Case:
    """Propose each of the case's recordings by itself, where its side is plain."""
    likely = likely_recordings(dataset, case)
    proposed = []
    for side, side_recordings, opposite in zip(SIDES, likely, reversed(likely), strict=True):
        names = [
            name
            for name in side_recordings
            if name not in opposite or _role(dataset, case, name) == side
        ]
        # A recording that the lab's table lists may as well be a foil.
        strangers = [name for name in names if dataset.catalogue.find(name) is None]
        if strangers or len(names) > 1:
            names = strangers
        if not 0 < len(names) <= _MOST_PROPOSED:
            names = [""]
        proposed.append([CaseRecording(name) for name in sorted(names)])
    return case.with_recordings(*proposed)


def _role(dataset: Dataset, case: Case, name: str) -> str | None:
    row = case_table_row(dataset, case.recordings, name)
    return next((role_of(row[column]) for column in row if header_word(column) == "role"), None)


def require_well_formed(dataset: Dataset, case: Case) -> None:
    names = [one.name for one in case.every_recording()]
    if not all(names):
        raise UserError("Name two recordings or more: fill in every row, or remove it.")
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise UserError(f"Name two recordings or more, each once. The case has {twice[0]} twice.")
    for block in case.all_suspects:
        if not speakers_of(dataset, case, block):
            raise UserError(
                f"Name the suspect's speaker in {block.name}, so that they can be kept out of the "
                "validation set."
            )
    for system, _ in case.typed_scores:
        case_scores(dataset, case, system)  # refuses one that a file contradicts
