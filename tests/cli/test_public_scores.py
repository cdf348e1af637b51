import pytest

from tests.public_files import PUBLIC_FILES, rounds_to


@pytest.fixture(autouse=True)
def in_the_folder(public, monkeypatch):
    monkeypatch.chdir(public)


@pytest.mark.parametrize(("name", "options", "same", "different", "eer", "cllr_min"), PUBLIC_FILES)
def test_counts_and_metrics(command, name, options, same, different, eer, cllr_min):
    printed = command.json("metrics", name, *options.split())
    assert (printed["same_speaker"], printed["different_speaker"]) == (same, different)
    assert rounds_to(100 * printed["eer"], eer)
    assert rounds_to(printed["cllr_min"], cllr_min)


@pytest.mark.parametrize(
    ("arguments", "key", "printed"),
    [
        ("voiceprivacy/baseline.scores --key voiceprivacy/trials", "eer_interpolated", "0.07664"),
        ("voiceprivacy/baseline.scores --key voiceprivacy/trials --scale ln", "cllr", "26.793"),
        ("voiceprivacy/retrained.scores --key voiceprivacy/trials --scale ln", "cllr", "10.527"),
        ("sre2008/tno.2008.csv.gz --scale ln", "cllr", "0.2501407"),
        ("voxsrc2021/scores.txt.gz --key voxsrc2021/trials.txt.gz", "eer_interpolated", "0.05177"),
        ("evalita2009/ru.2009.table.gz --split mcond --system TC6", "eer", "0.038797"),
        ("bob/scores-ztnorm-dev --lower-is-same", "eer", "0.085837"),
        ("lir/LLR_KM.csv --different lir/LLR_KNM.csv --scale log10", "cllr", "0.648787"),
    ],
)
def test_other_values(command, arguments, key, printed):
    assert rounds_to(command.json("metrics", *arguments.split())[key], printed)


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (
            "voiceprivacy/baseline.scores voiceprivacy/retrained.scores --key voiceprivacy/trials",
            ("0.6736", "0.3456", "0.4201"),
        ),
        (
            "voxceleb-h/resnetse34v2.csv.gz voxceleb-h/resnetse34l.csv.gz",
            ("0.8601", "0.8276", "0.9588"),
        ),
    ],
)
def test_spearman(command, arguments, printed):
    assert all(
        map(rounds_to, command.json("congruence", *arguments.split())["spearman"].values(), printed)
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("evalita2009/ru.2009.table.gz", "“mcond” tells them apart"),
        ("sre2008/tno.2008.csv.gz --column questioned=test", "“chan” tells them apart"),
        ("bob/scores-nonorm-dev", "Are these distances"),
    ],
)
def test_ambiguous_files_get_their_question(command, arguments, words):
    assert words in command.refusal("metrics", *arguments.split())


def test_columns_of_a_score_file_are_conditions(command):
    printed = [
        command.json("metrics", "sre2008/tno.2008.csv.gz", "--where", f"gender={sex}")
        for sex in "fm"
    ]
    assert sum(one["same_speaker"] for one in printed) == 20449
    assert all(one["same_speaker"] for one in printed)


def test_any_two_vocalise_recordings_make_a_case(command, public):
    path = "vocalise/unittestrefnorm_rawscores.csv"
    names = [
        name.strip('"')
        for name in (public / path).read_text("utf-8").splitlines()[0].split(",")[1:]
    ]
    for questioned, suspect in zip(names[::3], [*names[1::6], *names[::-6]], strict=True):
        printed = command.json(
            "lineup", path, "--speaker-field", 1, "--questioned", questioned, "--suspect", suspect
        )
        case_speakers = {questioned.split("_")[0], suspect.split("_")[0]}
        assert printed["size"] == 11 - len(case_speakers)
        assert not case_speakers & {foil.split("_")[0] for foil in printed["foils"]}
        assert printed["lr_plain"] == printed["lr_by_rank"][printed["rank"] - 1]


@pytest.mark.parametrize(
    "arguments",
    [
        "voiceprivacy/baseline.scores --key voiceprivacy/trials",
        "vocalise/unittestrefnorm_rawscores.csv --speaker-field 1",
    ],
)
def test_every_method_validates(command, arguments):
    rows = command.json("validate", *arguments.split())["rows"]
    assert len(rows) == 10
    assert all(
        row["cllr_min"] <= row["cllr"] < 1 for row in rows if row["method"] in ("linear", "lineup")
    )
