"""From format 2 to format 3. Nothing is dropped, and every hash stays as it was."""

from typing import Any


def upgrade_format_2(content: dict[str, Any]) -> None:
    """Write into the JSON what format 2 meant where the defaults have changed since."""
    study = content["study"]
    study.setdefault("validation", {})["all_pairs"] = True
    for case in study["cases"]:
        case["rules"] = 2
