"""A case that is validated on copies of the lab's recordings."""

import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.signal
import soundfile

import workbench
from tests.voices import RATE, encode, save, talk, write_lab
from workbench.audio.phonetics.analysis import Analysis
from workbench.audio.recipes.profiles import read_profiles
from workbench.audio.recipes.recipe import LARGE_ROOM, Recipe
from workbench.core.errors import Undefined, UserError, attempt
from workbench.core.progress import silent
from workbench.pages import listening
from workbench.pages.listening import formants_page
from workbench.pages.recipes import recipe_offers
from workbench.report.case.report import case_report
from workbench.report.redaction.pseudonyms import Pseudonyms
from workbench.scores.source import RecordingsSource
from workbench.scores.tables.files import InputFile
from workbench.study.casework.case_result import compute_case, compute_grid
from workbench.study.casework.setup import set_up
from workbench.study.casework.sound.on_copies import measures_of_copies
from workbench.study.casework.sound.scoring_choices import (
    is_changed_by_sharing,
    kinds_changed,
    scoring_choices,
)
from workbench.study.data.dataset import dataset_of
from workbench.study.importing.freeze_guesses import settled
from workbench.study.importing.library import Library
from workbench.study.importing.scoring_a_case import (
    applied_recipes,
    why_not_to_score,
    with_scored_case,
)
from workbench.study.model.audio import BAND, Audio
from workbench.study.model.choices import as_given
from workbench.study.model.copies import Copies, Examination
from workbench.study.model.edits import with_case, with_recordings, with_system
from workbench.study.model.exhibit_edits import (
    with_ceiling,
    with_exhibit,
    with_recipes,
    with_recording,
    with_role,
    without_exhibit,
)
from workbench.study.model.findings import Finding
from workbench.study.model.study import System
from workbench.study.storage import file
from workbench.study.storage.checked_cells import check_cells
from workbench.study.storage.verify import verify
from workbench.study.validation.congruence import pair

TELEPHONE = scipy.signal.firwin(401, (280, 3500), fs=RATE, pass_zero=False)


def wide(samples, seed):
    """Breath above the formants gives made-up speech the wide band that real speech has."""
    envelope = scipy.signal.fftconvolve(np.abs(samples), np.ones(400) / 400, "same")
    return samples + 0.3 * envelope * np.random.default_rng(seed).normal(size=len(samples))


def call(samples):
    return scipy.signal.fftconvolve(samples, TELEPHONE, "same")[::2]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = write_lab(tmp_path_factory.mktemp("copies"))
    for seed, path in enumerate(sorted(folder.glob("*/*.wav"))):
        samples = wide(soundfile.read(path)[0], seed)
        save(path, *((call(samples), 8000) if path.parent.name == "case" else (samples,)))
    return folder


def run_case(folder, output, **options):
    tables = {
        "recordings": folder / "lab/recordings.csv",
        "case_recordings": folder / "case/table.csv",
    }
    options = {**tables, "systems": ["dot"], **options}
    return workbench.case(folder / "lab", folder / "case", output=output, **options)


@pytest.fixture(scope="module")
def outcome(folder):
    return run_case(folder, folder / "a.fvw")


@pytest.fixture
def document(outcome):
    return file.open_study(Path(outcome.written))


def scored_again(document, folder, case):
    document = document.edited(with_case(document.study, document.case, case))
    library = Library((folder / "lab", folder / "case"))
    document = document.edited(with_scored_case(document.study, library, case, silent, {})[0])
    return document.with_grid(compute_grid(document.study, document.case))


def findings(document, check_id):
    (checked,) = check_cells(document, [document.cell])
    check = next(one for one in checked.checks if one.id == check_id)
    return check.status, {one.id: dict(one.values) for one in check.findings}


def test_a_call_gets_narrow_copies_as_foils_and_the_study_verifies_without_sound(outcome, document):
    assert outcome.recipes["suspect.wav"]["channel"]["band"] == [280, 3500]
    setup = set_up(document.study, document.cell)
    assert (len(setup.foils), len(setup.scope.simulated)) == (13, 2)
    copies = measures_of_copies(dataset_of(document.study), document.cell, "dot", "known")
    assert all(one.is_narrow for one in copies.values())
    assert not any(one.measures.is_narrow for one in document.study.audio.recordings)
    assert findings(document, "sound")[0] == findings(document, "chosen_beforehand")[0] == "passed"
    assert not verify(Path(outcome.written)).differences
    with zipfile.ZipFile(outcome.written) as stored:
        assert b"RIFF" not in b"".join(map(stored.read, stored.namelist()))


@pytest.mark.usefixtures("unshared")
def test_the_same_files_give_the_same_numbers_and_no_study_is_overwritten(
    folder, outcome, tmp_path
):
    assert run_case(folder, tmp_path / "b.fvw").results == outcome.results
    with pytest.raises(UserError, match="exists already"):
        run_case(folder, tmp_path / "b.fvw")


def test_without_copies_the_band_must_be_given_up_by_choice(folder, tmp_path, command):
    tables = (
        "--recordings",
        folder / "lab/recordings.csv",
        "--case-recordings",
        folder / "case/table.csv",
    )
    arguments = "case", folder / "lab", folder / "case", *tables, "--system", "dot", "--no-copies"
    assert "--ignore-band" in command.refusal(*arguments, "-o", tmp_path / "a.fvw")
    printed = command.json(*arguments, "--ignore-band", "-o", tmp_path / "a.fvw")
    assert printed["recipes"] == {"trace.wav": None, "suspect.wav": None}
    failed = {
        one["title"] for one in printed["results"][0]["checks"] if one["status"] == "attention"
    }
    assert {"Recordings sound alike", "Foils matched, bias counted"} <= failed


def test_another_recipe_ends_the_scores_and_is_a_late_change(document, folder, outcome):
    recipe = replace(document.case.examination("trace.wav").recipe, room=LARGE_ROOM)
    changed = with_recipes(document.study, document.case, {"trace.wav": recipe})
    assert not changed.has_scores
    document = scored_again(document, folder, changed)
    status, found = findings(document, "chosen_beforehand")
    assert (status, found["scoring_changed"]) == ("attention", {"what": "recipe"})
    assert found["other_scoring_earlier"]["lr"] == outcome.results[0]["lr"]
    assert "The examiner changed the proposal" in repr(case_report(document, document.case))


def with_channels(document):
    """The lab has only microphones, and both exhibits are calls."""
    header, *rows = document.study.recordings.file.data.decode().splitlines()
    table = "\n".join([f"{header},channel", *(f"{row},microphone" for row in rows)])
    source = RecordingsSource(InputFile.of("recordings.csv", table.encode()))
    case = document.case
    for one in case.every_recording():
        case = with_recording(case, replace(one, values=(*one.values, ("channel", "telephone"))))
    study = with_case(with_recordings(document.study, source), document.case, case)
    return document.edited(settled(study))


def test_copies_stand_in_only_for_a_channel_that_their_recipe_adds(document, folder):
    document = with_channels(document)
    document = document.with_grid(compute_grid(document.study, document.case))
    status, found = findings(document, "conditions")
    assert (status, found["conditions_simulated"]) == ("passed", {"columns": ("channel",)})

    recipe = replace(document.case.examination("suspect.wav").recipe, channel=None)
    changed = with_recipes(document.study, document.case, {"suspect.wav": recipe})
    document = scored_again(document, folder, changed)
    (checked,) = check_cells(document, [document.cell])
    failed = {check.id: check.findings for check in checked.attention}
    assert set(failed["conditions"]) == {
        Finding.of("value_not_imitated", side="known", column=column, value=value)
        for column, value in (("channel", "telephone"), (BAND, "narrow"))
    }
    differ = Finding.of("foils_differ", column="channel", value=["telephone"], count=13)
    assert differ in failed["foils_matched"]
    statement = repr(case_report(document, document.case, part="statement"))
    assert "not altered to imitate it" in statement and "were simulated" not in statement


def test_a_channel_that_the_lab_lacks_and_no_proposal_adds_is_named_beforehand(document, folder):
    study, case = with_channels(document).study, with_channels(document).case
    linked = case.audio.find("suspect.wav")
    bare = replace(linked, examination=Examination(Recipe(), Recipe()))
    case = replace(case, audio=case.audio.replacing(bare))
    offers = recipe_offers(study, Library((folder / "lab", folder / "case")), case, silent)
    told = [one.name for one in offers if any("“telephone”" in text for text in one.remarks)]
    assert told == ["suspect.wav"]


def test_an_imported_system_keeps_its_match_and_is_not_fused(document):
    study, case = document.study, document.case
    imported = System("other", study.system("dot").sources)
    case = replace(case, typed_scores=(("other", 0.5),))
    study = settled(with_case(with_system(study, None, imported), case, case))
    result = compute_case(set_up(study, case))
    assert {output.systems for output in result.outcomes} == {("dot",)}
    for reported in (replace(case, system="other"), replace(case, method="fusion")):
        with pytest.raises(Undefined, match="narrow band"):
            set_up(with_case(study, case, reported), reported)
    unmatched = replace(case, unmatched=(BAND,))
    result = compute_case(set_up(with_case(study, case, unmatched), unmatched))
    (fusion,) = {str(why) for output, why in result.missing.items() if len(output.systems) == 2}
    assert "not fused" in fusion
    pairing = pair(result.setup.scope, as_given("dot"), as_given("other"))
    assert "other the lab's recordings as they are" in pairing.copies_text()


def test_a_block_has_each_members_recipe_and_a_reencoded_lab_recording_is_held_out(
    folder, tmp_path
):
    shutil.copytree(folder / "lab", tmp_path / "lab")
    shutil.copytree(folder / "case", tmp_path / "case")
    rows = (tmp_path / "lab/recordings.csv").read_text("utf-8").splitlines()
    for seed, row in enumerate([row for row in rows if row.endswith("questioned")]):
        name = row.split(",")[0]
        save(tmp_path / "lab" / name.replace("call", "call2"), wide(talk(5, seed=300 + seed), seed))
        rows.append(row.replace("call", "call2"))
    (tmp_path / "lab/recordings.csv").write_text("\n".join(rows), "utf-8")
    encode(
        tmp_path / "case/second.m4a",
        soundfile.read(tmp_path / "lab/P05x_room.wav")[0][1600:],
        "aac",
    )
    with (tmp_path / "case/table.csv").open("a") as table:
        table.write("second.m4a,,questioned,all\n")
    document = file.open_study(Path(run_case(tmp_path, tmp_path / "a.fvw").written))
    assert document.case.examination("second.m4a").duplicates == ("P05x_room.wav",)
    status, found = findings(document, "duplicates")
    assert (status, found["duplicates_of_the_case"]["count"]) == ("attention", 1)

    block = with_role(document.case, "second.m4a", "questioned", "trace.wav")
    study = with_case(document.study, document.case, block)
    setup = set_up(study, block)
    assert "P05x_room.wav" not in [setup.scope.catalogue.names[foil] for foil in setup.foils]
    copies = measures_of_copies(dataset_of(study), block, "dot", "questioned")
    leads = np.flatnonzero(setup.scope.blocks.leads("questioned"))
    for members in setup.scope.members("questioned", leads):
        bands = [copies[setup.scope.catalogue.names[one]].is_narrow for one in members]
        assert sorted(bands) == [False, True]
    assert len(leads) == 12
    combined = document.edited(study)
    combined = combined.with_grid(compute_grid(study, block))
    earlier = findings(combined, "chosen_beforehand")[1]["other_blocks_earlier"]
    assert (earlier["questioned_block"], earlier["known_block"]) == (
        ("second.m4a",),
        ("suspect.wav",),
    )

    dropped = without_exhibit(document.case, document.case.exhibit("second.m4a"))
    document = document.edited(with_case(document.study, document.case, dropped))
    assert Pseudonyms(document, dropped.cells()).name("second.m4a") == "second.m4a"


def test_copies_are_written_for_another_system(folder, tmp_path, command):
    like = "--like", folder / "case/trace.wav", "--side", "questioned"
    arguments = "copies", folder / "lab", "--recordings", folder / "lab/recordings.csv", *like
    printed = command.json(*arguments, "-o", tmp_path / "copies")
    table = pd.read_csv(tmp_path / "copies/recordings.csv")
    assert table.role.value_counts().to_dict() == {"questioned": 13, "background": 10}
    assert list(table.recording) == printed["recordings"]
    assert {soundfile.info(tmp_path / "copies" / name).samplerate for name in table.recording} == {
        8000
    }
    assert "not an empty folder" in command.refusal(*arguments, "-o", folder / "lab")


def test_a_ceiling_is_followed_by_the_foils_and_is_a_late_change(folder, tmp_path, monkeypatch):
    run_case(folder, tmp_path / "a.fvw", systems=["formants"])
    document = file.open_study(tmp_path / "a.fvw")
    (usual,) = read_profiles(document.case.copies.profiles)
    assert usual.analysis == Analysis("male", is_narrow=True)
    library = Library((folder / "lab", folder / "case"))
    drawn = formants_page(document.study, document.view, library, silent)[0].chart.sheet().csv()
    with monkeypatch.context() as patched:
        patched.setattr(listening, "read_profiles", lambda _: [])
        measured = formants_page(document.study, document.view, library, silent)[0]
    assert measured.chart.sheet().csv() == drawn
    document = scored_again(document, folder, with_ceiling(document.study, document.case, 3000))
    (lower,) = read_profiles(document.case.copies.profiles)
    assert lower.analysis.formants.ceiling == 3000
    for name, profile in lower.of_lab.items():
        assert profile.medians[3] < usual.of_lab[name].medians[3]
    assert findings(document, "chosen_beforehand")[1]["scoring_changed"] == {"what": "ceiling"}
    report = repr(case_report(document, document.case))
    assert "The examiner chose that ceiling" in report
    assert f"{lower.known['suspect.wav'].medians[2]:,.0f}" in report


@pytest.mark.parametrize(
    ("have_two_voices", "status", "ids"),
    [
        ((True, None), "attention", {"second_voice"}),
        ((False, None), "unchecked", set()),
        ((False, False), "passed", {"no_second_voice"}),
    ],
)
def test_the_second_voice_check_passes_only_if_all_was_tested(
    document, have_two_voices, status, ids
):
    later = case = document.case
    for linked, has_two_voices in zip(case.audio.recordings, have_two_voices, strict=True):
        examination = replace(linked.examination, network="a", has_two_voices=has_two_voices)
        audio = later.audio.replacing(replace(linked, examination=examination))
        later = replace(later, audio=audio)
    document = document.edited(with_case(document.study, case, later))
    outcome, found = findings(
        document.with_grid(compute_grid(document.study, later)), "second_voice"
    )
    assert (outcome, set(found)) == (status, ids)


def test_a_lab_of_one_sex_needs_the_suspects_sex(document):
    header, *rows = document.study.recordings.file.data.decode().splitlines()
    table = "\n".join([f"{header},sex", *(f"{row},female" for row in rows)])
    source = RecordingsSource(InputFile.of("recordings.csv", table.encode()))
    study = settled(with_recordings(document.study, source))
    with pytest.raises(Undefined, match="all have one sex"):
        set_up(study, study.cases[0])


def test_a_call_without_scores_is_sent_to_be_scored_and_not_to_give_up_its_band(document):
    case = replace(document.case, copies=Copies())
    assert attempt(set_up, with_case(document.study, case, case), case).setting == "unmeasured"


def test_a_band_that_no_copy_can_give_is_asked_about_before_scoring_whatever_the_channel(document):
    def with_band(audio, bandwidth):
        for one in audio.recordings:
            audio = audio.replacing(
                replace(one, measures=replace(one.measures, bandwidth=bandwidth))
            )
        return audio

    document = with_channels(document)
    case = replace(document.case, copies=Copies(), audio=with_band(document.case.audio, 8000))
    study = replace(document.study, cases=(case,), audio=with_band(document.study.audio, 3400))
    assert why_not_to_score(study, case, silent).setting == "band"


def test_a_recipe_that_a_further_exhibit_changes_is_the_programs_change(document):
    case, linked = document.case, document.case.audio.find("trace.wav")
    recipe = dict(case.copies.recipes)["trace.wav"]
    shorter = replace(recipe, speech_seconds=recipe.speech_seconds - 0.3)
    then = scoring_choices(document.study, case, ["trace.wav"])

    def is_the_programs(examination):
        further = replace(linked, name="second.wav", examination=examination)
        later = with_role(case, further.name, "questioned")
        later = replace(later, audio=Audio((*case.audio.recordings, further)))
        later = replace(
            later, copies=replace(case.copies, recipes=tuple(applied_recipes(later).items()))
        )
        now = scoring_choices(document.study, later, ["trace.wav"])
        assert kinds_changed(then, now) == ["recipe"]
        return is_changed_by_sharing(later, then, now)

    assert is_the_programs(Examination(shorter, shorter))
    assert not is_the_programs(Examination(recipe, shorter))


@pytest.mark.parametrize("is_edited", [False, True])
def test_other_speech_hides_only_the_recipe_that_it_brings(document, folder, is_edited):
    case, exhibit = document.case, document.case.exhibit("trace.wav")
    marked = replace(exhibit, has_one_voice=False, compared="A").with_voice("A", ((0, 3.5),))
    later = with_exhibit(document.study, case, marked)
    document = scored_again(document, folder, later)
    if is_edited:
        recipe = replace(document.case.examination("suspect.wav").recipe, room=LARGE_ROOM)
        changed = with_recipes(document.study, document.case, {"suspect.wav": recipe})
        document = scored_again(document, folder, changed)
    found = findings(document, "chosen_beforehand")[1]
    assert {"speech_changed", "other_speech_earlier"} <= found.keys()
    assert ("scoring_changed" in found) == ("other_scoring_earlier" in found) == is_edited
