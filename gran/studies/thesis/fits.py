"""Train the thesis's networks on repeated splits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gran.datasets import mackey_glass
from gran.datasets.measured import Dataset, load
from gran.datasets.synthetic import FUNCTIONS
from gran.errors import InputError
from gran.networks.lm_regressor import LMRegressor
from gran.networks.rbf import RBFRegressor
from gran.studies import tasks
from gran.studies.seeds import stream
from gran.studies.thesis.design import NETWORKS, Design


@dataclass(frozen=True)
class Fit:
    """One network on one split."""

    design: Design
    network: str
    repeat: int
    model: Any
    data: Dataset
    train: np.ndarray  # row numbers
    test: np.ndarray

    def inputs(self, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        return self.data.X.to_numpy()[rows]

    def target(self, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        return self.data.y.to_numpy()[rows]

    @property
    def key(self) -> dict[str, Any]:
        return {"dataset": self.design.dataset, "network": self.network, "repeat": self.repeat}


def fit_networks(
    design: Design, repeats: int, seed: int, networks: Sequence[str] = NETWORKS
) -> list[Fit]:
    """Each network on each of `repeats` splits; a synthetic set is sampled anew for each."""
    name, plans, pieces = design.dataset, [], []
    for repeat in range(repeats):
        rng = stream(seed, name, "split", repeat)
        if repeat == 0 or name in FUNCTIONS:
            data = _rows(design, rng)
            arrays = np.ascontiguousarray(data.X), np.array(data.y, float)
        train, test = np.split(
            rng.permutation(len(data.y)), [round(design.train_share * len(data.y))]
        )
        if min(len(train), len(test)) < 2:
            raise InputError("the split leaves fewer than two rows for training or for testing")
        for network in networks:
            start = int(stream(seed, name, network, repeat).integers(2**32))
            plans.append((network, repeat, data, train, test))
            pieces.append((arrays, train.tolist(), _settings(design, network, start)))
    models = tasks.run(train_one, pieces, f"training on {name}")
    return [
        Fit(design, network, repeat, model, data, train, test)
        for (network, repeat, data, train, test), model in zip(plans, models, strict=True)
    ]


def train_one(arrays: tuple[np.ndarray, np.ndarray], train: list[int], settings: dict) -> Any:
    estimator = RBFRegressor if "spread" in settings else LMRegressor
    return estimator(**settings).fit(arrays[0][train], arrays[1][train])


def _rows(design: Design, rng: np.random.Generator) -> Dataset:
    if design.dataset in FUNCTIONS:
        return FUNCTIONS[design.dataset].sample(design.rows, rng)
    return mackey_glass.embedded() if design.dataset == "mackey_glass" else load(design.dataset)


def _settings(design: Design, network: str, start: int) -> dict[str, Any]:
    if network == "rbf":
        spread = float(design.spread)
        return {"n_centers": design.centers, "spread": spread, "scale_inputs": design.scale_inputs}
    one = network == "mlp1"
    return {
        "hidden_layer_sizes": (design.hidden_one,) if one else design.hidden_two,
        "max_iter": design.epochs_one if one else design.epochs_two,
        "n_init": design.starts,
        # With no noise to overfit, stopping early only stops short.
        "validation_fraction": 0 if design.dataset in FUNCTIONS else 0.15,
        "random_state": start,
    }
