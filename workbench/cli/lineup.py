from dataclasses import replace
from pathlib import Path

import click

from workbench.charts.lineup import lr_by_rank_chart
from workbench.charts.printing import export
from workbench.charts.tables import to_run_sheet
from workbench.cli import loading
from workbench.cli.case_output import print_case_json, print_case_tables
from workbench.cli.options import PATH, Choosing, Reading, basis_option, plot_option, score_options
from workbench.cli.output import notice, progress_bar
from workbench.core.errors import Undefined, UserError
from workbench.core.wording import counted, listed, quoted
from workbench.core.writing import write_file
from workbench.scores.source import RecordingsSource, Source
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.text import clean
from workbench.study.casework.case_result import CaseResult, compute_case
from workbench.study.casework.case_scores import case_scores
from workbench.study.casework.checks.listing import run_checks
from workbench.study.casework.cross_checks import why_missing
from workbench.study.casework.lineup_facts import lineups_of
from workbench.study.casework.matching import match
from workbench.study.casework.recordings import case_summary
from workbench.study.casework.setup import set_up
from workbench.study.data.dataset import dataset_of
from workbench.study.data.scope import study_scope
from workbench.study.importing.systems import require_distinct
from workbench.study.methods.linear import FUSION, LINEAR
from workbench.study.methods.lineup import LINEUP, LINEUP_MEASURED, LINEUP_PUBLISHED
from workbench.study.methods.registry import METHODS
from workbench.study.model.case import Case, CaseRecording, block_of
from workbench.study.model.choices import Basis
from workbench.study.model.edits import unused_name, with_case
from workbench.study.model.names import conditions_text
from workbench.study.model.study import Study
from workbench.study.record import file
from workbench.study.record.document import Document
from workbench.study.record.recomputing import stored_result

Names = tuple[str, ...]
_METHODS = {
    "default": LINEUP,
    "published": LINEUP_PUBLISHED,
    "measured": LINEUP_MEASURED,
    "linear": LINEAR,
    "fusion": FUSION,
}


@click.command()
@click.argument("scores", nargs=-1, required=True, type=PATH)
@click.option(
    "--case",
    multiple=True,
    metavar="FILE",
    help="The case's scores, once for each SCORES. With a study: the case's name.",
)
@click.option(
    "--questioned",
    multiple=True,
    metavar="NAME",
    help="The questioned recording. Repeat it to declare several to be of one speaker.",
)
@click.option(
    "--suspect",
    multiple=True,
    metavar="NAME",
    help="The suspect's recording. Repeat it to combine several.",
)
@click.option("--case-recordings", type=PATH, help="The case's own recordings table.")
@click.option("--suspect-speaker", metavar="NAME", help="The suspect, if no file names them.")
@click.option("--method", type=click.Choice(list(_METHODS)), help="By default, the line-up.")
@basis_option
@click.option("--to-run", type=PATH, help="Write the comparisons still to run, as CSV.")
@plot_option
@score_options
def lineup(
    scores: tuple[Path, ...],
    case: tuple[str, ...],
    questioned: tuple[str, ...],
    suspect: tuple[str, ...],
    case_recordings: Path | None,
    suspect_speaker: str | None,
    method: str | None,
    basis: Basis | None,
    to_run: Path | None,
    plot: Path | None,
    reading: Reading,
    choosing: Choosing,
    as_json: bool,
) -> None:
    """Give a case's likelihood ratio, with its checks."""
    document, is_study = loading.load(scores, reading, choosing), file.is_study(scores[0])
    study, names = document.study, (tuple(map(clean, questioned)), tuple(map(clean, suspect)))
    stored = _stored_case(document, case, *names) if is_study else None
    if stored is None and not all(names):
        raise UserError("Name the two recordings with --questioned and --suspect.")
    unused = unused_name("Case", [one.name for one in study.cases])
    own = stored or Case(unused, CaseRecording(""), CaseRecording(""))
    own = _with_method(_with_blocks(own, *names, suspect_speaker), method, basis)
    if case_recordings:
        own = replace(own, recordings=RecordingsSource(InputFile.read(case_recordings)))
    if choosing.system or not own.system:
        own = replace(own, system=_leading_system(study, own, choosing, len(scores)))
    loading.announce(study)
    if case and not is_study:
        own = replace(own, sources=_case_sources(study, case, reading))
        require_distinct(study, study.system_names, own)
    notice(*(f"case: {line}" for line in case_summary(dataset_of(study), own, own.system)))
    own = replace(
        own,
        conditions=loading.conditions_from(study, own.conditions, choosing),
        unmatched=study_scope(study).matched if choosing.no_match else own.unmatched,
    )
    if stored:
        _warn_of_stored_result(document, stored)
    study = with_case(study, stored, own)
    own = named_case(study, own.name)
    result = _computed(study, own, to_run)
    checks = run_checks(study, own, result, document.past(own))
    if plot:
        lineups = lineups_of(result.reported) or [result.lineup()]
        notice(export(lr_by_rank_chart(lineups, result.lineup_method.name), plot))
    (print_case_json if as_json else print_case_tables)(result, checks)


def _with_method(case: Case, method: str | None, basis: Basis | None) -> Case:
    chosen = _METHODS[method] if method else METHODS[case.method]
    if not method and not chosen.uses_foils:
        notice(f"The study reports {quoted(chosen.name)}. This is the line-up: see --method.")
        chosen = LINEUP
    if basis not in (None, "plain") and not chosen.has_bases:
        notice(f"The method {quoted(chosen.name)} is always plain.")
    return replace(case, method=chosen.key, basis=basis or case.basis)


def _leading_system(study: Study, case: Case, choosing: Choosing, files: int) -> str:
    """Of several files the first is reported. Of a file's several systems, one must be named."""
    named = [name for name in choosing.system if name in study.system_names]
    if METHODS[case.method].fuses or (files > 1 and not named):
        return study.system_names[0]
    return loading.chosen_systems(study, choosing, 1)[0]


def _case_sources(
    study: Study, paths: tuple[str, ...], reading: Reading
) -> tuple[tuple[str, Source], ...]:
    files = list(dict.fromkeys(system.sources[0].file for system in study.systems))
    if len(paths) != len(files):
        raise UserError("Give --case once for each file of scores, in the same order.")
    stems, sources = [Path(path).stem for path in paths], []
    for system in study.systems:
        path = Path(paths[files.index(system.sources[0].file)])
        if path.stem != system.name and {path.stem, system.name} <= {*stems} & {
            *study.system_names
        }:
            raise UserError(f"{path} is in the place of the {system.name} file. Keep one order.")
        sources.append(
            (system.name, loading.companion_source(study.parsed.reader, path, reading, system))
        )
    return tuple(sources)


def _warn_of_stored_result(document: Document, case: Case) -> None:
    if document.results.of(document.study, case):
        try:
            stored_result(document.study, case, document.results)
        except Undefined as reason:
            notice(f"Warning: {reason.cause}")


def _stored_case(
    document: Document, names: tuple[str, ...], questioned: Names, suspect: Names
) -> Case | None:
    """Return the stored cell that has the named recordings, or comes nearest."""
    study = document.study
    if len(names) > 1:
        raise UserError("With a study, --case names one of its cases.")
    if names:
        case: Case | None = named_case(study, names[0])
    elif questioned:
        fitting = [one for one in study.cases if _has(one.all_questioned, questioned)]
        case = min(fitting, key=lambda one: not _has(one.all_suspects, suspect), default=None)
    else:
        case = document.case
    if case is None:
        return None
    for option, blocks, given in (
        ("--questioned", case.all_questioned, questioned),
        ("--suspect", case.all_suspects, suspect),
    ):
        if len(blocks) > 1 and not given:
            labels = listed([block.label for block in blocks], 20)
            raise UserError(f"{case.name} has several results. Choose with {option}: {labels}.")
    return case.cell(next(iter(questioned), ""), next(iter(suspect), ""))


def _has(blocks: tuple[CaseRecording, ...], names: Names) -> bool:
    return any(name in block.names for block in blocks for name in names)


def named_case(study: Study, name: str) -> Case:
    if case := study.case(name):
        return case
    names = listed([quoted(case.name) for case in study.cases], 20) or "none"
    raise UserError(f"The study has no case {quoted(name)}. It has {names}.")


def _with_blocks(case: Case, questioned: Names, suspect: Names, speaker: str | None) -> Case:
    """Return the cell of the named recordings. The case's other recordings stay in it."""
    sides = _side(case.all_questioned, questioned), _side(case.all_suspects, suspect)
    if speaker:
        sides[1][0] = block_of([replace(one, speaker=speaker) for one in sides[1][0].members])
    cell = case.with_recordings(*sides)
    same_pair = (cell.questioned.names, cell.suspect.names) == (
        case.questioned.names,
        case.suspect.names,
    )
    return cell if same_pair else replace(cell, typed_scores=())


def _side(blocks: tuple[CaseRecording, ...], names: Names) -> list[CaseRecording]:
    if not names or set(names) == set(blocks[0].names):
        return list(blocks)
    held = {one.name: one for block in blocks for one in block.members}
    wanted = block_of([held.get(name, CaseRecording(name)) for name in names])
    if len(held) == 1:
        return [wanted]
    return [wanted, *(one for name, one in held.items() if name not in names)]


def _computed(study: Study, case: Case, to_run: Path | None) -> CaseResult:
    try:
        setup = set_up(study, case)
    except Undefined:
        # A mistyped name has no speaker and no conditions either, but that is not the cause.
        case_scores(dataset_of(study), case, case.system).required()
        raise
    notice(
        f"Conditions: {conditions_text(setup.scope.conditions)}.",
        match(study, case).held_out_text(),
    )
    if to_run:
        sheet = to_run_sheet([setup])
        write_file(to_run, sheet.csv())
        notice(f"{to_run} lists {counted(len(sheet), 'comparison')} to run.")
    with progress_bar() as progress:
        result = compute_case(setup, progress=progress)
    notice(*(f"Warning: {warning}" for warning in setup.warnings + setup.mismatches))
    if missing := [name for own in lineups_of(result.reported)[:1] for name in own.missing]:
        notice(f"Left the line-up for want of a score: {listed(missing, 10)}.")
    notice(*why_missing(result))
    return result
