"""The validation table, and one plot of the rows that are selected in it."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from workbench.charts.validation import PLOTS
from workbench.gui.dialogs.acceptance import AcceptanceDialog
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, holding, row, split
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import (
    Choice,
    button,
    caption,
    label,
    literal,
    set_text,
    small_button,
    tip,
)
from workbench.gui.widgets.table import DataTable
from workbench.pages.validation import (
    TableOptions,
    ValidationPage,
    first_rows,
    validation_page,
    validation_plot,
)
from workbench.study.model.choices import BASES, Output
from workbench.study.model.edits import without
from workbench.study.validation.table import ValidationRow


class ValidationView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.rows: list[ValidationRow] = []
        self._plotted: list[tuple[Output, str | None]] = []
        self.split_by = Choice(
            "Split by", lambda _: self.live.refresh(), "Validate each value of a column apart."
        )
        self.split_by.offer((), None, "nothing")
        self.variants, self.intervals = QCheckBox("Variants"), QCheckBox("Intervals")
        self.variants.setToolTip(
            tip("Add the other bases, and the as-published and unbounded methods.")
        )
        self.intervals.setToolTip(tip("Approximate 95% intervals, from a bootstrap over speakers."))
        self.fusion_menu = QMenu(self)
        self.fusion_menu.aboutToShow.connect(self._list_systems)
        self.table = DataTable(session, "Validation")
        self.table.picked.connect(self._pick)
        self.kind = Choice("Plot", lambda _: self.plot_live.refresh()).offer(
            PLOTS.keys(), "Tippett"
        )
        self.remark = label(role="attention")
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
            ),
            self.plot.draw,
        )
        hint = label("of the selected rows. Hold Ctrl to select several.", "muted")
        chooser = row(caption("&Plot", self.kind), self.kind, hint, grow=hint)
        lower = holding(column(self.remark, chooser, self.plot_live, grow=self.plot_live))
        body = split({self.table: 11, lower: 14}, stacked=True)
        self._why_outdated = label(role="attention")
        store = button("Store this table instead", session.store_validation)
        self._outdated = holding(row(self._why_outdated, store, grow=self._why_outdated))
        self.live = Live(
            session,
            "validation",
            column(self._outdated, body, grow=body),
            validation_page,
            lambda document: (
                document.study,
                document.cell,
                document.results.of(document.study, None),
                self._options(),
            ),
            self._present,
        )
        for box in (self.variants, self.intervals):
            box.clicked.connect(self.live.refresh)
        self.criteria = small_button(
            "Criteria…", "The lab's acceptance criteria", partial(AcceptanceDialog, self, session)
        )
        tools = row(
            caption("&Split by", self.split_by),
            self.split_by,
            self.variants,
            self.intervals,
            STRETCH,
            small_button("Fusion", "Choose the systems to fuse", self.fusion_menu),
            self.criteria,
            small_button(
                "Report…",
                "Write the validation report",
                partial(session.requested.emit, "validation_report"),
            ),
            self.table.menu_button(),
        )
        self.setLayout(column(tools, self.live, grow=self.live, margin=8))

    def _options(self) -> TableOptions:
        return TableOptions(
            BASES if self.variants.isChecked() else (),
            self.split_by.value,
            self.variants.isChecked(),
            self.intervals.isChecked(),
        )

    def _chosen(self) -> list[ValidationRow]:
        return [row for row in self.rows if (row.output, row.group) in self._plotted]

    def _present(self, found: ValidationPage) -> None:
        self.rows = found.rows
        self.split_by.offer(found.scope.catalogue.conditions, self.split_by.value, "nothing")
        if not self._chosen():
            self._plotted = [
                (row.output, row.group) for row in first_rows(self.rows, self._session.case)
            ]
        chosen = [
            at for at, row in enumerate(self.rows) if (row.output, row.group) in self._plotted
        ]
        self.table.show_sheet(found.sheet, chosen)
        self._show_choice()
        self._why_outdated.setText(found.outdated)
        self._outdated.setVisible(bool(found.outdated))

    def _pick(self) -> None:
        self._plotted = [
            (self.rows[at].output, self.rows[at].group) for at in self.table.selected()
        ]
        self._show_choice()

    def _show_choice(self) -> None:
        set_text(
            self.remark,
            " ".join(dict.fromkeys(filter(None, (row.remarks for row in self._chosen())))),
        )
        self.plot_live.refresh()

    def _list_systems(self) -> None:
        self.fusion_menu.clear()
        for name in self._session.study.system_names:
            action = self.fusion_menu.addAction(literal(name), partial(self._toggle_fused, name))
            action.setCheckable(True)
            action.setChecked(name not in self._session.study.unfused)

    def _toggle_fused(self, name: str) -> None:
        study = self._session.study
        unfused = without(study.unfused, name) if name in study.unfused else (*study.unfused, name)
        self._session.edit(replace(study, unfused=unfused))
