# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {datasets: [auto_mpg, servo], repeats: 2, networks: 2, epochs: 3, rows: 60}
# ---

# %% [markdown]
# # What σ\* is worth on other rows
#
# The thesis (Akhoundi, 2014) [proves](derivation.py) that its allocation σ\*, a standard deviation
# for the error of each input, gives a network the least output variance. But nobody wants to know
# the tolerances of a network. They want those of the process that it imitates, and the network's
# slopes are only an estimate of that process's.
#
# An allocation exploits whatever slopes it is given, their errors included. If a network happens to
# think an input harmless, that input gets a large σ, and the same network then agrees that no harm
# was done. So how much of the promised gain is real? This chapter lets other networks, which have
# seen other rows, keep the score.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
from scipy.stats import gmean, norm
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

# %% [markdown]
# ## A gain that can fall below 1
#
# We compare σ\* with a plain rival that needs no network at all. It gives each input a σ in
# proportion to that input's standard deviation $s_i$ in the data. The *gain* is the output variance
# under the rival, over that under σ\*.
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
    return (b @ s**2) / (gmean(a * s**2) * np.sum(b / a))


a, s = np.array([4, 0.25]), np.ones(2)
print(f"promised: {gain(a, a, s):.3f}, delivered: {gain(a, np.ones(2), s):.3f}")

# %% [markdown]
# ## Allocate on one half, judge on the other
#
# We cut each data set into two halves that share no row, and fit several networks to each half.
# They have one hidden layer, of the size that the set has in the other chapters. We limit their
# epochs, so that we can afford many. They differ in their random starts and in the rows that they
# hold back. A network of one half allocates. The judge is the mean $a$ of the networks of the other
# half, on that half's rows. Then the halves change places.
#
# We call that the *held-out* gain, and set it beside the gain that the network promises by its
# *own* slopes. We also allocate from the mean $a$ of several networks, whose errors should partly
# cancel. To see what no knowledge at all would score, a *shuffled* control hands a network's values
# of $\sigma_i^*/s_i$ to the inputs at random. (With two inputs, half of those shuffles change
# nothing.) We repeat all this with other halves, and give the median with an interval, which for
# five halvings or fewer is their range. A gain is *clear* if its whole interval lies above 1.


# %%
def slopes_of_several(network, X, y, *name):
    """a, with a row for each of several networks."""
    starts = stream(seed, "starts", *name).integers(2**32, size=networks)
    copies = [
        clone(network).set_params(max_iter=epochs, random_state=int(k))
        for k in starts
    ]
    models = trained([(copy, X, y) for copy in copies])
    return np.array([np.mean(model.gradient(X) ** 2, axis=0) for model in models])


def gains_of(several, b, s, rng):
    """Median gains: by a network's own slopes, and by b for 1, 2, … networks."""
    found = {"own": np.median([gain(a, a, s) for a in several])}
    shuffled = (rng.permutation(a * s**2) / s**2 for a in several)
    found["shuffled"] = np.median([gain(a, b, s) for a in shuffled])
    for count in range(1, networks + 1):
        groups = (np.roll(several, k, axis=0)[:count] for k in range(networks))
        found[count] = np.median(
            [gain(group.mean(axis=0), b, s) for group in groups]
        )
    return pd.Series(found)


experiments, missing = settings.experiments(datasets, effort=1)
page.say(*missing, box="warning")
found = {}
for experiment in experiments:
    name, network = experiment.dataset, experiment.networks["mlp1"]
    data = load_rows(name, experiment.rows, stream(seed, name))
    X, y = data.X.to_numpy(), data.y.to_numpy()
    for repeat in range(repeats):
        rng = stream(seed, name, "halves", repeat)
        halves = np.array_split(rng.permutation(len(y)), 2)
        if any(np.ptp(X[half], axis=0).min() == 0 for half in halves):
            raise gran.InputError(
                f"an input of {name} is constant in one half of the rows, so "
                "that half cannot tell its slope"
            )
        a = [
            slopes_of_several(network, X[half], y[half], name, repeat, k)
            for k, half in enumerate(halves)
        ]
        one_way, other_way = (
            gains_of(a[k], a[1 - k].mean(axis=0), X[halves[k]].std(axis=0), rng)
            for k in (0, 1)
        )
        found[name, repeat] = np.sqrt(one_way * other_way)
real = pd.DataFrame(found).T.rename_axis(["dataset", "repeat"])
held_out = over_repeats(real[1])
medians = real.groupby("dataset", sort=False).median()
is_clear = (held_out["low"] > 1) & (repeats > 1)  # one halving gives no interval
clear, unclear = medians[1][is_clear], medians[1][~is_clear]


# %% tags=["hide-input"]
def show_gains(name, found, ways, caption):
    ends = pd.concat(
        {words: over_repeats(found[way]) for way, words in ways.items()},
        names=["scored"],
    )
    ends = ends.rename(style.name, level="dataset").reset_index()
    label = "gain over σ ∝ standard deviation"
    chart = charts.interval_chart(
        ends, label, "dataset", "scored", log=True, mark=1
    )
    page.figure(name, chart, ends, caption)


show_gains(
    "halves",
    real,
    {
        "own": "own slopes",
        1: "held out",
        networks: f"held out, mean of {networks}",
        "shuffled": "shuffled",
    },
    "Medians over the halvings, with their intervals. Left of the dashed line, "
    "an allocation is worse than using no network at all.",
)
own, averaged, shuffled = (medians[way] for way in ("own", networks, "shuffled"))
ends = held_out.set_axis(["held_out", "held_out_low", "held_out_high"], axis=1)
table = own.to_frame().join(ends).assign(averaged=averaged, shuffled=shuffled)
page.data("gains", table)


def rounded(value):
    return number(value, 2)


def span(gains):
    return f"{rounded(gains.min())} to {rounded(gains.max())}"


page.finding(
    f"By its own slopes, a network promises a gain of {span(own)}, depending on "
    "the data set. The other half bears out only part of that promise. It finds "
    f"a clear gain, of {span(clear)}, on {listed(map(style.name, clear.index))}. "
    f"On {listed(map(style.name, unclear.index))} it finds {span(unclear)}, "
    "which is no clear gain.",
    "Even so, a network's slopes beat a blind guess, since the shuffled control "
    f"gives only {span(shuffled)}. If we allocate from the mean slopes of "
    f"{networks} networks, the held-out gain is {span(averaged)}.",
    holds=0 < len(clear) < len(medians)
    and medians[1].median() < own.median()
    and (shuffled < medians[1]).all(),
)
page.results(
    rounded,
    promised_gain=(own.median(), "Promised gain, median set (factor)"),
    promised_gain_least=(own.min(), "Least promised gain (factor)"),
    promised_gain_most=(own.max(), "Greatest promised gain (factor)"),
    held_out_gain=(medians[1].median(), "Held-out gain, median set (factor)"),
    clear_gain_least=(clear.min(), "Least clear gain (factor)"),
    clear_gain_most=(clear.max(), "Greatest clear gain (factor)"),
    averaged_gain=(averaged.median(), "Gain of mean slopes, median set (factor)"),
    averaged_gain_least=(averaged.min(), "Least gain of mean slopes (factor)"),
    averaged_gain_most=(averaged.max(), "Greatest gain of mean slopes (factor)"),
    shuffled_gain=(shuffled.median(), "Shuffled gain, median set (factor)"),
)
page.results(
    sets_with_clear_gain=(len(clear), "Data sets with a clear gain"),
    sets_without_clear_gain=(len(unclear), "Data sets with no clear gain"),
    networks=(networks, "Networks whose slopes are averaged"),
)

# %% [markdown]
# This test may be too harsh. Each half has fewer rows than the thesis trains on, which tends to
# make the slopes worse. And the judge is imperfect too. It may share a fault with the networks that
# it judges, or see slopes where there are none. The halves of a time series, such as Mackey-Glass,
# interleave and so are less independent than others. To be rid of the judge, we need a process that
# we know.
#
# ## Against true slopes
#
# We give the thesis's five functions, and any that were added to the package, the troubles of real
# data: correlated inputs, a noisy target and a limited number of rows. By default the inputs
# correlate at about 0.9, the noise has 0.3 times the target's standard deviation, and there are 200
# rows. Real tables are also wider, so we add a function of ten inputs, $\sum_i 0.7^i \tanh 2x_i$ on
# $[-1, 1]^{10}$. The judge is now the function's own gradient on many fresh rows, and we can also
# work out the *ideal* gain, that of an allocation which knows the truth.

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
        several = slopes_of_several(gran.LMRegressor((10,)), X, y, name, repeat)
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
    "Gains on known functions. No allocation can beat the ideal on the true "
    "slopes, so an own gain beyond it is an illusion.",
)
of_ideal = on_truth[1] / on_truth["ideal"]
ten = on_truth.loc["ten inputs"]
page.finding(
    f"On the true slopes, one network reaches {span(of_ideal)} times the ideal "
    "gain. It falls furthest short on the function of ten inputs, where it "
    f"delivers {number(ten[1])} of an ideal {number(ten['ideal'])}, and the mean "
    f"of {networks} networks delivers {number(ten[networks])}.",
    holds=of_ideal.idxmin() == "ten inputs",
)
page.finding(
    "On no function do the networks promise over a tenth too much. With ten "
    f"inputs they promise only {number(ten['own'])}, less than they deliver, "
    "because they see the inputs as more alike than they are. A judge made of "
    "networks can err in that way too, so the held-out gains of the real sets "
    "may be too low.",
    holds=(on_truth["own"] <= 1.1 * on_truth[1]).all() and ten["own"] < ten[1],
)
page.results(
    lowest_share_of_ideal_gain=(of_ideal.min(), "Lowest share of the ideal gain")
)

# %% [markdown]
# ## How many networks are enough?
#
# Averaging helps most where one network sets some $a_i$ near zero by accident, since it takes only
# one other network to disagree. The table shows the gain as more networks are averaged. Its last
# column is the least number that reaches 95 % of what all of them gain together, which we call
# *enough*. That only says where averaging levels off, and the level itself may be no gain at all.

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
page.table(
    "averaging",
    table.assign(enough=enough).rename(style.name, level="dataset"),
    "The gain as more networks' slopes are averaged, and the least number that "
    "is enough.",
)
alone = (enough == 1).sum()
page.finding(
    f"One network is enough in most cases, {alone} of the {len(enough)}. The most "
    f"that any case needs is {enough.max()}, of the {networks} that we tried.",
    holds=alone > len(enough) / 2,
)

# %% [markdown]
# Averaging removes the luck of the start. It cannot remove the luck of the rows, which all these
# networks share. [The next chapter](causes.py) measures how large each of those is.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
