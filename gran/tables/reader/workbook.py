"""Rows from an xlsx workbook, with a note for whatever the sheet hides or only seems to hold."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from typing import IO, Any
from xml.etree.ElementTree import iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple, get_column_letter, range_boundaries

from gran.errors import InputError
from gran.tables.names import cite, find_column, fold, quote
from gran.tables.reader.options import Options
from gran.tables.reader.text_rows import HEAD_ROWS, Row, check_limit, collect

# A number format's parts: quoted text, an escaped letter, padding, a colour, or one character.
FORMAT = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]|.')
REMARKS = {
    "row": "Read the hidden {}; delete what should not count.",
    "column": "Read the hidden {}; --ignore leaves a column out.",
    "merged range": "Gave every row of the {} the value at its top.",
    "cell": "The workbook holds no result for the formula in {}, which counts as missing; open "
    "and save it in a spreadsheet program.",
}


def read_workbook(data: bytes, target: str, how: Options, notes: list[str]) -> list[Row]:
    """The rows of the sheet that is named, or of the only one that can be meant."""
    try:
        # The declared sizes can be trusted, since zipfile never unpacks more than they say.
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        check_limit(size, "bytes when unpacked")
        check_limit(size // len(data), "unpacked bytes per stored byte")
        with warnings.catch_warnings(action="ignore"):  # about styles and other things not read
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
            reader.read()
            book = reader.wb
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs declare too small a range
            sheet = book[_choose_sheet(book, target, how, notes)]
            rows = collect(_rows(sheet, None, how))
            width = max(len(row.cells) for row in rows)
            check_limit(width * len(rows), "cells")
            for row in rows:
                row.cells.extend([""] * (width - len(row.cells)))
            paths = {entry.name: link.target for entry, link in reader.parser.find_sheets()}
            xml = reader.archive.open(paths[sheet.title])
            notes += _unseen(xml, {row.line: row.cells for row in rows})
            head = (cell for row in sheet.iter_rows(max_row=HEAD_ROWS) for cell in row)
            shares = sorted({cell.column_letter for cell in head if _format(cell)[1] > 1})
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise
        raise InputError(
            "The workbook cannot be read: it may be empty, damaged, or strict Open XML. "
            "If a spreadsheet program opens it, save it again as plain xlsx or as CSV."
        ) from error
    if shares and not how.percent_signs:
        notes.append(
            f"Read the percentages in {cite(shares, 'column')} as fractions, 32% as 0.32. Goals "
            "and tolerances are on that scale."
        )
    return rows


def _choose_sheet(book: Any, target: str, how: Options, notes: list[str]) -> str:
    titles: list[str] = [sheet.title for sheet in book.worksheets]
    if how.sheet is not None:
        return find_column(how.sheet, titles, "sheet")
    tables, with_target = [], []
    for sheet in book.worksheets:
        head = [row for row in _rows(sheet, HEAD_ROWS, how) if row.filled > 1]
        if len(head) > 1 and sheet.sheet_state == "visible":
            tables.append(sheet.title)
            if any(fold(target) in map(fold, row.cells) for row in head):
                with_target.append(sheet.title)
    # A target given by position is a number that any sheet may hold.
    found = (with_target if not target.isdigit() else []) or tables or titles[:1]
    if len(found) > 1:
        hint = "; choose one with --sheet" if how.hints else ""
        raise InputError(f"The sheets {quote(*found)} all hold tables{hint}.")
    if len(titles) > 1:
        hint = "; --sheet chooses another" if how.hints else ""
        notes.append(f"Read the sheet {quote(found[0])}{hint}.")
    return found[0]


def _rows(sheet: Any, last: int | None, how: Options) -> Iterator[Row]:
    def text(cell: Any) -> str:
        if how.percent_signs:
            before, scale, after = _format(cell)
            if before or after:
                return f"{before}{scale * cell.value:.12g}{after}"
        if isinstance(cell.value, float):  # spelled like the numbers that are stored as text
            return repr(cell.value).replace(".", how.decimal or ".")
        return "" if cell.value is None else str(cell.value).strip()

    for line, row in enumerate(sheet.iter_rows(max_row=last), 1):
        cells = list(map(text, row))
        while cells and not cells[-1]:  # formatted but empty cells
            cells.pop()
        yield Row(line, cells)


def _format(cell: Any) -> tuple[str, int, str]:
    """Any ± or currency that a number's format shows, its scale, and any % and words after it.

    A bare % scales by 100 wherever it stands; a quoted or escaped one is only a letter.
    """
    if not isinstance(cell.value, int | float):
        return "", 1, ""
    tokens = [*takewhile(lambda token: token != ";", FORMAT.findall(cell.number_format))]
    shown = "".join(token.strip('"\\') for token in tokens if token[0] not in "_*[")
    _, percent, words = shown.partition("%")
    sign = "±" if re.search(r"±|\+/?-", shown) else ""
    # In brackets, $ is a marker before the currency, or before a locale's number.
    sign += "".join(re.findall("[$€£¥]", cell.number_format.replace("[$", "["))[:1])
    return sign, 100 ** tokens.count("%"), percent + words.strip("0#?.,")


def _unseen(xml: IO[bytes], rows: dict[int, list[str]]) -> list[str]:
    """Fills in `rows`. openpyxl tells none of this unless it holds the whole workbook in memory."""
    found = defaultdict(list)
    for _, node in iterparse(xml):
        tag, hidden = node.tag.rpartition("}")[2], node.get("hidden") in ("1", "true")
        if tag == "row":
            if hidden and int(node.get("r", 0)) in rows:
                found["row"].append(node.attrib["r"])
            node.clear()
        elif tag == "col" and hidden:
            last = min(int(node.attrib["max"]), max(map(len, rows.values()), default=0))
            found["column"] += map(get_column_letter, range(int(node.attrib["min"]), last + 1))
        elif tag == "mergeCell":
            column, top, _, bottom = range_boundaries(node.attrib["ref"])
            if bottom > top and (value := rows.get(top, [])[column - 1 : column]):
                found["merged range"].append(node.attrib["ref"])
                for line in filter(rows.__contains__, range(top + 1, bottom + 1)):
                    rows[line][column - 1 : column] = value
        elif tag == "c" and (formula := node.findtext("{*}f")) is not None:
            if node.findtext("{*}v") or node.get("t") == "str":
                continue
            line, column = coordinate_to_tuple(node.attrib["r"])
            # A program that writes the text "=1+1" stores a formula that refers to no cell.
            if formula and not re.search(r"[A-Z]\$?\d", formula) and rows.get(line, [])[column:]:
                rows[line][column - 1] = f"={formula}"
            else:
                found["cell"].append(node.attrib["r"])
    return [REMARKS[kind].format(cite(places, kind)) for kind, places in found.items() if places]
