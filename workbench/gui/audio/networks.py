"""Asking for a speaker network's file, once for as long as the window is open."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.audio.network.network import Network, NetworkFile, open_network
from workbench.gui.dialogs.files import ask_for_file
from workbench.gui.dialogs.messages import tell
from workbench.gui.session import Session
from workbench.scores.doubts.questions import Question

_FILES = "ONNX networks (*.onnx);;All files (*)"


class Networks:
    """Those that are `opened` keep their embeddings, also after work was cancelled."""

    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session
        self.opened: dict[NetworkFile, Network] = {}

    def ask(self, chosen: Callable[[Network], object], expected: NetworkFile | None = None) -> None:
        def read(path: Path, family: str) -> Network | Question:
            try:
                return open_network(path, family, expected)
            except Question as question:
                return question

        def take(path: Path, outcome: Network | Question) -> None:
            if isinstance(outcome, Network):
                chosen(self.opened.setdefault(expected or outcome.file, outcome))
                return
            replies = {text: partial(start, path, key) for key, text in outcome.options.items()}
            tell(self._window, str(outcome), {**replies, "Cancel": None})

        def start(path: Path, family: str = "") -> None:
            self._session.worker.submit(
                "audio",
                lambda _: read(path, family),
                partial(take, path),
                text=f"Opening {path.name}",
            )

        title = f"Find the network {expected.name}" if expected else "Choose the speaker network"
        ask_for_file(self._window, title, start, _FILES)

    def require(self, needed: Sequence[NetworkFile], then: Callable[[], object]) -> None:
        if missing := [file for file in needed if file not in self.opened]:
            self.ask(lambda _: self.require(needed, then), missing[0])
        else:
            then()
