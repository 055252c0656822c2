"""Plain output: streams that take any character, and aligned tables."""

import errno
import os
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from io import StringIO
from typing import Any, TextIO

from gran.text import shown

SPELLINGS = {"−": "-", "σ": "sigma", "Σ": "sum", "ε": "epsilon", "₁": "1", "₂": "2", "\xa0": " "}
CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows gives the second


class Outlet:
    """A standard stream that takes any character, and whose reader may leave before the end.

    Other failures are raised only if what it carries is `vital`: an answer, and not progress.
    """

    def __init__(self, stream: TextIO | None, *, vital: bool) -> None:
        self.stream, self.vital = stream or StringIO(), vital

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def write(self, text: str) -> int:
        try:
            self.stream.write(_legible(text, self.stream))
            self.stream.flush()
        except OSError as error:
            # Python would try the unwritten text again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.stream.fileno())
            if self.vital and error.errno not in CLOSED_PIPE:
                raise
        return len(text)


def _legible(text: str, stream: TextIO) -> str:
    """Spell out gran's own signs where the encoding lacks them, as that of a Windows pipe does."""
    encoding = stream.encoding or "utf-8"
    lacking = {ord(c): word for c, word in SPELLINGS.items() if not c.encode(encoding, "ignore")}
    return text.translate(lacking).encode(encoding, "backslashreplace").decode(encoding)


def reserve_stdout() -> None:
    """From now on only `sys.stdout` reaches standard output, which a program may be parsing.

    Compiled code, such as SciPy's integer solver, prints to the descriptor behind it.
    """
    if isinstance(sys.stdout, Outlet) and sys.stdout.stream is sys.__stdout__:
        sys.stdout.stream = os.fdopen(os.dup(1), "w", encoding=sys.stdout.encoding)
        os.dup2(2, 1)


def table(header: Iterable[object], rows: Iterable[Sequence[object]]) -> None:
    lines = [[_legible(shown(cell), sys.stdout) for cell in row] for row in (header, *rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (c + " " * (width - _width(c)) for c, width in zip(line, widths, strict=True))
        print("  ".join(cells).rstrip())
    print()


def _width(text: str) -> int:
    """In a terminal, an accent takes no column and an East Asian character takes two."""
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)
