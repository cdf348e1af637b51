"""What Windows, macOS and a full disk do to the program, as far as it can be simulated."""

import importlib.util
import os
import runpy
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from workbench.cli import streams
from workbench.cli.main import main
from workbench.core.writing import copy_access_list
from workbench.gui.application import switch_interval

ROOT = Path(__file__).parents[2]
SCORES = "score,label\n-1.17,1\n2,1\n-3,0\n0.5,0\n"


def run(*arguments, **options):
    line = [sys.executable, "-m", "workbench", *map(str, arguments)]
    return subprocess.run(line, cwd=ROOT, stderr=subprocess.PIPE, **options)


def test_a_windows_pipe_gets_a_readable_minus(lab):
    paths = lab.write()
    line = [
        "lineup",
        paths["alpha.csv"],
        "--recordings",
        paths["recordings.csv"],
        "--basis",
        "plain",
    ]
    line += ["--questioned", "P09x_call1.wav", "--suspect", "P08x_interview.wav"]
    done = run(*line, stdout=subprocess.PIPE, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 0
    assert b"\\u" not in done.stdout + done.stderr
    streams.prepare_streams()
    assert "−1.17 ≤ Ж".encode("cp1252", "plainer") == b"-1.17 <= \\u0416"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_full_disk_is_a_message(write, options):
    with Path("/dev/full").open("w") as full:
        done = run("metrics", write("a.csv", SCORES), *options, stdout=full)
    assert done.returncode == 2
    assert (
        done.stderr.decode(errors="replace")
        .splitlines()[-1]
        .startswith("Error: The output could not be written")
    )


def test_without_streams_commands_work_and_errors_are_kept(write, tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "error_log", lambda: tmp_path / "errors.log")
    monkeypatch.setattr("workbench.cli.main.show_in_a_box", box := Mock())
    for arguments, code in ((["metrics", write("a.csv", SCORES)], 0), (["missing.fvw"], 2)):
        for name in ("stdout", "stderr"):
            monkeypatch.setattr(sys, name, None)
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        sys.stderr.close()
        assert stop.value.code == code
    assert "missing.fvw is neither" in (tmp_path / "errors.log").read_text("utf-8")
    box.assert_called_once()


def test_a_windows_access_list_goes_to_the_new_file():
    def get(path, kind, buffer, size, needed):
        needed._obj.value = 5
        if buffer is not None:
            buffer.raw = b"owner"
        return buffer is not None

    copy_access_list(windows := Mock(GetFileSecurityW=get), Path("old"), Path("new"))
    path, _, rights = windows.SetFileSecurityW.call_args.args
    assert (path, rights.raw) == ("new", b"owner")


def test_threads_switch_in_whole_milliseconds_on_windows():
    assert int(1000 * switch_interval("win32")) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks Qt's libraries")
@pytest.mark.parametrize(("answer", "installs"), [("", True), ("n", False)])
def test_the_launcher_offers_the_missing_libraries(monkeypatch, answer, installs):
    spec = importlib.util.spec_from_file_location("launch", ROOT / "installer/launch.py")
    spec.loader.exec_module(launch := importlib.util.module_from_spec(spec))
    monkeypatch.setattr("ctypes.util.find_library", lambda name: name != "EGL")
    assert launch.lacks_system_packages(for_window=True)
    monkeypatch.setattr(launch, "subprocess", Mock())
    monkeypatch.setattr(sys, "stdin", Mock())
    monkeypatch.setattr("builtins.input", lambda _: answer)
    launch.offer_system_packages()
    assert ("libegl1" in str(launch.subprocess.run.call_args)) == installs


@pytest.mark.parametrize("place", ["Lib/LICENSE.txt", "LICENSE.txt", "LICENSE_PYTHON.txt"])
def test_the_bundle_finds_the_licence_of_each_kind_of_python(tmp_path, place):
    find = runpy.run_path(str(ROOT / "installer/bundle_parts.py"))["licence_of_python"]
    (tmp_path / "Lib").mkdir()
    with pytest.raises(SystemExit, match="Python's licence"):
        find(tmp_path / "Lib")
    (tmp_path / place).touch()
    assert find(tmp_path / "Lib") == tmp_path / place
