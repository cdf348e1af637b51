"""A case of many recordings for the simulated lab."""

from dataclasses import replace

import numpy as np

from tests.lab import SYSTEMS, source, table_text
from workbench.study.importing.freeze_guesses import settled
from workbench.study.model.case import CaseRecording
from workbench.study.storage.document import Document, View


def grid_document(lab, questioned, suspects, **case_changes):
    """Each trace is of the suspect who has its number."""
    traces = [f"trace{number}.wav" for number in range(questioned)]
    known = [f"suspect{number}.wav" for number in range(suspects)]
    pairs = [(q, k) for q in traces for k in (*known, *lab.known)]
    pairs += [(q, k) for q in lab.questioned for k in known]
    random, same = np.random.default_rng(1), set(zip(traces, known, strict=False))

    def scores_file(system):
        scores = {pair: round(float(random.normal(2.5 * (pair in same))), 5) for pair in pairs}
        return system, source(f"{system}.csv", table_text(scores))

    phone, room = ((("sex", "female"), ("channel", channel)) for channel in ("phone", "room"))
    case = replace(lab.case(), sources=tuple(map(scores_file, SYSTEMS)), **case_changes)
    case = case.with_recordings(
        [CaseRecording(name, values=phone) for name in traces],
        [CaseRecording(name, f"Person {at}", room) for at, name in enumerate(known)],
    )
    study = settled(replace(lab.bare_document().study, cases=(case,)))
    return Document(view=View(case.name)).started(study, "earlier study")
