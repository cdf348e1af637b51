"""What stands behind a case's one answer: its other LRs, and each system's line-ups."""

from dataclasses import dataclass

from workbench.charts.lineup import lineup_chart, lr_by_rank_chart
from workbench.charts.placing import Placed, place
from workbench.charts.sheet import Sheet
from workbench.charts.tables import every_lr_sheet, lineup_sheet
from workbench.core.progress import Progress
from workbench.core.wording import listed, lr_text
from workbench.pages.lineup import basis_of, computed_case
from workbench.study.casework.cross_checks import why_missing
from workbench.study.casework.lineup_facts import lineup_facts, lineups_of
from workbench.study.casework.why_held import why_held
from workbench.study.methods.case_lineup import rank_text
from workbench.study.methods.registry import is_a_variant_on_screen, method_of, output_name
from workbench.study.model.case import Case
from workbench.study.model.study import Study
from workbench.study.storage.results import Results
from workbench.study.validation.congruence import position_text


@dataclass(frozen=True)
class OtherLrs:
    facts: dict[str, str]
    sheet: Sheet


@dataclass(frozen=True)
class SystemLineups:
    """`plots` and `rankings` have the plain line-up, and the normalised one if the LR has it."""

    facts: dict[str, str]
    plots: dict[str, Placed]
    rankings: list[Sheet]


def other_lrs(
    study: Study, case: Case | None, results: Results, variants: bool, progress: Progress
) -> OtherLrs:
    result = computed_case(study, case, results, progress)
    reported = result.setup.reported
    shown = [
        output
        for output in result.setup.outputs
        if variants
        or output.method == reported.method
        or not is_a_variant_on_screen(method_of(output))
    ]
    facts = {
        f"Reported: {output_name(reported)}": (
            f"LR {lr_text(result.lr)}. {why_held(result.reported)}".strip()
        ),
        "Missing": "\n".join(why_missing(result, outputs=shown)),
        "Earlier revisions": "\n".join(result.notes),
    }
    return OtherLrs(facts, every_lr_sheet(result, shown))


def system_lineups(
    study: Study, case: Case | None, results: Results, system: str, progress: Progress
) -> SystemLineups:
    result = computed_case(study, case, results, progress)
    plain = result.lineup(system)
    is_reported = result.method.uses_foils and plain.system == result.system
    lineups = lineups_of(result.reported) if is_reported else [plain]
    facts = {
        f"The {basis_of(lineup)} line-up": f"{rank_text(lineup)}, LR {lr_text(lineup.lr)}."
        for lineup in lineups
    }
    facts |= lineup_facts(result.setup.scope, plain)
    if plain.missing:
        facts["Without a score"] = listed(plain.missing, 20)
    if plain.system == result.system:
        for other, position in result.positions.items():
            facts[f"Case point with {other}"] = position_text(position)
    plots = {"LR against rank": place(lr_by_rank_chart(lineups, result.lineup_method.name))}
    for lineup in lineups:
        chart = lineup_chart(lineup, study.inputs, named=True)
        plots[f"The {basis_of(lineup)} line-up"] = place(chart)
    return SystemLineups(facts, plots, list(map(lineup_sheet, lineups)))
