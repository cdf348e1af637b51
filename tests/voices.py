"""Made-up speech: a pulse train through resonators, in syllables with pauses between them."""

from pathlib import Path

import av
import numpy as np
import scipy.signal
import soundfile

from workbench.audio.recording import Recording, Samples

FAULTS = Path(__file__).parent / "fixtures/faults"
RATE = 16_000
VOWELS = ((730, 1090, 2440), (300, 2200, 2900), (400, 900, 2300), (530, 1840, 2480))


def vowel(formants, seconds=0.3, pitch=110, rate=RATE):
    """The pitch glides, as a voice's does and a tone's does not."""
    cycles = np.cumsum(np.linspace(0.9, 1.1, round(seconds * rate)) * pitch / rate)
    samples = scipy.signal.lfilter([1], [1, -0.95], np.diff(np.floor(cycles), prepend=0))
    for hertz in (*formants, 3400):
        radius = np.exp(-np.pi * 80 / rate)
        poles = [1, -2 * radius * np.cos(2 * np.pi * hertz / rate), radius**2]
        samples = scipy.signal.lfilter([1], poles, samples)
    samples = (samples - samples.mean()) * scipy.signal.windows.tukey(len(samples), 0.04)
    return 0.05 * samples / samples.std()


def talk(syllables=10, *, size=1, vowels=VOWELS, snr=40, seed=0):
    """Each syllable lasts 0.3 s, and each pause 0.2 s. `size` scales the formants."""
    random, pause = np.random.default_rng(seed), np.zeros(RATE // 5)
    parts = [
        np.append(
            vowel(np.multiply(vowels[at % len(vowels)], size), pitch=random.uniform(100, 125)),
            pause,
        )
        for at in range(syllables)
    ]
    samples = np.concatenate(parts)
    return samples + random.normal(0, 0.05 * 10 ** (-snr / 20), len(samples))


def save(path, samples, rate=RATE, **options):
    soundfile.write(path, samples, rate, **options)
    return path


def encode(path, samples, codec, *, with_video=False):
    """Write a format that soundfile cannot. `samples` is (frames,) or (frames, 2)."""
    layout = "mono" if samples.ndim == 1 else "stereo"
    frame = av.AudioFrame.from_ndarray(np.float32(samples).reshape(1, -1), "flt", layout)
    frame.rate, frame.pts = RATE, 0
    options = {"movflags": "faststart"} if path.suffix == ".m4a" else {}
    with av.open(str(path), "w", options=options) as file:
        video = file.add_stream("mpeg4", rate=1, width=16, height=16) if with_video else None
        sound = file.add_stream(codec, rate=RATE, layout=layout, bit_rate=64_000)
        for _ in range(len(samples) // RATE if video else 0):
            file.mux(video.encode(av.VideoFrame.from_ndarray(np.zeros((16, 16, 3), np.uint8))))
        file.mux([*sound.encode(frame), *sound.encode(None)])
    return path


def textgrid(tiers, seconds):
    """Write Praat's short text form. A tier is a list of (start, end, label)."""
    lines = [
        'File type = "ooTextFile"',
        'Object class = "TextGrid"',
        "",
        0,
        seconds,
        "<exists>",
        len(tiers),
    ]
    for name, intervals in tiers.items():
        lines += ['"IntervalTier"', f'"{name}"', 0, seconds, len(intervals)]
        for start, end, label in intervals:
            lines += [start, end, f'"{label}"']
    return "\n".join(map(str, lines)) + "\n"


def write_lab(folder, speakers=13, background=5):
    """Each speaker has a call and an interview. The folder `case` has one more speaker's."""
    rows = ["recording,speaker,role"]
    (folder / "lab").mkdir()
    (folder / "case").mkdir()
    for at, size in enumerate(np.linspace(0.85, 1.1, speakers + background)):
        is_background = at % 3 == 1 and at < 3 * background
        for take, (kind, role) in enumerate((("call", "questioned"), ("room", "known"))):
            save(folder / f"lab/P{at:02}x_{kind}.wav", talk(5, size=size, seed=2 * at + take))
            rows.append(f"P{at:02}x_{kind}.wav,P{at:02}x,{'background' if is_background else role}")
    (folder / "lab/recordings.csv").write_text("\n".join(rows), "utf-8")
    for seed, name in enumerate(("trace", "suspect"), start=100):
        save(folder / f"case/{name}.wav", talk(5, size=0.98, seed=seed))
    (folder / "case/table.csv").write_text(
        "recording,speaker,role,voice\ntrace.wav,,questioned,all\nsuspect.wav,X,known,all\n",
        "utf-8",
    )
    return folder


def held(samples, name="a.wav", marked=None, rate=RATE):
    return Recording(name, Samples(np.asarray(samples)[:, None], rate), marked=marked)
