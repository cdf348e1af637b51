"""The numbers that another expert needs to follow a result: its scores, and its foils'."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import numpy as np

from workbench.core.wording import listed, score_text
from workbench.report.blocks import Block, Paragraph, Subheading, Table
from workbench.report.case.material import Material
from workbench.report.redaction.pseudonyms import Pseudonyms
from workbench.scores.identifying import condition_columns
from workbench.scores.tables.numbers import is_number, to_number
from workbench.scores.vocabulary import header_word
from workbench.study.casework.case_recordings import describe_members
from workbench.study.casework.case_scores import case_scores
from workbench.study.casework.setup import Setup
from workbench.study.data.dataset import dataset_of
from workbench.study.methods.case_lineup import Lineup
from workbench.study.model.case import Case

_MOST_FOILS = 200
_MOST_VALUES = 6


def scores_table(material: Material, cell: Case) -> Iterator[Block]:
    study, pairs = material.study, cell.pairs()
    dataset = dataset_of(study)
    scores = np.array(
        [[case_scores(dataset, pair, name).score for name in study.system_names] for pair in pairs]
    )
    labels = [
        " against ".join(material.names.names([pair.questioned.name, pair.suspect.name]))
        for pair in pairs
    ]
    if len(pairs) > 1:
        labels.append("Mean")
        with np.errstate(invalid="ignore"):
            scores = np.vstack((scores, scores.mean(axis=0)))
    rows = tuple(
        (label, *("none" if np.isnan(score) else score_text(score) for score in row))
        for label, row in zip(labels, scores, strict=True)
    )
    titles = [f"{system.name} ({system.meaning.unit})" for system in study.systems]
    yield Subheading("The case's scores")
    yield Table(("Comparison", *titles), rows, (3, *[1.2] * len(titles)), 1, small=True)
    if typed := [system for system, _ in cell.typed_scores]:
        yield Paragraph(f"Typed in by the examiner: the score of {listed(typed, 20)}.", small=True)


def foil_conditions_table(setup: Setup, lineup: Lineup, names: Pseudonyms) -> Iterator[Block]:
    scope, catalogue = setup.scope, setup.scope.catalogue
    foils = scope.members("known", [catalogue.numbers[name] for name in lineup.foils]).ravel()
    suspect = describe_members(scope.dataset, setup.case, setup.case.suspect)
    rows = tuple(
        (
            column,
            ", ".join(
                dict.fromkeys(
                    names.label(column, one.values[column]) or "not given" for one in suspect
                )
            ),
            _summarised(
                [names.label(column, catalogue.columns[column][foil]) for foil in foils.tolist()]
            ),
        )
        for column in condition_columns(catalogue, scope.matched)
        if header_word(column) != "role"
    )
    if rows:
        yield Table(
            ("Condition", "Suspect", "The foils' recordings"), rows, (1.5, 1.2, 2.8), small=True
        )


def _summarised(values: Sequence[str]) -> str:
    given = [value for value in values if value]
    counts = Counter(given)
    if len(counts) > 2 and all(map(is_number, counts)):
        low, middle, high = np.percentile([to_number(value) for value in given], (0, 50, 100))
        text = f"{low:g} to {high:g}, median {middle:g}"
    else:
        text = listed(
            [f"{value} ({count:,})" for value, count in counts.most_common()], _MOST_VALUES
        )
    lacking = f"not given ({len(values) - len(given):,})" if len(given) < len(values) else ""
    return "; ".join(filter(None, (text, lacking)))


def foil_scores_table(material: Material, lineups: list[Lineup]) -> Iterator[Block]:
    """List the foils from the most similar down, in two halves side by side."""
    first = lineups[0]
    scores = [dict(zip(lineup.foils, lineup.foil_scores, strict=True)) for lineup in lineups]
    order = sorted(first.foils, key=lambda foil: -scores[0][foil])[:_MOST_FOILS]
    rows = [
        (
            material.names.name(foil),
            *(score_text(by_foil[foil]) if foil in by_foil else "none" for by_foil in scores),
        )
        for foil in order
    ]
    higher = int(np.sum(first.foil_scores > first.suspect_score))
    rows.insert(higher, ("THE SUSPECT", *(score_text(lineup.suspect_score) for lineup in lineups)))
    titles = ("Foil", *("Normalised" if lineup.normalised else "Score" for lineup in lineups))
    half, blank = (len(rows) + 1) // 2, ("",) * len(titles)
    paired = tuple(
        (*left, "", *right)
        for left, right in zip_longest(rows[:half], rows[half:], fillvalue=blank)
    )
    widths = (1.45, *[1.15] * len(lineups))
    shown = f" These are the first {_MOST_FOILS}." if len(first.foils) > _MOST_FOILS else ""
    yield Subheading("The foils' scores")
    yield Paragraph(f"By {first.system}, from the most similar down.{shown}")
    yield Table((*titles, "", *titles), paired, (*widths, 0.2, *widths), small=True)
