"""The conditions that choose the validation set, and the counts that they leave."""

from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.core.wording import counted
from workbench.gui.dialogs.criterion import ask_for_criterion
from workbench.gui.dialogs.messages import tell
from workbench.gui.panels.criteria import CriteriaList
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, row
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import button, label, set_text
from workbench.pages.overview import ConditionCounts, condition_counts
from workbench.scores.catalogue import Catalogue
from workbench.study.data.pairs import UnlikeACase
from workbench.study.model.choices import SIDES, Conditions, Criterion, Side
from workbench.study.model.edits import with_all_pairs, with_condition, with_conditions, without


class ConditionsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._catalogue: Catalogue | None = None
        self.title = label(
            "Conditions",
            "section",
            meaning=(
                "The conditions choose the validation comparisons that every plot and LR rests on."
            ),
        )
        self.sides = {side: label() for side in SIDES}
        self.criteria = {side: CriteriaList(partial(self._remove, side)) for side in SIDES}
        self.summary, self.warning = label(role="muted"), label(role="attention")
        self.add = button("Add filter…", self._ask)
        self.pairs = label()
        self.switch_pairs = button("", self._switch_pairs)
        self._keeps_all_pairs = False
        lists = [widget for side in SIDES for widget in (self.sides[side], self.criteria[side])]
        self.live = Live(
            session,
            "conditions",
            column(
                *lists,
                self.warning,
                self.pairs,
                row(STRETCH, self.switch_pairs),
                row(self.summary, self.add, grow=self.summary),
                spacing=2,
            ),
            condition_counts,
            lambda document: (document.study, document.cell),
            self._present,
        )
        self.setLayout(column(self.title, self.live))

    @property
    def _user_conditions(self) -> Conditions:
        return (self._session.case or self._session.study).conditions

    def _present(self, counts: ConditionCounts) -> None:
        self._catalogue = counts.catalogue
        self.title.setText(
            "Conditions of the case" if self._session.case else "Conditions of the study"
        )
        for at, side in enumerate(SIDES):
            count = f": {counted(counts.recordings[at], 'recording')}" if counts.recordings else ""
            self.sides[side].setText(f"{side.capitalize()} side{count}")
            self.criteria[side].show_criteria(
                counts.conditions.on(side), self._user_conditions.on(side)
            )
        self.summary.setText(counts.summary)
        self.add.setEnabled(not self._session.review)
        set_text(self.warning, counts.warning)
        self._show_pairs(counts.unlike)

    def _show_pairs(self, unlike: UnlikeACase | None) -> None:
        self._keeps_all_pairs = kept = bool(unlike and unlike.kept)
        set_text(self.pairs, unlike.text() if unlike else "", "attention" if kept else "muted")
        self.switch_pairs.setText("Leave those pairs out" if kept else "Keep all pairs")
        self.switch_pairs.setVisible(bool(unlike and unlike.total) and not self._session.review)

    def _switch_pairs(self) -> None:
        session = self._session
        session.edit(with_all_pairs(session.study, session.case, not self._keeps_all_pairs))

    def _set(self, conditions: Conditions) -> None:
        self._session.edit(with_conditions(self._session.study, self._session.case, conditions))

    def _ask(self) -> None:
        ask_for_criterion(
            self,
            self._session,
            self._catalogue,
            lambda criterion, sides: self._set(
                with_condition(self._user_conditions, sides, criterion)
            ),
        )

    def _remove(self, side: Side, criterion: Criterion) -> None:
        session, set_by_user = self._session, self._user_conditions.on(side)
        if criterion in set_by_user:
            self._set(self._user_conditions.with_side(side, without(set_by_user, criterion)))
        elif case := session.case:
            unmatch = partial(session.edit_case, unmatched=(*case.unmatched, criterion.column))
            tell(
                self,
                f"Stop matching this case on {criterion.column}? Foils that are unlike the suspect "
                "can make the LR far too high. The report will say that you chose this.",
                {"Stop matching": unmatch, "Keep matching": None},
                warning=True,
                cautious=True,
            )
