"""How two systems' quality, correlation and calibration shape the congruence plot."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from workbench.charts.placing import place
from workbench.charts.teaching import PRESETS, congruence_lesson
from workbench.core.wording import decimal, percent
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.views.learn.slider import Slider
from workbench.gui.widgets.layouts import column, row
from workbench.gui.widgets.parts import Choice, label
from workbench.study.model.display_names import METRIC_MEANINGS


def _eer_slider(system: str) -> Slider:
    return Slider(
        f"EER of system {system}",
        (0.0001, 0.99),
        0.0001,
        0.005,
        lambda eer: percent(eer, 2),
        METRIC_MEANINGS["eer"],
    )


class CongruenceExplorer(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.preset = Choice("Preset", self._load).offer(PRESETS.keys(), next(iter(PRESETS)))
        self.preset.setMinimumContentsLength(max(map(len, PRESETS)))
        self.sliders = {
            "eer_x": _eer_slider("x"),
            "eer_y": _eer_slider("y"),
            "correlation": Slider(
                "Correlation",
                (-0.95, 0.95),
                0.01,
                0.05,
                decimal,
                "How alike the two systems' scores are within a class.",
            ),
            "offset": Slider(
                "Calibration offset of y",
                (-3, 3),
                0.05,
                0.1,
                decimal,
                "Added to every log10 LR of system y.",
            ),
        }
        for slider in self.sliders.values():
            slider.bar.valueChanged.connect(self._leave_the_preset)
        self.notice, self.costs = label(), label(role="strong", meaning=METRIC_MEANINGS["cllr"])
        self.plot = Plot(session, "Simulated congruence plot")
        words = row(self.preset, self.notice, grow=self.notice, spacing=16)
        sliders = row(*self.sliders.values(), spacing=24)
        self.setLayout(
            column(words, sliders, self.plot, self.costs, grow=self.plot, margin=10, spacing=8)
        )
        self._load(self.preset.value)

    def _load(self, name: str) -> None:
        for field, slider in self.sliders.items():
            slider.set_quietly(getattr(PRESETS[name].systems, field))
        self.notice.setText(PRESETS[name].notice)
        self.redraw()

    def _leave_the_preset(self) -> None:
        self.notice.setText(
            "Your own values, with this preset's number of speakers. Choose it again to go back."
        )
        self.redraw()

    def redraw(self) -> None:
        values: dict[str, Any] = {field: slider.value for field, slider in self.sliders.items()}
        chart, self.simulated = congruence_lesson(
            replace(PRESETS[self.preset.value].systems, **values)
        )
        simulated = self.simulated
        x, y, fused = map(decimal, (simulated.cllr_x, simulated.cllr_y, simulated.cllr_fused))
        gain = decimal(simulated.cllr_best_alone - simulated.cllr_fused, 3)
        self.plot.draw(place(chart))
        self.costs.setText(
            f"Cllr: x {x} · y {y} · fused {fused} · "
            f"Gain over the better system, recalibrated: {gain}"
        )
