"""A study's validation files, read and numbered together."""

from dataclasses import dataclass

import numpy as np

from workbench.core.caching import cached
from workbench.core.errors import InputError
from workbench.core.progress import Progress, silent, steps
from workbench.scores.catalogue import Catalogue, build_catalogue
from workbench.scores.comparisons import Comparisons
from workbench.scores.recordings import read_recordings
from workbench.scores.score_table import ScoreTable, load_scores
from workbench.study.model import Inputs


@dataclass(frozen=True, eq=False)
class Dataset:
    """`tables` and `sets` hold each system's validation set, then any separate calibration set."""

    catalogue: Catalogue
    tables: dict[str, list[ScoreTable]]
    sets: dict[str, list[Comparisons]]


@cached(3)
def load_dataset(inputs: Inputs, *, progress: Progress = silent) -> Dataset:
    tables = {
        system.name: [
            load_scores(sources, system.meaning, inputs.recordings, progress=step)
            for sources in (system.sources, system.calibration)
            if sources
        ]
        for system, step in steps(inputs.systems, progress)
    }
    every_table = [table for own in tables.values() for table in own]
    catalogue = build_catalogue(
        every_table, read_recordings(inputs.recordings) if inputs.recordings else None
    )
    sets = {
        name: [Comparisons.of(table, catalogue) for table in own] for name, own in tables.items()
    }
    if len(every_table) > 1:
        for name, own in tables.items():
            for table, comparisons in zip(own, sets[name], strict=True):
                _require_the_same_speakers(table, comparisons)
    return Dataset(catalogue, tables, sets)


def _require_the_same_speakers(table: ScoreTable, comparisons: Comparisons) -> None:
    if not comparisons.named or table.speakers.linked:
        return
    trials = comparisons.trials
    conflicts = np.flatnonzero((trials.questioned_speaker == trials.known_speaker) != trials.same)
    if len(conflicts):
        raise InputError(
            f"{table.rows.origin} and another score file disagree about the speakers in "
            f"{comparisons.describe(conflicts)}. Correct the labels, or take the speakers from "
            "the same place for every system."
        )
