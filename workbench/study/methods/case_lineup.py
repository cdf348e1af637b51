"""A case's line-up in one system."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.core.errors import Undefined, attempt
from workbench.core.memory import Memory, remembered
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.stats.arrays import FloatArray, IntArray
from workbench.stats.bootstrap import Interval, percentile_interval
from workbench.stats.foils import SMALLEST_CHECKABLE_LINEUP, BiasCheck, check_bias
from workbench.stats.lineup import (
    TwoOutcomes,
    floored,
    lr_at,
    lrs_at,
    monotone,
    rank_among,
    two_outcomes,
)
from workbench.stats.rank_model import RankMethod, RankModel
from workbench.study.data.foil_pool import FoilPool
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of
from workbench.study.methods.evidence import Evidence
from workbench.study.methods.lineup_validation import foil_scores, score_order


@dataclass(frozen=True)
class Placing:
    rank: int
    ties: int
    size: int

    def text(self) -> str:
        shared = f"–{self.rank + self.ties} (tied)" if self.ties else ""
        return f"{self.rank}{shared} of {self.size}"


class CohortModel(RankModel):
    """What a validation set says of line-ups with some foils. Cells that have them share it."""

    def __init__(self, scope: Scope, system: str, foils: IntArray) -> None:
        sets, catalogue = sets_of(scope, system), scope.catalogue
        is_foil = np.isin(np.arange(len(catalogue.names)), foils)
        one_stratum = np.zeros(len(is_foil), np.int64)
        self._against_foils = foil_scores(scope, system, FoilPool(is_foil, one_stratum))
        super().__init__(score_order(scope, system), sets.training.questioned, self._against_foils)
        self._questioned, self._speaker = sets.training_questioned, catalogue.speaker.codes
        self.foils = tuple(catalogue.names[foil] for foil in foils)
        self.foil_speakers = tuple(catalogue.speaker[foil] for foil in foils)
        self.memory = Memory()

    @remembered
    def lr_by_rank(self, method: RankMethod, size: int) -> FloatArray:
        return super().lr_by_rank(method, size)

    @remembered
    def _draws(self, method: RankMethod, size: int, *, progress: Progress) -> FloatArray:
        return self.drawn_lrs(method, size, progress)

    @remembered
    def interval(self, method: RankMethod, placing: Placing, *, progress: Progress) -> Interval:
        drawn = self._draws(method, placing.size, progress=progress)
        interval = percentile_interval(
            np.array([lr_at(lrs, placing.rank, placing.ties) for lrs in drawn])
        )
        if interval is None:
            raise Undefined("The interval's ends coincide, so it would say nothing.")
        return interval

    @remembered
    def bias(self, of_suspect: FloatArray) -> BiasCheck:
        """Check a suspect who has these scores against the catalogue's recordings."""
        if (size := len(self.foils) + 1) < SMALLEST_CHECKABLE_LINEUP:
            raise Undefined(f"A line-up of {size} is too small.")
        others = self._questioned[~np.isnan(of_suspect[self._questioned])]
        return check_bias(of_suspect[others], others, self._speaker[others], self._against_foils)


@remembered
def _cohort_model(scope: Scope, system: str, foils: IntArray) -> CohortModel:
    return CohortModel(scope, system, foils)


@dataclass(frozen=True, eq=False)
class Lineup:
    """`foils` are in the order of their speakers' names. `missing` have no score, and left."""

    system: str
    suspect_score: float
    foils: tuple[str, ...]
    foil_speakers: tuple[str, ...]
    foil_scores: FloatArray
    normalised: bool
    missing: tuple[str, ...]
    rank: int
    ties: int
    bias: BiasCheck | Undefined
    model: CohortModel
    method: RankMethod = "default"

    @property
    def size(self) -> int:
        return len(self.foils) + 1

    @property
    def placing(self) -> Placing:
        return Placing(self.rank, self.ties, self.size)

    @cached_property
    def lr_by_rank(self) -> FloatArray:
        return self.model.lr_by_rank(self.method, self.size)

    @property
    def lr(self) -> float:
        return lr_at(self.lr_by_rank, self.rank, self.ties)

    @property
    def floor(self) -> float | None:
        """The paper's floor, where the method has it."""
        has_floor = self.method in ("default", "published")
        return 1 / float(self.lr_by_rank.max()) if has_floor else None

    def two_outcomes(self) -> TwoOutcomes:
        return two_outcomes(self.model.roc, self.size)

    def is_limited(self) -> bool:
        """Tell whether the size of the validation set, not the line-up, sets the default LR."""
        if self.method != "default":
            return False
        free = floored(monotone(self.model.lr_by_rank("unbounded", self.size)))
        return not np.isclose(lr_at(free, self.rank, self.ties), self.lr)

    def margins(self) -> tuple[float | None, float | None]:
        """Return the distance to the nearest foil above, and to the nearest below."""
        scores, suspect = self.foil_scores, self.suspect_score
        above, below = scores[scores > suspect], scores[scores < suspect]
        return (
            float(above.min() - suspect) if len(above) else None,
            float(suspect - below.max()) if len(below) else None,
        )

    def without_each_foil(self) -> dict[str, float]:
        """Return the LR that leaving out each foil in turn would give."""
        lrs = self.model.lr_by_rank(self.method, self.size - 1)
        rank = self.rank - (self.foil_scores > self.suspect_score)
        ties = self.ties - (self.foil_scores == self.suspect_score)
        return dict(zip(self.foils, lrs_at(lrs, rank, ties).tolist(), strict=True))

    def without_one_foil(self) -> Interval:
        """Return the least and the greatest LR when any one foil is left out."""
        lrs = self.without_each_foil().values()
        return min(lrs), max(lrs)

    def interval(self, progress: Progress) -> Interval:
        return self.model.interval(self.method, self.placing, progress=progress)


@remembered
def line_up(evidence: Evidence, system: str) -> Lineup:
    catalogue = evidence.scope.catalogue
    suspect_score = evidence.score(system)
    sets_of(evidence.scope, system).training.require_names("there are no foils")
    if not evidence.foils:
        raise Undefined(
            "There is no foil: no other speaker has a known recording that meets the conditions.",
            "conditions",
        )
    cohort = np.array(evidence.foils)
    scores = evidence.scores[system].of_questioned[cohort]
    foils, scored = cohort[~np.isnan(scores)], scores[~np.isnan(scores)]
    if not len(foils) and evidence.scope.normalised:
        raise Undefined(
            f"No foil's score in {system} can be normalised, because the foils were not scored "
            "against the validation set's questioned recordings.",
            "basis",
        )
    if not len(foils):
        raise Undefined(
            f"{system} has no score for the questioned recording against any of the "
            f"{counted(len(cohort), 'foil')}.",
            "to_run",
            "Run those comparisons, and add them as case scores.",
        )
    model = _cohort_model(evidence.scope, system, foils)
    rank, ties = rank_among(suspect_score, scored)
    return Lineup(
        system=system,
        suspect_score=suspect_score,
        foils=model.foils,
        foil_speakers=model.foil_speakers,
        foil_scores=scored,
        normalised=evidence.scope.normalised,
        missing=tuple(catalogue.names[foil] for foil in cohort[np.isnan(scores)]),
        rank=rank,
        ties=ties,
        bias=attempt(model.bias, evidence.scores[system].of_suspect),
        model=model,
    )


def rank_text(lineup: Lineup) -> str:
    return f"Rank {lineup.placing.text()}"
