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

_WIDTH_OF_A_PIPE = 160
_GAP = 3
# A longer word is a name or a path, and may be broken.
_LONGEST_WORD = 24


class _ToStandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(record.getMessage(), err=True)


def show_notices() -> None:
    NOTICES.handlers, NOTICES.propagate = [_ToStandardError()], False
    NOTICES.setLevel(logging.INFO)


def print_json(content: dict[str, object]) -> None:
    click.echo(json.dumps(plain(content), indent=2))


def print_table(
    titles: Sequence[str] | None, rows: Iterable[Sequence[str]], *, naming: int = 1
) -> None:
    """No figure is ever broken. A table that is too wide for that is printed in parts.

    Each part repeats the first `naming` columns, which say what a row is.
    """
    from rich import box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Column, Table

    columns = list(zip(titles or ("", ""), *rows, strict=True))
    texts = ["\n".join(cells) for cells in columns]
    least = [min(max(map(cell_len, text.split()), default=1), _LONGEST_WORD) for text in texts]
    most = [max(1, *map(cell_len, text.split("\n"))) for text in texts]
    room = Console().width if sys.stdout.isatty() else _WIDTH_OF_A_PIPE
    for part in _parts(least, naming, room):
        widths = _fitted([least[at] for at in part], [most[at] for at in part], room)
        table = Table(
            *(
                Column(columns[at][0], overflow="fold", width=width)
                for at, width in zip(part, widths, strict=True)
            ),
            show_header=bool(titles),
            box=box.SIMPLE_HEAD,
            show_edge=False,
            pad_edge=False,
        )
        for row in zip(*(columns[at][1:] for at in part), strict=True):
            table.add_row(*row)
        width = max(room, _across(widths) + _GAP)
        Console(markup=False, highlight=False, emoji=False, width=width).print(table)
        click.echo()


def _across(widths: Sequence[int]) -> int:
    return sum(widths) + _GAP * (len(widths) - 1)


def _parts(widths: Sequence[int], naming: int, room: int) -> Iterator[list[int]]:
    part = list(range(naming))
    for at in range(naming, len(widths)):
        if len(part) > naming and _across([widths[one] for one in (*part, at)]) > room:
            yield part
            part = list(range(naming))
        part.append(at)
    yield part


def _fitted(least: Sequence[int], most: Sequence[int], room: int) -> list[int]:
    """Narrow the widest columns first, and none below its least width."""
    widths = list(most)
    for _ in range(_across(most) - room):
        if spare := [at for at, width in enumerate(widths) if width > least[at]]:
            widths[max(spare, key=widths.__getitem__)] -= 1
    return widths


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
