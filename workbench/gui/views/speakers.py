"""The zoo plot, and each speaker's errors."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from workbench.charts.congruence_page import document_congruence, selected_speakers
from workbench.charts.placing import Placed, place
from workbench.charts.sheet import Sheet
from workbench.charts.tables import speakers_sheet
from workbench.charts.zoo import zoo_chart
from workbench.core.caching import cached
from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress
from workbench.gui.dialogs.exclusions import exclude_from_study
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, row, split
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import Choice, button, caption
from workbench.gui.widgets.table import DataTable
from workbench.scores.catalogue import Catalogue
from workbench.stats.arrays import IntArray
from workbench.stats.congruence import Point
from workbench.study.congruence import Pairing
from workbench.study.document import Document
from workbench.study.overview import loaded_scope
from workbench.study.selection import Selection
from workbench.study.speaker_profiles import Profiles, incongruent_counts, speaker_profiles


@dataclass(frozen=True)
class _Page:
    catalogue: Catalogue
    profiles: Profiles
    zoo: Placed
    sheet: Sheet
    selected: list[int]


def _page(document: Document, system: str, progress: Progress) -> _Page:
    scope = loaded_scope(document.study, document.case, progress)
    profiles = speaker_profiles(scope, system, progress=progress)
    found, selected = (
        attempt(document_congruence, document, progress),
        selected_speakers(document, progress),
    )
    sheet = (
        speakers_sheet(profiles, None)
        if isinstance(found, Undefined)
        else _sheet(profiles, found.pairing, found.dividers)
    )
    zoo = zoo_chart(profiles, scope.inputs.system(system).meaning.unit, selected)
    rows = [at for at, name in enumerate(profiles.names) if name in selected]
    return _Page(scope.catalogue, profiles, place(zoo), sheet, rows)


@cached(2)
def _sheet(profiles: Profiles, pairing: Pairing, dividers: Point) -> Sheet:
    """The same Sheet for another selection leaves the table where the user scrolled it."""
    return speakers_sheet(profiles, incongruent_counts(profiles, pairing.points, dividers))


class SpeakersView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.page: _Page | None = None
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
            column(split({self.plot: 3, self.table: 2}, stacked=True)),
            lambda document: (document.study, document.view, self.system.value),
            lambda document: partial(_page, document, self.system.value),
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
        self.setLayout(column(tools, self.live, grow=self.live, margin=8))

    @property
    def _profiles(self) -> Profiles:
        assert self.page
        return self.page.profiles

    def _show_controls(self) -> None:
        names = self._session.study.system_names
        self.system.offer(
            names, self.system.value if self.system.value in names else next(iter(names), None)
        )

    def _present(self, page: _Page) -> None:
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
