"""From a folder of sound files to measures and scores in the study."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from workbench.audio.folder import strays_beside, strays_text
from workbench.audio.opening import channels_of, labels_in
from workbench.audio.recognisers.recogniser import Recogniser
from workbench.audio.recording import Part
from workbench.core.errors import UserError
from workbench.core.progress import Progress, part, steps
from workbench.core.wording import listed
from workbench.gui.audio.dialogs import PartDialog, ScoreDialog
from workbench.gui.audio.folders import remember_folder
from workbench.gui.commands.imports import Imports
from workbench.gui.dialogs.case import CaseDialog
from workbench.gui.dialogs.files import ask_for_files, ask_for_folder, ask_where_to_write
from workbench.gui.dialogs.messages import Replies, tell
from workbench.gui.session import Session
from workbench.scores.source import RecordingsSource
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.text import clean
from workbench.study.casework.new_case import blank_case
from workbench.study.importing.linking import Measured, files_to_link, link_folder, measured
from workbench.study.importing.scoring_a_study import (
    outdated_systems,
    with_lab_scored_again,
    with_scored_case,
    with_scored_system,
)
from workbench.study.importing.scoring_files import require_own_names
from workbench.study.model.audio import Audio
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


def _open_choices(
    of_lab: Mapping[str, Path], of_cases: Mapping[str, Path], progress: Progress
) -> list[_Choice]:
    """One choice holds for the lab's files. In a case's, the speaker may be anywhere."""
    paths = [*of_lab.values(), *of_cases.values()]
    channels = {path: channels_of(path, step) for path, step in steps(paths, progress)}
    groups = {"All the lab's files": of_lab} | {
        name: {name: path} for name, path in of_cases.items()
    }
    choices = (
        _Choice(
            what,
            tuple(files),
            max((channels[path] for path in files.values()), default=1),
            labels_in(files.values()),
        )
        for what, files in groups.items()
    )
    return [one for one in choices if one.channels > 1 or one.labels]


def _earlier_part(study: Study, names: Collection[str]) -> Part:
    parts = (one.part for audio in study.audios for one in audio.recordings if one.name in names)
    return max(parts, key=lambda one: len(one.text()), default=Part())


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

            def linked(outcome: Outcome) -> None:
                remember_folder(before, outcome[0], folder)
                session.forget_library()
                self._take(before, outcome)

            self._submit(
                partial(link_folder, before, folder, chosen), linked, "Measuring the recordings"
            )

        if session.review:  # a reviewer needs only to find the files
            remember_folder(session.study, session.study, folder)
            session.forget_library()
        else:
            study = session.study
            self._with_parts(
                lambda step: _open_choices(*files_to_link(study, folder), step), study, measure
            )

    def _with_parts(
        self,
        find: Callable[[Progress], list[_Choice]],
        earlier: Study,
        go_on: Callable[[Parts], object],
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

        self._submit(find, partial(ask, {}), "Looking at the recordings")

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
        ask_for_files(
            self._window, "Choose the case's questioned and known recordings", self._gather
        )

    def _gather(self, paths: list[Path]) -> None:
        if len(paths) > 1:
            self._new_case(paths)
        else:  # the other side may be in another folder
            title = f"Choose the recordings to compare with {paths[0].name}"
            ask_for_files(self._window, title, lambda more: self._new_case([*paths, *more]))

    def _new_case(self, paths: list[Path]) -> None:
        session, study = self._session, self._session.study
        files = {clean(path.name): path for path in paths}

        def look(progress: Progress) -> list[_Choice]:
            if len(files) < len(paths):
                raise UserError("Two of these files have one name. Rename one.")
            names = [one.name for one in study.audio.recordings]
            require_own_names(
                files, names, {one.name: one.hashes for one in study.audio.recordings}.get
            )
            return _open_choices({}, files, progress)

        def measure(parts: Parts) -> None:
            self._submit(
                partial(measured, files, parts), tell_of_faults, "Measuring the recordings"
            )

        def tell_of_faults(selection: Measured) -> None:
            usable = [files[one.name] for one in selection.audio.recordings]
            remarks = [*selection.remarks(), *strays_text(strays_beside(paths))]
            if not usable:
                raise UserError(" ".join(remarks))
            go_on = {"Go on": partial(name_them, selection.audio)}
            if len(usable) == 1:
                go_on = {"Choose another file…": partial(self._gather, usable)}
            if remarks:
                self._tell(remarks, {**go_on, "Cancel": None})
            else:
                name_them(selection.audio)

        def name_them(audio: Audio) -> None:
            case = replace(blank_case(study), audio=audio)
            for folder in {path.parent for path in paths}:
                remember_folder(study, with_case(study, None, case), folder)
            session.forget_library()
            dialog = CaseDialog(self._window, session, session.study, case)
            if any(system.model for system in study.systems):
                dialog.accepted.connect(self.score_case)

        self._with_parts(look, Study(), measure)

    def score_case(self) -> None:
        study, case, library = self._session.study, self._session.case, self._session.library
        if case is None:
            return

        def with_the_lab(progress: Progress) -> Outcome:
            renewed, of_lab = with_lab_scored_again(study, library, part(progress, 0, 0.6))
            renewed_case = renewed.case(case.name) or case
            scored, of_case = with_scored_case(
                renewed, library, renewed_case, part(progress, 0.6, 1)
            )
            return scored, list(dict.fromkeys([*of_lab, *of_case]))

        def start(work: Callable[[Progress], Outcome]) -> None:
            self._submit(work, partial(self._take, study), "Scoring the case")

        if outdated := outdated_systems(study):
            tell(
                self._window,
                f"An earlier release scored the lab with {listed(outdated)}, in another way, so "
                "new scores would not match.\n\nThe lab can be scored again now, and then this "
                "case. The validation will change, and any other case must be scored again. Undo "
                "brings the earlier scores back.",
                {"Score the lab again": partial(start, with_the_lab), "Cancel": None},
            )
        else:
            start(partial(with_scored_case, study, library, case))

    def _submit(
        self, work: Callable[[Progress], Any], done: Callable[[Any], object], text: str
    ) -> None:
        def guarded(result: object) -> None:
            try:
                done(result)
            except UserError as error:
                self._session.failed.emit(error)

        self._session.worker.submit("audio", work, guarded, text=text)

    def _take(self, before: Study, outcome: Outcome) -> None:
        study, summary = outcome
        if self._session.study != before:
            raise UserError(
                "The study was edited meanwhile, so this result was not added. Start it again."
            )
        self._session.edit(study)
        self._tell(summary)

    def _tell(self, summary: list[str], replies: Replies | None = None) -> None:
        shown, rest = summary[:_MOST_LINES_SHOWN], summary[_MOST_LINES_SHOWN:]
        more = [f"The details have {len(rest):,} more."] if rest else []
        tell(self._window, "\n\n".join([*shown, *more]), replies, details="\n".join(rest))
