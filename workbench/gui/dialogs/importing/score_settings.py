"""The controls for every choice in a score file's import."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QScrollArea, QToolButton, QWidget

from workbench.core.wording import counted
from workbench.gui.dialogs.files import ask_for_file
from workbench.gui.dialogs.importing.preview_dialog import Settings, encoding_choice, show_encoding
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, holding, refill, row
from workbench.gui.widgets.parts import Choice, Elided, button, line_edit, literal, small_button
from workbench.scores.roles import MATRIX_ROLES
from workbench.scores.source import SCALE_NAMES
from workbench.scores.tables.files import InputFile
from workbench.study.importing.plan import PURPOSE_NAMES, ImportPlan, meaning_in
from workbench.study.importing.preview import Preview

_DIRECTIONS = {
    None: "Higher means same (ask if in doubt)",
    False: "Higher means same",
    True: "Lower means same: distances",
}
_BACKENDS = {"": "Cosine", "adapted": "Adapted to the background speakers"}
_MOST_PIECES = 8
_SIDES = {None: "As proposed", False: "As in the file", True: "Swapped"}
_LAYOUTS = {False: "One comparison a row", True: "Matrix: questioned rows, known columns"}
_NOT_OF_EMBEDDINGS = (
    "scale", "direction", "layout", "sheet", "encoding", "sides", "repeats", "key", "label",
    "different",
)  # fmt: skip


class Importing(Protocol):
    session: Session
    plan: ImportPlan

    def change(self, **changes: object) -> None: ...
    def change_source(self, **changes: object) -> None: ...
    def change_meaning(self, **changes: object) -> None: ...
    def change_layout(self, matrix: bool) -> None: ...
    def choose_encoding(self, encoding: str) -> None: ...
    def choose_recordings(self, file: InputFile | None) -> None: ...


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
        self._clear.setEnabled(file is not None)


class NamePieces(QScrollArea):
    """The pieces of one recording's name, of which one may be its speaker."""

    def __init__(self, chosen: Callable[[int | None], object]) -> None:
        super().__init__(widgetResizable=True)
        self._chosen, self._line = chosen, row(spacing=2)
        self._pieces: list[tuple[str, int]] = []
        self._buttons: list[QToolButton] = []
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setWidget(holding(row(self._line, STRETCH)))
        self.setFixedHeight(3 * self.fontMetrics().height() + 6)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_pieces(self, pieces: list[tuple[str, int]], chosen: int | None) -> None:
        if pieces != self._pieces:
            self._pieces = pieces
            self._buttons = [
                self._button(field, *piece) for field, piece in enumerate(pieces[:_MOST_PIECES], 1)
            ]
            refill(self._line, self._buttons)
        for field, piece_button in enumerate(self._buttons, 1):
            piece_button.setChecked(field == chosen)

    def _button(self, field: int, piece: str, speakers: int) -> QToolButton:
        made: QToolButton = small_button(
            f"{literal(piece[:14])}\n{counted(speakers, 'speaker')}",
            f"Field {field} of the names gives {counted(speakers, 'speaker')}",
            lambda: self._chosen(field if made.isChecked() else None),
        )
        made.setCheckable(True)
        return made


class ScoreSettings(Settings):
    """A setting that does not apply is greyed, and keeps its place."""

    def __init__(self, dialog: Importing) -> None:
        self._dialog, session = dialog, dialog.session
        change, source, meaning = dialog.change, dialog.change_source, dialog.change_meaning
        self.purpose = Choice("Use as", lambda value: change(purpose=value))
        self.name = line_edit("System name")
        self.name.textEdited.connect(lambda text: change(name=text.strip()))
        self.system = Choice("System", lambda value: change(system=value))
        self.case = Choice("Case", lambda value: change(case=value))
        self.part = Choice("System in the file", lambda value: source(part=value))
        self.scale = Choice(
            "Scale",
            lambda value: meaning(scale=value),
            "A raw score is any value that is not a calibrated LR.",
        )
        self.direction = Choice("Direction", lambda value: meaning(lower_is_same=value))
        self.backend = Choice(
            "Back end",
            lambda value: meaning(backend=value),
            "Adapting learns from the background speakers how one voice varies between recordings.",
        )
        self.sheet = Choice("Sheet", lambda value: source(sheet=value, roles=()))
        self.layout = Choice("Layout", dialog.change_layout)
        self.encoding = encoding_choice(dialog.choose_encoding)
        self.sides = Choice(
            "Sides",
            lambda value: source(swap_sides=value),
            "Swap the sides if the file has the known recordings where the questioned ones belong.",
        )
        self.repeats = QCheckBox("Use each pair's mean score")
        self.repeats.clicked.connect(lambda on: source(average_repeats=on))
        self.recordings = FileField("Recordings table", dialog.choose_recordings, session)
        self.key = FileField("Key", lambda file: source(key=file), session)
        self.different = FileField(
            "Different-speaker scores", lambda file: source(different=file), session
        )
        self.pieces = NamePieces(lambda field: meaning(speaker_field=field))
        self.pattern = line_edit("Speaker pattern", hint="a regular expression")
        self.pattern.textEdited.connect(lambda text: meaning(speaker_pattern=text))
        self.label = line_edit("Same-speaker label", hint="for labels such as H0 and H1")
        self.label.textEdited.connect(lambda text: source(same_label=text.strip()))
        groups: list[dict[str, tuple[str, QWidget]]] = [
            {
                "purpose": ("Use as", self.purpose),
                "name": ("Name", self.name),
                "system": ("System", self.system),
                "case": ("Case", self.case),
                "part": ("Take", self.part),
                "scale": ("Scale", self.scale),
                "backend": ("Back end", self.backend),
            },
            {
                "direction": ("Direction", self.direction),
                "sides": ("Sides", self.sides),
                "layout": ("Layout", self.layout),
                "sheet": ("Sheet", self.sheet),
                "encoding": ("Encoding", self.encoding),
                "repeats": ("Repeats", self.repeats),
            },
            {
                "pieces": ("Speaker in name", self.pieces),
                "recordings": ("Recordings table", self.recordings),
                "key": ("Key file", self.key),
                "pattern": ("Speaker pattern", self.pattern),
                "label": ("Same-speaker label", self.label),
                "different": ("Different-speaker file", self.different),
            },
        ]
        self.fields = {name: field for group in groups for name, field in group.items()}
        self.groups = tuple(map(tuple, groups))

    def show(self, shown: Preview | None) -> None:
        plan, study = self._dialog.plan, self._dialog.session.study
        source, meaning = plan.source, meaning_in(study, plan)
        parts, sheets = (shown.parts, shown.sheets) if shown else ([], [])
        self.purpose.offer(PURPOSE_NAMES, plan.purpose)
        self.system.offer(study.system_names, None if plan.sets_meaning else plan.system)
        self.case.offer([case.name for case in study.cases], plan.case, "A new case")
        whole = "Every system in the file" if plan.purpose == "system" else "The system's own part"
        self.part.offer({"": whole, **{part: part for part in parts if part}}, source.part)
        self.scale.offer(SCALE_NAMES, meaning.scale)
        self.direction.offer(_DIRECTIONS, meaning.lower_is_same)
        self.backend.offer(_BACKENDS, meaning.backend if source.holds_embeddings else None)
        self.sheet.offer(sheets, source.sheet)
        self.sheet.setPlaceholderText("Choose a sheet" if len(sheets) > 1 else "")
        self.layout.offer(_LAYOUTS, shown.roles == MATRIX_ROLES if shown else None)
        show_encoding(self.encoding, shown.table if shown else None, source.encoding)
        self.sides.offer(_SIDES, source.swap_sides)
        self.repeats.setChecked(source.average_repeats)
        case, table = study.case(plan.case), plan.recordings
        if plan.purpose == "case":
            table = plan.case_recordings or (case.recordings if case else None)
        self.recordings.show_file(table.file if table else None)
        self.key.show_file(source.key)
        self.different.show_file(source.different)
        self.pieces.show_pieces(shown.pieces if shown else [], meaning.speaker_field)
        _show_text(self.name, plan.name)
        _show_text(self.pattern, meaning.speaker_pattern)
        _show_text(self.label, source.same_label)
        self._enable(len(parts) > 1, len(sheets) > 1)

    def _enable(self, has_parts: bool, has_sheets: bool) -> None:
        plan, study = self._dialog.plan, self._dialog.session.study
        is_new = plan.replacing is None
        applies = dict.fromkeys(("scale", "direction", "pieces", "pattern"), plan.sets_meaning) | {
            "purpose": is_new and bool(study.systems),
            "name": plan.sets_meaning and not (is_new and has_parts and not plan.source.part),
            "system": is_new and not plan.sets_meaning,
            "case": is_new and plan.purpose == "case",
            "part": has_parts,
            "sheet": has_sheets,
            "backend": plan.sets_meaning and plan.source.holds_embeddings,
        }
        if plan.source.holds_embeddings:
            applies |= dict.fromkeys(_NOT_OF_EMBEDDINGS, False)
        for name, is_on in applies.items():
            self.fields[name][1].setEnabled(is_on)


def _show_text(field: QLineEdit, text: str) -> None:
    if field.text().strip() != text.strip():  # or typing would lose its place
        field.setText(text)
