# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, epochs_one: 20, epochs_two: 2, epochs_rbf: 1, draws: 8, factors: [0.7, 1.0]}
# ---

# %% [markdown]
# # g4: a ridge with ripples
#
# An input's [optimal standard deviation](derivation.py) σ\* is set by its mean squared slope $a_i$,
# and a mean is fragile if most of it comes from a few rows. Does the allocation survive that? The
# thesis (Akhoundi, 2014) has such a case: <a id="eq-4-4"></a>
#
# $$ g_4 = 4\,\frac{\sin x_1}{x_1}\,\frac{\sin(x_2/4)}{x_2} . \tag{4.4} $$
#
# Here $-7.5 \le x_1 \le 7.5$ and $0 \le x_2 \le 15$. Where an input is zero, we use the formula's
# limit.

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
from gran.text import number, per_cent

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
# Ripples take many units to draw, so these are among the thesis's largest
# [networks](g1.py#three-networks).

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

# %% [markdown]
# Along $x_1$ the function falls from its peak to zero within a distance of π, and then ripples.
# Along $x_2$ the same fall takes $4\pi$. So $x_1$ should get the smaller σ, although it is steep
# only on the flanks of the ridge.

# %%
two_layers = next(fit for fit in fits if fit.network == "mlp2")
weights = two_layers.model.weights_.size
test_r2 = found.fit.summary.loc["mlp2", "test"]

# %% tags=["hide-input"]
exhibits.fit("thesis-table-4-4", found.fit)
page.finding(
    f"The two-layer network has {weights:,} weights for "
    f"{len(two_layers.train):,} training rows. That usually invites overfitting, "
    "but on data without noise it has done no harm.",
    holds=weights > len(two_layers.train) and test_r2 > 0.99,
)

# %% tags=["hide-input"]
exhibits.allocation("thesis-fig-4-17", found.allocation)
x1, x2 = found.allocation.sigma.loc["mlp1"]
page.finding(
    f"The second input gets {number(x2 / x1, 2)} times the σ of the first, close "
    "to the ratio of those two distances.",
    holds=3.5 < x2 / x1 < 4.5,
)

# %% [markdown]
# ## How few rows decide the allocation?

# %%
squares = np.sort(function.gradient(data.X)[:, 0] ** 2)[::-1]
needed = 1 + np.searchsorted(squares.cumsum(), squares.sum() / 2)

# %% tags=["hide-input"]
page.say(f"Half of a₁ comes from {needed} of the {len(squares)} rows.")

# %% [markdown]
# So it matters how many such rows a sample happens to hold. In [g3](g3.py), an excess of steep rows
# raised both $a_i$ and cancelled in their ratio. Here $x_1$ is steep on the ridge's flanks and
# $x_2$ along its crest, so the errors do not cancel. Of the [three
# tasks](g1.py#task-1-disturb-the-optimum), watch the second.

# %% tags=["hide-input"]
exhibits.perturbation("thesis-fig-4-18", found.perturbed)
exhibits.rows("thesis-fig-4-19", found.rows)
exhibits.sizes("thesis-fig-4-20", found.sizes)
exhibits.refinement(found.readings, shown=False)
page.finding(
    f"Other rows move σ* by about {per_cent(found.rows.move)}, further than a "
    "new repeat and far further than another size. That is a weakness of the "
    "mean, which more rows would cure. Still, the allocation survives, since no "
    "move on this sample reaches 10 %.",
    holds=10 * found.sizes.move < found.rows.move
    and found.rows.luck < found.rows.move
    and max(found.rows.largest.max(), found.sizes.largest.max()) < 0.1,
)

# %% [markdown]
# The ridge should also break the first-order variance [(3.3)](derivation.py#eq-3-3), once the noise
# in $x_1$ is no longer small beside its width.

# %% tags=["hide-input"]
exhibits.linearisation(found.noise, shown=False)
page.finding(
    f"That first happens at ε = {number(found.noise.fails_at.min(), 1)}, far "
    "above our budget.",
    holds=found.noise.error < found.noise.tolerance
    and found.noise.fails_at.min() > epsilon + 2,
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
