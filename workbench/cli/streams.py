"""Standard output and error, which on Windows may lack a character or not be there at all."""

import codecs
import ctypes
import errno
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from workbench import PRODUCT
from workbench.core.errors import UserError

_PLAINER = {"−": "-", "≤": "<=", "≥": ">=", "✓": "+", "✗": "x", "→": "->", "∞": "inf", "≈": "~"}


def _plainer(error: UnicodeError) -> tuple[str, int]:
    """A number must stay readable. A letter that the pipe lacks is kept, as its escape."""
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    return _PLAINER.get(letter) or letter.encode(
        "ascii", "backslashreplace"
    ).decode(), error.start + 1


def error_log() -> Path:
    return Path(click.get_app_dir(PRODUCT, roaming=False), "errors.log")


def prepare_streams() -> bool:
    """Tell whether there is a console. Without one, errors go to the `error_log`."""
    has_console = sys.stderr is not None
    if sys.stdout is None:
        sys.stdout = io.StringIO()
    if not has_console:
        sys.stderr = io.StringIO()
        with suppress(OSError):
            error_log().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            sys.stderr = error_log().open("w", encoding="utf-8", buffering=1)
    codecs.register_error("plainer", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainer")
    return has_console


def show_in_a_box(text: str) -> None:
    """Use Windows' own box, because the error may be that Qt cannot start."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, PRODUCT, 0x10)


@contextmanager
def writing_results() -> Iterator[None]:
    """Turn a full disk under standard output into a message."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        # Python would try the unwritten rest once more as it exits.
        sys.stdout = io.StringIO()
        raise UserError(
            f"The output could not be written, and is incomplete: {error.strerror}.",
            advice="Free some space, or send it to another disk.",
        ) from error
