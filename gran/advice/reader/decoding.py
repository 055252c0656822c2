"""From a file or standard input to bytes, and from bytes to text."""

import codecs
import gzip
import io
import re
import sys
import zlib
from pathlib import Path
from typing import BinaryIO

import charset_normalizer

from gran.advice.reader import limits
from gran.errors import InputError

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
BYTE_ORDER_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
    (codecs.BOM_UTF8,): "utf-8",
}
OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old (.xls) or password-protected workbook",
    rb"%PDF-": "a PDF document",
    rb"PAR1\x15": "a Parquet file",
    rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": "compressed, but not with gzip",
    rb'\s*(\[\s*)?\{\s*"': "JSON",
    rb"(?i)\s*<(\?xml|!doctype|html)": "HTML or XML",
}


def read_source(source: str | Path) -> bytes:
    """Return the bytes of a file, or of standard input if `source` is "-"."""
    try:
        if str(source) == "-":
            return _read_limited(sys.stdin.buffer, "bytes")
        path = Path(source)
        limits.check_limit(path.stat().st_size, limits.MAX_BYTES, "bytes")
        with path.open("rb") as stream:
            return _read_limited(stream, "bytes")
    except OSError as error:
        raise InputError(f"Cannot read {str(source)!r}: {error.strerror or error}.") from error


def unpack(data: bytes) -> bytes:
    """Undo gzip compression, if there is any."""
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        return _read_limited(gzip.GzipFile(fileobj=io.BytesIO(data)), "bytes when unpacked")
    except (OSError, EOFError, zlib.error) as error:
        raise InputError("The gzip file is damaged or cut short.") from error


def decode_lines(data: bytes, encoding: str | None, notes: list[str]) -> list[str]:
    """Decode a text file and split it at every kind of line end."""
    for signature, kind in OTHER_FORMATS.items():
        if re.match(signature, data[:100]):
            raise InputError(f"The file is {kind}; save the table as CSV or xlsx.")
    encoding = encoding or _detect_encoding(data, notes)
    try:
        text = data.decode(encoding)
    except LookupError as error:
        raise InputError(f"--encoding {encoding!r} is unknown; try utf-8 or cp1252.") from error
    except ValueError as error:
        raise InputError(f"The file is not valid {encoding!r} text; set --encoding.") from error
    if "\0" in text:
        raise InputError("The file holds NUL bytes: it is not text, or it needs --encoding.")
    # Ctrl-Z ends files written by DOS programs.
    text = text.strip("\ufeff\x1a").replace("\r\n", "\n").replace("\r", "\n")
    limits.check_limit(text.count("\n"), limits.MAX_LINES, "lines")
    return text.split("\n")


def _read_limited(stream: io.BufferedIOBase | BinaryIO, what: str) -> bytes:
    """Read in pieces, so that an endless stream is refused before it fills the memory."""
    content = io.BytesIO()
    while piece := stream.read(1 << 20):
        content.write(piece)
        limits.check_limit(content.tell(), limits.MAX_BYTES, what)
    return content.getvalue()


def _detect_encoding(data: bytes, notes: list[str]) -> str:
    for marks, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(marks):
            return encoding
    # In UTF-16 every other byte of digits and separators is zero.
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if abs(even - odd) > min(len(data), 2000) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        start = data.rfind(b"\n", 0, error.start) + 1
        encoding = _guess_code_page(data[start : start + 100_000].rsplit(b"\n", 1)[0])
        notes.append(f"Read the text as {encoding}; set --encoding if letters look wrong.")
        return encoding
    return "utf-8"


def _guess_code_page(sample: bytes) -> str:
    # A few accents are too little for statistics, and nearly always mean Windows-1252. Other
    # scripts give runs of high bytes, or bytes that Windows-1252 does not define.
    if re.search(rb"[\x80-\xff]{4}|[\x81\x8d\x8f\x90\x9d]", sample):
        match = charset_normalizer.from_bytes(sample).best()
        if match is not None:
            return match.encoding
    return "cp1252"
