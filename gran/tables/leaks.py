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
EXPLAINED = (0.001, 0.003), (0.25, 0.9)  # an exact copy is a leak at a lower R²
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
    inputs, y = (part.iloc[:: len(y) // MOST_ROWS + 1] for part in (inputs, y))
    apart = pd.Series({k: _apart(x, y) for k, x in inputs.select_dtypes("number").items()})
    near, found = list(apart.index[apart < NEAR]), []
    for name in near:
        rows, exact = inputs[name].notna().to_numpy(), apart[name] <= EXPLAINED[0][0]
        # Two sensors on one strong input explain each other, which proves nothing.
        others = filled(design_matrix(inputs[rows].drop(columns=[name] if exact else near)))
        x, target = inputs[name].to_numpy()[rows], y.to_numpy()[rows]
        if others.size and 1 - _miss(others, x) ** 2 > np.interp(apart[name], *EXPLAINED):
            *singly, both = (_miss(X, target) for X in (x[:, None], others, np.c_[others, x]))
            found += [name] if not apart[name] or both + 1e-3 > 0.4 * min(singly) else []
    return found


def _apart(x: pd.Series, y: pd.Series) -> float:
    """How far nine rows in ten move, as a share of all, between the two orders."""
    if (there := x.notna().to_numpy()).sum() < LEAST_ROWS:
        return 1
    moves = np.abs(rankdata(x[there]) - rankdata([y[there], -y[there]], axis=1)) / there.sum()
    return np.quantile(moves, 0.9, axis=1).min()


def _miss(X: np.ndarray, y: np.ndarray) -> float:
    """A small network's usual miss on held-out rows, over that of a guess."""
    network = LMRegressor((3,), max_iter=50, n_init=2, random_state=0)
    predicted = cross_val_predict(network, X, y, cv=KFold(4, shuffle=True, random_state=0))
    return float(np.abs(y - predicted).mean() / (np.abs(y - np.median(y)).mean() or 1))
