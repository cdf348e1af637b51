"""Opening a file with FFmpeg so that nothing else is opened, and reading what its header claims."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, BinaryIO

if TYPE_CHECKING:
    from av.container import InputContainer

# Formats that hold their own sound. Playlists and scripts, which name other files, are not here.
_FORMATS = (
    "wav,w64,aiff,au,caf,nistsphere,flac,wv,ape,shn,mp3,aac,ac3,eac3,ogg,amr,gsm,dss,qcp,"
    "mov,asf,matroska,avi,mpeg,mpegts,flv,dhav"
)
_ONLY_THIS_FILE = {"format_whitelist": _FORMATS, "protocol_whitelist": "none"}
# Programs that write a WAV file as a stream put 0 or about 2 or 4 GB for its size.
_STREAMED_SIZES = (range(1), range(0x7FFF0000, 0x80000001), range(0xFFFF0000, 0x100000000))
_LARGEST_MP3_FRAME = 2881


@dataclass(frozen=True)
class WavSizes:
    """The bytes of sound that a WAV header `states`, and those that follow it in the file.

    `after` is the start of whatever follows the stated sound.
    """

    stated: int
    present: int
    after: bytes

    @property
    def is_joined(self) -> bool:
        return self.after.startswith(b"RIFF")

    @property
    def is_streamed(self) -> bool:
        return any(self.stated in sizes for sizes in _STREAMED_SIZES)

    @property
    def is_understated(self) -> bool:
        """A recorder that stops abruptly leaves more sound than it last wrote in the header."""
        if len(self.after) < 8 or self.after.startswith((b"ID3", b"TAG", b"APETAG")):
            return False
        fits = int.from_bytes(self.after[4:8], "little") <= self.present - self.stated
        return not (re.match(rb"[\w ]{4}", self.after) and fits)


def wav_sizes(path: Path) -> WavSizes | None:
    with path.open("rb") as file:
        if not re.match(rb"(RIFF|RF64)....WAVE", file.read(12), re.DOTALL):
            return None
        long_size = None
        while len(header := file.read(8)) == 8:
            size, start = int.from_bytes(header[4:], "little"), file.tell()
            if header.startswith(b"ds64"):
                long_size = int.from_bytes(file.read(16)[8:], "little")
            elif header.startswith(b"data"):
                stated, present = long_size or size, file.seek(0, io.SEEK_END) - start
                file.seek(start + min(stated, present))
                after = file.read(9)
                is_padded = stated % 2 == 1 and after.startswith(b"\0")
                return WavSizes(stated, present, after[is_padded:])
            file.seek(start + size + size % 2)
    return None


def _container(file: Any, options: dict[str, str]) -> "InputContainer":
    import av

    return av.open(file, "r", container_options=_ONLY_THIS_FILE | options, metadata_errors="ignore")


@contextmanager
def opened(path: Path) -> Iterator["InputContainer"]:
    """FFmpeg gets an open file and never a name, which it could take for an address."""
    sizes = wav_sizes(path)
    options = {"ignore_length": "1"} if sizes and sizes.is_understated else {}
    with path.open("rb") as file, _container(file, options) as container:
        yield container


def stated_seconds(path: Path, seconds: float) -> float | None:
    """Return the length that the header states, of a file that holds `seconds`. Never a guess."""
    import av

    if sizes := wav_sizes(path):
        if sizes.is_streamed or not (sizes.stated > sizes.present or sizes.is_understated):
            return None
        return seconds * sizes.stated / sizes.present
    with path.open("rb") as file, suppress(av.FFmpegError, StopIteration):
        with _container(file, {}) as container:
            if container.format.name == "mp3":
                packet = next(container.demux(audio=0))
                frame_seconds = float((packet.duration or 0) * packet.time_base)
                counted = frame_seconds * _mp3_frames_stated(file, packet.pos or 0)
                # FFmpeg's figure is without the encoder's padding, where it is no guess.
                return min(counted, _duration(container)) or None
        # FFmpeg guesses a length from a file's size, unless the file seems to be a pipe.
        file.seek(0)
        with _container(SimpleNamespace(read=file.read, name=path.name), {}) as container:
            return _duration(container) or None
    return None


def _duration(container: "InputContainer") -> float:
    for stream in container.streams.audio[:1]:
        if stream.duration and stream.time_base:
            return float(stream.duration * stream.time_base)
    return (container.duration or 0) / 1e6


def _mp3_frames_stated(file: BinaryIO, first_sound: int) -> int:
    """The count is in a silent frame before the first, if the encoder wrote one."""
    start = file.seek(max(first_sound - _LARGEST_MP3_FRAME, 0))
    count = re.search(
        rb"(?:(?:Xing|Info)\0\0\0[\1\3\5\7\x09\x0b\x0d\x0f]|VBRI.{10})(.{4})",
        file.read(first_sound - start),
        re.DOTALL,
    )
    return int.from_bytes(count[1], "big") if count else 0
