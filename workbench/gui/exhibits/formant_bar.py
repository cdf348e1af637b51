"""Showing an exhibit's formants and f0, and choosing the case's ceiling."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from workbench.audio.phonetics.analysis import CEILINGS
from workbench.audio.phonetics.voice_tracks import LONGEST_SECONDS, VoiceTracks
from workbench.gui.audio.track_painting import TRACKS_KEY
from workbench.gui.exhibits.current import CurrentExhibit
from workbench.gui.exhibits.timeline import Timeline
from workbench.gui.widgets.layouts import row
from workbench.gui.widgets.parts import Choice, Elided, tip
from workbench.pages.exhibits import exhibit_tracks
from workbench.study.model.exhibit_edits import with_ceiling


class FormantBar(QWidget):
    def __init__(self, current: CurrentExhibit, timeline: Timeline) -> None:
        super().__init__()
        self._current, self._timeline = current, timeline
        self.shown = QCheckBox("Formants and f0")
        self.shown.setToolTip(tip(TRACKS_KEY))
        self.shown.setChecked(True)
        self.setting = Elided()
        self.setting.setProperty("role", "muted")
        self.ceiling = Choice(
            "Formant ceiling",
            self._choose_ceiling,
            "Lower it if a formant is missed, and raise it if one is found twice. It holds for the "
            "whole case, with its foils and its validation.",
        )
        self.setLayout(row(self.shown, self.setting, self.ceiling, grow=self.setting))
        self._asked: object = None
        self.shown.toggled.connect(self._ask)
        timeline.scrolled.connect(self._ask)
        current.changed.connect(self._ask)
        current.opened.connect(self._ask)

    def _ask(self) -> None:
        current, timeline, case = self._current, self._timeline, self._current.case
        session = current.session
        if case is None or current.sound is None:
            return
        options = {0: "Usual ceiling", **{hertz: f"Ceiling {hertz:,} Hz" for hertz in CEILINGS}}
        self.ceiling.offer(options, case.ceiling).setEnabled(session.review is None)
        source = current.sound, current.channel, self.shown.isChecked()
        # Marks change nothing of this.
        asked = source, timeline.start, timeline.stop, replace(case, exhibits=())
        if asked == self._asked:
            return
        if not isinstance(self._asked, tuple) or self._asked[0] != source:
            self._show(None)
        self._asked = asked
        session.worker.withdraw("tracks")
        if self.shown.isChecked():
            work = partial(
                exhibit_tracks,
                session.study,
                case,
                current.recording(),
                timeline.start,
                timeline.stop,
            )
            session.worker.submit("tracks", work, self._show)

    def _show(self, tracks: VoiceTracks | None) -> None:
        timeline, text = self._timeline, ""
        timeline.tracks = tracks
        timeline.update()
        if tracks:
            text = (
                "Formants as corrected in Praat" if tracks.are_corrected else tracks.analysis.text()
            )
        elif self.shown.isChecked() and timeline.stop - timeline.start > LONGEST_SECONDS:
            text = f"Zoom in to {LONGEST_SECONDS} s or less to see them."
        self.setting.setText(text)

    def _choose_ceiling(self, ceiling: int) -> None:
        if case := self._current.case:
            self._current.edit_case(with_ceiling(self._current.session.study, case, ceiling))
