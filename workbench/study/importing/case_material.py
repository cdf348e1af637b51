"""Telling a case's files from the lab's, and keeping them out of the lab's next study."""

import csv
import io
from dataclasses import dataclass, replace

import numpy as np

from workbench.core.errors import UserError
from workbench.scores.catalogue import SPEAKER
from workbench.scores.rows import UNLABELLED, Rows
from workbench.scores.source import RecordingsSource
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.layout import Layout, Shape
from workbench.study.casework.choices_before_scores import ChoicesLog
from workbench.study.casework.cohort import of_cases_in
from workbench.study.data.dataset import Dataset, dataset_of
from workbench.study.model.study import Parsed, Study

_MOST_CASE_RECORDINGS = 40
_REASON_STAYS_BEHIND = "Carried over from an earlier study, which has the reason."


@dataclass(frozen=True)
class CaseTable:
    """A case's own recordings table, on its way in. `case` names the case, once that is known."""

    source: RecordingsSource
    case: str | None = None

    @property
    def file(self) -> InputFile:
        return self.source.file


def is_case_table(study: Study, source: RecordingsSource) -> bool:
    """A short recordings table that describes none of the lab's recordings is a case's."""
    if not study.systems and not study.recordings:
        return False
    catalogue = dataset_of(study).catalogue
    try:
        recordings = study.parsed.files.recordings(source)
    except UserError:
        return False
    if not study.systems:
        return bool(recordings.join(catalogue.names).row.max(initial=-1) < 0)
    scored = [catalogue.names[number] for number in np.flatnonzero(catalogue.scored)]
    is_short = len(recordings.names) <= _MOST_CASE_RECORDINGS
    return is_short and bool(scored) and bool(recordings.join(scored).row.max() < 0)


def are_case_scores(dataset: Dataset, rows: Rows) -> bool:
    """Case scores bring a few recordings that no validation set has, among the lab's or alone."""
    if not rows.names:
        return False
    catalogue = dataset.catalogue
    numbers = [catalogue.find(name) for name in rows.names]
    is_new = np.array([number is None or not catalogue.scored[number] for number in numbers])
    if not len(rows):  # embeddings
        return 0 < is_new.sum() == len(is_new) <= _MOST_CASE_RECORDINGS
    if is_new.all():
        return len(rows.names) <= _MOST_CASE_RECORDINGS and bool(np.all(rows.label == UNLABELLED))
    if np.all(is_new[rows.questioned] | is_new[rows.known]):
        return int(is_new.sum()) <= max(_MOST_CASE_RECORDINGS, len(rows.names) // 4)
    # A matrix of everything also repeats the lab's own comparisons.
    strangers = numbers.count(None) if catalogue.recordings else int(is_new.sum())
    return 0 < strangers <= _MOST_CASE_RECORDINGS


def for_a_new_case(study: Study, choices_log: ChoicesLog = ()) -> Study:
    """Keep the validation data and how it is read. Drop everything that belongs to a case."""
    # A reason that was written once there was a case may tell of that case.
    earlier = choices_log[0].exclusions if choices_log and choices_log[0].dated else ()
    exclusions = tuple(
        one
        if one in earlier or not (study.cases or choices_log)
        else replace(one, reason=_REASON_STAYS_BEHIND)
        for one in study.exclusions
    )
    fresh = replace(study, cases=(), points=(), exclusions=exclusions, parsed=Parsed())
    catalogue = dataset_of(study).catalogue
    of_the_lab = catalogue.scored | ~of_cases_in(dataset_of(study), study.cases)
    fresh = replace(
        fresh,
        audio=study.audio.keeping(
            {name for name, number in catalogue.numbers.items() if of_the_lab[number]}
        ),
    )
    table = _without_case_rows(study)
    if table is None:
        return fresh
    # The sides and speakers that were worked out from the table stay as they are.
    return replace(fresh, recordings=table)


def _without_case_rows(study: Study) -> RecordingsSource | None:
    """Write the lab's table anew if it lists people who are only in a case."""
    dataset = dataset_of(study)
    catalogue, recordings = dataset.catalogue, dataset.catalogue.recordings
    of_cases = of_cases_in(dataset, study.cases) & ~catalogue.scored
    if recordings is None or not of_cases.any():
        return None
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["recording", SPEAKER, *recordings.columns])
    for row, name in enumerate(recordings.names):
        if not of_cases[catalogue.numbers[name]]:
            values = [cells[row] for cells in recordings.columns.values()]
            writer.writerow([name, recordings.speakers[row], *values])
    file = InputFile.of(f"{recordings.source.file.stem}.csv", text.getvalue().encode())
    shape = Shape(width=2 + len(recordings.columns), start=1, title_lines=0, header=True)
    answered = (("sexes", ()), ("spellings", ())) if recordings.source.outcomes else ()
    return RecordingsSource(file, "", 0, 1, Layout("utf_8", "", ",", shape), outcomes=answered)
