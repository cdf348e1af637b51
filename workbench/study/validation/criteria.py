"""The lab's acceptance criteria, judged on rows of the validation table."""

import math
import re
from dataclasses import dataclass
from typing import Literal

from workbench.core.progress import Progress, part, silent
from workbench.core.wording import listed
from workbench.study.data.scope import study_scope
from workbench.study.methods.registry import output_name
from workbench.study.model.choices import Limit
from workbench.study.model.display_names import is_rate, limit_text, metric_text
from workbench.study.model.study import JudgedMethod, Study, ValidationDetails
from workbench.study.validation.validation_table import ValidationRow, validation_rows

_OUTCOMES: dict[bool | None, Literal["met", "not met", "not judged"]] = {
    True: "met",
    False: "not met",
    None: "not judged",
}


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
        outcome = _OUTCOMES[self.met].capitalize()
        return f"{outcome} for {listed(self.sexes)}" if self.sexes else outcome

    @property
    def sexes(self) -> list[str]:
        """Name the sexes for which the outcome holds, unless it holds for all."""
        alike = [row for row in self.row.by_sex if _is_met(self.limit, row) is self.met]
        is_of_all = len(alike) == len(self.row.by_sex)
        return [row.group.name for row in alike if row.group and not is_of_all]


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


def judged(limits: tuple[Limit, ...], rows: list[ValidationRow]) -> tuple[JudgedMethod, ...]:
    """Sum up what a conclusion rests on. If this changes, the conclusion must be confirmed."""
    methods = []
    for row in rows:
        cllr = row.value("cllr")
        criteria = tuple((one.limit, _OUTCOMES[one.met]) for one in verdicts(limits, [row]))
        rounded = round(cllr, 3) if cllr is not None and math.isfinite(cllr) else None
        methods.append(JudgedMethod(row.output, rounded, criteria))
    return tuple(methods)


def judged_text(methods: tuple[JudgedMethod, ...]) -> str:
    lines = []
    for method in methods:
        criteria = [f"{limit_text(limit)} {outcome}" for limit, outcome in method.criteria]
        results = "; ".join([f"Cllr {metric_text('cllr', method.cllr)}", *criteria])
        lines.append(f"{output_name(method.output)}: {results}.")
    return "\n".join(lines)


def was_concluded_on(details: ValidationDetails, methods: tuple[JudgedMethod, ...]) -> bool:
    if not isinstance(details.concluded_on, str):
        return details.concluded_on == methods
    lines = details.concluded_on.splitlines()
    return list(map(_read_from_format_2, lines)) == [
        (method.cllr, [(_bound(limit), outcome) for limit, outcome in method.criteria])
        for method in methods
    ]


def _read_from_format_2(line: str) -> tuple[float | None, list[tuple[str, str]]]:
    cllr = re.search(r": Cllr (\d+\.\d{3})", line)
    criteria = re.findall(r" < (\S+?)%? (met|not met|not judged)(?:;|\.$)", line)
    return float(cllr[1]) if cllr else None, criteria


def _bound(limit: Limit) -> str:
    return f"{limit.below * (100 if is_rate(limit.metric) else 1):g}"
