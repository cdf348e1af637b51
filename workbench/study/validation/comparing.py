"""Is one method better than another? Their Cllrs on the comparisons that both have."""

from dataclasses import dataclass

import numpy as np

from workbench.core.errors import Undefined, attempt
from workbench.core.memory import remembered
from workbench.core.progress import Progress, silent, steps
from workbench.core.wording import counted, decimal, quoted
from workbench.scores.comparisons import pair_up
from workbench.stats.bootstrap import Interval
from workbench.stats.jackknife import Jackknife
from workbench.stats.metrics import class_means, costs
from workbench.study.data.scope import Scope
from workbench.study.methods.linear import LINEAR
from workbench.study.methods.registry import output_name, validated
from workbench.study.model.choices import Output
from workbench.study.model.display_names import gives_lrs


@dataclass(frozen=True)
class Difference:
    """`cllrs` are A's and B's. `left_out` counts the comparisons that only A has, and only B."""

    names: tuple[str, str]
    cllrs: tuple[float, float]
    interval: Interval | Undefined
    comparisons: int
    speakers: int
    left_out: tuple[int, int]

    @property
    def difference(self) -> float:
        return self.cllrs[1] - self.cllrs[0]

    def verdict(self) -> str:
        if isinstance(self.interval, Undefined):
            return f"Whether that is more than chance cannot be said. {self.interval.cause}"
        low, high = self.interval
        if low <= 0 <= high:
            return "These data do not show which is better."
        return (
            f"On data like these, {quoted(self.names[1] if high < 0 else self.names[0])} is better."
        )

    def text(self) -> str:
        (a, b), (of_a, of_b) = map(quoted, self.names), (decimal(cllr, 3) for cllr in self.cllrs)
        ends = ""
        if not isinstance(self.interval, Undefined):
            ends = f" (95% interval {' to '.join(decimal(end, 3) for end in self.interval)})"
        unused = "".join(
            f" Not counted: {counted(count, 'comparison')} that only {name} has."
            for name, count in zip((a, b), self.left_out, strict=True)
            if count
        )
        return (
            f"On the {counted(self.comparisons, 'comparison')} that both have, of "
            f"{counted(self.speakers, 'speaker')}, the Cllr of {a} is {of_a}, and that of {b} is "
            f"{of_b}. "
            f"The difference is {decimal(self.difference, 3)}{ends}. {self.verdict()}{unused}"
        )


@remembered
def difference(scope: Scope, a: Output, b: Output, *, progress: Progress = silent) -> Difference:
    for output in (a, b):
        if not gives_lrs(scope.inputs, output):
            raise Undefined(f"The raw scores of {output.system} have no Cllr to compare.")
    sides = [validated(scope, output, step).values for output, step in steps((a, b), progress)]
    both = pair_up(sides)
    if not both.same.any() or both.same.all():
        raise Undefined(
            f"{quoted(output_name(a))} and {quoted(output_name(b))} share "
            f"{counted(len(both), 'comparison')}, and a Cllr needs some of each kind.",
            advice="Check that both name the recordings alike, with the same side questioned.",
        )
    trials, each = both.trials, costs(both.values, both.same)
    of_a, of_b = (
        float(np.mean(class_means(losses, trials.same, trials.weight))) for losses in each
    )
    if not np.isfinite(of_a + of_b):
        raise Undefined("A Cllr is infinite, so there is no difference to give.")
    jackknife = attempt(Jackknife, trials)
    shared = int(both.counts_once.sum())
    only_a, only_b = (max(int(side.counts_once.sum()) - shared, 0) for side in sides)
    return Difference(
        names=(output_name(a), output_name(b)),
        cllrs=(of_a, of_b),
        interval=jackknife
        if isinstance(jackknife, Undefined)
        else jackknife.difference_interval(each[1] - each[0], of_b - of_a),
        comparisons=shared,
        speakers=len(trials.speakers),
        left_out=(only_a, only_b),
    )


def against_its_parts(scope: Scope, fusion: Output, progress: Progress = silent) -> str:
    """Set a fusion against each of its systems' linear LRs, on the fusion's own comparisons."""
    differences = [
        difference(scope, LINEAR.output((system,), fusion.basis), fusion, progress=step)
        for system, step in steps(fusion.systems, progress)
    ]
    best = min(differences, key=lambda one: one.cllrs[0])
    alone = ", ".join(
        f"{system} {decimal(one.cllrs[0], 3)}"
        for system, one in zip(fusion.systems, differences, strict=True)
    )
    return (
        f"On the fusion's {counted(best.comparisons, 'comparison')}, its Cllr is "
        f"{decimal(best.cllrs[1], 3)}. Its parts' linear LRs have, on those: {alone}. "
        f"Against the best of them: {best.verdict()}"
    )
