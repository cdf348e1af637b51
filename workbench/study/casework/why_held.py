"""Saying why a cautious LR is weaker than the plain one."""

import numpy as np

from workbench.core.wording import lr_text
from workbench.study.methods.method import Outcome

_ALLOWED_FOR = "allowing for how high both recordings score against other people"
_LEANINGS = {
    1: "leans to the same speaker",
    -1: "leans to different speakers",
    0: "leans neither way",
}


def why_held(outcome: Outcome) -> str:
    """Return nothing if the LR is the plain one."""
    plain, normalised, linear = outcome.plain, outcome.normalised, outcome.linear
    if outcome.held_by is None or plain is None:
        return ""
    if outcome.held_by == "normalised":
        return (
            f"The scores as they are give an LR of {lr_text(plain.lr)}. "
            f"{_ALLOWED_FOR.capitalize()} gives {_weaker(outcome.lr, plain.lr)}. The weaker of the "
            "two is reported."
        )
    if outcome.held_by == "linear":
        return (
            f"The suspect's rank alone would give an LR of {lr_text(plain.lr)}, but the score "
            f"itself supports only {_weaker(outcome.lr, plain.lr)}, and the weaker is reported."
        )
    subject = "The suspect's rank" if plain.lineup else "The score"
    calculations = {
        subject: plain,
        f"{subject}, {_ALLOWED_FOR},": normalised,
        "The score itself": linear,
    }
    leanings = [
        f"{name} {_LEANINGS[direction(calculation.lr)]}, with an LR of {lr_text(calculation.lr)}."
        for name, calculation in calculations.items()
        if calculation
    ]
    return " ".join(["The calculations do not agree, so an LR of 1 is reported.", *leanings])


def _weaker(lr: float, plain: float) -> str:
    return lr_text(lr) if lr_text(lr) != lr_text(plain) else "a slightly weaker one"


def direction(lr: float) -> int:
    return int(np.sign(round(lr - 1, 9)))
