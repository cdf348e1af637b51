"""What a bundle holds besides the program: its icons, and other people's licences."""

import re
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

_QT_NOTICE = (
    "Qt and PySide6 are used under the GNU Lesser General Public License, version 3. They are "
    "separate libraries in the folder _internal, which you may replace. Their source code is at "
    "https://code.qt.io."
)
_FONTS_NOTICE = (
    "QtAwesome brings these fonts. Material Design Icons and Remix Icon are under the Apache "
    "License 2.0, Font Awesome and Elusive Icons under the SIL Open Font License, and Phosphor "
    "under the MIT License, all printed below. Microsoft's Codicons are under CC BY 4.0: "
    "https://creativecommons.org/licenses/by/4.0."
)
_CODECS_NOTICE = (
    "PyAV brings FFmpeg, as separate libraries in the folder _internal, which you may replace. "
    "FFmpeg is under the GNU Lesser General Public License, version 3 or later, but this build is "
    "linked with the video encoders x264 and x265, which are under the GNU General Public License, "
    "version 2 or later. This program does not use those encoders. Whoever passes this folder on "
    "must still meet that licence's terms.\n\n"
    "With FFmpeg also come, depending on the platform: LAME, ALSA, GnuTLS, Nettle, GMP and "
    "libunistring, under the GNU Lesser General Public License; Opus, dav1d, SVT-AV1, libvpx, "
    "libwebp and VMAF, under BSD licences; and libvpl, libdrm, libxcb and libXau, under the MIT "
    "License. The sources of all these, with their notices, are named in the build recipe at "
    "https://github.com/PyAV-Org/pyav-ffmpeg."
)
_SOUNDFILE_NOTICE = (
    "soundfile brings libsndfile, as a separate library in the folder _internal, which you may "
    "replace. It is under the GNU Lesser General Public License, version 2.1 or later, as are "
    "mpg123 and LAME within it. FLAC, Ogg, Vorbis and Opus within it are under BSD licences. Its "
    "source code is at https://github.com/libsndfile/libsndfile."
)


def draw_icons(drawing: Path, folder: Path) -> dict[str, Path]:
    icons = {suffix: folder / f"icon{suffix}" for suffix in (".png", ".ico")}
    reader = QImageReader(str(drawing))
    reader.setScaledSize(QSize(256, 256))
    reader.read().save(str(icons[".png"]))
    Image.open(icons[".png"]).save(icons[".ico"])
    return icons


def licence_of_python(standard_library: Path) -> Path:
    """On Windows it lies above the standard library, and conda gives it another name."""
    for folder in (standard_library, standard_library.parent):
        for name in ("LICENSE_PYTHON.txt", "LICENSE.txt"):
            if (folder / name).exists():
                return folder / name
    raise SystemExit(f"Python's licence is neither in {standard_library} nor in the folder above.")


def licences(requirements: Path, libraries: list[Path]) -> str:
    here, python = Path(__file__).parent, licence_of_python(Path(sysconfig.get_path("stdlib")))
    sections = [
        ("Qt", _QT_NOTICE),
        ("Icon fonts", _FONTS_NOTICE),
        ("Sound codecs", _CODECS_NOTICE),
        ("libsndfile", _SOUNDFILE_NOTICE),
        *((path.stem, _text(path)) for path in sorted((here / "licences").iterdir())),
        ("Python", _text(python)),
        *_of_packages(
            [*re.findall(r"^([\w.-]+)==", _text(requirements), re.MULTILINE), "pyinstaller"]
        ),
        *_of_debian_packages(libraries),
    ]
    return "\n\n".join(f"{'=' * 80}\n{title}\n{'=' * 80}\n{text}" for title, text in sections)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _of_packages(names: list[str]) -> Iterator[tuple[str, str]]:
    for name in dict.fromkeys(names):
        with suppress(metadata.PackageNotFoundError):  # pinned for another platform
            package = metadata.distribution(name)
            declared = (
                package.metadata.get_all("License-Expression")
                or package.metadata.get_all("License")
                or []
            )
            files = [
                file
                for file in package.files or ()
                if re.match("LICEN[CS]E|COPYING|NOTICE|ThirdPartyNotices", file.name, re.I)
                and file.suffix not in (".py", ".pyc")
            ]
            yield (
                f"{name} {package.version}",
                "\n\n".join([*declared, *(_text(Path(str(file.locate()))) for file in files)]),
            )


def _of_debian_packages(libraries: list[Path]) -> Iterator[tuple[str, str]]:
    system = [
        f"*/{path.name}"
        for path in libraries
        if path.parts[1:2] == ("lib",) or path.parts[1:3] == ("usr", "lib")
    ]
    if system and shutil.which("dpkg"):
        owners = subprocess.run(
            ["dpkg", "--search", *system], capture_output=True, text=True
        ).stdout
        for name in sorted(set(re.findall(r"^([\w.+-]+):", owners, re.MULTILINE))):
            if (notice := Path("/usr/share/doc", name, "copyright")).exists():
                yield name, _text(notice)
