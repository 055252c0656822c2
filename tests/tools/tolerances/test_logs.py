"""Tolerances from a log are neither unsafe nor wasteful, and say when the log is too thin."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import gran

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
Z = stats.norm.isf(0.025)
SLOPES = np.array([3, 1, 0, 0, 0])
OFFERS = pd.DataFrame(
    {"input": "a", "sensor": ["poor", "good"], "price": [1, 9], "sigma": [1, 0.01]}
)


def plane(rows, noise, seed=0):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.uniform(0, 10, (rows, 5)), columns=list("abcde"))
    return X, X @ SLOPES + noise * rng.normal(size=rows)


def coverage(answer):
    return 1 - 2 * stats.norm.sf(1 / np.linalg.norm(SLOPES * answer.sigma))


@pytest.mark.parametrize("seed", range(3))
def test_idle_inputs_leave_the_others_most_of_their_tolerance(seed):
    answer = gran.tolerances(None, *plane(300, 0.3, seed), within=1)
    assert (answer.sigma[:2] * SLOPES[:2] * np.sqrt(2) * Z > 0.85).all()
    assert coverage(answer) > 0.95
    assert not answer.warnings
    assert not answer.inputs["more_rows_help"].any()


def test_more_rows_do_loosen_the_tolerances_that_they_are_said_to():
    X, y = plane(1000, 3)
    few, many = (gran.tolerances(None, X[:n], y[:n], within=1, refits=2) for n in (60, 1000))
    assert "More rows" in str(few)
    assert (many.sigma / few.sigma)[few.inputs["more_rows_help"]].min() > 1.2
    assert min(coverage(few), coverage(many)) > 0.95


def test_a_worthless_fit_judges_no_sensor_and_says_so_first():
    X, y = plane(200, 100)
    asked = {"within": 50, "sensors": OFFERS, "current": {"a": 1}, "refits": 1}
    with pytest.warns(UserWarning):
        answer = gran.tolerances(None, X, y, **asked)
    assert (answer.choice, answer.price, answer.current) == (None, None, None)
    assert str(answer).startswith("Warning: The model of y is too poor")
    assert "enough" not in str(answer)
    assert gran.tolerances(None, *plane(200, 1), **asked).choice == {"a": "poor"}


def test_a_sensor_that_fails_only_on_the_steeper_slopes_is_told_why():
    X, y = plane(60, 3)
    first = gran.tolerances(None, X, y, within=1, current={"e": 0.1}).current.goals.iloc[0]
    answer = gran.tolerances(None, X, y, within=1, current={"e": 0.102 / first["reach"]})
    assert not answer.current.meets
    assert answer.current.goals["kept"].item() > 0.955
    assert "steeper ones" in str(answer)


@pytest.mark.parametrize(
    ("draw", "law"),
    [
        (lambda rng: rng.integers(1, 4, (200, 2)), lambda a, b: a**2 + 3 * b),
        (lambda rng: 5 + 2 * rng.integers(0, 2, (200, 2)), lambda a, b: 3 * a + b),
        (lambda rng: rng.lognormal(0, 1, (300, 2)), lambda a, b: np.log(a) + np.sqrt(b)),
    ],
    ids=["three levels", "two levels", "skewed"],
)
def test_logs_that_are_unkind_to_a_smooth_kernel(draw, law):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(draw(rng), columns=["a", "b"], dtype=float)
    y = law(**X) + law(**X).std() * rng.normal(0, 0.05, len(X))
    answer = gran.tolerances(None, X, y)
    judged = gran.tolerances(law, X, within=answer.goals["within"].item(), current=answer.sigma)
    assert judged.current.goals["kept"].item() > 0.92
    assert not any("far from" in warning for warning in answer.warnings)
    # Two levels leave the slope at each of them open.
    assert stats.gmean(answer.sigma / judged.sigma) > (0.7 if X["a"].nunique() > 2 else 0.5)
