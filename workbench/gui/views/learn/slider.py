"""A labelled slider over real numbers."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from workbench.gui.widgets.layouts import column, row
from workbench.gui.widgets.parts import label
from workbench.pages.course.lesson import Scale


class Slider(QWidget):
    def __init__(self, scale: Scale, moved: Callable[[], object]) -> None:
        super().__init__()
        self._scale = scale
        self.bar = QSlider(Qt.Orientation.Horizontal)
        self.bar.setAccessibleName(scale.name)
        self.bar.setRange(*(round(end / scale.step) for end in scale.span))
        self._shown = label(role="strong", wrap=False)
        self.move_to(scale.start)
        self._show()
        self.bar.valueChanged.connect(self._show)
        self.bar.valueChanged.connect(lambda _: moved())
        heading = row(label(scale.name, wrap=False), None, self._shown)
        self.setLayout(column(heading, self.bar, spacing=0))

    @property
    def value(self) -> float:
        return round(self.bar.value() * self._scale.step, 10)

    def move_to(self, value: float) -> None:
        self.bar.setValue(round(value / self._scale.step))

    def _show(self) -> None:
        self._shown.setText(self._scale.text(self.value))
