"""When to stop, and by which rows. A solver yields its iterates; `train` keeps the best."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass

import numpy as np

from gran import checks
from gran.errors import InputError

# Yields (weights, training loss), the start first; returns its reason if it ends by itself.
Iterates = Generator[tuple[np.ndarray, float], None, str]


@dataclass(frozen=True)
class Solution:
    weights: np.ndarray
    loss: float  # on the validation rows if there are any, else on the training rows
    epochs: int
    reason: str  # "patience", "epochs", "gradient" or "stalled"


def train(
    iterates: Iterates,
    max_epochs: int,
    validation_loss: Callable[[np.ndarray], float] | None = None,
    patience: int | None = None,
) -> Solution:
    """The iterate of least loss, stopping after `patience` worse epochs in a row.

    As in MATLAB's toolbox, an epoch that only equals the best loss is not a worse one.
    """
    return train_with_each(iterates, max_epochs, validation_loss, [patience])[0]


def train_with_each(
    iterates: Iterates,
    max_epochs: int,
    validation_loss: Callable[[np.ndarray], float] | None,
    patiences: Sequence[int | None],
) -> list[Solution]:
    """What `train` gives with each patience, for the cost of the longest."""
    best, best_loss, worse, reason = None, np.inf, 0, "epochs"
    waiting = set(patiences)
    stopped: dict[int | None, Solution] = {}
    for epoch in range(max_epochs + 1):
        try:
            w, loss = next(iterates)
        except StopIteration as end:
            epoch, reason = epoch - 1, end.value
            break
        if validation_loss is not None:
            loss = validation_loss(w)
        if loss < best_loss:
            best, best_loss, worse = w, loss, 0
        elif loss != best_loss and (worse := worse + 1) in waiting:
            waiting.remove(worse)
            stopped[worse] = _solution(best, best_loss, epoch, "patience")
            if not waiting:
                break
    last = _solution(best, best_loss, epoch, reason)
    return [last if patience in waiting else stopped[patience] for patience in patiences]


def _solution(weights: np.ndarray | None, loss: float, epochs: int, reason: str) -> Solution:
    if weights is None:
        raise InputError("the loss is not finite at any of the weights tried")
    return Solution(weights, loss, epochs, reason)


def check_stopping(max_iter: int, patience: int | None, validation_fraction: float) -> None:
    checks.count("max_iter", max_iter)
    if patience is not None:
        checks.count("patience", patience)
    if validation_fraction != 0:
        checks.between("validation_fraction", validation_fraction, 0, 1)


def hold_out(
    strata: np.ndarray, fraction: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Training and validation rows, from strata numbered 0, 1, … Each keeps a training row."""
    held = np.zeros(len(strata), bool)
    for stratum in range(int(strata.max()) + 1):
        rows = np.flatnonzero(strata == stratum)
        held[rng.choice(rows, int(fraction * len(rows)), replace=False)] = True
    return np.flatnonzero(~held), np.flatnonzero(held)


def deal(classes: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Each row's turn when the rows are shuffled and then dealt like cards, class by class.

    Modulo a number of folds, this gives each fold its part of each class, however small.
    """
    shuffled = rng.permutation(len(classes))
    return np.argsort(shuffled[np.argsort(classes[shuffled], kind="stable")])
