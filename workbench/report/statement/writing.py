"""What every section of the statement is written with."""

import math
from dataclasses import dataclass, field

from workbench.report.case.material import LONGEST_FIXED_TEXT, Material
from workbench.report.statement.wording import Words
from workbench.study.model.case import CaseRecording
from workbench.study.model.notes import DEFAULT_PROPOSITIONS


@dataclass(frozen=True)
class Writing:
    """A passage of more than `longest` letters is left to the annex, which always has it whole.

    `lengths` collects those of all the passages that could be.
    """

    material: Material
    words: Words
    longest: float = math.inf
    lengths: set[float] = field(default_factory=set)

    def has_room_for(self, length: int, weight: float = 1) -> bool:
        """Passages of little `weight` count as shorter, and so are the last to move."""
        if length <= LONGEST_FIXED_TEXT:
            return True
        self.lengths.add(length * weight)
        return length * weight <= self.longest

    def typed(self, text: str, weight: float = 1) -> str:
        """Give a person's words whole or not at all."""
        if not text:
            return self.words("page.not_given")
        return text if self.has_room_for(len(text), weight) else self.words("page.moved")

    def note(self, name: str) -> str:
        """Give one of the case's details, with a line for each suspect if theirs differ."""
        default = self.words(f"case.{name}") if name in DEFAULT_PROPOSITIONS else ""
        text = self.material.note(name, default, self.words("page.not_given"))
        return text if text == default != "" else self.typed(text)

    def recording(self, name: str) -> str:
        """A court knows an exhibit by its reference, if that tells it from the others."""
        case, names = self.material.case, self.material.names
        reference = exhibit.reference if (exhibit := case.exhibit(name)) else ""
        if reference and sum(one.reference == reference for one in case.exhibits) == 1:
            return names.words(reference)
        return names.name(name)

    def block(self, block: CaseRecording) -> str:
        return " + ".join(map(self.recording, block.names))

    def suspect(self, block: CaseRecording) -> str:
        speaker = self.material.speaker(block)
        return f"{speaker} ({self.block(block)})" if speaker else self.block(block)
