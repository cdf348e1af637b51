"""The log of faults, for a user to send to whoever maintains the program."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from workbench import __version__
from workbench.gui import places

_log = logging.getLogger("workbench")


def log_path() -> Path:
    return places.data_folder() / "faults.log"


def start_log() -> None:
    _log.addHandler(logging.StreamHandler())
    with suppress(OSError):
        log_path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handler = RotatingFileHandler(
            log_path(), maxBytes=10**6, backupCount=1, encoding="utf-8", delay=True
        )
        handler.setFormatter(logging.Formatter(f"%(asctime)s {__version__} %(message)s"))
        _log.addHandler(handler)


def log_fault(where: str, error: BaseException) -> None:
    _log.error("Fault in %s", where, exc_info=error)
