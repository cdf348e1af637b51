"""What the Exhibits view shows of a case's sound files."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from workbench.audio.companions import companions_of
from workbench.audio.decoding import SoundFile
from workbench.audio.pauses import net_speech
from workbench.audio.phonetics.voice_tracks import VoiceTracks, voice_tracks
from workbench.audio.pictures import Picture, picture
from workbench.audio.recording import NoSpeech, Recording, Stretches, Unusable, merged, outside
from workbench.audio.speech import FEWEST_SECONDS, cues_of
from workbench.core.errors import Undefined, UserError, attempt
from workbench.core.progress import Progress, steps
from workbench.core.wording import counted, quoted
from workbench.study.casework.case_recordings import describe
from workbench.study.casework.sound.case_analysis import analysis_of_pair
from workbench.study.casework.sound.whose_voice import require_declared
from workbench.study.data.scope import study_scope
from workbench.study.model.audio import BAND
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.choices import Side
from workbench.study.model.edits import unused_name
from workbench.study.model.exhibit import Exhibit
from workbench.study.model.exhibit_edits import role_of, without_exhibit
from workbench.study.model.study import Study

ROLE_NAMES: dict[Side, str] = {"questioned": "Questioned", "known": "Suspect's"}
NOT_COMPARED = "Not compared"
_VOICES_OFFERED = 2
_SHORTEST_REMAINDER = 0.1


@dataclass(frozen=True)
class ExhibitLine:
    name: str
    state: str
    is_ready: bool


def exhibit_lines(case: Case, unopened: Collection[str]) -> list[ExhibitLine]:
    """`unopened` are the hashes of the exhibits whose files were found changed or gone."""
    lines = []
    for exhibit in case.exhibits:
        role = role_of(case, exhibit.name)
        opens = exhibit.sha256 not in unopened
        remark = _whose_voice(exhibit) if opens else "cannot be opened"
        state = f"{ROLE_NAMES[role] if role else NOT_COMPARED} · {remark}"
        lines.append(ExhibitLine(exhibit.name, state, bool(role and opens and exhibit.is_declared)))
    return lines


def _whose_voice(exhibit: Exhibit) -> str:
    if not exhibit.is_declared:
        return "which channel?" if exhibit.lacks_channel else "whose voice?"
    if exhibit.has_one_voice:
        return f"all of channel {exhibit.channel}" if exhibit.channel else "one voice"
    return quoted(exhibit.compared)


def why_no_exhibits(case: Case | None) -> UserError:
    if case and case.audio:
        return UserError(
            f"An earlier release linked the sound of {case.name}, and did not ask whose voice is "
            "compared. Its scores and any stored LR stay until you choose the voices.",
            "earlier_sound",
        )
    return UserError(
        f"Drop {f'the sound files of {case.name}' if case else 'a case’s sound files'} on this "
        "window, to hear them and to say whose voice is compared.",
        "no_exhibits",
    )


def what_comes_next(study: Study, case: Case) -> tuple[str, bool]:
    """Say what the case needs, and whether it can be scored."""
    names = [one.name for one in case.every_recording()]
    if isinstance(reason := attempt(require_declared, case, names), Undefined):
        return str(reason), False
    if not study.systems:
        return "The exhibits are ready. The lab's recordings have no scores yet.", False
    unused = sum(exhibit.name not in names for exhibit in case.exhibits)
    is_measured = all(case.audio.find(name) for name in names if case.exhibit(name))
    text = "To change the foils or the method, go to Line-up before you score."
    if is_measured and case.has_scores:
        text = "If you change what is compared, the case must be scored again."
    elif case.has_scores:
        text = "Not every exhibit is scored yet."
    return (f"{NOT_COMPARED}: {counted(unused, 'exhibit')}. " if unused else "") + text, True


def removal_question(case: Case, exhibit: Exhibit) -> str:
    """Ask only if work would go with the exhibit."""
    later = without_exhibit(case, exhibit)
    costs = {
        "Its marks go with it.": exhibit.marks,
        "What you wrote about it goes with it.": (
            exhibit.reference or exhibit.description or exhibit.notes
        ),
        "The case loses all its scores, and must be scored again.": (
            case.has_scores and not later.has_scores
        ),
    }
    said = " ".join(cost for cost, applies in costs.items() if applies)
    return f"Remove {exhibit.name}? {said}" if said else ""


@dataclass(frozen=True)
class Known:
    """What the study's files say of an exhibit, and the lab's `options` in each matched column."""

    speaker: str = ""
    values: dict[str, str] = field(default_factory=dict)
    options: dict[str, list[str]] = field(default_factory=dict)


def known_of(study: Study, case: Case, name: str, progress: Progress) -> Known:
    scope = study_scope(study, progress)
    columns = scope.catalogue.columns
    described = describe(scope.dataset, case, CaseRecording(name))
    matched = [column for column in columns if column in (*scope.matched, BAND)]
    values = described.values | {BAND: described.values.get(BAND) or "unmeasured"}
    options = {column: columns[column].values for column in matched}
    return Known(next(iter(described.speakers), ""), values, options)


def voice_names(exhibit: Exhibit, count: int = _VOICES_OFFERED) -> list[str]:
    """Name the exhibit's voices, and further ones that wait for their first mark."""
    names = [voice.name for voice in exhibit.voices]
    while len(names) < count:
        names.append(unused_name(f"Voice {len(names) + 1}", names))
    return names


def with_voices(exhibit: Exhibit, count: int) -> Exhibit:
    for name in voice_names(exhibit, count)[len(exhibit.voices) :]:
        exhibit = exhibit.with_voice(name, ())
    return exhibit


def still_unmarked(exhibit: Exhibit, stretches: Stretches) -> Stretches:
    left = outside(stretches, merged(times for one in exhibit.voices for times in one.stretches))
    return tuple((start, end) for start, end in left if end - start >= _SHORTEST_REMAINDER)


def _channels(sound: SoundFile) -> list[Recording]:
    return [Recording(sound.path.name, sound, at) for at in range(sound.distinct_channels)]


def channel_pictures(
    sound: SoundFile, start: float, stop: float, progress: Progress
) -> list[Picture]:
    return [picture(one, start, stop, step) for one, step in steps(_channels(sound), progress)]


def read_every_channel(sound: SoundFile, progress: Progress) -> None:
    for recording, step in steps(_channels(sound), progress):
        cues_of(recording, step)


def net_speech_texts(recordings: Sequence[Recording | None], progress: Progress) -> list[str]:
    texts = []
    for recording, step in steps(recordings, progress):
        try:
            texts.append(f"{net_speech(recording, step):,.1f} s" if recording else "")
        except NoSpeech:
            texts.append(f"under {FEWEST_SECONDS:g} s")
        except Unusable:  # scoring says why
            texts.append("")
    return texts


def exhibit_tracks(
    study: Study, case: Case, recording: Recording, start: float, stop: float, progress: Progress
) -> VoiceTracks | None:
    """Take the analysis that a comparison of the exhibit will, as far as that is known by now."""
    name = recording.name
    is_known = role_of(case, name) == "known"
    pair = (case.questioned.name, name) if is_known else (name, case.suspect.name or name)
    analysis = analysis_of_pair(study, case, *pair)
    if not analysis.is_narrow and not case.audio.find(name):
        analysis = replace(analysis, is_narrow=None)
    sound = recording.sound
    corrected = companions_of(sound.path).tracks if isinstance(sound, SoundFile) else None
    return voice_tracks(
        replace(recording, analysis=analysis, tracks=corrected), start, stop, progress
    )
