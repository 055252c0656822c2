"""Values such as -9999, which a logger writes where it has no reading, and other wild ones."""

import re
import shlex

import numpy as np
import pandas as pd

from gran.text import listed

USUAL_CODE = re.compile(r"-?(\d?9{3,}(\.9+)?|99\.9+|3276[78]|65535)|-99")
MOST_CODES = 3  # different ones at either end of a column


def fill_codes(table: pd.DataFrame) -> list[str]:
    """A warning for each such value, with its count in every column that has it."""
    numbers = table.select_dtypes("number").astype(float)
    wild = {name: _wild(column.dropna().to_numpy()) for name, column in numbers.items()}
    warnings = []
    for value in sorted(set().union(*wild.values())):
        counts, text = (numbers == value).sum(), _spelt(value)
        holders = counts.index[counts > 0]
        # In the midst of a column's values, the same number is a reading.
        ends = [n for n in holders if value in (*wild[n], numbers[n].min(), numbers[n].max())]
        markers = [text] if len(ends) == len(holders) else [f"{n}={text}" for n in ends]
        places = (f"{counts[n]:,} time{'s' if counts[n] > 1 else ''} in {n!r}" for n in holders)
        warnings.append(
            f"The value {text} is far from the others, and occurs {listed(places)}. That can "
            "distort every result. If it means no reading, drop those rows with "
            + " ".join(f"--missing {shlex.quote(marker)}" for marker in markers)
        )
    return warnings


def _wild(x: np.ndarray) -> set[float]:
    """The values at either end that a wide gap parts from the rest."""
    found: set[float] = set()
    for sign in (1, -1):
        levels, counts = np.unique(sign * x[np.isfinite(x)], return_counts=True)
        for k in range(1, min(MOST_CODES, len(levels) - 2) + 1):
            rest = np.repeat(levels[k:], counts[k:])
            gap = levels[k] - levels[k - 1]
            spread = np.ptp(np.quantile(rest, [0.05, 0.95], method="nearest")) or np.ptp(rest)
            # In a long tail the gaps grow with the values.
            spread = max(spread, (np.median(rest) - rest[0]) / 2)
            outer = (sign * levels[:k]).tolist()
            if all(USUAL_CODE.fullmatch(_spelt(value)) for value in outer):
                least_gap = 0.5
            elif len(levels) < 10 and counts[:k].sum() > 0.05 * len(x):
                continue  # the chosen settings of an experiment, such as 1, 10 and 1000
            else:
                least_gap = 3 if counts[:k].min() >= 3 else 20
            if gap > least_gap * spread:
                found.update(outer)
    return found


def _spelt(value: float) -> str:
    """With every digit, so that it can be pasted."""
    return repr(value + 0.0).removesuffix(".0")
