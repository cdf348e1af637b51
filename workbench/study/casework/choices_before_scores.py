"""The choices that stood when a case's scores could first be seen."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass, replace

from workbench.core.errors import UserError
from workbench.core.memory import remembered
from workbench.study.casework.case_recordings import describe
from workbench.study.casework.sound.scoring_choices import ScoringChoices, scoring_choices
from workbench.study.data.dataset import Dataset, dataset_of
from workbench.study.model.audio import MEASURED
from workbench.study.model.case import Case, CaseRecording, ComparedSpeech, block_of
from workbench.study.model.choices import Cohort, Conditions, Exclusion
from workbench.study.model.edits import with_case
from workbench.study.model.study import Study


@dataclass(frozen=True)
class ChoicesBeforeScores:
    """Scores in validation files can be seen once the case exists, and others `with_files`.

    One that is not `dated` stands in where the history does not say when the choices were made.
    `own` and `of_other_cases` are recordings as they were then described, and `catalogue` is the
    hash of what was known of the lab's.
    """

    questioned: str
    with_files: bool
    conditions: Conditions
    unmatched: tuple[str, ...]
    cohort: Cohort
    exclusions: tuple[Exclusion, ...]
    also_matched: tuple[str, ...]
    dated: bool = True
    own: tuple[CaseRecording, ...] = ()
    of_other_cases: tuple[CaseRecording, ...] = ()
    catalogue: str = ""
    all_pairs: bool = False
    speech: ComparedSpeech = ()
    scoring: ScoringChoices = ()

    @classmethod
    def of(cls, study: Study, case: Case) -> "ChoicesBeforeScores":
        return cls(
            questioned=case.questioned.name,
            with_files=case.has_scores,
            conditions=case.conditions,
            unmatched=case.unmatched,
            cohort=case.cohort,
            exclusions=study.exclusions,
            also_matched=study.also_matched,
            all_pairs=case.all_pairs,
            speech=case.compared_speech(),
        )

    @classmethod
    def undated(cls, study: Study, case: Case) -> "ChoicesBeforeScores":
        return replace(cls.of(study, case), cohort=Cohort(), dated=False)

    def with_descriptions(self, study: Study, case: Case) -> "ChoicesBeforeScores":
        dataset = dataset_of(study)
        return replace(
            self,
            own=_as_if_typed(dataset, case),
            of_other_cases=tuple(
                replace(one, values=())
                for other in study.other_cases(case)
                for one in _as_if_typed(dataset, other)
            ),
            catalogue=catalogue_hash(dataset),
            scoring=scoring_choices(
                study, case, [one.name for one in case.exhibits if case.recording(one.name)]
            ),
        )

    def described_as_then(self, study: Study, case: Case) -> tuple[Study, Case]:
        """Put back what was known of the case's recordings, and the study's other cases."""
        if not self.own:
            return study, case
        as_then = {one.name: one for one in self.own}
        questioned, suspects = (
            [block_of([as_then.get(one.name, one) for one in block.members]) for block in side]
            for side in (case.all_questioned, case.all_suspects)
        )
        then = case.with_recordings(questioned, suspects)
        others = (Case("", one, one) for one in self.of_other_cases)
        return replace(study, cases=(then, *others)), then

    def restored(self, study: Study, case: Case) -> tuple[Study, Case]:
        """Return the study and the case with the choices as they then were."""
        then = replace(
            case,
            conditions=self.conditions,
            unmatched=self.unmatched,
            cohort=self.cohort,
            all_pairs=self.all_pairs,
        )
        study = replace(study, exclusions=self.exclusions, also_matched=self.also_matched)
        return with_case(study, case, then), then


ChoicesLog = tuple[ChoicesBeforeScores, ...]


def _as_if_typed(dataset: Dataset, case: Case) -> tuple[CaseRecording, ...]:
    typed = []
    for recording in case.every_recording():
        known = describe(dataset, case, recording)
        values = tuple((column, value) for column, value in known.values.items() if value)
        typed.append(CaseRecording(recording.name, next(iter(known.speakers), ""), values))
    return tuple(typed)


@remembered
def catalogue_hash(dataset: Dataset) -> str:
    catalogue = dataset.catalogue
    columns = [
        catalogue.names,
        *(
            labels.texts()
            for labels in (
                catalogue.speaker,
                *(cells for column, cells in catalogue.columns.items() if column not in MEASURED),
            )
        ),
    ]
    rows = sorted(
        row
        for row, scored in zip(zip(*columns, strict=True), catalogue.scored, strict=True)
        if scored
    )
    return hashlib.sha256(json.dumps(rows).encode()).hexdigest()


def _first(
    choices_log: ChoicesLog, questioned: str, *, with_files: bool
) -> ChoicesBeforeScores | None:
    of_questioned = (one for one in choices_log if one.questioned == questioned)
    return next((one for one in of_questioned if one.with_files or not with_files), None)


def _questioned_names(case: Case) -> list[str]:
    return [name for block in case.all_questioned for name in block.names if name]


def after_edit(choices_log: ChoicesLog, old: Study, new: Study) -> ChoicesLog:
    """Log the choices of each case that is new, or has its first scores. None is ever removed."""
    named = [(case, name) for case in new.cases for name in _questioned_names(case)]
    for case, name in named:
        now = replace(ChoicesBeforeScores.of(new, case), questioned=name)
        if _first(choices_log, now.questioned, with_files=now.with_files):
            continue
        with suppress(UserError):  # files that cannot be read give no LR either
            now = now.with_descriptions(new, case)
        before = old.case(case.name)
        if before and ChoicesBeforeScores.of(old, before).with_files:
            # Another name for the questioned recording does not make its files unseen.
            earlier = _first(choices_log, before.questioned.name, with_files=True)
            now = replace(
                earlier or ChoicesBeforeScores.undated(old, before), questioned=now.questioned
            )
        choices_log += (now,)
    return choices_log


def first_choices(choices_log: ChoicesLog, study: Study, case: Case) -> ChoicesBeforeScores:
    dataset = dataset_of(study)
    number = describe(dataset, case, case.questioned).number
    in_validation = number is not None and dataset.catalogue.scored[number]
    choices = _first(choices_log, case.questioned.name, with_files=not in_validation)
    return choices or ChoicesBeforeScores.undated(study, case)
