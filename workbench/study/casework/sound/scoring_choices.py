"""The choices behind a case's scores that could be tried until the LR suits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from workbench.audio.recipes.recipe import Recipe
from workbench.audio.recognisers.model import Model
from workbench.audio.recognisers.neural import is_adapted
from workbench.core.memory import remembered
from workbench.scores.tables.files import InputFile
from workbench.study.data.dataset import Dataset, dataset_of
from workbench.study.methods.registry import reported_systems
from workbench.study.model.case import Case
from workbench.study.model.study import Study, System

# Each choice's kind, the exhibit that it concerns if any, and what stands for its value.
ScoringChoices = tuple[tuple[str, str, str], ...]


def scoring_choices(study: Study, case: Case, exhibits: Sequence[str]) -> ScoringChoices:
    """Those of the reported systems count, and of the recipes those for these exhibits."""
    reported = reported_systems(study, case)
    systems = [system for system in study.systems if system.name in reported]
    # The ceiling counts even for a cross-check, which could be made to agree with it.
    values: dict[tuple[str, str], list[str]] = (
        {("ceiling", ""): [str(case.ceiling)]} if case.copies.profiles else {}
    )
    for system in systems:
        for kind, exhibit, value in _choices_of(dataset_of(study), case, system, exhibits):
            values.setdefault((kind, exhibit), []).append(value)
    return tuple((*key, " ".join(sorted(set(each)))) for key, each in values.items())


def _choices_of(
    dataset: Dataset, case: Case, system: System, exhibits: Sequence[str]
) -> Iterator[tuple[str, str, str]]:
    if system.sources[0].holds_embeddings:
        yield "back_end", "", system.meaning.backend or "cosine"
    if system.model is None:
        return
    model, recipes = _model(dataset, system.model), dict(case.copies.recipes)
    if model.network:
        yield "network", "", f"{model.network.sha256} {model.network.family}"
        yield "back_end", "", "adapted" if is_adapted(model.parameters) else "cosine"
    for name in exhibits:
        yield "recipe", name, recipes.get(name, Recipe()).sha256


@remembered
def _model(dataset: Dataset, file: InputFile) -> Model:
    return Model.of(file)


def kinds_changed(then: ScoringChoices, now: ScoringChoices) -> list[str]:
    earlier = {(kind, exhibit): value for kind, exhibit, value in then}
    changed = (kind for kind, exhibit, value in now if earlier.get((kind, exhibit), value) != value)
    return list(dict.fromkeys(changed))


def is_changed_by_sharing(case: Case, then: ScoringChoices, now: ScoringChoices) -> bool:
    """Tell whether recipes differ only because the program shared them among alike exhibits."""
    examined = {one.name: one.examination for one in case.audio.recordings if one.examination}
    recipes = [examination.recipe for examination in examined.values()]
    edited = {name for name, one in examined.items() if one.recipe != one.proposed}
    earlier = {exhibit: value for kind, exhibit, value in then if kind == "recipe"}
    # An edit of any recipe can change what another exhibit shares.
    if any(earlier.get(name) != examined[name].recipe.sha256 for name in edited):
        return False
    for kind, exhibit, value in now:
        if kind == "recipe" and earlier.get(exhibit, value) != value:
            shareable = {
                replace(own.recipe, noise=noisy.noise, speech_seconds=short.speech_seconds).sha256
                for noisy, short in product(recipes, repeat=2)
                if (own := examined.get(exhibit))
            }
            if not shareable >= {earlier[exhibit], value}:
                return False
    return True
