"""Rows of text cells, the form that every file format is brought to, and how large they may be."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gran.errors import InputError

HEAD_ROWS = 100  # the separator and the header are sought in this many rows
LIMITS = {
    "bytes": 500_000_000,
    "bytes when unpacked": 500_000_000,
    "unpacked bytes per stored byte": 200,  # real workbooks unpack to 5 to 30 times their size
    "rows": 1_000_000,
    "lines": 2 * (1_000_000 + HEAD_ROWS),  # some exports put a blank line after every row
    "columns": 1_000,
    "cells": 20_000_000,  # a cell takes about 100 bytes while it is text
    "characters on one line": 1_000_000,
}


class Row(NamedTuple):
    line: int  # as an editor or a spreadsheet numbers it
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


class TextRows(NamedTuple):
    rows: list[Row]
    separator: str | None  # if the format has one
    nominal: Sequence[str] = ()  # columns that the file itself declares to be categories


def collect(rows: Iterable[Row]) -> list[Row]:
    """Gather the rows that are not blank, stopping as soon as a limit is passed."""
    kept, cells = [], 0
    for row in rows:
        cells += len(row.cells)
        check_limit(cells, "cells")
        check_limit(row.line, "lines")
        if any(row.cells[LIMITS["columns"] :]):
            check_limit(len(row.cells), "columns")
        if any(row.cells):
            kept.append(row)
            check_limit(len(kept) - HEAD_ROWS, "rows")
    return kept


def check_limit(count: int, what: str) -> None:
    if count > LIMITS[what]:
        raise InputError(f"The file has more than {LIMITS[what]:,} {what}, which is the limit.")
