"""The history, as far as it concerns the reported suspects."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from workbench.core.wording import counted, listed, lr_span, two_figures
from workbench.report.annex.numbering import Numbering
from workbench.report.blocks import Block, Bullets, Heading, Paragraph, Subheading, Table
from workbench.report.case.material import Material
from workbench.study.history.entry import Entry
from workbench.study.history.queries import AnyEntry, case_named_in
from workbench.study.history.runs import Run, runs_in

_NEVER_LEFT_OUT = ("sign-off", "return", "alteration")


def history_section(numbering: Numbering, most_rows: int) -> Iterator[Block]:
    material = numbering.material
    yield Heading("History")
    if alterations := material.document.alterations():
        yield Bullets(tuple(alterations))
    if others := material.of_other_cases:
        cases = listed(sorted({material.names.case(case_named_in(entry)) for entry in others}), 10)
        yield Paragraph(
            f"This is the report on {material.names.case(material.case.name)}. Its history also "
            f"has what was done with the same suspect or the same known recording in {cases}, so "
            "that an LR for this suspect is not hidden by being computed in another case."
        )
    yield from _computes(numbering, most_rows)
    yield from _other_entries(material, most_rows)
    if withheld := len(material.document.reported_history) - len(material.history):
        yield Paragraph(
            f"Entries about other suspects or cases are in the study file only: {withheld:,}.",
            small=True,
        )


def _when_and_who(entry: AnyEntry) -> tuple[str, str]:
    return f"{entry.time[:10]} {entry.time[11:16]} {entry.time[19:]}", entry.user or "not recorded"


def _computes(numbering: Numbering, most_rows: int) -> Iterator[Block]:
    """One Compute gives a whole grid's LRs, and has one row."""
    computed = [entry for entry in numbering.material.history if entry.computation]
    computes = [list(one) for _, one in groupby(computed, lambda entry: (entry.time, entry.state))]
    if not computes:
        return
    yield Subheading("LRs computed")
    if earlier := [entry for one in computes[:-most_rows] for entry in one]:
        lrs = [entry.computation.lr for entry in earlier if entry.computation]
        yield Paragraph(
            f"For want of room, {counted(len(lrs), 'earlier LR')} ({lr_span(lrs)}) are in the "
            "study file only."
        )
    rows = tuple(
        (*_when_and_who(one[0]), *_how_and_lrs(numbering, one)) for one in computes[-most_rows:]
    )
    yield Table(("Time", "Who", "Method and cohort", "LRs"), rows, (1.5, 0.9, 2.4, 2), small=True)


def _how_and_lrs(numbering: Numbering, entries: list[AnyEntry]) -> tuple[str, str]:
    material, how, lrs = numbering.material, [], []
    for entry in entries:
        computed = entry.computation
        assert computed
        pair = computed.questioned_names, tuple(subject.recording for subject in entry.about)
        is_of_another_case = entry in material.of_other_cases
        if not is_of_another_case and (number := numbering.by_names.get(pair)):
            which = f"No. {number}"
        else:
            which = " against ".join(" + ".join(material.names.names(side)) for side in pair)
        if is_of_another_case:
            which = f"In {material.names.case(computed.case)}, {which}"
        rank = f" ({computed.rank.lower()})" if len(entries) == 1 else ""
        lrs.append(f"{which}: {two_figures(computed.lr)}{rank}")
        how += [computed.method, computed.cohort_text(material.names)]
    return "\n".join(dict.fromkeys(how)), "; ".join(lrs)


def _other_entries(material: Material, most_rows: int) -> Iterator[Block]:
    runs = [run for run in runs_in(material.history) if not run.last.computation]
    optional = [run for run in runs if run.last.kind not in _NEVER_LEFT_OUT]
    # Edits of mere words give way first, and then the oldest.
    left_out = sorted(optional, key=lambda run: not run.last.is_cosmetic)[:-most_rows]
    yield Subheading("Edits, reports and reviews")
    if left_out:
        of_words = sum(run.last.is_cosmetic for run in left_out)
        yield Paragraph(
            f"For want of room, these are in the study file only. Edits of words: {of_words:,}. "
            f"The oldest other entries: {len(left_out) - of_words:,}."
        )
    omitted = set(map(id, left_out))
    rows = tuple(
        (*_when_and_who(run.last), _worded(material, run)) for run in runs if id(run) not in omitted
    )
    yield Table(("Time", "Who", "What happened"), rows, (1.5, 0.9, 4.4), small=True)


def _worded(material: Material, run: Run) -> str:
    """One response to a whole grid is an event for each cell."""
    if isinstance(entry := run.last, Entry):
        run = replace(run, last=replace(entry, events=tuple(dict.fromkeys(entry.events))))
    return run.worded(material.names)
