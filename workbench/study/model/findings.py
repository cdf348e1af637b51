"""What a check finds, as facts, and the examiner's responses to them."""

import math
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any

CONCLUSION = "conclusion"
Value = str | int | float | tuple[str, ...]


@dataclass(frozen=True)
class Finding:
    """The `id` and the `values` are stored in responses, so their names never change.

    `remark` is wording that only explains it, and is neither stored nor compared.
    """

    id: str
    values: tuple[tuple[str, Value], ...] = ()
    remark: str = field(default="", compare=False)

    @classmethod
    def of(cls, id: str, remark: str = "", **values: Any) -> "Finding":
        return cls(id, tuple((name, _storable(values[name])) for name in sorted(values)), remark)

    def is_like(self, other: "Finding") -> bool:
        """Another computer may give other last digits."""
        ours, theirs = dict(self.values), dict(other.values)
        if (self.id, ours.keys()) != (other.id, theirs.keys()):
            return False
        return all(_is_like(value, theirs[name]) for name, value in ours.items())


def _storable(value: Any) -> Value:
    if isinstance(value, str):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return float(value) if math.isfinite(value) else str(float(value))
    return tuple(value)


def _is_like(one: Value, other: Value) -> bool:
    if isinstance(one, int | float) and isinstance(other, int | float):
        return math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-12)
    return one == other


@dataclass(frozen=True)
class Response:
    """The examiner's words on a `check`, or the CONCLUSION on a suspect.

    They hold only while the `findings` that they answer do.
    """

    questioned: str
    suspect: str
    check: str
    findings: tuple[Finding, ...]
    text: str = ""


@dataclass(frozen=True)
class OlderResponse:
    """A response as format 2 stored it: to a check's `title`, and its `finding` in words."""

    questioned: str
    suspect: str
    title: str
    finding: str
    text: str


AnyResponse = Response | OlderResponse
