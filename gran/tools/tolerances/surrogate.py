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

from gran.errors import InputError
from gran.networks.lm_regressor import LMRegressor, predict_unchecked
from gran.networks.training import deal
from gran.studies.progress import progress
from gran.studies.seeds import stream
from gran.tools.tolerances.recorded_error import true_inputs
from gran.tools.tolerances.ripples import Ripple, draw_ripple
from gran.tools.tolerances.steering import WeightedNetwork, drawn, row_weights

LEAST_FITTED_ROWS, MOST_COLUMNS, MOST_WEIGHTS = 12, 200, 1000
HIDDEN_SIZES, EPOCHS, STARTS = (1, 3, 8, 20), 100, 2
PASSABLE = 1.5  # times the least squared error on the same held-out rows
BLOCKS = 4  # so that as many rows are held out as in a random split
CLEARLY_WORSE = 0.25  # in R²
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
    r2_test: float  # on held-out stretches if that is clearly worse, and else at random
    r2_at_random: float
    error: float  # the root mean square on held-out rows, in the target's unit
    distinct_rows: int
    wild: np.ndarray  # whether each row's target was ignored


def fit_surrogate(
    X: np.ndarray,
    y: np.ndarray,
    groups: np.ndarray,
    *,
    refits: int,
    seed: int,
    errors: np.ndarray,
    in_order: bool,
    seek_wild: bool,
) -> Surrogate:
    """`X` may have gaps, and `errors` are the standard deviations of those with which its columns
    were logged. Rows `in_order` are also scored on held-out stretches."""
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
    if (count := int(groups.max()) + 1) < BLOCKS:
        raise InputError(f"testing a network needs {BLOCKS} groups of rows or more, not {count}")
    distinct = len(pd.DataFrame({"group": groups}).join(pd.DataFrame(X)).drop_duplicates())
    most = min(MOST_WEIGHTS, 2 * distinct)
    sizes = [h for h in HIDDEN_SIZES if h == 1 or h * (columns + 2) <= most]
    weights = row_weights(X, y, max(sizes[:3]), stream(seed, "weights"), seek_wild=seek_wild)
    wild = weights == 0
    # A whole copy tells nothing new, and would spoil a network's own test of when to stop.
    new = ~pd.DataFrame(np.column_stack([groups, X, y])).duplicated().to_numpy() & ~wild
    X, y, groups, weights = X[new], y[new], groups[new], weights[new]

    def fit(hidden: int, inputs: np.ndarray, train: np.ndarray, split: int) -> LMRegressor:
        start = stream(seed, "start", split, hidden)
        network = WeightedNetwork((hidden,), max_iter=EPOCHS, n_init=STARTS, random_state=start)
        return network.fit_weighted(inputs[train], y[train], weights[train])

    kept, best, misses = [], Counter[int](), []
    for split in progress(range(1 + refits), "fits"):
        turn = deal(np.zeros(count), stream(seed, "split", split))[groups]
        order = np.argsort(turn, kind="stable")
        test, train = np.split(order, [np.sum(turn < max(2, count // 4))])
        inputs = drawn(X, train, stream(seed, "gaps", split))
        inputs = true_inputs(inputs, errors, train) if errors.any() else inputs
        networks = [fit(h, inputs, train, split) for h in sizes]
        residuals = weights * (y - np.array([network.predict(inputs) for network in networks]))
        for k in np.flatnonzero(_passable(residuals[:, test], y)):
            kept.append((networks[k], inputs, residuals[k]))
        best[sizes[np.argmin(np.mean(residuals[:, test] ** 2, axis=1))]] += 1
        # For a fair score, each half of the held-out rows chooses the networks for the other.
        for judging, scored in permutations([test[turn[test] % 2 == k] for k in (0, 1)]):
            misses.append(residuals[_passable(residuals[:, judging], y)][:, scored].mean(axis=0))

    rng = stream(seed, "ripples")
    pool = [_with_ripples(*one, rng) for one in kept * max(1, round(POOL / len(kept)))]
    squared_error = float(np.mean(np.concatenate(misses) ** 2))
    hidden = best.most_common(1)[0][0]
    at_random = float(1 - squared_error / y.var())
    if in_order:
        missed, stretch = np.empty(len(y)), np.arange(len(y)) * BLOCKS // len(y)
        for split in range(BLOCKS):
            test = stretch == split
            inputs = drawn(X, ~test, stream(seed, "gaps", split))
            predicted = fit(hidden, inputs, ~test, split).predict(inputs[test])
            # A wild guess beyond all the targets seen would outweigh every other row.
            missed[test] = weights[test] * (y[test] - predicted.clip(y.min(), y.max()))
        if np.mean(missed**2) > squared_error + CLEARLY_WORSE * y.var():
            squared_error = float(np.mean(missed**2))
    return Surrogate(
        pool=pool,
        fits=len(kept),
        hidden=hidden,
        r2_test=float(1 - squared_error / y.var()),
        r2_at_random=at_random,
        error=squared_error**0.5,
        distinct_rows=distinct,
        wild=wild,
    )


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
