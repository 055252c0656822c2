# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, effort: 0.02, draws: 8, factors: [0.7, 1.0], samples: 3}
#     after: [g1, g2, g3, g4, g5]
# ---

# %% [markdown]
# # What the five functions show
#
# Section 4.1 of the thesis (Akhoundi, 2014) ends on four conclusions about the optimal standard
# deviations σ\*. Faster inputs get smaller ones, and neither the architecture, nor the rows, nor
# the network's size makes much difference. This chapter tests those conclusions on all five
# functions together.

# %% tags=["hide-input"]
from itertools import permutations

import numpy as np

import gran
from gran.datasets.synthetic import FUNCTIONS
from gran.parameters import Count, Draws, Names, Positive, Positives, Seed
from gran.report import exhibits, page, style
from gran.report.verdicts import judge
from gran.studies.thesis import allocations, linearisation, scores, settings
from gran.studies.thesis.fits import fit_networks
from gran.text import number, percent

# %% tags=["parameters"]
datasets: Names = ["g1", "g2", "g3", "g4", "g5"]  # the functions
repeats: Count = 5  # samples of each
samples: Count = 50  # samples for the closer look at the RBF networks
effort: Positive = 1.0  # multiplies the most epochs
factors: Positives = [0.7, 1.0, 1.4]  # of sizes and spread, in task 3
draws: Draws = 100  # Monte Carlo draws for each row
seed: Seed = 0  # seeds samples, starts and noise

# %% [markdown]
# ## The experiments
#
# Each function takes its settings from its own chapter, and goes through the steps of [the chapter
# on g1](g1.py).

# %%
if others := set(datasets) - set(FUNCTIONS):
    raise gran.InputError(
        f"datasets cannot include {min(others)!r}: it is no function"
    )
experiments, _ = settings.experiments(datasets, effort)
fits = fit_networks(*experiments, repeats=repeats, seed=seed)

r2 = scores.r_squared(fits)
sigmas = allocations.sigmas(fits)
perturbed = allocations.perturbed(fits, seed=seed)
by_rows = allocations.by_rows(fits, seed=seed)
by_size = allocations.by_size(fits, factors=factors)
ratios = linearisation.variance_ratios(fits, draws=draws, seed=seed, scan=False)

# %% [markdown]
# ## How far the allocations differ
#
# We measure disagreement by the *gap*: the largest ratio between two values of σ\* for the same
# input, less 1. A gap of 0.05 means that no input's σ\* differs by more than 5 %. Gaps are medians
# over the repeats, and single repeats differ more.

# %%
gaps = allocations.disagreement(r2, sigmas, by_rows, by_size)
to_function = allocations.gaps_from(sigmas, "true")

# %% tags=["hide-input"]
exhibits.disagreement(gaps)
page.say(
    f"On the worst function, the gap is {percent(gaps['architecture'].max(), 1)} "
    f"between architectures, {percent(gaps['size'].max(), 1)} between sizes, "
    f"and {percent(gaps['rows'].max(), 1)} between sets of rows."
)
page.table(
    "true",
    (100 * to_function).rename(columns=style.name).rename_axis("function"),
    "The gap, in per cent, between a network's σ\\* and the function's own on "
    "the same rows.",
)
page.results(architecture=percent(gaps["architecture"].max(), 1))

# %% [markdown]
# A gap between sets of rows is no fault of the networks. The coefficient $a_i$ is a mean, and a
# mean over a small part of the sample is noisy, the more so where the slope is concentrated in a
# small part of the box.


# %%
def largest(values):
    return f"The largest gap is {percent(values.max(), 2)}"


page.claim(
    "thesis-true-function",
    statement="A well-trained network gives nearly the σ* of the function "
    "behind the data.",
    where="section 4.1 A",
    criterion="For each function and network, the gap to the function's σ* on "
    "the same rows is at most 2 %.",
    verdict=judge(to_function.stack() <= 0.02, largest(to_function.stack())),
)
page.claim(
    "thesis-synthetic-architecture",
    statement="On the functions, the architecture hardly changes σ*.",
    where="close of section 4.1",
    criterion="For each function, the gap across the three networks is at most "
    "5 %.",
    verdict=judge(gaps["architecture"] <= 0.05, largest(gaps["architecture"])),
)
page.claim(
    "thesis-synthetic-rows",
    statement="On the functions, training, test and mixed rows give nearly the "
    "same σ*.",
    where="close of section 4.1",
    criterion="For each function, the median network's gap across the three "
    "sets of rows is at most 10 %.",
    verdict=judge(gaps["rows"] <= 0.1, largest(gaps["rows"])),
)
page.claim(
    "thesis-synthetic-size",
    statement="On the functions, a network's size or spread does not change σ*.",
    where="close of section 4.1",
    criterion="For each function, the median network's gap across sizes, on the "
    "first sample, is at most 5 %.",
    verdict=judge(gaps["size"] <= 0.05, largest(gaps["size"])),
)

# %% [markdown]
# ## Do faster inputs get smaller σ?
#
# We judge how fast an input is by the function's own mean squared slope $a_i$, and ask whether each
# network orders its σ\* the other way round. The thesis also states the order for three of the
# functions outright.

# %%
medians = sigmas.groupby(["dataset", "network", "input"])[["a", "sigma"]].median()
stated = {"g3": ["x2", "x1"], "g4": ["x1", "x2"], "g5": ["x3", "x2", "x1"]}
opposite, as_stated = {}, {}
for experiment in experiments:
    dataset = experiment.dataset
    a = medians.loc[dataset, "true"]["a"]
    pairs = [(i, j) for i, j in permutations(a.index, 2) if a[i] >= 1.25 * a[j]]
    for network in experiment.networks:
        sigma = medians.loc[dataset, network]["sigma"]
        opposite[dataset, network] = all(sigma[i] < sigma[j] for i, j in pairs)
        if dataset in stated:
            rising = list(sigma.sort_values().index)
            as_stated[dataset, network] = rising == stated[dataset]

page.claim(
    "thesis-faster-smaller",
    statement="The faster the output changes along an input, the smaller that "
    "input's σ*.",
    where="close of section 4.1",
    criterion="For each function and network, median σ* ranks opposite to the "
    "function's own a, over pairs of inputs whose a differ by 25 % or more.",
    verdict=judge(opposite),
)
page.claim(
    "thesis-g345-order",
    statement="σ* is larger for the first input of g3, larger for the second of "
    "g4, and falls from first to third for g5.",
    where="section 4.1 C to E",
    criterion="For each of these functions and each network, the medians are in "
    "that order.",
    verdict=judge(as_stated),
)

# %% [markdown]
# ## The disturbed optimum, and the tangent plane
#
# Two more statements run through all five experiments. The first is the rising curve of task 1, and
# the second is the first-order variance on which the whole method rests.

# %%
curves = perturbed.query("kind == 'as printed' and start == 'optimum'")
rises = curves.groupby(["dataset", "network"])["mean"].agg(
    lambda mean: (np.diff(mean) > 0).all()
)
page.claim(
    "thesis-perturbation",
    statement="The mean objective rises steadily as σ* is disturbed more.",
    where="section 4.1, task 1",
    criterion="For each function and network, it rises at every step of d on "
    "the first sample. (It does so for any σ, optimal or not.)",
    verdict=judge(rises),
)

error = (
    abs(ratios["ratio"] - 1).groupby([ratios["dataset"], ratios["network"]]).max()
)
page.claim(
    "thesis-synthetic-linearisation",
    statement="The first-order variance can stand in for the true one, on the "
    "functions.",
    where="(3.3), assumed throughout",
    criterion="At the thesis's ε, on 100 rows of the first repeat, each "
    "network's Monte Carlo variance is within 10 % of it for all three "
    "distributions.",
    verdict=judge(
        error <= 0.1, f"The largest error is {percent(error.max(), 1)}"
    ),
)

# %% [markdown]
# ## The published fits

# %%
summary = scores.summary(r2)
shortfall = summary["thesis_test"] - summary["test"]
page.claim(
    "thesis-synthetic-fit",
    statement="The networks fit the five functions as closely as tabulated.",
    where="Tables 4.1 to 4.5",
    criterion="For each function and network, our median test R² is at most "
    "0.001 below the published one.",
    verdict=judge(
        shortfall <= 0.001,
        f"The largest shortfall is {number(shortfall.max(), 2)}",
    ),
)

# %% [markdown]
# An RBF network has no random start, but its test R² varies much with the sample, probably with how
# well the sample covers the edges of the box. A handful of samples says little about so skewed a
# distribution. These fits are cheap, so we add more samples here; the verdict above does not use
# them.

# %%
rbf_only = [experiment.only("rbf") for experiment in experiments]
many = scores.r_squared(fit_networks(*rbf_only, repeats=samples, seed=seed))
quantiles = many.groupby("dataset")["test"].quantile([0.1, 0.5, 0.9]).unstack()

# %% tags=["hide-input"]
table = quantiles.set_axis(
    ["10th percentile", "median", "90th percentile"], axis=1
)
table[f"median of the first {repeats}"] = summary.xs("rbf", level="network")[
    "test"
]
table["thesis"] = summary.xs("rbf", level="network")["thesis_test"]
page.table(
    "rbf",
    table.rename_axis("function"),
    f"Test R² of the RBF networks over {samples} samples.",
    dict.fromkeys(table, ".5f"),
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
