"""The rows of the case dialog: one for each recording, with what is known of it."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QCompleter, QLineEdit, QWidget

from workbench.gui.widgets.parts import line_edit, small_button, tip
from workbench.scores.tables.text import clean
from workbench.study.casework.case_recordings import Described
from workbench.study.model.case import CaseRecording, block_of

MOST_LISTED = 2000


def typed_or_listed(name: str, options: list[str], text: str, width: int) -> QComboBox:
    box = QComboBox(
        editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, minimumContentsLength=width
    )
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setAccessibleName(name)
    box.addItems(options[:MOST_LISTED])
    box.setCurrentIndex(-1)
    box.setEditText(text)
    # Completing in place would silently turn a typed K1 into K10.
    completer = box.completer()
    assert completer
    completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    return box


def set_hint(field: QWidget, text: str) -> None:
    line = field.lineEdit() if isinstance(field, QComboBox) else field
    assert isinstance(line, QLineEdit)
    line.setPlaceholderText(text)


@dataclass(frozen=True)
class RowSide:
    """`title` begins each field's name. `options` are the recordings on offer."""

    title: str
    options: list[str]
    unknown_speaker: str


class RecordingRow:
    def __init__(
        self,
        side: RowSide,
        recording: CaseRecording,
        *,
        combined: bool,
        remove: Callable[["RecordingRow"], object],
    ) -> None:
        self._side, self._typed = side, dict(recording.values)
        self._is_new = not recording.name
        self.name = typed_or_listed("", side.options, recording.name, 20)
        self.speaker = line_edit("", recording.speaker)
        self.values: dict[str, QComboBox] = {}
        self.combined = QCheckBox("Same speaker as above")
        self.combined.setChecked(combined)
        self.combined.setToolTip(
            tip(
                "Declare that this recording and the one above are of one speaker. They get one LR."
            )
        )
        self.remove = small_button("×", "Remove this recording", lambda: remove(self))
        self.name.editTextChanged.connect(self._forget)

    def add_column(self, column: str, options: list[str]) -> None:
        self.values[column] = typed_or_listed("", options, self._typed.get(column, ""), 9)

    def widgets(self) -> list[QWidget]:
        return [self.name, self.speaker, *self.values.values(), self.combined, self.remove]

    def number(self, place: int, count: int) -> None:
        """Name the fields after the row's `place` among the `count` rows of its side."""
        ending = f" {place + 1}" if place else ""
        fields = {"recording": self.name, "speaker": self.speaker, **self.values}
        for what, field in fields.items():
            field.setAccessibleName(f"{self._side.title} {what}{ending}")
        self.combined.setAccessibleName(f"Combine {self._side.title.lower()}{ending}")
        self.remove.setAccessibleName(f"Remove {self._side.title.lower()}{ending}")
        self.combined.setVisible(place > 0)
        self.remove.setVisible(count > 1)

    def show_known(self, known: Described) -> None:
        set_hint(self.speaker, next(iter(known.speakers), self._side.unknown_speaker))
        for column, field in self.values.items():
            set_hint(field, known.values[column] or "not given")

    def recording(self) -> CaseRecording:
        typed = {column: clean(field.currentText()) for column, field in self.values.items()}
        values = tuple((column, text) for column, text in typed.items() if text)
        return CaseRecording(clean(self.name.currentText()), clean(self.speaker.text()), values)

    def _forget(self) -> None:
        """What was typed for the row's earlier recording must not pass to another."""
        if not self._is_new:
            self._is_new = True
            self.speaker.clear()
            self.combined.setChecked(False)
            for field in self.values.values():
                field.clearEditText()


def blocks_of(rows: list[RecordingRow]) -> list[CaseRecording]:
    groups: list[list[CaseRecording]] = []
    for row in rows:
        if not groups or not row.combined.isChecked():
            groups.append([])
        groups[-1].append(row.recording())
    return [block_of(members) for members in groups]
