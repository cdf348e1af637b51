"""Try the built bundle: its self-check, its sound and picture libraries, and its window."""

import json
import math
import random
import struct
import subprocess
import sys
import tempfile
import time
import wave
from pathlib import Path

from launch import ENVIRONMENT, PYTHON, ROOT

BUNDLE = ROOT / "dist" / "ForensicVoiceWorkbench"
RATE = 8000
SECONDS_OPEN = 20


def write_buzz(path: Path, pitch: float) -> None:
    """Bursts of a gliding buzz pass for speech. Each file has a tune of its own."""
    samples = []
    random.seed(path.name)
    pitches = [pitch * random.uniform(0.8, 1.2) for _ in range(10)]
    for at in range(5 * RATE):
        since, hertz = at / RATE % 0.5, pitches[2 * at // RATE]
        buzz = 9000 * math.exp(-9 * (hertz * (since + since**2 / 3) % 1)) if since < 0.3 else 0
        samples.append(round(buzz + random.gauss(0, 20)))
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(struct.pack(f"<{len(samples)}h", *samples))


def check_scoring(folder: Path) -> None:
    rows = ["recording,speaker,role"]
    for at, role in enumerate(["questioned", "known", *["background"] * 5]):
        write_buzz(folder / f"{at}.wav", 100 + 10 * at)
        rows.append(f"{at}.wav,S{at},{role}")
    (folder / "table.csv").write_text("\n".join(rows), "utf-8")
    options = ["--recordings", "table.csv", "--system", "dot", "-o", "scores.csv"]
    subprocess.run([BUNDLE / "workbench", "score", ".", *options], cwd=folder, check=True)


def check_a_case(folder: Path) -> None:
    """Go from sound to a report, by way of copies."""
    lab, case = folder / "lab", folder / "case"
    lab.mkdir()
    case.mkdir()
    rows = ["recording,speaker,role"]
    for at in range(18):
        for role in ("questioned", "known"):
            write_buzz(lab / f"S{at}{role}.wav", 100 + 6 * at)
            rows.append(f"S{at}{role}.wav,S{at},{role if at % 3 else 'background'}")
    (lab / "table.csv").write_text("\n".join(rows), "utf-8")
    for name in ("q", "k"):
        write_buzz(case / f"{name}.wav", 133)
    (case / "table.csv").write_text(
        "recording,speaker,role,voice\nq.wav,,questioned,all\nk.wav,X,known,all", "utf-8"
    )
    tables = ["--recordings", "lab/table.csv", "--case-recordings", "case/table.csv"]
    for command in (
        ["case", "lab", "case", *tables, "-o", "case.fvw"],
        ["verify", "case.fvw"],
        ["report", "case.fvw", "-o", "case.pdf"],
    ):
        subprocess.run([BUNDLE / "workbench", *command], cwd=folder, check=True)


def check_an_m4a(folder: Path) -> None:
    import av

    write_buzz(folder / "buzz.wav", 110)
    with av.open(folder / "buzz.wav") as source, av.open(folder / "buzz.m4a", "w") as m4a:
        stream = m4a.add_stream("aac", rate=RATE, layout="mono")
        for frame in (*source.decode(audio=0), None):
            m4a.mux(stream.encode(frame))
    printed = subprocess.check_output(
        [BUNDLE / "workbench", "measure", folder / "buzz.m4a", "--json"]
    )
    (values,) = json.loads(printed)["recordings"]
    if values["codec"] != "aac" or not values["f0_hz"]:
        sys.exit(f"The m4a file was not read rightly: {values}")


def check_a_jpeg_logo(folder: Path) -> None:
    """Only the window reads a logo, so this reads one as it does, with the bundle's plug-ins."""
    from PIL import Image
    from PySide6.QtCore import QCoreApplication, QSize
    from PySide6.QtGui import QImageReader

    plugins = next(BUNDLE.rglob("imageformats")).parent
    QCoreApplication.setLibraryPaths([str(plugins)])
    Image.new("RGB", (40, 20), "navy").save(folder / "logo.jpg")
    if QImageReader(str(folder / "logo.jpg")).read().size() != QSize(40, 20):
        sys.exit("The bundle cannot read a JPEG logo: it lacks Qt's plug-in for that.")


def check_window() -> None:
    """The console program opens the same window, and tells its faults on standard error."""
    for program in ("ForensicVoiceWorkbench", "workbench"):
        window = subprocess.Popen([BUNDLE / program, "--example"], stderr=subprocess.PIPE)
        time.sleep(SECONDS_OPEN)
        has_ended = window.poll() is not None
        window.kill()
        errors = window.communicate()[1].decode(errors="replace")
        if has_ended or "Traceback" in errors:
            sys.exit(f"{program} failed. {errors}")


if __name__ == "__main__":
    # The libraries that write its inputs are only in the environment that built the bundle.
    if Path(sys.prefix).resolve() != ENVIRONMENT.resolve():
        sys.exit(subprocess.call([PYTHON, __file__]))
    subprocess.run(
        [BUNDLE / "workbench", "selfcheck", "-o", BUNDLE.parent / "selfcheck.pdf"], check=True
    )
    with tempfile.TemporaryDirectory() as name:
        check_scoring(Path(name))
        check_a_case(Path(name))
        check_an_m4a(Path(name))
        check_a_jpeg_logo(Path(name))
    check_window()
