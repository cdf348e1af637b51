"""Each reported exhibit: what it is, whose voice was compared, and which of its sound counted."""

from collections.abc import Iterator

from workbench.audio.notices import notice_text, original_text
from workbench.core.wording import clock_time, counted, quoted
from workbench.report.blocks import Block, Facts, Heading, Paragraph, Subheading
from workbench.report.case.material import Material
from workbench.report.redaction.pseudonyms import Pseudonyms
from workbench.report.sections import NOT_GIVEN
from workbench.study.model.audio import Linked
from workbench.study.model.exhibit import Exhibit
from workbench.study.model.exhibit_edits import role_of

_ROLES = {"questioned": "Questioned", "known": "Suspect"}


def exhibits_section(material: Material) -> Iterator[Block]:
    case, names = material.case, material.names
    cells = [checked.cell for checked in material.checked_cells]
    reported = dict.fromkeys(
        [name for cell in cells for name in cell.questioned.names]
        + [name for cell in cells for name in cell.suspect.names]
    )
    with_sound = [name for name in reported if case.exhibit(name) or case.audio.find(name)]
    if not with_sound:
        return
    yield Heading("Exhibits")
    yield Paragraph(
        "The examiner decided whose voice is compared. Where two voices are marked at once, "
        "neither counts. Net speech leaves out the pauses. The study holds no sound, and knows "
        "each file by its hash.",
        small=True,
    )
    for name in with_sound:
        exhibit, linked = case.exhibit(name), case.audio.find(name)
        yield Subheading(f"{_ROLES[role_of(case, name) or 'questioned']}: {names.name(name)}")
        if linked and not linked.speech_hash:
            yield Facts(tuple(_of_an_earlier_release(linked, names)))
        elif exhibit:
            yield Facts(tuple(exhibit_facts(exhibit, linked, names)))
            if exhibit.is_declared:
                yield Paragraph(f"Times used: {times_text(exhibit)}.", small=True)
    imported = {system for system, _ in (*case.sources, *case.typed_scores)}
    if any(not material.study.system(system).model for system in imported):
        yield Paragraph(
            "Some scores were imported or typed. The program cannot tell whether they were made "
            "from this very speech.",
            small=True,
        )
    if unused := sum(role_of(case, one.name) is None for one in case.exhibits):
        yield Paragraph(f"In the case, and not compared: {counted(unused, 'file')}.", small=True)


def exhibit_facts(
    exhibit: Exhibit, linked: Linked | None, names: Pseudonyms
) -> Iterator[tuple[str, str]]:
    yield "Reference", names.words(exhibit.reference) or NOT_GIVEN
    yield "Description", names.words(exhibit.description) or NOT_GIVEN
    yield "Voice compared", voice_text(exhibit, names)
    yield "Net speech", _measures_text(linked) if linked else "Not measured."
    if exhibit.notes:
        yield "Listening notes", names.words(exhibit.notes)
    yield "Format", original_text(exhibit.original)
    if exhibit.notices:
        yield "Faults of the file", " ".join(map(notice_text, exhibit.notices))
    yield "SHA-256", _in_halves(exhibit.sha256)
    for of_formants in linked.hashes[1:] if linked else ():
        yield "SHA-256 of corrected formants", _in_halves(of_formants)


def voice_text(exhibit: Exhibit, names: Pseudonyms) -> str:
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


def times_text(exhibit: Exhibit) -> str:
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


def _of_an_earlier_release(linked: Linked, names: Pseudonyms) -> Iterator[tuple[str, str]]:
    part = names.words(linked.part.text())
    yield (
        "Voice compared",
        "Not stated: the release that linked this file did not ask."
        + (f" The part that counts is {part}." if part else ""),
    )
    yield "Net speech", _measures_text(linked)
    yield "SHA-256", _in_halves(linked.hashes[0])
    for beside in linked.hashes[1:]:
        yield "SHA-256 of marks or formants", _in_halves(beside)
