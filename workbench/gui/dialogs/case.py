"""A case's recordings, what is known of them, and any scores typed by hand."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from workbench.core.errors import UserError
from workbench.gui.dialogs.base import Dialog, number_in
from workbench.gui.dialogs.case_rows import MOST_LISTED, RecordingRow, RowSide, blocks_of
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, form, holding, row, scrolling
from workbench.gui.widgets.parts import Choice, button, label, line_edit, literal, tip
from workbench.scores.source import SCALE_NAMES
from workbench.study.casework.case_recordings import describe
from workbench.study.casework.new_case import likely_recordings, require_well_formed
from workbench.study.data.scope import on_side, study_scope
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.choices import SIDES
from workbench.study.model.edits import with_case
from workbench.study.model.study import Study

_SIDES = (
    ("Questioned", "Questioned recordings", "Add a questioned recording", "not known"),
    ("Suspect", "Suspects' recordings", "Add a suspect's recording", "required"),
)
_MOST_RECORDINGS_A_SIDE = 20


class CaseDialog(Dialog):
    """Edits `case` in `study`, which may hold an import that the session does not have yet."""

    def __init__(self, parent: QWidget, session: Session, study: Study, case: Case) -> None:
        self._old = study.case(case.name)
        super().__init__(parent, "Edit the case" if self._old else "New case")
        self._session, self._study, self._case = session, study, case
        scope = study_scope(study)
        self._dataset, self._catalogue = scope.dataset, scope.catalogue
        self._also_matched = study.also_matched
        self.name = line_edit("Name of the case", case.name)
        self.matches: dict[str, QCheckBox] = {}
        self.rows: tuple[list[RecordingRow], ...] = ([], [])
        self._sides = self._row_sides()
        self._titles = [label(title, "strong", wrap=False) for _, title, _, _ in _SIDES]
        self._speaker_title = label("Speaker", wrap=False)
        self._adding = [
            button(side[2], partial(self._add_blank_row, at)) for at, side in enumerate(_SIDES)
        ]
        for adding in self._adding:
            adding.setAutoDefault(False)
        self._grid = QGridLayout()
        table = scrolling(holding(column(self._grid, STRETCH)))
        self.more = Choice("Match on another column", self._match_also)
        self.more.setPlaceholderText("Match on another column…")
        self._typed_scores = self._score_fields()
        matching = "The validation set and the foils are matched to the ticked columns. "
        note = label(
            f"Grey values come from the files. {matching if scope.matched else ''}The speakers "
            "named here are kept out of the validation set and the foils.",
            "muted",
        )
        content = column(
            row(form({"&Name": self.name}), self.more),
            table,
            note,
            self._typed_scores,
            grow=table,
            spacing=10,
        )
        for name in scope.matched:
            self._add_column(name)
        for at, blocks in enumerate((case.all_questioned, case.all_suspects)):
            for block in blocks:
                for place, member in enumerate(block.members):
                    self._add_row(at, member, combined=place > 0)
        self.show_with(content, 940, 500)
        self._lay_out()

    def _row_sides(self) -> list[RowSide]:
        catalogue, sides = self._catalogue, []
        likely = likely_recordings(self._dataset, self._case)
        for side, side_recordings, (title, _, _, unknown) in zip(
            SIDES, likely, _SIDES, strict=True
        ):
            numbers = on_side(catalogue, side).nonzero()[0][:MOST_LISTED]
            sides.append(
                RowSide(title, side_recordings + [catalogue.names[at] for at in numbers], unknown)
            )
        return sides

    def _score_fields(self) -> QWidget:
        typed, fields = dict(self._case.typed_scores), form({})
        self.scores = {
            system.name: line_edit(
                f"Score of {system.name}",
                repr(typed[system.name]) if system.name in typed else "",
                f"as the system wrote it ({SCALE_NAMES[system.meaning.scale]})",
            )
            for system in self._study.systems
        }
        for name, field in self.scores.items():
            fields.addRow(label(name, wrap=False), field)
        return holding(
            column(
                label("The score of a case of two recordings, if no file holds it", "section"),
                fields,
            )
        )

    @property
    def _all_rows(self) -> list[RecordingRow]:
        return [one for side in self.rows for one in side]

    def _add_row(self, side: int, recording: CaseRecording, *, combined: bool = False) -> None:
        added = RecordingRow(
            self._sides[side], recording, combined=combined, remove=partial(self._remove_row, side)
        )
        for name in self.matches:
            added.add_column(name, self._catalogue.columns[name].values)
        added.name.editTextChanged.connect(self._recording_changed)
        self.rows[side].append(added)

    def _add_blank_row(self, side: int) -> None:
        self._add_row(side, CaseRecording(""))
        self._lay_out()
        self.rows[side][-1].name.setFocus()

    def _remove_row(self, side: int, removed: RecordingRow) -> None:
        rows = self.rows[side]
        at = rows.index(removed)
        # The next row must not come to be combined with a recording that it was never under.
        if at + 1 < len(rows) and not (at and removed.combined.isChecked()):
            rows[at + 1].combined.setChecked(False)
        rows.remove(removed)
        for widget in removed.widgets():
            widget.hide()
            widget.deleteLater()
        self._recording_changed()
        self._lay_out()

    def _add_column(self, name: str) -> None:
        box = self.matches[name] = QCheckBox(literal(name))
        box.setChecked(name not in self._case.unmatched)
        box.setAccessibleName(f"Match on {name}")
        box.setToolTip(tip(f"Match the validation set and the foils on {name}."))
        for one in self._all_rows:
            one.add_column(name, self._catalogue.columns[name].values)

    def _match_also(self, name: str) -> None:
        self._also_matched += (name,)
        self._add_column(name)
        self._lay_out()

    def _lay_out(self) -> None:
        while self._grid.takeAt(0):
            pass
        lines: list[list[QWidget]] = [
            [self._titles[0], self._speaker_title, *self.matches.values()],
            *(one.widgets() for one in self.rows[0]),
            [self._adding[0]],
            [self._titles[1]],
            *(one.widgets() for one in self.rows[1]),
            [self._adding[1]],
        ]
        for line, widgets in enumerate(lines):
            for at, widget in enumerate(widgets):
                self._grid.addWidget(widget, line, at)
        self._grid.setColumnStretch(0, 1)
        for before, after in pairwise(
            [self.more, *(one for line in lines for one in line), *self.scores.values()]
        ):
            self.setTabOrder(before, after)
        for rows, adding in zip(self.rows, self._adding, strict=True):
            adding.setEnabled(len(rows) < _MOST_RECORDINGS_A_SIDE)
            for place, one in enumerate(rows):
                one.number(place, len(rows))
        others = [name for name in self._catalogue.conditions if name not in self.matches]
        self.more.offer(others, None).setEnabled(bool(others))
        self._typed_scores.setVisible(len(self._all_rows) == 2)
        self._show_what_is_known()

    def _recording_changed(self) -> None:
        """A score that was typed for the case's earlier pair must not pass to another."""
        for system, score in self._case.typed_scores:
            if self.scores[system].text() == repr(score):
                self.scores[system].clear()
        self._show_what_is_known()

    def _show_what_is_known(self) -> None:
        for one in self._all_rows:
            one.show_known(describe(self._dataset, self._case, CaseRecording(one.recording().name)))

    def finish(self) -> None:
        study, name = self._study, self.name.text().strip()
        if not name or study.case(name) not in (None, self._old):
            raise UserError("Give the case a name that no other case has.")
        fields = self.scores if len(self._all_rows) == 2 else {}
        scores = [(system, number_in(field)) for system, field in fields.items()]
        case = replace(
            self._case.with_recordings(*map(blocks_of, self.rows)),
            name=name,
            typed_scores=tuple((system, score) for system, score in scores if score is not None),
            unmatched=(
                *(column for column in self._case.unmatched if column not in self.matches),
                *(column for column, box in self.matches.items() if not box.isChecked()),
            ),
        )
        require_well_formed(self._dataset, case)
        self._session.edit(
            with_case(replace(study, also_matched=self._also_matched), self._old, case), name
        )
