"""The commands that write, report on and verify whole studies."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import get_args

import click

from workbench.api.cases import named_case
from workbench.api.import_choices import notice, split_of
from workbench.cli.options import PATH, json_option
from workbench.cli.output import print_json, print_table, progress_bar
from workbench.core.errors import UserError
from workbench.core.progress import part
from workbench.report.case.report import ReportPart, case_report
from workbench.report.certificate import certificate
from workbench.report.output_formats import missing_fonts, require_report_name, write_report
from workbench.report.redaction.pseudonyms import Naming, Pseudonyms
from workbench.report.statement.wording import LANGUAGES
from workbench.report.validation.report import validation_report
from workbench.study.example import selfcheck as reference
from workbench.study.example.study import write_example
from workbench.study.history.chain import WHAT_IT_PROVES
from workbench.study.model.case import Case
from workbench.study.storage import file
from workbench.study.storage import verify as verification
from workbench.study.storage.checked_cells import cells_of
from workbench.study.storage.document import Document


def _wrote(path: Path, as_json: bool) -> None:
    if as_json:
        print_json({"written": str(path)})
    else:
        click.echo(f"Wrote {path}")


@click.command()
@click.argument("folder", type=PATH)
@json_option
def example(folder: Path, as_json: bool) -> None:
    """Write the example's score files, and its study with the cases computed."""
    with progress_bar() as progress:
        path = write_example(folder, progress)
    _wrote(path, as_json)


@click.command()
@click.argument("study", type=PATH)
@click.option("--case", metavar="NAME", help="The case to report. By default, the active one.")
@click.option(
    "--suspect", metavar="NAME", help="Report this suspect alone: a speaker or a recording."
)
@click.option(
    "--part",
    "report_part",
    type=click.Choice(get_args(ReportPart)),
    help="The statement for the court, the annex, or both (the default).",
)
@click.option(
    "--language", type=click.Choice(list(LANGUAGES)), help="The statement's. By default, en."
)
@click.option("--validation", is_flag=True, help="Write the validation report.")
@click.option(
    "--by", metavar="COLUMN[=A,B,C]", help="Also validate each value, or each band, apart."
)
@click.option("--real-names", is_flag=True, help="Name foil and validation speakers.")
@click.option("-o", "--output", required=True, type=PATH, help="A .pdf or .docx file.")
@json_option
def report(
    study: Path,
    case: str | None,
    suspect: str | None,
    report_part: ReportPart | None,
    language: str | None,
    validation: bool,
    by: str | None,
    real_names: bool,
    output: Path,
    as_json: bool,
) -> None:
    """Write a case report or a validation report."""
    require_report_name(output)
    if (validation and (case or suspect or report_part or language)) or (by and not validation):
        raise UserError(
            "--case, --suspect, --part and --language are for a case report, and --by for "
            "--validation."
        )
    document = file.open_study(study)
    with progress_bar() as progress:
        step = part(progress, 0, 0.7)
        if validation:
            _show_places(document, [], real_names)
            content = validation_report(
                document, split=split_of(by), naming=Naming(real_names), progress=step
            )
        elif chosen_case := named_case(document.study, case) if case else document.case:
            _show_places(document, cells_of(document.study, chosen_case, suspect or ""), real_names)
            content = case_report(
                document,
                chosen_case,
                suspect=suspect or "",
                part=report_part or "both",
                language=language or "en",
                naming=Naming(real_names),
                progress=step,
            )
        else:
            raise UserError("The study has no active case. Use --case NAME or --validation.")
        write_report(content, output, part(progress, 0.7, 1))
    notice(missing_fonts(content, output))
    if content.is_draft:
        notice("The report is a draft, as its pages say. Complete it in the window.")
    _wrote(output, as_json)


def _show_places(document: Document, cells: list[Case], real_names: bool) -> None:
    for place in [] if real_names else Pseudonyms(document, cells).places:
        verdict = "Replaced" if place.replaced else "May be a name, and is kept"
        notice(f"{verdict}. {place.description}")


@click.command()
@click.argument("study", type=PATH)
@click.option("--fingerprint", metavar="TEXT", help="Also check a report's fingerprint.")
@click.option(
    "--sound", multiple=True, type=PATH, metavar="FOLDER", help="Check the sound files in it too."
)
@json_option
def verify(study: Path, fingerprint: str | None, sound: tuple[Path, ...], as_json: bool) -> None:
    """Check a study's hashes, history and sound, and recompute its stored results."""
    if absent := [folder for folder in sound if not folder.is_dir()]:
        raise UserError(f"{absent[0]} is not a folder.")
    with progress_bar() as progress:
        verified = verification.verify(
            study, progress, fingerprint=fingerprint, places=lambda _: sound
        )
    if as_json:
        print_json({"verified": not verified.differences, **asdict(verified)})
    else:
        click.echo("\n".join([verified.summary(), *verified.lines()]))
    notice(WHAT_IT_PROVES)
    sys.exit(1 if verified.differences else 0)


@click.command()
@click.option("-o", "--output", type=PATH, help="Write a certificate, as .pdf or .docx.")
@json_option
def selfcheck(output: Path | None, as_json: bool) -> None:
    """Recompute the reference values on this machine."""
    if output:
        require_report_name(output)
    with progress_bar() as progress:
        groups = reference.selfcheck(progress)
    failures = [value for group in groups for value in group.failures]
    if output:
        write_report(certificate(groups), output)
        notice(f"Wrote {output}")
    if as_json:
        total = sum(len(group.values) for group in groups)
        print_json(
            {"passed": not failures, "values": total, "failures": list(map(asdict, failures))}
        )
    else:
        print_table(
            ("Reference values", "Reproduced"), [(group.title, group.tally) for group in groups]
        )
        for value in failures:
            click.echo(
                f"{value.name}: expected {value.expected:.8g}, computed {value.computed:.8g}"
            )
        click.echo(reference.selfcheck_summary(groups))
    sys.exit(1 if failures else 0)
