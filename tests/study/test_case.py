from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.lab import Lab, attention, lrs, source, table_text
from workbench.core.errors import InputError, Undefined
from workbench.scores.source import Meaning
from workbench.study.casework.case_result import compute_case
from workbench.study.casework.mock_case import draw_mock_case
from workbench.study.casework.setup import set_up
from workbench.study.data.sets import sets_of
from workbench.study.methods.case_lineup import line_up
from workbench.study.methods.registry import answered
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.choices import Cohort, Conditions, Criterion, Exclusion, Output
from workbench.study.model.study import Study, System
from workbench.study.validation.congruence import raw_congruence

LINEAR = Output("linear", ("alpha",))
RANK_METHODS = ("default", "published", "measured")


def numbers(setup):
    lineup = line_up(setup.evidence, "alpha")
    congruence = raw_congruence(setup.scope, "alpha", "beta")
    by_rank = [replace(lineup, method=method).lr_by_rank.tolist() for method in RANK_METHODS]
    linear = answered(setup.evidence, LINEAR)
    return (
        by_rank,
        (linear.lr, linear.unbounded, linear.bounds),
        congruence.quadrants,
        congruence.spearman,
    )


@settings(max_examples=8)
@given(questioned=st.integers(0, 19), suspect=st.integers(0, 9))
def test_nothing_of_the_cases_speakers_reaches_its_validation_set(questioned, suspect):
    lab = Lab(speakers=10, men=0)
    names = {
        "questioned": CaseRecording(lab.questioned[questioned]),
        "suspect": CaseRecording(lab.known[suspect]),
    }
    case_speakers = {recording.name[:4] for recording in names.values()}
    setup = lab.setup(sources=(), **names)
    tested = sets_of(setup.scope, "alpha").tested
    assert len(tested) == 2 * (10 - len(case_speakers)) ** 2
    assert not case_speakers & {
        name[:4] for row in range(len(tested)) for name in tested.names_at(row)
    }
    before = numbers(setup)
    for scores in lab.scores.values():
        for pair in scores:
            if case_speakers & {name[:4] for name in pair} and pair[0] != names["questioned"].name:
                scores[pair] += 50
    assert numbers(lab.setup(sources=(), **names)) == before


def test_a_typed_speaker_is_held_out_in_any_letter_case(lab):
    setup = lab.setup(suspect=CaseRecording("suspect.wav", "p05X"))
    assert "P05x" not in line_up(setup.evidence, "alpha").foil_speakers
    assert len(sets_of(setup.scope, "alpha").tested.trials.speakers) == 20


@settings(max_examples=5)
@given(seed=st.integers(0, 99))
def test_row_order_and_increasing_transforms_change_no_line_up_lr(seed):
    lab = Lab(speakers=10, seed=seed)
    before = line_up(lab.setup().evidence, "alpha")
    for scores in (lab.scores, lab.case_scores):
        items = list(scores["alpha"].items())
        order = np.random.default_rng(seed).permutation(len(items))
        scores["alpha"] = {items[at][0]: float(np.exp(items[at][1])) for at in order}
    after = line_up(lab.setup().evidence, "alpha")
    for method in RANK_METHODS:
        assert replace(after, method=method).lr == replace(before, method=method).lr


def test_distances_give_the_same_lr_as_similarities(lab):
    expected = lrs(compute_case(lab.setup()))
    for scores in (lab.scores, lab.case_scores):
        scores["alpha"] = {pair: -score for pair, score in scores["alpha"].items()}
    del lab.case_scores["alpha"]["trace.wav", "suspect.wav"]
    study = lab.study(typed_scores=(("alpha", -3.0),))
    study = replace(
        study,
        systems=(replace(study.systems[0], meaning=Meaning(lower_is_same=True)), study.systems[1]),
    )
    assert lrs(compute_case(set_up(study, study.cases[0]))) == expected


def test_a_case_is_matched_by_default(lab):
    setup = lab.setup()
    assert setup.scope.conditions.known == (
        Criterion("sex", ("female",)),
        Criterion("channel", ("room",)),
    )
    assert line_up(setup.evidence, "alpha").foils == tuple(lab.known[3:])


def test_the_suspects_sex_holds_for_both_sides(lab):
    setup = lab.setup(questioned=CaseRecording("trace.wav", values=(("sex", "male"),)))
    assert Criterion("sex", ("female",)) in setup.scope.conditions.questioned
    assert setup.warnings[0].id == "sexes_differ"


def test_there_is_no_lr_until_a_matched_value_is_given_or_waived(lab):
    stranger = CaseRecording("other.wav", "Someone", (("channel", "room"),))
    with pytest.raises(Undefined, match="differ in sex"):
        lab.setup(suspect=stranger)
    assert lab.setup(suspect=stranger, unmatched=("sex",)).scope.conditions.known == (
        Criterion("channel", ("room",)),
    )


def test_the_suspects_speaker_must_be_named(lab):
    with pytest.raises(Undefined, match="Name the speaker"):
        lab.setup(suspect=CaseRecording("other.wav"))


def test_a_users_criterion_replaces_the_match_and_brings_a_warning(lab):
    conditions = Conditions(known=(Criterion("sex", ("male", "female")),))
    assert len(lab.setup(conditions=conditions).foils) == 24
    assert "foils_matched" in attention(lab.checks(conditions=conditions))


def test_the_cohort_changes_the_foils_only(lab):
    cohort = Cohort(
        (Criterion("age", low=30, high=39),),
        exclusions=(Exclusion("speaker", "P12x", "a relative"),),
    )
    setup = lab.setup(cohort=cohort)
    assert line_up(setup.evidence, "alpha").foil_speakers == tuple(
        f"P{n}x" for n in range(10, 20) if n != 12
    )
    plain = lab.setup().scope
    assert (setup.scope.conditions, setup.scope.left_out) == (plain.conditions, plain.left_out)


def test_a_draw_follows_its_seed_and_survives_an_exclusion(lab):
    def drawn(**choices):
        return set(
            line_up(lab.setup(cohort=Cohort(draw=5, **choices)).evidence, "alpha").foil_speakers
        )

    first = drawn(seed=7)
    assert len(first) == 5
    assert first == drawn(seed=7) != drawn(seed=8)
    assert len(first & drawn(seed=7, exclusions=(Exclusion("speaker", min(first), "why"),))) == 4


def test_one_recording_a_speaker_is_the_first_by_name_unless_picked(lab):
    lab.known.append("P05x_second.wav")
    lab.case_scores["alpha"]["trace.wav", "P05x_second.wav"] = 9.0
    assert line_up(lab.setup().evidence, "alpha").rank == 1
    assert line_up(lab.setup(cohort=Cohort(picks=("P05x_second.wav",))).evidence, "alpha").rank == 2


def test_a_foil_without_a_score_leaves_that_systems_line_up(lab):
    del lab.case_scores["alpha"]["trace.wav", "P07x_interview.wav"]
    alpha, beta = (line_up(lab.setup().evidence, system) for system in ("alpha", "beta"))
    assert (alpha.size, alpha.missing, beta.size) == (21, ("P07x_interview.wav",), 22)


def test_case_files_may_spell_names_another_way(lab):
    expected = line_up(lab.setup().evidence, "alpha").lr
    lab.case_scores["alpha"] = {
        tuple(f"run/{name[:-4]}" for name in pair): s
        for pair, s in lab.case_scores["alpha"].items()
    }
    assert line_up(lab.setup().evidence, "alpha").lr == expected


def test_a_single_typed_score_gives_a_linear_lr_and_no_line_up(lab):
    result = compute_case(
        lab.setup(sources=(), typed_scores=(("alpha", 3.0),), method="linear", basis="plain")
    )
    assert result.lr == answered(lab.setup().evidence, LINEAR).lr > 1
    assert result.missing[Output("lineup", ("alpha",))].setting == "to_run"


def test_a_typed_score_that_a_file_contradicts_is_refused(lab):
    with pytest.raises(InputError, match="two scores"):
        line_up(lab.setup(typed_scores=(("alpha", 1.0),)).evidence, "alpha")


def test_a_case_scored_another_way_has_a_line_up_but_no_linear_lr(lab):
    expected = compute_case(lab.setup(basis="plain")).lr
    lab.case_scores["alpha"] = {
        pair: score + 100 for pair, score in lab.case_scores["alpha"].items()
    }
    for basis in ("cautious", "normalised"):
        with pytest.raises(Undefined, match="scored another way"):
            compute_case(lab.setup(basis=basis))
    result = compute_case(lab.setup(basis="plain"))
    assert result.lr == expected
    assert "scored another way" in str(result.missing[LINEAR])
    assert Output("fusion", ("alpha", "beta")) in result.missing


def test_a_linear_lr_is_held_at_its_bound(lab):
    lab.case_scores["alpha"]["trace.wav", "suspect.wav"] = 12.0
    result = compute_case(lab.setup(method="linear", basis="plain"))
    linear = result.outcomes[LINEAR]
    assert result.lr == pytest.approx(linear.bounds[1])
    assert linear.unbounded > 1000 * result.lr
    assert "Held at its bound" in result.qualifiers()[-1]


def test_a_small_validation_set_limits_the_lr_and_says_so():
    scores = {("a_1", "a_2"): 5.0, ("a_1", "b_2"): 0.0, ("a_1", "c_2"): 1.0, ("a_1", "d_2"): 1.5}
    case_scores = {("q_1", f"{name}_2"): 1.0 for name in "abcd"} | {("q_1", "k_2"): 0.0}
    case = Case(
        "Case",
        CaseRecording("q_1"),
        CaseRecording("k_2"),
        (("s", source("c.csv", table_text(case_scores))),),
        system="s",
        basis="plain",
    )
    study = Study(
        (System("s", (source("s.csv", table_text(scores)),), Meaning(speaker_field=1)),),
        cases=(case,),
    )
    result = compute_case(set_up(study, case))
    assert result.lr == 0.5
    assert "limited to what a validation set" in " ".join(result.qualifiers())


def test_mock_cases_are_seeded_and_their_size_does_not_tell_the_truth():
    study = Lab(men=0).study()
    mocks = [draw_mock_case(study, "alpha", seed) for seed in range(8)]
    assert {mock.same for mock in mocks} == {True, False}
    assert {mock.lineup.size for mock in mocks} == {23}
    assert draw_mock_case(study, "alpha", 3).setup == mocks[3].setup
    assert all(
        mock.same == (mock.setup.case.questioned.name[:4] == mock.setup.case.suspect.name[:4])
        for mock in mocks
    )
