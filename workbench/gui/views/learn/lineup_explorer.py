"""How the system's quality and the line-up's size set the LR of each rank."""

from PySide6.QtWidgets import QCheckBox, QWidget

from workbench.charts.placing import place
from workbench.charts.teaching import SUSPECT_SCORES, lineup_lesson
from workbench.core.wording import decimal, lr_sentence, lr_text, percent
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.views.learn.slider import Slider
from workbench.gui.widgets.layouts import column, row
from workbench.gui.widgets.parts import label, tip
from workbench.study.model.display_names import METRIC_MEANINGS


class LineupExplorer(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.eer = Slider("EER", (0.005, 0.5), 0.005, 0.005, percent, METRIC_MEANINGS["eer"])
        self.size_slider = Slider(
            "Line-up size", (2, 1000), 1, 1, "{:,.0f}".format, "The suspect and the foils together."
        )
        self.suspect = Slider(
            "Suspect's score",
            SUSPECT_SCORES,
            0.01,
            0.1,
            decimal,
            "In standard deviations above the average foil.",
        )
        self.mismatch = Slider(
            "Mismatch",
            (0, 3),
            0.05,
            0.1,
            "{:.2f} SD".format,
            "How much higher the suspect scores only because the recording is unlike the foils'.",
        )
        self._sliders = (self.eer, self.size_slider, self.suspect, self.mismatch)
        self.figure_1 = QCheckBox("Figure 1 of the line-up paper")
        self.figure_1.setToolTip(
            tip("The first ranks of a line-up of 100, for systems of several EERs.")
        )
        self.figure_1.clicked.connect(self._show_figure_1)
        self.scores, self.lrs = (
            Plot(session, "Simulated line-up"),
            Plot(session, "Simulated LR against rank"),
        )
        self.scores.canvas.rule_moved.connect(self._drag)
        self.scores.canvas.rule_dropped.connect(self._drag)
        self.outcome, self.innocent = label(role="strong"), label()
        for slider, value in zip(self._sliders, (0.05, 20, 1.2, 0), strict=True):
            slider.set_quietly(value)
            slider.bar.valueChanged.connect(self.redraw)
        plots = row(self.scores, self.lrs)
        for at in (0, 1):
            plots.setStretch(at, 1)
        words = column(self.outcome, self.innocent, spacing=2)
        self.setLayout(
            column(
                row(*self._sliders, spacing=24),
                plots,
                row(words, self.figure_1, grow=words),
                grow=plots,
                margin=10,
                spacing=8,
            )
        )
        self.redraw()

    def _show_figure_1(self, on: bool) -> None:
        if on:
            for slider, value in ((self.eer, 0.05), (self.size_slider, 100), (self.suspect, 3)):
                slider.set_quietly(value)
        self.redraw()

    def _drag(self, _: int, score: float) -> None:
        self.suspect.set_quietly(score)
        self.redraw()

    def redraw(self) -> None:
        size = int(self.size_slider.value)
        self.lesson = lesson = lineup_lesson(
            self.eer.value,
            size,
            self.suspect.value,
            self.mismatch.value,
            figure_1=self.figure_1.isChecked(),
        )
        self.scores.draw(place(lesson.scores))
        self.lrs.draw(place(lesson.lrs))
        meaning = lr_sentence(lesson.lr)
        if self.mismatch.value:
            meaning = (
                f"That is the plain LR. The cautious basis reports {lr_text(lesson.cautious_lr)}."
            )
        self.outcome.setText(f"Rank {lesson.rank} of {size:,} · LR {lr_text(lesson.lr)}. {meaning}")
        self.innocent.setText(
            f"With this mismatch an innocent suspect comes first {percent(lesson.innocent_first)} "
            f"of the time, where the plain LR assumes {percent(1 / size)}. Here normalising "
            "removes the whole mismatch; on real scores it removes a part."
            if self.mismatch.value
            else f"An innocent suspect comes first {percent(1 / size)} of the time."
        )
