"""The paper's simulations: every hidden size on every fold, from several seeds.

Saved trainings are keyed on this module and on all that it imports, so it imports little.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gran.errors import InputError
from gran.networks.classification import train_each
from gran.networks.training import deal
from gran.studies import tasks
from gran.studies.seeds import stream

COLUMNS = ["hidden", "fold", "seed", "accuracy", "validation_accuracy", "epochs", "stop"]
MORE_COLUMNS = ["loss", "validation_loss", "patience"]


@dataclass(frozen=True)
class Problem:
    name: str
    source: str
    X: np.ndarray
    y: np.ndarray

    @property
    def family(self) -> str:
        """The independent origin of the rows: heartc1's are among heart1's."""
        return "heart1" if self.source == "heartc1" else self.source


@dataclass(frozen=True, kw_only=True)
class Protocol:
    """The paper's, but for `patience`: it names none, and None is its literal protocol."""

    sizes: Sequence[int] | None = None  # None is 2 to 30
    folds: int = 10
    seeds: int = 5
    patience: int | None = 6
    seed: int = 0
    max_epochs: int = 5000
    min_gradient: float = 1e-5
    start_width: float = 0.7
    noted: Sequence[int] = ()  # shorter patiences, whose results are noted on the way

    @property
    def hidden(self) -> list[int]:
        return sorted(set(self.sizes or range(2, 31)))


def run(
    problems: Sequence[Problem], protocol: Protocol, first_folds: int | None = None
) -> pd.DataFrame:
    """A row for each training and patience, where unlimited patience is written as infinity.

    With `first_folds`, only that many folds take a turn as the test fold.
    """
    for problem in problems:
        if len(problem.y) < protocol.folds:
            raise InputError(
                f"{problem.name} has {len(problem.y)} rows, too few for {protocol.folds} folds"
            )
    folds, seeds = range(protocol.folds)[:first_folds], range(protocol.seeds)
    # Problems take turns, so the time estimate is fair from the start.
    pieces = [(p, protocol, fold, seed) for fold in folds for seed in seeds for p in problems]
    label = f"{len(pieces) * len(protocol.hidden):,} trainings, in batches"
    done = tasks.run(train_sizes, pieces, label, parallel=True)
    rows = [
        (piece[0].name, *row) for piece, batch in zip(pieces, done, strict=True) for row in batch
    ]
    table = pd.DataFrame(rows, columns=["problem", *COLUMNS, *MORE_COLUMNS])
    order = table["problem"].map({p.name: i for i, p in enumerate(problems)})
    return table.iloc[np.lexsort([table["hidden"], order])].reset_index(drop=True)


def fold_numbers(problem: Problem, folds: int, seed: int) -> np.ndarray:
    """Stratified folds, dealt like cards, so a class may have fewer rows than there are folds."""
    return deal(problem.y, stream(seed, problem.name, "folds")) % folds


def train_sizes(problem: Problem, protocol: Protocol, fold: int, repeat: int) -> list[tuple]:
    """Every size on one split: test on `fold`, validate on a random other, train on the rest."""
    numbers = fold_numbers(problem, protocol.folds, protocol.seed)
    name = (problem.name, fold, repeat)
    offset = stream(protocol.seed, *name).integers(1, protocol.folds)
    test, held = numbers == fold, numbers == (fold + offset) % protocol.folds
    networks = train_each(
        problem.X,
        problem.y,
        [(units, stream(protocol.seed, *name, "size", units)) for units in protocol.hidden],
        fitted=np.flatnonzero(~test & ~held),
        held=np.flatnonzero(held),
        max_epochs=protocol.max_epochs,
        min_gradient=protocol.min_gradient,
        patiences=[*protocol.noted, protocol.patience],
        start_width=protocol.start_width,
    )
    judged = [(problem.X[part], problem.y[part]) for part in (test, held)]
    rows = []
    for network in networks:
        (accuracy, loss), (held_accuracy, _) = (_score(network.scores(X), y) for X, y in judged)
        kept = network.solution
        row = network.units, fold, repeat, accuracy, held_accuracy, kept.epochs, kept.reason
        rows.append((*row, loss, kept.loss, float(network.patience or np.inf)))
    return rows


def _score(scores: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Accuracy and mean cross-entropy."""
    losses = np.logaddexp.reduce(scores, axis=1) - scores[np.arange(len(y)), y]
    return float(np.mean(scores.argmax(axis=1) == y)), float(losses.mean())
