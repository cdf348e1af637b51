"""A case without its words: the owner of the work that its cells share.

What is remembered of a Grid or a GridCell can see nothing but them, and they are found by their
whole value. So no choice can be missing from a key, and no word can be in one.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter

from workbench.core.memory import Memory, remembered
from workbench.study.casework.sound.on_copies import CellRecipes, as_copied, recipes_of_cell
from workbench.study.data.dataset import Dataset, dataset_of
from workbench.study.model.case import Case, CaseRecording, Details
from workbench.study.model.choices import Exclusion
from workbench.study.model.study import Letterhead, Study


@dataclass(frozen=True, eq=False)
class Grid:
    """`case` is the first of the `study`'s cases, and the only one with a name."""

    dataset: Dataset
    study: Study
    case: Case
    memory: Memory = field(default_factory=Memory, init=False)

    def cell(self, cell: Case) -> "GridCell":
        """Return the cell with the two blocks of `cell`, which is of this grid's case."""

        def wordless() -> GridCell:
            questioned = _led_by(cell.questioned, self.case.all_questioned)
            suspects = _led_by(cell.suspect, self.case.all_suspects)
            return GridCell(self, self.case.with_recordings(questioned, suspects))

        return self.memory.recall((cell.questioned, cell.suspect), wordless)

    @remembered
    def on_copies(self, recipes: CellRecipes) -> "Grid":
        study, case = as_copied(self.study, self.case, recipes)
        return Grid(dataset_of(study), study, case)


@dataclass(frozen=True, eq=False)
class GridCell:
    grid: Grid
    case: Case
    memory: Memory = field(default_factory=Memory, init=False)

    @cached_property
    def as_scored(self) -> "GridCell":
        """A cell that was scored with copies has its numbers in a Grid whose lab is those."""
        recipes = recipes_of_cell(self.grid.dataset, self.case)
        return self.grid.on_copies(recipes).cell(self.case) if recipes else self


def grid_of(study: Study, case: Case) -> Grid:
    """Every cell of a case gives the same Grid."""
    cases = (
        without_words(case, "Case"),
        *(without_words(other) for other in study.other_cases(case)),
    )
    wordless = replace(
        study,
        cases=cases,
        exclusions=without_reasons(study.exclusions),
        points=(),
        verbal_scale=None,
        system_notes=(),
        letterhead=Letterhead(),
        validation=replace(
            study.validation,
            number="",
            author="",
            approver="",
            scope="",
            population="",
            data="",
            conclusion="",
            concluded_on=(),
        ),
    )
    dataset = dataset_of(study)
    return dataset.grids.recall(wordless, lambda: Grid(dataset, wordless, cases[0]))


def grid_cell(study: Study, cell: Case) -> GridCell:
    return grid_of(study, cell).cell(cell)


def without_words(case: Case, name: str = "") -> Case:
    """Return one value for all the cells of a case, whatever has been written about them."""
    questioned, suspects = (
        sorted(blocks, key=attrgetter("name"))
        for blocks in (case.all_questioned, case.all_suspects)
    )
    return replace(
        case.with_recordings(questioned, suspects),
        name=name,
        details=Details(),
        responses=(),
        exhibits=tuple(
            replace(exhibit, reference="", description="", notes="") for exhibit in case.exhibits
        ),
        cohort=replace(case.cohort, exclusions=without_reasons(case.cohort.exclusions)),
    )


def without_reasons(exclusions: tuple[Exclusion, ...]) -> tuple[Exclusion, ...]:
    return tuple(replace(exclusion, reason="") for exclusion in exclusions)


def _led_by(block: CaseRecording, blocks: tuple[CaseRecording, ...]) -> list[CaseRecording]:
    others = list(blocks)
    others.remove(block)
    return [block, *others]
