"""The scores behind a result: those of a block's pairs, and those of the foils."""

from collections.abc import Iterator
from itertools import chain, zip_longest

import numpy as np

from workbench.core.errors import Undefined, attempt
from workbench.core.wording import score_text
from workbench.report.annex.numbering import Numbering
from workbench.report.blocks import Block, Paragraph, Subheading, Table
from workbench.report.case.material import Material
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.lineup_facts import lineups_of
from workbench.study.casework.setup import score_of_pair

_SIDE_BY_SIDE = 3


def pair_scores(numbering: Numbering, most: int) -> Iterator[Block]:
    """List the scores that no result shows: a block's, and those of a cell without an LR."""
    material = numbering.material
    study = material.study
    pairs = [
        (checked, at, pair)
        for checked in material.checked_cells
        for at, pair in enumerate(checked.cell.pairs())
        if checked.lr is None or checked.cell.questioned.joined or checked.cell.suspect.joined
    ]
    rows = []
    for checked, at, pair in pairs[:most]:
        scores = (score_of_pair(study, checked.cell, at, name).score for name in study.system_names)
        texts = ("none" if np.isnan(score) else score_text(score) for score in scores)
        rows.append((str(numbering.number(checked)), pair.pair_text(material.names), *texts))
    if not rows:
        return
    yield Subheading("The scores of single pairs")
    if len(pairs) > most:
        yield Paragraph(f"These are the first {most} of {len(pairs):,}. The study has them all.")
    widths = (0.4, 3, *[1.2] * len(study.systems))
    yield Table(("No.", "Pair", *study.system_names), tuple(rows), widths, 2, small=True)


def foil_scores(material: Material, result: CaseResult, most: int) -> Iterator[Block]:
    """List the foils from the most similar down, in columns side by side."""
    plain = attempt(result.lineup)
    if isinstance(plain, Undefined):
        return
    lineups = lineups_of(result.reported) or [plain]
    scores = [dict(zip(lineup.foils, lineup.foil_scores, strict=True)) for lineup in lineups]
    rows = [
        (
            material.names.name(foil),
            *(score_text(by_foil[foil]) if foil in by_foil else "none" for by_foil in scores),
        )
        for foil in sorted(plain.foils, key=lambda foil: -scores[0][foil])[:most]
    ]
    if plain.rank <= most + 1:
        of_suspect = (score_text(lineup.suspect_score) for lineup in lineups)
        rows.insert(plain.rank - 1, ("THE SUSPECT", *of_suspect))
    titles = ("Foil", *("Norm." if lineup.normalised else "Score" for lineup in lineups))
    height = -(-len(rows) // _SIDE_BY_SIDE)
    columns = [rows[first : first + height] for first in range(0, len(rows), height)]
    lines = zip_longest(*columns, fillvalue=("",) * len(titles))
    shown = f" These are the first {most}. The study has all." if len(plain.foils) > most else ""
    yield Subheading("The foils' scores")
    yield Paragraph(f"By {plain.system}, from the most similar down.{shown}")
    yield Table(
        titles * len(columns),
        tuple(tuple(chain(*line)) for line in lines),
        (1.5, *[1.05] * len(lineups)) * len(columns),
        small=True,
    )
