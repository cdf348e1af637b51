"""A case's LRs side by side, by system and method."""

from collections.abc import Sequence

from workbench.core.errors import Undefined
from workbench.core.name_marking import Names
from workbench.study.casework.case_result import CaseResult
from workbench.study.methods.case_lineup import line_up
from workbench.study.methods.registry import method_of, output_name
from workbench.study.model.choices import Output


def cross_checks(
    result: CaseResult, outputs: Sequence[Output] = ()
) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
    """Return the titles and the rows of a table of every LR, or of those of `outputs`."""
    shown = outputs or result.setup.outputs
    headings = tuple(dict.fromkeys(map(_heading, shown)))
    rows = []
    for systems in dict.fromkeys(output.systems for output in shown):
        cells = dict.fromkeys(headings, "")
        for output in shown:
            if output.systems == systems:
                outcome = result.outcomes.get(output)
                cells[_heading(output)] = outcome.text() if outcome else "none"
        if len(systems) > 1:
            rows.append((f"fusion of {', '.join(systems)}", "", *cells.values()))
        else:
            rows.append((systems[0], _rank(result, systems[0]), *cells.values()))
    return ("System", "Rank", *headings), tuple(rows)


def _heading(output: Output) -> str:
    method = method_of(output)
    return method.heading or method.name.capitalize()


def _rank(result: CaseResult, system: str) -> str:
    try:
        return line_up(result.setup.evidence, system).placing.text()
    except Undefined:
        return "none"


def why_missing(
    result: CaseResult, names: Names | None = None, outputs: Sequence[Output] = ()
) -> list[str]:
    """Say why each missing LR is missing, giving each reason once. A report passes its `names`."""
    missing: dict[str, list[str]] = {}
    outputs = outputs or [one for one in result.missing if not method_of(one).variant]
    for output, reason in result.missing.items():
        if output in outputs:
            text = reason.worded(names) if names else str(reason)
            missing.setdefault(text, []).append(output_name(output))
    return [f"No LR for {'; '.join(lacking)}. {reason}" for reason, lacking in missing.items()]
