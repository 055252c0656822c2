"""How far each logged row may steer a fit. Least squares would give the worst rows most say.

A row that lacks an input which matters is noisier by that input's effect, and is weighted down. It
is not dropped, since such rows may be all that shows one part of the process. A wild target is.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.optimize import nnls
from scipy.stats import median_abs_deviation, norm

from gran.networks import perceptron
from gran.networks.lm_regressor import LMRegressor

ROUNDS, FOLDS, LEAST_ROWS = 4, 3, 30
# A wild target is missed by so many times the usual miss, what is usual near it, and the spread.
OVER_USUAL, OVER_NEARBY, OVER_SPREAD = 8, 3, 0.2
NUDGES, NUDGE = 16, 0.05  # of each input's standard deviation
MOST_WILD = 0.05  # of the rows


class WeightedResiduals(perceptron.Residuals):
    weights: np.ndarray

    def __call__(self, w: np.ndarray) -> np.ndarray:
        return self.weights * super().__call__(w)

    def jacobian(self, w: np.ndarray) -> np.ndarray:
        return self.weights[:, None] * super().jacobian(w)


class WeightedNetwork(LMRegressor):
    def fit_weighted(self, X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> LMRegressor:
        self.row_weights_ = weights
        return self.fit(X, y)

    def _residuals(self, X: np.ndarray, y: np.ndarray, rows: np.ndarray) -> perceptron.Residuals:
        if (self.row_weights_ == 1).all():
            return super()._residuals(X, y, rows)
        residuals = WeightedResiduals(self.sizes_, X[rows], y[rows])
        residuals.weights = self.row_weights_[rows]
        return residuals


def drawn(X: np.ndarray, train: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Gaps get values of random training rows. With one value for all, a network could have any
    slope there."""
    X = X.copy()
    for k in np.flatnonzero(np.isnan(X).any(axis=0)):
        gaps, known = np.isnan(X[:, k]), X[train, k][~np.isnan(X[train, k])]
        X[gaps, k] = rng.choice(known, gaps.sum()) if len(known) else 0
    return X


def row_weights(
    X: np.ndarray, y: np.ndarray, hidden: int, rng: np.random.Generator, *, seek_wild: bool
) -> np.ndarray:
    """For each row, a complete row's noise over its own; 0 for a wild target."""
    weights, far, gaps = np.ones(len(y)), np.zeros(len(y), bool), np.isnan(X)
    if len(y) < LEAST_ROWS:
        return weights
    gaps, spread = gaps[:, gaps.any(axis=0)], median_abs_deviation(y, scale="normal")
    for _ in range(ROUNDS):
        predicted, swing = _held_out(X, y, weights * ~far, hidden, rng)
        misses = np.abs(y - predicted)
        # The lower quartile is that of complete rows, even if those are few.
        usual = np.quantile(misses, 0.25) / norm.ppf(0.625) + 1e-3 * y[~far].std()
        if gaps.size:
            added = nnls(gaps[~far], misses[~far] ** 2 - (2 * usual) ** 2)[0]
            weights = usual / np.sqrt(usual**2 + gaps @ added)
        misses *= weights
        least = max(OVER_USUAL * usual, OVER_SPREAD * spread, np.quantile(misses, 1 - MOST_WILD))
        far = seek_wild & (misses > least)
        if not far.any() and weights.min() > 0.5:
            return np.ones(len(y))
    # At a jump or in a steep corner the fit moves fast, and misses the rows alongside too.
    nearby = np.max([swing, *(_alongside(misses, x) for x in (*X.T, predicted))], axis=0)
    return weights * ~(far & (misses > OVER_NEARBY * nearby))


def _held_out(
    X: np.ndarray, y: np.ndarray, weights: np.ndarray, hidden: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Each row's prediction by a network that has not seen it, and how far nudges move that."""
    fold, found = rng.permutation(len(y)) % FOLDS, np.empty((len(y), 1 + NUDGES))
    nudges = NUDGE * np.nanstd(X, axis=0) * rng.normal(size=(NUDGES, X.shape[1]))
    for k in range(FOLDS):
        train, test = (fold != k) & (weights > 0), fold == k
        inputs = drawn(X, train, rng)
        network = WeightedNetwork((hidden,), max_iter=50, n_init=2, random_state=rng)
        network.fit_weighted(inputs[train], y[train], weights[train])
        found[test] = np.column_stack([network.predict(inputs[test] + d) for d in (0, *nudges)])
    return found[:, 0], np.abs(found - found[:, :1]).max(axis=1)


def _alongside(misses: np.ndarray, x: np.ndarray) -> np.ndarray:
    """The second largest miss among the six rows that are next in x; one may be wild itself."""
    order = np.argsort(x, kind="stable")
    windows = sliding_window_view(np.pad(misses[order], 3), 7)[:, [0, 1, 2, 4, 5, 6]]
    return np.sort(windows)[np.argsort(order), -2]
