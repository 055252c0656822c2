"""The tables and figures, with their captions, that the thesis's eleven experiments share.

Each takes the name of the original that it regenerates, and tables that the notebook computed.
They also record the results that all the experiments have in common.
"""

from collections.abc import Mapping

import pandas as pd
from numpy.typing import ArrayLike

from gran.datasets.measured import Dataset
from gran.report import page, style, thesis_figures, thesis_words
from gran.report.thesis_figures import Surface
from gran.report.thesis_words import IN_A_SENTENCE, per_cent
from gran.text import number, percent

CLOSE_TO_FUNCTION = 0.05  # the gap that the functions' summary allows between networks
OF_BARS = (
    "A grey bar is the median change from merely repeating the experiment, so a mark within its "
    "bar is a change that luck could give."
)


def surface(name: str, g: Surface, box: ArrayLike, sample: Dataset) -> None:
    caption = f"The function, with the {len(sample.y)} points of the first sample."
    page.figure(name, thesis_figures.surface(g, box, sample), sample.X.join(sample.y), caption)


def fit(name: str, summary: pd.DataFrame, r2: pd.DataFrame, doubtful: pd.DataFrame) -> None:
    table = _by_network(summary).drop(columns=["lowest", "highest"])
    table.columns = ["units", "training", "thesis, training", "test", "thesis, test", "test, as r²"]
    repeats = r2["repeat"].nunique()
    of_table = f"R², as the median of {repeats} repeats" if repeats > 1 else "R² of a single repeat"
    of_table += ". An R² of 1 is a perfect fit, and 0 is no better than predicting the mean"
    of_figure, rows = "The fit on the test rows, with a dot for each repeat.", r2
    if r2["thesis_test"].notna().any():
        of_table += (
            ". The last column is the squared correlation between predicted and observed values, "
            "which is what the thesis may have meant by R²"
        )
        of_figure += (
            " The black tick is the thesis's value, unless it printed 1. A tick among the dots is "
            "a fit that we reproduce."
        )
    else:
        table = table[["units", "training", "test"]]
        rows = r2.drop(columns=["thesis_train", "thesis_test"])
    digits = ".6f" if r2["test"].median() > 0.99 else ".3f"
    headings = {
        "network": "network",
        "units": "size",
        "training": "training R²",
        "thesis, training": "training R² in the thesis",
        "test": "test R²",
        "thesis, test": "test R² in the thesis",
        "test, as r²": "squared test correlation",
    }
    page.table(
        name,
        table,
        f"{of_table}.",
        dict.fromkeys(table.columns[1:], digits),
        headings={k: words for k, words in headings.items() if k in ("network", *table)},
    )
    page.figure("spread", thesis_figures.fit_range(r2), rows, of_figure)
    if len(doubtful):
        thesis_words.say_doubtful(doubtful)
    test = summary["test"].droplevel("dataset")
    page.say(
        f"The best fit on the test rows is that of {IN_A_SENTENCE[test.idxmax()]}, which leaves "
        f"{per_cent(1 - test.max())} of their variance unexplained. The worst leaves "
        f"{per_cent(1 - test.min())}."
    )
    page.results(
        test_r2_one_layer=test["mlp1"], test_r2_two_layers=test["mlp2"], test_r2_rbf=test["rbf"]
    )


def range_over_splits(one_layer: pd.Series, inside: pd.Series, repeats: int) -> None:
    """`inside` says, for each network, whether its range of test R² holds the thesis's value."""
    if repeats == 1:
        page.say(
            f"With one hidden layer, the test R² is {number(one_layer['test'])}. A single split "
            "gives no range in which to place the thesis's values."
        )
        return
    if inside.all():
        finding = "For every network, our range contains the thesis's value."
    elif inside.any():
        missed = thesis_words.networks(inside[~inside].index)
        finding = f"Our ranges contain {inside.sum()} of the thesis's {len(inside)} values"
        finding += f"; they miss for {missed}."
    else:
        finding = "For no network does our range contain the thesis's value."
    page.say(
        f"With one hidden layer, the test R² runs from {number(one_layer['lowest'])} to "
        f"{number(one_layer['highest'])}, depending on the split. {finding}"
    )


def scatter(name: str, predictions: pd.DataFrame, r2: pd.DataFrame, data: Dataset) -> None:
    close = r2.query("repeat == 0")["test"].min() > 0.99
    if close:
        caption = (
            "The networks' errors on the first split. Plotted against each other, predicted and "
            "observed values would all hide on the diagonal. Look for errors that grow in one "
            "part of the range, or from the upper row to the lower."
        )
    else:
        caption = (
            "Predictions on the first split. A perfect network would put every point on the "
            "diagonal. More scatter in the lower row than in the upper is a sign of overfitting."
        )
    figure = thesis_figures.scatter(predictions, data, errors=close)
    page.figure(name, figure, predictions if data.republish else r2.query("repeat == 0"), caption)


def sigma(name: str, sigmas: pd.DataFrame, data: Dataset) -> None:
    if "true" in set(sigmas["network"]):
        right = (
            "The right panel magnifies the differences, by setting each network's σ\\* against the "
            "function's own on the same rows."
        )
    else:
        right = (
            "The right panel divides it by each input's standard deviation in the data, so that "
            "inputs can be compared: those furthest left need the most care."
        )
    page.figure(
        name,
        thesis_figures.sigma(sigmas, data),
        sigmas,
        f"The left panel gives σ\\* in each input's own unit, as the thesis does. {right} Marks "
        "are medians over the repeats, and bars are ranges.",
    )
    across = sigmas.query("network != 'true'").groupby(["repeat", "input"])["sigma"]
    gap = (across.max() / across.min() - 1).groupby("repeat").max().median()
    by = f"a factor of {number(1 + gap, 2)}" if gap > 1 else per_cent(gap)
    page.say(
        "How well do the three networks agree? We take the input on which they agree least, and "
        f"compare the largest σ* with the smallest. In a typical repeat they differ by {by}."
    )
    page.results(per_cent, gap_between_networks=gap)


def against_function(gap: float) -> None:
    """`gap` is the worst network's, from the σ* of the function that it was to learn."""
    if gap <= CLOSE_TO_FUNCTION:
        page.say(
            f"The networks are within {per_cent(gap)} of the σ* that the function itself gives "
            "on the same rows."
        )
    else:
        page.say(
            "Not every network has learnt the function's slopes. The worst one misses the σ* that "
            f"the function itself gives on the same rows by {per_cent(gap)}, where we would "
            f"accept {percent(CLOSE_TO_FUNCTION)}. More units, rows or epochs may help."
        )
    page.results(per_cent, gap_to_function=gap)


def gains(factors: pd.DataFrame) -> None:
    table = _by_network(factors)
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
    page.results(gain_over_equal_sigma=factors["equal"].droplevel("dataset")["mlp1"])


def perturbation(name: str, perturbed: pd.DataFrame) -> None:
    page.figure(
        name,
        thesis_figures.perturbation(perturbed),
        perturbed,
        "Task 1. Each σ is multiplied by a random factor between $1 - d$ and $1 + d$, starting "
        "from σ\\* or from a *control* that is not optimal. On the left, both follow "
        "$1 + d^2/3$ by algebra, for any network, so that panel is no evidence. On the right the "
        "draws are put back on the budget, and a curve below 1 means that its starting point can "
        "be improved. That depends on the start alone, so the three networks give the same curves.",
    )
    lowest = perturbed.query("kind == 'budget kept'").groupby("start")["least"].min()
    beaten = lowest < 1 - 1e-9  # by more than rounding
    if beaten["optimum"]:
        finding = "So a draw beats σ*, which cannot then be the minimum."
    elif beaten["control"]:
        finding = "So this test tells the two starts apart: no draw beats σ*, as the theory says."
    else:
        finding = "No draw beats even the control, so this is no evidence of a minimum."
    page.say(
        f"With the budget kept, the best draw around σ* has {number(lowest['optimum'])} times the "
        f"undisturbed objective, and the best around the control {number(lowest['control'])} "
        f"times. {finding}"
    )


def rows(name: str, by_rows: pd.DataFrame, moves: pd.DataFrame, data: Dataset) -> None:
    page.figure(
        name,
        thesis_figures.changes(moves, list(IN_A_SENTENCE), data, "rows"),
        by_rows,
        "Task 2. How far σ\\* moves when the first repeat's slopes are averaged over its test "
        f"rows, or over a random combination of all rows, instead of its training rows. {OF_BARS}",
    )
    thesis_words.say_moves("another choice of rows", moves)


def sizes(name: str, by_size: pd.DataFrame, moves: pd.DataFrame, data: Dataset) -> None:
    page.figure(
        name,
        thesis_figures.changes(moves, list(IN_A_SENTENCE), data, "sizes and spreads"),
        by_size,
        "Task 3. How far σ\\* moves when the first repeat's networks are trained again with other "
        f"numbers of units or, for the RBF network, with wider or narrower units. {OF_BARS}",
    )
    variants = by_size.groupby("network", sort=False)["variant"].nunique()
    if (variants == 1).all():
        page.say("Each network was tried at one size only. It takes more factors to compare sizes.")
        return
    thesis_words.say_moves("another size or spread", moves)
    if (variants == 1).any():
        unchanged = thesis_words.networks(variants[variants == 1].index)
        page.say(
            f"For {unchanged}, every factor rounds to the same size. That counts as no movement, "
            "so the effect of size may be understated.",
            box="note",
        )


def refinement(r2: Mapping[str, pd.DataFrame], gaps: Mapping[str, pd.Series]) -> None:
    """The RBF network under each reading: its R², and its gap to the one-layer perceptron.

    The readings come as `both_rbfs` orders them, with the refined one first.
    """
    rows = {}
    for reading in reversed(list(r2)):
        own = r2[reading].query("network == 'rbf'").groupby("dataset", sort=False)
        rows[reading] = own[["centers", "test", "thesis_test"]].median().assign(gap=gaps[reading])
    table = pd.concat(rows, names=["with", "data"]).swaplevel().loc[rows[reading].index]
    table.columns = ["centres used", "test R²", "test R² in the thesis", "gap in σ* (%)"]
    table["gap in σ* (%)"] *= 100
    if table["test R² in the thesis"].isna().all():
        del table["test R² in the thesis"]
    page.table(
        "refined",
        table.rename(style.name, level="data"),
        "The RBF network trained in both ways, as medians over the repeats. The *gap* says how far "
        "its σ\\* is from the one-layer perceptron's, for the input where they differ most.",
        {"centres used": "g", "test R²": ".5f", "test R² in the thesis": ".5f"},
    )
    refined, picked = gaps.values()
    if len(picked) == 1:
        way = "closer to" if refined.item() < picked.item() else "no closer to"
        page.say(
            f"Refining brings the RBF network's σ* {way} the perceptron's: the gap goes from "
            f"{per_cent(picked.item())} to {per_cent(refined.item())}."
        )


def sampled(ratio: float, distribution: str) -> None:
    page.say(
        f"As a rough check, we pass {distribution} noise through the first one-layer perceptron. "
        f"The variance that comes out is {number(ratio)} times the first-order one, and some of "
        "any difference is sampling error. The plot below passes the same draws through each "
        "network and through its tangent plane, so that this error largely cancels."
    )


def linearisation(ratios: pd.DataFrame, limits: pd.DataFrame, tolerance: float) -> None:
    page.figure(
        "linearisation",
        thesis_figures.linearisation(ratios, tolerance),
        ratios,
        "The output variance when real noise passes through the networks, over the first-order "
        "variance, for three distributions of the noise. Inside the grey band the approximation "
        f"is good to {percent(tolerance)}. The vertical line is this chapter's ε; to its right the "
        "noise grows, until it leaves the data and the networks extrapolate.",
    )
    table = _by_network(limits).rename(style.name, level="distribution")
    table = table.rename(columns={"ratio": "ratio at our ε", "fails_at": "ε at which it fails"})
    page.table(
        "limits",
        table,
        "The same in numbers. The approximation fails where the ratio first leaves the band. "
        "A blank means that it stays inside over the range scanned, or starts outside.",
    )
    errors = (limits["ratio"] - 1).abs()
    page.say(thesis_words.first_order_finding(errors, ratios, tolerance))
    if (fails_at := limits["fails_at"].dropna()).size:
        _, network, distribution = fails_at.idxmin()
        page.say(
            f"The first curve to leave the band is that of {IN_A_SENTENCE[network]} under "
            f"{style.name(distribution)} noise, at ε = {number(fails_at.min(), 2)}."
        )
    page.results(per_cent, error_of_first_order_variance=errors.max())


def widest_granule(widest: pd.Series) -> None:
    page.say(
        f"Relative to its input, the largest σ* of any network is that of {widest['input']}, at "
        f"{per_cent(widest['relative'])} of that input's standard deviation in the data."
    )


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


def _by_network(table: pd.DataFrame) -> pd.DataFrame:
    return table.droplevel("dataset").rename(style.name, level="network")
