"""The cases and typed points that belong on a congruence plot."""

from dataclasses import dataclass

import numpy as np

from workbench.core.errors import Undefined, UserError
from workbench.core.progress import Progress, silent
from workbench.stats.congruence import Point
from workbench.study.congruence import Pairing
from workbench.study.document import Document
from workbench.study.matching import scope_of
from workbench.study.model import SIDES, Case, Output
from workbench.study.scope import Scope, meeting
from workbench.study.setup import require_score
from workbench.study.verify import stored_result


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
            continue  # the Case panel says what this case lacks
    for point in document.study.points:
        values = dict(point.values)
        if all(axis in values for axis in pairing.axes):
            found.append(Star(point.label, (values[pairing.axes[0]], values[pairing.axes[1]])))
    return found


def _same_conditions(one: Scope, other: Scope) -> bool:
    """Criteria that are written differently may still choose the same recordings."""
    catalogue = one.catalogue
    on_side = {"questioned": catalogue.questioned, "known": catalogue.known & catalogue.scored}
    return all(
        np.array_equal(
            *(
                meeting(catalogue, scope.conditions.on(side))[on_side[side]]
                for scope in (one, other)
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
