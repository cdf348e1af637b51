"""Failures that users read. Any other exception is a fault in the program."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


class UserError(Exception):
    """A failure whose message names the cause and the remedy.

    `setting` names the choice that would settle it. The command line turns that into an option,
    and the window into a control or a button. `advice` is for the operator: a report prints the
    `cause` alone. `instead` is the key of a method whose plain LR a refused case can have.
    """

    def __init__(self, cause: str, setting: str = "", advice: str = "", instead: str = "") -> None:
        super().__init__(f"{cause} {advice}" if advice else cause)
        self.cause, self.setting, self.advice, self.instead = cause, setting, advice, instead


class InputError(UserError):
    """A file cannot be read as it stands."""


class Undefined(UserError):
    """The data cannot support a result."""

    def introduced(self, opening: str = "") -> "Undefined":
        """Return a copy, without the traceback and its arrays, whose cause follows `opening`."""
        return Undefined(f"{opening} {self.cause}".strip(), self.setting, self.advice, self.instead)


def attempt(
    function: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Value | Undefined:
    """Return the result, or the reason why there is none, so that other results can go on."""
    try:
        return function(*args, **kwargs)
    except Undefined as reason:
        return reason.introduced()
