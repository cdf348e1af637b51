"""What an assessor reads first: the chosen methods against the criteria, and who signs."""

from collections.abc import Iterator

from workbench.charts.validation_tables import metric_column
from workbench.core.wording import counted, listed
from workbench.report.blocks import (
    Block,
    Bullets,
    Facts,
    Heading,
    Headline,
    Paragraph,
    SignatureLines,
    Subheading,
    Table,
)
from workbench.report.redaction.pseudonyms import Pseudonyms
from workbench.report.sections import NOT_GIVEN
from workbench.stats.bootstrap import FEWEST_SPEAKERS
from workbench.study.casework.lab_method import lab_default
from workbench.study.data.scope import study_scope
from workbench.study.methods.registry import output_name
from workbench.study.model.display_names import limit_text
from workbench.study.model.study import PRESET_LIMIT, Study
from workbench.study.storage.document import Document
from workbench.study.validation.criteria import Verdict, verdicts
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
    details, default = study.validation, lab_default(study)
    yield Facts(
        (
            ("Document number", details.number or NOT_GIVEN),
            ("Scope", names.words(details.scope) or NOT_GIVEN),
            ("Population", names.words(details.population) or NOT_GIVEN),
            ("Data", names.words(details.data) or NOT_GIVEN),
            ("Chosen methods", "; ".join(row.name for row in chosen) or "None yet."),
            ("Default for cases", output_name(default) if default else "The cautious line-up."),
        )
    )
    yield from _criteria(study, chosen, rows, names)
    scope = study_scope(study)
    systems = dict.fromkeys(system for row in chosen or rows for system in row.output.systems)
    culprits = [text for name in systems for text in who_causes_errors(scope, name, names=names)]
    if culprits:
        yield Subheading("Who causes the errors")
        yield Bullets(tuple(culprits))
    yield Subheading("Conclusion")
    yield Paragraph(names.words(details.conclusion) if is_concluded else NOT_GIVEN)
    yield SignatureLines(
        (("Author", details.author or NOT_GIVEN), ("Approver", details.approver or NOT_GIVEN))
    )


def _criteria(
    study: Study, chosen: list[ValidationRow], rows: list[ValidationRow], names: Pseudonyms
) -> Iterator[Block]:
    judged = verdicts(study.limits, chosen or rows)
    if not judged:
        yield Paragraph("No acceptance criterion applies to these methods.")
        return
    outcomes, limits = [one.met for one in judged], {one.limit for one in judged}
    lines = [] if chosen else ["The lab has chosen no method yet, so every method is listed."]
    if limits == {PRESET_LIMIT}:
        lines.append(
            f"The lab has set no criterion of its own. {limit_text(PRESET_LIMIT)} is the "
            "program's preset: it asks only that a method does better than saying nothing."
        )
    each = [one for row in chosen or rows for one in (row, *row.by_sex)]
    if len(each) > len(chosen or rows):
        lines.append("Each sex is judged by itself, and a criterion must be met for each.")
    if too_few := {row.group.name: None for row in each if row.group and row.is_of_too_few}:
        lines.append(
            f"Not validated, with under {FEWEST_SPEAKERS} speakers: {listed(list(too_few))}."
        )
    if None in outcomes:
        lines.append(f"Not judged, for want of data: {outcomes.count(None)}.")
    if unjudged := [row.name for row in chosen if not verdicts(study.limits, [row])]:
        lines.append(f"No criterion applies to {'; '.join(unjudged)}.")
    if straddling := sum(map(_is_uncertain, judged)):
        lines.append(f"Met, but with a 95% interval that reaches past the limit: {straddling}.")
    if study.exclusions:
        lines.append(
            f"The lab made {counted(len(study.exclusions), 'exclusion')} from the data. The next "
            "section gives the reasons."
        )
    yield Headline(
        "Acceptance criteria met", f"{outcomes.count(True)} of {len(judged)}", tuple(lines)
    )
    yield Table(
        ("System and method", "Criterion", "Set by", "Value (95% interval)", "Outcome"),
        tuple(map(_judged, verdicts(study.limits, each))),
        (2.6, 1.5, 0.9, 1.9, 1),
        3,
    )


def _is_uncertain(verdict: Verdict) -> bool:
    rows = [row for row in (verdict.row, *verdict.row.by_sex) if not row.is_of_too_few]
    intervals = filter(None, (row.intervals.get(verdict.limit.metric) for row in rows))
    return bool(verdict.met) and any(high >= verdict.limit.below for _, high in intervals)


def _judged(verdict: Verdict) -> tuple[str, ...]:
    column = metric_column(verdict.limit.metric, [verdict.row])
    value = column.shown(0) + (f" ({column.aside(0)})" if column.aside(0) else "")
    source = "preset" if verdict.limit == PRESET_LIMIT else "the lab"
    return verdict.row.name, limit_text(verdict.limit), source, value, verdict.outcome


def criteria_history(document: Document, names: Pseudonyms) -> Iterator[Block]:
    """A criterion or an exclusion that came after a report shows here, in its place."""
    rows = []
    for entry in document.history:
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
