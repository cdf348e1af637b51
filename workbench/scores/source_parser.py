"""One Source in, clean rows out: the steps from table to comparisons, in order."""

from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from workbench.core.errors import InputError
from workbench.core.wording import counted, listed, quoted, score_text
from workbench.scores import roles as column
from workbench.scores.accounting import how_it_was_decoded, with_what_is_what
from workbench.scores.columns import matrix_rows, table_rows
from workbench.scores.doubts.codes import error_codes
from workbench.scores.doubts.questions import Doubt, Option, Questions
from workbench.scores.doubts.summaries import summaries
from workbench.scores.doubts.truth import decisions, speakers_as_names, with_a_recording_a_side
from workbench.scores.labels import labelled_also, labelled_by_key
from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.proposing import propose_roles
from workbench.scores.recordings import Recordings
from workbench.scores.repeats import panel_means, with_axes_alike, with_other_half, without_repeats
from workbench.scores.roles import MATRIX_ROLES, Roles
from workbench.scores.rows import DIFFERENT, SAME, UNLABELLED, UNWANTED, Rows, joined
from workbench.scores.source import Meaning, Resolved, Source
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.table import Table
from workbench.scores.tables.text import Coded
from workbench.scores.vocabulary import CONDITION, IGNORE, LABEL, LISTENER, SPLIT, header_word
from workbench.stats.arrays import FloatArray, IntArray, run_starts
from workbench.stats.metrics import LN_10

# Systems write the largest number that they have for infinity. Sums of those would overflow.
_AS_GOOD_AS_INFINITE = 1e307


def read_source(
    parsed_files: ParsedFiles,
    source: Source,
    meaning: Meaning,
    recordings: Recordings | None,
    *,
    for_case: bool = False,
    asking: bool = True,
) -> tuple[Rows, Source]:
    """Return the rows, and the source with the outcome of each guess that was made.

    Without `asking`, the rows are only good for a first look.
    """
    source = with_roles(parsed_files, source)
    parser = SourceParser(parsed_files, source, meaning, recordings, for_case, asking)
    pieces = [parser.read_file(file) for file in filter(None, (source.file, source.different))]
    pa.default_memory_pool().release_unused()
    if source.different:
        pieces = [
            labelled_also(piece, np.full(len(piece), label), "the file that they are in")
            for piece, label in zip(pieces, (SAME, DIFFERENT), strict=True)
        ]
    rows = combined(pieces, source.average_repeats)
    return rows, replace(source, resolved=tuple(parser.resolved))


def with_roles(parsed_files: ParsedFiles, source: Source) -> Source:
    if source.roles:
        return source
    return replace(
        source, roles=propose_roles(parsed_files.table(source), one_class=bool(source.different))
    )


def combined(pieces: list[Rows], average_repeats: bool) -> Rows:
    rows = joined(pieces)
    if rows.names and not all(piece.names for piece in pieces):
        raise InputError(f"{rows.origin}: files with names and files without cannot be one system.")
    return without_repeats(rows, average_repeats) if len(pieces) > 1 and rows.names else rows


def held_values(values: FloatArray, meaning: Meaning) -> FloatArray:
    """Turn values as a system writes them into raw scores or log10 LRs that rise for the same."""
    if meaning.scale == "lr":
        with np.errstate(divide="ignore", invalid="ignore"):
            values = np.log10(values)
    elif meaning.scale == "ln":
        values = values / LN_10
    return -values if meaning.lower_is_same else values


def held_value(value: float, meaning: Meaning) -> float:
    held = float(held_values(np.array([value]), meaning)[0])
    if np.isnan(held):
        raise InputError(f"{value:g} cannot be a score of this system: an LR is never negative.")
    return held


class SourceParser:
    """One source's files on their way to rows. `resolved` gathers what was settled about each."""

    def __init__(
        self,
        parsed_files: ParsedFiles,
        source: Source,
        meaning: Meaning,
        recordings: Recordings | None,
        for_case: bool,
        asking: bool,
    ) -> None:
        self._parsed_files, self._source, self._meaning, self._recordings = (
            parsed_files,
            source,
            meaning,
            recordings,
        )
        self._for_case, self._asking = for_case, asking and parsed_files.guesses.asks
        self.resolved: list[Resolved] = []
        self._key = self._read_key(source.key) if source.key else None

    def _stored(self, file: InputFile, table: Table) -> tuple[Resolved, Questions]:
        stored = self._source.resolved_for(file)
        if stored.layout != table.layout:
            stored = Resolved(file.sha256)
        questions = Questions(
            file.name,
            self._source.answers,
            stored.outcomes,
            is_new=self._asking and stored.layout is None,
            of_case=self._for_case,
        )
        questions.unsettled += [f"{file.name}: {doubt}" for doubt in table.doubts]
        return stored, questions

    def _read_key(self, file: InputFile) -> Rows:
        source = self._source
        table = self._parsed_files.tables.read(
            file, layout=source.resolved_for(file).layout, encoding=source.encoding
        )
        stored, questions = self._stored(file, table)
        roles = stored.key_roles or self._parsed_files.guesses.key_roles(table)
        column.require_complete(table, roles, key=True)
        key = table_rows(table, roles, None, source.same_label, questions)
        if LABEL not in roles:
            key = replace(key, label=np.full(len(key), SAME, np.int8))
        self.resolved.append(
            Resolved(
                file.sha256,
                table.layout,
                key_roles=roles,
                swapped=False,
                outcomes=questions.outcomes,
            )
        )
        return replace(
            key, doubts=tuple(questions.unsettled), notes=tuple(how_it_was_decoded(table))
        )

    def read_file(self, file: InputFile) -> Rows:
        source, roles = self._source, self._source.roles
        table = self._parsed_files.table(source, file)
        if roles != MATRIX_ROLES and len(roles) != len(table.columns):
            raise InputError(
                f"{file.name} has {counted(len(table.columns), 'column')}, and "
                f"{source.file.name} has {len(roles)}. Save both in the same layout."
            )
        column.require_complete(table, roles)
        stored, questions = self._stored(file, table)
        matrix = score_column = None
        if roles == MATRIX_ROLES:
            matrix = stored.matrix or self._parsed_files.guesses.matrix_columns(table)
            rows = with_axes_alike(matrix_rows(table, matrix))
        else:
            table, score_column, elsewhere = _part(table, roles, source.part)
            rows = table_rows(table, roles, score_column, source.same_label, questions)
            rows = replace(rows, read=rows.read + elsewhere).counting(
                "rows of other systems", elsewhere
            )
            rows = _with_scale_note(rows, table, score_column, self._meaning)
        rows = self._without_clutter(rows, questions)
        rows, swapped = self._sides(rows, table, stored)
        rows = self._labelled(rows, table, questions)
        rows = _with_usable_scores(rows.swapped() if swapped else rows, self._meaning)
        if rows.names:
            if not self._for_case and questions.settle(
                "diagonal", lambda: speakers_as_names(rows, self._meaning, self._recordings)
            ):
                rows = with_a_recording_a_side(rows)
            rows = rows.without(rows.questioned == rows.known, "recordings against themselves")
        if not len(rows):
            raise InputError(f"{file.name} has no score that can be used. Export it again.")
        rows = with_what_is_what(rows, table, roles, score_column, swapped, self._roles_of(rows))
        if rows.names:
            rows = _one_row_a_pair(rows, table, source, score_column, questions)
        self.resolved.append(
            Resolved(
                file.sha256,
                table.layout,
                matrix=matrix,
                swapped=swapped,
                outcomes=questions.outcomes,
            )
        )
        return replace(rows, doubts=(*rows.doubts, *questions.unsettled))

    def _roles_of(self, rows: Rows) -> IntArray | None:
        if self._recordings is None or not rows.names or not self._recordings.side.any():
            return None
        row = self._recordings.join(rows.names).row
        return self._recordings.side[row] * (row >= 0)

    def _without_clutter(self, rows: Rows, questions: Questions) -> Rows:
        rows = rows.without(rows.label == UNWANTED, "rows with a third label")
        if names := questions.settle("summary", lambda: summaries(rows, self._recordings)):
            rows = rows.without_names(names, "cells that sum up others").listing(
                f"Taken for summaries: {listed(names, 10)}."
            )
        if codes := questions.settle("extreme", lambda: error_codes(rows, self._meaning)):
            rows = rows.without(
                np.isin(rows.score, list(map(float, codes))),
                f"error codes, {listed([score_text(float(code)) for code in codes])}",
            )
        return rows

    def _sides(self, rows: Rows, table: Table, stored: Resolved) -> tuple[Rows, bool]:
        # Only a header over each side says for certain which side is which.
        if (
            self._source.swap_sides is not None
            or not rows.names
            or (table.header and self._source.roles != MATRIX_ROLES)
        ):
            return rows, bool(self._source.swap_sides)
        swapped = stored.swapped
        if swapped is None:
            swapped = self._parsed_files.guesses.sides_swapped(rows, table, self._recordings)
        return (
            rows.noting("The sides are swapped, going by the recordings' roles.")
            if swapped
            else rows
        ), swapped

    def _labelled(self, rows: Rows, table: Table, questions: Questions) -> Rows:
        meaning, roles = self._meaning, self._source.roles
        has_speakers = bool(
            rows.names
            and (
                self._recordings
                or rows.speakers
                or meaning.speaker_field
                or meaning.speaker_pattern
            )
        )
        if LABEL in roles:
            elsewhere = has_speakers or self._for_case or self._key is not None
            doubt = partial(decisions, rows, table, roles.index(LABEL), has_other_labels=elsewhere)
            for title in questions.settle("labels", doubt):
                rows = replace(rows, label=np.full(len(rows), UNLABELLED, np.int8))
                rows = rows.noting(f"{quoted(title)} is ignored, as the system's own decisions.")
        if self._key is None:
            return rows
        rows = labelled_by_key(rows, self._key, questions, has_speakers=has_speakers)
        return replace(rows, doubts=self._key.doubts).noting(*self._key.notes)


def _one_row_a_pair(
    rows: Rows, table: Table, source: Source, score_column: int | None, questions: Questions
) -> Rows:
    roles = source.roles
    is_panel = roles != MATRIX_ROLES and score_column is None
    if LISTENER in roles and not is_panel:
        dropped = Doubt(
            "different listeners' equal answers count once.", "", {"mean": Option("", ("mean",))}
        )
        is_panel = bool(questions.settle("listeners", lambda: dropped))
    if is_panel:
        listener = _codes(table, roles.index(LISTENER), rows) if LISTENER in roles else None
        return panel_means(rows, listener)
    rows = without_repeats(
        rows, source.average_repeats, lambda repeats: _telling_column(table, roles, repeats)
    )
    return with_other_half(rows) if roles == MATRIX_ROLES else rows


def _part(table: Table, roles: Roles, part: str) -> tuple[Table, int | None, int]:
    """Return one system's rows and score column, and the number of other rows."""
    parts = column.parts(table, roles)
    if len(parts) > 1 and part not in parts:
        problem = f"no system {quoted(part)}" if part else "several systems"
        raise InputError(
            f"{table.name} holds {problem}. Choose one of {listed(list(parts), 12)}.", "part"
        )
    score_column, value = parts[part] if part in parts else next(iter(parts.values()))
    if value is None:
        return table, score_column, 0
    cells = Coded.of_cells(table.columns[roles.index(SPLIT)])
    wanted = cells.codes == cells.values.index(value)
    columns = [cells.filter(wanted) for cells in table.columns]
    others = len(wanted) - int(wanted.sum())
    return replace(table, columns=columns, lines=table.lines[wanted]), score_column, others


def _with_scale_note(rows: Rows, table: Table, score_column: int | None, meaning: Meaning) -> Rows:
    title = "" if score_column is None else table.title(score_column)
    if meaning.scale == "raw" and header_word(title) in ("llr", "loglr", "loglikelihoodratio"):
        return rows.listing(
            f"{quoted(title)} does not tell the base: declare the scale to use these as LRs."
        )
    return rows


def _with_usable_scores(rows: Rows, meaning: Meaning) -> Rows:
    if meaning.scale == "lr" and len(negative := np.flatnonzero(rows.score < 0)):
        raise InputError(
            f"{rows.origin}, {rows.describe(negative, 1)}: an LR cannot be negative. "
            "These may be log LRs or raw scores. Choose the right scale.",
            "scale",
        )
    empty = np.isnan(rows.score)
    if empty.any():
        where = rows.describe(np.flatnonzero(empty), 10)
        rows = rows.without(empty, "empty or NaN scores").listing(f"No score at {where}.")
    held = held_values(rows.score, meaning)
    if len(held) and max(held.max(), -held.min()) > _AS_GOOD_AS_INFINITE:
        held = np.where(np.abs(held) > _AS_GOOD_AS_INFINITE, np.copysign(np.inf, held), held)
    return replace(rows, score=held)


def _codes(table: Table, at: int, rows: Rows) -> IntArray:
    return Coded.of_cells(table.columns[at]).codes[np.searchsorted(table.lines, rows.line)]


def _telling_column(table: Table, roles: Roles, repeats: Rows) -> str:
    pairs = repeats.pairs()
    telling = {}
    for at, role in enumerate(roles):
        if role in (CONDITION, IGNORE):
            codes = _codes(table, at, repeats)
            order = np.lexsort((codes, pairs))
            if np.all(run_starts(pairs[order]) | run_starts(codes[order])):
                telling[table.title(at)] = len(np.unique(codes))
    if not telling:
        return ""
    return (
        f"The column {quoted(min(telling, key=telling.__getitem__))} tells them apart: "
        "split the file into systems by it, or make it part of a name. "
    )
