"""Build dist/ForensicVoiceWorkbench: the program in one folder, for a computer with no Python."""

import subprocess
import sys

from launch import PYTHON, ROOT, install

if __name__ == "__main__":
    install("requirements.txt")
    install("requirements-bundle.txt")
    recipe = ROOT / "installer" / "bundle.spec"
    sys.exit(
        subprocess.call([PYTHON, "-m", "PyInstaller", "--noconfirm", "--clean", recipe], cwd=ROOT)
    )
