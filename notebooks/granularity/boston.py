# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, epochs_one: 20, epochs_two: 2, epochs_rbf: 1, draws: 8, factors: [0.7, 1.0]}
# ---

# %% [markdown]
# # Boston: inputs that a network cannot see
#
# If [the optimal standard deviations](derivation.py) σ\* describe the data, any network that fits
# it should give about the same ones. Do they, when the inputs have very different scales?
#
# A unit of a radial basis function (RBF) network responds at the distance $r$ from its centre with
# $2^{-(r/\text{spread})^2}$, and the thesis (Akhoundi, 2014) sets the spread to 120. The tax rate
# (TAX) varies by about 500, which takes that response from 1 to nearly 0. Nitrogen oxides (NOX)
# vary by about 0.5, which takes it from 1 to 0.99999. So this network should be nearly blind to
# NOX, and allow it a large error for that reason alone.
#
# The data gives the median value of a home in 506 census tracts around Boston in 1970, with 13
# inputs.
#
# > **Warning.** Input B is built from the share of Black residents, on the assumption that
# > segregation raises prices. scikit-learn removed the data set for that reason. We keep it only to
# > replicate the thesis.

# %% tags=["hide-input"]
from typing import Literal

import gran
from gran.parameters import (
    Count,
    Distribution,
    Draws,
    Positive,
    Positives,
    Seed,
    Share,
    TwoCounts,
)
from gran.report import exhibits, page, style
from gran.report.verdicts import judge, under_each, weigh
from gran.studies.thesis import allocations
from gran.studies.thesis.fits import Experiment, fit_networks
from gran.studies.thesis.records import examine
from gran.studies.thesis.repeats import over_repeats
from gran.text import number

# %% tags=["parameters"]
dataset: Literal["boston"] = "boston"  # experiment.py takes others
hidden_one: Count = 15  # units of the one-layer perceptron
hidden_two: TwoCounts = [30, 30]  # units of the two-layer perceptron
centers: Count = 85  # the most centres of the RBF network
spread: Positive = 120.0  # the width of its units
scale_inputs: bool = False  # whether it sees inputs scaled to [0, 1]
epsilon: float = -40.0  # the total uncertainty, Σ ln σ
distribution: Distribution = "normal"  # of the granules
repeats: Count = 10  # random splits
train_share: Share = 0.75  # the share of rows used for training
rows: Count = 600  # matters only when a function is sampled
epochs_one: Count = 1000  # the most epochs for one hidden layer
epochs_two: Count = 100  # and for two
epochs_rbf: Count = 50  # and for refining the RBF network
starts: Count = 3  # random starts of each perceptron
factors: Positives = [0.7, 1.0, 1.4]  # of sizes and spread, in task 3
draws: Draws = 100  # Monte Carlo draws for each row
seed: Seed = 0  # seeds splits, starts and noise

# %% [markdown]
# ## How well do the three networks predict?
#
# The [perceptrons](g1.py#three-networks) scale their inputs, so units cannot trouble them. By
# default the RBF network sees raw inputs, since the thesis's spread makes sense only for those.

# %%
assert dataset == "boston", "for other data, run experiment.py"
networks = {
    "mlp1": gran.LMRegressor((hidden_one,), max_iter=epochs_one, n_init=starts),
    "mlp2": gran.LMRegressor(
        tuple(hidden_two), max_iter=epochs_two, n_init=starts
    ),
    "rbf": gran.RBFRegressor(centers, spread, scale_inputs=scale_inputs),
}
experiment = Experiment(dataset, networks, epsilon, train_share, rows, epochs_rbf)
fits = fit_networks(experiment, repeats=repeats, seed=seed)
found = examine(fits, factors, distribution, draws, seed)  # all the steps of g1

# %% tags=["hide-input"]
exhibits.fit("thesis-table-4-8", found.fit)
page.finding(
    "The RBF network predicts worst on the test rows. Still, each of the "
    "thesis's three scores lies within the range of our splits.",
    holds=found.fit.summary["test"].idxmin() == "rbf"
    and len(found.fit.reproduced) == 3,
)
exhibits.scatter("thesis-fig-4-30", found.fit)

# %% [markdown]
# The column of points at the right edge is no fault of the networks, since 16 of the values are
# capped at 50. Eight others are known misprints.
#
# ## Do they allocate alike?

# %% tags=["hide-input"]
exhibits.allocation("thesis-fig-4-31", found.allocation)

# %% [markdown]
# Look at NOX, and at CHAS, which is 1 for a tract on the Charles River and 0 elsewhere. If the RBF
# network is generous to an input out of blindness, that input's range should be small beside the
# spread, and its σ\* then describes the network and not the houses. The converse need not hold: an
# input that predicts as strongly as the number of rooms (RM) can be picked up with very large
# output weights.

# %%
X, sigma = fits[0].data.X, found.allocation.sigma
visible = (X.max() - X.min()) / spread
disagreement = sigma.loc["rbf"] / sigma.loc["mlp1"]

# %% tags=["hide-input"]
table = sigma.rename(style.network).T.assign(**{"range / RBF spread": visible})
page.table(
    "medians",
    table.rename_axis("input"),
    "Median σ\\*, beside each input's raw range.",
)
most = disagreement.idxmax()
page.finding(
    "Beside the one-layer perceptron, the RBF network is most generous to "
    f"{most}, with {number(disagreement[most])} times the σ*. That input's range "
    f"is only {number(visible[most], 2)} spreads, so the network can hardly see it.",
    holds=disagreement[most] > 2 and visible[most] < 0.1 and not scale_inputs,
)

# %% [markdown]
# Could more training cure it? [Refining](g1.py#two-ways-to-train-the-rbf-network) the network
# changes the widths, but each unit still has one width for all inputs. To remove the cause, set
# `scale_inputs` and a spread near 1.

# %% tags=["hide-input"]
exhibits.refinement(found.readings)
page.finding(
    "So training is no cure. Even with the better of its two ways, some input's "
    "σ* differs from the perceptron's by a factor of "
    f"{number(1 + min(gap.item() for gap in found.readings.gaps.values()), 2)}.",
    holds=all(1 + gap.item() > 5 for gap in found.readings.gaps.values()),
)

# %% [markdown]
# ## The thesis's ranking
#
# The thesis gives the largest σ\* to its inputs 12, 10, 2 and 7, which are B, TAX, ZN (land zoned
# for large lots) and AGE (old houses). These also have the widest ranges, so [the ranking may again
# be one of units](auto_mpg.py). Its input 6 is RM.


# %% tags=["claims", "hide-input"]
BOSTON_RANKING = {
    "name": "thesis-boston-ranking",
    "statement": "On Boston the largest σ* go to inputs 12, 10, 2 and 7.",
    "where": "section 4.2 B",
    "criterion": "† For each network, on the median split, these are the four "
    "largest, in any order.",
    "first_criterion": "For each network, the four largest medians are these, in "
    "any order.",
}
BOSTON_SMALL = {
    "name": "thesis-boston-small",
    "statement": "On Boston, input 6 gets almost nothing.",
    "where": "section 4.2 B",
    "criterion": "† On the median split, no network gives it as much as a "
    "twentieth of the largest.",
    "first_criterion": "† For each network, its median is under a twentieth of the "
    "largest.",
}


# %%
named = ["B", "TAX", "ZN", "AGE"]


def four_are_largest(sigmas):
    sigma = allocations.by_input(sigmas)
    margin = sigma[named].min(axis=1) / sigma.drop(columns=named).max(axis=1)
    return weigh(
        "The smallest of their σ*, over the largest of the others,",
        over_repeats(margin),
        above=1,
    )


def almost_nothing(sigmas):
    sigma = allocations.by_input(sigmas)
    by_network = 100 * sigma.div(sigma.max(axis=1), axis=0)
    shares = by_network.groupby("repeat").max()  # under the most generous network
    typical = shares.drop(columns="RM").median(axis=1)
    return weigh(
        "Its σ* as a share of the largest, under the most generous network,",
        over_repeats(shares["RM"]),
        unit="%",
        below=5,
        control=("For the median of the other inputs", over_repeats(typical)),
        parts=over_repeats(by_network["RM"]),
    )


def four_largest_medians(sigmas):
    ranks = allocations.medians(sigmas).rank(axis=1, ascending=False)
    return judge(ranks[named].max(axis=1) <= 4)


def small_median(sigmas):
    sigma = allocations.medians(sigmas)
    return judge(sigma["RM"] < sigma.max(axis=1) / 20)


sigmas_with = found.readings.sigmas
largest = {k: four_are_largest(one) for k, one in sigmas_with.items()}
at_first = {k: four_largest_medians(one) for k, one in sigmas_with.items()}
page.claim(
    **BOSTON_RANKING,
    verdict=under_each(largest),
    first_verdict=under_each(at_first),
)
small = {k: almost_nothing(one) for k, one in sigmas_with.items()}
at_first = {k: small_median(one) for k, one in sigmas_with.items()}
page.claim(
    **BOSTON_SMALL, verdict=under_each(small), first_verdict=under_each(at_first)
)

# %% [markdown]
# ## Other rows and other sizes
#
# Do the [three tasks](g1.py#task-1-disturb-the-optimum) show σ\* staying put within one kind of
# network, at least?

# %% tags=["hide-input"]
exhibits.perturbation("thesis-fig-4-32", found.perturbed)
exhibits.rows("thesis-fig-4-33", found.rows)
exhibits.sizes("thesis-fig-4-34", found.sizes)
page.finding(
    "Other rows hardly move σ*, and another size moves the perceptrons' about as "
    "far as a repeat does. Only the RBF network's spread stands out, with a "
    f"factor of {number(1 + found.sizes.largest.max(), 2)}. Even that is short of "
    "the gap between the architectures, a factor of "
    f"{number(1 + found.allocation.gap, 2)}.",
    holds=found.rows.move < 0.1 < found.sizes.move < 2 * found.sizes.luck
    and found.sizes.largest.idxmax() == "rbf"
    and found.sizes.largest.max() < found.allocation.gap,
)
exhibits.linearisation(found.noise, shown=False)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
