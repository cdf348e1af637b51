"""Turning files and choices into a study's systems, for the window and the command line alike."""

from collections.abc import Collection
from dataclasses import replace
from itertools import combinations

from workbench.core.errors import InputError
from workbench.core.wording import quoted
from workbench.scores import roles
from workbench.scores.embeddings.named_rows import embedding_rows
from workbench.scores.embeddings.packing import unpacked
from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.proposing import propose_scale
from workbench.scores.recordings import Recordings
from workbench.scores.rows import Rows
from workbench.scores.score_table import have_same_scores
from workbench.scores.source import SCALE_NAMES, Meaning, Scale, Source
from workbench.scores.source_parser import read_source, with_roles
from workbench.scores.vocabulary import SCORE, SPLIT, is_known_header, role_of
from workbench.study.casework.case_recordings import case_table
from workbench.study.data.dataset import dataset_of
from workbench.study.model.case import Case
from workbench.study.model.edits import unused_name
from workbench.study.model.study import Study, System


def part_names(parsed_files: ParsedFiles, source: Source) -> list[str]:
    source = with_roles(parsed_files, source)
    return list(roles.parts(parsed_files.table(source), source.roles))


def proposed_scale(parsed_files: ParsedFiles, source: Source) -> Scale:
    source = with_roles(parsed_files, source)
    return propose_scale(
        parsed_files.table(source), source.roles, source.part or part_names(parsed_files, source)[0]
    )


def systems_in(
    parsed_files: ParsedFiles,
    source: Source,
    meaning: Meaning,
    scale: Scale | None,
    taken: Collection[str],
) -> list[System]:
    """Return a system for the source's part, or for every part. `scale` outranks the headers."""
    source, parts = with_roles(parsed_files, source), part_names(parsed_files, source)
    systems: list[System] = []
    for part in [source.part] if source.part and len(parts) > 1 else parts:
        of_part = replace(source, part=part)
        name = unused_name(part or source.file.stem, [*taken, *(system.name for system in systems)])
        systems.append(
            System(
                name,
                (of_part,),
                replace(meaning, scale=scale or proposed_scale(parsed_files, of_part)),
            )
        )
    return systems


def part_for(parsed_files: ParsedFiles, system: System, source: Source) -> Source:
    """From a file of several systems, take the part that has this system's name."""
    parts = part_names(parsed_files, source)
    named = next((name for name in (system.sources[0].part, system.name) if name in parts), "")
    return replace(with_roles(parsed_files, source), part=source.part or named)


def further_source(
    parsed_files: ParsedFiles, system: System, source: Source, others: Collection[str] = ()
) -> Source:
    """Take a system's part of a further file, unless that says it is of another system or scale."""
    source = part_for(parsed_files, system, source)
    first = system.sources[0]
    its_names = {system.name, first.part, *_names_given(parsed_files, first)}
    given = _names_given(parsed_files, source)
    if source.file.stem in others:
        given.append(source.file.stem)
    for name in given:
        if name not in its_names and not source.part and (first.part or name in others):
            raise InputError(
                f"{source.file.name} seems to hold scores of {quoted(name)}, not of "
                f"{quoted(system.name)}. Choose the right file or system, or correct the name.",
                "system",
            )
    stated = proposed_scale(parsed_files, source)
    if stated not in ("raw", system.meaning.scale, proposed_scale(parsed_files, first)):
        raise InputError(
            f"The header of {source.file.name} says {SCALE_NAMES[stated]}, and {system.name} is "
            f"read as {SCALE_NAMES[system.meaning.scale]}. Export both on one scale."
        )
    return source


def _names_given(parsed_files: ParsedFiles, source: Source) -> list[str]:
    """Return what a file of one system calls it, in a column of its own or over its scores."""
    table, chosen = parsed_files.table(source), with_roles(parsed_files, source).roles
    if (
        table.header is None
        or source.holds_embeddings
        or chosen == roles.MATRIX_ROLES
        or len(part_names(parsed_files, source)) > 1
    ):
        return []
    names = []
    for at, (title, role) in enumerate(zip(table.header, chosen, strict=True)):
        if SPLIT in (role, role_of(title)):
            names += table.sample(at, 1)
        elif role == SCORE and not is_known_header(title):
            names.append(title)
    return names


def require_usable_scores(study: Study, added: Collection[str], case: Case | None = None) -> None:
    """Refuse scores that are all equal, or that another system has too: the lab's, or a case's."""
    dataset = dataset_of(study)
    for name in added:
        for table in [case_table(dataset, case, name)] if case else dataset.tables[name]:
            if table and table.all_equal:
                raise InputError(
                    f"{table.all_equal[0]}: all scores of {name} are equal, so they tell no "
                    "speakers apart. Check which column holds the scores, or export them again. "
                    "If they are formulas, recalculate and save the file in a spreadsheet program."
                )
    tables = {
        name: case_table(dataset, case, name) if case else dataset.tables[name][0]
        for name in study.system_names
    }
    for one, other in combinations(study.system_names, 2):
        if (one in added or other in added) and have_same_scores(tables[one], tables[other]):
            raise InputError(
                f"{one} and {other} would have the very same scores. One system entered twice "
                "agrees with itself, and proves nothing. Choose the other system's own file."
            )


def first_look(
    parsed_files: ParsedFiles, source: Source, meaning: Meaning, recordings: Recordings | None
) -> Rows:
    """Read a file without a question, to see what it is for."""
    if source.holds_embeddings:
        return embedding_rows((source,), next(iter(unpacked(source.file).by_model)))[0]
    return read_source(parsed_files, source, meaning, recordings, for_case=True, asking=False)[0]
