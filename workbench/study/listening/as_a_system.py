"""A test's answers as a file of judgements, and as a system of the study."""

import csv
import hashlib
import io
from dataclasses import replace
from operator import attrgetter

from workbench.core.errors import Undefined
from workbench.core.progress import Progress, silent
from workbench.scores.source import Meaning, Source
from workbench.scores.tables.files import InputFile
from workbench.scores.vocabulary import CONFIDENCE, JUDGEMENT, KNOWN, LABEL, LISTENER, QUESTIONED
from workbench.study.importing.adding_systems import require_usable_scores
from workbench.study.importing.freeze_guesses import settled
from workbench.study.listening.results import truth
from workbench.study.model.edits import unused_name, with_system
from workbench.study.model.listening_test import NO_FAIR_SAMPLE, ListeningTest
from workbench.study.model.study import Study, System

_ROLES = (LISTENER, QUESTIONED, KNOWN, JUDGEMENT, CONFIDENCE, LABEL)
_WORDS = {True: "same", False: "different"}


def system_name(test: ListeningTest) -> str:
    """The warning is in the name, which stands beside every figure in any view or report."""
    name = "listeners" if test.number == 1 else f"listeners {test.number}"
    return f"{name} ({NO_FAIR_SAMPLE})" if test.hand_picked else name


def answers_csv(study: Study, test: ListeningTest) -> bytes:
    """Write a row for each answer of each listener who has finished."""
    if not test.finished:
        raise Undefined("No listener has finished this test yet.")
    text, same = io.StringIO(), truth(study, test).tolist()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_ROLES)
    for listener in test.finished:
        for answer in sorted(listener.answers, key=attrgetter("pair")):
            names = (excerpt.recording for excerpt in test.pairs[answer.pair].excerpts)
            judgement, label = _WORDS[answer.says_same], _WORDS[same[answer.pair]]
            writer.writerow((listener.label, *names, judgement, answer.confidence, label))
    return text.getvalue().encode("utf-8-sig")


def _source(study: Study, test: ListeningTest) -> Source:
    """The file goes on into other studies and their reports, so it names no listener."""
    unnamed = replace(test, listeners=tuple(replace(one, name="") for one in test.listeners))
    file = InputFile.of(_file_name(test), answers_csv(study, unnamed))
    return Source(file, roles=_ROLES, swap_sides=False)


def _file_name(test: ListeningTest) -> str:
    """An earlier study's listeners may have come along, from another test of the same number."""
    pairs = repr([[(one.recording, one.sha256) for one in pair.excerpts] for pair in test.pairs])
    mark = hashlib.sha256(f"{test.seed} {test.seconds} {pairs}".encode()).hexdigest()[:8]
    return f"{system_name(test)} {mark}.csv"


def system_of(study: Study, test: ListeningTest) -> System | None:
    file_name = _file_name(test)
    return next((one for one in study.systems if one.sources[0].file.name == file_name), None)


def is_up_to_date(study: Study, test: ListeningTest) -> bool:
    system = system_of(study, test)
    return bool(system and test.finished and system.sources[0].file == _source(study, test).file)


def with_listeners(study: Study, test: ListeningTest, progress: Progress = silent) -> Study:
    """Add the answers as a system, or renew that system.

    It stays out of a fusion that the study has already, which would shrink to the test's pairs.
    """
    if is_up_to_date(study, test):
        return study
    source, old, same = _source(study, test), system_of(study, test), truth(study, test)
    if same.all() or not same.any():
        raise Undefined(
            "A system needs both same-speaker and different-speaker pairs, and this test has only "
            "one kind."
        )
    if old:
        new = replace(old, sources=(source,))
    else:
        # Listeners may do worse than chance, which must not be taken for reversed scores.
        meaning = Meaning(lower_is_same=False)
        new = System(unused_name(system_name(test), study.system_names), (source,), meaning)
        if study.fused:
            study = replace(study, unfused=(*study.unfused, new.name))
    # The file brings no column, so the columns that are matched stay as they were chosen.
    study = settled(replace(with_system(study, old, new), matched=study.matched), progress)
    require_usable_scores(study, [new.name])
    return study
