"""Rows of text cells: the form that every file format is brought to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gran.advice.reader import limits


class Row(NamedTuple):
    line: int  # as an editor or a spreadsheet numbers it
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


def collect(rows: Iterable[Row]) -> list[Row]:
    """Gather the rows that are not blank, stopping as soon as a limit is passed."""
    kept, cells = [], 0
    for row in rows:
        cells += len(row.cells)
        limits.check_limit(cells, limits.MAX_CELLS, "cells")
        limits.check_limit(row.line, limits.MAX_LINES, "lines")
        if any(row.cells[limits.MAX_COLUMNS :]):
            limits.check_limit(len(row.cells), limits.MAX_COLUMNS, "columns")
        if any(row.cells):
            kept.append(row)
            limits.check_limit(len(kept) - limits.HEAD_ROWS, limits.MAX_ROWS, "rows")
    return kept


def cite(lines: Sequence[int]) -> str:
    """Name the first few of some lines, for a message."""
    more = f" and {len(lines) - 5:,} more" if len(lines) > 5 else ""
    return ("line " if len(lines) == 1 else "lines ") + ", ".join(map(str, lines[:5])) + more
