"""The questions that a lab asks of its validation."""

import json
import re

import pytest

from tests.studies import FIXTURES
from workbench.core.shipped import shipped

EXAMPLE = shipped("resources/example")
FAULTS = FIXTURES / "faults"
FEMALE_MICROPHONE = (
    "--recordings",
    EXAMPLE / "recordings.csv",
    "--where",
    "sex=female",
    "--known-where",
    "channel=microphone",
)


def test_compare_gives_the_reference_difference(command):
    expected = json.loads(shipped("resources/reference-cautious.json").read_bytes())[
        "linear_cllr_mfcc_minus_neural"
    ]
    files = [EXAMPLE / f"validation/{name}.csv" for name in ("neural", "mfcc")]
    printed = command.json(
        "compare", *files, *FEMALE_MICROPHONE, "--method", "linear", "--basis", "plain"
    )
    assert [printed["difference"], *printed["interval"]] == pytest.approx(
        [expected["difference"], *expected["interval"]], abs=2e-4
    )
    assert (printed["comparisons"], printed["speakers"]) == (6272, 56)
    assert "do not show which is better" in printed["sentence"]


def test_systems_are_compared_on_the_comparisons_that_both_have(command, lab):
    kept = lab.speakers[:8]
    lab.scores["beta"] = {
        pair: score
        for pair, score in lab.scores["beta"].items()
        if pair[0][:4] in kept and pair[1][:4] in kept
    }
    paths = lab.write()
    arguments = (paths["alpha.csv"], paths["beta.csv"], "--recordings", paths["recordings.csv"])
    printed = command.json("compare", *arguments, "--method", "linear", "--all-pairs")
    assert (printed["comparisons"], printed["interval"]) == (128, None)
    assert "Not counted: 1,024 comparisons" in printed["sentence"]
    assert command.run("validate", *arguments, "--all-pairs") == 0
    assert "On the fusion's 128 comparisons" in command.out


def linear_rows(printed):
    return [row for row in printed["rows"] if row["method"] == "linear"]


def test_a_split_keeps_the_cross_channel_comparisons(command):
    scores, table = FAULTS / "two_channels.csv", FAULTS / "two_channels_recordings.csv"
    rows = linear_rows(
        command.json(
            "validate", scores, "--recordings", table, "--by", "channel", "--basis", "plain"
        )
    )
    assert [
        (
            row["group"],
            row["questioned_group"],
            row["known_group"],
            row["same_speaker"],
            row["different_speaker"],
        )
        for row in rows
    ] == [
        ("mic", "mic", "mic", 25, 600),
        ("mic/tel", "mic", "tel", 25, 600),
        ("tel/mic", "tel", "mic", 25, 600),
        ("tel", "tel", "tel", 25, 600),
    ]
    sides = ("--questioned-where", "channel=mic", "--known-where", "channel=tel")
    assert command.json("metrics", scores, "--recordings", table, *sides)["eer"] == pytest.approx(
        0.341024, abs=1e-6
    )


@pytest.mark.parametrize("by", ["sex", "age", "age=25,30.5", "channel"])
def test_a_split_drops_nothing_even_with_blank_values(command, lab, by):
    paths = lab.write()
    paths["recordings.csv"].write_text(
        lab.recordings_text().replace("P07x,female,phone,27", "P07x,,,"), "utf-8"
    )
    rows = linear_rows(
        command.json(
            "validate",
            paths["alpha.csv"],
            "--recordings",
            paths["recordings.csv"],
            "--by",
            by,
            "--all-pairs",
            "--basis",
            "plain",
        )
    )
    assert [sum(row[kind] for row in rows) for kind in ("same_speaker", "different_speaker")] == [
        48,
        1104,
    ]
    if "=" in by:
        assert {row["known_group"] for row in rows} == {
            "under 25",
            "25 to under 30.5",
            "30.5 or more",
        }


def test_the_speaker_behind_the_errors_is_named(command, lab):
    arguments = ("validate", lab.write()["alpha.csv"], "--speaker-field", "1", "--basis", "plain")
    assert command.json(*arguments)["who_causes_errors"] == []
    for questioned in lab.questioned:
        lab.scores["alpha"][questioned, "P09x_interview.wav"] += 4
    lab.write()
    (sentence,) = command.json(*arguments)["who_causes_errors"]
    assert sentence.startswith("One speaker, “P09x”, has a part in")
    assert "false alarms" in sentence


def test_one_speaker_causes_every_miss_in_voiceprivacy(command, public):
    printed = command.json(
        "validate",
        public / "voiceprivacy/baseline.scores",
        "--key",
        public / "voiceprivacy/trials",
        "--basis",
        "plain",
    )
    assert "all 42 misses" in printed["who_causes_errors"][0]


def test_a_refusal_blames_the_matching_and_its_advice_works(command, public):
    arguments = (
        "validate",
        public / "vocalise/unittestrefnorm_rawscores.csv",
        "--recordings",
        public / "vocalise/recordings_anon.txt",
    )

    def lineup(*more):
        return next(
            row for row in command.json(*arguments, *more)["rows"] if row["method"] == "lineup"
        )

    assert "because foils are matched on languageID" in lineup()["reason"]
    assert lineup("--no-match")["cllr"] < 1


def test_a_shifted_condition_shows_in_its_pooled_cllr(command, lab):
    for questioned, known in lab.scores["alpha"]:
        lab.scores["alpha"][questioned, known] += 4 * ("call2" in questioned)
    paths = lab.write()
    paths["recordings.csv"].write_text(
        re.sub(r"(call2.*)phone", r"\1voip", lab.recordings_text()), "utf-8"
    )
    printed = command.json(
        "validate",
        paths["alpha.csv"],
        "--recordings",
        paths["recordings.csv"],
        "--by",
        "channel",
        "--basis",
        "plain",
    )
    assert [row["cllr_pooled"] > 1.5 * row["cllr"] for row in linear_rows(printed)] == [True, True]
