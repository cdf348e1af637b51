"""A study as a cell sees it, when the lab's recordings were copied to match the case.

The copies keep their originals' names and table, and their scores take the place of the lab's. So
matching, foils, validation and methods need not know of them.
"""

from collections import Counter
from dataclasses import replace

from workbench.audio.measures import Measures
from workbench.audio.recipes.copied_scores import CopiedScores, Heard
from workbench.audio.recipes.proposing import better_than_lab
from workbench.core.memory import remembered
from workbench.core.wording import listed
from workbench.scores.catalogue import Catalogue
from workbench.scores.computed import ComputedScores, ScoreRows
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.text import Coded, fold
from workbench.scores.vocabulary import is_channel_header
from workbench.study.casework.case_recordings import describe_members
from workbench.study.data.dataset import Dataset, dataset_of
from workbench.study.data.scope import on_side
from workbench.study.methods.registry import reported_systems
from workbench.study.model.audio import BAND
from workbench.study.model.case import Case
from workbench.study.model.choices import SIDES, Side
from workbench.study.model.copies import Copies
from workbench.study.model.edits import with_case
from workbench.study.model.exhibit_edits import role_of
from workbench.study.model.study import Study, System

# For each side, the recipes of a block's members, each with its channel and its band.
CellRecipes = tuple[tuple[tuple[int, tuple[str, ...]], ...], ...]
FEWEST_REAL_SPEAKERS = 5
_BETTER = {"band": "a wider band", "noise": "less noise", "length": "more speech"}


def is_simulated(column: str) -> bool:
    """Tell whether a recipe can stand in for a match on a column. None can for speaking style."""
    return column == BAND or is_channel_header(column)


def can_take_copies(study: Study, case: Case) -> bool:
    """A recording of the lab's own cannot be both in the case and copied."""
    has_only_exhibits = all(case.exhibit(one.name) for one in case.every_recording())
    return has_only_exhibits and any(system.model for system in study.systems)


def awaits_copies(study: Study, case: Case) -> bool:
    """Tell whether the reported LR will rest on copies that are not made yet."""
    reported = [one for one in study.systems if one.name in reported_systems(study, case)]
    is_unscored = all(
        one.model and not one.originals and not case.sources_of(one.name) for one in reported
    )
    return is_unscored and can_take_copies(study, case) and not case.without_copies


@remembered
def copied_scores(dataset: Dataset, file: InputFile) -> CopiedScores:
    return CopiedScores.of(file)


def recipes_of_cell(dataset: Dataset, cell: Case) -> CellRecipes | None:
    """Return None if a recording of the cell was not scored with copies, on its present side."""
    if not cell.copies:
        return None
    scores = copied_scores(dataset, cell.copies.scores[0][1])
    columns = list(filter(is_simulated, dataset.catalogue.columns))
    sides = []
    for block, heard in ((cell.questioned, scores.rows), (cell.suspect, scores.known)):
        recipes = {one.name: one.recipe for one in heard if not one.is_copy}
        if not recipes.keys() >= set(block.names):
            return None
        values = (one.values for one in describe_members(dataset, cell, block))
        kinds = (tuple(fold(one[column]) for column in columns) for one in values)
        sides.append(tuple(sorted(zip(map(recipes.__getitem__, block.names), kinds, strict=True))))
    return tuple(sides)


def as_copied(study: Study, case: Case, recipes: CellRecipes) -> tuple[Study, Case]:
    dataset, systems, sources = dataset_of(study), list(study.systems), list(case.sources)
    for name, file in case.copies.scores:
        scores, old = copied_scores(dataset, file), study.system(name)
        of_lab, of_case = _scores_under(dataset, scores, recipes)
        systems[systems.index(old)] = System(
            name,
            (ComputedScores.pairs(of_lab).source(f"{name}, the lab as scored for the case.csv"),),
            model=file,
            originals=old.sources if case.copies.are_simulated else (),
        )
        sources.append((name, ComputedScores.pairs(of_case).source(f"{name}, the case.csv")))
    copied = replace(case, sources=tuple(sources), copies=Copies())
    return with_case(replace(study, systems=tuple(systems)), case, copied), copied


def measures_of_copies(
    dataset: Dataset, cell: Case, system: str, side: Side
) -> dict[str, Measures]:
    scores = copied_scores(dataset, dict(cell.copies.scores)[system])
    recipes = recipes_of_cell(dataset, cell)
    assert recipes
    return {one.name: scores.measures[one] for one in _copies_for(dataset, scores, recipes, side)}


def _scores_under(
    dataset: Dataset, scores: CopiedScores, recipes: CellRecipes
) -> tuple[ScoreRows, ScoreRows]:
    """Return the scores among the cell's copies, and those that have a recording of the case."""
    questioned, known = (set(_copies_for(dataset, scores, recipes, side)) for side in SIDES)
    of_lab: dict[str, dict[str, float]] = {}
    of_case: dict[str, dict[str, float]] = {}
    for one, row in scores.rows.items():
        if one.is_copy and one not in questioned:
            continue
        for other, score in zip(scores.known, row.tolist(), strict=True):
            if other in known or not other.is_copy:
                target = of_lab if one.is_copy and other.is_copy else of_case
                target.setdefault(one.name, {})[other.name] = score
    return of_lab, of_case


def _copies_for(
    dataset: Dataset, scores: CopiedScores, recipes: CellRecipes, side: Side
) -> list[Heard]:
    """Choose one copy of each lab recording: that for the member of a block that it stands for.

    A speaker's recordings take the members' recipes in turn, as they fill a block in turn.
    """
    catalogue, members = dataset.catalogue, recipes[SIDES.index(side)]
    columns = [catalogue.columns[name] for name in filter(is_simulated, catalogue.columns)]
    made = {one for one in (scores.rows if side == "questioned" else scores.known) if one.is_copy}
    numbered = {catalogue.find(one.name): one.name for one in made}
    numbers = sorted(number for number in numbered if number is not None)
    real = [_real_values(catalogue, cells, numbers) for cells in columns]

    def can_stand_for(kind: tuple[str, ...], wanted: tuple[str, ...]) -> bool:
        return all(
            a == b or b not in values for a, b, values in zip(kind, wanted, real, strict=True)
        )

    turns: Counter[object] = Counter()
    chosen = []
    for number in numbers:
        kind = tuple(fold(cells[number]) for cells in columns)
        fitting = [member for member in members if can_stand_for(kind, member[1])] or members
        turn = catalogue.speaker[number], kind
        recipe, _ = fitting[turns[turn] % len(fitting)]
        turns[turn] += 1
        chosen.append(Heard(numbered[number], recipe, is_copy=True))
    return [one for one in chosen if one in made]


def better_than_lab_text(study: Study, measures: Measures, side: Side) -> list[str]:
    """A recipe can only make sound worse, so say where no copy can match an exhibit."""
    catalogue = dataset_of(study).catalogue
    is_compared = on_side(catalogue, side) | ~catalogue.scored.any()
    numbered = ((catalogue.find(one.name), one.measures) for one in study.audio.recordings)
    lab = [of_lab for at, of_lab in numbered if at is not None and is_compared[at]]
    if not (respects := better_than_lab(measures, lab) if lab else ()):
        return []
    ways = listed([_BETTER[respect] for respect in respects])
    return [f"It has {ways} than most of the lab's recordings, and no copy can make up for that."]


def better_than_lab_texts(study: Study, case: Case, exhibit: str) -> list[str]:
    linked, side = case.audio.find(exhibit), role_of(case, exhibit)
    return better_than_lab_text(study, linked.measures, side) if linked and side else []


def _real_values(catalogue: Catalogue, cells: Coded, numbers: list[int]) -> set[str]:
    """Return the values that the lab has enough speakers of, so that no copy stands in for them."""
    heard = {(fold(cells[number]), catalogue.speaker[number]) for number in numbers}
    speakers = Counter(value for value, _ in heard)
    return {value for value, count in speakers.items() if count >= FEWEST_REAL_SPEAKERS}
