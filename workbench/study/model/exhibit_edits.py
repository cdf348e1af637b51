"""Edits of a case's exhibits. Scores belong to their sound, so a change of sound ends them."""

from collections.abc import Mapping
from dataclasses import replace

from workbench.audio.recipes.recipe import Recipe
from workbench.study.model.audio import Linked
from workbench.study.model.case import Case, CaseRecording, block_of
from workbench.study.model.choices import SIDES, Side
from workbench.study.model.copies import Copies
from workbench.study.model.edits import swapped_in, without
from workbench.study.model.exhibit import Exhibit
from workbench.study.model.study import Study

_Blocks = list[list[CaseRecording]]


def file_hash(study: Study, case: Case, name: str) -> str:
    """Return the hash of a recording's file, which may have been linked with the lab's, or none."""
    if exhibit := case.exhibit(name):
        return exhibit.sha256
    linked = case.audio.find(name) or study.audio.find(name)
    return linked.hashes[0] if linked else ""


def with_exhibit(study: Study, case: Case, new: Exhibit) -> Case:
    """Add an exhibit, or put it in the place of the one of its name."""
    old, linked = case.exhibit(new.name), case.audio.find(new.name)
    is_swapped = file_hash(study, case, new.name) not in ("", new.sha256)
    case = replace(case, exhibits=swapped_in(case.exhibits, old, new))
    if is_swapped:
        return without_sound(case, new.name)
    if linked is None or linked.speech_hash == new.speech_hash:
        return case
    if _was_read_whole(linked, new):
        return replace(_without_own_scores(study, case), audio=without_sound(case, new.name).audio)
    return without_sound(case, new.name)


def _was_read_whole(linked: Linked, exhibit: Exhibit) -> bool:
    """Format 2 linked a file with no word on its voices. Declaring one voice changes no sound."""
    is_alike = (linked.hashes, linked.part.channel) == ((exhibit.sha256,), exhibit.channel)
    return not linked.speech_hash and exhibit.has_one_voice and is_alike


def without_sound(case: Case, name: str) -> Case:
    """Drop a recording's measures, and the case's scores: any file of them may rest on it."""
    others = [one.name for one in case.audio.recordings if one.name != name]
    return replace(
        case, audio=case.audio.keeping(others), sources=(), typed_scores=(), copies=Copies()
    )


def without_exhibit(case: Case, exhibit: Exhibit) -> Case:
    if case.audio.find(exhibit.name):
        case = without_sound(case, exhibit.name)
    return with_role(replace(case, exhibits=without(case.exhibits, exhibit)), exhibit.name, None)


def _sides(case: Case, apart_from: str = "") -> dict[Side, _Blocks]:
    return {
        side: [
            [one for one in block.members if one.name not in ("", apart_from)] for block in blocks
        ]
        for side, blocks in zip(SIDES, (case.all_questioned, case.all_suspects), strict=True)
    }


def _with_sides(case: Case, sides: dict[Side, _Blocks]) -> Case:
    """A side that has no recording yet holds one without a name."""
    questioned, suspects = (
        [block_of(members) for members in sides[side] if members] or [CaseRecording("")]
        for side in SIDES
    )
    return case.with_recordings(questioned, suspects)


def role_of(case: Case, name: str) -> Side | None:
    for side, blocks in _sides(case).items():
        if any(one.name == name for members in blocks for one in members):
            return side
    return None


def with_role(case: Case, name: str, side: Side | None, combined_with: str = "") -> Case:
    """Put a recording on a side, alone or in another's block. With no side, it is not compared."""
    recording, sides = case.recording(name) or CaseRecording(name), _sides(case, name)
    if side == "questioned" and role_of(case, name) == "known":
        recording = replace(recording, speaker="")  # the suspect's name would prejudge it
    if side:
        blocks = [block for block in sides[side] if combined_with in (one.name for one in block)]
        if blocks:
            blocks[0].append(recording)
        else:
            sides[side].append([recording])
    return _with_sides(case, sides)


def with_recording(case: Case, new: CaseRecording) -> Case:
    """Set the speaker and the conditions of a recording that has a role."""
    return _with_sides(
        case,
        {
            side: [[new if one.name == new.name else one for one in block] for block in blocks]
            for side, blocks in _sides(case).items()
        },
    )


def with_recipes(study: Study, case: Case, recipes: Mapping[str, Recipe] | None) -> Case:
    """Set some exhibits' recipes, or with None do without copies. Either ends our own scores."""
    later = replace(case, without_copies=recipes is None)
    for name, recipe in (recipes or {}).items():
        if (linked := case.audio.find(name)) and linked.examination:
            changed = replace(linked, examination=replace(linked.examination, recipe=recipe))
            later = replace(later, audio=later.audio.replacing(changed))
    return case if later == case else _without_own_scores(study, later)


def with_ceiling(study: Study, case: Case, ceiling: int) -> Case:
    later = replace(case, ceiling=ceiling)
    has_formants = case.copies.profiles is not None
    return _without_own_scores(study, later) if has_formants and later != case else later


def _without_own_scores(study: Study, case: Case) -> Case:
    imported = tuple(pair for pair in case.sources if not study.system(pair[0]).model)
    return replace(case, sources=imported, copies=Copies())
