# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, effort: 0.02, factors: [0.7]}
#     after: [auto_mpg, boston, bodyfat, servo, engine, mackey_glass]
# ---

# %% [markdown]
# # Why two networks disagree
#
# On real data, two networks can give quite different [optimal allocations](derivation.py) σ\*. The
# thesis (Akhoundi, 2014) looks for the cause in [the rows](g1.py#task-2-change-the-rows) over which
# the slopes are averaged (its task 2), and in [the network's size](g1.py#task-3-change-the-network)
# (task 3).
#
# But training begins from random weights, so a network of another size also has another *random
# start*. Before we blame the size, we need to know how far σ\* moves when only the start is
# changed. We call that the *noise floor*.

# %% tags=["hide-input"]
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pandas as pd
from sklearn.base import clone

from gran.parameters import Count, Draws, Names, Positive, Positives, Seed
from gran.report import charts, page, style
from gran.studies.seeds import stream
from gran.studies.thesis import allocations, settings
from gran.studies.thesis.fits import fit_networks, refined, resized
from gran.studies.thesis.repeats import over_repeats
from gran.studies.thesis.training import trained
from gran.text import listed, number, percent

# %% tags=["parameters"]
datasets: Names = [
    "auto_mpg",
    "boston",
    "bodyfat",
    "servo",
    "engine",
    "mackey_glass",
]  # each with the settings of its chapter, if it has one
repeats: Count = 5  # splits of each, and as many again to compare them with
effort: Positive = 1.0  # multiplies the most epochs
starts: Draws = 3  # networks that make up the base
factors: Positives = [0.7, 1.4]  # of the other sizes
seed: Seed = 0  # seeds splits and starts

# %% [markdown]
# ## The design
#
# On each random split of a data set into training and test rows, we take the perceptron with one
# hidden layer as the *base*. We compare it with *partners* that each differ from it in one respect.
# One base could be a freak, so we train it from several starts, and average every comparison over
# them.
#
# | cause | the partner |
# |:--|:--|
# | start | is trained again on the same rows, from other random weights and holding other rows back |
# | rows | is the very same network, with its slopes averaged over the test rows |
# | split | is trained on another random split |
# | size | has fewer units, or more |
# | architecture | has two hidden layers, or is a radial basis function (RBF) network, with its centres [picked or refined](g1.py#two-ways-to-train-the-rbf-network) |

# %%
experiments, missing = settings.experiments(datasets, effort)
page.say(*missing, box="warning")
fits = fit_networks(*experiments, repeats=repeats, seed=seed)
bases = [fit for fit in fits if fit.network == "mlp1"]


def retrained(change):
    jobs = [(change(f), f.inputs(f.train), f.target(f.train)) for f in bases]
    return [
        replace(f, model=model)
        for f, model in zip(bases, trained(jobs), strict=True)
    ]


def restarted(fit, name):
    start = stream(seed, "restart", *fit.key.values(), name).integers(2**32)
    return clone(fit.model).set_params(random_state=int(start))


again = [retrained(lambda f, k=k: restarted(f, k)) for k in range(1, starts)]
every_start = [bases, *again]
sized = [
    retrained(lambda f, by=by: resized(restarted(f, by), by)) for by in factors
]
one_layer = [experiment.only("mlp1") for experiment in experiments]
more_splits = fit_networks(*one_layer, repeats=2 * repeats, seed=seed)
other_splits = [fit for fit in more_splits if fit.repeat >= repeats]
two_layers = [fit for fit in fits if fit.network == "mlp2"]
picked = [fit for fit in fits if fit.network == "rbf"]

# For each cause, pairs of lists of fits: the bases, and their partners.
pairs = {
    "start": combinations(every_start, 2),
    "rows": [
        (one, [replace(f, train=f.test) for f in one]) for one in every_start
    ],
    "split": product(every_start, [other_splits]),
    "size": product(every_start, sized),
    "two layers": product(every_start, [two_layers]),
    "refined RBF": product(every_start, [refined(picked, seed=seed)]),
    "picked RBF": product(every_start, [picked]),
}

# %% [markdown]
# For each input, we measure the difference between partner and base on a logarithmic scale:
#
# $$ d = \ln \sigma^*_\text{partner} - \ln \sigma^*_\text{base} . $$
#
# As a factor that is $e^{|d|}$, so that half and double both count as 2. We follow the median
# input, and the *worst*, which moves most.

# %%
found = []
for cause, lists in pairs.items():
    for base, other in (pair for two in lists for pair in zip(*two, strict=True)):
        d = np.log(allocations.optimum(other)[1] / allocations.optimum(base)[1])
        sizes = {"median input": np.median(abs(d)), "worst input": abs(d).max()}
        found.append(
            {**base.key, "cause": cause, **sizes, "variance": np.mean(d**2) / 2}
        )
moves = pd.DataFrame(found).drop(columns="network")
moves = moves.groupby(["dataset", "cause", "repeat"], sort=False).mean()
factors_by = {
    which: np.exp(over_repeats(moves[which]))
    for which in ("median input", "worst input")
}
floors = {which: one["estimate"][:, "start"] for which, one in factors_by.items()}

# %% tags=["hide-input"]
ends = pd.concat(factors_by, names=["input"]).reset_index()
page.data("causes", ends)
usual, worst = floors["median input"], floors["worst input"]
page.say(
    "On the median split, a new start alone moves the median input's σ* by a "
    f"factor of {number(usual.min(), 2)} to {number(usual.max(), 2)}, depending on "
    f"the data set. For the worst input it reaches {number(worst.max(), 2)}, on "
    f"{style.name(worst.idxmax())}, and a single split can go beyond that."
)
page.results(
    lambda factor: number(factor, 2),
    noise_floor=(floors["median input"].median(), "Median noise floor (factor)"),
    worst_noise_floor=(worst.max(), "Highest noise floor of an input (factor)"),
)

# %% [markdown]
# ## Which causes rise above the noise floor?
#
# On each split we divide a cause's $|d|$ by that of a new start, so a factor of 4 against a floor
# of 2 counts as twice the floor. A cause is *clearly* above the floor if that ratio's whole
# interval over the splits lies above 1. With five splits the interval is their range, and by chance
# alone it misses 1 in one comparison of sixteen. So trust a pattern, and not a lone case.


# %%
def against_floor(which):
    by_cause = moves[which].unstack("cause", sort=False)
    ratios = by_cause.drop(columns="start").div(by_cause["start"], axis=0)
    ends = over_repeats(ratios.stack())
    return ends.assign(
        larger=(ends["low"] > 1) & (repeats > 1),
        smaller=(ends["high"] < 1) & (repeats > 1),
    )


ratios = {which: against_floor(which) for which in factors_by}
typical = ratios["median input"]["estimate"].groupby("cause").median()

# %% tags=["hide-input"]
over_floor = pd.concat(ratios, names=["input"]).rename(
    style.name, level="dataset"
)
long = over_floor.reset_index().melt(
    ["input", "dataset", "cause"], ["estimate", "low", "high"]
)
alt = "How far each cause moves σ* on each data set, as a multiple of the noise floor"
figure, panels = style.panels(
    alt, 1, 2, 2.4 + 0.5 * len(experiments), sharex=True, sharey=True
)
for axes, which in zip(panels, ratios, strict=True):
    charts.dots(axes, long[long["input"] == which], "value", "cause", "dataset")
    axes.axvline(1, color=style.GREY, linestyle="--", linewidth=1)
    axes.set_title(which)
style.log_axis(panels[0])
panels[0].xaxis.set_major_formatter("{x:g}")
figure.supxlabel("move of ln σ*, as a multiple of the noise floor")
style.legend(figure, panels[0], 6)
page.figure(
    "floor",
    figure,
    over_floor,
    "Medians over the splits, with their intervals. On the dashed line, a cause "
    "moves σ\\* as far as a new start does.",
)
for which, one in ratios.items():
    marks = np.select([one["larger"], one["smaller"]], ["↑", "↓"], "")
    cells = one["estimate"].map(lambda ratio: number(ratio, 2)) + marks
    page.data(
        which.replace(" ", "-"),
        cells.unstack(sort=False).rename(style.name).rename_axis("data set"),
    )
larger = pd.concat(ratios)["larger"].unstack("cause")
in_both = larger["picked RBF"].groupby("dataset").all()
page.finding(
    "The thesis's two causes show little beyond luck. For the median input on the "
    "median set, other rows (task 2) move σ* only "
    f"{number(typical['rows'], 2)} times as far as a new start does. Another size "
    f"(task 3) moves it {number(typical['size'], 2)} times as far, and is clearly "
    f"above the floor in {larger['size'].sum()} of its {len(larger)} comparisons.",
    holds=repeats > 1
    and set(factors) != {1}
    and typical["rows"] < 2 / 3 < typical["size"] < 3 / 2
    and not larger["rows"].any(),
)
page.finding(
    "The RBF network does rise above the floor. With picked centres it moves σ* "
    f"{number(typical['picked RBF'], 2)} times as far, and is clearly above "
    f"it in both panels on {listed(map(style.name, in_both.index[in_both]))}.",
    holds=typical["picked RBF"] > 3 / 2 and in_both.any(),
)
page.results(
    rows_over_floor=(typical["rows"], "Effect of other rows, over the floor"),
    size_over_floor=(typical["size"], "Effect of another size, over the floor"),
    split_over_floor=(typical["split"], "Effect of a new split, over the floor"),
)

# %% [markdown]
# ## Shares of the variation
#
# If two fits' $\ln\sigma^*$ scatter independently with the variance $v$, the mean of $d^2$ is $2v$.
# So $d^2/2$, averaged over inputs and splits, estimates the variance under each comparison. Every
# cause but the rows brings a new start with it, so we subtract the start's variance to find what it
# adds. We average the picked and the refined RBF network.

# %%
variance = moves.pivot_table("variance", "dataset", "cause", sort=False)
variance["RBF network"] = variance[["picked RBF", "refined RBF"]].mean(axis=1)
variance["second layer"] = variance["two layers"]
added = variance[["split", "size", "second layer", "RBF network"]].sub(
    variance["start"], axis=0
)
parts = variance[["start", "rows"]].join(added.clip(lower=0))
shares = 100 * parts.div(parts.sum(axis=1), axis=0)

# %% tags=["hide-input"]
table = shares.assign(
    **{"all together, as a factor": np.exp(np.sqrt(parts.sum(axis=1)))}
)
page.table(
    "shares",
    table.rename(style.name).rename_axis(index="data set", columns=None),
    "Each cause's share, in per cent, of the variance of ln σ\\*. The shares are "
    "rough, and a zero means only that we could measure nothing. The last column "
    "is how far one fit's σ\\* typically lies from the mean of many.",
    dict.fromkeys(shares, ".0f"),
)
average = shares.mean().sort_values(ascending=False) / 100
led = shares.index[shares.idxmax(axis=1) == "RBF network"]
page.finding(
    "Averaged over the sets, the RBF network brings the largest share, "
    f"{percent(average['RBF network'])}, and the mere luck of the start comes next, "
    f"with {percent(average['start'])}. No other cause averages more than "
    f"{percent(average.iloc[2])}.",
    holds=list(average.index[:2]) == ["RBF network", "start"] and len(led) > 0,
)
page.results(
    percent, rbf_share=(average["RBF network"], "The RBF network's mean share")
)

# %% [markdown]
# An RBF network on raw inputs [can be blind to those with small units](boston.py), so a large share
# of its own would be no sign that perceptrons disagree. Two random splits share most of their
# training rows, so the split's share understates what wholly new data would do. [The halves of the
# previous chapter](gains.py) share none.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
