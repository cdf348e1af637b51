"""The history: every edit and every Compute. It only grows."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from workbench import __version__
from workbench.core.errors import Undefined
from workbench.core.wording import quoted
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import EarlierLr
from workbench.study.casework.recordings import describe, speakers_of
from workbench.study.data.dataset import dataset_of
from workbench.study.methods.case_lineup import rank_text
from workbench.study.methods.registry import output_name
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.names import conditions_text, criteria_text
from workbench.study.model.study import Study


@dataclass(frozen=True)
class Computation:
    """One computed cell. `cohort` says how the `foils` were chosen.

    `joined` are the recordings that form a block with the `questioned` one.
    """

    case: str
    questioned: str
    method: str
    lr: float
    rank: str
    cohort: str
    foils: tuple[str, ...]
    version: str
    joined: tuple[str, ...] = ()


@dataclass(frozen=True)
class Subject:
    """A suspect's recording, with the speaker where that is known."""

    recording: str
    speaker: str = ""


Kind = Literal["edit", "validation", "report", "sign-off", "listening", "alteration"]
NOBODY = Subject("")


@dataclass(frozen=True)
class Entry:
    """`names` are the recordings and speakers in the text, so that a report can replace them.

    An entry `about` some suspects is printed in their reports alone. Others concern the study.
    `state` is the hash of the study as the entry left it. `link` chains it to the entry before.
    """

    time: str
    text: str
    names: tuple[str, ...] = ()
    computation: Computation | None = None
    about: tuple[Subject, ...] = ()
    kind: Kind = "edit"
    user: str = ""
    state: str = ""
    link: str = ""


def entries_about(history: tuple[Entry, ...], study: Study, cells: Sequence[Case]) -> list[Entry]:
    """Return the entries about the whole study or these cells' suspects, in any case."""
    dataset = dataset_of(study)
    case, names = cells[0], {name for cell in cells for name in cell.suspect.names}
    own = {name.casefold() for cell in cells for name in speakers_of(dataset, cell, cell.suspect)}

    # Two people's recordings may have one name, each in its own case's files.
    namesakes = {
        Subject(block.name, speaker)
        for other in study.other_cases(case)
        if set(other.sources).isdisjoint(case.sources)
        for block in other.all_suspects
        for speaker in speakers_of(dataset, other, block)
        if speaker.casefold() not in own
    }

    def is_own(subject: Subject) -> bool:
        if subject in namesakes:
            return False
        recording = CaseRecording(subject.recording, subject.speaker)
        speakers = {name.casefold() for name in describe(dataset, case, recording).speakers}
        return subject.recording in names or bool(speakers & own)

    return [entry for entry in history if not entry.about or any(map(is_own, entry.about))]


def earlier_lrs(history: tuple[Entry, ...], case: Case) -> tuple[EarlierLr, ...]:
    return tuple(
        EarlierLr(one.lr, one.method, one.foils)
        for entry in history
        if (one := entry.computation)
        and (one.questioned, *one.joined) == case.questioned.names
        and tuple(subject.recording for subject in entry.about) == case.suspect.names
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
        joined=case.questioned.names[1:],
    )
