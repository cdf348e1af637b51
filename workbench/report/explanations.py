"""The reports' standing text: what the methods do, and where they stop."""

from collections.abc import Iterable

from workbench.study.methods.method import Method
from workbench.study.model.choices import Basis

_NORMALISING = (
    "A recording can score high against everyone, for example because of its telephone channel. "
    "Normalising allows for that: each score is set against the questioned recording's scores with "
    "the validation set's foils, and then against the known recording's scores with its questioned "
    "recordings. "
)
CAUTIOUS = (
    f"{_NORMALISING}The cautious LR is the weaker of two: that of the plain scores, and that of "
    "the normalised ones. It is 1 if they point opposite ways. For a line-up, a third calculation "
    "takes an LR from the score itself: the weakest support for the same speaker is reported, and "
    "1 if the three disagree. This rule is this program's own, and is not in a published paper."
)
BASES_EXPLAINED: dict[Basis, str] = {
    "cautious": CAUTIOUS,
    "normalised": f"{_NORMALISING}The reported LR is that of the normalised scores.",
    "plain": (
        "The reported LR is plain: it rests on the scores as they are, and does not allow for a "
        "recording that scores high against everyone."
    ),
}
HELD_OUT = (
    "The validation set is the comparisons of known speakers that meet the conditions below. The "
    "case's recordings, and all recordings of the case's speakers where these are known, were "
    "held out of it."
)
CROSS_VALIDATION = (
    "Each validation LR comes from a model that was trained without either of its speakers, or on "
    "the separate calibration set where there is one."
)
TIPPETT = (
    "Rising curves give the share of same-speaker comparisons with an LR at or below each value, "
    "and falling curves the share of different-speaker comparisons at or above it. "
    "A log10 LR of 0 is an LR of 1, and of 1 an LR of 10."
)
CONGRUENCE = (
    "Each point is one validation comparison, scored by two systems (Kelly et al. 2024). At the "
    "top right both lean to the same speaker, and at the bottom left both lean to different "
    "speakers. The plot is a check, and gives no LR."
)
CLLR = (
    "Cllr is the cost of a method's errors: 0 is perfect, and 1 is no better than saying nothing. "
    "Cllr min is what perfect calibration would leave. The equal error rate (EER) is the rate at "
    "which misses and false alarms are equally common."
)
NOT_TO_BE_MULTIPLIED = (
    "Each LR answers its own question. They must not be multiplied or added, because they share "
    "recordings and foils."
)
REFERENCES = (
    "Brümmer, N. and du Preez, J. (2006). Application-independent evaluation of speaker detection. "
    "Computer Speech and Language 20, 230–275. The source of Cllr.",
    "Kelly, F., Coy, T., Alexander, A. and Jessen, M. (2024). Congruence plots and their "
    "applications in forensic voice comparison. AES 8th International Conference on Audio "
    "Forensics. The source of the "
    "congruence plot.",
    "van Leeuwen, D. A. and Brümmer, N. (2011). A speaker line-up for the likelihood ratio. "
    "Interspeech 2011. The source of the line-up.",
    "Vergeer, P., van Es, A., de Jongh, A., Alberink, I. and Stoel, R. (2016). Numerical "
    "likelihood "
    "ratios outputted by LR systems are often based on extrapolation: when to stop extrapolating? "
    "Science and Justice 56, 482–491. The source of the bounds on linear and fused LRs.",
)
_GENERAL_LIMITS = (
    "Results hold only for speakers and recordings like those of the validation set. Whether they "
    "are alike is the examiner's judgement.",
    "If both of a case's recordings share a channel that the validation set lacks, every method "
    "can overstate the LR, the cautious one too.",
    "Intervals are approximate. They reflect only which speakers happened to be in the "
    "validation set. That of a line-up LR is too narrow at low ranks when there are few speakers.",
    "LRs from different systems or methods rest on the same recordings. They must not be "
    "multiplied.",
)


def limits(methods: Iterable[Method]) -> tuple[str, ...]:
    method_limits = [limit for method in methods for limit in method.limits]
    return (*dict.fromkeys(method_limits), *_GENERAL_LIMITS)
