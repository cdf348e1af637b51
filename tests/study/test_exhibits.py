"""Whose voice is compared, and that scores belong to their sound."""

from dataclasses import replace

import numpy as np
import pytest

from tests.lab import Lab, computed, edited, result_of, source, table_text
from tests.studies import FIXTURES
from tests.voices import FAULTS, save, talk, textgrid
from workbench.audio.marks import Mark
from workbench.audio.measures import Measures
from workbench.audio.notices import Original
from workbench.audio.recording import Part
from workbench.core.errors import Undefined
from workbench.core.progress import silent
from workbench.report.blocks import Facts, Paragraph, Table
from workbench.report.case.report import case_report
from workbench.study.casework.case_result import compute_grid
from workbench.study.casework.checks.listing import run_checks
from workbench.study.casework.responses import answers
from workbench.study.casework.setup import set_up
from workbench.study.importing.exhibit_files import exhibit_in
from workbench.study.importing.library import Library
from workbench.study.importing.linking import link_folder, linked_file
from workbench.study.importing.scoring_a_case import with_measured_exhibits
from workbench.study.model.audio import Audio, Linked
from workbench.study.model.case import CaseRecording, block_of
from workbench.study.model.edits import with_case
from workbench.study.model.exhibit import Exhibit
from workbench.study.model.exhibit_edits import with_exhibit, with_role, without_exhibit
from workbench.study.model.findings import Finding, Response
from workbench.study.storage import file
from workbench.study.storage.verify import verify


def with_changed(document, exhibit):
    study, case = document.study, document.case
    return document.edited(with_case(study, case, with_exhibit(study, case, exhibit)))


def linked(document, folder):
    return document.edited(link_folder(document.study, folder, {}, silent)[0])


def measured(document, folder):
    library = Library((folder,))
    return document.edited(with_measured_exhibits(document.study, library, document.case, silent))


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "sound"
    folder.mkdir()
    (folder / "trace.wav").write_bytes((FAULTS / "sound/truncated.wav").read_bytes())
    save(folder / "suspect.wav", talk(12))
    turns = [(0, 3, "Suspect"), (3, 6, "officer")]
    (folder / "suspect.TextGrid").write_text(textgrid({"who": turns}, 6), "utf-8")
    return folder


def declared(document):
    case = document.case
    document = with_changed(document, replace(case.exhibit("trace.wav"), has_one_voice=True))
    return with_changed(document, replace(case.exhibit("suspect.wav"), compared="Suspect"))


@pytest.fixture
def document(lab, folder):
    """A case with imported scores, its sound, and an LR."""
    return computed(measured(declared(linked(lab.document(), folder)), folder))


def refusal(document):
    with pytest.raises(Undefined) as caught:
        compute_grid(document.study, document.case)
    return caught.value.setting


def check_of(document, name):
    case = document.case
    checks = run_checks(document.study, case, result_of(document), document.past(case))
    return next(check for check in checks if check.id == name)


def test_there_is_no_lr_until_each_voice_is_declared_and_measured(lab, folder):
    document = linked(computed(lab.document()), folder)
    assert not document.results.of(document.study, document.case)
    assert refusal(document) == "exhibits"
    assert refusal(declared(document)) == "unmeasured"
    two_voices = replace(document.case.exhibit("suspect.wav"), has_one_voice=True)
    assert refusal(with_changed(declared(document), two_voices)) == "exhibits"


def test_only_a_change_of_the_compared_sound_ends_the_scores(document):
    exhibit = document.case.exhibit("suspect.wav")
    for harmless in (
        exhibit.with_voice_renamed("Suspect", "Mr X"),
        exhibit.without_mark(Mark(4, 5, "officer")),
        replace(exhibit, notes="Creaky."),
    ):
        assert result_of(with_changed(document, harmless)).lr == result_of(document).lr
    for changed in (
        exhibit.with_mark(Mark(2, 3.5, "officer")),
        exhibit.without_mark(Mark(0, 1, "")),
        replace(exhibit, compared="officer"),
    ):
        assert with_changed(document, changed).case.sources == ()
    assert without_exhibit(document.case, exhibit).sources == ()
    aside = with_role(document.case, exhibit.name, None)
    assert with_exhibit(document.study, aside, replace(exhibit, compared="officer")).sources == ()


def test_other_marks_after_an_lr_fail_the_check_on_late_changes(document, folder):
    assert check_of(document, "chosen_beforehand").status == "passed"
    exhibit = document.case.exhibit("suspect.wav")
    later = measured(with_changed(document, replace(exhibit, compared="officer")), folder)
    rescored = replace(later.case, sources=document.case.sources)
    later = computed(later.edited(with_case(later.study, later.case, rescored)))
    check = check_of(later, "chosen_beforehand")
    assert check.status == "attention"
    assert dict(check.findings[-1].values)["lr"] == result_of(document).lr


def test_an_edited_copy_in_the_place_of_an_exhibit_is_a_late_change_too(document, folder, lab):
    case, copy = document.case, save(folder / "trace edited.wav", talk(8))
    exhibit = replace(exhibit_in(copy.name, copy), has_one_voice=True)
    case = with_exhibit(document.study, without_exhibit(case, case.exhibit("trace.wav")), exhibit)
    later = document.edited(
        with_case(document.study, case, with_role(case, copy.name, "questioned"))
    )
    later = measured(later, folder)
    scores = table_text(lab.case_scores["alpha"]).replace("trace.wav", copy.name)
    questioned = CaseRecording(copy.name, values=(("channel", "phone"),))
    later = edited(later, sources=(("alpha", source("again.csv", scores)),), questioned=questioned)
    findings = check_of(computed(later), "chosen_beforehand").findings
    lr, blocks = result_of(document).lr, {"known_block": ["suspect.wav"]}
    assert findings == (
        Finding.of("other_exhibit_earlier", lr=lr, questioned_block=["trace.wav"], **blocks),
    )
    asked = Response("", "", "chosen_beforehand", findings)
    for stored, holds in ((lr, True), (2 * lr, False)):
        of_3_0 = replace(asked, findings=(Finding.of("other_speech_earlier", lr=stored),))
        assert answers(of_3_0, asked) == holds


def test_a_swapped_file_that_is_linked_again_takes_the_imported_scores_with_it(document, folder):
    assert linked(document, folder).study == document.study
    save(folder / "suspect.wav", talk(12, size=1.1))
    case = linked(document, folder).case
    assert (case.sources, case.audio.find("suspect.wav")) == ((), None)
    assert not case.exhibit("suspect.wav").is_declared


def test_verifying_checks_the_sound_that_is_at_hand(document, folder, tmp_path, command):
    file.save(document, path := tmp_path / "a.fvw")
    assert sorted(verify(path).sound.absent) == ["suspect.wav", "trace.wav"]
    assert "not checked: 2 sound files" in verify(path).summary()
    (folder / "suspect.TextGrid").unlink()  # the marks are in the study
    assert command.json("verify", path, "--sound", folder)["sound"]["intact"] == 2
    save(tmp_path / "suspect.flac", talk(12))  # a converted copy is no changed exhibit
    assert verify(path).differences == ()
    save(folder / "suspect.wav", talk(12, size=1.1))
    assert command.run("verify", path, "--sound", folder) == 1
    assert "suspect.wav" in command.out


def test_swapped_voices_in_a_linked_textgrid_are_not_verified(lab, folder):
    sound = (folder / "suspect.wav").rename(folder / lab.known[0])
    marks = (folder / "suspect.TextGrid").rename(sound.with_suffix(".TextGrid"))
    audio = Audio((linked_file(sound.name, sound, Part(label="officer")),))
    document = lab.document()
    file.save(document.edited(replace(document.study, audio=audio)), path := folder / "a.fvw")
    assert (verify(path).differences, verify(path).sound.intact) == ((), 1)
    marks.write_text(textgrid({"who": [(0, 3, "officer"), (3, 6, "Suspect")]}, 6), "utf-8")
    assert len(verify(path).differences) == 1


def test_a_case_of_format_2_is_not_computed_again_until_its_voices_are_declared():
    document = file.open_study(FIXTURES / "format-2-sound.fvw")
    document = replace(document, view=replace(document.view, case="Sound"))
    lr = result_of(document).lr
    assert "measured_band" not in set_up(document.study, document.case).scope.matched
    assert refusal(document) == "exhibits"
    sha256 = document.case.audio.find("trace.wav").hashes[0]
    exhibit = Exhibit("trace.wav", sha256, Original("pcm_s16le", 16_000, 2, 2.5, 512_000), 2)
    opened = with_changed(document, exhibit)
    assert (result_of(opened).lr, refusal(opened)) == (lr, "exhibits")
    as_it_was = with_changed(opened, replace(exhibit, has_one_voice=True, channel=2))
    assert [system for system, _ in as_it_was.case.sources] == ["vectors"]
    assert with_changed(opened, replace(exhibit, has_one_voice=True, channel=1)).case.sources == ()


def test_a_case_is_matched_on_its_measured_band(document, lab):
    def with_narrow(speakers):
        recordings = tuple(
            Linked(name, (name,), Measures(10, 30, 3400 if is_narrow else 7000, 0, -20, -1))
            for name in lab.questioned + lab.known
            for is_narrow in ["call" in name or name[:4] in speakers]
        )
        return replace(document.study, audio=Audio(recordings))

    case = document.case
    setup = set_up(with_narrow(lab.speakers[10:]), case)
    assert [setup.scope.catalogue.speaker[foil] for foil in setup.foils] == lab.speakers[10:]
    with pytest.raises(Undefined, match="no speakers as foils") as caught:
        set_up(with_narrow([]), case)
    assert caught.value.setting == "band"
    assert len(set_up(with_narrow([]), replace(case, unmatched=("measured_band",))).foils) == 21


@pytest.mark.parametrize(("second_call", "status"), [(-2, "attention"), (4, "passed")])
def test_combined_recordings_must_point_the_same_way(second_call, status):
    lab = Lab()
    random = np.random.default_rng(1)
    scores = {("second.wav", known): float(random.normal()) for known in lab.known}
    scores |= lab.case_scores["alpha"] | {("trace.wav", "suspect.wav"): 9.0}
    scores["second.wav", "suspect.wav"] = second_call
    second = CaseRecording("second.wav", values=(("channel", "phone"),))
    check = lab.checks(
        questioned=block_of([CaseRecording("trace.wav"), second]),
        sources=(("alpha", source("both.csv", table_text(scores))),),
    )["block"]
    assert check.status == status
    own = {dict(one.values)["recording"]: dict(one.values)["lr"] for one in check.findings[1:]}
    assert own["trace.wav"] > 1 and (own["second.wav"] < 1) == (second_call < 0)
    assert "block" not in lab.checks()


def test_the_report_says_whose_voice_and_tells_a_run_of_marks_once(document):
    exhibit = replace(document.case.exhibit("suspect.wav"), reference="AB/2", notes="Like P05x.")
    document = with_changed(document, exhibit)
    for start in np.arange(3.1, 5.9, 0.1):
        exhibit = exhibit.without_mark(Mark(start, start + 0.05, "officer"))
        document = with_changed(document, exhibit)
    blocks = case_report(document, document.case).blocks
    facts = [dict(block.rows) for block in blocks if isinstance(block, Facts)]
    trace, suspect = (one for one in facts if "Voice compared" in one)
    assert "one voice throughout" in trace["Voice compared"]
    assert "promises 9.0 s" in trace["Faults of the file"]
    assert "“Suspect”" in suspect["Voice compared"] and suspect["Reference"] == "AB/2"
    assert suspect["Net speech"].startswith(
        f"{document.case.audio.find('suspect.wav').measures.speech} s"
    )
    assert suspect["SHA-256"].replace(" ", "") == exhibit.sha256
    assert "pcm_s16le" in suspect["Format"] and "P05x" not in suspect["Listening notes"]
    assert Paragraph("Times used: 0:00.00–0:03.00.", small=True) in blocks
    edits = next(
        one for one in blocks if isinstance(one, Table) and one.titles[-1] == "What happened"
    )
    assert len(edits.rows) < 10 < len(document.history) - 20
