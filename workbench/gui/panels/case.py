"""The active case: its recordings, what will be reported, and Compute."""

from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.gui.commands.needs import has_exhibits
from workbench.gui.panels.grid import ResultsGrid
from workbench.gui.panels.result import ResultPanel
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import column, form, holding, row
from workbench.gui.widgets.parts import Choice, Elided, button, label, tip
from workbench.study.methods.registry import METHODS, is_a_variant_on_screen, reportable_methods
from workbench.study.model.choices import BASES
from workbench.study.model.display_names import BASIS_MEANINGS
from workbench.study.storage.selection import Selection


class CasePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        request = session.requested.emit
        self.questioned, self.suspect = Elided(), Elided()
        self.edit = button(
            "Edit…",
            lambda: request("exhibits" if has_exhibits(session) else "edit_case"),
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
        reported = row(self.system, self.method, spacing=4)
        for choice in (self.system, self.method):
            reported.setStretchFactor(choice, 1)
        self._reporting = form({"Report": reported, "Basis": self.basis})
        self.compute = button("", partial(request, "compute"), "primary", "Compute (F5)")
        self.grid = ResultsGrid(session)
        self.result = ResultPanel(session)
        self.result.answered.connect(self.compute.setHidden)
        self.respond = button(
            "Responses…",
            partial(request, "responses"),
            meaning="Respond to the checks that need attention, and write your conclusion.",
        )
        self.report = button("Write the case report…", partial(request, "case_report"))
        self._choices = holding(
            column(row(self.edit, self.add_scores, self.details, spacing=4), self._reporting)
        )
        self._writing = holding(row(self.respond, self.report, grow=self.report, spacing=4))
        self.title = label(role="section")
        self.setLayout(
            column(
                self.title,
                self.grid,
                form({"Questioned": self.questioned, "Suspect": self.suspect}),
                self._choices,
                self.compute,
                self.result,
                self._writing,
                grow=self.result,
            )
        )
        session.changed.connect(self._refresh)
        self._refresh()

    def show_controls(self, shown: bool) -> None:
        """An audience needs the case, its LR and its checks, and not the means to edit them."""
        for controls in (self._choices, self._writing):
            controls.setVisible(shown)

    def _refresh(self) -> None:
        study, case = self._session.study, self._session.cell
        for control in (self.add_scores, self.system, self.method, self.basis, self.compute):
            control.setEnabled(bool(study.systems) and not self._session.review)
        if case is None:
            return
        self.title.setText(case.name)
        self.questioned.setText(case.questioned.label)
        self.suspect.setText(case.suspect.label)
        self.grid.setVisible(case.is_grid)
        method = METHODS[case.method]
        self.system.offer(study.system_names, case.system).setVisible(not method.fuses)
        offered = [one for one in reportable_methods() if study.fused or not one.fuses]
        names = {one.key: one.name for one in offered if not is_a_variant_on_screen(one)}
        variants = {one.key: f"{one.name} (variant)" for one in offered if one.key not in names}
        self.method.offer(names | variants, method.key)
        self.method.setToolTip(tip(method.meaning))
        self.basis.offer(BASES, case.basis).setToolTip(tip(BASIS_MEANINGS[case.basis]))
        self._reporting.setRowVisible(self.basis, method.has_bases)
        self.compute.setText(f"Compute {method.kind or 'the'} LR{'s' if case.is_grid else ''}")


class CaseChooser(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, request = session, session.requested.emit
        self.cases = Choice(
            "Active case",
            lambda name: session.look(case=name, selection=Selection()),
            "With a case active, the conditions and every plot are that case's.",
        )
        self.new = button("New case…", partial(request, "new_case"))
        self.cases.setMinimumContentsLength(14)
        self.setLayout(row(self.cases, self.new, margin=3))
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session = self._session
        self.cases.offer(
            [one.name for one in session.study.cases], session.document.view.case, "No case"
        )
        self.new.setEnabled(not session.review)
