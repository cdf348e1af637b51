"""The cases and typed points that belong on a congruence plot."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from workbench.core.errors import Undefined, UserError
from workbench.core.progress import Progress, silent
from workbench.scores.reading import held_value
from workbench.stats.congruence import Point
from workbench.study.congruence import Pairing
from workbench.study.document import Document
from workbench.study.matching import scope_of
from workbench.study.model import SIDES, Case, Inputs, Output
from workbench.study.scope import Scope, meeting, on_side
from workbench.study.setup import require_score
from workbench.study.stored import stored_result


@dataclass(frozen=True)
class Star:
    label: str
    point: Point
    active: bool = False


def stars(document: Document, pairing: Pairing, progress: Progress = silent) -> list[Star]:
    """Return the active case, other cases with the same conditions, and the typed points."""
    found = []
    for case in document.study.cases:
        try:
            if _same_conditions(scope_of(document.study, case), pairing.scope):
                x, y = (_value(document, case, axis, progress) for axis in pairing.axes)
                found.append(Star(case.name, (x, y), case == document.case))
        except UserError:
            continue  # `why_no_star` tells the active case's reason
    for point in document.study.points:
        values = dict(point.values)
        if all(axis in values for axis in pairing.axes):
            with suppress(UserError):  # the system's scale has changed, and no longer takes it
                x, y = (
                    axis_value(document.study.inputs, axis, values[axis]) for axis in pairing.axes
                )
                found.append(Star(point.label, (x, y)))
    return found


def why_no_star(document: Document, case: Case, pairing: Pairing) -> str:
    try:
        for axis in pairing.axes:
            _value(document, case, axis, silent)
    except UserError as error:
        return f"{case.name} is not on the plot. {error}"
    return ""


def axis_value(inputs: Inputs, axis: Output, typed: float) -> float:
    return (
        held_value(typed, inputs.system(axis.system).meaning) if axis.method == "score" else typed
    )


def _same_conditions(one: Scope, other: Scope) -> bool:
    """Criteria that are written differently may still choose the same recordings."""
    catalogue = one.catalogue
    return not any(
        np.any(
            on_side(catalogue, side)
            & (
                meeting(catalogue, one.conditions.on(side))
                != meeting(catalogue, other.conditions.on(side))
            )
        )
        for side in SIDES
    )


def _value(document: Document, case: Case, axis: Output, progress: Progress) -> float:
    if axis.method == "score":
        return require_score(document.study.inputs, case, axis.system)
    # An LR appears only after Compute, on a plot as anywhere.
    lr = stored_result(document, case, progress).lrs[axis]
    if isinstance(lr, Undefined):
        raise Undefined(str(lr))
    return float(np.log10(lr))
