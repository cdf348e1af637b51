import gc
import json
import os
from pathlib import Path

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from tests.heard_lab import HeardLab
from tests.lab import Lab, computed
from tests.sharing import share_results, stop_sharing
from workbench.cli.main import main
from workbench.core.errors import UserError
from workbench.gui.start import require_qt
from workbench.study.storage import file

# As in the program. The variable is for the libraries that are not loaded yet.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
threadpool_limits(1)
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
try:
    require_qt()
except UserError as error:
    raise SystemExit(str(error)) from error

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--unshared", action="store_true", help="share no results between tests")


def pytest_configure(config):
    if not config.getoption("--unshared"):
        share_results()


def pytest_collection_finish():
    # As in the program. Else each study that a window opens has all the libraries searched.
    gc.collect()
    gc.freeze()


@pytest.fixture
def unshared(monkeypatch):
    """For a test that computes something twice to compare, or looks inside a shared function."""
    stop_sharing(monkeypatch)


@pytest.fixture
def public():
    """Other people's score files, which are not part of this project."""
    if not (folder := os.environ.get("WORKBENCH_PUBLIC_SCORES")):
        pytest.skip("WORKBENCH_PUBLIC_SCORES is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def speech():
    """Other people's recordings, which are not part of this project."""
    if not (folder := os.environ.get("WORKBENCH_PUBLIC_AUDIO")):
        pytest.skip("WORKBENCH_PUBLIC_AUDIO is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def network():
    """Other people's speaker network and its embeddings, which are not part of this project."""
    if not (folder := os.environ.get("WORKBENCH_PUBLIC_NETWORK")):
        pytest.skip("WORKBENCH_PUBLIC_NETWORK is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def wide_band():
    """Other people's wide-band lab, and cases that differ from it. They are not ours either."""
    if not (folder := os.environ.get("WORKBENCH_PUBLIC_SPEECH")):
        pytest.skip("WORKBENCH_PUBLIC_SPEECH is not set")
    return Path(folder)


@pytest.fixture
def lab(tmp_path):
    return Lab(tmp_path)


@pytest.fixture(scope="session")
def heard_lab(tmp_path_factory):
    return HeardLab(tmp_path_factory.mktemp("heard"))


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


class Command:
    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, *arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        self.out, self.err = self._capsys.readouterr()
        return stop.value.code

    def json(self, *arguments):
        assert self.run(*arguments, "--json") == 0, self.err
        return json.loads(self.out)

    def refusal(self, *arguments):
        assert self.run(*arguments) == 2, self.out
        assert not self.out
        return self.err.splitlines()[-1]


@pytest.fixture
def command(capsys):
    return Command(capsys)


@pytest.fixture
def saved(lab, tmp_path):
    path = tmp_path / "Straße № 1.fvw"
    file.save(computed(lab.document()), path)
    return path
