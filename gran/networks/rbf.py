"""The thesis's radial basis network, as a scikit-learn estimator."""

from math import ceil
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from gran import checks
from gran.networks import radial
from gran.networks.lm import levenberg_marquardt
from gran.networks.scaling import Scaling
from gran.networks.training import Solution, check_stopping, hold_out, train

MAX_CANDIDATES = 2000  # keeps memory linear in the rows
LEAST_START = 2  # of b, where the rows lie at a root mean square distance of 1 from their mean


class RBFRegressor(RegressorMixin, BaseEstimator):
    """g(x) = bias + Σ W_j exp(−b² ‖x − c_j‖²), with b = √(ln 2) / spread.

    The centres c_j are training rows, picked one at a time by orthogonal least squares
    (among 2,000 evenly spaced rows if there are more). With `refine_epochs`, Levenberg-Marquardt
    then trains every centre, width and weight, so that each unit has a b of its own.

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
    refine_epochs
        The most epochs of Levenberg-Marquardt; 0 leaves the centres as picked. Wide units need
        huge weights that cancel, and training hardly moves them. So a second start has all
        `n_centers` units, narrow and with tiny weights, and the better result is kept.
    validation_fraction
        The share of rows held out to stop and to choose; with 0 the training error decides.
    patience
        Stop after this many epochs with a worse validation error; None never stops early.
    random_state
        Seeds the held-out rows and any further centres. These three matter only when refining.

    Attributes
    ----------
    centers_ : ndarray
        The centres, in the data's units.
    """

    # Pickles from before refinement existed lack these.
    refine_epochs: int = 0
    validation_fraction: float = 0.15
    patience: int | None = 6
    random_state: checks.RandomSource = None
    sharpness_: np.ndarray | float = 1.0  # each unit's b², as a multiple of `b_`²

    def __init__(
        self,
        n_centers: int = 50,
        spread: float | None = None,
        *,
        scale_inputs: bool = False,
        refine_epochs: int = 0,
        validation_fraction: float = 0.15,
        patience: int | None = 6,
        random_state: checks.RandomSource = None,
    ) -> None:
        self.n_centers = n_centers
        self.spread = spread
        self.scale_inputs = scale_inputs
        self.refine_epochs = refine_epochs
        self.validation_fraction = validation_fraction
        self.patience = patience
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Pick the centres and solve for their weights; then refine, if asked to."""
        checks.count("n_centers", self.n_centers)
        checks.flag("scale_inputs", self.scale_inputs)
        if self.spread is not None:
            checks.between("spread", self.spread, 0)
        if self.refine_epochs != 0:
            checks.count("refine_epochs", self.refine_epochs)
            check_stopping(self.refine_epochs, self.patience, self.validation_fraction)
        rows, target = validate_data(self, X, y, dtype=float, y_numeric=True)
        scale = Scaling.of(rows).slope / 2 if self.scale_inputs else np.ones(rows.shape[1])
        spread = self.spread or np.sqrt(2 * np.var(rows * scale, axis=0).sum()) or 1.0
        self.b_, self.sharpness_ = scale * np.sqrt(np.log(2)) / spread, 1.0
        if self.refine_epochs:
            self._pick_and_refine(rows, target.astype(float))
        else:
            self._pick(rows, target.astype(float))
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """g(x) for each row."""
        return self._dips(self._rows(X), self.centers_) @ self.weights_ + self.bias_

    def gradient(self, X: ArrayLike) -> np.ndarray:
        """∂g/∂x as (rows, inputs), in units of the target per unit of each input."""
        rows = self._rows(X)
        terms = (1 + self._dips(rows, self.centers_)) * self.weights_ * self.sharpness_
        pulls = [
            np.einsum("mj,mj->m", terms, x[:, None] - c)
            for x, c in zip(rows.T, self.centers_.T, strict=True)
        ]
        return -2 * self.b_**2 * np.column_stack(pulls)

    def _pick(self, rows: np.ndarray, target: np.ndarray) -> None:
        candidates = rows[:: ceil(len(rows) / MAX_CANDIDATES)]
        chosen, self.weights_, self.bias_ = radial.orthogonal_least_squares(
            self._dips(rows, candidates), target, self.n_centers
        )
        self.centers_ = candidates[chosen]

    def _pick_and_refine(self, rows: np.ndarray, target: np.ndarray) -> None:
        rng = np.random.default_rng(self.random_state)
        fitted, held = hold_out(np.zeros(len(target)), self.validation_fraction, rng)
        y_scaling = Scaling.of(target)
        target = y_scaling.apply(target)
        self._pick(rows[fitted], target[fitted])

        # The damping treats all weights alike, so the rows are brought to a radius of 1.
        b = np.sqrt(np.var(rows * self.b_, axis=0).sum()) or 1.0
        origin, slope = rows.mean(axis=0), np.where(self.b_ > 0, self.b_ / b, 1.0)
        Z, picked = ((points - origin) * self.b_ / b for points in (rows, self.centers_))
        Z_fit, y_fit, Z_held, y_held = Z[fitted], target[fitted], Z[held], target[held]
        centres = np.vstack([picked, rng.permutation(Z_fit)])[: min(self.n_centers, len(Z_fit))]

        def validation_loss(w: np.ndarray) -> float:
            return float(np.sum((radial.predict(w, Z_held) - y_held) ** 2))

        def trained(start: np.ndarray) -> Solution:
            iterates = levenberg_marquardt(
                lambda w: radial.predict(w, Z_fit) - y_fit,
                lambda w: radial.weight_jacobian(w, Z_fit),
                start,
            )
            judge = validation_loss if len(held) else None
            return train(iterates, self.refine_epochs, judge, self.patience)

        faint = rng.uniform(-1e-3, 1e-3, len(centres))  # not zero, which would have no slopes
        starts = (
            radial.pack(picked, b, self.weights_, self.bias_),
            radial.pack(centres, max(b, LEAST_START), faint, y_fit.mean()),
        )
        best = min(map(trained, starts), key=lambda solution: solution.loss)
        centres, own_b, weights, bias = radial.unpack(best.weights, rows.shape[1])
        self.centers_, self.sharpness_ = origin + centres / slope, (own_b / b) ** 2
        self.weights_ = weights * y_scaling.half_range
        self.bias_ = float(y_scaling.undo(np.asarray(bias)))

    def _dips(self, rows: np.ndarray, centres: np.ndarray) -> np.ndarray:
        # Responses less 1, which the bias absorbs: under a wide spread they are all near 1,
        # and expm1 keeps the digits that tell them apart.
        return np.expm1(-self.sharpness_ * cdist(rows, centres, "sqeuclidean", w=self.b_**2))

    def _rows(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, dtype=float, reset=False)
