"""How well the networks fit, beside the thesis's figures."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import r2_score

from gran.studies.thesis.fits import Fit, size_of


def predictions(fits: Sequence[Fit]) -> pd.DataFrame:
    """Observed and predicted values on the first split."""
    return pd.concat(
        pd.DataFrame({**fit.key, "part": part, "observed": fit.target(rows)}).assign(
            predicted=fit.predict(fit.inputs(rows))
        )
        for fit in fits
        if fit.repeat == 0
        for part, rows in (("training", fit.train), ("test", fit.test))
    )


def r_squared(fits: Sequence[Fit]) -> pd.DataFrame:
    """A row a fit: R² as 1 − SSE/SST, and as the squared correlation the thesis may have meant."""
    rows = []
    for fit in fits:
        y, g = fit.target(), fit.predict(fit.inputs())
        size, centers = size_of(fit.model), np.nan
        if fit.network == "rbf":
            centers = len(fit.model.centers_)
            size = f"{fit.model.n_centers}, {size}"
            if centers < fit.model.n_centers:
                size += f" ({centers} used)"
        rows.append(
            fit.key
            | {
                "size": size,
                "centers": centers,
                "train": r2_score(y[fit.train], g[fit.train]),
                "test": r2_score(y[fit.test], g[fit.test]),
                "test_correlation": np.corrcoef(y[fit.test], g[fit.test])[0, 1] ** 2,
            }
        )
    theirs = pd.read_csv(
        Path(__file__).with_name("published.csv"), index_col=["dataset", "network"]
    )
    theirs = theirs[["r2_train", "r2_test"]].set_axis(["thesis_train", "thesis_test"], axis=1)
    return pd.DataFrame(rows).join(theirs, on=["dataset", "network"])


def summary(scores: pd.DataFrame) -> pd.DataFrame:
    """Medians over the repeats, the range of the test R², and the thesis's values."""
    return scores.groupby(["dataset", "network"], sort=False).agg(
        size=("size", "first"),
        train=("train", "median"),
        thesis_train=("thesis_train", "first"),
        test=("test", "median"),
        thesis_test=("thesis_test", "first"),
        lowest=("test", "min"),
        highest=("test", "max"),
        test_correlation=("test_correlation", "median"),
    )


def doubtful(scores: pd.DataFrame) -> pd.DataFrame:
    """Fits that look like a bad start, judged without the test rows.

    They leave over half of the variance unexplained, or over 0.1 % and five times as much as
    the same network usually does.
    """
    error = 1 - scores["train"]
    usual = error.groupby([scores["dataset"], scores["network"]]).transform("median")
    return scores[(error > 0.5) | (error > np.maximum(5 * usual, 1e-3))]
