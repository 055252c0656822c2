"""A numeric model with granular inputs."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from math import ceil
from typing import cast

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from gran import checks
from gran.errors import InputError
from gran.frames import Rows, as_table, has_names
from gran.granularity.allocation import Allocation, per_input
from gran.granularity.black_box import BlackBox, Model
from gran.granularity.granules import half_width, unit_granule
from gran.granularity.sensitivity import gradients

ROWS_PER_CALL = 4096  # small enough for a network's activations to stay in the cache
DRAWS_HELD = 8_000_000  # 64 MB


@dataclass(frozen=True, eq=False)
class GranularModel:
    """Y = g(x + σ·Z): a fitted model whose inputs are independent random variables.

    Parameters
    ----------
    model
        Anything that `sensitivity` takes.
    sigma
        Each numeric input's standard deviation. A Series or mapping is matched by name to a
        DataFrame or to the model's fitted names, and the columns that it leaves out stay exact.
    distribution
        "normal", "uniform" or "laplace".
    intervals
        How `predict_interval` works: "sampled" takes quantiles of draws through the model,
        "linear" takes g(x) ± z·`output_std` with the normal quantile z.
    confidence
        The default for `predict_interval`.
    spans
        For a model made of steps, such as a forest: the distances over which its slopes are
        taken, by input. The default is `sigma`, and `calibrate` sets them.
    """

    model: Model
    sigma: ArrayLike | pd.Series | Mapping[str, float] | Allocation
    distribution: str = "normal"
    intervals: str = field(default="sampled", kw_only=True)
    confidence: float = field(default=0.95, kw_only=True)
    spans: Mapping[Hashable, float] | None = field(default=None, kw_only=True, repr=False)

    def __post_init__(self) -> None:
        unit_granule(self.distribution)
        checks.choice("intervals", self.intervals, ("sampled", "linear"))
        checks.between("confidence", self.confidence, 0, 1)
        given = self.sigma.sigma if isinstance(self.sigma, Allocation) else self.sigma
        given = pd.Series(given) if isinstance(given, Mapping) else given
        sigma = np.array(given, float)
        if sigma.ndim > 1 or not (np.isfinite(sigma) & (sigma >= 0)).all():
            raise InputError("sigma must be a list of finite numbers, none negative")
        own_copy = given.copy() if isinstance(given, pd.Series) else sigma
        object.__setattr__(self, "sigma", own_copy)

    def predict(self, X: Rows) -> np.ndarray:
        """The numeric model's g(x)."""
        box, _ = self._bind(X)
        return box.predict(box.values)

    def sample(
        self, X: Rows, n_samples: int = 1000, random_state: checks.RandomSource = None
    ) -> np.ndarray:
        """Draws of the output granule, as (rows, `n_samples`)."""
        checks.count("n_samples", n_samples)
        box, sigma = self._bind(X)
        granule, rng = unit_granule(self.distribution), np.random.default_rng(random_state)
        rows, n = box.values.shape
        draws, batch = np.empty((n_samples, rows)), max(1, ROWS_PER_CALL // rows)
        for start in range(0, n_samples, batch):
            part = draws[start : start + batch]
            noisy = box.values + sigma * granule.rvs((len(part), rows, n), random_state=rng)
            part[:] = box.predict(noisy.reshape(-1, n)).reshape(part.shape)
        if not np.isfinite(draws).all():
            raise InputError("some draws leave the model's domain; use a smaller sigma")
        return draws.T

    def output_std(self, X: Rows) -> np.ndarray:
        """s(x) = √(Σ (∂g/∂x_i)² σ_i²) for each row: the first-order estimate."""
        box, sigma = self._bind(X)
        if "spans" not in vars(self):  # a pickle of gran 1.0, calibrated with the rows' own spread
            spans = None
        elif self.spans is None:
            spans = sigma
        else:
            by_name = set(self.spans) == set(box.names)
            spans = np.array([self.spans[name] for name in (box.names if by_name else self.spans)])
        return np.linalg.norm(np.nan_to_num(gradients(box, spans)) * sigma, axis=1)

    def predict_interval(
        self,
        X: Rows,
        confidence: float | None = None,
        *,
        n_samples: int = 2000,
        random_state: checks.RandomSource = 0,
    ) -> tuple[np.ndarray, np.ndarray]:
        """The lower and upper ends of each row's central output interval.

        It covers the noise of the inputs. To make it cover true targets, `calibrate` first.
        """
        confidence = self.confidence if confidence is None else confidence
        z = half_width("normal", confidence)
        if self.intervals == "linear":
            centre, reach = self.predict(X), z * self.output_std(X)
            return centre - reach, centre + reach
        rows = as_table(X) if has_names(X) or np.ndim(X) != 2 else np.asarray(X)
        by_position = rows.iloc if isinstance(rows, pd.DataFrame) else rows
        rng, tail = np.random.default_rng(random_state), (1 - confidence) / 2
        checks.count("n_samples", n_samples)
        block = max(1, DRAWS_HELD // n_samples)
        ends = [
            np.quantile(
                self.sample(by_position[i : i + block], n_samples, rng), [tail, 1 - tail], axis=1
            )
            for i in range(0, max(1, len(rows)), block)
        ]
        lower, upper = np.hstack(ends)
        return lower, upper

    def calibrate(self, X: Rows, y: ArrayLike, coverage: float = 0.9) -> "GranularModel":
        """A copy with every σ scaled alike, whose intervals cover that share of new targets.

        This is split-conformal prediction with the score abs(y − g(x)) / s(x). The rows must be
        ones that the model was not trained on. Coverage holds on average over rows and over
        calibration sets, not for each row.
        """
        # Fixed spans give a new row the same s(x) whether it is asked alone or among others.
        box, given = self._bind(X)
        spans = np.where(given > 0, np.fmax(given, np.nanstd(box.values, axis=0) / 2), 0)
        model = replace(self, spans=dict(zip(box.names, spans.tolist(), strict=True)))
        centre, std, target = model.predict(X), model.output_std(X), np.asarray(y, float).ravel()
        if target.shape != centre.shape or not np.isfinite(target).all():
            raise InputError(f"y must hold one finite number for each of the {len(centre)} rows")
        scores = np.divide(abs(target - centre), std, out=np.full(len(std), np.inf), where=std > 0)
        scale = conformal_quantile(scores, coverage) / half_width("normal", coverage)
        if np.isinf(scale):
            raise InputError("too many rows have an output granule of no width to be covered")
        sigma = np.multiply(cast("ArrayLike", self.sigma), scale)
        return replace(model, sigma=sigma, intervals="linear", confidence=coverage)

    def _bind(self, X: Rows) -> tuple[BlackBox, np.ndarray]:
        if has_names(X):
            X = as_table(X)
        elif hasattr(self.model, "feature_names_in_"):
            X = pd.DataFrame(X, columns=self.model.feature_names_in_)
        if isinstance(self.sigma, pd.Series) and isinstance(X, pd.DataFrame):
            box = BlackBox.of(self.model, X, list(self.sigma.keys()))
        else:
            box = BlackBox.of(self.model, X)
        return box, per_input("sigma", np.asarray(self.sigma), box.names, 0)


def conformal_quantile(scores: np.ndarray, coverage: float) -> float:
    """The ⌈(m + 1)·coverage⌉-th smallest of m scores."""
    checks.between("coverage", coverage, 0, 1)
    rank = ceil((len(scores) + 1) * coverage - 1e-9)
    if rank > len(scores):
        needed = ceil(coverage / (1 - coverage) - 1e-9)
        raise InputError(f"coverage {coverage:g} needs {needed} rows or more, not {len(scores)}")
    return float(np.sort(scores)[rank - 1])
