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
from gran.studies.thesis.fits import Experiment, fit_networks
from gran.studies.thesis.records import examine
from gran.text import number

# %% [markdown]
# The cell below holds the settings, which you can change in a rerun. By default, the networks'
# sizes, the RBF network's spread and the budget ε are the thesis's. The other values are ours.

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
# g1](g1.py), they are two perceptrons and a radial basis function (RBF) network, and we fit them to a
# new sample in each repeat.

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
experiment = Experiment(dataset, networks, epsilon, train_share, rows, epochs_rbf)
fits = fit_networks(experiment, repeats=repeats, seed=seed)
found = examine(fits, factors, distribution, draws, seed)  # all the steps of g1
function, data = experiment.function, fits[0].data

# %% tags=["hide-input"]
exhibits.surface("thesis-fig-4-16", function.predict, function.box, data)
exhibits.fit("thesis-table-4-4", found.fit)

# %% [markdown]
# A network with more weights than training rows can fit those rows in many ways, which usually
# invites overfitting. With data that is free of noise it need not do harm, so we count the weights
# and look at the test rows.

# %%
two_layers = next(fit for fit in fits if fit.network == "mlp2")
weights = two_layers.model.weights_.size
test_r2 = found.fit.summary.loc["mlp2", "test"]

# %% tags=["hide-input"]
page.finding(
    f"Our two-layer network has {weights:,} weights for "
    f"{len(two_layers.train):,} training rows, and yet its median test R² is "
    f"{test_r2:.6f}. So the surplus of weights has done no harm.",
    holds=weights > len(two_layers.train) and test_r2 > 0.99,
)

# %% [markdown]
# ## How few rows decide the allocation?
#
# We first allocate from each network's slopes, and compare with the function's own on the same
# rows.

# %% tags=["hide-input"]
exhibits.allocation("thesis-fig-4-17", found.allocation)
x1, x2 = found.allocation.sigma.loc["mlp1"]
page.finding(
    "As we guessed, the first input gets the smaller σ. With one hidden layer, "
    f"the second gets {number(x2 / x1)} times as much.",
    holds=x1 < x2,
)

# %% [markdown]
# To see how concentrated the slope is, we sort the rows by their squared slope along $x_1$, and
# count how many it takes to make up half of $a_1$.

# %%
squares = np.sort(function.gradient(data.X)[:, 0] ** 2)[::-1]
needed = 1 + np.searchsorted(squares.cumsum(), squares.sum() / 2)

# %% tags=["hide-input"]
page.say(f"Half of a₁ comes from {needed} of the {len(squares)} rows.")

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

# %% tags=["hide-input"]
exhibits.perturbation("thesis-fig-4-18", found.perturbed)
exhibits.rows("thesis-fig-4-19", found.rows)
exhibits.sizes("thesis-fig-4-20", found.sizes)
page.finding(
    "The rows move σ* far more than the networks' sizes do, and even more than "
    "a new repeat does. Still, the allocation survives: no move reaches 10 %.",
    holds=10 * found.sizes.move < found.rows.move
    and found.rows.luck < found.rows.move
    and max(found.rows.largest.max(), found.sizes.largest.max()) < 0.1,
)

# %% [markdown]
# ## Two further checks
#
# A change of rows shows a weakness of the *mean*, which more rows would cure. It says nothing
# against the networks, and we have two checks left for those. The RBF network's centres were
# *picked* among the rows, and the thesis can also be read as [*refining* them by
# training](g1.py#two-ways-to-train-the-rbf-network).

# %% tags=["hide-input"]
exhibits.refinement(found.readings)

# %% [markdown]
# The other check passes real noise through the networks, to test the first-order variance
# [(3.3)](derivation.py#eq-3-3). The tangent plane should fail once the noise in $x_1$ is no longer
# small beside the ridge's width.

# %% tags=["hide-input"]
exhibits.linearisation(found.noise)

# %% [markdown]
# So far the steeper input could be told at a glance. [The last function](g5.py) shows that a glance
# can mislead about how much steeper it is.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
