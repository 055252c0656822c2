"""Where to cut one input. A value equal to a cut belongs to the interval below it."""

from bisect import bisect
from collections.abc import Iterator

import numpy as np

TIE = 1e-12  # CAIM scores this close, relatively, differ by rounding alone


def midpoints(values: np.ndarray) -> np.ndarray:
    """A cut between each pair of sorted, distinct values, even if they are adjacent floats."""
    middle = values[:-1] / 2 + values[1:] / 2
    return np.where(middle < values[1:], middle, values[:-1])


def equal_width(low: np.ndarray, high: np.ndarray, bins: int) -> np.ndarray:
    """Cuts as (ranges, bins − 1): cut j is the last float whose (x − low) / width is at most j.

    low + j·width can differ from that in the last bit, which moves values that lie on an
    edge. Such values are common (scores from 1 to 10), and the paper's Table 1 depends on them.
    """
    low, width, j = low[:, None], ((high - low) / bins)[:, None], np.arange(1, bins)
    inside, outside = low + (j - 0.5) * width, low + (j + 0.5) * width
    for _ in range(128):
        middle = inside / 2 + outside / 2
        within = (middle - low) / np.where(width > 0, width, 1) <= j
        inside, outside = np.where(within, middle, inside), np.where(within, outside, middle)
    return inside


def equal_frequency(x: np.ndarray, bins: int) -> np.ndarray:
    """Each cut takes the fairest share of the rows still left, without parting equal values."""
    values, counts = np.unique(x, return_counts=True)
    bins = min(bins, len(values))
    # A value with more than a bin's share fills one bin only; the others share the rest.
    heavy = np.cumsum([0, *np.sort(counts)[::-1][: bins - 1]])
    below = np.cumsum(np.minimum(counts, np.min((len(x) - heavy) / (bins - np.arange(bins)))))
    chosen, start, used = [], 0, 0.0
    for left in range(bins, 1, -1):
        gaps = below[start : len(values) - left + 1]
        chosen.append(start + int(np.abs(gaps - used - (below[-1] - used) / left).argmin()))
        start, used = chosen[-1] + 1, below[chosen[-1]]
    return midpoints(values)[chosen]


def caim_rounds(x: np.ndarray, y: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, int]]:
    """For each cut that CAIM adds: the candidates, the score with each of them, and the winner.

    The score is the mean over intervals of (rows of the commonest class)² / rows. Cuts are
    added while it rises or intervals are fewer than classes (Kurgan and Cios 2004).
    `y` holds class numbers from 0.
    """
    values, classes = np.unique(x), int(y.max()) + 1
    size = len(values) + 1
    below = np.zeros((classes, size))  # below[c, k]: rows of class c among the k smallest values
    for c in range(classes):
        below[c, 1:] = np.sort(x.compress(y == c)).searchsorted(values, side="right")

    def purity(counts: np.ndarray) -> np.ndarray:
        return counts.max(axis=0) ** 2 / counts.sum(axis=0)

    def gains(start: int, stop: int) -> np.ndarray:
        left = below[:, start + 1 : stop + 1] - below[:, start, None]  # the last is the whole
        of_left = purity(left)
        return of_left[:-1] + purity(left[:, -1:] - left[:, :-1]) - of_left[-1]

    candidates, edges, gain = midpoints(values), [0, len(values)], gains(0, len(values))
    total, best = purity(below[:, -1:])[0], 0.0
    while len(edges) < size:
        scores = (total + gain) / len(edges)
        k = int(np.argmax(scores >= scores.max() * (1 - TIE)))  # the lowest cut wins a tie
        if scores[k] <= best * (1 + TIE) and len(edges) > classes:
            return
        yield candidates, scores, k
        total, best, gain[k] = total + gain[k], scores[k], -np.inf
        edges.insert(place := bisect(edges, k + 1), k + 1)
        for start, stop in (edges[place - 1 : place + 1], edges[place : place + 2]):
            if stop - start > 1:  # only the split interval has changed
                gain[start : stop - 1] = gains(start, stop)


def caim(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """CAIM's cuts, in rising order."""
    return np.sort([candidates[k] for candidates, _, k in caim_rounds(x, y)])
