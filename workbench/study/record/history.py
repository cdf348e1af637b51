"""The history: every edit and every Compute. It only grows."""

from contextlib import suppress
from dataclasses import dataclass

from workbench import __version__
from workbench.core.errors import Undefined
from workbench.core.wording import quoted
from workbench.study.casework.case_result import CaseResult
from workbench.study.methods.case_lineup import rank_text
from workbench.study.methods.registry import output_name
from workbench.study.model.names import conditions_text, criteria_text
from workbench.study.model.study import Case, Study


@dataclass(frozen=True)
class Computation:
    """One press of Compute. `cohort` says how the `foils` were chosen."""

    case: str
    questioned: str
    method: str
    lr: float
    rank: str
    cohort: str
    foils: tuple[str, ...]
    version: str


@dataclass(frozen=True)
class Entry:
    """`names` are the recordings and speakers in the text, so that a report can replace them."""

    time: str
    text: str
    names: tuple[str, ...] = ()
    computation: Computation | None = None


def computation(study: Study, case: Case, result: CaseResult) -> Computation:
    setup, cohort = result.setup, case.cohort
    how = [conditions_text(setup.scope.conditions)]
    if cohort.criteria:
        how.append(f"foils: {criteria_text(cohort.criteria)}")
    if cohort.draw:
        how.append(f"{cohort.draw} drawn with seed {cohort.seed}")
    how += [f"without {quoted(exclusion.name)}" for exclusion in cohort.exclusions]
    how += [f"with {quoted(name)}" for name in cohort.picks]
    if study.exclusions:
        how.append(f"study exclusions: {len(study.exclusions)}")
    rank = "No line-up"
    foils: tuple[str, ...] = ()
    with suppress(Undefined):
        lineup = result.lineup()
        rank, foils = rank_text(lineup), lineup.foils
    return Computation(
        case=case.name,
        questioned=case.questioned.name,
        method=output_name(setup.reported),
        lr=result.lr,
        rank=rank,
        cohort="; ".join(how),
        foils=foils,
        version=__version__,
    )
