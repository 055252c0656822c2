# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, epochs_one: 20, epochs_two: 2, epochs_rbf: 1, draws: 8, factors: [0.7, 1.0]}
# ---

# %% [markdown]
# # g5: is frequency all that matters?
#
# The faster a function changes along an input, the smaller is that input's [optimal standard
# deviation](derivation.py) σ\*. Does the frequency of a wave then settle the matter? In the last
# function of the thesis (Akhoundi, 2014), it doubles from each input to the next:
# <a id="eq-4-5"></a>
#
# $$ g_5 = 0.8\,\sin\frac{x_1}{8}\,\sin\frac{x_2}{4}\,\sin\frac{x_3}{2} . \tag{4.5} $$
#
# Here $x_1$ runs from 0 to 10, and the other two from −5 to 5. (The thesis misprints $x_2$ as $x_1$
# among the arguments.) Doubling a slope halves its σ\*, so a first guess is the proportions 1, 0.5
# and 0.25.

# %% tags=["hide-input"]
from typing import Literal

import numpy as np
from scipy.integrate import quad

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
from gran.text import listed, per_cent

# %% tags=["parameters"]
dataset: Literal["g5"] = "g5"  # experiment.py takes others
hidden_one: Count = 20  # units of the one-layer perceptron
hidden_two: TwoCounts = [15, 20]  # units of the two-layer perceptron
centers: Count = 70  # the most centres of the RBF network
spread: Positive = 10.0  # the width of its units
scale_inputs: bool = False  # whether it sees inputs scaled to [0, 1]
epsilon: float = -6.0  # the total uncertainty, Σ ln σ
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
# ## What the networks say
#
# We let the [three networks](g1.py#three-networks) answer first.

# %%
assert dataset == "g5", "for other data, run experiment.py"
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

# %% tags=["hide-input"]
exhibits.fit("thesis-table-4-5", found.fit)
page.finding(
    "Each fits at least as well as the thesis's, so we can take its slopes "
    "seriously.",
    holds=(found.fit.summary.dropna().eval("test >= thesis_test")).all(),
)
exhibits.allocation("thesis-fig-4-21", found.allocation)
x1, x2, x3 = found.allocation.sigma.loc["mlp1"]
page.finding(
    "The second input gets half as much as the first, but the third gets well "
    "over half as much as the second.",
    holds=0.45 < x2 / x1 < 0.55 and x3 / x2 > 0.65,
)

# %% [markdown]
# ## What the calculus says
#
# Our guess assumed whole periods, as in g1. This box holds less than one period of each sine, so it
# matters *which* part. Differentiating along input $i$ turns its $\sin \omega_i x_i$ into
# $\omega_i\cos \omega_i x_i$, and leaves the other factors alone. The inputs are independent, so
# the mean squared slope $a_i$ is a product of three means, which we write with bars. Dividing by
# the product of all three $\overline{\sin^2}$, which is the same for every input, leaves
#
# $$ a_i \propto \omega_i^2\; \frac{\overline{\cos^2 \omega_i x_i}}{\overline{\sin^2 \omega_i x_i}} . $$
#
# The fraction is 1 for whole periods, but not in our box.


# %%
def relative_a(omega, low, high):
    sine = quad(lambda x: np.sin(omega * x) ** 2, low, high)[0] / (high - low)
    return omega**2 * (1 - sine) / sine


a = [relative_a(1 / 8, 0, 10), relative_a(1 / 4, -5, 5), relative_a(1 / 2, -5, 5)]
by_hand = gran.allocate(a, epsilon).sigma
by_network = found.allocation.sigma.loc["mlp1"].to_numpy()

# %% tags=["hide-input"]
page.finding(
    f"The integrals give the proportions {listed(by_hand / by_hand[0])}, and "
    f"the one-layer networks give {listed(by_network / by_network[0])}. So the "
    "networks are right, and our first guess was wrong about the third input.",
    holds=np.allclose(by_network, by_hand, rtol=0.1, atol=0),
)

# %% [markdown]
# The first two factors sweep angles up to 1.25, mostly on the steep part of the curve. The third
# sweeps up to 2.5, and spends much of its range near a crest, where it is large and flat. That
# lowers $a_3$ and raises the other two, so the third input gets more than its frequency suggests.
# The lesson is that σ\* belongs to a function *and* its data. The same function would need other
# tolerances over another range.

# %% [markdown]
# ## Is a third input harder to learn?
#
# The same number of rows covers three dimensions more thinly than two, which might show in the
# [three tasks](g1.py#task-1-disturb-the-optimum).

# %% tags=["hide-input"]
exhibits.perturbation("thesis-fig-4-22", found.perturbed)
exhibits.rows("thesis-fig-4-23", found.rows)
exhibits.sizes("thesis-fig-4-24", found.sizes)
exhibits.refinement(found.readings, shown=False)
exhibits.linearisation(found.noise, shown=False)
page.finding(
    "On this sample σ* is steady in three dimensions too. Other rows move it by "
    f"{per_cent(found.rows.largest.max())} at most, and another size or spread "
    f"by {per_cent(found.sizes.largest.max())}.",
    holds=found.rows.largest.max() < 0.1 and found.sizes.largest.max() < 0.1,
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
