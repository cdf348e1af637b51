from dataclasses import replace
from itertools import compress

import numpy as np
import pytest

from tests.lab import Lab, source, table_text
from workbench.core.errors import Undefined
from workbench.scores.source import Meaning
from workbench.stats import calibration
from workbench.stats.lineup import lr_by_rank
from workbench.stats.rank_model import RankModel
from workbench.stats.regression import Regression
from workbench.stats.roc import Roc
from workbench.stats.speakers import folds
from workbench.study.data.scope import study_scope
from workbench.study.data.sets import sets_of
from workbench.study.methods import lineup_validation
from workbench.study.methods.linear import calibrate
from workbench.study.methods.lineup_validation import validation_lineups
from workbench.study.methods.registry import validated
from workbench.study.model.choices import Conditions, Criterion, Exclusion, Limit, Output
from workbench.study.model.study import Study, System
from workbench.study.validation.cohort_size import forecast, rank_shares
from workbench.study.validation.congruence import (
    congruence,
    pair,
    raw_congruence,
    recordings_matching,
)
from workbench.study.validation.criteria import verdicts
from workbench.study.validation.speaker_profiles import speaker_profiles
from workbench.study.validation.splits import Split
from workbench.study.validation.validation_table import validation_table

BY_NAME = Meaning(speaker_field=1)


def one_system(scores, calibration_scores=None):
    separate = (source("c.csv", table_text(calibration_scores)),) if calibration_scores else ()
    return Study((System("s", (source("s.csv", table_text(scores)),), BY_NAME, separate),))


def table(study, **options):
    return validation_table(study, study_scope(study), bases=("plain",), variants=True, **options)


@pytest.mark.usefixtures("unshared")
def test_a_speakers_scores_change_no_fit_or_roc_used_for_that_speaker(monkeypatch):
    def models_for_speaker_two(lab):
        """Record every model that a fold makes, and keep those of folds that test speaker 2."""
        used, tests_two = [], []
        solve_each, tables = Regression.solve_each, RankModel._tables

        def watched_folds(trials):
            per_fold, both = (
                folds(trials),
                np.array([trials.questioned_speaker, trials.known_speaker]),
            )
            tests_two[:] = [2 in both[:, fold.tested] for fold in per_fold]
            return per_fold

        def watched_fits(problem, *arguments):
            solutions = list(solve_each(problem, *arguments))
            models = map(problem.model, compress(solutions, tests_two))
            used.extend([model.offset, *model.slopes] for model in models)
            return solutions

        def watched_tables(model, methods, counts, batches, progress):
            per_batch = list(tables(model, methods, counts, batches, progress))
            for batch, tables_of in zip(batches, per_batch, strict=True):
                used.extend(np.hstack(tables_of(np.flatnonzero(tests_two[batch]), 8)))
            return per_batch

        with monkeypatch.context() as patch:
            for module in (calibration, lineup_validation):
                patch.setattr(module, "folds", watched_folds)
            patch.setattr(RankModel, "_tables", watched_tables)
            patch.setattr(Regression, "solve_each", watched_fits)
            table(lab.study())
        return used

    lab = Lab(speakers=9, men=0, separation=1.5, seed=5)
    before = models_for_speaker_two(lab)
    for scores in lab.scores.values():
        scores |= {pair: 1 - score for pair, score in scores.items() if "P02x" in "".join(pair)}
    after = models_for_speaker_two(lab)
    assert len(before) == 9 * (2 * 4 + 1)
    assert np.concatenate(after) == pytest.approx(np.concatenate(before), abs=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_no_method_finds_evidence_in_noise(seed):
    study = Lab(speakers=20, men=0, separation=0, seed=seed).study()
    study = replace(
        study,
        systems=tuple(replace(one, meaning=Meaning(lower_is_same=False)) for one in study.systems),
    )
    assert min(row.value("cllr") for row in table(study)) > 0.93


def test_the_size_of_a_line_up_does_not_give_away_its_label():
    lineups = validation_lineups(study_scope(Lab(men=0).study()), "alpha")
    assert set(lineups.placings.size) == {23}


def test_foils_share_the_known_recordings_matched_values():
    lineups = validation_lineups(study_scope(Lab(men=8).study()), "alpha")
    known_is_male = lineups.comparisons.trials.known_speaker < 8
    assert np.array_equal(lineups.placings.size, np.where(known_is_male, 7, 15))


def test_a_split_refits_within_each_group():
    study = Lab(men=10).study()
    men = Criterion("sex", ("male",))
    alone = table(replace(study, conditions=Conditions((men,), (men,))))
    split = [row for row in table(study, split=Split("Sex")) if row.group.name == "male"]
    assert [row.value("cllr") for row in split] == [row.value("cllr") for row in alone]


def test_mirrored_pairs_count_once_and_run_in_both_directions():
    random = np.random.default_rng(0)
    names = [f"P{speaker}_{take}" for speaker in range(8) for take in "abc"]
    half = {
        (a, b): float(random.normal(2 * (a[:2] == b[:2]))) for a in names for b in names if a < b
    }
    mirrored = one_system(half | {(b, a): score for (a, b), score in half.items()})
    rows = {row.output.method: row for row in table(mirrored)}
    assert {row.value("same_speaker") for row in rows.values()} == {24}
    assert len(rows["lineup"].result.values) == 2 * len(half)
    assert rows["linear"].value("cllr") == table(one_system(half))[0].value("cllr")


def test_a_separate_set_gives_the_fit_the_roc_and_the_foils():
    scores = Lab().scores["alpha"]

    def between(questioned, known):
        return {
            (q, k): s
            for (q, k), s in scores.items()
            if int(q[1:3]) in questioned and int(k[1:3]) in known
        }

    training = between(range(12, 24), range(12, 24))
    scope = study_scope(one_system(between(range(12), range(24)), training))
    values, same = (
        np.array([list(training.values())]),
        np.array([q[:4] == k[:4] for q, k in training]),
    )
    model = calibrate(scope, ("s",), False).model
    assert model.slopes == pytest.approx(calibration.fit(values, same, 12).slopes)
    lrs = validated(scope, Output("lineup", ("s",))).values
    questioned, known = lrs.names_at(0)
    rank = 1 + sum(
        scores[questioned, f"P{n}x_interview.wav"] > scores[questioned, known]
        for n in range(12, 24)
    )
    assert len(lrs) == 24 * 12
    assert 10 ** lrs.score[0] == pytest.approx(
        lr_by_rank(Roc.from_scores(values[0, same], values[0, ~same]), 13)[rank - 1]
    )


def test_without_names_only_a_separate_set_can_calibrate():
    def nameless(seed):
        scores = Lab(seed=seed).scores["alpha"]
        return (
            source(
                "s.txt", "".join(f"{int(q[:4] == k[:4])} {s}\n" for (q, k), s in scores.items())
            ),
        )

    rows = {row.output.method: row for row in table(Study((System("s", nameless(0)),)))}
    assert rows["score"].value("eer") < 0.2
    assert "speakers cannot be kept apart" in rows["linear"].remarks
    rows = {
        row.output.method: row
        for row in table(Study((System("s", nameless(0), calibration=nameless(1)),)))
    }
    assert rows["linear"].value("cllr") < 0.6
    assert "no names" in rows["lineup"].remarks


def test_sparse_scores_keep_the_linear_row_and_explain_the_others():
    scores = {
        (q, k): s
        for (q, k), s in Lab().scores["alpha"].items()
        if (int(k[1:3]) - int(q[1:3])) % 24 < 2
    }
    rows = {row.output.method: row for row in table(one_system(scores))}
    assert rows["linear"].value("cllr") < 1
    assert "100% of the comparisons have no foil" in rows["lineup"].remarks


def test_acceptance_criteria(lab):
    linear = Output("linear", ("alpha",))
    rows = table(lab.study())[:1]
    judged = verdicts(
        (
            Limit("cllr", 1),
            Limit("eer", 0.001, linear),
            Limit("eer", 1, Output("linear", ("beta",))),
        ),
        rows,
    )
    assert [verdict.met for verdict in judged] == [True, False]


def test_exclusions_leave_both_sides(lab):
    exclusions = Exclusion("speaker", "P01x", "why"), Exclusion("recording", "P02x_call1", "why")
    tested = sets_of(study_scope(replace(lab.study(), exclusions=exclusions)), "alpha").tested
    assert len(tested) == 42 * 21 + 3 * 2


def test_conditions_that_leave_nothing_name_the_criterion(lab):
    study = replace(lab.study(), conditions=Conditions(known=(Criterion("channel", ("studio",)),)))
    with pytest.raises(Undefined, match=r"No known recording .* channel = studio"):
        sets_of(study_scope(study), "alpha")


def test_systems_are_paired_by_name_and_the_rest_is_listed(lab):
    lab.scores["beta"] = dict(
        reversed([(pair, 2 * score) for pair, score in lab.scores["alpha"].items()][3:])
    )
    congruence = raw_congruence(study_scope(lab.study()), "alpha", "beta")
    assert (congruence.comparisons, congruence.spearman.all) == (
        42 * 21 + 6 * 3 - 3,
        pytest.approx(1),
    )
    assert (
        "Only alpha has 3 comparisons: P00x_call1.wav against P00x_interview.wav"
        in congruence.pairing.unpaired_text()
    )


def test_lr_axes_are_divided_at_zero(lab):
    study = lab.study()
    assert congruence(
        pair(study_scope(study), Output("linear", ("alpha",)), Output("fusion", study.fused))
    ).dividers == (0, 0)


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ("s1", ["S1_a", "S1_b"]),
        ("S1_A, 0_b", ["S10_b", "S1_a"]),
        ("s1?_*", ["S10_a", "S10_b"]),
        ("[", []),
    ],
)
def test_highlight_terms(terms, expected):
    scores = {("S1_a", "S1_b"): 1.0, ("S1_a", "S10_b"): 0.0, ("S10_a", "S10_b"): 1.0}
    catalogue = study_scope(one_system(scores)).catalogue
    assert np.array(catalogue.names)[recordings_matching(catalogue, terms)].tolist() == expected


def test_speaker_profiles_find_the_difficult_speaker(lab):
    for (questioned, known), score in lab.scores["alpha"].items():
        if "P07x" in questioned + known:
            lab.scores["alpha"][questioned, known] = (
                -1.0 if questioned[:4] == known[:4] else score + 1
            )
    profiles = speaker_profiles(study_scope(lab.study()), "alpha")
    assert (profiles.misses[7], profiles.same[7], profiles.different[7], profiles.mean_same[7]) == (
        2,
        2,
        80,
        -1,
    )
    assert (profiles.animals()[7], profiles.cllr_share.argmax()) == ("worm", 7)
    assert profiles.cllr_share.sum() == pytest.approx(1)


def test_more_foils_raise_the_top_lr_and_lower_the_cllr(lab):
    forecasts = forecast(study_scope(lab.study()), "alpha")
    assert np.all(np.diff(forecasts.lr_first) > 0)
    assert forecasts.cllr[-1] < forecasts.cllr[0] < 1


def test_independent_scores_rank_as_predicted():
    shares = rank_shares(study_scope(Lab(speakers=60, men=0).study()), "alpha")
    assert np.cumsum(shares.same) == pytest.approx(np.cumsum(shares.same_predicted), abs=0.06)
    assert shares.different == pytest.approx(shares.different_predicted, abs=0.002)
