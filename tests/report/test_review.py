"""Who may review, and what a review leaves in the study and its report."""

from dataclasses import replace

import pytest

from tests.lab import Lab, computed, edited
from workbench.core.errors import UserError
from workbench.report.case.report import case_report
from workbench.study.history.events.event import NamedFile
from workbench.study.history.events.of_the_work import ReportIssued
from workbench.study.history.reviews import may_be_one_person
from workbench.study.model.case import Details
from workbench.study.storage import file
from workbench.study.storage.verify import verify


@pytest.fixture(scope="module")
def document():
    """One person set up the lab, another added the case, and a third computed it."""
    lab = Lab()
    document = replace(lab.bare_document(), user="Case Worker")
    document = document.edited(lab.document(details=Details(reviewer="Planned")).study)
    document = replace(document, view=replace(document.view, case="Case 1"), user="Dr Jane Roe")
    return replace(computed(document), user="Someone Else")


@pytest.mark.parametrize("name", ["Jane Roe", "ROE, Jané", "Prof. J. Roe", "jroe", "Roe"])
def test_one_person_is_known_under_other_forms_of_their_name(name):
    assert may_be_one_person(name, "Dr Jane Roe")


@pytest.mark.parametrize("name", ["Dr Jane Doe", "Tom Roe", "T. Roe", "Dr", "J. R.", ""])
def test_another_person_is_not_taken_for_them(name):
    assert not may_be_one_person(name, "Dr Jane Roe")


@pytest.mark.parametrize("name", ["Jane Roe", "case worker"])
def test_nobody_reviews_what_they_edited_or_computed(document, name):
    assert document.case.details.examiner == ""
    for review in (document.signed_off, document.returned):
        with pytest.raises(UserError, match="someone else must review it"):
            review(name, "Fine.")


def test_whoever_only_set_up_the_lab_may_review(document):
    founder = document.history[0].user
    assert [one.user for one in document.signed_off(founder, "").sign_offs()] == [founder]


def test_a_return_is_no_edit_and_the_signature_line_names_who_signed_off(document, tmp_path):
    def reviewer_in(document):
        return case_report(document, document.case, part="statement").blocks[-1].people[1][1]

    returned = document.signed_off("First", "").returned("Second", "Say why.")
    assert (returned.state, returned.sign_offs(), reviewer_in(returned)) == (document.state, [], "")
    signed = returned.signed_off("Second", "")
    assert reviewer_in(signed) == "Second"
    file.save(signed, tmp_path / "s.fvw")
    verification = verify(tmp_path / "s.fvw", fingerprint=document.report_fingerprint)
    assert (verification.differences, verification.changed_since_report) == ((), False)
    assert file.open_study(tmp_path / "s.fvw").history == signed.history


def test_the_files_of_one_version_have_one_fingerprint(document):
    issued = ReportIssued("Case 1", "1", True, NamedFile("r.pdf", "0"), document.report_fingerprint)
    after = document.logged(issued)
    assert after.fingerprint != document.fingerprint == after.report_fingerprint
    assert after.reported_history == document.history
    assert edited(after, basis="plain").report_fingerprint != document.report_fingerprint
