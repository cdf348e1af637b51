"""Putting findings into words, from a file of templates."""

import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from string import Formatter
from typing import Any

from workbench.core.name_marking import AS_THEY_ARE, Names
from workbench.core.shipped import shipped
from workbench.core.wording import (
    counted,
    decimal,
    listed,
    lr_span,
    lr_text,
    quoted,
    score_text,
    two_figures,
)
from workbench.study.methods.registry import METHODS
from workbench.study.model.choices import Limit
from workbench.study.model.display_names import limit_text, metric_text
from workbench.study.model.findings import Finding

_NUMBERS: dict[str, Callable[[float], str]] = {
    "lr": lr_text,
    "figures": two_figures,
    "score": score_text,
    "decimal": decimal,
    "decimal 1": partial(decimal, decimals=1),
    "tenths": lambda number: f"{round(number, 1):g}",
}


@dataclass(frozen=True)
class Phrasebook:
    titles: dict[str, str]
    findings: dict[str, str]
    choices: dict[str, dict[str, str]]
    titles_in_json: dict[str, str] = field(default_factory=dict)

    def sentence(self, finding: Finding, names: Names = AS_THEY_ARE) -> str:
        values = {"remark": finding.remark, **dict(finding.values)}
        return _Writer(self, values, names).format(self.findings[finding.id], **values)


@cache
def phrasebook(name: str = "checks") -> Phrasebook:
    return Phrasebook(**tomllib.loads(shipped(f"resources/{name}.toml").read_text("utf-8")))


def findings_text(findings: Iterable[Finding], names: Names = AS_THEY_ARE) -> str:
    return " ".join(phrasebook().sentence(finding, names) for finding in findings)


def check_title(check: str) -> str:
    return phrasebook().titles.get(check, check)


def title_in_json(check: str) -> str:
    return phrasebook().titles_in_json.get(check) or check_title(check)


class _Writer(Formatter):
    """Writes each of a finding's values in the form that its template asks for."""

    def __init__(self, book: Phrasebook, values: dict[str, Any], names: Names) -> None:
        self._book, self._values, self._names = book, values, names

    def format_field(self, value: Any, format_spec: str) -> str:
        form, values = format_spec, self._values
        if form in _NUMBERS:
            return _NUMBERS[form](float(value))
        if form == "whose" and "recording" in values:
            return self._names.name(values["recording"])
        if form in self._book.choices:
            key = value if isinstance(value, str) else "yes" if value else "no"
            return self._book.choices[form][key]
        if form in ("value", "values", "amount"):
            return self._of_a_column(value, form)
        match form.split():
            case ["#", "on", "side"]:
                return counted(value, f"{values['side']} recording")
            case ["#", noun]:
                return counted(value, noun)
            case ["list", *most]:
                return listed(value, *map(int, most))
            case ["block"]:
                return " + ".join(map(self._names.name, value))
            case ["or"]:
                return " or ".join(value)
            case ["unit"]:
                return f" {value}".rstrip()
            case ["words"]:
                return self._names.words(value)
            case ["span"]:
                return lr_span((value, values["high"]))
            case ["deviations"]:
                way = "higher" if float(value) > 0 else "lower"
                return f"{decimal(abs(float(value)), 1)} standard deviations {way}"
            case ["limit"]:
                return limit_text(Limit(values["metric"], value))
            case ["metric"]:
                return metric_text(values["metric"], float(value))
            case ["kind"]:
                return METHODS[value].kind or METHODS[value].name
        return format(value, form)

    def _of_a_column(self, value: str | tuple[str, ...], form: str) -> str:
        each = (value,) if isinstance(value, str) else value
        if self._names.values(self._values["column"], each) is None:
            return "others" if form == "values" else "not printed"
        return " and ".join(map(quoted, each)) if form == "value" else listed(each, 4)
