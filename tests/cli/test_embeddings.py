"""Embeddings give what the matrix of their cosines gives."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from scipy.linalg import sqrtm
from scipy.spatial.distance import cosine
from sklearn.preprocessing import normalize

from tests.vectors import embeddings, roles_text, voice_model, write_embeddings
from workbench.scores.embeddings.packing import embeddings_source
from workbench.scores.source import Meaning, RecordingsSource
from workbench.scores.tables.files import InputFile
from workbench.study.casework.case_scores import case_scores
from workbench.study.data.dataset import dataset_of
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.study import Study, System
from workbench.study.storage import file
from workbench.study.storage.document import Document

VECTORS = embeddings()


def matrix_text(questioned, known):
    rows = [
        [
            q,
            *(
                repr(1 - cosine(VECTORS[q].astype(float), VECTORS[k].astype(float)))
                .removeprefix("np.float64(")
                .rstrip(")")
                for k in known
            ),
        ]
        for q in questioned
    ]
    return "\n".join(",".join(row) for row in [["", *known], *rows])


@pytest.mark.parametrize(
    "form", ["ark", "scp", "text ark", "csv", "npz", "matrix npz", "npy", "vmf"]
)
def test_every_form_gives_the_cosines(command, write, tmp_path, form):
    expected = command.json(
        "metrics", write("matrix.csv", matrix_text(VECTORS, VECTORS)), "--speaker-field", "1"
    )
    printed = command.json(
        "metrics",
        write_embeddings(VECTORS, tmp_path / "lab", form),
        "--embeddings",
        "--speaker-field",
        "1",
    )
    assert printed == pytest.approx(expected | {"system": printed["system"]})
    assert "This program computes it" in command.err


@pytest.mark.parametrize("with_roles", [True, False])
def test_a_case_is_one_more_file(command, write, tmp_path, with_roles):
    pair = ("P00x_call", "P00x_room")
    lab = write_embeddings(
        {name: vector for name, vector in VECTORS.items() if name not in pair},
        tmp_path / "lab",
        "npy",
    )
    case = write_embeddings({name: VECTORS[name] for name in pair}, tmp_path / "case", "ark")
    options = ["--questioned", pair[0], "--suspect", pair[1], "--speaker-field", "1"]
    sides = [list(VECTORS)] * 2
    if with_roles:
        options += ["--recordings", write("table.csv", roles_text(VECTORS))]
        sides = [[name for name in VECTORS if take in name] for take in ("call", "room")]
    expected = command.json("lineup", write("matrix.csv", matrix_text(*sides)), *options)
    printed = command.json(
        "lineup", lab, "--embeddings", "--case", case, "--to-run", tmp_path / "none.csv", *options
    )
    for key in ("lr", "lr_plain", "lr_normalised", "linear_lr", "size", "score"):
        assert printed[key] == pytest.approx(expected[key])
    assert "lists 0 comparisons" in command.err


def test_background_speakers_stay_out(command, write, tmp_path):
    table = write("table.csv", roles_text(VECTORS).replace("P03x,known", "P03x,background"))
    printed = command.json(
        "metrics", write_embeddings(VECTORS, tmp_path / "lab", "npz"), "--recordings", table
    )
    assert (printed["same_speaker"], printed["different_speaker"]) == (23, 23 * 22)


@pytest.mark.parametrize(
    ("name", "write_it", "words"),
    [
        ("odd.npy", lambda path: np.save(path, np.zeros(16)), "all zero"),
        ("odd.npy", lambda path: np.save(path, np.ones(8)), "different lengths"),
        ("odd.npy", lambda path: np.save(path, np.array([{}], dtype=object)), "pickle"),
        ("odd.npy", lambda path: path.write_bytes(pickle.dumps([1.0])), "pickle"),
        ("odd.npy", lambda path: np.save(path, np.ones((3, 16))), "one vector for each"),
        (
            "odd.vmf",
            lambda path: path.write_text(voice_model(["0.5"] * 16, "BBBB"), "utf-8"),
            "different models",
        ),
        ("odd.vmf", lambda path: path.write_text("<VoiceModelRoot>", "utf-8"), "damaged"),
    ],
)
def test_unusable_embeddings_are_refused(command, tmp_path, name, write_it, words):
    folder = write_embeddings(VECTORS, tmp_path / "lab", name[-3:])
    write_it(folder / name)
    assert words in command.refusal("metrics", folder, "--embeddings", "--speaker-field", "1")


def test_a_command_in_an_scp_file_is_not_run(command, write):
    assert "never run" in command.refusal(
        "metrics", write("x.scp", "a gunzip -c a.ark.gz |"), "--embeddings"
    )


def test_a_study_holds_ten_thousand_without_their_matrix(tmp_path):
    source = embeddings_source([write_embeddings(embeddings(5000), tmp_path, "matrix npz")])
    study = Study((System("many", (source,), Meaning(speaker_field=1)),))
    file.save(Document(study), tmp_path / "s.fvw")
    assert (tmp_path / "s.fvw").stat().st_size < 10**6
    (table,) = dataset_of(file.open_study(tmp_path / "s.fvw").study).tables["many"]
    assert "5,000 same-speaker and 49,990,000 different-speaker" in table.summary()[0]


@pytest.mark.parametrize(
    ("path", "field", "expected"),
    [
        ("xvectors", 1, (13923, 255088, 0.017290, 0.063725)),
        ("vmf", 2, (38, 40, 0.321393, 0.687227)),
    ],
)
def test_public_embeddings(command, public, path, field, expected):
    for given_path in (public / path, *(public / path).glob("xvector.scp")):
        printed = command.json("metrics", given_path, "--embeddings", "--speaker-field", field)
        keys = ("same_speaker", "different_speaker", "eer", "cllr_min")
        assert tuple(map(printed.get, keys)) == pytest.approx(expected, abs=1e-6)


def test_a_back_end_is_fitted_on_the_background_and_scores_lab_and_case(tmp_path):
    text = roles_text(VECTORS, background=15)
    lab, trace = (
        embeddings_source([write_embeddings(vectors, tmp_path, "npz")])
        for vectors in (VECTORS, {"trace": VECTORS["P20x_call"]})
    )
    table = RecordingsSource(InputFile.of("table.csv", text.encode()))
    data = dataset_of(Study((System("s", (lab,), Meaning(backend="adapted")),), table))
    unit = normalize(np.array(list(VECTORS.values()), dtype=float))
    centred = normalize(unit - unit[:30].mean(axis=0))
    halves = (centred[:30:2] - centred[1:30:2]) / 2
    within = halves.T @ halves / 15
    whitening = np.linalg.inv(sqrtm(within / 2 + np.trace(within) / 32 * np.eye(16)))
    expected = pytest.approx(1 - cosine(*centred[40:42] @ whitening))
    case = Case("", CaseRecording("trace"), CaseRecording("P20x_room"), (("s", trace),))
    assert case_scores(data, case, "s").score == expected
    assert data.scores("s").at(np.array([40]), np.array([41])).item() == expected
    everyone = np.ones(len(VECTORS), dtype=bool)
    assert data.comparisons("s", everyone, everyone)[0].score[5 * 9 + 5] == expected


def test_the_pairs_of_a_grid_share_each_recordings_scores(lab):
    data = dataset_of(lab.study())
    first, second = (
        case_scores(data, replace(lab.case(), suspect=CaseRecording(name)), "alpha")
        for name in ("suspect.wav", lab.known[0])
    )
    assert first.of_questioned is second.of_questioned
    assert (first.score, second.score) == (3, lab.case_scores["alpha"]["trace.wav", lab.known[0]])
