"""A computed case's line-up in one system."""

from dataclasses import dataclass

from workbench.charts.lineup import lineup_chart, lr_by_rank_chart
from workbench.charts.placing import Placed, place
from workbench.charts.sheet import Sheet
from workbench.charts.tables import lineup_sheet
from workbench.core.errors import Undefined
from workbench.core.progress import Progress
from workbench.core.wording import listed, lr_text
from workbench.pages.congruence import selected_speakers
from workbench.pages.overview import loaded_scope
from workbench.study.casework.cross_checks import cross_checks
from workbench.study.methods.case_lineup import Lineup, lineup_facts, rank_text
from workbench.study.model.study import Study
from workbench.study.record.document import View
from workbench.study.record.recomputing import stored_result
from workbench.study.record.results import Results
from workbench.study.validation.congruence import position_text


@dataclass(frozen=True)
class LineupPage:
    lineup: Lineup
    heading: str
    scores: Placed
    lrs: Placed
    facts: dict[str, str]
    sheets: tuple[Sheet, Sheet]


def lineup_page(
    study: Study, view: View, results: Results, system: str | None, progress: Progress
) -> LineupPage:
    case = study.case(view.case)
    loaded_scope(study, case, progress)
    if case is None:
        raise Undefined("A line-up needs a case: a questioned recording and a suspect.", "new_case")
    result = stored_result(study, case, results, progress)
    lineup = result.lineup(system if system and system in result.systems else "")
    facts = lineup_facts(lineup)
    if lineup.missing:
        facts["Without a score"] = listed(lineup.missing, 20)
    if lineup.system == result.system:
        for other, position in result.positions.items():
            facts[f"Case point with {other}"] = position_text(position)
    use = "reported" if lineup is result.reported.lineup else "a cross-check"
    scores = lineup_chart(lineup, study.inputs, selected_speakers(study, view, progress))
    return LineupPage(
        lineup=lineup,
        heading=f"{rank_text(lineup)} · LR {lr_text(lineup.lr)} · {use}",
        scores=place(scores),
        lrs=place(lr_by_rank_chart(lineup, result.lineup_method.name)),
        facts=facts,
        sheets=(lineup_sheet(lineup), Sheet.of_text(*cross_checks(result))),
    )
