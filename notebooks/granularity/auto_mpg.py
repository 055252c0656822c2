# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, epochs_one: 20, epochs_two: 2, epochs_rbf: 1, draws: 8, factors: [0.7, 1.0]}
# ---

# %% [markdown]
# # Auto MPG: a ranking of units
#
# Which of a car's properties must be known best to predict its fuel economy? The thesis (Akhoundi,
# 2014) ranks them by their [optimal standard deviations](derivation.py) σ\*, taking a large σ\* to
# mean that an input matters little.
#
# There is a catch. Suppose that economy falls by 0.006 miles per gallon for each pound of weight.
# That is 12 for each ton of 2,000 pounds. The car is the same, but the slope is 2,000 times as
# steep, and σ\* goes as one over the slope.
#
# The data describes 392 cars of the 1970s and early 1980s by seven inputs. Like the thesis, we
# treat all as continuous, although origin is only a code.

# %% tags=["hide-input"]
from itertools import combinations
from typing import Literal

import numpy as np
import pandas as pd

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
from gran.report import exhibits, page
from gran.report.verdicts import judge, under_each, weigh
from gran.studies.thesis import allocations
from gran.studies.thesis.fits import Experiment, fit_networks
from gran.studies.thesis.records import examine
from gran.studies.thesis.repeats import over_repeats
from gran.text import number, per_cent

# %% tags=["parameters"]
dataset: Literal["auto_mpg"] = "auto_mpg"  # experiment.py takes others
hidden_one: Count = 15  # units of the one-layer perceptron
hidden_two: TwoCounts = [10, 5]  # units of the two-layer perceptron
centers: Count = 70  # the most centres of the RBF network
spread: Positive = 185.0  # the width of its units
scale_inputs: bool = False  # whether it sees inputs scaled to [0, 1]
epsilon: float = -25.0  # the total uncertainty, Σ ln σ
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
# ## Fitting noisy data
#
# We fit the [three networks](g1.py#three-networks) of g1, but now they could learn the noise. So
# each perceptron holds back 15 % of its training rows, and stops after six epochs in which its
# error on those has not fallen. The same error chooses among the random starts, so the test rows
# play no part in any choice.
#
# Each repeat splits the cars afresh. We do not know the thesis's split, so we can only ask whether
# its R², a black tick in the figure, lies among ours.

# %%
assert dataset == "auto_mpg", "for other data, run experiment.py"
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
exhibits.fit("thesis-table-4-7", found.fit, spread=True)
two_layers = found.fit.summary.loc["mlp2"]
page.finding(
    "Two of the ticks lie among our splits. With two hidden layers, every split "
    "of ours does better than the thesis's.",
    holds=len(found.fit.reproduced) == 2
    and two_layers["thesis_test"] < two_layers["lowest"],
)
exhibits.scatter("thesis-fig-4-25", found.fit)

# %% [markdown]
# A perfect network would put every car on the grey line. A cloud that is much wider on the test
# rows than on the training rows is a sign of overfitting.
#
# ## The allocation, in two views
#
# Measured data has no true σ\* to compare with. So the right panel now divides σ\* by each input's
# standard deviation, which removes the unit. The inputs furthest left there need the most care.

# %% tags=["hide-input"]
exhibits.allocation("thesis-fig-4-26", found.allocation)
in_units, unit_free = (
    view.max() / view.min()
    for view in (found.allocation.sigma.T, found.allocation.relative.T)
)
page.finding(
    "With one hidden layer, the inputs span a factor of "
    f"{number(in_units['mlp1'], 2)} on the left, but only "
    f"{number(unit_free['mlp1'], 2)} on the right. The RBF network stands far "
    "from the perceptrons, for a reason that the next chapter explains.",
    holds=in_units["mlp1"] > 10 * unit_free["mlp1"]
    and found.allocation.gaps_to_one_layer["rbf"] > 2
    and not scale_inputs,
)

# %% [markdown]
# ## Weighing the cars in tons
#
# The thesis gives the largest σ\* to its inputs 4, 2 and 3, which are weight, displacement and
# horsepower. That sounds as if weight mattered least, which would surprise any engineer. So we
# allocate again, with weight in tons.

# %%
a = allocations.medians(found.allocation.sigmas, "a").loc["mlp1"]
in_tons = a.copy()
in_tons["weight"] *= 2000**2
ranks = pd.DataFrame(
    {
        "weight in pounds": gran.allocate(a, epsilon).sigma,
        "weight in tons": gran.allocate(in_tons, epsilon).sigma,
        "σ* / standard deviation": found.allocation.relative.loc["mlp1"],
    }
).rank(ascending=False)

# %% tags=["hide-input"]
page.table(
    "ranks",
    ranks.astype(int),
    "The inputs' ranks for one hidden layer. Rank 1 has the largest σ\\*.",
)
pounds, tons, unitless = ranks.loc["weight"].astype(int)
page.results(
    rank_in_pounds=(pounds, "Rank of weight's σ*, in pounds"),
    rank_in_tons=(tons, "Rank of weight's σ*, in tons"),
)
page.finding(
    f"A change of unit alone moves weight from rank {pounds} to rank {tons} of "
    f"the seven inputs. Once units are removed, it has rank {unitless}.",
    holds=pounds != tons,
)
gain = found.allocation.gains.loc["mlp1"]
page.finding(
    "The gain depends on units too. With one hidden layer, σ* divides the "
    f"output variance by {number(gain['equal'], 2)} against equal σ, but that "
    "rival takes one pound to be as large an error as one cylinder. Against σ "
    "in proportion to each standard deviation, the gain is only "
    f"{number(gain['proportional'], 2)}.",
    holds=gain["equal"] > 2 * gain["proportional"],
)

# %% [markdown]
# So to compare inputs, read σ\* relative to their standard deviations, and do not rank two whose
# bars overlap, since another split could swap them. The formula itself is not at fault: σ\* is
# still the best allocation in whichever units it was given.
#
# ## Do we get the thesis's ranking?
#
# A ranking of units can still be replicated, so we test the thesis's statements in the data's own
# units. The *rank correlation* of two orders is 1 if they are the same, and −1 if one is the
# other's reverse.

# %% tags=["hide-input"]
exhibits.refinement(found.readings, shown=False)


# %% tags=["claims", "hide-input"]
AUTO_MPG_RANKING = {
    "name": "thesis-auto-mpg-ranking",
    "statement": "On Auto MPG both perceptrons give the largest σ* to inputs 4, 2 "
    "and 3, in that order.",
    "where": "section 4.2 A",
    "criterion": "† For each perceptron, on the median split, each of these "
    "exceeds the next, and the last exceeds all other inputs. We take the ratio "
    "of each σ* to the next.",
    "first_criterion": "For each perceptron, the three largest medians are these, "
    "in order.",
}
AUTO_MPG_ALIKE = {
    "name": "thesis-auto-mpg-alike",
    "statement": "On Auto MPG all three architectures rank the inputs almost alike.",
    "where": "section 4.2 A",
    "criterion": "† For each pair of networks, the rank correlation on the median "
    "split is 0.8 or more.",
    "first_criterion": "† For each pair of networks, the medians' rank correlation "
    "is 0.8 or more.",
}


# %%
named = ["weight", "displacement", "horsepower"]


def in_the_stated_order(sigmas):
    sigma = allocations.by_input(sigmas).loc[["mlp1", "mlp2"]]
    order = sigma[named].assign(rest=sigma.drop(columns=named).max(axis=1))
    steps = order / order.shift(-1, axis=1)
    return weigh(
        "The smallest of these ratios",
        over_repeats(steps.min(axis=1)),
        above=1,
        parts=over_repeats(steps[named].rename_axis(columns="input").stack()),
    )


def medians_in_order(sigmas):
    sigma = allocations.medians(sigmas).loc[["mlp1", "mlp2"]]
    ranks = sigma.rank(axis=1, ascending=False)
    return judge((ranks[named] == [1, 2, 3]).all(axis=1))


def ranked_alike(sigmas):
    sigma = allocations.by_input(sigmas)
    alike = {
        (one, other): sigma.loc[one].corrwith(
            sigma.loc[other], axis=1, method="spearman"
        )
        for one, other in combinations(["mlp1", "mlp2", "rbf"], 2)
    }
    alike = pd.concat(alike, names=["one", "other"])
    return weigh("The rank correlation", over_repeats(alike), at_least=0.8)


def medians_alike(sigmas):
    alike = allocations.medians(sigmas).T.corr("spearman")
    return judge(
        {pair: alike.loc[pair] >= 0.8 for pair in combinations(alike, 2)}
    )


sigmas_with = found.readings.sigmas
page.claim(
    **AUTO_MPG_RANKING,
    verdict=in_the_stated_order(found.allocation.sigmas),
    first_verdict=medians_in_order(found.allocation.sigmas),
)
alike = {k: ranked_alike(one) for k, one in sigmas_with.items()}
at_first = {k: medians_alike(one) for k, one in sigmas_with.items()}
page.claim(
    **AUTO_MPG_ALIKE,
    verdict=under_each(alike),
    first_verdict=under_each(at_first),
)

# %% [markdown]
# ## How steady is σ\* on real data?
#
# On the functions, networks of different sizes learnt the same slopes. A few hundred noisy cars
# leave more open, so in the [three tasks](g1.py#task-1-disturb-the-optimum) we can blame size only
# for what a mere repeat would not have done.

# %% tags=["hide-input"]
exhibits.perturbation("thesis-fig-4-27", found.perturbed)
exhibits.rows("thesis-fig-4-28", found.rows)
exhibits.sizes("thesis-fig-4-29", found.sizes)
page.finding(
    f"Other rows move σ* by a median of {per_cent(found.rows.move)}, well short "
    "of the hollow marks. Another size moves it by "
    f"{per_cent(found.sizes.move)}, but we cannot blame size, since luck alone "
    f"moves it by {per_cent(found.sizes.luck)}.",
    holds=found.rows.move < 0.1
    and 2 * found.rows.move < found.sizes.move < 2 * found.sizes.luck,
)

# %% [markdown]
# The first-order variance [(3.3)](derivation.py#eq-3-3), on which the formula rests, is safest when
# the noise is small beside the range of the data.

# %% tags=["hide-input"]
exhibits.linearisation(found.noise, shown=False)
widest = found.allocation.widest["relative"]
page.finding(
    "The noise is small indeed. No fit gives any input more than "
    f"{per_cent(widest)} of its standard deviation, and the tangent plane errs "
    f"by only {per_cent(found.noise.error)}.",
    holds=widest < 0.2 and found.noise.error < found.noise.tolerance,
)

# %% [markdown]
# ## Exercises
#
# **1. By hand.** We weighed the cars in tons, but kept the budget
# $\varepsilon = \sum_i \ln\sigma_i$. What did that do to the other six σ\*? Which ε would have left
# every tolerance physically the same?

# %% tags=["solution"]
per_pound = np.arange(1.0, 8.0)  # any seven a will do; weight comes first
per_ton = per_pound * [2000**2, 1, 1, 1, 1, 1, 1]
before = gran.allocate(per_pound, -25).sigma
for budget, factor in [(-25, 2.962), (-25 - np.log(2000), 1)]:
    after = gran.allocate(per_ton, budget).sigma * [2000, 1, 1, 1, 1, 1, 1]
    assert np.allclose(after / before, factor, rtol=1e-3)
page.say(
    "In tons, the same tolerance has a logarithm that is smaller by ln 2000 ≈ "
    "7.6. The seven inputs share that slack, so each tolerance grows by the "
    "seventh root of 2,000, or 2.96. Lowering ε by 7.6 restores them all. So "
    "units change the budget's meaning and the ranking, but not the physical "
    "proportions."
)

# %% [markdown]
# **2. Change a cell.** Multiply all of `a` by $0.425^2$, as if the target were in kilometres per
# litre. Why does no σ\* move? Would that hold for fuel *per* mile too? Try `gran.sensitivity` on
# $y = x_1 + x_2^2$ and on $1/y$, with the two rows $(1, 1)$ and $(1, 3)$.


# %% tags=["solution"]
def ratio_for(target):
    two_rows = np.array([[1.0, 1.0], [1.0, 3.0]])
    slopes = gran.sensitivity(lambda X: target(X[:, 0] + X[:, 1] ** 2), two_rows)
    return np.divide(*gran.allocate(slopes, 0).sigma)


targets = [lambda y: y, lambda y: 0.425 * y, lambda y: 1 / y]
assert np.allclose(list(map(ratio_for, targets)), [4.47, 4.47, 2.01], atol=0.01)
page.say(
    "A factor that is common to all the a cancels. But the reciprocal weights "
    "each row's squared slopes by 1/y⁴, so other rows decide the mean, and "
    "σ₁*/σ₂* falls from 4.47 to 2.01. Economy and consumption call for "
    "different tolerances."
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
