"""Labelled stretches of sound: from a TextGrid, RTTM or Audacity labels, and to a TextGrid."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.audio.praat import Values, object_class, require_same_times, text_of
from workbench.audio.recording import ANY_LABEL, Stretches, Unusable, merged, outside
from workbench.core.wording import listed, quoted
from workbench.scores.tables.numbers import to_number

AUDACITY_LINE = re.compile(r"^\d+[.,]?\d*\t\d+[.,]?\d*(\t|\r?$)")
RTTM_LINE = re.compile(r"^SPEAKER\s+\S+\s+\S+\s+[\d.]+\s+[\d.]+\s", re.MULTILINE)
_AUDACITY_TIER, _WITHOUT_A_LABEL = "labels", "unnamed"


@dataclass(frozen=True, order=True)
class Mark:
    start: float
    end: float
    label: str


Tiers = Mapping[str, Sequence[Mark]]


@dataclass(frozen=True)
class MarksFile:
    """An RTTM file has a tier for each recording in it. Only a TextGrid states its `time_axis`."""

    path: Path
    tiers: Tiers
    time_axis: tuple[float, float] | None = None

    def marks_for(self, name: str, seconds: float, tier: str = "") -> Sequence[Mark]:
        """Return a tier's marks, if they fit the recording. An only tier needs no choosing."""
        if not tier and len(self.tiers) == 1:
            tier = next(iter(self.tiers))
        elif not tier and self.time_axis is None:
            tier = Path(name).stem
        if not self.tiers:
            raise Unusable(f"{self.path.name} marks no stretch.", advice="Mark some, or remove it.")
        if tier not in self.tiers:
            raise Unusable(
                f"{self.path.name} has the tiers {listed(list(map(quoted, self.tiers)))}.",
                "tier",
                "Choose the one that marks the speech.",
            )
        return self._fitting(self.tiers[tier], name, seconds)

    def voices_in(self, name: str, seconds: float, tier: str = "") -> Sequence[Mark]:
        """Return marks whose labels say who speaks."""
        if self.has_a_tier_for_each_voice and tier in ("", *self.tiers):
            return self.tiers_as_voices(name, seconds)
        return self.marks_for(name, seconds, tier)

    def tiers_as_voices(self, name: str, seconds: float) -> Sequence[Mark]:
        marks = [replace(one, label=tier) for tier in self.tiers for one in self.tiers[tier]]
        return self._fitting(marks, name, seconds)

    @property
    def has_a_tier_for_each_voice(self) -> bool:
        """Exhibits are exported so. Overlaps show only if all the tiers are read."""
        labels = [(mark.label, tier) for tier, marks in self.tiers.items() for mark in marks]
        return bool(self.time_axis and labels) and all(label == tier for label, tier in labels)

    def _fitting(self, marks: Sequence[Mark], name: str, seconds: float) -> Sequence[Mark]:
        span = self.time_axis or (min(marks).start, max(mark.end for mark in marks))
        require_same_times(self.path, span, name, seconds, is_whole=self.time_axis is not None)
        return marks

    def speech_of(self, name: str, seconds: float, tier: str = "", label: str = "") -> Stretches:
        """Return the stretches that have a label. An only label needs no choosing."""
        marks = self.marks_for(name, seconds, tier)
        labels = {mark.label.casefold(): quoted(mark.label) for mark in marks}
        where = f"The tier {quoted(tier)} of {self.path.name}" if tier else self.path.name
        if not label and len(labels) > 1:
            raise Unusable(
                f"{where} has the labels {listed(sorted(labels.values()))}.",
                "label",
                f"Choose the one that marks the speaker, or {ANY_LABEL} for all.",
            )
        if stretches := stretches_of(marks, label or ANY_LABEL):
            return stretches
        if label.casefold() in labels:
            raise Unusable(
                f"{where} marks {quoted(label)} only where it marks something else too.",
                advice="Mark where that speaker talks alone.",
            )
        raise Unusable(
            f"{where} marks nothing as {quoted(label or 'speech')}.",
            "label",
            "Choose another label, or mark the speech.",
        )


def stretches_of(marks: Sequence[Mark], label: str) -> Stretches:
    """Return where only this label is marked. Where two voices overlap, neither counts."""
    wanted = {mark for mark in marks if label.casefold() in (ANY_LABEL, mark.label.casefold())}
    stretches, others = (
        merged((mark.start, mark.end) for mark in group) for group in (wanted, set(marks) - wanted)
    )
    return outside(stretches, others)


def read_marks(path: Path) -> MarksFile:
    text = text_of(path)
    if object_class(text) == "TextGrid":
        return _textgrid(path, text)
    if path.suffix.lower() == ".textgrid":
        raise Unusable(
            f"{path.name} is not a TextGrid in Praat's ordinary or short text form.",
            advice="In Praat, choose Save as text file.",
        )
    is_rttm = path.suffix.lower() == ".rttm" or RTTM_LINE.search(text)
    tiers: dict[str, list[Mark]] = {}
    for number, line in enumerate(text.splitlines(), start=1):
        try:
            for tier, mark in (_rttm_line if is_rttm else _audacity_line)(line):
                if _lasts(mark):
                    tiers.setdefault(tier, []).append(mark)
        except ValueError as error:
            kind = "a turn in RTTM" if is_rttm else "an Audacity label"
            raise Unusable(
                f"Line {number:,} of {path.name} is not {kind}.", advice="Export it again."
            ) from error
    return MarksFile(path, tiers)


def _lasts(mark: Mark) -> bool:
    if not (math.isfinite(mark.start + mark.end) and mark.start <= mark.end):
        raise ValueError("impossible times")
    return mark.start < mark.end


def _rttm_line(line: str) -> Iterator[tuple[str, Mark]]:
    if (fields := line.split())[:1] == ["SPEAKER"]:
        _, recording, _, start, length, _, _, speaker, *_ = fields
        end = round(to_number(start) + to_number(length), 6)
        yield recording, Mark(to_number(start), end, speaker)


def _audacity_line(line: str) -> Iterator[tuple[str, Mark]]:
    if line.strip() and not line.startswith("\\"):  # that line gives a label's frequencies
        start, end, *words = line.split("\t")
        label = " ".join(words).strip() or _WITHOUT_A_LABEL
        yield _AUDACITY_TIER, Mark(to_number(start), to_number(end), label)


def _textgrid(path: Path, text: str) -> MarksFile:
    tiers: dict[str, list[Mark]] = {}
    try:
        values = Values(text)
        time_axis = values.number(), values.number()
        for number in range(1, values.count() + 1):
            kind, name, _, _ = values.text(), values.text(), values.number(), values.number()
            if kind != "IntervalTier":
                for _ in range(values.count()):
                    values.number(), values.text()
                continue
            intervals = [
                Mark(values.number(), values.number(), values.text().strip())
                for _ in range(values.count())
            ]
            name = f"{name}_{number}" if name in tiers else name
            tiers[name] = [mark for mark in intervals if mark.label and _lasts(mark)]
        values.require_end()
    except ValueError as error:
        raise Unusable(
            f"{path.name} is cut short or damaged: {error}.",
            advice="Copy it again, or save it again from Praat.",
        ) from error
    return MarksFile(path, tiers, time_axis)


def textgrid_text(tiers: Tiers, seconds: float) -> str:
    """Write Praat's long text form. A tier's marks may not overlap: give each voice its own."""
    span = ["xmin = 0", f"xmax = {float(seconds)!r}"]
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", *span]
    lines += ["tiers? <exists>", f"size = {len(tiers)}", "item []:"]
    for number, (name, marks) in enumerate(tiers.items(), start=1):
        intervals = list(_with_gaps(marks, seconds))
        fields = ['class = "IntervalTier"', f"name = {_in_quotes(name)}", *span]
        fields.append(f"intervals: size = {len(intervals)}")
        for at, mark in enumerate(intervals, start=1):
            fields += [
                f"intervals [{at}]:",
                f"    xmin = {float(mark.start)!r}",
                f"    xmax = {float(mark.end)!r}",
                f"    text = {_in_quotes(mark.label)}",
            ]
        lines += [f"    item [{number}]:", *(f"        {line}" for line in fields)]
    return "\n".join(lines) + "\n"


def _with_gaps(marks: Iterable[Mark], seconds: float) -> Iterator[Mark]:
    """Praat wants every moment of a tier in one interval."""
    reached = 0.0
    for mark in sorted(marks):
        start, end = max(mark.start, 0), min(mark.end, seconds)
        if start >= end:
            continue
        if start < reached:
            raise ValueError("the marks of one tier overlap")
        if start > reached:
            yield Mark(reached, start, "")
        yield Mark(start, end, mark.label)
        reached = end
    if reached < seconds:
        yield Mark(reached, seconds, "")


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
