"""How often listeners and machines were right on a test's pairs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.wording import counted
from workbench.stats.arrays import BoolArray, FloatArray
from workbench.stats.bootstrap import Interval
from workbench.stats.proportion import exact_interval
from workbench.stats.roc import eer_threshold
from workbench.study.data.dataset import dataset_of
from workbench.study.data.scope import study_scope
from workbench.study.data.sets import sets_of
from workbench.study.model.listening_test import HeardPair, Listener, ListeningTest
from workbench.study.model.study import Study


@dataclass(frozen=True)
class Share:
    right: int
    pairs: int

    @property
    def value(self) -> float | None:
        return self.right / self.pairs if self.pairs else None

    @property
    def interval(self) -> Interval | None:
        return exact_interval(self.right, self.pairs) if self.pairs else None


@dataclass(frozen=True)
class Tally:
    same: Share
    different: Share

    @property
    def all(self) -> Share:
        return Share(self.same.right + self.different.right, self.same.pairs + self.different.pairs)

    @classmethod
    def of(cls, leanings: FloatArray, same: BoolArray) -> "Tally":
        """A leaning above 0 says “same”. One of exactly 0 says nothing, and so is not right."""
        return cls(
            Share(int(np.sum(leanings[same] > 0)), int(same.sum())),
            Share(int(np.sum(leanings[~same] < 0)), int(np.sum(~same))),
        )


def truth(study: Study, test: ListeningTest) -> BoolArray:
    """Mark the same-speaker pairs. A speaker's name that was corrected since the draw counts."""
    catalogue = dataset_of(study).catalogue

    def is_same(pair: HeardPair) -> bool:
        numbers = [catalogue.find(excerpt.recording) for excerpt in pair.excerpts]
        first, second = ("" if at is None else catalogue.speaker[at] for at in numbers)
        return first == second if first and second else pair.same

    return np.array(list(map(is_same, test.pairs)))


def listeners_tally(study: Study, test: ListeningTest, listeners: Sequence[Listener]) -> Tally:
    """Judge one listener who has finished, or several by the sign of their mean score."""
    sums = np.zeros(len(test.pairs))
    for listener in listeners:
        for answer in listener.answers:
            sums[answer.pair] += answer.score
    return Tally.of(sums, truth(study, test))


def machine_tally(study: Study, test: ListeningTest, system: str) -> Tally:
    """A machine says “same” above an LR of 1, or above the EER threshold of its validation set.

    A threshold that was fitted to the test's few pairs would flatter it.
    """
    dataset = dataset_of(study)
    numbers = [[dataset.catalogue.find(one.recording) for one in p.excerpts] for p in test.pairs]
    listed = np.array([pair for pair in numbers if None not in pair], dtype=int).reshape(-1, 2)
    scores: FloatArray = np.zeros(0)
    if dataset.has_names(system):
        scores = dataset.scores(system).at(listed[:, 0], listed[:, 1])
    if lacking := len(test.pairs) - int(np.sum(~np.isnan(scores))):
        raise Undefined(f"It has no score for {counted(lacking, 'pair')} of this test.")
    threshold = 0.0
    if not study.system(system).meaning.gives_lrs:
        threshold = eer_threshold(*sets_of(study_scope(study), system).tested.once().by_class())
    return Tally.of(scores - threshold, truth(study, test))
