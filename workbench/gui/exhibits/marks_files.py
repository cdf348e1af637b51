"""Importing an exhibit's marks from a file, and exporting them as a TextGrid."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.audio.marks import Mark, MarksFile, read_marks
from workbench.core.errors import UserError
from workbench.core.wording import counted, listed, quoted
from workbench.core.writing import write_file
from workbench.gui.dialogs.base import Dialog
from workbench.gui.dialogs.files import ANY_FILE, ask_for_file, ask_where_to_write
from workbench.gui.exhibits.current import CurrentExhibit
from workbench.gui.widgets.layouts import column, form
from workbench.gui.widgets.parts import Choice
from workbench.study.importing.exhibit_files import as_textgrid, with_few_voices

_MARKS_FILES = f"Marks (*.TextGrid *.textgrid *.rttm *.txt);;{ANY_FILE}"
_Reading = Callable[[str, float], Sequence[Mark]]


def ask_to_import(parent: QWidget, current: CurrentExhibit) -> None:
    session, exhibit = current.session, current.exhibit
    if exhibit is None or not session.may_change():
        return

    def take(file: MarksFile, read: _Reading) -> None:
        marked = with_few_voices(exhibit, read(exhibit.name, exhibit.seconds), file.path)
        current.edit(marked)
        marks = counted(len(marked.marks), "mark")
        session.said.emit(f"Imported {marks}, in the place of any others. Choose the voice anew.")

    def open_file(path: Path) -> None:
        try:
            file = read_marks(path)
            try:
                take(file, file.voices_in)
            except UserError as error:
                if error.setting != "tier":
                    raise
                TierDialog(parent, file, partial(take, file))
        except UserError as error:
            session.failed.emit(error)

    ask_for_file(parent, f"Import the marks of {exhibit.name}", open_file, _MARKS_FILES)


class TierDialog(Dialog):
    def __init__(self, parent: QWidget, file: MarksFile, take: Callable[[_Reading], None]) -> None:
        super().__init__(parent, "Which tier says who speaks?", "Import")
        options: dict[_Reading, str] = {}
        for tier, marks in file.tiers.items():
            labels = listed(
                [quoted(label) for label in dict.fromkeys(one.label for one in marks)], 3
            )
            options[partial(file.marks_for, tier=tier)] = f"{tier}: {labels or 'empty'}"
        if file.time_axis:
            options[file.tiers_as_voices] = "Each tier is one voice"
        self._take, self.tier = take, Choice("Tier").offer(options, None)
        self.tier.setPlaceholderText("Choose…")
        self.show_with(column(form({"&Tier": self.tier})), 480)

    def finish(self) -> None:
        if self.tier.value is None:
            raise UserError("Choose a tier.")
        self._take(self.tier.value)


def ask_to_export(parent: QWidget, current: CurrentExhibit) -> None:
    session, exhibit = current.session, current.exhibit
    if exhibit is None or not exhibit.marks:
        session.said.emit("There are no marks to export.")
        return

    def write(path: Path) -> None:
        session.write(path, lambda _: write_file(path, as_textgrid(exhibit).encode()))

    kind = {"TextGrid": "Praat TextGrid"}
    ask_where_to_write(parent, "Export the marks", Path(exhibit.name).stem, kind, write)
