"""The pairs that flatter a validation, and that no case has: of two sexes, or of one session."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from workbench.core.memory import remembered
from workbench.core.wording import counted
from workbench.scores.catalogue import Catalogue
from workbench.scores.comparisons import Comparisons
from workbench.scores.vocabulary import is_session_header
from workbench.stats.arrays import BoolArray, IntArray, small_type
from workbench.study.data.scope import Scope, sides_described
from workbench.study.model.choices import SIDES


def session_column(catalogue: Catalogue) -> str:
    return next(filter(is_session_header, catalogue.columns), "")


def session_names(values: Iterable[str]) -> list[str]:
    """A spreadsheet drops the zero of 01 from some cells, and not from others."""
    return [value.lstrip("0") or "0" if value.isdigit() else value for value in values]


def sex_codes(scope: Scope) -> IntArray:
    """Give each recording's sex, or −1. If one side has none at all, it takes its speakers'."""
    catalogue = scope.catalogue
    sex, speaker = catalogue.columns[scope.sex].codes, catalogue.speaker.codes
    if len(sides_described(catalogue, scope.sex)) != 1:
        return sex
    is_given = (sex >= 0) & (speaker >= 0)
    of_speaker = np.full(len(catalogue.speaker.values) + 1, -1)
    of_speaker[speaker[is_given]] = sex[is_given]
    return np.where(sex >= 0, sex, of_speaker[speaker])


def across_sexes(scope: Scope, comparisons: Comparisons) -> BoolArray:
    """Mark the different-speaker pairs that differ in sex. A blank differs from nothing."""
    if not scope.sex or not comparisons.named:
        return np.zeros(len(comparisons), dtype=bool)
    sex = sex_codes(scope).astype(small_type(len(scope.catalogue.columns[scope.sex].values)))
    questioned, known = sex[comparisons.questioned], sex[comparisons.known]
    return (questioned != known) & (questioned >= 0) & (known >= 0) & ~comparisons.same


def within_a_session(scope: Scope, comparisons: Comparisons) -> BoolArray:
    """Mark the same-speaker pairs that share a session, in any two members of their blocks."""
    marked = np.zeros(len(comparisons), dtype=bool)
    if not (column := session_column(scope.catalogue)) or not comparisons.named:
        return marked
    cells, rows = scope.catalogue.columns[column], np.flatnonzero(comparisons.same)
    names = session_names(cells.values)
    session = cells.lookup(np.unique(names, return_inverse=True)[1].tolist(), -1)
    questioned = session[scope.members("questioned", comparisons.questioned[rows])][:, :, None]
    known = session[scope.members("known", comparisons.known[rows])][:, None, :]
    marked[rows] = np.any((questioned == known) & (known >= 0), axis=(1, 2))
    return marked


def like_a_case(scope: Scope, comparisons: Comparisons) -> Comparisons:
    if scope.all_pairs:
        return comparisons
    unlike = across_sexes(scope, comparisons) | within_a_session(scope, comparisons)
    return comparisons.where(~unlike)


def scored_pairs(scope: Scope, system: str, *, once: bool = False) -> list[Comparisons]:
    """Return each of a system's sets, before any pair is left out."""
    return scope.dataset.comparisons(system, *map(scope.compares, SIDES), once=once)


@dataclass(frozen=True)
class UnlikeACase:
    """What a validation set leaves out, or has `kept`. `duplicates` counts recordings."""

    across_sexes: int
    within_a_session: int
    duplicates: int
    kept: bool
    sessions_known: bool

    @property
    def total(self) -> int:
        return self.across_sexes + self.within_a_session + self.duplicates

    def text(self) -> str:
        kinds = (
            (self.across_sexes, "different-speaker comparison", "between the sexes"),
            (self.within_a_session, "same-speaker comparison", "within one session"),
            (self.duplicates, "recording", "entered twice for one speaker"),
        )
        parts = [f"{counted(count, noun)} {which}" for count, noun, which in kinds if count]
        if not parts:
            return ""
        if self.kept:
            return f"All pairs are kept, also those that flatter a system: {'; '.join(parts)}."
        return f"Left out, as no case would have them: {'; '.join(parts)}."


@remembered
def unlike_a_case(scope: Scope, system: str) -> UnlikeACase:
    tested = scored_pairs(scope, system, once=not scope.blocks)[0]
    column = session_column(scope.catalogue)
    return UnlikeACase(
        across_sexes=int(across_sexes(scope, tested).sum()),
        within_a_session=int(within_a_session(scope, tested).sum()),
        duplicates=len(scope.duplicates),
        kept=scope.all_pairs,
        sessions_known=bool(column and scope.catalogue.columns[column].values),
    )


def pairs_summary(scope: Scope) -> list[str]:
    """Give one line for all the systems, or one for each if their counts differ."""
    texts = {system: unlike_a_case(scope, system).text() for system in scope.dataset.tables}
    if len(set(texts.values())) > 1:
        return [f"{system}: {text}" for system, text in texts.items() if text]
    return [text for text in set(texts.values()) if text]
