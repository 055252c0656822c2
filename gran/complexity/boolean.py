"""Generalization complexity as the paper defines it, for full truth tables."""

from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from gran.errors import InputError


def boolean_complexity(truth_table: ArrayLike) -> tuple[float, float]:
    """(C1, C2): the shares of input pairs one and two bit flips apart whose outputs differ.

    Parameters
    ----------
    truth_table
        The 2ᴺ outputs, 0 or 1, with the inputs in counting order. C2 is 0 if N is 1.
    """
    outputs = np.asarray(truth_table)
    bits = outputs.size.bit_length() - 1
    if bits < 1 or outputs.shape not in ((2**bits,), (2,) * bits):
        raise InputError(f"a truth table has 2, 4, 8, ... outputs, not shape {outputs.shape}")
    if not np.isin(outputs, (0, 1)).all():
        raise InputError("a truth table's outputs must be 0 or 1")
    cube = outputs.reshape((2,) * bits)  # flipping a bit is reversing an axis

    def opposed(flips: int) -> float:
        shares = [np.mean(cube != np.flip(cube, axes)) for axes in combinations(range(bits), flips)]
        return float(np.mean(shares)) if shares else 0.0

    return opposed(1), opposed(2)


def all_inputs(bits: int) -> np.ndarray:
    """The 2ᴺ rows of a truth table, in counting order."""
    return np.arange(2**bits)[:, None] >> np.arange(bits)[::-1] & 1
