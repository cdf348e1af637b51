"""Results go to standard output, as a table or as JSON. Everything else goes to standard error."""

import json
import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

from workbench.api.import_choices import NOTICES
from workbench.api.plain import plain
from workbench.core.progress import Progress, silent


class _ToStandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(record.getMessage(), err=True)


def show_notices() -> None:
    NOTICES.handlers, NOTICES.propagate = [_ToStandardError()], False
    NOTICES.setLevel(logging.INFO)


def print_json(content: dict[str, object]) -> None:
    click.echo(json.dumps(plain(content), indent=2))


def print_table(titles: Sequence[str] | None, rows: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    columns = [Column(title, overflow="fold") for title in titles or ("", "")]
    table = Table(
        *columns, show_header=bool(titles), box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False
    )
    for row in rows:
        table.add_row(*row)
    width = None if sys.stdout.isatty() else 160
    Console(markup=False, highlight=False, emoji=False, width=width).print(table)
    click.echo()


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield silent
        return
    from rich.console import Console
    from rich.progress import BarColumn, TextColumn
    from rich.progress import Progress as Bar

    columns = BarColumn(), TextColumn("{task.description}", markup=False)
    with Bar(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        yield lambda share, text: bar.update(task, completed=share, description=text or None)
