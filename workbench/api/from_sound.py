"""From folders of sound to a computed case, or to copies that match one."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from workbench.api.import_choices import ImportOptions, notice, warn
from workbench.api.interrupted import resuming
from workbench.api.loading import recordings_from
from workbench.api.plain import plain
from workbench.api.values import case_values
from workbench.audio.decoding import open_sound
from workbench.audio.folder import recordings_in
from workbench.audio.measures import measure_recording
from workbench.audio.network.embedder import Embedder
from workbench.audio.network.network import FAMILY_TOPIC, Network, open_network
from workbench.audio.notices import notice_lines
from workbench.audio.opening import recording_of
from workbench.audio.recipes.recipe import Recipe, recipe_text
from workbench.audio.recognisers.neural import neural
from workbench.audio.recognisers.recogniser import Recogniser
from workbench.audio.recognisers.registry import recogniser_named
from workbench.audio.recording import Part
from workbench.core.errors import UserError
from workbench.core.progress import Progress, part, silent, steps
from workbench.core.wording import quoted
from workbench.scores.source import RecordingsSource
from workbench.study.casework.case_result import CaseResult, compute_grid
from workbench.study.casework.sound.on_copies import better_than_lab_text, better_than_lab_texts
from workbench.study.importing.adding_exhibits import (
    Arrival,
    case_for_exhibits,
    read_arrival,
    with_arrivals,
)
from workbench.study.importing.examining import LabSound, recipe_for, sources_like
from workbench.study.importing.exhibit_files import Declaration, case_files, declared_file
from workbench.study.importing.freeze_guesses import settled
from workbench.study.importing.library import Library
from workbench.study.importing.linking import link_folder
from workbench.study.importing.scoring_a_case import (
    why_not_to_score,
    with_measured_exhibits,
    with_scored_case,
)
from workbench.study.importing.scoring_a_study import lab_recordings, with_scored_system
from workbench.study.importing.writing_copies import require_empty, write_copies
from workbench.study.model.audio import BAND, band_of
from workbench.study.model.choices import SIDES, Side
from workbench.study.model.edits import with_case, with_recordings
from workbench.study.model.study import Study
from workbench.study.storage import file
from workbench.study.storage.checked_cells import check_cells
from workbench.study.storage.document import Document, View

Place = str | os.PathLike


@dataclass(frozen=True)
class ComputedCase:
    """`results` has an entry for each cell, and `recipes` one for each of the case's recordings."""

    written: str
    results: list[dict[str, Any]]
    recipes: dict[str, dict[str, Any] | None]


@dataclass(frozen=True)
class WrittenCopies:
    written: str
    recordings: list[str]
    recipe: dict[str, Any]


def case(
    lab: Place,
    case: Place,
    *,
    recordings: Place,
    case_recordings: Place,
    output: Place,
    network: Place | None = None,
    systems: Sequence[str] = (),
    copies: bool = True,
    match_band: bool = True,
    encoding: str | None = None,
    answers: Mapping[str, str] | None = None,
    progress: Progress = silent,
) -> ComputedCase:
    """Score a lab and a case, compute every cell, and save the study. The first system counts."""
    options = ImportOptions(encoding=encoding, answer=tuple((answers or {}).items()))
    target = _new_study_file(Path(output))
    opened = _network(network, options)
    recognisers = _recognisers([systems] if isinstance(systems, str) else systems, opened)
    library = Library((_folder(lab), _folder(case)))
    table = recordings_from(Path(recordings), options)
    document = Document().edited(settled(with_recordings(Study(), table)))
    arrivals = _arrivals(
        document.study, Path(case), recordings_from(Path(case_recordings), options)
    )
    with resuming(opened, target):
        document = _with_scored_lab(document, library, recognisers, part(progress, 0, 0.3))
        study = document.study
        new = with_arrivals(study, case_for_exhibits(study), arrivals)
        new = replace(new, without_copies=not copies, unmatched=() if match_band else (BAND,))
        document = replace(document.edited(with_case(study, None, new)), view=View(new.name))
        document = _with_scored_case(document, library, opened, part(progress, 0.3, 0.95))
        assert document.case
        computed = compute_grid(document.study, document.case, part(progress, 0.95, 1))
        document = document.with_grid(computed)
        file.save(document, target)
    return _outcome(document, target)


def _new_study_file(path: Path) -> Path:
    if path.suffix.lower() != file.SUFFIX:
        raise UserError(f"A study's name must end in {file.SUFFIX}.")
    if path.exists():
        raise UserError(f"{path} exists already, and may hold other work. Choose another name.")
    _folder(path.parent)
    return path


def _folder(place: Place) -> Path:
    if not Path(place).is_dir():
        raise UserError(f"The folder {place} does not exist.")
    return Path(place)


def _network(path: Place | None, options: ImportOptions) -> Network | None:
    return open_network(Path(path), dict(options.answers).get(FAMILY_TOPIC, "")) if path else None


def _recognisers(keys: Sequence[str], network: Network | None) -> list[Recogniser]:
    keys = list(dict.fromkeys(keys or ("neural" if network else "dot", "formants")))
    recognisers = [recogniser_named(key, has_network=network is not None) for key in keys]
    if network and not any(one.needs_network for one in recognisers):
        raise UserError("None of these systems runs a network. Add the system neural.")
    return [
        neural(Embedder(network)) if network and one.needs_network else one for one in recognisers
    ]


def _arrivals(study: Study, folder: Path, source: RecordingsSource) -> list[Arrival]:
    """Refuse whatever the window would leave for the examiner to settle, before the long work."""
    table = study.parsed.files.recordings(source)
    paths, arrivals = case_files(table, recordings_in([folder])), []
    for row, name in enumerate(table.names):
        declared_file(name, paths[name], Declaration.in_row(table, row))
        if table.side[row] < 0 and not table.speakers[row]:
            raise UserError(f"{table.origin} must name the suspect in {name}, in a column speaker.")
        arrival, remarks = read_arrival(study, name, paths[name], (table, row), silent)
        arrivals.append(arrival)
        warn(*remarks, *notice_lines(name, arrival.exhibit.notices))
    return arrivals


def _with_scored_lab(
    document: Document, library: Library, recognisers: list[Recogniser], progress: Progress
) -> Document:
    study, summary = link_folder(document.study, library.places[0], {}, part(progress, 0, 0.1))
    document = document.edited(study)
    notice(*summary)
    for recogniser, step in steps(recognisers, part(progress, 0.1, 1)):
        study, summary = with_scored_system(document.study, library, recogniser, None, step)
        document = document.edited(study)
        notice(*summary)
    return document


def _with_scored_case(
    document: Document, library: Library, network: Network | None, progress: Progress
) -> Document:
    assert document.case
    document = document.edited(
        with_measured_exhibits(document.study, library, document.case, silent)
    )
    assert document.case
    if refusal := why_not_to_score(document.study, document.case, silent):
        if refusal.setting == "band":
            raise UserError(refusal.cause, "ignore_band", refusal.advice)
        raise UserError(refusal.cause, advice="Give it in the case's recordings table.")
    networks = {network.file: network} if network else {}
    study, remarks = with_scored_case(document.study, library, document.case, progress, networks)
    warn(*remarks)
    return document.edited(study)


def _outcome(document: Document, path: Path) -> ComputedCase:
    computed = document.case
    assert computed
    results = []
    for checked in check_cells(document, computed.cells()):
        names = {"questioned": checked.cell.questioned.label, "suspect": checked.cell.suspect.label}
        if isinstance(checked.result, CaseResult):
            results.append(names | case_values(checked.result, list(checked.checks)))
        else:
            results.append(names | {"lr": None, "checks": [], "reason": str(checked.result)})
    applied = dict(computed.copies.recipes) if computed.copies.are_simulated else {}
    for name in applied:
        warn(*(f"{name}: {text}" for text in better_than_lab_texts(document.study, computed, name)))
    recipes = {
        one.name: recipe_values(applied[one.name]) if applied else None
        for one in computed.every_recording()
    }
    return ComputedCase(str(path), plain(results), plain(recipes))


def recipe_values(recipe: Recipe) -> dict[str, Any]:
    return {"text": recipe_text(recipe), **asdict(recipe)}


def copies(
    lab: Place,
    *,
    recordings: Place,
    like: Place,
    side: Side,
    output: Place,
    network: Place | None = None,
    channel: int | None = None,
    tier: str = "",
    label: str = "",
    encoding: str | None = None,
    answers: Mapping[str, str] | None = None,
    progress: Progress = silent,
) -> WrittenCopies:
    """Write copies of one side of the lab that match a file. `channel` to `label` concern that."""
    if side not in SIDES:
        raise UserError(f"The side is {' or '.join(SIDES)}, not {quoted(side)}.")
    options = ImportOptions(encoding=encoding, answer=tuple((answers or {}).items()))
    require_empty(Path(output))
    opened = _network(network, options)
    exhibit = recording_of(open_sound(Path(like)), Part(channel, tier, label))
    study = settled(with_recordings(Study(), recordings_from(Path(recordings), options)))
    study, summary = link_folder(study, _folder(lab), {}, part(progress, 0, 0.1))
    table, files, problems = lab_recordings(study, Library((Path(lab),)), silent)
    sound = LabSound(table, files, Embedder(opened) if opened else None)
    measures = measure_recording(exhibit)
    sources = sources_like(study, sound, {BAND: band_of(measures)}, side)
    recipe = recipe_for(exhibit, sound, sources, study.audio, part(progress, 0.1, 0.6))
    names, skipped = write_copies(
        table, sources, recipe, side, Path(output), part(progress, 0.6, 1)
    )
    notice(*summary)
    warn(*problems, *skipped, *better_than_lab_text(study, measures, side))
    return WrittenCopies(str(output), names, plain(recipe_values(recipe)))
