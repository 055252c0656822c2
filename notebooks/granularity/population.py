# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 1, effort: 0.02, trials: 12, levels: [0.01, 1.0], inputs: [2, 4]}
#     after: [auto_mpg, boston, bodyfat, servo, engine, mackey_glass]
# ---

# %% [markdown]
# # The formula against a search
#
# The thesis (Akhoundi, 2014) has [a formula](derivation.py) for the sizes σ of a network's input
# errors that leave its output least variable, on a budget for $\sum_i \ln\sigma_i$. Earlier work
# searched with a swarm of trial solutions (Song and Pedrycz, 2013). A search is slow, but the
# formula replaces the network by its tangent plane. How much work does the formula save, and how
# much does it lose when the errors are large?

# %% tags=["hide-input"]
import warnings

import numpy as np
import pandas as pd

import gran
from gran.granularity.sensitivity import mean_squares
from gran.parameters import Count, Counts, Names, Positive, Positives, Seed
from gran.report import charts, page, style
from gran.studies import tasks
from gran.studies.seeds import stream
from gran.studies.thesis import settings
from gran.studies.thesis.allocations import in_proportion
from gran.studies.thesis.fits import fit_networks
from gran.text import number

with warnings.catch_warnings(action="ignore"):  # of plots that we do not use
    import cma

# %% tags=["parameters"]
datasets: Names = [
    "auto_mpg",
    "boston",
    "bodyfat",
    "servo",
    "engine",
    "mackey_glass",
]  # each with the settings of its chapter, if it has one
inputs: Counts = [2, 4, 8, 16, 32]  # sizes of the test function
levels: Positives = [0.01, 0.1, 0.3, 1.0]  # output noise / target's deviation
trials: Count = 100  # the most trials of a search, for each input
repeats: Count = 3  # searches in each case
effort: Positive = 1.0  # multiplies the most epochs
seed: Seed = 0  # seeds networks, searches and noise

# %% [markdown]
# ## The contest
#
# Our search is CMA-ES (Hansen and Ostermeier, 2001), which draws trial points from a normal
# distribution, moves that distribution towards the better ones, and repeats. A point is a list of
# $\ln\sigma_i$, rescaled onto the budget, and its score is the output's variance over noisy copies
# of a few rows. The search starts from σ in proportion to the inputs' standard deviations. It could
# learn the quirks of its copies, so both answers are judged on fresh ones.

# %%
ROWS, COPIES, FRESH_COPIES = 64, 24, 1000


def contest(g, X, formula, deviation, rng):
    """Search for a better σ than the formula's, on the same budget."""
    n = len(formula)
    epsilon = np.log(formula).sum()
    seen = rng.normal(size=(COPIES, *X.shape))
    fresh = rng.normal(size=(FRESH_COPIES, *X.shape))

    def variances(sigmas, noise):
        """The output's variance under each σ, from one call of g."""
        noisy = X + np.array(sigmas)[:, None, None] * noise
        outputs = g(noisy.reshape(-1, n)).reshape(noisy.shape[:-1])
        return outputs.var(axis=1).mean(axis=1)

    def sigma_at(point):
        return in_proportion(deviation * np.exp(point), epsilon)

    options = {
        "maxfevals": trials * n,
        "tolfun": 1e-4,
        "randn": lambda *shape: rng.normal(size=shape),
        "seed": np.nan,  # leave NumPy's global generator alone
        "verbose": -9,
    }
    search = cma.CMAEvolutionStrategy(np.zeros(n), 0.5, options)
    history = []
    while not search.stop():
        points = search.ask()
        values = list(np.log(variances([sigma_at(p) for p in points], seen)))
        search.tell(points, values)
        history += values

    found = sigma_at(search.result.xbest)
    matched = np.flatnonzero(
        np.array(history) <= np.log(1.01 * variances([formula], seen))
    )
    of_search, of_formula = variances([found, formula], fresh)
    return {
        "epsilon": epsilon,
        "ratio": of_search / of_formula,
        "passes": COPIES * (matched[0] + 1) if len(matched) else np.nan,
        "widest": (found / deviation).max(),
    }


# %% [markdown]
# ## What the formula saves
#
# We use $g(x) = \sum_i \sin(w_i x_i)$ with small noise, where the formula is as good as exact. A
# *pass* evaluates the model once on all the rows, so a trial with its 24 copies costs 24. We count
# passes until the search comes within 1 % of the formula's variance.


# %%
def on_waves(n, repeat):
    w = np.geomspace(1, 10, n)

    def waves(X):
        # Sines in single precision are far faster.
        return np.sin((X * w).astype(np.float32)).sum(axis=1, dtype=float)

    rng = stream(seed, "waves", repeat)
    X = rng.uniform(-np.pi, np.pi, (ROWS, n))
    formula = gran.allocate(
        mean_squares(w * np.cos(X * w)), output_std=0.05
    ).sigma
    return {"inputs": n, "repeat": repeat} | contest(
        waves, X, formula, X.std(axis=0), rng
    )


if min(inputs) < 2:
    raise gran.InputError(
        "inputs must be 2 or more: one input has no budget to share"
    )
cases = [(n, repeat) for n in inputs for repeat in range(repeats)]
growth = pd.DataFrame(tasks.run(on_waves, cases, "searches"))

# %% tags=["hide-input"]
table = growth.groupby("inputs").agg(
    **{
        "searches that matched": ("passes", "count"),
        "passes to match": ("passes", "median"),
        "final variance / the formula's": ("ratio", "median"),
    }
)
page.table(
    "cost",
    table,
    "Medians over the searches. The passes count only those that matched, and so "
    "understate the cost if some did not. The formula costs one pass of gradients.",
    {"passes to match": ",.0f"},
)
passes = table["passes to match"]
page.finding(
    "The formula saves far more work with many inputs than with few. To match what it "
    f"gets from one pass, the median search needed {passes.iloc[0]:,.0f} passes with "
    f"{passes.index[0]} inputs, and {passes.iloc[-1]:,.0f} with {passes.index[-1]}.",
    holds=passes.iloc[-1] > 2 * passes.iloc[0],
)
page.results(
    passes_to_match=(passes.iloc[-1], "Passes to match, with the most inputs")
)

# %% [markdown]
# ## What it loses
#
# Now we give ever larger budgets to one-layer perceptrons for [real data
# sets](../../book/granularity/real.md). We state a budget by its *noise*: the output's standard
# deviation under the formula, over that of the target. At a noise of 0.01 the tangent plane should
# be accurate, and at 1 the errors move the output as much as the data does.


# %%
def on_network(fit, level):
    X = fit.inputs(fit.train)
    a = mean_squares(fit.model.gradient(X[:ROWS]))
    formula = gran.allocate(
        a, output_std=level * fit.target(fit.train).std()
    ).sigma
    rng = stream(seed, "search", fit.repeat)
    result = contest(fit.model.predict, X[:ROWS], formula, X.std(axis=0), rng)
    return fit.key | {"level": level} | result


experiments, missing = settings.experiments(datasets, effort)
page.say(*missing, box="warning")
one_layer = [experiment.only("mlp1") for experiment in experiments]
fits = fit_networks(*one_layer, repeats=repeats, seed=seed)
cases = [(fit, level) for fit in fits for level in levels]
contests = pd.DataFrame(tasks.run(on_network, cases, "searches"))

by_level = contests.groupby("level")["ratio"].median()
wins = contests.query("ratio < 0.9")

# %% tags=["hide-input"]
named = contests.assign(
    data_set=contests["dataset"].map(style.name),
    noise=contests["level"].map("noise {:g}".format),
    ratio=contests["ratio"].clip(lower=0.3),
    widest=contests["widest"].clip(upper=100),
)
labels = {
    "ratio": "search's variance / formula's",
    "widest": "search's largest σ / input's deviation",
}
page.figure(
    "result",
    charts.dot_chart(named, labels, "data_set", "noise", log=True, mark=1),
    contests,
    "Medians and ranges over the searches, cut off at 0.3 and at 100. The search "
    "wins left of the first dashed line. Right of the second, it gives some input "
    "more noise than that input's own standard deviation.",
)
quietest, loudest = by_level.iloc[[0, -1]]
page.finding(
    f"As a rule the formula loses little. At a noise of {by_level.index[0]:g} the two "
    f"are level: the median search ends at {number(quietest)} times the formula's "
    f"variance. Even at a noise of {by_level.index[-1]:g} that ratio is still "
    f"{number(loudest)}.",
    holds=abs(quietest - 1) < 0.03 and 0.8 < loudest < quietest,
)
best = contests.loc[contests["ratio"].idxmin()]
wide, won = contests["widest"] > 1, len(wins) / len(contests)
page.finding(
    "But there are exceptions. The search beat the formula by more than 10 % in "
    f"{len(wins)} of the {len(contests)} contests, at noises from "
    f"{wins['level'].min():g} upwards. Once, on {style.name(best['dataset'])}, it "
    f"reached {number(best['ratio'], 2)} times the formula's variance, by drowning "
    "one input in noise. Some input's noise was wider than its data in "
    f"{wide[wins.index].sum()} of those wins, but also in "
    f"{wide.drop(wins.index).sum()} of the other contests.",
    holds=len(wins) > 1
    and won < 1 / 3
    and best["ratio"] < 0.75
    and best["widest"] > 3,
)
page.results(
    search_over_formula_at_least_noise=(
        quietest,
        "Search / formula, least noise",
    ),
    search_over_formula_at_most_noise=(loudest, "Search / formula, most noise"),
    share_won_by_search=(won, "Share won by the search, by 10 %"),
)

# %% [markdown]
# A search can win by allowing for curvature. Or it can exploit saturation: beyond some point, more
# noise on one input of a tanh network costs nothing, and buys precision for all the others. We have
# not separated the two, but noise wider than the data hints at the second, and describes no
# sensor that anyone would fit.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
# - Hansen, N. and Ostermeier, A. (2001). *Completely Derandomized Self-Adaptation in Evolution
#   Strategies*. Evolutionary Computation 9(2), 159–195.
# - Song, M. and Pedrycz, W. (2013). *Granular Neural Networks: Concepts and Development Schemes*.
#   IEEE Transactions on Neural Networks and Learning Systems 24(4), 542–553.
