"""A blind mock case: see the evidence, state its strength, and then learn the truth."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QSpinBox, QWidget

from workbench.core.wording import decimal, lr_sentence, lr_text
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.views.learn.screen import beside_the_plot
from workbench.gui.widgets.layouts import column, holding, row
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import Choice, button, caption, label, small_button
from workbench.pages.course.lessons import MOCK_CASE
from workbench.pages.mock_case import Costs, MockCasePage, mock_case_page, tally_text
from workbench.study.example.study import example_study
from workbench.study.methods.case_lineup import rank_text
from workbench.study.model.display_names import METRIC_MEANINGS
from workbench.study.model.study import Study

_STRENGTHS = {"1/100": 0.01, "1/10": 0.1, "1/3": 1 / 3, "1": 1, "3": 3, "10": 10, "100": 100}


class MockCaseView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.page: MockCasePage | None = None
        self._example = example_study()
        self._costs: dict[object, Costs] = {}
        self.source = Choice("Draw from", lambda _: self.live.refresh()).offer(
            {False: "From the example", True: "From this study's scores"}, False
        )
        self.seed = QSpinBox(minimum=1, maximum=999_999)
        self.seed.setKeyboardTracking(False)
        self.seed.setAccessibleName("Case number")
        self.next = button("Another case", self.seed.stepUp)
        self.kind = Choice("Plot", lambda _: self._draw())
        self.plot, self.evidence = Plot(session, "Mock case"), label()
        self.answers = [
            small_button(text, text, partial(self._reveal, text)) for text in _STRENGTHS
        ]
        for answer, lr in zip(self.answers, _STRENGTHS.values(), strict=True):
            answer.setToolTip(lr_sentence(lr, "evidence"))
            answer.setSizePolicy(self.next.sizePolicy())
        self.given, self.truth, self.lineup = (label(role="strong") for _ in range(3))
        self.tally = label(role="muted", meaning=METRIC_MEANINGS["cllr"])
        self.live = Live(
            session,
            "mock case",
            column(self.plot, self.evidence, grow=self.plot),
            mock_case_page,
            lambda document: self._choices(document.study),
            self._present,
        )
        self.seed.valueChanged.connect(self.live.refresh)
        parts = (
            row(caption("&Plot", self.kind), self.kind, grow=self.kind),
            row(*self.answers, spacing=3),
            self._outcome(),
            self.tally,
            row(self.next, caption("&Number", self.seed), self.seed, grow=self.next),
            self.source,
        )
        self.setLayout(column(beside_the_plot(MOCK_CASE, self.live, *parts)))

    def _outcome(self) -> QWidget:
        grid = QGridLayout()
        cells = {"Your answer": self.given, "The truth": self.truth, "Plain line-up": self.lineup}
        for at, (title, cell) in enumerate(cells.items()):
            grid.addWidget(label(title, "muted"), 0, at)
            grid.addWidget(cell, 1, at)
            grid.setColumnStretch(at, 1)
        return holding(grid, "card")

    def _choices(self, study: Study) -> tuple[Study, int]:
        return study if self.source.value else self._example, self.seed.value()

    def _present(self, page: MockCasePage) -> None:
        self.page = page
        kinds = ["Line-up", *(["Congruence"] if page.congruence else [])]
        self.kind.offer(kinds, "Line-up")
        self._draw()
        for cell in (self.given, self.truth, self.lineup):
            cell.setText("?\n")
        for answer in self.answers:
            answer.setEnabled(True)

    def _draw(self) -> None:
        assert self.page
        congruence = self.page.congruence if self.kind.value == "Congruence" else None
        self.plot.draw(congruence or self.page.lineup)
        self.evidence.setText(
            self.page.position if congruence else rank_text(self.page.mock.lineup)
        )

    def _reveal(self, given: str) -> None:
        if self.page is None or not self.live.is_current or self.live.content.isHidden():
            return
        mock = self.page.mock
        self.next.setFocus()
        for answer in self.answers:
            answer.setEnabled(False)
        costs = Costs.of(mock, _STRENGTHS[given])
        self.given.setText(f"LR {given}\ncosts {decimal(costs.given)}")
        self.truth.setText("The same\nspeaker" if mock.same else "Different\nspeakers")
        lr = lr_text(mock.lr, fraction=False)
        self.lineup.setText(f"LR {lr}\ncosts {decimal(costs.lineup)}")
        # A case that comes up again is no longer blind, so only its first answer counts.
        self._costs.setdefault(mock.setup, costs)
        self.tally.setText(tally_text(self._costs.values()))
