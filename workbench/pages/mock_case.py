"""A blind mock case's evidence."""

from dataclasses import dataclass, replace

from workbench.charts.congruence import Star, congruence_chart
from workbench.charts.lineup import scores_chart
from workbench.charts.placing import Placed, place
from workbench.core.errors import Undefined
from workbench.core.progress import Progress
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
        chart, rules=tuple(replace(rule, draggable=False) for rule in chart.rules), stamp=_STAMP
    )
    return MockCasePage(
        mock,
        lineup,
        place(chart),
        position_text(agreement.pairing.position(star.point, agreement.dividers)),
    )
