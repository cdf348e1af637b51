"""The choices that stood when a case's scores could first be seen."""

from dataclasses import dataclass, replace

from workbench.study.casework.recordings import describe
from workbench.study.data.dataset import dataset_of
from workbench.study.model.edits import with_case
from workbench.study.model.study import Case, Cohort, Conditions, Exclusion, Study


@dataclass(frozen=True)
class Sighting:
    """Scores in validation files can be seen once the case exists, and others `with_files`.

    One that is not `dated` stands in where the history does not say when the choices were made.
    """

    questioned: str
    with_files: bool
    conditions: Conditions
    unmatched: tuple[str, ...]
    cohort: Cohort
    exclusions: tuple[Exclusion, ...]
    also_matched: tuple[str, ...]
    dated: bool = True

    @classmethod
    def of(cls, study: Study, case: Case) -> "Sighting":
        return cls(
            questioned=case.questioned.name,
            with_files=bool(case.sources or case.typed_scores),
            conditions=case.conditions,
            unmatched=case.unmatched,
            cohort=case.cohort,
            exclusions=study.exclusions,
            also_matched=study.also_matched,
        )

    @classmethod
    def undated(cls, study: Study, case: Case) -> "Sighting":
        return replace(cls.of(study, case), cohort=Cohort(), dated=False)

    def restored(self, study: Study, case: Case) -> tuple[Study, Case]:
        """Return the study and the case with the choices as they then were."""
        then = replace(
            case, conditions=self.conditions, unmatched=self.unmatched, cohort=self.cohort
        )
        study = replace(study, exclusions=self.exclusions, also_matched=self.also_matched)
        return with_case(study, case, then), then


Sightings = tuple[Sighting, ...]


def _first(sightings: Sightings, questioned: str, *, with_files: bool) -> Sighting | None:
    own = (one for one in sightings if one.questioned == questioned)
    return next((one for one in own if one.with_files or not with_files), None)


def after_edit(sightings: Sightings, old: Study, new: Study) -> Sightings:
    """Add a sighting for each case that is new, or has its first scores. None is ever removed."""
    for case in new.cases:
        now = Sighting.of(new, case)
        if _first(sightings, now.questioned, with_files=now.with_files):
            continue
        before = old.case(case.name)
        if before and Sighting.of(old, before).with_files:
            # Another name for the questioned recording does not make its files unseen.
            earlier = _first(sightings, before.questioned.name, with_files=True)
            now = replace(earlier or Sighting.undated(old, before), questioned=now.questioned)
        sightings += (now,)
    return sightings


def first_sighting(sightings: Sightings, study: Study, case: Case) -> Sighting:
    dataset = dataset_of(study)
    number = describe(dataset, case, case.questioned).number
    in_validation = number is not None and dataset.catalogue.scored[number]
    found = _first(sightings, case.questioned.name, with_files=not in_validation)
    return found or Sighting.undated(study, case)
