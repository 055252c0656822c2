"""Columns that give the target away."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from scipy.stats import rankdata
from sklearn.model_selection import KFold, cross_val_predict

from gran.networks.lm_regressor import LMRegressor
from gran.tables.inputs import design_matrix, filled
from gran.tables.names import quote

NEAR = 0.05  # a difference in rank, as a share of the rows
EXPLAINED = (0.001, 0.01), (0.25, 0.85)  # the nearer a column is, the less R² makes it a leak
LEAST_ROWS, MOST_ROWS = 20, 1000


def telling_gaps(inputs: pd.DataFrame, labels: pd.Series) -> dict[Hashable, str]:
    """A warning for each column that is empty for some classes, and filled for the others."""
    found = {}
    by_class = inputs.isna().groupby(labels.to_numpy(), sort=False)
    for name, share in by_class.mean()[by_class.size() >= 5].items():
        if (empty := share > 0.9).any() and not empty.all() and (share[~empty] < 0.1).all():
            found[name] = (
                f"The gaps in column {quote(name)} give the label away: it is empty for "
                f"{quote(*share.index[empty])}, and filled for {quote(*share.index[~empty])}."
            )
    return found


def logged_twice(inputs: pd.DataFrame, y: pd.Series) -> list[Hashable]:
    """The columns that hold a numeric target again, in another unit or from another sensor.

    A strong input follows the target as closely. But the other inputs do not explain it, or else
    it and they predict the target far better together than apart.
    """
    found = []
    for name, column in inputs.select_dtypes("number").items():
        rows = np.flatnonzero(column.notna())[:: len(y) // MOST_ROWS + 1]
        if len(rows) < LEAST_ROWS or inputs.shape[1] < 2:
            continue
        x, target = column.to_numpy()[rows], y.to_numpy()[rows]
        differences = np.abs(rankdata(x) - rankdata([target, -target], axis=1)) / len(rows)
        if (apart := np.quantile(differences, 0.9, axis=1).min()) < NEAR:
            others = filled(design_matrix(inputs.iloc[rows].drop(columns=name)))
            if 1 - _miss(others, x) ** 2 > np.interp(apart, *EXPLAINED):
                *singly, both = (_miss(X, target) for X in (x[:, None], others, np.c_[others, x]))
                found += [name] if not apart or both + 1e-3 > 0.4 * min(singly) else []
    return found


def _miss(X: np.ndarray, y: np.ndarray) -> float:
    """A small network's usual miss on held-out rows, over that of a guess."""
    network = LMRegressor((3,), max_iter=50, n_init=2, random_state=0)
    predicted = cross_val_predict(network, X, y, cv=KFold(4, shuffle=True, random_state=0))
    return float(np.abs(y - predicted).mean() / (np.abs(y - np.median(y)).mean() or 1))
