"""A report that says that names are replaced prints none, and spoils no other word."""

import re
from dataclasses import replace
from itertools import cycle

import pytest

from tests.lab import Lab, computed, edited, source, table_text
from tests.report.cases import printed
from tests.studies import FIXTURES
from workbench.report.case.report import case_report
from workbench.report.redaction.pseudonyms import Naming, Pseudonyms
from workbench.report.validation.report import validation_report
from workbench.scores.identifying import names_staff
from workbench.scores.source import Meaning, RecordingsSource
from workbench.scores.tables.files import InputFile
from workbench.study.casework.phrasebook import findings_text
from workbench.study.history.older_entry import OlderEntry
from workbench.study.importing.freeze_guesses import settled
from workbench.study.model.case import Case, CaseRecording, Details
from workbench.study.model.choices import Cohort, Conditions, Criterion, Exclusion
from workbench.study.model.edits import with_case, with_recordings
from workbench.study.model.findings import Finding
from workbench.study.model.study import Study, System
from workbench.study.storage import file
from workbench.study.storage.document import Document
from workbench.study.validation.splits import Split

FULL_NAMES = ["Zoë O'Brien", "Jürgen Müller-Weiß", "王小明", "สมชาย", "Will Kowalski"]


def people(names, case_speaker="Kim Smith"):
    """Return the pseudonyms of a study whose speakers have these names."""
    rows = [
        f"{at}_q,{other}_k,{a},{b},{at == other:d}"
        for at, a in enumerate(names)
        for other, b in enumerate(names)
    ]
    text = "\n".join(["questioned,known,questioned_speaker,known_speaker,score", *rows])
    case = Case("Case", CaseRecording("call.wav"), CaseRecording("room.wav", case_speaker))
    return Pseudonyms(
        Document(Study((System("s", (source("s.csv", text),)),), cases=(case,))), [case]
    )


def test_a_recording_is_replaced_without_its_folder_and_extension_too():
    scores = {
        ("/lab/north.wav", "/lab/south.wav"): "same",
        ("/lab/north.wav", "/lab/west.wav"): "different",
    }
    text = "questioned,known,label,score\n" + "".join(
        f"{q},{k},{label},0.5\n" for (q, k), label in scores.items()
    )
    names = Pseudonyms(Document(Study((System("s", (source("s.csv", text),)),))), [])
    assert not re.search(
        "lab|north|west", names.words("/lab/north.wav, west.wav and west are clipped")
    )


def test_numbered_speakers_are_replaced_but_numbers_are_not():
    scores = {("3_a", "3_b"): 1.0, ("3_a", "57_b"): 0.0}
    suspect = CaseRecording(r"C:\Cases\2031\interview.wav", "K")
    case = Case("Case", CaseRecording("/home/lab/call.wav"), suspect)
    study = Study(
        (System("s", (source("s.csv", table_text(scores)),), Meaning(speaker_field=1)),),
        cases=(case,),
    )
    names = Pseudonyms(Document(study), [case])
    assert (
        names.older_entry("Rank 3 of 57, without “57” or 3_b")
        == "Rank 3 of 57, without “Speaker 1” or Recording 1"
    )
    assert (
        names.older_entry(f"“{case.questioned.name}” against “{suspect.name}”")
        == "“call.wav” against “interview.wav”"
    )


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("Like ZOE O’BRIEN.", "Like Speaker 1."),
        ("Like zoe\u0308 obrien's voice", "Like Speaker 1's voice"),
        ("Mrs O´Brien and Mr Mueller", "Mrs Speaker 1 and Mr Speaker 2"),
        ("juergen muller weiss", "Speaker 1 Speaker 1"),
        ("Kowalskis Stimme", "Speaker 1 Stimme"),
        ("声音像王小明的哥哥", "声音像Speaker 1的哥哥"),
        ("เสียงคล้ายสมชายมาก", "เสียงคล้ายSpeaker 1มาก"),
        ("It will sound like Will.", "It will sound like Speaker 1."),
        ("Kim Smith, or smith", "Kim Smith, or smith"),
    ],
)
def test_a_name_is_found_however_it_is_spelt(written, printed):
    assert people([*FULL_NAMES, "Ann Smith"]).words(written) == printed


def test_speakers_named_a_and_i_leave_the_words_alone():
    names = people(["A", "I", "The", "female"])
    words = "A male speaker, as I hear it. The female is older."
    assert (names.words(words), names.older_entry(words)) == (words, words)
    assert names.words("Like speaker A, or “I”") == "Like speaker Speaker 1, or “Speaker 2”"
    assert (
        findings_text([Finding.of("foils_differ", column="sex", value="A", count=2)], names).count(
            "Speaker"
        )
        == 0
    )


@pytest.fixture
def named(lab):
    """A case whose choices and notes use a column of full names."""
    header, *rows = lab.recordings_text().splitlines()
    full = {
        speaker: f"Surname{chr(97 + at)}son, Given{chr(97 + at)}"
        for at, speaker in enumerate(lab.speakers)
    }
    lines = [f"{header},full_name", *(row + ',"' + full.get(row[:4], "") + '"' for row in rows)]
    table = RecordingsSource(InputFile.of("recordings.csv", "\n".join(lines).encode()))
    document = lab.document()
    document = document.edited(settled(with_recordings(document.study, table)))
    criterion = Criterion("full_name", tuple(list(full.values())[4:]))
    return computed(
        edited(
            document,
            conditions=Conditions(known=(criterion, Criterion("age", low=21))),
            cohort=Cohort(
                (criterion,), exclusions=(Exclusion("speaker", "P09x", "Twin of givenk"),)
            ),
            details=Details(population="Women like SURNAMEKSON"),
        )
    )


def test_a_column_of_names_is_never_printed(named):
    text = printed(case_report(named, named.case))
    assert not re.search("(?i)surname|given[a-z]", text)
    assert "full_name = (values not printed), age ≥ 21" in text
    study = replace(named.study, conditions=named.case.conditions)
    text = printed(validation_report(replace(named, study=study)))
    assert not re.search("(?i)surname|given[a-z]", text)


def test_each_place_is_shown_with_what_it_becomes_and_can_be_overruled(named):
    population, reason = Pseudonyms(named, [named.case]).places
    assert population.description == "Relevant population: Women like [SURNAMEKSON → Speaker 1]"
    assert reason.description == "Reason for an exclusion: Twin of [givenk → Speaker 1]"
    text = printed(case_report(named, named.case, naming=Naming(overruled=frozenset([reason.key]))))
    assert ("Women like Speaker 1" in text, text.count("Twin of givenk")) == (True, 2)


@pytest.fixture
def interviewed(lab):
    """A case that is matched on its interviewer, whose name was typed in."""
    header, *rows = lab.recordings_text().splitlines()
    officers = cycle(("Officer Northfield", "Officer Southgate"))
    lines = [f"{header},interviewer", *(f"{row},{next(officers)}" for row in rows)]
    table = RecordingsSource(InputFile.of("recordings.csv", "\n".join(lines).encode()))
    document = lab.document()
    study = settled(with_recordings(document.study, table))
    document = document.edited(replace(study, also_matched=("interviewer",)))
    for officer in ("Officer Eastwood", "Officer Northfield"):
        typed = (("interviewer", officer), ("age", "33"))
        document = edited(document, suspect=CaseRecording("suspect.wav", values=typed))
    return edited(document, details=Details(population="Those whom Southgate interviewed"))


@pytest.mark.parametrize("unmatched", [(), ("interviewer",)])
def test_no_officer_is_named_when_a_case_is_matched_on_the_interviewer(interviewed, unmatched):
    document = computed(edited(interviewed, unmatched=unmatched))
    text = printed(case_report(document, document.case))
    assert not re.search("Northfield|Southgate|Eastwood", text)
    assert "interviewer not printed, age 33" in text
    assert "Northfield" in printed(case_report(document, document.case, naming=Naming(True)))


def test_a_case_without_an_lr_names_no_officer_in_its_reason(interviewed):
    typed = (("interviewer", "Officer Eastwood"),)
    document = edited(interviewed, suspect=CaseRecording("suspect.wav", values=typed))
    text = printed(case_report(document, document.case))
    assert "has interviewer = (values not printed)" in text
    assert "Eastwood" not in text


def test_the_history_of_an_older_file_names_no_officer():
    document = file.open_study(FIXTURES / "format-2-scores.fvw")
    text = printed(case_report(document, document.study.case("Linear")))
    assert "speaker “Suspect Three”, sex male, channel room" in text
    assert not re.search(r"Officer|P\d\dx", text)


def test_a_validation_report_splits_by_the_interviewer_without_naming_one(interviewed):
    text = printed(validation_report(interviewed, split=Split("interviewer")))
    assert "interviewer 1" in text
    assert not re.search("Northfield|Southgate", text)


def test_a_former_name_of_the_case_gives_no_other_suspect_away(lab):
    other = CaseRecording("suspect.wav", "Grimsditch")
    document = edited(lab.document(), name="R v Grimsditch", suspect=other)
    (case,) = document.study.cases
    later = replace(case, suspect=CaseRecording("suspect.wav"), unmatched=("sex",))
    for changed in (later, replace(later, name="Case 1")):
        document = document.edited(with_case(document.study, document.study.cases[0], changed))
    document = computed(document)
    assert "R v Grimsditch" not in printed(case_report(document, document.case))


def test_values_that_were_typed_in_an_older_file_are_known_for_names():
    text = "Set C to “q.wav” (interviewer Pemberton) against “k.wav” (speaker “K”, name Harold Wu)"
    document = Document(Lab().study(), (OlderEntry("", text),))
    hidden = Pseudonyms(document, ()).words("Brother of Harold, heard by Pemberton")
    assert not re.search("Harold|Pemberton", hidden)


@pytest.mark.parametrize("column", ["Vernehmer", "interpreter", "recorded_by"])
def test_other_words_for_staff_are_known(column):
    assert names_staff(column)
