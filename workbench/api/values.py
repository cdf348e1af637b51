"""Results as plain values under lasting names: the keys of the JSON, and of the API's tables."""

from contextlib import suppress
from dataclasses import asdict, fields
from typing import Any

from workbench.charts.congruence import Star
from workbench.core.errors import Undefined, attempt
from workbench.stats.foils import BiasCheck
from workbench.stats.metrics import Metrics
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import Check
from workbench.study.casework.lineup_facts import lineups_of
from workbench.study.casework.phrasebook import findings_text, title_in_json
from workbench.study.casework.why_held import why_held
from workbench.study.methods.case_lineup import Lineup, line_up
from workbench.study.methods.linear import LINEAR
from workbench.study.methods.lineup import LINEUP_MEASURED
from workbench.study.methods.normalised_case import normalised_evidence
from workbench.study.methods.registry import answered, method_of, output_name
from workbench.study.model.display_names import conditions_text, limit_text, output_unit
from workbench.study.model.study import Study
from workbench.study.validation.comparing import Difference
from workbench.study.validation.congruence import Congruence
from workbench.study.validation.criteria import verdicts
from workbench.study.validation.validation_table import ValidationRow

_OF_THE_LINEUP = (
    "size",
    "rank",
    "ties",
    "lr_without_one_foil",
    "two_outcomes",
    "lr_by_rank",
    "foils",
    "foils_without_score",
)


def case_values(result: CaseResult, checks: list[Check]) -> dict[str, Any]:
    setup, system = result.setup, (result.system,)
    plain = result.reported.plain or result.reported
    normalised = result.reported.normalised
    if setup.reported.basis == "plain" and result.method.has_bases:
        with suppress(Undefined):
            normalised = answered(setup.evidence, setup.reported.on("normalised"))
    linear = result.outcomes.get(LINEAR.output(system))
    measured = result.outcomes.get(LINEUP_MEASURED.output(system))
    fused = next(
        (result.outcomes.get(output) for output in setup.outputs if method_of(output).fuses), None
    )
    return {
        "system": setup.reported.system,
        "method": setup.reported.method,
        "basis": setup.reported.basis,
        "conditions": conditions_text(setup.scope.conditions),
        "score": setup.evidence.score(result.system),
        "lr": result.lr,
        "interval": result.interval,
        "held": why_held(result.reported) or None,
        "lr_plain": plain.lr,
        "lr_normalised": normalised and normalised.lr,
        "rank_normalised": _normalised_rank(result),
        "limited": any(
            lineup.is_limited() and lineup.lr == result.lr for lineup in lineups_of(result.reported)
        ),
        **_lineup_values(attempt(result.lineup)),
        "lr_measured": measured and measured.lr,
        "linear_lr": linear and linear.lr,
        "linear_lr_unbounded": linear and linear.unbounded,
        "elub": linear and linear.bounds,
        "fused_lr": fused and fused.lr,
        "warnings": [findings_text([one]) for one in setup.warnings + setup.mismatches],
        "checks": [
            {
                "title": title_in_json(check.id),
                "status": check.status,
                "finding": check.worded(),
                "advice": check.advice,
            }
            for check in checks
        ],
    }


def _normalised_rank(result: CaseResult) -> int | None:
    try:
        evidence = normalised_evidence(result.setup.evidence, (result.system,))
        return line_up(evidence, result.system).rank
    except Undefined:
        return None


def _lineup_values(lineup: Lineup | Undefined) -> dict[str, object]:
    fairness: dict[str, object] = dict.fromkeys(("first", "lineups", "expected", "bias_found"))
    if isinstance(lineup, Undefined):
        return {**dict.fromkeys(_OF_THE_LINEUP), "fairness": fairness | {"reason": str(lineup)}}
    if isinstance(bias := lineup.bias, BiasCheck):
        fairness |= asdict(bias) | {"bias_found": bias.bias_found}
    else:
        fairness["reason"] = str(bias)
    return {
        "size": lineup.size,
        "rank": lineup.rank,
        "ties": lineup.ties,
        "lr_without_one_foil": lineup.without_one_foil(),
        "two_outcomes": asdict(lineup.two_outcomes()),
        "lr_by_rank": lineup.lr_by_rank,
        "foils": lineup.foils,
        "foils_without_score": lineup.missing,
        "fairness": fairness,
    }


_WITH_INTERVALS = ("cllr", "cllr_min", "eer", "misleading_same", "misleading_different")


def row_values(study: Study, row: ValidationRow) -> dict[str, Any]:
    return {
        "system": row.output.system,
        "method": row.output.key,
        "group": row.group and row.group.name,
        "questioned_group": row.group and row.group.questioned,
        "known_group": row.group and row.group.known,
        **{metric.name: row.value(metric.name) for metric in fields(Metrics)},
        **dict(zip(("same_speaker", "different_speaker"), row.counts(), strict=True)),
        "intervals": {metric: row.intervals.get(metric) for metric in _WITH_INTERVALS}
        if row.intervals
        else {},
        "cllr_pooled": row.pooled_cllr,
        "criteria": {limit_text(one.limit): one.met for one in verdicts(study.limits, [row])},
        "reason": str(row.result) if isinstance(row.result, Undefined) else None,
        "remarks": row.remarks,
    }


def congruence_values(congruence: Congruence, marked: list[Star]) -> dict[str, Any]:
    pairing = congruence.pairing
    positions = [pairing.position(star.point, congruence.dividers) for star in marked]
    return {
        "axes": [output_name(axis) for axis in pairing.axes],
        "units": [output_unit(pairing.scope.inputs, axis) for axis in pairing.axes],
        "comparisons": congruence.comparisons,
        "unpaired": [len(pairs) for pairs in pairing.unpaired],
        "dividers": congruence.dividers,
        "quadrants": asdict(congruence.quadrants)["counts"],
        "on_divider": asdict(congruence.quadrants.on_divider),
        "agreement": {
            "same": asdict(congruence.quadrants.same),
            "different": asdict(congruence.quadrants.different),
        },
        "spearman": asdict(congruence.spearman),
        "trend": congruence.trend
        and {"slope": congruence.trend[0], "intercept": congruence.trend[1]},
        "points": [
            {
                "label": star.label,
                "point": star.point,
                **asdict(position),
                "congruent": position.congruent,
            }
            for star, position in zip(marked, positions, strict=True)
        ],
    }


def difference_values(difference: Difference) -> dict[str, Any]:
    return {
        "cllr": difference.cllrs,
        "difference": difference.difference,
        "interval": None if isinstance(difference.interval, Undefined) else difference.interval,
        "comparisons": difference.comparisons,
        "speakers": difference.speakers,
        "sentence": difference.text(),
    }
