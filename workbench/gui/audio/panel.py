"""Hearing and seeing the two recordings of whatever is selected."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from workbench.audio.playing import Player
from workbench.charts.placing import Placed
from workbench.core.errors import UserError
from workbench.gui.audio.strip import SoundStrip
from workbench.gui.dialogs.base import Dialog
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.widgets.icons import tool
from workbench.gui.widgets.layouts import column, row
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import Elided, label
from workbench.pages.listening import (
    Heard,
    InView,
    ListeningPage,
    formants_page,
    listening_page,
    next_error,
)
from workbench.study.importing.library import Library
from workbench.study.model.study import Study
from workbench.study.storage.document import Document, View
from workbench.study.storage.selection import Selection


class ListeningPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.player, self._active = session, Player(), 0
        self._windows: tuple[InView, ...] = (None, None)
        self._viewed: object = None
        self._following = QTimer(self, interval=40)
        self._following.timeout.connect(self._follow)
        self.strips = [SoundStrip("Questioned sound"), SoundStrip("Known sound")]
        self._captions, self.title = [Elided(), Elided()], Elided()
        for at, strip in enumerate(self.strips):
            strip.sought.connect(partial(self._seek, at))
            strip.zoomed.connect(partial(self._zoom, at))
        self.play = tool(
            "Play", "play", self.play_or_stop, "Play or stop the framed recording (F6)"
        )
        tools = row(
            label("Listen", "strong", wrap=False),
            self.title,
            self.play,
            tool(
                "Switch",
                "swap-horizontal",
                self.switch,
                "Go to the other recording, at equal loudness (F7)",
            ),
            tool(
                "Next error",
                "skip-next",
                partial(self.walk, 1),
                "The next comparison that a system gets wrong, within the selection (F8)",
            ),
            tool(
                "Formants…",
                "chart-bell-curve",
                self._show_formants,
                "The pair's formants and f0 against the foils'",
            ),
            grow=self.title,
        )
        sides = row(
            *(
                column(caption, strip, grow=strip, spacing=2)
                for caption, strip in zip(self._captions, self.strips, strict=True)
            ),
            spacing=8,
        )
        self.live = Live(session, "sound", sides, listening_page, self._inputs, self._present)
        self.setLayout(column(tools, self.live, grow=self.live, margin=8, spacing=4))
        self.destroyed.connect(self.player.stop)

    def _inputs(self, document: Document) -> tuple[Study, View, Library, tuple[InView, ...]]:
        view = document.view
        viewed = View(
            view.case,
            selection=replace(view.selection, box=None),
            questioned=view.questioned,
            suspect=view.suspect,
        )
        if viewed != self._viewed:
            self._viewed, self._windows = viewed, (None, None)
            self._stop()
            self.title.setText("")
        return document.study, viewed, self._session.library, self._windows

    def _present(self, page: ListeningPage) -> None:
        self.title.setText(page.title)
        for strip, caption, side in zip(self.strips, self._captions, page.sides, strict=True):
            strip.present(side)
            caption.setText(_caption(side) if isinstance(side, Heard) else "")
        self._activate(self._active)

    def _activate(self, side: int) -> None:
        self._active = side
        for at, strip in enumerate(self.strips):
            strip.is_active = at == side
            strip.update()

    def play_or_stop(self) -> None:
        if self.player.is_playing:
            self._stop()
        else:
            self._start()

    def switch(self) -> None:
        was_playing = self.player.is_playing
        self._stop()
        self._activate(1 - self._active)
        if was_playing:
            self._start()

    def walk(self, step: int) -> None:
        session = self._session

        def select(error: tuple[Selection, str]) -> None:
            session.look(selection=error[0])
            session.said.emit(error[1])

        work = partial(next_error, session.study, session.document.view, step)
        session.worker.submit("walk", work, select, text="Finding the next error")

    def _start(self) -> None:
        strip, session = self.strips[self._active], self._session
        if not (heard := strip.heard) or not self.live.is_current:
            return
        try:
            self.player.play(heard.recording, strip.position, heard.gain)
        except UserError as error:
            session.said.emit(str(error))
            return
        self._following.start()
        self.play.setText("Stop")
        document = session.document
        for case in heard.foil_of:
            document = document.with_listening(case, heard.name)
        if document is not session.document:
            session.replace_document(document)
            session.said.emit("The history records that you listened to a foil.")

    def _stop(self) -> None:
        self.player.stop()
        self._following.stop()
        self.play.setText("Play")

    def _follow(self) -> None:
        try:
            self.player.require_device()
        except UserError as error:
            self._session.said.emit(str(error))
        strip = self.strips[self._active]
        strip.position = self.player.position if self.player.is_playing else 0
        strip.update()
        if not self.player.is_playing:
            self._stop()

    def _seek(self, side: int, seconds: float) -> None:
        was_playing = self.player.is_playing
        self._stop()
        self.strips[side].position = seconds
        self._activate(side)
        if was_playing:
            self._start()

    def _zoom(self, side: int, window: InView) -> None:
        self._windows = tuple(
            window if at == side else other for at, other in enumerate(self._windows)
        )
        self.live.refresh()

    def _show_formants(self) -> None:
        session = self._session

        def show(charts: list[Placed]) -> None:
            dialog = Dialog(self, "Long-term formants and f0", None)
            plots = Plot(session, "Formant distributions"), Plot(session, "f0 distributions")
            plots[0].setMinimumHeight(380)
            side_by_side = row(*plots)
            side_by_side.setStretch(0, 3)
            side_by_side.setStretch(1, 2)
            note = label(
                "The pair supports one speaker most where its curves agree with each other and "
                "depart from the foils'. These plots describe the voices, and give no LR.",
                "muted",
            )
            dialog.show_with(column(side_by_side, note, grow=side_by_side), 1100, 540)
            for plot, placed in zip(plots, charts, strict=True):
                plot.draw(placed)

        work = partial(formants_page, session.study, session.document.view, session.library)
        session.worker.submit("formants", work, show, text="Measuring formants")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.play_or_stop()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()


def _caption(heard: Heard) -> str:
    measures = heard.measures
    return (
        f"{heard.name} · {measures.speech:g} s of speech · SNR {measures.snr:.0f} dB · "
        f"{measures.bandwidth / 1000:.1f} kHz"
    )
