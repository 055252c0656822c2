# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, epochs_one: 20, epochs_two: 2, epochs_rbf: 1, draws: 8, factors: [0.7, 1.0]}
# ---

# %% [markdown]
# # Servo: codes treated as numbers
#
# What does an [optimal standard deviation](derivation.py) σ\* mean for an input that takes only a
# few values? All four inputs here are of that kind, and the thesis (Akhoundi, 2014) treats them as
# continuous.
#
# The 167 rows give the rise time of a simulated servo system. Two inputs are settings of its
# controller, `pgain` and `vgain`. The kinds of motor and of lead screw are letters from A to E. The
# thesis does not say how it coded those, so we use 1 to 5.
#
# That choice is not harmless. Suppose that motors A, B and C give rise times of 1, 2 and 3. Coded
# in that order, the steps between neighbours are 1 and 1. Coded as A, C, B, they are 2 and −1. The
# mean squared slope has gone from 1 to 2.5, though no motor has changed.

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
from gran.report import exhibits, page, style
from gran.report.verdicts import judge, under_each, weigh
from gran.studies.thesis import allocations
from gran.studies.thesis.fits import Experiment, fit_networks
from gran.studies.thesis.records import examine
from gran.studies.thesis.repeats import over_repeats
from gran.text import per_cent

# %% tags=["parameters"]
dataset: Literal["servo"] = "servo"  # experiment.py takes others
hidden_one: Count = 10  # units of the one-layer perceptron
hidden_two: TwoCounts = [5, 10]  # units of the two-layer perceptron
centers: Count = 13  # the most centres of the RBF network
spread: Positive = 5.0  # the width of its units
scale_inputs: bool = False  # whether it sees inputs scaled to [0, 1]
epsilon: float = -5.0  # the total uncertainty, Σ ln σ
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
# ## Smooth curves through a few levels

# %%
assert dataset == "servo", "for other data, run experiment.py"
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
exhibits.fit("thesis-table-4-10", found.fit, spread=True)
exhibits.scatter("thesis-fig-4-40", found.fit)

# %% [markdown]
# Most systems are quick, but a few are very slow. So a split's R² depends much on whether those
# fall among its test rows, and the dots of the repeats can lie far apart. The black ticks are the
# thesis's scores, each from a single split.
#
# ## Which of the four σ\* mean something?

# %% tags=["hide-input"]
exhibits.allocation("thesis-fig-4-41", found.allocation)
page.finding(
    "Every network singles out pgain, and gives the other three inputs several "
    "times as much.",
    holds=found.allocation.sigma.drop(columns="pgain").min(axis=None)
    > 2 * found.allocation.sigma["pgain"].max(),
)

# %% [markdown]
# A controller's setting could really be a little off, but there is no motor between B and C. So the
# σ\* of motor and screw mean nothing physical, and [`gran
# allocate`](../your_data/your_tolerances.py) leaves such labels out. Since all four share one
# budget, the codes also affect what is left for the two settings.

# %%
values = fits[0].data.X.apply(
    lambda column: ", ".join(map("{:g}".format, np.unique(column)))
)

# %% tags=["hide-input"]
sigma = found.allocation.sigma.rename(style.network)
page.table(
    "medians",
    sigma.T.assign(values=values).rename_axis("input"),
    "Median σ\\*, beside the values that each input takes.",
)

# %% [markdown]
# The thesis finds that its input 3, `pgain`, needs the most precision. All four inputs move in
# steps of 1, so for once that is no comparison of units, although it depends on our codes.

# %% tags=["hide-input"]
exhibits.refinement(found.readings, shown=False)


# %% tags=["claims", "hide-input"]
SERVO_RANKING = {
    "name": "thesis-servo-ranking",
    "statement": "On Servo, input 3 gets the smallest σ*.",
    "where": "section 4.2 D",
    "criterion": "† For each network, it is the smallest on the median split.",
    "first_criterion": "For each network, its median is the smallest.",
}


# %%
def pgain_is_smallest(sigmas):
    sigma = allocations.by_input(sigmas)
    ratio = sigma["pgain"] / sigma.drop(columns="pgain").min(axis=1)
    return weigh(
        "Its σ*, over the smallest of the others,", over_repeats(ratio), below=1
    )


def by_medians(sigmas):
    sigma = allocations.medians(sigmas)
    return judge(sigma.idxmin(axis=1) == "pgain")


sigmas_with = found.readings.sigmas
smallest = {k: pgain_is_smallest(one) for k, one in sigmas_with.items()}
at_first = {k: by_medians(one) for k, one in sigmas_with.items()}
page.claim(
    **SERVO_RANKING,
    verdict=under_each(smallest),
    first_verdict=under_each(at_first),
)

# %% [markdown]
# ## Do networks invent the same slopes?
#
# The rows fix a [network](g1.py#three-networks)'s values at the levels, but not its slopes there.
# The last of the [three tasks](g1.py#task-1-disturb-the-optimum) shows how much that leaves open.

# %% tags=["hide-input"]
exhibits.perturbation("thesis-fig-4-42", found.perturbed)
exhibits.rows("thesis-fig-4-43", found.rows)
exhibits.sizes("thesis-fig-4-44", found.sizes)
page.finding(
    "Each network invents its own slopes. One of another size typically moves "
    f"σ* by {per_cent(found.sizes.move)}, against {per_cent(found.rows.move)} "
    "for other rows.",
    holds=found.sizes.move > 2 * found.rows.move
    and found.sizes.luck > 2 * found.rows.move,
)

# %% [markdown]
# Noise carries each row into the spaces between the levels, which puts the first-order variance
# [(3.3)](derivation.py#eq-3-3) at risk.

# %% tags=["hide-input"]
exhibits.linearisation(found.noise)
widest = found.allocation.widest
page.finding(
    f"The noise reaches far: in one fit, the σ* of {widest['input']} is "
    f"{per_cent(widest['relative'])} of its standard deviation. At the vertical "
    f"line, the worst curve is already {per_cent(found.noise.error)} off.",
    holds=widest["relative"] > 0.3 and found.noise.error > found.noise.tolerance,
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
