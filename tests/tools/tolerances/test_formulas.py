"""`gran.tolerances` on known functions, against closed forms, optimisers and fresh draws."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats

import gran
from gran.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")
Z = stats.norm.isf(0.025)
POINT = {"p": 10.0, "q": 20.0}


def plane(p, q):
    return 3 * p + 0.5 * q


def two_outputs(p, q, r):
    return {"torque": 3 * p + 0.5 * q + r, "nox": 0.2 * p + 4 * q + r}


@pytest.mark.parametrize("confidence", [0.8, 0.95, 0.99])
def test_a_plane_shares_the_variance_equally(confidence):
    answer = gran.tolerances(plane, POINT, within=1, confidence=confidence)
    std = 1 / stats.norm.isf((1 - confidence) / 2)
    ideal = {"p": std / math.sqrt(18), "q": std / math.sqrt(0.5)}
    assert answer.sigma.to_dict() == pytest.approx(ideal, rel=0.02)
    assert confidence <= answer.kept < confidence + 0.007
    assert answer.output_std == pytest.approx(std, rel=0.02)
    assert answer.budget["sensitivity"].tolist() == pytest.approx([3, 0.5])
    assert answer.budget["share"].tolist() == pytest.approx([0.5, 0.5], abs=0.002)
    assert answer.budget["contribution"].tolist() == pytest.approx([3, 0.5] * answer.sigma)


@pytest.mark.parametrize("unit", [1e-9, 1e6])
def test_units_do_not_matter(unit):
    answer = gran.tolerances(lambda p, q: 3 * p / unit + 0.5 * q, {"p": 0, "q": 0}, within=1)
    ideal = [unit / Z / math.sqrt(18), 1 / Z / math.sqrt(0.5)]
    assert answer.sigma.tolist() == pytest.approx(ideal, rel=0.02, abs=0)


@pytest.mark.parametrize(
    ("distribution", "half_width"),
    [("uniform", 0.95 * math.sqrt(3)), ("laplace", math.log(20) / math.sqrt(2))],
)
def test_one_input_has_its_distributions_quantile(distribution, half_width):
    answer = gran.tolerances(lambda p: 2 * p, {"p": 0}, within=1, distribution=distribution)
    assert answer.sigma["p"] == pytest.approx(0.5 / half_width, rel=0.02)
    assert answer.inputs.loc["p", "tolerance"] == pytest.approx(0.5, rel=0.02)


def test_a_budget_gives_the_sigma_of_the_thesis():
    answer = gran.tolerances(plane, POINT, epsilon=-4)
    assert answer.sigma.tolist() == pytest.approx(math.exp(-2) * np.sqrt([1 / 6, 6]))


@pytest.mark.parametrize("bound", [{"fixed": {"p": 0.15}}, {"lower": {"p": 0.15}}])
def test_the_other_input_gets_what_a_bound_leaves(bound):
    answer = gran.tolerances(plane, POINT, within=1, **bound)
    left = math.sqrt(1 / Z**2 - 0.45**2) / 0.5
    assert answer.sigma.tolist() == pytest.approx([0.15, left], rel=0.07)


def test_an_area_keeps_its_promise_over_a_range():
    ranges = {"length": 2.0, "width": (0.5, 1.5)}
    answer = gran.tolerances(lambda length, width: length * width, ranges, within=0.01)
    mean_squared_width = 1 + 1 / 12
    assert answer.budget["sensitivity"].tolist() == pytest.approx(
        [math.sqrt(mean_squared_width), 2], rel=0.01
    )
    width = np.linspace(0.5, 1.5, 999)
    std = np.hypot(width * answer.sigma["length"], 2 * answer.sigma["width"])
    assert 0.95 <= np.mean(1 - 2 * stats.norm.sf(0.01 / std)) < 0.956
    assert (answer.worst_rows["width"] > 1.4).all()


def test_a_flat_point_has_a_deviation_and_a_tolerance():
    def lift(theta):
        return 100 * np.cos(theta)

    # The variance of cos θ for a normal θ is (1 − exp(−σ²))² / 2.
    given = gran.tolerances(lift, {"theta": 0}, fixed={"theta": 0.2})
    assert given.output_std == pytest.approx(2.77, abs=0.03)
    sought = gran.tolerances(lift, {"theta": 0}, within=1)
    assert sought.sigma["theta"] == pytest.approx(math.acos(0.99) / Z, rel=0.02)


def test_a_step_is_kept_at_a_distance():
    answer = gran.tolerances(lambda x: 5.0 * (x > 2), {"x": 0}, within=1)
    assert answer.sigma["x"] == pytest.approx(2 / stats.norm.isf(0.05), rel=0.02)
    assert answer.kept >= 0.95


def test_several_outputs_match_an_optimiser():
    answer = gran.tolerances(two_outputs, POINT | {"r": 5}, within={"nox": 4, "torque": 2})
    slopes, within = np.array([[0.2, 4, 1], [3, 0.5, 1]]), np.array([4, 2])
    limits = optimize.NonlinearConstraint(
        lambda t: Z * np.sqrt(slopes**2 @ np.exp(2 * t)), 0, within
    )
    best = optimize.minimize(lambda t: -t.sum(), [-2, -2, -2], method="COBYLA", constraints=limits)
    assert answer.sigma.tolist() == pytest.approx(np.exp(best.x), rel=0.025)
    assert answer.goals["within"].to_dict() == {"nox": 4, "torque": 2}
    assert answer.goals["kept"].between(0.95, 0.957).all()

    covariance = slopes * answer.sigma.to_numpy() ** 2 @ slopes.T
    joint = stats.multivariate_normal(cov=covariance, seed=0).cdf(within, lower_limit=-within)
    assert answer.kept == pytest.approx(joint, abs=0.003)


@pytest.mark.parametrize(
    ("model", "within"),
    [
        (lambda p, q: (3 * p, 0.5 * q), [1, 2]),
        (lambda p, q: np.column_stack([3 * p, 0.5 * q]), {"a": 1, "b": 2}),
        ({"b": lambda q: 0.5 * q, "a": lambda p: 3 * p}, {"a": 1, "b": 2}),
        (lambda p, q: {"b": 0.5 * q, "a": 3 * p}, pd.Series({"a": 1, "b": 2})),
        (lambda p, q: {"b": 0.5 * q, "c": p * q, "a": 3 * p}, {"a": 1, "b": 2}),
    ],
)
def test_each_goal_finds_its_output(model, within):
    answer = gran.tolerances(model, POINT, within=within)
    assert answer.sigma.tolist() == pytest.approx([1 / 3 / Z, 4 / Z], rel=0.02)


def test_a_seed_repeats_and_another_differs():
    first, again, other = (gran.tolerances(plane, POINT, within=1, seed=s) for s in (0, 0, 1))
    assert first.sigma.tolist() == again.sigma.tolist() != other.sigma.tolist()


@pytest.mark.parametrize(
    ("model", "X", "options", "message"),
    [
        (plane, POINT, {"within": 0}, "within"),
        (plane, POINT, {"within": "1%"}, "within"),
        (plane, POINT, {"within": [1, 2]}, "one goal for each output"),
        (plane, POINT, {"within": 1, "epsilon": 0}, "not both"),
        (plane, POINT, {}, "`within` is needed"),
        (plane, {"p": 1}, {"within": 1}, "no input is called 'q'"),
        (plane, POINT | {"r": 1}, {"within": 1}, "no input called 'r'"),
        (plane, {"p": (2, 1), "q": 1}, {"within": 1}, r"range as \(low, high\)"),
        (plane, {"p": (0, math.inf), "q": 1}, {"within": 1}, r"range as \(low, high\)"),
        (plane, {"p": [1, 2, 3], "q": [1, 2, 3, 4]}, {"within": 1}, "same length"),
        (plane, {}, {"within": 1}, "no input"),
        (plane, POINT, {"within": 1, "lower": {"p": 1}}, "impossible"),
        (plane, POINT, {"within": 1, "lower": {"p": 2}, "upper": {"p": 1}}, "contradict"),
        (plane, POINT, {"within": 1, "recorded": {"p": 1}}, "cannot go with a model"),
        (lambda p, q: p + 0 * q, POINT, {"within": 1}, "no error in q"),
        (lambda p: np.log(p), {"p": (-1, 1)}, {"within": 1}, "no finite value at p ="),
        (lambda p, q: p + 1j * q, POINT, {"within": 1}, "is complex"),
        (lambda p, q: np.where(p > q, "a", "b"), POINT, {"within": 1}, "must be a number"),
        (two_outputs, POINT | {"r": 5}, {"within": {"power": 1}}, "no output 'power'"),
        (two_outputs, POINT | {"r": 5}, {"epsilon": 0}, "suits one output"),
        (None, POINT, {"within": 1}, "give a model"),
        ("p + q", POINT, {"within": 1}, "predict method or be a function"),
    ],
)
def test_a_bad_request_names_its_cause(model, X, options, message):
    with pytest.raises(InputError, match=message):
        gran.tolerances(model, X, **options)
