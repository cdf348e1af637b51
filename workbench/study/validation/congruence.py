"""Two outputs' comparisons, paired, with the congruence plot's statistics."""

import fnmatch
import re
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.memory import Memory, remembered
from workbench.core.progress import Progress, silent, steps
from workbench.core.wording import counted, listed, percent
from workbench.scores.catalogue import Catalogue
from workbench.scores.comparisons import Comparisons, pair_up
from workbench.scores.tables.text import clean
from workbench.stats import congruence as stats
from workbench.stats.arrays import BoolArray
from workbench.stats.congruence import Correlations, Point, Position, Quadrants
from workbench.stats.roc import eer_threshold
from workbench.study.data.scope import Scope
from workbench.study.methods.registry import method_of, output_name, validated
from workbench.study.model.choices import Output, as_given
from workbench.study.model.display_names import QUADRANT_NAMES, gives_lrs, output_unit
from workbench.study.model.study import Inputs

Dividers = Literal["default", "zero", "eer"] | Point


def default_dividers(inputs: Inputs, axes: tuple[Output, Output]) -> Literal["zero", "eer"]:
    return "zero" if all(gives_lrs(inputs, axis) for axis in axes) else "eer"


@dataclass(frozen=True, eq=False)
class Pairing:
    """`unpaired` are the comparisons that only x has, and those that only y has."""

    scope: Scope
    axes: tuple[Output, Output]
    points: Comparisons
    unpaired: tuple[Comparisons, Comparisons]
    eer_thresholds: Point
    memory: Memory = field(default_factory=lambda: Memory(12), init=False)

    def dividers(self, choice: Dividers) -> Point:
        if choice == "default":
            choice = default_dividers(self.scope.inputs, self.axes)
        if choice == "zero":
            return 0.0, 0.0
        return self.eer_thresholds if choice == "eer" else choice

    def position(self, point: Point, dividers: Point) -> Position:
        x, y = self.points.values
        return stats.position(point, x, y, self.points.same, dividers)

    def copies_text(self) -> str:
        systems = dict.fromkeys(system for axis in self.axes for system in axis.systems)
        copied = [system for system in systems if system in self.scope.inputs.on_copies]
        if not copied:
            return ""
        if others := [system for system in systems if system not in copied]:
            return (
                f"{listed(copied)} scored copies made by the case's recipes, and "
                f"{listed(others)} the lab's recordings as they are."
            )
        return "The points are of copies made by the case's recipes."

    def unpaired_text(self) -> str:
        return " ".join(
            f"Only {output_name(axis)} has {counted(len(unpaired), 'comparison')}: "
            f"{unpaired.describe(np.arange(len(unpaired)), 2)}."
            for axis, unpaired in zip(self.axes, self.unpaired, strict=True)
            if len(unpaired)
        )


@dataclass(frozen=True, eq=False)
class Congruence:
    """The statistics describe the highlighted points, or all points if `highlighted` is None."""

    pairing: Pairing
    dividers: Point
    highlighted: BoolArray | None
    quadrants: Quadrants
    spearman: Correlations
    trend: tuple[float, float] | None

    @property
    def comparisons(self) -> int:
        return self.quadrants.same.total + self.quadrants.different.total


@remembered
def pair(scope: Scope, x: Output, y: Output, *, progress: Progress = silent) -> Pairing:
    sides = [_axis_values(scope, axis, step) for axis, step in steps((x, y), progress)]
    both = pair_up(sides)
    points = both.once()
    if not points.same.any() or points.same.all():
        raise Undefined(
            f"{output_name(x)} and {output_name(y)} share "
            f"{counted(len(points), 'comparison')}, and "
            "the plot needs some of each kind.",
            advice="Check that both name the recordings alike, with the same side questioned.",
        )
    only_x, only_y = (
        (side.apart_from(both) if len(side) > len(both) else side.take(np.arange(0))).once()
        for side in sides
    )
    threshold_x, threshold_y = (
        eer_threshold(v[points.same], v[~points.same]) for v in points.values
    )
    return Pairing(scope, (x, y), points, (only_x, only_y), (threshold_x, threshold_y))


def _axis_values(scope: Scope, axis: Output, progress: Progress) -> Comparisons:
    """Bounds would clip the clouds to a box, so plain LRs are drawn without theirs."""
    lrs = validated(scope, axis, progress)
    return lrs.unbounded() if lrs.unbounded and is_unbounded(axis) else lrs.values


def is_unbounded(axis: Output) -> bool:
    return axis.basis == "plain" and method_of(axis).has_bases


def axis_unit(inputs: Inputs, axis: Output) -> str:
    return output_unit(inputs, axis) + (", unbounded" if is_unbounded(axis) else "")


def congruence(pairing: Pairing, choice: Dividers = "default", highlight: str = "") -> Congruence:
    highlighted, spearman, trend = _described(pairing, highlight.strip(" ,"))
    points = pairing.points if highlighted is None else pairing.points.take(highlighted)
    dividers = pairing.dividers(choice)
    quadrants = stats.count_quadrants(points.values[0], points.values[1], points.same, dividers)
    return Congruence(pairing, dividers, highlighted, quadrants, spearman, trend)


def raw_congruence(scope: Scope, x: str, y: str) -> Congruence:
    return congruence(pair(scope, as_given(x), as_given(y)))


@remembered
def _described(
    pairing: Pairing, highlight: str
) -> tuple[BoolArray | None, Correlations, tuple[float, float] | None]:
    points, highlighted = pairing.points, None
    if highlight:
        marked = recordings_matching(points.catalogue, highlight)
        highlighted = marked[points.questioned] | marked[points.known]
        points = points.take(highlighted)
    x, y = points.values
    return highlighted, stats.correlations(x, y, points.same), stats.trend_line(x, y)


def recordings_matching(catalogue: Catalogue, terms: str) -> BoolArray:
    """A speaker's name means that speaker. Any other term is part of a name, or a wildcard."""
    speakers = {speaker.casefold() for speaker in catalogue.speaker.values}
    text = clean(terms).casefold()
    wanted = {text} if text in speakers else {term.strip() for term in text.split(",")} - {""}
    marked = catalogue.of_speakers(list(wanted & speakers))
    for term in wanted - speakers:
        wildcard = term if {"*", "?"} & set(term) else f"*{term}*"
        pattern = re.compile(fnmatch.translate(wildcard.replace("[", "[[]")))
        marked |= np.array([bool(pattern.match(name.casefold())) for name in catalogue.names])
        marked |= catalogue.of_speakers(
            [name for name in speakers if wildcard == term and pattern.match(name)]
        )
    return marked


def position_text(position: Position) -> str:
    def in_cloud(share: float | None, kind: str) -> str:
        if share is None:
            return f"the {kind} points are too few or too flat to judge by"
        if share == 0:
            return f"outside the {kind} cloud"
        where = "at the margin of" if share < stats.MARGIN_SHARE else "inside"
        return f"{where} the {kind} cloud ({percent(share, 0)} lie further out)"

    place = "On a divider"
    if position.quadrant:
        agreement = "congruent" if position.congruent else "incongruent"
        place = f"{QUADRANT_NAMES[position.quadrant].capitalize()}, {agreement}"
    scrutiny = position.congruent is False or position.inside_a_cloud is False
    return (
        f"{place}; "
        f"{in_cloud(position.same_further, 'same-speaker')}; "
        f"{in_cloud(position.different_further, 'different-speaker')}."
        + (" This calls for scrutiny." if scrutiny else "")
    )
