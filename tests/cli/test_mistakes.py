"""Ordinary slips that must never end in a wrong number."""

import pytest

from tests.lab import computed, table_text
from workbench.study.storage import file


@pytest.fixture
def lineup(lab):
    """The arguments for the lab's case, after the test has changed its files."""

    def arguments(suspect="suspect.wav", **edits):
        paths = lab.write()
        for name, (old, new) in edits.items():
            path = paths[
                {"scores": "alpha.csv", "case": "case/alpha.csv", "table": "recordings.csv"}[name]
            ]
            path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        files = (
            paths["alpha.csv"],
            "--recordings",
            paths["recordings.csv"],
            "--case",
            paths["case/alpha.csv"],
        )
        return (
            "lineup",
            *files,
            "--questioned",
            "trace.wav",
            "--suspect",
            suspect,
            "--basis",
            "plain",
        )

    return arguments


def test_a_case_file_of_another_system(command, lab, lineup, write):
    both = "".join(
        f"{q},{k},{s},{lab.scores['beta'][q, k]}\n" for (q, k), s in lab.scores["alpha"].items()
    )
    _, _, *options = lineup(case=("score", "beta"))
    path = write("both.csv", f"questioned,known,alpha,beta\n{both}")
    assert "seems to hold scores of “beta”" in command.refusal(
        "lineup", path, *options, "--system", "alpha"
    )


def test_a_case_file_on_another_scale(command, lineup):
    assert "says ln LR" in command.refusal(
        *lineup(scores=("score", "log10LR"), case=("score", "lnLR"))
    )


@pytest.mark.parametrize("header", ["Recording channel", "channelType", "Condition"])
def test_a_channel_column_under_another_name_is_matched(command, lineup, header):
    assert f"{header} = room" in command.json(*lineup(table=("channel", header)))["conditions"]


def test_na_is_no_value_to_match_on(command, lineup):
    assert "has no value for it" in command.refusal(
        *lineup(table=("Suspect,female,room", "Suspect,female,NA"))
    )


def test_a_criterion_on_the_known_side_stands_in_for_the_suspects_sex(command, lineup):
    arguments = lineup(table=("Suspect,female", "Suspect,"))
    assert command.json(*arguments, "--known-where", "sex=female")["size"] == 22


def test_a_typed_score_does_not_pass_to_another_recording(command, lab, tmp_path):
    document = computed(
        lab.document(sources=(), typed_scores=(("alpha", 3.0),), method="linear", basis="plain")
    )
    file.save(document, tmp_path / "s.fvw")
    assert "no score for trace.wav against P09x" in command.refusal(
        "lineup", tmp_path / "s.fvw", "--suspect", "P09x_interview.wav"
    )


def test_a_folder_in_the_suspects_name_does_not_make_them_their_own_foil(command, lab, write):
    suspect = "exhibits/P05x_new.wav"
    case = {("trace.wav", known): at / 7 for at, known in enumerate((suspect, *lab.known))}
    files = (
        write("s.csv", table_text(lab.scores["alpha"])),
        "--case",
        write("c.csv", table_text(case)),
    )
    printed = command.json(
        "lineup",
        *files,
        "--speaker-field",
        1,
        "--questioned",
        "trace.wav",
        "--suspect",
        suspect,
        "--basis",
        "plain",
    )
    assert printed["size"] == 24
    assert "3 validation recordings" in command.err


def test_one_direction_for_systems_that_run_opposite_ways(command, lab):
    lab.scores["beta"] = {pair: -score for pair, score in lab.scores["beta"].items()}
    paths = lab.write()
    message = command.refusal(
        "congruence", paths["alpha.csv"], paths["beta.csv"], "--speaker-field", 1, "--lower-is-same"
    )
    assert "alpha run the other way" in message


def test_an_output_never_overwrites_an_input(command, lineup, tmp_path):
    assert "is an input" in command.refusal(*lineup(), "--to-run", tmp_path / "case/alpha.csv")


def test_a_quality_score_is_not_taken_for_the_score(command, write):
    path = write(
        "s.csv",
        "questioned,known,plda,quality_score,label\na,b,2.5,0.1,same\na,c,0.5,0.9,different\n",
    )
    assert "plda, quality_score" in command.refusal("metrics", path)


def test_a_recording_may_be_called_suspect(command, write):
    path = write("m.csv", ",suspect,other\nsuspect_2,3.5,1.5\nother_2,0.5,4.5\n")
    assert command.json("metrics", path, "--speaker-field", 1)["same_speaker"] == 2


def test_a_system_fuses_with_its_own_calibrated_copy(command, lab):
    lab.scores["beta"] = {
        pair: round(0.731 * score - 1, 6) for pair, score in lab.scores["alpha"].items()
    }
    paths = lab.write()
    rows = command.json(
        "validate",
        paths["alpha.csv"],
        paths["beta.csv"],
        "--speaker-field",
        1,
        "--where",
        "speaker=P01x,P02x,P03x,P04x,P05x",
        "--basis",
        "plain",
    )["rows"]
    assert rows[-1]["cllr"] == pytest.approx(rows[0]["cllr"], abs=1e-4)
