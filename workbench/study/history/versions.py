"""The version of a case's report. A changed report never takes one that was issued."""

import re

from workbench.study.history.queries import AnyEntry, History, of_other_cases
from workbench.study.model.case import Case
from workbench.study.model.study import Study

_LAST_NUMBER = re.compile(r"\d+$")


def superseded(history: History, state: str, study: Study, case: Case) -> list[AnyEntry]:
    """Return the entries of the case's final reports that the study has changed since.

    An edit that was undone counts, as the history that a report prints has it.
    """
    others, found, is_changed = of_other_cases(history, study, case), [], False
    for entry in reversed(history):
        is_changed = is_changed or entry.state != state or entry.kind == "listening"
        issued = entry.issued
        if is_changed and issued and issued.case and not issued.is_draft and entry not in others:
            found.append(entry)
    return found[::-1]


def unused_version(typed: str, superseded: list[AnyEntry]) -> str:
    """Return the version that was typed or, if that is spent, the next one that is not."""
    version, spent = typed, {entry.issued.version for entry in superseded if entry.issued}
    while version in spent:
        number = _LAST_NUMBER.search(version)
        version = f"{version[: number.start()]}{int(number[0]) + 1}" if number else f"{version}-2"
    return version
