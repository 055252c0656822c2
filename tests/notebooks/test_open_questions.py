"""The chapters that go beyond the thesis: their numbers, and that their guards can fail."""

import pytest

from gran import InputError


def unfit(page, words):
    """Whether the finding with these words was withheld."""
    return any(words in text for text in page.unfit)


def test_calibration_mends_intervals_that_are_too_narrow(read_page):
    page = read_page("coverage", datasets=["auto_mpg"], wanted=0.8, repeats=5)
    assert page.results["nominal"] == 0.8
    assert page.results["coverage_before_calibration"] < 0.1
    assert page.results["calibrated_least"] == pytest.approx(0.8, abs=0.05)
    assert not unfit(page, "Calibration")


def test_intervals_that_cover_well_enough_need_no_calibration(read_page):
    page = read_page("coverage", datasets=["mackey_glass"], wanted=0.99, repeats=1)
    assert page.results["coverage_before_calibration"] == pytest.approx(0.99, abs=0.05)
    assert unfit(page, "must be calibrated")


def test_granules_can_be_wider_than_a_constant(read_page):
    assert read_page("coverage", datasets=["g3"], repeats=1).results["width_least"] > 1.05


def test_bits_are_saved_only_if_they_are_scarce(read_page):
    scarce = read_page("weights", datasets=["servo"], bits=[6, 8, 10], draws=1000)
    assert scarce.results["saved"] > 0
    assert scarce.results["sampled_over_predicted_variance"] == pytest.approx(1, abs=0.1)
    assert not scarce.unfit

    full = read_page("weights", datasets=["servo"], bits=[32])
    assert full.results["saved"] == 0
    assert unfit(full, "Allocating")


def test_the_search_wins_only_at_large_noise(read_page):
    small = {"datasets": ["servo"], "inputs": [2], "trials": 40}
    assert read_page("population", levels=[0.01], **small).results["share_won_by_search"] == 0

    loud = read_page("population", levels=[3.0], **small)
    assert loud.results["share_won_by_search"] == 1
    assert len(loud.unfit) == 3  # one size, one noise, and a win that is no exception


def test_correlation_gains_nothing_where_slopes_are_unrelated(read_page):
    assert read_page("bounded", datasets=["servo"]).results["median_gain"] > 1.05

    unrelated = read_page("bounded", datasets=["g2"], effort=0.1, repeats=1)
    assert unrelated.results["median_gain"] <= 1.05
    assert unrelated.unfit


def test_singular_networks_say_nothing_of_correlation(read_page):
    page = read_page("bounded", datasets=["bodyfat"], repeats=1)
    assert page.results["share_singular"] == 1
    assert page.results["median_gain"] is None
    assert page.unfit


@pytest.mark.parametrize(
    ("chapter", "given", "reason"),
    [("weights", {"bits": [40]}, "cannot exceed 32"), ("population", {"inputs": [1]}, "2 or more")],
    ids=["bits", "inputs"],
)
def test_a_senseless_setting_is_refused(run_chapter, chapter, given, reason):
    with pytest.raises(InputError, match=reason):
        run_chapter(chapter, **given)
