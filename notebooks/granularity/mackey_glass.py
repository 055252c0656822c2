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
# To forecast a chaotic series one step ahead, which of its past values must be known best? This is
# the last experiment of the thesis (Akhoundi, 2014). The inputs are the values $x(t-26)$, $x(t-13)$
# and $x(t)$, and the target is $x(t+1)$. All three inputs share one unit, so their [optimal
# standard deviations](derivation.py) σ\* can be compared as they are.
#
# The series solves an equation with a delay:
#
# $$ \frac{dx}{dt} = \frac{0.2\,x(t-17)}{1 + x(t-17)^{10}} - 0.1\,x(t). $$
#
# Over one step, then, $x(t+1)$ is about $0.9\,x(t)$ plus a term that depends on $x(t-17)$. So the
# slope along the newest value should be near 0.9, and that value should need the most precision.
# The older two can only help to guess $x(t-17)$, which is not among the inputs.
#
# The thesis says only that it uses three values, 13 apart. The rest is our choice: the step ahead,
# the customary constants above, the value 1.2 for all times up to the start, and 1,200 rows after
# the first 300 time units.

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
from gran.text import listed, number, per_cent

# %% [markdown]
# The cell below holds the settings, which you can change in a rerun. By default, the networks'
# sizes, the RBF network's spread and the budget ε are the thesis's. The other values are ours.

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
# We integrate by fourth-order Runge-Kutta with a step of 0.1. Chaos amplifies errors, so we check
# what halving the step does to the values that we use.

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
    "The series swings about every 50 steps, but never repeats itself. On the "
    "right, two of the three inputs are plotted against each other. The rows "
    "keep to a folded band, the *attractor*, and leave much of the square empty.",
)

# %% [markdown]
# ## Forecasting it
#
# We fit the two perceptrons and the radial basis function (RBF) network of [the chapter on
# g1](g1.py). Each repeat splits the rows at random, so a test row usually has its neighbours in
# time among the training rows. The scores below thus measure how well a network fills in between
# states that it has seen. They do not measure a forecast of the far future.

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

# %% [markdown]
# ## Which past value matters most?
#
# Each network shares out the budget $\sum_i \ln\sigma_i = \varepsilon$ by its slopes. If our
# reasoning was right, $x(t)$ gets the smallest σ\*.

# %% tags=["hide-input"]
exhibits.allocation("thesis-fig-4-51", found.allocation)
sigma = found.allocation.sigma.loc["mlp1"]
page.finding(
    f"With one hidden layer, σ* is {listed(sigma)}, from the oldest value to the "
    "newest. So the newest must indeed be known best.",
    holds=sigma.idxmin() == "x(t)",
)

# %% [markdown]
# ## An RBF network that is really a polynomial
#
# The thesis gives the RBF network's units a width, or *spread*, of 80. That is huge beside inputs
# that span about one unit. With that spread the data covers only a tiny patch at the top of each
# bell, where the bell equals the first few terms of its Taylor series. A sum of such bells is a
# polynomial of low order, however many there are. After a few centres the others would add only
# rounding error, and our selection would stop. So we count the centres that it used.

# %%
used = found.fit.r2["centers"].median()
span = 1 if scale_inputs else np.ptp(fits[0].inputs())

# %% tags=["hide-input"]
page.finding(
    f"The selection stops early: the RBF network uses {used:g} of its {centers} "
    "centres. Its units are almost flat over the data, so it is in effect a "
    "low-order polynomial.",
    holds=used < centers and spread > 10 * span,
)
page.results(centres_used=(used, "Centres used by the RBF network"))

# %% [markdown]
# Those centres were *picked* among the rows. If the thesis [*refined* its network by
# training](g1.py#two-ways-to-train-the-rbf-network), the units could narrow, and the spread would
# be only a starting point.

# %% tags=["hide-input"]
exhibits.refinement(found.readings)

# %% [markdown]
# ## Slopes that no row determines
#
# The three inputs do not fill a box. They keep to the thin, folded sheet that we drew above. The
# rows fix a network's slopes along that sheet, but hardly those across it, so networks that fit
# equally well may still differ. Of the thesis's [three tasks](g1.py#task-1-disturb-the-optimum),
# which disturb σ\*, change the rows and change the networks' sizes, the last should show that.

# %% tags=["hide-input"]
exhibits.perturbation("thesis-fig-4-52", found.perturbed)
exhibits.rows("thesis-fig-4-53", found.rows)
exhibits.sizes("thesis-fig-4-54", found.sizes)
page.finding(
    "As we expected, another size or spread moves σ* much more than other rows do.",
    holds=found.sizes.move > 3 * found.rows.move,
)

# %% [markdown]
# ## When the noise leaves the data
#
# Noise in the inputs steps off the attractor too, to where no row has told the networks what to do.
# They may bend sharply there, and the first-order variance [(3.3)](derivation.py#eq-3-3), which
# treats them as planes, would then be wrong. Look at whether the curves are still inside the grey
# band at the vertical line.

# %% tags=["hide-input"]
exhibits.linearisation(found.noise)

# %% [markdown]
# It helps to know how large the noise is at that budget, beside the series itself.

# %% tags=["hide-input"]
widest = found.allocation.widest
page.finding(
    "The noise is large, and the first-order variance fails. Relative to its "
    f"input, the largest σ* of any fit is that of {widest['input']}, at "
    f"{per_cent(widest['relative'])} of the series' standard deviation.",
    holds=widest["relative"] > 0.2 and found.noise.error > found.noise.tolerance,
)

# %% [markdown]
# That was the last of the six data sets. [The next chapter](real_summary.py) judges the thesis's
# conclusions on all of them together.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
