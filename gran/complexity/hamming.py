"""Nearest rows by Hamming distance, on packed bits.

A code is stored bit by bit in `planes[word, bit, row]`, 64 inputs to a word. Two rows differ
in an input when any of its bits differ, so a distance is a count of ones in an OR of XORs.
"""

from typing import Any

import numpy as np
from numba.extending import intrinsic

from gran.jit import kernel

TILE = 512  # rows compared at a time; most tiles hold no nearest row and are not read again
FAR = 2**30


def _popcount(_context: Any, word: Any) -> Any:
    return word(word), lambda _context, builder, _signature, args: builder.ctpop(args[0])


popcount: Any = intrinsic(_popcount)


@kernel
def _add_distances(
    planes: np.ndarray, word: int, row: int, start: int, differ: np.ndarray, distance: np.ndarray
) -> int:
    """Count one more word's differences from `row`, and return the least non-zero total."""
    size, depth, least = len(distance), planes.shape[1], np.uint32(FAR)
    for bit in range(1, depth):
        own, others = planes[word, bit, row], planes[word, bit, start : start + size]
        for k in range(size):
            differ[k] = (differ[k] if bit > 1 else np.uint64(0)) | (own ^ others[k])
    own, others = planes[word, 0, row], planes[word, 0, start : start + size]
    for k in range(size):
        bits = (differ[k] if depth > 1 else np.uint64(0)) | (own ^ others[k])
        distance[k] = (distance[k] if word else 0) + np.int32(popcount(bits))
        least = min(least, np.uint32(distance[k] - 1))  # zero wraps round, and so never wins
    return int(least) + 1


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
            for word in range(len(planes)):
                least = _add_distances(planes, word, row, start, differ, distance)
            if least < best:
                best, near, opposed = least, 0, 0
            if least == best:
                tile_counts, tile_labels = counts[start:], labels[start:]
                for k in range(len(distance)):
                    weight = tile_counts[k] * (distance[k] == best)
                    near += weight
                    opposed += weight * (tile_labels[k] != labels[row])
        shares[row - first] = opposed / near
    return shares
