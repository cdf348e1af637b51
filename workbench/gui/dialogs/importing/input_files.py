"""The study's input files, to change how one is read or to remove it."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from workbench.charts.sheet import Sheet
from workbench.gui.dialogs.base import Dialog
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, row
from workbench.gui.widgets.parts import button
from workbench.gui.widgets.table import DataTable
from workbench.scores.source import RecordingsSource
from workbench.study.importing.case_material import CaseTable
from workbench.study.importing.plan import ImportPlan, imports_of, without_import
from workbench.study.model.edits import with_case, with_recordings

Input = ImportPlan | RecordingsSource | CaseTable


class InputFilesDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, reimport: Callable[[Input], object]
    ) -> None:
        super().__init__(parent, "Input files", None)
        self._session, self._reimport = session, reimport
        self._inputs: list[Input] = []
        self.table = DataTable(session, "Input files")
        self.table.setSelectionMode(DataTable.SelectionMode.SingleSelection)
        self.table.doubleClicked.connect(self._change)
        self.change = button("&Change import choices…", self._change)
        self.remove = button("&Remove", self._remove)
        session.changed.connect(self._list)
        self._list()
        tools = row(self.change, self.remove, STRETCH, self.table.menu_button())
        self.show_with(column(self.table, tools), 860, 460)

    def _list(self) -> None:
        study = self._session.study
        plans = imports_of(study)
        rows = [
            (
                " + ".join(file.name for file in plan.source.files),
                plan.system,
                plan.case or plan.purpose,
                " + ".join(file.sha256 for file in plan.source.files),
            )
            for plan in plans
        ]
        self._inputs = [*plans]
        if study.recordings:
            self._inputs.append(study.recordings)
            rows.append(
                (study.recordings.file.name, "", "recordings table", study.recordings.file.sha256)
            )
        for case in study.cases:
            if table := case.recordings:
                self._inputs.append(CaseTable(table, case.name))
                rows.append((table.file.name, "", f"recordings of {case.name}", table.file.sha256))
        self.table.show_sheet(
            Sheet.of_text(("File", "System", "Used for", "SHA-256"), rows), [0] if rows else []
        )

    def _chosen(self) -> Input | None:
        return next((self._inputs[at] for at in self.table.selected()), None)

    def _change(self) -> None:
        if chosen := self._chosen():
            self.accept()
            self._reimport(chosen)

    def _remove(self) -> None:
        if isinstance(chosen := self._chosen(), ImportPlan):
            self._session.edit_if_loadable(lambda study: without_import(study, chosen))
        elif isinstance(chosen, CaseTable) and (case := self._session.study.case(chosen.case)):
            self._session.edit(with_case(self._session.study, case, replace(case, recordings=None)))
        elif chosen:
            self._session.edit_if_loadable(lambda study: with_recordings(study, None))
