"""The formants and f0 of the compared voices beside the foils', as description."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from workbench.audio.phonetics.voice import VoiceProfile
from workbench.audio.recipes.profiles import Profiles, read_profiles
from workbench.charts.formants import formants_chart, pitch_chart
from workbench.core.wording import counted
from workbench.report.blocks import Block, Figure, Heading, Paragraph, Table
from workbench.report.case.material import Material

_MOST_VOICES_DRAWN = 4


def voices_section(material: Material, most_figures: int) -> Iterator[Block]:
    file = material.case.copies.profiles
    groups = [_reported(material, group) for group in read_profiles(file)] if file else []
    groups = [group for group in groups if group.questioned and group.known]
    if not groups:
        return
    yield Heading("Formants and f0")
    yield Paragraph(
        "These medians and distributions describe the voices. They give no further LR, and must "
        "not be added to the reported one. Telephone lines, noise and speaking style all move them."
    )
    for number, group in enumerate(groups):
        voices = {
            material.names.name(name): one
            for name, one in {**group.questioned, **group.known}.items()
        }
        foils = list(group.of_lab.values())
        rows = [(name, *map(_hertz, profile.medians)) for name, profile in voices.items()]
        titles = ("Medians in Hz", "f0", "F1", "F2", "F3")
        yield Paragraph(_setting(material, group), small=True)
        yield Table(
            titles, (*rows, *_of_the_foils(foils)), (2.4, 1.1, 1.1, 1.4, 1.4), 1, small=True
        )
        if number < most_figures and len(voices) <= _MOST_VOICES_DRAWN:
            yield Figure(
                formants_chart(voices, foils), "The long-term distributions of F1 to F3.", 2.3
            )
            yield Figure(pitch_chart(voices, foils), "The long-term distribution of f0.", 2.0)


def _reported(material: Material, group: Profiles) -> Profiles:
    """Keep the recordings of this report, and the lab's that are their foils."""
    names = {name for block in material.questioned + material.suspects for name in block.names}
    for result in material.results:
        scope = result.setup.scope
        if group.known.keys() & set(result.setup.case.suspect.names):
            foils = scope.members("known", result.setup.foils).ravel()
            names.update(scope.catalogue.names[number] for number in foils)
    questioned, known, of_lab = (
        {name: profile for name, profile in by_name.items() if name in names}
        for by_name in (group.questioned, group.known, group.of_lab)
    )
    return Profiles(group.analysis, questioned, known, of_lab)


def _setting(material: Material, group: Profiles) -> str:
    text = f"Measured with {group.analysis.text()}."
    if group.analysis.formants != replace(group.analysis, ceiling=0).formants:
        text += " The examiner chose that ceiling."
    if material.case.copies.are_simulated:
        text += " The foils are copies, made by the recipe for the suspect's recording."
    return text


def _of_the_foils(foils: Sequence[VoiceProfile]) -> Iterator[tuple[str, ...]]:
    medians = np.array([foil.medians for foil in foils if np.isfinite(foil.medians).all()])
    if len(medians):
        yield (
            f"The middle of {counted(len(medians), 'foil')}",
            *map(_hertz, np.median(medians, axis=0)),
        )
        ranges = zip(medians.min(axis=0), medians.max(axis=0), strict=True)
        yield "The foils' range", *(f"{_hertz(low)} to {_hertz(high)}" for low, high in ranges)


def _hertz(value: float) -> str:
    return f"{value:,.0f}" if np.isfinite(value) else "none"
