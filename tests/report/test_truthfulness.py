"""Every sentence of a case report must be true of that case."""

import re
from dataclasses import replace

import pytest

from tests.lab import computed, edited, result_of
from tests.report.cases import printed
from tests.studies import FIXTURES
from workbench.core.wording import lr_text
from workbench.report.case.report import case_report
from workbench.study.casework.case_result import compute_case
from workbench.study.casework.setup import set_up
from workbench.study.example.study import example_document
from workbench.study.history.entry import subjects_of
from workbench.study.history.events.event import NamedFile
from workbench.study.history.events.of_the_work import ReportIssued
from workbench.study.history.older_entry import OlderComputation, OlderEntry
from workbench.study.history.queries import case_named_in, of_other_cases
from workbench.study.model.case import Case, CaseRecording, Details
from workbench.study.model.edits import with_case
from workbench.study.model.study import Study
from workbench.study.storage import file
from workbench.study.storage.format1.history import with_subjects


def text_of(document, case=None):
    return printed(case_report(document, case or document.case))


def statement_of(document, case=None):
    return printed(case_report(document, case or document.case, part="statement"))


def test_a_held_lr_is_explained_and_no_unbounded_or_variant_lr_is_given():
    document = computed(example_document())
    statement, annex = text_of(document).split("Front(title='Annex")
    assert "about 11 times more probable if the speaker is the suspect" in statement
    assert "was weakened" in statement and "33" not in re.sub("[0-9A-F-]{29}", "", statement)
    assert "'11', '1 of 57; 2 of 57', '33', '11'" in annex
    assert not re.search("(?i)unbounded|without bounds|as published|measured ranks", annex)


@pytest.fixture
def three_cases(lab):
    """The suspect against two calls, and another suspect against the first call."""
    scores = lab.case_scores["alpha"]
    scores |= {("second.wav", k): s - 0.1 for (q, k), s in scores.items() if q == "trace.wav"}
    scores |= {(q, "other.wav"): -s for (q, k), s in scores.items() if k == "suspect.wav"}
    document = lab.document()
    values = (("sex", "female"), ("channel", "room"))
    cases = (
        document.case,
        replace(
            document.case,
            name="B",
            questioned=CaseRecording("second.wav", values=(("channel", "phone"),)),
        ),
        replace(document.case, name="Secret", suspect=CaseRecording("other.wav", "Other", values)),
    )
    document = document.edited(replace(document.study, cases=cases))
    for case in cases:
        document = document.with_computed(case, compute_case(set_up(document.study, case)))
    return document


def test_the_history_has_this_suspects_lrs_and_no_other(three_cases):
    text = text_of(three_cases)
    other = lr_text(three_cases.history[-1].computation.lr)
    assert "further LRs were calculated (how many: 1;" in text and "Other LRs" not in text
    assert "In B, Another questioned recording 1 against suspect.wav" in text
    assert not any(word in text for word in ("Secret", "other.wav", f": {other} (", f"'{other}'"))
    assert "Other LRs" not in text_of(three_cases, three_cases.study.case("Secret"))


def test_a_renamed_case_keeps_its_own_entries(three_cases):
    case = replace(three_cases.case, name="R v Suspect")
    document = three_cases.edited(with_case(three_cases.study, three_cases.case, case))
    others = of_other_cases(document.history, document.study, case)
    assert set(map(case_named_in, others)) == {"B", "Secret"}


def issued(document, case, *, is_draft=False):
    version = document.report_version(case)
    event = ReportIssued(case.name, version, is_draft, NamedFile("r.pdf", "0"), "")
    return document.logged(event, subjects_of(case))


def test_a_changed_report_takes_the_next_version(three_cases):
    first = issued(three_cases, three_cases.case)
    assert first.signed_off("Reviewer", "").report_version(first.case) == "1"
    changed = edited(first, name="R v Suspect")
    case = changed.study.case("R v Suspect")
    assert issued(changed, case, is_draft=True).report_version(case) == "2"
    second = issued(changed, case)
    assert second.report_version(case) == "2"
    assert second.edited(first.study).report_version(first.case) == "3"
    text = statement_of(second, case)
    assert "· version 2 ·" in text and "since version 1 was issued" in text
    other = statement_of(second, second.study.case("B"))
    assert "· version 1 ·" in other and "was issued" not in other


def test_a_format_1_history_is_sorted_by_suspect_too():
    texts = [
        "Add Case 1: “q.wav” against “a.wav” (speaker “Ann”, sex female). Report Case 1 with s",
        "Compute Case 1: s, line-up, LR 5",
        "Set Case 1 to “q.wav” (channel phone) against “b.wav”",
        "Compute Case 1: s, line-up, LR 7",
        "Undo: Set Case 1 to “q.wav” (channel phone) against “b.wav”",
        "Rename Case 1 to R v Ann",
        "Compute R v Ann: s, line-up, LR 5",
        "Add the system t from t.csv, as raw score",
    ]

    def entry(text):
        case = re.match("Compute (.*?):", text)
        return OlderEntry(
            "", text, (), case and OlderComputation(case[1], "q.wav", "", 1, "", "", (), "")
        )

    study = Study(cases=(Case("R v Ann", CaseRecording("q.wav"), CaseRecording("a.wav")),))
    history = with_subjects(tuple(map(entry, texts)), study)
    assert ["".join(one.recording[0] for one in older_entry.about) for older_entry in history] == [
        *"aabbbaa",
        "",
    ]


def test_a_fused_lr_has_its_weights_and_its_bound_and_no_line_up(lab):
    document = computed(lab.document(method="fusion", basis="plain"))
    result, text = result_of(document), text_of(document)
    assert f"at most {lr_text(result.reported.bounds[1])} here" in text
    assert "× score of alpha" in text and "programs for voices (alpha and beta)" in text
    assert "No allowance was made" in text
    assert not re.search("(?i)parade|took place|can never exceed|unbounded", text)


def test_notes_stay_with_the_recording_that_they_describe(lab):
    details = Details(questioned_conditions="From a car", suspect_conditions="A quiet room")
    first = lab.document(details=details)
    other = computed(edited(first, suspect=CaseRecording("P07x_interview.wav")))
    assert ("From a car" in text_of(other), "A quiet room" in text_of(other)) == (True, False)
    assert edited(other, suspect=first.case.suspect).case.details == details


def test_no_instruction_for_the_operator_reaches_the_court(lab):
    lab.case_scores["beta"].pop(("trace.wav", "suspect.wav"))
    lab.case_scores["alpha"] = {
        pair: s for pair, s in lab.case_scores["alpha"].items() if pair[1] != "suspect.wav"
    }
    lab.case_scores["alpha"].pop(("trace.wav", "P07x_interview.wav"))
    document = computed(lab.document(basis="plain", typed_scores=(("alpha", 3.0),)))
    text = text_of(document)
    assert "typed in the measurement of alpha" in text
    assert "Could not be checked" in text and "whether a second voice program agrees" in text
    assert not re.search(r"[.:] (Check|Run|Add|Choose|Give|Correct|Look|Name) ", text)


def test_a_format_1_case_is_plain_and_does_not_claim_blind_foils():
    document = file.open_study(FIXTURES / "format-1-window.fvw")
    assert (document.case.basis, result_of(document).setup.reported.basis) == ("plain", "plain")
    assert "may have been seen" in statement_of(document)
