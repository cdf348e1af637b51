"""The toolbar: the four stages of the work, each with its commands, and the next step."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from workbench.gui.session import Session
from workbench.gui.widgets.icons import IconButton, tool
from workbench.gui.widgets.layouts import row
from workbench.gui.widgets.parts import Elided, button, label
from workbench.pages.next_step import NextStep, next_step

_EVERYDAY = {
    "open": "folder-open-outline",
    "save": "content-save-outline",
    "undo": "undo",
    "redo": "redo",
}
_STAGES = {
    "Data": (
        "database-outline",
        "add_scores add_embeddings add_embeddings_folder add_recordings link score input_files "
        "exclusions",
    ),
    "Validation": (
        "chart-bell-curve",
        "validation acceptance validation_details validation_report",
    ),
    "Case": (
        "account-voice",
        "new_case new_case_from_audio edit_case add_case_scores score_case compute new_from_this",
    ),
    "Report": (
        "file-document-outline",
        "case_details responses case_report lab system_notes review",
    ),
}


class Toolbar(QFrame):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._session, self._actions = session, actions
        self._asked: object = None
        self._command = ""
        self.stages = {title: self._stage(title) for title in _STAGES}
        self.why = Elided()
        self.why.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.why.setProperty("role", "muted")
        self.next = button(
            "", lambda: actions[self._command].trigger(), "primary", "The next step (F4)"
        )
        self.next.setAccessibleName("Next step")
        self.next.hide()
        stages: list[QWidget] = []
        for stage in self.stages.values():
            stages += [label("›", "muted", wrap=False), stage]
        everyday = row(*map(self._everyday, _EVERYDAY), spacing=2)
        self.setLayout(
            row(
                everyday,
                row(*stages[1:], spacing=4),
                self.why,
                self.next,
                grow=self.why,
                margin=5,
                spacing=16,
            )
        )
        session.changed.connect(self._refresh)
        self._refresh()

    def _everyday(self, name: str) -> QWidget:
        action = self._actions[name]
        made = tool(
            "",
            _EVERYDAY[name],
            action.trigger,
            f"{name.capitalize()} ({action.shortcut().toString()})",
        )
        made.setProperty("role", "quiet")
        made.setEnabled(action.isEnabled())
        action.enabledChanged.connect(made.setEnabled)
        return made

    def _stage(self, title: str) -> IconButton:
        icon_name, commands = _STAGES[title]
        menu = QMenu(self)
        menu.addActions([self._actions[name] for name in commands.split()])
        return tool(title, icon_name, menu, f"The commands for this stage: {title.lower()}")

    def _refresh(self) -> None:
        session, document = self._session, self._session.document
        asked = (
            document.history,
            document.study,
            document.view.case,
            session.modified,
            session.review,
        )
        if asked != self._asked:
            self._asked = asked
            self.next.setEnabled(False)
            work = partial(next_step, document, not session.modified)
            session.worker.submit("next step", work, self._show, lambda _: self._show(None))

    def _show(self, found: NextStep | None) -> None:
        for title, stage in self.stages.items():
            is_done = found is not None and title in found.done
            stage.show_icon(
                *(("check-circle", "passed") if is_done else (_STAGES[title][0], "ink"))
            )
        found = None if self._session.review else found
        self.why.setText(found.why if found else "")
        self.next.setVisible(found is not None)
        if found:
            self._command = found.command
            self.next.setText(f"Next: {found.text}")
            self.next.setEnabled(True)
