import json

import pypdf
import pytest

from workbench.core.shipped import shipped
from workbench.report.certificate import certificate
from workbench.report.output_formats import write_report
from workbench.study.example import selfcheck as reference
from workbench.study.example.selfcheck import Value, ValueGroup


@pytest.fixture(scope="module")
def groups():
    return reference.selfcheck()


def test_every_reference_value_is_reproduced(groups):
    assert [value for group in groups for value in group.failures] == []
    assert len(groups) == 1 + len(json.loads(shipped("resources/reference.json").read_bytes()))
    assert sum(len(group.values) for group in groups) == 625


@pytest.mark.parametrize("system", ["neural", "mfcc", "formants"])
def test_the_line_up_beats_linear_calibration_on_the_example(groups, system):
    cllr = {value.name.split("cross_validated/")[-1]: value.computed for value in groups[-2].values}
    assert cllr[f"{system}/lineup/cllr"] < cllr[f"{system}/linear/cllr"]


def test_the_certificate_gives_the_verdict(groups, tmp_path):
    write_report(certificate(groups), tmp_path / "c.pdf")
    (page,) = pypdf.PdfReader(tmp_path / "c.pdf").pages
    assert "All 625 reference values were reproduced" in page.extract_text()


@pytest.mark.parametrize(("computed", "code"), [(1.0000005, 0), (1.000002, 1), (float("nan"), 1)])
def test_the_command_fails_on_a_value_that_is_off(command, monkeypatch, computed, code):
    monkeypatch.setattr(
        reference, "selfcheck", lambda _: [ValueGroup("LRs", "", [Value("lr", 1, computed)])]
    )
    assert command.run("selfcheck") == code
    assert ("lr: expected 1" in command.out) == bool(code)
