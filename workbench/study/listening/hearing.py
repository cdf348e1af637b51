"""A test's sound: cutting its excerpts, and what each listener hears next."""

from dataclasses import replace

import numpy as np

from workbench.audio import excerpts
from workbench.audio.recording import Recording, Samples, Unusable
from workbench.core.errors import UserError
from workbench.core.progress import Progress, steps
from workbench.core.wording import listed
from workbench.scores.comparisons import Comparisons
from workbench.stats.arrays import FloatArray
from workbench.study.data.dataset import dataset_of
from workbench.study.importing.library import Library
from workbench.study.listening.eligible import of_any_case
from workbench.study.model.listening_test import Excerpt, HeardPair, Listener, ListeningTest
from workbench.study.model.study import Study

GAP_SECONDS = 0.8


def with_excerpts(
    study: Study, library: Library, pairs: Comparisons, seconds: int, progress: Progress
) -> tuple[HeardPair, ...]:
    """Raise Unusable if a file is not at hand: to pass over it would give the seed other pairs."""
    named = [pairs.names_at(row) for row in range(len(pairs))]
    cut, levels = [], []
    for name, step in steps(sorted({name for pair in named for name in pair}), progress):
        recording, linked = library.open(study, None, name)
        stretches = excerpts.middle_of_the_speech(recording, seconds, step)
        cut.append(Excerpt(name, linked.hashes[0], recording.channel, stretches, gain=1))
        levels.append(excerpts.loudness_and_peak(excerpts.joined(recording, stretches)))
    gains = excerpts.gains_for_one_loudness(levels)
    by_name = {one.recording: replace(one, gain=gain) for one, gain in zip(cut, gains, strict=True)}
    return tuple(
        HeardPair(by_name[questioned], by_name[known], same)
        for (questioned, known), same in zip(named, pairs.same.tolist(), strict=True)
    )


def require_playable(
    study: Study, library: Library, test: ListeningTest, progress: Progress
) -> None:
    """Files may have gone since the draw, and a recording may have become a case's."""
    heard = list(dict.fromkeys(one for pair in test.pairs for one in pair.excerpts))
    catalogue, barred = dataset_of(study).catalogue, of_any_case(study)
    numbers = {one.recording: catalogue.find(one.recording) for one in heard}
    if of_cases := [name for name, at in numbers.items() if at is not None and barred[at]]:
        raise UserError(
            f"Since this test was drawn, a case has come to involve {listed(of_cases)}. No "
            "listener may hear a case's recordings or speakers.",
            advice="Draw a new test.",
        )
    for excerpt, _ in steps(heard, progress):
        _require_its_file(study, library, excerpt)


def _require_its_file(study: Study, library: Library, excerpt: Excerpt) -> None:
    if library.find(study, None, excerpt.recording)[1].hashes[0] != excerpt.sha256:
        raise Unusable(
            f"{excerpt.recording} is another file than when this test was drawn.",
            "link",
            "Link the folder with the earlier file, or draw a new test.",
        )


def next_pair(test: ListeningTest, listener: Listener) -> int:
    """Each listener has an order of their own, which a break does not change."""
    order = np.random.RandomState([test.seed, test.number, listener.number])
    answered = {answer.pair for answer in listener.answers}
    return next(at for at in order.permutation(len(test.pairs)).tolist() if at not in answered)


def sound_of(study: Study, library: Library, pair: HeardPair) -> Recording:
    """Return the two excerpts with silence between them, as one recording without a name."""

    def samples(excerpt: Excerpt) -> FloatArray:
        _require_its_file(study, library, excerpt)
        recording = replace(
            library.open(study, None, excerpt.recording)[0], channel=excerpt.channel
        )
        return excerpt.gain * excerpts.joined(recording, excerpt.stretches)

    gap = np.zeros(round(GAP_SECONDS * excerpts.RATE))
    both = np.concatenate((samples(pair.questioned), gap, samples(pair.known)))
    return Recording("", Samples(both.astype(np.float32)[:, None], excerpts.RATE))
