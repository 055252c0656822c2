"""Rows of text cells, the form that every file format is brought to, and how large they may be."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gran.errors import InputError

MAX_BYTES = 500_000_000  # as stored, and again after unpacking
MAX_PACKING = 200  # real workbooks unpack to some 5 to 30 times their size
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000  # a cell takes about 100 bytes while it is text
MAX_LINE_LENGTH = 1_000_000
HEAD_ROWS = 100  # the separator and the header are sought in this many rows
MAX_LINES = 2 * (MAX_ROWS + HEAD_ROWS)  # some exports put a blank line after every row


class Row(NamedTuple):
    line: int  # as an editor or a spreadsheet numbers it
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


class Grid(NamedTuple):
    rows: list[Row]
    separator: str | None  # if the format has one
    nominal: Sequence[str] = ()  # columns that the file itself declares to be categories


def collect(rows: Iterable[Row]) -> list[Row]:
    """Gather the rows that are not blank, stopping as soon as a limit is passed."""
    kept, cells = [], 0
    for row in rows:
        cells += len(row.cells)
        check_limit(cells, MAX_CELLS, "cells")
        check_limit(row.line, MAX_LINES, "lines")
        if any(row.cells[MAX_COLUMNS:]):
            check_limit(len(row.cells), MAX_COLUMNS, "columns")
        if any(row.cells):
            kept.append(row)
            check_limit(len(kept) - HEAD_ROWS, MAX_ROWS, "rows")
    return kept


def check_limit(count: int, limit: int, what: str) -> None:
    """Refuse a file that has more than `limit` of `what`."""
    if count > limit:
        raise InputError(f"The file has more than {limit:,} {what}, which is the limit.")
