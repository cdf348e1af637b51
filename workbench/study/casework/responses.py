"""The examiner's responses to checks, and conclusions. Each holds for its findings only."""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

from workbench.study.casework.checks.check import Check
from workbench.study.casework.phrasebook import phrasebook
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.findings import CONCLUSION, AnyResponse, Finding, OlderResponse, Response

_FORMAT_2 = "checks-format-2"
# What format 2 wrote around and between the findings of one check.
_JOINTS = re.compile(
    "For this case the method does not meet the lab's acceptance criteria:"
    "|Left out, with their comparisons:| and |[;. ]"
)


# Findings that later releases made more exact, with the id that each had in release 3.0.
_IDS_IN_3_0 = {
    "other_exhibit_earlier": "other_speech_earlier",
    "recipe_shared": "scoring_changed",
    "table_added": "recordings_changed",
}
_VALUES_SINCE_3_0 = ("questioned_block", "known_block")


def to_check(cell: Case, check: Check) -> Response:
    """Return the blank response that a check asks for."""
    return Response(cell.questioned.label, cell.suspect.label, check.id, check.findings)


def to_suspect(suspect: CaseRecording, lrs: Mapping[str, float | None]) -> Response:
    """Return the blank conclusion on a suspect, who has these LRs by questioned recording."""
    findings = (
        Finding.of("no_lr", questioned=name)
        if lr is None
        else Finding.of("lr", questioned=name, lr=lr)
        for name, lr in lrs.items()
    )
    return Response("", suspect.label, CONCLUSION, tuple(findings))


def check_of(response: AnyResponse) -> str:
    if isinstance(response, Response):
        return response.check
    titles = phrasebook(_FORMAT_2).titles
    return next((check for check in titles if titles[check] == response.title), response.title)


def latest(case: Case, asked: AnyResponse) -> AnyResponse | None:
    """Return what was last written on this point, perhaps about other findings."""
    on_the_pair = case.responses_by_pair.get((asked.questioned, asked.suspect), ())
    return next((one for one in on_the_pair if check_of(one) == check_of(asked)), None)


def answers(response: AnyResponse, asked: Response) -> bool:
    if isinstance(response, OlderResponse):
        return _were_worded_as(_as_in_3_0(asked.findings), response.finding)
    return any(
        len(response.findings) == len(findings)
        and all(map(Finding.is_like, response.findings, findings))
        for findings in (asked.findings, _as_in_3_0(asked.findings))
    )


def _as_in_3_0(findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
    """The same facts in more detail need no new response."""
    earlier: list[Finding] = []
    for finding in findings:
        values = tuple(pair for pair in finding.values if pair[0] not in _VALUES_SINCE_3_0)
        then = replace(finding, id=_IDS_IN_3_0.get(finding.id, finding.id), values=values)
        if then == finding or then not in earlier:
            earlier.append(then)
    return tuple(earlier)


def _were_worded_as(findings: tuple[Finding, ...], text: str) -> bool:
    book = phrasebook(_FORMAT_2)
    for finding in findings:
        if finding.id not in book.findings or (sentence := book.sentence(finding)) not in text:
            return False
        text = text.replace(sentence, "", 1)
    return not _JOINTS.sub("", text)


def answer_to(case: Case, asked: Response) -> str:
    response = latest(case, asked)
    return response.text if response and answers(response, asked) else ""


def alike(case: Case, asked: Sequence[Response]) -> list[list[Response]]:
    """Group the cells with one answer so far, in which a check found the same but for numbers."""
    groups: dict[Hashable, list[Response]] = {}
    for response in asked:
        findings = frozenset(map(_without_numbers, response.findings))
        key = response.check, findings, answer_to(case, response)
        groups.setdefault(key, []).append(response)
    return list(groups.values())


def _without_numbers(finding: Finding) -> Finding:
    values = (pair for pair in finding.values if not isinstance(pair[1], int | float))
    return Finding(finding.id, tuple(values))


def with_responses(case: Case, given: Sequence[Response]) -> Case:
    """A blank response removes the one to those findings, and leaves one to earlier findings."""
    responses = list(case.responses)
    for new in given:
        old = latest(case, new)
        if new.text == answer_to(case, new):
            continue
        if old:
            responses[responses.index(old)] = new
        else:
            responses.append(new)
    return replace(case, responses=tuple(one for one in responses if one.text))
