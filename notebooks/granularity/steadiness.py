# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {noises: [0.01, 0.3, 1.0], rows: [100, 40], repeats: 2, epochs: 5, resamples: 20,
#       datasets: [auto_mpg, bodyfat, servo], splits: 2, effort: 0.02, factors: [0.7, 1.0]}
#     after: [auto_mpg, boston, bodyfat, servo, engine, mackey_glass]
# ---

# %% [markdown]
# # Does a better fit give a steadier σ\*?
#
# It would be useful if a good fit were a sign that a network's [optimal allocation](derivation.py)
# σ\* can be trusted. From six data sets, the thesis (Akhoundi, 2014) concludes that it is. The
# closer R² comes to its perfect value of 1, the less σ\* should depend on the architecture, the
# size, or the rows.

# %% tags=["hide-input"]
from itertools import product

import numpy as np
import pandas as pd
from scipy.stats import pearsonr, rankdata, spearmanr

import gran
from gran.datasets.synthetic import FUNCTIONS
from gran.parameters import (
    Count,
    Draws,
    Names,
    Positive,
    Positives,
    SampleSizes,
    Seed,
)
from gran.report import page, style
from gran.report.verdicts import NOT_RUN, Verdict, under_each, weigh
from gran.studies.seeds import stream
from gran.studies.thesis import allocations, scores, settings
from gran.studies.thesis.fits import PICKED, REFINED, fit_networks
from gran.studies.thesis.training import trained
from gran.text import number, per_cent

# %% tags=["parameters"]
function: str = "g5"  # g1 to g5, or one that you added
noises: Positives = [0.01, 0.1, 0.3, 1.0]  # in the target's standard deviations
rows: SampleSizes = [600, 200, 60]  # three quarters of them train
repeats: Count = 32  # samples for each pair of those
epochs: Count = 50  # the most epochs
resamples: Draws = 1000  # for each interval, and shuffles for the control
seed: Seed = 0  # seeds samples, noise and starts
datasets: Names = [
    "auto_mpg",
    "boston",
    "bodyfat",
    "servo",
    "engine",
    "mackey_glass",
]  # each with the settings of its chapter, if it has one
splits: Count = 10  # of each data set
effort: Positive = 1.0  # multiplies the most epochs on the data sets
factors: Positives = [0.7, 1.0, 1.4]  # of their sizes and spread

# %% [markdown]
# ## What the data sets suggest
#
# The [*gap*](real_summary.py#how-far-the-allocations-differ) between some allocations is the
# largest ratio between their σ\* for one input, less 1. We take it between architectures, between
# sizes, and between training and test rows. Its rank correlation with R² would be −1 if a better
# fit always meant a smaller gap. We take −0.7 or lower to bear the thesis out.

# %%
experiments, missing = settings.experiments(datasets, effort)
page.say(*missing, box="warning")
fits = fit_networks(*experiments, repeats=splits, seed=seed)
of_sets = allocations.disagreement(
    scores.r_squared(fits),
    allocations.sigmas(fits),
    allocations.by_rows(fits, seed=seed),
    allocations.by_size(fits, factors=factors),
)
correlations = of_sets.corr("spearman", min_periods=3)["r2"].drop("r2")
across_sets = weigh(
    "Across the sets, the rank correlation between R² and the gap in σ*",
    correlations,
    at_most=-0.7,
)
if correlations.isna().any():
    across_sets = Verdict(
        NOT_RUN, "A trend takes three sets and two sizes, or more."
    )

# %% tags=["hide-input"]
page.finding(
    "Across the sets, the correlation is "
    f"{number(correlations['architecture'], 2)} for the architecture, "
    f"{number(correlations['rows'], 2)} for the rows and "
    f"{number(correlations['size'], 2)} for the size. Only the last is strong enough.",
    holds=list(correlations.index[correlations <= -0.7]) == ["size"],
)

# %% [markdown]
# That was our first test of the claim. But so few sets give only a rough correlation, and they
# differ in much besides the fit. So, after seeing its result, we turned to an experiment.
#
# ## The experiment
#
# We keep one function, by default the thesis's [g5](g5.py), and spoil its fit by adding noise to
# the target and by taking rows away. To each sample we fit three small perceptrons and [two radial
# basis function (RBF) networks](g1.py#two-ways-to-train-the-rbf-network). R² is measured on the
# noisy test rows, which is all that an experimenter would have.


# %%
def untrained(start):
    def perceptron(*sizes):
        return gran.LMRegressor(
            sizes, max_iter=epochs, n_init=2, random_state=start
        )

    return {
        "one layer": perceptron(10),
        "larger": perceptron(20),
        "two layers": perceptron(6, 6),
        PICKED: gran.RBFRegressor(25),
        REFINED: gran.RBFRegressor(25, refine_epochs=epochs, random_state=start),
    }


def gap(*allocations):
    return np.max(np.max(allocations, axis=0) / np.min(allocations, axis=0)) - 1


def prepared(noise, count, repeat):
    rng = stream(seed, "spoilt fit", noise, count, repeat)
    data = FUNCTIONS[function].sample(count, rng)
    X = data.X.to_numpy()
    y = data.y.to_numpy() + noise * data.y.std() * rng.normal(size=count)
    train, test = np.split(np.arange(count), [round(0.75 * count)])
    return untrained(int(rng.integers(2**32))), X, y, train, test


def trial(models, X, y, train, test):
    def sigma(name, part=train):
        a = np.mean(models[name].gradient(X[part]) ** 2, axis=0)
        return gran.allocate(a, 0).sigma

    base = sigma("one layer")
    return {
        "r2": models["one layer"].score(X[test], y[test]),
        "size": gap(base, sigma("larger")),
        "rows": gap(base, sigma("one layer", test)),
        "rows and size": gap(base, sigma("larger", test)),  # for a control
        PICKED: gap(base, sigma("two layers"), sigma(PICKED)),
        REFINED: gap(base, sigma("two layers"), sigma(REFINED)),
    }


if function not in FUNCTIONS:
    raise gran.InputError(
        f"function cannot be {function!r}; there are {', '.join(FUNCTIONS)}"
    )
if function not in settings.THESIS_FUNCTIONS:
    page.say(
        f"The thesis did not study {function}, so the verdict below tests how "
        "far its conclusion carries.",
        box="note",
    )
if len(set(product(noises, rows))) < 3:
    raise gran.InputError("a trend needs three pairs of noises and rows, or more")
cases = {case: prepared(*case) for case in product(noises, rows, range(repeats))}
jobs = [
    (network, X[train], y[train])
    for networks, X, y, train, _ in cases.values()
    for network in networks.values()
]
models = iter(trained(jobs))
trials = pd.DataFrame(
    {
        case: trial({name: next(models) for name in networks}, *sample)
        for case, (networks, *sample) in cases.items()
    }
).T
trials = trials.rename_axis(["noise", "count", "repeat"])
trials["planted"] = trials["rows"] * np.sqrt(1 - trials["r2"])  # for another
medians = trials.groupby(["noise", "count"]).median()

# %% tags=["hide-input"]
titles = {
    REFINED: "architecture",
    "size": "size",
    "rows": "training or test rows",
}
alt = "The gap in σ* against the variance unexplained, for each number of rows"
figure, panels = style.panels(alt, 1, 3, 3.4, sharex=True, sharey=True)
for axes, (column, title) in zip(panels, titles.items(), strict=True):
    for k, (count, own) in enumerate(medians.groupby("count")):
        look = {"color": style.SERIES[k % 5], "marker": style.marker(k)}
        axes.plot(1 - own["r2"], 100 * own[column], label=f"{count} rows", **look)
    axes.set(title=title, xscale="log")
style.log_axis(panels[0], "y")
panels[0].set_ylabel("gap (%)")
figure.supxlabel("1 − test R² (a better fit is further left)")
style.legend(figure, panels[0])
page.figure(
    "gaps",
    figure,
    trials,
    "Medians over the samples. Along each line only the noise grows. If the fit "
    "were all that mattered, the lines of a panel would rise and lie on one "
    "another. The architectures include the refined RBF network.",
)
best = medians.loc[min(noises), max(rows)]
noisy = medians.loc[max(noises), max(rows)]
scarce = medians.loc[min(noises), min(rows)]
page.finding(
    "In the first two panels the gap grows, whichever way we spoil the fit, though "
    "not along one common line. "
    f"Between architectures, noise alone raises it from {per_cent(best[REFINED])} "
    f"to {per_cent(noisy[REFINED])}. But the gap between training and test rows "
    f"follows their number. From {per_cent(best['rows'])}, the fewest rows raise it "
    f"to {per_cent(scarce['rows'])}, while the most noise leaves it at "
    f"{per_cent(noisy['rows'])}.",
    holds=all(best[k] < min(noisy[k], scarce[k]) for k in (REFINED, "size"))
    and scarce["rows"] > 2 * max(best["rows"], noisy["rows"]),
)

# %% [markdown]
# Even a perfect network gives other mean slopes on other rows, because a mean over few rows is
# noisy. More rows cure that, and a better fit cannot.
#
# ## The verdict
#
# Across all the combinations of noise and rows, we take the rank correlation between the median R²
# and the median gap. Its 95 % interval comes from resampling the repeats (Efron, 1979).
#
# We guard against two mistakes. Luck might pass for a trend, so we pair the R² with the gaps at
# random and see how far that gets. And the noise of a mean over few rows might hide a real trend,
# so we plant one there. For a mild trend, we take the slopes on the test rows from the larger
# network, which adds an error that does depend on the fit. After seeing that this falls too near
# the threshold to decide, we added a strong one, which multiplies each gap between rows by
# $\sqrt{1 - R^2}$. That can hardly fail, so we report the mild one too.


# %% tags=["claims", "hide-input"]
BETTER_FIT_AGREES = {
    "name": "thesis-better-fit-agrees",
    "kind": "main",
    "statement": "The closer R² is to 1, the less σ* depends on architecture, rows "
    "and size.",
    "where": "close of section 4.2, and section 5.1",
    "criterion": "† For each of the three, the rank correlation of the gap with "
    "test R² is −0.7 or lower, on one function under rising noise and falling "
    "rows.",
    "first_criterion": "For each of the three, the rank correlation of the gap with "
    "median test R² across the sets is −0.7 or lower.",
}


# %%
def trend(column, picks):
    """The rank correlation for each row of `picks`, which lists the repeats to use."""
    r2, gaps = (
        rankdata(
            np.median(trials[name].unstack().to_numpy()[:, picks], axis=-1),
            axis=0,
        )
        for name in ("r2", column)
    )
    return pearsonr(r2, gaps, axis=0).statistic


def with_interval(column):
    draws = stream(seed, "resampling").integers(
        repeats, size=(resamples, repeats)
    )
    low, high = np.quantile(trend(column, draws), [0.025, 0.975])
    (estimate,) = trend(column, [range(repeats)])
    return {"estimate": estimate, "low": low, "high": high}


trends = pd.DataFrame(
    {column: with_interval(column) for column in trials.columns.drop("r2")}
).T
rng = stream(seed, "shuffled")
shuffles = [
    spearmanr(rng.permutation(medians["r2"]), medians["size"]).statistic
    for _ in range(resamples)
]


mild = "rows and size"
at_first = "{} ({} to {})".format(*(number(r, 2) for r in trends.loc[mild]))


def steadier(reading):
    return weigh(
        "The rank correlation between R² and the gap in σ*",
        trends.loc[[reading, "size", "rows"]].rename({reading: "architecture"}),
        at_most=-0.7,
        control=(
            "In the luckiest twentieth of shuffles",
            np.quantile(shuffles, 0.05),
        ),
        planted=(
            f"With a mild trend planted in the rows' gap, it is {at_first}. With a "
            "strong one, which we added later",
            trends.loc["planted"],
        ),
        parts=trends.loc[[mild]].rename({mild: "the mild planted trend"}),
    )


by_reading = {reading: steadier(reading) for reading in (REFINED, PICKED)}
page.claim(
    **BETTER_FIT_AGREES, verdict=under_each(by_reading), first_verdict=across_sets
)

# %% tags=["hide-input"]
r, low, high = (trends[column] for column in ("estimate", "low", "high"))
page.finding(
    "The thesis is right on two of its three counts. The rank correlation with R² "
    f"is {number(r[REFINED], 2)} for the gap between architectures and "
    f"{number(r['size'], 2)} for that between sizes. For the rows it is only "
    f"{number(r['rows'], 2)}, and no stronger than {number(low['rows'], 2)}. Even "
    f"the mild trend that we planted there gives {number(r[mild], 2)}.",
    holds=high[[REFINED, PICKED, "size"]].max() <= -0.7 < low["rows"]
    and high[mild] < low["rows"],
)
typical = medians.median()
page.results(
    architecture_correlation=(
        r[REFINED],
        "Rank correlation, R² and architecture",
    ),
    size_correlation=(r["size"], "Rank correlation, R² and size gap"),
    rows_correlation=(r["rows"], "Rank correlation, R² and rows gap"),
    rows_correlation_at_most=(low["rows"], "Strongest that its interval allows"),
    median_architecture_gap=(
        typical[REFINED],
        "Median gap between architectures",
    ),
    median_test_r2=(typical["r2"], "Median test R²"),
)

# %% [markdown]
# This is one function, with independent inputs. On real data, even a close fit can leave the slopes
# open, as [Engine](engine.py) shows. So a high R² is no substitute for fitting a second network and
# comparing.
#
# That ends Part I. [Part II](../complexity/question.py) turns to the second study, and [Part
# III](coverage.py) takes up the questions that the thesis left open.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
# - Efron, B. (1979). *Bootstrap Methods: Another Look at the Jackknife*. The Annals of Statistics
#   7(1), 1–26.
