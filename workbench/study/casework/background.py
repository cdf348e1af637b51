"""Keeping a case's speakers apart from those who trained a recogniser."""

from workbench.audio.recognisers.model import Model, speaker_hash
from workbench.core.errors import Undefined
from workbench.core.memory import remembered
from workbench.study.casework.case_recordings import speakers_of
from workbench.study.casework.grid import Grid, grid_of
from workbench.study.model.case import Case
from workbench.study.model.study import Study


def require_unheard(study: Study, case: Case) -> None:
    require_unheard_in(grid_of(study, case))


@remembered
def require_unheard_in(grid: Grid) -> None:
    case = grid.case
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
