"""A study's validation files, read and numbered together."""

from dataclasses import replace
from functools import partial

import numpy as np

from workbench.core.errors import InputError
from workbench.core.memory import Memory, remembered
from workbench.core.progress import Progress, silent, steps
from workbench.scores.catalogue import build_catalogue
from workbench.scores.comparisons import Comparisons
from workbench.scores.embeddings.cosine import CosineScores
from workbench.scores.lookup import ListedScores, Scores
from workbench.scores.reader import Reader
from workbench.scores.recordings import Recordings
from workbench.scores.score_table import ScoreTable, load_scores
from workbench.scores.source import RecordingsSource, Source
from workbench.stats.arrays import BoolArray
from workbench.study.model.study import Inputs, Study

_SCOPES_HELD = 8
_CASES_HELD = 32


class Dataset:
    """The validation files under one numbering, and the owner of all that is worked out from them.

    `tables` hold each system's validation set, and then any separate calibration set.
    """

    def __init__(self, reader: Reader, inputs: Inputs, progress: Progress) -> None:
        self.reader, self.inputs = reader, inputs
        self.memory = Memory()
        self.of_scopes = Memory(_SCOPES_HELD, while_used=True)
        self.of_cases = Memory(_CASES_HELD, while_used=True)
        self._recordings = reader.recordings(inputs.recordings) if inputs.recordings else None
        self.tables: dict[str, list[ScoreTable]] = {}
        for system, step in steps(inputs.systems, progress):
            self.tables[system.name] = [
                load_scores(reader, system.sources, system.meaning, self._recordings, progress=step)
            ]
            if system.calibration:
                self.tables[system.name].append(
                    self._like(system.name, system.calibration, for_case=False)
                )
        every_table = [table for own in self.tables.values() for table in own]
        self.catalogue = build_catalogue(
            every_table, self._recordings, {one.name: one.values for one in inputs.audio.recordings}
        )
        self._sets = {name: list(map(self._pairs_of, own)) for name, own in self.tables.items()}
        if len(every_table) > 1:
            for name, own in self.tables.items():
                for table, comparisons in zip(own, self._sets[name], strict=True):
                    if isinstance(comparisons, Comparisons):
                        _require_the_same_speakers(table, comparisons)

    def _pairs_of(self, table: ScoreTable) -> Comparisons | CosineScores:
        if table.vectors:
            return CosineScores(self.catalogue, self.catalogue.numbers_of(table), table.vectors)
        return Comparisons.of(table, self.catalogue)

    def _like(self, system: str, sources: tuple[Source, ...], *, for_case: bool) -> ScoreTable:
        """Read further files of a system. They must be of its kind."""
        lab = self.tables[system][0].vectors
        if any(source.holds_embeddings != (lab is not None) for source in sources):
            raise InputError(
                f"{system} is a system of {'embeddings' if lab else 'scores'}, and "
                f"{sources[-1].file.name} holds none. Choose another system or file."
            )
        meaning = self.inputs.system(system).meaning
        table = load_scores(
            self.reader,
            sources,
            meaning,
            self._recordings,
            for_case=for_case,
            model=lab.model if lab else None,
        )
        if lab and table.vectors and table.vectors.unit.shape[1] != lab.unit.shape[1]:
            raise InputError(
                f"The embeddings of {system} have the length {lab.unit.shape[1]}, and those of "
                f"{table.rows.origin} {table.vectors.unit.shape[1]}. Make them all with one model."
            )
        return table

    def comparisons(
        self, system: str, questioned: BoolArray, known: BoolArray, *, once: bool = False
    ) -> list[Comparisons]:
        """Return, for each of the system's sets, the labelled pairs of the marked recordings.

        With `once`, a pair that is there in both directions comes in one.
        """
        return [own.between(questioned, known, once=once) for own in self._sets[system]]

    def has_names(self, system: str) -> bool:
        return all(table.rows.names for table in self.tables[system])

    @remembered
    def scores(self, system: str) -> Scores:
        tables = self.tables[system]
        if vectors := [table.vectors for table in tables if table.vectors]:
            numbers = np.concatenate([self.catalogue.numbers_of(table) for table in tables])
            unit = np.concatenate([own.unit for own in vectors])
            nobody = np.zeros(len(unit), dtype=bool)
            return CosineScores(
                self.catalogue, numbers, replace(vectors[0], unit=unit, sides=(nobody, nobody))
            )
        return ListedScores([own for own in self._sets[system] if isinstance(own, Comparisons)])

    @remembered
    def further_recordings(self, source: RecordingsSource) -> Recordings:
        """Read a table whose recordings stay out of the catalogue."""
        return self.reader.recordings(source)

    @remembered
    def further_table(self, system: str, sources: tuple[Source, ...]) -> ScoreTable:
        """Read more of a system's scores, which need no labels and enter no validation set."""
        return self._like(system, sources, for_case=True)


def dataset_of(study: Study, progress: Progress = silent) -> Dataset:
    read = partial(Dataset, study.parsed.reader, study.inputs, progress)
    return study.parsed.datasets.recall(study.inputs, read, progress)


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
