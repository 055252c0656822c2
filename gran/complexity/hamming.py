"""Nearest rows by Hamming distance, on packed bits.

A code is stored bit by bit in `planes[word, bit, row]`, 64 inputs to a word. Two rows differ
in an input when any of its bits differ, so a distance is a count of ones in an OR of XORs.
"""

from typing import Any

import numpy as np
from numba.extending import intrinsic

from gran.jit import kernel

TILE = 1024  # rows compared at a time
GROUP = 32  # of those, sifted at once for the few that are near
FAR = 2**30


def _popcount(_context: Any, word: Any) -> Any:
    return word(word), lambda _context, builder, _signature, args: builder.ctpop(args[0])


popcount: Any = intrinsic(_popcount)


@kernel
def _add_distances(
    planes: np.ndarray, word: int, row: int, start: int, differ: np.ndarray, distance: np.ndarray
) -> None:
    """Count one more word's differences between `row` and the rows from `start` on."""
    size, depth = len(distance), planes.shape[1]
    for bit in range(1, depth):
        own, others = planes[word, bit, row], planes[word, bit, start : start + size]
        for k in range(size):
            differ[k] = (differ[k] if bit > 1 else np.uint64(0)) | (own ^ others[k])
    own, others = planes[word, 0, row], planes[word, 0, start : start + size]
    for k in range(size):
        bits = (differ[k] if depth > 1 else np.uint64(0)) | (own ^ others[k])
        distance[k] = (distance[k] if word else 0) + np.int32(popcount(bits))


@kernel
def _near_pairs(distance: np.ndarray, theirs: np.ndarray, own: int, group: int) -> np.int64:
    """A bit for each pair of the group that is as near as either row's nearest so far."""
    found = np.uint32(0)
    for bit in range(GROUP):
        k = np.uint64(group + bit)  # a signed index might count from the end, which costs a test
        found = np.uint32(found | np.uint32(distance[k] <= max(own, theirs[k])) << bit)
    return np.int64(found)


@kernel
def nearest_in_pairs(
    planes: np.ndarray,
    labels: np.ndarray,
    counts: np.ndarray,
    first: int,
    last: int,
    bounds: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Compare rows `first` to `last` with all earlier rows. Each pair counts for both its rows.

    Returns each row's least non-zero distance, which starts at its `bounds`, the number of rows
    that it met at that distance, and the number of those with another label.
    """
    least = np.concatenate((bounds, np.zeros(GROUP, np.int32)))  # the last group is read whole
    near, opposed = np.zeros(len(bounds), np.int64), np.zeros(len(bounds), np.int64)

    def meet(one: int, other: int, distance: int) -> None:
        if distance < least[one]:
            least[one], near[one], opposed[one] = distance, 0, 0
        if distance == least[one]:
            near[one] += counts[other]
            opposed[one] += counts[other] * (labels[other] != labels[one])

    differ, tile = np.zeros(TILE, np.uint64), np.zeros(TILE, np.int32)
    for row in range(first, last):
        for start in range(0, row, TILE):
            size, theirs = min(TILE, row - start), least[start:]
            for word in range(len(planes)):
                _add_distances(planes, word, row, start, differ, tile[:size])
            for group in range(0, size, GROUP):
                pairs = _near_pairs(tile, theirs, least[row], group)
                while pairs:
                    k = group + popcount(~pairs & (pairs - 1))  # the lowest bit's place
                    pairs &= pairs - 1
                    if k < size and tile[k] > 0:
                        meet(row, start + k, tile[k])
                        meet(start + k, row, tile[k])
    return least[:-GROUP], near, opposed
