"""From a folder of sound files to measures and scores in the study."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from workbench.audio.folder import labels_in
from workbench.audio.recognisers.recogniser import Recogniser
from workbench.audio.recording import Part, channels_of
from workbench.core.errors import UserError
from workbench.core.progress import Progress
from workbench.gui.audio.dialogs import PartDialog, ScoreDialog
from workbench.gui.audio.folders import remember_folder
from workbench.gui.commands.imports import Imports
from workbench.gui.dialogs.case import CaseDialog
from workbench.gui.dialogs.files import ask_for_files, ask_for_folder, ask_where_to_write
from workbench.gui.dialogs.messages import tell
from workbench.gui.session import Session
from workbench.scores.source import RecordingsSource
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.text import clean
from workbench.study.casework.new_case import blank_case
from workbench.study.importing.linking import Measured, files_to_link, link_folder, measured
from workbench.study.importing.scoring_a_study import with_scored_case, with_scored_system
from workbench.study.importing.scoring_files import require_own_names
from workbench.study.model.edits import with_case
from workbench.study.model.study import Study

Outcome = tuple[Study, list[str]]
Parts = dict[str, Part]
_MOST_LINES_SHOWN = 6


@dataclass(frozen=True)
class _Choice:
    """What one dialog asks, for the recordings with these `names`."""

    what: str
    names: tuple[str, ...]
    channels: int
    labels: dict[str, list[str]]


def _open_choices(of_lab: Mapping[str, Path], of_cases: Mapping[str, Path]) -> list[_Choice]:
    """One choice holds for the lab's files. In a case's, the speaker may be anywhere."""
    groups = {"All the lab's files": of_lab} | {
        name: {name: path} for name, path in of_cases.items()
    }
    choices = (
        _Choice(
            what,
            tuple(own),
            max(map(channels_of, own.values()), default=1),
            labels_in(own.values()),
        )
        for what, own in groups.items()
    )
    return [one for one in choices if one.channels > 1 or one.labels]


def _earlier_part(study: Study, names: Collection[str]) -> Part:
    parts = (one.part for audio in study.audios for one in audio.recordings if one.name in names)
    return max(parts, key=lambda own: len(own.text()), default=Part())


class AudioCommands:
    def __init__(self, window: QWidget, session: Session, imports: Imports) -> None:
        self._window, self._session, self._imports = window, session, imports

    def ask_to_link(self) -> None:
        ask_for_folder(self._window, "Link a folder of recordings", self.link)

    def link(self, folder: Path) -> None:
        """A study with nothing in it starts from the folder's own recordings table."""
        study, table = self._session.study, folder / "recordings.csv"

        def link_if_added() -> None:
            if self._session.study.recordings:
                self._link(folder)

        if study.recordings or study.systems or not table.is_file():
            self._link(folder)
        else:
            source = RecordingsSource(InputFile.read(table))
            self._imports.show(source, link_if_added)

    def _link(self, folder: Path) -> None:
        session = self._session

        def measure(chosen: Parts) -> None:
            before = session.study

            def linked(found: Outcome) -> None:
                remember_folder(before, found[0], folder)
                session.forget_library()
                self._take(before, found)

            self._submit(
                partial(link_folder, before, folder, chosen), linked, "Measuring the recordings"
            )

        if session.review:  # a reviewer needs only to find the files
            remember_folder(session.study, session.study, folder)
            session.forget_library()
        else:
            study = session.study
            self._with_parts(lambda: _open_choices(*files_to_link(study, folder)), study, measure)

    def _with_parts(
        self, find: Callable[[], list[_Choice]], earlier: Study, go_on: Callable[[Parts], object]
    ) -> None:
        def ask(parts: Parts, waiting: list[_Choice]) -> None:
            if not waiting:
                go_on(parts)
                return
            one, *rest = waiting
            PartDialog(
                self._window,
                one.what,
                _earlier_part(earlier, one.names),
                one.channels,
                one.labels,
                lambda chosen: ask(parts | dict.fromkeys(one.names, chosen), rest),
            )

        self._submit(lambda _: find(), partial(ask, {}), "Looking at the recordings")

    def ask_to_score(self) -> None:
        def score(system: Recogniser, path: Path) -> None:
            study = self._session.study
            work = partial(with_scored_system, study, self._session.library, system, path)
            self._submit(work, partial(self._take, study), "Scoring the recordings")

        def ask_where(system: Recogniser) -> None:
            ask_where_to_write(
                self._window,
                "Write the scores",
                system.key,
                {"csv": "CSV table"},
                partial(score, system),
            )

        ScoreDialog(self._window, ask_where)

    def ask_for_a_new_case(self) -> None:
        def complete(paths: list[Path]) -> None:
            if len(paths) > 1:
                self._new_case(paths)
            else:  # the other side may be in another folder
                title = f"Choose the recordings to compare with {paths[0].name}"
                ask_for_files(self._window, title, lambda more: self._new_case([*paths, *more]))

        ask_for_files(self._window, "Choose the case's questioned and known recordings", complete)

    def _new_case(self, paths: list[Path]) -> None:
        session, study = self._session, self._session.study
        files = {clean(path.name): path for path in paths}

        def look() -> list[_Choice]:
            if len(files) < len(paths):
                raise UserError("Two of these files have one name. Rename one.")
            names = [one.name for one in study.audio.recordings]
            require_own_names(
                files, names, {one.name: one.hashes for one in study.audio.recordings}.get
            )
            return _open_choices({}, files)

        def measure(parts: Parts) -> None:
            self._submit(partial(measured, files, parts), name_them, "Measuring the recordings")

        def name_them(found: Measured) -> None:
            if found.skipped:
                raise UserError(" ".join(found.skipped))
            case = replace(blank_case(study), audio=found.audio)
            for folder in {path.parent for path in paths}:
                remember_folder(study, with_case(study, None, case), folder)
            session.forget_library()
            dialog = CaseDialog(self._window, session, session.study, case)
            if any(system.model for system in study.systems):
                dialog.accepted.connect(self.score_case)

        self._with_parts(look, Study(), measure)

    def score_case(self) -> None:
        study, case = self._session.study, self._session.case
        if case:
            self._submit(
                partial(with_scored_case, study, self._session.library, case),
                partial(self._take, study),
                "Scoring the case",
            )

    def _submit(
        self, work: Callable[[Progress], Any], done: Callable[[Any], object], text: str
    ) -> None:
        def guarded(result: object) -> None:
            try:
                done(result)
            except UserError as error:
                self._session.failed.emit(error)

        self._session.worker.submit("audio", work, guarded, text=text)

    def _take(self, before: Study, found: Outcome) -> None:
        study, summary = found
        if self._session.study != before:
            raise UserError(
                "The study was edited meanwhile, so this result was not added. Start it again."
            )
        self._session.edit(study)
        shown, rest = summary[:_MOST_LINES_SHOWN], summary[_MOST_LINES_SHOWN:]
        more = [f"The details have {len(rest):,} more."] if rest else []
        tell(self._window, "\n\n".join([*shown, *more]), details="\n".join(rest))
