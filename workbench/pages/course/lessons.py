"""The course's lessons, in their order. The mock case follows them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from workbench.charts.chart import Chart, Rule
from workbench.charts.lr_lesson import (
    calibration_lesson,
    evidence_chart,
    posterior,
    posterior_chart,
    two_kinds_chart,
)
from workbench.charts.teaching import (
    PRESETS,
    SUSPECT_SCORES,
    congruence_lesson,
    simulated_lineup,
    simulated_lr_by_rank,
)
from workbench.core.wording import decimal, lr_sentence, lr_text, percent, two_figures
from workbench.pages.course.lesson import Lesson, Pick, Scale, Topic
from workbench.stats.gaussian import (
    error_rates,
    gaussian_lr_by_rank,
    rank_probabilities,
    typical_scores,
)
from workbench.stats.lineup import lr_at, rank_among
from workbench.study.methods.bases import cautious_lr

Shown = tuple[Chart, str]
_EER, _SIZE, _INNOCENT_SCORE = 0.1, 20, 0.3
_FUSED = PRESETS["Two automatic systems (61 speakers)"].systems
_one_decimal = partial(decimal, decimals=1)
_whole = "{:,.0f}".format


def _rounded(log10: float) -> float:
    return float(two_figures(10**log10).replace(",", ""))


def _evidence(values: Sequence[float]) -> Shown:
    (score,) = values
    chart, lr = evidence_chart(_EER, score)
    return chart, f"LR {lr_text(lr)}. {lr_sentence(lr, 'score')}"


def _prior(values: Sequence[float]) -> Shown:
    one_in, lr = _rounded(-values[0]), _rounded(values[1])
    return posterior_chart(1 / one_in, lr), (
        f"Odds of 1 to {one_in - 1:,g} become {two_figures(lr)} to {one_in - 1:,g}: a "
        f"probability of {percent(posterior(1 / one_in, lr))}."
    )


def _lineup(values: Sequence[float]) -> Shown:
    score, size = values[0], int(values[1])
    line = Rule("y", score, "Drag the suspect", "attention", draggable=True)
    rank, _ = rank_among(score, typical_scores(size - 1))
    return replace(simulated_lineup(size, score), rules=(line,)), (
        f"Rank {rank} of {size}. An innocent suspect ranks this high or higher "
        f"{percent(rank / size, 0)} of the time."
    )


def _rank(values: Sequence[float]) -> Shown:
    rank, size, eer, figure_1 = values
    rank, size = int(min(rank, size)), int(size)
    lr = float(gaussian_lr_by_rank(eer, size)[rank - 1])
    chart = simulated_lr_by_rank(eer, size, rank, figure_1=bool(figure_1))
    return chart, f"Rank {rank} of {size:,}: LR {lr_text(lr)}. {lr_sentence(lr)}"


def _errors(values: Sequence[float]) -> Shown:
    threshold, eer = values
    misses, false_alarms = map(percent, error_rates(eer, threshold))
    return two_kinds_chart(eer, threshold, "Threshold"), (
        f"Misses: {misses} of the same-speaker comparisons. "
        f"False alarms: {false_alarms} of the different-speaker ones."
    )


def _calibration(values: Sequence[float]) -> Shown:
    chart, metrics = calibration_lesson(*values)
    return chart, (
        f"Cllr {decimal(metrics.cllr)}. The EER stays {percent(metrics.eer, 0)}, because the "
        "order is the same."
    )


def _congruence(values: Sequence[float]) -> Shown:
    preset = list(PRESETS.values())[int(values[0])]
    return congruence_lesson(preset.systems)[0], preset.notice


def _fusion(values: Sequence[float]) -> Shown:
    correlation, eer_x, eer_y, offset = values
    chart, simulated = congruence_lesson(
        replace(_FUSED, correlation=correlation, eer_x=eer_x, eer_y=eer_y, offset=offset)
    )
    x, y, fused = map(decimal, (simulated.cllr_x, simulated.cllr_y, simulated.cllr_fused))
    return chart, f"Cllr: x {x} · y {y} · fused {fused}"


def _mismatch(values: Sequence[float]) -> Shown:
    (mismatch,) = values
    lrs, foils = gaussian_lr_by_rank(_EER, _SIZE), typical_scores(_SIZE - 1)
    lifted, fair = (rank_among(_INNOCENT_SCORE + lift, foils) for lift in (mismatch, 0))
    plain = lr_at(lrs, *lifted)
    cautious = cautious_lr(plain, lr_at(lrs, *fair), None)
    first = float(rank_probabilities(mismatch, _SIZE)[0])
    return simulated_lineup(_SIZE, _INNOCENT_SCORE, mismatch), (
        f"Rank {lifted[0]} of {_SIZE}: plain LR {lr_text(plain)}, cautious LR {lr_text(cautious)}. "
        f"An innocent suspect comes first {percent(first, 0)} of the time, where the plain LR "
        f"assumes {percent(1 / _SIZE, 0)}."
    )


def _eer_scale(name: str, start: float) -> Scale:
    return Scale(name, (0.005, 0.5), 0.005, start, percent)


LESSONS = (
    Lesson(
        Topic(
            "What an LR is",
            4,
            "A system scores how alike two recordings are. The curves show the scores of pairs "
            "whose truth is known. The likelihood ratio (LR) of a score is the height of the "
            "same-speaker curve, divided by that of the other.",
            "Drag the line. Where is the LR 1, so that the score says nothing?",
        ),
        (Scale("The case's score", (-1, 4), 0.02, 2.2, decimal),),
        _evidence,
    ),
    Lesson(
        Topic(
            "An LR is no verdict",
            4,
            "The court has its own odds that the suspect is the speaker: the prior. The LR "
            "multiplies them, and that gives the posterior. The examiner gives the LR alone.",
            "Leave the LR as it is, and move the prior. Is the suspect probably the speaker?",
        ),
        (
            Scale("Prior", (-3, -0.3), 0.1, -2, lambda log: f"1 in {_rounded(-log):,g}"),
            Scale("LR", (-2, 4), 0.1, 1.5, lambda log: lr_text(_rounded(log))),
        ),
        _prior,
    ),
    Lesson(
        Topic(
            "Foils and the line-up",
            4,
            "Foils are other people, recorded as the suspect was. The questioned recording is "
            "scored against them all. In a fair line-up, an innocent suspect is as likely to take "
            "one rank as any other.",
            "Drag the suspect into first place. Then add foils. Is the suspect still first?",
        ),
        (
            Scale("Suspect's score", SUSPECT_SCORES, 0.05, 1.2, decimal),
            Scale("Line-up size", (2, 100), 1, _SIZE, _whole),
        ),
        _lineup,
    ),
    Lesson(
        Topic(
            "From a rank to an LR",
            5,
            "The true speaker mostly ranks high. A rank's LR is the true speaker's chance of it, "
            "divided by an innocent suspect's. So it can never exceed the size of the line-up.",
            "At rank 1, lower the system's error rate, and then add foils. Which gains more?",
        ),
        (
            Scale("Rank", (1, 100), 1, 1, _whole),
            Scale("Line-up size", (2, 1000), 1, 100, _whole),
            _eer_scale("Error rate (EER)", 0.05),
            Pick("Curves", ("This system alone", "As in Figure 1 of the line-up paper")),
        ),
        _rank,
    ),
    Lesson(
        Topic(
            "Every system errs",
            4,
            "The two kinds of score overlap. Any threshold misses some same speakers, and accepts "
            "some different ones: false alarms. Where both are equally common, their rate is the "
            "equal error rate (EER).",
            "Drag the threshold until the two rates are equal. Can you get rid of both?",
        ),
        (Scale("Threshold", (-2, 6), 0.02, 2, decimal), _eer_scale("EER", _EER)),
        _errors,
    ),
    Lesson(
        Topic(
            "Calibration",
            5,
            "An LR is calibrated if it means what it says. This Tippett plot counts the "
            "same-speaker LRs below each value, and the different-speaker ones above it. On its "
            "axis, 0 is an LR of 1, and 2 is one of 100.\n\nCllr charges each LR for pointing the "
            "wrong way, or for being timid. A Cllr of 0 is perfect, and one of 1 is useless.",
            "Make the LRs bolder, more timid, and shifted. Can you lower Cllr?",
        ),
        (
            Scale("Boldness", (0.1, 4), 0.1, 1, "× {:.1f}".format),
            Scale("Shift", (-2, 2), 0.1, 0, _one_decimal),
        ),
        _calibration,
    ),
    Lesson(
        Topic(
            "Congruence",
            4,
            "Each point is one comparison, scored by two systems. At the top right and the bottom "
            "left they agree: they are congruent. A case in another quadrant calls for scrutiny.",
            "Go through the examples. Where are the points that both systems get wrong?",
        ),
        (Pick("Example", tuple(PRESETS)),),
        _congruence,
    ),
    Lesson(
        Topic(
            "Two systems can beat one",
            3,
            "Fusion makes one LR from two systems. It gains where they err on different "
            "comparisons. Never multiply their LRs: they heard the same speech.",
            "Raise the correlation, and watch the fused Cllr.",
        ),
        (
            Scale("Correlation", (-0.95, 0.95), 0.05, 0.2, decimal),
            _eer_scale("EER of x", 0.05),
            _eer_scale("EER of y", 0.075),
            Scale("Shift of y", (-3, 3), 0.1, 0, _one_decimal),
        ),
        _fusion,
    ),
    Lesson(
        Topic(
            "Mismatch",
            4,
            "This suspect is innocent, but alone shares the questioned recording's channel, and "
            "scores high for that reason. Normalising removes the lift: here all of it, on real "
            "scores a part. The cautious LR is the weaker of the plain and the normalised one, or "
            "1 if they point opposite ways.",
            "Raise the mismatch. What would the court be told?",
        ),
        (Scale("Mismatch", (0, 3), 0.1, 0, _one_decimal),),
        _mismatch,
    ),
)
MOCK_CASE = Topic(
    "A blind mock case",
    8,
    "This comparison is from a validation set, and its truth is hidden. Your LR will be charged as "
    "in Cllr: an LR of 1 costs 1, one that points the right way less, and a wrong one more.",
    "How strong is the evidence? Give your LR.",
)
TOPICS = (*(lesson.topic for lesson in LESSONS), MOCK_CASE)
