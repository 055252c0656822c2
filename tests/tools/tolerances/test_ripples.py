"""Waves in a fit's residuals."""

import numpy as np
import pytest

from gran.tools.tolerances.ripples import Ripple, draw_ripple


def test_a_faint_wave_is_found_with_its_slope():
    rng = np.random.default_rng(0)
    x, grid = rng.uniform(100, 110, 1000), np.linspace(100.5, 109.5, 200)
    residuals = 0.4 * np.sin(2 * x) + rng.normal(size=1000)
    curves = np.array([draw_ripple(x, residuals, rng)(grid) for _ in range(20)])
    assert np.corrcoef(curves.mean(axis=0), np.sin(2 * grid))[0, 1] > 0.9
    slopes = np.gradient(curves, grid, axis=1)
    assert np.sqrt(np.mean(slopes**2)) == pytest.approx(0.8 / np.sqrt(2), rel=0.4)


def test_pure_noise_seldom_shows_one():
    rng = np.random.default_rng(0)
    found = [draw_ripple(rng.random(300), rng.normal(size=300), rng) for _ in range(200)]
    assert np.mean([ripple is not None for ripple in found]) < 0.12


def test_a_wave_with_no_noise_is_matched_and_is_level_beyond_the_rows():
    x = np.linspace(0, 1, 400)
    ripple = draw_ripple(x, np.cos(3 * np.pi * x), np.random.default_rng(0))
    assert ripple(x) == pytest.approx(np.cos(3 * np.pi * x), abs=0.03)
    assert ripple(np.array([-5, 5])) == pytest.approx([1, -1], abs=0.03)


@pytest.mark.parametrize(
    ("x", "residuals"),
    [
        (np.arange(300) % 3, np.arange(300) % 3 == 1),
        (np.ones(300), np.arange(300)),
        (np.arange(20), np.cos(np.arange(20) / 3)),
        (np.arange(300), np.zeros(300)),
    ],
    ids=["few values", "one value", "few rows", "no residual"],
)
def test_rows_that_can_show_no_wave_give_none(x, residuals):
    assert draw_ripple(1.0 * x, 1.0 * residuals, np.random.default_rng(0)) is None


def test_a_ripple_is_numpys_interpolation():
    rng = np.random.default_rng(0)
    ripple = Ripple(np.linspace(-3, 40, 513), rng.normal(size=513))
    x = np.concatenate([rng.uniform(-9, 50, 2000), ripple.x, [-np.inf, np.inf]])
    np.testing.assert_allclose(ripple(x), np.interp(x, ripple.x, ripple.y), atol=1e-11)
