"""Studies store facts, so a later release may put everything in other words."""

import inspect
import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from tests.lab import computed, edited
from tests.report.cases import finished
from tests.studies import FIXTURES
from tests.study.test_format_2 import RELEASED
from workbench.report.case.report import case_report
from workbench.report.redaction.pseudonyms import Pseudonyms
from workbench.report.validation.judgement import criteria_history
from workbench.report.validation.report import validation_report
from workbench.scores.source import RecordingsSource
from workbench.scores.tables.files import InputFile
from workbench.study.casework.checks.listing import CHECKS
from workbench.study.casework.phrasebook import phrasebook
from workbench.study.casework.responses import answer_to, answers, to_suspect
from workbench.study.history.events.event import Event
from workbench.study.history.events.every import AnyEvent
from workbench.study.importing.freeze_guesses import settled
from workbench.study.model.case import CaseRecording
from workbench.study.model.choices import Cohort
from workbench.study.model.edits import with_recordings
from workbench.study.model.findings import CONCLUSION, Finding, OlderResponse
from workbench.study.model.notes import DEFAULT_PROPOSITIONS
from workbench.study.model.study import Letterhead
from workbench.study.storage import file
from workbench.study.storage.checked_cells import check_cells, conclusions_asked, responses_asked
from workbench.study.storage.verify import verify


@pytest.fixture
def reword(monkeypatch):
    def reword_everything():
        book = phrasebook()
        for texts in (book.titles, book.findings, *book.choices.values(), DEFAULT_PROPOSITIONS):
            for key, text in texts.items():
                monkeypatch.setitem(texts, key, f"Reworded {key}, once {len(text)} letters.")
        for event in get_args(AnyEvent):
            monkeypatch.setattr(event, "text", lambda self, names: f"Reworded {self.event}")

    return reword_everything


def test_a_finished_report_stays_finished_and_verifies(lab, tmp_path, reword):
    document = computed(edited(lab.document(), cohort=Cohort(draw=9), unmatched=("sex",)))
    assert case_report(document, document.case).is_draft
    document = finished(document).signed_off("Reviewer", "")
    file.save(document, tmp_path / "s.fvw")
    reword()
    opened = file.open_study(tmp_path / "s.fvw")
    report = case_report(opened, opened.case)
    assert not report.is_draft
    assert all(f"Reworded {what}" in str(report.blocks) for what in ("responded", "same_prop"))
    verification = verify(tmp_path / "s.fvw", fingerprint=document.fingerprint)
    assert (verification.differences, verification.changed_since_report) == ((), False)


def test_the_released_studies_keep_their_fingerprints_and_responses(reword):
    reword()
    for name, released in RELEASED.items():
        document = file.open_study(FIXTURES / name)
        assert (document.fingerprint, document.alterations()) == (released["fingerprint"], [])
        assert verify(FIXTURES / name, fingerprint=released["fingerprint"]).differences == ()
    document = file.open_study(FIXTURES / "format-2-scores.fvw")
    for case in map(document.study.case, ("Plain", "Mixed", "Typed")):
        checked_cells = check_cells(document, case.cells())
        asked = responses_asked(checked_cells) + conclusions_asked(checked_cells)
        assert sum(bool(answer_to(case, one)) for one in asked) == len(case.responses)
    assert not validation_report(file.open_study(FIXTURES / "format-2-import.fvw")).is_draft


def test_a_response_of_format_2_does_not_answer_another_finding():
    older = OlderResponse("", "k.wav", "Conclusion", "a.wav: 12; b.wav: no LR", "Weak.")

    def holds_for(lrs):
        return answers(older, to_suspect(CaseRecording("k.wav"), lrs))

    assert holds_for({"a.wav": 12.3, "b.wav": None})
    assert not holds_for({"a.wav": 1.2, "b.wav": None})
    assert not holds_for({"a.wav": 12.3})


def test_every_event_can_be_stored_and_every_finding_has_words():
    assert set(get_args(AnyEvent)) == set(Event.__subclasses__())
    assert len({event.event for event in get_args(AnyEvent)}) == len(get_args(AnyEvent))
    assert set(CHECKS) | {CONCLUSION} == set(phrasebook().titles)
    folder = Path(inspect.getfile(Finding)).parents[1]
    code = " ".join(path.read_text("utf-8") for path in folder.rglob("*.py"))
    assert set(re.findall(r'Finding\.of\(\s*"(\w+)"', code)) <= set(phrasebook().findings)


def test_the_validation_report_lists_every_edit_that_is_not_known_to_be_cosmetic(lab):
    document = lab.bare_document()
    rows = [row for row in lab.recordings_text(with_case=False).splitlines() if "P05x_c" not in row]
    table = RecordingsSource(InputFile.of("tidied.csv", "\n".join(rows).encode()))
    document = document.edited(settled(with_recordings(document.study, table)))
    document = document.edited(replace(document.study, letterhead=Letterhead("Lab")))
    (_, edits, _) = criteria_history(document, Pseudonyms(document, ()))
    assert len(edits.rows) == 2
    assert "Read the recordings table from tidied.csv" in edits.rows[1][2]
