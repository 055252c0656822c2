import numpy as np
import pytest

import gran
from gran.networks.ols import orthogonal_least_squares


def test_ols_equals_greedy_refitting():
    rng = np.random.default_rng(0)
    columns, y, picked = rng.normal(size=(40, 15)), rng.normal(size=40), []

    def refit(indices):
        return np.linalg.lstsq(np.column_stack([columns[:, indices], np.ones(40)]), y)

    for _ in range(6):
        picked.append(min(set(range(15)) - set(picked), key=lambda j: refit([*picked, j])[1][0]))
    chosen, weights, bias = orthogonal_least_squares(columns, y, 6)
    assert list(chosen) == picked
    assert [*weights, bias] == pytest.approx(refit(picked)[0])


@pytest.mark.parametrize("scaled", [False, True])
def test_prediction_and_gradient_match_the_formula(scaled):
    X = np.random.default_rng(0).uniform([0, 5], [2, 9], (80, 2))
    model = gran.RBFRegressor(12, 0.8, scale_inputs=scaled).fit(X, np.sin(X).sum(axis=1))
    unit = np.ptp(X, axis=0) if scaled else 1

    def formula(Z):
        squares = (((Z[:, None] - model.centers_) / unit) ** 2).sum(axis=2)
        return (0.5 ** (squares / 0.8**2) - 1) @ model.weights_ + model.bias_

    assert model.predict(X) == pytest.approx(formula(X))
    steps = np.column_stack([formula(X + 1e-30j * e).imag / 1e-30 for e in np.eye(2)])
    assert model.gradient(X) == pytest.approx(steps, abs=1e-8)


def test_a_huge_spread_stops_early_and_stays_smooth():
    X = np.random.default_rng(0).uniform(size=(200, 2))
    model = gran.RBFRegressor(100, 200.0).fit(X, X[:, 0] ** 2 + X[:, 1])
    assert len(model.centers_) < 20
    assert model.gradient(X) == pytest.approx(
        np.column_stack([2 * X[:, 0], np.ones(200)]), abs=1e-3
    )


def test_a_constant_target_needs_no_centre():
    model = gran.RBFRegressor().fit(np.eye(4), [3.0] * 4)
    assert model.predict(np.eye(4)) == pytest.approx(3)
    assert not model.gradient(np.eye(4)).any()
