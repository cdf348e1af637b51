"""Failures that users read. Any other exception is a fault in the program."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


class UserError(Exception):
    """A failure whose message names the cause and the remedy.

    `setting` names the choice that would settle it. The command line turns that into an option,
    and the window into a control or a button.
    """

    def __init__(self, message: str, setting: str = "") -> None:
        super().__init__(message)
        self.setting = setting


class InputError(UserError):
    """A file cannot be read as it stands."""


class Undefined(UserError):
    """The data cannot support a result."""


def attempt(
    function: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Value | Undefined:
    """Return the result, or the reason why there is none, so that other results can go on."""
    try:
        return function(*args, **kwargs)
    except Undefined as reason:
        return Undefined(str(reason), reason.setting)  # without the traceback and its arrays
