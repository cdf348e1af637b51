"""Any method on any basis: its plain LR, its LR from normalised scores, or the cautious one."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.progress import Progress, part
from workbench.core.wording import lr_text, quoted
from workbench.scores.comparisons import Comparisons
from workbench.stats.arrays import FloatArray, find
from workbench.stats.normalising import cautious_log10_lr
from workbench.study.data.scope import Scope
from workbench.study.data.sets import why_not_normalised
from workbench.study.methods.evidence import Evidence
from workbench.study.methods.linear import LINEAR, linear_outcome, require_scored_alike
from workbench.study.methods.method import Method, Outcome, Validated
from workbench.study.methods.normalised_case import normalised_evidence
from workbench.study.model.choices import Output


def validated_on_basis(
    method: Method, scope: Scope, output: Output, progress: Progress
) -> Validated:
    plain = output.on("plain")
    if output.basis == "plain":
        return method.validate(scope, plain, progress)
    if output.basis == "normalised":
        return method.validate(replace(scope, normalised=True), plain, progress)

    on_plain_scores = method.validate(scope, plain, part(progress, 0, 0.4))
    values, notes, directed = (
        on_plain_scores.values,
        list(on_plain_scores.notes),
        on_plain_scores.directed,
    )
    facts = on_plain_scores.facts
    normalised = linear = np.broadcast_to(np.nan, len(values))
    if reason := why_not_normalised(scope, output.systems):
        notes.append(f"Not normalised. {reason.cause}")
    else:
        step = part(progress, 0.4, 0.8)
        of_normalised = method.validate(replace(scope, normalised=True), plain, step)
        normalised, directed = _beside(values, of_normalised), True
        facts = {**facts, **of_normalised.facts, **facts}
    if method.uses_foils:
        with suppress(Undefined):
            linear = _beside(
                values, LINEAR.validate(scope, _linear(output), part(progress, 0.8, 1))
            )
    cautious = cautious_log10_lr(values.score, normalised, linear)
    return Validated(values.with_values(cautious), tuple(notes), directed, facts)


def _linear(output: Output) -> Output:
    return Output(LINEAR.key, output.systems)


def _beside(comparisons: Comparisons, other: Validated) -> FloatArray:
    if comparisons.has_the_pairs_of(other.values):
        return other.values.score
    row = find(other.values.pairs, comparisons.pairs)
    return np.where(row >= 0, other.values.score[row], np.nan)


def answered_on_basis(
    method: Method, evidence: Evidence, output: Output, progress: Progress
) -> Outcome:
    if method.answer is None:
        raise Undefined(f"The method {quoted(method.name)} gives no LR for a case.")
    asked = output.on("plain")
    if output.basis == "plain":
        return method.answer(evidence, asked, progress)
    for system in output.systems:
        evidence.score(system)
        require_scored_alike(evidence, system)
    unsupported = why_not_normalised(evidence.scope, output.systems)
    normalised = None
    if output.basis == "normalised" or not unsupported:
        on_normalised_scores = normalised_evidence(evidence, output.systems)
        normalised = method.answer(on_normalised_scores, asked, part(progress, 0, 0.4))
    plain = method.answer(evidence, asked, part(progress, 0.4, 0.8))
    if output.basis == "normalised":
        assert normalised
        note = (
            f"This LR is from normalised scores. The scores as they are give {lr_text(plain.lr)}."
        )
        return replace(_taking(normalised, note), plain=plain, normalised=normalised)

    linear = None
    if method.uses_foils:
        with suppress(Undefined):
            linear = linear_outcome(evidence, _linear(output), part(progress, 0.8, 1))
    cautious = _cautious(plain, normalised, linear)
    if unsupported:
        cautious = _taking(
            cautious,
            "The validation set has too few scores to allow for recordings that score high "
            "against anyone, so this LR lacks that safeguard.",
        )
    if method.uses_foils and linear is None and cautious.lr > 1:
        cautious = _taking(
            cautious,
            "The validation set gives no LR from the score itself, so this LR lacks that limit.",
        )
    return replace(cautious, plain=plain, normalised=normalised, linear=linear)


def _taking(outcome: Outcome, qualifier: str) -> Outcome:
    return replace(outcome, qualifiers=(*outcome.qualifiers, qualifier))


def cautious_lr(plain: float, normalised: float | None, linear: float | None) -> float:
    """Apply the rule to one case, and return one of its LRs unrounded."""
    lrs = [np.nan if lr is None else lr for lr in (plain, normalised, linear)]
    logs = np.log10(lrs)
    (chosen,) = cautious_log10_lr(*logs[:, None])
    return lrs[logs.tolist().index(chosen)] if chosen else 1.0


def _cautious(plain: Outcome, normalised: Outcome | None, linear: Outcome | None) -> Outcome:
    lr = cautious_lr(plain.lr, normalised.lr if normalised else None, linear.lr if linear else None)
    if lr == plain.lr:
        return plain
    if lr == 1:
        return Outcome(lr, lineup=plain.lineup, held_by="disagreement")
    if normalised and lr == normalised.lr:
        return replace(normalised, lineup=plain.lineup, held_by="normalised")
    assert linear
    return Outcome(lr, interval=linear.interval, lineup=plain.lineup, held_by="linear")
