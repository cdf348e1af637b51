"""The self-check's certificate, for a lab to file."""

import hashlib
import platform

from workbench.core.shipped import shipped
from workbench.report import sections
from workbench.report.blocks import Block, Facts, Front, Headline, Paragraph, Report, Table
from workbench.study.example.selfcheck import REFERENCE_FILES, ValueGroup, selfcheck_verdict


def certificate(groups: list[ValueGroup]) -> Report:
    verdict, detail = selfcheck_verdict(groups)
    hashes = [hashlib.sha256(shipped(path).read_bytes()).hexdigest() for path in REFERENCE_FILES]
    failures = tuple(
        (value.name, f"{value.expected:.8g}", f"{value.computed:.8g}")
        for group in groups
        for value in group.failures
    )
    blocks: list[Block] = [
        Headline("Self-check", verdict, (detail.capitalize(),)),
        Paragraph(
            "The program recomputed reference values on this computer. They were first computed "
            "with other software: llreval, scikit-learn, lir and SciPy. The check shows that this "
            "installation calculates as intended. It does not validate any speaker recognition "
            "system, and is no accreditation."
        ),
        Table(
            ("Reference values", "Tolerance", "Reproduced"),
            tuple(
                (value_group.title, value_group.tolerance, value_group.tally)
                for value_group in groups
            ),
            (2.6, 2.2, 1),
            2,
        ),
    ]
    if failures:
        titles = ("Not reproduced", "Expected", "Computed")
        blocks.append(Table(titles, failures, (4, 1, 1), 1, small=True))
    blocks += [
        Facts((("Computer", f"{platform.node()}, {platform.platform()}"),)),
        sections.software_paragraph(),
        Paragraph(f"SHA-256 of the reference values: {' and '.join(hashes)}", small=True),
        Facts((("Checked by", "…" * 24), ("Date and signature", "…" * 24))),
    ]
    title = "Self-check certificate"
    return Report(Front(title, sections.subtitle(), title), blocks)
