"""The check that the files were read as they were meant. It shows only where there is a doubt."""

from workbench.study.casework.case_recordings import case_table
from workbench.study.casework.checks.check import CheckContext, CheckResult, failed
from workbench.study.casework.setup import linked_systems
from workbench.study.model.findings import Finding


def read_as_meant(context: CheckContext) -> CheckResult | None:
    setup, dataset = context.result.setup, context.result.setup.scope.dataset
    tables = [
        table
        for system in setup.reported.systems
        for table in (*dataset.tables[system], case_table(dataset, context.case, system))
        if table
    ]
    doubts = list(dict.fromkeys(doubt for table in tables for doubt in table.rows.doubts))
    advice = "Remove the file and add it again, to be asked about it." if doubts else ""
    findings = [Finding.of("files_doubted", " ".join(doubts), count=len(doubts))] if doubts else []
    if linked := linked_systems(setup.scope, setup.reported):
        findings.append(Finding.of("speakers_linked", systems=linked))
    return failed(*findings, advice=advice) if findings else None
