"""The toolbar: the four stages of the work, each with its commands, and the next step."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from workbench.gui.commands.command import Command, Stage
from workbench.gui.menus import Menus
from workbench.gui.session import Session
from workbench.gui.widgets.icons import IconButton, tool
from workbench.gui.widgets.layouts import row
from workbench.gui.widgets.parts import Elided, button, label
from workbench.pages.next_step import NextStep, next_step

_STAGE_ICONS: dict[Stage, str] = {
    "Data": "database-outline",
    "Validation": "chart-bell-curve",
    "Case": "account-voice",
    "Report": "file-document-outline",
}


class Toolbar(QFrame):
    def __init__(self, session: Session, menus: Menus) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._session, self._menus = session, menus
        self._asked: object = None
        self._next_command = ""
        self.stages = {title: self._stage(title) for title in _STAGE_ICONS}
        self.why = Elided()
        self.why.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.why.setProperty("role", "muted")
        key = menus.actions["next_step"].shortcut().toString()
        self.next = button(
            "", lambda: menus.run(self._next_command), "primary", f"The next step ({key})"
        )
        self.next.setAccessibleName("Next step")
        self.next.hide()
        stages: list[QWidget] = []
        for stage in self.stages.values():
            stages += [label("›", "muted", wrap=False), stage]
        everyday = [self._button(command) for command in menus.commands if command.icon]
        self.setLayout(
            row(
                row(*everyday, spacing=2),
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

    def _button(self, command: Command) -> QWidget:
        action, name = self._menus.actions[command.id], command.text.replace("&", "").rstrip("…")
        made = tool("", command.icon, action.trigger, f"{name} ({action.shortcut().toString()})")
        made.setProperty("role", "quiet")
        made.setEnabled(action.isEnabled())
        action.enabledChanged.connect(made.setEnabled)
        return made

    def _stage(self, title: Stage) -> IconButton:
        places = sorted(
            (command.stage, command.id) for command in self._menus.commands if command.stage
        )
        menu = QMenu(self)
        for (stage, _), command_id in places:
            if stage == title:
                menu.addAction(self._menus.actions[command_id])
        meaning = f"The commands for this stage: {title.lower()}"
        return tool(title, _STAGE_ICONS[title], menu, meaning)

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

    def _show(self, step: NextStep | None) -> None:
        for title, stage in self.stages.items():
            is_done = step is not None and title in step.done
            stage.show_icon(
                *(("check-circle", "passed") if is_done else (_STAGE_ICONS[title], "ink"))
            )
        step = None if self._session.review else step
        self.why.setText(step.why if step else "")
        self.next.setVisible(step is not None)
        if step:
            self._next_command = step.command
            self.next.setText(f"Next: {step.text}")
            self.next.setEnabled(self._menus.actions[step.command].isEnabled())
