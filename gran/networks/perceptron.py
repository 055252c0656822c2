"""A perceptron with tanh hidden layers and linear outputs, as functions of one weight vector.

`sizes` counts the units of each layer, inputs first. A layer's weights are a matrix with
a row per unit and the bias in the last column; `w` holds these matrices end to end.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

ROWS_IN_CACHE = 2048  # so that a layer's values are still there when the next one needs them


def layers(w: np.ndarray, sizes: Sequence[int]) -> list[np.ndarray]:
    """The weight matrices, as views of `w` (or of the leading axis of a larger array)."""
    views, start = [], 0
    for fan_in, units in pairwise(sizes):
        stop = start + units * (fan_in + 1)
        views.append(w[start:stop].reshape(units, fan_in + 1, *w.shape[1:]))
        start = stop
    return views


def nguyen_widrow(sizes: Sequence[int], rng: np.random.Generator, width: float = 0.7) -> np.ndarray:
    """Starting weights that spread the hidden units' steep regions over [−1, 1]ⁿ.

    0.7 is Nguyen and Widrow's factor. MATLAB doubles it, taking tanh to be steep over [−2, 2].
    """
    parts = []
    for fan_in, units in pairwise(sizes[:-1]):
        length = width * units ** (1 / fan_in)
        W = rng.uniform(-1, 1, (units, fan_in))
        W *= length / np.linalg.norm(W, axis=1, keepdims=True)
        bias = length * np.linspace(-1, 1, units) * np.sign(W[:, 0]) if units > 1 else [0.0]
        parts.append(np.column_stack([W, bias]).ravel())
    output = rng.uniform(-1, 1, sizes[-1] * (sizes[-2] + 1)) / np.sqrt(sizes[-2])
    return np.concatenate([*parts, output])


def activations(w: np.ndarray, sizes: Sequence[int], X: np.ndarray) -> list[np.ndarray]:
    """Every layer's values as (units, rows), from the inputs to the outputs."""
    from gran.networks.activation import activate  # the compiler loads on first use

    *hidden, output = layers(np.asarray(w, float), sizes)
    values = [X.T]
    for W in hidden:
        values.append(W[:, :-1] @ values[-1])
        activate(values[-1], W[:, -1])
    return [*values, output[:, :-1] @ values[-1] + output[:, -1:]]


def predict(w: np.ndarray, sizes: Sequence[int], X: np.ndarray) -> np.ndarray:
    """The single output g(x) of each row."""
    blocks = (X[start : start + ROWS_IN_CACHE] for start in range(0, len(X), ROWS_IN_CACHE))
    return np.concatenate([activations(w, sizes, block)[-1][0] for block in blocks])


def _deltas(w: np.ndarray, sizes: Sequence[int], values: list[np.ndarray]) -> list[np.ndarray]:
    """∂g/∂(net input) of every unit, first hidden layer first: back-propagation."""
    from gran.networks.activation import through_tanh

    deltas = [np.ones_like(values[-1])]
    for W, below in zip(layers(w, sizes)[:0:-1], values[-2:0:-1], strict=True):
        deltas.insert(0, through_tanh(np.dot(W[:, :-1].T, deltas[0]), below))
    return deltas


def input_gradient(w: np.ndarray, sizes: Sequence[int], X: np.ndarray) -> np.ndarray:
    """∂g/∂x as (rows, inputs): the thesis's (3.41) and (3.43), for any depth."""
    first = _deltas(w, sizes, activations(w, sizes, X))[0]
    return first.T @ layers(w, sizes)[0][:, :-1]


def weight_jacobian(
    w: np.ndarray, sizes: Sequence[int], X: np.ndarray, values: list[np.ndarray] | None = None
) -> np.ndarray:
    """∂g/∂w as (rows, weights). `values` are the activations at w, if they are known."""
    from gran.networks.activation import fill_jacobian

    values = values or activations(w, sizes, X)
    transposed = np.empty((len(w), len(X)))  # rows innermost, so every product is a long loop
    blocks = layers(transposed, sizes)
    for block, delta, below in zip(blocks, _deltas(w, sizes, values), values[:-1], strict=True):
        fill_jacobian(block, delta, np.ascontiguousarray(below))
    return transposed.T


class Residuals:
    """g(x) − y as a function of the weights. The Jacobian reuses the last forward pass."""

    def __init__(self, sizes: Sequence[int], X: np.ndarray, y: np.ndarray) -> None:
        self.sizes, self.X, self.y = sizes, np.asfortranarray(X), y
        self.w = np.empty(0)
        self.values: list[np.ndarray] = []

    def __call__(self, w: np.ndarray) -> np.ndarray:
        self.w, self.values = w, activations(w, self.sizes, self.X)
        return self.values[-1][0] - self.y

    def jacobian(self, w: np.ndarray) -> np.ndarray:
        return weight_jacobian(w, self.sizes, self.X, self.values if w is self.w else None)
