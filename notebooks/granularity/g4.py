# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, epochs_one: 20, epochs_two: 2, epochs_rbf: 1, draws: 8, factors: [0.7, 1.0]}
# ---

# %% [markdown]
# # g4: a ridge with ripples
#
# The thesis (Akhoundi, 2014) sets each input's [optimal standard deviation](derivation.py) σ\* by
# the mean squared slope $a_i$ along that input. A mean is fragile if most of it comes from a few
# rows. So does the allocation survive when the slope is concentrated in a small part of the box?
# The thesis's fourth function is such a case: <a id="eq-4-4"></a>
#
# $$ g_4 = 4\,\frac{\sin x_1}{x_1}\,\frac{\sin(x_2/4)}{x_2} . \tag{4.4} $$
#
# Here $-7.5 \le x_1 \le 7.5$ and $0 \le x_2 \le 15$. As printed, the formula is $0/0$ where an
# input is zero, so we use its limits there. The peak at the origin then has the height 1.
#
# We can guess the answer from the shape. Along $x_1$ the function falls from that peak to zero
# within a distance of π, and then ripples. Along $x_2$ the same fall takes $4\pi$. So $x_1$ is the
# steeper input and should get the smaller σ, but its steep part is only the two flanks of a narrow
# ridge.

# %% tags=["hide-input"]
from typing import Literal

import numpy as np

import gran
from gran.datasets.synthetic import FUNCTIONS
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
from gran.studies.thesis import allocations, linearisation, scores
from gran.studies.thesis.fits import Experiment, both_rbfs, fit_networks
from gran.text import number

# %% [markdown]
# The cell below holds the settings, which you can change in a rerun. The sizes of the networks, the
# RBF network's spread and the budget ε are the thesis's, and the other values are ours.

# %% tags=["parameters"]
dataset: Literal["g4"] = "g4"  # experiment.py takes others
hidden_one: Count = 30  # units of the one-layer perceptron
hidden_two: TwoCounts = [20, 30]  # units of the two-layer perceptron
centers: Count = 50  # the most centres of the RBF network
spread: Positive = 3.0  # the width of its units
scale_inputs: bool = False  # whether it sees inputs scaled to [0, 1]
epsilon: float = -5.0  # the total uncertainty, Σ ln σ
distribution: Distribution = "normal"  # of the granules
repeats: Count = 5  # samples of the function
train_share: Share = 0.75  # the share of rows used for training
rows: Count = 600  # rows in each sample
epochs_one: Count = 1000  # the most epochs for one hidden layer
epochs_two: Count = 100  # and for two
epochs_rbf: Count = 50  # and for refining the RBF network
starts: Count = 2  # random starts of each perceptron
factors: Positives = [0.7, 1.0, 1.4]  # of sizes and spread, in task 3
draws: Draws = 100  # Monte Carlo draws for each row
seed: Seed = 0  # seeds splits, starts and noise

# %% [markdown]
# ## Learning the ridge
#
# Ripples take many units to draw, and the thesis uses some of its largest networks here. As [for
# g1](g1.py), they are two perceptrons and a radial basis function (RBF) network, and we fit them to
# several samples.

# %%
assert dataset == "g4", "for other data, run experiment.py"
networks = {
    "mlp1": gran.LMRegressor(
        (hidden_one,), max_iter=epochs_one, n_init=starts, validation_fraction=0
    ),
    "mlp2": gran.LMRegressor(
        tuple(hidden_two),
        max_iter=epochs_two,
        n_init=starts,
        validation_fraction=0,
    ),
    "rbf": gran.RBFRegressor(centers, spread, scale_inputs=scale_inputs),
}
experiment = Experiment(
    dataset,
    networks,
    epsilon=epsilon,
    train_share=train_share,
    rows=rows,
    epochs_rbf=epochs_rbf,
)
fits = fit_networks(experiment, repeats=repeats, seed=seed)
r2 = scores.r_squared(fits)
summary = scores.summary(r2)
data = fits[0].data
function = FUNCTIONS[dataset]

# %% tags=["hide-input"]
exhibits.surface("thesis-fig-4-16", function.predict, function.box, data)
exhibits.fit("thesis-table-4-4", summary, r2, scores.doubtful(r2))

# %% [markdown]
# A network with more weights than training rows can fit those rows in many ways, which usually
# invites overfitting. With data that is free of noise it need not do harm, so we count the weights
# and look at the test rows.

# %%
two_layers = next(fit for fit in fits if fit.network == "mlp2")
weights = two_layers.model.weights_.size
test_r2 = summary.loc[dataset, "mlp2"]["test"]

# %% tags=["hide-input"]
if weights <= len(two_layers.train):
    finding = "So in this run the weights do not outnumber the rows."
elif test_r2 > 0.99:
    finding = "So the surplus of weights has done no harm."
else:
    finding = (
        "That is a poor fit for noise-free data: it may need more rows or more "
        "epochs."
    )
page.say(
    f"Our two-layer network has {weights:,} weights for "
    f"{len(two_layers.train):,} training rows, and its median test R² is "
    f"{number(test_r2, 6)}. {finding}"
)

# %% [markdown]
# ## How few rows decide the allocation?
#
# We first allocate from each network's slopes, and compare with the function's own on the same
# rows.

# %%
sigmas = allocations.sigmas(fits)
sigma = allocations.medians(sigmas)
gains = allocations.gains(sigmas)

# %% tags=["hide-input"]
exhibits.sigma("thesis-fig-4-17", sigmas, data)
exhibits.gains(gains)

# %% [markdown]
# To see how concentrated the slope is, we sort the rows by their squared slope along $x_1$, and
# count how many it takes to make up half of $a_1$.

# %%
squares = np.sort(function.gradient(data.X)[:, 0] ** 2)[::-1]
needed = 1 + np.searchsorted(squares.cumsum(), squares.sum() / 2)
ratio = sigma.loc["mlp1", "x2"] / sigma.loc["mlp1", "x1"]
to_true = allocations.gaps_from(sigmas, "true").max(axis=None)

# %% tags=["hide-input"]
page.say(
    f"With one hidden layer, the second input gets {number(ratio)} times the "
    f"first one's σ. Half of a₁ comes from {needed} of the {len(squares)} rows."
)
exhibits.against_function(to_true)

# %% [markdown]
# ## What that does to σ\*
#
# If so few rows carry $a_1$, it matters how many of them a sample happens to hold. Among the
# thesis's [three tasks](g1.py#task-1-disturb-the-optimum), the second is therefore the one to
# watch. (The first disturbs σ\* at random, and the third changes the networks' sizes.) It averages
# the slopes over the test rows, which by default are only a third as many as the training rows. In
# [g3](g3.py), an excess of steep rows raised both $a_i$ together and cancelled in their ratio. Here
# the two inputs are steep in different places, $x_1$ on the ridge's flanks and $x_2$ along its
# crest, so their errors do not cancel.

# %%
perturbed = allocations.perturbed(fits, seed=seed)
by_rows = allocations.by_rows(fits, seed=seed)
by_size = allocations.by_size(fits, factors=factors)

# %% tags=["hide-input"]
exhibits.perturbation("thesis-fig-4-18", perturbed)
exhibits.rows(
    "thesis-fig-4-19", by_rows, allocations.changes(by_rows, sigmas), data
)
exhibits.sizes(
    "thesis-fig-4-20", by_size, allocations.changes(by_size, sigmas), data
)

# %% [markdown]
# ## Two further checks
#
# A change of rows shows a weakness of the *mean*, which more rows would cure. It says nothing
# against the networks, and we have two checks left for those. The RBF network's centres were
# *picked* among the rows, and the thesis can also be read as [*refining* them by
# training](g1.py#two-ways-to-train-the-rbf-network).

# %%
readings = both_rbfs(fits, seed=seed)
sigmas_with = {
    reading: allocations.sigmas(one) for reading, one in readings.items()
}

# %% tags=["hide-input"]
exhibits.refinement(
    {reading: scores.r_squared(one) for reading, one in readings.items()},
    {
        k: allocations.gaps_from(one, "mlp1")["rbf"]
        for k, one in sigmas_with.items()
    },
)

# %% [markdown]
# The other check passes real noise through the networks, to test the first-order variance
# [(3.3)](derivation.py#eq-3-3). The tangent plane should fail once the noise in $x_1$ is no longer
# small beside the ridge's width.

# %%
sampled = linearisation.sampled_ratio(
    fits[0], distribution=distribution, draws=draws, seed=seed
)
ratios = linearisation.variance_ratios(fits, draws=draws, seed=seed)
limits = linearisation.limits(ratios)

# %% tags=["hide-input"]
exhibits.sampled(sampled, distribution)
exhibits.linearisation(ratios, limits, linearisation.TOLERANCE)

# %% [markdown]
# So far the steeper input could be told at a glance. [The last function](g5.py) shows that a glance
# can mislead about how much steeper it is.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
