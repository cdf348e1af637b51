"""From a folder of the lab's sound files to measures and scores in the study."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.audio.network.embedder import Embedder
from workbench.audio.opening import channels_of, labels_in
from workbench.audio.recognisers.neural import neural
from workbench.audio.recognisers.recogniser import Recogniser
from workbench.audio.recording import Part
from workbench.core.progress import Progress, steps
from workbench.gui.audio.dialogs import PartDialog, ScoreDialog
from workbench.gui.audio.folders import remember_folder
from workbench.gui.audio.jobs import SoundJobs
from workbench.gui.audio.networks import ask_for_network
from workbench.gui.commands.imports import Imports
from workbench.gui.dialogs.files import ask_for_folder, ask_where_to_write
from workbench.gui.session import Session
from workbench.scores.source import RecordingsSource
from workbench.scores.tables.files import InputFile
from workbench.study.importing.linking import files_to_link, link_folder
from workbench.study.importing.scoring_a_study import with_scored_system
from workbench.study.model.study import Study

# The names of the lab's files, the most channels that one has, and each tier's labels.
_OpenChoices = tuple[list[str], int, dict[str, list[str]]]


def _open_choices(study: Study, folder: Path, progress: Progress) -> _OpenChoices:
    files, _ = files_to_link(study, folder)
    channels = [channels_of(path, step) for path, step in steps(list(files.values()), progress)]
    return list(files), max(channels, default=1), labels_in(files.values())


class AudioCommands:
    """`found_for_review` is called once a reviewer has said where the sound is."""

    def __init__(
        self,
        window: QWidget,
        session: Session,
        imports: Imports,
        found_for_review: Callable[[], object],
    ) -> None:
        self._window, self._session, self._imports = window, session, imports
        self._found_for_review = found_for_review
        self.jobs = SoundJobs(window, session)

    def ask_to_link(self) -> None:
        ask_for_folder(self._window, "Link a folder of recordings", self.link)

    def link(self, folder: Path) -> None:
        """A study without the lab's data starts from the folder's own recordings table."""
        session, table = self._session, folder / "recordings.csv"
        study = session.study

        def link_if_added() -> None:
            if session.study.recordings:
                self._link(folder)

        if session.review:  # a reviewer needs only to find the files
            remember_folder(study, study, folder)
            session.forget_library()
            self._found_for_review()
        elif study.recordings or study.systems or not table.is_file():
            self._link(folder)
        else:
            self._imports.show(RecordingsSource(InputFile.read(table)), link_if_added)

    def _link(self, folder: Path) -> None:
        """One channel, tier and label hold for all the lab's files."""
        study = self._session.study

        def ask(choices: _OpenChoices) -> None:
            names, channels, labels = choices
            measure = partial(self._measure, folder, names)
            if channels > 1 or labels:
                parts = (one.part for one in study.audio.recordings)
                earlier = max(parts, key=lambda one: len(one.text()), default=Part())
                PartDialog(self._window, earlier, channels, labels, measure)
            else:
                measure(Part())

        self.jobs.submit(partial(_open_choices, study, folder), ask, "Looking at the recordings")

    def _measure(self, folder: Path, names: list[str], chosen: Part) -> None:
        session, before = self._session, self._session.study

        def linked(summary: list[str]) -> None:
            remember_folder(before, session.study, folder)
            session.forget_library()
            self.jobs.tell(summary)

        parts = dict.fromkeys(names, chosen)
        work = partial(link_folder, before, folder, parts, library=session.library)
        self.jobs.edit_study(work, "Measuring the recordings", linked)

    def ask_to_score(self) -> None:
        def score(system: Recogniser, path: Path) -> None:
            session = self._session
            work = partial(with_scored_system, session.study, session.library, system, path)
            self.jobs.edit_study(work, "Scoring the recordings")

        def ask_where(system: Recogniser) -> None:
            ask_where_to_write(
                self._window,
                "Write the scores",
                system.key,
                {"csv": "CSV table"},
                partial(score, system),
            )

        def with_its_network(system: Recogniser) -> None:
            if system.needs_network:
                ask_for_network(
                    self._window,
                    self._session,
                    lambda network: ask_where(neural(Embedder(network))),
                )
            else:
                ask_where(system)

        ScoreDialog(self._window, with_its_network)
