"""The one line-up that a computed case shows."""

from dataclasses import dataclass

from workbench.charts.lineup import lineup_chart
from workbench.charts.placing import Placed, place
from workbench.core.errors import Undefined
from workbench.core.progress import Progress
from workbench.pages.congruence import selected_speakers
from workbench.pages.overview import loaded_scope
from workbench.study.casework.case_result import CaseResult
from workbench.study.methods.case_lineup import Lineup, rank_text
from workbench.study.model.case import Case
from workbench.study.model.study import Study
from workbench.study.storage.document import View
from workbench.study.storage.recomputing import stored_result
from workbench.study.storage.results import Results


@dataclass(frozen=True)
class LineupPage:
    """`bearing` says what the line-up has to do with the reported LR."""

    lineup: Lineup
    heading: str
    bearing: str
    scores: Placed


def computed_case(
    study: Study, case: Case | None, results: Results, progress: Progress
) -> CaseResult:
    loaded_scope(study, case, progress)
    if case is None:
        raise Undefined("A line-up needs a case: a questioned recording and a suspect.")
    return stored_result(study, case, results, progress)


def lineup_page(study: Study, view: View, results: Results, progress: Progress) -> LineupPage:
    result = computed_case(study, view.cell(study), results, progress)
    lineup = _deciding_lineup(result)
    selected = selected_speakers(study, view, progress)
    chart = lineup_chart(lineup, study.inputs, selected, named=True)
    heading = f"{rank_text(lineup)} in the {basis_of(lineup)} line-up of {lineup.system}"
    return LineupPage(lineup, heading, _bearing(result), place(chart))


def basis_of(lineup: Lineup) -> str:
    return "normalised" if lineup.normalised else "plain"


def _deciding_lineup(result: CaseResult) -> Lineup:
    """Return the line-up that gave the reported LR, or else the plain one."""
    reported = result.reported
    is_normalised = result.setup.reported.basis == "normalised" or reported.held_by == "normalised"
    if is_normalised and reported.normalised and reported.normalised.lineup:
        return reported.normalised.lineup
    return result.lineup()


def _bearing(result: CaseResult) -> str:
    if not result.method.uses_foils:
        return f"The reported LR does not come from this rank: its method is {result.method.name}."
    match result.reported.held_by:
        case "linear":
            return "The reported LR is weaker than this rank would give: the score limits it."
        case "disagreement":
            return "The reported LR does not come from this rank: the calculations do not agree."
    return "The reported LR comes from this rank."
