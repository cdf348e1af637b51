"""Studies must outlive the release that saved them. These tests play a later release."""

import shutil
from dataclasses import replace

import pytest

from tests.lab import Lab, computed, result_of, source, table_text
from tests.studies import FIXTURES, edit_record, record_in
from workbench.core.errors import InputError
from workbench.core.wording import lr_text
from workbench.report.case.report import case_report
from workbench.scores import guesses, proposing, vocabulary
from workbench.scores.tables import reader as table_reader
from workbench.scores.tables import shape
from workbench.study.casework.case_result import compute_case
from workbench.study.casework.cross_checks import cross_checks
from workbench.study.casework.setup import set_up
from workbench.study.data.dataset import dataset_of
from workbench.study.data.scope import study_scope
from workbench.study.history.changes import describe_changes
from workbench.study.importing.freeze_guesses import settled
from workbench.study.importing.plan import carry_out, imports_of
from workbench.study.methods.registry import METHODS
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.edits import with_case, with_system
from workbench.study.model.notes import DEFAULT_PROPOSITIONS
from workbench.study.model.study import Study, System
from workbench.study.storage import file
from workbench.study.storage.document import Document
from workbench.study.storage.verify import verify
from workbench.study.validation.validation_table import validation_table

FORMAT_1 = [FIXTURES / "format-1.fvw", FIXTURES / "format-1-window.fvw"]


def contains(whole, part):
    """Tell whether JSON holds every value of other JSON, in the same place."""
    if isinstance(part, dict):
        return all(contains(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return not part or (len(whole) == len(part) and all(map(contains, whole, part)))
    is_a_default = whole is None and part in DEFAULT_PROPOSITIONS.values()
    return part is None or whole == part or is_a_default


@pytest.fixture(params=["format 1", "format 1 from the window", "format 2"])
def old_study(request, tmp_path):
    path = tmp_path / "old.fvw"
    if request.param == "format 2":
        file.save(file.open_study(FORMAT_1[1]), path)
    else:
        shutil.copy(FORMAT_1["window" in request.param], path)
    return path


@pytest.fixture
def toy(monkeypatch):
    from tests.study.toy_method import TOY

    return lambda: monkeypatch.setitem(METHODS, TOY.key, TOY)


def revise(monkeypatch, key):
    """Let a method have a further revision, which halves its LRs."""
    method = METHODS[key]

    def halved(*arguments):
        outcome = method.answer(*arguments)
        return replace(outcome, lr=outcome.lr / 2)

    monkeypatch.setitem(METHODS, key, replace(method, revision=method.revision + 1, answer=halved))


@pytest.mark.parametrize("path", FORMAT_1)
def test_format_1_opens_whole_verifies_and_reports(path, command, tmp_path):
    before, again = record_in(path), tmp_path / "again.fvw"
    document = file.open_study(path)
    file.save(document, again)
    after = record_in(again)
    assert after["version"] == 3
    assert all(contains(after[key], before[key]) for key in ("study", "results", "history", "view"))
    assert result_of(document).lr == pytest.approx(before["results"][0]["numbers"]["lr"], rel=1e-9)
    for study in (path, again):
        verification = verify(study)
        assert (verification.results, verification.differences, verification.earlier_revisions) == (
            2,
            (),
            (),
        )
        assert command.run("report", study, "-o", tmp_path / "r.pdf") == 0


def test_the_migration_stores_what_format_1_guessed():
    study = file.open_study(FORMAT_1[1]).study
    (matrix,), (kaldi,) = (system.sources for system in study.systems)
    resolved = matrix.resolved_for(matrix.file)
    assert (resolved.layout.encoding, resolved.layout.separator) == ("cp1252", ";")
    assert (resolved.layout.shape.start, resolved.swapped, resolved.matrix.notes) == (
        2,
        True,
        (49,),
    )
    assert kaldi.resolved_for(kaldi.key).key_roles == ("known", "questioned", "label")
    assert study.matched.columns == ("sex", "channel")


def test_a_new_cross_check_and_other_guesses_leave_an_old_study_verified(
    old_study, toy, monkeypatch, command
):
    def refuse(*_, **__):
        raise AssertionError("a guess was made again")

    lr = result_of(file.open_study(old_study)).lr
    toy()
    for module, names in {
        shape: ("find_separator", "find_shape"),
        proposing: ("propose_roles", "matrix_columns"),
        guesses: ("_sides_are_swapped", "guess_speaker_field", "propose_columns"),
        vocabulary: ("is_matched_header",),
    }.items():
        for name in names:
            monkeypatch.setattr(module, name, refuse)
    assert verify(old_study).differences == ()
    assert result_of(file.open_study(old_study)).lr == lr
    assert command.run("report", old_study, "-o", old_study.with_suffix(".pdf")) == 0


def test_a_speaker_field_is_inferred_only_once(lab, tmp_path, monkeypatch):
    text = "".join(
        f"{k} {q} {s} {int(q[:4] == k[:4])}\n" for (q, k), s in lab.scores["alpha"].items()
    )
    file.save(Document(Study((System("s", (source("s.txt", text),)),))), tmp_path / "s.fvw")
    monkeypatch.setattr(guesses, "guess_speaker_field", lambda *_: 2)
    catalogue = dataset_of(file.open_study(tmp_path / "s.fvw").study).catalogue
    assert catalogue.speaker.values == lab.speakers


def test_a_toy_method_appears_in_the_table_the_case_and_the_report(lab, toy):
    toy()
    document = computed(lab.document(method="toy"))
    rows = validation_table(document.study, study_scope(document.study))
    assert [
        row.value("cllr") < 1 for row in rows if row.output.method == "toy" and not row.group
    ] == [True, True]
    result = result_of(document)
    assert (result.lr, result.sentence()[:22]) == (4, "This side of 1.25 is a")
    titles, cells = cross_checks(result_of(computed(lab.document())))
    assert cells[0][titles.index("Coin")] == "4.0"
    report = str(case_report(document, document.case).blocks)
    assert "alpha, coin" in report
    assert "A score over 1.25 gives an LR of 4" in report


def test_a_method_that_this_release_lacks_is_refused_by_name(saved):
    edit_record(saved, lambda record: record["study"]["cases"][0].update(method="quadratic"))
    with pytest.raises(InputError, match="uses the method “quadratic”"):
        file.open_study(saved)


def test_an_lr_from_an_earlier_revision_is_shown_as_such(saved, monkeypatch, command):
    lr = lr_text(result_of(file.open_study(saved)).lr)
    revise(monkeypatch, "lineup")
    assert command.run("verify", saved) == 0
    assert "“line-up” are from its revision 2" in command.out
    assert f"LR {lr}, is kept" in command.refusal("report", saved, "-o", saved.with_suffix(".pdf"))


def test_a_revised_cross_check_does_not_stop_the_report(saved, monkeypatch):
    revise(monkeypatch, "linear")
    document = file.open_study(saved)
    assert "“linear” are from its revision 2" in str(case_report(document, document.case).blocks)


def test_an_earlier_revision_excuses_only_its_own_numbers(saved, monkeypatch):
    revise(monkeypatch, "linear")
    edit_record(saved, lambda record: record["results"][0]["numbers"].update(lr=500))
    assert "lr is stored as 500" in verify(saved).differences[0]


@pytest.mark.parametrize(
    "change",
    [
        lambda record: record["results"][0]["numbers"].update(lr=500),
        lambda record: record["results"][0]["numbers"].pop("lr"),
        lambda record: record["study"]["cases"][0]["suspect"].update(name="nobody.wav"),
        lambda record: record["results"][1]["numbers"].update({"alpha/linear/cllr": 0.01}),
    ],
)
def test_opening_and_saving_never_turns_not_verified_into_verified(old_study, change):
    edit_record(old_study, change)
    before = verify(old_study).differences
    document = file.open_study(old_study)
    other = replace(document.case, name="Other", questioned=CaseRecording("other.wav"), sources=())
    file.save(replace(document, study=with_case(document.study, None, other)), old_study)
    assert verify(old_study).differences == before != ()


def test_renaming_a_system_keeps_its_results(old_study):
    document = file.open_study(old_study)
    study, lr = document.study, result_of(document).lr
    plan = replace(imports_of(study)[0], name="alpha/2")
    renamed = carry_out(study, plan).study
    assert describe_changes(study, renamed)[0].text == "Rename the system alpha to alpha/2"
    file.save(replace(document, study=renamed), old_study)
    verification = verify(old_study)
    assert (verification.results, verification.differences) == (2, ())
    assert result_of(file.open_study(old_study)).lr == lr


def test_another_case_ends_a_result_only_if_it_takes_a_foil(lab):
    document = computed(lab.document())

    def still_holds(suspect):
        other = Case("Other", CaseRecording("q.wav"), CaseRecording(suspect))
        return bool(document.results.of(with_case(document.study, None, other), document.case))

    assert still_holds("k.wav")
    assert not still_holds("P07x_interview.wav")


def test_saving_thirty_cases_of_three_systems_parses_no_file(tmp_path, monkeypatch):
    lab = Lab(speakers=8, men=0)
    study, systems = lab.study(), ("alpha", "beta", "gamma")
    gamma = {pair: score**3 for pair, score in lab.scores["beta"].items()}
    study = with_system(study, None, System("gamma", (source("gamma.csv", table_text(gamma)),)))

    def case(number):
        text = table_text(lab.case_scores["alpha"]).replace("trace", f"trace{number}")
        sources = tuple((name, source(f"{name}{number}.csv", text)) for name in systems)
        questioned = CaseRecording(f"trace{number}.wav", values=(("channel", "phone"),))
        return replace(lab.case(), name=f"Case {number}", questioned=questioned, sources=sources)

    document = Document(settled(replace(study, cases=tuple(map(case, range(29))))))
    for one in document.study.cases:
        document = document.with_computed(one, compute_case(set_up(document.study, one)))
    document = replace(document, study=settled(with_case(document.study, None, case(29))))
    monkeypatch.setattr(table_reader, "parse_table", None)
    file.save(document, tmp_path / "s.fvw")
    assert len(record_in(tmp_path / "s.fvw")["results"]) == 29


def test_twin_cases_do_not_share_a_result(lab):
    document = computed(lab.document())
    study = with_case(document.study, None, replace(document.case, name="Twin"))
    assert [stored.case for stored in document.results.current(study)] == ["Case 1"]


def test_a_question_that_a_later_import_asks_does_not_lock_out_format_1(old_study, monkeypatch):
    def asking(rows, may_ask):
        if may_ask:
            raise InputError("Are these distances?")
        return False

    monkeypatch.setattr("workbench.scores.score_table._runs_backwards", asking)
    assert verify(old_study).differences == ()


def test_the_lineup_command_tells_of_a_stored_lr_that_does_not_recompute(saved, command):
    edit_record(saved, lambda record: record["results"][0]["numbers"].update(lr=500))
    assert command.run("lineup", saved) == 0
    assert "LR 500, does not recompute" in command.err
