import numpy as np
import pytest

import gran
from gran.errors import InputError
from gran.networks import perceptron
from gran.networks.activation import activate


def plain(w, sizes, X):
    """The obvious forward pass, which also takes complex numbers."""
    *hidden, output = perceptron.layers(w, sizes)
    for W in hidden:
        X = np.tanh(X @ W[:, :-1].T + W[:, -1])
    return X @ output[0, :-1] + output[0, -1]


def complex_step(f, point):
    return np.stack([f(point + 1e-30j * e).imag / 1e-30 for e in np.eye(point.shape[-1])], axis=-1)


@pytest.mark.parametrize("sizes", [(1, 1, 1), (3, 5, 1), (2, 4, 3, 1), (2, 3, 3, 2, 1)])
def test_derivatives_match_the_complex_step(sizes):
    rng = np.random.default_rng(0)
    w, X = perceptron.nguyen_widrow(sizes, rng), rng.normal(size=(9, sizes[0]))
    assert perceptron.predict(w, sizes, X) == pytest.approx(plain(w, sizes, X), abs=1e-14)
    by_input = complex_step(lambda Z: plain(w, sizes, Z), X)
    by_weight = complex_step(lambda v: plain(v, sizes, X), w)
    assert perceptron.input_gradient(w, sizes, X) == pytest.approx(by_input, abs=1e-13)
    assert perceptron.weight_jacobian(w, sizes, X) == pytest.approx(by_weight, abs=1e-13)


def test_tanh_matches_numpy_to_rounding():
    x = np.concatenate(
        [np.linspace(-25, 25, 5001), np.geomspace(1e-300, 1e300, 99), [np.inf, np.nan]]
    )
    activate(ours := x[None].copy(), np.zeros(1))
    np.testing.assert_allclose(ours[0], np.tanh(x), rtol=2e-15)
    assert np.nanmax(np.abs(ours)) < 1


def test_residuals_give_the_jacobian_at_the_weights_asked_for():
    rng, sizes = np.random.default_rng(0), (2, 4, 3, 1)
    X, y = rng.normal(size=(perceptron.ROWS_IN_CACHE + 7, 2)), rng.normal()
    w, other = (perceptron.nguyen_widrow(sizes, rng) for _ in range(2))
    residuals = perceptron.Residuals(sizes, X, y)
    assert perceptron.predict(w, sizes, X) == pytest.approx(plain(w, sizes, X), abs=1e-14)
    assert residuals(w) == pytest.approx(plain(w, sizes, X) - y, abs=1e-14)
    for point in (w, other):
        expected = complex_step(lambda v: plain(v, sizes, X), point)
        np.testing.assert_allclose(residuals.jacobian(point), expected, atol=1e-13)


@pytest.mark.parametrize("hidden", [(6,), (4, 3)])
def test_gradient_is_in_the_units_of_the_data(hidden):
    X = np.random.default_rng(1).uniform([0, 1000], [1e-3, 5000], (120, 2))
    model = gran.LMRegressor(hidden, max_iter=60, random_state=0).fit(
        X, 7e4 * X[:, 0] - 0.02 * X[:, 1]
    )

    def twin(Z):
        return model.y_scaling_.undo(plain(model.weights_, model.sizes_, model.x_scaling_.apply(Z)))

    assert model.gradient(X) == pytest.approx(complex_step(twin, X), rel=1e-8)
    assert np.median(model.gradient(X), axis=0) == pytest.approx([7e4, -0.02], rel=1e-2)


def test_a_constant_input_has_no_slope():
    X = np.column_stack([np.linspace(0, 1, 30), np.full(30, 5.0)])
    assert not gran.LMRegressor((2,), random_state=0).fit(X, X[:, 0]).gradient(X)[:, 1].any()


@pytest.mark.parametrize(
    "bad",
    [
        {"hidden_layer_sizes": ()},
        {"hidden_layer_sizes": (3, 0)},
        {"n_init": 0},
        {"validation_fraction": 1},
    ],
)
def test_bad_settings_are_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        gran.LMRegressor(**bad).fit(np.eye(3), [1, 2, 3])
