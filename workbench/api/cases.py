"""One case's LR, from a study or from files."""

from dataclasses import dataclass, replace
from pathlib import Path

from workbench.api import loading
from workbench.api.import_choices import FilterOptions, ImportOptions, notice, warn
from workbench.api.loading import Given, with_option
from workbench.charts.tables import to_run_sheet
from workbench.core.errors import Undefined, UserError, attempt
from workbench.core.progress import Progress
from workbench.core.wording import counted, listed, quoted
from workbench.core.writing import write_file
from workbench.scores.source import Source
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.text import clean
from workbench.study.casework.case_recordings import case_summary
from workbench.study.casework.case_result import CaseResult, compute_case
from workbench.study.casework.cross_checks import why_missing
from workbench.study.casework.lab_method import with_lab_default
from workbench.study.casework.lineup_facts import lineups_of
from workbench.study.casework.matching import match
from workbench.study.casework.phrasebook import findings_text
from workbench.study.casework.setup import score_of_pair, set_up
from workbench.study.data.dataset import dataset_of
from workbench.study.data.pairs import pairs_summary
from workbench.study.data.scope import study_scope
from workbench.study.importing.adding_systems import require_usable_scores
from workbench.study.importing.freeze_guesses import is_settled
from workbench.study.methods.method import Method
from workbench.study.methods.registry import METHODS, reportable_methods
from workbench.study.model.case import Case, CaseRecording, block_of
from workbench.study.model.choices import Basis
from workbench.study.model.display_names import conditions_text
from workbench.study.model.edits import unused_name, with_case
from workbench.study.model.study import Study
from workbench.study.storage.document import Document
from workbench.study.storage.recomputing import stored_result

# The names of the recordings on one side.
Block = tuple[str, ...]


def case_methods() -> dict[str, Method]:
    """Give each method that answers a case under its name as an option."""
    return {method.option or method.key: method for method in reportable_methods()}


@dataclass(frozen=True)
class CaseRequest:
    """`case` is a stored case's name, or else the case's files, one for each file of scores."""

    case: tuple[str | Given, ...] = ()
    questioned: Block = ()
    suspect: Block = ()
    case_recordings: Path | InputFile | None = None
    suspect_speaker: str | None = None
    method: str | None = None
    basis: Basis | None = None


def requested_case(
    document: Document, request: CaseRequest, import_options: ImportOptions, filters: FilterOptions
) -> tuple[Study, Case]:
    """Return the study with the case in it. The document itself stays as it is."""
    study, names = (
        document.study,
        (tuple(map(clean, request.questioned)), tuple(map(clean, request.suspect))),
    )
    is_stored = is_settled(study)
    stored = _stored_case(document, tuple(map(str, request.case)), *names) if is_stored else None
    if stored is None and not all(names):
        raise UserError("Name the two recordings.", "recordings")
    unused = unused_name("Case", [one.name for one in study.cases])
    case = stored or with_lab_default(study, Case(unused, CaseRecording(""), CaseRecording("")))
    case = _with_method(
        _with_blocks(case, *names, request.suspect_speaker), request.method, request.basis
    )
    if request.case_recordings:
        case = replace(
            case, recordings=loading.recordings_from(request.case_recordings, import_options)
        )
    if filters.system or not case.system:
        files = 1 if is_stored else len({system.sources[0].file for system in study.systems})
        case = replace(case, system=_leading_system(study, case, filters, files))
    loading.announce(study)
    if request.case and not is_stored:
        paths = tuple(Path(one) if isinstance(one, str) else one for one in request.case)
        case = replace(case, sources=_case_sources(study, paths, import_options))
        require_usable_scores(study, study.system_names, case)
    notice(
        *(
            f"case: {with_option(line)}"
            for line in case_summary(dataset_of(study), case, case.system)
        )
    )
    case = replace(
        case,
        conditions=loading.conditions_from(study, case.conditions, filters),
        unmatched=study_scope(study).matched if filters.no_match else case.unmatched,
        all_pairs=case.all_pairs or filters.all_pairs,
        accepts_linked=case.accepts_linked or ("linked", "accept") in import_options.answers,
    )
    if not (stored and _has_a_result_that_holds(document, stored) and case == stored):
        case = case.under_todays_rules()
    study = with_case(study, stored, case)
    return study, named_case(study, case.name)


def _with_method(case: Case, method: str | None, basis: Basis | None) -> Case:
    chosen = case_methods()[method] if method else METHODS[case.method]
    if basis not in (None, "plain") and not chosen.has_bases:
        warn(f"The method {quoted(chosen.name)} is always plain.")
    return replace(case, method=chosen.key, basis=basis or case.basis)


def _leading_system(study: Study, case: Case, filters: FilterOptions, files: int) -> str:
    """Of several files the first is reported. Of a file's several systems, one must be named."""
    named = [name for name in filters.system if name in study.system_names]
    if METHODS[case.method].fuses or (files > 1 and not named):
        return study.system_names[0]
    return loading.chosen_systems(study, filters, 1)[0]


def _case_sources(
    study: Study, paths: tuple[Given, ...], import_options: ImportOptions
) -> tuple[tuple[str, Source], ...]:
    files = list(dict.fromkeys(system.sources[0].file for system in study.systems))
    if len(paths) != len(files):
        raise UserError("Give --case once for each file of scores, in the same order.")
    stems, sources = [path.stem if isinstance(path, Path) else "" for path in paths], []
    for system in study.systems:
        at = files.index(system.sources[0].file)
        path, stem = paths[at], stems[at]
        if stem != system.name and {stem, system.name} <= {*stems} & {*study.system_names}:
            raise UserError(f"{path} is in the place of the {system.name} file. Keep one order.")
        sources.append((system.name, loading.companion_source(study, path, import_options, system)))
    return tuple(sources)


def _has_a_result_that_holds(document: Document, case: Case) -> bool:
    """Warn of a stored result that does not."""
    if not document.results.of(document.study, case):
        return False
    result = attempt(stored_result, document.study, case, document.results)
    if isinstance(result, Undefined):
        warn(f"Warning: {result.cause}")
    return not isinstance(result, Undefined)


def _stored_case(
    document: Document, names: tuple[str, ...], questioned: Block, suspect: Block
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


def _has(blocks: tuple[CaseRecording, ...], names: Block) -> bool:
    return any(name in block.names for block in blocks for name in names)


def named_case(study: Study, name: str) -> Case:
    if case := study.case(name):
        return case
    names = listed([quoted(case.name) for case in study.cases], 20) or "none"
    raise UserError(f"The study has no case {quoted(name)}. It has {names}.")


def _with_blocks(case: Case, questioned: Block, suspect: Block, speaker: str | None) -> Case:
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


def _side(blocks: tuple[CaseRecording, ...], names: Block) -> list[CaseRecording]:
    if not names or set(names) == set(blocks[0].names):
        return list(blocks)
    held = {one.name: one for block in blocks for one in block.members}
    wanted = block_of([held.get(name, CaseRecording(name)) for name in names])
    if len(held) == 1:
        return [wanted]
    return [wanted, *(one for name, one in held.items() if name not in names)]


def computed_case(study: Study, case: Case, to_run: Path | None, progress: Progress) -> CaseResult:
    try:
        setup = set_up(study, case)
    except Undefined:
        # A mistyped name has no speaker and no conditions either, but that is not the cause.
        score_of_pair(study, case, 0, case.system).required()
        raise
    notice(
        f"Conditions: {conditions_text(setup.scope.conditions)}.",
        match(study, case).held_out_text(),
        *pairs_summary(setup.scope),
    )
    if to_run:
        sheet = to_run_sheet([setup])
        write_file(to_run, sheet.csv())
        notice(f"{to_run} lists {counted(len(sheet), 'comparison')} to run.")
    result = compute_case(setup, progress=progress)
    warn(*(f"Warning: {findings_text([one])}" for one in setup.warnings + setup.mismatches))
    if missing := [name for lineup in lineups_of(result.reported)[:1] for name in lineup.missing]:
        warn(f"Left the line-up for want of a score: {listed(missing, 10)}.")
    notice(*why_missing(result))
    return result
