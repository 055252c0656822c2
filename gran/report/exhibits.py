"""The tables and figures that the thesis's eleven experiments share, and their common results.

Each takes a record from `gran.studies.thesis.records`, and the name of the original that it stands
for, if any. A caption is one line, with a link to the chapter that explains how to read its kind.
An exhibit that a chapter does not show still gives its CSV file.
"""

from types import SimpleNamespace

import pandas as pd
from numpy.typing import ArrayLike

from gran.datasets.measured import Dataset
from gran.report import page, style, thesis_figures
from gran.report.thesis_figures import Surface
from gran.text import escaped, listed, number, per_cent

G1, AUTO_MPG = "../granularity/g1.py", "../granularity/auto_mpg.py"
IN_A_SENTENCE = {
    "mlp1": "the one-layer perceptron",
    "mlp2": "the two-layer perceptron",
    "rbf": "the RBF network",
}


def surface(name: str, g: Surface, box: ArrayLike, sample: Dataset) -> None:
    caption = f"{escaped(sample.title)}, with the first sample."
    page.figure(name, thesis_figures.surface(g, box, sample), sample.X.join(sample.y), caption)


def fit(name: str, found: SimpleNamespace, *, spread: bool = False) -> None:
    """The table of R², and with `spread` a figure of every repeat's."""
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
        f"[Median R²]({G1}#how-much-is-luck) on {_title(found)}.",
        dict.fromkeys(table.columns[1:], ".6f" if found.worst > 0.99 else ".3f"),
        headings={"network": "network"} | {column: headings[column] for column in table},
    )
    if spread:
        caption = f"[Each repeat's test R²]({AUTO_MPG}#fitting-noisy-data) on {_title(found)}."
        page.figure("spread", thesis_figures.fit_range(found.r2), rows, caption)
    else:
        page.data("spread", rows)
    if len(found.doubtful):
        which = listed(
            f"{_in_words(poor.network)} in repeat {poor.repeat + 1} (R² {number(poor.train, 4)})"
            for poor in found.doubtful.itertuples()
        )
        page.say(
            f"Training went badly for {which}. We keep every fit, since dropping one would flatter "
            "the method. More units, starts or epochs may help.",
            box="note",
        )
    test = found.summary["test"]
    page.results(
        test_r2_one_layer=(test["mlp1"], "Test R², one hidden layer"),
        test_r2_two_layers=(test["mlp2"], "Test R², two hidden layers"),
        test_r2_rbf=(test["rbf"], "Test R², RBF network"),
    )


def scatter(name: str, found: SimpleNamespace) -> None:
    close = found.worst > 0.99
    what = "Errors" if close else "Predictions"
    page.figure(
        name,
        thesis_figures.scatter(found.predictions, found.data, errors=close),
        found.predictions if found.data.republish else found.r2.query("repeat == 0"),
        f"[{what}]({AUTO_MPG}#fitting-noisy-data) on the first split of {_title(found)}.",
    )


def allocation(name: str, found: SimpleNamespace, *, gains: bool = False) -> None:
    """σ* under each network, and with `gains` a table of what it gains."""
    guide = f"{AUTO_MPG}#the-allocation-in-two-views"
    if found.to_function is not None:
        guide = f"{G1}#do-the-networks-find-the-answer"
    caption = f"[Each network's σ\\*]({guide}) on {_title(found)}."
    page.figure(name, thesis_figures.sigma(found.sigmas, found.data), found.sigmas, caption)
    for network, gap in found.gaps_of_added.items():
        page.say(f"The gap between “{network}” and the one-layer perceptron is {per_cent(gap)}.")
    page.results(per_cent, gap_between_networks=(found.gap, "Gap in σ* between networks"))
    if found.to_function is not None:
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
    if gains:
        guide = f"{AUTO_MPG}#weighing-the-cars-in-tons"
        page.table("gains", table, f"[What σ\\* gains]({guide}) on {_title(found)}.")
    else:
        page.data("gains", table)
    gain = found.gains.loc["mlp1", "equal"]
    page.results(gain_over_equal_sigma=(gain, "Gain over equal σ, one hidden layer"))


def perturbation(name: str, perturbed: pd.DataFrame) -> None:
    title = escaped(style.name(perturbed["dataset"].iloc[0]))
    caption = (
        f"[Task 1]({G1}#task-1-disturb-the-optimum) on {title}: only the control can be improved."
    )
    page.figure(name, thesis_figures.perturbation(perturbed), perturbed, caption)


def rows(name: str, found: SimpleNamespace) -> None:
    caption = f"[Task 2]({G1}#task-2-change-the-rows) on {_title(found)}: other rows."
    page.figure(name, thesis_figures.changes(found, "rows"), found.variants, caption)


def sizes(name: str, found: SimpleNamespace) -> None:
    caption = f"[Task 3]({G1}#task-3-change-the-network) on {_title(found)}: other sizes."
    page.figure(name, thesis_figures.changes(found, "sizes and spreads"), found.variants, caption)
    if unmoved := [one for one in found.networks if one not in set(found.moves["network"])]:
        page.say(
            f"There is no other size to try for {listed(map(_in_words, unmoved))}, so the figure "
            "says nothing about the effect of size there.",
            box="note",
        )


def refinement(found: SimpleNamespace, *, shown: bool = True) -> None:
    """The RBF network, picked and then refined: its R², and its gap to the one-layer perceptron."""
    rows = {}
    for reading, r2 in reversed(found.r2.items()):
        own = r2.query("network == 'rbf'").groupby("dataset", sort=False)
        medians = own[["centers", "test", "thesis_test"]].median()
        rows[reading] = medians.assign(gap=100 * found.gaps[reading])
    table = pd.concat(rows, names=["with", "data"]).swaplevel().loc[rows[reading].index]
    table.columns = ["centres used", "test R²", "test R² in the thesis", "gap in σ* (%)"]
    table = table.dropna(axis=1, how="all").rename(style.name, level="data")
    if not shown:
        page.data("refined", table)
        return
    page.table(
        "refined",
        table,
        f"[Both RBF networks]({G1}#two-ways-to-train-the-rbf-network), with their gaps to the "
        "one-layer perceptron.",
        {"centres used": "g", "test R²": ".5f", "test R² in the thesis": ".5f"},
    )


def linearisation(found: SimpleNamespace, *, shown: bool = True, limits: bool = False) -> None:
    """The true over the first-order variance as a figure, and with `limits` as a table too."""
    if shown:
        title = escaped(style.name(found.ratios["dataset"].iloc[0]))
        page.figure(
            "linearisation",
            thesis_figures.linearisation(found.ratios, found.tolerance),
            found.ratios,
            f"[Real noise against the tangent plane]({G1}#is-the-first-order-variance-right) "
            f"on {title}.",
        )
    else:
        page.data("linearisation", found.ratios)
    table = found.limits.rename(style.network, level="network")
    table = table.rename(style.name, level="distribution")
    table.columns = ["ratio at our ε", "ε at which it fails"]
    if limits:
        page.table(
            "limits",
            table,
            "The approximation fails where the ratio first leaves the band. A blank means that it "
            "stays inside over the range scanned, or starts outside, as it also does if the noise "
            "is so small that rounding swamps it.",
        )
    else:
        page.data("limits", table)
    label = "Error of the first-order variance, a share"
    page.results(per_cent, error_of_first_order_variance=(found.error, label))
    label = f"Sampled over first-order variance, {style.name(found.distribution)} noise"
    page.results(sampled_over_first_order=(found.sampled, label))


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
        "The gaps in σ\\*. For rows and sizes, we give the median of the three networks.",
        {"median test R²": ".5f"},
    )


def _title(found: SimpleNamespace) -> str:
    return escaped(found.data.title)


def _in_words(network: str) -> str:
    return IN_A_SENTENCE.get(network, f"“{network}”")
