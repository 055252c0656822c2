"""The widest σ under several limits, against closed forms and a certificate of optimality."""

import numpy as np
import pytest
from scipy.optimize import nnls

from gran.tools.tolerances.calibration import widest


def unbounded(n):
    return np.zeros(n), np.full(n, np.inf)


def test_outputs_with_no_input_in_common_are_separate_problems():
    a = np.array([[9, 0.25, 0], [0, 0, 4]])
    sigma = widest(a, np.array([1, 3]), *unbounded(3))
    assert sigma == pytest.approx([18**-0.5, 0.5**-0.5, 1.5], rel=1e-5)


def test_a_slack_goal_changes_nothing():
    sigma = widest(np.array([[9, 0.25], [1, 1]]), np.array([1, 100]), *unbounded(2))
    assert sigma == pytest.approx([18**-0.5, 0.5**-0.5], rel=1e-5)


@pytest.mark.parametrize("seed", range(20))
def test_the_answer_meets_the_conditions_of_karush_kuhn_and_tucker(seed):
    rng = np.random.default_rng(seed)
    n, units = 12, 10 ** rng.uniform(-6, 6, 12)
    a = rng.lognormal(0, 2, (4, n)) * (rng.random((4, n)) < 0.7) / units**2
    lower, upper = units * rng.uniform(0, 0.1, n), units * rng.uniform(0.1, 2, n)
    stds = np.sqrt(a @ lower**2) * rng.uniform(1.1, 5, 4)
    sigma = widest(a, stds, lower, upper)

    loads = a * sigma**2 / stds[:, None] ** 2
    assert (loads.sum(axis=1) < 1 + 1e-7).all()
    assert ((lower <= sigma) & (sigma <= upper)).all()
    # The gradient of Σ ln σ must be a positive mix of those of the limits that bind.
    binding = [
        loads[loads.sum(axis=1) > 1 - 1e-6],
        np.eye(n)[sigma > upper * (1 - 1e-6)],
        -np.eye(n)[sigma < lower * (1 + 1e-6)],
    ]
    assert nnls(np.vstack(binding).T, np.ones(n))[1] < 1e-3


def test_limits_beyond_the_bounds_give_the_bounds():
    a, lower, upper = np.array([[1, 2], [2, 1]]), np.full(2, 0.1), np.ones(2)
    assert widest(a, np.full(2, 1e-3), lower, upper) == pytest.approx(lower)
    assert widest(a, np.full(2, 1e3), lower, upper) == pytest.approx(upper)
