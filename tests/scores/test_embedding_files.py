"""Whatever else their files hold, embeddings are each recording's numbers and nothing more."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from tests.studies import FIXTURES
from tests.vectors import embeddings, write_embeddings
from workbench.core.errors import InputError
from workbench.scores.embeddings.means import speakers_means
from workbench.scores.embeddings.packing import embeddings_source
from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.score_table import load_scores
from workbench.scores.source import Meaning, Resolved

VECTORS = embeddings(8)
FRAME = pd.DataFrame(VECTORS).T
RANDOM = np.random.default_rng(0)


def read(*paths, for_case=False):
    source = embeddings_source(paths)
    return load_scores(ParsedFiles(), (source,), Meaning(speaker_field=1), None, for_case=for_case)


def unit(matrix):
    return matrix / np.linalg.norm(matrix, axis=-1, keepdims=True)


def assert_holds(table, frame=FRAME):
    assert table.rows.names == list(frame.index)
    assert table.vectors.unit == pytest.approx(unit(frame.to_numpy(float)), abs=1e-6)


def test_dimensions_that_start_with_zeros(command):
    path = FIXTURES / "faults" / "whole_zeros.csv"
    metrics = command.json("metrics", path, "--embeddings", "--speaker-field", 1)
    assert metrics["eer"] == pytest.approx(0.05866, abs=1e-5)


SAVED_AS = {
    "no header": lambda frame: frame.to_csv(header=False, float_format="%.9g"),
    "counted": lambda frame: frame.to_csv(float_format="%.9g"),
    "semicolons": lambda frame: frame.to_csv(sep=";", decimal=",", float_format="%.9g"),
    "write.table": lambda frame: frame.add_prefix("V").to_csv(sep=" ", index_label=False),
    "index": lambda frame: frame.add_prefix("speech").reset_index(names="file").to_csv(),
    "bare index": lambda frame: frame.reset_index().to_csv(header=False, sep="\t"),
    "names last": lambda frame: frame.assign(name=frame.index).to_csv(index=False, header=False),
    "described": lambda frame: frame.add_prefix("e").assign(duration=3.5, take=2).to_csv(),
}
NUMBERS = {
    "zeros": FRAME.clip(lower=0) * (np.arange(16) % 5 > 0),
    "whole": (FRAME * 20).round().astype(int),
    "a case": FRAME.clip(lower=0)[:2],
}


@pytest.mark.parametrize("numbers", NUMBERS)
@pytest.mark.parametrize("form", SAVED_AS)
def test_every_dimension_of_a_table_is_read(write, form, numbers):
    path = write("a.csv", SAVED_AS[form](NUMBERS[numbers]))
    assert_holds(read(path, for_case=numbers == "a case"), NUMBERS[numbers])


MEASURES = {
    "duration": RANDOM.uniform(20, 60, 16),
    "level": RANDOM.normal(0, 30, 16),
    "seconds": RANDOM.uniform(3, 6, 16),
    "quality": RANDOM.uniform(0, 1, 16).round(2),
    "sex": np.arange(16) // 8,
}


@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize("at", [0, 8, 16])
@pytest.mark.parametrize("measure", MEASURES)
def test_a_further_column_without_a_title_is_refused(write, measure, at, header):
    frame = pd.DataFrame(np.insert(FRAME.to_numpy(float), at, MEASURES[measure], 1), FRAME.index)
    with pytest.raises(InputError, match=f"column “{at}”" if header else f"column {at + 2} "):
        read(write("a.csv", frame.to_csv(header=header)))
    assert_holds(read(write("a.csv", frame.add_prefix("dim").to_csv())), frame)


PER_RECORDING = {
    "column.txt": np.savetxt,
    "row.csv": lambda path, vector: np.savetxt(path, [vector], delimiter=",", header="ECAPA"),
    "printed.txt": lambda path, vector: path.write_text(str(vector), "utf-8"),
    "list.txt": lambda path, vector: path.write_text(str(vector.tolist()), "utf-8"),
    "kaldi.txt": lambda path, vector: path.write_text(
        f"{path.stem} {vector}".replace("\n", ""), "utf-8"
    ),
    "unnamed.npz": np.savez,
    "described.npz": lambda path, vector: np.savez(path, embedding=vector[None], rate=16000),
    "any key.npz": lambda path, vector: np.savez(path, ecapa=vector),
    "plain.npy": np.save,
}


@pytest.mark.parametrize("form", PER_RECORDING)
def test_a_file_for_each_recording(tmp_path, form):
    paths = [tmp_path / f"{name}{form[-4:]}" for name in VECTORS]
    for path, vector in zip(paths, VECTORS.values(), strict=True):
        PER_RECORDING[form](path, vector)
    assert_holds(read(*paths))
    (tmp_path / "README.txt").write_text("Made with ECAPA.", "utf-8")
    np.save(tmp_path / "centre.npy", FRAME.mean())
    assert_holds(table := read(tmp_path))
    assert "centre.npy" in table.rows.listings[0]


@pytest.mark.parametrize("form", ["ark", "npy", "matrix npz"])
def test_the_mean_of_another_corpus_is_no_recording(tmp_path, form):
    write_embeddings(VECTORS, tmp_path, form)
    np.save(tmp_path / "mean_vec.npy", RANDOM.normal(size=16))
    assert_holds(read(tmp_path))


def test_a_damaged_text_file_is_refused(tmp_path):
    for name, vector in VECTORS.items():
        np.savetxt(tmp_path / f"{name}.txt", vector)
    (tmp_path / "P03x_call.txt").write_text("0.1\n0.2\nout of memory", "utf-8")
    with pytest.raises(InputError, match=r"P03x_call\.txt is damaged"):
        read(tmp_path)


def test_two_kinds_in_one_folder_are_refused(tmp_path):
    write_embeddings(VECTORS, tmp_path, "ark")
    with pytest.raises(InputError, match="several kinds"):
        read(write_embeddings(VECTORS, tmp_path, "npy"))


MEANS = {
    "plain": lambda parts: parts.mean(axis=0),
    "of unit length": lambda parts: unit(unit(parts).mean(axis=0)),
    "weighted": lambda parts: np.arange(1, len(parts) + 1) @ parts / len(parts),
    "rounded": lambda parts: parts.mean(axis=0).round(3),
    "of some": lambda parts: parts[:2].mean(axis=0),
}


def lab_with_means(mean, name, dimensions=16, counts=(1, 2, 3, 3, 4, 6)):
    random, recordings, means = np.random.default_rng(1), {}, {}
    for speaker, count in enumerate(counts):
        parts = random.normal(size=dimensions) + 0.7 * random.normal(size=(count, dimensions))
        recordings |= {f"P{speaker}_{take:02}": part for take, part in enumerate(parts)}
        means[name.format(speaker)] = MEANS[mean](parts)
    return recordings, means


@pytest.mark.parametrize("name", ["P{}", "P{}_enroll", "model{}", "enroll_P{}"])
@pytest.mark.parametrize("mean", MEANS)
def test_speakers_means_are_left_out(tmp_path, mean, name):
    recordings, means = lab_with_means(mean, name)
    table = read(write_embeddings(recordings | means, tmp_path, "npz"))
    assert_holds(table, pd.DataFrame(recordings).T)
    assert table.rows.left_out["means of other embeddings"] == len(means)


def test_two_means_of_each_speaker_in_files_of_their_own(tmp_path):
    recordings, plain = lab_with_means("plain", "model{}", counts=[3] * 8)
    _, weighted = lab_with_means("weighted", "enrolled{}", counts=[3] * 8)
    for name, vectors in {"a": recordings, "b": plain, "c": weighted}.items():
        write_embeddings(vectors, tmp_path / name, "text ark")
    assert read(tmp_path).rows.names == [*recordings]


@pytest.mark.parametrize("dimensions", [16, 192])
@pytest.mark.parametrize("mean", ["plain", "of unit length", "weighted"])
def test_means_of_many_recordings(tmp_path, mean, dimensions):
    recordings, means = lab_with_means(mean, "P{}", dimensions, (12, 20, 30, 80))
    assert read(write_embeddings(recordings | means, tmp_path, "npz")).rows.names == [*recordings]


@pytest.mark.parametrize("dimensions", [8, 16, 64])
@pytest.mark.parametrize("count", [2, 5, 8, 15, 30])
def test_no_recording_is_taken_for_a_mean(count, dimensions):
    recordings, _ = lab_with_means("plain", "", dimensions, [count] * 20)
    speakers = [name.split("_")[0] for name in recordings]
    assert not speakers_means([*recordings], unit(np.array([*recordings.values()])), speakers)


def test_a_stored_study_keeps_its_means_and_gets_a_doubt(tmp_path):
    recordings, means = lab_with_means("plain", "P{}")
    new = read(write_embeddings(recordings | means, tmp_path, "npz")).sources[0]
    old = replace(new, resolved=(Resolved(new.file.sha256, swapped=False),))
    for source, count, doubts in ((new, 19, 0), (old, 25, 1)):
        rows = load_scores(ParsedFiles(), (source,), Meaning(speaker_field=1), None).rows
        assert (len(rows.names), len(rows.doubts)) == (count, doubts)


def test_equal_embeddings_are_refused(tmp_path):
    with pytest.raises(InputError, match="are the same"):
        read(write_embeddings(dict.fromkeys(VECTORS, FRAME.iloc[0]), tmp_path, "npz"))
