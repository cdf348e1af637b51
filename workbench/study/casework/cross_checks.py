"""A case's LRs side by side, by system and method."""

from workbench.core.errors import Undefined
from workbench.core.name_marking import Names
from workbench.study.casework.case_result import CaseResult
from workbench.study.methods.case_lineup import line_up
from workbench.study.methods.registry import method_of, output_name
from workbench.study.model.choices import Output


def cross_checks(
    result: CaseResult, *, brief: bool = False
) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
    """Return the titles and the rows of a table of every LR. A `brief` one fits a panel."""
    shown = [output for output in result.setup.outputs if not (brief and method_of(output).variant)]
    headings = tuple(dict.fromkeys(map(_heading, shown)))
    rows = []
    for systems in dict.fromkeys(output.systems for output in shown):
        cells = dict.fromkeys(headings, "")
        for output in shown:
            if output.systems == systems:
                outcome = result.outcomes.get(output)
                cells[_heading(output)] = outcome.text(fraction=not brief) if outcome else "none"
        if brief:
            rows.append(("fusion" if len(systems) > 1 else systems[0], *cells.values()))
        elif len(systems) > 1:
            rows.append((f"fusion of {', '.join(systems)}", "", *cells.values()))
        else:
            rows.append((systems[0], _rank(result, systems[0]), *cells.values()))
    if brief:
        return ("", *(heading.split()[0] for heading in headings)), tuple(rows)
    return ("System", "Rank", *headings), tuple(rows)


def _heading(output: Output) -> str:
    method = method_of(output)
    return method.heading or method.name.capitalize()


def _rank(result: CaseResult, system: str) -> str:
    try:
        return line_up(result.setup.evidence, system).placing.text()
    except Undefined:
        return "none"


def why_missing(result: CaseResult, names: Names | None = None) -> list[str]:
    """Say why each missing LR is missing, giving each reason once. A report passes its `names`."""
    missing: dict[str, list[str]] = {}
    for output, reason in result.missing.items():
        if not method_of(output).variant:
            text = reason.worded(names) if names else str(reason)
            missing.setdefault(text, []).append(output_name(output))
    return [f"No LR for {'; '.join(outputs)}. {reason}" for reason, outputs in missing.items()]
