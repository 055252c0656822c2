"""Is the first-order variance (3.3) right? Monte Carlo through the networks themselves."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from gran.granularity.granules import UNIT_GRANULES
from gran.studies.seeds import stream
from gran.studies.thesis.allocations import optimum
from gran.studies.thesis.fits import Fit

TOLERANCE = 0.1
ROWS = 100
NOISE_LEVELS = np.logspace(-2.5, 0.5, 10)  # √I, in standard deviations of the target


def variance_ratios(fits: Sequence[Fit], draws: int, seed: int, scan: bool = True) -> pd.DataFrame:
    """True over first-order output variance, at the design's ε and, if `scan`, across many.

    Both variances come from the same draws, so their sampling errors largely cancel.
    """
    rows = []
    for fit in fits:
        a, sigma = optimum(fit)
        X = fit.inputs(fit.train[:ROWS])
        slopes, n = fit.model.gradient(X), X.shape[1]
        scales = NOISE_LEVELS * fit.target(fit.train).std() / np.sqrt(a @ sigma**2)
        for name, granule in UNIT_GRANULES.items():
            noise = sigma * granule.rvs((draws, *X.shape), random_state=stream(seed, name))
            linear = np.einsum("dmi,mi->dm", noise, slopes).var(axis=0).mean()
            for scale in sorted([1.0, *scales]) if scan else [1.0]:
                outputs = fit.model.predict((X + scale * noise).reshape(-1, n)).reshape(draws, -1)
                ratio = outputs.var(axis=0).mean() / (scale**2 * linear)
                epsilon = fit.design.epsilon + n * np.log(scale)
                where = {"distribution": name, "epsilon": epsilon, "chosen": scale == 1}
                rows.append(fit.key | where | {"ratio": ratio})
    return pd.DataFrame(rows)


def limits(ratios: pd.DataFrame) -> pd.DataFrame:
    """The ratio at the design's ε, and the ε at which it first strays by `TOLERANCE`."""

    def limit(curve: pd.DataFrame) -> pd.Series:
        error, epsilon = (curve["ratio"] - 1).abs().to_numpy(), curve["epsilon"].to_numpy()
        k = int(np.argmax(error > TOLERANCE))
        # Outside the range scanned there is no crossing to report.
        fails = np.interp(TOLERANCE, error[k - 1 : k + 1], epsilon[k - 1 : k + 1]) if k else np.nan
        return pd.Series({"ratio": curve["ratio"][curve["chosen"]].iloc[0], "fails_at": fails})

    return ratios.groupby(["dataset", "network", "distribution"], sort=False).apply(limit)
