"""A Gaussian process with a length for each input, and draws of its slopes.

Inputs and target are in standard units. Two rows' targets have the Matérn covariance

    k = height · (1 + r + r²/3) · exp(−r),   r² = 5 Σ_i rate_i² (x_i − x'_i)²,

plus their noise. A rate is one over a length, so it is near 0 for an input that hardly matters.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.linalg import cho_solve, cholesky, solve_triangular
from scipy.linalg.lapack import dpotri
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

from gran.tools.tolerances.waves import Waves, hidden_waves

LOG_SLOWEST, FASTEST, LOG_HEIGHT, LOG_NOISES = -9, 12, (-7, 7), (-12, 1)  # bounds
FEW_ROWS, BENDING, MOST_SUSPICION = 30, 0.55, 1.5  # the first two each give a suspicion of 1
FEATURES = 300  # cosines in a draw from the prior


@dataclass(frozen=True)
class Log:
    X: np.ndarray
    y: np.ndarray
    # A row's noise is the sum of the variances that it flags: one for all rows, and one for each
    # input that it lacks. The rows of a group also share an offset, whose variance comes last.
    flags: np.ndarray
    groups: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> "Log":
        return Log(self.X[rows], self.y[rows], self.flags[rows], self.groups[rows])

    def standardised(self, usual: np.ndarray) -> "Log":
        return replace(self, y=(self.y - usual.mean()) / (usual.std() or 1))

    @cached_property
    def together(self) -> np.ndarray:
        return self.groups[:, None] == self.groups


@dataclass(frozen=True)
class Kernel:
    rates: np.ndarray
    height: float
    noises: np.ndarray

    def suspicion(self, rows: int) -> float:
        """That an effect may hide. It is greater in few rows, and if the process bends."""
        return float(min(max(FEW_ROWS / rows, (self.rates.max() / BENDING) ** 2), MOST_SUSPICION))

    def between(self, A: np.ndarray, B: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """k, and the q for which ∂k/∂a_i = q · rate_i² · (b_i − a_i)."""
        scale = np.sqrt(5) * self.rates
        squares = cdist(A * scale, B * scale, "sqeuclidean")
        r = np.sqrt(squares)
        decay = np.exp(np.log(self.height) - r)
        linear = (1 + r) * decay
        return linear + squares * decay / 3, 5 / 3 * linear

    def noise(self, log: Log) -> np.ndarray:
        return np.diag(log.flags @ self.noises[:-1]) + self.noises[-1] * log.together

    def weights(self, log: Log) -> np.ndarray:
        """A complete row's noise over each row's own."""
        variances = log.flags @ self.noises[:-1] + self.noises[-1]
        return np.sqrt(variances.min() / variances)


def fit_kernel(log: Log, rng: np.random.Generator) -> Kernel:
    """Each step takes time cubic in the rows, and a kernel needs fewer of them than slopes do."""
    log = log[rng.permutation(len(log.y))[: 400 + len(log.y) // 8]]
    inputs, noises = log.X.shape[1], log.flags.shape[1] + 1
    rates = rng.lognormal(np.log(0.7 / np.sqrt(inputs)), 0.5, inputs)
    logs, pull = np.log([*rates, 1, *[0.015] * noises]), FEW_ROWS / max(len(log.y), FEW_ROWS)
    # Two levels of an input can show no bend, and three only a gentle one.
    fastest = [np.log(min(max(len(np.unique(x)) - 1, 1) ** 2 / 10, FASTEST)) for x in log.X.T]
    bounds = [(LOG_SLOWEST, most) for most in fastest] + [LOG_HEIGHT] + [LOG_NOISES] * noises
    for _ in range(2):  # the first fit shows how much the process bends
        logs = minimize(improbability, logs, (log, pull), jac=True, bounds=bounds, tol=1e-4).x
        pull = _kernel(logs, inputs).suspicion(len(log.y))
    return _kernel(logs, inputs)


def improbability(logs: np.ndarray, log: Log, pull: float) -> tuple[float, np.ndarray]:
    """Minus the log posterior of the kernel whose parameters have these logarithms, and its slope.

    Likelihood alone sets a rate to 0 on weak evidence, and the input's σ is then far too wide.
    So the prior goes as each input's typical slope, rate · √height, to the power `pull`. It also
    shuns high rates, and takes ln height to be 0 ± 3.
    """
    X, kernel = log.X, _kernel(logs, log.X.shape[1])
    rates, log_height = kernel.rates, np.log(kernel.height)
    k, q = kernel.between(X, X)
    factor = cholesky(k + kernel.noise(log), lower=True)
    inverse, _ = dpotri(factor, lower=True)  # a third of the work of solving for the identity
    inverse += np.tril(inverse, -1).T
    weights = inverse @ log.y
    misfit = log.y @ weights / 2 + np.log(factor.diagonal()).sum()
    prior = np.sum(rates - pull * (np.log(rates) + log_height / 2)) + log_height**2 / 18

    by_entry = (inverse - np.outer(weights, weights)) / 2  # ∂ misfit / ∂ covariance
    pulls = by_entry * q
    by_rate = 2 * rates**2 * (np.sum(X * (pulls @ X), axis=0) - pulls.sum(axis=1) @ X**2)
    by_height = np.sum(by_entry * k) + log_height / 9 - pull * len(rates) / 2
    by_noise = kernel.noises * [*by_entry.diagonal() @ log.flags, by_entry[log.together].sum()]
    return misfit + prior, np.array([*by_rate + rates - pull, by_height, *by_noise])


def _kernel(logs: np.ndarray, inputs: int) -> Kernel:
    return Kernel(np.exp(logs[:inputs]), np.exp(logs[inputs]), np.exp(logs[inputs + 1 :]))


class Posterior:
    def __init__(self, kernel: Kernel, log: Log) -> None:
        self.kernel, self.log = kernel, log
        self.factor = cholesky(kernel.between(log.X, log.X)[0] + kernel.noise(log), lower=True)
        self.weights = self._solve(log.y)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.kernel.between(X, self.log.X)[0] @ self.weights

    def left_out(self) -> np.ndarray:
        """Each row's prediction from all the others."""
        return self.log.y - self.weights / np.sum(self._whiten(np.eye(len(self.factor))) ** 2, 0)

    def draws(self, at: np.ndarray, rng: np.random.Generator) -> Iterator[tuple[np.ndarray, Waves]]:
        """Processes that could have given the log: the slopes of the smooth part, and any waves.

        Each is a draw from the prior, plus the fit to what that draw and its noise leave of y.
        """
        log, kernel = self.log, self.kernel
        q, noise = kernel.between(at, log.X)[1], kernel.noises[0] + kernel.noises[-1]
        wary = kernel.suspicion(len(log.y))
        for waves in hidden_waves(log.X, log.y, self.weights, self._whiten, noise, wary, rng):
            prior = self._draw_from_prior(rng)
            own = rng.normal(0, np.sqrt(log.flags @ kernel.noises[:-1]))
            shared = rng.normal(0, np.sqrt(kernel.noises[-1]), log.groups.max() + 1)[log.groups]
            weights = self._solve(log.y - waves(log.X) - prior(log.X) - own - shared)[:, None]
            fitted = kernel.rates**2 * (q @ (weights * log.X) - at * (q @ weights))
            yield prior.slopes(at) + fitted, waves

    def _draw_from_prior(self, rng: np.random.Generator) -> Waves:
        """The Matérn kernel's frequencies follow Student's t with five degrees of freedom."""
        rates = self.kernel.rates
        normal = rng.normal(0, rates, (FEATURES, len(rates)))
        heights = rng.normal(0, np.sqrt(self.kernel.height / FEATURES), (FEATURES, 2)) @ [1, 1j]
        return Waves(normal * np.sqrt(5 / rng.chisquare(5, (FEATURES, 1))), heights)

    def _solve(self, y: np.ndarray) -> np.ndarray:
        return cho_solve((self.factor, True), y, check_finite=False)

    def _whiten(self, y: np.ndarray) -> np.ndarray:
        return solve_triangular(self.factor, y, lower=True, check_finite=False)
