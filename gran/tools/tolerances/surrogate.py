"""What a log says of a process's slopes, and how well it predicts rows that it has not seen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from math import ceil

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from gran.errors import InputError
from gran.studies.progress import progress
from gran.studies.seeds import stream
from gran.tools.tolerances.gaussian_process import Kernel, Log, Posterior, fit_kernel
from gran.tools.tolerances.waves import Waves
from gran.tools.tolerances.wild_targets import wild_targets

LEAST_FITTED_ROWS, MOST_COLUMNS = 12, 200
VERSIONS, FOLDS = 30, 5
UNSEEN = 16  # times the squared standard error of a straight line's slope
CLEARLY_WORSE = 0.25  # in R²


@dataclass(frozen=True)
class Surrogate:
    versions: list[Callable[[np.ndarray, np.ndarray], np.ndarray]]  # of the first inputs, by row
    slopes: np.ndarray  # their mean, as (rows, inputs)
    unseen: np.ndarray  # by input, a squared slope that the noise could hide
    fits: int  # the kernels behind them
    r2_test: float  # on held-out stretches if that is clearly worse, and else at random
    r2_at_random: float
    error: float  # the root mean square on held-out rows, in the target's unit
    distinct_rows: int
    wild: np.ndarray  # whether each row's target was ignored


@threadpool_limits.wrap(1)  # more threads are slower on small matrices, and change the last bits
def fit_surrogate(
    log: Log,
    at: np.ndarray,
    blur: np.ndarray | None,
    *,
    refits: int,
    seed: int,
    in_order: bool,
    seek_wild: bool,
) -> Surrogate:
    """With the slopes `at` those rows, whose true places may be a `blur` away from them. A log
    `in_order` is also scored on held-out stretches."""
    _check_size(log)
    centre, spread = log.X.mean(axis=0), np.where(np.ptp(log.X, axis=0) > 0, log.X.std(axis=0), 1)
    log, at = replace(log, X=(log.X - centre) / spread), (at - centre) / spread
    where = at if blur is None else np.vstack([at, at + blur / spread, at - blur / spread])
    rows = pd.DataFrame(np.column_stack([log.y, log.groups, log.X]))
    new, wild = ~rows.duplicated().to_numpy(), np.zeros(len(rows), bool)  # copies tell nothing
    if seek_wild:
        wild[new] = wild_targets(log[new], stream(seed, "wild"))
        wild = rows.assign(wild=wild).groupby([*rows])["wild"].transform("any").to_numpy()
    log = log[new & ~wild]
    log, unit = log.standardised(log.y), log.y.std()

    # Each split gives a score, and a kernel of its own, so that no one fit switches an input off.
    draws, misses = list[tuple[np.ndarray, Waves]](), []
    groups = np.unique(log.groups, return_inverse=True)[1]
    for split in progress(range(1 + refits), "fits"):
        folds = stream(seed, "split", split // FOLDS).permutation(groups.max() + 1)[groups] % FOLDS
        rng, test = stream(seed, "fit", split), folds == split % (folds.max() + 1)
        kernel = fit_kernel(log[~test], rng)
        misses.append(_held_out(kernel, log, test))
        draws += islice(Posterior(kernel, log).draws(where, rng), ceil(VERSIONS / (1 + refits)))
    if blur is not None:  # the fit is of the blurred process, so undo what one more blur would do
        draws = [(np.tensordot([2, -0.5, -0.5], np.split(g, 3), 1), w) for g, w in draws]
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
        unseen=UNSEEN * at_random * unit**2 / len(log.y) / spread**2,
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


def _held_out(kernel: Kernel, log: Log, test: np.ndarray) -> np.ndarray:
    """A guess far beyond all the targets seen would outweigh every other miss, so it is clipped."""
    predicted = Posterior(kernel, log[~test]).predict(log.X[test]).clip(log.y.min(), log.y.max())
    return kernel.weights(log)[test] * (log.y[test] - predicted)
