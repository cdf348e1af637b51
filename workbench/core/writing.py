"""Writing a file so that a crash or a full disk never damages what was there."""

import ctypes
import hashlib
import os
import shutil
import stat
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from workbench.core.errors import UserError

_ACCESS_LIST = 4  # DACL_SECURITY_INFORMATION


class Protected(UserError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path.name} is write-protected, so it was not replaced.",
            advice="Choose another name.",
        )


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a stream whose contents take the place of `path` only once they are all on disk."""
    target = path.resolve()
    prefix = f".{hashlib.sha256(os.fsencode(target.name)).hexdigest()[:12]}-"
    draft = target.with_name(f"{prefix}{uuid.uuid4().hex[:12]}.tmp")
    try:
        if _is_protected(target):
            raise Protected(path)
        # Only a crash leaves a draft, and it may hold a whole confidential study.
        for abandoned in target.parent.glob(f"{prefix}*.tmp"):
            _remove(abandoned)
        with draft.open("x+b") as stream:
            if target.exists():
                copy_access(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        raise UserError(
            f"{path.name} could not be written: {error.strerror or error}. Nothing was changed. "
            "Close the file if another program has it open, free some space, or choose another "
            "folder."
        ) from error
    finally:
        _remove(draft)


def _is_protected(path: Path) -> bool:
    """Renaming over a file needs only the folder's permission, so the file's must be asked."""
    if not path.is_file():
        return False
    return not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def write_file(path: Path, data: bytes) -> None:
    with replacing(path) as stream:
        stream.write(data)


def copy_access(source: Path, target: Path) -> None:
    """A confidential study must not become readable by being saved again.

    A drive that has no access rights, such as a memory stick, has none to lose.
    """
    if sys.platform == "win32":
        copy_access_list(ctypes.WinDLL("advapi32"), source, target)
    else:
        with suppress(OSError):
            shutil.copystat(source, target)  # on Linux, with the access list


def copy_access_list(windows: Any, source: Path, target: Path) -> None:
    size = ctypes.c_uint32()
    windows.GetFileSecurityW(str(source), _ACCESS_LIST, None, 0, ctypes.byref(size))
    rights = ctypes.create_string_buffer(size.value)
    if windows.GetFileSecurityW(str(source), _ACCESS_LIST, rights, size, ctypes.byref(size)):
        windows.SetFileSecurityW(str(target), _ACCESS_LIST, rights)
