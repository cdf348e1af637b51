"""Excluding speakers and recordings. Each exclusion needs a reason, which reports print."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from workbench.charts.sheet import Sheet
from workbench.core.errors import UserError
from workbench.gui.dialogs.base import Dialog
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, form, row
from workbench.gui.widgets.parts import Choice, button, label, line_edit
from workbench.gui.widgets.table import DataTable
from workbench.scores.catalogue import Catalogue
from workbench.study.model.choices import Exclusion


class ExcludeDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        options: Sequence[Exclusion],
        excluded: Callable[[Exclusion], object],
    ) -> None:
        super().__init__(parent, title, "Exclude")
        self._excluded = excluded
        self.what = Choice("What to exclude").offer(
            {one: f"The {one.kind} {one.name}" for one in options}, options[0]
        )
        self.what.setEnabled(len(options) > 1)
        self.reason = line_edit("Reason")
        note = label("The reason goes into the history and the reports.", "muted")
        self.show_with(column(form({"&Exclude": self.what, "&Reason": self.reason}), note), 480)

    def finish(self) -> None:
        if not (reason := self.reason.text().strip()):
            raise UserError("Give a reason.")
        self._excluded(replace(self.what.value, reason=reason))


def exclude_from_study(
    parent: QWidget, session: Session, catalogue: Catalogue, recordings: Sequence[int]
) -> None:
    """Offer these recordings, and their speakers."""
    options = [Exclusion("speaker", catalogue.speaker[number], "") for number in recordings]
    options += [Exclusion("recording", catalogue.names[number], "") for number in recordings]

    def exclude(exclusion: Exclusion) -> None:
        session.edit(replace(session.study, exclusions=(*session.study.exclusions, exclusion)))

    ExcludeDialog(parent, "Exclude from the study", options, exclude)


class ExclusionsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Excluded from the study", None)
        self._session = session
        self.table = DataTable(session, "Exclusions")
        self.table.wrap_last_column()
        self.restore = button("&Restore", self._restore)
        note = label(
            "To exclude a speaker or a recording, select it in the Speakers view. Speakers "
            "who are only kept out of a line-up are unticked under Foil cohort.",
            "muted",
        )
        self._list()
        self.show_with(
            column(note, self.table, row(self.restore, STRETCH, self.table.menu_button())), 640, 360
        )

    def _list(self) -> None:
        rows = [(one.kind, one.name, one.reason) for one in self._session.study.exclusions]
        self.table.show_sheet(Sheet.of_text(("Kind", "Name", "Reason"), rows), [0] if rows else [])
        self.restore.setEnabled(bool(rows))

    def _restore(self) -> None:
        study, chosen = self._session.study, self.table.selected()
        kept = tuple(one for at, one in enumerate(study.exclusions) if at not in chosen)
        self._session.edit(replace(study, exclusions=kept))
        self._list()
