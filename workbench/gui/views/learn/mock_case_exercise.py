"""A blind mock case: see the evidence, state its strength, and then learn the truth."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QSpinBox, QWidget

from workbench.core.wording import counted, decimal, lr_sentence, lr_text
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import column, row
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import Choice, button, caption, label
from workbench.pages.mock_case import MockCasePage, mock_case_page
from workbench.stats.metrics import costs
from workbench.study.casework.mock_case import MockCase
from workbench.study.example.study import example_study
from workbench.study.methods.case_lineup import rank_text
from workbench.study.model.display_names import METRIC_MEANINGS
from workbench.study.model.study import Study

_STRENGTHS = (1 / 100, 1 / 10, 1 / 3, 1, 3, 10, 100)


class MockCaseView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.mock: MockCase | None = None
        self._example = example_study()
        self._revealed: dict[object, tuple[bool, float, float]] = {}
        self.source = Choice("Draw from", lambda _: self.live.refresh()).offer(
            {False: "the example", True: "this study's validation scores"}, False
        )
        self.seed = QSpinBox(minimum=1, maximum=999_999)
        self.seed.setKeyboardTracking(False)
        self.seed.setAccessibleName("Case number")
        self.next = button("Next case", self.seed.stepUp)
        self.tally = label(role="muted", meaning=METRIC_MEANINGS["cllr"])
        self.lineup, self.congruence = (
            Plot(session, "Mock line-up"),
            Plot(session, "Mock case point"),
        )
        self.evidence, self.position, self.truth = (
            label(role="strong"),
            label(),
            label(role="strong"),
        )
        self.answers = [
            button(
                f"1/{1 / lr:g}" if lr < 1 else f"{lr:g}",
                partial(self._reveal, lr),
                meaning=lr_sentence(lr, "evidence"),
            )
            for lr in _STRENGTHS
        ]
        plots = row(self.lineup, self.congruence)
        plots.setStretch(0, 2)
        plots.setStretch(1, 3)
        self.live = Live(
            session,
            "mock case",
            column(
                plots,
                self.evidence,
                self.position,
                row(
                    label("How strong is the evidence? Your LR:", "strong", wrap=False),
                    *self.answers,
                    self.truth,
                    grow=self.truth,
                ),
                grow=plots,
            ),
            mock_case_page,
            lambda document: self._choices(document.study),
            self._present,
        )
        self.seed.valueChanged.connect(self.live.refresh)
        tools = row(
            caption("&Draw from", self.source),
            self.source,
            caption("Case &number", self.seed),
            self.seed,
            self.next,
            self.tally,
            grow=self.tally,
        )
        self.setLayout(column(tools, self.live, grow=self.live, margin=10))

    def _choices(self, study: Study) -> tuple[Study, int]:
        return study if self.source.value else self._example, self.seed.value()

    def _present(self, drawn: MockCasePage) -> None:
        self.mock = mock = drawn.mock
        self.lineup.draw(drawn.lineup)
        self.congruence.setVisible(drawn.congruence is not None)
        if drawn.congruence:
            self.congruence.draw(drawn.congruence)
        self.evidence.setText(rank_text(mock.lineup))
        self.position.setText(drawn.position)
        self.truth.clear()
        for answer in self.answers:
            answer.setEnabled(True)

    def _reveal(self, stated: float) -> None:
        mock = self.mock
        if mock is None or not self.live.is_current:
            return
        self.next.setFocus()
        for answer in self.answers:
            answer.setEnabled(False)
        yours, methods = costs(np.log10([stated, mock.lr]), np.full(2, mock.same)).tolist()
        self.evidence.setText(
            f"{rank_text(mock.lineup)} · LR {lr_text(mock.lr)}. {lr_sentence(mock.lr)}"
        )
        self.truth.setText(
            f"{'The same speaker' if mock.same else 'Different speakers'}. Your LR costs "
            f"{decimal(yours)}, and the method's {decimal(methods)}."
        )
        # A case that comes up again is no longer blind, so only its first answer counts.
        self._revealed.setdefault(mock.setup, (mock.same, yours, methods))
        answered = np.array(list(self._revealed.values()))
        by_class = [
            answered[answered[:, 0] == kind, 1:].mean(axis=0) for kind in set(answered[:, 0])
        ]
        yours, methods = np.mean(by_class, axis=0)
        self.tally.setText(
            f"Cllr over {counted(len(answered), 'case')}: you {decimal(yours)}, the method "
            f"{decimal(methods)}"
        )
