"""A verdict on each chosen method, and whether one chosen system is better than another."""

from collections.abc import Iterator
from itertools import combinations

from workbench.charts.validation_tables import metric_column
from workbench.core.errors import Undefined, attempt
from workbench.core.wording import counted, listed
from workbench.report.blocks import Block, Headline, Paragraph, Subheading, Table, Tone
from workbench.report.redaction.pseudonyms import Pseudonyms
from workbench.stats.bootstrap import FEWEST_SPEAKERS
from workbench.study.data.pairs import unlike_a_case
from workbench.study.data.scope import Scope
from workbench.study.data.sets import speaker_count
from workbench.study.model.choices import Limit
from workbench.study.model.display_names import limit_text
from workbench.study.model.study import PRESET_LIMIT, Study
from workbench.study.validation.comparing import difference
from workbench.study.validation.criteria import Verdict, verdicts
from workbench.study.validation.validation_table import ValidationRow


def has_failed(limits: tuple[Limit, ...], rows: list[ValidationRow]) -> bool:
    return any(verdict.met is False for verdict in verdicts(limits, rows))


def verdicts_section(
    study: Study, chosen: list[ValidationRow], rows: list[ValidationRow]
) -> Iterator[Block]:
    yield Subheading("Verdict")
    for row in sorted(chosen, key=lambda row: not has_failed(study.limits, [row])):
        yield _verdict_on(row, verdicts(study.limits, [row]))
    if not chosen:
        lines = ("The lab has chosen no method yet, so every method is listed below.",)
        yield Headline("No method is validated for casework", "", lines, "warning")
    each = [one for row in chosen or rows for one in (row, *row.by_sex)]
    judged, notes = verdicts(study.limits, each), []
    if {verdict.limit for verdict in judged} == {PRESET_LIMIT}:
        notes.append(
            f"The lab has set no criterion of its own. {limit_text(PRESET_LIMIT)} is the "
            "program's preset: it asks only that a method does better than saying nothing."
        )
    if len(each) > len(chosen or rows):
        notes.append("Each sex is judged by itself, and a criterion must be met for each.")
    if study.exclusions:
        exclusions = counted(len(study.exclusions), "exclusion")
        notes.append(f"The lab made {exclusions} from the data. Section 1 gives the reasons.")
    if notes:
        yield Paragraph(" ".join(notes))
    if judged:
        yield Table(
            ("System and method", "Criterion", "Set by", "Value (95% interval)", "Outcome"),
            tuple(map(_judged, judged)),
            (2.6, 1.4, 0.7, 1.8, 1.3),
            numeric_from=3,
            small=True,
        )


def _verdict_on(row: ValidationRow, judged: list[Verdict]) -> Headline:
    failed = [_criterion(verdict) for verdict in judged if verdict.met is False]
    unjudged = [_criterion(verdict) for verdict in judged if verdict.met is None]
    uncertain = [limit_text(verdict.limit) for verdict in judged if _is_uncertain(verdict)]
    too_few = [one.group.name for one in row.by_sex if one.group and one.is_of_too_few]
    if speaker_count(row.scope, row.output.systems[0]) < FEWEST_SPEAKERS:
        too_few = ["the set as a whole"]
    remarks = {
        "Not met": failed,
        "Not judged, for want of data": unjudged,
        f"Not validated, without {FEWEST_SPEAKERS} named speakers": too_few,
        "Met, but the 95% interval reaches past the limit": uncertain,
    }
    lines = [f"{what}: {listed(which, 20)}." for what, which in remarks.items() if which]
    lines += _flattering(row)
    if failed:
        verdict = "FAILED"
    elif unjudged or not judged:
        verdict = "Not judged"
        lines = lines if judged else ["No criterion applies to this method.", *lines]
    elif lines:
        verdict = "Passed with reservations"
    else:
        verdict, lines = "Passed", [f"Met: {listed(list(map(_criterion, judged)), 20)}."]
    if [one.limit for one in judged] == [PRESET_LIMIT] and not failed:
        lines.append("Its only criterion is the preset one: to do better than saying nothing.")
    tone: Tone = "failure" if failed else "plain" if verdict == "Passed" else "warning"
    return Headline(row.name, verdict, tuple(lines), tone)


def _flattering(row: ValidationRow) -> Iterator[str]:
    pairs = unlike_a_case(row.scope, row.output.systems[0])
    if pairs.kept and pairs.total:
        yield pairs.text()
    if not pairs.sessions_known:
        yield "The sessions are not known, so the results may be better than a case can expect."


def _criterion(verdict: Verdict) -> str:
    sexes = f" for {listed(verdict.sexes)}" if verdict.sexes else ""
    return limit_text(verdict.limit) + sexes


def _is_uncertain(verdict: Verdict) -> bool:
    rows = [row for row in (verdict.row, *verdict.row.by_sex) if not row.is_of_too_few]
    intervals = filter(None, (row.intervals.get(verdict.limit.metric) for row in rows))
    return bool(verdict.met) and any(high >= verdict.limit.below for _, high in intervals)


def _judged(verdict: Verdict) -> tuple[str, ...]:
    column = metric_column(verdict.limit.metric, [verdict.row])
    value = column.shown(0) + (f" ({column.aside(0)})" if column.aside(0) else "")
    source = "preset" if verdict.limit == PRESET_LIMIT else "the lab"
    return verdict.row.name, limit_text(verdict.limit), source, value, verdict.outcome


def differences(scope: Scope, chosen: list[ValidationRow], names: Pseudonyms) -> Iterator[Block]:
    """Set two systems against each other by the same method, wherever both have it."""
    pairs = [(a.output, b.output) for a, b in combinations(chosen, 2)]
    pairs = [(a, b) for a, b in pairs if a.systems != b.systems]
    alike = {(a.systems, b.systems) for a, b in pairs if a.key == b.key}
    if pairs:
        yield Subheading("Is one system better?")
    for a, b in pairs:
        if a.key == b.key or alike.isdisjoint({(a.systems, b.systems), (b.systems, a.systems)}):
            paired = attempt(difference, scope, a, b)
            yield Paragraph(
                paired.worded(names) if isinstance(paired, Undefined) else paired.text()
            )
