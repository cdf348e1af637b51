"""A screen of the course: the words and controls on the left, and one plot at full height."""

from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from workbench.charts.placing import place
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.views.learn.slider import Slider
from workbench.gui.widgets.layouts import STRETCH, Piece, column, holding, row, scrolling
from workbench.gui.widgets.parts import Choice, label
from workbench.pages.course.lesson import Lesson, Scale, Topic


def beside_the_plot(topic: Topic, plot: QWidget, *parts: Piece) -> QLayout:
    words = label(topic.title, "title"), label(topic.idea), label(topic.task, "section")
    left = scrolling(holding(column(*words, *parts, STRETCH, margin=4, spacing=10)))
    both = row(left, plot, spacing=12)
    for at, (part, share) in enumerate(((left, 3), (plot, 5))):
        part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        both.setStretch(at, share)
    return both


class LessonScreen(QWidget):
    def __init__(self, session: Session, lesson: Lesson) -> None:
        super().__init__()
        self._lesson = lesson
        self._controls = [
            Slider(control, self._redraw)
            if isinstance(control, Scale)
            else Choice(control.name, lambda _: self._redraw()).offer(
                dict(enumerate(control.options)), 0
            )
            for control in lesson.controls
        ]
        self.plot, self.reading = Plot(session, lesson.topic.title), label(role="strong")
        self.plot.canvas.rule_moved.connect(self._drag)
        self.plot.canvas.rule_dropped.connect(self._drag)
        self.setLayout(
            column(beside_the_plot(lesson.topic, self.plot, *self._controls, self.reading))
        )
        self._redraw()

    def _drag(self, _: int, value: float) -> None:
        slider = self._controls[0]
        assert isinstance(slider, Slider)
        before = slider.value
        slider.move_to(value)
        if slider.value == before:  # the line may have gone past the slider's end
            self._redraw()

    def _redraw(self) -> None:
        chart, reading = self._lesson.show([control.value for control in self._controls])
        self.plot.draw(place(chart))
        self.reading.setText(reading)
