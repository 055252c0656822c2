# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, effort: 0.02}
# ---

# %% [markdown]
# # Coverage: do the intervals contain the truth?
#
# The thesis (Akhoundi, 2014) gives each input of a network a random error of standard deviation
# $\sigma_i$. The output is then a random variable too, which it calls a *granule*, and [its
# formula](derivation.py) makes that granule as narrow as the budget
# $\varepsilon = \sum_i \ln\sigma_i$ allows.
#
# It is tempting to read such a granule as an error bar on the prediction. Is that right? How often
# an interval contains the true target is called its *coverage*, and the thesis leaves it as the
# first of two open questions (its section 5.2). This chapter measures the coverage, and shows how
# to choose ε so that it is what we want.

# %% tags=["hide-input"]
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import numpy as np
import pandas as pd
from scipy.stats import norm
from sklearn.base import clone

import gran
from gran.granularity.model import conformal_quantile
from gran.parameters import Count, Names, Positive, Seed, Share
from gran.report import charts, page, style
from gran.studies.seeds import stream
from gran.studies.thesis import settings
from gran.studies.thesis.allocations import in_proportion, optimum
from gran.studies.thesis.fits import fit_networks
from gran.text import percent

# %% tags=["parameters"]
datasets: Names = [
    "auto_mpg",
    "boston",
    "bodyfat",
    "servo",
    "engine",
    "mackey_glass",
]  # each with the settings of its chapter, if it has one
wanted: Share = 0.9  # the coverage aimed at
repeats: Count = 20  # splits of each set
effort: Positive = 1.0  # multiplies the most epochs
seed: Seed = 0  # seeds splits and starts

# %% [markdown]
# ## Coverage against width
#
# There is no reason to expect any particular coverage. An output granule describes what *noise in
# the inputs* would do, while a prediction misses because *the network* is imperfect, and nothing
# ties the two together. So we measure.
#
# By default we take the thesis's six real data sets. On each, a perceptron $g$ with one hidden layer
# trains on 60 % of the rows. At any other row $x$, the first-order variance
# [(3.3)](derivation.py#eq-3-3) gives its output the standard deviation
#
# $$ s(x) = \Bigl(\sum_i (\partial g/\partial x_i)^2\, \sigma_i^2\Bigr)^{1/2} . $$
#
# We form the interval $g(x) \pm z\,s(x)$, where $z$ is the normal quantile for the coverage that we
# want: 1.645 for 90 %. Any interval covers well if it is wide enough, so we also record its
# *specificity*, which is 1 less its width over the range of the targets.
#
# We do this for many budgets, and for four ways of sharing each: optimally, equally, in proportion
# to each input's standard deviation in the data, and at random. The random way multiplies those
# standard deviations by log-normal factors.

# %%
experiments, missing = settings.experiments(datasets, effort)
page.say(*missing, box="warning")
fits = {}
for experiment in experiments:
    network = clone(experiment.networks["mlp1"]).set_params(n_init=2)
    # Fewer training rows leave room to calibrate and to test.
    smaller = replace(experiment, networks={"mlp1": network}, train_share=0.6)
    fits[experiment.dataset] = fit_networks(smaller, repeats=repeats, seed=seed)


# %%
def trade_off(fit, scales):
    """Coverage and specificity of each allocation, with σ times each scale."""
    X, y = fit.inputs(fit.test), fit.target(fit.test)
    miss = abs(y - fit.model.predict(X))
    slopes = fit.model.gradient(X)
    span = np.ptp(fit.target(fit.train))
    deviation = fit.inputs(fit.train).std(axis=0)
    n, epsilon = len(deviation), fit.experiment.epsilon
    rng = stream(seed, fit.experiment.dataset, fit.repeat)
    shapes = {
        "optimal": optimum(fit)[1],
        "equal": np.ones(n),
        "proportional": deviation,
        "random": deviation * rng.lognormal(size=n),
    }
    z = norm.isf((1 - wanted) / 2)
    for allocation, shape in shapes.items():
        s = np.linalg.norm(slopes * in_proportion(shape, epsilon), axis=1)
        for scale in (1, *scales):
            reach = scale * z * s
            yield fit.key | {
                "allocation": allocation,
                "epsilon": epsilon + n * np.log(scale),
                "chosen": scale == 1,
                "coverage": np.mean(miss <= reach),
                "specificity": np.mean(np.maximum(0, 1 - 2 * reach / span)),
            }


curves = []
for splits in fits.values():
    # One grid for all splits: √I from 0.001 to 3 times the target's deviation.
    a, sigma = optimum(splits[0])
    noise = np.logspace(-3, 0.5, 15) * splits[0].target(splits[0].train).std()
    for fit in splits:
        curves += trade_off(fit, scales=noise / np.sqrt(a @ sigma**2))
cases = pd.DataFrame(curves).groupby(
    ["dataset", "allocation", "epsilon", "chosen"], sort=False
)
means = cases[["coverage", "specificity"]].mean().reset_index()

# %% tags=["hide-input"]
scanned = means.query("not chosen").eval("vagueness = 1 - specificity")


def coverage_against(x, log=""):
    y = "coverage", "coverage"
    return charts.curves(
        scanned, x, y, "allocation", "dataset", log=log, marks=[wanted]
    )


page.figure(
    "budget",
    coverage_against(("epsilon", "budget ε")),
    means,
    "Mean coverage over the splits. Narrower granules tend to cover less, and at "
    "a given ε the optimal ones have the least mean variance by design.",
)
width = "the interval's width, over the range of the targets"
page.figure(
    "specificity",
    coverage_against(("vagueness", width), log="x"),
    means,
    "The same curves against the width; up and to the left is better. Where the "
    "four coincide, the allocation changes how much ε a width costs, but not what "
    "that width covers.",
)

# %% [markdown]
# ## Choosing ε by conformal prediction
#
# Multiplying all $n$ of the σ by a constant $c$ multiplies $s(x)$ by $c$, adds $n \ln c$ to ε, and
# keeps the allocation optimal. So one number is left to choose. We *calibrate* it on rows that the
# network has not seen, by the method of split-conformal prediction (Lei and others, 2018).
#
# Give each of $m$ such rows the score $|y - g(x)|/s(x)$, which says how many standard deviations
# the prediction missed by. For a wanted coverage $p$, let $q$ be the $k$-th smallest score, where
#
# $$ k = \lceil (m+1)\,p \rceil . $$
#
# A new row is no different from these, so its score is equally likely to take any of the $m + 1$
# places among them. It is therefore at most $q$ with the probability $k/(m+1)$, which is at least
# $p$. Taking $c = q/z$ gives intervals with that coverage.
#
# For example, with five rows and $p = 0.8$, $k$ is 5, so $q$ is the largest score. A sixth row is
# covered unless its score is the largest of all six, that is, five times in six. We can confirm
# this by trying every order of six scores.

# %%
orders = list(permutations(range(6)))
covered = sum(
    new <= conformal_quantile(np.array(seen), 0.8) for *seen, new in orders
)
assert Fraction(int(covered), len(orders)) == Fraction(5, 6)  # k = ⌈6 × 0.8⌉ = 5

# %% [markdown]
# In the package this is `GranularModel.calibrate`. Half of the unseen rows calibrate it and half
# test it. The plain baseline is one width for every row, calibrated in the same way. Either is sure to
# reach $p$ only on average over many splits, so with few splits or few calibration rows its coverage
# can still be well off the aim.


# %%
def calibrated(fit):
    calibration, test = np.array_split(fit.test, 2)
    X_seen, y_seen = fit.inputs(calibration), fit.target(calibration)
    X, y = fit.inputs(test), fit.target(test)

    granular = gran.GranularModel(fit.model, optimum(fit)[1])
    granular = granular.calibrate(X_seen, y_seen, coverage=wanted)
    lower, upper = granular.predict_interval(X)
    constant = conformal_quantile(abs(y_seen - fit.model.predict(X_seen)), wanted)
    return fit.key | {
        "epsilon": np.log(granular.sigma).sum(),
        "coverage": np.mean((lower <= y) & (y <= upper)),
        "constant_coverage": np.mean(abs(y - fit.model.predict(X)) <= constant),
        "width_ratio": np.mean(upper - lower) / (2 * constant),
    }


found = pd.DataFrame(
    [calibrated(fit) for splits in fits.values() for fit in splits]
)
table = found.groupby("dataset", sort=False).agg(
    **{
        "calibrated ε": ("epsilon", "median"),
        "coverage": ("coverage", "mean"),
        "its standard error": ("coverage", "sem"),
        "coverage of a constant width": ("constant_coverage", "mean"),
        "width over the constant one": ("width_ratio", "median"),
    }
)

# %% tags=["hide-input"]
as_given = means.query("chosen and allocation == 'optimal'").set_index("dataset")
of_thesis = set(fits) <= {*settings.THESIS_SETS, *settings.THESIS_FUNCTIONS}
budget = "the thesis's ε" if of_thesis else "the set's own ε"
table.insert(0, f"coverage at {budget}", as_given["coverage"])
table.insert(0, budget, as_given["epsilon"])
table = table.rename(style.name).rename_axis("data set")
page.table(
    "calibrated",
    table,
    "Held-out coverage, averaged over the splits, and median widths.",
    {"its standard error": ".3f"},
)
page.data("splits", found)

before, after = table[f"coverage at {budget}"], table["coverage"]
page.finding(
    "As it stands, a granule is no error bar. At the thesis's ε, intervals that "
    f"aim at {100 * wanted:g} % cover anything from {percent(before.min())} of the "
    f"targets ({before.idxmin()}) to {percent(before.max())} ({before.idxmax()}). "
    "So ε must be calibrated.",
    holds=of_thesis and before.min() < wanted / 2 and before.max() > wanted,
)
page.finding(
    "Calibration works. It brings the coverage close to the aim on every data set: "
    f"the largest gap is {100 * abs(after - wanted).max():.1f} percentage points.",
    holds=abs(after - wanted).max() <= 0.05,
)
page.results(
    percent,
    nominal=(wanted, "Coverage aimed at"),
    coverage_before_calibration=(before.median(), "Median coverage, as given"),
    calibrated_least=(after.min(), "Least coverage of a set, calibrated"),
    calibrated_most=(after.max(), "Most coverage of a set, calibrated"),
)

# %% [markdown]
# ## Are granules better than a constant width?
#
# Calibration gives the wanted coverage on average, but a constant interval can be calibrated too.
# Granules can be the narrower only where the network errs most at the places where it is steepest.
# The last column of the table compares the two widths.

# %% tags=["hide-input"]
ratio = table["width over the constant one"]
page.finding(
    "Granules gain little or nothing here. At best, on "
    f"{ratio.idxmin()}, their intervals are {ratio.min():.2f} times as wide as "
    f"constant ones. On {ratio.idxmax()} they are the wider, by a factor of "
    f"{ratio.max():.2f}.",
    holds=0.85 < ratio.min() < ratio.max() and ratio.max() > 1.05,
)
page.results(
    width_over_constant=(ratio.median(), "Width over a constant one, median set"),
    width_least=(ratio.min(), "Width over a constant one, best set"),
    width_most=(ratio.max(), "Width over a constant one, worst set"),
)

# %% [markdown]
# One caution remains. A calibrated ε can lie beyond the point where the first-order variance fails,
# which each data set's chapter gives. The intervals keep their coverage all the same, but they then
# describe the tangent plane and not the network's true output granule. The thesis's second open
# question is about [uncertain weights](weights.py).

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
# - Lei, J., G'Sell, M., Rinaldo, A., Tibshirani, R. J. and Wasserman, L. (2018). *Distribution-Free
#   Predictive Inference for Regression*. Journal of the American Statistical Association 113(523),
#   1094–1111.
