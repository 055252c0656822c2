# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, epochs_one: 20, epochs_two: 2, epochs_rbf: 1, draws: 8, factors: [0.7, 1.0]}
# ---

# %% [markdown]
# # g3: a steep valley
#
# How much do [the optimal standard deviations](derivation.py) σ\* gain when one input matters far
# more than the other? The third function of the thesis (Akhoundi, 2014) is a curved valley:
# <a id="eq-4-3"></a>
#
# $$ g_3 = 10\,(x_2^2 - x_1)^2 + (1 - x_1)^2 . \tag{4.3} $$
#
# Both inputs run from −10 to 10. The thesis calls $g_3$ quadratic along $x_2$, but multiplying out
# shows a term $10x_2^4$.
#
# ## An estimate by hand
#
# A mean of squared slopes is dominated by the rows with a large $|x_2|$, and there $x_2^2$ is much
# larger than $x_1$. The slopes are then about $-20x_2^2$ along $x_1$ and $40x_2^3$ along $x_2$. The
# means of $x_2^4$ and $x_2^6$ over the box are $10^4/5$ and $10^6/7$, so the mean squared slopes
# are roughly
#
# $$ a_1 \approx 8\cdot10^5, \qquad a_2 \approx 2.3\cdot10^8 . $$
#
# Each σ\* goes as $1/\sqrt{a_i}$, so $x_2$ should get only about 0.06 times the σ
# of $x_1$. Against equal σ, that should divide the output's variance by the arithmetic mean of the
# $a_i$ over their geometric mean, which is about 8.

# %% tags=["hide-input"]
from math import ceil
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
from gran.text import number, per_cent, percent

# %% tags=["parameters"]
dataset: Literal["g3"] = "g3"  # experiment.py takes others
hidden_one: Count = 10  # units of the one-layer perceptron
hidden_two: TwoCounts = [5, 10]  # units of the two-layer perceptron
centers: Count = 38  # the most centres of the RBF network
spread: Positive = 20.0  # the width of its units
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
# ## What the allocation gains

# %%
assert dataset == "g3", "for other data, run experiment.py"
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
exhibits.surface("thesis-fig-4-11", function.predict, function.box, data)
exhibits.fit("thesis-table-4-3", found.fit)

# %% [markdown]
# The walls are so high that a [network](g1.py#three-networks) could miss the valley's floor
# altogether, and still have an R² near 1. For σ\* that does no harm, since it too is decided on the
# walls.

# %% tags=["hide-input"]
exhibits.allocation("thesis-fig-4-12", found.allocation)
x1, x2 = found.allocation.sigma.loc["mlp1"]
gain = found.allocation.gains.loc["mlp1", "equal"]
page.finding(
    "The networks bear the estimate out. With one hidden layer, the steep input "
    f"gets {number(x2 / x1)} times the other's σ, which divides the output "
    f"variance by {number(gain)}.",
    holds=0.05 < x2 / x1 < 0.07 and found.allocation.gap < 0.05,
)

# %% [markdown]
# ## One tolerance for all rows

# %%
squares = np.sort(function.gradient(data.X)[:, 1] ** 2)
from_steepest = squares[-ceil(len(squares) / 10) :].sum() / squares.sum()

# %% tags=["hide-input"]
page.say(f"The steepest tenth of the rows gives {percent(from_steepest)} of a₂.")

# %% [markdown]
# Those rows lie at the edges $x_2 = \pm 10$, while along the floor, $x_1 = x_2^2$, the slope along
# $x_2$ vanishes. One $\sigma_2$ for all rows is therefore too loose at the edges, and needlessly
# tight in the middle.
#
# One might also fear that σ\* depends on how many steep rows a sample holds, which the second of
# the [three tasks](g1.py#task-1-disturb-the-optimum) would show. But both slopes are largest at the
# same edges. More rows there raise $a_1$ and $a_2$ together, and σ\* depends only on their ratio.

# %% tags=["hide-input"]
exhibits.perturbation("thesis-fig-4-13", found.perturbed)
exhibits.rows("thesis-fig-4-14", found.rows)
exhibits.sizes("thesis-fig-4-15", found.sizes)
exhibits.refinement(found.readings, shown=False)
page.finding(
    f"No filled mark lies beyond {per_cent(found.rows.moves['change'].max())} "
    f"for other rows, or {per_cent(found.sizes.moves['change'].max())} for other "
    f"sizes. That is nothing beside the factor of {number(x1 / x2, 2)} between "
    "the inputs.",
    holds=found.rows.largest.max() < 0.05 and found.sizes.largest.max() < 0.05,
)

# %% [markdown]
# The valley is also sharply curved along $x_2$, which might spoil the first-order variance
# [(3.3)](derivation.py#eq-3-3). But that is the input to which σ\* gives little noise.

# %% tags=["hide-input"]
exhibits.linearisation(found.noise, shown=False)
page.finding(
    "Real noise through the networks gives the first-order variance, to within "
    f"{per_cent(found.noise.error)}.",
    holds=found.noise.error < found.noise.tolerance,
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
