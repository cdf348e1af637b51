"""The method that a lab validated and chose is its cases' default."""

from dataclasses import replace

import pytest

import workbench
from tests.lab import computed, result_of, source, table_text
from workbench.study.casework.new_case import blank_case
from workbench.study.casework.setup import reported_output
from workbench.study.importing.plan import ImportPlan, carry_out
from workbench.study.model.choices import Output, as_given
from workbench.study.model.study import ValidationDetails
from workbench.study.storage import file

LINEAR, LINEUP = Output("linear", ("beta",)), Output("lineup", ("alpha",), "cautious")


def filters(study, *methods, default=None):
    return replace(study, validation=ValidationDetails(methods=methods, default_method=default))


@pytest.mark.parametrize(
    ("methods", "default", "expected"),
    [
        ((), None, LINEUP),
        ((LINEAR,), None, LINEAR),
        ((LINEUP, LINEAR), LINEAR, LINEAR),
        ((LINEAR, LINEUP), None, LINEUP),
        ((as_given("alpha"), LINEAR), None, LINEAR),
    ],
)
def test_a_new_case_reports_the_labs_default(lab, methods, default, expected):
    study = filters(lab.bare_document().study, *methods, default=default)
    scores = source("alpha.csv", table_text(lab.case_scores["alpha"]))
    plan = ImportPlan(scores, "case", system="alpha", recordings=study.recordings)
    for case in (blank_case(study), carry_out(study, plan).new_case):
        assert reported_output(study, case) == expected


def test_another_method_or_basis_than_the_labs_fails_a_check(lab):
    def status(*methods, **changes):
        return lab.checks(filters(lab.study(**changes), *methods))["lab_method"].status

    assert "lab_method" not in lab.checks()
    assert status(LINEAR, LINEUP) == "passed"
    assert status(LINEAR) == status(LINEUP, basis="plain") == "attention"


def test_a_stored_case_gives_the_lr_of_its_own_method(lab, tmp_path, command):
    document = computed(lab.document(method="linear"))
    file.save(document, tmp_path / "s.fvw")
    lr = result_of(document).lr
    assert workbench.likelihood_ratio(workbench.open_study(tmp_path / "s.fvw")).lr == lr
    assert command.json("lineup", tmp_path / "s.fvw")["lr"] == lr
    assert command.json("lineup", tmp_path / "s.fvw", "--method", "default")["lr"] != lr
