"""The history: every edit and every Compute. It only grows."""

from contextlib import suppress
from dataclasses import dataclass

from workbench import __version__
from workbench.core.errors import Undefined
from workbench.core.wording import quoted
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import EarlierLr
from workbench.study.casework.recordings import describe
from workbench.study.data.dataset import dataset_of
from workbench.study.methods.case_lineup import rank_text
from workbench.study.methods.registry import output_name
from workbench.study.model.names import conditions_text, criteria_text
from workbench.study.model.study import Case, CaseRecording, Study


@dataclass(frozen=True)
class Computation:
    """One press of Compute. `cohort` says how the `foils` were chosen."""

    case: str
    questioned: str
    method: str
    lr: float
    rank: str
    cohort: str
    foils: tuple[str, ...]
    version: str


@dataclass(frozen=True)
class Subject:
    """A suspect's recording, with the speaker where that is known."""

    recording: str
    speaker: str = ""


NOBODY = Subject("")


@dataclass(frozen=True)
class Entry:
    """`names` are the recordings and speakers in the text, so that a report can replace them.

    An entry `about` some suspects is printed in their reports alone. Others concern the study.
    """

    time: str
    text: str
    names: tuple[str, ...] = ()
    computation: Computation | None = None
    about: tuple[Subject, ...] = ()


def entries_about(history: tuple[Entry, ...], study: Study, case: Case) -> list[Entry]:
    """Return the entries about the whole study or this suspect, in any case and recording."""
    dataset = dataset_of(study)
    own = {name.casefold() for name in describe(dataset, case, case.suspect).speakers}

    def is_own(subject: Subject) -> bool:
        recording = CaseRecording(subject.recording, subject.speaker)
        speakers = {name.casefold() for name in describe(dataset, case, recording).speakers}
        return subject.recording == case.suspect.name or bool(speakers & own)

    return [entry for entry in history if not entry.about or any(map(is_own, entry.about))]


def earlier_lrs(history: tuple[Entry, ...], case: Case) -> tuple[EarlierLr, ...]:
    return tuple(
        EarlierLr(one.lr, one.method, one.foils)
        for entry in history
        if (one := entry.computation)
        and one.questioned == case.questioned.name
        and any(subject.recording == case.suspect.name for subject in entry.about)
    )


def computation(study: Study, case: Case, result: CaseResult) -> Computation:
    setup, cohort = result.setup, case.cohort
    how = [conditions_text(setup.scope.conditions)]
    if cohort.criteria:
        how.append(f"foils: {criteria_text(cohort.criteria)}")
    if cohort.draw:
        how.append(f"{cohort.draw} drawn with seed {cohort.seed}")
    how += [f"without {quoted(exclusion.name)}" for exclusion in cohort.exclusions]
    how += [f"with {quoted(name)}" for name in cohort.picks]
    if study.exclusions:
        how.append(f"study exclusions: {len(study.exclusions)}")
    rank = "No line-up"
    foils: tuple[str, ...] = ()
    with suppress(Undefined):
        lineup = result.lineup()
        rank, foils = rank_text(lineup), lineup.foils
    return Computation(
        case=case.name,
        questioned=case.questioned.name,
        method=output_name(setup.reported),
        lr=result.lr,
        rank=rank,
        cohort="; ".join(how),
        foils=foils,
        version=__version__,
    )
