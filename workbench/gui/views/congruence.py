"""The congruence plot, its controls and its tables."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from workbench.charts.congruence import quadrant_words
from workbench.core.wording import score_text
from workbench.gui.dialogs.dividers import DividersDialog
from workbench.gui.dialogs.exclusions import exclude_from_study
from workbench.gui.dialogs.point import PointDialog
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.views.controls import Controls
from workbench.gui.widgets.layouts import column, row, split
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import (
    Choice,
    caption,
    label,
    line_edit,
    literal,
    small_button,
    tip,
)
from workbench.gui.widgets.table_tabs import TableTabs
from workbench.pages.axis_metrics import axis_metrics
from workbench.pages.congruence import CongruencePage, congruence_page
from workbench.scores.comparisons import Comparisons
from workbench.stats.congruence import Point
from workbench.study.methods.registry import (
    is_a_variant_on_screen,
    method_of,
    output_name,
    plottable,
)
from workbench.study.model.choices import BASES, Basis, Output
from workbench.study.model.display_names import QUADRANT_NAMES
from workbench.study.model.edits import without
from workbench.study.model.study import TypedPoint
from workbench.study.storage.selection import Selection
from workbench.study.validation.congruence import default_dividers

_DIVIDERS = {"eer": "at the EER threshold", "zero": "at zero", "hand": "set by hand…"}
_MOST_PICKED = 500
_LETTERS_FOR_BOTH = 190


class CongruenceView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.page: CongruencePage | None = None
        self.x_axis = Choice("x axis", lambda output: self._set_axes(output, self.y_axis.value))
        self.y_axis = Choice("y axis", lambda output: self._set_axes(self.x_axis.value, output))
        self.y_axis.setPlaceholderText("Choose…")
        self.basis = Choice(
            "Basis of the axes", self._set_basis, "The basis of the LRs on the axes."
        )
        self.dividers = Choice(
            "Dividers",
            self._choose_dividers,
            "A score above its divider supports the same speaker. You can also drag the dividers.",
        )
        self.dividers.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.highlight = line_edit("Highlight", hint="speakers, or parts of names")
        self.highlight.setClearButtonEnabled(True)
        self.highlight.textChanged.connect(lambda text: session.look(highlight=text))
        self.show_menu = QMenu(self)
        self.trend = self._switch("&Trend line", lambda on: session.look(trend=on))
        self.contours = self._switch("Density &contours", lambda on: session.look(contours=on))
        self.show_tables = small_button("Tables", "Show or hide the tables", self._toggle_tables)
        self.show_tables.setCheckable(True)
        self._tables_wanted: bool | None = None
        self.points_menu, self.select_menu = QMenu(self), QMenu(self)
        self.points_menu.aboutToShow.connect(self._list_points)
        for quadrant, words in quadrant_words().items():
            self.select_menu.addAction(
                f"{words} ({QUADRANT_NAMES[quadrant]})", partial(self._select_quadrant, quadrant)
            )
        self.select_menu.addAction("Nothing", partial(session.look, selection=Selection()))

        self.plot = Plot(session, "Congruence plot", selectable=True)
        self.plot.note.setToolTip(
            tip("Spearman's correlation is 1 when two systems rank the comparisons alike.")
        )
        # Cross-validating takes longer than drawing, so the plot does not wait for it.
        self.metrics = label()
        metrics = Live(
            session,
            "systems' metrics",
            column(self.metrics),
            axis_metrics,
            lambda document: (document.study, document.cell, document.axes),
            self.metrics.setText,
        )
        self.plot.add_under(
            metrics,
            lambda: self.metrics.text() if metrics.is_current and self.metrics.isVisible() else "",
        )
        canvas = self.plot.canvas
        canvas.describe = self._describe
        canvas.point_clicked.connect(self._select_point)
        canvas.point_double_clicked.connect(self._highlight_speakers)
        canvas.corner_clicked.connect(self._select_quadrant)
        canvas.rule_dropped.connect(self._drop_divider)
        canvas.box.boxed.connect(self._select_box)
        self.tables = TableTabs(session, ("Comparisons", "Agreement", "Case points", "Unpaired"))
        self.comparisons, _, case_points, _ = self.tables.tables
        case_points.wrap_last_column()
        self.comparisons.picked.connect(self._select_rows)
        self.comparisons.offer("E&xclude a speaker or recording…", self._exclude)

        self._body = split({self.plot: 5, self.tables: 3})
        self.live = Live(
            session,
            "congruence plot",
            column(self._body),
            congruence_page,
            lambda document: (document.study, document.view, document.results),
            self._present,
        )
        axes = row(
            caption("&x", self.x_axis),
            self.x_axis,
            caption("&y", self.y_axis),
            self.y_axis,
            self.basis,
            caption("&Dividers", self.dividers),
            self.dividers,
            None,
        )
        tools = row(
            caption("H&ighlight", self.highlight),
            self.highlight,
            small_button("Show", "Add a trend line or density contours", self.show_menu),
            small_button("Points", "Add or remove a typed point", self.points_menu),
            small_button("Select", "Select a quadrant", self.select_menu),
            self.show_tables,
            grow=self.highlight,
        )
        controls = Controls(self, session, column(axes, tools))
        self.setLayout(column(controls, self.live, grow=self.live, margin=8))
        session.changed.connect(self._show_controls)
        self._show_controls()

    @property
    def _points(self) -> Comparisons:
        assert self.page
        return self.page.congruence.pairing.points

    def _switch(self, text: str, switched: Callable[[bool], object]) -> QAction:
        action = self.show_menu.addAction(text)
        action.setCheckable(True)
        action.triggered.connect(switched)
        return action

    def _place_tables(self) -> None:
        """The tables wait for a selection, and then stand beside the plot if there is room."""
        is_wide = self.width() > _LETTERS_FOR_BOTH * self.fontMetrics().averageCharWidth()
        is_wide |= self.width() > 2 * self.height()
        selection = self._session.document.view.selection
        shown = bool(selection.box or selection.speakers)
        shown = shown if self._tables_wanted is None else self._tables_wanted
        orientation = Qt.Orientation.Horizontal if is_wide else Qt.Orientation.Vertical
        if orientation != self._body.orientation():
            self._body.setOrientation(orientation)
            self._body.setSizes([5000, 3900 if is_wide else 1700])
        self.tables.setVisible(shown)
        self.show_tables.setChecked(shown)

    def _toggle_tables(self) -> None:
        self._tables_wanted = self.show_tables.isChecked()
        self._place_tables()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_tables()

    def _show_controls(self) -> None:
        document = self._session.document
        view, axes = document.view, document.axes or (None, None)
        bases = [axis.basis for axis in axes if axis and method_of(axis).has_bases]
        basis = bases[0] if bases else "plain"
        self.basis.offer(BASES, basis).setVisible(bool(bases))
        options = {
            output: output_name(output.on("plain"))
            for output in plottable(document.study, [basis])
            if output in axes or not is_a_variant_on_screen(method_of(output))
        }
        self.x_axis.offer(options, axes[0])
        awaits_a_choice = len(document.study.systems) == 1 and axes[1] != view.y
        self.y_axis.offer(options, None if awaits_a_choice else axes[1])
        choice = view.dividers if isinstance(view.dividers, str) else "hand"
        if choice == "default":
            choice = (
                default_dividers(document.study.inputs, document.axes) if document.axes else "eer"
            )
        self.dividers.offer(_DIVIDERS, choice)
        self.trend.setChecked(view.trend)
        self._place_tables()
        self.contours.setChecked(view.contours)
        if self.highlight.text() != view.highlight:
            self.highlight.setText(view.highlight)

    def _present(self, page: CongruencePage) -> None:
        self.page = page
        self.plot.draw(page.placed)
        self.comparisons.show_sheet(page.table, page.picked)
        self.tables.show_sheets((page.table, page.agreement, page.case_points, page.unpaired))
        selection = self._session.document.view.selection
        listing = "Comparisons" if page.congruence.highlighted is None else "Highlighted"
        if selection.box or selection.speakers:
            listing = "Selected"
        self.tables.setTabText(0, f"{listing} ({len(page.table):,})")
        self.tables.setTabText(3, f"Unpaired ({len(page.unpaired):,})")

    def _set_axes(self, x: Output, y: Output) -> None:
        view = self._session.document.view
        if (x, y) != (view.x, view.y):
            self._session.look(
                x=x, y=y, dividers="default", selection=replace(view.selection, box=None)
            )

    def _set_basis(self, basis: Basis) -> None:
        if axes := self._session.document.axes:
            self._set_axes(*(method_of(axis).output(axis.systems, basis) for axis in axes))

    def _set_dividers(self, dividers: Point) -> None:
        self._session.look(dividers=dividers)

    def _choose_dividers(self, choice: str) -> None:
        if choice != "hand":
            self._session.look(dividers=choice)
            return
        self._show_controls()
        if self.page:
            DividersDialog(self, self.page.congruence.dividers, self._set_dividers)

    def _drop_divider(self, at: int, value: float) -> None:
        assert self.page
        x, y = self.page.congruence.dividers
        self._set_dividers((x, value) if at else (value, y))

    def _list_points(self) -> None:
        self.points_menu.clear()
        if axes := self._session.document.axes:
            self.points_menu.addAction(
                "&Add a point…", partial(PointDialog, self, self._session, axes)
            )
        for point in self._session.study.points:
            self.points_menu.addAction(
                f"Remove {literal(point.label)}", partial(self._remove_point, point)
            )

    def _remove_point(self, point: TypedPoint) -> None:
        study = self._session.study
        self._session.edit(replace(study, points=without(study.points, point)))

    def _describe(self, at: int) -> str:
        points = self._points
        kind = "Same speaker" if points.same[at] else "Different speakers"
        x, y = map(score_text, points.values[:, at])
        return f"{' against '.join(points.names_at(at))}\n{kind}: {x}, {y}"

    def _select_point(self, at: int | None) -> None:
        self._select(Selection(pairs=() if at is None else (self._points.names_at(at),)))

    def _select_box(self, box: QRectF) -> None:
        self._select(Selection(box=((box.left(), box.right()), (box.top(), box.bottom()))))

    def _select_quadrant(self, quadrant: str) -> None:
        if self.page:
            self._select(Selection.of_quadrant(quadrant, self.page.congruence.dividers))

    def _select(self, selection: Selection) -> None:
        self.tables.setCurrentIndex(0)
        self._session.look(selection=selection)

    def _select_rows(self) -> None:
        assert self.page
        rows = self.comparisons.selected()
        if len(rows) <= _MOST_PICKED:
            pairs = tuple(map(self.page.listed.names_at, rows))
            self._session.look(
                selection=replace(self._session.document.view.selection, pairs=pairs)
            )

    def _highlight_speakers(self, at: int | None) -> None:
        """A different-speaker point has two speakers. Take the known side's."""
        points = self._points
        speaker = "" if at is None else points.catalogue.speaker[points.known[at]]
        self._session.look(highlight=speaker, selection=Selection())

    def _exclude(self) -> None:
        if self.page and len(rows := self.comparisons.selected()):
            listed = self.page.listed
            exclude_from_study(
                self,
                self._session,
                listed.catalogue,
                (listed.questioned[rows[0]], listed.known[rows[0]]),
            )
