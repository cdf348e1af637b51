"""Keeping the embeddings of a command that was stopped, so that its next run goes on."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from workbench.api.import_choices import notice
from workbench.audio.network.embedder import Embedder
from workbench.audio.network.network import Network
from workbench.core.writing import write_file


@contextmanager
def resuming(network: Network | None, output: Path) -> Iterator[None]:
    """The embeddings lie beside the `output` only until it has been made."""
    if network is None:
        yield
        return
    path = output.with_name(f"{output.stem}.unfinished.npz")
    embedder = Embedder(network)
    # Without them, the work is only done again.
    with suppress(OSError, ValueError, LookupError, EOFError, zipfile.BadZipFile):
        earlier = np.load(io.BytesIO(path.read_bytes()), allow_pickle=False)
        embedder.restore(earlier)
    try:
        yield
    except BaseException:
        if network.embeddings:
            embedder.used = dict(network.embeddings)
            file = io.BytesIO()
            arrays: dict[str, Any] = embedder.arrays()
            np.savez(file, **arrays)
            write_file(path, file.getvalue())
            notice(f"{path} keeps the embeddings made so far, for the next run.")
        raise
    path.unlink(missing_ok=True)
