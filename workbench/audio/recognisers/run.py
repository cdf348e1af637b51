"""Training and scoring many recordings, of which some may be unusable."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from workbench.audio.notices import Notice
from workbench.audio.opening import ChosenFile
from workbench.audio.recognisers.model import Model, speaker_hash
from workbench.audio.recognisers.recogniser import Recogniser, Value
from workbench.audio.recording import Recording, Unusable
from workbench.core.cores import long_work_on_two_cores
from workbench.core.errors import InputError
from workbench.core.progress import Progress, part
from workbench.scores.computed import ScoreRows

FEWEST_BACKGROUND_SPEAKERS = 5

Files = Mapping[str, ChosenFile]


class Run:
    """An unusable recording goes into `skipped`, and the rest go on and leave their `notices`."""

    def __init__(self) -> None:
        self.skipped: dict[str, Unusable] = {}
        self.notices: dict[str, tuple[Notice, ...]] = {}

    def described(
        self, files: Files, describe: Callable[[Recording, Progress], Value], progress: Progress
    ) -> dict[str, Value]:
        """Describe two recordings at a time."""

        def describe_file(name: str, step: Progress) -> tuple[tuple[Notice, ...], Value] | Unusable:
            try:
                with files[name].unchanged():
                    recording = files[name].open(step)
                    return recording.notices, describe(recording, step)
            except Unusable as reason:
                return Unusable(reason.cause, reason.setting, reason.advice)  # frees its samples

        names, values = sorted(files), {}
        outcomes = long_work_on_two_cores(describe_file, names, progress)
        for name, outcome in zip(names, outcomes, strict=True):
            if isinstance(outcome, Unusable):
                self.skipped[name] = outcome
            else:
                self.notices[name], values[name] = outcome
        return values

    def train(
        self, recogniser: Recogniser, files: Files, speakers: Mapping[str, str], progress: Progress
    ) -> Model:
        background = _Background(self, files, speakers)
        parameters = recogniser.train(background, progress)
        return Model(
            recogniser.key,
            recogniser.revision,
            parameters,
            frozenset(background.heard),
            embedder=recogniser.embedder,
        )

    def score(self, model: Model, questioned: Files, known: Files, progress: Progress) -> ScoreRows:
        recogniser, share = model.recogniser, len(known) / max(len(known) + len(questioned), 1)
        step = part(progress, 0, share, "Modelling the known recordings")
        enrolled = self.described(known, partial(recogniser.enrol, model.parameters), step)
        if not enrolled:
            return {}
        stacked = np.array(list(enrolled.values()))

        def compare(recording: Recording, step: Progress) -> dict[str, float]:
            scores = recogniser.compare(model.parameters, recording, stacked, step)
            return dict(zip(enrolled, scores.tolist(), strict=True))

        step = part(progress, share, 1, "Scoring the questioned recordings")
        return self.described(questioned, compare, step)


@dataclass(frozen=True)
class _Background:
    """It notes what a recogniser has `heard`, so that none of that enters a comparison."""

    run: Run
    files: Files
    speakers: Mapping[str, str]
    heard: set[str] = field(default_factory=set)

    def __len__(self) -> int:
        return len(self.files)

    def each(
        self, describe: Callable[[Recording, Progress], Value], progress: Progress
    ) -> list[tuple[str, Value]]:
        values = self.run.described(self.files, describe, progress)
        speakers = [self.speakers[name] or name for name in values]
        self._require_enough(len(set(speakers)))
        self.heard.update(map(speaker_hash, speakers), (self.files[name].sha256 for name in values))
        return list(zip(speakers, values.values(), strict=True))

    def _require_enough(self, speakers: int) -> None:
        if speakers >= FEWEST_BACKGROUND_SPEAKERS:
            return
        reasons = list(self.run.skipped.values())
        message = (
            f"The model needs usable recordings of {FEWEST_BACKGROUND_SPEAKERS} background "
            f"speakers, and has {speakers}. Give some speakers the role background in the "
            "recordings table."
        )
        setting = next((reason.setting for reason in reasons if reason.setting), "model")
        raise InputError(f"{message} {reasons[0]}" if reasons else message, setting)
