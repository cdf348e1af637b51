"""A labelled slider over real numbers."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from workbench.gui.widgets.layouts import column, row
from workbench.gui.widgets.parts import label, tip


class Slider(QWidget):
    """`resolution` is the finest value, and `key_step` what an arrow key adds."""

    def __init__(
        self,
        name: str,
        span: tuple[float, float],
        resolution: float,
        key_step: float,
        text: Callable[[float], str],
        meaning: str,
    ) -> None:
        super().__init__()
        self._resolution, self._text = resolution, text
        self.bar = QSlider(Qt.Orientation.Horizontal)
        self.bar.setAccessibleName(name)
        self.bar.setRange(*(round(end / resolution) for end in span))
        self.bar.setSingleStep(round(key_step / resolution))
        self.bar.setPageStep(10 * self.bar.singleStep())
        self._shown = label(role="strong", wrap=False)
        self.bar.valueChanged.connect(self._show)
        self.setToolTip(tip(meaning))
        self.setLayout(column(row(label(name, wrap=False), None, self._shown), self.bar, spacing=0))

    @property
    def value(self) -> float:
        return round(self.bar.value() * self._resolution, 10)

    def set_quietly(self, value: float) -> None:
        self.bar.blockSignals(True)
        self.bar.setValue(round(value / self._resolution))
        self.bar.blockSignals(False)
        self._show()

    def _show(self) -> None:
        self._shown.setText(self._text(self.value))
