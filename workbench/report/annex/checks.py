"""Every check, with what it found and the examiner's responses."""

from collections.abc import Iterator

from workbench.report.annex.numbering import Numbering
from workbench.report.blocks import Block, Heading, Paragraph, Subheading, Table
from workbench.study.casework.checks.check import STATUS_NAMES, Status
from workbench.study.casework.phrasebook import check_title

_MOST_FINDINGS_OF_A_PASS = 3


def checks_section(numbering: Numbering) -> Iterator[Block]:
    material = numbering.material
    if not material.results:
        return
    yield Heading("Checks")
    for check_id, cells in material.checks_with("attention").items():
        findings = ((checked, check.worded(material.names)) for checked, check in cells)
        answers = [
            (checked, material.response(checked, check) or "None yet.") for checked, check in cells
        ]
        responses = {text for _, text in answers}
        yield Subheading(f"({material.letters[check_id]}) Not passed: “{check_title(check_id)}”")
        yield Paragraph("\n".join(numbering.attributed(findings)))
        for response in responses if len(responses) == 1 else numbering.attributed(answers):
            yield Paragraph(response, indented=True, lead="Examiner's response:")
    rows = (*_rows(numbering, "unchecked"), *_rows(numbering, "passed"))
    if material.letters:
        yield Subheading("The other checks")
    yield Table(("Check", "Outcome", "Finding"), rows, (1.9, 0.75, 3.9), small=True)


def _rows(numbering: Numbering, status: Status) -> Iterator[tuple[str, str, str]]:
    material = numbering.material
    for check_id, cells in material.checks_with(status).items():
        lines = numbering.attributed((one, check.worded(material.names)) for one, check in cells)
        if status == "passed" and len(lines) > _MOST_FINDINGS_OF_A_PASS:
            which = numbering.which(checked for checked, _ in cells)
            lines = [f"No. {which}. Each one's own numbers are in the study."]
        yield check_title(check_id), STATUS_NAMES[status], "\n".join(lines)
