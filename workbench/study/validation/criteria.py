"""The lab's acceptance criteria, judged on rows of the validation table."""

from dataclasses import dataclass

from workbench.core.progress import Progress, part, silent
from workbench.study.data.scope import study_scope
from workbench.study.model.choices import Limit
from workbench.study.model.names import limit_text, metric_text
from workbench.study.model.study import Study
from workbench.study.validation.table import ValidationRow, validation_rows


@dataclass(frozen=True)
class Verdict:
    """`met` is None where the row has no value to judge."""

    row: ValidationRow
    limit: Limit
    met: bool | None

    @property
    def outcome(self) -> str:
        if self.row.is_of_too_few:
            return "Not validated"
        return {True: "Met", False: "Not met", None: "Not judged"}[self.met]


def verdicts(limits: tuple[Limit, ...], rows: list[ValidationRow]) -> list[Verdict]:
    return [
        Verdict(row, limit, _is_met(limit, row))
        for row in rows
        for limit in limits
        if limit.applies_to(row.output)
    ]


def _is_met(limit: Limit, row: ValidationRow) -> bool | None:
    """With both sexes, each must meet it. One that is not validated does not fail the other."""
    value = row.value(limit.metric)
    as_a_whole = None if value is None or row.is_of_too_few else value < limit.below
    of_sexes = [_is_met(limit, one) for one in row.by_sex if not one.is_of_too_few]
    outcomes = [as_a_whole, *of_sexes]
    if len(of_sexes) < len(row.by_sex):
        outcomes = of_sexes or [as_a_whole, None]
    return False if False in outcomes else None if None in outcomes else True


def chosen_rows(study: Study, progress: Progress = silent) -> list[ValidationRow]:
    """Validate the methods that the lab chose, under the study's own conditions."""
    scope = study_scope(study, part(progress, 0, 0.1))
    rows = validation_rows(scope, study.validation.methods, None, part(progress, 0.1, 1))
    return [row for row in rows if row.group is None]


def outcome_text(limits: tuple[Limit, ...], rows: list[ValidationRow]) -> str:
    """Sum up what a conclusion rests on. If this changes, the conclusion must be confirmed."""
    lines = []
    for row in rows:
        judged = [
            f"{limit_text(one.limit)} {one.outcome.lower()}" for one in verdicts(limits, [row])
        ]
        lines.append(f"{row.name}: {'; '.join([f'Cllr {_cllr(row)}', *judged])}.")
    return "\n".join(lines)


def _cllr(row: ValidationRow) -> str:
    return metric_text("cllr", row.value("cllr"))
