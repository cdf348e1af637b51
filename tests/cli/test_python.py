"""`import workbench`, as docs/python.md describes it."""

import json
import os
import re
import subprocess
import sys

import pytest

import workbench
from tests.vectors import embeddings
from workbench.core.shipped import shipped


def test_the_manuals_examples_run_without_qt(tmp_path, command):
    command.run("example", tmp_path / "demo")
    code = "\n".join(
        re.findall(
            r"```python\n(.*?)```", shipped("docs/python.md").read_text(encoding="utf-8"), re.DOTALL
        )
    )
    code += (
        "\nimport sys; assert 'PySide6' not in sys.modules; print('LR', round(result.lr_plain, 2))"
    )
    environment = os.environ | {"PYTHONPATH": str(shipped("docs").parent), "PYTHONUTF8": "1"}
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    reference = json.loads(shipped("resources/reference-cautious.json").read_bytes())
    assert (
        f"LR {reference['neural']['cases']['K1_interview.wav']['lineup']['lr_plain']:.2f}"
        in done.stdout
    )
    assert (tmp_path / "tippett.png").exists()


def test_a_dataframe_gives_what_its_file_gives(command, lab):
    import pandas as pd

    path = lab.write()["alpha.csv"]
    expected = command.json("metrics", path, "--speaker-field", "1")
    long = pd.read_csv(path).sample(frac=1, random_state=0)
    wide = long.pivot(index="questioned", columns="known", values="score")
    for frame in (long, wide, wide.T):
        (found,) = workbench.metrics(workbench.load(frame, speaker_field=1)).to_dict("records")
        assert found["cllr_min"] == pytest.approx(expected["cllr_min"])


def test_embeddings_come_as_a_dataframe_too():
    import pandas as pd

    data = workbench.load({"ecapa": pd.DataFrame(embeddings()).T}, embeddings=True, speaker_field=1)
    assert workbench.metrics(data).loc["ecapa", "same_speaker"] == 24


def test_a_mistyped_choice_is_refused(lab):
    data = workbench.load(lab.write()["alpha.csv"], speaker_field=1)
    with pytest.raises(workbench.UserError, match="cautious, plain, normalised"):
        workbench.validate(data, basis="normalized")
