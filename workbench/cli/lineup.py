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
from workbench.scores.text import clean
from workbench.stats.foils import BiasCheck
from workbench.study import file
from workbench.study.case_result import CaseResult, compute_case
from workbench.study.checks import STATUS_NAMES, run_checks
from workbench.study.document import Document
from workbench.study.edits import with_case
from workbench.study.linear import LinearLr
from workbench.study.lineup import Lineup, lineup_facts, rank_text
from workbench.study.matching import case_summary, match
from workbench.study.model import Case, CaseRecording, Method, Output, Study
from workbench.study.names import conditions_text, output_name
from workbench.study.outputs import is_lineup
from workbench.study.scope import study_scope
from workbench.study.setup import require_score, set_up

_METHODS: dict[str, Method] = {
    "default": "lineup",
    "published": "lineup_published",
    "measured": "lineup_measured",
}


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
        source = loading.companion_source(Path(case), reading, study.inputs.system(own.system))
        own = replace(own, sources=((own.system, source),))
    notice(*(f"case: {line}" for line in case_summary(study.inputs, own, own.system)))
    recordings = _named(own.questioned, names[0]), _named(own.suspect, names[1], suspect_speaker)
    same_pair = [one.name for one in recordings] == [own.questioned.name, own.suspect.name]
    own = replace(
        own,
        questioned=recordings[0],
        suspect=recordings[1],
        typed_scores=own.typed_scores if same_pair else (),
        conditions=loading.conditions_from(study, own.conditions, choosing),
        unmatched=study_scope(study).matched if choosing.no_match else own.unmatched,
        method=_METHODS[method] if method else own.method if is_lineup(own.method) else "lineup",
    )
    result = _computed(with_case(study, stored, own), own, to_run)
    assert isinstance(result.lineup, Lineup)
    if plot:
        export(lr_by_rank_chart(result.lineup, own.method), plot)
    (_print_json if as_json else _print_tables)(result, result.lineup)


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
        require_score(study.inputs, case, case.system)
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
    if isinstance(result.lineup, Lineup) and (missing := result.lineup.missing):
        notice(f"Left the line-up for want of a score: {listed(missing, 10)}.")
    notice(*result.reasons())
    return result


def _print_json(result: CaseResult, lineup: Lineup) -> None:
    setup, method, bias = result.setup, result.lineup_method, lineup.bias
    linear = result.linear[Output("linear", (lineup.system,))]
    fairness: dict[str, object] = dict.fromkeys(("first", "lineups", "expected", "bias_found"))
    fairness |= (
        asdict(bias) | {"bias_found": bias.bias_found}
        if isinstance(bias, BiasCheck)
        else {"reason": str(bias)}
    )
    linear_values = (
        (linear.lr, linear.unbounded, linear.bounds)
        if isinstance(linear, LinearLr)
        else (None,) * 3
    )
    print_json(
        {
            "system": lineup.system,
            "method": method,
            "conditions": conditions_text(setup.scope.conditions),
            "score": lineup.suspect_score,
            "size": lineup.size,
            "rank": lineup.rank,
            "ties": lineup.ties,
            "lr": result.lr,
            "interval": _or_none(result.interval),
            "limited": method == "lineup" and lineup.is_limited(),
            "lr_without_one_foil": lineup.without_one_foil(method),
            "two_outcomes": asdict(lineup.two_outcomes()),
            "lr_measured": _or_none(result.lrs[Output("lineup_measured", (lineup.system,))]),
            **dict(zip(("linear_lr", "linear_lr_unbounded", "elub"), linear_values, strict=True)),
            "fused_lr": setup.fusion and _or_none(result.lrs[setup.fusion]),
            "fairness": fairness,
            "warnings": setup.warnings + setup.mismatches,
            "checks": [asdict(check) for check in run_checks(result)],
            "lr_by_rank": lineup.lr_by_rank(method),
            "foils": lineup.foils,
            "foils_without_score": lineup.missing,
        }
    )


def _or_none(value: object) -> object:
    return None if isinstance(value, Undefined) else value


def _print_tables(result: CaseResult, lineup: Lineup) -> None:
    facts = {
        "Reported": output_name(result.setup.reported),
        "Conditions": conditions_text(result.setup.scope.conditions),
        "Line-up": rank_text(lineup),
        "Likelihood ratio": " ".join(
            [f"{lr_text(result.lr)}.", result.sentence(), *result.qualifiers()]
        ),
    }
    print_table(None, (facts | lineup_facts(lineup, result.lineup_method)).items())
    print_table(*result.cross_checks())
    checks = [
        (check.title, STATUS_NAMES[check.status], check.finding) for check in run_checks(result)
    ]
    print_table(("Check", "Outcome", "Finding"), checks)
