"""The results of a large grid: a row for each, and what they share only once."""

from collections.abc import Hashable, Iterator

from workbench.core.errors import Undefined, attempt
from workbench.core.wording import listed, score_text
from workbench.report import explanations
from workbench.report.blocks import Block, Heading, Paragraph, Table
from workbench.report.case.cell import cohort_section, validation_section
from workbench.report.case.material import Material
from workbench.report.case.summary import statement
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.cross_checks import cross_checks, why_missing
from workbench.study.model.case import Case

_Numbered = tuple[int, Case, CaseResult]


def large_grid_sections(material: Material) -> Iterator[Block]:
    computed = [
        (number, one.cell, one.result)
        for number, one in enumerate(material.checked_cells, start=1)
        if isinstance(one.result, CaseResult)
    ]
    if not computed:
        return
    groups = _by_foils(computed)
    for group in groups:
        _, cell, result = group[0]
        numbers = ", ".join(str(number) for number, _, _ in group)
        yield Heading("Foils and validation")
        yield Paragraph(
            f"This section holds for {'every LR' if len(groups) == 1 else f'No. {numbers}'}."
        )
        yield from cohort_section(material, cell, result)
        yield from validation_section(result, None)
    yield Heading("Each result", new_page=True)
    yield Paragraph(
        "With so many results, this report leaves out each one's line-up figures, its foils' "
        "scores and the findings of the checks that passed. The program shows them from the study "
        f"file. The last column has the cross-checks. {explanations.CROSS_CHECKS}"
    )
    if typed := [system for system, _ in material.case.typed_scores]:
        yield Paragraph(f"Typed in by the examiner: the score of {listed(typed, 20)}.", small=True)
    rows = tuple(
        (
            str(number),
            " ".join((f"{cell.pair_text(material.names)}.", *statement(material.study, result))),
            "\n".join(_scores_and_cross_checks(material, result)),
        )
        for number, cell, result in computed
    )
    yield Table(("No.", "Result", "Scores and cross-checks"), rows, (0.4, 3.2, 2.9), small=True)


def _by_foils(computed: list[_Numbered]) -> list[list[_Numbered]]:
    groups: dict[Hashable, list[_Numbered]] = {}
    for number, cell, result in computed:
        lineup = attempt(result.lineup)
        foils = lineup.cause if isinstance(lineup, Undefined) else (lineup.foils, lineup.missing)
        groups.setdefault((result.setup.scope, foils), []).append((number, cell, result))
    return list(groups.values())


def _scores_and_cross_checks(material: Material, result: CaseResult) -> Iterator[str]:
    (_, *titles), rows = cross_checks(result)
    scores = result.setup.evidence.scores
    for system, *values in rows:
        facts = [f"{title}: {value}" for title, value in zip(titles, values, strict=True) if value]
        if system in scores:
            score = attempt(scores[system].required)
            facts.insert(
                0, f"Score: {'none' if isinstance(score, Undefined) else score_text(score)}"
            )
        yield f"{system}. {'. '.join(facts)}."
    yield from why_missing(result, material.names)
    yield from result.notes
