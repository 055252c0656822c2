"""Values such as -9999, which a logger writes where it has no reading."""

import re

import numpy as np

USUAL_CODE = re.compile(r"-?(\d?9{3,}(\.9+)?|99\.9+|3276[78]|65535|[\d.]+e\+[23]\d)|-99")
MOST_CODES = 3  # different ones at either end of a column


def fill_codes(x: np.ndarray, *, any_value: bool) -> list[float]:
    """The usual codes, if a gap parts them from the rest. `any_value` needs a far wider gap."""
    found: list[float] = []
    for sign in (1, -1):
        levels, counts = np.unique(sign * x[np.isfinite(x)], return_counts=True)
        for k in range(1, min(MOST_CODES, len(levels) - 2) + 1):
            rest, outer = np.repeat(levels[k:], counts[k:]), (sign * levels[:k]).tolist()
            if all(USUAL_CODE.fullmatch(spelt(value)) for value in outer):
                bulk = np.ptp(np.quantile(rest, [0.05, 0.95], method="nearest")) or np.ptp(rest)
                least_gap = max(bulk, (np.median(rest) - rest[0]) / 2) / 2  # a long tail has gaps
            elif any_value and len(levels) > 10:  # fewer may be settings, such as 1, 10 and 1000
                least_gap = (3 if counts[:k].min() >= 3 else 20) * np.ptp(rest)
            else:
                continue
            found += outer if levels[k] - levels[k - 1] > least_gap else []
    return sorted(set(found))


def spelt(value: float) -> str:
    return repr(value + 0.0).removesuffix(".0")
