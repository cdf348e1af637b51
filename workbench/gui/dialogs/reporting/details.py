"""The words of a case: what the report says beside the numbers."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QPlainTextEdit, QWidget

from workbench.gui.dialogs.base import Dialog
from workbench.gui.dialogs.messages import tell
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import column, form, holding, row
from workbench.gui.widgets.parts import Choice, button, caption, label, line_edit
from workbench.study.model.case import Case, Details, SuspectNotes
from workbench.study.model.notes import (
    FOR_EACH_SUSPECT,
    NOTE_TITLES,
    as_note,
    current_details,
    details_of,
    note_text,
    outdated_notes,
)

_TEXTS = {
    "instruction": "&Instruction: who asked what",
    "same_proposition": "&Same-speaker proposition",
    "different_proposition": "&Different-speakers proposition",
    "suspect_conditions": "Conditions of the s&uspect's recording",
    "questioned_conditions": "Conditions of the &questioned recording",
    "population": "Relevant &population",
    "representativeness": "&Why the validation data are representative",
}


class DetailsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, case: Case) -> None:
        super().__init__(parent, "Case details")
        self._session, self._details = session, current_details(case)
        self.reference = line_edit("Reference", self._details.reference)
        self.examiner = line_edit("Examiner", self._details.examiner)
        self._next_version = session.document.report_version(case)
        self.version = line_edit("Report version", self._next_version)
        self.version.setMaximumWidth(90)
        self.texts = {name: QPlainTextEdit(tabChangesFocus=True) for name in _TEXTS}
        fields: dict[str, QWidget | QLayout] = {
            "Reference": row(
                self.reference, caption("Report &version", self.version), self.version
            ),
            "Examiner": self.examiner,
        }
        self._outdated = outdated = outdated_notes(case)
        self._of_suspects = {
            cell.suspect.label: SuspectNotes(
                cell.suspect.label, *(getattr(details_of(cell), name) for name in FOR_EACH_SUSPECT)
            )
            for cell in (case.cells() if case.more_suspects else ())
        }
        self._shown = ""
        self.suspect = Choice("Suspect", self._show_suspect).offer(
            self._of_suspects.keys(), case.suspect.label
        )
        for name, field in self.texts.items():
            if self._of_suspects and name == FOR_EACH_SUSPECT[0]:
                note = label("The next three are written for each suspect.", "muted", wrap=False)
                fields["Suspect"] = row(self.suspect, note, grow=note)
            field.setPlainText(note_text(self._details, name))
            field.setAccessibleName(_TEXTS[name].replace("&", ""))
            field.setMinimumHeight(48)
            fields[_TEXTS[name]] = (
                with_offer(field, outdated[name], "the earlier recordings")
                if name in outdated
                else field
            )
        needed = label(
            "A report is a draft without the examiner, the relevant population, and why the "
            "validation data are representative.",
            "muted",
        )
        layout = form(fields)
        self.show_with(column(layout, needed, grow=layout), 780, 620)
        if self._of_suspects:
            self._show_suspect(case.suspect.label)

    def _note(self, name: str) -> Any:
        return as_note(name, self.texts[name].toPlainText().strip())

    def _keep_suspect(self) -> None:
        if self._shown:
            texts = map(self._note, FOR_EACH_SUSPECT)
            self._of_suspects[self._shown] = SuspectNotes(self._shown, *texts)

    def _show_suspect(self, suspect: str) -> None:
        self._keep_suspect()
        self._shown = suspect
        for name in FOR_EACH_SUSPECT:
            self.texts[name].setPlainText(note_text(self._of_suspects[suspect], name))

    def _try_to_finish(self) -> None:
        """Once the details are stored, the words for the earlier recordings are gone."""
        unused = [name for name in self._outdated if not self._note(name)]
        if not unused:
            super()._try_to_finish()
            return
        titles = "\n".join(NOTE_TITLES[name] for name in unused)
        tell(
            self,
            "You wrote these when the case had other recordings, and have neither used them again "
            f"nor written new ones:\n\n{titles}",
            {"Delete those texts": super()._try_to_finish, "Go back": None},
            cautious=True,
        )

    def finish(self) -> None:
        texts: dict[str, Any] = {name: self._note(name) for name in self.texts}
        self._keep_suspect()
        if self._of_suspects:
            texts |= {name: getattr(Details(), name) for name in FOR_EACH_SUSPECT}
            # Those of a suspect who was taken out wait for that recording to come back.
            earlier = {notes.recording: notes for notes in self._details.of_suspects}
            texts["of_suspects"] = tuple(
                notes
                for notes in (earlier | self._of_suspects).values()
                if notes != SuspectNotes(notes.recording)
            )
        # Storing the version that was only shown would itself be a change, and spend it.
        version = self.version.text().strip() or Details().version
        details = replace(
            self._details,
            reference=self.reference.text().strip(),
            examiner=self.examiner.text().strip(),
            version=self._details.version if version == self._next_version else version,
            **texts,
        )
        self._session.edit_case(details=details)


def with_offer(field: QPlainTextEdit, earlier: str, written_for: str) -> QWidget:
    """A note about something else comes back only if the examiner asks for it."""
    field.setPlaceholderText(f"Written for {written_for}: {earlier}")
    again = button("Use it again", partial(field.setPlainText, earlier), meaning=earlier)
    again.setAutoDefault(False)
    both = holding(row(field, again, grow=field))
    both.setFocusProxy(field)
    return both
