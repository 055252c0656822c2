import dataclasses

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize

import gran
from gran.errors import InputError


def random_problem(seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(1, 8)
    a = rng.lognormal(0, 2, n) * (rng.random(n) > 0.15)
    lower = rng.lognormal(-3, 1, n)
    upper = lower * np.exp(rng.exponential(2, n) * (rng.random(n) > 0.15))
    return a, lower, upper, np.sum(np.log(lower) + rng.random() * np.log(upper / lower))


@pytest.mark.parametrize(
    ("a", "epsilon", "sigma"),
    [
        ([0.0625, 0.015625], -5, [0.058043, 0.116086]),
        ([818804, 230349210], -5, [0.336175, 0.020043]),
        ([0.001404359, 0.0056174361, 0.009351523], -6, [0.233877, 0.116939, 0.090633]),
    ],
)
def test_check_values(a, epsilon, sigma):
    assert gran.allocate(a, epsilon=epsilon).sigma == pytest.approx(sigma, abs=1e-6)


@given(st.integers(0, 10**6))
def test_water_filling_is_feasible_and_no_worse_than_scipy(seed):
    a, lower, upper, epsilon = random_problem(seed)
    ours = gran.allocate(a, epsilon, lower=lower, upper=upper)
    assert np.log(ours.sigma).sum() == pytest.approx(epsilon, abs=1e-9)
    assert ((lower <= ours.sigma) & (ours.sigma <= upper)).all()
    theirs = minimize(
        lambda s: a @ np.exp(2 * s) / (ours.variance or 1),
        np.log(lower * upper) / 2,
        bounds=np.log([lower, upper]).T,
        constraints={"type": "eq", "fun": lambda s: s.sum() - epsilon},
        tol=1e-12,
    )
    if abs(theirs.x.sum() - epsilon) < 1e-9:
        assert ours.variance <= a @ np.exp(2 * theirs.x) * (1 + 1e-7)


@given(st.integers(0, 10**6))
def test_the_two_budgets_are_inverse(seed):
    a, lower, upper, epsilon = random_problem(seed)
    by_entropy = gran.allocate(a + 1e-3, epsilon, lower=lower, upper=upper)
    by_std = gran.allocate(
        a + 1e-3, output_std=np.sqrt(by_entropy.variance), lower=lower, upper=upper
    )
    assert by_std.sigma == pytest.approx(by_entropy.sigma, rel=1e-5)


def test_an_unused_input_is_named_with_the_cure_and_sits_on_its_bound():
    with pytest.raises(InputError, match=r"input 2 .*upper bound"):
        gran.allocate([9, 0], epsilon=-5)
    assert gran.allocate([9, 0], epsilon=-5, upper=2).sigma == pytest.approx([np.exp(-5) / 2, 2])


def test_many_tiny_coefficients_do_not_overflow():
    found = gran.allocate(1e-12 * np.random.default_rng(0).lognormal(size=500), epsilon=-5)
    assert np.log(found.sigma).sum() == pytest.approx(-5)


def test_names_are_kept_and_bounds_go_by_name():
    found = gran.allocate(pd.Series({"t": 1.0, "p": 4.0, "v": 1.0}), 0, fixed={"v": 2})
    assert found.sigma.to_dict() == pytest.approx({"t": 1, "p": 0.5, "v": 2})
    with pytest.raises(dataclasses.FrozenInstanceError):
        found.epsilon = 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"epsilon": 1, "lower": 0.5, "upper": 1}, r"allow -1.38629 to 0"),
        ({"output_std": 9, "upper": 1}, r"allow 0 to 2.236"),
        ({}, "either"),
        ({"epsilon": 1, "output_std": 1}, "either"),
        ({"epsilon": np.nan}, "epsilon"),
        ({"epsilon": 1e5}, "floating point"),
        ({"epsilon": 0, "lower": [3, 0], "upper": 2}, "input 1 .* has its lower"),
        ({"epsilon": 0, "upper": [1, 2, 3]}, "one number, or 2"),
        ({"epsilon": 0, "upper": {"x": 1}}, "names 'x'"),
    ],
)
def test_bad_requests_name_their_cause(arguments, message):
    with pytest.raises(InputError, match=message):
        gran.allocate([1, 4], **arguments)


@given(st.integers(0, 10**6))
def test_correlated_granules_match_the_closed_form_and_never_lose(seed):
    rng = np.random.default_rng(seed)
    G = rng.normal(size=(30, 3)) @ rng.normal(size=(3, 3)) * [1e-3, 1, 1e3]
    A, covariance = G.T @ G / 30, gran.allocate_covariance(G, -4)
    assert covariance == pytest.approx(
        (np.exp(-8) * np.linalg.det(A)) ** (1 / 3) * np.linalg.inv(A), rel=1e-6
    )
    assert np.trace(A @ covariance) <= gran.allocate(np.diag(A), -4).variance


def test_a_singular_model_needs_bounds_and_keeps_them():
    G = np.outer(np.arange(1, 9), [1.0, 2.0])
    with pytest.raises(InputError, match="give upper bounds"):
        gran.allocate_covariance(G, -3)
    covariance = gran.allocate_covariance(G, -3, upper=[1, 2])
    assert np.linalg.slogdet(covariance)[1] / 2 == pytest.approx(-3)
    assert (np.diag(covariance) <= [1, 4]).all()
