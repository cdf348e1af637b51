"""The list of a case's exhibits, beside the sound of the one that is chosen."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from workbench.audio.notices import notice_text, original_text
from workbench.gui.dialogs.messages import tell
from workbench.gui.exhibits.current import CurrentExhibit
from workbench.gui.exhibits.describing import DescriptionPanel
from workbench.gui.exhibits.marking import MarkingPanel
from workbench.gui.exhibits.voices import VoicesPanel
from workbench.gui.remedies import remedies_for
from workbench.gui.session import Session
from workbench.gui.theme import theme
from workbench.gui.widgets.icons import icon, tool
from workbench.gui.widgets.layouts import STRETCH, column, holding, refill, row, scrolling
from workbench.gui.widgets.parts import Elided, button, label, set_text, tip
from workbench.pages.exhibit_gaps import Gap, first_gap
from workbench.pages.exhibits import (
    ExhibitLine,
    exhibit_lines,
    removal_question,
    what_comes_next,
    why_no_exhibits,
)
from workbench.study.model.exhibit_edits import without_exhibit

_LETTERS_ACROSS = 44
_FEWEST_LINES, _MOST_LINES = 2, 4


class ExhibitsView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, request = session, session.requested.emit
        self.current = current = CurrentExhibit(self, session)
        self.list = QListWidget()
        self.list.setAccessibleName("Exhibits")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._choose)
        self._lines: list[ExhibitLine] = []
        self.add = tool("Add…", "plus", partial(request, "add_exhibits"), "Add sound files")
        self.remove = tool("", "trash-can-outline", self._remove, "Remove this exhibit")
        self.description = DescriptionPanel(current)
        self.next = label(role="muted")
        self.score = button("Score the case", partial(request, "score_case"), "strong")
        details = scrolling(holding(column(self.description)))
        self._side = holding(
            column(
                row(
                    label("Exhibits", "section", wrap=False),
                    STRETCH,
                    self.add,
                    self.remove,
                    spacing=4,
                ),
                self.list,
                details,
                self.next,
                self.score,
                grow=details,
                margin=10,
            ),
            "panel",
        )
        self.name, self.facts = label(role="strong", wrap=False), Elided()
        self.facts.setProperty("role", "muted")
        self.notices = label(role="attention")
        self.marking = MarkingPanel(current)
        self.voices = VoicesPanel(current, self.marking)
        self.message, self._remedies = label(), column()
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._instead = holding(
            column(STRETCH, self.message, row(STRETCH, self._remedies, STRETCH), STRETCH, margin=20)
        )
        self._heading = holding(row(self.name, self.facts, grow=self.facts, spacing=10))
        main = column(
            self._heading,
            self.notices,
            self.marking,
            self._instead,
            self.voices,
            grow=self.marking,
            margin=8,
        )
        main.setStretchFactor(self._instead, 1)
        self.setLayout(row(self._side, main, grow=main, spacing=0))
        self.list.itemClicked.connect(lambda: self.marking.timeline.setFocus())
        self._shown_instead: object = None
        current.changed.connect(self._refresh)
        current.opened.connect(self._take_the_keys)
        theme().changed.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        self._side.setFixedWidth(_LETTERS_ACROSS * self.fontMetrics().averageCharWidth() + 20)
        self._lines = []
        self._refresh()

    def _refresh(self) -> None:
        session, case, exhibit = self._session, self.current.case, self.current.exhibit
        for part in (self._side, self._heading, self.voices):
            part.setVisible(exhibit is not None)
        problem = self.current.problem if exhibit else why_no_exhibits(case)
        self.marking.setVisible(problem is None)
        self._instead.setVisible(problem is not None)
        if problem and str(problem) != self._shown_instead:
            self._shown_instead = str(problem)
            self.message.setText(str(problem))
            remedies = remedies_for(problem, session).items()
            refill(self._remedies, [button(offer, remedy) for offer, remedy in remedies])
        set_text(self.notices, " ".join(map(notice_text, exhibit.notices)) if exhibit else "")
        if case is None or exhibit is None:
            return
        self._show_lines(exhibit_lines(case, self.current.unopened), case.exhibits.index(exhibit))
        self.name.setText(
            self.fontMetrics().elidedText(exhibit.name, Qt.TextElideMode.ElideMiddle, 400)
        )
        self.facts.setText(f"{original_text(exhibit.original)} · SHA-256 {exhibit.sha256[:12]}…")
        text, can_score = what_comes_next(session.study, case)
        self.next.setText(text)
        can_be_scored = any(system.model for system in session.study.systems)
        self.score.setText("Score the case" if can_be_scored else "Measure the exhibits")
        self.score.setEnabled(can_score and not session.review)
        for control in (self.add, self.remove):
            control.setEnabled(not session.review)

    def _show_lines(self, lines: list[ExhibitLine], chosen: int) -> None:
        self.list.blockSignals(True)
        if lines != self._lines:
            self._lines = lines
            self.list.clear()
            for line in lines:
                state = ("check-circle", "passed") if line.is_ready else ("circle-outline", "muted")
                item = QListWidgetItem(icon(*state), f"{line.name}\n{line.state}", self.list)
                item.setToolTip(tip(item.text()))
            shown = min(max(len(lines), _FEWEST_LINES), _MOST_LINES + 0.5)
            self.list.setFixedHeight(round(shown * self.list.sizeHintForRow(0)) + 4)
        self.list.setCurrentRow(chosen)
        self.list.blockSignals(False)

    def _choose(self, at: int) -> None:
        if at >= 0:
            self.current.choose(self._lines[at].name)

    def go_to_what_is_missing(self) -> None:
        session = self._session
        if case := session.case:
            work = partial(first_gap, session.study, case)
            session.worker.submit("exhibit's gap", work, self._go_to)

    def _go_to(self, gap: Gap | None) -> None:
        if gap is None:
            return
        self.current.choose(gap.exhibit)
        self._session.said.emit(gap.text)
        if gap.field == "condition":
            self.description.focus_condition(gap.column)
            return
        fields = {
            "role": self.description.role,
            "speaker": self.description.speaker.field,
            "channel": self.voices.channel,
            "voice": self.voices.voice,
            "any": self.list,
        }
        fields[gap.field].setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _remove(self) -> None:
        self._session.settle()
        case, exhibit = self.current.case, self.current.exhibit
        if not (case and exhibit):
            return
        remove = partial(self.current.edit_case, without_exhibit(case, exhibit))
        if question := removal_question(case, exhibit):
            tell(self, question, {"Remove": remove, "Cancel": None}, cautious=True)
        else:
            remove()

    def _take_the_keys(self) -> None:
        """The keys for marking work at once, unless the user is busy elsewhere in the view."""
        focused = self.window().focusWidget()
        if self.current.sound and self.isVisible() and not (focused and self.isAncestorOf(focused)):
            self.marking.timeline.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self.current.set_in_view(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.current.set_in_view(False)
