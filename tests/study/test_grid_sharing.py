"""The cells of a grid share their work, and sharing changes no number and no check."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from tests.grid_case import grid_document
from tests.lab import Lab, edited
from workbench.stats.rank_model import RankModel
from workbench.study.casework import case_duplicates, setup
from workbench.study.casework.case_result import compute_case, compute_grid
from workbench.study.casework.checks.listing import run_checks
from workbench.study.casework.responses import with_responses
from workbench.study.data.normalising import NormalisedScores
from workbench.study.data.scope import study_scope
from workbench.study.methods import case_lineup, linear, lineup_validation, normalised_case
from workbench.study.model.case import Case, CaseRecording, Details, block_of
from workbench.study.model.choices import Cohort, Exclusion, Limit
from workbench.study.model.study import Letterhead, Parsed
from workbench.study.storage import checked_cells
from workbench.study.storage.checked_cells import check_cells, responses_asked
from workbench.study.storage.stored_numbers import case_numbers

LAB = Lab(speakers=22, men=0)


def computed(document):
    return document.with_grid(compute_grid(document.study, document.case))


@pytest.fixture
def calls(monkeypatch):
    counts = Counter()

    def counting(owner, name):
        function = getattr(owner, name)

        def counted(*args, **kwargs):
            counts[name] += 1
            return function(*args, **kwargs)

        monkeypatch.setattr(owner, name, counted)

    counting(RankModel, "drawn_lrs")
    counting(linear, "Refits")
    counting(case_lineup, "foil_scores")
    counting(case_lineup, "check_bias")
    counting(normalised_case, "standard_score")
    counting(case_duplicates, "recordings_like")
    counting(setup, "duplicates_among_foils")
    counting(checked_cells, "run_checks")
    return counts


def test_work_is_done_once_for_a_validation_set_or_for_a_recording(calls):
    document = computed(grid_document(LAB, 3, 2))
    systems, questioned, suspects = 2, 3, 2
    assert calls["recordings_like"] == 2 * systems * questioned * suspects
    check_cells(document, document.case.cells())
    assert calls["drawn_lrs"] <= 2  # plain and normalised
    assert calls["Refits"] <= 1
    assert calls["foil_scores"] == systems + 1
    assert calls["check_bias"] == systems * suspects + 1
    assert calls["standard_score"] == questioned + suspects


def test_words_cause_no_work(calls):
    document = computed(grid_document(LAB, 2, 2, basis="plain"))
    checked = check_cells(document, document.case.cells())
    responses = [replace(one, text="Noted.") for one in responses_asked(checked)]
    assert responses
    calls.clear()
    document = edited(
        document,
        details=Details(examiner="Examiner"),
        responses=with_responses(document.case, responses).responses,
    )
    document = document.edited(replace(document.study, letterhead=Letterhead("Lab")))
    again = check_cells(document, document.case.cells())
    assert not calls
    assert [one.checks for one in again] == [one.checks for one in checked]
    assert all(one.cell.details.examiner == "Examiner" for one in again)


def facts(result, checks):
    return case_numbers(result), [(check.id, check.status, check.text) for check in checks]


def assert_as_if_alone(document, *cells):
    """Compare cells of the computed grid with the same ones in a study that has done nothing."""
    checked = check_cells(document, document.case.cells())
    for shared in (checked[at] for at in cells):
        study = replace(document.study, parsed=Parsed())
        result = compute_case(setup.set_up(study, shared.cell))
        checks = run_checks(study, shared.cell, result, document.past(shared.cell))
        assert facts(shared.result, shared.checks) == facts(result, checks)


@pytest.mark.parametrize("method", ["lineup", "linear"])
def test_a_cell_is_the_same_when_computed_alone(method):
    assert_as_if_alone(computed(grid_document(LAB, 2, 2, method=method)), 3)


def test_so_are_blocks_and_cells_of_other_conditions():
    document = grid_document(Lab(speakers=26, men=12), 3, 2)
    (first, *joined), (woman, man) = document.case.all_questioned, document.case.all_suspects
    man = replace(man, values=(("sex", "male"), ("channel", "room")))
    case = document.case.with_recordings([first, block_of(joined)], [woman, man])
    document = computed(document.edited(replace(document.study, cases=(case,))))
    scopes = {setup.set_up(document.study, cell).scope for cell in case.cells()}
    assert len(scopes) == 4
    assert_as_if_alone(document, 1, 2, 3)


def test_so_is_a_cell_after_edits_and_undo():
    document = computed(grid_document(LAB, 2, 1))
    study, case, speakers = document.study, document.case, LAB.speakers
    before = [facts(one.result, one.checks) for one in check_cells(document, case.cells())]
    other = Case("Other", CaseRecording("other.wav"), CaseRecording(LAB.known[3]))
    without_a_foil = Cohort(exclusions=(Exclusion("speaker", speakers[0], "noisy"),))
    for changes in (
        {"cases": (replace(case, cohort=without_a_foil),)},
        {"exclusions": (Exclusion("speaker", speakers[1], "noisy"),)},
        {"cases": (case, other)},
        {"limits": (Limit("eer", 0.001),)},
    ):
        changed = computed(document.edited(replace(study, **changes)))
        assert_as_if_alone(changed, 1)
        now = check_cells(changed, changed.case.cells())[1]
        assert facts(now.result, now.checks) != before[1]
    undone = changed.edited(study)
    assert [facts(one.result, one.checks) for one in check_cells(undone, case.cells())] == before


def test_line_ups_that_are_matched_on_sex_look_up_no_pair_again(monkeypatch):
    lab = Lab(speakers=26, men=12)
    scope = study_scope(lab.study())
    looked_up = []
    monkeypatch.setattr(lineup_validation, "rescored", lambda pairs, _: looked_up.append(pairs))
    sizes = lineup_validation.validation_lineups(scope, "alpha").placings.size
    assert not looked_up
    assert set(sizes.tolist()) == {12 - 1, 14 - 1}


def test_a_cells_normalised_scores_are_those_of_the_validations_procedure():
    document = grid_document(LAB, 2, 2)
    for cell in document.case.cells():
        evidence = setup.set_up(document.study, cell).evidence
        count, cohorts = len(evidence.scope.catalogue.names), normalised_case.case_cohorts
        whole = NormalisedScores(evidence.scores["alpha"], cohorts(evidence, "alpha"))
        expected = whole.at(np.array([count]), np.array([*evidence.foils, count + 1]))
        scores = normalised_case.normalised_evidence(evidence, ("alpha",)).scores["alpha"]
        assert [*scores.of_questioned[list(evidence.foils)], scores.score] == expected.tolist()
