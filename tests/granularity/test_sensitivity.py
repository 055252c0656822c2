import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import gran
from gran.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")
RANDOM = np.random.default_rng(0).uniform(size=(200, 2))


def test_an_ordinary_table_is_enough():
    rows = [(1, 1), (2, 5), (4, 2), (5, 7), (7, 3), (9, 8)]
    assert gran.sensitivity(lambda X: 3 * X[:, 0], rows) == pytest.approx([9, 0], abs=1e-9)


@pytest.mark.parametrize(
    ("offset", "unit"), [(0, 1), (290, 1), (1.7e9, 1), (0, 1e-12), (5e12, 1e9)]
)
def test_the_step_follows_the_spread_not_the_size(offset, unit):
    T = offset + unit * np.linspace(0, 10, 2001)[:, None]
    a = gran.sensitivity(lambda X: ((X[:, 0] - offset) / unit) ** 2, T)
    assert a * unit**2 == pytest.approx([133.3], rel=1e-3)


@pytest.mark.parametrize(
    ("f", "slope", "x"),
    [
        (lambda x: np.sin(x.astype(np.float32)), np.cos, RANDOM[:, 0]),
        (lambda x: 1e9 + np.sin(x), np.cos, RANDOM[:, 0]),
        (np.log, lambda x: 1 / x, np.geomspace(1e-3, 1e3, 50)),
        (lambda x: x**1.5, lambda x: 1.5 * x**0.5, np.linspace(0, 1, 50)),
        (lambda x: np.maximum(x, 0.5), lambda x: x > 0.5, RANDOM[:, 0]),
        (lambda x: x**2, lambda x: 2 * x, np.full(3, 7.0)),
    ],
    ids=["float32", "huge output", "heavy tail", "edge of the domain", "kink", "constant input"],
)
def test_awkward_functions(f, slope, x):
    assert gran.sensitivity(lambda X: f(X[:, 0]), x[:, None]) == pytest.approx(
        [np.mean(slope(x) ** 2)], rel=1e-3
    )


@pytest.mark.parametrize("X", [RANDOM, RANDOM.round()], ids=["continuous", "binary"])
def test_a_forest_never_gives_a_silent_zero(X):
    forest = RandomForestRegressor(10, random_state=0).fit(X, 3 * X[:, 0] + X[:, 1])
    with pytest.warns(UserWarning, match="not smooth"):
        a = gran.sensitivity(forest, X)
    assert a[0] > a[1] > 0


def test_a_pipeline_with_text_keeps_the_names():
    X = pd.DataFrame({"kind": ["a", "b"] * 100, "u": RANDOM[:, 0], "n": np.arange(200)})
    columns = make_column_transformer((OneHotEncoder(), ["kind"]), remainder="passthrough")
    model = make_pipeline(columns, LinearRegression()).fit(
        X, 2 * X["u"] - 0.5 * X["n"] + (X["kind"] == "a")
    )
    assert gran.sensitivity(model, X).to_dict() == pytest.approx({"u": 4, "n": 0.25})
    assert gran.sensitivity(model, X, inputs=["n"]).to_dict() == pytest.approx({"n": 0.25})


def test_differences_agree_with_a_networks_own_gradient():
    model = gran.LMRegressor((5,), max_iter=30, random_state=0).fit(
        RANDOM, np.sin(3 * RANDOM).prod(axis=1)
    )
    assert gran.sensitivity(model.predict, RANDOM) == pytest.approx(
        gran.sensitivity(model, RANDOM), rel=1e-6
    )


def test_nearly_repeated_inputs_get_a_warning():
    X = np.column_stack([RANDOM[:, 0], RANDOM[:, 0] + 0.01 * RANDOM[:, 1]])
    with pytest.warns(UserWarning, match="x1 and x2.*cannot be told apart"):
        gran.sensitivity(LinearRegression().fit(X, X[:, 0]), X)


@pytest.mark.parametrize(
    ("model", "X", "message"),
    [
        (3, RANDOM, "predict"),
        (np.sin, RANDOM, "one number a row"),
        (np.sum, RANDOM[:, 0], "table"),
        (np.sum, [[1, np.nan]], "missing"),
        (LogisticRegression(), RANDOM, "classifier"),
    ],
)
def test_bad_input_names_its_cause(model, X, message):
    with pytest.raises(InputError, match=message):
        gran.sensitivity(model, X)


def test_a_forest_on_one_row_is_not_silently_flat():
    forest = RandomForestRegressor(10, random_state=0).fit(RANDOM, RANDOM.sum(axis=1))
    with pytest.warns(UserWarning, match="not smooth along x1 and x2"):
        assert gran.sensitivity(forest, [[1e-3, 1e-3]]).all()


def test_a_function_gets_floats_even_beside_a_yes_no_column():
    X = pd.DataFrame({"u": RANDOM[:, 0], "on": RANDOM[:, 1] > 0.5})
    assert gran.sensitivity(lambda Z: np.exp(Z[:, 1]) + Z[:, 0], X).to_dict() == pytest.approx(
        {"u": 1}
    )
