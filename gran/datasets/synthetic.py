"""The thesis's five test functions, (4.1) to (4.5), with their exact gradients."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy import cos, pi, sin
from numpy.typing import ArrayLike
from scipy.special import spherical_jn

from gran.datasets.measured import Dataset
from gran.errors import InputError
from gran.frames import default_names


@dataclass(frozen=True)
class Function:
    """A function on a box, with the `predict` and `gradient` of a fitted network."""

    name: str
    box: Sequence[tuple[float, float]]
    value: Callable[..., np.ndarray]
    slopes: Callable[..., Sequence[np.ndarray]]
    inputs: Sequence[str] = ()  # their names, if not x1, x2 and so on

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self.value(*np.asarray(X, float).T)

    def gradient(self, X: ArrayLike) -> np.ndarray:
        return np.column_stack(self.slopes(*np.asarray(X, float).T))

    def sample(self, rows: int, rng: np.random.Generator) -> Dataset:
        """Noise-free rows, uniform over the box."""
        low, high = np.transpose(self.box)
        X = rng.uniform(low, high, (rows, len(low)))
        y = pd.Series(self.predict(X), name=self.name)
        if not np.isfinite(y).all():
            raise InputError(f"{self.name} has no finite value at {X[~np.isfinite(y)][0].tolist()}")
        names = list(self.inputs) or default_names(len(low))
        return Dataset(self.name, pd.DataFrame(X, columns=names), y)


def _sinc(x: np.ndarray, derivative: bool = False) -> np.ndarray:
    """sin(x)/x is the spherical Bessel function j0, which SciPy gets right at and near 0."""
    return -np.sign(x) * spherical_jn(1, abs(x)) if derivative else spherical_jn(0, abs(x))


FUNCTIONS = {
    function.name: function
    for function in (
        Function(
            "g1",
            [(0, 8 * pi), (-4 * pi, 4 * pi)],
            lambda x, y: sin(x / 2) * sin(y / 4),
            lambda x, y: (cos(x / 2) * sin(y / 4) / 2, sin(x / 2) * cos(y / 4) / 4),
        ),
        Function("g2", [(-10, 10)] * 2, lambda x, y: x**2 + y**2, lambda x, y: (2 * x, 2 * y)),
        Function(
            "g3",
            [(-10, 10)] * 2,
            lambda x, y: 10 * (y**2 - x) ** 2 + (1 - x) ** 2,
            lambda x, y: (-20 * (y**2 - x) - 2 * (1 - x), 40 * y * (y**2 - x)),
        ),
        Function(
            "g4",
            [(-7.5, 7.5), (0, 15)],
            lambda x, y: _sinc(x) * _sinc(y / 4),
            lambda x, y: (_sinc(x, True) * _sinc(y / 4), _sinc(x) * _sinc(y / 4, True) / 4),
        ),
        Function(
            "g5",
            [(0, 10), (-5, 5), (-5, 5)],
            lambda x, y, z: 0.8 * sin(x / 8) * sin(y / 4) * sin(z / 2),
            lambda x, y, z: (
                0.1 * cos(x / 8) * sin(y / 4) * sin(z / 2),
                0.2 * sin(x / 8) * cos(y / 4) * sin(z / 2),
                0.4 * sin(x / 8) * sin(y / 4) * cos(z / 2),
            ),
        ),
    )
}
