"""Work off the window's thread, with progress and cancelling.

Each kind of request has a lane of its own, so a long job never holds up a short one.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from workbench.core.errors import UserError
from workbench.core.progress import Cancelled, Progress
from workbench.core.wording import quoted
from workbench.gui.log import log_fault

Result = TypeVar("Result")


@dataclass(eq=False)
class Job:
    """A job without a `text` runs unseen, and the Cancel button leaves it alone."""

    number: int
    kind: str
    text: str
    kept: bool
    done: Callable[[Any], object] | None
    failed: Callable[[BaseException], object]
    share: float = 0
    cancelled: bool = False

    def report(self, share: float, text: str) -> None:
        if self.cancelled:
            raise Cancelled
        self.share, self.text = share, self.text and (text or self.text)


class Worker(QObject):
    failed = Signal(object)
    started_or_ended = Signal(str)  # the kind of job
    _finished = Signal(int, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs: dict[int, Job] = {}
        self._numbers = count(1)
        self._lanes: dict[str, ThreadPoolExecutor] = {}
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def submit(
        self,
        kind: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object] | None = None,
        failed: Callable[[BaseException], object] | None = None,
        *,
        text: str = "",
        kept: bool = False,
    ) -> None:
        """Run `work`, and call back on this thread. Unless `kept`, the next of its kind ends it."""
        if self._closed:
            return
        self.withdraw(kind)
        job = Job(next(self._numbers), kind, text, kept, done, failed or self.failed.emit)
        self.jobs[job.number] = job
        if kind not in self._lanes:
            self._lanes[kind] = ThreadPoolExecutor(1, f"workbench {kind}")
        self._lanes[kind].submit(self._run, job, work)
        self.started_or_ended.emit(kind)

    def withdraw(self, kind: str) -> None:
        """Stop the replaceable jobs of a kind. Nothing more is heard of them."""
        for job in [job for job in self.jobs.values() if job.kind == kind and not job.kept]:
            job.cancelled = True
            del self.jobs[job.number]
            self.started_or_ended.emit(kind)

    def withdraw_visible(self) -> None:
        """Stop every replaceable job that the user can see."""
        for kind in {job.kind for job in self.jobs.values() if job.text}:
            self.withdraw(kind)

    def cancel(self) -> None:
        """Stop what the user can see running. A kept job may still finish: a save must not lie."""
        for job in [job for job in self.jobs.values() if job.text]:
            job.cancelled = True
            if not job.kept:
                self._deliver(job.number, None, Cancelled())

    def close(self) -> None:
        """Stop the replaceable jobs, and wait for every thread."""
        self._closed = True
        for kind in self._lanes:
            self.withdraw(kind)
        for lane in self._lanes.values():
            lane.shutdown()
        self.jobs.clear()

    def _run(self, job: Job, work: Callable[[Progress], object]) -> None:
        try:
            job.report(0, "")
            self._finished.emit(job.number, [work(job.report)], None)
        # A panic in a Rust library is no Exception, and the job would never be heard of again.
        except BaseException as error:
            if not isinstance(error, UserError | Cancelled):
                log_fault(f"the job {quoted(job.kind)}", error)
            self._finished.emit(job.number, None, error)

    def _deliver(
        self, number: int, result: list[object] | None, error: BaseException | None
    ) -> None:
        if (job := self.jobs.pop(number, None)) is None:
            return
        self.started_or_ended.emit(job.kind)
        if error is not None:
            job.failed(error)
        elif job.done and result:
            job.done(result[0])
