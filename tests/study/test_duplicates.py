"""A system or a recording that is entered twice must not strengthen an LR."""

import numpy as np
import pytest

from tests.lab import Lab, source, table_text
from workbench.core.errors import InputError, Undefined
from workbench.scores.source import Meaning, Source
from workbench.scores.tables.files import InputFile
from workbench.study.casework.case_duplicates import Duplicates
from workbench.study.casework.case_result import compute_case
from workbench.study.casework.setup import set_up
from workbench.study.importing.plan import ImportPlan, carry_out
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.choices import BASES
from workbench.study.model.study import Study, System

TWICE = "duplicates"


def copy_known(lab, original, name, *, validation=True, noise=0.0):
    """Enter a known recording again, under the speaker that its new name begins with."""
    random = np.random.default_rng(1)
    lab.known.append(name)
    lab.speakers.append(name.split("_")[0])
    for system, scores in lab.case_scores.items():
        every = lab.scores[system] | scores
        for (questioned, known), score in every.items():
            if known == original and (validation or questioned == "trace.wav"):
                target = scores if questioned == "trace.wav" else lab.scores[system]
                target[questioned, name] = round(score + random.normal() * noise, 5)


def lr_and_check(lab, **changes):
    return compute_case(lab.setup(**changes)).lr, lab.checks(**changes)[TWICE]


@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize(("validation", "noise"), [(True, 0), (True, 0.002), (False, 0)])
def test_foils_entered_twice_count_once(lab, basis, validation, noise):
    expected, check = lr_and_check(lab, basis=basis)
    assert check.status == "passed"
    for name in lab.known[3:24]:
        copy_known(lab, name, f"A{name}", validation=validation, noise=noise)
    lr, check = lr_and_check(lab, basis=basis)
    assert lr == pytest.approx(expected)
    assert (check.status, "Left out: 21 recordings" in check.worded()) == ("attention", True)


def test_a_case_from_format_1_keeps_its_copies_and_fails_the_check(lab):
    expected, _ = lr_and_check(lab, basis="plain")
    for name in lab.known[3:24]:
        copy_known(lab, name, f"A{name}")
    lr, check = lr_and_check(lab, basis="plain", keeps_copies=True)
    assert lr > expected
    assert (check.status, "Still counted" in check.worded()) == ("attention", True)


@pytest.mark.parametrize("validation", [True, False])
def test_the_suspect_is_no_foil_under_another_name(lab, validation):
    expected, _ = lr_and_check(lab)
    copy_known(lab, "suspect.wav", "X99x_interview.wav", validation=validation)
    lr, check = lr_and_check(lab)
    assert (lr, check.status) == (pytest.approx(expected), "attention")
    assert "X99x_interview.wav" in check.advice
    assert "X99x" not in check.worded()


def test_a_recording_against_its_own_copy_has_no_lr():
    random = np.random.default_rng(0)
    voices = random.normal(size=(15, 12))
    points = {
        f"S{at}_{take}": voices[at] + random.normal(size=12) for at in range(15) for take in "ab"
    }
    points["K_copy"] = points["S3_a"]
    scores = {(q, k): round(float(points[q] @ points[k]), 4) for q in points for k in points}
    case = Case("Case", CaseRecording("S3_a"), CaseRecording("K_copy"), system="s")
    system = System("s", (source("s.csv", table_text(scores)),), Meaning(speaker_field=1))
    with pytest.raises(Undefined, match="copies of one recording"):
        set_up(Study((system,), cases=(case,)), case)


def test_a_score_far_above_every_same_speaker_score_needs_attention(lab):
    lab.case_scores["alpha"]["trace.wav", "suspect.wav"] = 9.0
    assert "against a copy or a part of itself" in lab.checks()[TWICE].worded()


@pytest.mark.parametrize("decimals", [0, 1, 2])
def test_coarse_scores_are_no_copies(decimals):
    lab = Lab(speakers=40)
    for scores in (*lab.scores.values(), *lab.case_scores.values()):
        scores |= {pair: round(score, decimals) for pair, score in scores.items()}
    lab.scores = {
        name: {pair: s for pair, s in system_scores.items() if pair[1] < "P20"}
        for name, system_scores in lab.scores.items()
    }
    assert lab.setup().duplicates == Duplicates()


def test_one_file_is_refused_as_a_second_system_however_it_is_saved(lab, command, write):
    paths = lab.write()
    again = write("again.tsv", paths["alpha.csv"].read_text("utf-8").replace(",", "\t"))
    for second in (paths["alpha.csv"], again):
        message = command.refusal("validate", paths["alpha.csv"], second, "--speaker-field", 1)
        assert "the very same scores" in message
    study = lab.study()
    with pytest.raises(InputError, match="the very same scores"):
        carry_out(
            study,
            ImportPlan(Source(InputFile.read(again)), name="gamma", recordings=study.recordings),
        )


def test_one_case_file_is_refused_for_a_second_system(lab):
    study = lab.study(sources=lab.case().sources[:1])
    again = source("scores.csv", table_text(lab.case_scores["alpha"]))
    plan = ImportPlan(again, "case", system="beta", case="Case 1", recordings=study.recordings)
    with pytest.raises(InputError, match="the very same scores"):
        carry_out(study, plan)


def test_a_rescaled_copy_of_a_system_does_not_count_as_agreement(lab):
    for scores in (lab.scores, lab.case_scores):
        scores["beta"] = {pair: 3 * score + 1 for pair, score in scores["alpha"].items()}
    checks = lab.checks()
    assert (checks[TWICE].status, checks["systems_agree"].status) == ("attention", "unchecked")
