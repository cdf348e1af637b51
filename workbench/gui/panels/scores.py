"""The systems, each with its error rate under the present conditions."""

from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.charts.sheet import Column, Sheet
from workbench.core.errors import Undefined
from workbench.core.wording import counted, percent
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import column, row
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import button, label, set_text
from workbench.gui.widgets.table import DataTable
from workbench.pages.overview import metrics_by_system
from workbench.stats.metrics import Metrics
from workbench.study.model.display_names import METRIC_MEANINGS

_MOST_ROWS_SHOWN = 4


class ScoresPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.table = DataTable(session, "Systems")
        self.table.doubleClicked.connect(lambda: session.requested.emit("input_files"))
        self.live = Live(
            session,
            "scores",
            column(self.table),
            metrics_by_system,
            lambda document: (document.study, document.cell),
            self._present,
        )
        self.add = button("Add scores…", partial(session.requested.emit, "add_scores"))
        self.files = button(
            "Files…",
            partial(session.requested.emit, "input_files"),
            meaning="Change how a file is read, or remove it.",
        )
        self.recordings = label(role="muted")
        self.setLayout(
            column(label("Data", "section"), self.live, self.recordings, row(self.add, self.files))
        )

    def _present(self, by_system: dict[str, Metrics | Undefined]) -> None:
        def values(name: str) -> list[float | None]:
            return [getattr(metrics, name, None) for metrics in by_system.values()]

        columns = (
            Column("System", list(by_system)),
            Column("EER", values("eer"), percent, METRIC_MEANINGS["eer"]),
            Column("SS", values("same_speaker"), "{:,}".format, "Same-speaker comparisons."),
            Column(
                "DS", values("different_speaker"), "{:,}".format, "Different-speaker comparisons."
            ),
        )
        study = self._session.study
        lines = [f"Recordings table: {study.recordings.file.name}"] if study.recordings else []
        if study.audio:
            lines.append(f"Sound: {counted(len(study.audio.recordings), 'recording')} linked")
        set_text(self.recordings, "" if self._session.case else "\n".join(lines))
        self.table.setVisible(bool(by_system))
        self.files.setEnabled(bool(by_system or study.recordings or study.cases))
        self.add.setEnabled(not self._session.review)
        # One word across the row: one in each column would leave no room for the system's name.
        reasons = {
            at: "undefined"
            for at, metrics in enumerate(by_system.values())
            if isinstance(metrics, Undefined)
        }
        self.table.show_sheet(Sheet(columns, reasons=reasons))
        self.table.fit_to(min(max(len(by_system), 1), _MOST_ROWS_SHOWN))
