"""Folds, and the search over hidden sizes on one of them, for the paper's kind of network."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from gran.networks.scaling import Scaling
from gran.networks.scg_classifier import Task, class_scores, train_network
from gran.networks.training import Solution


def deal(classes: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Each row's turn when the rows are shuffled and then dealt like cards, class by class.

    Modulo a number of folds, this gives each fold its part of each class, however small.
    """
    shuffled = rng.permutation(len(classes))
    return np.argsort(shuffled[np.argsort(classes[shuffled], kind="stable")])


@dataclass(frozen=True)
class FoldNetwork:
    sizes: tuple[int, int, int]
    patience: int | None
    solution: Solution
    scaling: Scaling

    @property
    def units(self) -> int:
        return self.sizes[1]

    def scores(self, X: np.ndarray) -> np.ndarray:
        """Log-odds against class 0, as (rows, classes)."""
        return class_scores(self.solution.weights, self.sizes, self.scaling.apply(X))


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
) -> list[FoldNetwork]:
    """A network for each start, which is a hidden size with its generator, and each patience.

    The rows `fitted` set the scaling and the weights, and the rows `held` say when to stop.
    """
    scaling = Scaling.of(X[fitted])
    task = Task.of(scaling.apply(X), y, fitted, held)
    networks = []
    for units, rng in starts:
        kept = train_network(task, units, rng, max_epochs, min_gradient, patiences, start_width)
        for patience, solution in zip(patiences, kept, strict=True):
            networks.append(FoldNetwork(task.sizes(units), patience, solution, scaling))
    return networks
