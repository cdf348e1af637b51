"""What each basis does with an unfair suspect: python -m tests.benchmarks.mismatch

Each speaker of the example in turn is the suspect, against their own two calls and those of ten
others of the same sex, drawn with a fixed seed.
The suspect's recording is their interview, or their telephone recording relabelled as a
microphone one. Each cell is the Cllr, and the share of innocent suspects with an LR over 10.
"""

import sys
from dataclasses import replace

import numpy as np

from workbench.stats.metrics import cllr
from workbench.study.casework.setup import set_up
from workbench.study.data.dataset import dataset_of
from workbench.study.example.study import example_study
from workbench.study.methods.lineup import LINEUP
from workbench.study.methods.registry import answered
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.choices import Conditions

MICROPHONE = (("channel", "microphone"),)


def lrs_by_basis(study, system, questioned, suspect):
    case = Case("Case", questioned, suspect, system=system)
    evidence = set_up(replace(study, cases=(case,)), case).evidence
    outcome = answered(evidence, LINEUP.output((system,), "cautious"))
    return outcome.plain.lr, outcome.normalised.lr, outcome.lr


def run(study, system, recording, values, strangers):
    catalogue = dataset_of(study).catalogue
    random, same, different = np.random.default_rng(0), [], []
    speakers = sorted({name.split("_")[0] for name in catalogue.names if name.startswith("S")})
    sex = {one: catalogue.columns["sex"][catalogue.find(f"{one}_call1.wav")] for one in speakers}
    for speaker in speakers:
        suspect = CaseRecording(f"{speaker}_{recording}.wav", values=values)
        others = [one for one in speakers if sex[one] == sex[speaker] and one != speaker]
        for lrs, callers in (
            (same, [speaker]),
            (different, random.choice(others, strangers, False)),
        ):
            for caller in callers:
                for call in ("call1", "call2"):
                    questioned = CaseRecording(f"{caller}_{call}.wav")
                    lrs.append(lrs_by_basis(study, system, questioned, suspect))
    same, different = np.log10(same), np.log10(different)
    return [
        f"{cllr(same[:, at], different[:, at]):.2f}, {np.mean(different[:, at] > 1):.1%}"
        for at in range(3)
    ]


def main(strangers):
    whole = replace(example_study(), cases=(), conditions=Conditions())
    print("| System | The suspect's recording | Plain | Normalised | Cautious |")
    for system in whole.systems:
        study = replace(whole, systems=(system,))
        for title, recording, values in (
            ("Microphone", "interview", ()),
            ("Telephone, relabelled", "phone", MICROPHONE),
        ):
            cells = run(study, system.name, recording, values, strangers)
            print(f"| {system.name} | {title} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
