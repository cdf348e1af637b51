"""Long work on sound, one job at a time, whose outcome becomes an edit of the study."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from workbench.core.errors import UserError
from workbench.core.progress import Progress
from workbench.gui.dialogs.messages import tell
from workbench.gui.session import Session
from workbench.study.model.study import Study

Outcome = tuple[Study, list[str]]
Result = TypeVar("Result")
_MOST_LINES_SHOWN = 6


class SoundJobs:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session

    def submit(
        self, work: Callable[[Progress], Result], done: Callable[[Result], object], text: str
    ) -> None:
        """A job that is running goes on, and the new one is refused."""
        session = self._session
        if running := session.sound_work:
            advice = "Wait for it, or stop it with Cancel at the foot of the window."
            session.failed.emit(UserError(f"Other work is running: {running}.", advice=advice))
            return

        def guarded(result: Result) -> None:
            try:
                done(result)
            except UserError as error:
                session.failed.emit(error)

        session.worker.submit("audio", work, guarded, text=text)

    def edit_study(
        self,
        work: Callable[[Progress], Outcome],
        text: str,
        then: Callable[[list[str]], object] | None = None,
    ) -> None:
        """Make the study that `work` returns current. `then` gets its remarks, or they are told."""
        session, before = self._session, self._session.study

        def take(outcome: Outcome) -> None:
            session.settle()
            if _with_words_of(session.study, before) != session.study:
                raise UserError(
                    "The study was edited meanwhile, so this result was not added. Start it again."
                )
            session.edit(_with_words_of(session.study, outcome[0]))
            (then or self.tell)(outcome[1])

        self.submit(work, take, text)

    def tell(self, summary: list[str]) -> None:
        shown, rest = summary[:_MOST_LINES_SHOWN], summary[_MOST_LINES_SHOWN:]
        more = [f"The details have {len(rest):,} more."] if rest else []
        if shown:
            tell(self._window, "\n\n".join([*shown, *more]), details="\n".join(rest))


def _with_words_of(written: Study, study: Study) -> Study:
    """Take over the details and the exhibits' notes, which the user may write while waiting."""
    cases = []
    for case in study.cases:
        source = written.case(case.name) or case
        exhibits = []
        for exhibit in case.exhibits:
            words = source.exhibit(exhibit.name) or exhibit
            exhibits.append(
                replace(
                    exhibit,
                    reference=words.reference,
                    description=words.description,
                    notes=words.notes,
                )
            )
        cases.append(replace(case, details=source.details, exhibits=tuple(exhibits)))
    return replace(study, cases=tuple(cases))
