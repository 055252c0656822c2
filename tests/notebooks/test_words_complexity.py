"""The words of Part II follow its numbers."""

import re

import pandas as pd
import pytest

from gran import InputError
from gran.report.verdicts import FAILS, HOLDS
from gran.studies.paper import summary
from gran.studies.paper.phrases import some_of
from gran.studies.paper.resampling import by_source

# No network takes a step, so accuracies are luck, and the same on any processor.
UNTRAINED = {"min_gradient": 1000.0, "seeds": 1, "resamples": 40}


def says(page, sentence, *, not_this):
    assert sentence in page.text
    assert not_this not in page.text
    assert not re.search(r"\b(nan|inf|n/a)\b", page.text)


@pytest.mark.parametrize(
    ("count", "total", "words"),
    [
        (0, 1, "no set"),
        (1, 1, "the one set"),
        (0, 2, "neither set"),
        (2, 2, "both sets"),
        (0, 6, "none of the 6 sets"),
        (1, 6, "1 of the 6 sets"),
        (6, 6, "all 6 sets"),
    ],
)
def test_a_count_reads_as_english(count, total, words):
    assert some_of(count, total, "set") == words


def test_a_few_points_do_not_rank_the_patterns(read_page):
    ranked, too_few = "The longer boundary has more", "too few to show"
    says(read_page("question"), ranked, not_this=too_few)
    says(read_page("question", rows=8), too_few, not_this=ranked)


def test_one_interval_has_no_cuts(read_page):
    page = read_page("discretisation", n_bins=1)
    assert "| equal width | none | 768 |" in page.text
    assert page.results["fullest_interval_equal_width"] == 1


def test_gc_is_a_poor_guide_on_small_truth_tables(read_page):
    good, poor = "GC tells how well", "too loosely for GC to be a good guide"
    page = read_page("boolean", bits=8, functions=10, hidden=1)
    says(page, good, not_this=poor)
    assert page.verdicts["paper-boolean"] == HOLDS
    page = read_page("boolean", bits=5, functions=60)
    says(page, poor, not_this=good)
    assert page.verdicts["paper-boolean"] == FAILS


def test_the_range_and_the_imbalance_are_judged_on_the_problems_that_ran(read_page):
    one_range, either = "only if one range serves", "cannot tell the two ranges apart"
    page = read_page("problems", names=["f1"])
    says(page, either, not_this=one_range)
    says(page, "No problem of this run has a minority class", not_this="hormone levels")
    page = read_page("problems", names=["f10", "f18"])
    says(page, one_range, not_this=either)
    says(page, "A likelier cause", not_this="No problem of this run")


def test_the_smallest_sweep_makes_sense(read_page):
    page = read_page("sweep", names=["f12"], sizes=[1], seeds=1, max_epochs=1, sample_size=1)
    says(page, "With one seed there is nothing to combine", not_this="changes the best size")
    says(page, "no networks of 1 unit to compare", not_this="repeated exactly")
    assert "does not describe this run's trainings" in page.text


def test_untrained_networks_lie_on_no_line(read_page):
    line, no_line = "the line is more than noise:", "does not show that accuracy falls"
    given = {"names": ["f1", "f3", *(f"f{k}" for k in range(7, 15))], "sizes": [4], "seeds": 1}
    page = read_page("results", **given)
    says(page, line, not_this=no_line)
    says(page, "This run tried one size", not_this="From its worst size to its best")
    assert page.results["r"] < -0.9
    says(read_page("results", **given | UNTRAINED), no_line, not_this=line)


def test_gc_does_not_forecast_untrained_networks(read_page):
    better, unshown = "better than both plain guesses", "does not show that GC beats"
    says(read_page("trust"), better, not_this=unshown)
    page = read_page("trust", sizes=[2], **UNTRAINED)
    says(page, unshown, not_this=better)
    assert page.results["error_of_gc"] > page.results["error_of_mean"]


def test_a_falling_size_is_not_put_down_to_ties(read_page):
    page = read_page("ties", rows=20, seed=5, sizes=[2, 4, 8, 30], **UNTRAINED)
    assert page.verdicts["paper-larger-networks"] == FAILS
    says(page, "Figure 2 is not positive", not_this="than ties and luck")
    says(page, "no faster than the ties", not_this="does not prove that there is no effect")
    says(page, "can miss even a real need", not_this="finds a need for units")


def test_two_problems_give_no_interval_and_no_power(read_page):
    page = read_page("ties", names=["f7", "f12"], rows=20, **UNTRAINED)
    says(page, "too few sources for an interval, so", not_this="false alarm")
    says(page, "cannot show an outlier", not_this="would turn up in")


def test_the_contest_of_sizes_can_be_won_or_left_open(read_page):
    won, unshown = "So in this run GC chooses sizes better", "does not show that GC chooses"
    given = {"names": ["f1", "f3", "f11"], "rows": 20, **UNTRAINED}
    says(read_page("size_rule", **given), won, not_this=unshown)
    page = read_page("size_rule", tolerances=[100.0], **given)
    says(page, unshown, not_this=won)
    says(page, "may be unable to reward knowledge", not_this="there is something to find")


def test_one_table_cannot_show_that_gc_travels(read_page):
    page = read_page("advice_trial", most=1)
    assert "cannot show that the paper's line" in page.text
    assert "cannot rank the predictors" in page.text
    assert not re.search("line works elsewhere|within noise|correlates with", page.text)


@pytest.mark.parametrize(
    ("chapter", "given", "message"),
    [
        ("ties", {"sizes": [4]}, "name more sizes"),
        ("size_rule", {"sizes": [4]}, "name more sizes"),
        ("sweep", {"names": ["f12"], "folds": 300}, "too few for 300 folds"),
        ("trust", {"sizes": [2], **UNTRAINED, "resamples": 1}, "20 resamples or more"),
    ],
)
def test_a_senseless_setting_is_refused(read_page, chapter, given, message):
    with pytest.raises(InputError, match=message):
        read_page(chapter, **given)


def test_a_resample_with_one_gc_is_drawn_again():
    table = pd.DataFrame({"family": list("abc"), "gc": [0.1, 0.1, 0.3], "y": [0.9, 0.8, 0.7]})
    slope = by_source(
        table, lambda c: summary.fit_line(c["gc"], c["y"]).slope, resamples=50, seed=0
    )
    assert slope["high"] < 0
