"""Writing a file so that a crash or a full disk never damages what was there."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from workbench.core.errors import UserError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a stream whose contents take the place of `path` only once they are all on disk."""
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex[:12]}.tmp")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                # A confidential study must not become readable by being saved again.
                with suppress(OSError):
                    shutil.copymode(target, draft)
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
        with suppress(OSError):
            draft.unlink()


def write_file(path: Path, data: bytes) -> None:
    with replacing(path) as stream:
        stream.write(data)
