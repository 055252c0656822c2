"""Is the first-order variance (3.3) right? Monte Carlo through the networks themselves."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from gran.granularity.granules import UNIT_GRANULES
from gran.granularity.model import GranularModel
from gran.studies.seeds import stream
from gran.studies.thesis.allocations import optimum
from gran.studies.thesis.fits import Fit

TOLERANCE = 0.1
SAMPLED_ROWS = 100
NOISE_LEVELS = np.logspace(-2.5, 0.5, 10)  # √I, in standard deviations of the target


def variance_ratios(
    fits: Sequence[Fit], *, draws: int, seed: int, scan: bool = True
) -> pd.DataFrame:
    """True over first-order variance on the first split: at the experiment's ε, or across many.

    Both variances come from the same draws, so their sampling errors largely cancel.
    """
    rows = []
    for fit in (fit for fit in fits if fit.repeat == 0):
        a, sigma = optimum(fit)
        X = fit.inputs(fit.train[:SAMPLED_ROWS])
        slopes = fit.slopes(X)
        scales = NOISE_LEVELS * fit.target(fit.train).std() / np.sqrt(a @ sigma**2)
        for name, granule in UNIT_GRANULES.items():
            noise = sigma * granule.rvs((draws, *X.shape), random_state=stream(seed, name))
            linear = np.einsum("dmi,mi->dm", noise, slopes).var(axis=0).mean()
            for scale in sorted([1.0, *scales]) if scan else [1.0]:
                outputs = fit.predict((X + scale * noise).reshape(-1, len(a)))
                ratio = outputs.reshape(draws, -1).var(axis=0).mean() / (scale**2 * linear)
                epsilon = fit.experiment.epsilon + len(a) * np.log(scale)
                where = {"distribution": name, "epsilon": epsilon, "chosen": scale == 1}
                rows.append(fit.key | where | {"ratio": ratio})
    return pd.DataFrame(rows)


def sampled_ratio(fit: Fit, *, distribution: str, draws: int, seed: int) -> float:
    """The output variance that sampling gives on all training rows, over the first-order I."""
    a, sigma = optimum(fit)
    outputs = GranularModel(fit.model, sigma, distribution).sample(
        fit.inputs(fit.train), draws, seed
    )
    return outputs.var(axis=1, ddof=1).mean() / (a @ sigma**2)


def limits(ratios: pd.DataFrame) -> pd.DataFrame:
    """The ratio at the experiment's ε, and the ε at which it first strays by `TOLERANCE`."""

    def limit(curve: pd.DataFrame) -> pd.Series:
        error, epsilon = (curve["ratio"] - 1).abs().to_numpy(), curve["epsilon"].to_numpy()
        k = int(np.argmax(error > TOLERANCE))
        # Outside the range scanned there is no crossing to report.
        fails = np.interp(TOLERANCE, error[k - 1 : k + 1], epsilon[k - 1 : k + 1]) if k else np.nan
        return pd.Series({"ratio": curve["ratio"][curve["chosen"]].iloc[0], "fails_at": fails})

    return ratios.groupby(["dataset", "network", "distribution"], sort=False).apply(limit)
