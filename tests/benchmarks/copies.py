"""Five cases that differ from the lab, validated on copies: python -m tests.benchmarks.copies

WORKBENCH_PUBLIC_SPEECH names the speech, and WORKBENCH_PUBLIC_NETWORK the folder of the network.
An argument names a file that keeps the embeddings between runs.

One recording of each folder chooses the recipe, and its speaker is in no case. Each other speaker
is the suspect, against their own two calls and those of eight others of their sex. The two speakers
of a case are held out of its foils and its calibration.
"""

import os
import sys
from dataclasses import replace
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np

from workbench.audio.folder import recordings_in
from workbench.audio.measures import measure_recording
from workbench.audio.network.embedder import Embedder
from workbench.audio.network.network import open_network
from workbench.audio.opening import ChosenFile
from workbench.audio.recipes.proposing import proposed_recipe
from workbench.audio.recipes.recipe import recipe_text
from workbench.audio.recipes.scoring import CaseAndLab, scores_on_copies
from workbench.audio.recognisers.neural import neural
from workbench.audio.recognisers.roles import readable_background
from workbench.audio.recording import Part
from workbench.scores.computed import ComputedScores
from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.source import RecordingsSource
from workbench.scores.tables.files import InputFile
from workbench.stats.metrics import cllr
from workbench.study.casework.setup import reported_outcome, set_up
from workbench.study.importing.freeze_guesses import settled
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.edits import with_recordings
from workbench.study.model.study import Study, System

CASES = (("phone", "lab"), ("phone", "phone"), ("bug", "room"), ("bar", "lab"), ("bar", "bar"))
NEIGHBOURS = 4


def files_in(folder, kind=""):
    paths = recordings_in([folder])
    return {name: ChosenFile(path, Part()) for name, path in paths.items() if kind in name}


def exhibits(folder, kind, speakers):
    """Name them so that nothing takes them for the lab's."""
    files = files_in(folder, kind).items()
    return {f"case-{name[:-4]}x": file for name, file in files if name[:5] in speakers}


def log_lrs(table, scores, questioned, known, sex):
    """Split the scores as a case's cell does, so that a pair of speakers is one small case."""
    of_lab, of_case = {}, {}
    for one, row in scores.rows.items():
        for other, score in zip(scores.known, row.tolist(), strict=True):
            target = of_lab if one.is_copy and other.is_copy else of_case
            target.setdefault(one.name, {})[other.name] = score
    system = System("neural", (ComputedScores.pairs(of_lab).source("lab.csv"),))
    study = settled(with_recordings(Study((system,)), table.source))
    sources = (("neural", ComputedScores.pairs(of_case).source("case.csv")),)
    lrs = {True: [], False: []}

    def of(speaker, names):
        values = (("sex", sex[speaker]),)
        return [CaseRecording(name, speaker, values) for name in names if speaker in name]

    def add(caller, suspect):
        for call in of(caller, questioned):
            case = Case("Case", call, *of(suspect, known), sources, system="neural")
            setup = set_up(replace(study, cases=(case,)), case)
            assert len(setup.foils) == 30 - len({caller, suspect})
            lrs[caller == suspect].append(reported_outcome(setup).lr)

    for group in ("female", "male"):
        speakers = [speaker for speaker in sex if sex[speaker] == group]
        for at, speaker in enumerate(speakers):
            add(speaker, speaker)
            for other in np.roll(speakers, -at).tolist()[1 : NEIGHBOURS + 1]:
                add(speaker, other)
                add(other, speaker)
    return np.log10(lrs[True]), np.log10(lrs[False])


def main(cache):
    speech = Path(os.environ["WORKBENCH_PUBLIC_SPEECH"])
    embedder = Embedder(open_network(Path(os.environ["WORKBENCH_PUBLIC_NETWORK"], "campplus.onnx")))
    if cache and cache.exists():
        embedder.restore(np.load(cache))
    table = ParsedFiles().recordings(
        RecordingsSource(InputFile.read(speech / "lab/recordings.csv"))
    )
    lab, recipes, cllrs = files_in(speech / "lab"), {}, []
    rows = zip(table.speakers, table.columns["sex"], table.background, strict=True)
    sex = {speaker: group for speaker, group, is_background in rows if not is_background}
    del sex[chooser := min(sex)]

    def recipe_for(folder, kind):
        """A folder's room, noise and channel are searched for once. Its sides differ in length."""
        recording = next(iter(files_in(speech / folder, f"{chooser}_{kind}").values())).open()
        if folder not in recipes:
            recipes[folder] = proposed_recipe(recording, embedder, readable_background(table, lab))
            print(f"{folder}: {recipe_text(recipes[folder])}", flush=True)
        return replace(recipes[folder], speech_seconds=measure_recording(recording).speech)

    for folders in CASES:
        sides, chosen = [], {}
        try:
            for folder, kind in zip(folders, ("call", "known"), strict=True):
                sides.append(exhibits(speech / folder, kind, sex))
                chosen |= dict.fromkeys(sides[-1], recipe_for(folder, kind))
            scores, _ = scores_on_copies(neural(embedder), CaseAndLab(table, lab, *sides, chosen))
        finally:
            if cache:
                np.savez(cache, **embedder.arrays())
        same, different = log_lrs(table, scores, *sides, sex)
        cllrs.append(cllr(same, different))
        print(
            f"{' / '.join(folders)}: Cllr {cllrs[-1]:.3f}, and {np.mean(different > 1):.1%} of "
            f"{len(different)} innocent suspects over 10 (goal: 1.5%)",
            flush=True,
        )
    print(f"Mean Cllr {np.mean(cllrs):.3f} (goal: 0.32)")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
