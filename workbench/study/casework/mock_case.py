"""A blind mock case, drawn from validation scores and run like a real one."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.core.errors import Undefined, attempt
from workbench.study.casework.setup import Setup, set_up
from workbench.study.data.scope import study_scope
from workbench.study.data.sets import sets_of
from workbench.study.methods.case_lineup import Lineup, line_up
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.choices import Exclusion
from workbench.study.model.study import Study

_TRIES = 25


@dataclass(frozen=True, eq=False)
class MockCase:
    setup: Setup
    lineup: Lineup
    same: bool

    @property
    def lr(self) -> float:
        return self.lineup.lr


def draw_mock_case(study: Study, system: str, seed: int) -> MockCase:
    """Toss a coin for the truth, and draw a comparison of that kind with its speakers held out."""
    scope = study_scope(study)
    comparisons, catalogue = sets_of(scope, system).tested, scope.catalogue
    comparisons.require_names("there are no mock cases")
    random = np.random.RandomState(seed)
    same = bool(random.randint(2))
    reason = None
    for _ in range(_TRIES):
        drawn = comparisons.take(random.choice(np.flatnonzero(comparisons.same == same), 1))
        questioned, suspect = (
            CaseRecording(catalogue.names[side[0]]) for side in (drawn.questioned, drawn.known)
        )
        case = Case(
            "Mock case", questioned, suspect, system=system, basis="plain", accepts_linked=True
        )
        mock = attempt(_run, replace(study, cases=(case,)), same, random)
        if isinstance(mock, MockCase):
            return mock
        reason = mock
    raise Undefined(f"No mock case could be drawn from these scores. {reason}")


def _run(study: Study, same: bool, random: np.random.RandomState) -> MockCase:
    (case,) = study.cases
    if same:
        # Different speakers take two people out of the line-up. Its size must not tell the truth.
        foils = line_up(set_up(study, case).evidence, case.system).foil_speakers
        spare = Exclusion("speaker", foils[random.randint(len(foils))], "keeps the case blind")
        study = replace(study, exclusions=(*study.exclusions, spare))
    setup = set_up(study, case)
    return MockCase(setup, line_up(setup.evidence, case.system), same)
