"""Turning files and choices into a study's systems, for the window and the command line alike."""

from collections.abc import Collection
from dataclasses import replace

from workbench.core.errors import InputError
from workbench.core.wording import quoted
from workbench.scores import roles
from workbench.scores.source import SCALE_NAMES, Meaning, Scale, Source
from workbench.scores.table import Table, read_table
from workbench.scores.vocabulary import SCORE, SPLIT, is_known_header, role_of
from workbench.study.edits import unused_name
from workbench.study.model import System


def table_of(source: Source) -> Table:
    return read_table(source.file, source.sheet)


def with_roles(source: Source) -> Source:
    """Fix the proposed roles, so that a later release reads a saved study in the same way."""
    return replace(source, roles=source.roles or roles.propose_roles(table_of(source)))


def part_names(source: Source) -> list[str]:
    source = with_roles(source)
    return list(roles.parts(table_of(source), source.roles))


def proposed_scale(source: Source) -> Scale:
    source = with_roles(source)
    return roles.propose_scale(table_of(source), source.roles, source.part or part_names(source)[0])


def systems_in(
    source: Source, meaning: Meaning, scale: Scale | None, taken: Collection[str]
) -> list[System]:
    """Return a system for the source's part, or for every part. `scale` outranks the headers."""
    source, parts = with_roles(source), part_names(source)
    systems: list[System] = []
    for part in [source.part] if source.part and len(parts) > 1 else parts:
        own = replace(source, part=part)
        name = unused_name(part or source.file.stem, [*taken, *(system.name for system in systems)])
        systems.append(System(name, (own,), replace(meaning, scale=scale or proposed_scale(own))))
    return systems


def part_for(system: System, source: Source) -> Source:
    """From a file of several systems, take the part that has this system's name."""
    parts = part_names(source)
    named = next((own for own in (system.sources[0].part, system.name) if own in parts), "")
    return replace(with_roles(source), part=source.part or named)


def require_same_system(system: System, source: Source, others: Collection[str] = ()) -> None:
    """Refuse a further file that says it is of another system, or on another scale."""
    first = system.sources[0]
    own = {system.name, first.part, *_names_given(first)}
    for name in _names_given(source) + [source.file.stem] * (source.file.stem in others):
        if name not in own and not source.part and (first.part or name in others):
            raise InputError(
                f"{source.file.name} seems to hold scores of {quoted(name)}, not of "
                f"{quoted(system.name)}. Choose the right file or system, or correct the name."
            )
    stated = proposed_scale(source)
    if stated not in ("raw", system.meaning.scale, proposed_scale(first)):
        raise InputError(
            f"The header of {source.file.name} says {SCALE_NAMES[stated]}, and {system.name} is "
            f"read as {SCALE_NAMES[system.meaning.scale]}. Export both on one scale."
        )


def _names_given(source: Source) -> list[str]:
    """Return what a file of one system calls it, in a column of its own or over its scores."""
    table, chosen = table_of(source), with_roles(source).roles
    if table.header is None or chosen == roles.MATRIX_ROLES or len(part_names(source)) > 1:
        return []
    names = []
    for at, (title, role) in enumerate(zip(table.header, chosen, strict=True)):
        if SPLIT in (role, role_of(title)):
            names += table.sample(at, 1)
        elif role == SCORE and not is_known_header(title):
            names.append(title)
    return names
