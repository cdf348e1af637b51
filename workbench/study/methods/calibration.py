"""Linear calibration and fusion of a study's systems."""

from dataclasses import dataclass

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.memory import remembered
from workbench.core.progress import Progress, silent
from workbench.scores.comparisons import Comparisons, pair_up
from workbench.stats.bounds import elub_log10
from workbench.stats.calibration import cross_validate, fit
from workbench.stats.regression import LinearModel
from workbench.stats.speakers import FEWEST_TO_CROSS_VALIDATE, unit_weights, weights_at
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of


@dataclass(frozen=True, eq=False)
class Calibration:
    """The model for case scores, and the validation set's log10 LRs before their bounds."""

    model: LinearModel
    log10_bounds: tuple[float, float]
    lrs: Comparisons
    infinite: int
    training: Comparisons


@remembered
def calibrate(
    scope: Scope, systems: tuple[str, ...], published: bool, *, progress: Progress = silent
) -> Calibration:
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
