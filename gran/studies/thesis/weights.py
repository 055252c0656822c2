"""Granular weights: the thesis's second open question."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from gran.granularity.allocation import allocate
from gran.granularity.bits import allocate_bits, round_to_bits
from gran.networks import perceptron
from gran.studies.seeds import stream
from gran.studies.thesis.fits import Fit


def weight_sensitivity(fit: Fit) -> tuple[np.ndarray, np.ndarray]:
    """a_k for each weight, and the span of its layer: twice the largest magnitude there."""
    w, sizes = fit.model.weights_, fit.model.sizes_
    a = np.mean(perceptron.weight_jacobian(w, sizes, _scaled(fit, fit.train)) ** 2, axis=0)
    spans = [np.full(W.size, 2 * abs(W).max()) for W in perceptron.layers(w, sizes)]
    return a, np.concatenate(spans)


def noise_check(fits: Sequence[Fit], draws: int, seed: int, sigma: float = 1e-3) -> pd.DataFrame:
    """Noisy weights with geometric mean `sigma`: the sampled output variance against I."""
    rows = []
    for fit in fits:
        w, X, (a, spans) = fit.model.weights_, _scaled(fit, fit.train), weight_sensitivity(fit)
        best = allocate(a, len(w) * np.log(sigma), upper=spans / 100)
        noise = best.sigma * stream(seed, *fit.key.values()).normal(size=(draws, len(w)))
        outputs = [perceptron.predict(w + step, fit.model.sizes_, X) for step in noise]
        ratio = np.var(outputs, axis=0, ddof=1).mean() / best.variance
        rows.append(
            fit.key
            | {"weights": len(w), "ratio": ratio, "gain": sigma**2 * a.sum() / best.variance}
        )
    return pd.DataFrame(rows)


def rounding(fits: Sequence[Fit], bits: Sequence[int]) -> pd.DataFrame:
    """Mean squared change in the test outputs after really rounding, over the target's variance."""
    rows = []
    for fit in fits:
        w, sizes, X = fit.model.weights_, fit.model.sizes_, _scaled(fit, fit.test)
        (a, spans), exact = weight_sensitivity(fit), perceptron.predict(w, sizes, X)
        variance = fit.model.y_scaling_.apply(fit.target(fit.train)).var()
        for mean in bits:
            for way, each in (
                ("equal", mean),
                ("allocated", allocate_bits(a, spans, mean * len(w))),
            ):
                change = perceptron.predict(round_to_bits(w, spans, each), sizes, X) - exact
                rows.append(
                    fit.key | {"bits": mean, "way": way, "error": np.mean(change**2) / variance}
                )
    return pd.DataFrame(rows)


def _scaled(fit: Fit, rows: np.ndarray) -> np.ndarray:
    return fit.model.x_scaling_.apply(fit.inputs(rows))
