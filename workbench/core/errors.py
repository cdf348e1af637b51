"""Failures that users read. Any other exception is a fault in the program."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from workbench.core.name_marking import AS_THEY_ARE, Names, Wording

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


class UserError(Exception):
    """A failure whose message names the cause and the remedy.

    `setting` names the choice that would settle it. The command line turns that into an option,
    and the window into a control or a button. `advice` is for the operator: a report prints the
    cause alone, so one that has a name in it is given as a Wording. `instead` is the key of a
    method whose plain LR a refused case can have.
    """

    def __init__(
        self, cause: str | Wording, setting: str = "", advice: str = "", instead: str = ""
    ) -> None:
        self._cause, self.setting, self.advice, self.instead = cause, setting, advice, instead
        self.cause = self.worded(AS_THEY_ARE)
        super().__init__(f"{self.cause} {advice}" if advice else self.cause)

    def worded(self, names: Names) -> str:
        return self._cause if isinstance(self._cause, str) else self._cause(names)


class InputError(UserError):
    """A file cannot be read as it stands."""


class Undefined(UserError):
    """The data cannot support a result."""

    def introduced(self, opening: str = "") -> "Undefined":
        """Return a copy, without the traceback and its arrays, whose cause follows `opening`."""
        cause = self._cause

        def wording(names: Names) -> str:
            return f"{opening} {cause if isinstance(cause, str) else cause(names)}".strip()

        return Undefined(wording, self.setting, self.advice, self.instead)


def attempt(
    function: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Value | Undefined:
    """Return the result, or the reason why there is none, so that other results can go on."""
    try:
        return function(*args, **kwargs)
    except Undefined as reason:
        return reason.introduced()
