"""Keeping a listening test's course in a Document.

Tests stand beside the Study and not in it. So no answer touches a result, a sign-off or the
inputs' hash, and undoing an edit cannot take one back.
"""

from dataclasses import replace

from workbench.study.history.entry import NOBODY
from workbench.study.history.events.every import AnyEvent
from workbench.study.history.events.of_listening_tests import (
    ListenerBegan,
    ListenerFinished,
    ListeningTestDrawn,
)
from workbench.study.history.hashing import as_stored, digest
from workbench.study.model.listening_test import Listener, ListeningTest
from workbench.study.storage.document import Document


def with_new_test(document: Document, test: ListeningTest) -> Document:
    event = ListeningTestDrawn(test.number, len(test.pairs), test.seed, test.hand_picked)
    return _logged(replace(document, listening_tests=(*document.listening_tests, test)), event)


def with_listener_begun(document: Document, test_number: int, listener: Listener) -> Document:
    event = ListenerBegan(test_number, listener.number, len(listener.answers))
    return _logged(with_answers(document, test_number, listener), event)


def with_answers(document: Document, test_number: int, listener: Listener) -> Document:
    """The history hears only of the last answer."""
    tests = list(document.listening_tests)
    test = tests[test_number - 1] = tests[test_number - 1].with_listener(listener)
    document = replace(document, listening_tests=tuple(tests))
    if not test.has_finished(listener):
        return document
    answers_hash = digest(as_stored(test.pairs), as_stored(listener.answers))
    return _logged(document, ListenerFinished(test.number, listener.number, answers_hash))


def _logged(document: Document, event: AnyEvent) -> Document:
    """A test concerns no suspect, so its events are in no report."""
    return document.logged(event, (NOBODY,))
