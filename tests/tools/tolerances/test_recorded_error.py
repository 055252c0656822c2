"""Error in the logged inputs, against the closed forms of errors in variables."""

import numpy as np
import pytest

from gran.tools.tolerances.recorded_error import (
    SUPPOSED_ERROR,
    blur,
    error_share,
    possible_understatement,
    true_inputs,
)

SLOPES, ERROR = np.array([4, -3, 1]), 0.25
COVARIANCE = np.array([[1, 0.95, 0], [0.95, 1, 0], [0, 0, 1]])
LOGGED_COVARIANCE = COVARIANCE + ERROR**2 * np.eye(3)
FLATTENED = np.linalg.solve(LOGGED_COVARIANCE, COVARIANCE @ SLOPES)
RNG = np.random.default_rng(0)
TRUE = RNG.multivariate_normal([5, -2, 0], COVARIANCE, 50_000)
LOGGED = TRUE + ERROR * RNG.normal(size=TRUE.shape)


def fitted_slopes(X):
    return np.linalg.lstsq(np.column_stack([X, np.ones(len(X))]), TRUE @ SLOPES)[0][:-1]


@pytest.mark.parametrize("units", [np.ones(3), np.array([1e-8, 1, 1e8])])
def test_the_correction_restores_the_slopes_in_any_units(units):
    assert fitted_slopes(LOGGED) == pytest.approx(FLATTENED, rel=0.02)
    guesses = true_inputs(LOGGED * units, ERROR * units)
    assert fitted_slopes(guesses / units) == pytest.approx(SLOPES, rel=0.03)


def test_the_error_share_is_that_of_the_narrowest_direction():
    expected = ERROR**2 / (1 - 0.95 + ERROR**2)
    assert error_share(LOGGED, np.full(3, ERROR)) == pytest.approx(expected, rel=0.02)


def test_the_blur_is_what_the_correction_leaves():
    errors, units = np.full(3, ERROR), np.array([1e-8, 1, 1e8])
    drawn = blur(LOGGED * units, errors * units, RNG) / units
    assert np.cov(drawn.T) == pytest.approx(
        np.cov((TRUE - true_inputs(LOGGED, errors)).T), abs=2e-3
    )
    assert not blur(LOGGED, errors * [1, 0, 1], RNG)[:, 1].any()


def test_a_column_with_no_error_is_left_alone():
    guesses = true_inputs(LOGGED, np.array([ERROR, 0, 0]))
    assert np.array_equal(guesses[:, 1:], LOGGED[:, 1:])


def test_the_possible_understatement_is_the_true_one_if_error_is_all_that_is_unexplained():
    unexplained = SLOPES @ COVARIANCE @ (SLOPES - FLATTENED)
    slopes, ones = np.tile(FLATTENED, (10, 1)), np.ones(3)
    assert ERROR / LOGGED.std(axis=0).min() < SUPPOSED_ERROR
    assert possible_understatement(LOGGED, slopes, unexplained, ones, ones) == pytest.approx(
        np.linalg.norm(SLOPES) / np.linalg.norm(FLATTENED), rel=0.1
    )
    assert possible_understatement(LOGGED, slopes, 0, ones, ones) == pytest.approx(1)
    assert possible_understatement(LOGGED, slopes, unexplained, ones, 0 * ones) == pytest.approx(1)
