"""Linear calibration and fusion of a study's systems."""

from dataclasses import dataclass

import numpy as np

from workbench.core.caching import cached
from workbench.core.errors import Undefined
from workbench.core.progress import Progress, silent
from workbench.core.wording import score_text
from workbench.scores.comparisons import Comparisons, pair_up
from workbench.stats.bounds import elub_log10
from workbench.stats.calibration import LinearModel, cross_validated_log10_lrs, fit
from workbench.stats.speakers import FEWEST_TO_CROSS_VALIDATE
from workbench.study.model import Output
from workbench.study.scope import Scope, sets_of
from workbench.study.setup import Setup


@dataclass(frozen=True, eq=False)
class Calibration:
    """The model for case scores, and the validation set's log10 LRs inside their bounds."""

    model: LinearModel
    log10_bounds: tuple[float, float]
    lrs: Comparisons
    infinite: int


@dataclass(frozen=True)
class LinearLr:
    lr: float
    unbounded: float
    bounds: tuple[float, float]


@cached(48)
def calibrate(scope: Scope, output: Output, *, progress: Progress = silent) -> Calibration:
    published = output.method == "linear_published"
    sets = [sets_of(scope, system) for system in output.systems]
    separate = sets[0].separate
    if any(own.separate != separate for own in sets):
        raise Undefined("Fusion needs a separate calibration set for every system, or for none.")
    tested = pair_up([own.tested for own in sets])
    training = (pair_up([own.training for own in sets]) if separate else tested).once()
    if not training.named and not separate:
        raise Undefined(
            "Without speaker names, speakers cannot be kept apart. Add a separate calibration set."
        )
    speakers = len(training.trials.speakers) if training.named else None
    model = fit(training.values, training.same, speakers, published=published)
    if separate and (published or (speakers or 0) < FEWEST_TO_CROSS_VALIDATE):
        trained = model.log10_lr(training.values)
    else:
        trained = cross_validated_log10_lrs(
            training.values, training.trials, published=published, progress=progress
        )
    bounds = (-np.inf, np.inf)
    if not published:
        bounds = elub_log10(trained[training.same], trained[~training.same])
    log10_lr = model.log10_lr(tested.once().values) if separate else trained
    infinite = int(np.isinf(training.values).any(axis=0).sum())
    return Calibration(
        model, bounds, tested.in_both_directions(np.clip(log10_lr, *bounds)), infinite
    )


def case_linear_lr(setup: Setup, output: Output, progress: Progress = silent) -> LinearLr:
    scores = np.array([[setup.score(system)] for system in output.systems])
    for system in output.systems:
        _require_scored_alike(setup, system)
    calibration = calibrate(setup.scope, output, progress=progress)
    log10_lr = calibration.model.log10_lr(scores)[0]
    lower, upper = calibration.log10_bounds
    with np.errstate(over="ignore"):
        unbounded = float(10**log10_lr)
    return LinearLr(float(10 ** np.clip(log10_lr, lower, upper)), unbounded, (10**lower, 10**upper))


def _require_scored_alike(setup: Setup, system: str) -> None:
    of_foils = setup.scores(system).of_questioned[list(setup.foils)]
    of_foils = of_foils[np.isfinite(of_foils)]
    different = sets_of(setup.scope, system).training.by_class()[1]
    if len(of_foils) and not different.min() <= (median := np.median(of_foils)) <= different.max():
        raise Undefined(
            f"The case was probably scored another way than the validation set (raw against "
            f"normalised, say). In {system}, the median score against the foils is "
            f"{score_text(float(median))}, and the validation set's different-speaker scores run "
            f"from {score_text(different.min())} to {score_text(different.max())}."
        )
