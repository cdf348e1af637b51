"""The instruction, the propositions and the recordings."""

import re
from collections.abc import Iterator

from workbench.report.blocks import Block, Facts, Paragraph, Subheading, Table
from workbench.report.statement.findings import column_name
from workbench.report.statement.writing import Writing
from workbench.scores.identifying import measure_in
from workbench.scores.vocabulary import header_word, is_matched_header
from workbench.study.model.case import CaseRecording

_DAMAGE = ("cut_short", "damaged", "format_changes")
_NET_SPEECH = re.compile("(net)?speech(duration|length|time)?(?P<unit>s|secs?|seconds)?")


def instruction_and_propositions(writing: Writing) -> Iterator[Block]:
    words = writing.words
    notes = {
        "instruction": "instruction",
        "same": "same_proposition",
        "different": "different_proposition",
        "population": "population",
    }
    yield Subheading(words("case.heading"))
    yield Facts(
        tuple((words(f"case.{label}"), writing.note(name)) for label, name in notes.items())
    )


def recordings(writing: Writing) -> Iterator[Block]:
    material, words = writing.material, writing.words
    speakers = dict.fromkeys(material.questioned, words("recordings.unknown"))
    for block in material.suspects:
        name = material.speaker(block)
        speakers[block] = words(f"recordings.{'' if name else 'unnamed_'}suspect", suspect=name)
    rows = tuple(
        (
            "\n".join(dict.fromkeys((writing.recording(one.name), material.names.name(one.name)))),
            speaker,
            _description(writing, one),
            _voice(writing, one.name),
            _net_speech(writing, one),
        )
        for block, speaker in speakers.items()
        for one in block.members
    )
    titles = ("recording", "speaker", "description", "voice", "speech")
    yield Subheading(words("recordings.heading"))
    yield Table(
        tuple(words(f"recordings.{title}") for title in titles),
        rows,
        (1.55, 1.6, 1.9, 1.95, 1.2),
        small=True,
    )
    for name in ("questioned_conditions", "suspect_conditions"):
        if material.note(name):
            yield Paragraph(writing.note(name), lead=words(f"recordings.{name}"))
    notes = [
        words("recordings.combined", recordings=words.listed(map(writing.recording, block.names)))
        for block in speakers
        if block.joined
    ]
    names = [name for block in speakers for name in block.names]
    if damaged := [writing.recording(name) for name in names if _is_damaged(writing, name)]:
        notes.append(words("recordings.damaged", recordings=words.listed(damaged)))
    if not all(material.sound(name) or material.case.exhibit(name) for name in names):
        notes.append(words("recordings.no_sound"))
    if material.has_imported_scores and any(map(material.sound, names)):
        notes.append(words("recordings.imported"))
    if notes:
        yield Paragraph(" ".join(notes))


def _is_damaged(writing: Writing, name: str) -> bool:
    file = writing.material.case.exhibit(name) or writing.material.sound(name)
    return file is not None and any(notice.kind in _DAMAGE for notice in file.notices)


def _description(writing: Writing, recording: CaseRecording) -> str:
    material = writing.material
    if (exhibit := material.case.exhibit(recording.name)) and exhibit.description:
        return writing.typed(material.names.words(exhibit.description))
    conditions = (
        f"{column_name(writing, column)}: {value}"
        for column, value in material.values(recording).items()
        if is_matched_header(column)
    )
    return writing.typed("; ".join(conditions))


def _voice(writing: Writing, name: str) -> str:
    material, words = writing.material, writing.words
    exhibit, sound = material.case.exhibit(name), material.sound(name)
    if exhibit and exhibit.is_declared and (sound is None or sound.speech_hash):
        label, channel = "" if exhibit.has_one_voice else exhibit.compared, exhibit.channel
        voice = words("recordings.one_voice")
    else:
        label, channel = (sound.part.label, sound.part.channel) if sound else ("", None)
        voice = words("recordings.not_recorded")
    if label:
        voice = words("recordings.marked_voice", voice=material.names.words(label))
    return f"{voice}. {words('recordings.channel', channel=str(channel))}" if channel else voice


def _net_speech(writing: Writing, recording: CaseRecording) -> str:
    material, words = writing.material, writing.words
    if sound := material.sound(recording.name):
        return _seconds(writing, sound.measures.speech)
    for column, value in material.values(recording).items():
        if (header := _NET_SPEECH.fullmatch(header_word(column))) and (given := measure_in(value)):
            number, unit = given
            is_in_seconds = unit == "s" or (header["unit"] and not unit)
            amount = _seconds(writing, number) if is_in_seconds else value
            return words("recordings.as_given", amount=amount)
    return words("recordings.not_measured")


def _seconds(writing: Writing, seconds: float) -> str:
    number = f"{seconds:.1f}" if seconds < 10 else f"{seconds:,.0f}"
    return writing.words("numbers.seconds", number=writing.words.number(number))
