"""The adapted back end, for imported embeddings."""

import numpy as np
import pytest

import workbench
from tests.vectors import embeddings, roles_text, write_embeddings
from workbench.api.import_choices import FilterOptions, ImportOptions
from workbench.api.loading import load
from workbench.core.errors import UserError
from workbench.study.data.dataset import dataset_of
from workbench.study.storage import file

VECTORS = embeddings(40)


def test_a_real_networks_embeddings(command, network, speech):
    path, table = network / "audio-embeddings.npz", speech / "recordings.csv"
    plain = command.json("metrics", path, "--recordings", table, "--backend", "cosine")
    adapted = command.json("metrics", path, "--recordings", table, "--backend", "adapted")
    assert (adapted["same_speaker"], adapted["different_speaker"]) == (80, 1520)
    values = plain["eer"], adapted["eer"], adapted["cllr_min"]
    assert values == pytest.approx((0.132014, 0.044, 0.153135), abs=1e-6)
    document = load([path], ImportOptions(recordings=table, backend="adapted"), FilterOptions())
    dataset = dataset_of(document.study)
    call, *known = map(
        dataset.catalogue.find, ("S0024_call1", "S0024_interview", "S0036_interview")
    )
    scores = dataset.scores("audio-embeddings").at(np.array([call]), np.array(known))
    assert scores == pytest.approx([0.746237, 0.456706], abs=1e-6)


@pytest.mark.parametrize("background", [0, 14, 15])
def test_under_15_speakers_the_cosine_stands_in(background, write, tmp_path):
    lab = write_embeddings(VECTORS, tmp_path / "lab", "npz")
    table = write("table.csv", roles_text(VECTORS, background))
    plain, adapted = (
        workbench.load(lab, recordings=table, backend=one) for one in (None, "adapted")
    )
    assert workbench.metrics(plain).equals(workbench.metrics(adapted)) == (background < 15)
    assert (f"has {background}, so the plain cosine" in repr(adapted)) == (background < 15)
    file.save(adapted._document, tmp_path / "s.fvw")
    assert repr(workbench.open_study(tmp_path / "s.fvw")) == repr(adapted)


@pytest.mark.parametrize(
    ("source", "speaker", "is_refused"),
    [("P39x_call", "X", False), ("P39x_call", "p03x", True), ("P03x_call", "X", True)],
)
def test_no_case_is_among_the_background(source, speaker, is_refused, command, write, tmp_path):
    of_lab = dict(list(VECTORS.items())[:-2])
    case = {"trace": VECTORS[source], "custody": VECTORS["P39x_room"]}
    arguments = (
        *("lineup", write_embeddings(of_lab, tmp_path / "lab", "npz"), "--backend", "adapted"),
        *("--recordings", write("table.csv", roles_text(of_lab, 15))),
        *("--case", write_embeddings(case, tmp_path / "case", "npz")),
        *("--questioned", "trace", "--suspect", "custody", "--suspect-speaker", speaker),
    )
    if is_refused:
        assert "in the background" in command.refusal(*arguments)
    else:
        assert command.json(*arguments)["size"] == 25


def test_a_back_end_needs_embeddings_and_a_known_name(write):
    scores = write("s.csv", "score,label\n1,same\n2,same\n0,different\n1,different\n")
    with pytest.raises(UserError, match="scores embeddings"):
        workbench.load(scores, backend="adapted")
    with pytest.raises(UserError, match="cosine, adapted"):
        workbench.load(scores, backend="plda")
