"""The search for the cheapest sensors, against trying every set."""

from itertools import product

import numpy as np
import pytest
from scipy import stats

from gran.tools.tolerances import simulation
from gran.tools.tolerances.sensor_choice import cheapest
from gran.tools.tolerances.simulation import Noise, Simulator


@pytest.fixture(autouse=True)
def fewer_draws(monkeypatch):
    monkeypatch.setattr(simulation, "DRAWS", 5000)
    monkeypatch.setattr(simulation, "FEW_DRAWS", 5000)


def curved(X, _):
    a, b, c, d = X.T
    return np.column_stack([a * b + np.sin(2 * c) + d, a - np.abs(b - 1.5) + (c * d) ** 2 / 4])


def problem(seed):
    """Sensors of every kind, whose prices follow their errors only roughly; and every set."""
    rng = np.random.default_rng(seed)
    simulator = Simulator([curved], rng.uniform(1, 2, (50, 4)), 0.95, seed)
    sigmas = np.exp(rng.uniform(-4, -1, (4, 3)))
    prices = np.round(rng.uniform(1, 3, sigmas.shape) / sigmas**0.7, 2)
    sensors = [
        [Noise(s, rng.choice(["normal", "uniform"]), *rng.permutation(2)) for s in row]
        for row in sigmas
    ]
    every = {
        picks: simulator.reach([row[k] for row, k in zip(sensors, picks, strict=True)])
        for picks in product(range(3), repeat=4)
    }
    return simulator, sensors, prices, every


def passing_prices(reaches, prices, within):
    passing = (picks for picks, reach in reaches.items() if (reach <= within).all())
    return sorted(prices[np.arange(len(prices)), picks].sum() for picks in passing)


@pytest.mark.parametrize("seed", range(4))
def test_the_cheapest_sets_are_those_of_exhaustive_search(seed):
    simulator, sensors, prices, every = problem(seed)
    within = np.quantile([*every.values()], 0.4, axis=0)
    tried = cheapest(simulator, sensors, prices, within, 3)
    assert passing_prices(tried, prices, within)[:3] == passing_prices(every, prices, within)[:3]
    assert len(tried) < len(every) / 2


def test_the_best_set_is_found_when_none_passes():
    simulator, sensors, prices, every = problem(0)
    within = np.min([*every.values()], axis=0) / 2
    tried = cheapest(simulator, sensors, prices, within, 3)
    least = [min(max(reach / within) for reach in sets.values()) for sets in (tried, every)]
    assert least[0] == least[1]


def test_thirty_inputs_cost_what_dynamic_programming_says(monkeypatch):
    monkeypatch.setattr(simulation, "DRAWS", 20_000)
    rng = np.random.default_rng(0)
    slopes, sigmas = rng.uniform(0.5, 3, 30), np.array([0.4, 0.2, 0.1, 0.05, 0.02])
    prices = np.ceil(rng.uniform(1, 2, (30, 5)) / sigmas).astype(int)
    least_variance = np.zeros(prices.max(axis=1).sum())  # for each sum of money
    for slope, row in zip(slopes, prices, strict=True):
        options = [
            np.append(np.full(price, np.inf), least_variance[:-price]) + (slope * sigma) ** 2
            for price, sigma in zip(row, sigmas, strict=True)
        ]
        least_variance = np.min(options, axis=0)
    reach = stats.norm.isf(0.025) * np.sqrt(least_variance)

    simulator = Simulator([lambda X, _: X @ slopes[:, None]], np.zeros((1, 30)), 0.95, 0)
    tried = cheapest(simulator, [list(map(Noise, sigmas))] * 30, prices, np.array([2.0]), 1)
    # The simulation's margin for its own error is about 3 % with so few draws.
    assert np.argmax(reach <= 2) <= passing_prices(tried, prices, 2)[0] <= np.argmax(reach <= 1.9)
