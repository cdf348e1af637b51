"""Choosing a test's pairs, by seed or by hand, from those that a machine has scored."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.core.errors import Undefined, UserError
from workbench.core.wording import counted
from workbench.scores.comparisons import Comparisons
from workbench.stats.arrays import BoolArray, IntArray
from workbench.study.data.dataset import dataset_of
from workbench.study.data.pairs import sex_codes
from workbench.study.data.scope import Scope, study_scope
from workbench.study.data.sets import class_counts, sets_of
from workbench.study.listening.eligible import linked_by_number, machines, of_any_case
from workbench.study.model.audio import BAND
from workbench.study.model.study import Study

MOST_PAIRS = 400
# A draw looks at no more of a group's pairs, so that millions of scores take no longer.
_MOST_CONSIDERED = 20_000


@dataclass(frozen=True)
class Unheard:
    """The pairs that cannot be in a test, each under the first reason that it has."""

    of_a_case: int
    without_sound: int
    too_short: int
    of_one_file: int

    def text(self) -> str:
        kinds = (
            (self.of_a_case, "with a case's recording or speaker"),
            (self.without_sound, "without a linked sound file"),
            (self.too_short, "with less speech than an excerpt needs"),
            (self.of_one_file, "of one sound file with itself"),
        )
        parts = [f"{counted(count, 'pair')} {which}" for count, which in kinds if count]
        return f"Left out: {'; '.join(parts)}." if parts else ""


def audible(study: Study, pairs: Comparisons, seconds: int) -> tuple[Comparisons, Unheard]:
    if not study.audio:
        raise Undefined(
            "A listening test needs the sound of the lab's recordings.",
            "link",
            "Choose Sound → Link a folder of recordings.",
        )
    linked = linked_by_number(study)
    speech, file = np.zeros(len(pairs.catalogue.names)), np.full(len(pairs.catalogue.names), -1)
    speech[list(linked)] = [one.measures.speech for one in linked.values()]
    sounds = [f"{one.hashes[0]} {one.part}" for one in linked.values()]
    file[list(linked)] = np.unique(sounds, return_inverse=True)[1]

    def on_either_side(marked: BoolArray) -> BoolArray:
        return marked[pairs.questioned] | marked[pairs.known]

    kept, counts = np.ones(len(pairs), dtype=bool), []
    for unfit in (
        on_either_side(of_any_case(study)),
        on_either_side(file < 0),
        on_either_side(speech < seconds),
        file[pairs.questioned] == file[pairs.known],
    ):
        counts.append(int(np.sum(kept & unfit)))
        kept &= ~unfit
    return pairs.where(kept), Unheard(*counts)


def picked_pairs(study: Study, selected: Comparisons, seconds: int) -> tuple[Comparisons, Unheard]:
    """Take the selected points that can be heard. A machine must have scored each."""
    has_score = np.zeros(len(selected), dtype=bool)
    for system in machines(study):
        scores = dataset_of(study).scores(system)
        has_score |= ~np.isnan(scores.at(selected.questioned, selected.known))
    if not has_score.all():
        raise Undefined(
            f"No machine has scored {selected.describe(np.flatnonzero(~has_score), 2)}."
        )
    pairs, unheard = audible(study, selected, seconds)
    if not len(pairs):
        raise Undefined(f"None of the selected points can be heard. {unheard.text()}".strip())
    if len(pairs) > MOST_PAIRS:
        raise UserError(
            f"{len(pairs):,} selected points can be heard, and a test may have {MOST_PAIRS}.",
            advice="Select fewer.",
        )
    return pairs, unheard


def drawn_pairs(study: Study, each: int, seconds: int, seed: int) -> tuple[Comparisons, Unheard]:
    """Draw `each` pairs of either kind from the validation set, without a look at any score.

    Every same-speaker pair gets a different-speaker pair of its sex, channels and languages, so
    that none of those tells the truth. Speakers who have been drawn least come first.
    """
    scope = replace(study_scope(study), all_pairs=False)
    pairs, unheard = audible(study, _scored_pairs(study, scope), seconds)
    pairs = _within_one_sex(scope, pairs)
    group, same = _groups(scope, pairs), pairs.same
    size = int(group.max(initial=-1)) + 1
    room = np.minimum(*(np.bincount(group[kind], minlength=size) for kind in (same, ~same)))
    if room.sum() < each:
        raise Undefined(
            f"The study has too few pairs: it can give {room.sum():,} of each kind within one sex, "
            f"and not {each:,}. {unheard.text()}".strip(),
            advice="Ask for fewer pairs or shorter excerpts, or add recordings.",
        )
    # Unlike Generator, RandomState promises the same stream in every NumPy release.
    shuffled = np.random.RandomState(seed).permutation(len(pairs))
    of_one_speaker, of_two = shuffled[same[shuffled]], shuffled[~same[shuffled]]
    draw, partners = _Draw(pairs), {}
    for _ in range(each):
        its_group = group[draw.take(of_one_speaker[room[group[of_one_speaker]] > 0])]
        room[its_group] -= 1
        if its_group not in partners:
            partners[its_group] = of_two[group[of_two] == its_group][:_MOST_CONSIDERED]
        draw.take(partners[its_group])
    return pairs.take(draw.is_taken), unheard


def _scored_pairs(study: Study, scope: Scope) -> Comparisons:
    """Return the validation set of the machine that has scored most."""
    named = list(filter(scope.dataset.has_names, machines(study)))
    if not named:
        raise Undefined(
            "A listening test takes its pairs from a machine's scores of named recordings.",
            "scores",
        )
    fullest = max(named, key=lambda system: sum(class_counts(scope, system)))
    return sets_of(scope, fullest).tested.once()


def _within_one_sex(scope: Scope, pairs: Comparisons) -> Comparisons:
    if not scope.sex or not scope.catalogue.columns[scope.sex].values:
        raise Undefined(
            "The study does not give the speakers' sex, so a man could be set against a woman, "
            "which anyone can tell apart.",
            "table",
            "Add a column “sex” to the recordings table, even if all speakers are of one sex.",
        )
    sex = sex_codes(scope)
    return pairs.where((sex[pairs.questioned] == sex[pairs.known]) & (sex[pairs.known] >= 0))


def _groups(scope: Scope, pairs: Comparisons) -> IntArray:
    """Number the pairs alike whose sides have the same sex, matched columns and band."""
    columns = scope.catalogue.columns
    codes = [columns[name].codes for name in (*scope.matched, BAND) if name in columns]
    kind = np.unique([sex_codes(scope), *codes], axis=1, return_inverse=True)[1].ravel()
    return np.unique(kind[pairs.questioned] * len(kind) + kind[pairs.known], return_inverse=True)[1]


class _Draw:
    def __init__(self, pairs: Comparisons) -> None:
        self._pairs, self._speaker = pairs, pairs.catalogue.speaker.codes
        self.is_taken = np.zeros(len(pairs), dtype=bool)
        self._uses = np.zeros(len(pairs.catalogue.names), dtype=int)
        self._uses_of_speaker = np.zeros(len(pairs.catalogue.speaker.values), dtype=int)

    def take(self, shuffled: IntArray) -> int:
        """Take the first row among those whose speakers, and then recordings, are least used."""
        rows = shuffled[~self.is_taken[shuffled]][:_MOST_CONSIDERED]
        sides = np.array([self._pairs.questioned[rows], self._pairs.known[rows]])
        uses = (
            self._uses[sides].sum(axis=0),
            self._uses_of_speaker[self._speaker[sides]].sum(axis=0),
        )
        best = np.lexsort(uses)[0]
        self._uses[sides[:, best]] += 1
        self._uses_of_speaker[self._speaker[sides[:, best]]] += 1
        self.is_taken[rows[best]] = True
        return int(rows[best])
