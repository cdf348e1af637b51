"""A blind mock case: see the evidence, judge it, and then learn the truth."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtWidgets import QSpinBox, QWidget

from workbench.charts.congruence import congruence_chart
from workbench.charts.lineup import scores_chart
from workbench.charts.placing import Placed, place
from workbench.core.errors import Undefined
from workbench.core.progress import Progress
from workbench.core.wording import lr_sentence, lr_text
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, row
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import Choice, button, caption, label
from workbench.study.case_points import Star
from workbench.study.congruence import position_text, raw_congruence
from workbench.study.example import example_study
from workbench.study.lineup import rank_text
from workbench.study.mock_case import MockCase, draw_mock_case
from workbench.study.model import Study

_STAMP = "Mock case"


@dataclass(frozen=True)
class _Drawn:
    mock: MockCase
    lineup: Placed
    congruence: Placed | None
    position: str


def _draw(study: Study | None, seed: int, _: Progress) -> _Drawn:
    study = study or example_study()
    if not study.systems:
        raise Undefined("This study has no validation scores. Draw from the example instead.")
    first, last = study.systems[0], study.systems[-1]
    mock = draw_mock_case(study, first.name, seed)
    chart = scores_chart(
        mock.lineup.foil_scores, mock.lineup.suspect_score, f"{first.name} ({first.meaning.unit})"
    )
    lineup = place(replace(chart, stamp=_STAMP))
    try:
        if first is last:
            raise Undefined("A case point needs a second system.")
        found = raw_congruence(mock.setup.scope, first.name, last.name)
        star = Star(
            _STAMP, (mock.setup.score(first.name), mock.setup.score(last.name)), active=True
        )
    except Undefined:
        return _Drawn(mock, lineup, None, "")
    chart = congruence_chart(found, [star])
    chart = replace(
        chart, rules=tuple(replace(rule, draggable=False) for rule in chart.rules), stamp=_STAMP
    )
    return _Drawn(
        mock,
        lineup,
        place(chart),
        position_text(found.pairing.position(star.point, found.dividers)),
    )


class MockCaseView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.mock: MockCase | None = None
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
            lambda document: self._choices(document.study),
            lambda document: partial(_draw, *self._choices(document.study)),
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

    def _choices(self, study: Study) -> tuple[Study | None, int]:
        return study if self.source.value else None, self.seed.value()

    def _present(self, drawn: _Drawn) -> None:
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
        verdict = "pointed the right way" if right else "was neutral" if mock.lr == 1 else "misled"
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
