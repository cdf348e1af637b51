"""Listeners' answers as scores that rise for the same speaker."""

import numpy as np

from workbench.core.errors import InputError
from workbench.core.wording import listed, quoted
from workbench.scores.doubts.questions import BETWEEN_WORDS, ORDER, Question
from workbench.scores.labels import read_labels
from workbench.scores.roles import Roles
from workbench.scores.rows import SAME, UNLABELLED
from workbench.scores.tables.numbers import is_number, parse_numbers, to_number
from workbench.scores.tables.table import Table
from workbench.scores.tables.text import Coded, as_text
from workbench.scores.vocabulary import CONFIDENCE, JUDGEMENT, label_word, says_same
from workbench.stats.arrays import FloatArray


def listeners_scores(table: Table, roles: Roles, same_label: str, order: str) -> FloatArray:
    """Two answers count ±1, or ± the confidence. More answers are a scale, in the given `order`."""
    at = roles.index(JUDGEMENT)
    answers = Coded.of_cells(table.columns[at])
    if len(set(map(label_word, answers.values))) > 2 and None in map(says_same, answers.values):
        signs = _on_a_scale(table, answers, order)
    else:
        judgement = read_labels(table, at, same_label)
        signs = np.where(judgement == UNLABELLED, np.nan, np.where(judgement == SAME, 1, -1))
    if CONFIDENCE not in roles:
        return signs
    confidence = parse_numbers(as_text(table.columns[roles.index(CONFIDENCE)]), table.place)
    if np.any(negative := confidence < 0):
        raise InputError(
            f"{table.place(int(np.argmax(negative)))}: a confidence cannot be negative. If this "
            "column is signed already, make it the score."
        )
    return signs * confidence


def _on_a_scale(table: Table, answers: Coded, order: str) -> FloatArray:
    """Number the answers in equal steps, with the middle of the scale at 0."""
    if all(map(is_number, answers.values)):
        return answers.lookup(list(map(to_number, answers.values)), np.nan)
    words = [word.strip().casefold() for word in order.split(BETWEEN_WORDS)]
    given = {value.casefold(): value for value in answers.values}
    if not given.keys() <= set(words):
        raise Question(
            f"{table.name}: the listeners' answers are "
            f"{listed(list(map(quoted, given.values())), 12)}. Put them in order, from most "
            "surely different speakers to most surely the same.",
            ORDER,
            {},
            list(given.values()),
        )
    places = [words.index(value.casefold()) - (len(words) - 1) / 2 for value in answers.values]
    return answers.lookup(places, np.nan)
