# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, effort: 0.02, draws: 8, factors: [0.7, 1.0]}
#     after: [auto_mpg, boston, bodyfat, servo, engine, mackey_glass]
# ---

# %% [markdown]
# # What the six data sets show
#
# Section 4.2 of the thesis (Akhoundi, 2014) draws its conclusions about the optimal standard
# deviations σ\* from six data sets. It says that better fits give steadier allocations, that the
# extremes of each ranking survive a change of architecture, and that RBF networks share σ more
# evenly. This chapter tests those conclusions, and asks what the optimum gains over a plain
# allocation.

# %% tags=["hide-input"]
from math import ceil

import numpy as np

from gran.parameters import Count, Draws, Names, Positive, Positives, Seed
from gran.report import charts, exhibits, page, style
from gran.report.verdicts import judge
from gran.studies.thesis import allocations, linearisation, scores, settings
from gran.studies.thesis.fits import fit_networks
from gran.text import number, percent

# %% tags=["parameters"]
datasets: Names = [
    "auto_mpg",
    "boston",
    "bodyfat",
    "servo",
    "engine",
    "mackey_glass",
]  # each with the settings of its chapter
repeats: Count = 10  # splits of each
effort: Positive = 1.0  # multiplies the most epochs
factors: Positives = [0.7, 1.0, 1.4]  # of sizes and spread, in task 3
draws: Draws = 100  # Monte Carlo draws for each row
seed: Seed = 0  # seeds splits, starts and noise

# %% [markdown]
# ## The experiments
#
# Each data set takes its settings from its own chapter, and goes through the steps of [the chapter
# on g1](g1.py).

# %%
experiments, missing = settings.experiments(datasets, effort)
page.say(*missing, box="warning")
fits = fit_networks(*experiments, repeats=repeats, seed=seed)

r2 = scores.r_squared(fits)
sigmas = allocations.sigmas(fits)
by_rows = allocations.by_rows(fits, seed=seed)
by_size = allocations.by_size(fits, factors=factors)
ratios = linearisation.variance_ratios(fits, draws=draws, seed=seed, scan=False)

# %% [markdown]
# ## The budgets
#
# The thesis picks a budget ε for each set without saying how. Since ε is a sum of logarithms of
# quantities in different units, its size means little until it is set against the data.

# %%
one_layer = sigmas.query("network == 'mlp1'")
relative = one_layer.groupby(["dataset", "input"])["relative"].median()
budgets = relative.groupby("dataset").agg(["size", "min", "max"])
budgets.insert(0, "ε", {one.dataset: one.epsilon for one in experiments})

# %% tags=["hide-input"]
table = budgets.loc[one_layer["dataset"].unique()].rename(style.name)
table.columns = ["ε", "inputs", "least σ*/spread", "most σ*/spread"]
page.table(
    "thesis-table-4-6",
    table.rename_axis("data set"),
    "The thesis's ε, and how large it makes the median granules of one hidden "
    "layer beside each input's standard deviation (its spread).",
    {"ε": "g"},
)

# %% [markdown]
# The larger the granules, the less the tangent plane can be trusted to give their effect.

# %%
error = (
    abs(ratios["ratio"] - 1).groupby([ratios["dataset"], ratios["network"]]).max()
)
page.claim(
    "thesis-real-linearisation",
    statement="The first-order variance can stand in for the true one, on the "
    "real data sets.",
    where="(3.3), assumed throughout",
    criterion="At the thesis's ε, on 100 rows of the first repeat, each "
    "network's Monte Carlo variance is within 10 % of it for all three "
    "distributions.",
    verdict=judge(
        error <= 0.1, f"The largest error is {percent(error.max(), 1)}"
    ),
)

# %% [markdown]
# ## The published fits, in the range over splits

# %% tags=["hide-input"]
offsets = r2.assign(
    offset=r2["test"] - r2["thesis_test"], data_set=r2["dataset"].map(style.name)
)
page.figure(
    "fit",
    charts.dot_chart(
        offsets,
        {"offset": "our test R² − the thesis's"},
        "data_set",
        "network",
        mark=0,
    ),
    r2,
    "Medians and ranges over the splits. Where a bar crosses the dashed line, "
    "the published value is one that a split could give.",
)

# %%
summary = scores.summary(r2).dropna(subset="thesis_test")
below = summary["thesis_test"] < summary["lowest"] - 0.001
above = summary["thesis_test"] > summary["highest"] + 0.001
page.claim(
    "thesis-real-fit",
    statement="The tabulated test R² are ones that a random split could give.",
    where="Tables 4.7 to 4.12",
    criterion="For each set and network, the published test R² lies in our "
    "range over splits, widened by 0.001.",
    verdict=judge(
        ~below & ~above,
        f"Below our range: {below.sum()}; above it: {above.sum()}",
    ),
)

# %% [markdown]
# ## How far the allocations differ
#
# As [for the functions](synthetic_summary.py), the *gap* is the largest ratio between two values of
# σ\* for one input, less 1, as a median over the splits. A gap of 1 is a factor of two.

# %%
gaps = allocations.disagreement(r2, sigmas, by_rows, by_size)
factor = 1 + gaps["architecture"].rename(style.name)

# %% tags=["hide-input"]
exhibits.disagreement(gaps)
page.say(
    "Between architectures, the worst input's σ* differs by a factor of "
    f"{number(factor.min())} on {factor.idxmin()}, which is the least, and of "
    f"{number(factor.max())} on {factor.idxmax()}, which is the most."
)

# %% [markdown]
# A network can predict well with slopes that are wrong. Where inputs move together, as body
# measurements do, many combinations of slopes fit the same rows, and each gives another σ\*. The
# thesis expects the trouble to fade as the fit improves. A dagger marks a criterion that was
# written after the results were known.

# %%
close = gaps["architecture"].filter(["engine", "mackey_glass"])
page.claim(
    "thesis-close-fits-agree",
    statement="On Engine and Mackey-Glass, the three networks give almost the "
    "same σ*.",
    where="section 4.2 E and F",
    criterion="† For each of the two, the gap across the networks is at most 10 "
    "%.",
    verdict=judge(close <= 0.1, f"The gap is {style.each(close.map(percent))}"),
)

trend = gaps.corr("spearman")["r2"].drop("r2").dropna()
page.claim(
    "thesis-better-fit-agrees",
    statement="The closer R² is to 1, the less σ* depends on architecture, rows "
    "and size.",
    where="close of section 4.2",
    criterion="For each of the three, the rank correlation of the gap with "
    "median test R² across the sets is −0.7 or lower.",
    verdict=judge(trend <= -0.7, f"The correlations are {style.each(trend)}"),
)

# %% [markdown]
# ## What the architectures have in common


# %%
def extremes_agree(sigma):
    """Is one input always in the top third, and one in the bottom third?"""
    third = ceil(sigma.shape[1] / 3)
    top = sigma.rank(axis=1, ascending=False) <= third
    bottom = sigma.rank(axis=1) <= third
    return top.all().any() and bottom.all().any()


by_set = sigmas.groupby("dataset", sort=False)
page.claim(
    "thesis-consistent-extremes",
    statement="On every set, some inputs get a large σ* and some a small one "
    "whatever the architecture.",
    where="close of section 4.2",
    criterion="For each set, one input is in the top third of the medians under "
    "all networks, and one in the bottom third.",
    verdict=judge(
        {name: extremes_agree(allocations.medians(one)) for name, one in by_set}
    ),
)

between = allocations.gaps_from(sigmas, "mlp1")["mlp2"]
to_rbf = allocations.gaps_from(sigmas, "rbf")[["mlp1", "mlp2"]].min(axis=1)
page.claim(
    "thesis-perceptrons-alike",
    statement="The two perceptrons agree with each other more than with the RBF "
    "network.",
    where="close of section 4.2",
    criterion="For each set, their gap is smaller than either one's gap to the "
    "RBF network.",
    verdict=judge(between < to_rbf),
)

logs = sigmas.assign(log=np.log(sigmas["sigma"]))
scatter = logs.groupby(["dataset", "network", "repeat"])["log"].std()
unevenness = scatter.groupby(["dataset", "network"]).median().unstack()
page.claim(
    "thesis-rbf-smoother",
    statement="The RBF network spreads σ* more evenly over the inputs.",
    where="close of section 4.2",
    criterion="For each set, its median standard deviation of ln σ* across "
    "inputs is below both perceptrons'.",
    verdict=judge(unevenness["rbf"] < unevenness[["mlp1", "mlp2"]].min(axis=1)),
)

# %% [markdown]
# ## What the optimum gains
#
# Equal σ for pounds and for cylinders is no serious rival. A fairer one gives each input a σ in
# proportion to its own standard deviation. Both gains are scored with the slopes that produced the
# allocation, so they cannot fall below 1, and they overstate what another network would see.

# %%
gains = allocations.gains(sigmas)
perceptrons = gains.query("network in ['mlp1', 'mlp2']").agg(["min", "max"])

# %% tags=["hide-input"]
each = gains.reset_index().assign(
    data_set=lambda rows: rows["dataset"].map(style.name)
)
labels = {
    "equal": "gain over equal σ",
    "proportional": "gain over σ ∝ standard deviation",
}
page.figure(
    "gains",
    charts.dot_chart(each, labels, "data_set", "network", log=True, mark=1),
    gains,
    "Output variance under a plain allocation, over that at σ\\*; medians over "
    "the splits. An RBF network on raw inputs is nearly blind to those with "
    "small units, which inflates its gain on the right.",
)
equal, fair = perceptrons["equal"], perceptrons["proportional"]
page.say(
    "The optimum lowers a perceptron's output variance by factors of "
    f"{number(equal['min'])} to {number(equal['max'])} against equal σ, and of "
    f"{number(fair['min'])} to {number(fair['max'])} against the fairer rival."
)
page.results(fair_least=fair["min"], fair_most=fair["max"])

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
