"""Making a listening test from what is in view, and the table of its results."""

from dataclasses import dataclass, replace

from workbench.charts.sheet import Column, Sheet
from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress, part
from workbench.core.wording import counted, percent
from workbench.pages.congruence import viewed_congruence
from workbench.pages.overview import loaded_scope
from workbench.scores.comparisons import Comparisons
from workbench.study.data.dataset import dataset_of
from workbench.study.importing.library import Library
from workbench.study.listening.as_a_system import is_up_to_date
from workbench.study.listening.choosing import drawn_pairs, picked_pairs
from workbench.study.listening.eligible import machines
from workbench.study.listening.hearing import with_excerpts
from workbench.study.listening.results import Tally, listeners_tally, machine_tally, truth
from workbench.study.model.listening_test import NO_FAIR_SAMPLE, Listener, ListeningTest
from workbench.study.model.study import Study
from workbench.study.storage.document import Document, View

HAND_PICKED = (
    f"Pairs that are selected in the plot are {NO_FAIR_SAMPLE}. Their figures say nothing about "
    "how well listeners or machines do in general, or about which do better."
)
_Rows = dict[str, Tally | Undefined]


@dataclass(frozen=True)
class Wanted:
    """Without a count of `each` kind of pair, the test takes the points that are selected."""

    each: int | None
    seconds: int
    seed: int


def new_test(
    document: Document, library: Library, wanted: Wanted, progress: Progress
) -> tuple[ListeningTest, str]:
    """Return the test, and a remark on the pairs that could not be in it."""
    study, finding = document.study, part(progress, 0, 0.1)
    loaded_scope(study, None, finding)
    if wanted.each is None:
        selected = _selected_points(study, document.view, finding)
        pairs, unheard = picked_pairs(study, selected, wanted.seconds)
    else:
        pairs, unheard = drawn_pairs(study, wanted.each, wanted.seconds, wanted.seed)
    heard = with_excerpts(study, library, pairs, wanted.seconds, part(progress, 0.1, 1))
    number = len(document.listening_tests) + 1
    test = ListeningTest(number, wanted.seed, wanted.seconds, heard, wanted.each is None)
    return test, unheard.text()


def _selected_points(study: Study, view: View, progress: Progress) -> Comparisons:
    pairing = viewed_congruence(study, view, progress).pairing
    if pairing.scope.blocks:
        raise Undefined(
            "With this case active, each point is the mean of several pairs.",
            advice="Choose “No case”, and select the points again.",
        )
    return pairing.points.take(view.selection.mask(pairing.points))


def title_of(test: ListeningTest) -> str:
    how = f"selected in the plot ({NO_FAIR_SAMPLE})" if test.hand_picked else f"seed {test.seed}"
    return f"Test {test.number}: {counted(len(test.pairs), 'pair')} of {test.seconds} s, {how}"


@dataclass(frozen=True, eq=False)
class ResultsPage:
    """The study's system of these listeners `is_up_to_date` if it has all their answers."""

    sheet: Sheet
    warning: str
    note: str
    is_up_to_date: bool


def results_page(
    study: Study, test: ListeningTest | None, only: Listener | None, progress: Progress
) -> ResultsPage:
    """Set every listener, or `only` one, beside the machines. Nobody's result shows early."""
    if test is None:
        raise Undefined(
            "In a blind test, listeners hear pairs of the lab's recordings and say whether the "
            "speaker is the same. Their answers can then be set against the machine's."
        )
    dataset_of(study, progress)
    rows: _Rows = {}
    for listener in [only] if only else test.listeners:
        rows[listener.label] = (
            listeners_tally(study, test, [listener])
            if test.has_finished(listener)
            else Undefined(f"Not finished: {len(listener.answers)} of {len(test.pairs)} answered.")
        )
    if not only and len(test.finished) > 1:
        rows[f"{len(test.finished)} listeners together"] = listeners_tally(
            study, test, test.finished
        )
    of_people = len(rows)
    if not any(isinstance(row, Tally) for row in rows.values()):
        note = "The results appear when a listener has finished."
    else:
        for name in machines(study):
            rows[f"Machine: {name}"] = attempt(machine_tally, study, test, name)
        note = _note(test)
    return ResultsPage(
        replace(_sheet(test, rows), shaded=frozenset(range(of_people, len(rows)))),
        _warning(study, test),
        note,
        is_up_to_date(study, test),
    )


def _sheet(test: ListeningTest, rows: _Rows) -> Sheet:
    tallies = [row if isinstance(row, Tally) else None for row in rows.values()]

    def shares(title: str, kind: str, meaning: str) -> Column:
        of_kind = [getattr(tally, kind, None) for tally in tallies]
        return Column(
            title,
            [share and share.value for share in of_kind],
            percent,
            meaning,
            intervals=[share and share.interval for share in of_kind],
        )

    columns = (
        Column(f"Who ({NO_FAIR_SAMPLE})" if test.hand_picked else "Who", list(rows)),
        Column(f"Right of {len(test.pairs)}", [one and one.all.right for one in tallies], str),
        shares("All pairs", "all", "The share of all pairs that were judged rightly."),
        shares("Same speaker", "same", "The share of same-speaker pairs that were called so."),
        shares(
            "Different speakers",
            "different",
            "The share of different-speaker pairs that were called so.",
        ),
    )
    reasons = {at: row.cause for at, row in enumerate(rows.values()) if isinstance(row, Undefined)}
    return Sheet(columns, reasons)


def _warning(study: Study, test: ListeningTest) -> str:
    warnings = [HAND_PICKED] if test.hand_picked else []
    if corrected := int((truth(study, test) != [pair.same for pair in test.pairs]).sum()):
        warnings.append(
            f"Speakers' names have changed since the draw, and with them the truth of "
            f"{counted(corrected, 'pair')}. The figures follow the present names."
        )
    return " ".join(warnings)


def _note(test: ListeningTest) -> str:
    return (
        "Each share of right answers has its 95% interval in brackets. Guessing gives about 50% "
        f"of all pairs. Listeners heard {test.seconds} s of each recording, and a machine had all "
        "of it. A machine says “same” above its validation set's equal-error threshold, or above "
        "an LR of 1."
    )
