"""Checks that the line-up is fair."""

from workbench.core.errors import Undefined, attempt
from workbench.core.wording import counted, listed
from workbench.stats.foils import BiasCheck
from workbench.stats.lineup import lr_at
from workbench.study.casework.case_recordings import describe_members
from workbench.study.casework.checks.check import CheckContext, CheckResult, failed, passed
from workbench.study.casework.checks.not_imitated import not_imitated
from workbench.study.casework.cohort import foils_differ, in_a_score_file
from workbench.study.casework.lineup_facts import bias_finding
from workbench.study.casework.phrasebook import findings_text
from workbench.study.casework.why_held import direction
from workbench.study.methods.bases import cautious_lr
from workbench.study.methods.case_lineup import Lineup
from workbench.study.model.findings import Finding


def like_the_suspect(context: CheckContext) -> CheckResult:
    result = context.result
    problems = result.setup.mismatches + result.setup.warnings + _unlike_as_copies(context)
    if problems and isinstance(attempt(result.lineup), Undefined):
        return failed(*problems)
    bias = context.lineup().bias
    counts = bias_finding(bias)
    # A normalised line-up allows for a suspect who scores high against anyone.
    allowed_for = result.method.uses_foils and result.reported.normalised is not None
    if isinstance(bias, BiasCheck) and (
        bias.bias_found or (bias.bias_suspected and not allowed_for)
    ):
        problems += (Finding.of("biased"),)
    if problems:
        return failed(*problems, counts)
    if isinstance(bias, Undefined):
        raise Undefined(findings_text([counts]))
    scope, case = result.setup.scope, context.case
    suspect = describe_members(scope.dataset, case, case.suspect)
    if not any(one.values[column] for one in suspect for column in scope.matched):
        unmatched = "The foils were not matched to the suspect on sex, channel or language."
        raise Undefined(f"{unmatched} {findings_text([counts])}")
    return passed(counts, Finding.of("bias_allowed_for")) if bias.bias_suspected else passed(counts)


def _unlike_as_copies(context: CheckContext) -> tuple[Finding, ...]:
    """The match was given up for the copies' sake, so foils differ where no recipe imitates it."""
    setup = context.result.setup
    lacking = not_imitated(context.study, context.case, context.result)
    suspect = describe_members(setup.scope.dataset, context.case, context.case.suspect)
    columns = dict.fromkeys(one.column for one in lacking if one.side == "known")
    return foils_differ(setup.scope, suspect, setup.foils, columns)


def no_foil_decides(context: CheckContext) -> CheckResult:
    reported, lineup = context.result.reported, context.lineup()
    which, lr, lrs = "cross_check", lineup.lr, list(lineup.without_each_foil().values())
    if context.result.method.uses_foils:
        which, lr, lrs = "reported", reported.lr, _reported_without_each_foil(context)
    if len({direction(one) for one in {lr, *lrs}}) == 1:
        return passed(Finding.of("no_foil_decides", which=which, low=min(lrs), high=max(lrs)))
    return failed(Finding.of("one_foil_decides", which=which, low=min(lrs), high=max(lrs)))


def _reported_without_each_foil(context: CheckContext) -> list[float]:
    reported, basis = context.result.reported, context.result.setup.reported.basis
    plain = context.lineup().without_each_foil()
    if basis == "plain":
        return list(plain.values())
    normalised: dict[str, float | None] = dict.fromkeys(plain)
    if reported.normalised and (lineup := reported.normalised.lineup):
        if basis == "normalised":
            return list(lineup.without_each_foil().values())
        normalised = {**dict.fromkeys(plain, lineup.lr), **lineup.without_each_foil()}
    linear = reported.linear.lr if reported.linear else None
    distinct = {(lr, normalised[foil]) for foil, lr in plain.items()}
    return [cautious_lr(*lrs, linear) for lrs in distinct]


def every_foil_scored(context: CheckContext) -> CheckResult | None:
    if not context.result.method.uses_foils:
        return None
    lineup, dataset = context.lineup(), context.result.setup.scope.dataset
    in_a_file = in_a_score_file(dataset, context.case)
    lacking = [name for name in lineup.missing if in_a_file[dataset.catalogue.numbers[name]]]
    if lacking:
        return failed(
            Finding.of("foils_unscored", count=len(lacking)),
            _at_worst(lineup, len(lacking)),
            advice=f"Run the comparisons with {listed(lacking)}.",
        )
    if lineup.missing:
        # Nothing shows whether these were left out on purpose, or were never the lab's to score.
        raise Undefined(
            f"The recordings table lists {counted(len(lineup.missing), 'further speaker')} who "
            "could be foils, and no file has a score for them. "
            f"{findings_text([_at_worst(lineup, len(lineup.missing))])}",
            advice=f"Run the comparisons with {listed(lineup.missing)}, or take them out of the "
            "table.",
        )
    return passed(Finding.of("foils_scored"))


def _at_worst(lineup: Lineup, lacking: int) -> Finding:
    lrs = lineup.model.lr_by_rank(lineup.method, lineup.size + lacking)
    lowest = lr_at(lrs, lineup.rank + lacking, lineup.ties)
    return Finding.of("at_worst", lowest=lowest, lr=lineup.lr)
