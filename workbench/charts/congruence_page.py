"""Everything that the congruence view shows, made ready off the window's thread."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from workbench.charts.congruence import AGREEMENT_TITLES, agreement_rows, congruence_chart
from workbench.charts.placing import Placed, place
from workbench.charts.sheet import Column, Sheet
from workbench.charts.tables import comparisons_sheet
from workbench.core.caching import cached
from workbench.core.errors import Undefined
from workbench.core.progress import Progress
from workbench.core.wording import score_text
from workbench.scores.comparisons import Comparisons
from workbench.stats.arrays import IntArray
from workbench.study.case_points import stars, why_no_star
from workbench.study.congruence import Congruence, Pairing, congruence, pair, position_text
from workbench.study.document import Document
from workbench.study.names import output_name
from workbench.study.overview import loaded_scope
from workbench.study.selection import Selection


@dataclass(frozen=True, eq=False)
class CongruencePage:
    """`listed` are the comparisons in `table`, and `picked` its rows that are selected."""

    congruence: Congruence
    placed: Placed
    listed: Comparisons
    table: Sheet
    picked: IntArray
    agreement: Sheet
    case_points: Sheet
    unpaired: Sheet


def document_congruence(document: Document, progress: Progress) -> Congruence:
    scope, axes = loaded_scope(document.study, document.case, progress), document.axes
    assert axes
    if len(document.study.systems) == 1 and axes[1] != document.view.y:
        raise Undefined(
            "The plot compares two systems. Add another, or choose an LR for the y axis.", "scores"
        )
    return congruence(
        pair(scope, *axes, progress=progress), document.view.dividers, document.view.highlight
    )


def congruence_page(document: Document, progress: Progress) -> CongruencePage:
    view, found = document.view, document_congruence(document, progress)
    pairing, marked = found.pairing, stars(document, found.pairing, progress)
    progress(1, "")
    selected = view.selection.mask(pairing.points)
    listed, table = _listing(pairing, replace(view.selection, pairs=()), view.highlight)
    positions = [
        (
            star.label,
            *map(score_text, star.point),
            position_text(pairing.position(star.point, found.dividers)),
        )
        for star in marked
    ]
    chart = congruence_chart(found, marked, trend=view.trend, selected=selected)
    if (case := document.case) and not any(star.active for star in marked):
        chart = replace(chart, note=f"{chart.note}\n{why_no_star(document, case, pairing)}")
    return CongruencePage(
        found,
        place(chart),
        listed,
        table,
        np.flatnonzero(Selection(pairs=view.selection.pairs).mask(listed)),
        Sheet.of_text(AGREEMENT_TITLES, agreement_rows(found.quadrants)),
        Sheet.of_text(("Point", "x", "y", "Position"), positions),
        _unpaired(pairing),
    )


@cached(2)
def _listing(pairing: Pairing, selection: Selection, highlight: str) -> tuple[Comparisons, Sheet]:
    """List the selected comparisons, or else the highlighted ones, or else all."""
    wanted = (
        congruence(pairing, highlight=highlight).highlighted
        if selection == Selection()
        else selection.mask(pairing.points)
    )
    listed = pairing.points if wanted is None else pairing.points.take(wanted)
    return listed, comparisons_sheet(listed, [output_name(axis) for axis in pairing.axes])


@cached(2)
def _unpaired(pairing: Pairing) -> Sheet:
    first, second = pairing.unpaired
    names = first.catalogue.names
    owner = np.repeat([0, 1], (len(first), len(second)))
    return Sheet(
        (
            Column("Questioned", np.append(first.questioned, second.questioned), names=names),
            Column("Known", np.append(first.known, second.known), names=names),
            Column("Only in", owner, names=[output_name(axis) for axis in pairing.axes]),
        )
    )


def selected_speakers(document: Document, progress: Progress) -> set[str]:
    """Give the shared selection to a view that shows speakers."""
    selection = document.view.selection
    if selection.box or selection.pairs:
        with suppress(Undefined):
            return selection.speakers_in(document_congruence(document, progress).pairing.points)
    return set(selection.speakers)
