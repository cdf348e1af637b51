"""Edits of the lab's data and choices. Some can concern a case too."""

from dataclasses import dataclass
from typing import Literal

from workbench.audio.recording import Part
from workbench.core.name_marking import Names
from workbench.core.wording import counted, listed
from workbench.scores.source import Meaning
from workbench.study.history.events.event import Event, NamedFile, files_text
from workbench.study.methods.registry import limit_with_method, output_name
from workbench.study.model.choices import Conditions, Exclusion, Limit, Output
from workbench.study.model.display_names import conditions_text
from workbench.study.model.study import TypedPoint

Use = Literal["validation", "calibration", "case"]


@dataclass(frozen=True)
class Started(Event):
    origin: Literal["example", "earlier study"]
    event: Literal["started"] = "started"

    def text(self, names: Names) -> str:
        if self.origin == "example":
            return "Open the example"
        return "Start from the validation data of an earlier study"


@dataclass(frozen=True)
class SystemAdded(Event):
    system: str
    files: tuple[NamedFile, ...]
    meaning: Meaning
    event: Literal["system_added"] = "system_added"

    def text(self, names: Names) -> str:
        return (
            f"Add the system {self.system} from {files_text(self.files, names)}, as "
            f"{self.meaning.as_chosen}"
        )


@dataclass(frozen=True)
class SystemRemoved(Event):
    system: str
    event: Literal["system_removed"] = "system_removed"

    def text(self, names: Names) -> str:
        return f"Remove the system {self.system}"


@dataclass(frozen=True)
class SystemRenamed(Event):
    old: str
    new: str
    event: Literal["system_renamed"] = "system_renamed"
    is_cosmetic = True

    def text(self, names: Names) -> str:
        return f"Rename the system {self.old} to {self.new}"


@dataclass(frozen=True)
class ScoresChanged(Event):
    """With the same files `before` and `after`, they are read in another way."""

    system: str
    use: Use
    case: str
    before: tuple[NamedFile, ...]
    after: tuple[NamedFile, ...]
    meaning: Meaning | None = None
    event: Literal["scores_changed"] = "scores_changed"

    def text(self, names: Names) -> str:
        scores = f"the {self.use} scores of {self.system}"
        if self.case:
            scores = f"the {self.system} scores of {names.case(self.case)}"
        gone = [file for file in self.before if file not in self.after]
        come = [file for file in self.after if file not in self.before]
        if gone and come:
            old, new = (
                listed([f"{file.text(names)} (SHA-256 {file.sha256[:12]}…)" for file in files])
                for files in (gone, come)
            )
            return f"Replace {scores} in {old} by {new}"
        if gone or come:
            return f"{'Add' if come else 'Remove'} {scores} in {files_text(gone or come, names)}"
        unit = f", as {self.meaning.as_chosen}" if self.meaning else ""
        return f"Read {scores} anew from {files_text(self.after, names)}{unit}"


@dataclass(frozen=True)
class TableChanged(Event):
    case: str
    file: NamedFile | None
    event: Literal["table_changed"] = "table_changed"

    def text(self, names: Names) -> str:
        table = (
            f"the recordings table of {names.case(self.case)}"
            if self.case
            else "the recordings table"
        )
        return f"Read {table} from {self.file.text(names)}" if self.file else f"Remove {table}"


@dataclass(frozen=True)
class MatchedColumnsSet(Event):
    columns: tuple[str, ...]
    event: Literal["matched_columns_set"] = "matched_columns_set"

    def text(self, names: Names) -> str:
        return f"Match cases on: {listed(self.columns, 20) or 'nothing'}"


@dataclass(frozen=True)
class UnmatchedColumnsSet(Event):
    case: str
    columns: tuple[str, ...]
    event: Literal["unmatched_columns_set"] = "unmatched_columns_set"

    def text(self, names: Names) -> str:
        columns = f"all but {listed(self.columns, 20)}" if self.columns else "every matched column"
        return f"Match {names.case(self.case) or 'validation foils'} on {columns}"


@dataclass(frozen=True)
class ConditionsSet(Event):
    case: str
    conditions: Conditions
    event: Literal["conditions_set"] = "conditions_set"

    def text(self, names: Names) -> str:
        what = f"the filters of {names.case(self.case)}" if self.case else "the study's conditions"
        return f"Set {what} to {conditions_text(self.conditions, names)}"


@dataclass(frozen=True)
class PairsChosen(Event):
    case: str
    all_pairs: bool
    event: Literal["pairs_chosen"] = "pairs_chosen"

    def text(self, names: Names) -> str:
        verb, whose = (
            "Keep" if self.all_pairs else "Leave out",
            names.case(self.case) or "the study",
        )
        return f"{verb} duplicates, and pairs of two sexes or one session, in validating {whose}"


@dataclass(frozen=True)
class ExclusionChanged(Event):
    case: str
    exclusion: Exclusion
    is_restored: bool = False
    event: Literal["exclusion_changed"] = "exclusion_changed"

    def text(self, names: Names) -> str:
        who = f"the {self.exclusion.kind} {names.quoted(self.exclusion.name)}"
        where = f"the foils of {names.case(self.case)}" if self.case else "the study"
        if self.is_restored:
            return f"Restore {who} to {where}"
        reason = names.words(self.exclusion.reason, "Reason for an exclusion")
        return f"Exclude {who} from {where}: {reason}"


@dataclass(frozen=True)
class FusionSet(Event):
    systems: tuple[str, ...]
    event: Literal["fusion_set"] = "fusion_set"

    def text(self, names: Names) -> str:
        return f"Fuse {'+'.join(self.systems) or 'no systems'}"


@dataclass(frozen=True)
class SoundLinked(Event):
    case: str
    recordings: int
    parts: tuple[Part, ...]
    changed: tuple[str, ...]
    event: Literal["sound_linked"] = "sound_linked"

    def text(self, names: Names) -> str:
        case = names.case(self.case) or "the lab"
        text = f"Link the sound of {counted(self.recordings, 'recording')} of {case}"
        if parts := sorted({part.text() for part in self.parts} - {""}):
            text += f" ({names.words('; '.join(parts), 'Part that counts')})"
        if self.changed:
            changed = listed(list(map(names.quoted, self.changed)), 20)
            text += f". The file, or the part that counts, has changed for {changed}"
        return text


@dataclass(frozen=True)
class PointChanged(Event):
    point: TypedPoint
    is_removed: bool = False
    event: Literal["point_changed"] = "point_changed"
    is_cosmetic = True

    def text(self, names: Names) -> str:
        if self.is_removed:
            return f"Remove the point {self.point.label}"
        values = ", ".join(f"{output_name(axis)} {value:g}" for axis, value in self.point.values)
        return f"Add the point {self.point.label} at {values}"


@dataclass(frozen=True)
class CriteriaSet(Event):
    limits: tuple[Limit, ...]
    event: Literal["criteria_set"] = "criteria_set"

    def text(self, names: Names) -> str:
        limits = "; ".join(map(limit_with_method, self.limits))
        return f"Set the acceptance criteria to {limits or 'none'}"


@dataclass(frozen=True)
class MethodsChosen(Event):
    methods: tuple[Output, ...]
    default: Output | None
    event: Literal["methods_chosen"] = "methods_chosen"

    def text(self, names: Names) -> str:
        text = f"Choose to validate {'; '.join(map(output_name, self.methods)) or 'nothing'}"
        return f"{text}. New cases report {output_name(self.default)}" if self.default else text


@dataclass(frozen=True)
class VerbalScaleSet(Event):
    scale: str
    event: Literal["verbal_scale_set"] = "verbal_scale_set"
    is_cosmetic = True

    def text(self, names: Names) -> str:
        return f"Set the verbal scale {self.scale}" if self.scale else "Use no verbal scale"


@dataclass(frozen=True)
class WordsEdited(Event):
    subject: Literal["system_notes", "letterhead", "validation"]
    event: Literal["words_edited"] = "words_edited"
    is_cosmetic = True

    def text(self, names: Names) -> str:
        return {
            "system_notes": "Edit the systems' versions and settings",
            "letterhead": "Set the lab's name, logo and paper",
            "validation": "Edit the words of the validation report",
        }[self.subject]


@dataclass(frozen=True)
class OtherwiseEdited(Event):
    """Fields that have no event of their own, so that no edit escapes the history."""

    case: str
    fields: tuple[str, ...]
    event: Literal["otherwise_edited"] = "otherwise_edited"

    def text(self, names: Names) -> str:
        what = listed([name.replace("_", " ") for name in self.fields], 10)
        return f"Edit {names.case(self.case) or 'the study'}" + (f": {what}" if what else "")
