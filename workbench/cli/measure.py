from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from workbench.api.sound import measure_files
from workbench.audio.phonetics.analysis import SETTINGS
from workbench.audio.recording import Part
from workbench.cli.options import PATH, json_option
from workbench.cli.output import print_json, print_table, progress_bar
from workbench.core.wording import counted
from workbench.scores.doubts.spellings import Sex


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE…")
@click.option("--channel", type=click.IntRange(1), help="The channel of stereo files, from 1.")
@click.option("--tier", default="", metavar="NAME", help="The TextGrid tier that marks the speech.")
@click.option("--label", default="", metavar="TEXT", help="Its label for the speech, or * for any.")
@click.option(
    "--sex",
    type=click.Choice(list(SETTINGS), case_sensitive=False),
    help="Sets the search for f0 and formants. By default, the median f0 does.",
)
@json_option
def measure(
    files: tuple[Path, ...],
    channel: int | None,
    tier: str,
    label: str,
    sex: Sex | None,
    as_json: bool,
) -> None:
    """Print the format, the measures, the f0 and the formants of sound files."""
    with progress_bar() as progress:
        measurements = measure_files(files, Part(channel, tier, label), sex, progress)
    if as_json:
        print_json(asdict(measurements))
        return
    for values in measurements.recordings:
        print_table(None, _rows(values))


def _rows(values: dict[str, Any]) -> Iterator[tuple[str, str]]:
    channels = counted(values["channels"], "channel")
    yield "File", values["name"]
    yield "Format", f"{values['codec']}, {values['rate']:,} samples a second, {channels}"
    yield "Length", f"{values['seconds']:,.2f} s"
    if values["speech_s"] is not None:
        yield "Net speech", f"{values['speech_s']:,.1f} s"
        yield "SNR", f"{values['snr_db']:.1f} dB"
        yield "Bandwidth", f"{values['bandwidth_hz']:,.0f} Hz"
        yield "Clipping", f"{values['clipping_pct']:.2f}%"
        yield "Settings", f"those for a {values['setting']} voice"
    if values["f0_hz"]:
        yield "Median f0", f"{values['f0_hz']:.0f} Hz"
    if values["formants_hz"]:
        yield "Median F1, F2, F3", "; ".join(f"{hertz:,.0f} Hz" for hertz in values["formants_hz"])
    for text in values["notices"]:
        yield "Notice", text
