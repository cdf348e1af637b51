"""Which of the examiner's notes still describe a case's recordings."""

from dataclasses import replace
from typing import Any

from workbench.study.model.case import Case, Details, SuspectNotes

NOTE_TITLES = {
    "instruction": "Instruction",
    "same_proposition": "Same-speaker proposition",
    "different_proposition": "Different-speakers proposition",
    "population": "Relevant population",
    "questioned_conditions": "Conditions of the questioned recording",
    "suspect_conditions": "Conditions of the suspect's recording",
    "representativeness": "Why the validation data are representative",
}
DEFAULT_PROPOSITIONS = {
    "same_proposition": "The speaker in the questioned recording is the suspect.",
    "different_proposition": (
        "The speaker in the questioned recording is someone else from the relevant population."
    ),
}
_ABOUT_THE_QUESTIONED = ("questioned_conditions", "population", "representativeness")
_ABOUT_THE_SUSPECT = ("suspect_conditions", "representativeness")
_ABOUT_BOTH = ("same_proposition", "different_proposition")
FOR_EACH_SUSPECT = (*_ABOUT_BOTH, "suspect_conditions")


def note_text(notes: Details | SuspectNotes, name: str) -> str:
    text = getattr(notes, name)
    return DEFAULT_PROPOSITIONS[name] if text is None else text


def as_note(name: str, text: str) -> Any:
    """Return what is stored for a note that was shown in a field."""
    return None if text == DEFAULT_PROPOSITIONS.get(name) else text


def _recordings(case: Case) -> tuple[tuple[str, ...], tuple[str, ...]]:
    questioned, suspects = (
        tuple(sorted(name for block in side for name in block.names))
        for side in (case.all_questioned, case.all_suspects)
    )
    return questioned, suspects


def following(old: Case, new: Case) -> Details:
    """Return the details of `new`, marked if they were written for other recordings."""
    written_for = new.details.written_for
    if new.details == old.details and written_for is None:
        written_for = _recordings(old)
    if written_for == _recordings(new):
        written_for = None
    return replace(new.details, written_for=written_for)


def outdated_notes(case: Case) -> dict[str, str]:
    """Return the notes that were written for a recording that the case no longer has."""
    details = case.details
    if details.written_for is None:
        return {}
    names, (questioned, suspects) = list(_ABOUT_BOTH), _recordings(case)
    if details.written_for[0] != questioned:
        names += _ABOUT_THE_QUESTIONED
    if details.written_for[1] != suspects:
        names += _ABOUT_THE_SUSPECT
    written = {name: getattr(details, name) for name in names}
    return {name: text for name, text in written.items() if text != getattr(Details(), name)}


def current_details(case: Case) -> Details:
    blanks = {name: getattr(Details(), name) for name in outdated_notes(case)}
    return replace(case.details, written_for=None, **blanks)


def details_of(cell: Case) -> Details:
    """Return the notes for a cell's suspect. With several suspects, each has their own."""
    details = current_details(cell)
    if not cell.more_suspects:
        return details
    label = cell.suspect.label
    suspect_notes = next(
        (one for one in details.of_suspects if one.recording == label), SuspectNotes(label)
    )
    return replace(details, **{name: getattr(suspect_notes, name) for name in FOR_EACH_SUSPECT})
