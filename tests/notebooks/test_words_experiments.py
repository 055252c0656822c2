"""The words of Part I's experiments follow their numbers, whatever the parameters."""

import re

import pandas as pd
import pytest
from matplotlib.figure import Figure

import gran
from gran.report import exhibits, page, thesis_figures
from gran.studies.thesis import allocations
from gran.studies.thesis.fits import PICKED, REFINED, both_rbfs

SMALL = {"repeats": 1, "starts": 1, "factors": [1.0], "hidden_two": [2, 2], "draws": 4}
TOO_WEAK = {"hidden_one": 1, "hidden_two": [1, 1], "centers": 1, "rows": 200}
SHARED_RESULTS = {
    "test_r2_one_layer",
    "test_r2_two_layers",
    "test_r2_rbf",
    "gap_between_networks",
    "gain_over_equal_sigma",
    "error_of_first_order_variance",
}


@pytest.fixture
def read(read_page, chapters, monkeypatch):
    """A small run of an experiment, with the checks that every such page must pass."""
    for slow in ("changes", "linearisation", "scatter"):
        monkeypatch.setattr(thesis_figures, slow, lambda *_, **__: Figure())

    def read(name, **given):
        found = read_page(name, **SMALL | given)
        assert not re.search(r"\bnan\b|n/a|\b0 of\b|\b1 repeats", found.text)
        assert found.results.keys() >= SHARED_RESULTS
        assert not found.results.keys() & chapters[name].values().keys()
        return found

    return read


@pytest.mark.parametrize("name", ["g1", "g2", "g3", "g4", "g5"])
def test_weak_networks_are_not_within_reach_of_the_function(read, name):
    found = read(name, **TOO_WEAK)
    assert "Not every network has learnt the function's slopes" in found.text
    assert "The networks are within" not in found.text
    assert found.results["gap_to_function"] > 0.2


def test_good_networks_are_within_reach_of_the_function(read):
    found = read("g2", hidden_two=[5, 5], epochs_one=100, epochs_two=100, starts=2, rows=200)
    assert "The networks are within" in found.text
    assert "Not every network has learnt" not in found.text
    assert "first-order variance holds for every network" in found.text
    assert "Each network was tried at one size only" in found.text
    assert "another size or spread" not in found.text


def test_g1_does_not_take_a_bad_sample_for_the_thesis_being_right(read):
    poor = read("g1", rows=8, starts=2)
    assert poor.verdicts["thesis-g1-order"] != "does not hold"
    assert "does not vindicate" in poor.text
    assert "does not vindicate" not in read("g1", rows=200, hidden_two=[8, 8], epochs_two=20).text


@pytest.mark.parametrize("split", [{"rows": 1}, {"train_share": 0.9999}])
def test_g1_refuses_an_empty_split(read, split):
    with pytest.raises(gran.InputError, match="fewer than two rows"):
        read("g1", **split)


def test_wide_granules_break_the_first_order_variance(read):
    text = read("g2", epsilon=20.0, distribution="laplace", rows=100).text
    assert "first-order variance fails for every network" in text
    assert "variance holds" not in text


def test_rounding_is_not_blamed_on_the_tangent_plane(read):
    text = read("g2", epsilon=-100.0, rows=100).text
    assert "rounding swamps them" in text
    assert "variance fails" not in text
    assert "crosses it nowhere" not in text


def test_factors_that_round_to_one_size_are_pointed_out(read):
    text = read("g2", hidden_one=1, hidden_two=[5, 5], factors=[0.7, 1.0], rows=200).text
    assert "For the one-layer perceptron, every factor rounds to the same size" in text


def test_g3_needs_rows_to_find_the_steep_input(read):
    finding = "does need much the smaller σ"
    assert finding in read("g3", rows=200).text
    text = read("g3", rows=4, train_share=0.5, repeats=2, starts=2).text
    assert "does not show that" in text
    assert finding not in text


def test_g4_weighs_the_surplus_of_weights(read):
    few_weights = read("g4", **TOO_WEAK).text
    few_rows = read("g4", rows=20, hidden_two=[10, 10]).text
    assert "do not outnumber the rows" in few_weights
    assert "a poor fit for noise-free data" in few_rows
    assert "done no harm" not in few_weights + few_rows


def test_auto_mpg_on_one_split_has_no_range(read):
    text = read("auto_mpg").text
    assert "A single split gives no range" in text
    assert "depending on the split" not in text
    assert "a change of unit alone moves it" in text


def test_servo_with_poor_networks_misses_the_thesis(read):
    text = read("servo", **TOO_WEAK, repeats=2, epochs_one=1, epochs_two=1).text
    assert "For no network does our range contain the thesis's value" in text


def test_boston_blames_raw_units_only_when_they_are_used(read):
    blind = "so the network can hardly see it"
    assert blind in read("boston", centers=20).text
    scaled = read("boston", centers=3, scale_inputs=True, spread=2.0).text
    assert "Raw units are not the cause" in scaled
    assert blind not in scaled


def test_bodyfat_needs_two_splits_to_see_movement(read):
    assert "is not to be relied on" in read("bodyfat", repeats=4).text
    text = read("bodyfat").text
    assert "we cannot tell how far σ* moves" in text
    assert "rank correlation is" not in text


@pytest.mark.usefixtures("mirror")
def test_engine_draws_no_lesson_from_poor_fits(read):
    text = read("engine", **TOO_WEAK).text
    assert "Not every fit is almost exact" in text
    assert "Every network has" not in text
    text = read("engine", hidden_two=[5, 5], epochs_two=40, starts=2).text
    assert "an almost exact fit does not settle the slopes" in text


def test_mackey_glass_is_a_polynomial_only_with_a_wide_spread(read):
    wide = read("mackey_glass", hidden_one=2).text
    assert "selection stops early" in wide
    assert "in effect a low-order polynomial" in wide
    narrow = read("mackey_glass", hidden_one=2, spread=0.3, centers=10)
    assert "not flat over the data" in narrow.text
    assert not re.search("stops early|polynomial", narrow.text)
    assert narrow.results["centres_used"] == 10


@pytest.mark.parametrize(
    ("given", "finding"),
    [
        ({}, "does come out sharper"),
        ({"epsilon": 12.0}, "do not bear that out"),
        ({"epsilon": -200.0}, "too few different outputs"),
        ({"draws": 1}, "too few different outputs"),
    ],
)
def test_the_introduction_reads_its_clouds(read_page, given, finding):
    text = read_page("introduction", **{"draws": 2000} | given).text
    findings = "does come out sharper|do not bear that out|too few different outputs"
    assert re.findall(findings, text) == [finding]


def test_background_finds_the_trade(read_page):
    found = read_page("background")
    assert "more often, but they grow wider" in found.text
    assert (
        found.results["coverage_at_lowest_epsilon"] < found.results["coverage_at_highest_epsilon"]
    )


def test_derivation_with_one_problem(read_page):
    found = read_page("derivation", problems=1)
    assert "A single random problem" in found.text
    assert found.results["largest_error_against_optimiser"] < 1e-3


def test_the_recorded_gap_is_the_one_that_the_summaries_judge(run_chapter, monkeypatch):
    scope = run_chapter("g5", **SMALL | TOO_WEAK | {"repeats": 3})
    recorded = {}
    monkeypatch.setattr(page, "results", lambda _, **values: recorded.update(values))
    exhibits.sigma("sigma", scope["sigmas"], scope["data"])
    gaps = allocations.gaps(scope["sigmas"].query("network != 'true'"), "network")
    assert recorded["gap_between_networks"] == pytest.approx(gaps["g5"])


@pytest.mark.parametrize(
    ("picked", "refined", "finding"),
    [(0.5, 0.02, "σ* closer to"), (0.02, 0.5, "σ* no closer to")],
)
def test_refining_is_told_from_the_picked_network_to_the_refined(
    monkeypatch, picked, refined, finding
):
    said = []
    monkeypatch.setattr(page, "say", said.append)
    monkeypatch.setattr(page, "table", lambda *_: None)
    r2 = pd.DataFrame([{"dataset": "g1", "network": "rbf", "centers": 5, "test": 0.9}])
    r2["thesis_test"] = 1.0
    given = {PICKED: picked, REFINED: refined}
    gaps = {reading: pd.Series({"g1": given[reading]}) for reading in both_rbfs([], seed=0)}
    exhibits.refinement(dict.fromkeys(gaps, r2), gaps)
    assert finding in said[0]
    quoted = [float(digits) / 100 for digits in re.findall(r"([\d.]+)\s%", said[0])]
    assert quoted == pytest.approx([picked, refined])


def test_a_task_is_measured_from_the_first_repeat_and_beside_later_ones():
    key = {"network": "mlp1", "input": "x"}
    sigmas = pd.DataFrame({**key, "repeat": [0, 1, 2], "sigma": [1.0, 1.25, 0.8]})
    variants = pd.DataFrame({**key, "repeat": 0, "variant": [5, 10, 20], "sigma": [0.5, 1.0, 3.0]})
    moves = allocations.changes(variants, sigmas)
    assert moves.loc[~moves["luck"], "variant"].tolist() == [5, 20]
    assert moves["change"].tolist() == pytest.approx([1.0, 2.0, 0.25, 0.25])
