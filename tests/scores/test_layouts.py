"""A score set, written in any layout and saved in any way, reads back as the same comparisons."""

import gzip
import io
from dataclasses import dataclass

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.score_table import load_scores
from workbench.scores.source import Meaning, RecordingsSource, Source
from workbench.scores.tables.files import InputFile


@dataclass
class Trial:
    questioned: str
    known: str
    score: float

    @property
    def speakers(self):
        return self.questioned.split("_")[0], self.known.split("_")[0]

    def label(self, same, different):
        return same if len(set(self.speakers)) == 1 else different


def trials(seed):
    random = np.random.default_rng(seed)
    speakers = random.permutation(["007", "7", "NA", "Müller", "Zoë", "true"])[
        : random.integers(3, 7)
    ]
    pairs = [(f"{a}_q{n}", f"{b}_k") for a in speakers for n in (1, 2) for b in speakers]
    return [
        Trial(q, k, round(float(random.normal()), 4) + 1e-5)
        for q, k in random.permutation(pairs).tolist()
    ]


def matrix(rows):
    score = {(row.questioned, row.known): row.score for row in rows}
    questioned, known = (list(dict.fromkeys(side)) for side in zip(*score, strict=True))
    return [["", *known], *([q, *(score[q, k] for k in known)] for q in questioned)]


def speaker_table(rows):
    names = dict.fromkeys(name for row in rows for name in (row.questioned, row.known))
    return [
        ["Recording", "Speaker", "Sex"],
        *([f"{name}.wav", name.split("_")[0], "f"] for name in names),
    ]


LAYOUTS = {
    "matrix": lambda rows: {"file": matrix(rows), "recordings": speaker_table(rows)},
    "table": lambda rows: {
        "file": [["Questioned", "Known", "Score", "Label"]]
        + [[r.questioned, r.known, r.score, r.label("Same", "DIFFERENT")] for r in rows]
    },
    "speaker columns": lambda rows: {
        "file": [["sc", "ref_file", "com_file", "test_speaker", "ModelSpk"]]
        + [[r.score, r.known, r.questioned, *r.speakers] for r in rows]
    },
    "several systems": lambda rows: {
        "file": [["test", "model", "one", "two", "target"]]
        + [[r.questioned, r.known, r.score**3, r.score, r.label("TRUE", "FALSE")] for r in rows],
        "part": "two",
    },
    "split": lambda rows: {
        "file": [["system", "test", "model", "score", "lab"]]
        + [
            [s, r.questioned, r.known, r.score + (s == "one"), r.label(1, 0)]
            for r in rows
            for s in ("one", "two")
        ],
        "part": "two",
    },
    "kaldi": lambda rows: {
        "file": [[r.known, r.questioned, r.score] for r in rows],
        "key": [[r.known, r.questioned, r.label("target", "nontarget")] for r in reversed(rows)],
    },
    "kaldi with utt2spk": lambda rows: {
        "file": [[r.known, r.questioned, r.score] for r in rows],
        "recordings": [line[:2] for line in speaker_table(rows)[1:]],
    },
    "voxceleb": lambda rows: {
        "file": [[r.score, r.known, r.questioned] for r in rows],
        "key": [[r.label(1, 0), r.known, r.questioned] for r in reversed(rows)],
    },
    "nist": lambda rows: {
        "file": [["modelid", "segmentid", "side", "LLR"]]
        + [[r.known, r.questioned, "a", r.score] for r in rows],
        "key": [["modelid", "segmentid", "side", "targettype"]]
        + [[r.known, r.questioned, "A", r.label("target", "nontarget")] for r in reversed(rows)],
    },
    "bob": lambda rows: {
        "file": [[r.speakers[1], r.known, r.speakers[0], r.questioned, r.score] for r in rows]
    },
    "bob, four columns": lambda rows: {
        "file": [[r.speakers[1], r.speakers[0], r.questioned, r.score] for r in rows]
    },
    "label and score": lambda rows: {"file": [[r.label(1, -1), r.score] for r in rows]},
    "one file a class": lambda rows: {
        "file": [[r.score] for r in rows if r.label(True, False)],
        "different": [[r.score] for r in rows if r.label(False, True)],
    },
    "listeners": lambda rows: {
        "file": [["listener", "questioned", "known", "judgement", "confidence", "truth"]]
        + [
            [
                listener,
                r.questioned,
                r.known,
                "same" if value > 0 else "different",
                abs(value),
                r.label("ss", "ds"),
            ]
            for r in rows
            for listener, value in (("L1", r.score + 1), ("L2", r.score - 1))
        ]
    },
}


def text(grid, separator, decimal=".", end="\n"):
    cells = [
        [f"{c:.5f}".replace(".", decimal) if isinstance(c, float) else str(c) for c in row]
        for row in grid
    ]
    if separator.isspace() and separator != "\t" and cells[0][0] == "":
        cells[0] = cells[0][1:]
    return "".join(separator.join(row) + end for row in cells)


def workbook(grid):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in [["Exported for the quarterly check"], [], *grid]:
        book.active.append(["", *row])
    book.save(stream)
    return stream.getvalue()


SAVED_AS = {
    "csv": lambda grid: text(grid, ",").encode(),
    "csv with spaces": lambda grid: text(grid, " , ").encode(),
    "tsv, gzipped": lambda grid: gzip.compress(text(grid, "\t").encode()),
    "spaces": lambda grid: text(grid, "   ", end=" \n").encode(),
    "spaces and decimal commas": lambda grid: text(grid, " ", ",").encode(),
    "German Excel": lambda grid: text(grid, ";", ",", "\r\n").encode("cp1252"),
    "Excel's UTF-8": lambda grid: text(grid, ",", end="\r\n").encode("utf-8-sig"),
    "Excel's Unicode text": lambda grid: text(grid, "\t", end="\r\n").encode("utf-16"),
    "title and empty rows": lambda grid: (
        f"Quarterly check\n\n{text(grid[:4], ',')}\n  \n{text(grid[4:], ',')}\n\n".encode()
    ),
    "xlsx": workbook,
}


def read_back(layout, saved_as, rows):
    parts = LAYOUTS[layout](rows)
    files = {
        name: InputFile.of(name, SAVED_AS[saved_as](grid))
        for name, grid in parts.items()
        if name != "part"
    }
    recordings = RecordingsSource(files.pop("recordings")) if "recordings" in files else None
    source = Source(**files, part=parts.get("part", ""))
    parsed_files = ParsedFiles()
    table = recordings and parsed_files.recordings(recordings)
    loaded_rows = load_scores(parsed_files, (source,), Meaning(lower_is_same=False), table).rows
    names = loaded_rows.names or [""]
    return sorted(
        (names[q].removesuffix(":a"), names[k].removesuffix("_k"), round(score, 5), label)
        for q, k, score, label in zip(
            loaded_rows.questioned,
            loaded_rows.known,
            loaded_rows.score.tolist(),
            loaded_rows.label,
            strict=True,
        )
    )


def expected(layout, rows):
    named = layout not in ("label and score", "one file a class")
    return sorted(
        (r.questioned * named, r.speakers[1] * named, round(r.score, 5), r.label(1, 0))
        for r in rows
    )


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_saved_in_every_way(layout, saved_as):
    rows = trials(0)
    assert read_back(layout, saved_as, rows) == expected(layout, rows)


@pytest.mark.parametrize("layout", LAYOUTS)
@given(seed=st.integers(0, 10**6), saved_as=st.sampled_from(list(SAVED_AS)))
def test_random_score_sets(layout, seed, saved_as):
    rows = trials(seed)
    assert read_back(layout, saved_as, rows) == expected(layout, rows)
