"""Everything that the congruence view shows."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from workbench.charts.congruence import Star, agreement_sheet, congruence_chart
from workbench.charts.placing import Placed, place
from workbench.charts.sheet import Column, Sheet
from workbench.charts.tables import comparisons_sheet
from workbench.core.errors import Undefined
from workbench.core.memory import remembered
from workbench.core.progress import Progress
from workbench.core.wording import score_text
from workbench.pages.case_points import stars, why_no_star
from workbench.pages.overview import loaded_scope
from workbench.scores.comparisons import Comparisons
from workbench.stats.arrays import IntArray
from workbench.stats.congruence import Point, Position
from workbench.study.methods.registry import output_name
from workbench.study.model.study import Study
from workbench.study.storage.document import View
from workbench.study.storage.results import Results
from workbench.study.storage.selection import Selection
from workbench.study.validation.congruence import (
    Congruence,
    Pairing,
    congruence,
    pair,
    position_text,
)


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


def viewed_congruence(study: Study, view: View, progress: Progress) -> Congruence:
    scope, axes = loaded_scope(study, view.cell(study), progress), view.axes(study)
    assert axes
    if len(study.systems) == 1 and axes[1] != view.y:
        raise Undefined(
            "The plot compares two systems. Add another, or choose an LR for the y axis.", "scores"
        )
    return congruence(pair(scope, *axes, progress=progress), view.dividers, view.highlight)


def congruence_page(
    study: Study, view: View, results: Results, progress: Progress
) -> CongruencePage:
    case, agreement = view.cell(study), viewed_congruence(study, view, progress)
    pairing, marked = agreement.pairing, stars(study, case, results, agreement.pairing, progress)
    progress(1, "")
    selected = view.selection.mask(pairing.points)
    listed, table = _listing(pairing, replace(view.selection, pairs=()), view.highlight)
    chart = congruence_chart(
        agreement, _legible(marked), trend=view.trend, outlined=view.contours, selected=selected
    )
    if case and not any(star.active for star in marked):
        chart = replace(chart, note=f"{chart.note}\n{why_no_star(study, results, case, pairing)}")
    return CongruencePage(
        congruence=agreement,
        placed=place(chart),
        listed=listed,
        table=table,
        picked=np.flatnonzero(Selection(pairs=view.selection.pairs).mask(listed)),
        agreement=agreement_sheet(agreement.quadrants),
        case_points=_case_points(agreement, marked),
        unpaired=_unpaired(pairing),
    )


def _legible(marked: list[Star]) -> list[Star]:
    """Other cases' names would bury the plot. The table of case points has them."""
    return [star if star.active or star.is_typed else replace(star, label="") for star in marked]


def _case_points(agreement: Congruence, marked: list[Star]) -> Sheet:
    points = tuple(star.point for star in marked)
    positions = _positions(agreement.pairing, points, agreement.dividers)
    return Sheet(
        (
            Column("Point", [star.label for star in marked]),
            Column("x", [star.point[0] for star in marked], score_text),
            Column("y", [star.point[1] for star in marked], score_text),
            Column("Position", list(map(position_text, positions))),
        )
    )


@remembered
def _positions(pairing: Pairing, points: tuple[Point, ...], dividers: Point) -> list[Position]:
    return [pairing.position(point, dividers) for point in points]


@remembered
def _listing(pairing: Pairing, selection: Selection, highlight: str) -> tuple[Comparisons, Sheet]:
    """List the selected comparisons, or else the highlighted ones, or else all."""
    wanted = (
        congruence(pairing, highlight=highlight).highlighted
        if selection == Selection()
        else selection.mask(pairing.points)
    )
    listed = pairing.points if wanted is None else pairing.points.take(wanted)
    return listed, comparisons_sheet(listed, [output_name(axis) for axis in pairing.axes])


@remembered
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


def selected_speakers(study: Study, view: View, progress: Progress) -> set[str]:
    """Give the shared selection to a view that shows speakers."""
    selection = view.selection
    if selection.box or selection.pairs:
        with suppress(Undefined):
            return selection.speakers_in(viewed_congruence(study, view, progress).pairing.points)
    return set(selection.speakers)
