"""What an LR means, how it was found, and how the method did on known material."""

from collections.abc import Iterator

import numpy as np

from workbench.charts.series import weights_of
from workbench.core.errors import attempt
from workbench.report.blocks import Block, Paragraph, Subheading, Table
from workbench.report.statement.writing import Writing
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.lr_limits import lr_limits
from workbench.study.data.pairs import unlike_a_case
from workbench.study.validation.validation_table import Performance


def meaning(writing: Writing) -> Iterator[Block]:
    words = writing.words
    yield Subheading(words("meaning.heading"))
    yield Paragraph(words("meaning.not_a_probability"))
    yield Paragraph(" ".join([*_how_it_was_found(writing), *_weaknesses(writing)]))
    yield Paragraph(" ".join(_how_far_it_goes(writing)))
    yield Paragraph(words("meaning.would_weaken"), lead=words("meaning.would_weaken_lead"))


def _how_it_was_found(writing: Writing) -> Iterator[str]:
    words, results = writing.words, writing.material.results
    first, systems = results[0], results[0].setup.reported.systems
    measured = "meaning.measured_by_several" if len(systems) > 1 else "meaning.measured"
    yield words(measured, systems=words.listed(systems))
    if first.method.uses_foils:
        foils = (len(result.lineup().foils) for result in results)
        yield words("meaning.parade", count=words.span(foils, words.count))
    else:
        yield words("meaning.by_score")
    if writing.material.is_grid:
        if any(result.reported.held_by for result in results):
            yield words("meaning.held_in_a_grid")
        return
    if first.method.uses_foils and (lineup := first.reported.lineup):
        rank = words.span((lineup.rank, lineup.rank + lineup.ties), words.count)
        yield words("meaning.place", rank=rank, size=words.count(lineup.size))
    if first.reported.held_by:
        yield words(f"meaning.held_{first.reported.held_by}")


def _weaknesses(writing: Writing) -> Iterator[str]:
    material, words = writing.material, writing.words
    if plain := sum(result.reported.normalised is None for result in material.results):
        yield _of_so_many(writing, plain, words("meaning.no_allowance"))
    yield from (words("meaning.classical", system=name) for name in material.classical_systems)
    reported = material.results[0].setup.reported.systems
    if typed := [system for system, _ in material.case.typed_scores if system in reported]:
        yield words("meaning.typed", systems=words.listed(typed))


def _of_so_many(writing: Writing, count: int, sentence: str) -> str:
    is_of_all = count == len(writing.material.results)
    return sentence if is_of_all else writing.words("meaning.for_some", sentence=sentence)


def _how_far_it_goes(writing: Writing) -> Iterator[str]:
    words, results = writing.words, writing.material.results
    if limits := list(filter(None, map(lr_limits, results))):
        lowest, highest = zip(*limits, strict=True)
        yield words(
            "meaning.limits", highest=words.span(highest, words.lr), lowest=words.lr(min(lowest))
        )
    if not writing.material.is_grid and results[0].interval:
        low, high = map(words.figures, results[0].interval)
        yield words("meaning.interval", low=low, high=high)
    else:
        yield words("meaning.approximate")


def tests(writing: Writing) -> Iterator[Block]:
    material, words = writing.material, writing.words
    by_set = {result.setup.scope: result for result in material.results}
    validations = {scope: attempt(result.validation) for scope, result in by_set.items()}
    tested = {
        by_set[scope]: one for scope, one in validations.items() if isinstance(one, Performance)
    }
    yield Subheading(words("tests.heading"))
    notes = []
    if tested:
        yield Paragraph(" ".join(_who_was_tested(writing, tested)))
        yield _outcomes(writing, list(tested.values()))
        notes.append(words("tests.only_alike"))
    partly = sum(one.has_found("value_not_imitated") for one in material.checked_cells)
    if simulated := sum(result.is_on_copies for result in material.results) - partly:
        notes.append(_of_so_many(writing, simulated, words("tests.simulated")))
    if partly:
        notes.append(_of_so_many(writing, partly, words("tests.partly_simulated")))
    if any(
        0 in (one.metrics.misleading_same, one.metrics.misleading_different)
        for one in tested.values()
    ):
        notes.append(words("tests.none_wrong"))
    if untested := sum(by_set[result.setup.scope] not in tested for result in material.results):
        notes.append(_of_so_many(writing, untested, words("tests.untested")))
    if not all(unlike_a_case(one.setup.scope, one.system).sessions_known for one in tested):
        notes.append(words("tests.sessions_unknown"))
    if not material.study.validation.methods:
        notes.append(words("tests.not_approved"))
    yield Paragraph(" ".join(notes))
    yield Paragraph(writing.note("representativeness"), lead=words("tests.representativeness"))


def _who_was_tested(writing: Writing, tested: dict[CaseResult, Performance]) -> Iterator[str]:
    words = writing.words
    if all(performance.values.named for performance in tested.values()):
        speakers = (len(performance.values.trials.speakers) for performance in tested.values())
        yield words("tests.speakers", count=words.span(speakers, words.count))
    else:
        yield words("tests.unnamed")
    if len(tested) > 1:
        yield words("tests.several_sets", count=words.count(len(tested)))


def _outcomes(writing: Writing, performances: list[Performance]) -> Table:
    words, rows = writing.words, []
    for truth, is_same in (("same", True), ("different", False)):
        counts, *shares = zip(*(_pointing(one, is_same) for one in performances), strict=True)
        rows.append(
            (
                words(f"tests.{truth}"),
                words.span(counts, words.count),
                *(words.span(share, words.percent) for share in shares),
            )
        )
    titles = ("truth", "count", "right", "neither", "wrong")
    return Table(
        tuple(words(f"tests.{title}") for title in titles),
        tuple(rows),
        (1.5, 1.2, 1.7, 1.0, 1.9),
        numeric_from=1,
        small=True,
        has_caveats=True,
    )


def _pointing(performance: Performance, is_same: bool) -> tuple[float, float, float, float]:
    """Count one kind of pair, and give the shares that point rightly, nowhere and wrongly."""
    values, metrics = performance.values, performance.metrics
    of_kind = values.same == is_same
    towards_truth = values.score[of_kind] * (1 if is_same else -1)
    weights = weights_of(values)[of_kind]
    right, neither, wrong = (
        float(np.average(marked, weights=weights))
        for marked in (towards_truth > 0, towards_truth == 0, towards_truth < 0)
    )
    return metrics.same_speaker if is_same else metrics.different_speaker, right, neither, wrong
