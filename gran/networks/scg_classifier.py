"""The paper's network, as a scikit-learn estimator."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from gran import checks
from gran.errors import InputError
from gran.networks.classification import class_scores, train_each
from gran.networks.scaling import Scaling
from gran.networks.training import check_stopping, hold_out


class SCGClassifier(ClassifierMixin, BaseEstimator):
    """One tanh hidden layer and a softmax, trained by Møller's scaled conjugate gradient.

    The loss is cross-entropy. Inputs are scaled to [−1, 1] inside, and the weights with the
    least validation loss are kept.

    Parameters
    ----------
    hidden_units
        Units in the hidden layer.
    max_iter
        The most epochs.
    min_gradient
        Stop once the gradient is no longer than this.
    patience
        Stop after this many epochs with a worse validation loss; None never stops early.
    validation_fraction
        The share of each class held out, unless `fit` is given validation rows.
    random_state
        Seeds the held-out rows and the start.

    Attributes
    ----------
    n_iter_ : int
        Epochs run.
    stop_reason_ : str
        "patience", "epochs", "gradient" or "stalled".
    """

    def __init__(
        self,
        hidden_units: int = 8,
        *,
        max_iter: int = 5000,
        min_gradient: float = 1e-5,
        patience: int | None = 6,
        validation_fraction: float = 0.15,
        random_state: checks.RandomSource = None,
    ) -> None:
        self.hidden_units = hidden_units
        self.max_iter = max_iter
        self.min_gradient = min_gradient
        self.patience = patience
        self.validation_fraction = validation_fraction
        self.random_state = random_state

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
    ) -> Self:
        """Train on `X`, validating on `X_val` if it is given and on a share of `X` if not."""
        checks.count("hidden_units", self.hidden_units)
        if self.min_gradient != 0:
            checks.between("min_gradient", self.min_gradient, 0)
        check_stopping(self.max_iter, self.patience, self.validation_fraction)
        if (X_val is None) != (y_val is None):
            raise InputError("give both X_val and y_val, or neither")
        rows, labels = validate_data(self, X, y, dtype=float)
        if labels.dtype.kind not in "biu":  # the check takes as long as a small training
            check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        codes = np.searchsorted(self.classes_, labels)
        if len(self.classes_) < 2:
            raise InputError("y holds one class only; a classifier needs two or more")
        self.scaling_ = Scaling.of(rows)

        rng = np.random.default_rng(self.random_state)
        if X_val is None:
            fitted, held = hold_out(codes, self.validation_fraction, rng)
        else:
            more_rows, more_labels = validate_data(self, X_val, y_val, dtype=float, reset=False)
            if not np.isin(more_labels, self.classes_).all():
                raise InputError("y_val holds a class that y does not")
            fitted, held = np.arange(len(rows)), len(rows) + np.arange(len(more_rows))
            rows = np.vstack([rows, more_rows])
            codes = np.concatenate([codes, np.searchsorted(self.classes_, more_labels)])
        (network,) = train_each(
            rows,
            codes,
            [(int(self.hidden_units), rng)],
            fitted=fitted,
            held=held,
            max_epochs=self.max_iter,
            min_gradient=self.min_gradient,
            patiences=[self.patience],
            scaling=self.scaling_,
        )
        self.sizes_, best = network.sizes, network.solution
        self.weights_, self.n_iter_, self.stop_reason_ = best.weights, best.epochs, best.reason
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Each class's probability, in the order of `classes_`."""
        check_is_fitted(self)
        scaled = self.scaling_.apply(validate_data(self, X, dtype=float, reset=False))
        return softmax(class_scores(self.weights_, self.sizes_, scaled), axis=1)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The most probable class of each row."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]
