"""The validation table, and one plot of the rows that are selected in it."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from workbench.charts.placing import Placed, place
from workbench.charts.sheet import Sheet
from workbench.charts.tables import validation_sheet
from workbench.charts.validation import PLOTS, tippett_chart
from workbench.core.errors import Undefined
from workbench.core.progress import Progress, part
from workbench.gui.dialogs.acceptance import AcceptanceDialog
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, holding, row, split
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import Choice, caption, label, literal, set_text, small_button, tip
from workbench.gui.widgets.table import DataTable
from workbench.study.document import Document
from workbench.study.edits import without
from workbench.study.model import Output
from workbench.study.outputs import EVERY_METHOD, MAIN_METHODS
from workbench.study.overview import loaded_scope
from workbench.study.results import validation_key, validation_numbers
from workbench.study.scope import Scope
from workbench.study.stored import stored_result
from workbench.study.validation import Measured, Row, validation_table, with_intervals


@dataclass(frozen=True)
class _Table:
    """`key` is set if these are the rows that the study file stores."""

    scope: Scope
    rows: list[Row]
    sheet: Sheet
    key: Hashable | None


def _table(
    document: Document, split_by: str | None, variants: bool, intervals: bool, progress: Progress
) -> _Table:
    study, scope = document.study, loaded_scope(document.study, document.case, progress)
    methods = EVERY_METHOD if variants else MAIN_METHODS
    rows = validation_table(study, scope, methods, split_by, part(progress, 0, 1 - intervals / 2))
    if intervals:
        rows = with_intervals(rows, part(progress, 0.5, 1))
    is_the_studys = not (document.case or split_by or variants)
    return _Table(
        scope,
        rows,
        validation_sheet(rows, study.limits),
        validation_key(study) if is_the_studys else None,
    )


def _plot(document: Document, name: str, rows: list[Row], progress: Progress) -> Placed:
    if (case := document.case) and PLOTS[name] is tippett_chart:
        with suppress(Undefined):
            result = stored_result(document, case, progress)
            if any(
                (row.scope, row.output) == (result.setup.scope, result.setup.reported)
                for row in rows
            ):
                return place(tippett_chart(rows, result.lr))
    return place(PLOTS[name](rows))


class ValidationView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.rows: list[Row] = []
        self._plotted: list[tuple[Output, str | None]] = []
        self.split_by = Choice(
            "Split by", lambda _: self.live.refresh(), "Validate each value of a column apart."
        )
        self.split_by.offer((), None, "nothing")
        self.variants, self.intervals = QCheckBox("Variants"), QCheckBox("Intervals")
        self.variants.setToolTip(tip("Add the as-published and unbounded methods."))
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
            lambda document: (
                self.kind.value,
                self._chosen(),
                document.view.case,
                len(document.history),
            ),
            lambda document: partial(_plot, document, self.kind.value, self._chosen()),
            self.plot.draw,
        )
        hint = label("of the selected rows. Hold Ctrl to select several.", "muted")
        chooser = row(caption("&Plot", self.kind), self.kind, hint, grow=hint)
        lower = holding(column(self.remark, chooser, self.plot_live, grow=self.plot_live))
        self.live = Live(
            session,
            "validation",
            column(split({self.table: 11, lower: 14}, stacked=True)),
            lambda document: (document.study, document.view.case, *self._options()),
            lambda document: partial(_table, document, *self._options()),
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

    def _options(self) -> tuple[str | None, bool, bool]:
        return self.split_by.value, self.variants.isChecked(), self.intervals.isChecked()

    def _chosen(self) -> list[Row]:
        return [row for row in self.rows if (row.output, row.group) in self._plotted]

    def _present(self, found: _Table) -> None:
        self.rows = found.rows
        self.split_by.offer(found.scope.catalogue.conditions, self.split_by.value, "nothing")
        if not self._chosen():
            self._plotted = self._first_choice()
        chosen = [
            at for at, row in enumerate(self.rows) if (row.output, row.group) in self._plotted
        ]
        self.table.show_sheet(found.sheet, chosen)
        self._show_choice()
        if found.key:
            session = self._session
            session.document = session.document.with_validation(
                found.key, validation_numbers(found.rows)
            )

    def _first_choice(self) -> list[tuple[Output, str | None]]:
        """Start with the linear and the line-up LRs of one system: the case's, if there is one."""
        case = self._session.case
        usable = [row for row in self.rows if isinstance(row.result, Measured)] or self.rows
        first = next(
            (row for row in usable if case and row.output.system == case.system), usable[0]
        )
        wanted = [
            row
            for row in usable
            if (row.output.systems, row.group) == (first.output.systems, first.group)
            and row.output.method in ("linear", "lineup", case and case.method)
        ]
        return [(row.output, row.group) for row in wanted or [first]]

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
