"""Each reported exhibit: what it is, whose voice was compared, and which of its sound counted."""

from collections.abc import Iterator

from workbench.audio.notices import notice_text, original_text
from workbench.audio.recipes.recipe import recipe_text
from workbench.core.wording import clock_time, counted, listed, quoted
from workbench.report.blocks import Block, Facts, Heading, Paragraph, Subheading, Table
from workbench.report.case.material import Material
from workbench.report.redaction.pseudonyms import Pseudonyms
from workbench.report.sections import NOT_GIVEN
from workbench.study.casework.sound.on_copies import better_than_lab_texts
from workbench.study.model.audio import MEASURED, Linked
from workbench.study.model.case import CaseRecording
from workbench.study.model.exhibit import Exhibit
from workbench.study.model.exhibit_edits import role_of


def exhibits_section(material: Material) -> Iterator[Block]:
    case, names = material.case, material.names
    roles = dict.fromkeys(material.questioned, "Questioned")
    for block in material.suspects:
        roles[block] = f"Known, of {material.speaker(block) or 'the suspect'}"
    recordings = {member: role for block, role in roles.items() for member in block.members}
    with_sound = [one for one in recordings if case.exhibit(one.name) or material.sound(one.name)]
    yield Heading("Exhibits")
    if with_sound:
        yield Paragraph(_about_the_sound(material), small=True)
    for recording in with_sound:
        exhibit, linked = case.exhibit(recording.name), material.sound(recording.name)
        facts = [("Conditions", _conditions(material, recording))]
        if exhibit:
            facts += _exhibit_facts(exhibit, linked, names)
            facts += _recipe_facts(material, exhibit.name)
        elif linked:
            facts += _of_a_linked_file(linked, names)
        yield Subheading(f"{recordings[recording]}: {names.name(recording.name)}")
        yield Facts(tuple(facts))
        if exhibit and exhibit.is_declared and (linked is None or linked.speech_hash):
            yield Paragraph(f"Times used: {_times_text(exhibit)}.", small=True)
    if rows := tuple(
        (names.name(one.name), role, _conditions(material, one))
        for one, role in recordings.items()
        if one not in with_sound
    ):
        yield Paragraph(
            "The study has no sound of these recordings. So it cannot give their hashes, their "
            "codecs or the times that were scored."
        )
        yield Table(("Recording", "Role", "Conditions, as given"), rows, (1.5, 1.5, 3), small=True)
    if unused := sum(role_of(case, one.name) is None for one in case.exhibits):
        yield Paragraph(f"In the case, and not compared: {counted(unused, 'file')}.", small=True)


def _about_the_sound(material: Material) -> str:
    text = (
        "Where two voices are marked at once, neither counts. Net speech leaves out the pauses. "
        "The study holds no sound, and knows each file by its hash."
    )
    if material.case.copies.are_simulated:
        systems = listed([system for system, _ in material.case.copies.scores])
        text += (
            f" For {systems}, foils, validation and training use copies of the lab's recordings. "
            "They simulate only what the recipes below add. Where a recipe is wrong or leaves "
            "something out, they understate or overstate the evidence."
        )
    if material.has_imported_scores:
        text += (
            " Some scores were imported or typed. The program cannot tell whether they were made "
            "from this very speech."
        )
    return text


def _conditions(material: Material, recording: CaseRecording) -> str:
    values = material.values(recording).items()
    given = (f"{column}: {value}" for column, value in values if column not in MEASURED)
    return "; ".join(given) or NOT_GIVEN


def _exhibit_facts(
    exhibit: Exhibit, linked: Linked | None, names: Pseudonyms
) -> Iterator[tuple[str, str]]:
    yield "Reference", names.words(exhibit.reference) or NOT_GIVEN
    yield "Description", names.words(exhibit.description) or NOT_GIVEN
    if linked and not linked.speech_hash:
        yield "Voice compared", _undeclared_voice(linked, names)
    else:
        yield "Voice compared", _voice_text(exhibit, names)
    yield "Net speech", _measures_text(linked) if linked else "Not measured."
    if exhibit.notes:
        yield "Listening notes", names.words(exhibit.notes)
    yield "Format", original_text(exhibit.original)
    if exhibit.notices:
        yield "Faults of the file", " ".join(map(notice_text, exhibit.notices))
    yield "SHA-256", _in_halves(exhibit.sha256)
    for of_formants in linked.hashes[1:] if linked else ():
        yield "SHA-256 of corrected formants", _in_halves(of_formants)


def _recipe_facts(material: Material, exhibit: str) -> Iterator[tuple[str, str]]:
    case, examination = material.case, material.case.examination(exhibit)
    recipe = dict(case.copies.recipes).get(exhibit)
    if not (case.copies.are_simulated and recipe and examination):
        return
    sentences = [f"The lab's recordings were copied with {recipe_text(recipe)}."]
    if examination.recipe != examination.proposed:
        sentences.append(
            f"The examiner changed the proposal, which was {recipe_text(examination.proposed)}."
        )
    if recipe != examination.recipe:
        sentences.append("It shares the harder recipe of a similar exhibit.")
    yield "Recipe", " ".join(sentences + better_than_lab_texts(material.study, case, exhibit))


def _voice_text(exhibit: Exhibit, names: Pseudonyms) -> str:
    if not exhibit.is_declared:
        return "Not chosen yet."
    where = f"channel {exhibit.channel}" if exhibit.channel else "the recording"
    if exhibit.has_one_voice:
        return f"The examiner declares that {where} has one voice throughout."
    others = len(exhibit.marked_voices) - 1
    rest = f"{counted(others, 'other voice')} and all that is unmarked" if others else "the rest"
    return (
        f"The voice that the examiner marked as {quoted(names.words(exhibit.compared))} in "
        f"{where}. Left out: {rest}."
    )


def _times_text(exhibit: Exhibit) -> str:
    stretches = exhibit.times_used or ((0, exhibit.seconds),)
    return ", ".join(f"{clock_time(start, 2)}–{clock_time(end, 2)}" for start, end in stretches)


def _measures_text(linked: Linked) -> str:
    measures = linked.measures
    return (
        f"{measures.speech:,g} s, with an SNR of {measures.snr:g} dB and a bandwidth of "
        f"{measures.bandwidth:,g} Hz"
    )


def _in_halves(sha256: str) -> str:
    """A whole hash is too long for a line."""
    return f"{sha256[:32]} {sha256[32:]}"


def _undeclared_voice(linked: Linked, names: Pseudonyms) -> str:
    """A lab's recording, or one that an earlier release linked, has no declared voice."""
    part = names.words(linked.part.text())
    return "Not stated." + (f" The part that counts is {part}." if part else "")


def _of_a_linked_file(linked: Linked, names: Pseudonyms) -> Iterator[tuple[str, str]]:
    yield "Voice compared", _undeclared_voice(linked, names)
    if linked.original:
        yield "Format", original_text(linked.original)
    yield "Net speech", _measures_text(linked)
    yield "SHA-256", _in_halves(linked.hashes[0])
    for beside in linked.hashes[1:]:
        yield "SHA-256 of marks or formants", _in_halves(beside)
