"""Every command of the window, in the order of the menu bar."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from workbench import PRODUCT, __version__
from workbench.gui.commands.command import ChangingMenu, Command, Menu, Separator
from workbench.gui.commands.needs import (
    can_be_scored,
    can_listen,
    can_play,
    can_redo,
    can_undo,
    has_case,
    has_content,
    has_exhibits,
    has_lab_sound,
    has_scores,
    in_review,
    is_verified,
    may_edit,
)
from workbench.gui.commands.open_and_save import recent_studies
from workbench.gui.dialogs.case import CaseDialog
from workbench.gui.dialogs.exclusions import ExclusionsDialog
from workbench.gui.dialogs.importing.input_files import InputFilesDialog
from workbench.gui.dialogs.manual import Manual
from workbench.gui.dialogs.messages import tell
from workbench.gui.dialogs.new_case import NewCaseDialog
from workbench.gui.dialogs.reporting.acceptance import AcceptanceDialog
from workbench.gui.dialogs.reporting.details import DetailsDialog
from workbench.gui.dialogs.reporting.history import HistoryDialog
from workbench.gui.dialogs.reporting.lab import LabDialog, SystemNotesDialog
from workbench.gui.dialogs.reporting.validation import ValidationDetailsDialog
from workbench.gui.dialogs.reporting.verbal_scale import VerbalScaleDialog
from workbench.gui.theme import CHOICES, theme
from workbench.study.casework.new_case import blank_case
from workbench.study.model.case import Case
from workbench.study.model.edits import without

if TYPE_CHECKING:
    from workbench.gui.window import Window
    from workbench.gui.workspace import Workspace

Keys = QKeySequence.StandardKey
_ABOUT = (
    f"{PRODUCT} {__version__}\n\nThe line-up follows van Leeuwen and Brümmer (2011), and the "
    "congruence plot Kelly, Coy, Alexander and Jessen (2024).\n\nIt uses Qt, through PySide6, "
    "under the GNU LGPL 3. It never connects to the internet or to another computer."
)


def command_table(window: "Window") -> list[Menu]:
    return [menu(window) for menu in (_file, _edit, _case, _sound, _view, _help)]


def _file(window: "Window") -> Menu:
    studies, imports = window.studies, window.imports
    reports, reviewing = window.reports, window.reviewing
    return Menu("&File", [
        Command("new", "&New study", studies.new, key=Keys.New),
        Command("new_from_this", "New study with &the same lab data", studies.new_case_from_this,
                needs=[has_scores]),
        Command("open", "&Open…", studies.ask_to_open, key=Keys.Open),
        ChangingMenu("Open &recent",
                     lambda: {str(path): partial(studies.open, path) for path in recent_studies()}),
        Command("example", "Open the &example", studies.open_example),
        Command("save", "&Save", studies.save,
                key=Keys.Save, needs=[has_content]),
        Command("save_as", "Save &as…", studies.save_as, key="Ctrl+Shift+S", needs=[has_content]),
        Separator(),
        Command("add_scores", "A&dd scores…", imports.ask_for_scores,
                key="Ctrl+I", needs=[may_edit]),
        Command("add_embeddings", "Add e&mbeddings from files…",
                partial(imports.ask_for_embeddings, folder=False),
                needs=[may_edit]),
        Command("add_embeddings_folder", "Add a fo&lder of embeddings…",
                partial(imports.ask_for_embeddings, folder=True),
                needs=[may_edit]),
        Command("add_recordings", "Add a recordings ta&ble…", imports.ask_for_recordings,
                needs=[may_edit]),
        Command("input_files", "&Input files…",
                partial(InputFilesDialog, window, window.session, imports.show),
                needs=[has_content]),
        Separator(),
        Command("case_report", "Write the &case report…", reports.case_report,
                key="Ctrl+R", needs=[has_case]),
        Command("validation_report", "Write the &validation report…", reports.validation_report,
                needs=[has_scores]),
        Separator(),
        Command("review", "Verify and revie&w a study…", reviewing.ask_to_review),
        Command("verification", "W&hat was verified…", reviewing.show_verification,
                needs=[in_review], listed="when available"),
        Command("sign_off", "Si&gn off…", reviewing.sign_off,
                needs=[is_verified], listed="when available"),
        Command("send_back", "Ret&urn with comments…", reviewing.send_back,
                needs=[in_review], listed="when available"),
        Separator(),
        Command("quit", "&Quit", window.close, key="Ctrl+Q"),
    ])  # fmt: skip


def _edit(window: "Window") -> Menu:
    session, edits = window.session, window.session.undo_stack
    return Menu("&Edit", [
        Command("undo", "&Undo", edits.undo,
                key=Keys.Undo, needs=[can_undo], detail=edits.undoText),
        Command("redo", "&Redo", edits.redo,
                key=Keys.Redo, needs=[can_redo], detail=edits.redoText),
        Separator(),
        Command("exclusions", "E&xclusions…", partial(ExclusionsDialog, window, session),
                needs=[has_scores]),
        Command("acceptance", "&Acceptance criteria…", partial(AcceptanceDialog, window, session),
                needs=[has_scores]),
        Command("validation_details", "Validation &details…",
                partial(ValidationDetailsDialog, window, session),
                needs=[has_scores]),
        Command("verbal_scale", "&Verbal scale…", partial(VerbalScaleDialog, window, session)),
        Command("system_notes", "&Systems' versions and settings…",
                partial(SystemNotesDialog, window, session),
                needs=[has_scores]),
        Command("lab", "Your &lab and name…", partial(LabDialog, window, session)),
        Command("history", "&History…", partial(HistoryDialog, window, session),
                key="Ctrl+H", mac_key="Ctrl+Y", needs=[has_content]),
    ])  # fmt: skip


def _case(window: "Window") -> Menu:
    session, imports = window.session, window.imports

    def on_case(run: Callable[[Case], object]) -> Callable[[], object]:
        return lambda: session.case and run(session.case)

    def edit(case: Case) -> None:
        CaseDialog(window, session, session.study, case)

    def remove(case: Case) -> None:
        session.edit(replace(session.study, cases=without(session.study.cases, case)))

    def show_other_calculations() -> None:
        # Its plots need pyqtgraph, which the program starts without.
        from workbench.gui.dialogs.other_calculations import OtherCalculationsDialog

        OtherCalculationsDialog(window, session)

    def ask_what_there_is() -> None:
        NewCaseDialog(
            window,
            has_scores(session),
            from_scores=imports.ask_for_a_new_case,
            from_sound=partial(window.exhibits.ask_for_files, new_case=True),
            by_hand=lambda: edit(blank_case(session.study)),
        )

    return Menu("&Case", [
        Command("new_case", "&New case…", ask_what_there_is, key="Ctrl+Shift+N", needs=[may_edit]),
        Command("add_exhibits", "Add sound &files to the case…", window.exhibits.ask_for_files,
                needs=[may_edit]),
        Command("prepare_exhibits", "Prepare the exhibits", window.prepare_exhibits,
                listed="never"),
        Command("earlier_sound", "Open the linked sound as exhibits",
                window.exhibits.take_earlier_sound, needs=[may_edit], listed="never"),
        Command("edit_case", "&Edit the case…", on_case(edit),
                key="Ctrl+E", needs=[has_case]),
        Command("add_case_scores", "&Add case scores…",
                partial(imports.ask_for_scores, for_case=True),
                needs=[has_case, may_edit]),
        Command("case_recordings", "Add the case's recordings ta&ble…",
                partial(imports.ask_for_recordings, for_case=True), needs=[has_case, may_edit]),
        Command("case_details", "&Details…", on_case(partial(DetailsDialog, window, session)),
                key="Ctrl+D", needs=[has_case]),
        Command("remove_case", "&Remove the case", on_case(remove), needs=[has_case, may_edit]),
        Separator(),
        Command("compute", "&Compute", session.compute,
                key="F5", needs=[has_case, may_edit]),
        Command("other_calculations", "Ot&her calculations…", show_other_calculations,
                needs=[has_case]),
        Command("responses", "Resp&onses and conclusion…", window.reports.respond,
                needs=[has_case]),
        # Only the refusal that it answers offers this.
        Command("accept_linked", "Each group is a different person",
                partial(session.edit_case, accepts_linked=True), listed="never"),
        Command("export_to_run", "E&xport comparisons to run…", window.exports.export_to_run,
                needs=[has_case]),
        Command("cancel", "S&top the running work", session.worker.cancel, key="Ctrl+."),
    ])  # fmt: skip


def _sound(window: "Window") -> Menu:
    audio = window.audio
    return Menu("&Sound", [
        Command("link", "&Link a folder of recordings…", audio.ask_to_link),
        Command("score", "&Score the recordings…", audio.ask_to_score,
                needs=[has_lab_sound, may_edit]),
        Command("score_case", "Score the &case's recordings", window.scoring.score_case,
                needs=[has_case, can_be_scored, may_edit]),
        Command("write_copies", "Write c&opies like this exhibit…",
                lambda: window.scoring.write_copies(window.workspace.exhibit_in_view()),
                needs=[has_exhibits, has_lab_sound, may_edit]),
        Separator(),
        Command("play", "&Play or stop", lambda: window.workspace.play_or_stop(),
                key="F6", needs=[can_play]),
        Command("switch", "S&witch to the other recording",
                lambda: window.workspace.listening.switch(), key="F7", needs=[can_listen]),
        Command("next_error", "&Next error", lambda: window.workspace.listening.walk(1),
                key="F8", needs=[can_listen]),
        Command("previous_error", "P&revious error", lambda: window.workspace.listening.walk(-1),
                key="Shift+F8", needs=[can_listen]),
        Command("listening", "Show the l&istening panel", window.arrange,
                needs=[can_listen], ticked=True),
        Separator(),
        Command("listening_tests", "&Blind listening test…", window.listening_tests.show,
                needs=[has_scores]),
    ])  # fmt: skip


def _view(window: "Window") -> Menu:
    def show(title: str) -> Callable[[], None]:
        return partial(window.show_view, title)

    def focus(panel: "Callable[[Workspace], QWidget]") -> Callable[[], None]:
        return lambda: window.workspace.focus(panel(window.workspace))

    return Menu("&View", [
        Command("exhibits", "&0 Exhibits", show("Exhibits"), key="Ctrl+0"),
        Command("congruence", "&1 Congruence", show("Congruence"), key="Ctrl+1"),
        Command("lineup", "&2 Line-up", show("Line-up"), key="Ctrl+2"),
        Command("validation", "&3 Validation", show("Validation"),
                key="Ctrl+3"),
        Command("speakers", "&4 Speakers", show("Speakers"), key="Ctrl+4"),
        Command("learn", "&5 Learn", show("Learn"), key="Ctrl+5"),
        Separator(),
        Command("panels", "&Side panels", window.arrange, key="F9", ticked=True),
        Command("present", "&Presentation mode", window.toggle_presentation,
                key="F11", mac_key="Ctrl+Shift+P", ticked=False),
        Menu("&Go to", [
            Command("go_to_data", "&Data", focus(lambda w: w.scores), key="Alt+1"),
            Command("go_to_conditions", "C&onditions", focus(lambda w: w.conditions), key="Alt+2"),
            Command("go_to_foils", "&Foils", focus(lambda w: w.cohort), key="Alt+3"),
            Command("go_to_view", "The &view", focus(lambda w: w.views), key="Alt+4"),
            Command("go_to_cases", "The list of &cases", focus(lambda w: w.chooser), key="Alt+5"),
            Command("go_to_case", "The c&ase", focus(lambda w: w.case), key="Alt+6"),
            Command("go_to_listening", "&Listening", focus(lambda w: w.listening), key="Alt+7"),
            Command("next_step", "The &next step", lambda: window.workspace.next_step.take(),
                    key="F4", needs=[has_content]),
        ]),
        Menu("&Theme", one_ticked=True, entries=[
            Command(f"{choice.lower()}_theme", f"&{choice}", partial(theme().choose, choice),
                    ticked=choice == theme().choice)
            for choice in CHOICES
        ]),
    ])  # fmt: skip


def _help(window: "Window") -> Menu:
    return Menu("&Help", [
        Command("manual", "&Manual", partial(Manual, window, "index.md"), key="F1"),
        Command("tutorial", "&Tutorial", partial(Manual, window, "tutorial.md")),
        Separator(),
        Command("write_example", "Write the &example's files…", window.exports.write_example),
        Command("selfcheck", "&Self-check", window.exports.selfcheck),
        Command("about", "&About", partial(tell, window, _ABOUT)),
    ])  # fmt: skip
