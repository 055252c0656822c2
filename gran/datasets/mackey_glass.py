"""The Mackey-Glass series: x'(t) = 0.2 x(t − 17) / (1 + x(t − 17)¹⁰) − 0.1 x(t)."""

from functools import cache

import numpy as np
import pandas as pd

from gran.datasets.measured import Dataset

TAU, HISTORY = 17, 1.2
TRANSIENT, ROWS, DELAY = 300, 1200, 13


def integrate(duration: int, steps_per_unit: int = 10) -> np.ndarray:
    """x at t = 0, 1, ..., `duration`, from a constant history, by fourth-order Runge-Kutta."""

    def rate(now: float, delayed: float) -> float:
        return 0.2 * delayed / (1 + delayed**10) - 0.1 * now

    h, lag = 1 / steps_per_unit, TAU * steps_per_unit
    x, slope = [HISTORY], [rate(HISTORY, HISTORY)]
    for k in range(duration * steps_per_unit):
        if (j := k - lag) < 0:
            middle = end = HISTORY
        else:
            # A cubic Hermite midpoint: a straight line would spoil the fourth order.
            middle, end = (x[j] + x[j + 1]) / 2 + h * (slope[j] - slope[j + 1]) / 8, x[j + 1]
        k1 = slope[k]
        k2 = rate(x[k] + h * k1 / 2, middle)
        k3 = rate(x[k] + h * k2 / 2, middle)
        k4 = rate(x[k] + h * k3, end)
        x.append(x[k] + h * (k1 + 2 * k2 + 2 * k3 + k4) / 6)
        slope.append(rate(x[-1], end))
    return np.array(x[::steps_per_unit])


@cache
def embedded() -> Dataset:
    """Three delayed values, and the value one time unit after the last of them."""
    t = TRANSIENT + 2 * DELAY + np.arange(ROWS)
    x = integrate(t[-1] + 1)
    X = pd.DataFrame({"x(t−26)": x[t - 2 * DELAY], "x(t−13)": x[t - DELAY], "x(t)": x[t]})
    return Dataset("Mackey-Glass", X, pd.Series(x[t + 1], name="x(t+1)"))
