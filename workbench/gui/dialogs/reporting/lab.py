"""What stands on every report: the lab's name and logo, and the systems' versions."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QWidget

from workbench.core.errors import UserError
from workbench.core.writing import write_file
from workbench.gui import lab
from workbench.gui.dialogs.base import Dialog
from workbench.gui.dialogs.files import ask_for_file, ask_where_to_write
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, form, row
from workbench.gui.widgets.parts import (
    Choice,
    button,
    label,
    line_edit,
    set_text,
    small_button,
    text_edit,
)
from workbench.report.statement.wording import LANGUAGES, language_of, shipped_wording
from workbench.scores.tables.files import InputFile
from workbench.study.model.study import Letterhead, SystemNote


class LabDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Your lab")
        self._session = session
        head = lab.with_letterhead(session.study).letterhead
        self.user = line_edit("Your name", session.document.user)
        self.name = line_edit("Name of the lab", head.lab)
        self.paper = Choice("Paper").offer(("A4", "Letter"), head.paper)
        self._picture = QLabel()
        self._remove = small_button("×", "Remove the logo", lambda: self._show_logo(None))
        choose = button("Choose…", lambda: ask_for_file(self, "Choose the logo", self._read_logo))
        choose.setAutoDefault(False)
        self.declaration = text_edit(
            "Declaration", head.declaration, "What the examiner declares by signing a statement"
        )
        self.wordings = _Wordings(self, head.wordings)
        fields: dict[str, QWidget | QLayout] = {
            "&Your name": self.user,
            "&Name of the lab": self.name,
            "Logo": row(self._picture, self._remove, STRETCH, choose),
            "&Paper": self.paper,
            "&Declaration": self.declaration,
            "Statement's wording": self.wordings.layout,
        }
        note = label(
            "This computer remembers these for later studies. The history records your name with "
            "everything that you do.",
            "muted",
        )
        self._show_logo(head.logo)
        self.show_with(column(form(fields), note), 680)

    def _read_logo(self, path: Path) -> None:
        try:
            self._show_logo(lab.read_logo(path))
        except UserError as error:
            set_text(self.problem, str(error))

    def _show_logo(self, logo: InputFile | None) -> None:
        self._logo, picture = logo, QPixmap()
        if logo and picture.loadFromData(logo.data):
            smooth = Qt.TransformationMode.SmoothTransformation
            self._picture.setPixmap(
                picture.scaled(200, 48, Qt.AspectRatioMode.KeepAspectRatio, smooth)
            )
        else:
            self._picture.setText("none")
        self._remove.setEnabled(logo is not None)
        self.problem.hide()

    def finish(self) -> None:
        session = self._session
        head = Letterhead(
            lab=self.name.text().strip(),
            logo=self._logo,
            paper=self.paper.value,
            declaration=self.declaration.toPlainText().strip(),
            wordings=self.wordings.files,
        )
        lab.remember(self.user.text().strip(), head)
        session.replace_document(replace(session.document, user=lab.user_name()))
        if session.has_content and not session.review:
            session.edit(replace(session.study, letterhead=head))


class _Wordings:
    """For each language: whose wording is used, and how to copy and replace it."""

    def __init__(self, dialog: Dialog, files: tuple[InputFile, ...]) -> None:
        self._dialog, self._files = dialog, {language_of(file): file for file in files}
        self._whose = label(wrap=False)
        self._remove = small_button("×", "Use the program's wording", self._drop)
        self._language = Choice("Language of the wording", lambda _: self._show())
        self._language.offer(LANGUAGES, lab.language())
        copy = button("Save a copy…", self._ask_to_copy, meaning="To edit in a text editor")
        load = button("Load…", lambda: ask_for_file(dialog, "Load a wording file", self._load))
        for one in (copy, load):
            one.setAutoDefault(False)
        self.layout = row(self._language, self._whose, self._remove, STRETCH, copy, load)
        self._show()

    @property
    def files(self) -> tuple[InputFile, ...]:
        return tuple(self._files[language] for language in LANGUAGES if language in self._files)

    def _show(self) -> None:
        is_the_labs = self._language.value in self._files
        self._whose.setText("the lab's own" if is_the_labs else "the program's")
        self._remove.setEnabled(is_the_labs)

    def _drop(self) -> None:
        del self._files[self._language.value]
        self._show()

    def _ask_to_copy(self) -> None:
        language = self._language.value
        file = self._files.get(language) or shipped_wording(language)

        def write(path: Path) -> None:
            with self._problems_shown():
                write_file(path, file.data)

        kind = {"toml": "Wording file"}
        ask_where_to_write(self._dialog, "Save a copy", f"wording-{language}", kind, write)

    def _load(self, path: Path) -> None:
        with self._problems_shown():
            file = lab.read_wording(path)
            self._files[language_of(file)] = file
            self._language.offer(LANGUAGES, language_of(file))
            self._show()

    @contextmanager
    def _problems_shown(self) -> Iterator[None]:
        self._dialog.problem.hide()
        try:
            yield
        except UserError as error:
            set_text(self._dialog.problem, str(error))


class SystemNotesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "The systems' versions and settings")
        self._session, self._fields = session, {}
        grid = QGridLayout()
        for at, title in enumerate(("System", "Version", "Settings")):
            grid.addWidget(label(title, "strong", wrap=False), 0, at)
            grid.setColumnStretch(at, at)
        for line, name in enumerate(session.study.system_names, start=1):
            note = session.study.note_on(name)
            self._fields[name] = (
                line_edit(f"Version of {name}", note.version, "the program and its release"),
                line_edit(
                    f"Settings of {name}", note.settings, "its model, adaptation and options"
                ),
            )
            for at, widget in enumerate((label(name, wrap=False), *self._fields[name])):
                grid.addWidget(widget, line, at)
        self.show_with(
            column(
                grid,
                label(
                    "Every report prints these. Without the versions, a case report is a draft.",
                    "muted",
                ),
                STRETCH,
            ),
            720,
        )

    def finish(self) -> None:
        notes = (
            SystemNote(name, version.text().strip(), settings.text().strip())
            for name, (version, settings) in self._fields.items()
        )
        written = tuple(note for note in notes if note.version or note.settings)
        self._session.edit(replace(self._session.study, system_notes=written))
