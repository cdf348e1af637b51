"""From format 1 to format 2. Nothing is asked, and nothing is dropped."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from workbench.core.errors import UserError
from workbench.scores.source import Source
from workbench.scores.vocabulary import KNOWN, MATRIX, QUESTIONED, SCORE
from workbench.study.importing.freeze_guesses import settled
from workbench.study.model.edits import with_each_source
from workbench.study.model.study import Parsed, Study
from workbench.study.storage.format1.guesses import FORMAT_1_GUESSES

_METHODS = (
    "score",
    "linear",
    "linear_published",
    "lineup",
    "lineup_published",
    "lineup_unbounded",
    "lineup_measured",
    "fusion",
)


def upgrade_format_1(content: dict[str, Any]) -> None:
    """Give the JSON what format 2 requires, and the defaults that have changed since."""
    for result in content["results"]:
        result["revisions"] = dict.fromkeys(_METHODS, 1)
    for case in content["study"]["cases"]:
        case |= {"basis": "plain", "keeps_copies": True, "accepts_linked": True}


def settled_as_format_1(study: Study) -> Study:
    """Make the guesses that format 1 made at every opening, for the last time."""
    study = replace(with_each_source(study, _with_roles), parsed=Parsed(FORMAT_1_GUESSES))
    # If a file is unreadable, opening or verifying the study says so.
    with suppress(UserError):
        study = settled(study)
    return replace(study, parsed=Parsed())


def _with_roles(source: Source) -> Source:
    """Format 1 stored the roles of every imported file. Only the example's files had none."""
    if source.roles:
        return source
    if source.file.data.startswith(b"questioned,known,score\n"):
        return replace(source, roles=(QUESTIONED, KNOWN, SCORE))
    return replace(source, roles=(MATRIX,)) if source.file.data.startswith(b",") else source
