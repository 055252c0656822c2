# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, epochs_one: 20, epochs_two: 2, epochs_rbf: 1, draws: 8, factors: [0.7, 1.0]}
#     needs: [engine]
# ---

# %% [markdown]
# # Engine: does a close fit settle the slopes?
#
# The thesis (Akhoundi, 2014) expects networks that fit closely to have the same slopes, and so the
# same [optimal standard deviations](derivation.py) σ\*. It fits this data set almost perfectly, so
# here, if anywhere, they should agree.
#
# They need not. Add the ripple $0.01\sin 100x$ to the line $y = x$. No prediction moves by more
# than 0.01, but the slope becomes $1 + \cos 100x$, whose mean square is 1.5 instead of 1. A score
# of predictions hardly sees what σ\* depends on.
#
# The 1,199 rows record an engine's torque against its fuel rate and speed, in unstated units. They
# have no open licence, so we download them and do not republish them. We could not check that this
# copy equals the MATLAB example that the thesis used.

# %% tags=["hide-input"]
from typing import Literal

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
from gran.report.verdicts import judge, under_each, weigh
from gran.studies.thesis import allocations
from gran.studies.thesis.fits import Experiment, fit_networks
from gran.studies.thesis.records import examine
from gran.studies.thesis.repeats import over_repeats
from gran.text import number, per_cent

# %% tags=["parameters"]
dataset: Literal["engine"] = "engine"  # experiment.py takes others
hidden_one: Count = 15  # units of the one-layer perceptron
hidden_two: TwoCounts = [15, 5]  # units of the two-layer perceptron
centers: Count = 75  # the most centres of the RBF network
spread: Positive = 0.3  # the width of its units
scale_inputs: bool = True  # whether it sees inputs scaled to [0, 1]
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
# ## How close are the fits?
#
# The thesis gives its [RBF network](g1.py#three-networks) a spread of 0.3. On raw inputs each unit
# would then cover a single row, so for this set alone our default is to scale them to $[0, 1]$.

# %%
assert dataset == "engine", "for other data, run experiment.py"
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
exhibits.fit("thesis-table-4-11", found.fit)
exhibits.scatter("thesis-fig-4-45", found.fit)
errors = found.fit.predictions.eval("error = abs(predicted - observed)")
page.finding(
    "The fits are so close that we plot their errors. The largest lie near zero "
    "torque.",
    holds=found.fit.worst > 0.99
    and errors.nlargest(20, "error")["observed"].abs().median() < 200,
)

# %% [markdown]
# ## How close are the allocations?

# %%
all_three = 1 + found.allocation.gap
perceptrons = 1 + found.allocation.gaps_to_one_layer["mlp2"]

# %% tags=["hide-input"]
exhibits.allocation("thesis-fig-4-46", found.allocation)
page.finding(
    f"Every network has a median test R² of {number(found.fit.worst)} or more, "
    f"yet their σ* differ by a factor of {number(all_three, 2)} on the median "
    "split. The two perceptrons alone differ by a factor of "
    f"{number(perceptrons, 2)}. So an almost exact fit does not settle the "
    "slopes.",
    holds=found.fit.worst >= 0.99 and all_three > 1.1,
)

# %% [markdown]
# ## Ripples between the rows
#
# Narrow RBF units can pass through the data and still ripple between the rows, like the line above.
# [Refining](g1.py#two-ways-to-train-the-rbf-network) lets them widen, and should then bring the
# slopes nearer to the perceptrons'.

# %% tags=["hide-input"]
exhibits.refinement(found.readings)
refined, picked = (gap.item() for gap in found.readings.gaps.values())
page.finding(
    "So refining closes most of the gap, as it should if ripples are the cause.",
    holds=refined < picked / 2,
)

# %% [markdown]
# Ripples are also curvature, which the first-order variance [(3.3)](derivation.py#eq-3-3) ignores.

# %% tags=["hide-input"]
exhibits.linearisation(found.noise)
page.finding(
    "As the noise widens, the RBF network is the first to leave the band, which "
    "points to ripples too.",
    holds="rbf" in found.noise.fails_at.nsmallest(1).index,
)

# %% [markdown]
# Networks may differ on the amounts and still agree on the order, at least [in the file's own
# units](auto_mpg.py). The thesis gives more to its input 2. In our file that is speed, though the
# thesis's prose lists speed first.


# %% tags=["claims", "hide-input"]
ENGINE_RANKING = {
    "name": "thesis-engine-ranking",
    "statement": "On Engine, input 2 gets a larger σ* than input 1.",
    "where": "section 4.2 E",
    "criterion": "† For each network, it is the larger on the median split.",
    "first_criterion": "For each network, its median is the larger.",
}


# %%
def speed_gets_more(sigmas):
    sigma = allocations.by_input(sigmas)
    return weigh(
        "σ₂/σ₁", over_repeats(sigma["speed"] / sigma["fuel rate"]), above=1
    )


def by_medians(sigmas):
    sigma = allocations.medians(sigmas)
    return judge(sigma["speed"] > sigma["fuel rate"])


sigmas_with = found.readings.sigmas
orders = {k: speed_gets_more(one) for k, one in sigmas_with.items()}
at_first = {k: by_medians(one) for k, one in sigmas_with.items()}
page.claim(
    **ENGINE_RANKING,
    verdict=under_each(orders),
    first_verdict=under_each(at_first),
)

# %% [markdown]
# ## Many rows, and still a choice of slopes
#
# With so many rows, only the last of the [three tasks](g1.py#task-1-disturb-the-optimum) should
# matter.

# %% tags=["hide-input"]
exhibits.perturbation("thesis-fig-4-47", found.perturbed)
exhibits.rows("thesis-fig-4-48", found.rows)
exhibits.sizes("thesis-fig-4-49", found.sizes)
page.finding(
    "On the first split, no choice of rows moves σ* by more than "
    f"{per_cent(found.rows.largest.max())}. Another network, however close its "
    f"fit, typically moves it by {per_cent(found.sizes.move)}.",
    holds=found.rows.move < 0.03 and found.sizes.move > 3 * found.rows.move,
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
