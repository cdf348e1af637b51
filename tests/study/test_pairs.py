"""A lab validates what it does in cases: no pairs of two sexes or one session, no duplicates."""

import io
import re
from dataclasses import replace

import pandas as pd
import pytest

import workbench
from tests.lab import Lab, computed
from tests.vectors import embeddings, roles_text
from workbench.core.errors import Undefined
from workbench.core.shipped import shipped
from workbench.scores.source import RecordingsSource
from workbench.scores.tables.files import InputFile
from workbench.scores.vocabulary import gives_sex
from workbench.study.data.pairs import UnlikeACase, unlike_a_case
from workbench.study.data.scope import study_scope
from workbench.study.data.sets import class_counts, cohorts_of, sets_of
from workbench.study.importing.freeze_guesses import settled
from workbench.study.model.choices import SIDES, Conditions, Criterion, Limit, Output
from workbench.study.model.edits import with_all_pairs, with_condition
from workbench.study.storage.checked_cells import check_cells
from workbench.study.storage.document import Document, View
from workbench.study.validation.criteria import verdicts
from workbench.study.validation.validation_table import validation_rows


def with_table(lab, change):
    text = "\n".join(map(change, lab.recordings_text().splitlines()))
    table = RecordingsSource(InputFile.of("recordings.csv", text.encode()))
    return replace(lab.study(), recordings=table)


def with_sessions(lab, session_of, header="Sitzung"):
    return with_table(
        lab, lambda row: f"{row},{header if row.startswith('recording') else session_of(row)}"
    )


def counts(study, all_pairs=False):
    return class_counts(study_scope(with_all_pairs(study, None, all_pairs)), "alpha")


def test_the_example_has_the_independent_counts_and_a_row_for_each_sex(command):
    folder = shipped("resources/example")
    files = folder / "validation/neural.csv", "--recordings", folder / "recordings.csv"
    assert command.json("metrics", *files)["different_speaker"] == 41_208 - 20_608
    assert "20,608 different-speaker comparisons between the sexes" in command.err
    assert command.json("metrics", *files, "--all-pairs")["different_speaker"] == 41_208
    rows = command.json("validate", *files, "--basis", "plain")["rows"]
    linear = {row["group"]: row["cllr"] for row in rows if row["method"] == "linear"}
    assert list(linear) == [None, "female", "male"]
    assert (linear["female"], linear["male"]) == pytest.approx((0.336, 0.267), abs=6e-4)


def test_a_blank_sex_differs_from_nothing():
    lab = Lab(speakers=6, men=3)
    blank = with_table(lab, lambda row: row.replace("P00x,male", "P00x,"))
    assert counts(lab.study(), all_pairs=True) == (12, 60)
    assert counts(lab.study()) == (12, 24)
    assert counts(blank) == (12, 24 + 2 * 3 + 3 * 2)


@pytest.mark.parametrize("header", ["session", "Sitzung", "sessie", "Séance", "session_id"])
def test_same_speaker_pairs_of_one_session_leave_and_blank_sessions_stay(header):
    lab = Lab(speakers=6, men=0)
    study = with_sessions(lab, lambda row: "" if "P00x" in row else int("call2" in row), header)
    assert counts(study) == (12 - 5, 60)
    assert unlike_a_case(study_scope(study), "alpha") == UnlikeACase(0, 5, 0, False, True)


def test_with_one_session_only_the_refusal_names_the_cause_and_all_pairs_works(lab):
    study = with_sessions(lab, lambda row: 1)
    with pytest.raises(Undefined, match="within one session, by the column “Sitzung”"):
        sets_of(study_scope(study), "alpha")
    kept = with_all_pairs(study, study.cases[0], True)
    assert lab.checks(kept)["pairs"].status == "attention"


def test_a_pair_left_out_for_its_session_still_counts_as_scored():
    lab = Lab(speakers=24, men=0)
    is_kept = {
        pair: (int(pair[0][1:3]) - int(pair[1][1:3])) % 2 == 0 for pair in lab.scores["alpha"]
    }
    lab.scores["alpha"] = {pair: s for pair, s in lab.scores["alpha"].items() if is_kept[pair]}
    scope = study_scope(with_sessions(lab, lambda row: int("call2" in row)))
    assert len(cohorts_of(scope, "alpha").foils) == 24


@pytest.mark.parametrize("with_roles", [False, True])
def test_a_duplicate_of_a_speakers_recording_changes_no_metric(with_roles):
    vectors = embeddings()
    twice = vectors | {f"P{at:02}x_call (copy)": vectors[f"P{at:02}x_room"] for at in range(5)}

    def metrics(of, **choices):
        table = pd.read_csv(io.StringIO(roles_text(of)))
        table = table if with_roles else table.drop(columns="role")
        data = workbench.load(pd.DataFrame(of).T, recordings=table, embeddings=True)
        return workbench.metrics(data.where(**choices))

    pd.testing.assert_frame_equal(metrics(twice), metrics(vectors))
    assert metrics(twice, all_pairs=True).same_speaker.item() > 24


def test_both_cohorts_are_of_the_comparisons_sex():
    lab = Lab(speakers=28, men=14)
    both = replace(study_scope(lab.study()), normalised=True)
    women = replace(both, conditions=with_condition(Conditions(), SIDES, Criterion("sex", ("f",))))
    pooled, alone = (sets_of(scope, "alpha").tested for scope in (both, women))
    assert pooled.between(*map(women.admits, SIDES)).score == pytest.approx(alone.score)


@pytest.mark.parametrize(
    ("men", "expected"), [(22, [False, True, False]), (10, [True, True, None])]
)
def test_a_criterion_must_be_met_for_each_sex_that_has_enough_speakers(men, expected):
    lab = Lab(speakers=22 + men, men=men, separation=4)
    for questioned, known in lab.scores["alpha"]:
        if questioned[:4] == known[:4] and known[:4] in lab.men:
            lab.scores["alpha"][questioned, known] -= 2.5
    rows = validation_rows(study_scope(lab.study()), [Output("linear", ("alpha",))])
    limit = Limit("cllr", (rows[0].value("cllr") + rows[2].value("cllr")) / 2)
    if men < 20:
        limit = Limit("cllr", (rows[0].value("cllr") + rows[1].value("cllr")) / 2)
    assert [verdict.met for verdict in verdicts((limit,), rows)] == expected
    assert verdicts((limit,), rows)[0].outcome in ("Not met for male", "Met for female")


def test_keeping_all_pairs_after_the_scores_were_seen_is_a_late_change(lab):
    study = settled(with_sessions(lab, lambda row: int("call2" in row)))
    document = Document(view=View("Case 1")).edited(study)
    document = computed(document.edited(with_all_pairs(study, document.case, True)))
    (checked,) = check_cells(document, [document.case])
    assert "chosen_beforehand" in [check.id for check in checked.attention]


@pytest.mark.parametrize("header", ["Sex (M/F)", "spk_gender", "Gender of speaker"])
def test_the_sex_is_known_under_other_headers(header):
    lab = Lab(speakers=6, men=3)
    assert counts(with_table(lab, lambda row: row.replace(",sex,", f",{header},"))) == (12, 24)
    assert not gives_sex("interviewer_sex")


def test_a_sex_that_is_given_for_one_side_only_holds_for_the_speakers_other_recordings():
    lab = Lab(speakers=6, men=3)
    study = with_table(lab, lambda row: re.sub("(fe)?male,phone", ",phone", row))
    assert counts(study) == (12, 24)


def test_of_two_copies_the_one_that_the_table_describes_stays():
    lab = Lab(speakers=12, men=6)
    lab.questioned.append("P00x_call1 (copy).wav")
    for scores in lab.scores.values():
        scores |= {(lab.questioned[-1], k): scores["P00x_call1.wav", k] for k in lab.known}
    study = with_table(lab, lambda row: row.replace("(copy).wav,P00x,male", "(copy).wav,P00x,"))
    assert counts(study) == (24, 120)


def test_a_case_fails_checks_when_sessions_leave_too_few_pairs_for_the_linear_limit(lab):
    checks = lab.checks(with_sessions(lab, lambda row: int("P05x_call" in row)))
    assert [checks[name].findings[0].id for name in ("speakers", "methods_agree")] == [
        "few_heard_twice",
        "no_linear_limit",
    ]
