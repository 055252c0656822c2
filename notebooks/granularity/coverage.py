# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, effort: 0.02}
# ---

# %% [markdown]
# # Coverage: do the intervals contain the truth?
#
# [The thesis's formula](derivation.py) (Akhoundi, 2014) gives each input an error of standard
# deviation $\sigma_i$, so that the output's spread, or *granule*, is as narrow as the budget
# $\varepsilon = \sum_i \ln\sigma_i$ allows. Is that granule an error bar on the prediction? How
# often an interval contains the true target is its *coverage*, and the thesis leaves it as an open
# question (its section 5.2).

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
# A granule describes what *noise in the inputs* would do, while a prediction misses because *the
# network* is imperfect, and nothing ties the two together. So we measure. A one-layer perceptron
# $g$ trains on 60 % of the rows of each [data set](../../book/granularity/real.md). At any other
# row $x$, [(3.3)](derivation.py#eq-3-3) gives its output the standard deviation
#
# $$ s(x) = \Bigl(\sum_i (\partial g/\partial x_i)^2\, \sigma_i^2\Bigr)^{1/2} . $$
#
# We form the interval $g(x) \pm z\,s(x)$, where $z$ is the normal quantile for the coverage that we
# want: 1.645 for 90 %. Any interval covers well if it is wide enough, so we also record its width,
# as a share of the targets' range. (The code calls 1 less that share the *specificity*.) We share
# each budget optimally, equally, in proportion to the inputs' standard deviations, and at random
# around that proportion.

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


def lead_of_optimal(along):
    """Its coverage less the others' at equal `along`, in the mean, by data set."""
    leads = []
    for _, rows in scanned.groupby("dataset"):
        best = rows.query("allocation == 'optimal'")
        rest = rows.drop(best.index)
        level = np.interp(rest[along], best[along], best["coverage"])
        leads.append(np.mean(level - rest["coverage"]))
    return np.array(leads)


page.figure(
    "budget",
    coverage_against(("epsilon", "budget ε")),
    means,
    "Mean coverage over the splits. The grey line is the aim.",
)
page.finding(
    "The budget can produce almost any coverage. At a given ε the optimal "
    "granules cover least, since they are the narrowest.",
    holds=(lead_of_optimal("epsilon") < 0).all(),
)
width = "the interval's width, over the range of the targets"
figure = coverage_against(("vagueness", width), log="x")
for axes in figure.axes:
    axes.set_xlim(0.7 * scanned["vagueness"].min(), 1.4)
page.figure("specificity", figure, means, "The same curves against the width.")
page.finding(
    "Now the four curves nearly coincide. The allocation changes the ε that goes "
    "with a width, but hardly what that width covers.",
    holds=abs(lead_of_optimal("vagueness")).max() < 0.05,
)

# %% [markdown]
# ## Choosing ε by conformal prediction
#
# Multiplying all $n$ of the σ by $c$ multiplies $s(x)$ by $c$, adds $n \ln c$ to ε, and keeps the
# allocation optimal. We *calibrate* this one number by split-conformal prediction (Lei and others,
# 2018).
#
# Give each of $m$ unseen rows the score $|y - g(x)|/s(x)$, which says how many standard deviations
# the prediction missed by. For a wanted coverage $p$, let $q$ be the $k$-th smallest score, where
#
# $$ k = \lceil (m+1)\,p \rceil . $$
#
# A new row is no different from these, so its score is equally likely to take any of the $m + 1$
# places among them. It is therefore at most $q$ with the probability $k/(m+1) \ge p$, and $c = q/z$
# gives that coverage. With five rows and $p = 0.8$, for example, $q$ is the largest score, and a
# sixth row is covered unless its score is the largest of all six, that is, five times in six.

# %%
orders = list(permutations(range(6)))
covered = sum(
    new <= conformal_quantile(np.array(seen), 0.8) for *seen, new in orders
)
assert Fraction(int(covered), len(orders)) == Fraction(5, 6)  # k = ⌈6 × 0.8⌉ = 5

# %% [markdown]
# In the package this is `GranularModel.calibrate`. Half of the unseen rows calibrate it and half
# test it. The baseline is one width for every row, calibrated in the same way. Either is sure to
# reach $p$ only on average over many splits.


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
# Granules can be the narrower only if the network errs most where it is steepest.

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
# A calibrated ε can also be too large for the first-order variance. The intervals then keep their
# coverage, but describe the tangent plane and not the network's true granule.

# %% [markdown]
# ## Exercises
#
# **1. By hand.** How many calibration rows does a 95 % interval need at least? What coverage do 30
# rows give?

# %% tags=["solution"]
assert conformal_quantile(np.arange(1, 20), 0.95) == 19
assert conformal_quantile(np.arange(1, 31), 0.95) == 30
page.say(
    "We need k ≤ m, which first holds at m = 19. With 30 rows q is still the "
    "largest score, so the coverage is 30/31, or 96.8 %, and one outlier sets "
    "every width."
)

# %% [markdown]
# **2. Add a cell.** Let $s(x)$ be uniform between 0 and 1. Compare the mean widths of calibrated
# granules and constant intervals at 90 %, first when the misses are normal with the standard
# deviation $s(x)$, and then when it is 1 everywhere.

# %% tags=["solution"]
toy = np.random.default_rng(0)
spread, normal = toy.random(200_000), abs(toy.normal(size=200_000))
widths = [
    conformal_quantile(miss / spread, 0.9)
    * spread.mean()
    / conformal_quantile(miss, 0.9)
    for miss in (spread * normal, normal)
]
assert np.allclose(widths, [0.84, 2.43], rtol=0.04)  # by integration
page.say(
    "Granules are about 0.84 times as wide in the first case, and 2.4 times in "
    "the second. Being right gains little, while being wrong is dear, because "
    "misses at flat places get huge scores and widen every interval."
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
# - Lei, J., G'Sell, M., Rinaldo, A., Tibshirani, R. J. and Wasserman, L. (2018). *Distribution-Free
#   Predictive Inference for Regression*. Journal of the American Statistical Association 113(523),
#   1094–1111.
