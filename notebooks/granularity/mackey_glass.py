# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, epochs_one: 20, epochs_two: 2, epochs_rbf: 1, draws: 8, factors: [0.7, 1.0]}
#     first: true
# ---

# %% [markdown]
# # Mackey-Glass: a chaotic time series
#
# To forecast a chaotic series, which of its past values must be known best? In the last experiment
# of the thesis (Akhoundi, 2014), we predict $x(t+1)$ from $x(t-26)$, $x(t-13)$ and $x(t)$. These
# share one unit, so their [optimal standard deviations](derivation.py) σ\* can be compared as they
# are. The series solves an equation with a delay (Mackey and Glass, 1977):
#
# $$ \frac{dx}{dt} = \frac{0.2\,x(t-17)}{1 + x(t-17)^{10}} - 0.1\,x(t). $$
#
# So $x(t+1)$ is about $0.9\,x(t)$ plus a term in $x(t-17)$, and the newest value should need the
# most precision. The older two can only help to guess $x(t-17)$.
#
# The thesis says only that it uses three values, 13 apart. The rest is our choice: the step ahead,
# the customary constants, a history of 1.2, and 1,200 rows after the first 300 time units.

# %% tags=["hide-input"]
from typing import Literal

import numpy as np

import gran
from gran.datasets import mackey_glass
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
from gran.studies.thesis.fits import Experiment, fit_networks
from gran.studies.thesis.records import examine
from gran.text import number, per_cent

# %% tags=["parameters"]
dataset: Literal["mackey_glass"] = "mackey_glass"  # experiment.py takes others
hidden_one: Count = 30  # units of the one-layer perceptron
hidden_two: TwoCounts = [20, 30]  # units of the two-layer perceptron
centers: Count = 100  # the most centres of the RBF network
spread: Positive = 80.0  # the width of its units
scale_inputs: bool = False  # whether it sees inputs scaled to [0, 1]
epsilon: float = -10.0  # the total uncertainty, Σ ln σ
distribution: Distribution = "normal"  # of the granules
repeats: Count = 10  # random splits
train_share: Share = 0.75  # the share of rows used for training
rows: Count = 600  # matters only when a function is sampled
epochs_one: Count = 1000  # the most epochs for one hidden layer
epochs_two: Count = 100  # and for two
epochs_rbf: Count = 50  # and for refining the RBF network
starts: Count = 2  # random starts of each perceptron
factors: Positives = [0.7, 1.0, 1.4]  # of sizes and spread, in task 3
draws: Draws = 100  # Monte Carlo draws for each row
seed: Seed = 0  # seeds splits, starts and noise

# %% [markdown]
# ## The series
#
# We integrate by fourth-order Runge-Kutta with a step of 0.1, which we check because chaos
# amplifies errors.

# %%
duration = mackey_glass.TRANSIENT + 2 * mackey_glass.DELAY + mackey_glass.ROWS
coarse = mackey_glass.integrate(duration, steps_per_unit=10)
fine = mackey_glass.integrate(duration, steps_per_unit=20)
change = np.abs(coarse - fine).max()
page.say(f"Halving the step changes no value by more than {number(change, 2)}.")

# %% tags=["hide-input"]
states = mackey_glass.embedded().X
alt = "The series against time, and each value against the one 13 steps earlier"
figure, (left, right) = style.panels(alt, 1, 2, 3)
left.plot(states["x(t)"].to_numpy()[:400], color=style.INK, linewidth=1)
left.set(xlabel="row", ylabel="x(t)")
right.plot(states["x(t−13)"], states["x(t)"], color=style.INK, linewidth=0.4)
right.set(xlabel="x(t−13)", ylabel="x(t)")
page.figure(
    "series",
    figure,
    states,
    "The series never repeats itself, but its rows keep to a folded band, the "
    "*attractor*, and leave much of the square empty.",
)

# %% [markdown]
# ## Forecasting it
#
# The rows are split at random, so a test row usually has its neighbours in time among the training
# rows. The scores thus measure how well a [network](g1.py#three-networks) fills in between states
# that it has seen, and not a forecast of the far future.

# %%
assert dataset == "mackey_glass", "for other data, run experiment.py"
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
exhibits.fit("thesis-table-4-12", found.fit)
exhibits.scatter("thesis-fig-4-50", found.fit)
unexplained = 1 - found.fit.summary["train"]
page.finding(
    "The RBF network's errors are much the widest, on its training rows too, so "
    "it is not overfitting but failing to fit.",
    holds=unexplained["rbf"] > 2 * unexplained[["mlp1", "mlp2"]].max(),
)

# %% [markdown]
# ## An RBF network that is really a polynomial
#
# The thesis's spread of 80 is huge beside inputs that span about one unit. The data then covers a
# tiny patch at the top of each bell, where the bell equals the first few terms of its Taylor
# series. A sum of such bells is a polynomial of low order, and after a few centres the others add
# only rounding error.

# %%
used = found.fit.r2["centers"].median()
span = 1 if scale_inputs else np.ptp(fits[0].inputs())

# %% tags=["hide-input"]
page.finding(
    f"Our selection stops at {used:g} of the {centers} centres. So this network "
    "is in effect a polynomial, too stiff to fit as closely as the thesis's.",
    holds=used < centers
    and spread > 10 * span
    and "rbf" not in found.fit.reproduced,
)
page.results(centres_used=(used, "Centres used by the RBF network"))

# %% [markdown]
# If the thesis [refined](g1.py#two-ways-to-train-the-rbf-network) its network, the spread was only
# a starting point.

# %% tags=["hide-input"]
exhibits.refinement(found.readings)
refined, _ = (r2.query("network == 'rbf'") for r2 in found.readings.r2.values())
page.finding(
    "The refined network matches the published R², which is some evidence that "
    "the thesis trained its own that way.",
    holds=abs(refined["test"] - refined["thesis_test"]).median() < 2e-4,
)

# %% [markdown]
# ## Which past value matters most?

# %% tags=["hide-input"]
exhibits.allocation("thesis-fig-4-51", found.allocation)
page.finding(
    "Under every network the newest value must be known best, as the equation "
    "suggested.",
    holds=(found.allocation.sigma.idxmin(axis=1) == "x(t)").all(),
)

# %% [markdown]
# ## Slopes that no row determines
#
# The rows fix a network's slopes along the attractor, but hardly those across it. So networks that
# fit equally well may differ, and the [three tasks](g1.py#task-1-disturb-the-optimum) measure by
# how much.

# %% tags=["hide-input"]
exhibits.perturbation("thesis-fig-4-52", found.perturbed)
exhibits.rows("thesis-fig-4-53", found.rows)
exhibits.sizes("thesis-fig-4-54", found.sizes)
page.finding(
    f"The median move is {per_cent(found.sizes.move)} for another size or "
    f"spread, and only {per_cent(found.rows.move)} for other rows.",
    holds=found.sizes.move > 3 * found.rows.move,
)

# %% [markdown]
# ## When the noise leaves the data
#
# Noise steps off the attractor too, to where no row has told the networks what to do. If they bend
# sharply there, the first-order variance [(3.3)](derivation.py#eq-3-3) will be wrong.

# %% tags=["hide-input"]
exhibits.linearisation(found.noise)
widest = found.allocation.widest
page.finding(
    "Most curves have left the band before the vertical line, and the worst is "
    f"off by {per_cent(found.noise.error)}. This budget is simply too wide: it "
    f"gives {widest['input']} an error of up to {per_cent(widest['relative'])} "
    "of the series' standard deviation.",
    holds=widest["relative"] > 0.2 and (found.noise.fails_at < epsilon).sum() > 4,
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
# - Mackey, M. C. and Glass, L. (1977). *Oscillation and Chaos in Physiological Control Systems*.
#   Science 197, 287–289.
