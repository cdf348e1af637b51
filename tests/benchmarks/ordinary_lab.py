"""A lab as people keep one: two systems' shuffled lists, a recordings table, and a case."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

SYSTEMS = {"strong": 0.9, "weak": 1.6}  # and how much a voice varies between recordings
TAKES = {"questioned": ("call1", "call2", "call3"), "known": ("room1", "room2")}
DIMENSIONS = 48


def write_lab(folder, speakers):
    """Return the lab's folder. It has six times `speakers` squared scores for each system."""
    folder = folder / f"ordinary{speakers}"
    if folder.exists():
        return folder
    folder.mkdir()
    random = np.random.default_rng(speakers)
    table = recordings_table(speakers, random)
    table.drop(columns="number").to_csv(folder / "recordings.csv", index=False)
    voices = random.normal(size=(speakers + 1, DIMENSIONS))
    voices[:, 0] += np.where(np.arange(speakers + 1) % 2, 3, -3)
    for system, variation in SYSTEMS.items():
        # The last two are the case's, of one more man.
        vectors = voices[[*table.number, speakers, speakers]]
        vectors = vectors + random.normal(0, variation, vectors.shape)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        write_system(folder, system, table, vectors, random)
    return folder


def recordings_table(speakers, random):
    rows = [
        {
            "recording": f"P{number:04}_{take}.wav",
            "number": number,
            "speaker": f"P{number:04}",
            "role": role,
            "sex": "female" if number % 2 else "male",
            "accent": ("north", "south", "west")[number % 3],
            "snr_db": round(random.uniform(5, 35), 1),
        }
        for number in range(speakers)
        for role, takes in TAKES.items()
        for take in takes
    ]
    return pd.DataFrame(rows)


def write_system(folder, system, table, vectors, random):
    names = pa.array([*table.recording, "Q.wav", "K.wav"])
    calls, rooms = (np.flatnonzero(table.role == role) for role in TAKES)
    q, k = len(table), len(table) + 1
    scores = (vectors @ vectors.T).round(6)

    def write(name, questioned, known):
        columns = {
            "questioned": names.take(questioned),
            "known": names.take(known),
            "score": scores[questioned, known],
        }
        pyarrow.csv.write_csv(pa.table(columns), folder / name)

    row, column = np.divmod(random.permutation(len(calls) * len(rooms)), len(rooms))
    write(f"{system}.csv", calls[row], rooms[column])
    pairs = [(q, k), *((q, room) for room in rooms), *((call, k) for call in calls)]
    write(f"{system}_case.csv", *np.transpose(pairs))
    np.savez(folder / f"{system}.npz", **dict(zip(table.recording, vectors, strict=False)))
    (folder / "case.csv").write_text(
        "recording,speaker,role,sex\nQ.wav,,questioned,male\nK.wav,Suspect,known,male\n",
        encoding="utf-8",
    )
