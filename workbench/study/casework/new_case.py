"""Starting a case: its defaults, and the recordings that it is probably about."""

from collections import Counter

from workbench.study.casework.recordings import case_tables
from workbench.study.data.dataset import Dataset
from workbench.study.data.scope import study_scope
from workbench.study.model.edits import unused_name
from workbench.study.model.study import Case, CaseRecording, Conditions, Study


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


def likely_recordings(dataset: Dataset, case: Case) -> tuple[list[str], list[str]]:
    """List the names in a case's files that are in no validation set, most compared first."""
    catalogue = dataset.catalogue
    sides: tuple[Counter[str], Counter[str]] = Counter(), Counter()
    for table in case_tables(dataset, case):
        number = catalogue.numbers_of(table)
        new = (number < 0) | ~catalogue.scored[number]
        for counts, codes in zip(sides, (table.rows.questioned, table.rows.known), strict=True):
            counts.update(table.rows.names[code] for code in codes[new[codes]].tolist())
    questioned, known = ([name for name, _ in counts.most_common()] for counts in sides)
    return questioned, known
