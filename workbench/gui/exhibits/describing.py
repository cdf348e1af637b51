"""An exhibit's role, speaker, conditions and the examiner's words on it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSizePolicy, QWidget

from workbench.core.wording import listed
from workbench.gui.dialogs.case_rows import set_hint, typed_or_listed
from workbench.gui.exhibits.current import CurrentExhibit
from workbench.gui.exhibits.typed import Typed
from workbench.gui.widgets.layouts import column, form, holding, row
from workbench.gui.widgets.parts import Choice, label, line_edit, text_edit, tip
from workbench.pages.exhibits import NOT_COMPARED, ROLE_NAMES, Known, known_of
from workbench.scores.tables.text import clean
from workbench.study.model.audio import BAND
from workbench.study.model.case import CaseRecording
from workbench.study.model.choices import Side
from workbench.study.model.edits import toggled
from workbench.study.model.exhibit_edits import role_of, with_recording, with_role

_FIRST_CONDITION_ROW = 3
_ROLES = dict([*ROLE_NAMES.items(), (None, NOT_COMPARED)])


class DescriptionPanel(QWidget):
    """Grey values come from the study's files. Typing one overrules them."""

    def __init__(self, current: CurrentExhibit) -> None:
        super().__init__()
        self._current, session = current, current.session
        self.role = Choice("Role", self._choose_role)
        self.combined = Choice(
            "Combine",
            self._combine,
            "Declare that two recordings are of one speaker. They then get one LR.",
        )
        self.speaker = Typed(session, line_edit("Speaker"), self._set_speaker)
        self._conditions: dict[str, tuple[QCheckBox, Typed]] = {}
        fields = {
            "reference": line_edit("Reference", hint="the exhibit's number"),
            "description": line_edit("Description", hint="for the report"),
            "notes": text_edit("Listening notes", hint="Listening notes, for the report"),
        }
        fields["notes"].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        fields["notes"].setAcceptDrops(False)  # a dropped file is for the window
        self._words = {
            name: Typed(session, field, partial(self._set_words, name))  # type: ignore[arg-type]
            for name, field in fields.items()
        }
        self._form = form(
            {
                "Role": self.role,
                "Combine": self.combined,
                "Speaker": self.speaker.field,
                "Reference": fields["reference"],
                "Description": fields["description"],
            }
        )
        self._form.setVerticalSpacing(4)
        title = label("This exhibit", "section")
        self.setLayout(column(title, self._form, fields["notes"], grow=fields["notes"], spacing=4))
        self._known = Known()
        self._asked: object = None
        self._to_focus = ""
        current.opened.connect(self._forget)
        current.changed.connect(self._refresh)

    def focus_condition(self, column: str) -> None:
        """Its row may be yet to come. A band cannot be typed, so its tick takes the focus."""
        self._to_focus = "" if column in self._conditions else column
        if column in self._conditions:
            tick, typed = self._conditions[column]
            (tick if column == BAND else typed.field).setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _forget(self) -> None:
        self._asked = None

    @property
    def _recording(self) -> CaseRecording | None:
        case, exhibit = self._current.case, self._current.exhibit
        return case.recording(exhibit.name) if case and exhibit else None

    def _refresh(self) -> None:
        session, case, exhibit = self._current.session, self._current.case, self._current.exhibit
        if case is None or exhibit is None:
            return
        self.setEnabled(session.review is None)
        owner, role, recording = (
            (case.name, exhibit.name),
            role_of(case, exhibit.name),
            self._recording,
        )
        self.role.offer(_ROLES, role)
        blocks = case.all_questioned if role == "questioned" else case.all_suspects
        others = {
            names[0]: (f"Yes, same speaker as {listed(names)}", exhibit.name in block.names)
            for block in blocks
            if role and (names := [name for name in block.names if name != exhibit.name])
        }
        partner = next((name for name, (_, is_in_it) in others.items() if is_in_it), None)
        options = {name: text for name, (text, _) in others.items()}
        self.combined.offer(options, partner, "No, it gets its own LR")
        self._form.setRowVisible(self.combined, bool(others))
        self.speaker.show(owner, recording.speaker if recording else "")
        self.speaker.field.setEnabled(recording is not None)
        unknown = "required" if role == "known" else "not known"
        set_hint(self.speaker.field, self._known.speaker or unknown)
        for name, (tick, typed) in self._conditions.items():
            typed.show(owner, dict(recording.values).get(name, "") if recording else "")
            typed.field.setEnabled(recording is not None)
            tick.setChecked(name not in case.unmatched)
        for name, typed in self._words.items():
            typed.show(owner, getattr(exhibit, name))
        self._ask_what_is_known()

    def _ask_what_is_known(self) -> None:
        session, case, exhibit = self._current.session, self._current.case, self._current.exhibit
        assert case and exhibit
        # Marks change nothing of this.
        asked = replace(session.study, cases=()), replace(case, exhibits=()), exhibit.name
        if asked != self._asked:
            self._asked = asked
            work = partial(known_of, session.study, case, exhibit.name)
            session.worker.submit("exhibit's form", work, self._show_known, lambda _: None)

    def _show_known(self, known: Known) -> None:
        if known.options != self._known.options:
            self._current.session.settle()
            for _ in self._conditions:
                self._form.removeRow(_FIRST_CONDITION_ROW)
            self._conditions = {}
            for name, options in known.options.items():
                self._add_condition(name, options)
        self._known = known
        for name, (_, typed) in self._conditions.items():
            set_hint(typed.field, known.values[name] or "not given")
        self._refresh()
        self.focus_condition(self._to_focus)

    def _add_condition(self, name: str, options: list[str]) -> None:
        is_measured = name == BAND
        tick = QCheckBox("Match")
        tick.setAccessibleName(f"Match on {name}")
        tick.setToolTip(tip(f"Match the case's validation set and its foils on {name}."))
        tick.clicked.connect(lambda: self._toggle_matching(name))
        field = line_edit(name) if is_measured else typed_or_listed(name, options, "", 4)
        if isinstance(field, QLineEdit):
            field.setReadOnly(True)
        before = [self.speaker.field, *(one for one, _ in self._conditions.values())][-1]
        typed = Typed(self._current.session, field, partial(self._set_value, name))
        self._conditions[name] = tick, typed
        title = label("Band" if is_measured else name[:1].upper() + name[1:], wrap=False)
        line = holding(row(field, tick, grow=field))
        self._form.insertRow(self._form.rowCount() - 2, title, line)
        self.setTabOrder(before, field)
        self.setTabOrder(field, tick)

    def _toggle_matching(self, name: str) -> None:
        if case := self._current.case:
            self._current.edit_case(replace(case, unmatched=toggled(case.unmatched, name)))

    def _choose_role(self, role: Side | None) -> None:
        case, exhibit = self._current.case, self._current.exhibit
        if case and exhibit and role != role_of(case, exhibit.name):
            self._current.edit_case(with_role(case, exhibit.name, role))

    def _combine(self, partner: str | None) -> None:
        case, exhibit = self._current.case, self._current.exhibit
        if case and exhibit:
            role = role_of(case, exhibit.name)
            self._current.edit_case(with_role(case, exhibit.name, role, partner or ""))

    def _set_speaker(self, speaker: str) -> None:
        if (case := self._current.case) and (recording := self._recording):
            self._current.edit_case(
                with_recording(case, replace(recording, speaker=clean(speaker)))
            )

    def _set_value(self, name: str, value: str) -> None:
        if (case := self._current.case) and (recording := self._recording):
            values = dict(recording.values) | {name: clean(value)}
            given = tuple((column, text) for column, text in values.items() if text)
            self._current.edit_case(with_recording(case, replace(recording, values=given)))

    def _set_words(self, name: str, text: str) -> None:
        self._current.edit_fields(**{name: text})
