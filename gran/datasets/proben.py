"""PROBEN1 `.dt` files: seven `name=count` lines, then one example a line."""

import re
from collections.abc import Iterator

from gran.errors import InputError
from gran.frames import default_names

PARTS = ("training_examples", "validation_examples", "test_examples")
KEYS = ("bool_in", "real_in", "bool_out", "real_out", *PARTS)
MOST_VALUES = 9999  # on a line; a damaged header must not fill the memory with names


def is_proben(lines: list[str]) -> bool:
    return re.match(r"\s*bool_in\s*=", lines[0]) is not None


def read_proben(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Line numbers and cells: the names (x1..., then `class` or y1...), then each example."""
    pairs = re.findall(r"(?m)^\s*(\w+) *= *([0-9]{1,9})\s*$", "\n".join(lines[: len(KEYS)]))
    counts = {key: int(count) for key, count in pairs}
    if set(counts) != set(KEYS):
        raise InputError(f"A PROBEN1 file begins with a line each for {', '.join(KEYS)}.")
    inputs = counts["bool_in"] + counts["real_in"]
    outputs = counts["bool_out"] + counts["real_out"]
    if inputs + outputs > MOST_VALUES:
        raise InputError(f"The PROBEN1 header promises over {MOST_VALUES:,} columns.")
    examples = [i for i in range(len(KEYS), len(lines)) if lines[i].strip()]
    if len(examples) != (promised := sum(counts[part] for part in PARTS)):
        raise InputError(f"The PROBEN1 header promises {promised} examples, not {len(examples)}.")

    targets = [f"y{k + 1}" for k in range(outputs)] if counts["real_out"] else ["class"]
    yield len(KEYS), default_names(inputs) + targets
    for i in examples:
        cells = lines[i].split()
        if len(cells) != inputs + outputs:
            raise InputError(
                f"Line {i + 1} has {len(cells)} values; the header promises {inputs + outputs}."
            )
        if counts["real_out"] == 0 and outputs > 1:
            cells[inputs:] = [_class_of(cells[inputs:], i + 1)]
        yield i + 1, cells


def _class_of(outputs: list[str], line: int) -> str:
    """The position, from 1, of the one output that is on."""
    try:
        values = [float(output) for output in outputs]
    except ValueError:
        values = []
    if values.count(1) != 1 or values.count(0) != len(values) - 1:
        raise InputError(f"The outputs on line {line} do not mark exactly one class.")
    return str(values.index(1) + 1)
