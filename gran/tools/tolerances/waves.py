"""Fine structure that a smooth fit takes for noise, as draws from its posterior.

A low, fast wave adds little to the error of a fit, and yet can be most of an input's slope. It may
run along one input or across two. Its height is normal with an unknown variance, or most likely 0.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

CYCLES = np.arange(-8, 8.1, 0.25)  # over each range, across two inputs; along one, twice as many
ODDS = {1: 0.4, 2: 1.0}  # beforehand, shared among all the waves along one input, and across two
STRENGTHS = np.geomspace(30, 3000, 5)  # a height's variance, in units of noise / rows
LOW = 0.01  # of the target's variance, times the suspicion; higher waves are ever less likely
PEAKS, MOST_WAVES, MOST_INPUTS = 64, 3, 40


class Waves(NamedTuple):
    """The real part of Σ_k height_k exp(i x · frequency_k)."""

    frequencies: np.ndarray  # (waves, inputs)
    heights: np.ndarray  # complex

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return np.cos(X @ self.frequencies.T + np.angle(self.heights)) @ np.abs(self.heights)

    def slopes(self, X: np.ndarray) -> np.ndarray:
        sines = np.sin(X @ self.frequencies.T + np.angle(self.heights))
        return -(sines * np.abs(self.heights)) @ self.frequencies


def hidden_waves(
    X: np.ndarray,
    y: np.ndarray,
    residuals: np.ndarray,
    whiten: Callable[[np.ndarray], np.ndarray],
    noise: float,
    suspicion: float,
    rng: np.random.Generator,
) -> Iterator[Waves]:
    """One draw after another. `whiten` turns the smooth process and its noise into unit noise."""
    frequencies, log_odds = _peaks(X, residuals)
    terms, y = whiten(np.exp(-1j * X @ frequencies.T)), whiten(y)
    variances = STRENGTHS[:, None] * noise / len(y)
    precisions = np.sum(np.abs(terms) ** 2, axis=0) / 2 + 1 / variances  # of a height's two parts
    log_odds = log_odds - np.log(len(STRENGTHS) * np.maximum(1, variances / LOW / suspicion))
    while True:
        heights, left = np.zeros(len(frequencies), complex), y
        for _ in range(MOST_WAVES):
            means = left @ terms / precisions
            evidence = np.abs(means) ** 2 * precisions / 2 - np.log(variances * precisions)
            odds = [*(evidence + log_odds).flat, 0]
            if (chosen := rng.choice(len(odds), p=softmax(odds))) == evidence.size:
                break
            scatter = complex(*rng.normal(0, precisions.flat[chosen] ** -0.5, 2))
            heights[chosen % len(heights)] += means.flat[chosen] + scatter
            left = y - np.real(terms.conj() @ heights)
        yield Waves(frequencies[heights != 0], heights[heights != 0])


def _peaks(X: np.ndarray, residuals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The likeliest frequencies by the residuals' periodogram, and the log odds of each."""
    # Between few distinct values the rows can show no wave.
    fine = [i for i, x in enumerate(X.T) if len(np.unique(x)) > 4 * CYCLES[-1]][:MOST_INPUTS]
    along, spans = np.arange(1, 8 * CYCLES[-1] + 1) / 4, np.ptp(X, axis=0)
    turns = {i: np.exp(2j * np.pi * np.outer(X[:, i] / spans[i], CYCLES)) for i in fine}
    sums: dict[tuple[int, ...], np.ndarray] = {
        (i,): residuals @ np.exp(2j * np.pi * np.outer(X[:, i] / spans[i], along)) for i in fine
    }
    half = CYCLES > 0  # a frequency and its negative are one wave
    sums |= {(i, j): turns[i][:, half].T * residuals @ turns[j] for i, j in combinations(fine, 2)}
    tried = np.bincount([0, *map(len, sums)], [0, *(total.size for total in sums.values())])
    peaks = []
    for inputs, total in sums.items():
        log_odds = np.log(ODDS[len(inputs)] / tried[len(inputs)])
        powers = np.abs(total.ravel()) ** 2 / (residuals @ residuals)
        for k in np.argsort(-powers)[: PEAKS // 4]:
            first, second = divmod(k, len(CYCLES))
            cycles = along[k] if len(inputs) == 1 else (along[first], CYCLES[second])
            frequency = np.zeros(len(spans))
            frequency[[*inputs]] = 2 * np.pi * np.divide(cycles, spans[[*inputs]])
            peaks.append([powers[k] + log_odds, log_odds, *frequency])
    best = np.reshape(sorted(peaks)[-PEAKS:], (-1, 2 + len(spans)))
    return best[:, 2:], best[:, 1]
