"""A guess that could change a result is settled once: by strong evidence, or by the user."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from workbench.core.errors import InputError
from workbench.scores.source import Answers, DoubtAnswers

ORDER = "order"
OF_A_CASE = "case-"
BETWEEN_WORDS = "<"


@dataclass(frozen=True)
class Option:
    """`text` is for a button. `outcome` is what the study stores, and is empty for "leave it"."""

    text: str
    outcome: tuple[str, ...] = ()


# Beside a single option, this stands for correcting the file, so that the user is asked.
MUST_BE_ASKED = {"": Option("")}


@dataclass(frozen=True)
class Doubt:
    """`finding` names nobody, so that a report can print it. One option alone needs no asking."""

    finding: str
    question: str
    options: Mapping[str, Option]


class Question(InputError):
    """It is answered by one of the `options`, or else by putting the `words` in order."""

    def __init__(
        self,
        text: str,
        topic: str,
        options: Mapping[str, str],
        words: Sequence[str] = (),
        *,
        of_table: bool = False,
    ) -> None:
        super().__init__(text, "answer")
        self.topic, self.options, self.words, self.of_table = topic, options, words, of_table


class Questions:
    """The doubts about one file. Only a new file is asked about: a stored study must open.

    A stored file keeps its outcomes. Where it has none, it is read as it always was, and the
    doubt is kept in `unsettled` for the case's checks.
    """

    def __init__(
        self,
        name: str,
        answers: Answers,
        stored: DoubtAnswers,
        *,
        is_new: bool,
        of_table: bool = False,
        of_case: bool = False,
    ) -> None:
        self._name, self._is_new, self._of_table = name, is_new, of_table
        # One command reads the lab's files and the case's, and an answer holds for one kind.
        self._prefix = OF_A_CASE if of_case else ""
        self.answers, self._outcomes = dict(answers), dict(stored)
        self.unsettled: list[str] = []

    @property
    def outcomes(self) -> DoubtAnswers:
        return tuple(self._outcomes.items())

    def settle(self, topic: str, find: Callable[[], Doubt | None]) -> tuple[str, ...]:
        if topic in self._outcomes:
            return self._outcomes[topic]
        doubt = find()
        if doubt and not self._is_new:
            self.unsettled.append(f"{self._name}: {doubt.finding}")
        elif doubt:
            self._outcomes[topic] = self._chosen(self._prefix + topic, doubt).outcome
        elif self._is_new:
            self._outcomes[topic] = ()
        return self._outcomes.get(topic, ())

    def _chosen(self, topic: str, doubt: Doubt) -> Option:
        if len(doubt.options) == 1:
            return next(iter(doubt.options.values()))
        if (answer := self.answers.get(topic)) and (option := doubt.options.get(answer)):
            return option
        texts = {answer: option.text for answer, option in doubt.options.items() if answer}
        raise Question(f"{self._name}: {doubt.question}", topic, texts, of_table=self._of_table)


def with_answer(answers: Answers, topic: str, answer: str) -> Answers:
    return tuple((dict(answers) | {topic: answer}).items())
