"""From format 2 to format 3. Nothing is dropped, and every hash stays as it was."""

from typing import Any

_PROPOSITIONS = {
    "same_proposition": "The speaker in the questioned recording is the suspect.",
    "different_proposition": (
        "The speaker in the questioned recording is someone else from the relevant population."
    ),
}


def upgrade_format_2(content: dict[str, Any]) -> None:
    """Write into the JSON what format 2 meant where the defaults have changed since."""
    study = content["study"]
    study.setdefault("validation", {})["all_pairs"] = True
    for case in study["cases"]:
        case["rules"] = 2
        details = case.get("details", {})
        for notes in (details, *details.get("of_suspects", ())):
            notes |= {name: None for name, text in _PROPOSITIONS.items() if notes.get(name) == text}
