"""The active case: its recordings, what will be reported, and Compute."""

from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.gui.panels.grid import ResultsGrid
from workbench.gui.panels.result import ResultPanel
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, form, holding, row
from workbench.gui.widgets.parts import Choice, Elided, button, label, tip
from workbench.study.methods.registry import METHODS, reportable_methods
from workbench.study.model.choices import BASES
from workbench.study.model.names import BASIS_MEANINGS


class CasePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        request = session.requested.emit
        self.cases = Choice(
            "Active case",
            lambda name: session.look(case=name),
            "With a case active, the conditions and every plot are that case's.",
        )
        self.new = button("New…", partial(request, "new_case"))
        self.questioned, self.suspect = Elided(), Elided()
        self.edit = button(
            "Edit…",
            partial(request, "edit_case"),
            meaning="The case's recordings, their conditions, and typed scores.",
        )
        self.add_scores = button(
            "Scores…",
            partial(request, "add_case_scores"),
            meaning="Add a file of this case's scores.",
        )
        self.details = button(
            "Details…",
            partial(request, "case_details"),
            meaning="The reference, propositions and other words for the report.",
        )
        self.system = Choice(
            "Reported system",
            lambda name: session.edit_case(system=name),
            "The one system whose LR is reported. Choose it before you compute.",
        )
        self.method = Choice("Reported method", lambda method: session.edit_case(method=method))
        self.basis = Choice("Basis", lambda basis: session.edit_case(basis=basis))
        self._reporting = form(
            {"Report": row(self.system, self.method, spacing=4), "Basis": self.basis}
        )
        self.compute = button("", partial(request, "compute"), "primary")
        self.grid = ResultsGrid(session)
        self.result = ResultPanel(session)
        self.respond = button(
            "Responses…",
            partial(request, "responses"),
            meaning="Respond to the checks that need attention, and write your conclusion.",
        )
        self.report = button("Write the case report…", partial(request, "case_report"))
        self._active = holding(
            column(
                self.grid,
                form({"Questioned": self.questioned, "Suspect": self.suspect}),
                row(self.edit, self.add_scores, self.details, spacing=4),
                self._reporting,
                self.compute,
                self.result,
                row(self.respond, self.report, grow=self.report, spacing=4),
                grow=self.result,
            )
        )
        hint = (
            "A case compares questioned recordings with suspects. Choose a case above, "
            "start a new one, or add a file of case scores."
        )
        self._none = holding(column(label(hint, "muted"), STRETCH))
        self.setLayout(
            column(
                label("Case", "section"),
                row(self.cases, self.new, grow=self.cases),
                self._active,
                self._none,
            )
        )
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        study, case = self._session.study, self._session.cell
        self.cases.offer([one.name for one in study.cases], case and case.name, "No case")
        for control in (
            self.new,
            self.add_scores,
            self.system,
            self.method,
            self.basis,
            self.compute,
        ):
            control.setEnabled(bool(study.systems) and not self._session.review)
        self._active.setVisible(case is not None)
        self._none.setVisible(case is None)
        if case is None:
            return
        self.questioned.setText(case.questioned.label)
        self.suspect.setText(case.suspect.label)
        self.grid.setVisible(case.is_grid)
        method = METHODS[case.method]
        self.system.offer(study.system_names, case.system).setVisible(not method.fuses)
        offered = [one for one in reportable_methods() if study.fused or not one.fuses]
        self.method.offer({one.key: one.name for one in offered}, method.key)
        self.method.setToolTip(tip(method.meaning))
        self.basis.offer(BASES, case.basis).setToolTip(tip(BASIS_MEANINGS[case.basis]))
        self._reporting.setRowVisible(self.basis, method.has_bases)
        self.compute.setText(f"Compute {method.kind or 'the'} LR{'s' if case.is_grid else ''}")
