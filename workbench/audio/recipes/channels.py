"""Sending samples through a filter and a codec, in memory."""

import io
from math import log

import numpy as np
import scipy

from workbench.audio.notices import Original
from workbench.audio.recipes.recipe import NARROW_RATE, WIDE_RATE, Channel, Codec
from workbench.stats.arrays import FloatArray

# FFmpeg's encoder, and a container that notes the encoder's delay.
_ENCODERS = {
    "alaw": ("pcm_alaw", "wav"),
    "mulaw": ("pcm_mulaw", "wav"),
    "opus": ("libopus", "ogg"),
    "mp3": ("libmp3lame", "mp3"),
    "aac": ("aac", "mp4"),
}
# Opus at its middle complexity takes about a third less time than at its highest.
_OPTIONS = {"opus": {"compression_level": "5"}}
_FIXED_RATE: dict[str, Codec] = {
    "pcm_alaw": "alaw",
    "pcm_mulaw": "mulaw",
    "gsm": "gsm",
    "gsm_ms": "gsm",
}
_KILOBITS: dict[Codec, tuple[int, ...]] = {
    "opus": (6, 8, 10, 12, 16, 20, 24, 32, 40, 48, 64),
    "mp3": (8, 16, 24, 32, 40, 48, 56, 64),
    "aac": (8, 12, 16, 20, 24, 32, 40, 48),
}
_FILTER_ORDER = 6


def channel_of(original: Original) -> Channel | None:
    """Return a file's codec as a channel, if it can be encoded. Else only a low rate counts."""
    rate = NARROW_RATE if original.rate <= NARROW_RATE else WIDE_RATE
    if original.codec in _FIXED_RATE:
        return Channel(_FIXED_RATE[original.codec], rate)
    for codec, usual in _KILOBITS.items():
        if codec == original.codec:
            kilobits = max(original.bit_rate / original.channels / 1000, 1)
            return Channel(codec, rate, 1000 * min(usual, key=lambda one: abs(log(one / kilobits))))
    return Channel("pcm", rate) if rate == NARROW_RATE else None


def transmitted(samples: FloatArray, channel: Channel) -> FloatArray:
    """Take samples at the channel's rate, and return as many."""
    if channel.band:
        sections = scipy.signal.butter(
            _FILTER_ORDER, channel.band, "bandpass", fs=channel.rate, output="sos"
        )
        samples = scipy.signal.sosfilt(sections, samples)
    if channel.codec == "pcm":
        return samples
    through = _through_libsndfile if channel.codec == "gsm" else _through_ffmpeg
    decoded = through(samples.clip(-0.999, 0.999).astype(np.float32), channel)[: len(samples)]
    return np.pad(decoded, (0, len(samples) - len(decoded)))


def _through_libsndfile(samples: FloatArray, channel: Channel) -> FloatArray:
    import soundfile

    file = io.BytesIO()
    soundfile.write(file, samples, channel.rate, "GSM610", format="WAV")
    file.seek(0)
    return soundfile.read(file, len(samples), dtype="float32")[0]


def _through_ffmpeg(samples: FloatArray, channel: Channel) -> FloatArray:
    import av

    (encoder, form), file = _ENCODERS[channel.codec], io.BytesIO()
    frame = av.AudioFrame.from_ndarray(samples.astype(np.float32)[None], "flt", "mono")
    frame.rate, frame.pts = channel.rate, 0
    with av.open(file, "w", form) as output:
        options = _OPTIONS.get(channel.codec, {})
        stream = output.add_stream(encoder, rate=channel.rate, options=options, layout="mono")
        assert isinstance(stream, av.AudioStream)
        if channel.bit_rate:
            stream.bit_rate = channel.bit_rate
        output.mux([*stream.encode(frame), *stream.encode(None)])
    file.seek(0)
    queue, resampler = av.AudioFifo(), av.AudioResampler("flt", "mono", channel.rate)
    with av.open(file, "r", form) as container:
        for decoded in container.decode(audio=0):
            decoded.pts = None
            queue.write(decoded)
    frames = [*resampler.resample(queue.read()), *resampler.resample(None)]
    return np.concatenate([frame.to_ndarray()[0] for frame in frames])
