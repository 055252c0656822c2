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
# On real data, two networks can give quite different σ\*, the [optimal standard
# deviations](derivation.py) for their inputs' errors. What causes that? The thesis (Akhoundi, 2014)
# changes the rows over which the slopes are averaged (its task 2) and the size of the network (its
# task 3), and looks at how far σ\* moves.
#
# But training begins from random weights, so a network of another size is also a network from
# another *random start*, and σ\* would have moved somewhat in any case. Before we blame the size,
# we need to know how far σ\* moves when nothing but the start is changed. We call that amount the
# *noise floor*, and measure every other cause against it.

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
# | rows | is the very same network, with its slopes averaged over the test rows (task 2) |
# | split | is trained on another random split |
# | size | has fewer units, or more (task 3) |
# | architecture | has two hidden layers, or is a radial basis function (RBF) network, with its centres [picked or refined](g1.py#two-ways-to-train-the-rbf-network) |
#
# Every partner but the second is another network, so some of its difference from the base is the
# luck of the start.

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
# We report it as the factor $e^{|d|}$, so that half and double both count as 2. Each comparison
# gives one factor for the median input and one for the input that moves most.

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
long = ends.melt(["dataset", "cause", "input"], ["estimate", "low", "high"])
alt = "For each data set, the factor by which each cause moves σ*"
figure, panels = style.grid(alt, len(experiments), 3, 2.5)
by_set = long.groupby("dataset", sort=False)
for axes, (dataset, own) in zip(panels, by_set, strict=True):
    charts.dots(axes, own, "value", "cause", "input")
    for which, ink in zip(factors_by, style.SERIES, strict=False):
        axes.axvline(floors[which][dataset], color=ink, ls=":", lw=1)
    axes.set_title(style.name(dataset))
    axes.set_xlim(left=1)
    style.log_axis(axes)
figure.supxlabel("factor between the partner's σ* and the base's")
style.legend(figure, panels[0])
page.figure(
    "causes",
    figure,
    ends,
    "Medians over the splits, with their intervals; each panel has its own scale. "
    "The dotted lines are the noise floor, which a new start alone reaches. A "
    "retrained partner has to lie right of them to show an effect of its own.",
)
worst = floors["worst input"]
page.say(
    "On the median split, a new start alone moves the median input's σ* by a "
    f"factor of {style.each(floors['median input'])}. For the worst input, the "
    f"floor is highest on {style.name(worst.idxmax())}, at "
    f"{number(worst.max(), 2)}, and a single split can go beyond that."
)
page.results(
    lambda factor: number(factor, 2),
    noise_floor=(floors["median input"].median(), "Median noise floor (factor)"),
    worst_noise_floor=(worst.max(), "Highest noise floor of an input (factor)"),
)

# %% [markdown]
# ## Which causes rise above the noise floor?
#
# A cause matters if it moves σ\* further than a new start does on the same split. The figure gave
# factors, but here we divide the logarithmic differences $|d|$ themselves, so a factor of 4 against
# a floor of 2 counts as twice the floor. We take that ratio on each split, and call a cause
# *clearly larger* or *clearly smaller* than the floor if that ratio's interval over the splits
# leaves out 1. With five splits, the default, the interval is their range, and chance alone marks
# one comparison in sixteen. Each split fewer doubles that, and one split gives no interval at all.
# So trust a pattern of marks, and not a lone one.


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
for which, one in ratios.items():
    marks = np.select([one["larger"], one["smaller"]], ["↑", "↓"], "")
    cells = one["estimate"].map(lambda ratio: number(ratio, 2)) + marks
    page.table(
        which.replace(" ", "-"),
        cells.unstack(sort=False).rename(style.name).rename_axis("data set"),
        f"For the {which}, each cause's difference as a multiple of the noise "
        "floor. An arrow marks those that are clearly larger (↑) or smaller (↓).",
    )
larger = pd.concat(ratios)["larger"].unstack("cause")
in_both = larger["picked RBF"].groupby("dataset").all()
page.finding(
    "The thesis's two tasks show little beyond luck. For the median input on the "
    "median set, other rows (task 2) move σ* only "
    f"{number(typical['rows'], 2)} times as far as a new start does, and they "
    "never clearly exceed the floor. Another size (task 3) moves it "
    f"{number(typical['size'], 2)} times as far, which is about what the new "
    f"start would have done alone. It is clearly larger in {larger['size'].sum()} "
    f"of its {len(larger)} comparisons.",
    holds=repeats > 1
    and set(factors) != {1}
    and typical["rows"] < 2 / 3 < typical["size"] < 3 / 2
    and not larger["rows"].any(),
)
page.finding(
    "The RBF network does rise above the floor. With picked centres it moves σ* "
    f"{number(typical['picked RBF'], 2)} times as far, and both tables mark it "
    f"on {listed(map(style.name, in_both.index[in_both]))}.",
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
# We can also ask how much of all the variation each cause brings. If two fits' $\ln\sigma^*$
# scatter independently with the variance $v$, the mean of $d^2$ is $2v$. So $d^2/2$, averaged over
# inputs and splits, estimates the variance of $\ln \sigma^*$ under each comparison. What a cause
# adds is its variance less that of the start. (Other rows involve no new start, so nothing is taken
# off theirs.) The architecture counts twice, as a second layer and as an RBF network, for which we
# average the picked and the refined one.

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
    "Each cause's share, in per cent, of the variance of ln σ\\*. The last "
    "column turns their total back into a factor: that is how far one fit's "
    "σ\\* typically lies from the mean of many. The fewer the splits, the "
    "rougher the shares, and a zero means only that a cause added nothing that "
    "we could measure.",
    dict.fromkeys(shares, ".0f"),
)
average = shares.mean().sort_values(ascending=False) / 100
led = shares.index[shares.idxmax(axis=1) == "RBF network"]
page.finding(
    "Averaged over the sets, the RBF network brings the largest share, "
    f"{percent(average['RBF network'])}, and it leads on "
    f"{listed(map(style.name, led))}. Next comes the mere luck of the start, with "
    f"{percent(average['start'])}. No other cause averages more than "
    f"{percent(average.iloc[2])}.",
    holds=list(average.index[:2]) == ["RBF network", "start"] and len(led) > 0,
)

# %% [markdown]
# An RBF network on raw inputs [can be blind to those with small units](boston.py), so a large share
# of its own would be no sign that perceptrons disagree. Two random splits share most of their
# training rows, so the split's share understates what wholly new data would do. [The halves of the
# last chapter](gains.py) share none.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
