"""Putting the statement together, within its pages."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from datetime import datetime

from workbench.report.blocks import Block, Front, Paragraph, Report
from workbench.report.case.material import Material
from workbench.report.pdf import page_count
from workbench.report.statement import closing, method, recordings, results, warnings
from workbench.report.statement.wording import Words
from workbench.report.statement.writing import Writing
from workbench.study.example.study import uses_example


def most_pages(results: int) -> int:
    return 2 if results == 1 else 3 + math.ceil(max(results - 36, 0) / 60)


def statement(material: Material, words: Words) -> Report:
    """Leave the longest passages to the annex, and as few as will do. Nothing is ever cut."""
    whole = Writing(material, words)
    complete, pages = _written(whole), most_pages(len(material.checked_cells))
    if page_count(complete) <= pages:
        return complete

    def with_at_most(longest: float) -> Report:
        return _written(Writing(material, words, longest))

    lengths = sorted([0, *whole.lengths], reverse=True)[1:]
    at = bisect_left(lengths, True, key=lambda longest: page_count(with_at_most(longest)) <= pages)
    return with_at_most(lengths[at]) if at < len(lengths) else complete


def _written(writing: Writing) -> Report:
    material, words = writing.material, writing.words
    document = material.document
    case = {"case": material.reference, "version": material.version}
    notices = {
        "page.draft": material.lacking,
        "page.altered": document.alterations(),
        "page.example": uses_example(material.study),
    }
    front = Front(
        title=words("page.title"),
        subtitle=words("page.subtitle", date=words.date(datetime.now().astimezone()), **case),
        running_title=words("page.foot", fingerprint=document.report_fingerprint, **case),
        notice=". ".join(words(name) for name, applies in notices.items() if applies),
        language=words.language,
        page_number=words.texts["page.number"],
    )
    return material.report(front, _blocks(writing))


def _blocks(writing: Writing) -> Iterator[Block]:
    material, words = writing.material, writing.words
    if material.lacking:
        things = "; ".join(words(f"draft.{what}") for what in material.lacking)
        yield Paragraph("", lead=words("draft.lacks", things=things))
    yield from results.opening(writing)
    page_one = [results.results, warnings.warnings_named]
    for section in page_one[::-1] if results.may_fill_page_one(writing) else page_one:
        yield from section(writing)
    yield from recordings.recordings(writing)
    yield from recordings.instruction_and_propositions(writing)
    if material.results:
        yield from method.meaning(writing)
        yield from method.tests(writing)
    yield from warnings.warnings_explained(writing)
    yield from closing.record(writing)
    yield from closing.conclusion(writing)
    yield from closing.signatures(writing)
