"""From chosen or dropped files to the dialogs that import them, one after another."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QDialog, QWidget

from workbench.core.errors import UserError
from workbench.core.progress import Progress, steps
from workbench.gui.dialogs.case import CaseDialog
from workbench.gui.dialogs.files import ask_for_file, ask_for_files, ask_for_folder
from workbench.gui.dialogs.importing.recordings_dialog import RecordingsDialog
from workbench.gui.dialogs.importing.scores_dialog import ImportDialog
from workbench.gui.dialogs.messages import tell
from workbench.gui.session import Session
from workbench.scores.embeddings.formats import holds_embeddings
from workbench.scores.embeddings.packing import embeddings_source
from workbench.scores.source import RecordingsSource, Source
from workbench.scores.tables.files import InputFile
from workbench.study.casework.new_case import systems_by_preference
from workbench.study.importing.case_material import CaseTable, is_case_table
from workbench.study.importing.plan import Imported, ImportPlan
from workbench.study.importing.proposal import first_plan, kind_of
from workbench.study.model.study import Study
from workbench.study.storage.selection import Selection

Read = TypeVar("Read")
Waiting = list[Source | RecordingsSource | CaseTable]


def _as_table(study: Study, file: InputFile) -> RecordingsSource | CaseTable:
    source = RecordingsSource(file)
    return CaseTable(source) if is_case_table(study, source) else source


def _embeddings(paths: list[Path]) -> Waiting:
    """Files of one kind from one folder are one system's. An npz file or a folder is whole."""
    systems: dict[object, list[Path]] = {}
    for path in paths:
        is_part = path.suffix.lower() in (".ark", ".npy", ".vmf")
        systems.setdefault((path.parent, path.suffix) if is_part else path, []).append(path)
    return [embeddings_source(files) for files in systems.values()]


def _sorted_out(study: Study, paths: list[Path], progress: Progress) -> Waiting:
    """Put the recordings table first, and give one key to all the score files.

    A new case reports the system of its first file, so the preferred system's file comes first.
    """
    files = [InputFile.read(path) for path in paths if not holds_embeddings(path)]
    kinds = {file: kind_of(study.parsed.files, file) for file, _ in steps(files, progress)}
    keys = [file for file in files if kinds[file] == "key"]
    scores = [file for file in files if kinds[file] == "scores"]
    if keys and not scores:
        raise UserError(
            f"{keys[0].name} is a key: it has labels but no scores. Add it together with its "
            "scores."
        )
    preferred = systems_by_preference(study)
    scores.sort(
        key=lambda file: preferred.index(file.stem) if file.stem in preferred else len(preferred)
    )
    tables: Waiting = [_as_table(study, file) for file in files if kinds[file] == "recordings"]
    return (
        tables
        + _embeddings(list(filter(holds_embeddings, paths)))
        + [Source(file, keys[0] if len(keys) == 1 else None) for file in scores]
    )


class Imports:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session

    def ask_for_scores(self, *, for_case: bool = False) -> None:
        title = "Add case scores" if for_case else "Add scores, with their key or recordings table"
        ask_for_files(self._window, title, partial(self.add, for_case=for_case))

    def ask_for_a_new_case(self) -> None:
        def add(paths: list[Path]) -> None:
            self._session.look(case=None, selection=Selection())  # or they would join that case
            self.add(paths, for_case=True)

        ask_for_files(self._window, "Add the new case's scores", add)

    def ask_for_embeddings(self, *, folder: bool) -> None:
        def add(paths: list[Path]) -> None:
            self._submit(lambda _: [embeddings_source(paths)], partial(self._next, False))

        if folder:
            ask_for_folder(self._window, "Add a folder of embeddings", lambda path: add([path]))
        else:
            ask_for_files(self._window, "Add one system's embeddings", add)

    def ask_for_recordings(self, *, for_case: bool = False) -> None:
        def read(path: Path) -> None:
            if for_case:
                self._submit(lambda _: RecordingsSource(InputFile.read(path)), self._show_for_case)
            else:
                self._submit(
                    lambda _: [_as_table(self._session.study, InputFile.read(path))],
                    partial(self._next, False),
                )

        title = "Add the case's recordings table" if for_case else "Add the recordings table"
        ask_for_file(self._window, title, read)

    def _show_for_case(self, source: RecordingsSource) -> None:
        self.show(CaseTable(source, self._session.document.view.case))

    def add(self, paths: list[Path], *, for_case: bool = False) -> None:
        if not self._session.may_change():
            return
        self._submit(
            partial(_sorted_out, self._session.study, paths), partial(self._next, for_case)
        )

    def show(
        self,
        what: ImportPlan | RecordingsSource | CaseTable,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """Open the dialog for one file, and call `then` once the user is done with it."""
        window, session = self._window, self._session
        open_dialogs: list[QDialog] = []

        def watch(dialog: QDialog) -> None:
            open_dialogs.append(dialog)
            dialog.finished.connect(lambda: closed(dialog))

        def closed(dialog: QDialog) -> None:
            open_dialogs.remove(dialog)
            if not open_dialogs:
                then()

        def imported(outcome: Imported) -> None:
            if outcome.new_case:
                watch(CaseDialog(window, session, outcome.study, outcome.new_case))
            else:
                session.edit(outcome.study)
            session.said.emit(outcome.summary[0])

        if isinstance(what, ImportPlan):
            watch(ImportDialog(window, session, what, imported))
        elif isinstance(what, RecordingsSource):
            watch(RecordingsDialog(window, session, what, session.edit))
        elif case := session.study.case(what.case) or session.case:
            watch(RecordingsDialog(window, session, what.source, session.edit, case))
        else:
            tell(
                window,
                f"{what.file.name} lists none of the lab's scored recordings, so it looks like a "
                "case's own table. Add it together with that case's scores.",
            )

    def _submit(self, work: Callable[[Progress], Read], done: Callable[[Read], object]) -> None:
        session, opened = self._session, self._session.opened

        def if_still_open(result: Read) -> None:
            if session.opened == opened:
                done(result)

        session.worker.submit("import", work, if_still_open, text="Reading the files", kept=True)

    def _next(self, for_case: bool, waiting: Waiting) -> None:
        """A case's own table waits for that case's scores, if any came with it."""
        if not waiting:
            return
        first = next((one for one in waiting if not isinstance(one, CaseTable)), waiting[0])
        table = next((one.source for one in waiting if isinstance(one, CaseTable)), None)
        before = self._session.study

        def then() -> None:
            study = self._session.study
            if study == before:
                self._session.said.emit(f"{first.file.name} was not imported.")
            # The dialog may have taken a waiting file as its key, its other class or its table.
            taken = set(study.files()) - {*before.files(), first.file}
            self._next(
                for_case, [one for one in waiting if one is not first and one.file not in taken]
            )

        if not isinstance(first, Source):
            self.show(first, then)
            return
        source, case = first, self._session.document.view.case

        def propose(_: Progress) -> ImportPlan:
            plan = replace(first_plan(before, source, case), case_recordings=table)
            return replace(plan, purpose="case", case=case) if for_case else plan

        self._submit(propose, lambda plan: self.show(plan, then))
