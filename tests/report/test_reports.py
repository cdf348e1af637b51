import re
import zipfile
from dataclasses import replace

import pytest

from tests.lab import Lab, computed, edited
from tests.report.cases import pages, printed
from workbench.report.blocks import Headline, Table
from workbench.report.case.report import case_report
from workbench.report.redaction.pseudonyms import Naming
from workbench.report.validation.report import validation_report
from workbench.study.data.scope import study_scope
from workbench.study.model.case import Details
from workbench.study.model.choices import Cohort, Criterion, Exclusion, Limit, Output
from workbench.study.model.study import ValidationDetails
from workbench.study.model.verbal import sample_scale
from workbench.study.validation.comparing import difference

AWKWARD = r"Müller Дело #1 *x* $y$ <b>z</b> \n _w_ @v //u"
FORMATS = pytest.mark.parametrize("suffix", ["pdf", "docx"])


@pytest.fixture(scope="module")
def document():
    """A case computed twice, with foils named in its choices, its reasons and its notes."""
    lab = Lab()
    del lab.case_scores["alpha"]["trace.wav", "P09x_interview.wav"]
    lab.case_scores["beta"]["trace.wav", "suspect.wav"] = -1.0
    details = Details(
        AWKWARD,
        "Examiner A",
        population=AWKWARD,
        representativeness="Unlike p11X and P12x_call1.wav.",
    )
    first = computed(edited(lab.document(details=details), cohort=Cohort(draw=5)))
    cohort = Cohort(
        (Criterion("speaker", tuple(lab.speakers[:20])),),
        ("P08x_interview.wav",),
        (Exclusion("speaker", "P05x", f"Sister of P06x. {AWKWARD}"),),
    )
    second = computed(edited(first, cohort=cohort))
    return replace(second, study=replace(second.study, verbal_scale=sample_scale()))


@FORMATS
def test_a_default_report_is_literal_complete_and_names_no_foil(document, tmp_path, suffix):
    text = " ".join(pages(case_report(document, document.case), tmp_path / f"r.{suffix}"))
    assert text.count(AWKWARD) >= 3
    assert not re.search(r"P\d\dx", text, re.IGNORECASE)
    assert "Sister of Speaker" in text
    for words in (
        "suspect.wav",
        "5 drawn with seed 1",
        "10,000 or more",
        "no signature",
        document.study.files()[0].sha256,
    ):
        assert words in text
    if suffix == "docx":
        require_nothing_hidden_in(tmp_path / "r.docx")


def require_nothing_hidden_in(path):
    with zipfile.ZipFile(path) as archive:
        xml = b"".join(
            archive.read(name) for name in archive.namelist() if not name.endswith(("png", "jpeg"))
        )
    assert not re.search(rb"P\d\dx", xml)
    assert path.parent.name.encode() not in xml
    assert b"NUMPAGES" in xml


def test_real_names_are_an_option(document):
    assert "P08x_interview.wav" in str(
        case_report(document, document.case, naming=Naming(real_names=True)).blocks
    )


def test_the_validation_report_opens_with_its_speakers_and_a_verdict_on_each_method(tmp_path):
    document = Lab().bare_document()
    alpha, beta = (Output("linear", (system,)) for system in ("alpha", "beta"))
    study = replace(
        document.study,
        limits=(Limit("cllr", 1), Limit("eer", 0.001, beta)),
        exclusions=(Exclusion("speaker", "P05x", "Too short"),),
        validation=ValidationDetails(methods=(alpha, beta)),
    )
    report = validation_report(replace(document, study=study))
    speakers = next(block for block in report.blocks if isinstance(block, Table))
    assert speakers.rows == (
        ("female", "20", "60", "channel: phone 20, room 20", "not known"),
        ("male", "3", "9", "channel: phone 3, room 3", "not known"),
    )
    failed, passed = (block for block in report.blocks if isinstance(block, Headline))
    assert (failed.label, failed.value, failed.tone) == ("beta, linear", "FAILED", "failure")
    assert (passed.value, passed.tone) == ("Passed with reservations", "warning")
    assert "FAILED" in report.front.notice
    assert difference(study_scope(study), alpha, beta).text() in printed(report)
    first, *rest = pages(report, tmp_path / "r.pdf")
    assert "Not met: EER < 0.1%" in first and "20 named speakers: male" in first
    assert "Too short" in " ".join(rest)
    assert not re.search(r"P\d\dx", " ".join([first, *rest]))
