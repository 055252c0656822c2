"""Split lines of text into cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import median_high, mode
from typing import Any

from gran.errors import InputError
from gran.tables.reader.numerals import is_number
from gran.tables.reader.text_rows import HEAD_ROWS, Row, TextRows, check_limit, collect

SPACE = " "  # stands for any run of spaces and tabs
SEPARATORS = ("\t", ";", "|", ",")  # the less likely inside a cell, the earlier: that breaks ties
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": SPACE}


def read_delimited(lines: list[str], separator: str | None, skip: int) -> TextRows:
    """The rows below the first `skip` lines."""
    check_limit(max(map(len, lines)), "characters on one line")
    if hint := re.fullmatch(r'"?sep=([^"])"?', lines[0]):  # written for Excel's benefit
        separator, skip = separator or hint[1], max(skip, 1)
    if separator is None:
        separator = _detect_separator(lines, skip)
    separator = SEPARATOR_NAMES.get(separator.lower(), separator)
    if len(separator) != 1 or separator in '"\r\n':
        raise InputError(f"--separator takes one character, 'tab' or 'space', not {separator!r}.")
    if separator != SPACE:  # counting refuses an oversized table sooner than splitting does
        check_limit(sum(line.count(separator) for line in lines), "cells")
    return TextRows(collect(_split(lines, separator, skip)), separator)


def _split(lines: list[str], separator: str, skip: int, check: bool = True) -> Iterator[Row]:
    def reader(start: int, stop: int, strict: bool) -> Any:
        part: Iterator[str] = (lines[i] for i in range(start, stop))
        if separator == SPACE:
            part = (line.replace("\t", SPACE).strip() for line in part)
        ended = (line + "\n" for line in part)
        return csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)

    records, start = reader(skip, len(lines), strict=False), skip
    try:
        for cells in records:
            stop = skip + records.line_num
            # Lenient quoting forgives `"a" ,b`, but must not let an open quote swallow rows.
            if check and stop - start > 1:
                next(reader(start, stop, strict=True))
            yield Row(start + 1, [cell.strip() for cell in cells])
            start = stop
    except csv.Error as error:
        if check:
            message = f"Line {start + 1} has a quote that is not closed, or an overlong cell."
            raise InputError(message) from error


def _detect_separator(lines: list[str], skip: int) -> str:
    """Choose the separator that splits the first rows most evenly."""
    samples = {}
    for separator in (*SEPARATORS, SPACE):
        rows = (row.cells for row in _split(lines, separator, skip, check=False) if row.filled)
        sample = list(islice(rows, HEAD_ROWS))
        if sample and median_high(map(len, _lower_half(sample))) > 1:
            samples[separator] = sample
    for other in samples.keys() - {","}:
        if "," in samples and _commas_are_content(samples, other):
            del samples[","]
    if "\t" in samples and SPACE in samples and _tabs_only_align(samples["\t"], samples[SPACE]):
        del samples["\t"]
    visible = [separator for separator in SEPARATORS if separator in samples]
    return max(visible, key=lambda separator: _evenness(samples[separator]), default=SPACE)


def _lower_half(sample: Sequence[list[str]]) -> Sequence[list[str]]:
    """Leave out the rows in which titles and headers may stand."""
    return sample[len(sample) // 2 :]


def _evenness(sample: Sequence[list[str]]) -> float:
    """The share of rows that have the usual number of cells."""
    usual = mode(map(len, _lower_half(sample)))
    return sum(len(cells) == usual for cells in sample) / len(sample)


def _commas_are_content(samples: dict[str, list[list[str]]], other: str) -> bool:
    """Whether, with the `other` separator, commas occur only in numbers and quoted phrases."""
    rows, by_comma = samples[other], _evenness(samples[","])
    fits_better = _evenness(rows) > by_comma
    # If commas split every row alike, the first rows must agree too, unless they are prose.
    is_prose = other != SPACE and ", " in "".join(rows[0])
    return all(
        (is_number(cell) and not cell.endswith(",")) or (fits_better and other in cell)
        for cells in (rows if by_comma == 1 and not is_prose else _lower_half(rows))
        for cell in cells
        if "," in cell
    )


def _tabs_only_align(by_tab: Sequence[list[str]], by_space: Sequence[list[str]]) -> bool:
    """Whether tabs are mere white space: repeated to line columns up, or mixed with spaces."""
    several_numbers = any(
        not is_number(cell) and " " in cell and all(map(is_number, cell.split()))
        for cell in by_tab[-1]
    )
    if several_numbers:
        return _evenness(by_space) >= _evenness(by_tab)
    repeated = any("" in cells for cells in by_tab)
    return repeated and _evenness(by_space) == 1 > _evenness(by_tab)
