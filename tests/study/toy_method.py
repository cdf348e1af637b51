"""A whole method in one file."""

import numpy as np

from workbench.study.data.sets import sets_of
from workbench.study.methods.method import Method, Outcome, Validated

THRESHOLD = 1.25


def log10_lrs(scores):
    return np.where(scores > THRESHOLD, 1, -1) * np.log10(4)


def validate(scope, output, progress):
    tested = sets_of(scope, output.system).tested
    return Validated(tested.with_values(log10_lrs(tested.score)))


def answer(evidence, output, progress):
    return Outcome(4.0 if evidence.score(output.system) > THRESHOLD else 0.25)


TOY = Method(
    key="toy",
    name="coin",
    revision=1,
    meaning="Two LRs, one for each side of a threshold.",
    validate=validate,
    answer=answer,
    explanation="A score over 1.25 gives an LR of 4, and any other an LR of 1/4.",
    evidence="side of 1.25",
)
