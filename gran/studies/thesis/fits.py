"""Train the thesis's networks on repeated splits. The chapter on g1 writes these steps out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.utils import get_tags

from gran.datasets import mackey_glass
from gran.datasets.measured import Dataset, load
from gran.datasets.synthetic import FUNCTIONS, Function
from gran.errors import InputError
from gran.granularity.black_box import BlackBox
from gran.granularity.differences import slopes_along
from gran.granularity.sensitivity import gradients
from gran.networks.rbf import RBFRegressor
from gran.studies.seeds import stream
from gran.studies.thesis.training import trained

Network = Any  # one of gran's, or any other scikit-learn regressor
THESIS_NETWORKS = ["mlp1", "mlp2", "rbf"]
REFINED, PICKED = "refined RBF networks", "picked RBF centres"


@dataclass(frozen=True)
class Experiment:
    """A data set or function, untrained networks by name, and the budget ε."""

    dataset: str
    networks: dict[str, Network]
    epsilon: float
    train_share: float = 0.75
    rows: int = 600  # sampled from a function; a data set has its own
    epochs_rbf: int = 50  # for `refined`
    own: Dataset | Function | None = None  # a user's, which the package does not know by name

    def __post_init__(self) -> None:
        for name, network in self.networks.items():
            check_network(name, network)

    @property
    def function(self) -> Function | None:
        """The function behind the rows, if they are samples of one."""
        source = self.own or FUNCTIONS.get(self.dataset)
        return source if isinstance(source, Function) else None

    def only(self, name: str) -> "Experiment":
        return replace(self, networks={name: self.networks[name]})


@dataclass(frozen=True)
class Fit:
    """One network, trained on one split."""

    experiment: Experiment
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

    def predict(self, X: np.ndarray) -> np.ndarray:
        return np.ravel(self.model.predict(X))

    def slopes(self, X: np.ndarray) -> np.ndarray:
        if hasattr(self.model, "gradient"):
            return self.model.gradient(X)
        return gradients(BlackBox.of(self.model, X))

    def is_smooth(self) -> bool:
        """False for a model made of steps, whose `slopes` are taken over a wide span."""
        if hasattr(self.model, "gradient"):
            return True
        X = self.inputs(self.train)
        box, rows, centre = BlackBox.of(self.model, X), np.arange(len(X)), self.predict(X)
        along = (partial(box.predict_along, i, rows) for i in range(X.shape[1]))
        return all(slopes_along(f, x, centre)[1] for f, x in zip(along, X.T, strict=True))

    @property
    def key(self) -> dict[str, Any]:
        return {"dataset": self.experiment.dataset, "network": self.network, "repeat": self.repeat}


def check_network(name: object, network: object) -> None:
    if not isinstance(name, str) or name in ("", "true"):  # "true" marks the function's own σ*
        raise InputError(f"a network cannot be called {name!r}; give it another name, as text")
    if isinstance(network, type):
        raise InputError(f"{name} is a class; give an instance, such as {network.__name__}()")
    predicts = isinstance(network, BaseEstimator) and hasattr(network, "predict")
    # A regressor that lists its mixin after BaseEstimator has no type.
    if not predicts or get_tags(network).estimator_type not in ("regressor", None):
        raise InputError(
            f"{name} must be a scikit-learn regressor (a BaseEstimator with fit and predict), "
            f"but its type is {type(network).__name__}"
        )


def seeded(network: Network, rng: np.random.Generator) -> Network:
    """An untrained copy with a new `random_state` wherever it has one, as in a pipeline's steps."""
    keys = [key for key in network.get_params() if key.split("__")[-1] == "random_state"]
    return clone(network).set_params(**{key: int(rng.integers(2**32)) for key in keys})


def fit_networks(*experiments: Experiment, repeats: int, seed: int) -> list[Fit]:
    """Each network on each of `repeats` splits; a function is sampled anew for each."""
    untrained = [fit for one in experiments for fit in _plan(one, repeats, seed)]
    models = trained([(f.model, f.inputs(f.train), f.target(f.train)) for f in untrained])
    return [replace(fit, model=model) for fit, model in zip(untrained, models, strict=True)]


def refined(fits: Sequence[Fit], *, seed: int) -> list[Fit]:
    """The same fits, with each RBF network trained further by Levenberg-Marquardt."""
    picked, jobs = [i for i, fit in enumerate(fits) if fit.network == "rbf"], []
    for fit in (fits[i] for i in picked):
        network = seeded(fit.model, stream(seed, *fit.key.values()))
        network.refine_epochs = fit.experiment.epochs_rbf
        if fit.experiment.function:  # as for the perceptrons
            network.validation_fraction = 0
        jobs.append((network, fit.inputs(fit.train), fit.target(fit.train)))
    models = dict(zip(picked, trained(jobs), strict=True))
    return [replace(fit, model=models.get(i, fit.model)) for i, fit in enumerate(fits)]


def both_rbfs(fits: Sequence[Fit], *, seed: int) -> dict[str, Sequence[Fit]]:
    """The fits under each reading of the thesis's RBF network; first the one that it states."""
    return {REFINED: refined(fits, seed=seed), PICKED: fits}


def load_rows(source: str | Dataset | Function, rows: int, rng: np.random.Generator) -> Dataset:
    """A sample of a function, or all of a data set. Those of the package go by name."""
    if isinstance(source, str):
        if source == "mackey_glass":
            return mackey_glass.embedded()
        source = FUNCTIONS.get(source) or load(source)
    return source.sample(rows, rng) if isinstance(source, Function) else source


def _plan(experiment: Experiment, repeats: int, seed: int) -> list[Fit]:
    dataset, fits = experiment.dataset, []
    for repeat in range(repeats):
        rng = stream(seed, dataset, "split", repeat)
        if repeat == 0 or experiment.function:
            data = load_rows(experiment.own or dataset, experiment.rows, rng)
        shuffled = rng.permutation(len(data.y))
        train, test = np.split(shuffled, [round(experiment.train_share * len(shuffled))])
        if min(len(train), len(test)) < 2:
            raise InputError("the split leaves fewer than two rows for training or for testing")
        for name, network in experiment.networks.items():
            model = seeded(network, stream(seed, dataset, name, repeat))
            fits.append(Fit(experiment, name, repeat, model, data, train, test))
    return fits


def resized(network: Network, factor: float) -> Network:
    """Task 3: a perceptron's layers, or an RBF network's spread, times `factor`."""
    if isinstance(network, RBFRegressor):
        return clone(network).set_params(spread=(network.spread or 0) * factor)
    layers = np.ravel(network.hidden_layer_sizes)
    sizes = tuple(max(1, round(units * factor)) for units in layers)
    return clone(network).set_params(hidden_layer_sizes=sizes)


def size_of(network: Network) -> str:
    """What `resized` changes, in words. It is empty for a network that cannot be resized."""
    if isinstance(network, RBFRegressor) and network.spread:
        return f"spread {network.spread:g}"
    return "-".join(map(str, np.ravel(getattr(network, "hidden_layer_sizes", ()))))
