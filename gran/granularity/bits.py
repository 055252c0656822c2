"""Granular weights, read as bits: rounding to a step Δ is uniform noise with σ = Δ/√12."""

import numpy as np


def allocate_bits(a: np.ndarray, spans: np.ndarray, total: int, most: int = 32) -> np.ndarray:
    """Whole bits, `total` in all, that minimise Σ a_k (span_k / 2^bits_k)².

    A bit more quarters a weight's term, so the gains of successive bits fall, and taking
    the largest `total` of all gains is optimal.
    """
    gains = (a * spans**2)[:, None] * 4.0 ** -np.arange(most)
    taken = np.argsort(-gains, axis=None, kind="stable")[:total]
    return np.bincount(taken // most, minlength=len(a))


def round_to_bits(w: np.ndarray, spans: np.ndarray, bits: np.ndarray | int) -> np.ndarray:
    """Move each weight to the middle of one of 2^bits equal cells of [−span/2, span/2]."""
    cells = 2.0**bits
    cell = np.clip(np.floor((w / spans + 0.5) * cells), 0, cells - 1)
    return ((cell + 0.5) / cells - 0.5) * spans
