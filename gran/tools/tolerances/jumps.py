"""Rows that lie on a jump of the model, as whole ages do on a band's edge.

There the least error moves the output, and no σ would be small enough. But a logged value is a
rounded one, and the true value is anywhere within its resolution.
"""

import numpy as np

from gran.tools.tolerances.simulation import Version

LEAST_ON_A_JUMP = 0.005  # of the rows
MANY_VALUES = 20


def resolutions_at_jumps(g: Version, X: np.ndarray, least: np.ndarray) -> np.ndarray:
    """For each input, its resolution if rows lie on a jump of more than `least`, and else 0."""
    rows, found = np.arange(len(X)), np.zeros(X.shape[1])
    for i, unit in enumerate(np.eye(X.shape[1])):
        step = resolution(X[:, i])
        nudge = unit * min(2e-7 * max(np.nanmax(np.abs(X[:, i])), step), step / 100)
        # A slope gives a change in proportion to the nudge, and a jump the same for both.
        near, far = (np.abs(g(X + k * nudge, rows) - g(X - k * nudge, rows)) for k in (1, 20))
        if np.mean(((near > least) & (near > far / 2)).any(axis=1)) > LEAST_ON_A_JUMP:
            found[i] = step
    return found


def resolution(x: np.ndarray) -> float:
    """The usual gap between many values, or else the unit of their last decimal."""
    values = np.unique(x[~np.isnan(x)])
    decimals = next((k for k in range(15) if np.allclose(values.round(k), values, 1e-12, 0)), 15)
    if len(values) >= MANY_VALUES and decimals:
        return float(np.median(np.diff(values)))
    return 10.0**-decimals
