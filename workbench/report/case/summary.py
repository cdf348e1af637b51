"""The opening pages, for the court: the result, what stands against it, and who signs."""

from collections.abc import Iterator

from workbench.core.errors import Undefined
from workbench.core.wording import counted, lr_span
from workbench.report import explanations
from workbench.report.blocks import (
    Block,
    Bullets,
    Facts,
    Headline,
    Paragraph,
    SignatureLines,
    Subheading,
    Table,
)
from workbench.report.case.material import Material
from workbench.report.sections import NOT_GIVEN
from workbench.scores.classical_mark import CAVEAT, is_marked
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.lineup_facts import lineups_of, ranks_text
from workbench.study.casework.responses import answer_to
from workbench.study.casework.why_held import why_held
from workbench.study.methods.registry import output_name
from workbench.study.model.study import Study
from workbench.study.model.verbal import verbal_statement
from workbench.study.storage.checked_cells import CheckedCell, conclusions_asked


def summary(material: Material) -> Iterator[Block]:
    yield from _the_case(material)
    if material.is_grid:
        yield from _grid(material)
    else:
        yield _headline(material, material.checked_cells[0])
    if material.results:
        yield Paragraph(explanations.NOT_A_PROBABILITY)
        yield from _classical(material)
        yield from _verdict(material)
    yield from _other_attempts(material)
    yield from _earlier_reports(material)
    yield from _conclusion(material)


def _the_case(material: Material) -> Iterator[Block]:
    case, cells = material.case, [one.cell for one in material.checked_cells]
    facts = [
        ("Case", f"{case.details.reference or case.name}, report version {case.details.version}")
    ]
    suspects = list(dict.fromkeys(cell.suspect for cell in cells))
    if not material.is_grid:
        for title, block in (("Questioned", cells[0].questioned), ("Suspect's", suspects[0])):
            plural = "s" if block.joined else ""
            facts.append((f"{title} recording{plural}", material.names.block(block)))
    if others := len(case.all_suspects) - len(suspects):
        facts.append(
            (
                "Scope",
                "This report covers one suspect. Comparisons with other suspects, which it leaves "
                f"out: {others * len(case.all_questioned)}.",
            )
        )
    yield Facts(tuple(facts))
    yield Subheading("The two propositions")
    yield Facts(
        (
            ("Same speaker", material.note("same_proposition")),
            ("Different speakers", material.note("different_proposition")),
            ("Relevant population", material.note("population")),
        )
    )


def _headline(material: Material, checked: CheckedCell) -> Headline:
    result = checked.result
    if isinstance(result, Undefined):
        reason = result.worded(material.names)
        lines = (reason, "This report therefore supports neither proposition.")
        return Headline("Likelihood ratio", "none can be given", lines)
    return Headline("Likelihood ratio", checked.lr_text, statement(material.study, result))


def _meaning(study: Study, result: CaseResult) -> list[str]:
    scale = study.verbal_scale
    return [result.sentence(), *([verbal_statement(scale, result.lr)] if scale else [])]


def statement(study: Study, result: CaseResult) -> tuple[str, ...]:
    lines = _meaning(study, result)
    if lineups := lineups_of(result.reported):
        subject = "recordings were" if result.setup.case.questioned.joined else "recording was"
        lines.append(
            f"The questioned {subject} compared with the suspect and with "
            f"{counted(lineups[0].size - 1, 'other speaker')}. By similarity, the suspect took "
            f"{ranks_text(result.reported).lower()}."
        )
    if why_held(result.reported):
        lines.append(why_held(result.reported))
    method = f"System and method: {output_name(result.setup.reported)}."
    return (*lines, " ".join([method, *result.qualifiers()]))


def _grid(material: Material) -> Iterator[Block]:
    names, rows = material.names, []
    for number, one in enumerate(material.checked_cells, start=1):
        if isinstance(one.result, Undefined):
            meaning = one.result.worded(names)
        else:
            meaning = " ".join([*_meaning(material.study, one.result), *one.result.declarations()])
        blocks = map(names.block, (one.cell.questioned, one.cell.suspect))
        rows.append((str(number), *blocks, one.lr_text, meaning))
    yield Subheading("Results")
    titles = ("No.", "Questioned", "Suspect", "LR", "What it means")
    yield Table(titles, tuple(rows), (0.45, 1.5, 1.7, 1.0, 2.6))
    if results := material.results:
        method = output_name(results[0].setup.reported)
        yield Paragraph(f"{explanations.NOT_TO_BE_MULTIPLIED} System and method: {method}.")


def _classical(material: Material) -> Iterator[Block]:
    for system in material.results[0].setup.reported.systems:
        if any(is_marked(source.file) for source in material.study.system(system).sources):
            yield Paragraph(f"The system {system} is {CAVEAT}")


def _verdict(material: Material) -> Iterator[Block]:
    these = "these results" if material.is_grid else "this result"
    yield Subheading(f"Does the validation support {these}?")
    for checked in material.checked_cells:
        if not checked.checks:
            continue
        lead = f"{material.label(checked)}: " if material.is_grid else ""
        total = len(checked.checks)
        open_checks = [check for check in checked.checks if check.status != "passed"]
        if not open_checks:
            yield Paragraph(f"{lead}All {total} checks passed.")
            continue
        passed = total - len(open_checks)
        yield Paragraph(f"{lead}Of {total} checks, {passed} passed. These did not:")
        for check in open_checks:
            yield Bullets((check.for_the_court(material.names),))
            if check.status == "attention":
                response = material.response(checked, check) or "None yet."
                yield Paragraph(f"Examiner's response: {response}", indented=True)


def _other_attempts(material: Material) -> Iterator[Block]:
    if heard := sum(entry.kind == "listening" for entry in material.history):
        yield Paragraph(
            "After the case's scores could be seen, someone listened to "
            f"{counted(heard, 'foil')}. The history lists each."
        )
    lrs = [entry.computation.lr for entry in material.history if entry.computation]
    if len(lrs) > len(material.results):
        times = "once" if len(lrs) == 1 else f"{len(lrs)} times"
        yield Paragraph(
            f"An LR was computed {times} for {material.whom} ({lr_span(lrs)}). The history lists "
            "each."
        )


def _earlier_reports(material: Material) -> Iterator[Block]:
    state = material.document.state
    for entry in reversed(material.history):
        if (
            (issued := entry.issued)
            and issued.case
            and not issued.is_draft
            and entry.state != state
        ):
            yield Paragraph(
                f"This report differs from version {issued.version}, which was issued for "
                f"{material.whom} on {entry.time[:10]}. The history lists what has changed since."
            )
            return


def _conclusion(material: Material) -> Iterator[Block]:
    details, names = material.case.details, material.names
    suspects = dict.fromkeys(one.cell.suspect for one in material.checked_cells)
    texts = [
        names.words(answer_to(material.case, asked)) or NOT_GIVEN
        for asked in conclusions_asked(material.checked_cells)
    ]
    yield Subheading("The examiner's conclusion")
    if len(texts) == 1:
        yield Paragraph(texts[0])
    else:
        yield Facts(tuple(zip(map(names.block, suspects), texts, strict=True)))
    sign_offs = material.document.sign_offs()
    reviewer = details.reviewer or (sign_offs[-1].user if sign_offs else "")
    yield SignatureLines(
        (("Examiner", details.examiner or NOT_GIVEN), ("Reviewer", reviewer or NOT_GIVEN))
    )
    for entry in sign_offs:
        yield Paragraph(
            f"The study records a sign-off by {entry.user} on {entry.time[:10]}, and no edit or "
            "Compute after it.",
            small=True,
        )
