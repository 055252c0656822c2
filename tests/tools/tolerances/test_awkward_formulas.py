"""Models that invite a wrong answer in silence, each against a closed form or fresh draws."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy import interpolate, stats
from sklearn.ensemble import HistGradientBoostingRegressor

import gran
from gran.errors import InputError
from gran.granularity.black_box import where_defined
from gran.tools.tolerances.jumps import resolution

pytestmark = pytest.mark.filterwarnings("error")
Z = stats.norm.isf(0.025)
CURVE = interpolate.interp1d([0, 100], [0, 200])


def kept(f, X, answer, within):
    rng = np.random.default_rng(1)
    noise = answer.sigma.to_numpy() * rng.normal(size=X.shape)
    return np.mean(np.abs(f(X + noise) - f(X)) <= within)


def test_whole_ages_on_a_bands_edge_are_rounded_ones():
    def fee(X):
        return 5 * np.floor(X[:, 0] / 3) + X[:, 1]

    rng = np.random.default_rng(0)
    true = np.column_stack([rng.uniform(17.5, 65.5, 100_000), rng.uniform(0, 9, 100_000)])
    log = pd.DataFrame({"age": true[:300, 0].round(), "load": true[:300, 1]})
    with pytest.warns(UserWarning, match=r"jump of the output in age \(±0.5\)\."):
        answer = gran.tolerances(fee, log, within=1)
    assert answer.sigma["age"] > 0.02
    assert kept(fee, true, answer, 1) == pytest.approx(0.952, abs=0.007)


@pytest.mark.parametrize("offset", [0, 1e7])
def test_a_bearing_at_due_north_gets_the_closed_form(offset):
    X = pd.DataFrame({"bearing": [0, 0, 90, 180, 270]})
    with pytest.warns(UserWarning, match="jump of the output in bearing"):
        answer = gran.tolerances(lambda bearing: offset + bearing % 360, X, within=5)
    # A value that is even on ±0.5 is carried across 0 with the probability σ √(2/π).
    on_the_jump = np.mean(np.asarray(X["bearing"]) == 0)
    ideal = 0.05 / on_the_jump / math.sqrt(2 / math.pi)
    assert answer.sigma["bearing"] == pytest.approx(ideal, rel=0.08)


def test_a_jumps_height_does_not_matter_once_it_is_a_miss():
    def step(height):
        with pytest.warns(UserWarning):
            rows = pd.DataFrame({"a": 0, "b": [-9, 0, 9]})
            return gran.tolerances(lambda a, b: height * (a >= 0) + b, rows, within=1)

    assert step(360).sigma.tolist() == pytest.approx(step(5).sigma.tolist(), rel=0.02)
    assert step(360).sigma["a"] > 0.02


def test_a_nominal_value_on_a_jump_is_refused_unless_the_jump_is_harmless():
    def model(v, height):
        return height * (v >= 5) + v

    with pytest.raises(InputError, match="jumps at v = 5"):
        gran.tolerances(model, {"v": 5, "height": 2}, within=1, inputs="v", current={"v": 0.01})
    assert gran.tolerances(model, {"v": 5, "height": 0.01}, within=1, inputs="v").allowed.meets


def test_a_model_that_has_learnt_from_gaps_is_given_them():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.uniform(-9, 9, (400, 2)), columns=["a", "b"])
    X["a"] = X["a"].mask(X.index % 2 == 0)

    class Model:
        def predict(self, X):
            a, b = np.asarray(X).T
            return np.where(np.isnan(a), 20 * b, a + b)

    answer = gran.tolerances(Model(), X, within=3, distribution="uniform", relative="a")
    assert answer.budget["sensitivity"]["b"] == pytest.approx(np.sqrt(401 / 2), rel=0.02)
    assert answer.kept_when_rounded >= 0.95


def test_a_whole_number_that_is_varied_by_mistake_is_named():
    with pytest.raises(InputError, match="if gear must stay whole"):
        gran.tolerances(lambda gear, r: [1, 2, 4][gear] * r, {"gear": 2, "r": 0.5}, within=1)


def test_a_boosted_model_whose_thresholds_are_data_values():
    rng = np.random.default_rng(0)
    X, fresh = rng.uniform(0, 10, (300, 2)), rng.uniform(0, 10, (50_000, 2))
    trees = HistGradientBoostingRegressor(max_iter=2, learning_rate=1).fit(X, X @ [3, 1])
    edges = np.sort(X[:, 0])[::3]

    def stairs(X):  # as libraries do that work in single precision
        return 3 * edges[np.searchsorted(edges.astype("f4"), X[:, 0].astype("f4"), "right") - 1]

    def model(X):
        return stairs(X.clip(edges[0], None)) + trees.predict(X) / 3

    with pytest.warns(UserWarning, match="jump of the output in x1"):
        answer = gran.tolerances(model, X, within=0.3)
    assert answer.sigma["x1"] > 1e-3
    assert 0.93 < kept(model, fresh, answer, 0.3) < 0.99


@pytest.mark.parametrize(
    "law",
    [
        lambda x: np.abs(x - 3),
        lambda x: np.tanh(50 * (x - 3)),
        lambda x: np.floor(x + 0.5),
        lambda x: (1000 + np.sin(x)).astype("f4"),
    ],
)
def test_a_kink_a_steep_slope_or_a_jump_between_rows_is_left_alone(law):
    assert gran.tolerances(law, pd.DataFrame({"x": range(-9, 9)}), within=0.1).warnings == []


@pytest.mark.parametrize(
    ("x", "expected"),
    [([30, 60, 90], 1), ([2.5], 0.1), ([0, 0.25, 0.7], 0.01), (np.arange(50) / 8, 0.125)],
)
def test_resolution(x, expected):
    assert resolution(np.array(x, float)) == pytest.approx(expected)


def solver(t):
    if np.max(t) > 100 or np.min(t) < 0:
        raise RuntimeError("no convergence")
    return 2 * t


def asserting(t):
    assert 0 <= t <= 100
    return 2 * t


@pytest.mark.parametrize("model", [lambda t: CURVE(t), solver, asserting])
def test_only_the_draws_that_fail_are_misses(model):
    with pytest.warns(UserWarning, match="no value for"):
        answer = gran.tolerances(model, {"t": (5, 95)}, within=10, current={"t": 4})
    assert answer.sigma["t"] == pytest.approx(5 / Z, rel=0.02)
    t = np.linspace(5, 95, 1001)
    outside = np.mean(stats.norm.sf(t / 4) + stats.norm.sf((100 - t) / 4))
    assert answer.current.undefined == pytest.approx(outside, rel=0.1)


def test_failing_rows_are_found_exactly_and_a_hopeless_batch_is_given_up():
    calls = []

    def root(values, _):
        calls.append(1)
        return np.array([math.sqrt(x) for x in values])

    x = np.sort(np.random.default_rng(0).normal(0.5, 1, 3000))
    with np.errstate(invalid="ignore"):
        np.testing.assert_array_equal(where_defined(root, x, x, ()), np.sqrt(x))
    calls.clear()
    assert np.isnan(where_defined(root, x - 9, x, ())).all()
    assert len(calls) < 500


@pytest.mark.parametrize(
    "X", [{"z": 30 + 40j, "i": 2.0}, pd.DataFrame({"z": [30 + 40j, 50j, -50], "i": [2, 4, 3.0]})]
)
@pytest.mark.parametrize("model", [lambda z, i: abs(z * i), lambda X: abs(X[:, 0] * X[:, 1])])
def test_an_exact_complex_number_passes_untouched(model, X):
    assert gran.tolerances(model, X, within=1).sigma["i"] == pytest.approx(1 / 50 / Z, rel=0.02)


@pytest.mark.parametrize(
    ("model", "options", "named"),
    [
        (lambda z, i: abs(z * i), {"inputs": ["z", "i"]}, "'z'"),
        (lambda z, i: abs(z * i), {"current": {"z": 1}}, "'z'"),
        (lambda z, i: {"volts": z * i}, {}, "'volts' is complex"),
        (lambda z, i: complex(z) * math.sqrt(i), {}, "output is complex"),
    ],
)
def test_a_complex_varied_input_or_output_is_refused_by_name(model, options, named):
    with pytest.raises(InputError, match=named):
        gran.tolerances(model, {"z": 30 + 40j, "i": 2.0}, within=1, **options)


@pytest.mark.parametrize("gains", [[1, 2, 4], np.array([1, 2, 4]), {0: 1, 2: 4}])
@pytest.mark.parametrize("X", [{"gear": 2, "r": 9}, pd.DataFrame({"gear": 2, "r": [5.0, 9, 7]})])
def test_an_exact_whole_number_can_index(gains, X):
    answer = gran.tolerances(lambda gear, r: gains[gear] * r, X, within=1, inputs=["r"])
    assert answer.sigma["r"] == pytest.approx(1 / 4 / Z, rel=0.02)


@pytest.mark.parametrize("seed", [None, 0], ids=["free", "seeded in each call"])
def test_a_model_with_noise_of_its_own_is_refused(seed):
    def noisy(a, b):
        return 1e7 + 10 * a + 0.1 * b + np.random.default_rng(seed).normal(0, 0.2, len(a))

    for X in ({"a": 1, "b": 1}, {"a": (0, 1e4), "b": 1}):
        with pytest.raises(InputError, match="two calls"):
            gran.tolerances(noisy, X, within=1)


def test_a_pytorch_module_is_shown_its_wrapper():
    class Module:
        def forward(self, x):
            raise TypeError("forward() takes a tensor")

        def __call__(self, *args, **kwargs):
            return self.forward(*args, **kwargs)

    with pytest.raises(InputError, match=r"lambda X: net\(torch"):
        gran.tolerances(Module(), np.eye(3) * 2, within=1)
