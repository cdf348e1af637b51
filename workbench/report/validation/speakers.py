"""Who was validated: the speakers by sex, by channel and by their number of sessions."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from workbench.core.errors import Undefined, attempt
from workbench.core.wording import listed
from workbench.report.blocks import Block, Paragraph, Subheading, Table
from workbench.report.redaction.pseudonyms import Pseudonyms
from workbench.study.data.pairs import session_column, session_names, sex_codes
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of
from workbench.study.validation.validation_table import ValidationRow

_MOST_KINDS = 6


def who_was_validated(
    scope: Scope, rows: list[ValidationRow], names: Pseudonyms
) -> Iterator[Block]:
    yield Subheading("Who was validated")
    by_recordings: dict[tuple[int, ...], list[str]] = {}
    for system in dict.fromkeys(system for row in rows for system in row.output.systems):
        by_recordings.setdefault(_recordings(scope, system), []).append(system)
    for recordings, systems in by_recordings.items():
        if not recordings:
            yield Paragraph(f"{', '.join(systems)}: no comparison of named speakers is left.")
            continue
        if len(by_recordings) > 1:
            yield Paragraph(f"With {', '.join(systems)}:")
        yield _by_sex(scope, recordings, names)


def _recordings(scope: Scope, system: str) -> tuple[int, ...]:
    sets = attempt(sets_of, scope, system)
    if isinstance(sets, Undefined) or not sets.tested.named:
        return ()
    return tuple(np.union1d(np.unique(sets.tested.questioned), sets.tested.known).tolist())


def _by_sex(scope: Scope, recordings: tuple[int, ...], names: Pseudonyms) -> Table:
    catalogue, by_sex = scope.catalogue, dict[str, list[int]]()
    sexes = [*catalogue.columns[scope.sex].values, "not given"] if scope.sex else ["not given"]
    codes = sex_codes(scope) if scope.sex else np.full(len(catalogue.names), -1)
    for recording in recordings:
        by_sex.setdefault(sexes[codes[recording]], []).append(recording)
    rows = tuple(
        (
            sex,
            f"{len({catalogue.speaker[recording] for recording in of_sex}):,}",
            f"{len(of_sex):,}",
            _channels(scope, of_sex, names),
            _sessions(scope, of_sex),
        )
        for sex, of_sex in sorted(by_sex.items())
    )
    titles = ("Sex", "Speakers", "Recordings", "Speakers by channel", "Speakers by sessions")
    return Table(titles, rows, (0.9, 0.9, 1.05, 2.3, 1.9), small=True)


def _channels(scope: Scope, recordings: list[int], names: Pseudonyms) -> str:
    """Every matched column but the sex counts, so a language is given too."""
    catalogue, lines = scope.catalogue, []
    for column in scope.matched:
        if column != scope.sex:
            cells = catalogue.columns[column]
            heard = dict.fromkeys((cells[one], catalogue.speaker[one]) for one in recordings)
            kinds = Counter(value for value, _ in heard).most_common()
            texts = [f"{names.label(column, value) or 'not given'} {n:,}" for value, n in kinds]
            lines.append(f"{column}: {listed(texts, _MOST_KINDS)}")
    return "\n".join(lines) or "not given"


def _sessions(scope: Scope, recordings: list[int]) -> str:
    catalogue = scope.catalogue
    if not (column := session_column(catalogue)):
        return "not known"
    cells, sessions = catalogue.columns[column], dict[str, set[str]]()
    session = [*session_names(cells.values), ""]
    for recording in recordings:
        sessions.setdefault(catalogue.speaker[recording], set()).add(
            session[cells.codes[recording]]
        )
    counts = Counter(min(len(of_speaker - {""}), 2) for of_speaker in sessions.values())
    kinds = {2: "two or more", 1: "one", 0: "not known"}
    return "\n".join(f"{kind}: {counts[count]:,}" for count, kind in kinds.items() if counts[count])
