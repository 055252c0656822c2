# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, epochs_one: 20, epochs_two: 2, epochs_rbf: 1, draws: 8, factors: [0.7, 1.0]}
# ---

# %% [markdown]
# # g1: the whole experiment, step by step
#
# Can a network that has only seen samples of a function tell how precise each input must be? The
# thesis (Akhoundi, 2014) first tries its method on a function whose answer we can work out by hand:
# <a id="eq-4-1"></a>
#
# $$ g_1 = \sin\frac{x_1}{2}\,\sin\frac{x_2}{4} . \tag{4.1} $$
#
# Its inputs lie in the box $0 \le x_1 \le 8\pi$ and $-4\pi \le x_2 \le 4\pi$.
#
# Recall [the problem](derivation.py). Input $i$ has an error of standard deviation $\sigma_i$, and
# $a_i$ is the mean squared slope along that input. The errors give the output the variance
# $I = \sum_i a_i\sigma_i^2$. The optimal allocation σ\* makes $I$ least on the budget
# $\sum_i \ln\sigma_i = \varepsilon$, and by [(3.31)](derivation.py#eq-3-31) each $\sigma_i^*$ goes
# as $1/\sqrt{a_i}$.
#
# ## The answer by hand
#
# The slope along $x_1$ is $\frac12\cos(x_1/2)\sin(x_2/4)$. The box holds whole periods, over which
# $\sin^2$ and $\cos^2$ both average $1/2$. The same goes for $x_2$, so
#
# $$ a_1 = \frac14\cdot\frac14 = \frac1{16}, \qquad a_2 = \frac1{16}\cdot\frac14 = \frac1{64} . $$
#
# The second input may therefore be twice as uncertain as the first. The thesis's budget of
# $\varepsilon = -5$ means $\sigma_1\sigma_2 = e^{-5}$, so on that budget we expect
# $\sigma_1^* = 0.058$ and $\sigma_2^* = 0.116$.
#
# This chapter writes out every step of the experiment, which the next ten repeat on other data. In
# all of them, the networks' sizes, the `spread` and ε default to the thesis's. The other settings
# are ours.

# %% tags=["hide-input"]
from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.metrics import r2_score

import gran
from gran.datasets.measured import Dataset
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
from gran.studies.seeds import stream
from gran.studies.thesis import allocations, linearisation, records
from gran.studies.thesis.fits import (
    Experiment,
    Fit,
    fit_networks,
    seeded,
    size_of,
)
from gran.studies.thesis.repeats import over_repeats
from gran.studies.thesis.training import trained
from gran.text import number, per_cent

# %% tags=["parameters"]
dataset: Literal["g1"] = "g1"  # experiment.py takes others
hidden_one: Count = 15  # units of the one-layer perceptron
hidden_two: TwoCounts = [15, 20]  # units of the two-layer perceptron
centers: Count = 54  # the most centres of the RBF network
spread: Positive = 10.0  # the width of its units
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
# ## A sample, and its split
#
# We draw points uniformly from the box, and set some aside to test the networks. The call
# `stream(seed, ...)` gives an independent random generator for each purpose.

# %%
assert dataset == "g1", "for other data, run experiment.py"
box = np.array([[0, 8 * np.pi], [-4 * np.pi, 4 * np.pi]])


def g1(X):
    return np.sin(X[:, 0] / 2) * np.sin(X[:, 1] / 4)


def sample(repeat):
    """The inputs, the target, and the numbers of the training and test rows."""
    rng = stream(seed, "g1", "split", repeat)
    X = rng.uniform(box[:, 0], box[:, 1], (rows, 2))
    train, test = np.split(rng.permutation(rows), [round(train_share * rows)])
    if min(len(train), len(test)) < 2:
        raise gran.InputError(
            "the split leaves fewer than two rows for training or for testing"
        )
    return X, g1(X), train, test


def as_table(X, y):
    """The same rows with names, as the tables and figures want them."""
    inputs = pd.DataFrame(X, columns=["x1", "x2"])
    return Dataset("g1", inputs, pd.Series(y, name="g1"))


X, y, train, test = sample(repeat=0)
data = as_table(X, y)

# %% tags=["hide-input"]
exhibits.surface("thesis-fig-4-1", g1, box, data)

# %% [markdown]
# The waves run twice as fast along $x_1$ as along $x_2$.
#
# ## Three networks
#
# The thesis fits [three kinds of network](background.py). The code calls the one-layer perceptron
# `mlp1`, the two-layer one `mlp2`, and the radial basis function (RBF) network `rbf`.
# Each perceptron keeps the best of `starts` random starts. The data has no noise, so we need not
# stop training early. Any scikit-learn regressor that you add to `networks` joins them in the
# tables and figures.

# %%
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

# %% [markdown]
# We score a fit by R², which is 1 less the mean squared error over the target's variance. It is 1
# for a perfect fit, and 0 for predicting the mean. The helper `seeded` copies a network and sets
# its `random_state`.


# %%
def untrained(name, repeat):
    return seeded(networks[name], stream(seed, "g1", name, repeat))


models = {name: untrained(name, 0).fit(X[train], y[train]) for name in networks}
for name, model in models.items():
    print(f"{name}: test R² = {r2_score(y[test], model.predict(X[test])):.6f}")

# %% [markdown]
# ## The method, in two calls
#
# `gran.sensitivity` averages the squared slopes over the rows, and `gran.allocate` turns them into
# σ\*. We can ask $g_1$ itself too. Its answer differs a little from the one by hand, because it
# averages over our sample and not over the whole box.

# %%
for name, model in {**models, "true": g1}.items():
    a = gran.sensitivity(model, X[train])
    best = gran.allocate(a, epsilon)
    print(f"{name:>4}: a = {a.round(5)}, σ* = {best.sigma.round(4)}")

# %% [markdown]
# ## How much is luck?
#
# The thesis reports one run. We make several *repeats*, each with a new sample and new random
# starts, and give their medians. The helper `trained` fits a network and saves it for later
# chapters, a `Fit` holds it with its rows, and `records` sums up the results.
#
# Our tables add the squared correlation of predicted and observed values, which is what the thesis
# may have meant by R².

# %%
fits = []
for repeat in range(repeats):
    X, y, train, test = sample(repeat)
    table = as_table(X, y)
    for name in networks:
        (model,) = trained([(untrained(name, repeat), X[train], y[train])])
        fits.append(Fit(experiment, name, repeat, model, table, train, test))

# %% tags=["hide-input"]
fitted = records.of_fits(fits)
exhibits.fit("thesis-table-4-1", fitted)
scores = fitted.summary
page.finding(
    "All three networks fit closely, but the RBF network falls short of the "
    "thesis's. The last column hardly differs from the test R², so the meaning "
    "of R² does not explain that.",
    holds=fitted.worst > 0.99
    and scores.loc["rbf", "test_correlation"] < scores.loc["rbf", "thesis_test"],
)

# %% [markdown]
# ## Do the networks find the answer?
#
# Good predictions are not yet good slopes, so we compare each network's σ\* with the function's on
# the same rows. We measure disagreement by the *gap*: the largest ratio of two σ\* for one input,
# less 1, as a median over the repeats. Between $(1.00,\, 2.10)$ and $(1.05,\, 2.00)$, the gap is
# 5 %.
#
# In the figure, marks are medians and bars are ranges over the repeats. The right panel magnifies
# the differences from the function.


# %%
def allocation(fit, chosen):
    """A row for each input, with a averaged over the chosen rows."""
    a = gran.sensitivity(fit.model, fit.inputs(chosen))
    sigma = gran.allocate(a, epsilon).sigma
    deviation = fit.inputs(fit.train).std(axis=0)
    columns = {
        "a": a,
        "sigma": sigma,
        "spread": deviation,
        "relative": sigma / deviation,
    }
    return pd.DataFrame({**fit.key, "input": ["x1", "x2"], **columns})


exact = [
    replace(f, network="true", model=g1) for f in fits if f.network == "mlp1"
]
sigmas = pd.concat(allocation(fit, fit.train) for fit in fits + exact)
allocated = records.of_allocation(fits, sigmas)

# %% tags=["hide-input"]
exhibits.allocation("thesis-fig-4-2", allocated)
x1, x2 = allocated.sigma.loc["mlp1"]
page.finding(
    "The networks have learnt the slopes: no gap to the function exceeds "
    f"{per_cent(allocated.to_function)}. With one hidden layer, σ* is "
    f"{number(x1)} and {number(x2)}, in the ratio that we worked out by hand.",
    holds=allocated.to_function < 0.05 and 1.8 < x2 / x1 < 2.2,
)

# %% [markdown]
# ## Two ways to train the RBF network
#
# So far the RBF network's centres were *picked* among the rows, and all its units have one width,
# as the thesis's single "spread" suggests. But the thesis also says that centres and widths are
# found in training, and that all its networks were trained by
# [Levenberg-Marquardt](background.py#training-by-levenberg-marquardt).
#
# We try both *readings*. In the *refined* network, that method moves every centre, width and
# weight. It starts once from the picked network and once from narrower units, and keeps the better
# result without looking at the test rows. Our figures show the picked network unless they say
# otherwise. Every verdict is judged under both readings, and is inconclusive if they disagree.

# %%
readings = records.of_readings(fits, seed=seed)

# %% tags=["hide-input"]
exhibits.refinement(readings)
refined, picked = (
    r2.query("network == 'rbf'")["test"].median() for r2 in readings.r2.values()
)
page.finding(
    "Refining improves the fit, but here either network gives the perceptron's "
    "σ*.",
    holds=refined > picked
    and all(g.item() < 0.02 for g in readings.gaps.values()),
)

# %% [markdown]
# ## Which input gets more?
#
# The thesis says that $g_1$ is slower along $x_1$, which therefore gets the larger σ. The principle
# is right, but the labels seem to have been swapped: by hand, $\sigma_1/\sigma_2$ is 0.5. We record
# such a slip as an *erratum*, and do not count it against the thesis. A rerun that finds a ratio
# above 1 has a poor network or too few rows, and does not vindicate the labels.
#
# Each box like the one below holds a claim and [our verdict on
# it](../../book/verdicts.md#how-a-claim-is-judged). Where [a criterion was
# changed](../../book/verdicts.md#criteria-that-changed) after a result was known, as here, we also
# judge by the first one.

# %% tags=["claims", "hide-input"]
G1_ORDER = {
    "name": "thesis-g1-order",
    "kind": "erratum",
    "statement": "g1 is slower along its first input, which therefore gets the "
    "larger σ*.",
    "where": "section 4.1 A",
    "criterion": "† For each network, σ₁ exceeds σ₂ on the median sample.",
    "first_criterion": "For each network, median σ₁ exceeds median σ₂.",
}


# %%
def first_is_larger(sigmas):
    sigma = allocations.by_input(sigmas)
    return weigh("σ₁/σ₂", over_repeats(sigma["x1"] / sigma["x2"]), above=1)


def by_medians(sigmas):
    sigma = allocations.medians(sigmas)
    return judge(sigma["x1"] > sigma["x2"])


orders = {k: first_is_larger(one) for k, one in readings.sigmas.items()}
at_first = {k: by_medians(one) for k, one in readings.sigmas.items()}
page.claim(
    **G1_ORDER, verdict=under_each(orders), first_verdict=under_each(at_first)
)

# %% [markdown]
# ## Task 1: disturb the optimum
#
# The thesis puts each allocation through three checks, which it calls *tasks*. The first asks
# whether moving away from σ\* makes things worse. Each $\sigma_i$ is drawn uniformly between
# $(1-d)\sigma_i^*$ and $(1+d)\sigma_i^*$, a thousand times for each disturbance $d$. The thesis
# plots the mean of $I$ against $d$, and its curve rises.
#
# That curve would rise from any starting point, though. If $u$ is uniform on $[-d, d]$, then
#
# $$ \operatorname{E}\bigl[(1+u)^2\bigr] = 1 + \frac{d^2}{3} . $$
#
# So every term of $I$ grows by the same factor, whether the start was optimal or not. The draws
# also leave the budget, and those that spend less of it do better than σ\*.
#
# A test that can fail must stay on the budget. We rescale each draw so that $\sum\ln\sigma_i$ is ε
# again, and look at the *best* draw. As a *control*, we also start from a σ that is not optimal,
# with the first input's doubled and the last one's halved.


# %%
def on_budget(sigma):
    """Each row of σ, scaled so that its logarithms sum to ε."""
    excess = np.log(sigma).sum(axis=1, keepdims=True) - epsilon
    return sigma * np.exp(-excess / sigma.shape[1])


# Without opposite pairs, sampling noise would hide the rise at small d.
half = stream(seed, "perturbation").uniform(-1, 1, (500, 2))
u = np.vstack([half, -half])

first = [fit for fit in fits if fit.repeat == 0]
found = []
for fit in first:
    a = gran.sensitivity(fit.model, fit.inputs(fit.train))
    best = gran.allocate(a, epsilon).sigma
    for start, centre in {"optimum": best, "control": best * [2, 0.5]}.items():
        for d in np.linspace(0, 0.5, 11):
            drawn = centre * (1 + d * u)
            ways = {"as printed": drawn, "budget kept": on_budget(drawn)}
            for kind, tried in ways.items():
                objective = tried**2 @ a
                growth = objective / (centre**2 @ a)
                case = {**fit.key, "start": start, "kind": kind, "d": d}
                case["objective"] = objective.mean()
                case["mean"] = growth.mean()
                case["least"] = growth.min()
                found.append(case)
perturbed = pd.DataFrame(found)

# %% tags=["hide-input"]
exhibits.perturbation("thesis-fig-4-3", perturbed)
lowest = perturbed.query("kind == 'budget kept'").groupby("start")["least"].min()
page.finding(
    "On the left, the thesis's test cannot tell the two starts apart. On the "
    "right, no draw beats σ*, while the control's variance falls to "
    f"{number(lowest['control'], 2)} of its starting value. Neither panel "
    "depends on the network, so this figure only illustrates the proof, here "
    "and in the later chapters. There, with many inputs, no draw lands near σ* "
    "once the disturbance is large, so even the best one rises above 1.",
    holds=lowest["control"] < 1 - 1e-9 < lowest["optimum"],
)

# %% [markdown]
# ## Task 2: change the rows
#
# The coefficient $a_i$ is a mean over rows. If σ\* is to serve for new data, it must not depend
# much on which rows those are. So we keep each network, and compute $a$ on its test rows and on a
# random combination of all rows.
#
# The figure shows how far that moves the first repeat's σ\*. A hollow mark is the median move from
# merely repeating the experiment, which is what luck alone can do. Each input gets a mark, and the
# furthest is named. With only two inputs the marks coincide and need no name, since the budget
# makes them move by the same factor, one up and one down.

# %%
found = []
for fit in fits:
    shuffled = stream(seed, "combined", fit.repeat).permutation(rows)
    mixed = shuffled[: len(fit.train)]
    parts = {"training": fit.train, "test": fit.test, "combined": mixed}
    for part, chosen in parts.items():
        found.append(allocation(fit, chosen).assign(variant=part))
by_rows = pd.concat(found)
with_rows = records.of_task(fits, by_rows, sigmas)

# %% tags=["hide-input"]
exhibits.rows("thesis-fig-4-4", with_rows)
page.finding(
    f"Other rows move σ* by about {per_cent(with_rows.move)}, much as a new "
    "repeat does. The three networks move together, because this is the "
    "sampling error of a mean and no fault of theirs.",
    holds=0.5 < with_rows.move / with_rows.luck < 2
    and with_rows.largest.max() < 2 * with_rows.largest.min(),
)

# %% [markdown]
# ## Task 3: change the network
#
# Networks of different sizes have quite different weights, but if they have learnt the same
# function they have the same slopes. We train smaller and larger perceptrons, and RBF networks with
# narrower and wider units. The thesis shows its choices only in figures that we lack, so the
# `factors` are ours. A model for which `size_of` finds neither layers nor a spread sits this task
# out.


# %%
def resized(network, factor):
    if isinstance(network, gran.RBFRegressor):
        return clone(network).set_params(spread=factor * network.spread)
    layers = np.ravel(network.hidden_layer_sizes)
    sizes = tuple(max(1, round(factor * units)) for units in layers)
    return clone(network).set_params(hidden_layer_sizes=sizes)


X, y, train, test = sample(repeat=0)
found = []
for factor in factors:
    for fit in [fit for fit in first if size_of(fit.model)]:
        (model,) = trained([(resized(fit.model, factor), X[train], y[train])])
        table = allocation(replace(fit, model=model), train)
        score = model.score(X[test], y[test])
        found.append(table.assign(variant=size_of(model), r2_test=score))
by_size = pd.concat(found).drop_duplicates(["network", "variant", "input"])
with_size = records.of_task(fits, by_size, sigmas)

# %% tags=["hide-input"]
exhibits.sizes("thesis-fig-4-5", with_size)
page.finding(
    "Every filled mark lies to the left of the hollow ones, so size matters "
    f"less than luck. The median move is only {per_cent(with_size.move)}.",
    holds=with_size.largest.max() < with_size.by_luck["change"].min(),
)

# %% [markdown]
# ## Is the first-order variance right?
#
# The objective $I$ rests on the first-order variance [(3.3)](derivation.py#eq-3-3), which replaces
# the network by its tangent plane at each row. A `GranularModel` passes real noise through the
# network instead, and the variance that it samples should be close to $I$.

# %%
a = gran.sensitivity(models["mlp1"], X[train])
best = gran.allocate(a, epsilon)
granular = gran.GranularModel(models["mlp1"], best.sigma, distribution)
outputs = granular.sample(X[train], draws, random_state=seed)  # rows × draws
sampled = outputs.var(axis=1, ddof=1).mean() / best.variance

# %% [markdown]
# The approximation must give way as the noise grows, so we scale all the σ together, for normal,
# uniform and Laplace noise. The same draws go through each network and its tangent plane, which
# cancels most of the sampling error. A sine is bounded, so wide noise should move it less than the
# plane says. In the figure, the vertical line is our budget, and the grey band marks an error of
# 10 %.

# %%
ratios = linearisation.variance_ratios(fits, draws=draws, seed=seed)
noise = records.of_noise(ratios, sampled, distribution)

# %% tags=["hide-input"]
exhibits.linearisation(noise)
widest = ratios.sort_values("epsilon").groupby("network")["ratio"].last()
page.finding(
    f"On this budget the tangent plane is good to {per_cent(noise.error)}. Plain "
    f"sampling, with its larger error, gave the ratio {number(sampled)}. With "
    "much wider noise, the perceptrons' ratio falls below 1, as we foresaw. The "
    "RBF network's ends above 1, since outside the data it is nothing like a "
    "sine.",
    holds=noise.error < noise.tolerance
    and widest[["mlp1", "mlp2"]].max() < 1 < widest["rbf"],
)

# %% [markdown]
# ## The helpers that the other chapters use
#
# The next ten chapters do all of this in two calls. A change that you make above does not carry
# over to them, and this check will then say so.

# %%
again = fit_networks(experiment, repeats=repeats, seed=seed)
found = records.examine(again, factors, distribution, draws, seed)
pairs = [
    (sigmas["sigma"], found.allocation.sigmas["sigma"]),
    (perturbed["least"], found.perturbed["least"]),
    (by_rows["sigma"], found.rows.variants["sigma"]),
    (by_size["sigma"], found.sizes.variants["sigma"]),
]
same = all(
    len(ours) == len(theirs) and np.allclose(ours, theirs, rtol=1e-6)
    for ours, theirs in pairs
)

# %% tags=["hide-input"]
page.finding("The helpers give the same numbers as the cells above.", holds=same)

# %% [markdown]
# ## Exercises
#
# **1. By hand.** By what factor does the control of task 1 exceed the least variance? How large
# must $d$ be before a draw on the budget can reach σ\*?


# %% tags=["solution"]
def excess(t):
    """I over its least value, with σ₁* multiplied and σ₂* divided by t."""
    slopes = np.array([1 / 16, 1 / 64])
    optimum = gran.allocate(slopes, -5)
    return slopes @ (optimum.sigma * [t, 1 / t]) ** 2 / optimum.variance


assert np.isclose(excess(2), 17 / 8)
assert np.isclose(excess(2 * np.sqrt((1 - 0.6) / (1 + 0.6))), 1)
page.say(
    "At σ* both inputs add the same variance, so the control has (4 + 1/4)/2 = "
    "2.125 times the least. Its σ₁/σ₂ is four times too large, and a draw can "
    "divide that by at most (1 + d)/(1 − d). That reaches 4 at d = 0.6, just "
    "beyond the figure."
)

# %% [markdown]
# **2. Change a cell.** In task 1, record the *mean* growth in place of the least. With the budget
# kept, does the right panel still tell σ\* from the control? Explain its value at $d = 0.5$.

# %% tags=["solution"]
steps = np.linspace(0.5, 1.5, 1001)
r = np.divide.outer(steps, steps)  # (1 + u₁)/(1 + u₂)
for shares in ([1 / 2, 1 / 2], [16 / 17, 1 / 17]):  # of I, at σ* and the control
    assert np.isclose(np.mean(shares[0] * r + shares[1] / r), np.log(3), 1e-3)
page.say(
    "It does not. A draw on the budget multiplies one term of I by r = (1 + "
    "u₁)/(1 + u₂) and the other by 1/r. By symmetry both have the same mean, "
    "which is ln 3 ≈ 1.10 at d = 0.5, whatever the start. So keeping the budget "
    "is not enough to mend the test."
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
# - Levenberg, K. (1944). *A Method for the Solution of Certain Non-Linear Problems in Least
#   Squares*. Quarterly of Applied Mathematics 2(2), 164–168.
# - Marquardt, D. W. (1963). *An Algorithm for Least-Squares Estimation of Nonlinear Parameters*.
#   Journal of the Society for Industrial and Applied Mathematics 11(2), 431–441.
