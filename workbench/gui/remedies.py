"""The buttons that settle an error."""

from collections.abc import Callable
from functools import partial

from workbench.core.errors import UserError
from workbench.gui.commands.needs import has_model
from workbench.gui.session import Session
from workbench.study.methods.registry import METHODS
from workbench.study.model.audio import BAND

# For the setting that would settle an error: each button's text, and the command behind it.
_EDIT = {"Edit the case…": "edit_case"}
_EXHIBITS = {"Open Exhibits": "prepare_exhibits"}
_REMEDIES = {
    "scores": {"Add scores…": "add_scores"},
    "unscored": {"Score the recordings…": "score", "Add scores…": "add_scores"},
    "case": _EDIT,
    "matching": _EDIT,
    "suspect_speaker": _EDIT,
    "case_scores": {"Add case scores…": "add_case_scores"},
    "link": {"Link a folder of recordings…": "link"},
    "table": {"Add a recordings table…": "add_recordings"},
    "linked": {
        "Add a recordings table…": "add_recordings",
        "Each group is a different person": "accept_linked",
    },
    "to_run": {"Export comparisons to run…": "export_to_run"},
    "compute": {"Compute": "compute"},
    "exhibits": _EXHIBITS,
    "no_exhibits": {"Add sound files…": "add_exhibits"},
    "earlier_sound": {"Open the linked sound as exhibits": "earlier_sound"},
    "unmeasured": {"Measure the exhibits": "score_case"},
}


def remedies_for(error: UserError, session: Session) -> dict[str, Callable[[], object]]:
    commands, case = _REMEDIES.get(error.setting, {}), session.case
    if case and case.exhibits:
        if commands is _EDIT:
            commands = _EXHIBITS
        elif error.setting in ("unmeasured", "case_scores") and has_model(session):
            commands = {"Score the case": "score_case"}
    remedies: dict[str, Callable[[], object]] = {
        text: partial(session.requested.emit, command) for text, command in commands.items()
    }
    if case and error.setting == "band":
        remedies["Do not match on the band"] = partial(
            session.edit_case, unmatched=(*case.unmatched, BAND)
        )
    if method := METHODS.get(error.instead):
        remedies[f"Report the plain {method.kind} LR"] = partial(
            session.edit_case, method=method.key, basis="plain"
        )
    return remedies
