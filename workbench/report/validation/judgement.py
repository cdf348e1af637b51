"""What an assessor reads first: the chosen methods against the criteria, and who signs."""

from collections.abc import Iterator

from workbench.report.blocks import (
    Block,
    Bullets,
    Facts,
    Heading,
    Paragraph,
    SignatureLines,
    Subheading,
    Table,
)
from workbench.report.redaction.pseudonyms import Pseudonyms
from workbench.report.sections import NOT_GIVEN
from workbench.report.validation.speakers import who_was_validated
from workbench.report.validation.verdicts import differences, verdicts_section
from workbench.study.casework.lab_method import lab_default
from workbench.study.data.scope import study_scope
from workbench.study.methods.registry import output_name
from workbench.study.model.study import Study
from workbench.study.storage.document import Document
from workbench.study.validation.culprits import who_causes_errors
from workbench.study.validation.validation_table import ValidationRow


def opening(
    study: Study,
    chosen: list[ValidationRow],
    rows: list[ValidationRow],
    names: Pseudonyms,
    *,
    is_concluded: bool,
) -> Iterator[Block]:
    details, default, scope = study.validation, lab_default(study), study_scope(study)
    yield from who_was_validated(scope, chosen or rows, names)
    yield from verdicts_section(study, chosen, rows)
    yield from differences(scope, chosen, names)
    yield Subheading("Scope")
    yield Facts(
        (
            ("Document number", details.number or NOT_GIVEN),
            ("Scope", names.words(details.scope) or NOT_GIVEN),
            ("Population", names.words(details.population) or NOT_GIVEN),
            ("Data", names.words(details.data) or NOT_GIVEN),
            ("Default for cases", output_name(default) if default else "The cautious line-up."),
        )
    )
    systems = dict.fromkeys(system for row in chosen or rows for system in row.output.systems)
    culprits = [text for name in systems for text in who_causes_errors(scope, name, names=names)]
    if culprits:
        yield Subheading("Who causes the errors")
        yield Bullets(tuple(culprits))
    yield Subheading("Conclusion")
    yield Paragraph(names.words(details.conclusion) if is_concluded else NOT_GIVEN)
    yield SignatureLines(
        (
            ("Author: signature and date", details.author or NOT_GIVEN),
            ("Approver: signature and date", details.approver or NOT_GIVEN),
        )
    )


def criteria_history(document: Document, names: Pseudonyms) -> Iterator[Block]:
    """A criterion or an exclusion that came after a report shows here, in its place."""
    rows = []
    for entry in document.reported_history:
        counts = entry.kind in ("edit", "report", "alteration") and not entry.is_cosmetic
        if counts and not entry.about:
            text = f"Issue {entry.issued.what(names)}" if entry.issued else entry.worded(names)
            rows.append((entry.time[:19].replace("T", " "), entry.user or "not recorded", text))
    yield Heading("History of the criteria and the data")
    if rows:
        yield Table(("Time", "Who", "What happened"), tuple(rows), (1.35, 0.9, 4), small=True)
        yield Paragraph(
            "The study does not record when the results were first seen on screen.", small=True
        )
    else:
        yield Paragraph("The history does not record how the data and the criteria were chosen.")
