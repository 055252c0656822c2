"""The paper's network, trained at any number of hidden sizes on one split of the rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from gran.networks import perceptron
from gran.networks.scaling import Scaling
from gran.networks.scg import scaled_conjugate_gradient
from gran.networks.training import Solution, train, train_with_each


@dataclass(frozen=True)
class Network:
    sizes: tuple[int, int, int]
    patience: int | None
    solution: Solution
    scaling: Scaling

    @property
    def units(self) -> int:
        return self.sizes[1]

    def scores(self, X: np.ndarray) -> np.ndarray:
        return class_scores(self.solution.weights, self.sizes, self.scaling.apply(X))


def class_scores(w: np.ndarray, sizes: tuple[int, int, int], X: np.ndarray) -> np.ndarray:
    """Log-odds against class 0, as (rows, classes)."""
    outputs = perceptron.activations(w, sizes, X)[-1]
    return np.column_stack([np.zeros(len(X)), outputs.T])


def train_each(
    X: np.ndarray,
    y: np.ndarray,
    starts: Iterable[tuple[int, np.random.Generator]],
    *,
    fitted: np.ndarray,
    held: np.ndarray,
    max_epochs: int,
    min_gradient: float,
    patiences: Sequence[int | None],
    start_width: float = 0.7,
    scaling: Scaling | None = None,
) -> list[Network]:
    """A network for each start, which is a hidden size with its generator, and each patience.

    The rows `fitted` set the weights and, by default, the scaling; the rows `held` say when to
    stop. A start is Nguyen and Widrow's, and is trained once, in float32, for all the patiences.
    """
    from gran.networks import kernels  # the compiler loads on first use

    scaling = scaling or Scaling.of(X[fitted])
    # One layout and type, so that the kernels are compiled once.
    X, y = np.ascontiguousarray(X, float), np.ascontiguousarray(y, np.int64)
    scale = np.asarray(scaling.centre, float), np.asarray(scaling.slope, float)
    training = kernels.blocks(X, y, fitted, *scale)
    validation = kernels.blocks(X, y, held, *scale) if len(held) else None

    def solutions(sizes: tuple[int, int, int], rng: np.random.Generator) -> list[Solution]:
        state = kernels.new_state(sizes, *training)

        def objective(w: np.ndarray) -> tuple[float, np.ndarray]:
            gradient = np.empty_like(w)
            return kernels.mean_loss(w, gradient, state), gradient

        start = perceptron.nguyen_widrow(sizes, rng, start_width).astype(np.float32)
        iterates = scaled_conjugate_gradient(
            objective, lambda w, p: kernels.curvature(w, p, state), start, min_gradient
        )
        if validation is None:
            return [train(iterates, max_epochs)] * len(patiences)
        judge, no_gradient = kernels.new_state(sizes, *validation), start[:0]
        return train_with_each(
            iterates, max_epochs, lambda w: kernels.mean_loss(w, no_gradient, judge), patiences
        )

    networks = []
    for units, rng in starts:
        sizes = X.shape[1], units, int(y.max())  # class 0 needs no output
        for patience, solution in zip(patiences, solutions(sizes, rng), strict=True):
            networks.append(Network(sizes, patience, solution, scaling))
    return networks
