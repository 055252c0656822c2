"""Each warning comes when its cause is there, and a clean table draws none."""

import re
import warnings

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression

import gran

RNG = np.random.default_rng(0)
ROWS = pd.DataFrame(RNG.uniform(10, 20, (120, 2)), columns=["p", "q"])
PLANE, SCATTER = 3 * ROWS["p"] + ROWS["q"], RNG.normal(size=120)
LINEAR = LinearRegression().fit(ROWS, PLANE)
SKEWED = pd.DataFrame(RNG.lognormal(size=(120, 1)), columns=["p"])


def warned(model, X, y=None, **options):
    with warnings.catch_warnings(record=True, action="always") as issued:
        answer = gran.tolerances(model, X, y, refits=0, **options)
    assert [str(warning.message) for warning in issued] == answer.warnings
    assert all(warning in str(answer) for warning in answer.warnings)
    return " ".join(answer.warnings).replace("\N{NO-BREAK SPACE}", " ")


def test_a_clean_table_draws_none():
    assert warned(None, ROWS, PLANE + 0.3 * SCATTER, within=1) == ""
    assert warned(LINEAR, ROWS, within=1, current={"p": "1%"}) == ""


def test_few_rows():
    assert "only 30 rows" in warned(None, ROWS[:30], PLANE[:30], within=1)


def test_a_poor_fit():
    assert "y is too poor to trust" in warned(None, ROWS, PLANE + 15 * SCATTER, within=1)


def test_inputs_that_repeat_each_other_matter_only_to_a_fit():
    X = ROWS.assign(q=ROWS["p"] + 0.01 * SCATTER)
    assert "collinear inputs: p and q" in warned(LINEAR, X, within=1)
    assert warned(lambda p, q: 3 * p + q, X, within=1) == ""


def test_noise_that_leaves_the_range_matters_only_to_a_fit():
    X = ROWS + 100
    text = warned(LINEAR, X, within=1, current={"p": 5})
    assert "With your sensors, noise takes p well outside its range" in text
    assert warned(lambda p, q: 3 * p + q, X, within=1, current={"p": 5}) == ""


def test_noise_that_crosses_zero_is_cured_by_a_relative_sigma():
    text = warned(lambda p: p, SKEWED, fixed={"p": 0.3})
    assert f"p below zero in {100 * stats.norm.cdf(-SKEWED / 0.3).mean():.1f} %" in text
    assert "`relative`" in text
    assert warned(lambda p: p, SKEWED, fixed={"p": "10%"}) == ""


def test_draws_outside_the_models_domain():
    text = warned(lambda p: np.sqrt(p), {"p": 1}, within=5, fixed={"p": 0.5})
    share = float(re.search("the model has no value for (.*) % of the draws", text)[1])
    assert share == pytest.approx(100 * stats.norm.cdf(-2), abs=0.15)
