"""What else was tried, the conclusion, the declaration and the signatures."""

from collections.abc import Iterable, Iterator
from datetime import date

from workbench.core.wording import lr_text
from workbench.report.blocks import Block, Paragraph, SignatureLines, Subheading
from workbench.report.case.material import Material
from workbench.report.statement.writing import Writing
from workbench.study.history.queries import AnyEntry
from workbench.study.history.reviews import is_by_an_editors_user, open_return

# The conclusion is the last text to leave the statement, unless it is far longer than the others.
_CONCLUSIONS_WEIGHT = 0.15


def record(writing: Writing) -> Iterator[Block]:
    material, words, sentences = writing.material, writing.words, []
    own = [entry for entry in material.history if entry not in material.of_other_cases]
    for name, entries in (("recomputed", own), ("in_other_cases", material.of_other_cases)):
        if lrs := _unreported_lrs(material, entries):
            span = words.span(lrs, words.lr)
            sentences.append(words(f"record.{name}", count=words.count(len(lrs)), span=span))
    if heard := sum(entry.kind == "listening" for entry in own):
        sentences.append(words("record.listened", count=words.count(heard)))
    for entry in reversed(material.document.superseded_reports(material.case)):
        if entry.issued and entry in own:
            version, day = entry.issued.version, _day(writing, entry)
            sentences.append(words("record.earlier_version", version=version, date=day))
            break
    if sentences:
        yield Paragraph(" ".join(sentences))


def _unreported_lrs(material: Material, entries: Iterable[AnyEntry]) -> list[float]:
    """Computing a pair again with the same outcome makes no other LR."""
    lrs = {}
    for entry in entries:
        if computed := entry.computation:
            known = tuple(subject.recording for subject in entry.about)
            lrs[computed.questioned_names, known, lr_text(computed.lr)] = computed.lr
    for checked in material.checked_cells:
        lrs.pop((checked.cell.questioned.names, checked.cell.suspect.names, checked.lr_text), None)
    return list(lrs.values())


def conclusion(writing: Writing) -> Iterator[Block]:
    conclusions = writing.material.conclusions
    yield Subheading(writing.words("closing.conclusion"))
    for suspect, text in conclusions.items():
        lead = f"{writing.suspect(suspect)}:" if len(conclusions) > 1 else ""
        yield Paragraph(writing.typed(text, _CONCLUSIONS_WEIGHT), lead=lead)


def signatures(writing: Writing) -> Iterator[Block]:
    material, words = writing.material, writing.words
    document, declaration = material.document, material.letterhead.declaration
    yield Subheading(words("closing.declaration_heading"))
    if declaration:
        yield Paragraph(writing.typed(declaration, _CONCLUSIONS_WEIGHT))
    else:
        yield Paragraph(words("closing.declaration"))
    notes, sign_offs = [], document.sign_offs()
    for entry in sign_offs:
        notes.append(words("closing.signed_off", reviewer=entry.user, date=_day(writing, entry)))
        notes += [words("closing.same_user")] if is_by_an_editors_user(entry) else []
    if returned := open_return(document.history):
        day = _day(writing, returned)
        notes.append(words("closing.returned", reviewer=returned.user, date=day))
    if not sign_offs:
        notes.append(words("closing.no_sign_off"))
    yield Paragraph(" ".join([*notes, words("closing.annex")]))
    reviewers = ", ".join(dict.fromkeys(entry.user for entry in sign_offs))
    yield SignatureLines(
        (
            (words("closing.examiner"), material.case.details.examiner),
            (words("closing.reviewer"), reviewers),
        )
    )


def _day(writing: Writing, entry: AnyEntry) -> str:
    return writing.words.date(date.fromisoformat(entry.time[:10]))
