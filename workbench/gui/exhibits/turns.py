"""Letting the study's network suggest who speaks when."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.audio.marks import Mark
from workbench.audio.recording import Stretches
from workbench.audio.turns import suggested_turns
from workbench.gui.audio.networks import require_networks
from workbench.gui.dialogs.messages import tell
from workbench.gui.exhibits.current import CurrentExhibit
from workbench.pages.exhibits import voice_names
from workbench.study.importing.exhibit_files import with_marks
from workbench.study.importing.scoring_a_study import networks_needed


def ask_for_turns(parent: QWidget, current: CurrentExhibit, then: Callable[[], object]) -> None:
    """The turns of as many voices as the exhibit has rows become its marks."""
    session, exhibit = current.session, current.exhibit
    networks = networks_needed(session.study)[:1]
    if not (exhibit and current.sound and networks and session.may_change()):
        return
    recording, count = current.recording(), len(voice_names(exhibit))

    def suggest() -> None:
        work = partial(suggested_turns, session.networks[networks[0]], recording, count)
        session.worker.submit("turns", work, take, text="Telling the voices apart")

    def take(turns: tuple[Stretches, ...]) -> None:
        now = current.exhibit
        if now is None or (now.sha256, now.voices) != (exhibit.sha256, exhibit.voices):
            session.said.emit("The marks were changed meanwhile, so no turns were suggested.")
            return
        # A name that was typed for other marks may not fit these.
        marks = [
            Mark(*times, f"Voice {at}") for at, voice in enumerate(turns, 1) for times in voice
        ]
        current.edit(with_marks(now, marks))
        then()
        session.said.emit(
            "These turns are suggestions. Hear each with →, and correct it by number."
        )

    start = partial(require_networks, parent, session, networks, suggest)
    if exhibit.marked_voices:
        question = (
            f"Suggested turns will replace the marks of {exhibit.name}. Undo brings them back."
        )
        tell(parent, question, {"Replace the marks": start, "Cancel": None}, cautious=True)
    else:
        start()
