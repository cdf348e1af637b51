"""Keeping a case's speakers apart from those who trained a recogniser."""

import numpy as np

from workbench.audio.recognisers.model import Model, speaker_hash
from workbench.core.errors import Undefined
from workbench.core.memory import remembered
from workbench.scores.embeddings.backends import ADAPTED
from workbench.study.casework.case_recordings import case_table, describe, speakers_of
from workbench.study.casework.grid import Grid, grid_of
from workbench.study.model.case import Case
from workbench.study.model.study import Study

# Rounding in a text file moves a cosine less than this.
_ONE_EMBEDDING = 0.9999


def require_unheard(study: Study, case: Case) -> None:
    require_unheard_in(grid_of(study, case))


@remembered
def require_unheard_in(grid: Grid) -> None:
    case = grid.case
    for system in grid.dataset.tables:
        if _adapted_to_the_case(grid, system):
            raise Undefined(
                f"A speaker or a recording of the case is in the background that {system} is "
                "adapted to, so its scores would be biased.",
                advice="Take that speaker's embeddings out of the lab's, or choose the cosine.",
            )
    models = {system.name: system.model for system in grid.study.systems if system.model}
    if not models:
        return
    speakers = {
        speaker_hash(speaker)
        for block in case.all_questioned + case.all_suspects
        for speaker in speakers_of(grid.dataset, case, block)
    }
    for name, file in models.items():
        if speakers & Model.of(file).heard:
            raise Undefined(
                f"A speaker of the case is in the background of {name}, so its scores would be "
                "biased.",
                advice="Remove that system, and score the lab's recordings without that speaker.",
            )


def _adapted_to_the_case(grid: Grid, system: str) -> bool:
    dataset, case, lab = grid.dataset, grid.case, grid.dataset.tables[system][0]
    if not lab.vectors or lab.vectors.backend is not ADAPTED:
        return False
    is_background = lab.vectors.is_background
    numbers = dataset.catalogue.numbers_of(lab)[is_background]
    for recording in case.every_recording():
        described = describe(dataset, case, recording)
        of_speaker = dataset.catalogue.of_speakers(described.speakers)
        if described.number in numbers.tolist() or of_speaker[numbers].any():
            return True
    table = case_table(dataset, case, system)
    if not table or not table.vectors:
        return False
    is_used = np.isin(table.rows.names, [one.name for one in case.every_recording()])
    cosines = table.vectors.unit[is_used] @ lab.vectors.unit[is_background].T
    return bool(np.any(cosines > _ONE_EMBEDDING))
