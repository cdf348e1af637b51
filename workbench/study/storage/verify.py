"""Checking a study file: its hashes, its history and its stored results."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from workbench.audio.companions import is_sound
from workbench.core.errors import Undefined, UserError
from workbench.core.progress import Progress, part, silent, steps
from workbench.core.wording import counted, lr_text, quoted
from workbench.study.casework.case_result import compute_case
from workbench.study.casework.setup import reported_output, set_up
from workbench.study.history.chain import moment_of
from workbench.study.history.events.of_the_work import Computed
from workbench.study.history.queries import AnyEntry
from workbench.study.history.reviews import open_return
from workbench.study.importing.library import Library
from workbench.study.methods.registry import output_name
from workbench.study.model.study import Study
from workbench.study.storage import file
from workbench.study.storage.document import Document
from workbench.study.storage.format import Damaged, Record
from workbench.study.storage.recomputing import (
    TOLERANCE,
    Recomputed,
    compare,
    compare_validation,
    revision_note,
)
from workbench.study.storage.results import StoredResult
from workbench.study.storage.sound_check import SoundCheck, check_sound
from workbench.study.storage.stored_numbers import case_numbers

# The LRs of the history by their foils, and under None all of them.
_LoggedLrs = dict[tuple[str, ...] | None, set[float]]


@dataclass(frozen=True)
class Confirmed:
    case: str
    questioned: str
    suspect: str
    method: str
    lr: float

    def __str__(self) -> str:
        pair = f"{self.questioned} against {self.suspect}"
        return f"Confirmed: {self.case}, {pair} ({self.method}): LR {lr_text(self.lr)}."


@dataclass(frozen=True)
class Verification:
    """`earlier_revisions` name the numbers that an earlier revision of their method gave.

    `notes` say what else a reviewer should know. They are no reason to fail.
    """

    file: str
    files: int = 0
    results: int = 0
    differences: tuple[str, ...] = ()
    earlier_revisions: tuple[str, ...] = ()
    confirmed: tuple[Confirmed, ...] = ()
    notes: tuple[str, ...] = ()
    changed_since_report: bool = False
    sound: SoundCheck = field(default_factory=SoundCheck)

    def summary(self) -> str:
        if self.differences:
            return f"Not verified: {self.file} has {counted(len(self.differences), 'difference')}."
        verdict = f"Verified: {self.file}"
        if self.changed_since_report:
            verdict = (
                "Changed since that report, which may no longer hold. Verified as it now "
                f"stands: {self.file}"
            )
        if self.earlier_revisions:
            verdict += ", except for numbers from an earlier revision of their method"
        lrs = (
            f"{counted(len(self.confirmed), 'LR')} recomputed"
            if self.confirmed
            else "No LR was confirmed"
        )
        intact = f"The history and {counted(self.files, 'input file')} are intact"
        return f"{verdict}. {intact}. {lrs}. {self.sound.summary()}".strip()

    def lines(self) -> list[str]:
        return [*self.differences, *self.earlier_revisions, *self.notes, *map(str, self.confirmed)]


def verify(
    path: Path,
    progress: Progress = silent,
    *,
    fingerprint: str | None = None,
    places: Callable[[Study], Sequence[Path]] = lambda _: (),
) -> Verification:
    """The study is read afresh, so nothing that an open window has worked out is relied on.

    Its sound is looked for in the `places`, and else beside the study file.
    """
    try:
        contents = file.read(path)
    except Damaged as error:
        return Verification(path.name, differences=(str(error),))
    record, document = contents.record, contents.record.document()
    differences, revisions, confirmed = list(contents.altered), [], []
    logged = _logged_lrs(record)
    for stored, step in steps(record.results, progress):
        cell = stored.cell_in(record.study)
        comparison, subject = (
            _recomputed(record, stored, logged, step),
            cell.title if cell else "Validation",
        )
        differences += [f"{subject}: {one}" for one in comparison.differences]
        revisions += [f"{subject}: {one}" for one in comparison.notes]
        if cell and not comparison.differences and "lr" not in comparison.revised:
            method = output_name(reported_output(record.study, cell))
            labels = cell.questioned.label, cell.suspect.label
            confirmed.append(Confirmed(cell.name, *labels, method, stored.numbers["lr"]))
    differences += [*_removed_results(record), *document.alterations()]
    beside = filter(is_sound, sorted(path.parent.glob("*")))
    sound = check_sound(
        record.study, Library((*places(record.study), *beside)), part(progress, 1, 1)
    )
    differences += sound.differences
    notes = sound.notes()
    for cells in (case.cells() for case in record.study.cases):
        results = zip(cells, document.results.of_cells(record.study, cells), strict=True)
        notes += [f"{cell.title} has no stored LR." for cell, stored in results if not stored]
    notes += [f"Signed off by {entry.user} on {entry.time[:10]}." for entry in document.sign_offs()]
    if returned := open_return(document.history):
        notes.append(f"{returned.user}, on {returned.time[:10]}: {returned.text}")
    if record.version == 1:
        notes.append("The file has format 1, whose history has no chain: a change would not show.")
    later: list[AnyEntry] = []
    if fingerprint is not None:
        matches, finding, later = _against_fingerprint(document, fingerprint)
        (notes if matches else differences)[:0] = [
            finding,
            *(f"Since then: {entry.text}" for entry in later),
        ]
    return Verification(
        file=path.name,
        files=len(record.study.files()),
        results=len(record.results),
        differences=tuple(differences),
        earlier_revisions=tuple(revisions),
        confirmed=tuple(confirmed),
        notes=tuple(notes),
        changed_since_report=bool(later),
        sound=sound,
    )


def _against_fingerprint(document: Document, text: str) -> tuple[bool, str, list[AnyEntry]]:
    """Return whether it fits, in words too, and the edits and Computes that came after it."""
    moment = moment_of(text, document.history, document.state)
    if moment is None:
        return False, f"The fingerprint {quoted(text)} is not of this study, now or earlier.", []
    length, state = moment
    if edits := [entry for entry in document.history[length:] if entry.kind == "edit"]:
        return True, "The fingerprint is of an earlier state of this study.", edits
    if state != document.state:
        return (
            False,
            "The choices differ from the fingerprint's, and the history has no such edit.",
            [],
        )
    return True, "The fingerprint matches: the inputs, choices and results are the report's.", []


def _removed_results(record: Record) -> list[str]:
    """A Compute that no edit follows must have its result."""
    removed, with_results = [], {stored.case for stored in record.results}
    for entry in reversed(record.history):
        if entry.kind == "edit" and not entry.computation:
            break
        if (one := entry.computation) and one.case not in with_results:
            removed.append(f"{one.case}: LR {lr_text(one.lr)} was computed, and its result is gone")
    return removed


def _logged_lrs(record: Record) -> _LoggedLrs:
    logged: _LoggedLrs = {}
    for entry in record.history:
        if one := entry.computation:
            for foils in (one.foils, None):
                logged.setdefault(foils, set()).add(one.lr)
    return logged


def _recomputed(
    record: Record, stored: StoredResult, logged: _LoggedLrs, progress: Progress
) -> Recomputed:
    case = stored.cell_in(record.study)
    try:
        if case is None:
            return compare_validation(record.study, stored, progress)
        result = compute_case(set_up(record.study, case), progress=progress)
    except UserError as error:
        if case and isinstance(error, Undefined) and (note := revision_note(stored, "lr", case)):
            return Recomputed(_not_in_history(logged, stored, None), ("lr",), (note,))
        return Recomputed((f"cannot be recomputed. {error}",), (), ())
    comparison = compare(stored, case_numbers(result), case)
    foils = None if "lr" in comparison.revised else Computed.of(record.study, case, result).foils
    return replace(
        comparison, differences=comparison.differences + _not_in_history(logged, stored, foils)
    )


def _not_in_history(
    logged: _LoggedLrs, stored: StoredResult, foils: tuple[str, ...] | None
) -> tuple[str, ...]:
    """A stored LR must have been logged, with these `foils` if they are known."""
    lr, lrs = stored.numbers.get("lr"), logged.get(foils, set())
    if lr is None or lr in lrs or any(math.isclose(one, lr, rel_tol=TOLERANCE) for one in lrs):
        return ()
    return (f"the history has no Compute with these foils and LR {lr_text(lr)}",)
