"""The line-up, and the LR against the rank."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from workbench.charts.chart import Axis, Chart, Layer, Line, Points, Rule
from workbench.charts.palette import series_colour
from workbench.charts.tables import lineup_sheet
from workbench.core.wording import lr_text, two_figures
from workbench.stats.arrays import FloatArray
from workbench.stats.lineup import lr_at, rank_among
from workbench.study.methods.case_lineup import Lineup
from workbench.study.model.study import Inputs

_MOST_ON_A_LINEAR_AXIS = 150
_FOILS_NAMED = 4
# With some 60 foils on a small screen, a larger star would reach the foils next to it.
_STAR_AMONG_FOILS = 16


def rank_axis(size: int) -> Axis:
    return Axis("Rank in the line-up", "whole" if size <= _MOST_ON_A_LINEAR_AXIS else "log")


def scores_chart(
    foils: FloatArray,
    suspect: float,
    unit: str,
    ringed: Sequence[int] = (),
    names: Sequence[str] = (),
) -> Chart:
    """With the foils' `names`, those that rank next to the suspect are labelled."""
    rank, _ = rank_among(suspect, foils)
    places = np.empty(len(foils), dtype=int)
    places[np.argsort(-foils, kind="stable")] = np.arange(1, len(foils) + 1)
    places += places >= rank
    # The star comes first, so that it hides no foil.
    layers: list[Layer] = [
        Points(
            "Suspect",
            np.array([rank]),
            np.array([suspect]),
            "case",
            "star",
            _STAR_AMONG_FOILS,
            labels=("" if names else "Suspect",),  # an empty label keeps the others off the star
        ),
        Points("Foils", places, foils, "muted", ids=np.arange(len(foils))),
    ]
    if names:
        near = np.argsort(np.abs(places - rank), kind="stable")[:_FOILS_NAMED]
        labels = tuple(f"{places[at]}: {names[at]}" for at in near)
        layers.append(Points("Nearest foils", places[near], foils[near], "same", labels=labels))
    if chosen := list(ringed):
        layers.append(Points("Selected", places[chosen], foils[chosen], "ink", "ring", 12))
    return Chart("The line-up", rank_axis(len(foils) + 1), Axis(unit), tuple(layers))


def lineup_chart(
    lineup: Lineup, inputs: Inputs, selected: Collection[str] = (), *, named: bool = False
) -> Chart:
    """A report must not have it `named`: the labels are the speakers' real names."""
    meaning = inputs.system(lineup.system).meaning
    unit = f"{lineup.system} ({'normalised score' if lineup.normalised else meaning.unit})"
    ringed = [at for at, speaker in enumerate(lineup.foil_speakers) if speaker in selected]
    names = lineup.foil_speakers if named else ()
    chart = scores_chart(lineup.foil_scores, lineup.suspect_score, unit, ringed, names)
    title = "The normalised line-up" if lineup.normalised else chart.title
    return replace(chart, title=title, numbers=lineup_sheet(lineup))


def rank_lr_chart(
    curves: Sequence[Line], lrs: FloatArray, rank: int, ties: int, floor: float | None
) -> Chart:
    lr, size = lr_at(lrs, rank, ties), len(lrs)
    star = _star("Suspect", "case", rank, ties, lr)
    rules = [Rule("y", size, f"Ceiling {size:,}"), Rule("y", 1, "LR 1")]
    if floor is not None and floor < 1:
        rules.append(Rule("y", floor, f"Floor 1/{two_figures(1 / floor)}"))
    return Chart(
        "LR against rank",
        rank_axis(size),
        Axis("Likelihood ratio", "log"),
        (*curves, star),
        tuple(rules),
    )


def lr_by_rank_chart(lineups: Sequence[Lineup], name: str) -> Chart:
    """Draw a plain line-up's LRs, and beside them those of its normalised one."""
    first, *others = lineups
    names = ("Plain", "Normalised") if others else (name.capitalize(),)
    curves = [
        Line(
            names[number],
            np.arange(1, lineup.size + 1),
            lineup.lr_by_rank,
            series_colour(number),
            dashed=lineup.normalised,
        )
        for number, lineup in enumerate(lineups)
    ]
    floor = None if others else first.floor
    chart = rank_lr_chart(curves, first.lr_by_rank, first.rank, first.ties, floor)
    stars = [
        _star("", "case", lineup.rank, lineup.ties, lineup.lr)
        for lineup in others
        if (lineup.rank, lr_text(lineup.lr)) != (first.rank, lr_text(first.lr))
    ]
    return replace(chart, layers=(*chart.layers, *stars))


def _star(name: str, colour: str, rank: int, ties: int, lr: float) -> Points:
    x, y = np.array([rank + ties / 2]), np.array([lr])
    return Points(name, x, y, colour, marker="star", size=22, labels=(f"LR {lr_text(lr)}",))
