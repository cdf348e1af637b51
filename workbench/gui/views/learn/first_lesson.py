"""What an LR is, and what makes one trustworthy."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from workbench.charts.lr_lesson import calibration_lesson, posterior, posterior_chart
from workbench.charts.placing import place
from workbench.core.wording import decimal, lr_text, percent, two_figures
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.views.learn.slider import Slider
from workbench.gui.widgets.layouts import column, holding, row
from workbench.gui.widgets.parts import label

_WHAT_IT_IS = (
    "A likelihood ratio (LR) says how many times as probable the evidence is if the suspect is "
    "the speaker as if someone else is. The examiner gives the LR. The prior, and so the "
    "posterior, belong to the court."
)
_CALIBRATION = (
    "An LR is calibrated if it means what it says. The Tippett plot shows the LRs of comparisons "
    "whose truth is known. Cllr charges each for pointing the wrong way, and for being too timid:"
    " 0 is perfect, and 1 is useless."
)


def _lr(log10_lr: float) -> float:
    return float(two_figures(10**log10_lr).replace(",", ""))


class FirstLesson(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.prior = Slider(
            "Prior",
            (-3, -0.3),
            0.1,
            0.1,
            lambda log: f"1 in {_lr(-log):,g}",
            "How probable the court finds it, without the voice evidence, that the suspect is the "
            "speaker.",
        )
        self.lr = Slider(
            "LR",
            (-2, 4),
            0.1,
            0.1,
            lambda log: lr_text(_lr(log)),
            "The strength of the voice evidence.",
        )
        self.boldness = Slider(
            "Boldness",
            (0.1, 4),
            0.1,
            0.1,
            "× {:.1f}".format,
            "Multiplies every log LR. At 1 the LRs are calibrated.",
        )
        self.shift = Slider(
            "Shift",
            (-2, 2),
            0.1,
            0.1,
            partial(decimal, decimals=1),
            "Added to every log10 LR. At 0 the LRs are calibrated.",
        )
        self.posterior, self.tippett = (
            Plot(session, "Prior and posterior"),
            Plot(session, "Simulated Tippett plot"),
        )
        self.update_text, self.cost_text = label(role="strong"), label(role="strong")
        for slider, value in (
            (self.prior, -2),
            (self.lr, 1.5),
            (self.boldness, 1),
            (self.shift, 0),
        ):
            slider.set_quietly(value)
            slider.bar.valueChanged.connect(self.redraw)
        halves = (
            (
                "1  Prior × LR = posterior, in odds",
                _WHAT_IT_IS,
                (self.prior, self.lr),
                self.posterior,
                self.update_text,
            ),
            (
                "2  Calibration",
                _CALIBRATION,
                (self.boldness, self.shift),
                self.tippett,
                self.cost_text,
            ),
        )
        grid = QGridLayout()
        grid.setHorizontalSpacing(24)
        for at, (title, words, sliders, plot, outcome) in enumerate(halves):
            for line, widget in enumerate(
                (
                    label(title, "section"),
                    label(words),
                    holding(row(*sliders, spacing=20)),
                    plot,
                    outcome,
                )
            ):
                grid.addWidget(widget, line, at)
            grid.setColumnStretch(at, 1)
        grid.setRowStretch(3, 1)
        self.setLayout(column(grid, margin=10))
        self.redraw()

    def redraw(self) -> None:
        one_in, lr = _lr(-self.prior.value), _lr(self.lr.value)
        self.posterior.draw(place(posterior_chart(1 / one_in, lr)))
        self.update_text.setText(
            f"Odds of 1 to {one_in - 1:,g} become {two_figures(lr)} to {one_in - 1:,g}: a "
            f"probability of {percent(posterior(1 / one_in, lr))}."
        )
        chart, metrics = calibration_lesson(self.boldness.value, self.shift.value)
        self.tippett.draw(place(chart))
        self.cost_text.setText(
            f"Cllr {decimal(metrics.cllr)}. The EER stays {percent(metrics.eer, 0)}, because the "
            "order is the same."
        )
