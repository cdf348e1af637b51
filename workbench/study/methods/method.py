"""What a method is: one record, which the table, the case, the plots and the reports all read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from workbench.core.progress import Progress
from workbench.core.wording import lr_text, two_figures
from workbench.scores.comparisons import Comparisons
from workbench.stats.bootstrap import Interval
from workbench.study.data.scope import Scope
from workbench.study.methods.case_lineup import Lineup
from workbench.study.methods.evidence import Evidence
from workbench.study.model.choices import Basis, Output


@dataclass(frozen=True, eq=False)
class Validated:
    """A method's values for the validation comparisons, each from a model without its speakers.

    If `directed`, the two directions of a mirrored pair differ, and count half each. `facts`
    describe the fit to all the comparisons, which a case would get. `unbounded` gives the values
    without the method's bounds.
    """

    values: Comparisons
    notes: tuple[str, ...] = ()
    directed: bool = False
    facts: Mapping[str, str] = field(default_factory=dict)
    unbounded: Callable[[], Comparisons] | None = None


@dataclass(frozen=True, eq=False)
class Outcome:
    """A method's answer to a case.

    `qualifiers` say what limited the LR, and `facts` how it came about. `unbounded` is what the
    LR would be outside its `bounds`. `interval` is slow, so only the reported LR's is asked for.

    An LR that is not plain has the outcomes that it was made from. If it is weaker than the
    `plain` one, it is `held_by` one of the others, or by their disagreement.
    """

    lr: float
    qualifiers: tuple[str, ...] = ()
    facts: Mapping[str, str] = field(default_factory=dict)
    interval: Callable[[Progress], Interval] | None = None
    unbounded: float | None = None
    bounds: tuple[float, float] | None = None
    lineup: Lineup | None = None
    plain: "Outcome | None" = None
    normalised: "Outcome | None" = None
    linear: "Outcome | None" = None
    held_by: Literal["normalised", "linear", "disagreement"] | None = None

    def text(self, *, fraction: bool = True) -> str:
        """Write the LR, with the unbounded value beside a bounded one."""
        text = lr_text(self.lr, fraction=fraction)
        if self.unbounded is None or two_figures(self.unbounded) == two_figures(self.lr):
            return text
        return f"{text}, unbounded {two_figures(self.unbounded)}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Method:
    """`key` is the name in study files and JSON, and never changes. Commands take any `option`.

    Raise `revision` with any change that can alter one of the method's numbers. A stored number
    is then shown as that of an earlier revision, and not as damage. A revision that is `confined`
    to the cautious basis, or to intervals, excuses no other number.

    `meaning` is one sentence for the window, and `explanation` a paragraph for the court. A method
    without `answer` is only validated. `evidence` is what its LR is about, `kind` the word before
    "LR", and `heading` its column among the cross-checks. A `variant` is left out of tables unless
    it is asked for. One that `has_bases` also runs on normalised scores, and cautiously.
    """

    key: str
    name: str
    revision: int
    meaning: str
    validate: Callable[[Scope, Output, Progress], Validated]
    answer: Callable[[Evidence, Output, Progress], Outcome] | None = None
    confined: Mapping[int, Literal["cautious", "interval"]] = field(default_factory=dict)
    option: str = ""
    explanation: str = ""
    limits: tuple[str, ...] = ()
    evidence: str = "score"
    kind: str = ""
    heading: str = ""
    variant: bool = False
    fuses: bool = False
    uses_foils: bool = False
    has_bases: bool = False

    def output(self, systems: tuple[str, ...], basis: Basis = "plain") -> Output:
        return Output(self.key, systems, basis if self.has_bases else "plain")
