"""The versions of a process that its logged rows allow: a pool of networks.

The network that predicts best is a poor source of slopes, and the smallest that predicts well is a
worse one. So every size is fitted on several splits, every fit that predicts passably stays in the
pool, and each gets a draw of the fine structure that its residuals may hide.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import permutations

import numpy as np
import pandas as pd
from sklearn.metrics import r2_score
from sklearn.model_selection import cross_val_predict

from gran.errors import InputError
from gran.networks.lm_regressor import LMRegressor, predict_unchecked
from gran.networks.training import deal
from gran.studies.progress import progress
from gran.studies.seeds import stream
from gran.tools.tolerances.recorded_error import true_inputs
from gran.tools.tolerances.ripples import Ripple, draw_ripple

LEAST_FITTED_ROWS, MOST_COLUMNS, MOST_WEIGHTS = 12, 200, 1000
HIDDEN_SIZES, EPOCHS, STARTS = (1, 3, 8, 20), 100, 2
PASSABLE = 1.5  # times the least squared error on the same held-out rows
BLOCKS = 4  # so that as many rows are held out as in a random split
POOL = 16  # versions; fits are used again, with other ripples, to make up the number


@dataclass(frozen=True)
class RippledNetwork:
    network: LMRegressor
    ripples: dict[int, Ripple]  # by column

    def predict(self, X: np.ndarray) -> np.ndarray:
        waves = (ripple(X[:, i]) for i, ripple in self.ripples.items())
        return sum(waves, predict_unchecked(self.network, X))


@dataclass(frozen=True)
class Surrogate:
    pool: list[RippledNetwork]
    fits: int  # the networks in it
    hidden: int  # the size that most often predicts best
    r2_test: float
    error: float  # the root mean square on held-out rows, in the target's unit
    distinct_rows: int
    r2_blocks: float  # with stretches of neighbouring rows held out, if that was asked


def fit_surrogate(
    X: np.ndarray,
    y: np.ndarray,
    groups: np.ndarray,
    *,
    refits: int,
    seed: int,
    errors: np.ndarray,
    in_blocks: bool,
) -> Surrogate:
    """`groups` number the copies of a row from 0, and `errors` are the standard deviations of those
    with which the columns were logged. `in_blocks` asks for a score on stretches of rows too."""
    rows, columns = X.shape
    if rows < LEAST_FITTED_ROWS:
        raise InputError(
            f"fitting and testing a network needs {LEAST_FITTED_ROWS} rows or more, not {rows}"
        )
    if columns > MOST_COLUMNS:
        raise InputError(
            f"the inputs make {columns} columns (one for each label of a text column) and the "
            f"limit is {MOST_COLUMNS}; leave some out with --ignore"
        )
    # A whole copy tells nothing new, and would spoil a network's own test of when to stop.
    new = ~pd.DataFrame({"group": groups, "y": y}).duplicated().to_numpy()
    X, y, groups, distinct = X[new], y[new], groups[new], int(groups.max()) + 1
    most = min(MOST_WEIGHTS, 2 * distinct)
    sizes = [h for h in HIDDEN_SIZES if h == 1 or h * (columns + 2) <= most]

    kept, best, misses = [], Counter[int](), []
    for split in progress(range(1 + refits), "fits"):
        turn = deal(np.zeros(distinct), stream(seed, "split", split))[groups]
        order = np.argsort(turn, kind="stable")
        test, train = np.split(order, [np.sum(turn < distinct // 4)])
        inputs = true_inputs(X, errors, train) if errors.any() else X
        networks = [
            LMRegressor(
                (h,), max_iter=EPOCHS, n_init=STARTS, random_state=stream(seed, "start", split, h)
            ).fit(inputs[train], y[train])
            for h in sizes
        ]
        residuals = y - np.array([network.predict(inputs) for network in networks])
        for k in np.flatnonzero(_passable(residuals[:, test], y)):
            kept.append((networks[k], inputs, residuals[k]))
        best[sizes[np.argmin(np.mean(residuals[:, test] ** 2, axis=1))]] += 1
        # For a fair score, each half of the held-out rows chooses the networks for the other.
        for judging, scored in permutations([test[turn[test] % 2 == k] for k in (0, 1)]):
            misses.append(residuals[_passable(residuals[:, judging], y)][:, scored].mean(axis=0))

    rng = stream(seed, "ripples")
    pool = [_with_ripples(*fit, rng) for fit in kept * max(1, round(POOL / len(kept)))]
    squared_error = float(np.mean(np.concatenate(misses) ** 2))
    hidden = best.most_common(1)[0][0]
    return Surrogate(
        pool=pool,
        fits=len(kept),
        hidden=hidden,
        r2_test=float(1 - squared_error / y.var()),
        error=squared_error**0.5,
        distinct_rows=distinct,
        r2_blocks=_r2_in_blocks(X, y, hidden, seed) if in_blocks else np.nan,
    )


def _r2_in_blocks(X: np.ndarray, y: np.ndarray, hidden: int, seed: int) -> float:
    network = LMRegressor((hidden,), max_iter=EPOCHS, n_init=STARTS, random_state=seed)
    # A wild guess beyond all the targets seen would outweigh every other row.
    predicted = cross_val_predict(network, X, y, cv=BLOCKS).clip(y.min(), y.max())
    return float(r2_score(y, predicted))


def _passable(residuals: np.ndarray, y: np.ndarray) -> np.ndarray:
    """For each network. Errors below 0.3 % of the target's spread count as alike."""
    squared = np.mean(residuals**2, axis=1) + 1e-5 * y.var()
    return squared <= PASSABLE * squared.min()


def _with_ripples(
    network: LMRegressor, X: np.ndarray, residuals: np.ndarray, rng: np.random.Generator
) -> RippledNetwork:
    ripples = {}
    for i in rng.permutation(X.shape[1]).tolist():
        if ripple := draw_ripple(X[:, i], residuals, rng):
            ripples[i] = ripple
            residuals = residuals - ripple(X[:, i])
    return RippledNetwork(network, ripples)
