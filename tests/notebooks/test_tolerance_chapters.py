"""The chapters that put the two tools on trial: their own methods, results and guards."""

import re

import numpy as np
import pytest
from scipy.stats import norm

from gran import InputError


def test_coverage_is_the_normal_integral_on_a_plane(functions_of):
    coverage, rng = functions_of("promise")["coverage"], np.random.default_rng(0)
    found = coverage(lambda X: X @ [3, 4], rng.normal(size=(50, 2)), np.ones(2), 5, rng)
    assert found == pytest.approx(2 * norm.cdf(1) - 1, abs=0.005)


def test_the_control_keeps_the_promise_only_if_it_is_tight_enough(run_chapter):
    one_case = {"conditions": ["nearly clean"], "processes": ["throw"]}
    loose = run_chapter("promise", safety=1.5, **one_case)
    assert loose["reached"]["gran"].all()
    assert loose["table"].loc["least coverage", "gran"] == pytest.approx(0.95, abs=0.01)
    assert not loose["reached"].loc["least coverage", "safety factor"]
    assert run_chapter("promise", safety=0.99, **one_case)["reached"]["safety factor"].all()


def test_a_promise_with_a_warning_is_not_scored(read_page):
    page = read_page("promise", conditions=["noisy"], rows=30)
    assert page.results["least_coverage"] is None
    assert page.results["unwarned"] == 0
    assert len(page.unfit) >= 4  # all that speak of cases with no warning, or of other logs
    assert not re.search(r"\b(nan|inf|n/a)\b", page.text)


def test_an_unknown_process_is_refused_with_the_known_ones(run_chapter):
    with pytest.raises(InputError, match="one of 'gas', 'beam'"):
        run_chapter("promise", processes=["gass"])


def test_the_closed_form_gives_the_case_worked_by_hand(functions_of):
    chapter = functions_of("sensors")
    a, c = np.array([[16.0, 1.0], [1.0, 9.0]]), np.ones(2)
    assert chapter["cheapest"](a[0], c, 2, 5) == pytest.approx([0.5, 1])
    corner = np.sqrt(np.linalg.solve(a, [5, 5]))
    assert chapter["cheapest_for_two"](a, c, 2, np.array([5, 5])) == pytest.approx(corner)


def test_sensors_are_found_only_for_goals_within_reach(read_page):
    page = read_page("sensors")
    assert page.results["passes"]
    assert page.results["search_agrees"]

    page = read_page("sensors", within_mpg=0.01, power=8.0)
    assert not page.results["passes"]
    assert page.results["search_agrees"]
    assert len(page.unfit) == 4  # no corner, and no set that passes
