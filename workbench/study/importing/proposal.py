"""What a newly chosen file probably is, and what it is probably for."""

from dataclasses import replace
from typing import Literal

from workbench.core.errors import UserError
from workbench.scores import vocabulary
from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.proposing import propose_roles
from workbench.scores.source import Meaning, Source
from workbench.scores.speaker_labels import fields
from workbench.scores.tables.files import InputFile
from workbench.scores.vocabulary import JUDGEMENT, KNOWN, LABEL, SCORE
from workbench.study.data.dataset import dataset_of
from workbench.study.importing.adding_systems import first_look, part_names, proposed_scale
from workbench.study.importing.case_material import are_case_scores
from workbench.study.importing.plan import ImportPlan
from workbench.study.model.edits import unused_name
from workbench.study.model.study import Study


def kind_of(parsed_files: ParsedFiles, file: InputFile) -> Literal["scores", "recordings", "key"]:
    """Anything in doubt counts as scores, whose dialog explains what is wrong with a file."""
    try:
        table = parsed_files.tables.read(file)
    except UserError:
        return "scores"
    proposed = propose_roles(table)
    if table.header is None:
        if LABEL in propose_roles(table, key=True) and not {SCORE, LABEL} <= set(proposed):
            return "key"
        is_utt2spk = len(proposed) == 2 and all(len(set(table.sample(at))) > 2 for at in (0, 1))
        if (
            is_utt2spk
            and len(set(table.sample(0))) < len(table.sample(0))
            and SCORE not in proposed
        ):
            return "key"  # the same-speaker pairs alone
        return "recordings" if is_utt2spk and SCORE not in proposed else "scores"
    if KNOWN in proposed:
        has_scores = SCORE in proposed or JUDGEMENT in proposed
        return "key" if LABEL in proposed and not has_scores else "scores"
    words = set(map(vocabulary.header_word, table.header))
    describes = words & {*vocabulary.SPEAKER_HEADERS, *vocabulary.MATCHED_HEADERS}
    return "recordings" if describes and words & {*vocabulary.RECORDING_HEADERS} else "scores"


def first_plan(study: Study, source: Source, active_case: str | None) -> ImportPlan:
    """Propose what to do with a file. Whatever is wrong with it shows in the preview."""
    parsed_files, stem = study.parsed.files, source.file.stem
    named = stem if stem in study.system_names else ""
    plan = ImportPlan(
        source,
        name=unused_name(stem, study.system_names),
        system=named,
        recordings=study.recordings,
    )
    try:
        scale = proposed_scale(parsed_files, source)
        if not study.systems:
            return replace(plan, meaning=Meaning(scale))
        rule = study.systems[-1].meaning  # systems in one study usually name recordings alike
        plan = replace(plan, meaning=replace(rule, scale=scale, lower_is_same=None))
        first_part = replace(source, part=part_names(parsed_files, source)[0])
        rows = first_look(parsed_files, first_part, Meaning(), None)
    except UserError:
        return plan
    alike = [
        one.name
        for one in study.systems
        if one.sources[0].holds_embeddings == source.holds_embeddings
    ]
    only = alike[0] if len(alike) == 1 else ""
    if not alike or not are_case_scores(dataset_of(study), rows):
        # The same name again is more likely a correction than a second system.
        return replace(plan, purpose="validation") if named else plan
    fitting = [
        case.name
        for case in study.cases
        if any(name in rows.names for block in case.all_questioned for name in block.names)
    ]
    case = active_case if active_case in fitting else next(iter(fitting), None)
    in_name = [
        name for name in study.system_names if name.casefold() in map(str.casefold, fields(stem))
    ]
    system = named or only or (in_name[0] if len(in_name) == 1 else "")
    return replace(plan, purpose="case", case=case, system=system)
