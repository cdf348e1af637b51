"""What a failed check found, in plain words."""

from typing import Any

from workbench.report.statement.writing import Writing
from workbench.study.casework.checks.check import Check
from workbench.study.model.display_names import is_rate
from workbench.study.model.findings import Finding

# These only give an expert the numbers behind another finding of their check.
FOR_THE_ANNEX = ("bias_counted", "bias_unchecked", "at_worst")


def plain_findings(writing: Writing, check: Check) -> str:
    words, sentences = writing.words, []
    for finding in check.findings:
        if (name := f"findings.{finding.id}") in words:
            fields = {field: _field(writing, finding, field) for field in words.fields_of(name)}
            sentences.append(words(name, **fields))
        elif finding.id not in FOR_THE_ANNEX:
            sentences.append(words("warnings.see_annex"))
    return " ".join(dict.fromkeys(sentences))


def _field(writing: Writing, finding: Finding, field: str) -> str:
    words = writing.words
    values: dict[str, Any] = dict(finding.values)
    match field:
        case "whose" | "recording" if "recording" in values:
            return writing.recording(values["recording"])
        case "whose":
            return words(f"terms.{values['side']}")
        case "questioned_block" | "known_block":
            return " + ".join(map(writing.recording, values[field]))
        case "when":
            return words("terms.after_seen" if values["dated"] else "terms.perhaps_after_seen")
        case "fate":
            return words("terms.still_counted" if values["kept"] else "terms.left_out")
        case "points" | "points_away":
            is_same = bool(values["same"]) == (field == "points")
            return words("terms.same" if is_same else "terms.different")
        case "metric" | "measure" | "what":
            return words(f"terms.{values[field]}")
        case "column":
            return column_name(writing, values[field])
        case "value" | "questioned" | "suspect" if "column" in values:
            return _of_a_column(writing, values["column"], values[field])
        case "value" | "below" if "metric" in values:
            return _metric(writing, values["metric"], float(values[field]))
        case "lr" | "low" | "high" if field == "lr" or finding.id == "outside_range":
            return words.lr(float(values[field]))
    value = values[field]
    if isinstance(value, str | tuple):
        return value if isinstance(value, str) else words.listed(value)
    return f"{words.number(f'{value:,g}')} {values.get('unit') or ''}".strip()


def column_name(writing: Writing, column: str) -> str:
    """A lab's own columns keep their names."""
    return writing.words("terms.measured_band") if column == "measured_band" else column


def _of_a_column(writing: Writing, column: str, value: str | tuple[str, ...]) -> str:
    if writing.material.names.hides(column):
        return writing.words("page.not_printed")
    return value if isinstance(value, str) else writing.words.listed(value)


def _metric(writing: Writing, metric: Any, value: float) -> str:
    words = writing.words
    if is_rate(metric):
        return words("numbers.percent", number=words.number(f"{100 * value:.3g}"))
    return words.number(f"{value:.3g}")
