"""`import workbench`, as docs/python.md describes it."""

import json
import logging
import os
import re
import subprocess
import sys

import pandas as pd
import pytest

import workbench
from tests.vectors import embeddings
from workbench.api.cases import computed_case
from workbench.api.import_choices import NOTICES, notice
from workbench.core.progress import silent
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
        (metrics,) = workbench.metrics(workbench.load(frame, speaker_field=1)).to_dict("records")
        assert metrics["cllr_min"] == pytest.approx(expected["cllr_min"])


def test_embeddings_come_as_a_dataframe_too():
    import pandas as pd

    data = workbench.load({"ecapa": pd.DataFrame(embeddings()).T}, embeddings=True, speaker_field=1)
    assert workbench.metrics(data).loc["ecapa", "same_speaker"] == 24


def test_a_mistyped_choice_is_refused(lab):
    data = workbench.load(lab.write()["alpha.csv"], speaker_field=1)
    with pytest.raises(workbench.UserError, match="cautious, plain, normalised"):
        workbench.validate(data, basis="normalized")


def test_a_second_filter_on_a_column_narrows_the_first(lab):
    paths = lab.write()
    data = workbench.load(paths["alpha.csv"], recordings=paths["recordings.csv"])
    young = data.where({"age": (None, 29)})

    def speakers(chosen):
        return workbench.metrics(chosen).same_speaker.item() // 2

    assert speakers(young.where({"Age": (25, None)})) == 5
    assert speakers(young.where(known={"age": (25, None)})) == 5
    assert speakers(data.where(known={"age": [24, 28, 29, 30]}).where({"age": (25, 29)})) == 2
    with pytest.raises(workbench.UserError, match="both age ≤ 29 and age ≥ 30"):
        young.where({"age": (30, None)})


def test_a_suspect_may_be_named_by_a_number(lab):
    paths = lab.write()
    data = workbench.load(paths["alpha.csv"], recordings=paths["recordings.csv"])
    case = {"questioned": "trace.wav", "suspect": "suspect.wav", "case": paths["case/alpha.csv"]}
    lrs = {workbench.likelihood_ratio(data, **case, suspect_speaker=one).lr for one in (17, "17")}
    assert len(lrs) == 1


def test_warnings_are_logged_as_warnings(lab, caplog, monkeypatch):
    monkeypatch.setattr(NOTICES, "handlers", [caplog.handler])
    monkeypatch.setattr(NOTICES, "propagate", False)
    study = lab.study(unmatched=("sex",))
    with caplog.at_level(logging.INFO, NOTICES.name):
        computed_case(study, study.cases[0], None, silent)
        notice("alpha: Warning: in the declared direction, these scores are worse than chance.")
    levels = {record.message[:11]: record.levelname for record in caplog.records}
    assert levels["Conditions:"] == "INFO"
    assert levels["Warning: Th"] == levels["alpha: Warn"] == "WARNING"


def test_scores_without_speakers_have_a_plot_of_their_own():
    scores = pd.DataFrame({"score": [0.1, 0.5, 0.4, 0.9, 0.2, 0.7], "label": [0, 0, 1, 1, 0, 1]})
    figure = workbench.validation_plot(workbench.load({"raw": scores}), "DET", method="score")
    assert any("raw" in text.get_text() for text in figure.legends[0].get_texts())
