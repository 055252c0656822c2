"""`gran.tolerances` on models that a user has fitted, and on rows to which gran fits its own."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import gran
from gran.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")
Z = stats.norm.isf(0.025)
ROWS = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 2)), columns=["p", "q"])
PLANE = 3 * ROWS["p"] + 0.5 * ROWS["q"]
IDEAL = {"p": 0.3 / Z / np.sqrt(18), "q": 0.3 / Z / np.sqrt(0.5)}


def share_kept(f, X, sigma, within):
    """The slow, obvious check: add fresh noise to every row, many times over."""
    rows = np.tile(X, (100_000 // len(X), 1))
    noise = np.random.default_rng(1).normal(size=rows.shape) * np.asarray(sigma)
    return np.mean(abs(f(rows + noise) - f(rows)) <= within)


def test_a_forest_keeps_its_promise():
    X = ROWS.to_numpy()
    forest = RandomForestRegressor(5, max_depth=6, random_state=0).fit(X, PLANE)
    answer = gran.tolerances(forest, X, within=1)
    assert 0.948 < share_kept(forest.predict, X, answer.sigma, 1) < 0.96
    assert answer.sigma["x1"] < answer.sigma["x2"]


def test_columns_go_by_name_and_targets_give_the_models_error():
    model = LinearRegression().fit(ROWS, PLANE)
    table = ROWS[["q", "p"]].assign(spare=1.0, y=PLANE + np.resize([0.2, -0.2], 200))
    answer = gran.tolerances(model, table, "y", within=0.3)
    assert answer.sigma.to_dict() == pytest.approx(IDEAL, rel=0.02)
    assert answer.goals.loc["y", "model_error"] == pytest.approx(0.2)


def test_goals_go_by_name_and_unnamed_outputs_in_the_order_of_y():
    y = pd.DataFrame({"a": 3 * ROWS["p"], "b": 0.5 * ROWS["q"]})
    model, within = LinearRegression().fit(ROWS, y), {"b": 0.1, "a": 1}
    for X, targets in ((ROWS, y), (ROWS.join(y), ["a", "b"])):
        answer = gran.tolerances(model, X, targets, within=within)
        assert answer.sigma.tolist() == pytest.approx([1 / 3 / Z, 0.2 / Z], rel=0.02)
        assert answer.goals["within"].to_dict() == within


def test_rows_may_have_the_nullable_types_of_pandas():
    X = ROWS.assign(kind=["a", "b"] * 100, count=[1, 2, 3, 4] * 50).convert_dtypes()
    answer = gran.tolerances(None, X, PLANE.convert_dtypes(), within=0.3, inputs="p", refits=0)
    assert answer.sigma.to_dict() == pytest.approx({"p": 0.1 / Z}, rel=0.03)


def test_a_pipeline_keeps_its_labels_and_fills_its_gaps():
    X = ROWS.assign(kind=["a", "b"] * 100)
    encoder = make_column_transformer((OneHotEncoder(), ["kind"]), remainder=SimpleImputer())
    model = make_pipeline(encoder, LinearRegression()).fit(X, PLANE + (X["kind"] == "a"))
    X.loc[0, "p"] = np.nan
    answer = gran.tolerances(model, X, within=0.3)
    assert answer.sigma.to_dict() == pytest.approx(IDEAL, rel=0.02)
    assert "with no tolerance: kind" in answer.notes[0]


def test_a_fitted_model_takes_ranges_and_a_mapping_of_columns():
    model = LinearRegression().fit(ROWS, PLANE)
    for X in ({"q": (-1, 1), "p": 0}, ROWS.to_dict("list")):
        assert gran.tolerances(model, X, within=0.3).sigma.to_dict() == pytest.approx(
            IDEAL, rel=0.02
        )


def test_a_long_table_is_sampled_and_keeps_its_row_labels():
    X = pd.DataFrame({"p": np.linspace(-1, 9, 7000)}, index=np.arange(7000) + 10**6)
    answer = gran.tolerances(lambda p: p**3, X, within=1)
    assert (answer.rows, "6,000 of the 7,000" in answer.notes[0]) == (7000, True)
    assert X.loc[answer.worst_rows.index, "p"].min() > 8


def test_fine_structure_that_a_fit_smooths_over_is_allowed_for():
    def wiggle(X):
        return 3 * X[:, 0] + 0.1 * X[:, 1] + 0.25 * np.sin(2 * X[:, 1])

    rng = np.random.default_rng(0)
    X = rng.uniform(0, 10, (1000, 2))
    answer = gran.tolerances(None, X, wiggle(X) + rng.normal(size=1000), within=0.3)
    assert share_kept(wiggle, X, answer.sigma, 0.3) >= 0.92  # one network gives about 0.55
    assert answer.goals.loc["y", "model_error"] == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (ROWS, PLANE[:50], "200 rows, but y has 50"),
        (ROWS, "z", "no values of the target 'z'"),
        (ROWS, np.ones(200), "is constant"),
        (ROWS, PLANE.where(PLANE > 0, np.inf), "infinite"),
        (ROWS, (PLANE * np.nan).convert_dtypes(), "No row has a value"),
        (ROWS, PLANE.astype(str), "must be numbers"),
        (ROWS, 3.0, "a value for each row"),
    ],
)
def test_rows_that_cannot_be_fitted_are_refused(X, y, message):
    with pytest.raises(InputError, match=message):
        gran.tolerances(None, X, y, within=1)
