"""The lab's acceptance criteria, judged on rows of the validation table."""

from dataclasses import dataclass

from workbench.core.progress import Progress, part, silent, steps
from workbench.study.data.scope import study_scope
from workbench.study.model.choices import Limit
from workbench.study.model.names import limit_text, metric_text
from workbench.study.model.study import Study
from workbench.study.validation.table import ValidationRow, validation_row


@dataclass(frozen=True)
class Verdict:
    """`met` is None where the row has no value to judge."""

    row: ValidationRow
    limit: Limit
    met: bool | None

    @property
    def outcome(self) -> str:
        return {True: "Met", False: "Not met", None: "Not judged"}[self.met]


def verdicts(limits: tuple[Limit, ...], rows: list[ValidationRow]) -> list[Verdict]:
    found = []
    for row in rows:
        for limit in limits:
            if limit.applies_to(row.output):
                value = row.value(limit.metric)
                found.append(Verdict(row, limit, None if value is None else value < limit.below))
    return found


def chosen_rows(study: Study, progress: Progress = silent) -> list[ValidationRow]:
    """Validate the methods that the lab chose, under the study's own conditions."""
    scope = study_scope(study, part(progress, 0, 0.1))
    return [
        validation_row(scope, output, None, step)
        for output, step in steps(study.validation.methods, part(progress, 0.1, 1))
    ]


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
