"""Importing the recordings table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from workbench.core.errors import UserError
from workbench.gui.dialogs.importing.preview_dialog import PreviewDialog
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, form, row
from workbench.gui.widgets.parts import Choice
from workbench.scores.doubts.questions import Question, with_answer
from workbench.scores.source import RecordingsSource
from workbench.study.importing.preview import RecordingsPreview, preview_recordings
from workbench.study.model.case import Case
from workbench.study.model.study import Study


class RecordingsDialog(PreviewDialog[Study]):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        source: RecordingsSource,
        imported: Callable[[Study], object],
        case: Case | None = None,
    ) -> None:
        title = f"Recordings of {case.name}" if case else "The lab's recordings table"
        super().__init__(parent, session, f"{title}: {source.file.name}")
        self._source, self._imported, self._case = source, imported, case
        self.sheet = Choice(
            "Sheet",
            lambda value: self._change(sheet=value, recording_column=None, speaker_column=None),
        )
        self.recording = Choice(
            "Recording column", lambda value: self._change(recording_column=value)
        )
        self.speaker = Choice("Speaker column", lambda value: self._change(speaker_column=value))
        self._fields = form(
            {"S&heet": self.sheet, "&Recording's name": self.recording, "&Speaker": self.speaker}
        )
        self._fields.setRowVisible(self.sheet, False)
        self.show_with(
            column(
                row(STRETCH, self.encoding),
                self.rows,
                self._fields,
                self.summary,
                grow=self.summary,
            ),
            820,
            480,
        )
        self._change()

    def finish(self) -> None:
        assert self.outcome
        self._imported(self.outcome)

    def answer(self, question: Question, answer: str) -> None:
        self._change(answers=with_answer(self._source.answers, question.topic, answer))

    def choose_encoding(self, encoding: str) -> None:
        self._change(encoding=encoding)

    def _change(self, **changes: Any) -> None:
        self._source = replace(self._source, **changes)
        self.preview(
            partial(preview_recordings, self.session.study, self._source, self._case), self._show
        )

    def _show(self, shown: RecordingsPreview) -> None:
        table, source = shown.table, shown.source
        titles = {at: table.title(at) for at in range(len(table.columns))} if table else {}
        self.sheet.offer(shown.sheets, source.sheet)
        self._fields.setRowVisible(self.sheet, len(shown.sheets) > 1)
        self.recording.offer(titles, source.recording_column)
        self.speaker.offer({-1: "none", **titles}, source.speaker_column)
        self.rows.show_table(table)
        self.show_encoding(table, source.encoding)
        if isinstance(shown.summary, UserError):
            self.refuse(shown.summary)
        else:
            assert shown.study
            self.offer(shown.study, shown.summary)
