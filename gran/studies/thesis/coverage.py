"""Do the output granules contain the targets? The thesis's first open question."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from gran.granularity.granules import half_width
from gran.granularity.model import GranularModel, conformal_quantile
from gran.studies.seeds import stream
from gran.studies.thesis.allocations import in_proportion, optimum
from gran.studies.thesis.design import Design
from gran.studies.thesis.fits import Fit, fit_networks

NOISE_LEVELS = np.logspace(-3, 0.5, 15)  # the optimum's √I, in standard deviations of the target


def networks(designs: Sequence[Design], repeats: int, seed: int) -> list[Fit]:
    """One-layer networks trained on 60 % of the rows, leaving room to calibrate and to test."""
    smaller = (replace(design, train_share=0.6, starts=2) for design in designs)
    return [fit for design in smaller for fit in fit_networks(design, repeats, seed, ["mlp1"])]


def trade_off(fits: Sequence[Fit], confidence: float, seed: int) -> pd.DataFrame:
    """Coverage and specificity of first-order intervals, for four allocations across budgets.

    Specificity is 1 − width / (the training targets' range), floored at 0, averaged over rows.
    """
    rows, z = [], half_width("normal", confidence)
    for name, group in pd.Series(fits).groupby([fit.design.dataset for fit in fits], sort=False):
        first = group.iloc[0]  # one grid of budgets for all splits of a set
        a, sigma = optimum(first)
        scales = NOISE_LEVELS * first.target(first.train).std() / np.sqrt(a @ sigma**2)
        for fit in group:
            X, y, epsilon = fit.inputs(fit.test), fit.target(fit.test), fit.design.epsilon
            miss, slopes, span = (
                abs(y - fit.model.predict(X)),
                fit.model.gradient(X),
                np.ptp(fit.target(fit.train)),
            )
            spread = fit.inputs(fit.train).std(axis=0)
            shapes = {
                "optimal": optimum(fit)[1],
                "equal": np.ones_like(a),
                "proportional to spread": spread,
                "random": spread * stream(seed, name, fit.repeat).lognormal(size=len(a)),
            }
            for allocation, shape in shapes.items():
                reach = z * np.linalg.norm(slopes * in_proportion(shape, epsilon), axis=1)
                rows += [
                    fit.key
                    | {
                        "allocation": allocation,
                        "epsilon": epsilon + len(a) * np.log(scale),
                        "chosen": scale == 1,
                    }
                    | {
                        "coverage": np.mean(miss <= scale * reach),
                        "specificity": np.mean(np.maximum(0, 1 - 2 * scale * reach / span)),
                    }
                    for scale in (1, *scales)
                ]
    return pd.DataFrame(rows)


def calibrated(fits: Sequence[Fit], coverage: float) -> pd.DataFrame:
    """Conformal granules against constant intervals: half the unseen rows calibrate, half test."""
    rows = []
    for fit in fits:
        (X_cal, y_cal), (X, y) = (
            (fit.inputs(part), fit.target(part)) for part in np.array_split(fit.test, 2)
        )
        granular = GranularModel(fit.model, optimum(fit)[1]).calibrate(X_cal, y_cal, coverage)
        lower, upper = granular.predict_interval(X)
        constant = conformal_quantile(abs(y_cal - fit.model.predict(X_cal)), coverage)
        rows.append(
            fit.key
            | {
                "epsilon": np.log(granular.sigma).sum(),
                "coverage": np.mean((lower <= y) & (y <= upper)),
                "constant_coverage": np.mean(abs(y - fit.model.predict(X)) <= constant),
                "width_ratio": np.mean(upper - lower) / (2 * constant),
            }
        )
    return pd.DataFrame(rows)
