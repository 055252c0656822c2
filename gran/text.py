"""Numbers and users' text, made safe and readable for pages, terminals and CSV files."""

import re
from collections.abc import Iterable, Sequence
from math import floor, isfinite, log10
from numbers import Integral, Real

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def number(value: float, digits: int = 3) -> str:
    """`digits` significant digits, and all the whole ones below ten million."""
    if not isfinite(value):
        return "n/a" if value != value else str(value)
    if value == 0:
        return "0"
    power = floor(log10(abs(float(f"{value:.{digits}g}"))))
    plain = -4 <= power < 7
    text = f"{value:,.{max(0, digits - 1 - power)}f}" if plain else f"{value:.{digits - 1}e}"
    return text.replace("-", "−")


def percent(share: float, decimals: int = 0) -> str:
    return f"{100 * share:.{decimals}f}\N{NO-BREAK SPACE}%".replace("-", "−")


def per_cent(share: float) -> str:
    """Two significant digits, so that a small share does not read as none."""
    return f"{number(100 * share, 2)}\N{NO-BREAK SPACE}%"


def shown(value: object) -> str:
    """Any value as one line, with no character that could steer a terminal."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Integral):
        return f"{value:,}".replace("-", "−")
    if isinstance(value, Real):
        return number(float(value))
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), str(value))


def listed(items: Iterable[object]) -> str:
    """The items as a phrase: a, b and c."""
    *first, last = [shown(item) for item in items] or ["none"]
    return f"{', '.join(first)} and {last}" if first else last


def escaped(value: object) -> str:
    """Markdown that reads as this very text."""
    text = re.sub(r"[\\`*_~\[\]{}<>|&$]", r"\\\g<0>", shown(value).strip(" "))
    text = re.sub(r"^[-+#%:(=]", r"\\\g<0>", text)  # these mean something only at the start
    text = re.sub(r"^(\d+)([.)])(?!\S)", r"\1\\\2", text)  # a numbered list
    return text.replace("\\$", "<span>\\$</span>")  # Jupyter would pair two dollars into maths


def original_label(name: str) -> str | None:
    """The words for a name like thesis-fig-4-2, and None for a name of another form."""
    if parts := re.fullmatch(r"(thesis|paper)-(fig|table)-([\d-]+)", name):
        kind = "Figure" if parts[2] == "fig" else "Table"
        return f"{parts[1].title()}, {kind} {parts[3].replace('-', '.')}"
    return None


def markdown_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], right: Sequence[bool] = ()
) -> str:
    """The cells are Markdown already. `right` says which columns align to the right."""
    rule = ["--:" if flag else ":--" for flag in right or [False] * len(header)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def inert(cell: object) -> object:
    """A CSV cell that a spreadsheet will not run as a formula."""
    risky = isinstance(cell, str) and cell.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if risky else cell
