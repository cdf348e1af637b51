"""Drawing a blind listening test, keeping it, and what its answers give."""

import csv
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import scipy.stats
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.heard_lab import answered, speaker_in
from tests.lab import computed, result_of, source, table_text
from tests.studies import edit_record
from workbench.core.errors import InputError, Undefined, UserError
from workbench.core.progress import silent
from workbench.pages.listening_tests import Wanted, new_test, results_page
from workbench.scores.source import Meaning, RecordingsSource, Source
from workbench.scores.tables.files import InputFile
from workbench.stats.proportion import exact_interval
from workbench.study.casework.grid import grid_of
from workbench.study.casework.to_run import count_to_run
from workbench.study.data.scope import study_scope
from workbench.study.data.sets import sets_of
from workbench.study.history.queries import entries_about
from workbench.study.importing.freeze_guesses import settled
from workbench.study.importing.library import Absent, Library
from workbench.study.listening.as_a_system import answers_csv, with_listeners
from workbench.study.listening.choosing import drawn_pairs
from workbench.study.listening.hearing import next_pair, require_playable
from workbench.study.listening.results import Share, Tally, listeners_tally, machine_tally
from workbench.study.model.audio import Audio
from workbench.study.model.case import CaseRecording
from workbench.study.model.edits import with_recordings
from workbench.study.model.listening_test import Answer, Listener
from workbench.study.model.study import System
from workbench.study.storage import file
from workbench.study.storage.document import View
from workbench.study.storage.selection import Selection
from workbench.study.storage.verify import verify


@pytest.fixture(scope="module")
def drawn(heard_lab):
    return heard_lab.with_test()


def named(pairs):
    return [pairs.names_at(row) for row in range(len(pairs))]


def names_in(test):
    return [(pair.questioned.recording, pair.known.recording) for pair in test.pairs]


def right_answers(document, confidence=4):
    return [confidence if pair.same else -confidence for pair in document.listening_tests[-1].pairs]


def with_table(study, text):
    table = RecordingsSource(InputFile.of("recordings.csv", text.encode()))
    return settled(with_recordings(study, table))


def scores_in(study, system):
    tested = sets_of(study_scope(study), system).tested
    return dict(zip(named(tested), tested.score.tolist(), strict=True))


@given(st.integers(1, 36), st.integers(0, 999_999))
def test_a_draw_is_balanced_within_each_sex(heard_lab, each, seed):
    pairs = named(drawn_pairs(heard_lab.linked.study, each, 1, seed)[0])
    speakers = [tuple(map(speaker_in, pair)) for pair in pairs]
    assert len(set(pairs)) == 2 * each
    assert all((one in heard_lab.men) == (other in heard_lab.men) for one, other in speakers)
    kinds = Counter((one in heard_lab.men, one == other) for one, other in speakers)
    assert all(kinds[is_man, True] == kinds[is_man, False] for is_man in (True, False))
    if each == 1:
        assert len({speaker for pair in speakers for speaker in pair}) == 3


def test_the_seed_alone_decides_the_draw_and_no_score_does(heard_lab):
    study = heard_lab.linked.study
    first = named(drawn_pairs(study, 6, 1, 1)[0])
    assert first == named(drawn_pairs(replace(study, systems=study.systems[1:]), 6, 1, 1)[0])
    assert first != named(drawn_pairs(study, 6, 1, 2)[0])


def test_the_channels_of_a_pair_do_not_tell_its_truth(heard_lab):
    """Only half of the speakers have a second call by radio, which a blind draw would betray."""
    rows = heard_lab.recordings_text(with_case=False).splitlines()
    by_radio = {f"{speaker}_call2.wav" for speaker in heard_lab.speakers[::2]}
    rows = [row.replace("phone", "radio") if row.split(",")[0] in by_radio else row for row in rows]
    study = with_table(heard_lab.linked.study, "\n".join(rows))
    for seed in range(8):
        pairs = named(drawn_pairs(study, 9, 1, seed)[0])
        truths = [speaker_in(one) == speaker_in(other) for one, other in pairs if one in by_radio]
        assert 2 * sum(truths) == len(truths)


def test_no_recording_copy_or_speaker_of_a_case_is_drawn(heard_lab):
    study = heard_lab.with_case().study
    exhibit = replace(study.audio.find("P07x_call1.wav"), name="trace.wav")
    case = replace(study.cases[0], suspect=CaseRecording("P05x_interview.wav"), sources=())
    study = replace(study, cases=(replace(case, audio=Audio((exhibit,))),))
    pairs, unheard = drawn_pairs(study, 32, 1, 0)
    heard = {speaker_in(name) for pair in named(pairs) for name in pair}
    assert heard == set(heard_lab.speakers) - {"P05x", "P07x"}
    assert unheard.of_a_case == 28 * 14 - 24 * 12


def test_a_test_stops_once_a_case_involves_one_of_its_speakers(heard_lab, drawn):
    test = drawn.listening_tests[0]
    suspect = CaseRecording("suspect.wav", speaker_in(test.pairs[0].known.recording))
    study = replace(drawn.study, cases=(replace(heard_lab.case(), suspect=suspect),))
    with pytest.raises(UserError, match="a case has come to involve"):
        require_playable(study, heard_lab.library, test, silent)


def test_what_stands_in_the_way_of_a_draw_is_named(heard_lab):
    study = heard_lab.linked.study
    with pytest.raises(Undefined, match="can give 36 of each kind within one sex, and not 37"):
        drawn_pairs(study, 37, 1, 0)
    with pytest.raises(Undefined, match="424 pairs with less speech than an excerpt needs"):
        drawn_pairs(study, 1, 5, 0)
    with pytest.raises(Undefined, match="needs the sound"):
        drawn_pairs(replace(study, audio=Audio()), 1, 1, 0)
    sexless = heard_lab.recordings_text(with_case=False).replace(",sex,", ",group,")
    with pytest.raises(Undefined, match="does not give the speakers' sex"):
        drawn_pairs(with_table(study, sexless.replace("male", "")), 1, 1, 0)
    with pytest.raises(Absent):
        new_test(heard_lab.linked, Library(()), Wanted(2, 1, 0), silent)


def test_each_listener_has_an_order_of_their_own_that_is_blind_to_the_truth(drawn):
    test, orders = drawn.listening_tests[0], []
    for number in range(1, 101):
        listener = Listener(number)
        while not test.has_finished(listener):
            listener = listener.answering(Answer(next_pair(test, listener), True, 1))
        orders.append(tuple(answer.pair for answer in listener.answers))
    assert len(set(orders)) == 100
    assert {tuple(sorted(order)) for order in orders} == {tuple(range(12))}
    same_by_place = np.mean([[test.pairs[at].same for at in order] for order in orders], axis=0)
    assert same_by_place == pytest.approx(np.full(12, 0.5), abs=0.16)


@given(st.integers(1, 400), st.floats(0, 1))
def test_the_interval_is_the_exact_binomial_one(trials, share):
    right = round(share * trials)
    expected = scipy.stats.binomtest(right, trials).proportion_ci()
    assert exact_interval(right, trials) == pytest.approx(tuple(expected), abs=1e-9)


def test_listeners_and_machines_are_judged_on_the_same_pairs(heard_lab, drawn):
    test = drawn.listening_tests[0]
    always_same = answered(answered(drawn, [4] * 12), right_answers(drawn)).listening_tests[0]
    first, both = always_same.listeners[:1], always_same.listeners
    assert listeners_tally(drawn.study, test, first) == Tally(Share(6, 6), Share(0, 6))
    assert listeners_tally(drawn.study, test, both) == Tally(Share(6, 6), Share(0, 6))  # ties

    scores = {
        (one, other): score
        for (one, other), score in heard_lab.scores["alpha"].items()
        if (speaker_in(one) in heard_lab.men) == (speaker_in(other) in heard_lab.men)
    }
    is_same = np.array([speaker_in(one) == speaker_in(other) for one, other in scores])
    values = np.array(list(scores.values()))
    threshold = min(
        values, key=lambda at: abs(np.mean(values[is_same] <= at) - np.mean(values[~is_same] > at))
    )

    def expected(threshold):
        said = Counter(
            (pair.same, scores[names] > threshold)
            for names, pair in zip(names_in(test), test.pairs, strict=True)
        )
        return Tally(Share(said[True, True], 6), Share(said[False, False], 6))

    assert machine_tally(drawn.study, test, "alpha") == expected(threshold)
    of_lrs = replace(drawn.study.systems[0], meaning=Meaning("log10"))
    assert machine_tally(replace(drawn.study, systems=(of_lrs,)), test, "alpha") == expected(0)
    assert expected(0) != expected(threshold)

    del scores[names_in(test)[0]]
    sparse = replace(drawn.study, systems=(System("few", (source("f.csv", table_text(scores)),)),))
    with pytest.raises(Undefined, match="no score for 1 pair"):
        machine_tally(sparse, test, "few")


def test_an_unfinished_listener_has_no_result_and_is_not_exported(drawn):
    document = answered(drawn, right_answers(drawn)[:11])
    sheet = results_page(document.study, document.listening_tests[0], None, silent).sheet
    assert (len(sheet), list(sheet.reasons), sheet.columns[1].values) == (1, [0], [None])
    test = answered(document, [1] * 12).listening_tests[0]
    assert b"Listener 1" not in answers_csv(document.study, test)


def test_a_corrected_speaker_changes_the_truth_and_the_page_says_so(heard_lab, drawn):
    test = answered(drawn, right_answers(drawn)).listening_tests[0]
    name = next(pair.questioned.recording for pair in test.pairs if pair.same)
    table = heard_lab.recordings_text(with_case=False)
    study = with_table(drawn.study, table.replace(f"{name},{speaker_in(name)}", f"{name},Other"))
    assert listeners_tally(study, test, test.listeners) == Tally(Share(5, 5), Share(6, 7))
    assert "the truth of 1 pair" in results_page(study, test, None, silent).warning


SCORES = st.lists(st.sampled_from([-5, -4, -3, -2, -1, 1, 2, 3, 4, 5]), min_size=12, max_size=12)


@settings(max_examples=12)
@given(st.lists(SCORES, min_size=1, max_size=4))
def test_the_system_and_the_imported_export_have_the_mean_signed_confidence(drawn, by_listener):
    document = drawn
    for scores in by_listener:
        document = answered(document, scores, name="=1+1")
    study, test = document.study, document.listening_tests[0]
    means = dict(zip(names_in(test), np.mean(by_listener, axis=0).tolist(), strict=True))
    if len(set(means.values())) == 1:
        with pytest.raises(InputError, match="are equal"):
            with_listeners(study, test)
        return
    added = with_listeners(study, test)
    assert scores_in(added, "listeners") == pytest.approx(means)
    assert b"=1+1" not in added.system("listeners").sources[0].file.data

    exported = answers_csv(study, test)
    imported = System(
        "panel", (Source(InputFile.of("panel.csv", exported)),), Meaning(lower_is_same=False)
    )
    study = settled(replace(study, systems=(*study.systems, imported)))
    assert scores_in(study, "panel") == pytest.approx(means)
    rows = list(csv.reader(exported.decode("utf-8-sig").splitlines()))
    assert ",".join(rows[0]) == "listener,questioned,known,judgement,confidence,label"
    assert rows[1][0] == "Listener 1 (=1+1)"


def test_a_later_listener_renews_the_system_and_an_earlier_fusion_stays(drawn):
    document = answered(drawn, right_answers(drawn, 4))
    study = with_listeners(document.study, document.listening_tests[0])
    test = answered(document, right_answers(drawn, 1)).listening_tests[0]
    study = with_listeners(study, test)
    assert (study.system_names, study.fused) == (("alpha", "beta", "listeners"), ("alpha", "beta"))
    assert set(scores_in(study, "listeners").values()) == {-2.5, 2.5}


def test_selected_points_are_called_no_fair_sample(heard_lab):
    view = View(selection=Selection(speakers=("P01x",)))
    document = heard_lab.with_test(replace(heard_lab.linked, view=view), each=None)
    document = answered(document, right_answers(document))
    test = document.listening_tests[0]
    assert len(test.pairs) == 2 * 4 + 6
    assert all("P01x" in "".join(pair) for pair in names_in(test))
    page = results_page(document.study, test, None, silent)
    system = with_listeners(document.study, test).system_names[-1]
    for text in (page.warning, page.sheet.delimited(), system, document.history[-2].text):
        assert "no fair sample" in text


def test_answers_leave_a_case_its_result_its_sign_off_and_its_fingerprint(heard_lab, tmp_path):
    before = computed(heard_lab.with_case()).signed_off("Reviewer", "")
    document = heard_lab.with_test(before)
    document = answered(document, right_answers(document), name="Zoë")
    assert document.study is before.study
    file.save(document, tmp_path / "s.fvw")
    opened = file.open_study(tmp_path / "s.fvw")
    assert opened.listening_tests == document.listening_tests
    assert len(opened.sign_offs()) == 1
    assert entries_about(opened.history, opened.study, [opened.case]) == list(before.history)
    verification = verify(tmp_path / "s.fvw", fingerprint=before.fingerprint)
    assert (verification.differences, verification.changed_since_report) == ((), False)

    with_them = opened.edited(with_listeners(opened.study, opened.listening_tests[0]))
    assert result_of(computed(with_them)).lr == result_of(before).lr
    assert count_to_run(grid_of(with_them.study, with_them.case)) == 0


def test_answers_that_were_changed_by_hand_show(drawn, tmp_path):
    path = tmp_path / "s.fvw"
    file.save(answered(drawn, [1] * 12), path)

    def first_answer(record):
        return record["listening_tests"][0]["listeners"][0]["answers"][0]

    edit_record(path, lambda record: first_answer(record).update(says_same=False))
    assert file.open_study(path).alterations()
    edit_record(path, lambda record: first_answer(record).update(pair=12))
    with pytest.raises(InputError, match="do not fit its pairs"):
        file.open_study(path)
