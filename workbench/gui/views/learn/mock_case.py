"""A blind mock case: see the evidence, judge it, and then learn the truth."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QSpinBox, QWidget

from workbench.core.wording import lr_sentence, lr_text
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, row
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import Choice, button, caption, label
from workbench.pages.mock_case import MockCasePage, mock_case_page
from workbench.study.casework.mock_case import MockCase
from workbench.study.example.study import example_study
from workbench.study.methods.case_lineup import rank_text
from workbench.study.model.study import Study


class MockCaseView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.mock: MockCase | None = None
        self._example = example_study()
        self._revealed: dict[object, Counter[str]] = {}
        self.source = Choice("Draw from", lambda _: self.live.refresh()).offer(
            {False: "the example", True: "this study's validation scores"}, False
        )
        self.seed = QSpinBox(minimum=1, maximum=999_999)
        self.seed.setKeyboardTracking(False)
        self.seed.setAccessibleName("Case number")
        self.next = button("Next case", self.seed.stepUp)
        self.tally = label(role="muted", wrap=False)
        self.lineup, self.congruence = (
            Plot(session, "Mock line-up"),
            Plot(session, "Mock case point"),
        )
        self.evidence, self.position, self.truth = (
            label(role="strong"),
            label(),
            label(role="strong"),
        )
        self.answers = {
            True: button("I think: same speaker", partial(self._reveal, True)),
            False: button("I think: different speakers", partial(self._reveal, False)),
            None: button("Reveal the truth", partial(self._reveal, None), "primary"),
        }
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
                row(*self.answers.values(), self.truth, grow=self.truth),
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
            STRETCH,
            self.tally,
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
        self.evidence.setText(
            f"{rank_text(mock.lineup)} · LR {lr_text(mock.lr)}. {lr_sentence(mock.lr)}"
        )
        self.position.setText(drawn.position)
        self.truth.clear()
        for answer in self.answers.values():
            answer.setEnabled(True)

    def _reveal(self, guess: bool | None) -> None:
        mock = self.mock
        if mock is None or not self.live.is_current:
            return
        right = mock.lr > 1 if mock.same else mock.lr < 1
        self.next.setFocus()
        for answer in self.answers.values():
            answer.setEnabled(False)
        verdict = "pointed the right way" if right else "misled"
        if mock.lr == 1:
            verdict = "was neutral"
        self.truth.setText(
            f"{'The same speaker' if mock.same else 'Different speakers'}. The LR {verdict}."
        )
        # A case that comes up again is no longer blind, so only its first answer counts.
        self._revealed.setdefault(
            mock.setup,
            Counter(
                cases=1,
                right=int(right),
                guesses=int(guess is not None),
                guessed=int(guess == mock.same),
            ),
        )
        total = sum(self._revealed.values(), Counter[str]())
        yours = f" · you {total['guessed']} of {total['guesses']}" if total["guesses"] else ""
        self.tally.setText(f"Right so far: the LR {total['right']} of {total['cases']}{yours}")
