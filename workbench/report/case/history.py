"""The history, as far as it concerns the reported suspects."""

from collections.abc import Iterator

from workbench.core.wording import lr_text
from workbench.report.blocks import Block, Bullets, Heading, Paragraph, Subheading, Table
from workbench.report.case.material import Material
from workbench.study.history.runs import runs_in


def history_section(material: Material) -> Iterator[Block]:
    history, names = material.history, material.names
    yield Heading("History")
    if alterations := material.document.alterations():
        yield Bullets(tuple(alterations))
    computations = tuple(
        (
            _time_text(entry.time),
            " against ".join(
                " + ".join(names.names(side))
                for side in (one.questioned_names, [subject.recording for subject in entry.about])
            ),
            one.method,
            one.cohort_text(names),
            one.rank,
            lr_text(one.lr),
        )
        for entry in history
        if (one := entry.computation)
    )
    if computations:
        yield Subheading(f"Every LR computed for {material.whom}")
        titles = ("Time", "Recordings", "Method", "Cohort", "Line-up", "LR")
        yield Table(titles, computations, (1, 1.6, 1.1, 2.5, 0.9, 0.9), 5, small=True)
    yield Subheading("Every edit")
    edits = tuple(
        (_time_text(run.last.time), run.last.user or "not recorded", run.worded(names))
        for run in runs_in(history)
    )
    offsets = ", ".join(dict.fromkeys(entry.time[19:] for entry in history))
    yield Table((f"Time (UTC{offsets})", "Who", "Edit"), edits, (1.35, 0.9, 4), small=True)
    if withheld := len(material.document.history) - len(history):
        yield Paragraph(
            f"Entries about other suspects or cases are in the study file only: {withheld:,}.",
            small=True,
        )


def _time_text(time: str) -> str:
    return time[:19].replace("T", " ")
