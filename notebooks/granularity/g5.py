# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, epochs_one: 20, epochs_two: 2, epochs_rbf: 1, draws: 8, factors: [0.7, 1.0]}
# ---

# %% [markdown]
# # g5: is frequency all that matters?
#
# The thesis (Akhoundi, 2014) finds that the faster a function changes along an input, the smaller
# is that input's [optimal standard deviation](derivation.py) σ\*. Does the frequency of a wave then
# settle the matter? In the thesis's last function, it doubles from each input to the next:
# <a id="eq-4-5"></a>
#
# $$ g_5 = 0.8\,\sin\frac{x_1}{8}\,\sin\frac{x_2}{4}\,\sin\frac{x_3}{2} . \tag{4.5} $$
#
# Here $x_1$ runs from 0 to 10, and the other two from −5 to 5. (The thesis lists the arguments as
# $x_1, x_1, x_3$, where the second is $x_2$.) Doubling a slope halves its σ\*, so a first guess is
# that the three come in the proportions 1, 0.5 and 0.25. We shall let the networks answer first,
# and then explain their answer.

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
from gran.text import listed

# %% [markdown]
# The cell below holds the settings, which you can change in a rerun. By default, the networks'
# sizes, the RBF network's spread and the budget ε are the thesis's. The other values are ours.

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
# We fit the two perceptrons and the radial basis function (RBF) network of [the chapter on
# g1](g1.py) to a new sample in each repeat. With three inputs, there is no surface to draw.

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

# %% [markdown]
# From each network's mean squared slopes $a_i$ we get its σ\*. In the left panel below, check
# whether each input's value is half of the one above it.

# %% tags=["hide-input"]
exhibits.allocation("thesis-fig-4-21", found.allocation)

# %% [markdown]
# ## What the calculus says
#
# The first guess assumed that every sine goes through whole periods, as in g1. This box holds less
# than one period of each, so it matters *which* part. Write the frequencies as $\omega_i$.
# Differentiating along input $i$ turns that input's $\sin \omega_i x_i$ into
# $\omega_i\cos \omega_i x_i$, and leaves the other factors alone. The inputs are independent, so
# the mean of the squared product is the product of the factors' means, which we write with bars. We
# divide each $a_i$ by the product of all three $\overline{\sin^2}$, which is the same for every
# input, and are left with
#
# $$ a_i \propto \omega_i^2\; \frac{\overline{\cos^2 \omega_i x_i}}{\overline{\sin^2 \omega_i x_i}} . $$
#
# The fraction is 1 for whole periods. We work it out for our box.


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
# The same number of rows covers a box more thinly in three dimensions than in two. That may trouble
# the RBF network most, since it is built around a limited number of centres. We *picked* those
# centres among the rows, and [*refining* them by training](g1.py#two-ways-to-train-the-rbf-network)
# may help.

# %% tags=["hide-input"]
exhibits.refinement(found.readings)

# %% [markdown]
# Thin data might also make σ\* less steady. The thesis's [three
# tasks](g1.py#task-1-disturb-the-optimum) test that, by disturbing σ\*, by averaging the slopes
# over other rows, and by changing the networks' sizes.

# %% tags=["hide-input"]
exhibits.perturbation("thesis-fig-4-22", found.perturbed)
exhibits.rows("thesis-fig-4-23", found.rows)
exhibits.sizes("thesis-fig-4-24", found.sizes)
page.finding(
    "So σ* is steady in three dimensions too: no move reaches 10 %.",
    holds=found.rows.largest.max() < 0.1 and found.sizes.largest.max() < 0.1,
)

# %% [markdown]
# Finally we test the first-order variance [(3.3)](derivation.py#eq-3-3) against real noise. These
# sines are so slow that the noise should have to be wide before their curvature shows.

# %% tags=["hide-input"]
exhibits.linearisation(found.noise)

# %% [markdown]
# That completes the five functions. [The next chapter](synthetic_summary.py) judges the thesis's
# conclusions on all of them together.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
