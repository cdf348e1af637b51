"""A study's validation files, read and numbered together."""

from functools import partial

from workbench.core.memory import Memory, remembered
from workbench.core.progress import Progress, silent, steps
from workbench.scores.catalogue import Catalogue, build_catalogue
from workbench.scores.comparisons import Comparisons
from workbench.scores.embeddings.pair_scores import EmbeddingScores
from workbench.scores.listed import ListedScores
from workbench.scores.lookup import SystemScores
from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.recordings import Recordings
from workbench.scores.score_table import ScoreTable, load_like, load_scores
from workbench.scores.source import RecordingsSource, Source
from workbench.stats.arrays import BoolArray
from workbench.study.model.study import Inputs, Study

_SCOPES_HELD = 8
_CASES_HELD = 32
_GRIDS_HELD = 32


class Dataset:
    """The validation files under one numbering, and the owner of all that is worked out from them.

    `tables` hold each system's validation set, and then any separate calibration set.
    """

    def __init__(self, parsed_files: ParsedFiles, inputs: Inputs, progress: Progress) -> None:
        self.parsed_files, self.inputs = parsed_files, inputs
        self.memory = Memory()
        self.of_scopes = Memory(_SCOPES_HELD, while_used=True)
        self.of_cases = Memory(_CASES_HELD, while_used=True)
        self.grids = Memory(_GRIDS_HELD, while_used=True)
        self._recordings = parsed_files.recordings(inputs.recordings) if inputs.recordings else None
        self.tables: dict[str, list[ScoreTable]] = {}
        for system, step in steps(inputs.systems, progress):
            self.tables[system.name] = [
                load_scores(
                    parsed_files, system.sources, system.meaning, self._recordings, progress=step
                )
            ]
            if system.calibration:
                self.tables[system.name].append(
                    self._like(system.name, system.calibration, for_case=False)
                )
        every_table = [table for tables in self.tables.values() for table in tables]
        self.catalogue = build_catalogue(
            every_table, self._recordings, {one.name: one.values for one in inputs.audio.recordings}
        )
        self._scores = {
            system: _scores_in(tables, self.catalogue, among_others=len(every_table) > 1)
            for system, tables in self.tables.items()
        }

    def _like(self, system: str, sources: tuple[Source, ...], *, for_case: bool) -> ScoreTable:
        lab, meaning = self.tables[system][0], self.inputs.system(system).meaning
        return load_like(
            self.parsed_files, system, lab, sources, meaning, self._recordings, for_case=for_case
        )

    def comparisons(
        self, system: str, questioned: BoolArray, known: BoolArray, *, once: bool = False
    ) -> list[Comparisons]:
        """Return, for each of the system's sets, the labelled pairs of the marked recordings.

        With `once`, a pair that is there in both directions comes in one.
        """
        return self._scores[system].comparisons(questioned, known, once=once)

    def has_names(self, system: str) -> bool:
        return all(table.rows.names for table in self.tables[system])

    def scores(self, system: str) -> SystemScores:
        return self._scores[system]

    @property
    @remembered
    def before_copying(self) -> "Dataset":
        return Dataset(self.parsed_files, self.inputs.without_copies(), silent)

    @remembered
    def further_recordings(self, source: RecordingsSource) -> Recordings:
        """Read a table whose recordings stay out of the catalogue."""
        return self.parsed_files.recordings(source)

    @remembered
    def further_table(self, system: str, sources: tuple[Source, ...]) -> ScoreTable:
        """Read more of a system's scores, which need no labels and enter no validation set."""
        return self._like(system, sources, for_case=True)


def dataset_of(study: Study, progress: Progress = silent) -> Dataset:
    read = partial(Dataset, study.parsed.files, study.inputs, progress)
    return study.parsed.datasets.recall(study.inputs, read, progress)


def _scores_in(
    tables: list[ScoreTable], catalogue: Catalogue, *, among_others: bool
) -> SystemScores:
    """Choose the kind of a system's scores. Nothing after this needs to know it."""
    if tables[0].vectors:
        return EmbeddingScores(tables, catalogue, tables[0].vectors.backend)
    return ListedScores(tables, catalogue, among_others=among_others)
