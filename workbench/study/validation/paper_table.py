"""Table 1 of van Leeuwen and Brümmer (2011), on the lab's own data."""

from contextlib import suppress
from itertools import product

from workbench.core.errors import Undefined
from workbench.core.progress import Progress, silent, steps
from workbench.study.data.scope import Scope
from workbench.study.data.sets import class_counts
from workbench.study.methods.linear import LINEAR_PUBLISHED
from workbench.study.methods.lineup import LINEUP_PUBLISHED, LINEUP_UNBOUNDED
from workbench.study.model.study import Study
from workbench.study.validation.splits import Group, Split, groups
from workbench.study.validation.validation_table import ValidationRow, validation_row

_METHODS = (LINEAR_PUBLISHED, LINEUP_UNBOUNDED, LINEUP_PUBLISHED)
ABOUT_THE_PAPERS_TABLE = (
    "These are the three methods of van Leeuwen and Brümmer (2011), in their order and under this "
    "program's names. The paper calls them linear, line-up and bounded. e= is the EER in per "
    "cent, and log is the natural logarithm. The paper calibrated on another evaluation's data. "
    "Here the speakers are left out in turn, unless there is a separate calibration set."
)


def paper_rows(
    study: Study, scope: Scope, progress: Progress = silent
) -> list[tuple[str, ValidationRow]]:
    """Return the rows with their labels. Like the paper's, they keep the sexes apart."""
    parts: list[tuple[Group | None, Scope]] = []
    if scope.sex:
        with suppress(Undefined):
            parts += [
                one
                for one in groups(scope, Split(scope.sex))
                if class_counts(one[1], study.system_names[0])[0]
            ]
    wanted = list(product(study.system_names, parts or [(None, scope)], _METHODS))
    return [
        (
            f"{group.name}: {method.name}" if group else method.name,
            validation_row(group_scope, method.output((system,)), group, step),
        )
        for (system, (group, group_scope), method), step in steps(wanted, progress)
    ]
