"""Which systems are machines, and which of the lab's recordings a listener may hear."""

from contextlib import suppress

import numpy as np

from workbench.core.errors import UserError
from workbench.stats.arrays import BoolArray
from workbench.study.casework.case_duplicates import duplicates_in_validation
from workbench.study.casework.case_recordings import speakers_of
from workbench.study.casework.cohort import of_cases_in
from workbench.study.casework.grid import grid_cell
from workbench.study.data.dataset import dataset_of
from workbench.study.data.scope import study_scope
from workbench.study.model.audio import Linked
from workbench.study.model.study import Study


def machines(study: Study) -> list[str]:
    return [system.name for system in study.systems if not system.is_of_listeners]


def linked_by_number(study: Study) -> dict[int, Linked]:
    """Give the lab's sound files by their recordings' numbers in the catalogue."""
    numbers = dataset_of(study).catalogue.numbers
    return {numbers[one.name]: one for one in study.audio.recordings if one.name in numbers}


def of_any_case(study: Study) -> BoolArray:
    """Mark the cases' recordings, their copies under other names, and all by those speakers."""
    dataset = dataset_of(study)
    catalogue, marked = dataset.catalogue, of_cases_in(dataset, study.cases)
    linked, hashes, speakers = linked_by_number(study), set[str](), list[str]()
    for case in study.cases:
        hashes |= {one.sha256 for one in case.exhibits}
        hashes |= {one.hashes[0] for one in case.audio.recordings}
        for block in case.all_questioned + case.all_suspects:
            speakers += speakers_of(dataset, case, block)
        with suppress(UserError):  # a case without usable scores shows no copy by them
            alike = duplicates_in_validation(study_scope(study), grid_cell(study, case))
            marked[list(alike.of_the_case)] = True
    hashes |= {one.hashes[0] for number, one in linked.items() if marked[number]}
    marked[[number for number, one in linked.items() if one.hashes[0] in hashes]] = True
    speakers += [catalogue.speaker[number] for number in np.flatnonzero(marked).tolist()]
    return marked | catalogue.of_speakers(list(filter(None, speakers)))
