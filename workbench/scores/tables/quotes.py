"""Quotes that open no cell, such as ditto marks. A CSV reader would take the next rows for text."""

import numpy as np

from workbench.scores.tables.layout import Layout


def lines_with_stray_quotes(text: bytes, layout: Layout) -> list[int]:
    """Number, from 0, the whole rows that leave a quote open and are followed by a whole row."""
    if b'"' not in text:
        return []
    characters = np.frombuffer(text, np.uint8)
    ends = np.flatnonzero(characters == ord("\n" if b"\n" in text else "\r"))
    is_quote = (characters == ord('"')).view(np.uint8)
    odd = np.flatnonzero(np.bitwise_xor.reduceat(is_quote, np.append(0, ends)))
    if not len(odd):
        return []
    lines, separator = text.splitlines(), layout.separator.encode()

    def is_whole(number: int) -> bool:
        following = next(filter(None, lines[number : number + 3]), None)
        return following is None or following.count(separator) >= layout.shape.width - 1

    return [
        number
        for number in odd[(odd >= layout.shape.start) & (odd < len(lines))].tolist()
        if is_whole(number)
        and is_whole(number + 1)
        and any(map(_opens, lines[number].split(separator)))
    ]


def _opens(cell: bytes) -> bool:
    return cell.startswith(b'"') and cell.count(b'"') % 2 == 1


def without_stray_quotes(text: bytes, numbers: list[int], separator: str) -> bytes:
    lines, between = text.splitlines(), separator.encode()
    for number in numbers:
        cells = lines[number].split(between)
        last = max(at for at, cell in enumerate(cells) if _opens(cell))
        cells[last] = b'"' + cells[last].replace(b'"', b'""') + b'"'
        lines[number] = between.join(cells)
    return b"\n".join(lines)
