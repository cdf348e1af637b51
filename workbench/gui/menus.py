"""The menu bar: every command, its shortcut, and when it is available."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from textwrap import shorten
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from workbench import PRODUCT, __version__
from workbench.gui.audio.commands import AudioCommands
from workbench.gui.commands.imports import Imports
from workbench.gui.commands.records import Records
from workbench.gui.commands.reports import Reports
from workbench.gui.commands.review import Reviewing
from workbench.gui.commands.studies import Studies, recent_studies
from workbench.gui.dialogs.case import CaseDialog
from workbench.gui.dialogs.exclusions import ExclusionsDialog
from workbench.gui.dialogs.importing.input_files import InputFilesDialog
from workbench.gui.dialogs.manual import Manual
from workbench.gui.dialogs.messages import tell
from workbench.gui.dialogs.reporting.acceptance import AcceptanceDialog
from workbench.gui.dialogs.reporting.details import DetailsDialog
from workbench.gui.dialogs.reporting.history import HistoryDialog
from workbench.gui.dialogs.reporting.lab import LabDialog, SystemNotesDialog
from workbench.gui.dialogs.reporting.validation import ValidationDetailsDialog
from workbench.gui.dialogs.reporting.verbal_scale import VerbalScaleDialog
from workbench.gui.session import Session
from workbench.gui.theme import CHOICES, theme
from workbench.gui.views import TITLES
from workbench.gui.widgets.parts import literal
from workbench.study.casework.new_case import blank_case
from workbench.study.model.case import Case
from workbench.study.model.edits import without

if TYPE_CHECKING:
    from workbench.gui.audio.panel import ListeningPanel

Keys = QKeySequence.StandardKey
_NEED_SCORES = (
    "new_from_this",
    "validation_report",
    "new_case",
    "new_case_from_audio",
    "exclusions",
    "acceptance",
    "validation_details",
    "system_notes",
)
_NEED_A_CASE = (
    "case_report",
    "export_to_run",
    "edit_case",
    "add_case_scores",
    "case_recordings",
    "case_details",
    "responses",
    "compute",
    "plain_basis",
    "remove_case",
)
_PARTS = {
    "scores": "&Data",
    "conditions": "C&onditions",
    "cohort": "&Foils",
    "views": "The &view",
    "chooser": "The list of &cases",
    "case": "The c&ase",
    "listening": "&Listening",
}
_NOT_IN_A_REVIEW = (
    "score",
    "score_case",
    "new_case_from_audio",
    "add_scores",
    "add_embeddings",
    "add_embeddings_folder",
    "add_recordings",
    "new_case",
    "add_case_scores",
    "case_recordings",
    "remove_case",
    "compute",
    "plain_basis",
)
_ABOUT = (
    f"{PRODUCT} {__version__}\n\nThe line-up follows van Leeuwen and Brümmer (2011), and the "
    "congruence plot Kelly, Coy, Alexander and Jessen (2024).\n\nIt uses Qt, through PySide6, "
    "under the GNU LGPL 3. It never uses the network."
)


def platform_keys() -> dict[str, str]:
    """macOS takes Cmd+H to hide the program, and F11 to show the desktop."""
    if sys.platform == "darwin":
        return {"history": "Ctrl+Y", "present": "Ctrl+Shift+P"}
    return {"history": "Ctrl+H", "present": "F11"}


@dataclass(frozen=True)
class Commands:
    """What the menus can do beyond opening a dialog."""

    studies: Studies
    imports: Imports
    records: Records
    reports: Reports
    reviewing: Reviewing
    audio: AudioCommands
    show_view: Callable[[str], None]
    focus: Callable[[str], None]
    listening: Callable[[], "ListeningPanel"]
    take_next_step: Callable[[], None]
    arrange: Callable[[], None]
    toggle_presentation: Callable[[], None]


class Menus:
    def __init__(self, window: QMainWindow, session: Session, commands: Commands) -> None:
        self._window, self._session, self._commands = window, session, commands
        self.actions: dict[str, QAction] = {}
        for title, fill in {
            "&File": self._file_menu,
            "&Edit": self._edit_menu,
            "&Case": self._case_menu,
            "&Sound": self._sound_menu,
            "&View": self._view_menu,
            "&Help": self._help_menu,
        }.items():
            fill(window.menuBar().addMenu(title))
        self._session.requested.connect(lambda name: self.actions[name].trigger())
        self._session.changed.connect(self._enable)
        self._enable()

    def _add(
        self, menu: QMenu, name: str, text: str, run: Callable[[], object], keys: Keys | str = ""
    ) -> QAction:
        action = self.actions[name] = menu.addAction(text)
        action.setShortcuts(
            QKeySequence.keyBindings(keys) if isinstance(keys, Keys) else [QKeySequence(keys)]
        )
        action.triggered.connect(lambda: run())
        self._window.addAction(action)  # shortcuts must work while the menu bar is hidden
        return action

    def _file_menu(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        studies, imports = self._commands.studies, self._commands.imports
        reports, reviewing = self._commands.reports, self._commands.reviewing
        add("new", "&New study", studies.new, Keys.New)
        add("new_from_this", "New case from &this study", studies.new_case_from_this)
        add("open", "&Open…", studies.ask_to_open, Keys.Open)
        recent = menu.addMenu("Open &recent")
        recent.aboutToShow.connect(partial(self._list_recent, recent))
        add("example", "Open the &example", studies.open_example)
        add("save", "&Save", studies.save, Keys.Save)
        add("save_as", "Save &as…", studies.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        add("add_scores", "A&dd scores…", imports.ask_for_scores, "Ctrl+I")
        add(
            "add_embeddings",
            "Add e&mbeddings from files…",
            partial(imports.ask_for_embeddings, folder=False),
        )
        add(
            "add_embeddings_folder",
            "Add a fo&lder of embeddings…",
            partial(imports.ask_for_embeddings, folder=True),
        )
        add("add_recordings", "Add a recordings ta&ble…", imports.ask_for_recordings)
        add(
            "input_files",
            "&Input files…",
            lambda: InputFilesDialog(window, self._session, imports.show),
        )
        menu.addSeparator()
        add("case_report", "Write the &case report…", reports.case_report, "Ctrl+R")
        add("validation_report", "Write the &validation report…", reports.validation_report)
        menu.addSeparator()
        add("verify", "Veri&fy a study file…", reviewing.ask_to_verify)
        add("review", "Revie&w a study…", reviewing.ask_to_review)
        add("verification", "W&hat was verified…", reviewing.show_verification)
        add("sign_off", "Si&gn off…", reviewing.sign_off)
        menu.addSeparator()
        add("quit", "&Quit", window.close, "Ctrl+Q")

    def _edit_menu(self, menu: QMenu) -> None:
        window, session, add = self._window, self._session, partial(self._add, menu)
        stack = session.undo_stack
        for action, available in (
            (add("undo", "&Undo", stack.undo, Keys.Undo), stack.canUndoChanged),
            (add("redo", "&Redo", stack.redo, Keys.Redo), stack.canRedoChanged),
        ):
            action.setEnabled(False)
            available.connect(action.setEnabled)
        menu.aboutToShow.connect(self._name_the_steps)
        menu.addSeparator()
        add("exclusions", "E&xclusions…", partial(ExclusionsDialog, window, session))
        add("acceptance", "&Acceptance criteria…", partial(AcceptanceDialog, window, session))
        add(
            "validation_details",
            "Validation &details…",
            partial(ValidationDetailsDialog, window, session),
        )
        add("verbal_scale", "&Verbal scale…", partial(VerbalScaleDialog, window, session))
        add(
            "system_notes",
            "&Systems' versions and settings…",
            partial(SystemNotesDialog, window, session),
        )
        add("lab", "Your &lab and name…", partial(LabDialog, window, session))
        add(
            "history",
            "&History…",
            partial(HistoryDialog, window, session),
            platform_keys()["history"],
        )

    def _case_menu(self, menu: QMenu) -> None:
        window, session, add = self._window, self._session, partial(self._add, menu)

        def on_case(run: Callable[[Case], object]) -> Callable[[], object]:
            return lambda: session.case and run(session.case)

        def edit(case: Case) -> None:
            CaseDialog(window, session, session.study, case)

        def remove(case: Case) -> None:
            session.edit(replace(session.study, cases=without(session.study.cases, case)))

        add("new_case", "&New case…", lambda: edit(blank_case(session.study)), "Ctrl+Shift+N")
        add(
            "new_case_from_audio",
            "New case from &sound files…",
            self._commands.audio.ask_for_a_new_case,
        )
        add("edit_case", "&Edit the case…", on_case(edit), "Ctrl+E")
        add(
            "add_case_scores",
            "&Add case scores…",
            partial(self._commands.imports.ask_for_scores, for_case=True),
        )
        add(
            "case_recordings",
            "Add the case's recordings ta&ble…",
            partial(self._commands.imports.ask_for_recordings, for_case=True),
        )
        add(
            "case_details",
            "&Details…",
            on_case(lambda case: DetailsDialog(window, session, case)),
            "Ctrl+D",
        )
        add("remove_case", "&Remove the case", on_case(remove))
        menu.addSeparator()
        add("compute", "&Compute", session.compute, "F5")
        add("responses", "Resp&onses and conclusion…", self._commands.reports.respond)
        add("plain_basis", "Report the &plain LR", partial(session.edit_case, basis="plain"))
        accept = add("accept_linked", "", partial(session.edit_case, accepts_linked=True))
        menu.removeAction(accept)  # only the refusal that it answers offers this
        add("export_to_run", "E&xport comparisons to run…", self._commands.records.export_to_run)
        add("cancel", "&Stop the running work", session.worker.cancel, "Ctrl+.")

    def _sound_menu(self, menu: QMenu) -> None:
        add, audio, panel = partial(self._add, menu), self._commands.audio, self._commands.listening
        add("link", "&Link a folder of recordings…", audio.ask_to_link)
        add("score", "&Score the recordings…", audio.ask_to_score)
        add("score_case", "Score the &case's recordings", audio.score_case)
        menu.addSeparator()
        add("play", "&Play or stop", lambda: panel().play_or_stop(), "F6")
        add("switch", "S&witch to the other recording", lambda: panel().switch(), "F7")
        add("next_error", "&Next error", lambda: panel().walk(1), "F8")
        add("previous_error", "P&revious error", lambda: panel().walk(-1), "Shift+F8")
        shown = add("listening", "Show the l&istening panel", self._commands.arrange)
        shown.setCheckable(True)
        shown.setChecked(True)

    def _view_menu(self, menu: QMenu) -> None:
        add = partial(self._add, menu)
        for number, title in enumerate(TITLES, start=1):
            add(
                title.lower(),
                f"&{number} {title}",
                partial(self._commands.show_view, title),
                f"Ctrl+{number}",
            )
        menu.addSeparator()
        panels = add("panels", "&Side panels", self._commands.arrange, "F9")
        panels.setCheckable(True)
        panels.setChecked(True)
        add(
            "present",
            "&Presentation mode",
            self._commands.toggle_presentation,
            platform_keys()["present"],
        ).setCheckable(True)
        going = menu.addMenu("&Go to")
        for number, (part, text) in enumerate(_PARTS.items(), start=1):
            self._add(
                going, f"go to {part}", text, partial(self._commands.focus, part), f"Alt+{number}"
            )
        self._add(going, "next_step", "The &next step", self._commands.take_next_step, "F4")
        themes, group = menu.addMenu("&Theme"), QActionGroup(menu)
        for choice in CHOICES:
            action = group.addAction(
                self._add(themes, choice, f"&{choice}", partial(theme().choose, choice))
            )
            action.setCheckable(True)
            action.setChecked(choice == theme().choice)

    def _help_menu(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        add("manual", "&Manual", partial(Manual, window, "index.md"), "F1")
        add("tutorial", "&Tutorial", partial(Manual, window, "tutorial.md"))
        menu.addSeparator()
        add("write_example", "Write the &example's files…", self._commands.records.write_example)
        add("selfcheck", "&Self-check", self._commands.records.selfcheck)
        add("about", "&About", partial(tell, window, _ABOUT))

    def _name_the_steps(self) -> None:
        stack = self._session.undo_stack
        for name, step in (("undo", stack.undoText()), ("redo", stack.redoText())):
            what = f": {literal(shorten(step, 48, placeholder='…'))}" if step else ""
            self.actions[name].setText(f"&{name.capitalize()}{what}")

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in recent_studies():
            menu.addAction(literal(str(path)), partial(self._commands.studies.open, path))
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _enable(self) -> None:
        session = self._session
        has_scores, review = bool(session.study.systems), session.review
        for name in _NOT_IN_A_REVIEW:
            self.actions[name].setEnabled(True)
        for name in _NEED_SCORES:
            self.actions[name].setEnabled(has_scores)
        for name in _NEED_A_CASE:
            self.actions[name].setEnabled(has_scores and session.case is not None)
        for name in ("save", "save_as", "input_files", "history"):
            self.actions[name].setEnabled(session.has_content)
        has_sound = bool(session.study.audio or (session.case and session.case.audio))
        for name in ("play", "switch", "next_error", "previous_error", "listening"):
            self.actions[name].setEnabled(has_sound and has_scores)
        self.actions["score"].setEnabled(bool(session.study.audio))
        self.actions["score_case"].setEnabled(
            session.case is not None and any(one.model for one in session.study.systems)
        )
        for name in _NOT_IN_A_REVIEW if review else ():
            self.actions[name].setEnabled(False)
        self.actions["verification"].setVisible(review is not None)
        self.actions["sign_off"].setVisible(review is not None and not review.differences)
