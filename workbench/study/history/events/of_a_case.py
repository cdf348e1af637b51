"""Edits of one case."""

from dataclasses import dataclass
from typing import Literal

from workbench.core.name_marking import Names
from workbench.core.wording import listed, quoted
from workbench.study.casework.phrasebook import check_title
from workbench.study.history.events.event import Event
from workbench.study.methods.registry import METHODS, method_name
from workbench.study.model.case import CaseRecording
from workbench.study.model.choices import Basis, Criterion
from workbench.study.model.display_names import criteria_text
from workbench.study.model.findings import CONCLUSION


@dataclass(frozen=True)
class RecordingsSet(Event):
    case: str
    questioned: tuple[CaseRecording, ...]
    suspects: tuple[CaseRecording, ...]
    is_new: bool = False
    event: Literal["recordings_set"] = "recordings_set"

    def text(self, names: Names) -> str:
        if self.is_new and not (self.questioned[0].name or self.suspects[0].name):
            return f"Add {names.case(self.case)}"
        sides = " against ".join(
            ", ".join(_block_text(block, names) for block in side)
            for side in (self.questioned, self.suspects)
        )
        return (
            f"Add {names.case(self.case)}: {sides}"
            if self.is_new
            else f"Set {names.case(self.case)} to {sides}"
        )


def _block_text(block: CaseRecording, names: Names) -> str:
    if not block.name:
        return "no recording yet"
    texts = []
    for member in block.members:
        typed = [f"speaker {names.quoted(member.speaker)}"] if member.speaker else []
        typed += [
            f"{column} {names.values(column, [value]) or 'not printed'}"
            for column, value in member.values
        ]
        texts.append(names.quoted(member.name) + (f" ({', '.join(typed)})" if typed else ""))
    return " combined with ".join(texts)


@dataclass(frozen=True)
class CaseRemoved(Event):
    case: str
    event: Literal["case_removed"] = "case_removed"

    def text(self, names: Names) -> str:
        return f"Remove {names.case(self.case)}"


@dataclass(frozen=True)
class CaseRenamed(Event):
    old: str
    new: str
    event: Literal["case_renamed"] = "case_renamed"
    is_cosmetic = True

    def text(self, names: Names) -> str:
        return f"Rename {names.case(self.old)} to {names.case(self.new)}"


@dataclass(frozen=True)
class ScoresTyped(Event):
    case: str
    scores: tuple[tuple[str, float], ...]
    event: Literal["scores_typed"] = "scores_typed"

    def text(self, names: Names) -> str:
        scores = listed([f"{system} {score:g}" for system, score in self.scores], 20)
        return f"Set the typed scores of {names.case(self.case)} to {scores or 'none'}"


@dataclass(frozen=True)
class FoilsFiltered(Event):
    case: str
    criteria: tuple[Criterion, ...]
    event: Literal["foils_filtered"] = "foils_filtered"

    def text(self, names: Names) -> str:
        criteria = criteria_text(self.criteria, names)
        return f"Set the filters for the foils of {names.case(self.case)} to {criteria}"


@dataclass(frozen=True)
class FoilPicked(Event):
    case: str
    recording: str
    is_withdrawn: bool = False
    event: Literal["foil_picked"] = "foil_picked"

    def text(self, names: Names) -> str:
        verb = "No longer pick" if self.is_withdrawn else "Pick"
        return f"{verb} {names.quoted(self.recording)} for the foils of {names.case(self.case)}"


@dataclass(frozen=True)
class FoilsDrawn(Event):
    case: str
    draw: int | None
    seed: int
    event: Literal["foils_drawn"] = "foils_drawn"

    def text(self, names: Names) -> str:
        foils = f"the foils of {names.case(self.case)}"
        return (
            f"Draw {self.draw} of {foils} with seed {self.seed}"
            if self.draw
            else f"Use all {foils}"
        )


@dataclass(frozen=True)
class MethodSet(Event):
    case: str
    system: str
    method: str
    basis: Basis
    event: Literal["method_set"] = "method_set"

    def text(self, names: Names) -> str:
        output = METHODS[self.method].output((self.system,), self.basis)
        case = names.case(self.case)
        return f"Report {case} with {self.system or 'no system'}, {method_name(output)}"


@dataclass(frozen=True)
class LinkedSpeakersAccepted(Event):
    case: str
    accepted: bool
    event: Literal["linked_speakers_accepted"] = "linked_speakers_accepted"

    def text(self, names: Names) -> str:
        verb = "Take" if self.accepted else "Do not take"
        case = names.case(self.case)
        return f"{verb} each linked group of recordings for a different person in {case}"


@dataclass(frozen=True)
class RulesRenewed(Event):
    case: str
    event: Literal["rules_renewed"] = "rules_renewed"

    def text(self, names: Names) -> str:
        case = names.case(self.case)
        return f"Choose the validation set and the foils of {case} by this release's rules"


@dataclass(frozen=True)
class DetailsEdited(Event):
    case: str
    fields: tuple[str, ...]
    event: Literal["details_edited"] = "details_edited"
    is_cosmetic = True

    def text(self, names: Names) -> str:
        details = listed([name.replace("_", " ") for name in self.fields], 10)
        return f"Edit the details of {names.case(self.case)}: {details}"


@dataclass(frozen=True)
class Responded(Event):
    case: str
    check: str
    is_withdrawn: bool = False
    event: Literal["responded"] = "responded"
    is_cosmetic = True

    def text(self, names: Names) -> str:
        what = "the conclusion"
        if self.check != CONCLUSION:
            what = f"the response to the check {quoted(check_title(self.check))}"
        return f"{'Withdraw' if self.is_withdrawn else 'Write'} {what} in {names.case(self.case)}"
