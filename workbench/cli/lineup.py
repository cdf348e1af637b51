from dataclasses import asdict, replace
from pathlib import Path

import click

from workbench.charts.lineup import lr_by_rank_chart
from workbench.charts.printing import export
from workbench.charts.tables import to_run_sheet
from workbench.cli import loading
from workbench.cli.options import PATH, Choosing, Reading, plot_option, score_options
from workbench.cli.output import notice, print_json, print_table, progress_bar
from workbench.core.errors import Undefined, UserError
from workbench.core.wording import counted, listed, lr_text, quoted
from workbench.core.writing import write_file
from workbench.scores.tables.text import clean
from workbench.stats.foils import BiasCheck
from workbench.study.casework.case_result import CaseResult, compute_case
from workbench.study.casework.case_scores import case_scores
from workbench.study.casework.checks import STATUS_NAMES, run_checks
from workbench.study.casework.cross_checks import cross_checks, why_missing
from workbench.study.casework.matching import match
from workbench.study.casework.recordings import case_summary
from workbench.study.casework.setup import set_up
from workbench.study.data.dataset import dataset_of
from workbench.study.data.scope import study_scope
from workbench.study.methods.case_lineup import Lineup, lineup_facts, rank_text
from workbench.study.methods.linear import FUSION, LINEAR
from workbench.study.methods.lineup import LINEUP, LINEUP_MEASURED, LINEUP_PUBLISHED
from workbench.study.methods.registry import METHODS, output_name
from workbench.study.model.edits import with_case
from workbench.study.model.names import conditions_text
from workbench.study.model.study import Case, CaseRecording, Output, Study
from workbench.study.record import file
from workbench.study.record.document import Document

_METHODS = {"default": LINEUP, "published": LINEUP_PUBLISHED, "measured": LINEUP_MEASURED}


@click.command()
@click.argument("scores", type=PATH)
@click.option("--case", metavar="FILE", help="The case's scores. With a study: the case's name.")
@click.option("--questioned", metavar="NAME", help="The questioned recording.")
@click.option("--suspect", metavar="NAME", help="The suspect's recording.")
@click.option("--suspect-speaker", metavar="NAME", help="The suspect, if no file names them.")
@click.option("--method", type=click.Choice(list(_METHODS)), help="The line-up method.")
@click.option("--to-run", type=PATH, help="Write the comparisons still to run, as CSV.")
@plot_option
@score_options
def lineup(
    scores: Path,
    case: str | None,
    questioned: str | None,
    suspect: str | None,
    suspect_speaker: str | None,
    method: str | None,
    to_run: Path | None,
    plot: Path | None,
    reading: Reading,
    choosing: Choosing,
    as_json: bool,
) -> None:
    """Turn a suspect's rank among foils into a likelihood ratio."""
    document = loading.load([scores], reading, choosing)
    study, names = document.study, (clean(questioned or ""), clean(suspect or ""))
    stored = _stored_case(document, case, *names) if file.is_study(scores) else None
    if stored is None and not all(names):
        raise UserError("Name the two recordings with --questioned and --suspect.")
    own = stored or Case("Case", CaseRecording(names[0]), CaseRecording(names[1]))
    if choosing.system or not own.system:
        own = replace(own, system=loading.chosen_systems(study, choosing, 1)[0])
    loading.announce(study)
    if case and not file.is_study(scores):
        source = loading.companion_source(
            study.parsed.reader, Path(case), reading, study.system(own.system)
        )
        own = replace(own, sources=((own.system, source),))
    notice(*(f"case: {line}" for line in case_summary(dataset_of(study), own, own.system)))
    recordings = _named(own.questioned, names[0]), _named(own.suspect, names[1], suspect_speaker)
    same_pair = [one.name for one in recordings] == [own.questioned.name, own.suspect.name]
    own = replace(
        own,
        questioned=recordings[0],
        suspect=recordings[1],
        typed_scores=own.typed_scores if same_pair else (),
        conditions=loading.conditions_from(study, own.conditions, choosing),
        unmatched=study_scope(study).matched if choosing.no_match else own.unmatched,
    )
    if method:
        own = replace(own, method=_METHODS[method].key)
    elif not METHODS[own.method].uses_foils:
        own = replace(own, method=LINEUP.key)
    result = _computed(with_case(study, stored, own), own, to_run)
    if plot:
        export(lr_by_rank_chart(result.lineup(), result.method.name), plot)
    (_print_json if as_json else _print_tables)(result, result.lineup())


def _stored_case(
    document: Document, name: str | None, questioned: str, suspect: str
) -> Case | None:
    study = document.study
    if name:
        return named_case(study, name)
    if not questioned:
        return document.case
    fitting = [case for case in study.cases if case.questioned.name == questioned]
    return min(fitting, key=lambda case: case.suspect.name != suspect, default=None)


def named_case(study: Study, name: str) -> Case:
    if case := study.case(name):
        return case
    names = listed([quoted(case.name) for case in study.cases], 20) or "none"
    raise UserError(f"The study has no case {quoted(name)}. It has {names}.")


def _named(recording: CaseRecording, name: str, speaker: str | None = None) -> CaseRecording:
    recording = recording if name in ("", recording.name) else CaseRecording(name)
    return replace(recording, speaker=speaker or recording.speaker)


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
        sheet = to_run_sheet(setup)
        write_file(to_run, sheet.csv())
        notice(f"{to_run} lists {counted(len(sheet), 'comparison')} to run.")
    with progress_bar() as progress:
        result = compute_case(setup, progress=progress)
    notice(*(f"Warning: {warning}" for warning in setup.warnings + setup.mismatches))
    if missing := result.lineup().missing:
        notice(f"Left the line-up for want of a score: {listed(missing, 10)}.")
    notice(*why_missing(result))
    return result


def _print_json(result: CaseResult, lineup: Lineup) -> None:
    setup, bias = result.setup, lineup.bias
    linear = result.outcomes.get(Output(LINEAR.key, (lineup.system,)))
    measured = result.outcomes.get(Output(LINEUP_MEASURED.key, (lineup.system,)))
    fused = next(
        (own for output, own in result.outcomes.items() if output.method == FUSION.key), None
    )
    fairness: dict[str, object] = dict.fromkeys(("first", "lineups", "expected", "bias_found"))
    fairness |= (
        asdict(bias) | {"bias_found": bias.bias_found}
        if isinstance(bias, BiasCheck)
        else {"reason": str(bias)}
    )
    print_json(
        {
            "system": lineup.system,
            "method": setup.reported.method,
            "conditions": conditions_text(setup.scope.conditions),
            "score": lineup.suspect_score,
            "size": lineup.size,
            "rank": lineup.rank,
            "ties": lineup.ties,
            "lr": result.lr,
            "interval": result.interval,
            "limited": lineup.is_limited(),
            "lr_without_one_foil": lineup.without_one_foil(),
            "two_outcomes": asdict(lineup.two_outcomes()),
            "lr_measured": measured and measured.lr,
            "linear_lr": linear and linear.lr,
            "linear_lr_unbounded": linear and linear.unbounded,
            "elub": linear and linear.bounds,
            "fused_lr": fused and fused.lr,
            "fairness": fairness,
            "warnings": setup.warnings + setup.mismatches,
            "checks": [asdict(check) for check in run_checks(result)],
            "lr_by_rank": lineup.lr_by_rank,
            "foils": lineup.foils,
            "foils_without_score": lineup.missing,
        }
    )


def _print_tables(result: CaseResult, lineup: Lineup) -> None:
    facts = {
        "Reported": output_name(result.setup.reported),
        "Conditions": conditions_text(result.setup.scope.conditions),
        "Line-up": rank_text(lineup),
        "Likelihood ratio": " ".join(
            [f"{lr_text(result.lr)}.", result.sentence(), *result.qualifiers()]
        ),
    }
    print_table(None, (facts | lineup_facts(lineup)).items())
    print_table(*cross_checks(result))
    checks = [
        (check.title, STATUS_NAMES[check.status], check.finding) for check in run_checks(result)
    ]
    print_table(("Check", "Outcome", "Finding"), checks)
