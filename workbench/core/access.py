"""Giving a new file the access rights of the one that it will replace."""

import ctypes
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

_ACCESS_LIST = 4  # DACL_SECURITY_INFORMATION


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
