"""The Gaussian process, against scikit-learn's and against finite differences."""

from itertools import islice

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import Matern

from gran.tools.tolerances import waves
from gran.tools.tolerances.gaussian_process import Kernel, Log, Posterior, improbability

RNG = np.random.default_rng(0)
X = RNG.normal(size=(40, 3))
Y = np.sin(X[:, 0]) + X[:, 1] / 2 + RNG.normal(0, 0.2, 40)
LOG = Log(X, Y, np.ones((40, 1)), np.arange(40))
KERNEL = Kernel(np.array([0.8, 0.3, 0.1]), 1.5, np.array([0.03, 0.01]))
PEER = GaussianProcessRegressor(1.5 * Matern(1 / KERNEL.rates, nu=2.5), alpha=0.04, optimizer=None)
PEER.fit(X, Y)


def test_the_likelihood_and_the_predictions_are_scikit_learns():
    value, _ = improbability(np.log([*KERNEL.rates, KERNEL.height, *KERNEL.noises]), LOG, 0.7)
    prior = np.sum(KERNEL.rates - 0.7 * np.log(KERNEL.rates * 1.5**0.5)) + np.log(1.5) ** 2 / 18
    assert prior - value - 20 * np.log(2 * np.pi) == pytest.approx(PEER.log_marginal_likelihood())
    assert Posterior(KERNEL, LOG).predict(X + 0.3) == pytest.approx(PEER.predict(X + 0.3))


@pytest.mark.parametrize("seed", range(3))
def test_the_gradient_with_gaps_and_groups(seed):
    log = Log(X, Y, np.column_stack([np.ones(40), X[:, 2] > 0]), np.arange(40) // 4)
    logs = np.random.default_rng(seed).normal(-1, 1, 7)
    by_differences = approx_fprime(logs, lambda at: improbability(at, log, 0.7)[0], 1e-6)
    assert improbability(logs, log, 0.7)[1] == pytest.approx(by_differences, abs=1e-3)


def test_a_row_left_out_is_predicted_as_by_a_fit_without_it():
    slow = [Posterior(KERNEL, LOG[np.arange(40) != k]).predict(X[[k]])[0] for k in range(40)]
    assert Posterior(KERNEL, LOG).left_out() == pytest.approx(slow)


def test_drawn_slopes_have_the_posteriors_mean_and_covariance(monkeypatch):
    monkeypatch.setattr(waves, "MOST_WAVES", 0)
    at, h = np.array([[0.2, -0.4, 1.0]]), 1e-3
    mean, covariance = PEER.predict(at + np.vstack([np.eye(3), -np.eye(3)]) * h, return_cov=True)
    differences = np.hstack([np.eye(3), -np.eye(3)]) / (2 * h)
    covariance = differences @ covariance @ differences.T
    draws = Posterior(KERNEL, LOG).draws(at, np.random.default_rng(0))
    drawn = np.array([slopes[0] for slopes, _ in islice(draws, 2000)])
    deviations = np.sqrt(covariance.diagonal())
    assert (drawn.mean(axis=0) - differences @ mean) / deviations == pytest.approx([0] * 3, abs=0.1)
    assert drawn.std(axis=0) == pytest.approx(deviations, rel=0.08)


@pytest.mark.parametrize("frequency", [[0, 0, 0], [0, 25, 0], [19, 0, -31]])
def test_a_planted_wave_is_found_and_noise_gives_next_to_none(frequency):
    rng = np.random.default_rng(0)
    X = rng.uniform(0, 1, (1000, 3))
    y = 0.6 * np.sin(X @ frequency) + rng.normal(size=1000)
    drawn = islice(waves.hidden_waves(X, y, y, lambda y: y, 1, 1, rng), 20)
    found = np.median([np.sqrt(np.mean(one.slopes(X) ** 2, axis=0)) for one in drawn], axis=0)
    assert found == pytest.approx(0.6 * np.abs(frequency) / np.sqrt(2), rel=0.35)
