"""Hashing a study and its history as they are stored, alike in every release.

A hash leaves out the values that say nothing, so that a later release can add a field without
changing an older study's hash. A value says nothing if it is empty or false, but for the fields
that are listed here. The lists are part of the format, and must not follow the program's defaults.
"""

import hashlib
import json
from dataclasses import dataclass, fields
from typing import Any

from workbench.study.casework.choices_before_scores import ChoicesLog
from workbench.study.model.study import Study

_ALWAYS = object()


@dataclass(frozen=True)
class Fields:
    """For each field of a stored object, the value that is left out, and its own `parts`."""

    left_out: dict[str, object]
    parts: dict[str, "Fields"]


def _fields(always: str = "", parts: dict[str, Fields] | None = None, **left_out: object) -> Fields:
    return Fields(dict.fromkeys(always.split(), _ALWAYS) | left_out, parts or {})


_UNLISTED = _fields()
_LAYOUT = _fields("encoding sheet separator")
_RESOLVED = _fields("", {"layout": _LAYOUT}, key_roles=None, swapped=None)
_SOURCE = _fields("", {"resolved": _RESOLVED}, swap_sides=None)
_TABLE = _fields("", {"layout": _LAYOUT})
_MEANING = _fields(scale="raw", lower_is_same=None)
_SYSTEM = _fields("name sources", {"sources": _SOURCE, "calibration": _SOURCE, "meaning": _MEANING})
_OUTPUT = _fields("method systems", basis="plain")
_EXCLUSION = _fields("kind name reason")
_COHORT = _fields("", {"exclusions": _EXCLUSION}, seed=1)
_RECORDING = _fields("name")
_SUSPECT_NOTES = _fields("recording", same_proposition=None, different_proposition=None)
_DETAILS = _fields(
    "",
    {"of_suspects": _SUSPECT_NOTES},
    same_proposition=None,
    different_proposition=None,
    version="1",
)
_CASE = _fields(
    "name questioned suspect",
    {
        "sources": _SOURCE,
        "cohort": _COHORT,
        "details": _DETAILS,
        "recordings": _TABLE,
        "questioned": _RECORDING,
        "suspect": _RECORDING,
        "responses": _fields("questioned suspect title finding text"),
    },
    method="lineup",
    basis="cautious",
    rules=2,
    ceiling=0,
)
STUDY = _fields(
    "",
    {
        "systems": _SYSTEM,
        "recordings": _TABLE,
        "exclusions": _EXCLUSION,
        "cases": _CASE,
        "points": _fields("label values", {"values": _OUTPUT}),
        "limits": _fields("metric below", {"output": _OUTPUT}),
        "verbal_scale": _fields("name"),
        "matched": _fields("columns sex"),
        "letterhead": _fields(paper="A4"),
        "validation": _fields("", {"methods": _OUTPUT}, all_pairs=True),
    },
    limits=[{"metric": "cllr", "below": 1}],
)
CHOICES_BEFORE_SCORES = _fields(
    "questioned with_files conditions unmatched cohort exclusions also_matched",
    {"cohort": _COHORT, "exclusions": _EXCLUSION},
    dated=True,
)
ENTRY = _fields(
    "time text",
    {
        "computation": _fields("case questioned method lr rank cohort foils version"),
        "about": _fields("recording"),
    },
    kind="edit",
)


def as_stored(value: object) -> Any:
    """Return the plain values that the study file holds for a dataclass."""

    def stored_fields(record: Any) -> dict[str, Any]:
        return {one.name: getattr(record, one.name) for one in fields(record) if one.compare}

    return json.loads(json.dumps(value, default=stored_fields, allow_nan=False))


def essentials(stored: Any, known: Fields) -> Any:
    if isinstance(stored, list):
        return [essentials(item, known) for item in stored]
    if not isinstance(stored, dict):
        return stored
    kept = {}
    for name, whole in stored.items():
        value = essentials(whole, known.parts.get(name, _UNLISTED))
        says_nothing = value == known.left_out[name] if name in known.left_out else _is_empty(value)
        if not says_nothing:
            kept[name] = value
    return kept


def _is_empty(value: object) -> bool:
    return value is None or value is False or value in ("", [], {})


def digest(*stored: object) -> str:
    # A whole number is the same value whether it was typed or read back from a file.
    text = json.dumps(json.loads(json.dumps(stored, sort_keys=True), parse_int=float))
    return hashlib.sha256(text.encode()).hexdigest()


def state_of(study: Study, choices_log: ChoicesLog) -> str:
    """Return the hash of the inputs and the choices."""
    return digest(
        essentials(as_stored(study), STUDY),
        essentials(as_stored(choices_log), CHOICES_BEFORE_SCORES),
    )
