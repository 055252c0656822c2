# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, epochs_one: 20, epochs_two: 2, epochs_rbf: 1, draws: 8, factors: [0.7, 1.0]}
# ---

# %% [markdown]
# # Body fat: inputs that move together
#
# The thesis (Akhoundi, 2014) reads each input's [optimal standard deviation](derivation.py) σ\*
# from a network's slope. What if the data cannot tell the slopes apart?
#
# Suppose that two inputs are equal in every row. The models $x_1 + x_2$ and $1.9x_1 + 0.1x_2$ then
# make the same predictions. Yet the first gives both inputs the same σ\*, and the second allows
# $x_2$ nineteen times as much as $x_1$.
#
# This data set comes near to that, because a heavy man is large almost everywhere. It gives the
# body fat of 252 men, with their age, weight, height and ten circumferences. We keep two oddities:
# a height of 29.5 inches for 69.5, and a body fat of zero.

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
from gran.report import exhibits, page, style
from gran.report.verdicts import judge, under_each, weigh
from gran.studies.thesis import allocations
from gran.studies.thesis.fits import Experiment, fit_networks
from gran.studies.thesis.records import examine
from gran.studies.thesis.repeats import over_repeats
from gran.text import number, per_cent

# %% tags=["parameters"]
dataset: Literal["bodyfat"] = "bodyfat"  # experiment.py takes others
hidden_one: Count = 2  # units of the one-layer perceptron
hidden_two: TwoCounts = [3, 3]  # units of the two-layer perceptron
centers: Count = 24  # the most centres of the RBF network
spread: Positive = 150.0  # the width of its units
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
# ## Small networks for few rows

# %%
assert dataset == "bodyfat", "for other data, run experiment.py"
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
exhibits.fit("thesis-table-4-9", found.fit)
exhibits.scatter("thesis-fig-4-35", found.fit)
best = found.fit.summary["test"].max()
page.finding(
    "The clouds are broad. Even the best of the three networks leaves "
    f"{per_cent(1 - best)} of the variance unexplained on the test rows.",
    holds=best < 0.8,
)

# %% [markdown]
# ## How far does σ\* move from split to split?

# %% tags=["hide-input"]
exhibits.allocation("thesis-fig-4-36", found.allocation)
page.finding(
    "Relative to its standard deviation, the abdomen needs the most care under "
    "every network. Among the other inputs, the bars are too long to "
    "give a firm order.",
    holds=(found.allocation.relative.idxmin(axis=1) == "abdomen").all()
    and found.rows.luck > 0.3,
)

# %% [markdown]
# ## Is correlation to blame?
#
# A [network](g1.py#three-networks) may lean on the hip or on the thigh and predict equally well.
# Whichever it neglects gets a slope near zero, and hence a large σ\*, which buys tighter tolerances
# for all the others. If that is what happens, the inputs that the others can best stand in for
# should move the most. We measure that by the R² of a linear fit on the other twelve.

# %%
inflation = np.diag(np.linalg.inv(fits[0].data.X.corr()))
explained = 1 - 1 / inflation  # each input's R² on the others
of_one_layer = found.allocation.sigmas.query("network == 'mlp1'")
over_splits = of_one_layer.groupby("input", sort=False)["sigma"]
movement = over_splits.max() / over_splits.min()
both = pd.DataFrame({"explained": explained, "movement": movement})
link = both.corr(method="spearman").loc["explained", "movement"]

# %% tags=["hide-input"]
table = found.allocation.sigma.rename(style.network).T
table["R² on the others"] = explained
table["largest / smallest over splits"] = movement
page.table(
    "medians",
    table.rename_axis("input"),
    "Median σ\\* under each network. The last column is for one hidden layer.",
)
page.finding(
    "From its lowest split to its highest, the median input's σ* changes by a "
    f"factor of {number(movement.median(), 2)}, so one split's σ* is not to be "
    "relied on. But we have not shown that correlation is the cause: the last "
    f"two columns have a rank correlation of only {number(round(link, 2), 1)}. A "
    "slope that is simply small is hard to pin down too.",
    holds=movement.median() > 1.5 and link < 0.5,
)

# %% [markdown]
# Such swings make a case for [bounds](bounded.py) on σ\*, and for averaging the slopes of [several
# networks](gains.py).
#
# ## What stays the same?
#
# The thesis also sees the rankings differ, but finds that their extremes stay. Age and weight (its
# inputs 1 and 2) always get large σ\*, it says, and height, neck, abdomen, biceps and wrist (3, 4,
# 6, 11 and 13) get small ones.

# %% tags=["hide-input"]
exhibits.refinement(found.readings, shown=False)


# %% tags=["claims", "hide-input"]
BODYFAT_RANKING = {
    "name": "thesis-bodyfat-ranking",
    "statement": "On Body fat, inputs 1 and 2 get large σ* under every "
    "architecture.",
    "where": "section 4.2 C",
    "criterion": "† For each network, on the median split, both are among the four "
    "largest.",
    "first_criterion": "For each network, both are among the four largest medians.",
}


# %%
def two_are_large(sigmas):
    ranks = allocations.by_input(sigmas).rank(axis=1, ascending=False)
    ranks = ranks[["age", "weight"]]
    return weigh(
        "The worse of their two ranks, where rank 1 has the largest σ*,",
        over_repeats(ranks.max(axis=1)),
        at_most=4,
        parts=over_repeats(ranks.rename_axis(columns="input").stack()),
    )


def two_large_medians(sigmas):
    ranks = allocations.medians(sigmas).rank(axis=1, ascending=False)
    return judge(ranks[["age", "weight"]].max(axis=1) <= 4)


sigmas_with = found.readings.sigmas
large = {k: two_are_large(one) for k, one in sigmas_with.items()}
at_first = {k: two_large_medians(one) for k, one in sigmas_with.items()}
page.claim(
    **BODYFAT_RANKING,
    verdict=under_each(large),
    first_verdict=under_each(at_first),
)

# %% [markdown]
# Nearly every input is small beside age and weight, so we ask whether the named five stand out
# among the other eleven. If they do, the product of their σ\* is smaller than for nearly all the
# 462 ways to choose five.


# %% tags=["claims", "hide-input"]
BODYFAT_SMALL = {
    "name": "thesis-bodyfat-small",
    "statement": "On Body fat, inputs 3, 4, 6, 11 and 13 get small σ* under every "
    "architecture.",
    "where": "section 4.2 C",
    "criterion": "† For each network, on the median split, their product is "
    "smaller than that of 95 % of the sets of five among inputs 3 to 13.",
    "first_criterion": "† For each network, each of their medians is under half of "
    "the largest.",
}


# %%
def five_are_small(sigmas):
    logs = np.log(allocations.by_input(sigmas).drop(columns=["age", "weight"]))
    every = np.array(
        [logs[list(five)].sum(axis=1) for five in combinations(logs, 5)]
    )

    def share_larger(five):
        larger = every > logs[five].sum(axis=1).to_numpy() + 1e-9
        return over_repeats(pd.Series(100 * larger.mean(axis=0), logs.index))

    named = ["height", "neck", "abdomen", "biceps", "wrist"]
    others = list(logs.columns.drop(named)[:5])
    return weigh(
        "The share of sets with a larger product",
        share_larger(named),
        unit="%",
        at_least=95,
        control=(
            "For the first five inputs that are not named",
            share_larger(others),
        ),
    )


def five_small_medians(sigmas):
    sigma = allocations.medians(sigmas)
    named = sigma[["height", "neck", "abdomen", "biceps", "wrist"]]
    return judge(named.max(axis=1) < sigma.max(axis=1) / 2)


small = {k: five_are_small(one) for k, one in sigmas_with.items()}
at_first = {k: five_small_medians(one) for k, one in sigmas_with.items()}
page.claim(
    **BODYFAT_SMALL, verdict=under_each(small), first_verdict=under_each(at_first)
)

# %% [markdown]
# ## Other rows, or another network?
#
# A new split changes both the rows and the network. The last two of the [three
# tasks](g1.py#task-1-disturb-the-optimum) change one at a time.

# %% tags=["hide-input"]
exhibits.perturbation("thesis-fig-4-37", found.perturbed)
exhibits.rows("thesis-fig-4-38", found.rows)
exhibits.sizes("thesis-fig-4-39", found.sizes)
page.finding(
    "The trouble lies in the slopes that a network happens to learn. Keeping "
    "the network and changing the rows gives a median move of "
    f"{per_cent(found.rows.move)}. A new network moves σ* far more, by "
    f"{per_cent(found.sizes.move)} on this one split and by "
    f"{per_cent(found.sizes.luck)} over all the repeats.",
    holds=found.rows.move < 0.1
    and found.sizes.move > 2 * found.rows.move
    and found.sizes.luck > 2 * found.rows.move,
)

# %% [markdown]
# A neglected input gets a wide σ\*, and wide noise is what breaks the first-order variance
# [(3.3)](derivation.py#eq-3-3).

# %% tags=["hide-input"]
exhibits.linearisation(found.noise, shown=False)
page.finding(
    "This budget is tight enough to escape that, with an error of "
    f"{per_cent(found.noise.error)} at worst.",
    holds=found.noise.error < found.noise.tolerance,
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
