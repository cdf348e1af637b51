"""The checks that did not pass: named on page 1, and explained with the examiner's answers."""

from collections.abc import Iterator

from workbench.report.blocks import Block, Headline, Paragraph, Subheading
from workbench.report.statement.findings import plain_findings
from workbench.report.statement.writing import Writing
from workbench.study.casework.phrasebook import check_title
from workbench.study.storage.checked_cells import CheckedCell


def warnings_named(writing: Writing) -> Iterator[Block]:
    material, words = writing.material, writing.words
    notes = [words("warnings.explained_below" if material.letters else "warnings.none_failed")]
    if not_made := _not_made(writing):
        notes.append(words("warnings.some_not_made", count=words.count(len(not_made))))
    if material.letters:
        lines = (*(_titled(writing, check) for check in material.letters), " ".join(notes))
        yield Headline(words("warnings.heading"), "", lines, "warning")
    elif material.results:
        yield Paragraph(" ".join(notes))


def warnings_explained(writing: Writing) -> Iterator[Block]:
    material, words, moved = writing.material, writing.words, []
    if material.letters:
        yield Subheading(words("warnings.details"))
    for check, letter in material.letters.items():
        paragraphs = _explained(writing, check)
        if writing.has_room_for(sum(len(one.lead + one.text) for one in paragraphs)):
            yield from paragraphs
        else:
            moved.append(letter)
    if moved:
        yield Paragraph(words("warnings.moved", letters=words.listed(moved)))
    if not_made := _not_made(writing):
        yield Paragraph(f"{'; '.join(not_made)}.", lead=words("warnings.not_made"))


def _name(writing: Writing, section: str, check: str) -> str:
    name = f"{section}.{check}"
    return writing.words(name) if name in writing.words else check_title(check)


def _titled(writing: Writing, check: str) -> str:
    return f"({writing.material.letters[check]}) {_name(writing, 'failed', check)}."


def _not_made(writing: Writing) -> list[str]:
    material, questions = writing.material, []
    for check, cells in material.checks_with("unchecked").items():
        question = _name(writing, "unchecked", check)
        is_of_all = len(cells) == len(material.results)
        questions.append(
            question if is_of_all else writing.words("warnings.for_some", question=question)
        )
    return questions


def _explained(writing: Writing, check_id: str) -> list[Paragraph]:
    material, words = writing.material, writing.words
    by_finding: dict[str, list[CheckedCell]] = {}
    by_answer: dict[str, list[CheckedCell]] = {}
    for checked, check in material.checks_with("attention")[check_id]:
        by_finding.setdefault(plain_findings(writing, check), []).append(checked)
        answer = material.response(checked, check) or words("warnings.no_answer")
        by_answer.setdefault(answer, []).append(checked)
    findings = " ".join(_attributed(writing, by_finding))
    return [
        Paragraph(findings, lead=_titled(writing, check_id)),
        *(
            Paragraph(answer, indented=True, lead=words("warnings.answer"))
            for answer in _attributed(writing, by_answer)
        ),
    ]


def _attributed(writing: Writing, texts: dict[str, list[CheckedCell]]) -> list[str]:
    """The table of results shows where a check failed. Only differences need saying."""
    if len(texts) == 1:
        return list(texts)
    return [
        f"{writing.words('warnings.concerns', results=_which(writing, cells))} {text}"
        for text, cells in texts.items()
    ]


def _which(writing: Writing, checked_cells: list[CheckedCell]) -> str:
    material, words = writing.material, writing.words
    cells = [checked.cell for checked in checked_cells]
    questioned = dict.fromkeys(cell.questioned for cell in cells)
    suspects = dict.fromkeys(cell.suspect for cell in cells)
    if len(cells) == len(questioned) * len(material.suspects):
        return words.listed(map(writing.block, questioned))
    if len(cells) == len(suspects) * len(material.questioned):
        return words.listed(map(writing.block, suspects))
    return words.listed(
        words(
            "warnings.pair",
            questioned=writing.block(cell.questioned),
            suspect=writing.block(cell.suspect),
        )
        for cell in cells
    )
