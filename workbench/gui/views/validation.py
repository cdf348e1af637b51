"""The validation table, with a plot and findings for the rows that are selected in it."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QLayout, QMenu, QTabWidget, QWidget

from workbench.charts.validation import PLOTS
from workbench.gui.dialogs.sheet import SheetDialog
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.theme import theme
from workbench.gui.views.controls import Controls
from workbench.gui.widgets.facts import FactList
from workbench.gui.widgets.layouts import STRETCH, column, holding, row, scrolling, split
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import (
    Choice,
    Elided,
    button,
    caption,
    label,
    line_edit,
    literal,
    set_text,
    small_button,
    tip,
)
from workbench.gui.widgets.table import DataTable
from workbench.pages.validation import (
    SelectedRowsSummary,
    TableOptions,
    ValidationPage,
    first_rows,
    paper_page,
    selected_rows_summary,
    validation_page,
    validation_plot,
)
from workbench.study.model.choices import BASES, Output
from workbench.study.model.edits import toggled
from workbench.study.validation.paper_table import ABOUT_THE_PAPERS_TABLE
from workbench.study.validation.splits import Group, is_numeric
from workbench.study.validation.validation_table import ValidationRow

_MOST_ROWS_SHOWN = 12
_MOST_FOR_THE_TABLE, _MOST_WHEN_PRESENTING = 0.38, 0.18


class ValidationView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.rows: list[ValidationRow] = []
        self._every: list[ValidationRow] = []
        self._picked: list[tuple[Output, Group | None]] = []
        self._numeric_columns: set[str] = set()
        self.table = DataTable(session, "Validation")
        self.table.picked.connect(self._pick)
        self.culprits = label(
            role="attention", meaning="The Speakers view has every speaker's errors."
        )
        self._why_outdated = label(role="attention")
        store = button("Store this table instead", session.store_validation)
        self._outdated = holding(row(self._why_outdated, store, grow=self._why_outdated))
        self.grid = DataTable(session, "Questioned × known")
        self.tables = QTabWidget(documentMode=True, tabBarAutoHide=True)
        self.tables.addTab(self.table, "Every row")
        self._body = split({self.tables: 2, self._lower_half(): 3}, stacked=True)
        self.live = Live(
            session,
            "validation",
            column(self._outdated, self.culprits, self._body, grow=self._body),
            validation_page,
            lambda document: (
                document.study,
                document.cell,
                document.results.of(document.study, None),
                self._options(),
            ),
            self._present,
        )
        controls = Controls(self, session, self._tools())
        self.setLayout(column(controls, self.live, grow=self.live, margin=8))
        theme().changed.connect(self._share_the_height)

    def _tools(self) -> QLayout:
        self.split_by = Choice("Split by", self._split, "Validate each value of a column apart.")
        self.split_by.offer((), None, "nothing")
        self.cuts = line_edit("Cut at", hint="cut at 5, 10…")
        self.cuts.setMaximumWidth(120)
        self.cuts.editingFinished.connect(self.live.refresh)
        self.cuts.hide()
        self.variants, self.intervals = QCheckBox("Variants"), QCheckBox("Intervals")
        self.variants.setToolTip(
            tip("Add the other bases, measured ranks, the as-published methods and Table 1.")
        )
        self.intervals.setToolTip(tip("Approximate 95% intervals, from leaving out each speaker."))
        for box in (self.variants, self.intervals):
            box.clicked.connect(self.live.refresh)
        paper_table = small_button(
            "Table 1…", "Table 1 of the line-up paper, on your data", self._show_paper_table
        )
        paper_table.hide()
        self.variants.toggled.connect(paper_table.setVisible)
        self.options_menu = QMenu(self)
        self.options_menu.aboutToShow.connect(self._list_options)
        request = self._session.requested.emit
        return row(
            caption("&Split by", self.split_by),
            self.split_by,
            self.cuts,
            self.intervals,
            self.variants,
            paper_table,
            STRETCH,
            small_button(
                "Methods",
                "Choose the systems to fuse, and what foils are matched on",
                self.options_menu,
            ),
            small_button(
                "Acceptance…", "The lab's acceptance criteria", partial(request, "acceptance")
            ),
            self.table.menu_button(),
        )

    def _lower_half(self) -> QWidget:
        session = self._session
        self.kind = Choice("Plot", lambda _: self.plot_live.refresh()).offer(
            PLOTS.keys(), "Tippett"
        )
        self.plot = Plot(session, "Validation plot")
        self.plot_live = Live(
            session,
            "validation plot",
            column(self.plot),
            validation_plot,
            lambda document: (
                document.study,
                document.cell,
                document.results,
                self.kind.value,
                self._chosen(),
                self._every,
            ),
            self.plot.draw,
        )
        self.facts = FactList()
        self.unmatch = button("Stop matching the validation foils", self._stop_matching)
        told = scrolling(holding(column(self.facts, self.unmatch, STRETCH)))
        self.summary = Live(
            session,
            "findings",
            column(told),
            selected_rows_summary,
            lambda _: (self._chosen(), self._every),
            self._present_summary,
        )
        hint = Elided("Ctrl+click adds a row")
        hint.setProperty("role", "muted")
        chooser = row(caption("&Plot", self.kind), self.kind, hint, grow=hint)
        return split(
            {holding(column(chooser, self.plot_live, grow=self.plot_live)): 3, self.summary: 2}
        )

    def _options(self) -> TableOptions:
        variants = self.variants.isChecked()
        return TableOptions(
            bases=BASES if variants else (),
            split_by=self.split_by.value,
            cuts=self.cuts.text(),
            variants=variants,
            intervals=self.intervals.isChecked(),
        )

    def _split(self, name: str | None) -> None:
        self.cuts.clear()
        self.cuts.setVisible(name in self._numeric_columns)
        self.kind.offer(PLOTS.keys(), "Forest" if name else "Tippett")
        self.live.refresh()

    def _chosen(self) -> list[ValidationRow]:
        return [row for row in self.rows if (row.output, row.group) in self._picked]

    def _present(self, page: ValidationPage) -> None:
        catalogue, self.rows, self._every = page.scope.catalogue, page.rows, page.every
        self._numeric_columns = {
            name for name, cells in catalogue.columns.items() if is_numeric(cells)
        }
        self.split_by.offer(catalogue.conditions, self.split_by.value, "nothing")
        if not self._chosen():
            self._picked = [
                (row.output, row.group) for row in first_rows(self.rows, self._session.case)
            ]
        if len(page.sheet) != len(self.table.sheet):
            self._share_the_height()
        self.table.show_sheet(page.sheet, [self.rows.index(row) for row in self._chosen()])
        set_text(self.culprits, " ".join(page.culprits))
        self._why_outdated.setText(page.outdated)
        self._outdated.setVisible(bool(page.outdated))
        self._show_choice()

    def _share_the_height(self) -> None:
        """An audience needs the plot more than the table."""
        share = _MOST_FOR_THE_TABLE if theme().scale == 1 else _MOST_WHEN_PRESENTING
        height = self.table.height_of(min(len(self.rows), _MOST_ROWS_SHOWN) + 3)
        height = min(height, round(share * self.height()))
        self._body.setSizes([height, max(self.height() - 50 - height, height)])

    def _pick(self) -> None:
        self._picked = [(self.rows[at].output, self.rows[at].group) for at in self.table.selected()]
        self._show_choice()

    def _show_choice(self) -> None:
        self.plot_live.refresh()
        self.summary.refresh()

    def _present_summary(self, summary: SelectedRowsSummary) -> None:
        self.facts.show_facts(summary.facts)
        self.unmatch.setVisible(summary.can_unmatch and not self._session.case)
        self.grid.show_sheet(summary.grid)
        if not summary.grid_title:
            self.tables.removeTab(1)
        elif self.tables.count() == 1:
            self.tables.setCurrentIndex(self.tables.addTab(self.grid, ""))
        self.tables.setTabText(1, literal(summary.grid_title))

    def _show_paper_table(self) -> None:
        session = self._session
        work = partial(paper_page, session.study, session.cell)
        show = partial(SheetDialog, self, session, "Table 1", ABOUT_THE_PAPERS_TABLE)
        session.worker.submit("paper", work, show, text="Computing Table 1")

    def _list_options(self) -> None:
        study, menu = self._session.study, self.options_menu
        menu.clear()
        for name in study.system_names:
            fuse = partial(self._session.edit, replace(study, unfused=toggled(study.unfused, name)))
            _tick(menu.addAction(f"Fuse {literal(name)}", fuse), name not in study.unfused)
        menu.addSeparator()
        unmatched = study.validation.unmatched
        for name in self.rows[0].scope.matched if self.rows and not self._session.case else ():
            match = partial(self._set_unmatched, toggled(unmatched, name))
            _tick(menu.addAction(f"Match foils on {literal(name)}", match), name not in unmatched)

    def _stop_matching(self) -> None:
        self._set_unmatched(self.rows[0].scope.matched)

    def _set_unmatched(self, columns: tuple[str, ...]) -> None:
        study = self._session.study
        self._session.edit(replace(study, validation=replace(study.validation, unmatched=columns)))


def _tick(action: QAction, ticked: bool) -> None:
    action.setCheckable(True)
    action.setChecked(ticked)
