"""Pick and fit a network for a user's regression table."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gran.errors import InputError
from gran.networks.lm_regressor import LMRegressor
from gran.studies.progress import progress
from gran.studies.seeds import stream

LEAST_FITTED_ROWS, MOST_COLUMNS, MOST_WEIGHTS = 12, 200, 1000
HIDDEN_SIZES, EPOCHS = (1, 3, 8, 20), 200


@dataclass(frozen=True)
class Surrogate:
    networks: list[LMRegressor]  # the first gives the answer; the rest are refits on other splits
    hidden: int
    r2_test: float
    test_rows: int


def design_matrix(inputs: pd.DataFrame) -> np.ndarray:
    """The numeric columns, then the categories in one-hot coding."""
    labels = (column for _, column in inputs.select_dtypes("category").items())
    bits = [pd.get_dummies(column, drop_first=column.nunique() == 2) for column in labels]
    return np.hstack([inputs.select_dtypes("number"), *bits], dtype=float)


def fit_surrogate(X: np.ndarray, y: np.ndarray, refits: int, seed: int) -> Surrogate:
    """The size is chosen inside the training rows, so the quarter held out gives a fair R²."""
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

    def split(number: int) -> list[np.ndarray]:
        return np.split(stream(seed, "split", number).permutation(rows), [rows // 4])

    def fit(hidden: int, train: np.ndarray, number: int, starts: int) -> LMRegressor:
        start = stream(seed, "start", number)
        network = LMRegressor((hidden,), max_iter=EPOCHS, n_init=starts, random_state=start)
        return network.fit(X[train], y[train])

    test, train = split(0)
    judged, fitted = np.split(train, [len(train) // 4])
    most = min(MOST_WEIGHTS, 2 * rows)
    errors = {
        hidden: np.mean((fit(hidden, fitted, 0, 2).predict(X[judged]) - y[judged]) ** 2)
        for hidden in progress(
            [h for h in HIDDEN_SIZES if h == 1 or h * (columns + 2) <= most], "sizes"
        )
    }
    # A larger network must earn its place: its slopes are the noisier.
    hidden = min(h for h, error in errors.items() if error <= 1.05 * min(errors.values()))
    networks = [fit(hidden, split(k)[1], k, 3) for k in progress(range(1 + refits), "fits")]
    return Surrogate(networks, hidden, networks[0].score(X[test], y[test]), len(test))
