"""The zoo plot, and each speaker's errors."""

from dataclasses import dataclass

from workbench.charts.placing import Placed, place
from workbench.charts.sheet import Sheet
from workbench.charts.tables import speakers_sheet
from workbench.charts.zoo import zoo_chart
from workbench.core.errors import Undefined, attempt
from workbench.core.memory import remembered
from workbench.core.progress import Progress
from workbench.pages.congruence import selected_speakers, viewed_congruence
from workbench.pages.overview import loaded_scope
from workbench.scores.catalogue import Catalogue
from workbench.stats.congruence import Point
from workbench.study.model.study import Study
from workbench.study.storage.document import View
from workbench.study.validation.congruence import Pairing
from workbench.study.validation.speaker_profiles import (
    Profiles,
    incongruent_counts,
    speaker_profiles,
)


@dataclass(frozen=True)
class SpeakersPage:
    catalogue: Catalogue
    profiles: Profiles
    zoo: Placed
    sheet: Sheet
    selected: list[int]


def speakers_page(study: Study, view: View, system: str, progress: Progress) -> SpeakersPage:
    scope = loaded_scope(study, view.cell(study), progress)
    profiles = speaker_profiles(scope, system, progress=progress)
    agreement, selected = (
        attempt(viewed_congruence, study, view, progress),
        selected_speakers(study, view, progress),
    )
    sheet = (
        speakers_sheet(profiles, None)
        if isinstance(agreement, Undefined)
        else _sheet(agreement.pairing, profiles, agreement.dividers)
    )
    zoo = zoo_chart(profiles, scope.inputs.system(system).meaning.unit, selected)
    rows = [at for at, name in enumerate(profiles.names) if name in selected]
    return SpeakersPage(scope.catalogue, profiles, place(zoo), sheet, rows)


@remembered
def _sheet(pairing: Pairing, profiles: Profiles, dividers: Point) -> Sheet:
    """The same Sheet for another selection leaves the table where the user scrolled it."""
    return speakers_sheet(profiles, incongruent_counts(profiles, pairing.points, dividers))
