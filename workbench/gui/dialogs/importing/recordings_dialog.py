"""Importing the recordings table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from workbench.core.errors import UserError
from workbench.gui.dialogs.importing.preview_dialog import (
    PreviewDialog,
    Settings,
    encoding_choice,
    show_encoding,
)
from workbench.gui.session import Session
from workbench.gui.widgets.parts import Choice
from workbench.scores.doubts.questions import Question, with_answer
from workbench.scores.source import RecordingsSource
from workbench.study.importing.preview import RecordingsPreview, preview_recordings
from workbench.study.model.case import Case
from workbench.study.model.study import Study


class _Columns(Settings):
    def __init__(self, change: Callable[..., None]) -> None:
        self.sheet = Choice(
            "Sheet", lambda value: change(sheet=value, recording_column=None, speaker_column=None)
        )
        self.encoding = encoding_choice(lambda value: change(encoding=value))
        self.recording = Choice("Recording column", lambda value: change(recording_column=value))
        self.speaker = Choice("Speaker column", lambda value: change(speaker_column=value))
        self.fields = {
            "recording": ("Recording's name", self.recording),
            "speaker": ("Speaker", self.speaker),
            "sheet": ("Sheet", self.sheet),
            "encoding": ("Encoding", self.encoding),
        }
        self.groups = (("recording", "speaker"), ("sheet", "encoding"))

    def show(self, shown: RecordingsPreview) -> None:
        table, source = shown.table, shown.source
        titles = {at: table.title(at) for at in range(len(table.columns))} if table else {}
        self.sheet.offer(shown.sheets, source.sheet).setEnabled(len(shown.sheets) > 1)
        self.recording.offer(titles, source.recording_column)
        self.speaker.offer({-1: "none", **titles}, source.speaker_column)
        show_encoding(self.encoding, table, source.encoding)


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
        self.settings = asked, every = _Columns(self._change), _Columns(self._change)
        self.show_settings(asked, every, 460)
        self._change()

    def finish(self) -> None:
        assert self.outcome
        self._imported(self.outcome)

    def answer(self, question: Question, answer: str) -> None:
        self._change(answers=with_answer(self._source.answers, question.topic, answer))

    def settling(self, error: BaseException) -> Sequence[str]:
        setting = getattr(error, "setting", "")
        if setting in ("sheet", "encoding"):
            return (setting,)
        return () if isinstance(error, Question) else ("recording", "speaker")

    def _change(self, **changes: Any) -> None:
        self._source = replace(self._source, **changes)
        self.preview(
            partial(preview_recordings, self.session.study, self._source, self._case), self._show
        )

    def _show(self, shown: RecordingsPreview) -> None:
        for settings in self.settings:
            settings.show(shown)
        self.taken_as.setText(shown.columns_text())
        self.rows.show_table(shown.table)
        if isinstance(shown.summary, UserError):
            self.refuse(shown.summary)
        else:
            assert shown.study
            self.offer(shown.study, shown.summary)
