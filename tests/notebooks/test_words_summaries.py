"""In Part I's summary chapters, a sentence that judges a result is chosen by that result."""

import pytest

from gran import InputError


def assert_flips(one, other, said, opposite):
    assert said in one.text
    assert opposite not in one.text
    assert opposite in other.text
    assert said not in other.text


def test_networks_are_called_close_only_if_they_fit(read_page):
    small = {"datasets": ["g2"], "repeats": 1, "draws": 4, "factors": [1.0]}
    trained = read_page("synthetic_summary", effort=0.3, **small)
    untrained = read_page("synthetic_summary", effort=0.001, **small)
    assert_flips(trained, untrained, "and ours do", "not all of ours")
    assert trained.results["architecture_gap"] < 0.05 < untrained.results["architecture_gap"]
    assert untrained.verdicts["thesis-synthetic-architecture"] != "holds"
    assert "did not study" not in trained.text

    # One size cannot show that size does not matter.
    assert trained.verdicts["thesis-synthetic-size"] == "not run"
    assert "% between sizes" not in trained.text


def test_the_rbf_network_is_blamed_only_where_units_differ(read_page):
    small = {"repeats": 1, "draws": 4, "factors": [1.0]}
    cars = read_page("real_summary", datasets=["auto_mpg"], **small)
    servo = read_page("real_summary", datasets=["servo"], **small)
    assert "inflates its gain" in cars.text
    assert "inflates its gain" not in servo.text
    assert "which is the least" not in servo.text
    assert "do not include" not in servo.text

    # One split has no range for a published value to lie in.
    assert servo.verdicts["thesis-real-fit"] == "inconclusive"


def test_a_gain_can_turn_into_a_loss(read_page):
    good = read_page("gains", datasets=["servo"], epochs=10)
    # The inputs of g2 are equally steep, so any unevenness in σ is a loss.
    bad = read_page("gains", datasets=["g2"], epochs=1, noise=100.0, rows=20)
    assert_flips(good, bad, "there is a gain of", "there is no clear gain")
    assert "the whole interval lies below 1" in bad.text
    assert "the whole interval lies below 1" not in good.text
    assert bad.results["held_out_gain"] < 1 < good.results["held_out_gain"]


def test_size_matters_only_beyond_the_floor(read_page):
    one_unit = read_page("causes", datasets=["g2"], factors=[0.01], effort=0.1, starts=2)
    untrained = read_page("causes", datasets=["g2"], factors=[2.0], effort=0.001, repeats=5)
    assert_flips(
        one_unit,
        untrained,
        "The effect of another size (task 3) clearly exceeds",
        "On no data set does the effect of another size",
    )
    assert "Use five or more" in one_unit.text
    assert "Use five or more" not in untrained.text


def test_one_split_marks_nothing(read_page):
    page = read_page("causes", datasets=["servo"], repeats=1, starts=2)
    assert "One split cannot tell" in page.text
    assert "↑ |" not in page.text
    assert "↓ |" not in page.text


def test_a_better_fit_steadies_only_if_the_fits_differ(read_page):
    small = {"function": "g2", "rows": [100], "repeats": 3}
    spoilt = read_page("steadiness", noises=[0.001, 0.1, 3.0], epochs=15, **small)
    alike = read_page("steadiness", noises=[0.001, 0.002, 0.003], epochs=1, **small)
    lessens = "a better fit lessens the effect of the architecture"
    assert lessens in spoilt.text
    assert lessens not in alike.text
    assert "does not clearly lessen" in alike.text
    assert "fewest rows" not in spoilt.text


def test_calibration_is_called_for_only_if_coverage_is_off(read_page):
    narrow = read_page("coverage", datasets=["auto_mpg"])
    wide = read_page("coverage", datasets=["mackey_glass"], wanted=0.99, repeats=1)
    assert_flips(narrow, wide, "So ε must be calibrated", "need no calibration")
    assert wide.results["nominal"] == 0.99


def test_granules_can_be_wider_than_a_constant(read_page):
    page = read_page("coverage", datasets=["g3"], repeats=1)
    assert "On no data set were granular intervals narrower" in page.text
    assert "on g3 they were wider" in page.text


def test_bits_are_saved_only_if_the_error_falls(read_page):
    scarce = read_page("weights", datasets=["servo"], bits=[6, 8, 10], draws=1000)
    full = read_page("weights", datasets=["servo"], bits=[32])
    assert_flips(scarce, full, "divides the squared error", "does not lower the squared error")
    assert "is worth" in scarce.text
    assert "is worth" not in full.text
    assert "The formula carries over to weights" in scarce.text


def test_the_search_wins_only_at_large_noise(read_page):
    small = {"datasets": ["servo"], "inputs": [2], "trials": 40}
    quiet = read_page("population", levels=[0.01], **small)
    loud = read_page("population", levels=[3.0], **small)
    assert_flips(quiet, loud, "In no contest did the search beat", "The search beat the formula")
    assert "at the largest" not in loud.text


def test_correlation_gains_nothing_where_slopes_are_unrelated(read_page):
    related = read_page("bounded", datasets=["servo"])
    unrelated = read_page("bounded", datasets=["g2"], effort=0.1, repeats=1)
    assert_flips(related, unrelated, "lowers the median network's", "gains next to nothing")


@pytest.mark.parametrize(
    ("chapter", "given", "reason"),
    [
        ("weights", {"bits": [40]}, "cannot exceed 32"),
        ("population", {"inputs": [1]}, "2 or more"),
        ("synthetic_summary", {"datasets": ["servo"]}, "real_summary takes data sets"),
    ],
    ids=["bits", "inputs", "no function"],
)
def test_a_senseless_setting_is_refused(read_page, chapter, given, reason):
    with pytest.raises(InputError, match=reason):
        read_page(chapter, **given)
