"""Bounded and correlated granules on fitted networks, and a_i beside Sobol's indices."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from gran.granularity.allocation import allocate
from gran.granularity.correlated import allocate_covariance
from gran.granularity.sensitivity import sensitivity
from gran.studies.thesis.fits import Fit


def correlation_gains(fits: Sequence[Fit], typical: float, floor: float) -> pd.DataFrame:
    """I of independent over I of correlated granules.

    In units of the inputs' spreads, both lie between `floor` and 1, with geometric mean `typical`.
    """
    rows = []
    for fit in fits:
        X = fit.inputs(fit.train)
        G, spread = fit.model.gradient(X), X.std(axis=0)
        epsilon = np.log(typical * spread).sum()
        independent = allocate(
            np.mean(G**2, axis=0), epsilon, lower=floor * spread, upper=spread
        ).variance
        correlated = np.mean(
            np.sum(G @ allocate_covariance(G, epsilon, upper=spread, floor=floor) * G, axis=1)
        )
        rank = np.linalg.matrix_rank(G * spread)
        rows.append(
            fit.key | {"inputs": len(spread), "rank": rank, "gain": independent / correlated}
        )
    return pd.DataFrame(rows)


def ishigami(X: np.ndarray) -> np.ndarray:
    return np.sin(X[:, 0]) * (1 + 0.1 * X[:, 2] ** 4) + 7 * np.sin(X[:, 1]) ** 2


def against_salib(seed: int, rows: int = 2**13) -> pd.DataFrame:
    """On Ishigami's function: our a, SALib's DGSM on the same rows, and its total Sobol indices."""
    from SALib.analyze import dgsm, sobol
    from SALib.sample import finite_diff
    from SALib.sample import sobol as sobol_sample

    problem = {"num_vars": 3, "names": ["x1", "x2", "x3"], "bounds": [[-np.pi, np.pi]] * 3}
    stepped = finite_diff.sample(problem, rows, delta=1e-6, seed=seed + 1)
    crossed = sobol_sample.sample(problem, rows, calc_second_order=False, seed=seed + 1)
    totals = sobol.analyze(
        problem, ishigami(crossed), calc_second_order=False, num_resamples=2, seed=seed + 1
    )
    return pd.DataFrame(
        {
            "input": problem["names"],
            "a": sensitivity(ishigami, stepped[::4]),  # every fourth row is an unstepped one
            "dgsm": dgsm.analyze(problem, stepped, ishigami(stepped), num_resamples=2)["vi"],
            "total": totals["ST"],
        }
    )
