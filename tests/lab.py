"""A small simulated lab: two systems' scores, a recordings table and one case."""

from dataclasses import replace

import numpy as np

from workbench.scores.source import RecordingsSource, Source
from workbench.scores.tables.files import InputFile
from workbench.study.casework.case_result import compute_case
from workbench.study.casework.checks.listing import run_checks
from workbench.study.casework.setup import set_up
from workbench.study.importing.freeze_guesses import settled
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.edits import with_case
from workbench.study.model.study import Study, System
from workbench.study.storage.document import Document, View
from workbench.study.storage.recomputing import stored_result

SYSTEMS = ("alpha", "beta")


def source(name, text, **choices):
    return Source(InputFile.of(name, text.encode()), **choices)


def table_text(scores):
    return "questioned,known,score\n" + "".join(f"{q},{k},{s!r}\n" for (q, k), s in scores.items())


class Lab:
    """Each speaker has two calls and an interview. The first `men` speakers are male."""

    def __init__(self, folder=None, speakers=24, men=3, separation=2.5, seed=0):
        self.folder = folder
        self.speakers = [f"P{number:02}x" for number in range(speakers)]
        self.questioned = [f"{one}_call{n}.wav" for one in self.speakers for n in (1, 2)]
        self.known = [f"{one}_interview.wav" for one in self.speakers]
        self.men = self.speakers[:men]
        random = np.random.default_rng(seed)

        def score(questioned, known):
            same = questioned.split("_")[0] == known.split("_")[0]
            return round(float(random.normal(separation * same)), 5)

        pairs = [(q, k) for q in self.questioned for k in self.known]
        self.scores = {system: {pair: score(*pair) for pair in pairs} for system in SYSTEMS}
        case_pairs = [("trace.wav", k) for k in self.known]
        case_pairs += [(q, "suspect.wav") for q in self.questioned]
        self.case_scores = {
            system: {("trace.wav", "suspect.wav"): 3.0}
            | {pair: score(*pair) for pair in case_pairs}
            for system in SYSTEMS
        }

    def recordings_text(self, *, with_case=True):
        rows = ["recording,speaker,sex,channel,age"]
        for name in self.questioned + self.known:
            speaker = name.split("_")[0]
            sex = "male" if speaker in self.men else "female"
            channel = "phone" if "call" in name else "room"
            rows.append(f"{name},{speaker},{sex},{channel},{20 + self.speakers.index(speaker)}")
        if with_case:
            rows += ["trace.wav,,female,phone,", "suspect.wav,Suspect,female,room,30"]
        return "\n".join([*rows, ""])

    def case(self):
        sources = tuple(
            (name, source(f"{name}.csv", table_text(self.case_scores[name]))) for name in SYSTEMS
        )
        return Case(
            "Case 1",
            CaseRecording("trace.wav"),
            CaseRecording("suspect.wav"),
            sources,
            system="alpha",
        )

    def study(self, **case_changes):
        return Study(
            tuple(
                System(name, (source(f"{name}.csv", table_text(self.scores[name])),))
                for name in SYSTEMS
            ),
            RecordingsSource(InputFile.of("recordings.csv", self.recordings_text().encode())),
            cases=(replace(self.case(), **case_changes),),
        )

    def raw_case(self, folder, calls, suspects):
        """Write a case's score files and its own table. `suspects` maps recordings to people.

        The first suspect is the speaker of every call.
        """
        folder = self.folder / folder
        folder.mkdir()
        random, guilty = np.random.default_rng(len(calls)), next(iter(suspects.values()))
        pairs = [(q, k) for q in calls for k in (*suspects, *self.known)]
        pairs += [(q, k) for q in self.questioned for k in suspects]
        for system in SYSTEMS:
            scores = {
                (q, k): round(
                    float(random.normal(3 * (q in calls and suspects.get(k) == guilty))), 5
                )
                for q, k in pairs
            }
            (folder / f"{system}.csv").write_text(table_text(scores), "utf-8")
        rows = ["recording,speaker,sex,channel,age"]
        rows += [f"{name},,female,phone," for name in calls]
        rows += [f"{name},{person},female,room,31" for name, person in suspects.items()]
        (folder / "table.csv").write_text("\n".join(rows), "utf-8")
        return sorted(folder.iterdir())

    def bare_document(self):
        """Return the lab's own data, which know of no case."""
        table = InputFile.of("recordings.csv", self.recordings_text(with_case=False).encode())
        study = replace(self.study(), cases=(), recordings=RecordingsSource(table))
        return Document().started(settled(study), "earlier study")

    def setup(self, **case_changes):
        study = self.study(**case_changes)
        return set_up(study, study.cases[0])

    def checks(self, study=None, **case_changes):
        """Return the case's checks by id."""
        study = study or self.study(**case_changes)
        case = study.cases[0]
        result = compute_case(set_up(study, case))
        return {check.id: check for check in run_checks(study, case, result)}

    def document(self, **case_changes):
        return Document(view=View("Case 1")).started(
            settled(self.study(**case_changes)), "earlier study"
        )

    def write(self):
        """Write the files, and return their paths by name."""
        texts = {"recordings.csv": self.recordings_text()}
        for system in SYSTEMS:
            texts[f"{system}.csv"] = table_text(self.scores[system])
            texts[f"case/{system}.csv"] = table_text(self.case_scores[system])
        (self.folder / "case").mkdir(exist_ok=True)
        for name, text in texts.items():
            (self.folder / name).write_text(text, encoding="utf-8")
        return {name: self.folder / name for name in texts}


def computed(document):
    case = document.case
    return document.with_computed(case, compute_case(set_up(document.study, case)))


def lrs(result):
    return {output: outcome.lr for output, outcome in result.outcomes.items()}


def result_of(document, case=None):
    return stored_result(document.study, case or document.case, document.results)


def edited(document, **changes):
    return document.edited(
        with_case(document.study, document.case, replace(document.case, **changes))
    )


def attention(checks):
    return {check.id for check in checks.values() if check.status == "attention"}
