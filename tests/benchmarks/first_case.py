"""A first case and a further exhibit: python -m tests.benchmarks.first_case

WORKBENCH_PUBLIC_SPEECH names the speech, and WORKBENCH_PUBLIC_NETWORK the folder of the network.
The arguments are the systems, by default neural alone. The case is two recordings from the bar.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import workbench
from workbench.audio.folder import recordings_in
from workbench.audio.network.embedder import Embedder
from workbench.audio.network.network import open_network
from workbench.audio.opening import ChosenFile
from workbench.audio.recognisers.run import Run
from workbench.audio.recording import Part
from workbench.core.progress import silent
from workbench.study.importing.exhibit_files import exhibit_in
from workbench.study.importing.library import Library
from workbench.study.importing.scoring_a_case import with_prepared_case, with_scored_case
from workbench.study.model.edits import with_case
from workbench.study.model.exhibit_edits import with_exhibit, with_recipes, with_role
from workbench.study.storage import file

TABLE = """recording,speaker,role,sex,voice
S0036_call1_bar.opus,,questioned,female,all
S0036_known_bar.opus,S0036,known,female,all
"""


def timed(title, work, once=None, goal=0):
    start, processor = time.perf_counter(), time.process_time()
    work()
    seconds = time.perf_counter() - start
    beside = f", {seconds / once:.1f} times that (goal: {goal})" if once else ""
    print(
        f"{title}: {seconds:.0f} s{beside}. CPU: {time.process_time() - processor:.0f} s",
        flush=True,
    )
    return seconds


def main(systems, folder):
    speech = Path(os.environ["WORKBENCH_PUBLIC_SPEECH"])
    path = Path(os.environ["WORKBENCH_PUBLIC_NETWORK"], "campplus.onnx")
    lab, bar, table, output = speech / "lab", speech / "bar", folder / "case.csv", folder / "a.fvw"
    table.write_text(TABLE, "utf-8")
    files = {name: ChosenFile(one, Part()) for name, one in recordings_in([lab]).items()}
    embedder = Embedder(open_network(path))
    once = timed("Embedding the lab", lambda: Run().described(files, embedder.embed, silent))

    def first():
        tables = {"recordings": lab / "recordings.csv", "case_recordings": table}
        workbench.case(lab, bar, **tables, output=output, network=path, systems=systems)

    def further():
        study, library, network = (
            file.open_study(output).study,
            Library((lab, bar)),
            open_network(path),
        )
        case, name, networks = study.cases[0], "S0036_call2_bar.opus", {network.file: network}
        exhibit = replace(exhibit_in(name, bar / name), has_one_voice=True)
        later = with_role(with_exhibit(study, case, exhibit), name, "questioned")
        study, _ = with_prepared_case(
            with_case(study, case, later), library, later, silent, networks
        )
        shared = {name: dict(case.copies.recipes)[case.questioned.name]}
        later = replace(with_recipes(study, study.cases[0], shared), copies=case.copies)
        with_scored_case(with_case(study, case, later), library, later, silent, networks)

    timed("A first case, with the lab", first, once, 8)
    timed("A further exhibit with the same recipe", further, once, 2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(sys.argv[1:] or ["neural"], Path(temporary))
