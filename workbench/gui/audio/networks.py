"""Finding a speaker network's file. This computer remembers where it was, so it is chosen once."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from workbench.audio.network.network import Network, NetworkFile, open_network
from workbench.core.errors import UserError
from workbench.gui.dialogs.files import ask_for_file
from workbench.gui.dialogs.messages import tell
from workbench.gui.session import Session
from workbench.scores.doubts.questions import Question

_FILES = "ONNX speaker networks (*.onnx);;All files (*)"


def _setting(file: NetworkFile) -> str:
    return f"networks/{file.sha256[:24]}"


def ask_for_network(
    parent: QWidget,
    session: Session,
    chosen: Callable[[Network], object],
    expected: NetworkFile | None = None,
) -> None:
    """Take the `expected` network from where it was, and ask only if it is not there."""

    def read(path: Path, family: str) -> Network | UserError:
        try:
            return open_network(path, family, expected)
        except UserError as refusal:
            return refusal

    def take(path: Path, outcome: Network | UserError) -> None:
        if isinstance(outcome, Network):
            QSettings().setValue(_setting(outcome.file), str(path.resolve()))
            chosen(session.networks.setdefault(expected or outcome.file, outcome))
        elif isinstance(outcome, Question):
            replies = {text: partial(start, path, key) for key, text in outcome.options.items()}
            tell(parent, str(outcome), {**replies, "Cancel": None})
        else:
            tell(parent, str(outcome), {"Choose the file…": ask, "Cancel": None}, warning=True)

    def start(path: Path, family: str = "") -> None:
        session.worker.submit(
            "network",
            lambda _: read(path, family),
            partial(take, path),
            text=f"Opening {path.name}",
        )

    def ask() -> None:
        title = (
            f"Find the speaker network {expected.name}"
            if expected
            else "Choose the speaker network"
        )
        ask_for_file(parent, title, start, _FILES)

    if expected and (place := QSettings().value(_setting(expected))):
        start(Path(str(place)))
    else:
        ask()


def require_networks(
    parent: QWidget, session: Session, needed: Sequence[NetworkFile], then: Callable[[], object]
) -> None:
    if missing := [file for file in needed if file not in session.networks]:
        ask_for_network(
            parent, session, lambda _: require_networks(parent, session, needed, then), missing[0]
        )
    else:
        then()
