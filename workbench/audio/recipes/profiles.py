"""The formants and f0 of a case's recordings and of their possible foils, kept for its report."""

import io
import json
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from itertools import compress

import numpy as np

from workbench.audio.phonetics.analysis import Analysis
from workbench.audio.phonetics.voice import VoiceProfile, profile_of
from workbench.audio.recipes.scoring import CaseAndLab, Treatment
from workbench.audio.recognisers.run import Files, Run
from workbench.core.progress import Progress, steps
from workbench.scores.tables.files import InputFile


@dataclass(frozen=True)
class Profiles:
    """Those of some comparisons that take one `analysis`, and one recipe for their foils."""

    analysis: Analysis
    questioned: Mapping[str, VoiceProfile]
    known: Mapping[str, VoiceProfile]
    of_lab: Mapping[str, VoiceProfile]


def profiles_of(material: CaseAndLab, progress: Progress) -> list[Profiles]:
    groups: dict[tuple[Treatment, Analysis], list[str]] = {}
    for treatment in material.treatments(material.known):
        for name, file in material.questioned.items():
            groups.setdefault((treatment, treatment.analysis.against(file.analysis)), []).append(
                name
            )
    return [
        _profiles(material, *key, groups[key], step) for key, step in steps(list(groups), progress)
    ]


def _profiles(
    material: CaseAndLab,
    treatment: Treatment,
    analysis: Analysis,
    questioned: list[str],
    progress: Progress,
) -> Profiles:
    def of_exhibits(files: Files, names: list[str]) -> dict[str, VoiceProfile]:
        return {name: profile_of(files[name].open(), analysis) for name in names}

    table = material.table
    known = [name for name in material.known if material.treatment(name) == treatment]
    possible_foils = {
        name: material.of_lab[name]
        for name in compress(table.names, ~table.background & (table.side <= 0))
        if name in material.of_lab and table.sexes.get(name) in (None, analysis.sex)
    }
    return Profiles(
        analysis,
        of_exhibits(material.questioned, questioned),
        of_exhibits(material.known, known),
        Run().described(
            possible_foils,
            lambda one, step: profile_of(treatment.copy(one, material.held), analysis, step),
            progress,
        ),
    )


def profiles_file(groups: list[Profiles]) -> InputFile:
    parts = [(one.questioned, one.known, one.of_lab) for one in groups]
    every = [profile for group in parts for by_name in group for profile in by_name.values()]
    contents = [
        (astuple(one.analysis), list(map(list, group)))
        for one, group in zip(groups, parts, strict=True)
    ]
    output = io.BytesIO()
    np.savez(
        output,
        contents=json.dumps(contents).encode(),
        medians=[profile.medians for profile in every],
        counts=np.array([profile.counts for profile in every], np.int32),
    )
    return InputFile.of("formants and f0.npz", output.getvalue())


def read_profiles(file: InputFile) -> list[Profiles]:
    arrays = np.load(io.BytesIO(file.data), allow_pickle=False)
    every = map(VoiceProfile, arrays["medians"], arrays["counts"])
    return [
        Profiles(Analysis(*analysis), *({name: next(every) for name in names} for names in group))
        for analysis, group in json.loads(arrays["contents"].item())
    ]
