"""Normalised scores and the cautious LR."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.lab import Lab, source, table_text
from workbench.core.errors import Undefined
from workbench.core.wording import lr_text
from workbench.scores.source import Meaning
from workbench.study.casework.case_result import compute_case
from workbench.study.casework.to_run import comparisons_to_run
from workbench.study.casework.why_held import why_held
from workbench.study.data.scope import study_scope
from workbench.study.data.sets import sets_of
from workbench.study.methods.registry import answered, lr_outputs, validated
from workbench.study.model.case import CaseRecording
from workbench.study.model.choices import BASES, Cohort, Output
from workbench.study.model.study import Study, System
from workbench.study.validation.validation_table import performance

METHOD_KEYS = ("lineup", "linear", "fusion")


def outcomes(lab, **changes):
    evidence = lab.setup(**changes).evidence
    return {
        output: answered(evidence, output)
        for output in lr_outputs(lab.study(), BASES)
        if output.method in METHOD_KEYS and output.systems[0] == "alpha"
    }


def by_definition(scores, speaker, questioned, foils, q, k):
    """z(q, k), one score at a time."""

    def standard(value, cohort):
        return (value - np.mean(cohort)) / np.std(cohort, ddof=1)

    def t(x):
        cohort = [
            scores[x, f]
            for f in foils
            if speaker(f) not in (speaker(x), speaker(k)) and (x, f) in scores
        ]
        return standard(scores[x, k], cohort)

    others = [
        v for v in questioned if speaker(v) not in (speaker(q), speaker(k)) and (v, k) in scores
    ]
    return standard(t(q), [t(v) for v in others])


def test_normalised_scores_follow_the_definition_in_each_stratum_with_gaps():
    lab = Lab(speakers=28, men=14)
    scores = {
        pair: score for at, (pair, score) in enumerate(lab.scores["alpha"].items()) if at % 29
    }
    lab.scores["alpha"] = scores
    tested = sets_of(replace(study_scope(lab.study()), normalised=True), "alpha").tested
    assert len(tested) == sum((q[:4] in lab.men) == (k[:4] in lab.men) for q, k in scores)
    for row in range(0, len(tested), 97):
        q, k = tested.names_at(row)
        foils = [f for f in lab.known if (f[:4] in lab.men) == (k[:4] in lab.men)]
        questioned = [v for v in lab.questioned if (v[:4] in lab.men) == (k[:4] in lab.men)]
        expected = by_definition(scores, lambda name: name[:4], questioned, foils, q, k)
        assert tested.score[row] == pytest.approx(expected, abs=1e-9)


@settings(max_examples=8)
@given(seed=st.integers(0, 999), score=st.floats(-2, 5), offset=st.floats(-1.5, 1.5))
def test_the_cautious_lr_is_never_further_from_1_than_the_plain_one(seed, score, offset):
    lab = Lab(speakers=13, men=0, separation=2, seed=seed)
    for scores in lab.case_scores.values():
        scores["trace.wav", "suspect.wav"] = score
        scores |= {
            pair: plain_score + offset
            for pair, plain_score in scores.items()
            if pair[1] == "suspect.wav"
        }
    scope = lab.setup().scope
    for output, outcome in outcomes(lab).items():
        if output.basis == "cautious":
            assert min(1, outcome.plain.lr) <= outcome.lr <= max(1, outcome.plain.lr)
            assert bool(outcome.held_by) == (outcome.lr != outcome.plain.lr)
            cautious, plain = (
                validated(scope, output.on(each_basis)).values.score for each_basis in BASES[:2]
            )
            assert np.all((np.abs(cautious) <= np.abs(plain)) & (cautious * plain >= 0))


@settings(max_examples=4)
@given(seed=st.integers(0, 999), factor=st.floats(0.01, 100), shift=st.floats(-1000, 1000))
def test_a_positive_linear_map_of_the_scores_changes_no_basis(seed, factor, shift):
    lab = Lab(speakers=13, men=0, seed=seed)
    before = {output: outcome.lr for output, outcome in outcomes(lab).items()}
    for scores in (lab.scores["alpha"], lab.case_scores["alpha"]):
        scores |= {pair: factor * score + shift for pair, score in scores.items()}
    after = {output: outcome.lr for output, outcome in outcomes(lab).items()}
    assert after == pytest.approx(before, rel=1e-5)


@settings(max_examples=4)
@given(questioned=st.integers(0, 29), suspect=st.integers(0, 14))
def test_nothing_of_the_cases_speakers_reaches_a_cohort(questioned, suspect):
    lab = Lab(speakers=15, men=0)
    q, k = lab.questioned[questioned], lab.known[suspect]
    names = {"sources": (), "questioned": CaseRecording(q), "suspect": CaseRecording(k)}
    before = {output: outcome.lr for output, outcome in outcomes(lab, **names).items()}
    for scores in lab.scores.values():
        for pair in scores:
            if any(name not in (q, k) and name[:4] in (q[:4], k[:4]) for name in pair):
                scores[pair] += 50
    assert {output: outcome.lr for output, outcome in outcomes(lab, **names).items()} == before


def test_a_suspect_who_scores_high_against_anyone_is_held(lab):
    scores = lab.case_scores["alpha"]
    scores |= {pair: score + 3 for pair, score in scores.items() if pair[1] == "suspect.wav"}
    scores["trace.wav", "suspect.wav"] = 3.0
    result = compute_case(lab.setup())
    assert (result.lr, result.interval, result.reported.plain.lr > 10) == (1, None, True)
    assert result.reported.held_by == "disagreement"
    leanings = re.findall(r"leans to (the same|different)", why_held(result.reported))
    assert leanings == ["the same", "different", "the same"]


def test_a_cautious_lr_has_the_interval_of_the_lr_that_it_equals(lab):
    cautious = compute_case(lab.setup())
    (equal,) = (
        on_basis
        for basis in BASES[1:]
        if (on_basis := compute_case(lab.setup(basis=basis))).lr == cautious.lr
    )
    assert cautious.interval == equal.interval is not None


@pytest.mark.parametrize("side", [0, 1])
def test_a_case_needs_nine_tenths_of_its_cohort_scores_even_after_a_draw(lab, side):
    lacking = [pair for pair in lab.case_scores["alpha"] if pair[side].startswith("P1")]
    for pair in lacking:
        del lab.case_scores["alpha"][pair]
    setup = lab.setup(cohort=Cohort(draw=8))
    with pytest.raises(Undefined, match="needs 90% of the scores") as refusal:
        compute_case(setup)
    assert (refusal.value.setting, refusal.value.instead) == ("to_run", "lineup")
    assert {row[1:3] for row in comparisons_to_run([setup])} == set(lacking)
    assert compute_case(lab.setup(cohort=Cohort(draw=8), basis="plain")).lr > 1


def test_without_support_the_cautious_lr_rests_on_the_plain_scores_and_says_so():
    lab = Lab(speakers=9, men=0)
    result = compute_case(lab.setup())
    plain = [compute_case(lab.setup(basis="plain", method=key)).lr for key in ("lineup", "linear")]
    assert result.lr == min(plain)
    assert "lacks that safeguard" in " ".join(result.qualifiers())
    assert "Not normalised" in result.validation().notes[0]
    with pytest.raises(Undefined, match="no normalised LR"):
        compute_case(lab.setup(basis="normalised"))


def test_a_symmetric_matrix_is_normalised_in_both_directions_at_half_weight():
    random = np.random.default_rng(0)
    names = [f"P{speaker}_{take}" for speaker in range(14) for take in "ab"]
    half = {
        (a, b): float(random.normal(2 * (a[:-1] == b[:-1]))) for a in names for b in names if a < b
    }
    text = table_text(half | {(b, a): score for (a, b), score in half.items()})
    scope = study_scope(Study((System("s", (source("s.csv", text),), Meaning(speaker_field=1)),)))
    for basis in ("normalised", "cautious"):
        measured = performance(scope, Output("linear", ("s",), basis))
        assert (measured.metrics.same_speaker, len(measured.values)) == (14, 2 * len(half))
        assert not np.allclose(measured.values.score, measured.values.score[measured.values.mirror])


def test_a_separate_calibration_set_gives_both_cohorts():
    lab = Lab(speakers=30, men=0)
    scores, apart = lab.scores["alpha"], "P15"
    training = {(q, k): s for (q, k), s in scores.items() if q >= apart and k >= apart}
    rest = {pair: s for pair, s in scores.items() if pair not in training}
    system = System(
        "s",
        (source("s.csv", table_text(rest)),),
        Meaning(speaker_field=1),
        (source("c.csv", table_text(training)),),
    )
    tested = sets_of(replace(study_scope(Study((system,))), normalised=True), "s").tested
    questioned, foils = (
        [name for name in side_names if name >= apart] for side_names in (lab.questioned, lab.known)
    )
    expected = by_definition(scores, lambda name: name[:4], questioned, foils, *tested.names_at(3))
    assert (len(tested), tested.score[3]) == (30 * 15, pytest.approx(expected))


@settings(max_examples=8)
@given(seed=st.integers(0, 999), score=st.floats(0, 4), offset=st.floats(-1.2, 0))
def test_no_cautious_lineup_lr_above_1_exceeds_the_plain_linear_one(seed, score, offset):
    lab = Lab(speakers=13, men=0, separation=3, seed=seed)
    lab.case_scores["alpha"] = {
        pair: value + offset for pair, value in lab.case_scores["alpha"].items()
    } | {("trace.wav", "suspect.wav"): score}
    setup = lab.setup()
    cautious, linear = Output("lineup", ("alpha",), "cautious"), Output("linear", ("alpha",))
    assert answered(setup.evidence, cautious).lr <= max(answered(setup.evidence, linear).lr, 1)
    of_lineup, of_line = (validated(setup.scope, one).values.score for one in (cautious, linear))
    assert np.all(of_lineup <= np.maximum(of_line, 0))


def test_the_linear_limit_holds_a_first_place_that_the_score_does_not_bear_out(lab):
    lab.case_scores["alpha"] = {
        pair: value / 3 for pair, value in lab.case_scores["alpha"].items()
    } | {("trace.wav", "suspect.wav"): 1.7}
    result = compute_case(lab.setup())
    linear = compute_case(lab.setup(method="linear", basis="plain"))
    assert (result.lineup().rank, result.reported.held_by) == (1, "linear")
    assert (result.lr, result.interval) == (linear.lr, linear.interval)
    assert f"supports only {lr_text(linear.lr)}" in why_held(result.reported)
