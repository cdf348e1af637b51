"""Run the workbench, or with --test its tests, in a private environment of pinned packages."""

import ctypes.util
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".environment"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
QT_LIBRARIES = (
    "glib-2.0",
    "GL",
    "EGL",
    "xkbcommon",
    "xkbcommon-x11",
    "dbus-1",
    "fontconfig",
    "xcb-cursor",
    "xcb-icccm",
    "xcb-keysyms",
    "xcb-shape",
)


def install(name: str) -> None:
    """Install a requirements file, unless this Python has installed the same text before."""
    requirements, stamp = ROOT / "installer" / name, ENVIRONMENT / name
    wanted = sys.version.encode() + requirements.read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing packages. This needs a network, once.", file=sys.stderr)
    if name == "requirements.txt":
        venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
    subprocess.run([PYTHON, "-m", "pip", "install", "-qr", requirements], check=True, stdout=2)
    stamp.write_bytes(wanted)


def lacks_system_packages(*, for_window: bool) -> bool:
    if not PYTHON.exists() and importlib.util.find_spec("ensurepip") is None:
        return True
    return for_window and not all(map(ctypes.util.find_library, QT_LIBRARIES))


def offer_system_packages() -> None:
    packages = [
        "python3-venv",
        *(ROOT / "installer" / "debian-packages.txt").read_text("utf-8").split(),
    ]
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    command = [*as_root, "apt-get", "install", "--yes", *packages]
    print(
        f"Some system libraries are missing. This installs them:\n  {' '.join(command)}",
        file=sys.stderr,
    )
    if sys.stdin.isatty() and input("Run it now? [Y/n] ").strip().lower() in ("", "y", "yes"):
        subprocess.call([*as_root, "apt-get", "update"])
        subprocess.run(command, check=True)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Forensic Voice Workbench needs Python 3.11 or later.")
    first = arguments[0] if arguments else ""
    for_window = first in ("", "--example", "--test") or Path(first).is_file()
    try:
        if (
            sys.platform == "linux"
            and shutil.which("apt-get")
            and lacks_system_packages(for_window=for_window)
        ):
            offer_system_packages()
        install("requirements.txt")
        if first == "--test":
            install("requirements-dev.txt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Set-up failed: {error}\nCheck the network. Debian also needs python3-venv.")
    if first == "--test":
        options = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
        return subprocess.call([PYTHON, "-m", "pytest", *options, *arguments[1:]], cwd=ROOT)
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    return subprocess.call([PYTHON, "-P", "-m", "workbench", *arguments], env=environment)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
