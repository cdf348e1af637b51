"""The check that the files were read as they were meant. It shows only where there is a doubt."""

from workbench.core.wording import listed
from workbench.study.casework.checks.check import Found, Review
from workbench.study.casework.recordings import case_table
from workbench.study.casework.setup import linked_systems


def read_as_meant(review: Review) -> Found | None:
    setup, dataset = review.result.setup, review.result.setup.scope.dataset
    tables = [
        table
        for system in setup.reported.systems
        for table in (*dataset.tables[system], case_table(dataset, review.case, system))
        if table
    ]
    doubts = list(dict.fromkeys(doubt for table in tables for doubt in table.rows.doubts))
    advice = "Remove the file and add it again, to be asked about it." if doubts else ""
    if linked := linked_systems(setup.scope, setup.reported):
        doubts.append(
            f"No file names the speakers of {listed(linked)}, so one person may count as several."
        )
    return Found(False, " ".join(doubts), advice) if doubts else None
