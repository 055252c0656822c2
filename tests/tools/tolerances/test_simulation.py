"""The simulator, against closed forms."""

import numpy as np
import pytest
from scipy import stats

from gran.tools.tolerances.simulation import Noise, Simulator

Z = stats.norm.isf(0.025)


def linear(*slopes):
    return lambda X, _: X @ np.array(slopes, float)[:, None]


def test_a_planes_slopes_are_exact_whatever_the_noise():
    simulator = Simulator([linear(3, 0.5, 2, 7)], np.full((5, 4), 10.0), 0.95, 0)
    noises = [Noise(0.1), Noise(5, distribution="uniform"), Noise(0.01, flat=0, rising=1), Noise(0)]
    assert simulator.slopes(noises).ravel() == pytest.approx([9, 0.25, 400, 0])


def test_a_square_at_its_flat_point_follows_chi_squared():
    simulator = Simulator([lambda X, _: X**2], np.zeros((1, 1)), 0.9, 0)
    assert simulator.slopes([Noise(0.5)]).item() == pytest.approx(2 * 0.5**2, rel=0.06)
    assert 1 < simulator.reach([Noise(0.5)]).item() / (0.25 * stats.chi2(1).ppf(0.9)) < 1.04


def test_a_draw_with_no_output_is_a_miss():
    simulator = Simulator([lambda X, _: np.where(X > -1, X, np.nan)], np.zeros((1, 1)), 0.95, 0)
    assert np.isfinite(simulator.reach([Noise(1 / stats.norm.isf(0.04))]))
    assert np.isinf(simulator.reach([Noise(1 / stats.norm.isf(0.06))]))


def test_the_promise_holds_for_the_steep_versions_too():
    slopes = np.linspace(1, 2, 11)
    simulator = Simulator([linear(slope) for slope in slopes], np.zeros((3, 1)), 0.95, 0)
    assert slopes[-2] < simulator.reach([Noise(1)]).item() / Z < slopes[-1]


def test_streams_and_inputs_have_draws_of_their_own():
    simulator = Simulator([lambda X, _: X], np.zeros((1, 2)), 0.95, 0)
    draws = [simulator.moves([Noise(1)] * 2, 40_000, stream)[:, 0] for stream in (0, 1)]
    columns = np.hstack(np.split(np.hstack(draws), 2))  # the halves are separate batches
    assert np.corrcoef(columns.T) == pytest.approx(np.eye(8), abs=0.03)
