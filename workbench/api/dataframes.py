"""DataFrames as files, so that they go through the same import and get the same checks."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from workbench.api.import_choices import ImportOptions
from workbench.api.loading import Given
from workbench.core.errors import UserError
from workbench.scores import vocabulary
from workbench.scores.embeddings.formats import embeddings_in, holds_embeddings
from workbench.scores.embeddings.packing import packed
from workbench.scores.embeddings.text_columns import embeddings_in_table
from workbench.scores.tables.files import InputFile
from workbench.scores.vocabulary import JUDGEMENT, KNOWN, LABEL, SCORE, header_word, role_of

Table: TypeAlias = str | os.PathLike | pd.DataFrame | pd.Series

# The most columns of any list of scores that has no header.
_WIDEST_LIST = 5


def given_scores(table: Table, name: str, import_options: ImportOptions) -> Given:
    """`name` is the system's, or empty for the file's own."""
    if isinstance(table, str | os.PathLike):
        path = Path(table)
        if not name:
            return path
        if import_options.embeddings or holds_embeddings(path):
            return packed(name, embeddings_in(path, encoding=import_options.encoding or ""))
        return replace(InputFile.read(path), name=f"{name}.csv")
    frame, name = _frame(table, "score"), name or "scores"
    may_be_matrix = not (import_options.column or import_options.different)
    file = (
        _matrix_file(frame, name)
        if may_be_matrix and _is_matrix(frame)
        else _list_file(frame, name)
    )
    return packed(name, embeddings_in_table(file)) if import_options.embeddings else file


def given_list(table: Table, name: str) -> Path | InputFile:
    """Take a key, or the scores of one class."""
    if isinstance(table, str | os.PathLike):
        return Path(table)
    return _list_file(_frame(table, "score"), name)


def given_recordings(table: Table, name: str) -> Path | InputFile:
    if isinstance(table, str | os.PathLike):
        return Path(table)
    frame = _frame(table, "speaker")
    if frame.index.nlevels == 1 and frame.index.name is None and _index_names_recordings(frame):
        frame = frame.rename_axis("recording")
    return _list_file(frame, name)


def _frame(table: object, title_of_a_series: str) -> pd.DataFrame:
    if isinstance(table, pd.Series):
        table = table.to_frame(title_of_a_series if table.name is None else table.name)
    if not isinstance(table, pd.DataFrame):
        raise UserError(
            f"A table must be a path or a DataFrame, not a {type(table).__name__}. Make one with "
            "pandas.DataFrame, and give several tables as separate arguments."
        )
    return table.infer_objects().set_axis(_names(table.columns), axis=1)


def _text(name: Any) -> str:
    """One missing value turns a column's 17 into 17.0, which must still be the name 17."""
    if isinstance(name, bytes):
        return name.decode(errors="replace")
    if pd.api.types.is_scalar(name) and pd.isna(name):
        return ""
    return str(name).removesuffix(".0") if pd.api.types.is_float(name) else str(name)


def _names(axis: pd.Index) -> pd.Index:
    """Join several levels into one name, without those that say the same for all."""
    if axis.nlevels == 1:
        return pd.Index(map(_text, axis), name=axis.name)
    levels = [axis.get_level_values(level) for level in range(axis.nlevels)]
    telling = [level for level in levels if level.nunique() > 1] or levels[-1:]
    return pd.Index(["_".join(map(_text, parts)) for parts in zip(*telling, strict=True)])


def _is_whole(column: pd.Series) -> bool:
    if not pd.api.types.is_numeric_dtype(column):
        return False
    values = column.dropna().to_numpy(float)
    return bool(len(values) and np.all(np.isfinite(values) & (values == values.round())))


def _has_no_header(frame: pd.DataFrame) -> bool:
    """Columns that only count, as from read_csv(header=None), are no header."""
    counted = list(map(str, range(frame.shape[1])))
    return frame.columns.name is None and list(frame.columns) == counted


def _is_matrix(frame: pd.DataFrame) -> bool:
    """Tell whether every cell is a score or an embedding's number, so that the index has names."""
    if frame.empty or not all(map(pd.api.types.is_numeric_dtype, frame.dtypes)):
        return False
    if {SCORE, LABEL, JUDGEMENT} & set(map(role_of, frame.columns)):
        return False
    if any(_is_heading(title) and _is_whole(column) for title, column in frame.items()):
        return False
    if frame.index.nlevels > 1:  # pairs of names, unless the rows' levels only make up one name
        return (
            KNOWN not in (role_of(str(name)) for name in frame.index.names) and frame.shape[1] > 1
        )
    if frame.index.name is not None or not pd.api.types.is_integer_dtype(frame.index):
        return True
    is_whole = [_is_whole(column) for _, column in frame.iloc[:, : _WIDEST_LIST + 1].items()]
    if _has_no_header(frame) and frame.shape[1] <= _WIDEST_LIST:
        return frame.shape[1] > 1 and not any(is_whole)
    # Without index_col, read_csv leaves the rows' names in the first column.
    return not (is_whole[0] and not all(is_whole) and frame.iloc[:, 0].is_unique)


def _is_heading(title: object) -> bool:
    return vocabulary.is_known_header(str(title)) or header_word(str(title)) in ("", "unnamed0")


def _matrix_file(frame: pd.DataFrame, name: str) -> InputFile:
    # Over numbered recordings, only a blank corner or the name of a side shows the header.
    corner = frame.index.name if role_of(str(frame.index.name)) == KNOWN else None
    text = frame.set_axis(_names(frame.index).rename(corner)).to_csv()
    return InputFile.of(f"{name}.csv", text.encode())


def _list_file(frame: pd.DataFrame, name: str) -> InputFile:
    # An index of whole numbers that has no name is left over from filtering or sorting.
    has_names = any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index)
    has_header = has_names or not _has_no_header(frame)
    if has_names:
        titles = [title or "" for title in frame.index.names]
        frame = frame.reset_index(allow_duplicates=True).set_axis([*titles, *frame.columns], axis=1)
    frame = frame.copy(deep=False)
    for at, (title, column) in enumerate(list(frame.items())):
        is_float = pd.api.types.is_float_dtype(column)
        has_bytes = column.dtype == object and isinstance(next(iter(column), None), bytes)
        if has_bytes or (is_float and role_of(str(title)) != SCORE and _is_whole(column)):
            frame.isetitem(at, column.map(_text).to_numpy())
    # Without a header, two whole numbers with a comma between them would be one number.
    text = frame.to_csv(index=False, header=has_header, sep="," if has_header else "\t")
    return InputFile.of(f"{name}.csv", text.encode())


def _index_names_recordings(frame: pd.DataFrame) -> bool:
    """Whole numbers may only count the rows, so they are names only if no column could be."""
    words = [header_word(title) for title in frame.columns]
    if set(words) & set(vocabulary.RECORDING_HEADERS) or _has_no_header(frame):
        return False
    return not pd.api.types.is_integer_dtype(frame.index) or not any(
        column.is_unique and (_is_whole(column) or not pd.api.types.is_numeric_dtype(column))
        for word, (_, column) in zip(words, frame.items(), strict=True)
        if word not in vocabulary.SPEAKER_HEADERS + vocabulary.MATCHED_HEADERS + ("role", "age")
    )
