"""tanh in float64, as a loop that vectorises. NumPy's takes half of a Levenberg-Marquardt run."""

from math import copysign, factorial

import numpy as np

from gran.jit import kernel

EXPM1_SERIES = tuple(1 / factorial(k) for k in range(9, 0, -1))


@kernel
def tanh_in_place(values: np.ndarray) -> None:
    """tanh|x| = −e / (2 + e) with e = expm1(−2|x|): a series at 1/256 of that, doubled 8 times."""
    for i in range(len(values)):
        t, e = -min(abs(values[i]), 20.0) / 128, 0.0
        for k in range(len(EXPM1_SERIES)):
            e = e * t + EXPM1_SERIES[k]
        e *= t
        for _ in range(8):
            e *= 2 + e
        values[i] = copysign(e / (2 + e), values[i])
