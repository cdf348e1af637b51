"""A computed case's line-ups in one system."""

from dataclasses import dataclass

from workbench.charts.lineup import lineup_chart, lr_by_rank_chart
from workbench.charts.placing import Placed, place
from workbench.charts.sheet import Sheet
from workbench.charts.tables import every_lr_sheet, lineup_sheet
from workbench.core.errors import Undefined
from workbench.core.progress import Progress
from workbench.core.wording import listed, lr_text
from workbench.pages.congruence import selected_speakers
from workbench.pages.overview import loaded_scope
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.lineup_facts import lineup_facts, lineups_of
from workbench.study.casework.why_held import why_held
from workbench.study.methods.case_lineup import Lineup, rank_text
from workbench.study.model.study import Study
from workbench.study.storage.document import View
from workbench.study.storage.recomputing import stored_result
from workbench.study.storage.results import Results
from workbench.study.validation.congruence import position_text


@dataclass(frozen=True)
class ShownLineup:
    lineup: Lineup
    heading: str
    scores: Placed
    sheet: Sheet


@dataclass(frozen=True)
class LineupPage:
    """`shown` is the plain line-up, and then the normalised one if the reported LR has it."""

    shown: list[ShownLineup]
    lrs: Placed
    facts: dict[str, str]
    every_lr: Sheet


def lineup_page(
    study: Study, view: View, results: Results, system: str | None, progress: Progress
) -> LineupPage:
    case = view.cell(study)
    loaded_scope(study, case, progress)
    if case is None:
        raise Undefined("A line-up needs a case: a questioned recording and a suspect.")
    result = stored_result(study, case, results, progress)
    lineup = result.lineup(system if system and system in result.systems else "")
    is_reported = result.method.uses_foils and lineup.system == result.system
    lineups = lineups_of(result.reported) if is_reported else [lineup]
    facts = lineup_facts(result.setup.scope, lineup)
    if is_reported and why_held(result.reported):
        facts = {f"Why the reported LR is {lr_text(result.lr)}": why_held(result.reported)} | facts
    if lineup.missing:
        facts["Without a score"] = listed(lineup.missing, 20)
    if lineup.system == result.system:
        for other, position in result.positions.items():
            facts[f"Case point with {other}"] = position_text(position)
    selected = selected_speakers(study, view, progress)
    shown = [
        ShownLineup(
            lineup=system_lineup,
            heading=_heading(system_lineup, result if is_reported else None),
            scores=place(lineup_chart(system_lineup, study.inputs, selected)),
            sheet=lineup_sheet(system_lineup),
        )
        for system_lineup in lineups
    ]
    lrs = place(lr_by_rank_chart(lineups, result.lineup_method.name))
    return LineupPage(shown, lrs, facts, every_lr_sheet(result))


def _heading(lineup: Lineup, reporting: CaseResult | None) -> str:
    parts = [
        "Normalised" if lineup.normalised else "Plain",
        rank_text(lineup),
        f"LR {lr_text(lineup.lr)}",
    ]
    if reporting is None:
        parts.append("a cross-check")
    elif lineup.lr == reporting.lr:
        parts.append("reported")
    return " · ".join(parts)
