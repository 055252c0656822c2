# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, epochs_one: 20, epochs_two: 2, epochs_rbf: 1, draws: 8, factors: [0.7, 1.0]}
# ---

# %% [markdown]
# # g2: a bowl with nothing to gain
#
# A method that always finds differences between inputs would be suspect. What does that of the
# thesis (Akhoundi, 2014) do when there are none? Its second function treats both inputs alike:
# <a id="eq-4-2"></a>
#
# $$ g_2 = x_1^2 + x_2^2 . \tag{4.2} $$
#
# Both run from −10 to 10. Either slope is $2x$, whose mean square is $400/3$. So [the optimal
# standard deviations](derivation.py) σ\* are equal too, and on the budget
# $\ln\sigma_1 + \ln\sigma_2 = \varepsilon$ each is $e^{\varepsilon/2}$.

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
from gran.report.verdicts import judge, under_each, weigh
from gran.studies.thesis import allocations
from gran.studies.thesis.fits import Experiment, fit_networks
from gran.studies.thesis.records import examine
from gran.studies.thesis.repeats import over_repeats
from gran.text import listed, number, per_cent

# %% tags=["parameters"]
dataset: Literal["g2"] = "g2"  # experiment.py takes others
hidden_one: Count = 5  # units of the one-layer perceptron
hidden_two: TwoCounts = [5, 5]  # units of the two-layer perceptron
centers: Count = 10  # the most centres of the RBF network
spread: Positive = 50.0  # the width of its units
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
# ## Do the inputs come out equal?
#
# A bowl is easy to learn, so the thesis's [three networks](g1.py#three-networks) for it are small.

# %%
assert dataset == "g2", "for other data, run experiment.py"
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
exhibits.surface("thesis-fig-4-6", function.predict, function.box, data)
exhibits.fit("thesis-table-4-2", found.fit)
page.finding(
    "All three draw the bowl almost exactly, as the thesis's did.",
    holds=found.fit.worst > 0.9999,
)
exhibits.allocation("thesis-fig-4-7", found.allocation)
exhibits.refinement(found.readings, shown=False)
page.finding(
    f"By hand, each input gets {number(np.exp(epsilon / 2))}. With one hidden "
    f"layer, they get {listed(found.allocation.sigma.loc['mlp1'])}. The "
    "function's own marks are just as unequal, because a finite sample is never "
    "quite symmetric.",
    holds=found.allocation.to_function < 0.002,
)


# %% tags=["claims", "hide-input"]
G2_EQUAL = {
    "name": "thesis-g2-equal",
    "statement": "g2's two inputs get about the same σ*.",
    "where": "section 4.1 B",
    "criterion": "† For each network, the two are within 10 % of each other on "
    "the median sample.",
    "first_criterion": "For each network, the two medians are within 10 % of each "
    "other.",
}


# %%
def about_equal(sigmas):
    sigma = allocations.by_input(sigmas)
    ratio = sigma.max(axis=1) / sigma.min(axis=1)
    return weigh("The larger over the smaller", over_repeats(ratio), at_most=1.1)


def by_medians(sigmas):
    sigma = allocations.medians(sigmas)
    return judge(sigma.max(axis=1) <= 1.1 * sigma.min(axis=1))


sigmas_with = found.readings.sigmas
equal = {k: about_equal(one) for k, one in sigmas_with.items()}
at_first = {k: by_medians(one) for k, one in sigmas_with.items()}
page.claim(
    **G2_EQUAL, verdict=under_each(equal), first_verdict=under_each(at_first)
)

# %% [markdown]
# ## How large is the accident of sampling?
#
# Any difference between these inputs is an accident, so the bowl gives a baseline for the [three
# tasks](g1.py#task-1-disturb-the-optimum).

# %% tags=["hide-input"]
exhibits.perturbation("thesis-fig-4-8", found.perturbed)
exhibits.rows("thesis-fig-4-9", found.rows)
exhibits.sizes("thesis-fig-4-10", found.sizes)
page.finding(
    "Networks of other sizes learn the same bowl, and typically move σ* by a "
    f"mere {per_cent(found.sizes.move)}. Other rows move it by "
    f"{per_cent(found.rows.move)}. That is one sample's luck, and exercise 2 "
    "works out what to expect.",
    holds=found.rows.move > found.sizes.move,
)

# %% [markdown]
# ## Where the tangent plane fails
#
# For a bowl we know exactly what the first-order variance [(3.3)](derivation.py#eq-3-3) leaves out.
# Give $x$ an error $\sigma Z$, where $Z$ is symmetric about 0 and has the variance 1. The square of
# $x + \sigma Z$ is $x^2 + 2x\sigma Z + \sigma^2 Z^2$. The last two terms are uncorrelated, so their
# variances add. A normal $Z$ has $\operatorname{Var} Z^2 = 2$, and so
#
# $$ \operatorname{Var}\bigl[(x + \sigma Z)^2\bigr] = 4x^2\sigma^2 + 2\sigma^4 . $$
#
# The first order keeps only the first term, whose mean is $400\sigma^2/3$. The second reaches 10 %
# of that at $\sigma^2 = 20/3$, which is a budget of $\varepsilon = \ln(20/3)$.

# %%
predicted = np.log(20 / 3)  # ε = 2 ln σ
measured = found.noise.limits.loc[("mlp1", "normal"), "fails_at"]

# %% tags=["hide-input"]
exhibits.linearisation(found.noise)
page.finding(
    f"In theory the solid curves leave the band at ε = {number(predicted, 2)}, "
    f"and the one-layer perceptron's does so at {number(measured, 2)}. The "
    "two-layer one stays inside, probably because it flattens outside the box, "
    "where the bowl keeps rising.",
    holds=abs(measured - predicted) < 0.5
    and np.isnan(found.noise.limits.loc[("mlp2", "normal"), "fails_at"]),
)

# %% [markdown]
# ## Exercises
#
# **1. By hand.** At which ε does the error reach 10 % for uniform noise, with
# $\operatorname{E} Z^4 = 9/5$, and for Laplace noise, with $\operatorname{E} Z^4 = 6$? Check
# against the figure.

# %% tags=["solution"]
fourth_moments = np.array([9 / 5, 6])
budgets = np.log(0.1 * (400 / 3) / (fourth_moments - 1))
assert np.allclose(budgets, [2.81, 0.98], atol=0.01)
page.say(
    "The neglected term is σ⁴(E Z⁴ − 1), which gives ε = ln(50/3) ≈ 2.8 and ε = "
    "ln(8/3) ≈ 1.0. Heavy tails break the tangent plane sooner, although the "
    "noise has the same variance."
)

# %% [markdown]
# **2. Change a parameter.** Predict the relative standard deviation of $\sigma_1^*$ when the slopes
# are averaged over $m$ rows. How many rows bring it down to 1 %? Raise `rows`, and watch the bars
# of σ\* shrink.

# %% tags=["solution"]
points = np.random.default_rng(0).uniform(-10, 10, (1000, 1000, 2))
a1, a2 = (4 * points**2).mean(axis=1).T  # of 1,000 samples of 1,000 rows
assert np.isclose(np.std(np.log(a2 / a1) / 4), 0.01, rtol=0.1)
page.say(
    "The variance of x² is 4/5 of its squared mean, so ln a has a variance of "
    "about 0.8/m. As ln σ₁* = ε/2 + (ln a₂ − ln a₁)/4, its standard deviation "
    "is √(0.1/m). That is 1.5 % for 450 training rows, and it takes 1,000 rows to "
    "reach 1 %, even with a perfect network."
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
