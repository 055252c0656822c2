"""The thesis's perceptrons, as a scikit-learn estimator."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from gran import checks
from gran.networks import perceptron
from gran.networks.lm import levenberg_marquardt
from gran.networks.scaling import Scaling
from gran.networks.training import Solution, check_stopping, hold_out, train


class LMRegressor(RegressorMixin, BaseEstimator):
    """A tanh perceptron with one linear output, trained by Levenberg-Marquardt.

    Inputs and target are scaled to [−1, 1] inside; predictions and gradients are in the
    data's units. Training holds a matrix of rows × weights, so it suits small networks.

    Parameters
    ----------
    hidden_layer_sizes
        Units in each hidden layer.
    max_iter
        The most epochs for one start.
    n_init
        Random starts. The one with the least validation error is kept, or with the least
        training error if no rows are held out.
    validation_fraction
        The share of rows held out for early stopping; 0 suits noise-free data.
    patience
        Stop after this many epochs with a worse validation error; None never stops early.
    random_state
        Seeds the held-out rows and the starts.

    Attributes
    ----------
    n_iter_ : int
        Epochs run by the start that was kept.
    stop_reason_ : str
        "patience", "epochs", "gradient" or "stalled".
    """

    def __init__(
        self,
        hidden_layer_sizes: Sequence[int] = (15,),
        *,
        max_iter: int = 1000,
        n_init: int = 3,
        validation_fraction: float = 0.15,
        patience: int | None = 6,
        random_state: checks.RandomSource = None,
    ) -> None:
        self.hidden_layer_sizes = hidden_layer_sizes
        self.max_iter = max_iter
        self.n_init = n_init
        self.validation_fraction = validation_fraction
        self.patience = patience
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train from `n_init` starts and keep the best."""
        hidden = np.atleast_1d(self.hidden_layer_sizes).tolist()
        for units in hidden or [None]:
            checks.count("each of hidden_layer_sizes", units)
        checks.count("n_init", self.n_init)
        check_stopping(self.max_iter, self.patience, self.validation_fraction)
        inputs, target = validate_data(self, X, y, dtype=float, y_numeric=True)
        target = target.astype(float)
        self.sizes_ = sizes = (inputs.shape[1], *hidden, 1)
        self.x_scaling_, self.y_scaling_ = Scaling.of(inputs), Scaling.of(target)
        inputs, target = self.x_scaling_.apply(inputs), self.y_scaling_.apply(target)

        rng = np.random.default_rng(self.random_state)
        fitted, held = hold_out(np.zeros(len(target)), self.validation_fraction, rng)
        residuals = perceptron.Residuals(sizes, inputs[fitted], target[fitted])
        held_residuals = perceptron.Residuals(sizes, inputs[held], target[held])

        def validation_loss(w: np.ndarray) -> float:
            r = held_residuals(w)
            return float(r @ r)

        def one_start() -> Solution:
            start = perceptron.nguyen_widrow(sizes, rng)
            iterates = levenberg_marquardt(residuals, residuals.jacobian, start)
            judge = validation_loss if len(held) else None
            return train(iterates, self.max_iter, judge, self.patience)

        best = min((one_start() for _ in range(self.n_init)), key=lambda start: start.loss)
        self.weights_, self.n_iter_, self.stop_reason_ = best.weights, best.epochs, best.reason
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """g(x) for each row."""
        rows = np.asfortranarray(self._rows(X))  # NumPy is slow along short rows
        scaled = perceptron.predict(self.weights_, self.sizes_, self.x_scaling_.apply(rows))
        return self.y_scaling_.undo(scaled)

    def gradient(self, X: ArrayLike) -> np.ndarray:
        """∂g/∂x as (rows, inputs), in units of the target per unit of each input."""
        scaled = self.x_scaling_.apply(self._rows(X))
        inner = perceptron.input_gradient(self.weights_, self.sizes_, scaled)
        return inner * self.x_scaling_.slope * self.y_scaling_.half_range

    def _rows(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, dtype=float, reset=False)
