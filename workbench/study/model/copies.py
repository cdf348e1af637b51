"""What a study keeps of the copies that match a case: recipes and scores, and never sound."""

from dataclasses import dataclass, replace

from workbench.audio.recipes.recipe import Recipe
from workbench.scores.tables.files import InputFile


@dataclass(frozen=True)
class Examination:
    """What was found in an exhibit's compared speech, before any score of it.

    The `recipe` is the `proposed` one until the examiner changes it. `network` is the hash of the
    one that was used, if any. Without one, or with too little speech, `has_two_voices` is
    None. `duplicates` are the lab's recordings that hold the same sound.
    """

    proposed: Recipe = Recipe()
    recipe: Recipe = Recipe()
    network: str = ""
    has_two_voices: bool | None = None
    duplicates: tuple[str, ...] = ()


@dataclass(frozen=True)
class Copies:
    """`recipes` are those that were applied, by exhibit, after alike ones were shared.

    `scores` pairs a system's name with its file of `CopiedScores`. With formants among them,
    `profiles` describes the voices. Formants are scored anew even where every recipe is empty.
    """

    recipes: tuple[tuple[str, Recipe], ...] = ()
    scores: tuple[tuple[str, InputFile], ...] = ()
    profiles: InputFile | None = None

    def __bool__(self) -> bool:
        return bool(self.scores)

    @property
    def are_simulated(self) -> bool:
        return any(recipe != Recipe() for _, recipe in self.recipes)

    def renamed(self, old: str, new: str) -> "Copies":
        """An empty name drops the system."""
        named = ((new if system == old else system, file) for system, file in self.scores)
        scores = tuple((system, file) for system, file in named if system)
        return replace(self, scores=scores) if scores else Copies()
