# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, effort: 0.02, draws: 8, factors: [0.7, 1.0]}
#     after: [auto_mpg, boston, bodyfat, servo, engine, mackey_glass]
# ---

# %% [markdown]
# # What the six data sets show
#
# On the six data sets, the networks often disagreed about [the optimal standard
# deviations](derivation.py) σ\*. Does anything survive? The thesis (Akhoundi, 2014) says that three
# things do.
#
# - Some inputs get a large σ\*, and some a small one, under every architecture.
# - The two perceptrons agree best, and the radial basis function (RBF) network shares σ more
#   evenly.
# - The better the networks fit, the more they agree.
#
# We test the first two here. The third needs [an experiment of its own](steadiness.py).

# %% tags=["hide-input"]
from dataclasses import replace
from functools import partial
from itertools import permutations
from math import ceil

import numpy as np
import pandas as pd
from scipy.stats import binom

import gran
from gran.parameters import Count, Draws, Names, Positive, Positives, Seed
from gran.report import charts, exhibits, page, style
from gran.report.verdicts import INCONCLUSIVE, Verdict, judge, under_each, weigh
from gran.studies.seeds import stream
from gran.studies.thesis import allocations, linearisation, scores, settings
from gran.studies.thesis.fits import PICKED, both_rbfs, fit_networks
from gran.studies.thesis.records import of_readings
from gran.studies.thesis.repeats import over_repeats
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
repeats: Count = 10  # splits of each
effort: Positive = 1.0  # multiplies the most epochs
factors: Positives = [0.7, 1.0, 1.4]  # of sizes and spread, in task 3
draws: Draws = 100  # Monte Carlo draws for each row
seed: Seed = 0  # seeds splits, starts and noise

# %% [markdown]
# ## The experiments
#
# We gather the six chapters' experiments, with the RBF network both [picked and
# refined](g1.py#two-ways-to-train-the-rbf-network). A set that you add gets its settings by the
# rules in `experiment.py`.

# %%
experiments, missing = settings.experiments(datasets, effort)
page.say(*missing, box="warning")
names = [experiment.dataset for experiment in experiments]
if added := [name for name in names if name not in settings.THESIS_SETS]:
    page.say(
        "The thesis's six data sets do not include "
        f"{listed(map(style.name, added))}. What you added takes part in the "
        "verdicts below, unless they name their sets or need a published value "
        "that it lacks. So they test how far the thesis's conclusions carry, and "
        "not only what it reported.",
        box="note",
    )
fits = fit_networks(*experiments, repeats=repeats, seed=seed)


def results_of(fits):
    return {
        "r2": scores.r_squared(fits),
        "sigmas": allocations.sigmas(fits).query("network != 'true'"),
        "by_rows": allocations.by_rows(fits, seed=seed),
        "ratios": linearisation.variance_ratios(
            fits, draws=draws, seed=seed, scan=False
        ),
    }


readings = {k: results_of(one) for k, one in both_rbfs(fits, seed=seed).items()}
r2, sigmas = readings[PICKED]["r2"], readings[PICKED]["sigmas"]


def verdict_of(test, table):
    """A test's verdict on one of those tables, under each reading."""
    return under_each({k: test(one[table]) for k, one in readings.items()})


# %% [markdown]
# ## How large are the thesis's budgets?
#
# The thesis picks a budget $\varepsilon = \sum_i \ln\sigma_i$ for each set, without saying how. Its
# size depends on the units, so we show what it makes of σ\*.

# %%
one_layer = sigmas.query("network == 'mlp1'")
relative = one_layer.groupby(["dataset", "input"])["relative"].median()
budgets = relative.groupby("dataset").agg(["size", "min", "max"])
budgets.insert(0, "ε", {one.dataset: one.epsilon for one in experiments})

# %% tags=["hide-input"]
table = budgets.loc[one_layer["dataset"].unique()].rename(style.name)
table.columns = ["ε", "inputs", "least σ*/spread", "most σ*/spread"]
page.table(
    "thesis-table-4-6",
    table.rename_axis("data set"),
    "Each set's ε, and the one-layer perceptron's σ\\* as a share of the "
    "input's standard deviation.",
    {"ε": ".4g"},
    headings={
        "data set": "data set",
        "ε": "ε",
        "inputs": "inputs",
        "least σ*/spread": "tightest input",
        "most σ*/spread": "loosest input",
    },
)

# %% [markdown]
# Where those shares are large, the noise reaches far enough for curvature to spoil the first-order
# variance [(3.3)](derivation.py#eq-3-3).


# %% tags=["claims", "hide-input"]
REAL_LINEARISATION = {
    "name": "thesis-real-linearisation",
    "statement": "The first-order variance can stand in for the true one, on the "
    "real data sets.",
    "where": "(3.3), assumed throughout",
    "criterion": "At the thesis's ε, on 100 rows of the first repeat, each "
    "network's Monte Carlo variance is within 10 % of it for all three "
    "distributions.",
}


# %%
def first_order_holds(ratios):
    cases = ["dataset", "network"]
    error = 100 * abs(ratios.set_index([*cases, "distribution"])["ratio"] - 1)
    return weigh(
        "The error", error.groupby(cases).max(), unit="%", at_most=10, parts=error
    )


page.claim(**REAL_LINEARISATION, verdict=verdict_of(first_order_holds, "ratios"))

# %% tags=["hide-input"]
errors = readings[PICKED]["ratios"].eval("error = abs(ratio - 1)")
too_wide = set(errors.query("error > 0.1")["dataset"])
page.finding(
    "The tangent plane fails on Servo and Mackey-Glass, the two sets whose "
    "budgets are widest, and is good on the rest.",
    holds=too_wide == set(budgets["max"].nlargest(2).index)
    and too_wide == {"servo", "mackey_glass"},
)

# %% [markdown]
# ## Do our networks fit as well as the thesis's?
#
# Some test R² are so close to 1 that we plot $1 - R^2$, the share of the variance left unexplained.

# %% tags=["hide-input"]
unexplained = r2.assign(
    ours=1 - r2["test"],
    ratio=(1 - r2["test"]) / (1 - r2["thesis_test"]).replace(0, np.nan),
    data_set=r2["dataset"].map(style.name),
)
labels = {"ours": "1 − test R² (left is better)"}
if unexplained["ratio"].notna().any():
    labels["ratio"] = "our 1 − R², over the thesis's"
figure = charts.dot_chart(unexplained, labels, "data_set", "network", log=True)
for axes in figure.axes[1:]:
    axes.axvline(1, color=style.GREY, linestyle="--", linewidth=1)
page.figure(
    "fit",
    figure,
    r2.dropna(axis=1, how="all"),
    "Medians and ranges over the splits. Where a bar crosses the dashed line, a "
    "split of ours could give the published value.",
)
exhibits.refinement(of_readings(fits, seed=seed))

# %% [markdown]
# Even with the thesis's own networks, some bars would miss. Among $n + 1$ splits, each is equally
# likely to be the best or the worst, so one more falls outside the range of $n$ with the chance
# $2/(n + 1)$. We ask for as many values inside as a faithful rerun would reach 19 times in 20. That
# is if anything too strict, since one lucky split would carry all three networks with it.


# %% tags=["claims", "hide-input"]
REAL_FIT = {
    "name": "thesis-real-fit",
    "statement": "The tabulated test R² are ones that a random split could give.",
    "where": "Tables 4.7 to 4.12",
    "criterion": "† As many published test R² lie in our ranges over splits as a "
    "faithful rerun would put there.",
    "first_criterion": "For each set and network, the published test R² lies in our "
    "range over splits, widened by 0.001.",
}


# %%
def each_within(r2, margin=0.0):
    summary = scores.summary(r2).dropna(subset="thesis_test")
    low, high = summary["lowest"] - margin, summary["highest"] + margin
    return summary["thesis_test"].between(low, high)


def within_our_splits(r2):
    summary = scores.summary(r2).dropna(subset="thesis_test")
    if summary.empty:
        return weigh("", {}, at_least=0)

    def inside(published):
        low, high = summary["lowest"], summary["highest"]
        return np.sum((low <= published) & (published <= high))

    needed = binom.ppf(0.05, len(summary), (repeats - 1) / (repeats + 1))
    if needed == 0:
        return Verdict(
            INCONCLUSIVE,
            "With so few splits, even a faithful rerun could miss every value.",
        )
    published = summary["thesis_test"].to_numpy()
    control = (
        "With the values of the next data set",
        inside(np.roll(published, -3)),
    )
    return weigh(
        f"Of {len(summary)} values, the number inside",
        inside(published),
        at_least=needed,
        control=control if len(summary) > 3 else None,
        parts=each_within(r2),
    )


page.claim(
    **REAL_FIT,
    verdict=verdict_of(within_our_splits, "r2"),
    first_verdict=verdict_of(
        lambda r2: judge(each_within(r2, margin=0.001)), "r2"
    ),
)

# %% tags=["hide-input"]
refined, picked = (each_within(one["r2"]) for one in readings.values())
page.finding(
    f"Our ranges hold {refined.sum()} of the {len(refined)} published values "
    f"with refined RBF networks, and {picked.sum()} with picked ones. A faithful "
    f"rerun should reach {within_our_splits(r2).threshold:.0f}, so only the first "
    "is enough.",
    holds=[within_our_splits(one["r2"]).verdict for one in readings.values()]
    == ["holds", "does not hold"],
)

# %% [markdown]
# ## How far the allocations differ
#
# A [gap](g1.py#do-the-networks-find-the-answer) of 100 % means that the worst input's σ\* differs
# by a factor of two on the median split. Some of it may be mere noise, which [a later
# chapter](causes.py) separates from the rest.

# %%
by_rows = readings[PICKED]["by_rows"]
by_size = allocations.by_size(fits, factors=factors)
gaps = allocations.disagreement(r2, sigmas, by_rows, by_size)
factor = 1 + gaps["architecture"].rename(style.name)

# %% tags=["hide-input"]
exhibits.disagreement(gaps)
page.finding(
    "The architectures disagree on every set, by a factor that runs from "
    f"{number(factor.min(), 2)} on {factor.idxmin()} to "
    f"{number(factor.max(), 2)} on {factor.idxmax()}.",
    holds=1.1 < factor.min() < factor.max(),
)
r2_of_sets, gap = gaps[["r2", "architecture"]].median()
page.results(
    median_test_r2=(r2_of_sets, "Test R² on the median set"),
    median_architecture_gap=(gap, "Gap between architectures, median set"),
)

# %% [markdown]
# A network can predict well with wrong slopes, since many combinations of slopes fit the same rows.
# The thesis expects the trouble to fade on the two sets that it fits best, and the choice of rows
# to matter little there. For the rows we keep [the functions' limit and
# control](synthetic_summary.py#how-far-the-allocations-differ). The splits share their rows, so [a
# verdict's interval](../../book/verdicts.md#how-a-claim-is-judged) covers the luck of a split, and
# not that of the data set.


# %% tags=["claims", "hide-input"]
CLOSE_FITS_AGREE = {
    "name": "thesis-close-fits-agree",
    "statement": "On Engine and Mackey-Glass, the three networks give almost the "
    "same σ*.",
    "where": "section 4.2 E and F",
    "criterion": "† For each of the two, the gap across the networks is at most 10 "
    "%.",
}
CLOSE_FITS_ROWS = {
    "name": "thesis-close-fits-rows",
    "statement": "On Engine and Mackey-Glass, training, test and mixed rows give "
    "nearly the same σ*.",
    "where": "close of section 4.2, and section 5.1",
    "criterion": "† For each of the two, the median network's gap across the three "
    "sets of rows is at most 10 %.",
}


# %%
def of_close_fits(gaps):
    close = gaps.index.isin(["engine", "mackey_glass"], level="dataset")
    return over_repeats(100 * gaps[close])


def close_fits_agree(sigmas):
    gaps = of_close_fits(allocations.gaps_by_repeat(sigmas, "network"))
    by_input = of_close_fits(allocations.gaps_by_input(sigmas, "network"))
    return weigh("The gap in σ*", gaps, unit="%", at_most=10, parts=by_input)


def rows_agree(by_rows):
    gaps, control = (
        of_close_fits(allocations.median_network(one))
        for one in (by_rows, one_sided)
    )
    return weigh(
        "The gap in σ*",
        gaps,
        unit="%",
        at_most=10,
        control=(
            "With test rows from one end of the first input's range",
            control,
        ),
        parts=of_close_fits(allocations.gaps_by_input(by_rows, "variant")),
    )


one_sided = allocations.by_rows(allocations.one_sided(fits), seed=seed)

page.claim(**CLOSE_FITS_AGREE, verdict=verdict_of(close_fits_agree, "sigmas"))
page.claim(**CLOSE_FITS_ROWS, verdict=verdict_of(rows_agree, "by_rows"))

# %% tags=["hide-input"]
refined, picked = (close_fits_agree(one["sigmas"]) for one in readings.values())
page.finding(
    "With picked centres, both gaps between architectures are far beyond our limit "
    "of 10 %. Refining narrows them, which is why the first verdict stays open, "
    f"but it still leaves a gap of {number(refined.value, 2)} %.",
    holds=(refined.verdict, picked.verdict) == (INCONCLUSIVE, "does not hold"),
)

# %% [markdown]
# ## What the architectures have in common
#
# Do the extremes survive a change of architecture? Say that one network gives its largest σ\* to
# weight and its smallest to origin. We divide another network's σ\* for weight by its σ\* for
# origin, and call that the *contrast*. Above 1, the second network keeps the two in order, though
# it need not put them first and last. On each split we take the least favourable pair of networks.
#
# Units get into this comparison in two ways, which we remove in turn.
#
# 1. An input in large numbers [gets a large σ\* under any network](auto_mpg.py). So we divide each
#    σ\* by its input's standard deviation.
# 2. An RBF network on raw inputs [hardly sees those in small numbers](boston.py). So we fit it
#    again on inputs scaled to $[0, 1]$, with as many centres and the typical distance between two
#    rows as its spread. Engine's inputs are scaled already and those of Mackey-Glass share a
#    unit, so these stay as they are.


# %%
def with_scaled_inputs(experiment):
    rbf = experiment.networks["rbf"]
    if not rbf.scale_inputs and experiment.dataset != "mackey_glass":
        rbf = gran.RBFRegressor(rbf.n_centers, scale_inputs=True)
    return replace(experiment, networks=experiment.networks | {"rbf": rbf})


scaled = fit_networks(
    *map(with_scaled_inputs, experiments), repeats=repeats, seed=seed
)
for reading, one in both_rbfs(scaled, seed=seed).items():
    readings[reading]["scaled"] = allocations.sigmas(one).query(
        "network != 'true'"
    )


def by_pair(sigmas, column):
    found = {}
    for key, own in sigmas.groupby(["dataset", "repeat"], sort=False):
        sigma = own.pivot(index="input", columns="network", values=column)
        for one, other in permutations(sigma.columns, 2):
            pair = f"the extremes of {one} under {other}"
            largest, smallest = sigma[one].idxmax(), sigma[one].idxmin()
            found[(*key, pair)] = sigma[other][largest] / sigma[other][smallest]
    return pd.Series(found).rename_axis(["dataset", "repeat", "pair"])


def contrast(sigmas, column):
    each = by_pair(sigmas, column).groupby(["dataset", "repeat"], sort=False)
    return over_repeats(each.min())


steps = {
    "in the data's units": ("sigmas", "sigma"),
    "σ* free of units": ("sigmas", "relative"),
    "RBF inputs scaled too": ("scaled", "relative"),
}
contrasts = pd.concat(
    {
        (step, reading): contrast(one[table], column)
        for step, (table, column) in steps.items()
        for reading, one in readings.items()
    },
    names=["step", "reading"],
)

# %% tags=["hide-input"]
ends = contrasts.rename_axis(columns="end").stack().unstack("step").reset_index()
ends = ends.set_index("dataset").loc[names].rename(style.name).reset_index()
figure = charts.dot_chart(
    ends, {step: step for step in steps}, "dataset", "reading", log=True, mark=1
)
figure.set_label("Each set's contrast, as the units are taken out in two steps")
figure.supxlabel("contrast (right of the dashed line, the order is kept)")
for axes in figure.axes:
    axes.set(title=axes.get_xlabel(), xlabel="")
    axes.set_xlim(
        0.8 * min(1, contrasts["low"].min()), 1.25 * contrasts["high"].max()
    )
    style.log_axis(axes)
page.figure(
    "contrasts",
    figure,
    contrasts,
    "The contrast on the median split, with its interval.",
)
in_units, halfway, unit_free = (
    contrasts.loc[step].groupby("dataset", sort=False).min().rename(style.name)
    for step in steps
)
turned = halfway.index[halfway["estimate"] < 1]
mended = turned[unit_free["estimate"][turned] > 1]
page.finding(
    "On the left, the extremes keep their order on the median split of every "
    "set, but that is partly the work of the units. In the middle, one network "
    f"turns another's extremes round on {listed(turned)}. On the right, scaling "
    f"lifts the median above 1 on {listed(mended)}, which points to the RBF "
    "network's raw inputs as the cause.",
    holds=in_units["estimate"].min() > 1 and len(mended) > 0,
)
page.results(
    lowest_contrast=(
        unit_free["estimate"].min(),
        "Lowest contrast, free of units",
    )
)

# %% [markdown]
# Only a contrast that is free of units can show the method to be consistent, so the verdict rests
# on the right panel. We chose that after seeing results. Our first criterion, which the box also
# reports, stayed in the data's units. The control hands each network's values to the inputs at
# random.


# %% tags=["claims", "hide-input"]
CONSISTENT_EXTREMES = {
    "name": "thesis-consistent-extremes",
    "kind": "main",
    "statement": "On every set, some inputs get a large σ* and some a small one "
    "whatever the architecture, which shows the method to be consistent.",
    "where": "close of section 4.2",
    "criterion": "† For each set, the inputs that one network makes largest and "
    "smallest keep that order under the others, once σ* is divided by each "
    "input's standard deviation and the RBF network sees scaled inputs.",
    "first_criterion": "For each set, one input is in the top third of the medians "
    "under all networks, and one in the bottom third.",
}


# %%
def extremes_survive(sigmas):
    each = sigmas.groupby(["dataset", "network", "repeat"])["relative"]
    shuffled = sigmas.assign(
        relative=each.transform(stream(seed, "inputs").permutation)
    )
    return weigh(
        "One network's σ* for another's loosest input, over that for its tightest,",
        contrast(sigmas, "relative"),
        above=1,
        control=("With the inputs shuffled", contrast(shuffled, "relative")),
        parts=over_repeats(by_pair(sigmas, "relative")),
    )


def same_thirds(sigmas):
    def shared(own):
        sigma = allocations.medians(own)
        third = ceil(sigma.shape[1] / 3)
        top, bottom = (
            sigma.rank(axis=1, ascending=up) <= third for up in (False, True)
        )
        return top.all().any() and bottom.all().any()

    return judge(
        {name: shared(own) for name, own in sigmas.groupby("dataset", sort=False)}
    )


page.claim(
    **CONSISTENT_EXTREMES,
    verdict=verdict_of(extremes_survive, "scaled"),
    first_verdict=verdict_of(same_thirds, "sigmas"),
)
with_raw_inputs = verdict_of(extremes_survive, "sigmas")

# %% tags=["hide-input"]
open_sets = unit_free.query("low <= 1")
reversals = 1 / unit_free["low"]
page.finding(
    "The order is clearly kept under both readings on "
    f"{listed(unit_free.index.drop(open_sets.index))}. On the "
    f"rest we cannot tell, and on {reversals.idxmax()} one reading allows a "
    f"reversal by a factor of {number(reversals.max(), 2)}.",
    holds=0 < len(open_sets) < len(unit_free) and (open_sets["high"] > 1).all(),
)
page.results(
    partial(number, digits=2),
    most_reversal=(
        1 / unit_free["low"].min(),
        "Greatest reversal allowed (factor)",
    ),
)
page.results(
    sets_in_order=(len(unit_free) - len(open_sets), "Sets that keep the order")
)
refined, picked = (
    over_repeats(by_pair(one["scaled"], "relative"))["low"] > 1
    for one in readings.values()
)
page.finding(
    "Our test is strict, since all pairs of networks must agree on the same "
    f"split. Taken one at a time, all {len(refined)} pairs clearly keep the "
    f"order with refined RBF networks, and {picked.sum()} with picked ones. With "
    "raw inputs, as in the middle panel, the verdict would be inconclusive too.",
    holds=refined.all() and with_raw_inputs.verdict == INCONCLUSIVE,
)

# %% [markdown]
# ## Is the RBF network the odd one out?
#
# We measure the distance between two networks by the largest difference in $\ln \sigma^*$, and a
# network's unevenness by the standard deviation of $\ln \sigma^*$ across the inputs.


# %% tags=["claims", "hide-input"]
PERCEPTRONS_ALIKE = {
    "name": "thesis-perceptrons-alike",
    "statement": "The two perceptrons agree with each other more than with the RBF "
    "network.",
    "where": "close of section 4.2",
    "criterion": "For each set, they are closer to each other than either is to "
    "the RBF network.",
}
RBF_SMOOTHER = {
    "name": "thesis-rbf-smoother",
    "statement": "The RBF network spreads σ* more evenly over the inputs.",
    "where": "close of section 4.2",
    "criterion": "† For each set, its standard deviation of ln σ* across inputs "
    "is below both perceptrons' on the median split.",
    "first_criterion": "For each set, the median of that deviation is below the "
    "medians of both perceptrons.",
}


# %%
def perceptrons_are_closer(sigmas):
    def distance(one, other):
        return np.log1p(allocations.gap_between(sigmas, one, other))

    to_rbf = np.minimum(distance("mlp1", "rbf"), distance("mlp2", "rbf"))
    ratio = over_repeats(distance("mlp1", "mlp2") / to_rbf)
    return weigh(
        "The distance between the perceptrons, over the nearer one's to the RBF "
        "network,",
        ratio,
        below=1,
    )


def unevenness(sigmas):
    logs = np.log(sigmas.set_index(["dataset", "repeat", "network"])["sigma"])
    return logs.groupby(level=[0, 1, 2]).std().unstack()


def rbf_has_the_lowest_median(sigmas):
    scatter = unevenness(sigmas).groupby("dataset").median()
    return judge(scatter["rbf"] < scatter[["mlp1", "mlp2"]].min(axis=1))


def rbf_is_more_even(sigmas):
    scatter = unevenness(sigmas)
    ratio = scatter["rbf"] / scatter[["mlp1", "mlp2"]].min(axis=1)
    return weigh(
        "The RBF network's unevenness, over that of the more even perceptron,",
        over_repeats(ratio),
        below=1,
    )


page.claim(
    **PERCEPTRONS_ALIKE, verdict=verdict_of(perceptrons_are_closer, "sigmas")
)
page.claim(
    **RBF_SMOOTHER,
    verdict=verdict_of(rbf_is_more_even, "sigmas"),
    first_verdict=verdict_of(rbf_has_the_lowest_median, "sigmas"),
)

# %% tags=["hide-input"]
closer = pd.concat(
    pd.DataFrame(perceptrons_are_closer(one["sigmas"]).cases)
    for one in readings.values()
)
odd = closer.groupby("case", sort=False)["high"].max().loc[lambda high: high < 1]
page.finding(
    f"The RBF network is clearly the odd one out on {listed(odd.index)}. Elsewhere "
    "we cannot tell, or the answer depends on how it was trained.",
    holds=0 < len(odd) < len(names),
)
page.finding(
    "Its evenness is in the data's units, and a network that takes distances "
    "in those is inclined to treat a unit of each input alike. Once its inputs "
    "are scaled, we cannot tell whether it is the more even.",
    holds=verdict_of(rbf_is_more_even, "scaled").verdict == INCONCLUSIVE,
)

# %% [markdown]
# ## What the optimum gains
#
# The *gain* is the factor by which σ\* lowers the output variance against a plain allocation of the
# same budget. Equal σ for pounds and cylinders is no serious rival, so we also try σ in proportion
# to each input's standard deviation. These gains are scored with the slopes that produced σ\*, so
# they cannot fall below 1. [The next chapter](gains.py) scores them on other rows.

# %%
gains = allocations.gains(sigmas)
perceptrons = gains.query("network in ['mlp1', 'mlp2']")
by_network = gains["proportional"].unstack()
ahead = by_network["rbf"] > 2 * by_network[["mlp1", "mlp2"]].max(axis=1)
raw = [one.dataset for one in experiments if not one.networks["rbf"].scale_inputs]
deviations = sigmas.groupby("dataset")["spread"]
unlike = deviations.max() > 10 * deviations.min()
inflated = [name for name in raw if ahead[name] and unlike[name]]

# %% tags=["hide-input"]
each = gains.reset_index().assign(
    data_set=lambda rows: rows["dataset"].map(style.name)
)
labels = {
    "equal": "gain over equal σ",
    "proportional": "gain over σ ∝ standard deviation",
}
figure = charts.dot_chart(each, labels, "data_set", "network", mark=1)
for axes in figure.axes:
    axes.set_xlim(0.8, 1.3 * gains.max(axis=None))
    style.log_axis(axes)
page.figure("gains", figure, gains, "The gains, as medians over the splits.")
least, most = perceptrons["proportional"].agg(["min", "max"])
page.say(
    "Against the fairer rival, the perceptrons gain factors of "
    f"{number(least, 2)} to {number(most, 2)}."
)
page.finding(
    f"On {listed(map(style.name, inflated))}, the RBF network claims over twice "
    "as much, but its raw inputs inflate that: it is nearly blind to some of "
    "them.",
    holds=len(inflated) > 0,
)
typical = perceptrons["proportional"].median()
page.results(median_gain=(typical, "A perceptron's median gain (factor)"))

# %% [markdown]
# ## What survives?
#
# With no true σ\* at hand, the only check is whether networks agree.

# %%
between_perceptrons = allocations.gaps_from(sigmas, "mlp1")["mlp2"]
apart = between_perceptrons.index[between_perceptrons > 0.1]

# %% tags=["hide-input"]
page.finding(
    f"Even the two perceptrons are more than 10 % apart on {len(apart)} of the "
    f"{len(names)} sets. There, a single network's σ* partly describes that "
    "network, and its extremes too need a second network to confirm them.",
    holds=len(apart) > 0,
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
# - Mackey, M. C. and Glass, L. (1977). *Oscillation and Chaos in Physiological Control Systems*.
#   Science 197, 287–289.
