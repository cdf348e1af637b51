"""A case's two recordings, what is known of them, and any scores typed by hand."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QCompleter, QGridLayout, QLineEdit, QWidget

from workbench.core.errors import UserError
from workbench.gui.dialogs.base import Dialog, number_in
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, form, row
from workbench.gui.widgets.parts import Choice, label, line_edit
from workbench.scores.source import SCALE_NAMES
from workbench.scores.tables.text import clean
from workbench.study.casework.case_scores import case_scores
from workbench.study.casework.new_case import likely_recordings
from workbench.study.casework.recordings import describe
from workbench.study.data.scope import on_side, study_scope
from workbench.study.model.edits import with_case
from workbench.study.model.study import SIDES, Case, CaseRecording, Study

_MOST_LISTED = 2000


def _typed_or_listed(name: str, options: list[str], text: str) -> QComboBox:
    box = QComboBox(
        editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, minimumContentsLength=18
    )
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setAccessibleName(name)
    box.addItems(options[:_MOST_LISTED])
    box.setCurrentIndex(-1)
    box.setEditText(text)
    # Completing in place would silently turn a typed K1 into K10.
    completer = box.completer()
    assert completer
    completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    return box


def _hint(field: QComboBox | QLineEdit, text: str) -> None:
    line = field.lineEdit() if isinstance(field, QComboBox) else field
    assert line
    line.setPlaceholderText(text)


class CaseDialog(Dialog):
    """Edits `case` in `study`, which may hold an import that the session does not have yet."""

    def __init__(self, parent: QWidget, session: Session, study: Study, case: Case) -> None:
        self._old = study.case(case.name)
        super().__init__(parent, "Edit the case" if self._old else "New case")
        self._session, self._study, self._case = session, study, case
        scope = study_scope(study)
        self._dataset, catalogue = scope.dataset, scope.catalogue
        self._catalogue = catalogue
        self.name = line_edit("Name of the case", case.name)
        self._changed_sides: set[int] = set()
        self._grid = grid = QGridLayout()
        self.recordings: list[QComboBox] = []
        self.speakers: list[QLineEdit] = []
        for at, (side, own, likely, title) in enumerate(
            zip(
                SIDES,
                (case.questioned, case.suspect),
                likely_recordings(scope.dataset, case),
                ("Questioned", "Suspect"),
                strict=True,
            )
        ):
            others = [
                catalogue.names[number]
                for number in on_side(catalogue, side).nonzero()[0][:_MOST_LISTED]
            ]
            name = own.name or (likely[0] if len(likely) == 1 else "")
            self.recordings.append(_typed_or_listed(f"{title} recording", likely + others, name))
            self.speakers.append(line_edit(f"{title} speaker", own.speaker))
            grid.addWidget(label(title, "strong"), 0, at + 1)
            grid.addWidget(self.recordings[at], 1, at + 1)
            grid.setColumnStretch(at + 1, 1)
            self.recordings[at].editTextChanged.connect(partial(self._recording_changed, at))
        for at, field in enumerate(self.speakers):
            grid.addWidget(field, 2, at + 1)
        grid.addWidget(label("Recording", wrap=False), 1, 0)
        grid.addWidget(label("Speaker", wrap=False), 2, 0)
        self.values: dict[str, list[QComboBox]] = {}
        self.matches: dict[str, QCheckBox] = {}
        self._also_matched = study.also_matched
        self.more = Choice("Match on another column", self._match_also)
        self.more.setPlaceholderText("Match on another column…")
        for name in scope.matched:
            self._add_column(name)
        self._offer_columns()

        typed = dict(case.typed_scores)
        self.scores = {
            system.name: line_edit(
                f"Score of {system.name}",
                repr(typed[system.name]) if system.name in typed else "",
                f"as the system wrote it ({SCALE_NAMES[system.meaning.scale]})",
            )
            for system in study.systems
        }
        scores = form({})
        for name, field in self.scores.items():
            scores.addRow(label(name, wrap=False), field)
        content = column(
            form({"&Name": self.name}),
            grid,
            row(self.more, STRETCH),
            label(
                "Grey values come from the files. The validation set and the foils are "
                "matched to these values, and the speakers named here are kept out of both.",
                "muted",
            ),
            label("The case's own score, if no file holds it", "section"),
            scores,
            STRETCH,
            spacing=10,
        )
        self._show_what_is_known()
        self.show_with(content, 680)

    def _add_column(self, name: str) -> None:
        line, case = self._grid.rowCount(), self._case
        self.values[name] = [
            _typed_or_listed(
                f"{title} {name}",
                self._catalogue.columns[name].values,
                dict(own.values).get(name, ""),
            )
            for title, own in (("Questioned", case.questioned), ("Suspect", case.suspect))
        ]
        self.matches[name] = QCheckBox("Match")
        self.matches[name].setChecked(name not in case.unmatched)
        self.matches[name].setAccessibleName(f"Match on {name}")
        for at, widget in enumerate(
            [label(name, wrap=False), *self.values[name], self.matches[name]]
        ):
            self._grid.addWidget(widget, line, at)

    def _offer_columns(self) -> None:
        others = [name for name in self._catalogue.conditions if name not in self.values]
        self.more.offer(others, None).setVisible(bool(others))

    def _match_also(self, name: str) -> None:
        self._also_matched += (name,)
        self._add_column(name)
        self._offer_columns()
        self._show_what_is_known()

    def _recording_changed(self, at: int, _: str) -> None:
        """What was typed for the case's earlier recording must not pass to another."""
        if self._old and at not in self._changed_sides:
            self._changed_sides.add(at)
            for field in (self.speakers[at], *self.scores.values()):
                field.clear()
            for fields in self.values.values():
                fields[at].clearEditText()
        self._show_what_is_known()

    def _show_what_is_known(self) -> None:
        for at, box in enumerate(self.recordings):
            known = describe(self._dataset, self._case, CaseRecording(clean(box.currentText())))
            _hint(self.speakers[at], next(iter(known.speakers), ("not known", "required")[at]))
            for name, fields in self.values.items():
                _hint(fields[at], known.values[name] or "not given")

    def finish(self) -> None:
        study, name = self._study, self.name.text().strip()
        questioned, suspect = (
            CaseRecording(
                clean(self.recordings[at].currentText()),
                clean(self.speakers[at].text()),
                tuple(
                    (own, text)
                    for own, fields in self.values.items()
                    if (text := clean(fields[at].currentText()))
                ),
            )
            for at in (0, 1)
        )
        if not name or study.case(name) not in (None, self._old):
            raise UserError("Give the case a name that no other case has.")
        if not questioned.name or not suspect.name or questioned.name == suspect.name:
            raise UserError("Name two recordings: the questioned one and the suspect's.")
        scores = [(system, number_in(field)) for system, field in self.scores.items()]
        case = replace(
            self._case,
            name=name,
            questioned=questioned,
            suspect=suspect,
            typed_scores=tuple((system, score) for system, score in scores if score is not None),
            unmatched=tuple(own for own, box in self.matches.items() if not box.isChecked()),
        )
        if not describe(self._dataset, case, suspect).speakers:
            raise UserError(
                "Name the suspect's speaker, so that they can be kept out of the validation set."
            )
        for system, _ in case.typed_scores:
            case_scores(self._dataset, case, system)  # refuses one that a file contradicts
        self._session.edit(
            with_case(replace(study, also_matched=self._also_matched), self._old, case), name
        )
