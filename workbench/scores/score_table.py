"""A system's files as one labelled table, with the summary of their import."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from workbench.core.errors import InputError
from workbench.core.progress import Progress, part, silent, steps
from workbench.core.wording import counted, listed, percent, quoted
from workbench.scores.embeddings.named_rows import (
    Vectors,
    adapted,
    class_sizes,
    embedding_rows,
    sides_by_role,
    without_means,
)
from workbench.scores.labels import labelled_also
from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.recordings import Recordings
from workbench.scores.repeats import mirror_rows
from workbench.scores.roles import MAY_BE_EMBEDDINGS, columns_with, has_numbered_columns
from workbench.scores.rows import DIFFERENT, SAME, UNLABELLED, Rows
from workbench.scores.source import Meaning, Resolved, Source
from workbench.scores.source_parser import combined, read_source
from workbench.scores.speaker_labels import Speakers, identify, no_labels_message
from workbench.scores.tables.files import require_count
from workbench.scores.vocabulary import SCORE
from workbench.stats.arrays import BoolArray, IntArray
from workbench.stats.roc import Roc

_LOWEST_BELIEVABLE_AUC = 0.4
_FEWEST_TO_COMPARE = 10
_SCORES_THAT_TELL_DIRECTION = 100_000
# A few scores of a case may be equal by chance, or lie at a system's bound.
_FEWEST_EQUAL_IN_A_CASE = 5


@dataclass(frozen=True, eq=False)
class ScoreTable:
    """One row a pair. Scores are raw or log10 LRs, and rise for the same speaker.

    `sources` are settled. `table_row` is each name's row in the recordings table, or -1.
    A system of embeddings has `vectors`, and its rows have names only.
    `all_equal` names the files whose scores do not differ, which an import refuses.
    """

    sources: tuple[Source, ...]
    rows: Rows
    speakers: Speakers
    table_row: IntArray
    mirrored: bool
    backwards: bool
    vectors: Vectors | None = None
    all_equal: tuple[str, ...] = ()

    def sides(self) -> tuple[BoolArray, ...]:
        """Mark the names that are questioned, and those that are known."""
        if self.vectors:
            return self.vectors.sides
        rows = self.rows
        return tuple(
            np.bincount(side, minlength=len(rows.names)) > 0
            for side in (rows.questioned, rows.known)
        )

    def summary(self, *, labels: bool = True, listings: bool = True) -> list[str]:
        """Without `listings`, the summary names no recording."""
        rows, each = self.rows, 2 if self.mirrored else 1
        unlabelled, different, same = np.bincount(rows.label - UNLABELLED, minlength=3) // each
        kept = f"{counted(len(rows) // each, 'comparison')} kept"
        if labels:
            kept += f": {same:,} same-speaker, {different:,} different-speaker"
            kept += f", {unlabelled:,} unlabelled and not used" if unlabelled else ""
        read = f"{counted(rows.read, 'score')} read. {kept}."
        if self.vectors:
            same, different = class_sizes(self.speakers.names, self.vectors.sides)
            read = f"{counted(rows.read, 'embedding')} read."
            if labels:
                read += (
                    f" They make {same:,} same-speaker and {different:,} different-speaker "
                    "comparisons."
                )
        speakers = len(set(self.speakers.names) - {""})
        return [
            read,
            f"{counted(len(rows.names), 'recording')} of {counted(speakers, 'speaker')}."
            if rows.names
            else "There are no names, so these scores give metrics only.",
            *(f"Left out: {kind} ({count:,})." for kind, count in rows.left_out.items()),
            *rows.notes,
            *(rows.listings if listings else ()),
        ]


def load_scores(
    parsed_files: ParsedFiles,
    sources: tuple[Source, ...],
    meaning: Meaning,
    recordings: Recordings | None,
    *,
    for_case: bool = False,
    model: str | None = None,
    progress: Progress = silent,
) -> ScoreTable:
    """Embeddings that go with others must be of their `model`."""
    read = partial(_read, parsed_files, sources, meaning, recordings, for_case, progress)
    if any(source.holds_embeddings for source in sources):
        read = partial(
            _read_embeddings, parsed_files, sources, meaning, recordings, for_case, model
        )
    try:
        table = parsed_files.score_tables.recall(
            (sources, meaning, recordings, for_case, model), read, progress
        )
    except InputError as error:
        if error.setting in ("", "speaker_field") and _may_hold_vectors(parsed_files, sources[0]):
            raise InputError(f"{error} {MAY_BE_EMBEDDINGS}", "embeddings") from error
        raise
    parsed_files.score_tables.also_under(
        (table.sources, meaning, recordings, for_case, model), table
    )
    return table


def load_like(
    parsed_files: ParsedFiles,
    system: str,
    lab: ScoreTable,
    sources: tuple[Source, ...],
    meaning: Meaning,
    recordings: Recordings | None,
    *,
    for_case: bool,
) -> ScoreTable:
    """Read further files of a system. They must be of the kind of its validation set, `lab`."""
    if any(source.holds_embeddings != bool(lab.vectors) for source in sources):
        raise InputError(
            f"{system} is a system of {'embeddings' if lab.vectors else 'scores'}, and "
            f"{sources[-1].file.name} holds none. Choose another system or file.",
            "system",
        )
    model = lab.vectors.model if lab.vectors else None
    table = load_scores(parsed_files, sources, meaning, recordings, for_case=for_case, model=model)
    if lab.vectors and table.vectors:
        expected, length = lab.vectors.unit.shape[1], table.vectors.unit.shape[1]
        if length != expected:
            raise InputError(
                f"The embeddings of {system} have the length {expected}, and those of "
                f"{table.rows.origin} {length}. Make them all with one model."
            )
    return table


def _may_hold_vectors(parsed_files: ParsedFiles, source: Source) -> bool:
    return not source.holds_embeddings and has_numbered_columns(parsed_files.table(source))


def _read(
    parsed_files: ParsedFiles,
    sources: tuple[Source, ...],
    meaning: Meaning,
    recordings: Recordings | None,
    for_case: bool,
    progress: Progress,
) -> ScoreTable:
    pieces, resolved = [], []
    for source, step in steps(sources, part(progress, 0, 0.8)):
        step(0, f"Reading {source.file.name}")
        piece, with_outcomes = read_source(
            parsed_files, source, meaning, recordings, for_case=for_case
        )
        pieces.append(piece)
        resolved.append(with_outcomes)
    progress(0.8, "")
    rows = combined(pieces, all(source.average_repeats for source in sources))
    require_count(rows.origin, len(rows))
    fewest = _FEWEST_EQUAL_IN_A_CASE if for_case else 2
    all_equal = tuple(
        piece.origin
        for piece in pieces
        if len(piece) >= fewest and np.all(piece.score == piece.score[0])
    )
    rows = replace(
        rows, doubts=(*rows.doubts, *(f"{name}: all scores are equal." for name in all_equal))
    )
    table_row, speakers = np.full(len(rows.names), -1), Speakers([])
    if rows.names:
        rows, table_row, in_table = _joined_to(recordings, rows, required=not for_case)
        infer = None if for_case else partial(_speaker_field, parsed_files, sources)
        rows, speakers = identify(rows, in_table, meaning, infer)
        kept = recordings.background[table_row[table_row >= 0]].sum() if recordings else 0
        if kept and not for_case:
            rows = rows.noting(
                f"Warning: these scores include {counted(int(kept), 'recording')} of speakers with "
                "the role background. That role does not leave them out. If they trained this "
                "system, they flatter it."
            )
    elif for_case:
        raise InputError(f"{rows.origin} has no names, and case scores need them.", "roles")
    mirror = mirror_rows(rows) if rows.names else None
    if mirror is not None:
        rows = labelled_also(rows, rows.label[mirror], "their mirrors")
        rows = rows.noting("Every comparison has its mirror, so each pair counts once.")
    if infinite := np.count_nonzero(np.isinf(rows.score)):
        rows = rows.noting(f"Infinite, so kept but left out of linear fits: {infinite:,}.")
    may_ask = meaning.lower_is_same is None and parsed_files.may_ask(sources)
    backwards = not for_case and _runs_backwards(rows, may_ask)
    if backwards:
        rows = rows.noting(
            "Warning: in the declared direction, these scores are worse than chance."
        )
    progress(1, "")
    settled = tuple(replace(source, inferred_field=speakers.inferred) for source in resolved)
    return ScoreTable(
        settled, rows, speakers, table_row, mirror is not None, backwards, all_equal=all_equal
    )


def _read_embeddings(
    parsed_files: ParsedFiles,
    sources: tuple[Source, ...],
    meaning: Meaning,
    recordings: Recordings | None,
    for_case: bool,
    model: str | None,
) -> ScoreTable:
    is_lab = model is None and not for_case
    rows, model, unit = embedding_rows(sources, model)
    if meaning.gives_lrs or meaning.lower_is_same:
        raise InputError(
            f"{rows.origin}: cosines are raw scores, and higher means the same speaker."
        )
    is_new = parsed_files.may_ask(sources)
    if is_new and not for_case and len(unit) > 1 and np.allclose(unit, unit[0]):
        raise InputError(
            f"{rows.origin}: all embeddings are the same, so they tell no speakers apart. Make "
            "them again."
        )

    def with_speakers(rows: Rows) -> tuple[Rows, IntArray, Speakers]:
        rows, table_row, in_table = _joined_to(recordings, rows, required=not for_case)
        rows, speakers = identify(rows, in_table, meaning, None)
        return rows, table_row, speakers

    # A case's few recordings seldom have speakers yet, so they are judged together.
    groups = ["case"] * len(unit) if for_case else with_speakers(rows)[2].names
    rows, unit, outcomes = without_means(rows, unit, groups, sources, is_new=is_new)
    rows, table_row, speakers = with_speakers(rows)
    sides = sides_by_role(table_row, recordings)
    if not for_case and not all(class_sizes(speakers.names, sides)):
        raise InputError(
            no_labels_message(rows, any(speakers.names), takes_key=False), "speaker_field"
        )
    if unused := int(np.sum(~(sides[0] | sides[1]))):
        rows = rows.counting("recordings of background speakers", unused)
    if not for_case:
        rows = rows.counting("recordings without a speaker", speakers.names.count(""))
        all_meet_all = np.array_equal(*sides)
        rows = rows.noting(
            "With no roles, every recording meets every other."
            if all_meet_all
            else "The table's roles set the sides."
        )
    vectors = Vectors(model, unit, sides)
    if meaning.backend and is_lab:
        vectors, outcome = adapted(vectors, speakers.names)
        rows = rows.noting(outcome)
    elif meaning.backend:
        rows = rows.noting("They go through the back end of the system's validation set.")
    settled = tuple(
        replace(source, resolved=(Resolved(source.file.sha256, swapped=False, outcomes=outcomes),))
        for source in sources
    )
    return ScoreTable(
        settled, rows, speakers, table_row, mirrored=False, backwards=False, vectors=vectors
    )


def _speaker_field(
    parsed_files: ParsedFiles, sources: tuple[Source, ...], rows: Rows, speakers: list[str]
) -> int:
    """The stored field holds only while the files are those that it was worked out from."""
    stored = sources[0].inferred_field
    if stored is not None and all(source.inferred_field == stored for source in sources):
        return stored
    return parsed_files.guesses.speaker_field(rows, speakers)


def _joined_to(
    recordings: Recordings | None, rows: Rows, *, required: bool
) -> tuple[Rows, IntArray, list[str | None]]:
    if recordings is None:
        return rows, np.full(len(rows.names), -1), [None] * len(rows.names)
    join = recordings.join(rows.names)
    # Kaldi names an enrolment model after its speaker, and does not list it as a recording.
    people = set(recordings.speakers)
    in_table = [
        recordings.speakers[row] if row >= 0 else name if name in people else None
        for name, row in zip(rows.names, join.row.tolist(), strict=True)
    ]
    absent = [name for name, speaker in zip(rows.names, in_table, strict=True) if speaker is None]
    if required and len(absent) == len(rows.names):
        raise InputError(
            f"No name in {rows.origin} ({listed(rows.names, 2)}) is in the recordings table "
            f"{recordings.origin} ({listed(recordings.names, 2)}). "
            "Choose the table that describes these recordings.",
            "table",
        )
    rows = replace(rows, doubts=rows.doubts + recordings.doubts)
    if not required:  # a case's recordings do not belong in the lab's table
        return rows, join.row, in_table
    note = (
        f"{len(rows.names) - len(absent):,} of {len(rows.names):,} names are in the "
        "recordings table"
    )
    if join.suffix and join.row.max() >= 0:
        note += f", ignoring the ending {quoted(join.suffix)}"
    if absent:
        rows = rows.listing(f"Not in the recordings table, or ambiguous: {listed(absent, 3)}.")
    return rows.noting(f"{note}.", *recordings.notes), join.row, in_table


def _runs_backwards(rows: Rows, may_ask: bool) -> bool:
    """Require both classes, and if `may_ask`, refuse scores that seem to run the wrong way."""
    same, different = rows.score[rows.label == SAME], rows.score[rows.label == DIFFERENT]
    if not len(same) and not len(different):
        raise InputError(
            f"{rows.origin} has scores but no labels. If they are all same-speaker scores, "
            "add the file of different-speaker scores.",
            "different",
        )
    if not len(same) or not len(different):
        only, lacking = ("same", "different") if len(same) else ("different", "same")
        raise InputError(
            f"{rows.origin} has only {only}-speaker comparisons, and validation needs "
            f"{lacking}-speaker ones too. Check the labels or speakers, or add the other scores."
        )
    # A spread-out sample that is plainly the right way up saves sorting a large file.
    sample = (
        scores[:: len(scores) // _SCORES_THAT_TELL_DIRECTION + 1] for scores in (same, different)
    )
    if Roc.from_scores(*sample).auc() > 0.6:
        return False
    auc = Roc.from_scores(same, different).auc()
    if auc < _LOWEST_BELIEVABLE_AUC and may_ask:
        raise InputError(
            f"{rows.origin}: same-speaker scores are the lower ones {percent(1 - auc, 0)} of the "
            "time. Are these distances, or are the labels reversed? Say which way the scores run.",
            "lower_is_same",
        )
    return auc < _LOWEST_BELIEVABLE_AUC


def have_same_scores(one: ScoreTable | None, other: ScoreTable | None) -> bool:
    """Tell whether two tables are one export, however each was saved or declared."""
    if one is None or other is None:
        return False

    def origin(table: ScoreTable) -> list[tuple[object, ...]]:
        return [
            (source.file.sha256, source.sheet, source.part, columns_with(source.roles, SCORE))
            for source in table.sources
        ]

    if one.vectors and other.vectors:
        return np.array_equal(one.vectors.unit, other.vectors.unit)
    if origin(one) == origin(other):
        return True
    if len(one.rows) != len(other.rows) or len(one.rows) < _FEWEST_TO_COMPARE:
        return False
    return np.array_equal(np.sort(one.rows.score), np.sort(other.rows.score)) and (
        len(np.unique(one.rows.score)) >= _FEWEST_TO_COMPARE
    )
