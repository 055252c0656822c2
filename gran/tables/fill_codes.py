"""Values such as -9999, which a logger writes where it has no reading."""

import re
from collections.abc import Callable, Collection

import numpy as np
import pandas as pd

from gran.tables.names import places, quote

USUAL_CODE = re.compile(r"-?(\d?9{3,}(\.9+)?|99\.9+|3276[78]|65535|[\d.]+e\+[23]\d)|-99")
MOST_CODES = 3  # different ones at either end of a column


def without_codes(
    table: pd.DataFrame, keep: Collection, notes: list[str], spell: Callable, *, any_value: bool
) -> pd.DataFrame:
    table = table.copy()
    for name, column in table.select_dtypes(["number", "category"], exclude="complex").items():
        x = column
        if column.dtype == "category":  # a label may well be 999, but hardly -9999
            x = pd.to_numeric(column.astype("str"), errors="coerce").clip(upper=98)
        if name not in keep and (codes := _codes(x.to_numpy(float), any_value)):
            table[name] = column.mask(gaps := x.isin(codes))
            notes.append(
                f"Took {', '.join(f'{code:.12g}' for code in codes)} in column {quote(name)} for a "
                f"gap, as it is far from the other values: {places(x.index[gaps])}. If it is a "
                f"reading, name the column in {spell('keep')}."
            )
    return table


def _codes(x: np.ndarray, any_value: bool) -> list[float]:
    """The usual codes, if a gap parts them from the rest. `any_value` needs a far wider gap."""
    found: list[float] = []
    for sign in (1, -1):
        levels, counts = np.unique(sign * x[np.isfinite(x)], return_counts=True)
        for k in range(1, min(MOST_CODES, len(levels) - 2) + 1):
            rest, outer = np.repeat(levels[k:], counts[k:]), (sign * levels[:k]).tolist()
            if all(USUAL_CODE.fullmatch(f"{value:.12g}") for value in outer):
                bulk = np.ptp(np.quantile(rest, [0.05, 0.95], method="nearest")) or np.ptp(rest)
                least_gap = max(bulk, (np.median(rest) - rest[0]) / 2) / 2  # a long tail has gaps
            elif any_value and all(outer) and len(levels) > 10:  # neither off, nor 1, 10 and 1000
                least_gap = (3 if counts[:k].min() >= 3 else 20) * np.ptp(rest)
            else:
                continue
            found += outer if levels[k] - levels[k - 1] > least_gap else []
    return sorted(set(found))
