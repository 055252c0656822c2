"""The two figures to play with give the package's numbers, and need only a keyboard."""

import numpy as np
import pytest

import gran


def shown(tab, *names):
    return [float(tab.text_content(f".play output[name={name}]")) for name in names]


@pytest.fixture
def sliders(book, tab):
    tab.goto((book / "html/notebooks/granularity/introduction.html").as_uri())
    return tab


@pytest.fixture
def grid(book, tab):
    tab.goto((book / "html/notebooks/complexity/question.html").as_uri())
    return tab


@pytest.mark.parametrize("slope", [0.25, 1, 4, 7.75])
def test_the_minimum_is_the_packages(sliders, slope):
    sliders.fill(".play [name=slope]", str(slope))
    sliders.press(".play [name=solve]", "Enter")
    best = gran.allocate([slope**2, 1], epsilon=0)
    found = shown(sliders, "sigma1", "sigma2", "variance", "least")
    assert found == pytest.approx([*best.sigma, best.variance, best.variance], rel=0.005)


@pytest.mark.parametrize(("slider", "direction"), [("first", 1), ("second", -1)])
def test_either_slider_moves_along_the_budget(sliders, slider, direction):
    least = gran.allocate([16, 1], epsilon=0).variance
    before = 1
    for key in ("ArrowRight", "PageUp", "End"):
        sliders.press(f".play [name={slider}]", key)
        sigma1, sigma2, variance = shown(sliders, "sigma1", "sigma2", "variance")
        assert direction * (sigma1 - before) > 0
        assert sigma1 * sigma2 == pytest.approx(1, rel=0.01)
        assert least < variance == pytest.approx(16 * sigma1**2 + sigma2**2, rel=0.015)
        before = sigma1
    assert sliders.url.endswith("introduction.html")  # the theme turns pages with these keys


def test_the_figure_agrees_with_its_sliders_after_back(sliders, book):
    sliders.fill(".play [name=slope]", "7")
    sliders.fill(".play [name=first]", "1")
    sliders.goto((book / "html/book/notation.html").as_uri())
    sliders.go_back()
    sliders.wait_for_timeout(200)  # a browser restores a form after the page has loaded
    slope, shift = (float(sliders.input_value(f".play [name={n}]")) for n in ("slope", "first"))
    expected = [slope, np.exp(shift)]
    assert shown(sliders, "steepness", "sigma1") == pytest.approx(expected, rel=0.005)


@pytest.mark.parametrize(("slope", "shift"), [(0.25, 0), (4, 0), (8, 1.75)])
def test_the_variance_can_be_read_off_the_figures_scale(sliders, slope, shift):
    sliders.fill(".play [name=slope]", str(slope))
    sliders.fill(".play [name=first]", str(shift))
    levels = sliders.locator(".play .level").all()
    assert len(levels) >= 2
    heights = [float(level.get_attribute("y")) for level in levels]
    scale = np.polynomial.Polynomial.fit(heights, [float(v.text_content()) for v in levels], 1)
    read = scale(float(sliders.get_attribute(".play circle", "cy")))
    assert [read] == pytest.approx(shown(sliders, "variance"), rel=0.005)


def assert_the_grid_has_the_packages_gc(tab):
    labels = np.array(tab.locator(".cells button").all_text_contents(), int)
    # With these bits, the Hamming distance is the number of steps between two cells.
    bits = np.column_stack([at > k for at in np.divmod(np.arange(36), 6) for k in range(5)])
    pairs = sum(np.count_nonzero(np.diff(labels.reshape(6, 6), axis=axis)) for axis in (0, 1))
    gc = gran.generalization_complexity(bits, labels)
    assert shown(tab, "pairs", "gc") == pytest.approx([pairs, gc], abs=5.1e-4)
    return labels


def test_each_pattern_has_the_packages_gc(grid):
    seen = set()
    for button in grid.locator(".patterns button").all():
        button.click()
        seen.add(tuple(assert_the_grid_has_the_packages_gc(grid)))
    assert len(seen) == 3


def test_labels_flip_by_keyboard(grid):
    expected = assert_the_grid_has_the_packages_gc(grid).reshape(6, 6)
    steps = {"ArrowUp": (-1, 0), "ArrowDown": (1, 0), "ArrowLeft": (0, -1), "ArrowRight": (0, 1)}
    grid.focus(".cells button")
    at = np.zeros(2, int)
    for key in np.random.default_rng(0).choice(list(steps), 25):
        grid.keyboard.press(key)
        grid.keyboard.press("Space")
        at = np.clip(at + steps[key], 0, 5)
        expected[tuple(at)] ^= 1
        assert list(assert_the_grid_has_the_packages_gc(grid)) == list(expected.ravel())


@pytest.mark.parametrize("chapter", ["granularity/introduction", "complexity/question"])
def test_there_is_a_still_picture_only_without_scripts(book, browser, tab, chapter):
    tab.goto((book / f"html/notebooks/{chapter}.html").as_uri())
    assert not tab.locator("[data-play] + * img").is_visible()
    with browser.new_context(java_script_enabled=False, offline=True) as context:
        tab = context.new_page()
        tab.goto((book / f"html/notebooks/{chapter}.html").as_uri())
        assert tab.locator("[data-play] + * img").is_visible()
