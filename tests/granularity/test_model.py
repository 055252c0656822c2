import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression

import gran
from gran.errors import InputError


def plane(X):
    return 3 * X[:, 0] + 4 * X[:, 1]


@pytest.mark.parametrize(
    ("distribution", "kurtosis"), [("normal", 0), ("uniform", -1.2), ("laplace", 3)]
)
def test_granules_have_their_sigma_and_their_shape(distribution, kurtosis):
    draws = gran.GranularModel(plane, [0.5, 0], distribution).sample([[1, 0], [2, 1]], 100_000, 0)
    assert draws.mean(axis=1) == pytest.approx([3, 10], abs=0.02)
    assert draws.std(axis=1) == pytest.approx(1.5, rel=0.01)
    assert stats.kurtosis(draws, axis=1) == pytest.approx(kurtosis, abs=0.3)


@pytest.mark.parametrize("intervals", ["sampled", "linear"])
def test_intervals_of_a_plane_are_the_normal_ones(intervals):
    granular = gran.GranularModel(plane, [1, 1], intervals=intervals)
    ends = granular.predict_interval([[0, 1]], 0.9, n_samples=50_000)
    assert np.ravel(ends) == pytest.approx(stats.norm(4, 5).interval(0.9), abs=0.1)


def test_a_named_sigma_is_matched_by_name():
    granular = gran.GranularModel(plane, pd.Series({"v": 2.0}))
    assert granular.output_std(pd.DataFrame({"u": [0.0, 1], "v": [0.0, 1]})) == pytest.approx(8)


def test_calibrated_intervals_cover_as_promised_on_average():
    rng, covered = np.random.default_rng(0), []
    granular = gran.GranularModel(lambda X: X[:, 0] ** 2, [1e-3])
    for _ in range(150):
        X = rng.uniform(1, 3, (119, 1))
        y = X[:, 0] ** 2 + rng.standard_t(3, 119)
        lower, upper = granular.calibrate(X[:19], y[:19], 0.8).predict_interval(X[19:])
        covered.append(np.mean((lower <= y[19:]) & (y[19:] <= upper)))
    assert np.mean(covered) == pytest.approx(0.8, abs=0.025)


def test_bad_input_names_its_cause():
    with pytest.raises(InputError, match="needs 9 rows"):
        gran.GranularModel(plane, [1, 1]).calibrate(np.eye(2), [0, 0], 0.9)
    with pytest.raises(InputError, match="distribution"):
        gran.GranularModel(plane, [1, 1], "gauss")
    with pytest.raises(InputError, match="sigma"):
        gran.GranularModel(plane, [1, 1, 1]).sample(np.eye(2))


def test_names_follow_the_fitted_model_when_rows_are_an_array():
    X = pd.DataFrame(np.eye(3)[:, :2], columns=["u", "v"])
    model = LinearRegression().fit(X, plane(X.to_numpy()))
    assert gran.GranularModel(model, {"v": 1, "u": 0}).output_std(X.to_numpy()) == pytest.approx(4)
