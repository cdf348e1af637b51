"""What a case's report still lacks. Until it lacks nothing, it is a draft."""

from collections.abc import Sequence
from typing import Literal

from workbench.study.casework.responses import answer_to
from workbench.study.model.notes import current_details
from workbench.study.model.study import Study
from workbench.study.storage.checked_cells import CheckedCell, conclusions_asked, responses_asked

Lack = Literal[
    "examiner", "population", "representativeness", "versions", "responses", "conclusion"
]
LACK_NAMES: dict[Lack, str] = {
    "examiner": "the examiner",
    "population": "the relevant population",
    "representativeness": "why the validation data are representative",
    "versions": "the systems' versions",
    "responses": "a response to each check that needs attention",
    "conclusion": "a conclusion on these results",
}


def lacking(study: Study, checked_cells: Sequence[CheckedCell]) -> list[Lack]:
    case = checked_cells[0].cell
    details = current_details(case)
    given: dict[Lack, object] = {
        "examiner": details.examiner,
        "population": details.population,
        "representativeness": details.representativeness,
        "versions": all(study.note_on(name).version for name in study.system_names),
        "responses": all(answer_to(case, asked) for asked in responses_asked(checked_cells)),
        "conclusion": all(answer_to(case, asked) for asked in conclusions_asked(checked_cells)),
    }
    return [what for what, is_given in given.items() if not is_given]


def lacking_text(lacks: Sequence[Lack]) -> str:
    return "; ".join(LACK_NAMES[what] for what in lacks)
