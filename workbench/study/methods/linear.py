"""The linear methods: a straight line from one system's score, or from several, to the log LR."""

from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.memory import Memory, remembered
from workbench.core.progress import Progress, silent
from workbench.core.wording import counted, decimal, lr_text, score_text
from workbench.scores.comparisons import Comparisons, pair_up
from workbench.stats.arrays import FloatArray
from workbench.stats.bootstrap import Interval
from workbench.stats.bounds import elub_log10
from workbench.stats.calibration import Refits, cross_validate, fit
from workbench.stats.regression import LinearModel
from workbench.stats.speakers import FEWEST_TO_CROSS_VALIDATE, unit_weights, weights_at
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of
from workbench.study.methods.evidence import Evidence
from workbench.study.methods.method import Method, Outcome, Validated
from workbench.study.model.choices import Output

_FITTED = (
    "It was fitted by logistic regression to the validation set, with the two kinds of comparison "
    "weighted equally, and is kept within bounds that the size of that set can support (ELUB; "
    "Vergeer et al. 2016)."
)
_LIMITS = (
    "The bounds on linear and fused LRs come from the same cross-validated LRs that they limit, "
    "which makes their Cllr slightly optimistic.",
)


@dataclass(frozen=True, eq=False)
class Calibration:
    """The model for case scores, and the validation set's log10 LRs before their bounds."""

    model: LinearModel
    log10_bounds: tuple[float, float]
    lrs: Comparisons
    infinite: int
    training: Comparisons
    memory: Memory = field(default_factory=Memory, init=False)


@remembered
def calibrate(
    scope: Scope, systems: tuple[str, ...], published: bool, *, progress: Progress = silent
) -> Calibration:
    if len({system in scope.inputs.on_copies for system in systems}) > 1:
        raise Undefined(
            "A system that is validated on copies is not fused with one that is not.",
            advice="Report one system, or leave the imported ones out of the fusion.",
        )
    sets = [sets_of(scope, system) for system in systems]
    separate = sets[0].separate
    if any(of_system.separate != separate for of_system in sets):
        raise Undefined("Fusion needs a separate calibration set for every system, or for none.")
    tested = pair_up([of_system.tested for of_system in sets])
    training = pair_up([of_system.training for of_system in sets]) if separate else tested
    # A normalised score depends on the direction, so a mirrored pair counts half each way.
    training = training if scope.normalised else training.once()
    weight = training.trials.weight if training.named else unit_weights(len(training))
    if not training.named and not separate:
        raise Undefined(
            "Without speaker names, speakers cannot be kept apart.",
            advice="Add a separate calibration set.",
        )
    speakers = len(training.trials.speakers) if training.named else None
    if separate and (published or (speakers or 0) < FEWEST_TO_CROSS_VALIDATE):
        model = fit(training.values, training.same, speakers, published=published, weight=weight)
        trained = model.log10_lr(training.values)
    else:
        model, trained = cross_validate(
            training.values, training.trials, published=published, progress=progress
        )
    bounds = (-np.inf, np.inf)
    if not published:
        same = training.same
        weights = weights_at(weight, same), weights_at(weight, ~same)
        bounds = elub_log10(trained[same], trained[~same], weights)
    if separate:
        lrs = tested.with_values(model.log10_lr(tested.values))
    else:
        lrs = (
            tested.with_values(trained) if scope.normalised else tested.in_both_directions(trained)
        )
    infinite = int(np.isinf(training.values).any(axis=0).sum())
    return Calibration(model, bounds, lrs, infinite, training)


def _validate(
    scope: Scope, output: Output, progress: Progress, published: bool = False
) -> Validated:
    calibration = calibrate(scope, output.systems, published, progress=progress)
    notes = []
    if calibration.infinite:
        notes.append(f"Left out of the fit: {counted(calibration.infinite, 'infinite score')}.")
    model, kind = calibration.model, "normalised score" if scope.normalised else "score"
    terms = [
        f"{score_text(weight)} × {kind} of {system}"
        for system, weight in zip(output.systems, model.slopes.tolist(), strict=True)
    ]
    formula = " + ".join([*terms, score_text(model.offset)]).replace("+ −", "− ")
    basis = "Normalised" if scope.normalised else "Plain"
    facts = {f"{basis} fit": f"log10 LR = {formula}"}
    if not published:
        facts[f"{basis} bounds"] = " to ".join(lr_text(10**end) for end in calibration.log10_bounds)
    lrs = calibration.lrs
    bounded = lrs.with_values(np.clip(lrs.score, *calibration.log10_bounds))
    return Validated(bounded, tuple(notes), scope.normalised, facts, unbounded=lambda: lrs)


def linear_outcome(evidence: Evidence, output: Output, progress: Progress) -> Outcome:
    scores = np.array([[evidence.score(system)] for system in output.systems])
    for system in output.systems:
        require_scored_alike(evidence, system)
    calibration = calibrate(evidence.scope, output.systems, False, progress=progress)
    log10_lr = calibration.model.log10_lr(scores)[0]
    lower, upper = calibration.log10_bounds
    with np.errstate(over="ignore"):
        unbounded = float(10**log10_lr)
    lr = float(10 ** np.clip(log10_lr, lower, upper))
    qualifiers = []
    if lr != unbounded:
        qualifiers.append(f"Held at its bound. Unbounded, it would be {lr_text(unbounded)}.")
    return Outcome(
        lr,
        tuple(qualifiers),
        facts=_terms(evidence.scope, output, calibration.model, scores[:, 0]),
        interval=partial(_interval, calibration, scores),
        unbounded=unbounded,
        bounds=(10**lower, 10**upper),
    )


def _terms(scope: Scope, output: Output, model: LinearModel, scores: FloatArray) -> dict[str, str]:
    """Write out the sum that gives the log10 LR."""
    kind = "normalised score" if scope.normalised else "score"
    facts = {}
    for system, weight, score in zip(
        output.systems, model.slopes.tolist(), scores.tolist(), strict=True
    ):
        facts[system] = (
            f"weight {score_text(weight)} × {kind} {score_text(score)} = {decimal(weight * score)}"
        )
    (total,) = model.log10_lr(scores[:, None])
    return facts | {"Constant": decimal(model.offset), "Sum: the log10 LR": decimal(total)}


def _interval(calibration: Calibration, scores: FloatArray, progress: Progress) -> Interval:
    calibration.training.require_names("speakers cannot be drawn")
    if not np.isfinite(scores).all():
        raise Undefined("The case has an infinite score.")
    (ends,) = _refits(calibration, progress=progress).intervals(scores)
    low, high = (10 ** np.clip(ends, *calibration.log10_bounds)).tolist()
    if low == high:
        raise Undefined("Its ends coincide, so it would say nothing.")
    return low, high


@remembered
def _refits(calibration: Calibration, *, progress: Progress) -> Refits:
    return Refits(calibration.training.values, calibration.training.trials, progress)


@remembered
def _different_speaker_range(scope: Scope, system: str) -> tuple[float, float]:
    different = sets_of(scope, system).training.by_class()[1]
    return different.min(), different.max()


def require_scored_alike(evidence: Evidence, system: str) -> None:
    of_foils = evidence.scores[system].of_questioned[list(evidence.foils)]
    of_foils = of_foils[np.isfinite(of_foils)]
    lowest, highest = _different_speaker_range(evidence.scope, system)
    if not len(of_foils) or lowest <= (median := np.median(of_foils)) <= highest:
        return
    scores = (
        f"In {system}, the median score against the foils is {score_text(float(median))}, and the "
        f"validation set's different-speaker scores run from {score_text(lowest)} to "
        f"{score_text(highest)}."
    )
    if system in evidence.scope.inputs.on_copies:
        raise Undefined(
            f"The questioned recording scores unlike the copies that should match it. {scores}",
            "unmeasured",
            "Listen to its recipe again.",
        )
    raise Undefined(
        "The case was probably scored another way than the validation set (raw against "
        f"normalised, say). {scores}",
        "basis",
    )


LINEAR = Method(
    key="linear",
    name="linear",
    revision=2,
    confined={2: "interval"},
    meaning="A straight line from score to log LR, within the bounds that the data support.",
    validate=_validate,
    answer=linear_outcome,
    explanation=(
        "The linear LR follows from the case's score along a straight line to the log LR. "
        f"{_FITTED}"
    ),
    limits=_LIMITS,
    has_bases=True,
    kind="linear",
    heading="Linear LR",
)
LINEAR_PUBLISHED = Method(
    key="linear_published",
    name="linear, as published",
    revision=1,
    meaning="Logistic regression as in FoCal, with no shrinkage and no bounds.",
    validate=partial(_validate, published=True),
    variant=True,
)
FUSION = replace(
    LINEAR,
    key="fusion",
    name="fusion",
    meaning="One linear LR from the scores of several systems together.",
    explanation=f"The fused LR follows from a weighted sum of several systems' scores. {_FITTED}",
    evidence="set of scores",
    kind="fused",
    fuses=True,
)
