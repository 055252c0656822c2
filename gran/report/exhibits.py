"""The tables and figures that the thesis's eleven experiments share, and their common results.

Each takes the name of the original that it stands for, and a record from
`gran.studies.thesis.records`. Its sentences report numbers; the chapter says what they mean.
"""

from types import SimpleNamespace

import pandas as pd
from numpy.typing import ArrayLike

from gran.datasets.measured import Dataset
from gran.report import page, style, thesis_figures
from gran.report.thesis_figures import Surface
from gran.text import listed, number, per_cent, percent

IN_A_SENTENCE = {
    "mlp1": "the one-layer perceptron",
    "mlp2": "the two-layer perceptron",
    "rbf": "the RBF network",
}
OF_BARS = (
    "A grey bar is the median change from merely repeating the experiment, so a mark within its "
    "bar is a change that luck could give."
)


def surface(name: str, g: Surface, box: ArrayLike, sample: Dataset) -> None:
    caption = f"The function, with the {len(sample.y)} points of the first sample."
    page.figure(name, thesis_figures.surface(g, box, sample), sample.X.join(sample.y), caption)


def fit(name: str, found: SimpleNamespace) -> None:
    table = found.summary.drop(columns=["lowest", "highest"]).rename(style.network)
    headings = {
        "units": "size",
        "training": "training R²",
        "thesis, training": "training R² in the thesis",
        "test": "test R²",
        "thesis, test": "test R² in the thesis",
        "test, as r²": "squared test correlation",
    }
    table.columns = list(headings)
    rows = found.r2
    if rows["thesis_test"].isna().all():
        table = table[["units", "training", "test"]]
        rows = rows.drop(columns=["thesis_train", "thesis_test"])
    page.table(
        name,
        table,
        "R², as the median over the repeats. An R² of 1 is a perfect fit, and 0 is no better than "
        "predicting the mean. Where the thesis gives values, we add the squared correlation "
        "between predicted and observed values, which is what it may have meant by R².",
        dict.fromkeys(table.columns[1:], ".6f" if found.worst > 0.99 else ".3f"),
        headings={"network": "network"} | {column: headings[column] for column in table},
    )
    page.figure(
        "spread",
        thesis_figures.fit_range(found.r2),
        rows,
        "The fit on the test rows, with a dot for each repeat. Where the thesis gives a value "
        "below 1, a black tick marks it. A tick among the dots is a fit that we reproduce.",
    )
    if len(found.doubtful):
        which = listed(
            f"repeat {poor.repeat + 1} of {_in_words(poor.network)} (R² {number(poor.train, 4)})"
            for poor in found.doubtful.itertuples()
        )
        page.say(
            f"The fit on the training rows is poor, or far worse than usual, in {which}. We drop "
            "no fit, since that would flatter the method. More units, starts or epochs may help.",
            box="note",
        )
    test = found.summary["test"]
    page.results(
        test_r2_one_layer=(test["mlp1"], "Test R², one hidden layer"),
        test_r2_two_layers=(test["mlp2"], "Test R², two hidden layers"),
        test_r2_rbf=(test["rbf"], "Test R², RBF network"),
    )


def range_over_splits(found: SimpleNamespace) -> None:
    one_layer = found.summary.loc["mlp1"]
    page.say(
        f"With one hidden layer, the lowest test R² of any split is {number(one_layer['lowest'])} "
        f"and the highest is {number(one_layer['highest'])}. The thesis's score lies within our "
        f"range for {listed(map(_in_words, found.reproduced))}."
    )


def scatter(name: str, found: SimpleNamespace) -> None:
    page.figure(
        name,
        thesis_figures.scatter(found.predictions, found.data, errors=found.worst > 0.99),
        found.predictions if found.data.republish else found.r2.query("repeat == 0"),
        "Predictions on the first split, or their errors if the fit is too close to show them "
        "otherwise. A perfect network would put every point on the grey line. Look for errors "
        "that grow in one part of the range, or on the test rows, which is a sign of overfitting.",
    )


def allocation(name: str, found: SimpleNamespace) -> None:
    """σ*, how well the networks agree on it, and what it gains."""
    page.figure(
        name,
        thesis_figures.sigma(found.sigmas, found.data),
        found.sigmas,
        "Marks are medians over the repeats, and bars are ranges. The left panel gives σ\\* in "
        "each input's own unit, as the thesis does. For a known function, the right panel sets it "
        "against the function's own σ\\* on the same rows. For measured data, it divides by each "
        "input's standard deviation, and the inputs furthest left need the most care.",
    )
    page.say(
        "How well do the thesis's three networks agree? We take the input on which they agree "
        f"least. In a typical repeat, its largest σ* exceeds its smallest by {per_cent(found.gap)}."
    )
    for network, gap in found.gaps_of_added.items():
        page.say(
            f"By the same measure, “{network}” is {per_cent(gap)} from the one-layer perceptron."
        )
    page.results(per_cent, gap_between_networks=(found.gap, "Gap in σ* between networks"))
    if found.to_function is not None:
        page.say(
            f"The thesis's three are within {per_cent(found.to_function)} of the σ* that the "
            "function itself gives on the same rows."
        )
        label = "Gap to the function's σ*"
        page.results(per_cent, gap_to_function=(found.to_function, label))
    for network in found.rough:
        page.say(
            f"The predictions of “{network}” change in steps, so it has no useful derivative. Its "
            "slopes are taken across about one standard deviation of each input. That makes its "
            "σ* only a rough guide, and the first-order variance does not apply to it.",
            box="warning",
        )
    table = found.gains.rename(style.network)
    table.columns = ["gain over equal σ", "gain over σ ∝ standard deviation"]
    page.table(
        "gains",
        table,
        "The *gain* is the factor by which σ\\* lowers the output variance, against a plain "
        "allocation of the same budget. One plain allocation gives all inputs the same σ, and "
        "the other follows each input's standard deviation in the data. Each gain is scored with "
        "the slopes that produced σ\\*, so it cannot fall below 1, and another network may "
        "see less.",
    )
    gain = found.gains.loc["mlp1", "equal"]
    page.results(gain_over_equal_sigma=(gain, "Gain over equal σ, one hidden layer"))


def perturbation(name: str, perturbed: pd.DataFrame) -> None:
    page.figure(
        name,
        thesis_figures.perturbation(perturbed),
        perturbed,
        "Task 1. Each σ is multiplied by a random factor between $1 - d$ and $1 + d$, starting "
        "from σ\\* or from a *control* that is not optimal. On the left, both follow "
        "$1 + d^2/3$ by algebra, for any network, so that panel is no evidence. On the right the "
        "draws are put back on the budget, and a curve below 1 means that its starting point can "
        "be improved. That depends on the start alone, so all networks give the same curves.",
    )
    lowest = perturbed.query("kind == 'budget kept'").groupby("start")["least"].min()
    page.finding(
        "With the budget kept, no draw beats σ*, as the theory says. The best draw around the "
        f"control has {number(lowest['control'])} times its undisturbed objective, so this test "
        "tells the two starts apart.",
        holds=lowest["control"] < 1 - 1e-9 < lowest["optimum"],  # by more than rounding
    )


def rows(name: str, found: SimpleNamespace) -> None:
    page.figure(
        name,
        thesis_figures.changes(found, "rows"),
        found.variants,
        "Task 2. How far σ\\* moves when the first repeat's slopes are averaged over its test "
        f"rows, or over a random combination of all rows, instead of its training rows. {OF_BARS}",
    )
    _say_moves("another choice of rows", found)
    if pd.notna(found.luck):
        page.say(
            "Merely repeating the experiment, with other rows and another random start, moves σ* "
            f"by a median of {per_cent(found.luck)}."
        )


def sizes(name: str, found: SimpleNamespace) -> None:
    page.figure(
        name,
        thesis_figures.changes(found, "sizes and spreads"),
        found.variants,
        "Task 3. How far σ\\* moves when the first repeat's networks are trained again with other "
        f"numbers of units or, for the RBF network, with wider or narrower units. {OF_BARS}",
    )
    _say_moves("another size or spread", found)
    if unmoved := [one for one in found.networks if one not in set(found.moves["network"])]:
        page.say(
            f"There is no other size to try for {listed(map(_in_words, unmoved))}, so the figure "
            "says nothing about the effect of size there.",
            box="note",
        )


def refinement(found: SimpleNamespace) -> None:
    """The RBF network, picked and then refined: its R², and its gap to the one-layer perceptron."""
    rows = {}
    for reading, r2 in reversed(found.r2.items()):
        own = r2.query("network == 'rbf'").groupby("dataset", sort=False)
        medians = own[["centers", "test", "thesis_test"]].median()
        rows[reading] = medians.assign(gap=100 * found.gaps[reading])
    table = pd.concat(rows, names=["with", "data"]).swaplevel().loc[rows[reading].index]
    table.columns = ["centres used", "test R²", "test R² in the thesis", "gap in σ* (%)"]
    page.table(
        "refined",
        table.dropna(axis=1, how="all").rename(style.name, level="data"),
        "The RBF network trained in both ways, as medians over the repeats. The *gap* says how far "
        "its σ\\* is from the one-layer perceptron's, for the input where they differ most. See "
        "whether refining, in the second row of a pair, closes it.",
        {"centres used": "g", "test R²": ".5f", "test R² in the thesis": ".5f"},
    )


def linearisation(found: SimpleNamespace) -> None:
    page.say(
        f"As a rough check, we pass {style.name(found.distribution)} noise through the first "
        f"one-layer perceptron. The variance that comes out is {number(found.sampled)} times the "
        "first-order one, and some of any difference is sampling error. The plot below passes the "
        "same draws through each network and through its tangent plane, so that this error "
        "largely cancels."
    )
    page.figure(
        "linearisation",
        thesis_figures.linearisation(found.ratios, found.tolerance),
        found.ratios,
        "The output variance when real noise passes through the networks, over the first-order "
        "variance, for three distributions of the noise. Inside the grey band the approximation "
        f"is good to {percent(found.tolerance)}. The vertical line is this run's ε; to its right "
        "the noise grows, until it leaves the data and the networks extrapolate.",
    )
    table = found.limits.rename(style.network, level="network")
    table.columns = ["ratio at our ε", "ε at which it fails"]
    page.table(
        "limits",
        table.rename(style.name, level="distribution"),
        "The same in numbers. The approximation fails where the ratio first leaves the band. "
        "A blank means that it stays inside over the range scanned, or starts outside, as it also "
        "does if the noise is so small that rounding swamps it.",
    )
    page.say(
        "At this run's ε, the sampled variance of the thesis's three networks differs from the "
        f"first-order one by {per_cent(found.error)} at most."
    )
    label = "Error of the first-order variance, a share"
    page.results(per_cent, error_of_first_order_variance=(found.error, label))


def disagreement(gaps: pd.DataFrame) -> None:
    table = gaps.rename(style.name).rename_axis("data")
    table[["architecture", "rows", "size"]] *= 100
    table.columns = [
        "median test R²",
        "gap between architectures (%)",
        "gap between sets of rows (%)",
        "gap between sizes (%)",
    ]
    page.table(
        "gaps",
        table,
        "How far the worst input's σ\\* moves with each kind of change. For rows and sizes, we "
        "give the median of the three networks' gaps.",
        {"median test R²": ".5f"},
    )


def _say_moves(change: str, found: SimpleNamespace) -> None:
    if len(found.largest):
        page.say(
            f"In the thesis's three networks, {change} moves σ* by a median of "
            f"{per_cent(found.move)}. The largest move is {per_cent(found.largest.max())}, in "
            f"{_in_words(found.largest.idxmax())}."
        )


def _in_words(network: str) -> str:
    return IN_A_SENTENCE.get(network, f"“{network}”")
