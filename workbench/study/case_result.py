"""Computing a case: the one reported LR, and the other LRs as cross-checks."""

from dataclasses import dataclass

from workbench.core.caching import cached
from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress, part, silent, steps
from workbench.core.wording import counted, lr_sentence, lr_text, two_figures
from workbench.stats.bootstrap import Interval
from workbench.stats.congruence import Position
from workbench.study.congruence import pair
from workbench.study.linear import LinearLr, case_linear_lr
from workbench.study.lineup import Lineup, line_up, rank_text
from workbench.study.model import Method, Output
from workbench.study.names import output_name
from workbench.study.outputs import is_lineup
from workbench.study.setup import Setup
from workbench.study.validation import Measured, measured

_LINEUP_METHODS: tuple[Method, ...] = ("lineup", "lineup_published", "lineup_measured")


@dataclass(frozen=True, eq=False)
class CaseResult:
    """`positions` place the case in the plot of the leading system against each other one."""

    setup: Setup
    lr: float
    lrs: dict[Output, float | Undefined]
    lineups: dict[str, Lineup | Undefined]
    linear: dict[Output, LinearLr | Undefined]
    interval: Interval | Undefined | None
    validation: Measured | Undefined
    positions: dict[str, Position]

    @property
    def system(self) -> str:
        """The reported system, or the first of those fused."""
        return self.setup.reported.systems[0]

    @property
    def lineup(self) -> Lineup | Undefined:
        return self.lineups[self.system]

    @property
    def lineup_method(self) -> Method:
        method = self.setup.reported.method
        return method if is_lineup(method) else "lineup"

    def sentence(self) -> str:
        method = self.setup.reported.method
        evidence = (
            "rank" if is_lineup(method) else "set of scores" if method == "fusion" else "score"
        )
        return lr_sentence(self.lr, evidence)

    def qualifiers(self) -> list[str]:
        """Say how sure the reported LR is, and what limited it."""
        reported, lineup, notes = self.setup.reported, self.lineup, []
        if isinstance(self.interval, tuple):
            low, high = map(two_figures, self.interval)
            notes.append(f"Approximate 95% interval: {low} to {high}.")
        elif self.interval is not None:
            notes.append(f"No interval. {self.interval}")
        if reported.method == "lineup" and isinstance(lineup, Lineup) and lineup.is_limited():
            notes.append("The LR is limited to what a validation set of this size can show.")
        if is_lineup(reported.method) and isinstance(lineup, Lineup) and lineup.missing:
            notes.append(
                f"Left the line-up for want of a score: {counted(len(lineup.missing), 'foil')}."
            )
        if (
            isinstance(linear := self.linear.get(reported), LinearLr)
            and linear.lr != linear.unbounded
        ):
            notes.append(f"Held at its bound. Unbounded, it would be {lr_text(linear.unbounded)}.")
        return notes

    def lr_text(self, output: Output) -> str:
        """Write any of the LRs, with the unbounded value beside a bounded one."""
        lr, linear = self.lrs.get(output), self.linear.get(output)
        if not isinstance(lr, float):
            return "none"
        if isinstance(linear, LinearLr) and linear.lr != linear.unbounded:
            return f"{lr_text(lr)}, unbounded {two_figures(linear.unbounded)}"
        return lr_text(lr)

    def cross_checks(self) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
        """Return the titles and the rows of a table of every LR."""
        rows = [
            (
                system,
                rank_text(lineup).removeprefix("Rank ") if isinstance(lineup, Lineup) else "none",
                *(
                    self.lr_text(Output(method, (system,)))
                    for method in (*_LINEUP_METHODS, "linear")
                ),
            )
            for system, lineup in self.lineups.items()
        ]
        if fusion := self.setup.fusion:
            rows.append(
                (f"fusion of {', '.join(fusion.systems)}", "", "", "", "", self.lr_text(fusion))
            )
        titles = ("System", "Rank", "Line-up LR", "As published", "Measured ranks", "Linear LR")
        return titles, tuple(rows)

    def reasons(self) -> list[str]:
        """Say why each missing LR is missing, giving each reason once."""
        missing: dict[str, list[str]] = {}
        for output, lr in self.lrs.items():
            if isinstance(lr, Undefined) and output.method != "lineup_published":
                missing.setdefault(str(lr), []).append(output_name(output))
        return [f"No LR for {'; '.join(names)}. {reason}" for reason, names in missing.items()]


@cached(16)
def compute_case(setup: Setup, *, progress: Progress = silent) -> CaseResult:
    """Raise Undefined if the reported LR cannot be had. A cross-check that fails says why."""
    reported = setup.reported
    systems = [system.name for system in setup.scope.inputs.systems]
    interval = None
    if is_lineup(reported.method):
        lineup = line_up(setup, reported.system)
        lr = lineup.lr(reported.method)
        step = part(progress, 0, 0.2, "Computing the line-up")
        interval = attempt(lineup.interval, reported.method, step)
    else:
        step = part(progress, 0, 0.2, f"Cross-validating {output_name(reported)}")
        lr = case_linear_lr(setup, reported, step).lr

    lineups = {system: attempt(line_up, setup, system) for system in systems}
    lrs: dict[Output, float | Undefined] = {
        Output(method, (system,)): own if isinstance(own, Undefined) else attempt(own.lr, method)
        for system, own in lineups.items()
        for method in _LINEUP_METHODS
    }
    wanted = [Output("linear", (system,)) for system in systems] + list(
        filter(None, [setup.fusion])
    )
    linear = {}
    for output, step in steps(wanted, part(progress, 0.2, 0.75)):
        step = part(step, 0, 1, f"Cross-validating {output_name(output)}")
        linear[output] = found = attempt(case_linear_lr, setup, output, step)
        lrs[output] = found if isinstance(found, Undefined) else found.lr

    validation = attempt(measured, setup.scope, reported, progress=part(progress, 0.75, 1))
    positions = {
        other: position
        for other in systems
        if other != reported.systems[0]
        and isinstance(
            position := attempt(case_position, setup, reported.systems[0], other), Position
        )
    }
    return CaseResult(setup, lr, lrs, lineups, linear, interval, validation, positions)


def case_position(setup: Setup, x: str, y: str) -> Position:
    point = setup.score(x), setup.score(y)
    pairing = pair(setup.scope, Output("score", (x,)), Output("score", (y,)))
    return pairing.position(point, pairing.dividers("default"))
