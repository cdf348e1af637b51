"""The check that the files were read as they were meant. It shows only where there is a doubt."""

from itertools import compress

from workbench.core.wording import listed
from workbench.study.casework.case_recordings import case_table
from workbench.study.casework.checks.check import CheckContext, CheckResult, failed
from workbench.study.casework.setup import linked_systems
from workbench.study.data.sets import sets_of
from workbench.study.model.choices import SIDES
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
    if speakers := _background_speakers(context):
        findings.append(Finding.of("background_in_use", count=len(speakers)))
        advice = f"{advice} If they did, exclude {listed(speakers, 10)}. If not, correct the role."
    return failed(*findings, advice=advice.strip()) if findings else None


def _background_speakers(context: CheckContext) -> list[str]:
    """An imported score file may hold speakers whom the table sets aside for training."""
    result, scope = context.result, context.result.setup.scope
    catalogue, table = scope.catalogue, scope.catalogue.recordings
    if table is None or not table.background.any():
        return []
    used = [
        scope.members(side, sets_of(scope, system).tested_recordings[side])
        for system in result.setup.reported.systems
        for side in SIDES
    ]
    if result.method.uses_foils:
        foils = [catalogue.numbers[name] for name in context.lineup().foils]
        used.append(scope.members("known", foils))
    background = {catalogue.numbers[name] for name in compress(table.names, table.background)}
    in_use = background.intersection(number for each in used for number in each.ravel().tolist())
    return sorted({catalogue.speaker[number] or catalogue.names[number] for number in in_use})
