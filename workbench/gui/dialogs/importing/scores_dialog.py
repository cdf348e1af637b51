"""Importing a score file, or changing how one was imported."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QGroupBox,
    QScrollArea,
    QToolButton,
    QWidget,
)

from workbench.core.errors import UserError
from workbench.core.wording import counted
from workbench.gui.dialogs.files import ask_for_file
from workbench.gui.dialogs.importing.preview_dialog import COLUMNS_SHOWN, PreviewDialog
from workbench.gui.dialogs.importing.recordings_dialog import RecordingsDialog
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, form, holding, refill, row
from workbench.gui.widgets.parts import (
    Choice,
    Elided,
    button,
    label,
    line_edit,
    literal,
    small_button,
)
from workbench.scores.doubts.questions import Question, with_answer
from workbench.scores.proposing import column_roles, propose_roles
from workbench.scores.roles import MATRIX_ROLES
from workbench.scores.source import SCALE_NAMES, RecordingsSource
from workbench.scores.tables.files import InputFile
from workbench.scores.vocabulary import ROLE_NAMES
from workbench.study.importing.corrections import Corrects
from workbench.study.importing.plan import PURPOSE_NAMES, Imported, ImportPlan
from workbench.study.importing.preview import Preview, preview

_DIRECTIONS = {
    None: "Higher means same (ask if in doubt)",
    False: "Higher means same",
    True: "Lower means same: distances",
}
_BACKENDS = {"": "Cosine", "adapted": "Adapted to the background speakers"}
_MOST_PIECES = 8
_SIDES = {None: "As proposed", False: "As in the file", True: "Swapped"}
_LAYOUTS = {False: "One comparison a row", True: "Matrix: questioned rows, known columns"}


class FileField(QWidget):
    def __init__(
        self, name: str, chosen: Callable[[InputFile | None], object], session: Session
    ) -> None:
        super().__init__()
        self._name = Elided()

        def read(path: Path) -> None:
            dialog = self.window()
            assert isinstance(dialog, QDialog)
            dialog.finished.connect(lambda: session.worker.withdraw("file"))
            session.worker.submit(
                "file", lambda _: InputFile.read(path), chosen, text=f"Reading {path.name}"
            )

        self.choose = button("Choose…", lambda: ask_for_file(self, name, read))
        self.choose.setAccessibleName(f"Choose: {name}")
        self.choose.setAutoDefault(False)  # once a file is chosen, Enter imports
        self._clear = small_button("×", f"Remove: {name}", lambda: chosen(None))
        self.setLayout(row(self._name, self._clear, self.choose, grow=self._name))

    def show_file(self, file: InputFile | None) -> None:
        self._name.setText(file.name if file else "none")
        self._clear.setVisible(file is not None)


class ImportDialog(PreviewDialog[Imported]):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        plan: ImportPlan,
        imported: Callable[[Imported], object],
    ) -> None:
        super().__init__(parent, session, f"Import {plan.source.file.name}")
        if not plan.source.holds_embeddings:  # a plan may take its meaning from another system
            plan = replace(plan, meaning=replace(plan.meaning, backend=""))
        self.plan, self._imported = plan, imported
        self._shown: Preview | None = None
        self.ok.setText("Apply" if plan.replacing else "Import")

        self.purpose = Choice("Use as", lambda value: self._change(purpose=value))
        self.name = line_edit("System name", plan.name)
        self.name.textEdited.connect(lambda text: self._change(name=text.strip()))
        self.system = Choice("System", lambda value: self._change(system=value))
        self.case = Choice("Case", lambda value: self._change(case=value))
        self.part = Choice("System in the file", lambda value: self._change_source(part=value))
        self.scale = Choice(
            "Scale",
            lambda value: self._change_meaning(scale=value),
            "A raw score is any value that is not a calibrated LR.",
        )
        self.direction = Choice(
            "Direction", lambda value: self._change_meaning(lower_is_same=value)
        )
        self.backend = Choice(
            "Back end",
            lambda value: self._change_meaning(backend=value),
            "Adapting learns from the background speakers how one voice varies between recordings.",
        )
        self.sheet = Choice("Sheet", lambda value: self._change_source(sheet=value, roles=()))
        self.shape = Choice("Layout", self._change_layout)
        self.sides = Choice(
            "Sides",
            lambda value: self._change_source(swap_sides=value),
            "Swap the sides if the file has the known recordings where the questioned ones belong.",
        )
        self.average = QCheckBox("Use the mean of a pair's different scores")
        self.average.clicked.connect(lambda on: self._change_source(average_repeats=on))
        self.supersede = self.buttons.addButton(
            "&Replace the earlier file", QDialogButtonBox.ButtonRole.ActionRole
        )
        self.supersede.setAutoDefault(False)
        self.supersede.clicked.connect(self._supersede)
        self._scores = form(
            {
                "&Use as": self.purpose,
                "&Name": self.name,
                "S&ystem": self.system,
                "&Case": self.case,
                "&Take": self.part,
                "&Scale": self.scale,
                "D&irection": self.direction,
                "&Back end": self.backend,
                "Sid&es": self.sides,
                "Repeats": self.average,
            }
        )

        self.recordings = FileField("Recordings table", self._choose_recordings, session)
        self.key = FileField("Key", lambda file: self._change_source(key=file), session)
        self.different = FileField(
            "Different-speaker scores", lambda file: self._change_source(different=file), session
        )
        self._pieces = row(spacing=2)
        self.pieces = QScrollArea(widgetResizable=True)
        self.pieces.setFrameShape(QScrollArea.Shape.NoFrame)
        self.pieces.setWidget(holding(row(self._pieces, STRETCH)))
        self.pieces.setFixedHeight(3 * self.fontMetrics().height() + 6)
        self.pieces.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pattern = line_edit(
            "Speaker pattern",
            plan.meaning.speaker_pattern,
            "a regular expression, if no piece fits",
        )
        self.pattern.textEdited.connect(lambda text: self._change_meaning(speaker_pattern=text))
        self.same_label = line_edit(
            "Same-speaker label", plan.source.same_label, "only for labels such as H0 and H1"
        )
        self.same_label.textEdited.connect(
            lambda text: self._change_source(same_label=text.strip())
        )
        self._labels = form(
            {
                "Key file": self.key,
                "Speaker in name": self.pieces,
                "Speaker &pattern": self.pattern,
                "Same-speaker &label": self.same_label,
                "Different-speaker file": self.different,
            }
        )
        self._table_title = label(wrap=False)
        self._labels.insertRow(0, self._table_title, self.recordings)
        groups = [QGroupBox("Scores"), QGroupBox("Speakers and labels, where the file has none")]
        for group, fields in zip(groups, (self._scores, self._labels), strict=True):
            group.setLayout(column(fields, STRETCH, margin=8))
        sides = row(*groups)
        sides.setStretch(0, 4)
        sides.setStretch(1, 5)
        top = row(
            label("The first rows, as read", "strong", wrap=False),
            STRETCH,
            self.encoding,
            self.sheet,
            self.shape,
        )
        self.show_with(column(top, self.rows, sides, self.summary, grow=self.summary), 960, 620)
        self._change()

    def finish(self) -> None:
        assert self.outcome
        self._imported(self.outcome)

    def _change(self, **changes: Any) -> None:
        if changes.keys() & {"purpose", "system", "case"}:
            changes["supersedes"] = None
        self.plan = replace(self.plan, **changes)
        self.supersede.hide()
        self._show_choices()
        self.preview(partial(preview, self.session.study, self.plan), self._show_preview)

    def answer(self, question: Question, answer: str) -> None:
        table = self.plan.case_recordings
        if question.of_table and table:
            self._change(
                case_recordings=replace(
                    table, answers=with_answer(table.answers, question.topic, answer)
                )
            )
        else:
            self._change_source(
                answers=with_answer(self.plan.source.answers, question.topic, answer)
            )

    def choose_encoding(self, encoding: str) -> None:
        if table := self.plan.case_recordings:
            self.plan = replace(self.plan, case_recordings=replace(table, encoding=encoding))
        self._change_source(encoding=encoding)

    def _supersede(self) -> None:
        if self._shown and isinstance(self._shown.outcome, Corrects):
            self._change(supersedes=self._shown.outcome.earlier)

    def _change_source(self, **changes: Any) -> None:
        self._change(source=replace(self.plan.source, **changes))

    def _change_meaning(self, **changes: Any) -> None:
        self._change(meaning=replace(self.plan.meaning, **changes))

    def _change_layout(self, matrix: bool) -> None:
        if self._shown and (table := self._shown.table):
            listed = column_roles(table) if table.header else propose_roles(table)
            self._change_source(roles=MATRIX_ROLES if matrix else listed)

    def _change_role(self, at: int, role: str) -> None:
        assert self._shown
        roles = self.plan.source.roles or self._shown.roles
        self._change_source(roles=(*roles[:at], role, *roles[at + 1 :]))

    def _choose_recordings(self, file: InputFile | None) -> None:
        if self.plan.purpose == "case":
            self._change(case_recordings=file and RecordingsSource(file))
            return
        if file is None:
            self._change(recordings=None)
            return
        RecordingsDialog(
            self,
            self.session,
            RecordingsSource(file),
            lambda study: self._change(recordings=study.recordings),
        )

    def _show_choices(self) -> None:
        plan, study = self.plan, self.session.study
        new, editing = plan.purpose == "system", plan.replacing is not None
        owns_meaning = new or (editing and plan.purpose == "validation")
        inherited = plan.system in study.system_names and not owns_meaning
        meaning = study.system(plan.system).meaning if inherited else plan.meaning
        parts = self._shown.parts if self._shown else []
        self.purpose.offer(PURPOSE_NAMES, plan.purpose).setEnabled(
            bool(study.systems) and not editing
        )
        self.system.offer(study.system_names, plan.system).setEnabled(not editing)
        self.case.offer([case.name for case in study.cases], plan.case, "A new case").setEnabled(
            not editing
        )
        self.part.offer(
            {
                "": "Every system in the file" if new else "The part named like the system",
                **{part: part for part in parts if part},
            },
            plan.source.part,
        )
        self.scale.offer(SCALE_NAMES, meaning.scale)
        self.direction.offer(_DIRECTIONS, meaning.lower_is_same)
        self.backend.offer(_BACKENDS, meaning.backend)
        self._scores.setRowVisible(self.backend, plan.source.holds_embeddings)
        self.sides.offer(_SIDES, plan.source.swap_sides)
        self.average.setChecked(plan.source.average_repeats)
        for field in (self.scale, self.direction, self.backend, self.pieces, self.pattern):
            field.setEnabled(owns_meaning)
        self._scores.setRowVisible(
            self.name, owns_meaning and (editing or len(parts) < 2 or bool(plan.source.part))
        )
        self._scores.setRowVisible(self.system, not owns_meaning)
        self._scores.setRowVisible(self.case, plan.purpose == "case")
        self._scores.setRowVisible(self.part, len(parts) > 1)
        for fields, unused in (
            (self._scores, (self.scale, self.direction, self.sides, self.average)),
            (self._labels, (self.key, self.same_label, self.different)),
        ):
            for widget in unused:
                fields.setRowVisible(widget, not plan.source.holds_embeddings)
        case, table = study.case(plan.case), plan.recordings
        if self.plan.purpose == "case":
            table = plan.case_recordings or (case.recordings if case else None)
        self._table_title.setText(
            "The case's own table" if self.plan.purpose == "case" else "Recordings table"
        )
        self.recordings.show_file(table.file if table else None)
        self.key.show_file(plan.source.key)
        self.different.show_file(plan.source.different)

    def _show_preview(self, shown: Preview) -> None:
        before, self._shown = self._shown, shown
        self._show_choices()
        self.sheet.offer(shown.sheets, self.plan.source.sheet).setVisible(len(shown.sheets) > 1)
        self.sheet.setPlaceholderText("Choose a sheet")
        matrix = shown.roles == MATRIX_ROLES
        embeddings = self.plan.source.holds_embeddings
        self.shape.offer(_LAYOUTS, matrix).setVisible(not embeddings)
        self.show_encoding(shown.table, self.plan.source.encoding)
        if before is None or (before.table, before.roles == MATRIX_ROLES) != (shown.table, matrix):
            self.roles = [
                Choice(f"Role of column {at + 1}", partial(self._change_role, at)).offer(
                    ROLE_NAMES, role
                )
                for at, role in enumerate(
                    () if matrix or embeddings else shown.roles[:COLUMNS_SHOWN]
                )
            ]
            self.rows.show_table(shown.table, self.roles)
        if before is None or before.pieces != shown.pieces:
            self.piece_buttons = [
                self._piece_button(field, *piece)
                for field, piece in enumerate(shown.pieces[:_MOST_PIECES], start=1)
            ]
            refill(self._pieces, self.piece_buttons)
        for field, piece_button in enumerate(self.piece_buttons, start=1):
            piece_button.setChecked(field == self.plan.meaning.speaker_field)
        self.supersede.setVisible(isinstance(shown.outcome, Corrects))
        if isinstance(shown.outcome, UserError):
            self.refuse(shown.outcome)
        elif earlier := self.plan.supersedes:
            self.offer(
                shown.outcome,
                [f"This replaces the earlier {earlier.file.name}.", *shown.outcome.summary],
            )
        else:
            self.offer(shown.outcome, shown.outcome.summary)

    def _piece_button(self, field: int, piece: str, speakers: int) -> QToolButton:
        def toggle() -> None:
            self._change_meaning(
                speaker_field=None if field == self.plan.meaning.speaker_field else field
            )

        made = small_button(
            f"{literal(piece[:14])}\n{counted(speakers, 'speaker')}",
            f"Field {field} of the names gives {counted(speakers, 'speaker')}",
            toggle,
        )
        made.setCheckable(True)
        made.setAutoRaise(False)
        return made
