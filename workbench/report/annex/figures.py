"""The annex's figures. Each shows what a check looked at, so that none can contradict one."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.charts.congruence import Star, congruence_chart, spearman_text
from workbench.charts.lineup import lineup_chart
from workbench.charts.validation import tippett_chart
from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress, steps
from workbench.report import explanations
from workbench.report.annex.numbering import Numbering
from workbench.report.blocks import Block, Figure, Paragraph
from workbench.report.case.material import Material
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.lineup_facts import lineups_of
from workbench.study.data.scope import Scope
from workbench.study.methods.case_lineup import rank_text
from workbench.study.storage.checked_cells import CheckedCell
from workbench.study.validation.congruence import raw_congruence
from workbench.study.validation.validation_table import ValidationRow

_CHECKS_OF_TWO_SYSTEMS = ("systems_agree", "clouds")
_MOST_NAMED_STARS = 12
_Computed = list[tuple[CheckedCell, CaseResult]]


def lineup_figures(material: Material, result: CaseResult) -> Iterator[Block]:
    for lineup in lineups_of(result.reported):
        score = "normalised score" if lineup.normalised else "score"
        caption = f"The suspect among the foils, by the {score} of {lineup.system}."
        chart = lineup_chart(lineup, material.study.inputs)
        chart = replace(chart, y=replace(chart.y, title=score.capitalize()))
        yield Figure(chart, f"{caption} {rank_text(lineup)}.", 1.9)


def validation_figures(numbering: Numbering, most_sets: int, progress: Progress) -> Iterator[Block]:
    """Where not every set can be drawn, those with a failed check of two systems come first."""
    computed = {
        scope: [(one, one.result) for one in cells if isinstance(one.result, CaseResult)]
        for scope, cells in numbering.sets.items()
    }
    scopes = [scope for scope in computed if computed[scope]]
    scopes.sort(key=lambda scope: not _doubted_pairs(computed[scope]))
    for scope, _ in steps(scopes[:most_sets], progress):
        yield from _tippett(numbering, scope, computed[scope])
        for systems in _doubted_pairs(computed[scope]) or _any_pair(computed[scope]):
            yield from _congruence(numbering, scope, computed[scope], systems)
    if undrawn := [numbering.set_name(scope) for scope in scopes[most_sets:]]:
        yield Paragraph(
            f"For want of room, there are no plots of {', '.join(undrawn)}. The program draws "
            "them from the study.",
            small=True,
        )


def _tippett(numbering: Numbering, scope: Scope, computed: _Computed) -> Iterator[Block]:
    _, result = computed[0]
    performance = attempt(result.validation)
    if not isinstance(performance, Undefined):
        row = ValidationRow(result.setup.reported, None, scope, performance)
        chart = tippett_chart([row], result.lr if len(computed) == 1 else None)
        caption = f"Tippett plot of {numbering.set_name(scope)}. {explanations.TIPPETT}"
        yield Figure(chart, caption, 2.7)


def _doubted_pairs(computed: _Computed) -> list[tuple[str, str]]:
    """Return each pair of systems that a failed check names."""
    pairs = []
    for checked, result in computed:
        for check in checked.attention:
            if check.id in _CHECKS_OF_TWO_SYSTEMS:
                values = dict(check.findings[0].values)
                named = values.get("others") or values["systems"]
                assert isinstance(named, tuple)
                first = str(values.get("system", result.system))
                others = [name for name in named if name != first] or list(result.positions)[:1]
                pairs += [(first, other) for other in others]
    return list(dict.fromkeys(pairs))


def _any_pair(computed: _Computed) -> list[tuple[str, str]]:
    """Without a check of two systems, a plot of them could only mislead."""
    return [
        (result.system, other)
        for checked, result in computed
        for check in checked.checks
        if check.id == "systems_agree" and check.status == "passed"
        for other in result.positions
    ][:1]


def _congruence(
    numbering: Numbering, scope: Scope, computed: _Computed, systems: tuple[str, str]
) -> Iterator[Block]:
    agreement = attempt(raw_congruence, scope, *systems)
    if isinstance(agreement, Undefined):
        return
    stars, is_named = [], numbering.material.is_grid and len(computed) <= _MOST_NAMED_STARS
    for checked, result in computed:
        x, y = (attempt(result.setup.evidence.score, system) for system in systems)
        if not isinstance(x, Undefined) and not isinstance(y, Undefined):
            label = str(numbering.number(checked)) if is_named else ""
            stars.append(Star(label, (x, y), active=True))
    caption = (
        f"The scores of {' and '.join(systems)} in {numbering.set_name(scope)}, with the dividers "
        f"that the checks use. {explanations.CONGRUENCE} "
        f"{spearman_text(agreement.spearman, agreement.quadrants)}. "
        f"{' '.join(_by_the_checks(numbering, computed))}"
    )
    yield Figure(replace(congruence_chart(agreement, stars), numbers=None), caption, 4.0)


def _by_the_checks(numbering: Numbering, computed: _Computed) -> Iterator[str]:
    material = numbering.material
    for check_id in _CHECKS_OF_TWO_SYSTEMS:
        failing = [one for one, _ in computed if any(c.id == check_id for c in one.attention)]
        if failing:
            which = f" for No. {numbering.which(failing)}" if material.is_grid else ""
            yield f"Check {material.letters[check_id]} was not passed{which}."
    findings = (
        finding for one, _ in computed for check in one.checks for finding in check.findings
    )
    if any(finding.id == "systems_undecided" for finding in findings):
        yield (
            "A star just across a divider is no disagreement: a system whose own LR lies between "
            "1/3 and 3 points neither way."
        )
