import pypdf
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QTableWidget

from tests.gui.user import cells
from tests.scores.test_embedding_files import lab_with_means
from tests.scores.test_layouts import LAYOUTS, SAVED_AS, trials
from tests.studies import FIXTURES
from tests.vectors import embeddings, roles_text, write_embeddings
from workbench.study.data.dataset import dataset_of

SCORES = (
    "questioned,known,score\n1_a_x,2_a_y,3.5\n1_a_x,3_b_y,1.5\n4_b_x,3_b_y,4.5\n4_b_x,2_a_y,0.5\n"
)


def systems(user):
    return [[row[0], row[2], row[3]] for row in cells(user.panels.scores.table)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_through_the_dialog(user, write, layout):
    rows = trials(0)
    paths = {
        name: write(f"{name}.csv", SAVED_AS["csv"](grid))
        for name, grid in LAYOUTS[layout](rows).items()
        if name != "part"
    }
    different = paths.pop("different", None)
    user.add_scores(*paths.values())
    if "recordings" in paths:
        user.click("Import")
    user.click("More options")
    if different:
        user.click("Choose: Different-speaker scores")
        user.give_files(different)
    user.choose("Direction", "Higher means same")  # the scores are noise
    user.click("Import")
    same = sum(row.label(1, 0) for row in rows)
    assert systems(user)[-1][1:] == [str(same), str(len(rows) - same)]


def test_the_recordings_table_can_be_chosen_inside_the_dialog_and_enter_imports(user, lab):
    paths = lab.write()
    user.add_scores(paths["alpha.csv"])
    user.click("Choose: Recordings table")
    user.give_files(paths["recordings.csv"])
    for _ in range(2):
        summary = user.front.summary.toPlainText()
        user.qtbot.keyClick(user.front.focusWidget(), Qt.Key.Key_Return)
        user.wait()
    assert systems(user) == [["alpha", "48", "852"]]
    for text in (summary, user.text()):
        assert "252 different-speaker comparisons between the sexes" in text
    assert "compares two systems" in user.text()


def test_roles_and_labels_can_be_given_by_hand(user, write):
    user.add_scores(write("s.csv", "one,two,score,hyp\na,b,3.5,H0\na,c,1.5,H1\nd,c,0.5,H1\n"))
    for column, role in ((1, "Questioned"), (2, "Known"), (4, "Label")):
        user.choose(f"Role of column {column}", role)
    assert "Say which means the same speaker" in user.text()
    user.type("Same-speaker label", "H0")
    user.click("Import")
    assert systems(user) == [["s", "1", "2"]]


def test_import_choices_can_be_changed_afterwards(casework):
    casework.click("Files…")
    casework.click("Change import choices…")
    casework.click("More options")
    casework.choose("Scale", "log10 LR")
    casework.type("System name", "gamma")
    casework.click("Apply")
    assert casework.view("Congruence").plot.chart.x.title == "gamma (log10 LR)"
    assert casework.session.case.system == "gamma"


def places(dialog):
    """Where each control that is in sight stands."""
    kinds = (QAbstractButton, QComboBox, QLineEdit, QTableWidget)
    widgets = [one for kind in kinds for one in dialog.findChildren(kind) if one.isVisible()]
    return {one: one.mapTo(dialog, QPoint()).y() for one in widgets}


def test_the_dialog_asks_one_thing_and_moves_no_row(user, write):
    user.add_scores(write("s.csv", SCORES))
    asking = places(user.front)
    assert "Validation scores of a new system, “s”" in user.text()
    assert {"Use as", "Scale", "Sides"}.isdisjoint(one.accessibleName() for one in asking)
    assert not user.find("Import").isEnabled()
    assert "has no labels" in user.text()
    user.click("Field 2 of the names gives 2 speakers")
    assert "2 same-speaker, 2 different-speaker" in user.front.summary.toPlainText()
    user.click("More options")
    assert asking.items() <= places(user.front).items()
    user.click("Import")
    assert systems(user) == [["s", "2", "2"]]

    user.add_scores(write("t.csv", SCORES.replace(".5", ".25")))
    user.click("More options")
    before = places(user.front)
    user.choose("Use as", "A separate calibration set")
    assert "A separate calibration set of" in user.text()
    assert all(before[one] == top for one, top in places(user.front).items() if one in before)


def test_a_problem_moves_no_row_of_a_dialog(casework):
    casework.click("Add filter…")
    dialog, before = casework.front, places(casework.front)
    casework.click("Add")
    assert "Tick at least one value." in casework.text()
    moved = [one for one, top in places(dialog).items() if top != before[one]]
    assert set(moved) <= set(dialog.buttons.buttons())


def test_a_damaged_file_leaves_the_study_unchanged(casework, write):
    before = casework.session.document
    casework.add_scores(write("bad.csv", SCORES + "5_c_x,2_"))
    assert "bad.csv, line 6" in casework.text()
    assert not casework.find("Import").isEnabled()
    casework.click("Cancel")
    assert casework.session.document is before


def test_a_table_that_the_scores_need_cannot_be_removed(casework):
    before = casework.session.study
    casework.click("Files…")
    casework.click_row(casework.front.table, 4)
    casework.click("Remove")
    assert "has no labels" in casework.text()
    assert casework.session.study == before


def test_a_system_can_be_removed_down_to_the_last(casework):
    casework.click("Files…")
    for _ in range(2):
        casework.click("Remove")
    casework.click("Close")
    for title in ("Line-up", "Validation", "Speakers", "Congruence"):
        view = casework.view(title)
        assert "Add the validation scores" in casework.text(view)
        assert not any(choice.isVisible() for choice in view.findChildren(QComboBox))


def test_a_file_split_into_systems(user, public):
    user.add_scores(public / "evalita2009/ru.2009.table.gz")
    assert "“mcond” tells them apart" in user.text()
    user.choose("Role of column 4", "Splits into systems")
    user.click("Import")
    assert systems(user)[0] == ["TC1", "2,542", "1,600"]
    assert len(systems(user)) == 6


def test_distances_are_asked_about(user, public):
    user.add_scores(public / "bob/scores-nonorm-dev")
    assert "Are these distances" in user.text()
    user.choose("Direction", "Lower")
    user.click("Import")
    assert cells(user.panels.scores.table)[0][1] == "15.4%"


@pytest.mark.parametrize(
    ("names", "answer", "counts"),
    [
        (["third_label.txt"], "Leave those rows out", "15 same-speaker, 60 different"),
        (
            ["base_scores.txt", "key_true_pairs.txt"],
            "They are different-speaker pairs",
            "15 same-speaker, 60 different",
        ),
        (["decisions.txt"], "They are the truth", "75 comparisons kept"),
    ],
)
def test_a_question_is_answered_by_a_button(user, names, answer, counts):
    user.add_scores(*(FIXTURES / "faults" / name for name in names))
    assert not user.front.ok.isEnabled()
    user.click(answer)
    assert counts in user.front.summary.toPlainText()
    user.click("Import")
    assert len(user.session.study.systems) == 1


def test_an_encoding_is_chosen_in_the_dialog(user):
    user.add_scores(FIXTURES / "faults/cp850.csv")
    user.choose("Encoding", "Western European (DOS")
    user.click("Import")
    assert "Müller" in dataset_of(user.session.study).catalogue.names


def test_spellings_are_settled_in_the_tables_dialog(user, write):
    text = (
        (FIXTURES / "faults/lab/recordings.csv").read_text("utf-8").replace("microphone", "mic", 5)
    )
    user.add_scores(write("table.csv", text))
    user.click("They mean the same")
    user.click("Import")
    assert dataset_of(user.session.study).catalogue.columns["channel"].values == [
        "microphone",
        "telephone",
    ]


def test_listeners_words_are_put_in_order(user, write):
    rows = ["L1,a_1,a_2,surely,same", "L1,a_1,b_2,never,different", "L1,b_1,b_2,maybe,same"]
    user.add_scores(
        write("panel.csv", "\n".join(["listener,questioned,known,response,label", *rows]))
    )
    user.click("Put them in order…")
    user.click("Down")
    user.click("OK")
    user.click("Import")
    assert user.session.study.systems[0].sources[0].answers == (("order", "never<maybe<surely"),)


def test_from_a_folder_of_embeddings_to_a_case_report(user, write, tmp_path):
    vectors = embeddings()
    case = {"trace": vectors.pop("P00x_call"), "custody": vectors.pop("P00x_room")}
    user.add_scores(write("table.csv", roles_text(vectors)))
    user.click("Import")
    user.menu("File", "Add a folder of embeddings")
    user.give_files(write_embeddings(vectors, tmp_path / "lab", "vmf"))
    user.click("Import")
    user.add_scores(*write_embeddings(case, tmp_path / "case", "vmf").iterdir())
    user.click("Import")
    user.type("Questioned recording", "trace")
    user.type("Suspect recording", "custody")
    user.type("Suspect speaker", "The suspect")
    user.click("OK")
    user.press("F5")
    assert "Rank 1 of 24" in user.text(user.view("Line-up"))
    assert "to run" not in user.text()
    user.click("Write the case report…")
    user.click("Write…")
    user.give_files(tmp_path / "r.pdf")
    text = " ".join(
        " ".join(page.extract_text().split()) for page in pypdf.PdfReader(tmp_path / "r.pdf").pages
    )
    assert ("snr_db" in text, "cosine of two embeddings" in text, "VOCALISE" in text) == (
        True,
        True,
        False,
    )


def test_choosing_the_adapted_back_end(user, write, tmp_path):
    vectors = embeddings(40)
    user.add_scores(write("table.csv", roles_text(vectors, background=15)))
    user.click("Import")
    user.add_scores(write_embeddings(vectors, tmp_path / "lab", "npz"))
    user.click("More options")
    user.choose("Back end", "Adapted to the background speakers")
    assert "variation within 15 background speakers" in user.front.summary.toPlainText()
    user.click("Import")
    assert user.window.session.study.systems[0].meaning.backend == "adapted"


def test_a_vector_for_each_class_from_r(user):
    folder = FIXTURES / "faults" / "r-vectors"
    user.add_scores(folder / "same.csv")
    user.click("Choose: Different-speaker scores")
    user.give_files(folder / "different.csv")
    user.click("Import")
    (table,) = dataset_of(user.session.study).tables["same"]
    assert "20 same-speaker, 60 different-speaker" in table.summary()[0]


def test_embeddings_beside_their_speakers_means(user, tmp_path):
    recordings, means = lab_with_means("weighted", "P{}_enroll", counts=[3] * 8)
    user.menu("File", "Add a folder of embeddings")
    user.give_files(write_embeddings(recordings | means, tmp_path / "lab", "npy"))
    user.click("Field 1 of the names gives 8 speakers")
    user.click("Import")
    assert systems(user) == [["lab", "24", "252"]]
