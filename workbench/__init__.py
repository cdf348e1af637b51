"""Forensic Voice Workbench."""

from importlib import import_module
from typing import Any

__version__ = "3.1.0"
PRODUCT = "Forensic Voice Workbench"


__all__ = [
    "Data",
    "Question",
    "Result",
    "UserError",
    "case",
    "compare",
    "congruence",
    "copies",
    "likelihood_ratio",
    "load",
    "measure",
    "metrics",
    "open_study",
    "validate",
    "validation_plot",
]


def __getattr__(name: str) -> Any:
    """Import the API when it is first used: with pandas, it would slow every command's start."""
    if name not in __all__:
        raise AttributeError(f"module 'workbench' has no attribute {name!r}")
    homes = {
        "Question": "scores.doubts.questions",
        "UserError": "core.errors",
        "case": "api.from_sound",
        "copies": "api.from_sound",
        "measure": "api.sound",
    }
    return getattr(import_module(f"workbench.{homes.get(name, 'api.public')}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
