import re
import zipfile
from dataclasses import replace

import docx
import pypdf
import pytest

from tests.lab import Lab, computed, edited
from workbench.report.case.report import case_report
from workbench.report.output_formats import write_report
from workbench.report.redaction.pseudonyms import Naming
from workbench.report.validation.report import validation_report
from workbench.study.model.case import Details
from workbench.study.model.choices import Cohort, Criterion, Exclusion, Limit
from workbench.study.model.verbal import sample_scale

AWKWARD = r"Müller Дело #1 *x* $y$ <b>z</b> \n _w_ @v //u"
FORMATS = pytest.mark.parametrize("suffix", ["pdf", "docx"])


def pages(report, path):
    write_report(report, path)
    if path.suffix == ".pdf":
        return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages]
    return [" ".join(node.text for node in docx.Document(path).element.xpath("//w:t"))]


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


def test_page_one_has_the_propositions_the_lr_and_what_needs_attention(document, tmp_path):
    page_texts = pages(case_report(document, document.case), tmp_path / "r.pdf")
    for words in (
        "The speaker in the questioned recording is the suspect.",
        "rank 1 of 16",
        "times as probable if the speakers are the same",
        "for the same-speaker proposition",
        "The systems disagree about this case",
        "An LR was computed 2 times",
    ):
        assert words in page_texts[0]
    assert "Validation set" not in page_texts[0]
    assert all(
        f"Page {number} of {len(page_texts)}" in page
        for number, page in enumerate(page_texts, start=1)
    )
    assert "demonstration" not in page_texts[0]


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


def test_no_name_or_path_hides_inside_the_word_file(document, tmp_path):
    write_report(case_report(document, document.case), tmp_path / "r.docx")
    with zipfile.ZipFile(tmp_path / "r.docx") as archive:
        xml = b"".join(
            archive.read(name) for name in archive.namelist() if not name.endswith(("png", "jpeg"))
        )
    assert not re.search(rb"P\d\dx", xml)
    assert tmp_path.name.encode() not in xml
    assert b"NUMPAGES" in xml


def test_real_names_are_an_option(document):
    assert "P08x_interview.wav" in str(
        case_report(document, document.case, naming=Naming(real_names=True)).blocks
    )


@FORMATS
def test_the_validation_report_judges_the_labs_criteria(document, tmp_path, suffix):
    exclusions = (Exclusion("speaker", "P05x", "Too short"),)
    study = replace(
        document.study, limits=(Limit("cllr", 1), Limit("eer", 0.001)), exclusions=exclusions
    )
    text = " ".join(
        pages(validation_report(replace(document, study=study)), tmp_path / f"r.{suffix}")
    )
    assert re.search(r"Acceptance criteria met +7 of 14", text)
    assert (text.count("Not met"), text.count("Too short")) == (2 * 7, 1)
    assert "Not validated, with under 20 speakers: male" in text
    assert not re.search(r"P\d\dx|suspect\.wav", text)
