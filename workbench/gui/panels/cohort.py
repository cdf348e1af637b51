"""The foil cohort. It never shows a case's scores."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from workbench.gui.dialogs.base import Dialog
from workbench.gui.dialogs.criterion import ask_for_criterion
from workbench.gui.dialogs.exclusions import ExcludeDialog
from workbench.gui.panels.criteria import CriteriaList
from workbench.gui.session import Session
from workbench.gui.theme import theme
from workbench.gui.widgets.layouts import column, form, row
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import Choice, button, label, set_text, tip
from workbench.pages.overview import CohortCounts, cohort_counts
from workbench.study.casework.cohort import Candidate
from workbench.study.model.choices import Cohort, Exclusion
from workbench.study.model.edits import with_criterion, without
from workbench.study.storage.selection import Selection


class DrawDialog(Dialog):
    def __init__(
        self, parent: QWidget, cohort: Cohort, pool: int, drawn: Callable[[int | None, int], object]
    ) -> None:
        super().__init__(parent, "Random draw")
        self._drawn = drawn
        self.size_field = QSpinBox(minimum=1, maximum=max(pool, 1), value=cohort.draw or pool)
        self.seed = QSpinBox(minimum=0, maximum=999_999, value=cohort.seed)
        self.everyone = QCheckBox("Use &all foils, with no draw")
        for field in (self.size_field, self.seed):
            self.everyone.toggled.connect(field.setDisabled)
        note = label(
            "The same seed always draws the same speakers. Fewer foils lower the highest LR.",
            "muted",
        )
        self.show_with(
            column(form({"&Foils": self.size_field, "&Seed": self.seed}), self.everyone, note), 380
        )

    def finish(self) -> None:
        self._drawn(
            None if self.everyone.isChecked() else self.size_field.value(), self.seed.value()
        )


class PickDialog(Dialog):
    def __init__(
        self, parent: QWidget, recordings: list[str], current: str, picked: Callable[[str], object]
    ) -> None:
        super().__init__(parent, "The speaker's recording")
        self._picked = picked
        self.recording = Choice("Recording").offer(recordings, current)
        self.show_with(form({"&Recording": self.recording}))

    def finish(self) -> None:
        self._picked(self.recording.value)


class CohortPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._counts: CohortCounts | None = None
        self.criteria = CriteriaList(
            lambda criterion: self._edit(criteria=without(self._cohort.criteria, criterion))
        )
        self.foils = QListWidget()
        self.foils.setAccessibleName("Foils")
        self.foils.setMinimumHeight(60)
        self.foils.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.foils.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.foils.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.foils.itemChanged.connect(self._ticked)
        self.foils.currentRowChanged.connect(self._enable_picking)
        self.foils.currentRowChanged.connect(self._select)
        self.summary = label(
            role="strong",
            meaning="A line-up LR can never exceed the number of people in the line-up.",
        )
        self.warning = label(role="attention")
        self.add = button(
            "Filter…",
            self._ask_for_criterion,
            meaning="Narrow the foils, and leave the validation set as it is.",
        )
        self.draw = button("Draw…", self._ask_for_draw, meaning="Use a random part of the foils.")
        self.pick = button(
            "Pick…", self._ask_for_pick, meaning="Use another recording of the selected speaker."
        )
        self.live = Live(
            session,
            "cohort",
            column(
                self.summary,
                self.warning,
                self.criteria,
                row(self.add, self.draw, self.pick, spacing=4),
                self.foils,
                grow=self.foils,
                spacing=4,
            ),
            cohort_counts,
            lambda document: (document.study, document.cell),
            self._present,
        )
        title = label(
            "Foil cohort",
            "section",
            meaning="Foils are the other speakers who stand in the line-up with the suspect.",
        )
        self.setLayout(column(title, self.live, grow=self.live))
        theme().changed.connect(self.live.retry)

    @property
    def _cohort(self) -> Cohort:
        return case.cohort if (case := self._session.case) else Cohort()

    def _edit(self, **changes: Any) -> None:
        self._session.edit_case(cohort=replace(self._cohort, **changes))

    def _present(self, counts: CohortCounts) -> None:
        self._counts = counts
        self.summary.setText(counts.summary())
        set_text(self.warning, counts.warning)
        self.criteria.show_criteria(self._cohort.criteria, self._cohort.criteria)
        self.foils.blockSignals(True)
        while self.foils.count() > len(counts.pool):
            self.foils.takeItem(self.foils.count() - 1)
        for at, one in enumerate(counts.pool):
            item = self.foils.item(at) or QListWidgetItem(self.foils)
            name, state = counts.label(one), counts.state_of(one)
            item.setText(f"{name} ({state})" if state else name)
            item.setToolTip(tip(f"Speaker {one.speaker}. {one.excluded_for or ''}"))
            item.setData(Qt.ItemDataRole.ForegroundRole, theme().colour("muted") if state else None)
            item.setCheckState(
                Qt.CheckState.Unchecked if one.excluded_for else Qt.CheckState.Checked
            )
        self.foils.blockSignals(False)
        for control in (self.add, self.draw):
            control.setEnabled(not self._session.review)
        self._enable_picking()

    def _current(self) -> Candidate | None:
        pool = self._counts.pool if self._counts else []
        return pool[self.foils.currentRow()] if 0 <= self.foils.currentRow() < len(pool) else None

    def _select(self) -> None:
        if (current := self._current()) and self.foils.hasFocus():
            self._session.look(selection=Selection((current.speaker,)))

    def _enable_picking(self) -> None:
        current = self._current()
        self.pick.setEnabled(current is not None and len(current.alternatives) > 1)

    def _ticked(self, item: QListWidgetItem) -> None:
        assert self._counts
        speaker, exclusions = (
            self._counts.pool[self.foils.row(item)].speaker,
            self._cohort.exclusions,
        )
        if not self._session.may_change():
            self.live.retry()
            return
        if item.checkState() == Qt.CheckState.Checked:
            self._edit(exclusions=tuple(one for one in exclusions if one.name != speaker))
            return
        ExcludeDialog(
            self,
            "Exclude from the foils",
            [Exclusion("speaker", speaker, "")],
            lambda one: self._edit(exclusions=(*exclusions, one)),
        ).rejected.connect(self.live.retry)

    def _ask_for_criterion(self) -> None:
        ask_for_criterion(
            self,
            self._session,
            self._counts.catalogue if self._counts else None,
            lambda criterion, _: self._edit(
                criteria=with_criterion(self._cohort.criteria, criterion)
            ),
            for_foils=True,
        )

    def _ask_for_draw(self) -> None:
        assert self._counts
        pool = sum(one.excluded_for is None for one in self._counts.pool)
        DrawDialog(self, self._cohort, pool, lambda draw, seed: self._edit(draw=draw, seed=seed))

    def _ask_for_pick(self) -> None:
        current = self._current()
        assert self._counts and current
        names = self._counts.catalogue.names
        alternatives = [names[number] for number in current.alternatives]
        others = [name for name in self._cohort.picks if name not in alternatives]
        PickDialog(
            self,
            alternatives,
            names[current.number],
            lambda name: self._edit(picks=(*others, name)),
        )
