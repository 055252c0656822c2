"""The thesis's radial basis network, as a scikit-learn estimator."""

from math import ceil
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from gran import checks
from gran.networks.ols import orthogonal_least_squares
from gran.networks.scaling import Scaling

MAX_CANDIDATES = 2000  # keeps memory linear in the rows


class RBFRegressor(RegressorMixin, BaseEstimator):
    """g(x) = bias + Σ W_j exp(−b² ‖x − c_j‖²), with b = √(ln 2) / spread.

    The centres c_j are training rows, picked one at a time by orthogonal least squares
    (among 2,000 evenly spaced rows if there are more).

    Parameters
    ----------
    n_centers
        The most centres to pick. Fewer are used if the other rows add only rounding error,
        as happens with wide spreads.
    spread
        The distance at which a unit's response falls to one half. None takes the root mean
        square distance between rows.
    scale_inputs
        Measure distances after scaling each input to [0, 1], instead of in the data's units.

    Attributes
    ----------
    centers_ : ndarray
        The rows picked, in the data's units.
    """

    def __init__(
        self, n_centers: int = 50, spread: float | None = None, *, scale_inputs: bool = False
    ) -> None:
        self.n_centers = n_centers
        self.spread = spread
        self.scale_inputs = scale_inputs

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Pick the centres and solve for their weights."""
        checks.count("n_centers", self.n_centers)
        if self.spread is not None:
            checks.between("spread", self.spread, 0)
        rows, target = validate_data(self, X, y, dtype=float, y_numeric=True)
        scale = Scaling.of(rows).slope / 2 if self.scale_inputs else np.ones(rows.shape[1])
        spread = self.spread or np.sqrt(2 * np.var(rows * scale, axis=0).sum()) or 1.0
        self.b_ = scale * np.sqrt(np.log(2)) / spread
        candidates = rows[:: ceil(len(rows) / MAX_CANDIDATES)]
        chosen, self.weights_, self.bias_ = orthogonal_least_squares(
            self._dips(rows, candidates), target.astype(float), self.n_centers
        )
        self.centers_ = candidates[chosen]
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """g(x) for each row."""
        return self._dips(self._rows(X), self.centers_) @ self.weights_ + self.bias_

    def gradient(self, X: ArrayLike) -> np.ndarray:
        """∂g/∂x as (rows, inputs), in units of the target per unit of each input."""
        rows = self._rows(X)
        terms = (1 + self._dips(rows, self.centers_)) * self.weights_
        pulls = [
            np.einsum("mj,mj->m", terms, x[:, None] - c)
            for x, c in zip(rows.T, self.centers_.T, strict=True)
        ]
        return -2 * self.b_**2 * np.column_stack(pulls)

    def _dips(self, rows: np.ndarray, centres: np.ndarray) -> np.ndarray:
        # Responses less 1, which the bias absorbs: under a wide spread they are all near 1,
        # and expm1 keeps the digits that tell them apart.
        return np.expm1(-cdist(rows, centres, "sqeuclidean", w=self.b_**2))

    def _rows(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, dtype=float, reset=False)
