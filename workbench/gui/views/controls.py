"""The controls above a view."""

from PySide6.QtWidgets import QLayout, QWidget

from workbench.gui.session import Session


class Controls(QWidget):
    """They have nothing to work on until the study has scores, and are hidden until then."""

    def __init__(self, view: QWidget, session: Session, layout: QLayout) -> None:
        super().__init__(view)
        self._session = session
        self.setLayout(layout)
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.setVisible(bool(self._session.study.systems))
