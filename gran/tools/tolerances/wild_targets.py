"""Targets that are far from what the other rows predict, as after a slipped decimal point."""

from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.stats import median_abs_deviation, norm, rankdata

from gran.tools.tolerances.gaussian_process import Log, Posterior, fit_kernel

# A wild target is missed by so many times the usual miss, what is usual near it, and the spread.
OVER_USUAL, OVER_NEARBY, OVER_SPREAD = 8, 3, 0.2
MOST_WILD, ROUNDS, LEAST_ROWS = 0.05, 4, 30
NUDGES, NUDGE = 16, 0.05  # of each input's standard deviation


def wild_targets(log: Log, rng: np.random.Generator) -> np.ndarray:
    if len(log.y) < LEAST_ROWS or not (far := _far(log, rng)).any():
        return np.zeros(len(log.y), bool)
    # A logarithm's steep end looks wild too, until its crowded rows are spread out.
    return far & _far(replace(log, X=norm.ppf(rankdata(log.X, axis=0) / (len(log.X) + 1))), rng)


def _far(log: Log, rng: np.random.Generator) -> np.ndarray:
    far = np.zeros(len(log.y), bool)
    for _ in range(ROUNDS):
        log = log.standardised(log.y[~far])
        fit = Posterior(fit_kernel(log[~far], rng), log[~far])
        predicted = fit.predict(log.X)
        predicted[~far] = fit.left_out()
        misses = fit.kernel.weights(log) * np.abs(log.y - predicted)
        usual = np.quantile(misses, 0.25) / norm.ppf(0.625) + 1e-3
        spread = median_abs_deviation(log.y, scale="normal")
        least = max(OVER_USUAL * usual, OVER_SPREAD * spread, np.quantile(misses, 1 - MOST_WILD))
        if np.array_equal(far, far := misses > least):
            break
    # At a jump or in a steep corner the fit moves fast, and misses the rows alongside too.
    nearby = [_alongside(misses, x)[far] for x in (*log.X.T, predicted)]
    for nudge in NUDGE * rng.normal(size=(NUDGES, log.X.shape[1])):
        nearby.append(np.abs(fit.predict(log.X[far] + nudge) - fit.predict(log.X[far])))
    far[far] = misses[far] > OVER_NEARBY * np.max(nearby, axis=0)
    return far


def _alongside(misses: np.ndarray, x: np.ndarray) -> np.ndarray:
    """The second largest miss among the six rows that are next in x; one may be wild itself."""
    order = np.argsort(x, kind="stable")
    windows = sliding_window_view(np.pad(misses[order], 3), 7)[:, [0, 1, 2, 4, 5, 6]]
    return np.sort(windows)[np.argsort(order), -2]
