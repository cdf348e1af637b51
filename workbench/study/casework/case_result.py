"""Computing a case: the one reported LR, and the other LRs as cross-checks."""

from contextlib import suppress
from dataclasses import dataclass

from workbench.core.errors import Undefined, attempt
from workbench.core.memory import remembered
from workbench.core.progress import Progress, part, silent, steps
from workbench.core.wording import counted, lr_sentence, two_figures
from workbench.stats.bootstrap import Interval
from workbench.stats.congruence import Position
from workbench.study.casework.grid import grid_of
from workbench.study.casework.setup import Setup, reported_outcome, setup_of
from workbench.study.methods.case_lineup import Lineup
from workbench.study.methods.evidence import Evidence
from workbench.study.methods.lineup import LINEUP
from workbench.study.methods.method import Method, Outcome
from workbench.study.methods.registry import answered, method_of
from workbench.study.model.case import Case
from workbench.study.model.choices import SIDES, Output, as_given
from workbench.study.model.edits import without
from workbench.study.model.study import Study
from workbench.study.validation.congruence import pair
from workbench.study.validation.validation_table import Performance, performance

SIMULATED = (
    "The foils and the validation set are copies of the lab's recordings, which simulate only "
    "what their recipes add."
)


@dataclass(frozen=True, eq=False)
class CaseResult:
    """Each output has an outcome, or else is in `missing` with the reason.

    `positions` place the case in the plot of the leading system against each other one. `notes`
    say which stored cross-checks came from an earlier revision of their method.
    """

    setup: Setup
    outcomes: dict[Output, Outcome]
    missing: dict[Output, Undefined]
    interval: Interval | None
    no_interval: str
    positions: dict[str, Position]
    notes: tuple[str, ...] = ()

    @property
    def reported(self) -> Outcome:
        return self.outcomes[self.setup.reported]

    @property
    def lr(self) -> float:
        return self.reported.lr

    @property
    def method(self) -> Method:
        return method_of(self.setup.reported)

    @property
    def lineup_method(self) -> Method:
        return self.method if self.method.uses_foils else LINEUP

    @property
    def system(self) -> str:
        """The reported system, or the first of those fused."""
        return self.setup.reported.systems[0]

    @property
    def systems(self) -> list[str]:
        return list(self.setup.scope.dataset.tables)

    @property
    def is_on_copies(self) -> bool:
        return self.system in self.setup.scope.inputs.on_copies

    def outcome(self, output: Output) -> Outcome:
        if output in self.missing:
            raise self.missing[output].introduced()
        return self.outcomes[output]

    def lineup(self, system: str = "") -> Lineup:
        """Return a system's plain line-up, by the reported method if that is a line-up."""
        lineup = self.outcome(Output(self.lineup_method.key, (system or self.system,))).lineup
        assert lineup
        return lineup

    def validation(self, progress: Progress = silent) -> Performance:
        return performance(self.setup.scope, self.setup.reported, progress=progress)

    def sentence(self) -> str:
        if self.reported.held_by == "disagreement":
            return "The evidence is taken to support neither proposition over the other."
        is_plain = self.setup.reported.basis == "plain"
        return lr_sentence(self.lr, self.method.evidence if is_plain else "evidence")

    def qualifiers(self) -> list[str]:
        """Say how sure the reported LR is, and what limited it."""
        notes = []
        if self.interval:
            low, high = map(two_figures, self.interval)
            notes.append(f"Approximate 95% interval: {low} to {high}.")
        elif self.no_interval:
            notes.append(f"No interval. {self.no_interval}")
        if (lineup := (self.reported.plain or self.reported).lineup) and lineup.missing:
            notes.append(
                f"Left the line-up for want of a score: {counted(len(lineup.missing), 'foil')}."
            )
        if self.is_on_copies:
            notes.append(SIMULATED)
        return [*notes, *self.reported.qualifiers, *self.about_blocks()]

    def declarations(self) -> list[str]:
        case = self.setup.case
        return [
            f"The examiner declares the {len(block.names)} {side} recordings to be of one speaker."
            for block, side in zip((case.questioned, case.suspect), SIDES, strict=True)
            if block.joined
        ]

    def about_blocks(self) -> list[str]:
        case, blocks = self.setup.case, self.setup.scope.blocks
        if blocks is None:
            return []
        notes = [*self.declarations(), f"The LR rests on the mean of {len(case.pairs())} scores."]
        if blocks.dropped:
            notes.append(
                "Left out for want of recordings like the suspect's: "
                f"{counted(blocks.dropped, 'speaker')}."
            )
        if (size := blocks.questioned.shape[1]) < len(case.questioned.names):
            notes.append(
                "Most validation speakers have fewer questioned recordings, so theirs were "
                "combined "
                f"{size} at a time."
            )
        return notes


@remembered
def compute_case(setup: Setup, *, progress: Progress = silent) -> CaseResult:
    """Raise Undefined if the reported LR cannot be had. A cross-check that fails says why."""
    evidence, reported = setup.evidence, setup.reported
    outcomes = {reported: reported_outcome(setup, part(progress, 0, 0.1))}
    interval, no_interval = None, ""
    if find_interval := outcomes[reported].interval:
        try:
            interval = find_interval(part(progress, 0.1, 0.3, "Computing the interval"))
        except Undefined as reason:
            no_interval = reason.cause
    missing = {}
    for output, step in steps(without(setup.outputs, reported), part(progress, 0.3, 0.75)):
        try:
            outcomes[output] = answered(evidence, output, step)
        except Undefined as reason:
            missing[output] = reason.introduced()
    # The checks need this, and here it has a progress bar and can be cancelled.
    attempt(performance, setup.scope, reported, progress=part(progress, 0.75, 1))
    positions = {}
    for other in without(tuple(evidence.scores), reported.systems[0]):
        with suppress(Undefined):
            positions[other] = case_position(evidence, reported.systems[0], other)
    return CaseResult(setup, outcomes, missing, interval, no_interval, positions)


def case_position(evidence: Evidence, x: str, y: str) -> Position:
    point = evidence.score(x), evidence.score(y)
    pairing = pair(evidence.scope, as_given(x), as_given(y))
    return pairing.position(point, pairing.dividers("default"))


def compute_grid(
    study: Study, case: Case, progress: Progress = silent
) -> list[tuple[Case, CaseResult]]:
    """Compute, by today's rules, the cells that can have an LR. If none can, say why."""
    case = case.under_todays_rules()
    grid, results, reasons = grid_of(study, case), [], []
    for cell, step in steps(case.cells(), progress):
        try:
            results.append((cell, compute_case(setup_of(grid.cell(cell)), progress=step)))
        except Undefined as reason:
            reasons.append(reason)
    if not results:
        raise reasons[0]
    return results
