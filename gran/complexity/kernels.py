"""Nearest rows by Hamming distance, on packed bits.

A code is stored bit by bit in `planes[word, bit, row]`, 64 inputs to a word. Two rows differ
in an input when any of its bits differ, so a distance is a count of ones in an OR of XORs.
"""

from typing import Any

import numpy as np
from numba.extending import intrinsic

from gran.jit import kernel

TILE = 256  # rows compared at a time; most tiles hold no nearest row and are not read again
FAR = 2**31 - 1


def _popcount(_context: Any, word: Any) -> Any:
    return word(word), lambda _context, builder, _signature, args: builder.ctpop(args[0])


popcount: Any = intrinsic(_popcount)


@kernel
def _add_distances(
    plane: np.ndarray, row: int, start: int, differ: np.ndarray, distance: np.ndarray
) -> None:
    """Add one word's differences between `row` and the rows from `start` on."""
    size = len(distance)
    for bit in range(1, len(plane)):
        own, others = plane[bit, row], plane[bit, start : start + size]
        for k in range(size):
            differ[k] |= own ^ others[k]
    own, others = plane[0, row], plane[0, start : start + size]
    for k in range(size):
        distance[k] += np.int32(popcount(differ[k] | (own ^ others[k])))
    if len(plane) > 1:
        differ[:] = 0


@kernel
def opposed_shares(
    planes: np.ndarray, labels: np.ndarray, counts: np.ndarray, first: int, last: int
) -> np.ndarray:
    """For rows `first` to `last`, the share of other labels at the least non-zero distance."""
    shares = np.empty(last - first)
    differ, tile = np.zeros(TILE, np.uint64), np.empty(TILE, np.int32)
    for row in range(first, last):
        best, near, opposed = FAR, 0, 0
        for start in range(0, len(labels), TILE):
            distance = tile[: min(TILE, len(labels) - start)]
            distance[:] = 0
            for word in range(len(planes)):
                _add_distances(planes[word], row, start, differ, distance)
            least = np.int32(FAR)
            for k in range(len(distance)):
                least = min(least, np.int32(distance[k] if distance[k] else FAR))
            if least < best:
                best, near, opposed = int(least), 0, 0
            if least == best:
                tile_counts, tile_labels = counts[start:], labels[start:]
                for k in range(len(distance)):
                    weight = tile_counts[k] * (distance[k] == best)
                    near += weight
                    opposed += weight * (tile_labels[k] != labels[row])
        shares[row - first] = opposed / near
    return shares
