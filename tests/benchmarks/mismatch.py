"""What each basis does with an unfair suspect: python -m tests.benchmarks.mismatch

Each speaker of the example in turn is the suspect, against their own two calls and those of ten
others of the same sex, drawn with a fixed seed.
The suspect's recording is their interview, or their telephone recording relabelled as a
microphone one. Each cell is the Cllr, and the share of innocent suspects with an LR over 10.
"""

import sys
from dataclasses import replace
from itertools import product

import numpy as np

from workbench.stats.metrics import cllr
from workbench.study.casework.setup import set_up
from workbench.study.data.dataset import dataset_of
from workbench.study.example.study import example_study
from workbench.study.methods.lineup import LINEUP
from workbench.study.methods.registry import answered
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.choices import Conditions

RECORDINGS = {
    "Microphone": ("interview", ()),
    "Telephone, relabelled": ("phone", (("channel", "microphone"),)),
}


def lrs_by_basis(study, system, questioned, suspect):
    case = Case("Case", questioned, suspect, system=system)
    evidence = set_up(replace(study, cases=(case,)), case).evidence
    outcome = answered(evidence, LINEUP.output((system,), "cautious"))
    return outcome.plain.lr, outcome.normalised.lr, outcome.lr


def pairs_of_speakers(catalogue, strangers):
    random = np.random.default_rng(0)
    speakers = sorted({name.split("_")[0] for name in catalogue.names if name.startswith("S")})
    sex = {one: catalogue.columns["sex"][catalogue.find(f"{one}_call1.wav")] for one in speakers}
    for speaker in speakers:
        others = [one for one in speakers if sex[one] == sex[speaker] and one != speaker]
        for caller in (speaker, *random.choice(others, strangers, False)):
            yield speaker, caller


def rows(study, system, strangers):
    lrs = {(title, same): [] for title in RECORDINGS for same in (True, False)}
    # The four cases of two speakers have one validation set, so they are computed together.
    for speaker, caller in pairs_of_speakers(dataset_of(study).catalogue, strangers):
        for (title, (recording, values)), call in product(RECORDINGS.items(), ("call1", "call2")):
            questioned = CaseRecording(f"{caller}_{call}.wav")
            suspect = CaseRecording(f"{speaker}_{recording}.wav", values=values)
            lrs[title, caller == speaker].append(lrs_by_basis(study, system, questioned, suspect))
    for title in RECORDINGS:
        same, different = np.log10(lrs[title, True]), np.log10(lrs[title, False])
        cells = [
            f"{cllr(same[:, at], different[:, at]):.2f}, {np.mean(different[:, at] > 1):.1%}"
            for at in range(3)
        ]
        yield f"| {system} | {title} | {' | '.join(cells)} |"


def main(strangers):
    whole = replace(example_study(), cases=(), conditions=Conditions())
    print("| System | The suspect's recording | Plain | Normalised | Cautious |")
    for system in whole.systems:
        for row in rows(replace(whole, systems=(system,)), system.name, strangers):
            print(row, flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
