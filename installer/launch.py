"""Run the workbench, or with --test its tests, in a private environment of pinned packages."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".environment"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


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


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Forensic Voice Workbench needs Python 3.11 or later.")
    testing = arguments[:1] == ["--test"]
    try:
        for name in ("requirements.txt", "requirements-dev.txt")[: 1 + testing]:
            install(name)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Set-up failed: {error}\nCheck the network. Debian also needs python3-venv.")
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    return subprocess.call([PYTHON, "-P", "-m", "workbench", *arguments], env=environment)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
