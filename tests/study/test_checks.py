"""Slips that once passed every check."""

from dataclasses import replace

import numpy as np
import pytest

from tests.lab import Lab, attention, computed, edited, result_of, source
from workbench.core.errors import Undefined
from workbench.core.wording import lr_text
from workbench.scores.source import RecordingsSource
from workbench.scores.tables.files import InputFile
from workbench.study.casework.case_result import compute_case
from workbench.study.casework.checks import conditions
from workbench.study.casework.checks.listing import run_checks
from workbench.study.casework.lineup_facts import bias_finding
from workbench.study.casework.setup import set_up
from workbench.study.data.dataset import dataset_of
from workbench.study.example.study import example_document
from workbench.study.importing.freeze_guesses import settled
from workbench.study.methods.case_lineup import line_up
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.choices import Cohort, Conditions, Criterion, Exclusion, Limit, Output
from workbench.study.model.edits import with_case, with_recordings
from workbench.study.model.findings import Finding
from workbench.study.storage.document import Document, View


def with_column(lab, column, value_of):
    """Return the lab's study, with one more column in its recordings table."""
    header, *rows = lab.recordings_text().splitlines()
    lines = [f"{header},{column}", *(f"{row},{value_of(row.split(',')[0])}" for row in rows)]
    table = RecordingsSource(InputFile.of("recordings.csv", "\n".join(lines).encode()))
    return with_recordings(lab.study(), table)


def checks_of(document):
    result = compute_case(set_up(document.study, document.case))
    checks = run_checks(document.study, document.case, result, document.past(document.case))
    return {check.id: check for check in checks}


@pytest.fixture(scope="module")
def case_4():
    document = example_document()
    return edited(replace(document, view=replace(document.view, case="Case 4")), basis="plain")


def above_the_suspect(document):
    lineup = line_up(set_up(document.study, document.case).evidence, "neural")
    return [lineup.foils[at] for at in np.flatnonzero(lineup.foil_scores > lineup.suspect_score)]


def test_a_sound_case_passes_every_check(lab):
    assert [check.status for check in lab.checks().values()] == ["passed"] * 13


def test_a_suspect_who_scores_high_against_everyone_is_bias(lab):
    for questioned in lab.questioned:
        lab.case_scores["alpha"][questioned, "suspect.wav"] += 2
    assert line_up(lab.setup().evidence, "alpha").bias.bias_found
    assert attention(lab.checks(basis="plain")) == {"foils_matched", "typicality"}


def test_bias_cannot_be_checked_in_a_line_up_of_four(lab):
    bias = line_up(lab.setup(cohort=Cohort(draw=3)).evidence, "alpha").bias
    assert bias_finding(bias).id == "bias_unchecked"


def test_checks_notice_disagreement_and_a_stray_point(lab):
    lab.case_scores["beta"]["trace.wav", "suspect.wav"] = -6.0
    assert attention(lab.checks(basis="plain")) == {"systems_agree", "clouds"}


@pytest.mark.parametrize(("score", "status"), [(1.0, "unchecked"), (0.3, "attention")])
def test_a_system_disagrees_only_with_an_lr_beyond_a_third(lab, score, status):
    lab.case_scores["beta"]["trace.wav", "suspect.wav"] = score
    result = compute_case(lab.setup(basis="plain"))
    lr = result.outcomes[Output("linear", ("beta",))].lr
    assert not result.positions["beta"].congruent
    assert (lr > 1 / 3) == (status == "unchecked")
    check = lab.checks(basis="plain")["systems_agree"]
    assert check.status == status
    assert "systems_agree" not in [finding.id for finding in check.findings]


def lab_of_women(columns, questioned=(), suspect=()):
    """Its table has the first `columns`, and says nothing of the case."""
    lab = Lab(men=0)
    rows = [row.split(",")[:columns] for row in lab.recordings_text(with_case=False).splitlines()]
    table = InputFile.of("recordings.csv", "\n".join(map(",".join, rows)).encode())
    study = lab.study(
        questioned=CaseRecording("trace.wav", "", questioned),
        suspect=CaseRecording("suspect.wav", "Suspect", suspect),
    )
    return lab, with_recordings(study, RecordingsSource(table))


def test_foils_do_not_count_as_matched_to_a_suspect_of_whom_nothing_is_known():
    lab, study = lab_of_women(2)
    assert lab.checks(study)["foils_matched"].status == "unchecked"


def test_a_lab_of_one_sex_does_not_pass_for_a_suspect_whose_sex_is_not_given():
    lab, study = lab_of_women(4, (("channel", "phone"),), (("channel", "room"),))
    check = lab.checks(study)["foils_matched"]
    assert check.status == "attention"
    assert "all have one sex, and the suspect's is not given" in check.text


def test_a_refusal_for_want_of_a_sex_says_that_the_case_has_two():
    _, study = lab_of_women(3, (("sex", "female"),), (("sex", "male"),))
    with pytest.raises(Undefined, match=r"suspect's is “male”.* has sex = male"):
        compute_case(set_up(study, study.cases[0]))


def test_checks_notice_a_small_and_useless_validation():
    lab = Lab(speakers=12)
    lab.scores["alpha"] = dict.fromkeys(lab.scores["alpha"], 0.5)
    assert {"cllr", "speakers"} <= attention(lab.checks(basis="plain"))


def test_checks_notice_one_deciding_foil_and_methods_that_disagree():
    lab = Lab(separation=4.5)
    lab.case_scores["alpha"]["trace.wav", "P07x_interview.wav"] = 3.1
    assert {"single_foil", "methods_agree"} <= attention(lab.checks(basis="plain"))


def test_checks_notice_an_lr_beyond_the_validated_range(lab):
    newcomers = [f"N{number:02}x" for number in range(40)]
    lab.speakers += newcomers
    lab.known += [f"{name}_interview.wav" for name in newcomers]
    lab.case_scores["alpha"] |= {("trace.wav", name): 0.5 for name in lab.known[24:]}
    assert "validated_range" in attention(lab.checks(basis="plain"))


@pytest.mark.parametrize("output", [None, Output("lineup", ("alpha",))])
def test_an_unmet_criterion_fails_on_the_reported_basis_and_the_lr_stays(lab, output):
    study = replace(lab.study(), limits=(Limit("cllr", 0.2, output),))
    result = compute_case(set_up(study, study.cases[0]))
    check = lab.checks(study)["criteria"]
    assert (check.status, result.lr) == ("attention", compute_case(lab.setup()).lr)
    assert f"the method has {result.validation().metrics.cllr:.3f}" in check.worded()


def test_another_methods_criterion_does_not_apply(lab):
    limits = (Limit("cllr", 0.01, Output("linear", ("alpha",))),)
    assert "criteria" not in lab.checks(replace(lab.study(), limits=limits))


@pytest.mark.parametrize(
    ("column", "usual", "recording", "value", "words"),
    [
        ("device", "handset", "trace.wav", "car bug", "has only handset"),
        ("net_speech_s", "4.6", "trace.wav", "1.4", "runs from 4.6"),
        ("height", "170", "suspect.wav", "205", "suspect's recording is 205"),
        ("mask", "", "trace.wav", "yes", "does not record it"),
    ],
)
def test_a_value_outside_the_validated_ones_needs_attention(
    lab, column, usual, recording, value, words
):
    study = with_column(lab, column, lambda name: value if name == recording else usual)
    check = lab.checks(study)["conditions"]
    assert (check.status, words in check.worded()) == ("attention", True)


def test_background_speakers_in_imported_scores_need_attention_until_they_are_excluded(lab):
    study = with_column(lab, "role", lambda name: "background" * (name == "P07x_call1.wav"))
    assert lab.checks(study)["files_read"].findings == (Finding.of("background_in_use", count=1),)
    assert "3 recordings of speakers with the role" in str(
        dataset_of(study).tables["alpha"][0].summary()
    )
    without_them = replace(study, exclusions=(Exclusion("speaker", "P07x", "Trained it"),))
    assert "files_read" not in lab.checks(without_them)


def test_a_criterion_of_ones_own_does_not_hide_an_odd_channel(lab):
    checks = lab.checks(
        questioned=CaseRecording("trace.wav", values=(("channel", "car bug"),)),
        conditions=Conditions(questioned=(Criterion("channel", ("phone",)),)),
    )
    assert "“car bug”" in checks["conditions"].worded()


@pytest.mark.parametrize(
    ("column", "value_of"),
    [
        ("full_name", lambda name: f"Person {name[:4]}"),
        ("tape", lambda name: f"T-{name}"),
        ("pnr", lambda name: str(10_000 + sum(map(ord, name[1:3])) * 7 + ord(name[2]) * 999)),
        ("notes", lambda name: "from the police" if "trace" in name else ""),
    ],
)
def test_columns_that_merely_name_things_do_not_count(lab, column, value_of):
    assert attention(lab.checks(with_column(lab, column, value_of))) == set()


def test_the_bias_finding_gives_the_ratio_and_never_clears_a_line_up(command, public):
    folder = public / "voiceprivacy"
    printed = command.json(
        *("lineup", folder / "baseline.scores", "--key", folder / "trials", "--basis", "plain"),
        *("--questioned", "121-123852-0000", "--suspect", "121"),
    )
    (check,) = (one for one in printed["checks"] if "bias" in one["title"])
    assert (check["status"], printed["fairness"]["bias_found"]) == ("attention", False)
    assert "115 of 699 line-ups: 2.5 times the 45.8 expected" in check["finding"]
    assert "no bias" not in str(printed).lower()


def test_systems_that_agree_against_the_lr_need_attention(lab):
    for system in ("alpha", "beta"):
        scores = lab.case_scores[system]
        scores |= {
            pair: score / 4 - 1.5 for pair, score in scores.items() if pair[0] == "trace.wav"
        }
    checks = lab.checks(basis="plain")
    assert compute_case(lab.setup(basis="plain")).lr > 10
    assert checks["systems_agree"].status == "attention"
    assert "point to different speakers, but the reported LR" in checks["systems_agree"].worded()


def test_unticking_the_foils_above_the_suspect_shows_the_lr_before(case_4):
    exclusions = tuple(
        Exclusion("speaker", name[:5], "Noisy") for name in above_the_suspect(case_4)
    )
    document = edited(case_4, cohort=Cohort(exclusions=exclusions))
    check = checks_of(document)["chosen_beforehand"]
    assert lr_text(compute_case(set_up(document.study, document.case)).lr) == "32"
    assert check.status == "attention"
    assert (
        "could be seen: 2 left and 0 joined. Without that change, the LR is 4.4." in check.worded()
    )


@pytest.mark.parametrize("route", ["study", "conditions", "draw", "again", "another case"])
def test_no_other_route_changes_the_cohort_unseen(lab, route):
    document = computed(lab.document())
    study, case = document.study, document.case
    if route == "study":
        document = document.edited(replace(study, exclusions=(Exclusion("speaker", "P07x", "?"),)))
    elif route == "conditions":
        document = edited(document, conditions=Conditions(known=(Criterion("age", low=26),)))
    elif route == "draw":
        document = edited(document, cohort=Cohort(draw=15))
    elif route == "again":
        document = document.edited(replace(study, cases=()))
        document = document.edited(replace(study, cases=(replace(case, cohort=Cohort(draw=15)),)))
    else:
        other = Case("Other", CaseRecording("q.wav"), CaseRecording("P07x_interview.wav"))
        document = document.edited(with_case(study, None, other))
    assert checks_of(document)["chosen_beforehand"].status == "attention"


def test_a_cohort_chosen_before_the_scores_came_passes(lab):
    sources = lab.document().case.sources
    document = edited(lab.document(sources=()), cohort=Cohort(draw=15))
    assert checks_of(edited(document, sources=sources))["chosen_beforehand"].status == "passed"


def test_foils_without_a_score_need_attention_with_the_lr_at_stake(case_4):
    lines = case_4.case.sources_of("neural")[0].file.data.decode().splitlines(keepends=True)
    gone = tuple(f"Q4_call.wav,{name}" for name in above_the_suspect(case_4))
    text = "".join(line for line in lines if not line.startswith(gone))
    document = edited(case_4, sources=(("neural", source("neural.csv", text)),))
    check = checks_of(document)["foils_scored"]
    assert check.status == "attention"
    assert "2 foils. With scores above the suspect's, the plain LR would be 4.4" in check.worded()


def checks_after(document, study):
    document = computed(document.edited(settled(study)))
    case = document.case
    return {
        one.id: one
        for one in run_checks(document.study, case, result_of(document), document.past(case))
    }


def test_a_foil_taken_out_by_way_of_another_case_is_a_change(lab):
    document = lab.document()
    study = document.study
    named = replace(study.cases[0], questioned=CaseRecording("trace.wav", "P10x"))
    check = checks_after(document, with_case(study, study.cases[0], named))["chosen_beforehand"]
    assert (check.status, "1 left" in check.worded()) == ("attention", True)


def test_a_foil_taken_out_by_way_of_the_table_is_a_change(lab):
    document = lab.document()
    text = lab.recordings_text().replace("P10x,female", "P10x,male")
    table = RecordingsSource(InputFile.of("recordings.csv", text.encode()))
    check = checks_after(document, with_recordings(document.study, table))["chosen_beforehand"]
    assert (check.status, check.findings[0].id) == ("attention", "recordings_changed")


def test_a_table_that_came_after_the_scores_is_named(lab):
    study = lab.study(suspect=CaseRecording("suspect.wav", "Suspect"))
    systems = (replace(one, meaning=replace(one.meaning, speaker_field=1)) for one in study.systems)
    study = replace(study, systems=tuple(systems))
    document = Document(view=View("Case 1")).edited(settled(with_recordings(study, None)))
    later = with_recordings(document.study, study.recordings)
    check = checks_after(document, later)["chosen_beforehand"]
    assert (check.status, check.findings[0].id) == ("attention", "table_added")


@pytest.mark.parametrize(
    ("value", "validated", "inside"),
    [
        ("7 s", ["4.6 s", "12 s"], True),
        ("1.4 s", ["4.6 s", "12 s"], False),
        ("0:02", ["0:05", "1:10"], False),
    ],
)
def test_values_with_units_are_compared_as_numbers(value, validated, inside):
    assert (not conditions._outside(value, validated, {})) == inside
