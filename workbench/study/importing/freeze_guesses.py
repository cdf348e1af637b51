"""Writing the outcome of every import guess into the study, so that none is made again."""

from dataclasses import replace

from workbench.core.progress import Progress, silent
from workbench.study.data.dataset import Dataset, dataset_of
from workbench.study.data.scope import proposed_matching
from workbench.study.model.case import Case
from workbench.study.model.study import Study


def is_settled(study: Study) -> bool:
    tables = (study.recordings, *(case.recordings for case in study.cases))
    tables_are_settled = all(table.layout for table in tables if table)
    sources_are_settled = all(source.is_settled for source in study.sources())
    return study.matched is not None and tables_are_settled and sources_are_settled


def settled(study: Study, progress: Progress = silent) -> Study:
    """Read every file. Raise InputError if one cannot be read as the study stands."""
    dataset = dataset_of(study, progress)
    systems = []
    for system in study.systems:
        validation, *calibration = dataset.tables[system.name]
        separate = calibration[0].sources if calibration else ()
        systems.append(replace(system, sources=validation.sources, calibration=separate))
    recordings = dataset.catalogue.recordings
    return replace(
        study,
        systems=tuple(systems),
        recordings=recordings.source if recordings else None,
        matched=proposed_matching(study, dataset),
        cases=tuple(settled_case(dataset, case) for case in study.cases),
    )


def settled_case(dataset: Dataset, case: Case) -> Case:
    read = {
        system: iter(dataset.further_table(system, case.sources_of(system)).sources)
        for system, _ in case.sources
    }
    return replace(
        case,
        sources=tuple((system, next(read[system])) for system, _ in case.sources),
        recordings=case.recordings and dataset.further_recordings(case.recordings).source,
    )
