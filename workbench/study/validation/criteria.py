"""The lab's acceptance criteria, judged on rows of the validation table."""

from dataclasses import dataclass

from workbench.study.model.choices import Limit
from workbench.study.validation.table import ValidationRow


@dataclass(frozen=True)
class Verdict:
    """`met` is None where the row has no value to judge."""

    row: ValidationRow
    limit: Limit
    met: bool | None


def verdicts(limits: tuple[Limit, ...], rows: list[ValidationRow]) -> list[Verdict]:
    found = []
    for row in rows:
        for limit in limits:
            if limit.applies_to(row.output):
                value = row.value(limit.metric)
                found.append(Verdict(row, limit, None if value is None else value < limit.below))
    return found
