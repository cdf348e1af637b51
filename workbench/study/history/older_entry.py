"""An entry of the history as formats 1 and 2 stored it: a sentence, which stays as it is.

The patterns here read those formats' words. They are frozen.
"""

import re
from dataclasses import dataclass

from workbench.core.name_marking import Names
from workbench.study.history.entry import Subject
from workbench.study.history.events.event import Kind, NamedFile
from workbench.study.history.events.of_the_work import ReportIssued

_ISSUED = re.compile(
    r"Issue (?P<draft>a draft of )?(?:the validation report|version (?P<version>.*?) of the report "
    r"on (?P<case>.*?)) in (?P<file>.*), with the fingerprint (?P<fingerprint>\S+) and the SHA-256 "
    r"(?P<sha256>\w+)",
    re.DOTALL,
)
TYPED_VALUES = re.compile(r"(?<=” \().*?(?=\)(?: against “| combined with “|, “|\. |$))", re.DOTALL)
_RENAMED_CASE = re.compile(r"(?:^|\. |do: )Rename (?!the system )(.+?) to ")
_COSMETIC = re.compile(
    r"(Undo: |Redo: )?((Edit the systems' versions and settings|Set the lab's name, logo and paper"
    r"|Edit the words of the validation report|Use no verbal scale"
    r"|(Set the verbal scale|Rename the system) ((?!\. ).)*)(\. |$))+"
)


@dataclass(frozen=True)
class OlderComputation:
    """`joined` are the recordings that form a block with the `questioned` one."""

    case: str
    questioned: str
    method: str
    lr: float
    rank: str
    cohort: str
    foils: tuple[str, ...]
    version: str
    joined: tuple[str, ...] = ()

    @property
    def questioned_names(self) -> tuple[str, ...]:
        return (self.questioned, *self.joined)

    def cohort_text(self, names: Names) -> str:
        return names.older_entry(self.cohort)


@dataclass(frozen=True)
class OlderEntry:
    """`names` are the recordings and speakers in the text. The rest is as in an Entry."""

    time: str
    text: str
    names: tuple[str, ...] = ()
    computation: OlderComputation | None = None
    about: tuple[Subject, ...] = ()
    kind: Kind = "edit"
    user: str = ""
    state: str = ""
    link: str = ""

    def worded(self, names: Names) -> str:
        if self.kind == "sign-off":
            return names.words(self.text, "Reviewer's remarks")
        return names.older_entry(self.text)

    @property
    def typed_values(self) -> list[tuple[str, str]]:
        """Return each column and value that was typed, taking the first word for the column."""
        items = (item for typed in TYPED_VALUES.findall(self.text) for item in typed.split(", "))
        return [(column, value) for column, _, value in (item.partition(" ") for item in items)]

    @property
    def former_case_names(self) -> list[str]:
        return _RENAMED_CASE.findall(self.text)

    @property
    def is_cosmetic(self) -> bool:
        return bool(_COSMETIC.fullmatch(self.text))

    @property
    def issued(self) -> ReportIssued | None:
        if self.kind != "report" or not (said := _ISSUED.fullmatch(self.text)):
            return None
        return ReportIssued(
            case=said["case"] or "",
            version=said["version"] or "",
            is_draft=bool(said["draft"]),
            file=NamedFile(said["file"], said["sha256"]),
            fingerprint=said["fingerprint"],
        )
