"""Everything that a case's numbers depend on, as one value."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

from workbench.core.errors import Undefined, attempt
from workbench.core.memory import Memory, remembered
from workbench.core.progress import Progress, silent
from workbench.core.wording import listed
from workbench.scores.tables.text import fold
from workbench.study.casework.background import require_unheard_in
from workbench.study.casework.case_duplicates import Duplicates, duplicates_among_foils
from workbench.study.casework.case_recordings import describe_members
from workbench.study.casework.case_scores import bare, case_scores, cell_scores
from workbench.study.casework.cohort import chosen_foils, mismatches
from workbench.study.casework.grid import GridCell, grid_cell
from workbench.study.casework.matching import matching_of, require_the_band_to_leave_some
from workbench.study.casework.phrasebook import findings_text
from workbench.study.casework.sound.whose_voice import require_prepared
from workbench.study.data.scope import Scope
from workbench.study.data.sets import why_not_normalised
from workbench.study.methods.evidence import CaseScores, Evidence
from workbench.study.methods.linear import LINEAR
from workbench.study.methods.lineup import LINEUP
from workbench.study.methods.method import Outcome
from workbench.study.methods.normalised_case import require_cohort_scores
from workbench.study.methods.registry import METHODS, answered, outputs, reportable_methods
from workbench.study.model.case import Case
from workbench.study.model.choices import Output
from workbench.study.model.findings import Finding
from workbench.study.model.study import Study


@dataclass(frozen=True)
class Setup:
    """`outputs` are the plain LRs that are computed beside the `reported` one."""

    scope: Scope
    case: Case
    foils: tuple[int, ...]
    reported: Output
    outputs: tuple[Output, ...]
    mismatches: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    duplicates: Duplicates

    @cached_property
    def memory(self) -> Memory:
        return self.scope.dataset.of_cases.recall(replace(self), Memory)

    @property
    @remembered
    def evidence(self) -> Evidence:
        dataset = self.scope.dataset
        scores = {name: cell_scores(self.scope, self.case, name) for name in dataset.tables}
        # Blocks are led by the recording whose values come first, the foils' as the suspect's.
        values = min(
            tuple(fold(member.values[column]) for column in self.scope.matched)
            for member in describe_members(dataset, self.case, self.case.suspect)
        )
        return Evidence(self.scope, self.foils, scores, values)


def set_up(study: Study, case: Case) -> Setup:
    return setup_of(grid_cell(study, case))


@remembered
def setup_of(cell: GridCell) -> Setup:
    if cell.as_scored is not cell:
        return setup_of(cell.as_scored)
    study, case = cell.grid.study, cell.case
    require_prepared(case)
    if set(case.questioned.names) & set(case.suspect.names):
        raise Undefined(
            "The questioned recording and the suspect's must be two recordings.", "case"
        )
    for block in (case.questioned, case.suspect):
        if len(set(block.names)) < len(block.names):
            raise Undefined("A block has one recording twice.", "case")
    require_unheard_in(cell.grid)
    matching = matching_of(cell)
    if not case.accepts_linked and (
        linked := linked_systems(matching.scope, reported_output(study, case))
    ):
        raise Undefined(
            f"No file names the speakers of {listed(linked)}: recordings count as one speaker "
            "only where same-speaker comparisons link them. One person may then stand in the "
            "line-up twice, or the suspect among the foils.",
            "linked",
            "Name the speakers, or say that each linked group is a different person.",
        )
    matching.require_complete()
    require_the_band_to_leave_some(cell)
    foils = chosen_foils(cell.grid, matching.scope, matching.held_out)
    dataset = matching.scope.dataset
    duplicates = matching.duplicates + duplicates_among_foils(matching.scope, case, foils)
    if not case.keeps_copies:
        if duplicates.compared_with_itself:
            raise Undefined(
                lambda names: (
                    f"{case.questioned.worded(names)} and {case.suspect.worded(names)} hold copies "
                    "of one recording, with the same scores against everyone."
                ),
                "case",
                "Check which files were compared.",
            )
        is_duplicate = duplicates.marked(dataset.catalogue)
        foils = tuple(foil for foil in foils if not is_duplicate[foil])
    return Setup(
        scope=matching.scope,
        case=bare(case),
        foils=foils,
        reported=reported_output(study, case),
        outputs=tuple(outputs(study, reportable_methods())),
        mismatches=mismatches(matching, foils),
        warnings=matching.warnings,
        duplicates=duplicates,
    )


def linked_systems(scope: Scope, output: Output) -> list[str]:
    return [
        system
        for system in output.systems
        if any(table.speakers.linked for table in scope.dataset.tables[system])
    ]


def reported_output(study: Study, case: Case) -> Output:
    method = METHODS[case.method]
    if method.fuses:
        if not study.fused:
            raise Undefined("Fusion needs two systems.", advice="Choose another method to report.")
        return method.output(study.fused, case.basis)
    if case.system not in study.system_names:
        raise Undefined("Choose the system whose LR will be reported.")
    return method.output((case.system,), case.basis)


def is_normalised(setup: Setup, system: str) -> bool:
    reported = setup.reported
    wanted = reported.basis != "plain" and system in reported.systems
    return wanted and not why_not_normalised(setup.scope, reported.systems)


def require_scores(setup: Setup) -> None:
    """Refuse a case that lacks scores which its reported LR needs."""
    with _offering_what_is_supported(setup):
        for system in setup.reported.systems:
            setup.evidence.score(system)
            if is_normalised(setup, system):
                require_cohort_scores(setup.evidence, system)


def reported_outcome(setup: Setup, progress: Progress = silent) -> Outcome:
    with _offering_what_is_supported(setup):
        return answered(setup.evidence, setup.reported, progress)


@contextmanager
def _offering_what_is_supported(setup: Setup) -> Iterator[None]:
    """Add to a refusal the nearest plain LR that the case's scores do give, if there is one."""
    try:
        yield
    except Undefined as reason:
        if reason.setting in ("to_run", "basis"):
            system = setup.reported.systems[:1]
            nearest = setup.reported.on("plain"), LINEUP.output(system), LINEAR.output(system)
            supported = (
                output.method
                for output in nearest
                if isinstance(attempt(answered, setup.evidence, output), Outcome)
            )
            reason.instead = next(supported, "")
        if reason.setting == "conditions":
            raise _after_differing_sexes(setup, reason) from None
        raise


def _after_differing_sexes(setup: Setup, reason: Undefined) -> Undefined:
    """The conditions then ask for a sex that the questioned recording was not given."""
    sexes = [finding for finding in setup.warnings if finding.id == "sexes_differ"]
    return Undefined(
        lambda names: f"{findings_text(sexes, names)} {reason.worded(names)}".strip(),
        reason.setting,
        reason.advice,
    )


def scores_of_cell(study: Study, cell: Case, system: str) -> CaseScores:
    """These need no foils, and so are there also where the cell can have no LR."""
    scored = grid_cell(study, cell).as_scored
    return cell_scores(matching_of(scored).scope, scored.case, system)


def score_of_pair(study: Study, cell: Case, pair: int, system: str) -> CaseScores:
    """`pair` is a place among the cell's `pairs`."""
    scored = grid_cell(study, cell).as_scored
    return case_scores(scored.grid.dataset, scored.case.pairs()[pair], system)
