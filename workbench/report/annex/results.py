"""A row for each result, with the calculations that it was made from."""

from collections.abc import Callable, Iterator

from workbench.core.errors import Undefined, attempt
from workbench.core.wording import listed, lr_text, score_text, two_figures
from workbench.report import explanations
from workbench.report.annex.numbering import Numbering
from workbench.report.blocks import Block, Heading, Paragraph, Subheading, Table
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.agreement import system_lr
from workbench.study.casework.lineup_facts import lineups_of
from workbench.study.casework.lr_limits import lr_limits
from workbench.study.methods.method import Outcome
from workbench.study.methods.registry import output_name

_HELD_BY = {
    "normalised": "The normalised LR is weaker than the plain one, and is reported.",
    "linear": "The score's own linear LR is weaker than the line-up's, and is reported.",
    "disagreement": "The calculations do not point the same way, so an LR of 1 is reported.",
}


def results_section(numbering: Numbering) -> Iterator[Block]:
    material = numbering.material
    yield Heading("Results")
    if material.results:
        method = output_name(material.results[0].setup.reported)
        multiplied = f" {explanations.NOT_TO_BE_MULTIPLIED}" if material.is_grid else ""
        yield Paragraph(
            f"System and method: {method}. The ceiling is the highest LR that it could have given "
            "with this validation set. The interval is an approximate 95% one over other "
            f"validation speakers, so it can pass the ceiling.{multiplied}"
        )
    yield _reported(numbering)
    if any(len(lineups_of(result.reported)) > 1 for result in material.results):
        yield Paragraph("The first rank is plain, and the second normalised.", small=True)
    notes = (
        (checked, note)
        for checked in material.checked_cells
        for note in (
            [f"There is no LR. {checked.result.worded(material.names)}"]
            if isinstance(checked.result, Undefined)
            else _notes(checked.result)
        )
    )
    yield from (Paragraph(note, small=True) for note in numbering.attributed(notes))
    if material.results:
        yield from _by_system(numbering)


def _lr(outcome: Outcome | None) -> str:
    return two_figures(outcome.lr) if outcome else ""


def _part(result: CaseResult, basis: str) -> str:
    """Only a cautious LR is made from others."""
    is_cautious = result.setup.reported.basis == "cautious"
    return _lr(getattr(result.reported, basis)) if is_cautious else ""


_COLUMNS: dict[str, Callable[[CaseResult], str]] = {
    "Rank": lambda result: "; ".join(
        lineup.placing.text() for lineup in lineups_of(result.reported)
    ),
    "Plain LR": lambda result: _part(result, "plain"),
    "Norm. LR": lambda result: _part(result, "normalised"),
    "Linear LR": lambda result: _part(result, "linear"),
    "Interval": lambda result: " to ".join(map(two_figures, result.interval or ())),
    "Ceiling": lambda result: two_figures(limits[1]) if (limits := lr_limits(result)) else "",
}
_WIDTHS = {"Rank": 1.6, "Interval": 1.35, "Ceiling": 0.8}


def _reported(numbering: Numbering) -> Table:
    material, rows = numbering.material, []
    columns = {title: of for title, of in _COLUMNS.items() if any(map(of, material.results))}
    for checked in material.checked_cells:
        result, cell = checked.result, checked.cell
        rows.append(
            (
                str(numbering.number(checked)),
                *map(material.names.block, (cell.questioned, cell.suspect)),
                checked.lr_text,
                *("" if isinstance(result, Undefined) else of(result) for of in columns.values()),
            )
        )
    titles = ("No.", "Questioned", "Suspect", "Reported LR", *columns)
    widths = (0.45, 1.6, 1.6, 1.4, *(_WIDTHS.get(title, 0.75) for title in columns))
    return Table(titles, tuple(rows), widths, numeric_from=3, small=True, strong=(3,))


def _notes(result: CaseResult) -> Iterator[str]:
    reported = result.reported
    if reported.held_by:
        yield _HELD_BY[reported.held_by]
    if reported.bounds and reported.lr != reported.unbounded:
        yield "The LR is at the bound that the validation set can support."
    if any(lineup.is_limited() for lineup in lineups_of(reported)):
        yield "A line-up LR is limited to what a validation set of this size can show."
    if result.setup.reported.basis == "cautious" and reported.normalised is None:
        yield "The validation set has too few scores to normalise, so the LR lacks that safeguard."
    if result.no_interval:
        yield f"No interval. {result.no_interval}"
    yield from result.about_blocks()
    yield from result.notes


def _by_system(numbering: Numbering) -> Iterator[Block]:
    material = numbering.material
    rows = tuple(
        (str(numbering.number(checked)), *(_of_system(result, name) for name in result.systems))
        for checked in material.checked_cells
        if isinstance(result := checked.result, CaseResult)
    )
    titles = [f"{system.name} ({system.meaning.unit})" for system in material.study.systems]
    typed = [system for system, _ in material.case.typed_scores]
    yield Subheading("Each system's score")
    yield Paragraph(
        "Beside each score stands that system's own LR: the plain linear one or, failing that, "
        "the line-up's. These serve the checks, and are no further evidence."
        + (f" Typed in by the examiner: the score of {listed(typed, 20)}." if typed else "")
    )
    yield Table(("No.", *titles), rows, (0.3, *[2.0] * len(titles)), small=True)


def _of_system(result: CaseResult, system: str) -> str:
    score, lr = attempt(result.setup.evidence.score, system), system_lr(result, system)
    if isinstance(score, Undefined):
        return "no score"
    return f"{score_text(score)}; {'no LR' if lr is None else f'LR {lr_text(lr)}'}"
