"""Edits of a case's exhibits."""

from dataclasses import dataclass
from typing import Literal

from workbench.audio.recipes.recipe import Recipe, recipe_text
from workbench.core.name_marking import Names
from workbench.core.wording import counted, listed
from workbench.study.history.events.event import Event


@dataclass(frozen=True)
class ExhibitChanged(Event):
    """`before` and `after` are its file's hashes. One is empty if it came or went."""

    case: str
    exhibit: str
    before: str
    after: str
    event: Literal["exhibit_changed"] = "exhibit_changed"

    def text(self, names: Names) -> str:
        exhibit = f"the exhibit {names.quoted(self.exhibit)}"
        before, after = (f"(SHA-256 {sha256[:12]}…)" for sha256 in (self.before, self.after))
        if self.before and self.after:
            return f"Replace the file of {exhibit} {before} by another {after}"
        return f"Add {exhibit} {after}" if self.after else f"Remove {exhibit} {before}"


@dataclass(frozen=True)
class Marked(Event):
    """The marks as the edit left them, in sum. The study holds the latest in full."""

    case: str
    exhibit: str
    marks: int
    voices: int
    marks_hash: str
    event: Literal["marked"] = "marked"

    def text(self, names: Names) -> str:
        marks = f"{counted(self.marks, 'mark')} of {counted(self.voices, 'voice')}"
        return f"Mark {names.quoted(self.exhibit)}: {marks} (hash {self.marks_hash[:8]})"


@dataclass(frozen=True)
class VoiceChosen(Event):
    case: str
    exhibit: str
    voice: str
    has_one_voice: bool
    channel: int | None
    event: Literal["voice_chosen"] = "voice_chosen"

    def text(self, names: Names) -> str:
        where = names.quoted(self.exhibit)
        if self.channel:
            where = f"channel {self.channel} of {where}"
        if self.has_one_voice:
            return f"Declare that {where} has one voice throughout"
        if self.voice:
            return f"Compare the voice “{names.words(self.voice, 'Name of a voice')}” in {where}"
        return f"Leave open whose voice is compared in {where}"


@dataclass(frozen=True)
class ExhibitDescribed(Event):
    case: str
    exhibit: str
    fields: tuple[str, ...]
    event: Literal["exhibit_described"] = "exhibit_described"
    is_cosmetic = True

    def text(self, names: Names) -> str:
        return f"Edit the {listed(self.fields)} of {names.quoted(self.exhibit)}"


@dataclass(frozen=True)
class ExhibitsMeasured(Event):
    case: str
    exhibits: tuple[str, ...]
    is_withdrawn: bool = False
    event: Literal["exhibits_measured"] = "exhibits_measured"

    def text(self, names: Names) -> str:
        exhibits = listed(list(map(names.quoted, self.exhibits)), 40)
        if self.is_withdrawn:
            return f"Drop the measures of {exhibits}"
        return f"Measure the compared speech of {exhibits}"


@dataclass(frozen=True)
class RecipeSet(Event):
    case: str
    exhibit: str
    recipe: Recipe
    is_proposed: bool
    event: Literal["recipe_set"] = "recipe_set"

    def text(self, names: Names) -> str:
        verb = "Take the proposed recipe" if self.is_proposed else "Change the recipe"
        return f"{verb} for {names.quoted(self.exhibit)}: {recipe_text(self.recipe)}"


@dataclass(frozen=True)
class CopiesChosen(Event):
    case: str
    are_wanted: bool
    event: Literal["copies_chosen"] = "copies_chosen"

    def text(self, names: Names) -> str:
        lab = "copies that match it" if self.are_wanted else "the lab's recordings as they are"
        return f"Validate {names.case(self.case)} on {lab}"


@dataclass(frozen=True)
class CeilingSet(Event):
    case: str
    ceiling: int
    event: Literal["ceiling_set"] = "ceiling_set"

    def text(self, names: Names) -> str:
        ceiling = f"{self.ceiling:,} Hz" if self.ceiling else "the usual ceiling"
        return f"Look for the formants of {names.case(self.case)} under {ceiling}"
