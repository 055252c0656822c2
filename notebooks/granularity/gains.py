# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick:
#       {datasets: [auto_mpg, servo], repeats: 2, networks: 2, epochs: 3, rows: 60,
#       planted_repeats: 1, planted_networks: 2}
# ---

# %% [markdown]
# # What σ\* is worth on other rows
#
# The thesis (Akhoundi, 2014) [proves](derivation.py) that its allocation σ\* of the inputs' errors
# gives a network the least output variance. But we care about the process that the network
# imitates, whose slopes it only estimates.
#
# If a network wrongly thinks an input harmless, that input gets a large σ, and the same network
# then agrees that no harm was done. So how much of the promised gain is real? We let a judge that
# has seen other rows keep the score.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
from matplotlib.ticker import LogLocator
from scipy.linalg import cholesky, lapack
from scipy.optimize import minimize
from scipy.spatial.distance import cdist
from scipy.stats import norm
from sklearn.base import clone

import gran
from gran.datasets.synthetic import FUNCTIONS, Function
from gran.parameters import (
    Count,
    Draws,
    Fraction,
    Names,
    Positive,
    SampleSize,
    Seed,
)
from gran.report import charts, page, style
from gran.studies import tasks
from gran.studies.seeds import stream
from gran.studies.thesis import settings
from gran.studies.thesis.fits import load_rows
from gran.studies.thesis.repeats import over_repeats
from gran.studies.thesis.training import trained
from gran.text import listed, number

# %% tags=["parameters"]
datasets: Names = [
    "auto_mpg",
    "boston",
    "bodyfat",
    "servo",
    "engine",
    "mackey_glass",
]  # each with the settings of its chapter, if it has one
repeats: Count = 5  # halvings of each set, and samples of each function
networks: Draws = 8  # fitted to each half or sample
epochs: Count = 50  # the most epochs of each
rows: SampleSize = 200  # in a sample of a function
noise: Positive = 0.3  # added to a function, in its standard deviations
correlation: Fraction = 0.9  # between a function's inputs
seed: Seed = 0  # seeds halvings, samples and starts
planted_repeats: Count = 3  # halvings of each planted truth
planted_networks: Count = 3  # fitted to each of those halves

# %% [markdown]
# ## A gain that can fall below 1
#
# We compare σ\* with a rival that needs no network, and makes each σ proportional to that input's
# standard deviation $s_i$ in the data. The *gain* is the output variance under the rival, over that
# under σ\*.
#
# Let $a_i$ be the mean squared slopes from which we allocate, and $b_i$ those by which we judge, so
# that the output variance is $\sum_i b_i\sigma_i^2$. The rival has $\sigma_i = c\,s_i$ for some
# constant $c$. By [(3.20)](derivation.py#eq-3-20), σ\* has $\sigma_i^2 = \lambda/a_i$. Both spend
# the same budget, so the products of their $\sigma_i^2$ are equal:
# $\lambda^n / \prod_i a_i = c^{2n} \prod_i s_i^2$. Hence $\lambda = c^2 G$, where $G$ is the
# geometric mean of the $a_i s_i^2$. The two variances are $c^2 \sum_i b_i s_i^2$ and
# $\lambda \sum_i b_i/a_i$, so the constant cancels in their ratio:
#
# $$ \text{gain} = \frac{\sum_i b_i s_i^2}{G \sum_i b_i / a_i} . $$
#
# With $b = a$ this is an arithmetic mean over a geometric one, which is never below 1. With any
# other $b$ there is no such guarantee.
#
# Take two inputs with $s = (1, 1)$. A network that believes $a = (4, 1/4)$ promises a gain of
# $4.25/2$. If the truth is $b = (1, 1)$, the gain is $2/4.25$: the allocation has doubled the
# variance.


# %%
def gain(a, b, s):
    """The variance under σ ∝ s over that under the σ* of a, as judged by b."""
    G = np.exp(np.log(a * s**2).mean())
    return (b @ s**2) / (G * np.sum(b / a))


a, s = np.array([4, 0.25]), np.ones(2)
print(f"promised: {gain(a, a, s):.3f}, delivered: {gain(a, np.ones(2), s):.3f}")

# %% [markdown]
# ## Two judges
#
# We cut each data set into two halves that share no row. A network of one half allocates, and the
# other half supplies $b$. The obvious judge is the mean $a$ of several networks fitted to that
# other half. But if they estimate a slope $g$ with an error $e$ that averages to zero, then
#
# $$ \mathrm{E}\,(g + e)^2 = g^2 + \mathrm{E}\,e^2 . $$
#
# Every input looks steeper than it is, and the harmless ones, on which σ\* spends most, no longer
# look harmless. Suppose that $a = (4, 1/4)$ is exactly right, but that the judge's errors add 1 to
# each. With $b = (5, 5/4)$ it reports a gain of $6.25/6.25 = 1$, where the truth is over 2.
#
# Our second judge is a *Gaussian process* (Rasmussen and Williams, 2006), which flattens a slope
# that the rows do not support. We chose it by trials like those below, with other seeds. It takes
# the standardised targets at two standardised rows $z$ and $z'$ to have the covariance
#
# $$ k(z, z') = v \exp\Big(-\tfrac12 \sum_i w_i (z_i - z'_i)^2\Big) , $$
#
# and each to have some noise of its own. A small $w_i$ means that input $i$ hardly matters. We take
# the most probable $v$, $w$ and noise, under a mild prior that the $w_i$ are alike. The fit is then
# a sum $\sum_j \alpha_j k(z, z_j)$ over the rows, which we can differentiate.


# %%
def kernel(Z, others, v, w):
    return v * np.exp(-cdist(Z * w**0.5, others * w**0.5, "sqeuclidean") / 2)


def surprise(logs, Z, target):
    """Minus the log posterior of the logs of v, noise and w, and its gradient."""
    v, variance, w = np.exp(logs[0]), np.exp(logs[1]), np.exp(logs[2:])
    K = kernel(Z, Z, v, w)
    factor = cholesky(K + variance * np.eye(len(Z)))
    upper, _ = lapack.dpotri(
        factor
    )  # of the inverse, in a third of a solver's time
    inverse = upper + np.triu(upper, 1).T
    alpha = inverse @ target
    uneven = logs[2:] - logs[2:].mean()  # the prior's deviation for these is 2
    value = target @ alpha / 2 + np.log(np.diag(factor)).sum()
    by_entry = (inverse - np.outer(alpha, alpha)) / 2
    M = by_entry * K
    by_w = w * (np.sum(Z * (M @ Z), axis=0) - M.sum(axis=1) @ Z**2)
    gradient = [M.sum(), variance * np.trace(by_entry), *(by_w + uneven / 4)]
    return value + uneven @ uneven / 8, np.array(gradient)


def gaussian_process(X, y):
    """Its values and slopes at the rows, and the standard deviation of the noise."""
    Z, target = (X - X.mean(axis=0)) / X.std(axis=0), (y - y.mean()) / y.std()
    # The cost grows as the cube of the rows, so a few tune it and more are fitted.
    few, more = (
        np.linspace(0, len(y) - 1, min(len(y), most), dtype=int)
        for most in (200, 600)
    )
    inputs = X.shape[1]
    logs = minimize(
        surprise,
        [0, -2] + [-np.log(4 * inputs)] * inputs,
        (Z[few], target[few]),
        jac=True,
        bounds=[(-5, 5), (-9, 1)] + [(-14, 3)] * inputs,
        options={"ftol": 1e-4},
    ).x
    v, variance, w = np.exp(logs[0]), np.exp(logs[1]), np.exp(logs[2:])
    K = kernel(Z, Z[more], v, w)
    alpha = np.linalg.solve(K[more] + variance * np.eye(len(more)), target[more])
    values = K @ alpha
    slopes = w * ((K * alpha) @ Z[more] - Z * values[:, None]) / X.std(axis=0)
    return y.mean() + y.std() * values, y.std() * slopes, y.std() * variance**0.5


# %% [markdown]
# The networks have one hidden layer and a limited number of epochs, and differ in their random
# starts and in the rows that they hold back. Each allocates in turn and we take the median gain.
# Then the halves change places, and we take the geometric mean of the two results.
#
# We also note the gain that a network promises by its *own* slopes. To see what no knowledge at all
# would score, a *shuffled* control hands its values of $\sigma_i^*/s_i$ to the inputs at random.
# (With two inputs, half of those shuffles change nothing.)


# %%
def fit_several(network, X, y, count, *name):
    starts = stream(seed, "starts", *name).integers(2**32, size=count)
    copies = [
        clone(network).set_params(max_iter=epochs, random_state=int(k))
        for k in starts
    ]
    return trained([(copy, X, y) for copy in copies])


def slopes_of_several(network, X, y, count, *name):
    """a, with a row for each of several networks."""
    models = fit_several(network, X, y, count, *name)
    return np.array([np.mean(model.gradient(X) ** 2, axis=0) for model in models])


def gains_of(several, b, s, rng):
    """Median gains: by a network's own slopes, and by b for 1, 2, … networks."""
    found = {"own": np.median([gain(a, a, s) for a in several])}
    shuffled = (rng.permutation(a * s**2) / s**2 for a in several)
    found["shuffled"] = np.median([gain(a, b, s) for a in shuffled])
    for count in range(1, len(several) + 1):
        groups = (
            np.roll(several, k, axis=0)[:count] for k in range(len(several))
        )
        found[count] = np.median(
            [gain(group.mean(axis=0), b, s) for group in groups]
        )
    return pd.Series(found)


def halve(X, y, rng):
    halves = np.array_split(rng.permutation(len(y)), 2)
    return [(X[half], y[half]) for half in halves]


def across_halves(network, X, y, count, *name, truth=None):
    """The gains of one halving, with a column for each judge."""
    rng = stream(seed, name[0], "halves", *name[1:])
    halves = halve(X, y, rng)
    if any(np.ptp(np.column_stack(half), axis=0).min() == 0 for half in halves):
        raise gran.InputError(
            f"a column of {name[0]} is constant in one half of the rows, so that "
            "half cannot tell the slopes"
        )
    a = [slopes_of_several(network, *halves[k], count, *name, k) for k in (0, 1)]
    fits = tasks.run(gaussian_process, halves, "fitting Gaussian processes")
    judges = {
        "process": [np.mean(slopes**2, axis=0) for _, slopes, _ in fits],
        "networks": [several.mean(axis=0) for several in a],
    }
    if truth is not None:
        judges["truth"] = [truth, truth]
    found = {}
    for judge, b in judges.items():
        one_way, other_way = (
            gains_of(a[k], b[1 - k], halves[k][0].std(axis=0), rng)
            for k in (0, 1)
        )
        found[judge] = np.sqrt(one_way * other_way)
    return pd.DataFrame(found)


experiments, missing = settings.experiments(datasets, effort=1)
page.say(*missing, box="warning")
sets = {}
for experiment in experiments:
    name = experiment.dataset
    data = load_rows(name, experiment.rows, stream(seed, name))
    sets[name] = experiment.networks["mlp1"], data.X.to_numpy(), data.y.to_numpy()

# %% [markdown]
# ## Can the judges see a gain?
#
# A judge can be wrong too, so we first *plant* a truth. We keep a set's inputs and replace its
# target by a function whose slopes we know, plus as much noise as the Gaussian process finds in the
# real target. Then we go through the same steps, with fewer networks.
#
# A judge may flatter a truth of its own kind, so we plant one of each: a Gaussian process, and the
# mean of several networks, both fitted to the whole set. The third truth is a *null*, a sum of one
# $\tanh$ for each input, weighted so that all the $b_i s_i^2$ are equal. There the rival is already
# the best allocation, and a judge that reports a gain has made it up.


# %%
def truths(network, X, y, name):
    """Three functions, each as its values and slopes at the rows; and the noise."""
    [(*process, deviation)] = tasks.run(gaussian_process, [(X, y)], "planting")
    models = fit_several(network, X, y, planted_networks, name, "planted")
    ensemble = (
        np.mean([model.predict(X) for model in models], axis=0),
        np.mean([model.gradient(X) for model in models], axis=0),
    )
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    terms, slopes = np.tanh(Z / 2), (1 - np.tanh(Z / 2) ** 2) / 2
    weights = np.where(Z.T @ y < 0, -1, 1) / np.sqrt(np.mean(slopes**2, axis=0))
    weights *= process[0].std() / (terms @ weights).std()
    null = terms @ weights, slopes * weights / X.std(axis=0)
    return {"process": process, "networks": ensemble, "null": null}, deviation


found = {}
for name, (network, X, y) in sets.items():
    kinds, deviation = truths(network, X, y, name)
    for kind, (values, slopes) in kinds.items():
        truth = np.mean(slopes**2, axis=0)
        for repeat in range(planted_repeats):
            case = name, kind, repeat
            noisy = stream(seed, "noise", *case).normal(values, deviation)
            found[case] = across_halves(
                network, X, noisy, planted_networks, *case, truth=truth
            ).loc[1]
planted = pd.DataFrame(found).T.rename_axis(["dataset", "planted", "repeat"])
cases = ["dataset", "planted"]
on_planted = planted.groupby(cases, sort=False).median()
errors = planted[["networks", "process"]].div(planted["truth"], axis=0)
errors = errors.groupby(cases, sort=False).median()  # judged gain over true gain


# %% tags=["hide-input"]
def rounded(value):
    return number(value, 2)


def span(gains):
    return " to ".join(dict.fromkeys(map(rounded, (gains.min(), gains.max()))))


def names(gains):
    return listed(map(style.name, gains.index))


LABEL = "gain over σ ∝ standard deviation"
KINDS = {
    "process": "a Gaussian process",
    "networks": "networks",
    "null": "the null",
}
JUDGES = {
    "truth": "true gain",
    "process": "judged by a Gaussian process",
    "networks": "judged by networks",
}
each = planted[list(JUDGES)].rename(columns=JUDGES)
each = each.melt(var_name="scored", value_name="gain", ignore_index=False)
each = each.rename(style.name, level="dataset").reset_index()
alt = "True and judged gains by data set, with a panel for each planted truth"
figure, panels = style.panels(
    alt, 1, 3, 1.5 + 0.4 * len(sets), sharex=True, sharey=True
)
for axes, (kind, words) in zip(panels, KINDS.items(), strict=True):
    charts.dots(axes, each[each["planted"] == kind], "gain", "dataset", "scored")
    axes.axvline(1, color=style.GREY, linestyle="--", linewidth=1)
    axes.set_title(f"truth: {words}")
panels[0].set_xscale("log")
panels[0].xaxis.set_major_locator(LogLocator(subs=(1, 3)))
panels[0].xaxis.set_major_formatter("{x:g}")
panels[0].xaxis.set_minor_formatter("")
figure.supxlabel(LABEL)
style.legend(figure, panels[0])
page.figure(
    "planted",
    figure,
    planted,
    "One network's gain on planted truths: the median and the range over the "
    "halvings. A perfect judge would sit under the true gain.",
)
there = on_planted["truth"] > 1.1
missed = (planted.groupby(cases, sort=False).min()[there] <= 1).sum()
blindest = errors["networks"].idxmin()
worst = on_planted.loc[blindest]
page.finding(
    "As judges, the networks miss gains that are really there. At worst, on "
    f"{style.name(blindest[0])}, they report {rounded(worst['networks'])} for a "
    f"true {rounded(worst['truth'])}. Their range dips below 1 in "
    f"{missed['networks']} of the {there.sum()} cases with a true gain above 1.1, "
    f"and the Gaussian process's in {missed['process'] or 'none'}.",
    holds=worst["truth"] > 1.1
    and worst["networks"] < 0.8 * worst["truth"]
    and missed["process"] < missed["networks"],
)
by_kind = dict(list(errors["process"].groupby("planted")))
page.finding(
    "The Gaussian process errs the other way. Its median report is "
    f"{span(by_kind['process'])} times the true gain on a truth of its own kind, "
    f"but {span(by_kind['networks'])} times on one made of networks. So it is good "
    "at noticing a gain, but we should not take its figure at face value.",
    holds=by_kind["networks"].max() > max(1.2, by_kind["process"].max())
    and errors["process"].median() > 1,
)
null = on_planted.xs("null", level="planted")
invented = null[["process", "networks"]].max(axis=None)
too_kind = null[["process", "networks"]].min(axis=1) / null["truth"]
unseen = too_kind.idxmax()
page.finding(
    "Neither judge makes up a gain on the null. With nothing to win there, a "
    "network's errors make σ* worse than the rival, and both judges can miss that "
    f"loss. On {style.name(unseen)} they report "
    f"{rounded(null.loc[unseen, 'process'])} and "
    f"{rounded(null.loc[unseen, 'networks'])} for a true "
    f"{rounded(null.loc[unseen, 'truth'])}.",
    holds=invented < 1.05 and null["truth"].min() < 0.9 and too_kind.max() > 1.2,
)
page.results(
    rounded,
    missed_gain=(
        worst["truth"],
        "Planted gain that networks judge worst (factor)",
    ),
    missed_gain_as_judged=(
        worst["networks"],
        "That gain, as they judge it (factor)",
    ),
    judge_overstates=(
        errors["process"].max(),
        "Most the judge overstates (factor)",
    ),
    null_gain_most=(invented, "Greatest judged gain on the null (factor)"),
)

# %% [markdown]
# ## The gain on the real sets
#
# The *held-out* gain is the one that the Gaussian process reports. We give its median over several
# halvings with an interval, which for five or fewer is their range.
#
# Then we allow for the judge. Each planted truth gave a median ratio of judged to true gain. We
# divide the lower end by the largest of those three ratios and the upper end by the smallest,
# wherever that widens the interval. We also raise the upper end if the networks, with their own
# allowance, leave room for more. A gain is *clear* if all of this wider range lies above 1.

# %%
found = {
    (name, repeat): across_halves(network, X, y, networks, name, repeat)
    for name, (network, X, y) in sets.items()
    for repeat in range(repeats)
}
real = pd.DataFrame({case: gains["process"] for case, gains in found.items()}).T
real["by_networks"] = [gains.loc[1, "networks"] for gains in found.values()]
real = real.rename_axis(["dataset", "repeat"])
medians = real.groupby("dataset", sort=False).median()
held_out = over_repeats(real[1])
by_networks = over_repeats(real["by_networks"])
error = errors.groupby("dataset", sort=False)
least = held_out["low"] / error.max()["process"].clip(lower=1)
highs = pd.DataFrame(
    {"process": held_out["high"], "networks": by_networks["high"]}
)
most = (highs / error.min().clip(upper=1)).max(axis=1)
is_clear = (least > 1) & (repeats > 1)  # one halving gives no interval
clear, unclear = medians[1][is_clear], medians[1][~is_clear]


# %% tags=["hide-input"]
def show_gains(name, found, ways, caption):
    ends = pd.concat(
        {words: over_repeats(found[way]) for way, words in ways.items()},
        names=["scored"],
    )
    ends = ends.rename(style.name, level="dataset").reset_index()
    chart = charts.interval_chart(
        ends, LABEL, "dataset", "scored", log=True, mark=1
    )
    page.figure(name, chart, ends, caption)


show_gains(
    "halves",
    real,
    {
        "own": "own slopes",
        1: "held out",
        "by_networks": "judged by networks",
        "shuffled": "shuffled",
    },
    "Medians over the halvings, with their intervals, before any allowance for the "
    "judge. Left of the dashed line, an allocation is worse than using no network.",
)
beaten = over_repeats(real[1] / real["shuffled"])["low"] > 1
own, averaged, shuffled = (medians[way] for way in ("own", networks, "shuffled"))
page.finding(
    f"A network promises a median gain of {span(own)}, depending on the data set, "
    f"and the held-out medians run from {span(medians[1])}. Compared halving by "
    f"halving, its slopes clearly beat the shuffled control on {beaten.sum()} of "
    f"the {len(beaten)} sets.",
    holds=len(medians) > 1 and beaten.any(),
)
ends = held_out.set_axis(["held_out", "held_out_low", "held_out_high"], axis=1)
table = own.to_frame().join(ends).assign(averaged=averaged, shuffled=shuffled)
table = table.assign(by_networks=medians["by_networks"], least=least, most=most)
table["verdict"] = np.where(is_clear, "a clear gain", "cannot tell")
page.data("gains", table)
headings = {
    "held_out": "held-out median",
    "least": "lower end",
    "most": "upper end",
}
allowed = table[list(headings)].map(rounded).rename(columns=headings)
page.table(
    "allowed",
    allowed.join(table["verdict"]).rename(style.name).rename_axis("data set"),
    "The range of gains that the evidence allows, given the judge's errors.",
)
page.finding(
    f"There is a clear gain on {names(clear)}. On {names(unclear)} we cannot "
    "tell: the evidence allows a loss, but also a gain.",
    holds=0 < len(clear) < len(medians)
    and (least[~is_clear] < 1).all()
    and (most[~is_clear] > 1).all(),
)
networks_see = by_networks["low"] > 1
hidden, disputed = clear[~networks_see], unclear[networks_see]
page.finding(
    "The choice of judge matters. Networks would have missed the gain on "
    f"{names(hidden)}. On {names(disputed)} it is they whose whole interval lies "
    "above 1, which suggests a gain, though not a clear one by our rule.",
    holds=repeats > 1 and len(hidden) > 0 and len(disputed) > 0,
)
page.results(
    rounded,
    promised_gain=(own.median(), "Promised gain, median set (factor)"),
    promised_gain_least=(own.min(), "Least promised gain (factor)"),
    promised_gain_most=(own.max(), "Greatest promised gain (factor)"),
    held_out_gain=(medians[1].median(), "Held-out gain, median set (factor)"),
    clear_gain_least=(clear.min(), "Least median of a clear gain (factor)"),
    clear_gain_most=(clear.max(), "Greatest median of a clear gain (factor)"),
    clear_floor_least=(
        least[is_clear].min(),
        "Least floor of a clear gain (factor)",
    ),
    clear_floor_most=(
        least[is_clear].max(),
        "Top floor of a clear gain (factor)",
    ),
    unclear_ceiling=(
        most[~is_clear].max(),
        "Most allowed where unclear (factor)",
    ),
    averaged_gain=(averaged.median(), "Gain of mean slopes, median set (factor)"),
    averaged_gain_least=(averaged.min(), "Least gain of mean slopes (factor)"),
    averaged_gain_most=(averaged.max(), "Greatest gain of mean slopes (factor)"),
    shuffled_gain=(shuffled.median(), "Shuffled gain, median set (factor)"),
)
page.results(
    sets_with_clear_gain=(len(clear), "Data sets with a clear gain"),
    sets_without_clear_gain=(len(unclear), "Data sets where we cannot tell"),
    networks=(networks, "Networks whose slopes are averaged"),
)

# %% [markdown]
# The allowance is a rough one, since the real process may be unlike all three planted truths. Each
# half also has fewer rows than the thesis trains on, which tends to make the slopes worse. And the
# halves of a time series, such as Mackey-Glass, interleave and so are less independent than others.
#
# ## How near the ideal?
#
# The *ideal* gain is that of an allocation which knows the truth. To see how near a network comes,
# we give the thesis's functions the troubles of real data: by default, inputs that correlate at
# about 0.9, noise of 0.3 standard deviations, and only 200 rows. Real tables are also wider, so we
# add a function of ten inputs, $\sum_i 0.7^i \tanh 2x_i$ on $[-1, 1]^{10}$. The judge is the
# function's own gradient on many fresh rows.

# %%
weights = 0.7 ** np.arange(1, 11)[:, None]
functions = FUNCTIONS | {
    "ten inputs": Function(
        "ten inputs",
        [(-1, 1)] * 10,
        lambda *x: np.sum(weights * np.tanh(2 * np.array(x)), axis=0),
        lambda *x: 2 * weights / np.cosh(2 * np.array(x)) ** 2,
    )
}


def correlated_rows(function, count, rng):
    """Each input is uniform over its range, and all follow one common factor."""
    low, high = np.transpose(function.box)
    common, own = rng.normal(size=(count, 1)), rng.normal(size=(count, len(low)))
    normal = np.sqrt(correlation) * common + np.sqrt(1 - correlation) * own
    return low + (high - low) * norm.cdf(normal)


found = {}
for name, function in functions.items():
    fresh = correlated_rows(function, 20_000, stream(seed, name, "fresh"))
    truth = np.mean(function.gradient(fresh) ** 2, axis=0)
    if not truth.all():
        page.say(
            f"We leave out {name}. It ignores an input, so its ideal gain has no "
            "limit.",
            box="note",
        )
        continue
    for repeat in range(repeats):
        rng = stream(seed, name, "sample", repeat)
        X = correlated_rows(function, rows, rng)
        y = function.predict(X)
        y = y + noise * y.std() * rng.normal(size=rows)
        several = slopes_of_several(
            gran.LMRegressor((10,)), X, y, networks, name, repeat
        )
        found[name, repeat] = gains_of(several, truth, X.std(axis=0), rng)
        found[name, repeat]["ideal"] = gain(truth, truth, X.std(axis=0))
known = pd.DataFrame(found).T.rename_axis(["dataset", "repeat"])
on_truth = known.groupby("dataset", sort=False).median()

# %% tags=["hide-input"]
show_gains(
    "functions",
    known,
    {
        "own": "own slopes",
        1: "one network, on true slopes",
        networks: f"{networks} networks, on true slopes",
        "ideal": "ideal",
    },
    "Gains on known functions, from one network's slopes and from the mean of "
    "several.",
)
of_ideal = on_truth[1] / on_truth["ideal"]
ten = on_truth.loc["ten inputs"]
page.finding(
    f"One network reaches {span(of_ideal)} times the ideal gain. It falls furthest "
    f"short with ten inputs, where it delivers a median {rounded(ten[1])} of a "
    f"possible {rounded(ten['ideal'])}.",
    holds=of_ideal.idxmin() == "ten inputs",
)
page.finding(
    "On no function do the networks promise over a tenth too much. With ten "
    f"inputs they promise only {rounded(ten['own'])}, less than they deliver, "
    "because they see the inputs as more alike than they are. That is the fault "
    "which makes them poor judges.",
    holds=(on_truth["own"] <= 1.1 * on_truth[1]).all() and ten["own"] < ten[1],
)
page.results(
    lowest_share_of_ideal_gain=(of_ideal.min(), "Lowest share of the ideal gain")
)

# %% [markdown]
# ## How many networks are enough?
#
# Averaging the $a$ of several networks should help where one of them sets some $a_i$ near zero by
# accident. We call a number of networks *enough* if it reaches 95 % of what all of them gain
# together, which may itself be no gain.

# %%
counts = list(range(1, networks + 1))
curves = pd.concat(
    {"held-out half": medians[counts], "true slopes": on_truth[counts]},
    names=["judge"],
)
reached = curves.div(curves[networks], axis=0)
enough = (reached >= 0.95).idxmax(axis=1).astype(int)

# %% tags=["hide-input"]
table = curves[sorted({1, 2, min(4, networks), networks})].rename(
    columns="mean of {}".format
)
page.data(
    "averaging", table.assign(enough=enough).rename(style.name, level="dataset")
)
alone = (enough == 1).sum()
page.finding(
    f"Averaging hardly raises the median gain. One network is enough on {alone} of "
    f"the {len(enough)} data sets and functions. But a median "
    "hides the occasional bad start, which only a second network can reveal.",
    holds=alone > len(enough) / 2,
)

# %% [markdown]
# Averaging removes the luck of the start, but not that of the rows. [The next chapter](causes.py)
# measures both.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
# - Rasmussen, C. E. and Williams, C. K. I. (2006). *Gaussian Processes for Machine Learning*. MIT
#   Press.
