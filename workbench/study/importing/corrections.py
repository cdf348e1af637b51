"""Noticing that a new score file corrects an earlier one."""

from collections.abc import Iterable

import numpy as np

from workbench.core.errors import InputError
from workbench.core.wording import counted
from workbench.scores.rows import Rows, joined
from workbench.scores.source import Source
from workbench.scores.source_parser import read_source
from workbench.study.data.dataset import Dataset
from workbench.study.importing.adding_systems import first_look


class Corrects(InputError):
    def __init__(self, new: Source, earlier: Source, differing: int, lost: int) -> None:
        what, unit = (
            ("embeddings", "recording") if new.holds_embeddings else ("scores", "comparison")
        )
        loss = f" Its {counted(lost, f'other {unit}')} would go with it." if lost else ""
        super().__init__(
            f"{new.file.name} has other {what} for {counted(differing, unit)} than the "
            f"earlier {earlier.file.name}. If it is a correction, replace the earlier file.{loss}",
            "supersedes",
        )
        self.earlier = earlier


def require_no_correction(
    dataset: Dataset, system: str, held: Iterable[Source], new: Source
) -> None:
    """Raise Corrects if the new file and one that is held disagree about a pair's score."""

    def rows_of(source: Source) -> Rows:
        meaning = dataset.inputs.system(system).meaning
        if source.resolved:
            return read_source(dataset.parsed_files, source, meaning, dataset.catalogue.recordings)[
                0
            ]
        return first_look(dataset.parsed_files, source, meaning, dataset.catalogue.recordings)

    rows = rows_of(new)
    for earlier in held:
        before = rows_of(earlier)
        if not rows.names or not before.names:
            continue
        if new.holds_embeddings and (shared := len(set(rows.names) & set(before.names))):
            raise Corrects(new, earlier, shared, len(before.names) - shared)
        both = joined([before, rows])
        old_pairs, new_pairs = np.split(both.pairs(), [len(before)])
        _, old_at, new_at = np.intersect1d(old_pairs, new_pairs, return_indices=True)
        if differing := np.count_nonzero(before.score[old_at] != rows.score[new_at]):
            raise Corrects(new, earlier, int(differing), len(before) - len(old_at))
