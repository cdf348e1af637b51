"""The validation report: the lab's methods on the lab's data, against the lab's criteria."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress, part, silent
from workbench.report import explanations, sections
from workbench.report.blocks import Block, Bullets, Front, Heading, Paragraph, Report
from workbench.report.redaction.pseudonyms import Naming, Pseudonyms
from workbench.report.validation.judgement import criteria_history, opening
from workbench.report.validation.results import by_condition, first_of_each_system, plots, results
from workbench.report.validation.verdicts import has_failed
from workbench.study.data.scope import Scope, study_scope
from workbench.study.methods.registry import method_of
from workbench.study.model.study import Study
from workbench.study.storage.document import Document
from workbench.study.validation.congruence import raw_congruence
from workbench.study.validation.criteria import chosen_rows, judged, was_concluded_on
from workbench.study.validation.splits import Split
from workbench.study.validation.validation_table import validation_table


def validation_report(
    document: Document,
    *,
    split: Split | None = None,
    naming: Naming | None = None,
    progress: Progress = silent,
) -> Report:
    study, details = document.study, document.study.validation
    if not study.systems:
        raise Undefined("The study has no scores to validate.")
    scope, names = study_scope(study), Pseudonyms(document, (), naming)
    chosen = chosen_rows(study, part(progress, 0, 0.2))
    default = validation_table(study, scope, progress=part(progress, 0.2, 0.6))
    rows = list({row.output: row for row in (*default, *chosen) if not row.group}.values())
    is_concluded = bool(chosen and details.conclusion) and was_concluded_on(
        details, judged(study.limits, chosen)
    )
    blocks = [
        *opening(study, chosen, rows, names, is_concluded=is_concluded),
        Heading("Systems and data"),
        *sections.systems_section(study, names),
        *sections.set_section(study, scope, names),
        *sections.imports_section(study, names),
        *results(scope, rows, names),
    ]
    if split:
        blocks += by_condition(
            scope, split, chosen or first_of_each_system(rows), names, part(progress, 0.6, 1)
        )
    blocks += [
        *plots(chosen or rows),
        *_congruence(study, scope),
        *criteria_history(document, names),
        Heading("Limits"),
        Bullets(explanations.limits(method_of(row.output) for row in chosen or rows)),
        *sections.references_section(),
        *sections.files_section(replace(study, cases=()), document.report_fingerprint, names),
    ]
    given = {
        "its choice of methods": chosen,
        "a conclusion on these results": is_concluded,
        "the scope": details.scope,
        "the author and the approver": details.author and details.approver,
    }
    lacking = next((what for what, is_given in given.items() if not is_given), "")
    fingerprint = f"fingerprint {document.report_fingerprint}"
    front = Front(
        title="Validation report",
        subtitle=sections.subtitle(),
        running_title=" · ".join(filter(None, ("Validation report", details.number, fingerprint))),
        notice=sections.page_notice(
            document,
            lacking and f"DRAFT: the lab has yet to give {lacking}",
            "A chosen method FAILED its criteria" if has_failed(study.limits, chosen) else "",
        ),
    )
    return Report(front, blocks, study.letterhead, is_draft=bool(lacking))


def _congruence(study: Study, scope: Scope) -> Iterator[Block]:
    first, *others = study.system_names
    agreements = [attempt(raw_congruence, scope, first, other) for other in others]
    if drawable := [one for one in agreements if not isinstance(one, Undefined)]:
        yield Heading("Congruence")
        yield Paragraph(explanations.CONGRUENCE)
        for one in drawable:
            yield from sections.congruence_section(one)
