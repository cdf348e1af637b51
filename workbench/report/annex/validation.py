"""The lab's collection, and each validation set once, however many results rest on it."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from workbench.core.errors import Undefined, attempt
from workbench.core.wording import counted, decimal, listed, percent
from workbench.report import explanations, sections
from workbench.report.annex.numbering import Numbering
from workbench.report.blocks import Block, Facts, Heading, Paragraph, Subheading
from workbench.report.case.material import Material
from workbench.scores.classical_mark import CAVEAT
from workbench.scores.identifying import condition_columns
from workbench.scores.tables.numbers import is_number, to_number
from workbench.scores.vocabulary import header_word
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.sound.on_copies import is_simulated
from workbench.study.data.scope import Scope
from workbench.study.methods.case_lineup import Lineup
from workbench.study.model.audio import MEASURED
from workbench.study.model.display_names import criteria_text
from workbench.study.storage.checked_cells import CheckedCell

_MOST_VALUES = 6


def validation_section(numbering: Numbering) -> Iterator[Block]:
    material = numbering.material
    study, names = material.study, material.names
    yield Heading("Validation")
    facts = {
        "Where the lab's collection comes from": names.words(study.validation.data),
        "Whom it stands for": names.words(study.validation.population),
    }
    facts = {label: text or sections.NOT_GIVEN for label, text in facts.items()}
    facts |= {label: text for label, text in _choices(material).items() if text}
    yield Facts(tuple(facts.items()))
    yield from sections.systems_section(study, names)
    yield from (Paragraph(f"The system {name} is {CAVEAT}") for name in material.classical_systems)
    yield from sections.imports_section(study, names)
    cohort = material.case.cohort
    yield from sections.exclusions_table(cohort.exclusions, "Excluded from the foils", names)
    if numbering.sets:
        yield Paragraph(f"{explanations.HELD_OUT} {explanations.CROSS_VALIDATION}")
    for scope, checked_cells in numbering.sets.items():
        whose = f", of No. {numbering.which(checked_cells)}" if len(numbering.sets) > 1 else ""
        yield Subheading(numbering.set_name(scope).capitalize() + whose)
        yield from sections.set_section(study, scope, names)
        if rows := tuple(_about_the_set(numbering, scope, checked_cells)):
            yield Facts(rows)
    if not names.real_names:
        yield Paragraph("Other people's names are replaced by numbers throughout.", small=True)


def _choices(material: Material) -> dict[str, str]:
    case, cohort, names = material.case, material.case.cohort, material.names
    filters = criteria_text(cohort.criteria, names) if cohort.criteria else ""
    return {
        "Not matched on, by choice": listed(case.unmatched, 20),
        "Further filters on the foils": filters,
        "Random draw": f"{cohort.draw} foils, with seed {cohort.seed}." if cohort.draw else "",
        "Foils picked by the examiner": ", ".join(names.names(cohort.picks)),
    }


def _about_the_set(
    numbering: Numbering, scope: Scope, checked_cells: list[CheckedCell]
) -> Iterator[tuple[str, str]]:
    if copied := scope.inputs.on_copies:
        yield "Simulated", f"For {listed(copied)}, these are copies, made by the exhibits' recipes."
    if blocks := scope.blocks:
        yield (
            "Blocks",
            "As in the case, each score is a mean: of "
            f"{counted(blocks.questioned.shape[1], 'questioned recording')} of one speaker "
            f"against {counted(blocks.known.shape[1], 'known recording')} of one speaker.",
        )
    computed = [(one, one.result) for one in checked_cells if isinstance(one.result, CaseResult)]
    if not computed:
        return
    performance = attempt(computed[0][1].validation)
    if isinstance(performance, Undefined):
        yield (
            "The reported method",
            f"Not validated. {performance.worded(numbering.material.names)}",
        )
    else:
        metrics = performance.metrics
        yield (
            "The reported method",
            f"Cllr {decimal(metrics.cllr)}, where 0 is perfect and 1 is useless. Misleading: "
            f"{percent(metrics.misleading_same)} of same-speaker and "
            f"{percent(metrics.misleading_different)} of different-speaker comparisons.",
        )
        yield from performance.facts.items()
    by_foils: dict[object, str] = {}
    texts = []
    for checked, result in computed:
        lineup = attempt(result.lineup)
        foils = lineup.cause if isinstance(lineup, Undefined) else (lineup.foils, lineup.missing)
        if foils not in by_foils:
            by_foils[foils] = _foils(numbering.material, scope, lineup)
        texts.append((checked, by_foils[foils]))
    yield "Foils", "\n".join(numbering.attributed(texts))


def _foils(material: Material, scope: Scope, lineup: Lineup | Undefined) -> str:
    names, catalogue = material.names, scope.catalogue
    if isinstance(lineup, Undefined):
        return f"There is no line-up. {lineup.worded(names)}"
    members = scope.members("known", [catalogue.numbers[name] for name in lineup.foils])
    sentences = [f"{counted(len(lineup.foils), 'speaker')}."]
    for column in condition_columns(catalogue, scope.matched):
        cells = catalogue.columns[column]
        # The table has the originals' measures, which are not those of their copies.
        are_copies = bool(scope.inputs.on_copies)
        if header_word(column) != "role" and not (are_copies and column in MEASURED):
            values = [names.label(column, cells[foil]) for foil in members.ravel().tolist()]
            when = ", before copying" if are_copies and is_simulated(column) else ""
            sentences.append(f"{column}{when}: {_summarised(values)}.")
    if lineup.missing:
        missing = listed(names.names(lineup.missing[:20]), 20, len(lineup.missing))
        sentences.append(f"Left out for want of a score: {missing}.")
    return " ".join(sentences)


def _summarised(values: Sequence[str]) -> str:
    given = [value for value in values if value]
    counts = Counter(given)
    if len(counts) > 2 and all(map(is_number, counts)):
        low, middle, high = np.percentile([to_number(value) for value in given], (0, 50, 100))
        text = f"{low:g} to {high:g}, median {middle:g}"
    else:
        text = listed(
            [f"{value} ({count:,})" for value, count in counts.most_common()], _MOST_VALUES
        )
    lacking = f"not given ({len(values) - len(given):,})" if len(given) < len(values) else ""
    return "; ".join(filter(None, (text, lacking)))
