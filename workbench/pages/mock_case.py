"""A blind mock case's evidence, and how an answer to it fares."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from workbench.charts.congruence import Star, congruence_chart
from workbench.charts.lineup import scores_chart
from workbench.charts.placing import Placed, place
from workbench.core.errors import Undefined
from workbench.core.progress import Progress
from workbench.core.wording import counted, decimal
from workbench.stats.metrics import costs
from workbench.study.casework.mock_case import MockCase, draw_mock_case
from workbench.study.data.dataset import dataset_of
from workbench.study.model.study import Study
from workbench.study.validation.congruence import position_text, raw_congruence

_STAMP = "Mock case"


@dataclass(frozen=True)
class MockCasePage:
    mock: MockCase
    lineup: Placed
    congruence: Placed | None
    position: str


@dataclass(frozen=True)
class Costs:
    """What Cllr charges for the LR that was given, and for the line-up's."""

    same: bool
    given: float
    lineup: float

    @classmethod
    def of(cls, mock: MockCase, given: float) -> "Costs":
        return cls(mock.same, *costs(np.log10([given, mock.lr]), np.full(2, mock.same)).tolist())


def tally_text(answers: Collection[Costs]) -> str:
    """Weigh the two kinds of case equally, as Cllr does."""
    by_kind = [
        np.mean([(one.given, one.lineup) for one in answers if one.same == same], axis=0)
        for same in {one.same for one in answers}
    ]
    given, lineup = map(decimal, np.mean(by_kind, axis=0))
    return f"Cllr over {counted(len(answers), 'case')}: you {given}, the line-up {lineup}"


def mock_case_page(study: Study, seed: int, progress: Progress) -> MockCasePage:
    if not study.systems:
        raise Undefined("This study has no validation scores. Draw from the example instead.")
    dataset_of(study, progress)
    first, last = study.systems[0], study.systems[-1]
    mock = draw_mock_case(study, first.name, seed)
    chart = scores_chart(
        mock.lineup.foil_scores, mock.lineup.suspect_score, f"{first.name} ({first.meaning.unit})"
    )
    lineup = place(replace(chart, stamp=_STAMP))
    try:
        if first is last:
            raise Undefined("A case point needs a second system.")
        agreement = raw_congruence(mock.setup.scope, first.name, last.name)
        star = Star(
            _STAMP,
            (mock.setup.evidence.score(first.name), mock.setup.evidence.score(last.name)),
            active=True,
        )
    except Undefined:
        return MockCasePage(mock, lineup, None, "")
    chart = congruence_chart(agreement, [star])
    chart = replace(
        chart,
        rules=tuple(replace(rule, draggable=False) for rule in chart.rules),
        stamp=_STAMP,
        note="",
    )
    return MockCasePage(
        mock,
        lineup,
        place(chart),
        position_text(agreement.pairing.position(star.point, agreement.dividers)),
    )
