"""PROBEN1 `.dt` files: seven `name=count` lines, then one example a line."""

import re

from gran.datasets.tables import limits
from gran.datasets.tables.numerals import to_number
from gran.datasets.tables.rows import Row, collect
from gran.errors import InputError

PARTS = ("training_examples", "validation_examples", "test_examples")
KEYS = ("bool_in", "real_in", "bool_out", "real_out", *PARTS)


def is_proben(lines: list[str]) -> bool:
    return re.match(r"\s*bool_in\s*=", lines[0]) is not None


def read_proben(lines: list[str]) -> list[Row]:
    """Return a header and the examples: inputs x1..., then `class` or real outputs y1..."""
    pairs = re.findall(r"(?m)^\s*(\w+) *= *([0-9]{1,9})\s*$", "\n".join(lines[: len(KEYS)]))
    counts = {key: int(count) for key, count in pairs}
    if set(counts) != set(KEYS):
        raise InputError(f"A PROBEN1 file begins with a line each for {', '.join(KEYS)}.")
    inputs = counts["bool_in"] + counts["real_in"]
    width = inputs + counts["bool_out"] + counts["real_out"]
    limits.check_limit(width, limits.MAX_COLUMNS, "columns")

    rows = collect(Row(i + 1, lines[i].split()) for i in range(len(KEYS), len(lines)))
    promised = sum(counts[part] for part in PARTS)
    if len(rows) != promised:
        raise InputError(f"The PROBEN1 header promises {promised} examples, not {len(rows)}.")
    for line, cells in rows:
        if len(cells) != width:
            raise InputError(f"Line {line} has {len(cells)} values; the header promises {width}.")
        if counts["real_out"] == 0 and counts["bool_out"] > 1:
            cells[inputs:] = [_class_of(cells[inputs:], line)]

    outputs = [f"y{k + 1}" for k in range(width - inputs)] if counts["real_out"] else ["class"]
    return [Row(len(KEYS), [f"x{k + 1}" for k in range(inputs)] + outputs), *rows]


def _class_of(outputs: list[str], line: int) -> str:
    """The position, from 1, of the one output that is on."""
    values = [to_number(output, ".") for output in outputs]
    if values.count(1) != 1 or values.count(0) != len(values) - 1:
        raise InputError(f"The outputs on line {line} do not mark exactly one class.")
    return str(values.index(1) + 1)
