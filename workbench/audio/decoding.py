"""A sound file of any format, decoded once to count its samples and then read from any place.

No header is trusted, and no decoded sound is written anywhere. A short file stays in memory. Of a
long one only a landmark for each second does, from which decoding can start again.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from workbench.audio.container import opened, stated_seconds, wav_sizes
from workbench.audio.notices import Notice, Original
from workbench.audio.recording import Unusable
from workbench.core.memory import Memory
from workbench.core.progress import Progress, silent
from workbench.stats.arrays import FloatArray

if TYPE_CHECKING:
    from av import AudioFrame, AudioStream, Packet
    from av.container import InputContainer

LOWEST_RATE = 6000
_MOST_SAMPLES_HELD = 1 << 22
_BATCH = 1 << 16
_OPUS_RATES = (8000, 12_000, 16_000, 24_000, 48_000)
# Codecs pad their last frame, and containers round their times.
_SLACK_SECONDS = 0.5
_WITHOUT_AN_INDEX = ("mp3", "aac", "ac3", "eac3", "amr")
# With other codecs, FFmpeg gives the frames near a change of format the wrong rate.
_CHANGING_CLEANLY = ("mp3", "aac")
# Programs pack its bits in either order, and the wrong one decodes as loud noise.
_G721 = "@\0\0\0"
_TAGS = (b"ID3", b"TAG", b"APETAG")
_JOINED = "Ask for the recordings as separate files."


class _Landmark(NamedTuple):
    """A packet's place in the file, its time stamp, and the samples decoded up to its end."""

    position: int
    stamp: int
    decoded: int


@dataclass(frozen=True)
class SoundFile:
    """`distinct_channels` is 1 if all channels are alike."""

    path: Path
    original: Original
    frames: int
    distinct_channels: int
    notices: tuple[Notice, ...]
    _held: FloatArray | None = field(compare=False, repr=False)
    _landmarks: list[_Landmark] = field(compare=False, repr=False)
    memory: Memory = field(default_factory=Memory, compare=False, repr=False)

    @property
    def rate(self) -> int:
        return self.original.rate

    @property
    def samples_held(self) -> int:
        """A long file holds none, but what is remembered of its frames takes room too."""
        return _MOST_SAMPLES_HELD // 4 if self._held is None else self._held.size

    def read(self, channel: int, start: int, stop: int) -> Iterator[FloatArray]:
        if self._held is not None:
            yield self._held[start:stop, channel]
            return
        with _naming_faults(self.path):
            for at, block in self._blocks_from(start):
                if at + len(block) > start:
                    # A mono stretch of a stereo file is on both channels.
                    yield block[max(start - at, 0) : stop - at, min(channel, block.shape[1] - 1)]
                if at + len(block) >= stop:
                    return
        raise Unusable(f"{self.path.name} has changed while it was open.", advice="Open it again.")

    def _blocks_from(self, start: int) -> Iterator[tuple[int, FloatArray]]:
        """Yield blocks with their first sample's number, beginning at `start` or before."""
        with opened(self.path) as container:
            stream = container.streams.audio[0]
            step = max(stream.rate // self.rate, 1)
            # The margin lets the resampler settle.
            before = (start - self.rate // 50) * step
            wanted = bisect_right(self._landmarks, before, key=attrgetter("decoded")) - 1
            for earlier in (wanted - 1, wanted - 10):
                if earlier >= 1 and (packets := self._after(container, earlier, wanted)):
                    decoded = self._landmarks[wanted].decoded
                    blocks = _blocks(_frames(packets), self.rate, skip=-decoded % step)
                    yield from _numbered(blocks, -(-decoded // step))
                    return
        with opened(self.path) as container:
            yield from _numbered(_blocks(_frames(container.demux(audio=0)), self.rate), 0)

    def _after(
        self, container: "InputContainer", earlier: int, wanted: int
    ) -> Iterator["Packet"] | None:
        """Return the packets after one landmark, with the decoder run in from an earlier one.

        Seeking is only roughly right in many formats, so it counts only if it leads to that packet.
        """
        import av

        stream, origin = container.streams.audio[0], self._landmarks[earlier]
        goal, run_in = self._landmarks[wanted].position, 0
        with suppress(av.FFmpegError):
            if container.format.name in _WITHOUT_AN_INDEX:
                container.seek(origin.position, unsupported_byte_offset=True)
            else:
                container.seek(origin.stamp, stream=stream)
            packets = container.demux(stream)
            for packet in packets:
                samples = sum(frame.samples for frame in _frames([packet]))
                if packet.pos is not None and packet.pos >= goal:
                    return packets if packet.pos == goal and run_in > stream.rate / 4 else None
                run_in += samples
        return None


def _numbered(blocks: Iterable[FloatArray], at: int) -> Iterator[tuple[int, FloatArray]]:
    for block in blocks:
        yield at, block
        at += len(block)


def _decoded(packet: "Packet") -> list["AudioFrame"] | None:
    """Return None for a damaged packet, after which decoding can go on."""
    import av

    try:
        return packet.decode()
    except av.FFmpegError:
        return None


def _frames(packets: Iterable["Packet"]) -> Iterator["AudioFrame"]:
    for packet in packets:
        yield from _decoded(packet) or ()


def _blocks(frames: Iterable["AudioFrame"], rate: int, skip: int = 0) -> Iterator[FloatArray]:
    """Yield floats at `rate`, as (samples, channels), without the first `skip` that are decoded."""
    import av

    kind = attrgetter("format.name", "rate", "layout.nb_channels")
    for (_, _, channels), alike in groupby(frames, kind):
        resampler = av.AudioResampler("flt", rate=rate)
        for batch in _batches(alike, skip):
            for frame in resampler.resample(batch):
                samples = frame.to_ndarray().reshape(-1, channels)
                yield np.nan_to_num(samples, posinf=0, neginf=0)


def _batches(frames: Iterable["AudioFrame"], skip: int) -> Iterator["AudioFrame | None"]:
    """Converting frame by frame would cost as much as decoding. None empties the resampler."""
    import av

    queue = av.AudioFifo()
    for frame in frames:
        frame.pts = None
        queue.write(frame)
        if skip and queue.read(skip):
            skip = 0
        if queue.samples >= _BATCH:
            yield queue.read()
    if queue.samples:
        yield queue.read()
    yield None


class _Survey:
    """Passes a file's frames on, and notes its landmarks and what is amiss."""

    def __init__(self, stream: "AudioStream") -> None:
        self._stream = stream
        self.landmarks: list[_Landmark] = []
        self.notices: dict[str, Notice] = {}
        self.bytes, self.can_seek = 0, True
        self._decoded, self._seconds, self._position = 0, 0.0, -1
        self._kind: tuple[int, int] | None = None
        self._lead: float | None = None

    def frames(self, packets: Iterable["Packet"]) -> Iterator["AudioFrame"]:
        for packet in packets:
            self.bytes += packet.size
            frames = _decoded(packet)
            if frames is None and not bytes(packet).startswith(_TAGS):
                self._note(Notice("damaged", round(self._seconds, 2)))
            for frame in frames or ():
                self._count(frame)
                yield frame
            self._pass(packet)

    def _note(self, notice: Notice) -> None:
        self.notices.setdefault(notice.kind, notice)

    def _count(self, frame: "AudioFrame") -> None:
        kind = frame.rate, frame.layout.nb_channels
        if self._kind not in (None, kind):
            self._note(Notice("format_changes", round(self._seconds, 2)))
            self.can_seek = False
        if (time := frame.time) is not None and self.can_seek:
            lead = time - self._seconds
            jump = 0 if self._lead is None else lead - self._lead
            if jump > _SLACK_SECONDS:
                self._note(Notice("damaged", round(self._seconds, 2)))
            # The times of a chained file start again, and so no longer tell places apart.
            self._lead, self.can_seek = lead, jump > -_SLACK_SECONDS
        self._kind = kind
        self._decoded += frame.samples
        self._seconds += frame.samples / frame.rate

    def _pass(self, packet: "Packet") -> None:
        """Packets of one page share a position, so only the first can be a landmark."""
        position = packet.pos
        if position is None or position <= self._position:
            return
        self._position = position
        is_due = not self.landmarks or (
            self._decoded - self.landmarks[-1].decoded >= self._stream.rate
        )
        if is_due and packet.pts is not None:
            self.landmarks.append(_Landmark(position, packet.pts, self._decoded))

    @property
    def position(self) -> int:
        return max(self._position, 0)


def open_sound(path: Path, progress: Progress = silent) -> SoundFile:
    with _naming_faults(path), opened(path) as container:
        stream = _sound_stream(path, container)
        rate, survey, size = _rate_of(stream), _Survey(stream), path.stat().st_size
        held: list[FloatArray] = []
        frames, channels, are_alike = 0, 1, True
        for block in _blocks(survey.frames(container.demux(stream)), rate):
            progress(min(survey.position / size, 1), "")
            frames, channels = frames + len(block), max(channels, block.shape[1])
            are_alike = are_alike and bool(np.all(block == block[:, :1]))
            held = [*held, block] if frames * channels <= _MOST_SAMPLES_HELD else []
        if not frames:
            raise Unusable(f"{path.name} holds no sound that can be read.", advice="Copy it again.")
        seconds, notices = frames / rate, survey.notices
        if len(container.streams.audio) > 1:
            notices["more_tracks"] = Notice("more_tracks")
        codec = stream.codec_context.codec.canonical_name
        if "format_changes" in notices and codec not in _CHANGING_CLEANLY:
            raise Unusable(f"{path.name} joins recordings of different formats.", advice=_JOINED)
        return SoundFile(
            path,
            Original(codec, rate, channels, round(seconds, 3), round(8 * survey.bytes / seconds)),
            frames,
            1 if are_alike else channels,
            _with_length_notice(path, seconds, list(notices.values())),
            np.concatenate(held) if held and "format_changes" not in notices else None,
            survey.landmarks if survey.can_seek else [],
        )


def _sound_stream(path: Path, container: "InputContainer") -> "AudioStream":
    if not container.streams.audio:
        raise Unusable(f"{path.name} has no sound track.", advice="Ask for a copy with its sound.")
    stream = container.streams.audio[0]
    if stream.codec_context is None or stream.codec_context.codec_tag == _G721:
        raise Unusable(
            f"{path.name} has a codec that cannot be read here.",
            advice="Export it as WAV with its recorder's own program, and keep the original.",
        )
    if (sizes := wav_sizes(path)) and sizes.is_joined:
        raise Unusable(f"{path.name} is several WAV files, joined end to end.", advice=_JOINED)
    if not stream.rate:
        raise Unusable(f"{path.name} cannot be read: it is damaged.", advice="Copy it again.")
    if stream.rate < LOWEST_RATE:
        raise Unusable(
            f"{path.name} has only {stream.rate:,} samples a second.",
            advice="Use the original recording.",
        )
    return stream


def _rate_of(stream: "AudioStream") -> int:
    """Opus always decodes to 48 kHz, and notes the rate that it was given."""
    header = stream.codec_context.extradata or b""
    if header.startswith(b"OpusHead") and (given := int.from_bytes(header[12:16], "little")):
        return next((rate for rate in _OPUS_RATES if rate >= given), stream.rate)
    return stream.rate


def _with_length_notice(path: Path, seconds: float, notices: list[Notice]) -> tuple[Notice, ...]:
    stated = stated_seconds(path, seconds) or seconds
    if stated > seconds + _SLACK_SECONDS:
        # The broken last packet of such a file is no further fault.
        others = [
            notice
            for notice in notices
            if notice.kind != "damaged" or notice.seconds < seconds - _SLACK_SECONDS
        ]
        return Notice("cut_short", round(seconds, 2), round(stated, 2)), *others
    if stated < seconds - _SLACK_SECONDS and wav_sizes(path):
        return Notice("longer", round(seconds, 2), round(stated, 2)), *notices
    return tuple(notices)


@contextmanager
def _naming_faults(path: Path) -> Iterator[None]:
    import av

    try:
        yield
    except av.error.PatchWelcomeError as error:
        raise Unusable(
            f"{path.name} joins recordings of different formats, or uses a part of its format "
            "that cannot be read here.",
            advice="Ask for each recording as a WAV file of its own.",
        ) from error
    except av.FFmpegError as error:
        raise Unusable(
            f"{path.name} cannot be read: it is damaged or incomplete, or is no sound or video "
            "file. A playlist is not followed.",
            advice="Copy it again, or export it as WAV with its recorder's own program.",
        ) from error
    except OSError as error:
        raise Unusable(
            f"{path.name} cannot be opened: {error.strerror}.", advice="Copy it again."
        ) from error
