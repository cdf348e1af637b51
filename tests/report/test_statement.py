"""The statement and the annex: their pages, their languages, and what must never be lost."""

import re
from dataclasses import replace

import pytest

from tests.grid_case import grid_document
from tests.lab import Lab, edited
from tests.report.cases import (
    all_computed,
    answered,
    described,
    finished,
    pages,
    printed,
    with_exhibits,
)
from workbench.audio.notices import Notice
from workbench.core.errors import InputError
from workbench.report.blocks import Figure, Subheading, Table
from workbench.report.case.report import case_report
from workbench.report.pdf import page_count
from workbench.report.statement.findings import FOR_THE_ANNEX
from workbench.report.statement.wording import LANGUAGES, checked_words, shipped_wording, words_for
from workbench.scores.tables.files import InputFile
from workbench.study.casework.checks.check import Check
from workbench.study.casework.checks.listing import CHECKS
from workbench.study.casework.lr_limits import lr_limits
from workbench.study.casework.phrasebook import phrasebook
from workbench.study.model.choices import Limit
from workbench.study.model.findings import Finding
from workbench.study.model.notes import DEFAULT_PROPOSITIONS
from workbench.study.model.study import Letterhead
from workbench.study.storage.checked_cells import check_cells
from workbench.study.storage.drafts import lacking

ENGLISH = checked_words(shipped_wording("en"))
JARGON = re.compile(r"(?i)\b(foils?|cohort|cllr|eer|line-up|normalis|calibrat|validat|scores?\b)")
# A check that gives one of these has passed, so the statement needs no words for it.
OF_A_PASS = """lr no_lr method_chosen cllr_useful criterion_met inside_range just_past_range
    enough_speakers conditions_inside conditions_blank scores_typical sounds_alike
    bias_allowed_for no_foil_decides foils_scored nobody_taken_out unchanged no_duplicates
    no_other_duplicates members_agree systems_agree one_system_points systems_undecided
    systems_unused inside_a_cloud methods_agree conditions_simulated no_second_voice"""


def long_text(word, times):
    return " ".join(f"{word}{number}" for number in range(times))


@pytest.fixture(scope="module")
def computed_case():
    """One comparison that misses a criterion, and whose second system disagrees."""
    lab = Lab()
    lab.case_scores["beta"]["trace.wav", "suspect.wav"] = -1.0
    document = with_exhibits(lab.document())
    return all_computed(document.edited(replace(document.study, limits=(Limit("eer", 0.025),))))


@pytest.fixture(scope="module")
def one(computed_case):
    return finished(computed_case)


@pytest.fixture(scope="module")
def grid():
    return finished(all_computed(with_exhibits(grid_document(Lab(), 6, 6, unmatched=("sex",)))))


def statement(document, **options):
    return case_report(document, document.case, part="statement", **options)


@pytest.mark.parametrize(
    ("language", "limit", "speech"),
    [
        ("en", "2.5%", "6.2 seconds"),
        ("de", "2,5 %", "6,2 Sekunden"),
        ("nl", "2,5%", "6,2 seconden"),
    ],
)
def test_one_comparison_takes_two_pages_in_each_language(one, tmp_path, language, limit, speech):
    words = checked_words(shipped_wording(language))
    first, second = pages(statement(one, language=language), tmp_path / "s.pdf")
    failed = [words(f"failed.{check}") for check in ("criteria", "systems_agree", "clouds")]
    for text in (*failed, speech, "Caller", "Telephone call", words("case.same_proposition")):
        assert text in first
    assert one.case.details.population in first
    assert limit in second and second.count("I listened, and heard no cause.") == 3
    assert words("page.moved") not in first + second


def test_the_statement_gives_the_ceiling_and_the_validations_error_rates(one):
    (checked,) = check_cells(one, one.case.cells())
    result, report = checked.result, statement(one)
    # The suspect is first in both line-ups, so the LR is the most that could be had.
    assert lr_limits(result)[1] == pytest.approx(result.lr)
    assert f"at most {result.lr:.0f} here" in printed(report)
    *_, tests = (block for block in report.blocks if isinstance(block, Table))
    metrics = result.validation().metrics
    assert [(row[1], row[-1]) for row in tests.rows] == [
        ("42", f"{metrics.misleading_same:.0%}"),
        ("840", f"{metrics.misleading_different:.0%}"),
    ]


def test_an_unnamed_suspect_and_a_damaged_file_are_told_as_such(lab):
    document = with_exhibits(grid_document(lab, 1, 1))
    call, interview = document.case.exhibits
    document = edited(
        document,
        suspect=replace(document.case.suspect, speaker=""),
        exhibits=(replace(call, notices=(Notice("cut_short", 90, 120),)), interview),
    )
    text = printed(statement(document))
    assert ENGLISH("opening.one_unnamed", questioned="Exhibit 1", known="Exhibit 2") in text
    assert ENGLISH("recordings.damaged", recordings="Exhibit 1") in text
    assert text.count("suspect0.wav") == 1


def test_only_an_lr_that_differs_counts_as_an_unreported_one(computed_case):
    assert "Other LRs" not in printed(statement(all_computed(computed_case)))
    plain = all_computed(edited(computed_case, basis="plain"))
    earlier = ENGLISH.lr(computed_case.history[-1].computation.lr)
    assert ENGLISH("record.recomputed", count="1", span=earlier) in printed(statement(plain))


def test_long_texts_move_whole_to_the_annex_and_the_conclusion_stays(computed_case, tmp_path):
    instruction, response = long_text("asked", 700), long_text("because", 300)
    conclusion = long_text("hence", 120)
    document = answered(described(computed_case, instruction=instruction), response, conclusion)
    first, second = pages(statement(document, language="de"), tmp_path / "s.pdf")
    words = checked_words(shipped_wording("de"))
    assert words("failed.criteria") in first and words("page.moved") in first
    assert "Aus Platzgründen" in second and conclusion in second
    assert (first + second).count("because0") == (first + second).count("because299")
    annex = printed(case_report(document, document.case, part="annex"))
    assert instruction in annex and annex.count(response) == 3


def test_six_by_six_takes_three_pages_and_page_one_has_every_lr(grid, tmp_path):
    report = statement(grid, language="de")
    first, *rest = pages(report, tmp_path / "s.pdf")
    assert len(rest) <= 2
    words = checked_words(shipped_wording("de"))
    checked_cells = check_cells(grid, grid.case.cells())
    matrix = next(block for block in report.blocks if isinstance(block, Table))
    for at, checked in enumerate(checked_cells):
        assert matrix.rows[at % 6][1 + at // 6].split("\n")[0] == words.lr(checked.lr)
        assert words.lr(checked.lr) in first
        assert all(words(f"failed.{check.id}") in first for check in checked.attention)


def test_the_annex_keeps_to_its_pages_and_gives_a_validation_set_once(one, grid):
    two_by_two = finished(all_computed(with_exhibits(grid_document(Lab(), 2, 2))))
    for document, most in ((one, 8), (two_by_two, 12), (grid, 30)):
        annex = case_report(document, document.case, part="annex")
        assert page_count(annex) <= most
        assert annex.blocks.count(Subheading("The validation set")) == 1
        assert "For want of room" not in printed(annex)


def test_a_long_history_gives_way_and_says_so(one):
    document = one
    for number in range(250):
        document = edited(document, details=replace(document.case.details, version=str(number)))
    annex = case_report(document.returned("B", "Look again."), document.case, part="annex")
    assert page_count(annex) <= 8
    assert "For want of room" in printed(annex) and "Look again." in printed(annex)


def test_the_annex_plots_the_systems_that_a_check_names(lab):
    """Of three systems, the second agrees and the third does not."""
    third = Lab(seed=1)
    third.case_scores["beta"]["trace.wav", "suspect.wav"] = -1.0
    study, other = lab.study(), third.study()
    case = replace(
        study.cases[0], sources=(*lab.case().sources, ("gamma", third.case().sources[1][1]))
    )
    systems = (*study.systems, replace(other.systems[1], name="gamma"))
    document = lab.document().edited(replace(study, systems=systems, cases=(case,)))
    annex = case_report(all_computed(document), case, part="annex")
    (plot,) = (one for one in annex.blocks if isinstance(one, Figure) and one.chart.corners)
    assert (plot.chart.x.title[:5], plot.chart.y.title[:5]) == ("alpha", "gamma")


@pytest.mark.parametrize("detail", ["examiner", "population", "representativeness"])
def test_a_report_is_a_draft_while_anything_is_lacking(computed_case, one, detail):
    def lacks(document):
        return lacking(document.study, check_cells(document, document.case.cells()))

    assert lacks(one) == []
    assert lacks(edited(one, details=replace(one.case.details, **{detail: ""}))) == [detail]
    assert lacks(replace(one, study=replace(one.study, system_notes=()))) == ["versions"]
    assert lacks(answered(described(computed_case), conclusion="")) == ["conclusion"]
    assert lacks(answered(described(computed_case), response="")) == ["responses"]


def test_every_check_and_every_finding_of_a_failure_has_plain_words():
    for check in CHECKS:
        assert f"failed.{check}" in ENGLISH and f"unchecked.{check}" in ENGLISH
    of_a_failure = set(phrasebook().findings) - {*OF_A_PASS.split(), *FOR_THE_ANNEX}
    assert {name for name in of_a_failure if f"findings.{name}" not in ENGLISH} == set()
    assert {name: ENGLISH(f"case.{name}") for name in DEFAULT_PROPOSITIONS} == DEFAULT_PROPOSITIONS
    assert [text for text in ENGLISH.texts.values() if JARGON.search(text)] == []
    assert [checked_words(shipped_wording(one)).language for one in LANGUAGES] == list(LANGUAGES)


@pytest.mark.parametrize("language", LANGUAGES)
def test_page_one_names_every_check_even_if_all_fail(one, tmp_path, monkeypatch, language):
    """Each finding gets the values that its words for the window use."""
    texts = {"side": "known", "measure": "measured_snr_db", "column": "sex", "unit": "s"}
    texts |= {"what": "recipe", "questioned_block": ("trace.wav",), "known_block": ("suspect.wav",)}
    findings = []
    for name, template in phrasebook().findings.items():
        values = {field: texts.get(field, 2.5) for field in re.findall(r"{(\w+)", template)}
        values |= {"value": "male"} if "column" in values else {"metric": "eer"}
        values |= {"questioned": "male", "suspect": "female"} if name == "sexes_differ" else {}
        values.pop("remark", None)
        if f"findings.{name}" in ENGLISH:
            findings.append(Finding.of(name, **values))
    checks = tuple(
        Check(check, "attention", tuple(findings[at :: len(CHECKS)]))
        for at, check in enumerate(CHECKS)
    )
    (checked,) = check_cells(one, one.case.cells())
    failing = [replace(checked, checks=checks)]
    monkeypatch.setattr("workbench.report.case.report.check_cells", lambda *_: failing)
    first, _ = pages(statement(one, language=language), tmp_path / "s.pdf")
    words = checked_words(shipped_wording(language))
    assert all(words(f"failed.{check}") in first for check in CHECKS)


def wording_with(old, new):
    text = shipped_wording("en").data.decode()
    assert old in text
    return InputFile.of("ours.toml", text.replace(old, new, 1).encode("utf-8-sig"))


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("title =", "titel =", "“page.title” is missing, “page.titel” is unknown"),
        ("about {factor}", "about {lr}", "lacks the field {factor}, .* unknown field {lr}"),
        ('"In tests, the method was of no use"', '" "', "“failed.cllr” needs a text"),
        ('"Results"', "3", "“results.heading” needs a text"),
        ('"Results"', '"Results', r"ours.toml cannot be read.*line \d+"),
        ('language = "en"', 'language = "fr"', "must be one of en, de, nl"),
    ],
)
def test_a_faulty_wording_file_is_refused_by_name(old, new, named):
    with pytest.raises(InputError, match=named):
        checked_words(wording_with(old, new))


def test_a_stored_wording_gets_the_texts_and_fields_that_it_lacks():
    german = checked_words(shipped_wording("de")).texts
    older = b'''language = "de"
        results.heading = "Unser Befund"
        findings.other_blocks_earlier = "Zuvor {lr}."
        findings.gone = "Entfallen"'''
    words = words_for("de", Letterhead(wordings=(InputFile.of("de.toml", older),)))
    assert words.texts == german | {"results.heading": "Unser Befund"}


@pytest.mark.parametrize("suffix", ["pdf", "docx"])
def test_users_text_stays_text_in_a_labs_own_wording(one, tmp_path, suffix):
    awkward = "#panic() *x* $y$ <b>z</b> {lr.__class__} { %s"
    ours = wording_with('"Reference: {case}', f'"{awkward} {{case}}')
    document = edited(one, details=replace(one.case.details, reference="{version} {pages}"))
    report = statement(document, letterhead=Letterhead(wordings=(ours,)))
    assert (
        f"{awkward} {{version}} {{pages}} · version 1" in pages(report, tmp_path / f"s.{suffix}")[0]
    )
