"""The zoo plot, and each speaker's errors."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from workbench.gui.dialogs.exclusions import exclude_from_study
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.views.controls import Controls
from workbench.gui.widgets.layouts import STRETCH, column, row, split
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import Choice, button, caption
from workbench.gui.widgets.table import DataTable
from workbench.pages.speakers import SpeakersPage, speakers_page
from workbench.stats.arrays import IntArray
from workbench.study.storage.selection import Selection
from workbench.study.validation.speaker_profiles import Profiles


class SpeakersView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.page: SpeakersPage | None = None
        self.system = Choice("System shown", lambda _: self.live.refresh())
        self.exclude = button(
            "Exclude…",
            self._exclude,
            meaning="Exclude the selected speaker, or one of their recordings.",
        )
        self.exclude.setEnabled(False)
        self.plot = Plot(session, "Zoo plot", selectable=True)
        canvas = self.plot.canvas
        canvas.describe = lambda at: self._profiles.names[at]
        canvas.point_clicked.connect(lambda at: self._select([] if at is None else [at]))
        canvas.box.boxed.connect(self._select_box)
        self.table = DataTable(session, "Speakers")
        self.table.picked.connect(lambda: self._select(self.table.selected()))
        session.changed.connect(self._show_controls)
        self._show_controls()
        self.live = Live(
            session,
            "speakers",
            column(split({self.plot: 5, self.table: 2}, stacked=True)),
            speakers_page,
            lambda document: (document.study, document.view, self.system.value),
            self._present,
        )
        exclusions = button("Exclusions…", partial(session.requested.emit, "exclusions"))
        tools = row(
            caption("&System", self.system),
            self.system,
            STRETCH,
            self.exclude,
            exclusions,
            self.table.menu_button(),
        )
        controls = Controls(self, session, tools)
        self.setLayout(column(controls, self.live, grow=self.live, margin=8))

    @property
    def _profiles(self) -> Profiles:
        assert self.page
        return self.page.profiles

    def _show_controls(self) -> None:
        names = self._session.study.system_names
        self.system.offer(
            names, self.system.value if self.system.value in names else next(iter(names), None)
        )

    def _present(self, page: SpeakersPage) -> None:
        self.page = page
        self.plot.draw(page.zoo)
        self.table.show_sheet(page.sheet, page.selected)
        self.exclude.setEnabled(len(page.selected) == 1)

    def _select(self, rows: list[int] | IntArray) -> None:
        self._session.look(selection=Selection(tuple(self._profiles.names[at] for at in rows)))

    def _select_box(self, box: QRectF) -> None:
        x, y = self._profiles.mean_same, self._profiles.mean_different
        self._select(
            np.flatnonzero(
                (x >= box.left()) & (x <= box.right()) & (y >= box.top()) & (y <= box.bottom())
            )
        )

    def _exclude(self) -> None:
        if self.page and self.page.selected:
            catalogue, speaker = self.page.catalogue, self._profiles.numbers[self.page.selected[0]]
            exclude_from_study(
                self,
                self._session,
                catalogue,
                np.flatnonzero(catalogue.speaker.codes == speaker).tolist(),
            )
