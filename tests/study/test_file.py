import errno
import os
import stat
import subprocess
import sys
import zipfile
from dataclasses import fields, replace
from pathlib import Path

import pytest

from tests.lab import computed, lrs, result_of
from tests.studies import edit_record, rewrite
from workbench.audio.measures import Measures
from workbench.audio.notices import Original
from workbench.core.errors import InputError, UserError
from workbench.scores.tables import files
from workbench.study.history.changes import describe_changes
from workbench.study.history.events.of_a_case import CaseRemoved
from workbench.study.history.events.of_the_lab import OtherwiseEdited
from workbench.study.importing.case_material import for_a_new_case
from workbench.study.model.audio import Audio, Linked
from workbench.study.model.case import Case, CaseRecording, Details
from workbench.study.model.choices import Cohort
from workbench.study.model.copies import Copies
from workbench.study.model.edits import with_case, with_system, without_system
from workbench.study.model.exhibit import Exhibit
from workbench.study.model.findings import CONCLUSION, Response
from workbench.study.model.study import Letterhead, Study, SystemNote, ValidationDetails
from workbench.study.storage import file, recovery
from workbench.study.storage.verify import verify

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1.fvw"


def test_a_study_reopens_whole_with_the_same_numbers(lab, tmp_path):
    document = computed(
        lab.document(cohort=Cohort(draw=9), details=Details(reference="Дело #1 <é>"))
    )
    before = lrs(result_of(document))
    file.save(document, tmp_path / "s.fvw")
    reopened = file.open_study(tmp_path / "s.fvw")
    assert reopened == document
    assert lrs(result_of(reopened)) == before


def test_the_file_holds_the_original_inputs_and_no_code(lab, saved):
    with zipfile.ZipFile(saved) as archive:
        table = next(name for name in archive.namelist() if name.endswith("recordings.csv"))
        assert archive.read(table).decode() == lab.recordings_text()
        assert b"workbench." not in archive.read("study.json")


def test_verify_gives_the_difference_for_an_altered_result(command, saved):
    assert command.run("verify", saved) == 0
    assert "no signature" in command.err
    edit_record(saved, lambda record: record["results"][0]["numbers"].update(lr=500))
    assert command.run("verify", saved) == 1
    assert "Case 1: lr is stored as 500 and recomputes as" in command.out
    assert "does not recompute" in command.refusal("report", saved, "-o", saved.with_suffix(".pdf"))


def test_verify_gives_the_difference_for_an_altered_score(command, saved):
    rewrite(saved, lambda _, data: data.replace(b"suspect.wav,3.0\n", b"suspect.wav,0.1\n"))
    assert command.run("verify", saved) == 1
    assert "alpha.csv has the SHA-256" in command.out
    assert "alpha/score is stored as 3 and recomputes as 0.1" in command.out
    with pytest.raises(InputError, match="damaged"):
        file.open_study(saved)


def test_verify_fails_on_a_flipped_byte(command, saved):
    data = bytearray(saved.read_bytes())
    data[len(data) // 2] ^= 1
    saved.write_bytes(data)
    assert command.run("verify", saved) == 1
    assert ".csv cannot be unpacked" in command.out


def test_verify_notices_an_altered_choice(saved):
    edit_record(saved, lambda record: record["study"]["cases"][0]["cohort"].update(draw=5))
    assert "Case 1: alpha/size is stored as 22 and recomputes as 6" in verify(saved).differences


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:3000]), "cut short"),
        (lambda path: path.write_bytes(b""), "cut short"),
        (
            lambda path: rewrite(path, lambda name, data: None if "beta" in name else data),
            "missing",
        ),
        (
            lambda path: rewrite(path, lambda name, data: data[:99] if "json" in name else data),
            "cannot be read",
        ),
        (lambda path: edit_record(path, lambda record: record.update(version=4)), "newer release"),
        (
            lambda path: edit_record(path, lambda record: record.update(format="other")),
            "not a study",
        ),
        (
            lambda path: edit_record(path, lambda record: record["study"].update(cases=7)),
            "study/cases",
        ),
        (
            lambda path: edit_record(
                path, lambda record: record["study"]["cases"][0].update(chort=1)
            ),
            "chort",
        ),
        (
            lambda path: edit_record(
                path, lambda record: record["study"]["cases"][0]["cohort"].update(draw=-2)
            ),
            "draw",
        ),
    ],
)
def test_a_damaged_or_newer_file_is_refused(saved, damage, words):
    damage(saved)
    with pytest.raises(InputError, match=words):
        file.open_study(saved)


def test_the_size_limit_holds_inside_a_study(saved, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 1000)
    with pytest.raises(InputError, match="over the limit"):
        file.open_study(saved)


def test_a_process_killed_during_a_save_leaves_the_old_file_whole(saved):
    before = saved.read_bytes()
    script = (
        "import os, pathlib, sys; from workbench.study.storage import file; path = "
        "pathlib.Path(sys.argv[1]);"
        "file.save(file.open_study(path), path, lambda share, _: share > 0.5 and os._exit(9))"
    )
    assert (
        subprocess.run([sys.executable, "-c", script, saved], cwd=FIXTURE.parents[2]).returncode
        == 9
    )
    assert saved.read_bytes() == before
    file.save(file.open_study(saved), saved)
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.parametrize(
    ("target", "code"),
    [
        ("os.fsync", errno.ENOSPC),
        ("pathlib.Path.open", errno.EROFS),
        ("pathlib.Path.replace", errno.EACCES),
    ],
)
def test_a_full_disk_a_read_only_folder_or_an_open_file_loses_nothing(lab, saved, target, code):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    before = saved.read_bytes()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(target, refuse)
        with pytest.raises(UserError, match=f"{os.strerror(code)}. Nothing was changed"):
            file.save(lab.document(), saved)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_saving_again_keeps_a_study_private(lab, saved):
    saved.chmod(0o600)
    file.save(lab.document(), saved)
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600


def test_recovery_writes_each_input_once(lab, tmp_path):
    document, folder = computed(lab.document()), tmp_path / "recovery"
    recovery.keep(document, None, folder)
    written = {path: path.stat().st_ino for path in folder.iterdir() if path.suffix != ".json"}
    document = document.logged(OtherwiseEdited("", ()))
    recovery.keep(document, None, folder)
    assert {path: path.stat().st_ino for path in written} == written
    assert recovery.recover(folder) == document


def test_a_result_goes_with_an_edit_but_not_with_a_note(lab):
    document = computed(lab.document())

    def is_current(**changes):
        study = with_case(document.study, document.case, replace(document.case, **changes))
        return bool(document.results.current(study))

    assert is_current(details=Details(examiner="A"), name="Renamed")
    assert not is_current(cohort=Cohort(draw=9))
    assert not is_current(method="linear")


def test_every_field_of_a_study_has_words_in_the_history():
    study = file.open_study(FIXTURE).study
    audio = Audio((Linked("call.wav", ("0" * 64,), Measures(10, 20, 3400, 0, -20, 0.5)),))
    case = replace(
        study.cases[0],
        audio=audio,
        all_pairs=True,
        rules=2,
        exhibits=(Exhibit("call.wav", "0" * 64, Original("pcm_alaw", 8000, 1, 9, 64_000), 1),),
        without_copies=True,
        copies=Copies(scores=(("alpha", study.recordings.file),)),
        ceiling=3000,
        more_questioned=(CaseRecording("second call"),),
        more_suspects=(CaseRecording("second suspect"),),
        recordings=study.recordings,
        responses=(Response("", "suspect", CONCLUSION, (), "Weak."),),
    )
    study = replace(
        study,
        cases=(case,),
        audio=audio,
        system_notes=(SystemNote("alpha", "2"),),
        letterhead=Letterhead("Lab"),
        validation=ValidationDetails("V1"),
    )
    bare = Case("Other", case.suspect, case.questioned)
    edits = [
        replace(study, **{one.name: getattr(Study(), one.name)})
        for one in fields(Study)
        if one.name not in ("matched", "parsed")
    ]
    edits += [
        with_case(study, case, replace(case, **{one.name: getattr(bare, one.name)}))
        for one in fields(Case)
    ]
    edits += [
        with_case(
            study, case, replace(case, cohort=replace(case.cohort, **{one.name: one.default}))
        )
        for one in fields(Cohort)
    ]
    for edited in edits:
        assert edited != study
        for change in describe_changes(study, edited):
            assert not any(isinstance(event, OtherwiseEdited) for event in change.events)


def test_a_systems_name_is_followed_everywhere(lab):
    study = lab.study()
    alpha = study.systems[0]
    (case,) = with_system(study, alpha, replace(alpha, name="gamma")).cases
    assert (case.system, len(case.sources_of("gamma"))) == ("gamma", 1)
    (case,) = without_system(study, alpha).cases
    assert (case.system, [name for name, _ in case.sources]) == ("", ["beta"])


def test_a_new_case_keeps_the_validation_data_only(lab):
    study = lab.study()
    fresh = for_a_new_case(study)
    assert (fresh.systems, fresh.cases, len(fresh.files())) == (study.systems, (), 3)
    assert (
        fresh.recordings.file.data.decode().splitlines() == lab.recordings_text().splitlines()[:-2]
    )


def test_a_write_protected_study_is_not_replaced(lab, saved):
    before = saved.read_bytes()
    saved.chmod(0o444)
    with pytest.raises(UserError, match="write-protected"):
        file.save(lab.document(), saved)
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])


def test_a_study_that_changed_on_disk_is_not_replaced(saved):
    (ours, our_home), (theirs, their_home) = (file.open_for_editing(saved) for _ in range(2))
    for text in ("Their edit", "Their second edit"):
        their_home.save(theirs.logged(CaseRemoved(text)))
    with pytest.raises(file.ChangedOnDisk):
        our_home.save(ours.logged(CaseRemoved("Our edit")))
    assert file.open_study(saved).history[-1].events == (CaseRemoved("Their second edit"),)
    assert list(saved.parent.iterdir()) == [saved]
