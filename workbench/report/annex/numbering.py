"""The numbers by which the annex calls its results and its validation sets."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from workbench.core.errors import attempt
from workbench.report.case.material import Material
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.matching import scope_of
from workbench.study.data.scope import Scope
from workbench.study.storage.checked_cells import CheckedCell


@dataclass(frozen=True)
class Numbering:
    material: Material

    @cached_property
    def by_names(self) -> dict[tuple[tuple[str, ...], tuple[str, ...]], int]:
        cells = enumerate((one.cell for one in self.material.checked_cells), start=1)
        return {(cell.questioned.names, cell.suspect.names): number for number, cell in cells}

    @cached_property
    def sets(self) -> dict[Scope, list[CheckedCell]]:
        """Recordings of other conditions have another validation set."""
        by_scope: dict[Scope, list[CheckedCell]] = {}
        for checked in self.material.checked_cells:
            if isinstance(checked.result, CaseResult):
                by_scope.setdefault(checked.result.setup.scope, []).append(checked)
            elif isinstance(scope := attempt(scope_of, self.material.study, checked.cell), Scope):
                by_scope.setdefault(scope, []).append(checked)
        return by_scope

    def number(self, checked: CheckedCell) -> int:
        return self.by_names[checked.cell.questioned.names, checked.cell.suspect.names]

    def set_name(self, scope: Scope) -> str:
        if len(self.sets) == 1:
            return "the validation set"
        return f"validation set {list(self.sets).index(scope) + 1}"

    def which(self, checked_cells: Iterable[CheckedCell]) -> str:
        """List the cells' numbers, with runs as ranges: 1–4, 7."""
        runs: list[list[int]] = []
        for number in sorted(set(map(self.number, checked_cells))):
            if runs and runs[-1][-1] == number - 1:
                runs[-1][1:] = [number]
            else:
                runs.append([number])
        return ", ".join("–".join(map(str, run)) for run in runs)

    def attributed(self, texts: Iterable[tuple[CheckedCell, str]]) -> list[str]:
        """Give each text once, after the numbers of the results that it is about."""
        by_text: dict[str, list[CheckedCell]] = {}
        for checked, text in texts:
            by_text.setdefault(text, []).append(checked)
        if not self.material.is_grid:
            return list(by_text)
        return [f"No. {self.which(cells)}: {text}" for text, cells in by_text.items()]
