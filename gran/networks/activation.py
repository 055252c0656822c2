"""A tanh layer's loops in float64, compiled. NumPy's tanh would take half of a training."""

from math import copysign

import numpy as np

from gran.jit import kernel

BELOW_ONE = 1 - 2.0**-53  # so that 1 − tanh² is never zero, which no unit's true slope is


@kernel
def tanh(x: float) -> float:
    """Seven terms of Lambert's continued fraction at x / 8, and three doublings of the argument.

    Where the fraction is least exact tanh x is flat, so the error stays within rounding.
    """
    y = min(abs(x), 20.0) / 8
    s = y * y
    top = y * (135135 + s * (17325 + s * (378 + s)))
    bottom = 135135 + s * (62370 + s * (3150 + s * 28))
    for _ in range(3):  # tanh 2y = 2 tanh y / (1 + tanh² y)
        top, bottom = 2 * top * bottom, top * top + bottom * bottom
    return copysign(min(top / bottom, BELOW_ONE), x)


@kernel
def activate(sums: np.ndarray, biases: np.ndarray) -> None:
    """Turn each unit's row of weighted sums into tanh(sum + bias)."""
    for unit in range(len(sums)):
        row, bias = sums[unit], biases[unit]
        for r in range(len(row)):
            row[r] = tanh(row[r] + bias)


@kernel
def through_tanh(slopes: np.ndarray, values: np.ndarray) -> np.ndarray:
    """From the slopes by the units' values to those by their net inputs."""
    return slopes * (1 - values * values)


@kernel
def fill_jacobian(block: np.ndarray, delta: np.ndarray, below: np.ndarray) -> None:
    """block[j, i] = delta[j] · below[i] for each row, and last the bias's, which is delta[j]."""
    units, rows = delta.shape
    for j in range(units):
        for i in range(len(below)):
            for r in range(rows):
                block[j, i, r] = delta[j, r] * below[i, r]
        for r in range(rows):
            block[j, len(below), r] = delta[j, r]
