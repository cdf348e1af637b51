"""Importing a score file, or changing how one was imported."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from workbench.core.errors import UserError
from workbench.gui.dialogs.importing.preview_dialog import COLUMNS_SHOWN, PreviewDialog
from workbench.gui.dialogs.importing.recordings_dialog import RecordingsDialog
from workbench.gui.dialogs.importing.score_settings import ScoreSettings
from workbench.gui.session import Session
from workbench.gui.widgets.parts import Choice, button
from workbench.scores.doubts.questions import Question, with_answer
from workbench.scores.proposing import column_roles, propose_roles
from workbench.scores.roles import MATRIX_ROLES
from workbench.scores.source import RecordingsSource
from workbench.scores.tables.files import InputFile
from workbench.scores.vocabulary import ROLE_NAMES
from workbench.study.importing.corrections import Corrects
from workbench.study.importing.plan import Imported, ImportPlan
from workbench.study.importing.preview import Preview, preview, taken_as

# For the setting that an error names, the controls that settle it.
_SETTLING = {
    "speaker_field": ("pieces", "recordings", "key"),
    "lower_is_same": ("direction",),
    "average_repeats": ("repeats",),
    "same_label": ("label",),
    "supersedes": ("supersede",),
    "roles": ("layout",),
    "table": ("recordings",),
    "system": ("purpose", "system"),
}


class ImportDialog(PreviewDialog[Imported]):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        plan: ImportPlan,
        imported: Callable[[Imported], object],
    ) -> None:
        super().__init__(parent, session, f"Import {plan.source.file.name}")
        if not plan.source.holds_embeddings:  # a plan may take its meaning from another system
            plan = replace(plan, meaning=replace(plan.meaning, backend=""))
        self.plan, self._imported = plan, imported
        self._shown: Preview | None = None
        self.ok.setText("Apply" if plan.replacing else "Import")
        self.settings = asked, every = ScoreSettings(self), ScoreSettings(self)
        self.supersede = button("&Replace the earlier file", self._supersede)
        self.supersede.setAutoDefault(False)
        asked.fields["supersede"] = ("", self.supersede)
        self.show_settings(asked, every, 620)
        self.change()

    def settling(self, error: BaseException) -> Sequence[str]:
        setting, fields = getattr(error, "setting", ""), self.settings[0].fields
        names = _SETTLING.get(setting, (setting,))
        return [name for name in names if name in fields and fields[name][1].isEnabled()]

    def finish(self) -> None:
        assert self.outcome
        self._imported(self.outcome)

    def change(self, **changes: Any) -> None:
        if changes.keys() & {"purpose", "system", "case"}:
            changes["supersedes"] = None
        self.plan = replace(self.plan, **changes)
        self.supersede.setEnabled(False)
        self._show_choices()
        self.preview(partial(preview, self.session.study, self.plan), self._show_preview)

    def answer(self, question: Question, answer: str) -> None:
        table = self.plan.case_recordings
        if question.of_table and table:
            self.change(
                case_recordings=replace(
                    table, answers=with_answer(table.answers, question.topic, answer)
                )
            )
        else:
            self.change_source(
                answers=with_answer(self.plan.source.answers, question.topic, answer)
            )

    def choose_encoding(self, encoding: str) -> None:
        if table := self.plan.case_recordings:
            self.plan = replace(self.plan, case_recordings=replace(table, encoding=encoding))
        self.change_source(encoding=encoding)

    def _supersede(self) -> None:
        if self._shown and isinstance(self._shown.outcome, Corrects):
            self.change(supersedes=self._shown.outcome.earlier)

    def change_source(self, **changes: Any) -> None:
        self.change(source=replace(self.plan.source, **changes))

    def change_meaning(self, **changes: Any) -> None:
        self.change(meaning=replace(self.plan.meaning, **changes))

    def change_layout(self, matrix: bool) -> None:
        if self._shown and (table := self._shown.table):
            listed = column_roles(table) if table.header else propose_roles(table)
            self.change_source(roles=MATRIX_ROLES if matrix else listed)

    def _change_role(self, at: int, role: str) -> None:
        assert self._shown
        roles = self.plan.source.roles or self._shown.roles
        self.change_source(roles=(*roles[:at], role, *roles[at + 1 :]))

    def choose_recordings(self, file: InputFile | None) -> None:
        if self.plan.purpose == "case":
            self.change(case_recordings=file and RecordingsSource(file))
            return
        if file is None:
            self.change(recordings=None)
            return
        RecordingsDialog(
            self,
            self.session,
            RecordingsSource(file),
            lambda study: self.change(recordings=study.recordings),
        )

    def _show_choices(self) -> None:
        parts = self._shown.parts if self._shown else ()
        self.taken_as.setText(taken_as(self.session.study, self.plan, parts))
        for settings in self.settings:
            settings.show(self._shown)

    def _show_preview(self, shown: Preview) -> None:
        before, self._shown = self._shown, shown
        self._show_choices()
        matrix, embeddings = shown.roles == MATRIX_ROLES, self.plan.source.holds_embeddings
        if before is None or (before.table, before.roles == MATRIX_ROLES) != (shown.table, matrix):
            self.roles = [
                Choice(f"Role of column {at + 1}", partial(self._change_role, at)).offer(
                    ROLE_NAMES, role
                )
                for at, role in enumerate(
                    () if matrix or embeddings else shown.roles[:COLUMNS_SHOWN]
                )
            ]
            self.rows.show_table(shown.table, self.roles)
        self.supersede.setEnabled(isinstance(shown.outcome, Corrects))
        if isinstance(shown.outcome, UserError):
            self.refuse(shown.outcome)
        elif earlier := self.plan.supersedes:
            self.offer(
                shown.outcome,
                [f"This replaces the earlier {earlier.file.name}.", *shown.outcome.summary],
            )
        else:
            self.offer(shown.outcome, shown.outcome.summary)
