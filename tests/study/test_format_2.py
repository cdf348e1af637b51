"""Studies that release 2.0.0 wrote, with the fingerprints and LRs that it gave them.

Between them they use every field of format 2. All their data are made up. They are never written
anew: a test that fails here means that a lab's stored study has broken.
"""

import json

import pytest

from tests.lab import result_of
from tests.studies import FIXTURES, record_in
from workbench.core.errors import Undefined
from workbench.study.casework.case_result import compute_case, compute_grid
from workbench.study.casework.new_case import blank_case
from workbench.study.casework.responses import answer_to
from workbench.study.casework.setup import set_up
from workbench.study.data.pairs import unlike_a_case
from workbench.study.data.scope import study_scope
from workbench.study.history.chain import moment_of
from workbench.study.storage import file
from workbench.study.storage.checked_cells import check_cells, conclusions_asked, responses_asked
from workbench.study.storage.verify import verify

RELEASED = json.loads((FIXTURES / "format-2.json").read_bytes())
LIMITED = "Limited: q1.wav against k1.wav"


@pytest.fixture(scope="module", params=RELEASED)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def document(name):
    return file.open_study(FIXTURES / name)


@pytest.fixture(scope="module")
def saved_again(document, tmp_path_factory):
    path = tmp_path_factory.mktemp("again") / "again.fvw"
    file.save(document, path)
    return path


def stored_lrs(document):
    return {
        f"{case.name}: {cell.questioned.label} against {cell.suspect.label}": stored.numbers["lr"]
        for case in document.study.cases
        for cell in case.cells()
        if (stored := document.results.of(document.study, cell))
    }


def test_the_fingerprints_and_the_sign_off_hold_before_and_after_saving(
    name, document, saved_again
):
    for opened in (document, file.open_study(saved_again)):
        assert opened.fingerprint == RELEASED[name]["fingerprint"]
        assert opened.alterations() == []
        assert [entry.user for entry in opened.sign_offs()] == ["Second examiner"]
        for fingerprint in RELEASED[name]["reports"].values():
            assert moment_of(fingerprint, opened.history, opened.state)


def test_every_lr_and_the_validation_table_are_kept(name, document, saved_again):
    assert stored_lrs(document) == RELEASED[name]["lrs"]
    assert record_in(saved_again)["results"] == record_in(FIXTURES / name)["results"]


def test_the_study_verifies(name, saved_again):
    verification = verify(saved_again, fingerprint=RELEASED[name]["fingerprint"])
    assert verification.differences == ()
    assert not verification.changed_since_report
    confirmed = {
        f"{one.case}: {one.questioned} against {one.suspect}": one.lr
        for one in verification.confirmed
    }
    assert confirmed == {cell: lr for cell, lr in RELEASED[name]["lrs"].items() if cell != LIMITED}


def test_stored_responses_and_conclusions_still_hold():
    document = file.open_study(FIXTURES / "format-2-scores.fvw")
    for case in document.study.cases:
        # The linear limit has changed some findings of the cautious line-up.
        if (case.method, case.basis) != ("lineup", "cautious"):
            checked_cells = check_cells(document, case.cells())
            asked = responses_asked(checked_cells) + conclusions_asked(checked_cells)
            assert sum(bool(answer_to(case, one)) for one in asked) == len(case.responses)


def test_a_stored_case_keeps_its_pairs_until_it_is_computed_again():
    document = file.open_study(FIXTURES / "format-2-scores.fvw")
    case = document.study.case("Linear")
    kept = unlike_a_case(result_of(document, case).setup.scope, "alpha")
    assert kept.kept and kept.within_a_session
    again = document.with_grid(compute_grid(document.study, case))
    result = result_of(again, again.study.case("Linear"))
    assert result.lr != result_of(document, case).lr
    assert not result.setup.scope.all_pairs
    assert study_scope(again.study).all_pairs
    assert not blank_case(again.study).keeps_all_pairs


def test_an_lr_that_the_linear_limit_would_change_is_shown_as_that_of_an_earlier_revision():
    document = file.open_study(FIXTURES / "format-2-scores.fvw")
    case = document.study.case("Limited")
    with pytest.raises(Undefined, match=r"LR 4\.2, is kept.*“line-up” are from its revision 1"):
        result_of(document, case)
    assert compute_case(set_up(document.study, case)).lr == pytest.approx(1.8375031829)
