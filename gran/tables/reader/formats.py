"""From a file of any format to rows of text cells."""

import csv
import gzip
import io
import logging
import re
import sys
import zlib
from contextlib import nullcontext
from pathlib import Path

import pandas as pd
from bs4 import UnicodeDammit

from gran.datasets.proben import is_proben, read_proben
from gran.errors import InputError
from gran.tables.reader.delimited import read_delimited
from gran.tables.reader.options import Options
from gran.tables.reader.text_rows import LIMITS, Row, TextRows, check_limit, collect

CODE_PAGE = "Read the text as Windows-1252"
OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old (.xls) or password-protected workbook",
    rb"%PDF-": "a PDF document",
    rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": "compressed, but not with gzip",
    rb'\s*(\[\s*)?\{\s*"': "JSON",
    rb"(?i)\s*<(\?xml|!doctype|html)": "HTML or XML",
}
ATTRIBUTE = re.compile(r"""(?i)\s*@attribute\s+(?:'(.+?)'|"(.+?)"|([^\s{]+))\s*(\{?)""")


def read_source(source: str | Path) -> bytes:
    """The bytes of a file, or of standard input if `source` is "-"."""
    try:
        with nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb") as stream:
            data = stream.read(LIMITS["bytes"] + 1)
    except OSError as error:
        raise InputError(f"Cannot read {str(source)!r}: {error.strerror or error}.") from error
    check_limit(len(data), "bytes")
    return data


def read_rows(source: str | Path, target: str, how: Options, notes: list[str]) -> TextRows:
    data, skip = _unpacked(read_source(source)), how.skip_rows or 0
    if data.startswith(b"PK\x03\x04"):
        from gran.tables.reader.workbook import read_workbook  # slow to load

        rows = read_workbook(data, target, how, notes)
        return TextRows([row for row in rows if row.line > skip], None)
    if how.sheet is not None:
        raise InputError("--sheet applies only to xlsx workbooks, and this file is not one.")
    if data.startswith(b"PAR1\x15"):
        return _read_parquet(data, skip)
    lines = _lines(data, how, notes)
    if is_proben(lines):
        return TextRows(collect(Row(*row) for row in read_proben(lines)), None)
    starts = (i for i, line in enumerate(lines) if line.strip().lower() == "@data")
    if (start := next(starts, None)) and any(map(ATTRIBUTE.match, lines[:start])):
        return _read_arff(lines, start)
    return read_delimited(lines, how.separator, skip)


def _unpacked(data: bytes) -> bytes:
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LIMITS["bytes when unpacked"] + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError("The gzip file is damaged or cut short.") from error
        check_limit(len(data), "bytes when unpacked")
    return data


def _lines(data: bytes, how: Options, notes: list[str]) -> list[str]:
    for signature, kind in OTHER_FORMATS.items():
        if re.match(signature, data[:100]):
            raise InputError(f"The file is {kind}; save the table as CSV or xlsx.")
    if not re.search(b"[\r\n]", data):
        raise InputError("The file holds no rows of data: it is empty, or has one line only.")
    try:
        text = data.decode(how.encoding) if how.encoding else _decoded(data, notes, how.hints)
    except (LookupError, ValueError) as error:
        tried = repr(how.encoding) if how.encoding else "UTF-8, UTF-16 with a BOM, or Windows-1252"
        hint = "; see --encoding" if how.hints else ""
        raise InputError(
            f"The file has a NUL character, or is not text in {tried}{hint}."
        ) from error
    # Ctrl-Z ends files written by DOS programs. Windows makes \r\r\n of a \r\n written as text.
    text = re.sub(r"\r\r\n|\r\n?", "\n", text.strip("\ufeff\x1a"))
    check_limit(text.count("\n"), "lines")
    return text.split("\n")


def _decoded(data: bytes, notes: list[str], hints: bool) -> str:
    """If no usual encoding fits, the library guesses or replaces letters. That is refused."""
    logging.getLogger("bs4.dammit").setLevel("ERROR")
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text, encoding = str(found.unicode_markup), str(found.original_encoding)
    usual = encoding.startswith(("utf-", "windows-1252"))
    if not usual or found.contains_replacement_characters or "\0" in text:
        raise ValueError(encoding)
    if encoding == "windows-1252":
        notes.append(CODE_PAGE + ("; set --encoding if letters look wrong." if hints else "."))
    return text


def _read_parquet(data: bytes, skip: int) -> TextRows:
    try:
        from pyarrow.parquet import read_table

        stored = read_table(io.BytesIO(data))
    except ImportError as error:
        raise InputError("Reading Parquet needs pyarrow: pip install pyarrow") from error
    except (OSError, ValueError) as error:
        raise InputError("The Parquet file is damaged or cut short.") from error
    check_limit((frame := stored.to_pandas()).size, "cells")
    if any(frame.index.names) or isinstance(frame.index, pd.DatetimeIndex):
        frame = frame.reset_index()
    lines = frame.to_csv(index=False, lineterminator="\n").split("\n")
    written = (stored.schema.pandas_metadata or {}).get("columns", ())
    labels = [column["name"] for column in written if column["pandas_type"] == "categorical"]
    labels += list(frame.select_dtypes(["str", "category"]))
    return read_delimited(lines, ",", skip)._replace(nominal=labels)


def _read_arff(lines: list[str], start: int) -> TextRows:
    """Weka's and KEEL's format. SciPy's reader refuses KEEL, text attributes and accents."""
    attributes = [match for line in lines[:start] if (match := ATTRIBUTE.match(line))]
    names = [match[1] or match[2] or match[3] for match in attributes]
    rows = [Row(start + 1, names)]
    for number, line in enumerate(map(str.strip, lines[start + 1 :]), start + 2):
        if line.startswith("{"):
            raise InputError(f"Line {number} is in sparse ARFF; save the table in full, or as CSV.")
        if not line.startswith("%"):
            quote = '"' if re.search(r'(^|,)\s*"', line) else "'"
            (cells,) = csv.reader([line], quotechar=quote, escapechar="\\", skipinitialspace=True)
            rows.append(Row(number, [cell.strip() for cell in cells]))
    nominal = [name for name, match in zip(names, attributes, strict=True) if match[4]]
    return TextRows(collect(rows), ",", nominal)
