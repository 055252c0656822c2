"""What a log says of a process's slopes, and how well it predicts rows that it has not seen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from math import ceil

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from scipy.stats import median_abs_deviation, norm, rankdata
from threadpoolctl import threadpool_limits

from gran.errors import InputError
from gran.studies.progress import progress
from gran.studies.seeds import stream
from gran.tools.tolerances.gaussian_process import Kernel, Log, Posterior, fit_kernel
from gran.tools.tolerances.waves import Waves

LEAST_FITTED_ROWS, MOST_COLUMNS = 12, 200
VERSIONS, FOLDS = 30, 5
CLEARLY_WORSE = 0.25  # in R²
# A wild target is missed by so many times the usual miss, what is usual near it, and the spread.
OVER_USUAL, OVER_NEARBY, OVER_SPREAD = 8, 3, 0.2
MOST_WILD, WILD_ROUNDS, LEAST_ROWS_FOR_WILD = 0.05, 4, 30
NUDGES, NUDGE = 16, 0.05  # of each input's standard deviation


@dataclass(frozen=True)
class Surrogate:
    versions: list[Callable[[np.ndarray, np.ndarray], np.ndarray]]  # of the first inputs, by row
    slopes: np.ndarray  # their mean, as (rows, inputs)
    fits: int  # the kernels behind them
    r2_test: float  # on held-out stretches if that is clearly worse, and else at random
    r2_at_random: float
    error: float  # the root mean square on held-out rows, in the target's unit
    distinct_rows: int
    wild: np.ndarray  # whether each row's target was ignored


@threadpool_limits.wrap(1)  # more threads are slower on small matrices, and change the last bits
def fit_surrogate(
    log: Log, at: np.ndarray, *, refits: int, seed: int, in_order: bool, seek_wild: bool
) -> Surrogate:
    """With the slopes `at` those rows. A log `in_order` is also scored on held-out stretches."""
    _check_size(log)
    centre, spread = log.X.mean(axis=0), np.where(np.ptp(log.X, axis=0) > 0, log.X.std(axis=0), 1)
    log, at = replace(log, X=(log.X - centre) / spread), (at - centre) / spread
    rows = pd.DataFrame(np.column_stack([log.y, log.groups, log.X]))
    new, wild = ~rows.duplicated().to_numpy(), np.zeros(len(rows), bool)  # copies tell nothing
    if seek_wild and new.sum() >= LEAST_ROWS_FOR_WILD:
        wild[new] = _wild_targets(log[new], stream(seed, "wild"))
        if wild.any():  # a logarithm's steep end looks wild too, until its crowded rows are spread
            even = replace(log, X=norm.ppf(rankdata(log.X, axis=0) / (len(log.X) + 1)))
            wild[new] &= _wild_targets(even[new], stream(seed, "wild"))
        wild = rows.assign(wild=wild).groupby([*rows])["wild"].transform("any").to_numpy()
    log = log[new & ~wild]
    log, unit = _standardised(log, log.y), log.y.std()

    # Each split gives a score, and a kernel of its own, so that no one fit switches an input off.
    draws, misses = list[tuple[np.ndarray, Waves]](), []
    groups = np.unique(log.groups, return_inverse=True)[1]
    for split in progress(range(1 + refits), "fits"):
        folds = stream(seed, "split", split // FOLDS).permutation(groups.max() + 1)[groups] % FOLDS
        rng, test = stream(seed, "fit", split), folds == split % (folds.max() + 1)
        kernel = _fitted(log[~test], rng)
        misses.append(_held_out(kernel, log, test))
        draws += islice(Posterior(kernel, log).draws(at, rng), ceil(VERSIONS / (1 + refits)))
    unexplained = at_random = float(np.mean(np.concatenate(misses) ** 2))
    if in_order:
        stretch = np.arange(len(log.y)) * FOLDS // len(log.y)
        misses = [_held_out(kernel, log, stretch == k) for k in range(FOLDS)]
        in_stretches = float(np.mean(np.concatenate(misses) ** 2))
        if in_stretches > at_random + CLEARLY_WORSE:
            unexplained = in_stretches

    def version(
        slopes: np.ndarray, waves: Waves, values: np.ndarray, which: np.ndarray
    ) -> np.ndarray:
        """The smooth part is each row's tangent plane, but an error may well outrun a wave."""
        x, varied = at.take(which, axis=0), slice(values.shape[1])
        x[:, varied] = (values - centre[varied]) / spread[varied]
        return unit * (np.einsum("ri,ri->r", slopes.take(which, axis=0), x) + waves(x))

    return Surrogate(
        versions=[partial(version, *draw) for draw in draws],
        slopes=np.mean([slopes for slopes, _ in draws], axis=0) * unit / spread,
        fits=1 + refits,
        r2_test=1 - unexplained,
        r2_at_random=1 - at_random,
        error=unit * unexplained**0.5,
        distinct_rows=len(rows.iloc[:, 1:].drop_duplicates()),
        wild=wild,
    )


def _check_size(log: Log) -> None:
    rows, columns = log.X.shape
    if rows < LEAST_FITTED_ROWS:
        raise InputError(f"fitting and testing needs {LEAST_FITTED_ROWS} rows or more, not {rows}")
    if (groups := log.groups.max() + 1) < FOLDS - 1:
        raise InputError(f"testing a fit needs {FOLDS - 1} groups of rows or more, not {groups}")
    if columns > MOST_COLUMNS:
        raise InputError(
            f"the inputs make {columns} columns (one for each label of a text column) and the "
            f"limit is {MOST_COLUMNS}; leave some out with --ignore"
        )


def _standardised(log: Log, usual: np.ndarray) -> Log:
    return replace(log, y=(log.y - usual.mean()) / (usual.std() or 1))


def _fitted(log: Log, rng: np.random.Generator) -> Kernel:
    """Each step of a fit takes time cubic in its rows, and a kernel needs fewer than slopes do."""
    return fit_kernel(log[rng.permutation(len(log.y))[: 400 + len(log.y) // 8]], rng)


def _weights(kernel: Kernel, log: Log) -> np.ndarray:
    """A complete row's noise over each row's own."""
    noise = log.flags @ kernel.noises[:-1] + kernel.noises[-1]
    return np.sqrt(noise.min() / noise)


def _held_out(kernel: Kernel, log: Log, test: np.ndarray) -> np.ndarray:
    """A guess far beyond all the targets seen would outweigh every other miss, so it is clipped."""
    predicted = Posterior(kernel, log[~test]).predict(log.X[test]).clip(log.y.min(), log.y.max())
    return _weights(kernel, log)[test] * (log.y[test] - predicted)


def _wild_targets(log: Log, rng: np.random.Generator) -> np.ndarray:
    far = np.zeros(len(log.y), bool)
    for _ in range(WILD_ROUNDS):
        log = _standardised(log, log.y[~far])
        fit = Posterior(_fitted(log[~far], rng), log[~far])
        predicted = fit.predict(log.X)
        predicted[~far] = fit.left_out()
        misses = _weights(fit.kernel, log) * np.abs(log.y - predicted)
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
