"""Part I's experiments under other parameters: their numbers, and the guards on their findings."""

import re

import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.linear_model import LinearRegression

import gran
from gran.report import charts, style, thesis_figures
from gran.studies.thesis import allocations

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
        assert not re.search(r"\bnan\b|n/a", found.text)
        assert found.results.keys() >= SHARED_RESULTS
        assert not found.results.keys() & chapters[name].values().keys()
        return found

    return read


def withheld(found, subject):
    return any(subject in finding for finding in found.unfit)


@pytest.mark.parametrize(
    ("name", "subject"),
    [("g1", "by hand"), ("g2", "By hand"), ("g3", "estimate"), ("g4", "weights"), ("g5", "guess")],
)
def test_weak_networks_miss_the_function(read, name, subject):
    found = read(name, **TOO_WEAK)
    assert found.results["gap_to_function"] > 0.2
    assert withheld(found, subject)


def test_good_networks_find_the_function(read):
    found = read("g2", hidden_two=[5, 5], epochs_one=100, epochs_two=100, starts=2, rows=200)
    assert found.results["gap_to_function"] < 0.05
    assert found.results["error_of_first_order_variance"] < 0.01
    assert withheld(found, "sizes")  # one factor compares none


def test_no_draw_on_the_budget_beats_the_optimum_of_any_network(read):
    assert "no draw beats" in read("g1", **TOO_WEAK).text


@pytest.mark.parametrize("split", [{"rows": 1}, {"train_share": 0.9999}])
def test_g1_refuses_an_empty_split(read, split):
    with pytest.raises(gran.InputError, match="fewer than two rows"):
        read("g1", **split)


@pytest.mark.parametrize("epsilon", [20.0, -100.0], ids=["wide", "lost in rounding"])
def test_extreme_granules_break_the_first_order_variance(read, epsilon):
    found = read("g1", epsilon=epsilon, distribution="laplace", rows=100)
    assert found.results["error_of_first_order_variance"] > 0.1
    assert withheld(found, "tangent plane")


def test_a_network_with_no_other_size_is_pointed_out(read):
    text = read("g2", hidden_one=1, hidden_two=[5, 5], factors=[0.7, 1.0], rows=200).text
    (note,) = re.findall(r"Note.*no other size.*", text)
    assert re.findall("one-layer|two-layer|RBF", note) == ["one-layer"]


def test_a_change_of_unit_moves_weight_down_the_ranking(read):
    results = read("auto_mpg").results
    assert results["rank_in_pounds"] < results["rank_in_tons"]


@pytest.mark.parametrize(
    ("name", "subject", "fits", "does_not"),
    [
        ("boston", "hardly see", {"centers": 20}, {"centers": 3, "scale_inputs": True}),
        ("bodyfat", "relied on", {"repeats": 4}, {}),
        ("servo", "reaches far", {"epsilon": 2.0}, {"epsilon": -20.0}),
        ("mackey_glass", "polynomial", {"hidden_one": 2}, {"spread": 0.3, "centers": 10}),
    ],
)
def test_a_finding_follows_its_cause(read, name, subject, fits, does_not):
    assert subject in read(name, **fits).text
    assert withheld(read(name, **does_not), subject)


@pytest.mark.usefixtures("mirror")
def test_engine_draws_no_lesson_from_poor_fits(read):
    assert withheld(read("engine", **TOO_WEAK), "almost exact")
    assert not withheld(read("engine", hidden_two=[5, 5], epochs_two=40, starts=2), "almost exact")


def test_the_recorded_gap_is_the_one_that_the_summaries_judge(run_chapter):
    found = run_chapter("g5", **SMALL | TOO_WEAK | {"repeats": 3})["found"].allocation
    sigma = allocations.by_input(found.sigmas).groupby("repeat")
    assert found.gap == pytest.approx((sigma.max() / sigma.min()).max(axis=1).median() - 1)


def test_the_refinement_table_gives_each_reading_its_own_gap(read, run_chapter):
    text = read("experiment", dataset="servo").text
    in_table = dict(re.findall(r"\| Servo \| (.+?) \|.* (\S+) \|", text))
    for reading, gap in run_chapter("servo", **SMALL)["found"].readings.gaps.items():
        assert float(in_table[reading]) == pytest.approx(100 * gap.item(), rel=0.01)


def test_many_series_all_look_different():
    table = pd.DataFrame({"row": "f1", "series": range(20), "value": 1.0})
    (legend,) = charts.dot_chart(table, {"value": "GC"}, "row", "series").legends
    colours, marks = zip(
        *((x.get_color(), x.get_marker()) for x in legend.get_lines()), strict=True
    )
    assert len(set(colours)) == 8
    assert len(set(zip(colours, marks, strict=True))) == 20


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_regressors_added_to_g1_stand_beside_the_three(run_chapter):
    added = {"_$x^$ <b>": GaussianProcessRegressor(), "keep_servo": LinearRegression()}
    small = SMALL | {"rows": 200, "factors": [0.7]}
    scope = run_chapter("g1", {"networks": lambda three: three | added}, **small)
    found = scope["found"]
    assert scope["same"]
    assert scope["verdicts"] == run_chapter("g1", **small)["verdicts"]
    assert found.allocation.gaps_to_function["_$x^$ <b>"] < 0.05

    figure = thesis_figures.sigma(found.allocation.sigmas, found.fit.data)
    figure.draw_without_rendering()  # it would fail on the name, if that were taken for a formula
    (legend,) = figure.legends
    labels = [text.get_text().strip() for text in legend.get_texts()]
    assert labels[3:] == [r"_\$x^\$ <b>", "keep_servo", style.name("true")]
    assert len({line.get_color() for line in legend.get_lines()}) == 6
    drawn = thesis_figures.scatter(found.fit.predictions, found.fit.data, errors=False)
    assert sum(axes.get_visible() for axes in drawn.axes) == 10
    for drawn, series in (
        (thesis_figures.changes(found.rows, "rows"), 5),
        (thesis_figures.linearisation(found.noise.ratios, 0.1), 5 + 3),  # and the kinds of noise
    ):
        drawn.draw_without_rendering()
        assert len(drawn.legends[0].get_texts()) == series


def test_two_inputs_share_a_mark_and_the_tasks_share_an_axis(run_chapter):
    found = run_chapter("g2", **SMALL | {"rows": 100, "repeats": 2})["found"]
    (rows,), (sizes,) = (thesis_figures.changes(one, "").axes for one in (found.rows, found.sizes))
    marks = [x for line in rows.lines if line.get_linestyle() == "None" for x in line.get_xdata()]
    assert len(marks) == 3 * 3  # for each network: test rows, combined rows and a new repeat
    assert max(marks) >= 100 * found.rows.largest.max()
    assert rows.get_xscale() == "log"
    assert rows.get_xlim() == sizes.get_xlim()


def test_coverage_grows_with_the_budget(read_page):
    results = read_page("background").results
    assert results["coverage_at_lowest_epsilon"] < results["coverage_at_highest_epsilon"]


def test_derivation_with_one_problem(read_page):
    assert read_page("derivation", problems=1).results["largest_error_against_optimiser"] < 1e-3
