"""The examiner's responses to checks, and conclusions. Each holds for one finding only."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from workbench.study.casework.checks.check import Check
from workbench.study.model.case import Case, CaseRecording, Response

CONCLUSION = "Conclusion"


def to_check(cell: Case, check: Check) -> Response:
    """Return the blank response that a check asks for."""
    return Response(cell.questioned.label, cell.suspect.label, check.title, check.finding, "")


def to_suspect(suspect: CaseRecording, lrs: Iterable[str]) -> Response:
    """Return the blank conclusion on a suspect, whose `lrs` are as the report writes them."""
    return Response("", suspect.label, CONCLUSION, "; ".join(lrs), "")


def _is_about(one: Response, other: Response) -> bool:
    return (one.questioned, one.suspect, one.title) == (
        other.questioned,
        other.suspect,
        other.title,
    )


def latest(case: Case, asked: Response) -> Response | None:
    """Return what was last written on this point, perhaps about another finding."""
    return next((one for one in case.responses if _is_about(one, asked)), None)


def answer_to(case: Case, asked: Response) -> str:
    found = latest(case, asked)
    return found.text if found and found.finding == asked.finding else ""


def with_responses(case: Case, given: Sequence[Response]) -> Case:
    """A blank response removes the one to that finding, and leaves one to an earlier finding."""
    responses = list(case.responses)
    for new in given:
        old = latest(case, new)
        if old and (new.text or old.finding == new.finding):
            responses[responses.index(old)] = new
        elif new.text:
            responses.append(new)
    return replace(case, responses=tuple(one for one in responses if one.text))
