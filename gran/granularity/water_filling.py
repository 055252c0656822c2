"""The bounded optimum: ln σ_i = clip(level − ½ ln a_i, low_i, high_i), for the one right level.

Both budgets grow with the level, and between two levels at which some input meets a bound
they can be inverted by hand. So a bisection over those breakpoints is exact. Everything is in
logarithms: the thesis's product (3.31) overflows for a few dozen inputs.
"""

from bisect import bisect_left
from collections.abc import Callable

import numpy as np
from scipy.special import logsumexp


def for_entropy(log_a: np.ndarray, low: np.ndarray, high: np.ndarray, epsilon: float) -> np.ndarray:
    """ln σ that sums to `epsilon`. With no bounds this is ε/n + (mean ln a − ln a_i) / 2."""
    log_sigma, free = _segment(log_a, low, high, lambda s: s.sum() >= epsilon)
    if free.any():
        share = (epsilon - log_sigma[~free].sum()) / free.sum()
        log_sigma[free] = share + (log_a[free].mean() - log_a[free]) / 2
    return np.clip(log_sigma, low, high)


def for_variance(
    log_a: np.ndarray, low: np.ndarray, high: np.ndarray, log_variance: float
) -> np.ndarray:
    """ln σ with Σ a_i σ_i² = exp(`log_variance`), shared equally by the inputs not on a bound."""
    log_sigma, free = _segment(log_a, low, high, lambda s: logsumexp(log_a + 2 * s) >= log_variance)
    if free.any():
        left = 1 - np.exp((log_a + 2 * log_sigma)[~free] - log_variance).sum()
        share = log_variance + np.log(max(left, np.finfo(float).tiny) / free.sum())
        log_sigma[free] = (share - log_a[free]) / 2
    return np.clip(log_sigma, low, high)


def _segment(
    log_a: np.ndarray, low: np.ndarray, high: np.ndarray, enough: Callable[[np.ndarray], bool]
) -> tuple[np.ndarray, np.ndarray]:
    """Each input's bound, and which inputs are on none, where the budget is first met."""
    leaves_low, meets_high = low + log_a / 2, high + log_a / 2
    breaks = np.unique(np.concatenate([leaves_low, meets_high]))
    breaks = breaks[np.isfinite(breaks)]
    k = bisect_left(breaks, True, key=lambda t: bool(enough(np.clip(t - log_a / 2, low, high))))
    start, end = np.concatenate([[-np.inf], breaks, [np.inf]])[k : k + 2]
    capped = meets_high <= start
    return np.where(capped, high, low), ~capped & (leaves_low < end)
