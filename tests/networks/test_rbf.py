import numpy as np
import pytest
import sympy as sp
from sklearn.base import clone

import gran
from gran.networks import radial
from gran.networks.radial import orthogonal_least_squares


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


def test_the_jacobian_is_sympys():
    x = sp.symbols("x:3")
    w = sp.symbols("w:11")
    g = w[10]
    for *centre, log_b, weight in (w[:5], w[5:10]):
        squared = sum((xi - c) ** 2 for xi, c in zip(x, centre, strict=True))
        g += weight * (sp.exp(-(sp.exp(log_b) ** 2) * squared) - 1)
    exact = sp.lambdify([x, w], [g, *map(g.diff, w)])
    rng = np.random.default_rng(0)
    X, values = rng.normal(size=(6, 3)), rng.normal(size=11) / 2
    ours = np.column_stack([radial.predict(values, X), radial.weight_jacobian(values, X)])
    assert ours == pytest.approx(np.array([exact(row, values) for row in X]))


@pytest.mark.parametrize("scaled", [False, True])
def test_refinement_recovers_two_bumps_of_different_widths(scaled):
    X = np.random.default_rng(0).uniform(100, 104, (300, 2))
    X[:2] = [[100, 100], [104, 104]]  # equal ranges, so that scaling keeps the bumps round
    centres, b, weights = np.array([[101.0, 101.2], [103.0, 102.5]]), [1.5, 0.7], [30.0, -20.0]

    def bumps(Z):
        return np.exp(-np.square(b) * ((Z[:, None] - centres) ** 2).sum(axis=2)) @ weights + 7

    picked = gran.RBFRegressor(2, 0.25 if scaled else 1.0, scale_inputs=scaled)
    model = clone(picked).set_params(refine_epochs=100, validation_fraction=0).fit(X, bumps(X))
    assert picked.fit(X, bumps(X)).score(X, bumps(X)) < 0.99
    assert model.centers_[model.centers_[:, 0].argsort()] == pytest.approx(centres)
    assert model.predict(X) == pytest.approx(bumps(X), abs=1e-6)
    steps = np.column_stack([bumps(X + 1e-30j * e).imag / 1e-30 for e in np.eye(2)])
    assert model.gradient(X) == pytest.approx(steps, abs=1e-6)


def test_refinement_uses_all_centres_under_a_huge_spread():
    X = np.random.default_rng(0).uniform(size=(300, 2))
    y = np.sin(9 * X[:, 0]) * np.cos(7 * X[:, 1])
    picked = gran.RBFRegressor(30, 200.0).fit(X[:200], y[:200])
    model = clone(picked).set_params(refine_epochs=40, random_state=0).fit(X[:200], y[:200])
    assert len(picked.centers_) < len(model.centers_) == 30
    assert picked.score(X[200:], y[200:]) < 0.5 < 0.99 < model.score(X[200:], y[200:])


def test_refinement_of_noise_a_constant_column_or_a_constant_target_stays_finite():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.normal(size=(40, 2)), np.full(40, 5.0)])
    model = gran.RBFRegressor(60, scale_inputs=True, refine_epochs=5, random_state=0)
    slopes = model.fit(X, rng.normal(size=40)).gradient(X)
    assert slopes[:, :2].all()
    assert not slopes[:, 2].any()
    assert model.fit(X, np.full(40, 3.0)).predict(X) == pytest.approx(3)
