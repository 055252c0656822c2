# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, effort: 0.02, draws: 8, factors: [0.7, 1.0], samples: 3}
#     after: [g1, g2, g3, g4, g5]
# ---

# %% [markdown]
# # What the five functions show
#
# From its five functions, the thesis (Akhoundi, 2014) draws two conclusions about [the optimal
# standard deviations](derivation.py) σ\*:
#
# - inputs along which the function changes faster get smaller σ\*, and
# - neither the network's architecture, nor its size, nor the choice of rows makes much difference.
#
# If so, σ\* is a property of the function, and the network is only a means of finding it.

# %% tags=["hide-input"]
from dataclasses import replace
from functools import partial
from itertools import permutations

import numpy as np
import pandas as pd
from sklearn.base import clone

import gran
from gran.datasets.synthetic import FUNCTIONS
from gran.parameters import Count, Draws, Names, Positive, Positives, Seed
from gran.report import exhibits, page, style
from gran.report.verdicts import NOT_RUN, Verdict, judge, under_each, weigh
from gran.studies.seeds import stream
from gran.studies.thesis import allocations, linearisation, scores, settings
from gran.studies.thesis.fits import PICKED, REFINED, both_rbfs, fit_networks
from gran.studies.thesis.records import of_readings
from gran.studies.thesis.repeats import over_repeats
from gran.text import listed, number, per_cent

# %% tags=["parameters"]
datasets: Names = ["g1", "g2", "g3", "g4", "g5"]  # the functions
repeats: Count = 5  # samples of each
samples: Count = 50  # samples for the closer look at the RBF networks
effort: Positive = 1.0  # multiplies the most epochs
factors: Positives = [0.7, 1.0, 1.4]  # of sizes and spread, in task 3
draws: Draws = 100  # Monte Carlo draws for each row
seed: Seed = 0  # seeds samples, starts and noise

# %% [markdown]
# ## The experiments
#
# Each function goes through [the steps of g1](g1.py) with its own chapter's settings, under [both
# readings](g1.py#two-ways-to-train-the-rbf-network) of the RBF network. A function that you add
# gets its settings by the rules in `experiment.py`.

# %%
if others := set(datasets) - set(FUNCTIONS):
    raise gran.InputError(
        f"datasets cannot include {min(others)!r}: it is no function. The "
        "chapter real_summary takes data sets."
    )
experiments, _ = settings.experiments(datasets, effort)
if added := sorted(set(datasets) - set(settings.THESIS_FUNCTIONS)):
    page.say(
        f"The thesis did not study {listed(added)}. What you added takes part in "
        "the verdicts below, except those on the published fits and on the order "
        "for g3 to g5. So they test how far the thesis's conclusions carry, and "
        "not only what it reported.",
        box="note",
    )
fits = fit_networks(*experiments, repeats=repeats, seed=seed)


def results_of(fits):
    return {
        "r2": scores.r_squared(fits),
        "sigmas": allocations.sigmas(fits),
        "perturbed": allocations.perturbed(fits, seed=seed),
        "by_rows": allocations.by_rows(fits, seed=seed),
        "by_size": allocations.by_size(fits, factors=factors),
        "ratios": linearisation.variance_ratios(
            fits, draws=draws, seed=seed, scan=False
        ),
    }


readings = {k: results_of(one) for k, one in both_rbfs(fits, seed=seed).items()}


def verdict_of(test, table):
    """A test's verdict on one of those tables, under each reading."""
    return under_each({k: test(one[table]) for k, one in readings.items()})


# %% [markdown]
# ## How far the allocations differ
#
# The [*gap*](g1.py#do-the-networks-find-the-answer) is the largest ratio of two σ\* for one input,
# less 1. We give its median over the samples, and a single sample may differ more.

# %%
r2, sigmas, by_rows, by_size = (
    readings[PICKED][k] for k in ("r2", "sigmas", "by_rows", "by_size")
)
gaps = allocations.disagreement(r2, sigmas, by_rows, by_size)
to_function = allocations.gaps_from(sigmas, "true")
worst = gaps.max()
test_r2 = r2.groupby(["dataset", "network"])["test"].median()
sizes_differ = len(set(factors)) > 1
if not sizes_differ:
    worst["size"] = np.nan

# %% tags=["hide-input"]
exhibits.disagreement(gaps)
page.finding(
    "The choice of network hardly matters: no gap between architectures or "
    f"between sizes exceeds {per_cent(worst[['architecture', 'size']].max())}. "
    "The choice of rows matters more, with a gap of up to "
    f"{per_cent(worst['rows'])}.",
    holds=(worst[["architecture", "size"]] < min(0.05, worst["rows"])).all(),
)
page.table(
    "true",
    (100 * to_function).rename(columns=style.name).rename_axis("function"),
    "The gap, in per cent, between a network's σ\\* and the function's own on "
    "the same rows.",
)
page.finding(
    "The thesis speaks of networks that fit closely, and ours do. The lowest "
    f"median test R² of any is {number(test_r2.min())}.",
    holds=test_r2.min() >= 0.99,
)
page.results(
    per_cent,
    architecture_gap=(worst["architecture"], "Largest gap between architectures"),
    rows_gap=(worst["rows"], "Largest gap between sets of rows"),
    size_gap=(worst["size"], "Largest gap between sizes"),
    gap_to_function=(to_function.max(axis=None), "Largest gap to the function"),
)
page.results(lowest_test_r2=(test_r2.min(), "Lowest median test R²"))

# %% [markdown]
# The thesis says "almost the same", and we have to put a number on that. We allow a gap of 2 % to
# the function itself, 5 % between networks, and 10 % between sets of rows. If the range over the
# samples reaches across a limit, the claim is
# [inconclusive](../../book/verdicts.md#how-a-claim-is-judged).
#
# Networks that are each within 2 % of the function cannot differ by more than
# $1.02^2 - 1 \approx 4\,\%$. So we count only their agreement with the function as a main claim.
# The choice of rows is a second one, since a mean over few rows is noisy and would move even the
# function's σ\*.
#
# Agreement would mean little if anything agreed, so both have a control. For the networks, we fit
# RBF networks to shuffled targets. For the rows, we swap the test rows for those with the lowest
# first input. The test should notice such an unfair sample, unless every slope there changes in the
# same proportion.


# %% tags=["claims", "hide-input"]
TRUE_FUNCTION = {
    "name": "thesis-true-function",
    "kind": "main",
    "statement": "A well-trained network gives nearly the σ* of the function "
    "behind the data.",
    "where": "section 4.1 A, and behind two conclusions of section 5.1",
    "criterion": "For each function and network, the gap to the function's σ* on "
    "the same rows is at most 2 %.",
}
SYNTHETIC_ARCHITECTURE = {
    "name": "thesis-synthetic-architecture",
    "statement": "On the functions, the architecture hardly changes σ*. (This "
    "follows if each network gives the function's σ*, so it is not counted again.)",
    "where": "close of section 4.1",
    "criterion": "For each function, the gap across the three networks is at most "
    "5 %.",
}
SYNTHETIC_ROWS = {
    "name": "thesis-synthetic-rows",
    "kind": "main",
    "statement": "On the functions, training, test and mixed rows give nearly the "
    "same σ*.",
    "where": "close of section 4.1, and section 5.1",
    "criterion": "† For each function, the median network's gap across the three "
    "sets of rows is at most 10 %, over its whole interval.",
    "first_criterion": "The same gap on the median sample, with no interval.",
}
SYNTHETIC_SIZE = {
    "name": "thesis-synthetic-size",
    "statement": "On the functions, a network's size or spread does not change σ*.",
    "where": "close of section 4.1",
    "criterion": "For each function, the median network's gap across sizes, on the "
    "first sample, is at most 5 %.",
}


# %%
def fitted_to_noise(fit):
    shuffled = stream(seed, "shuffled", fit.repeat).permutation(
        fit.target(fit.train)
    )
    model = clone(fit.model).fit(fit.inputs(fit.train), shuffled)
    return replace(fit, network="noise", model=model)


of_noise = allocations.sigmas(
    [fitted_to_noise(f) for f in fits if f.network == "rbf"]
)
with_noise = pd.concat([sigmas, of_noise])


def gap_within(limit, gaps, by_input, control=None):
    return weigh(
        "The gap in σ*",
        over_repeats(100 * gaps),
        unit="%",
        at_most=limit,
        control=control,
        parts=over_repeats(100 * by_input),
    )


def shuffled_against(network):
    gaps = allocations.gap_between(with_noise, "noise", network)
    return "For a network of shuffled targets", over_repeats(100 * gaps)


def near_the_function(sigmas):
    each = {
        n: allocations.gaps_by_input(
            sigmas[sigmas["network"].isin([n, "true"])], "network"
        )
        for n in ("mlp1", "mlp2", "rbf")
    }
    by_input = pd.concat(each, names=["network"]).swaplevel(0, 1)
    gaps = by_input.groupby(["dataset", "network", "repeat"], sort=False).max()
    return gap_within(2, gaps, by_input, shuffled_against("true"))


def architectures_agree(sigmas):
    networks = sigmas.query("network != 'true'")
    return gap_within(
        5,
        allocations.gaps_by_repeat(networks, "network"),
        allocations.gaps_by_input(networks, "network"),
        shuffled_against("mlp1"),
    )


def rows_agree(by_rows):
    one_sided = allocations.by_rows(allocations.one_sided(fits), seed=seed)
    control = over_repeats(100 * allocations.median_network(one_sided))
    return gap_within(
        10,
        allocations.median_network(by_rows),
        allocations.gaps_by_input(by_rows, "variant"),
        ("With test rows from one side of the box", control),
    )


def median_rows_agree(by_rows):
    gaps = allocations.median_network(by_rows).groupby("dataset").median()
    return judge(gaps <= 0.1)


def sizes_agree(by_size):
    if not sizes_differ:
        return Verdict(NOT_RUN, "It takes two factors or more to compare sizes.")
    return gap_within(
        5,
        allocations.median_network(by_size),
        allocations.gaps_by_input(by_size, "variant"),
    )


page.claim(**TRUE_FUNCTION, verdict=verdict_of(near_the_function, "sigmas"))
page.claim(
    **SYNTHETIC_ARCHITECTURE, verdict=verdict_of(architectures_agree, "sigmas")
)
page.claim(
    **SYNTHETIC_ROWS,
    verdict=verdict_of(rows_agree, "by_rows"),
    first_verdict=verdict_of(median_rows_agree, "by_rows"),
)
page.claim(**SYNTHETIC_SIZE, verdict=verdict_of(sizes_agree, "by_size"))

# %% tags=["hide-input"]
by_sample = allocations.median_network(by_rows)
least_steady = by_sample.idxmax()[0]
page.finding(
    "On the median sample, every network is within "
    f"{per_cent(to_function.max(axis=None))} of the function, and the rows stay "
    "within their limit, which is all that we first asked. But on one sample of "
    f"{least_steady} the rows open a gap of {per_cent(by_sample.max())}. We "
    "later made it a rule that the whole range must pass, and that leaves the "
    "claim undecided.",
    holds=to_function.max(axis=None) <= 0.02
    and worst["rows"] <= 0.1 < by_sample.max()
    and repeats <= 5,
)

# %% [markdown]
# ## Do faster inputs get smaller σ?
#
# The formula guarantees this for a network's own slopes, so we rank the inputs by the mean squared
# slopes $a_i$ of the *function*. This too follows from the agreement above. If two $a_i$ differ by
# 25 %, their σ\* differ by $\sqrt{1.25} - 1 \approx 12\,\%$, and errors of 2 % cannot turn them
# round.


# %% tags=["claims", "hide-input"]
FASTER_SMALLER = {
    "name": "thesis-faster-smaller",
    "statement": "The faster the output changes along an input, the smaller that "
    "input's σ*. (This follows if each network gives the function's σ*, so it is "
    "not counted again.)",
    "where": "close of section 4.1",
    "criterion": "† For each function and network, σ* ranks opposite to the "
    "function's own a on the median sample, over pairs of inputs whose a differ "
    "by 25 % or more.",
    "first_criterion": "The same, for each input's median σ*.",
}
G345_ORDER = {
    "name": "thesis-g345-order",
    "statement": "σ* is larger for the first input of g3, larger for the second of "
    "g4, and falls from first to third for g5.",
    "where": "section 4.1 C to E",
    "criterion": "† For each of these functions and each network, they are in "
    "that order on the median sample. We divide each σ* by the next smaller one.",
    "first_criterion": "For each of them, the medians are in that order.",
}


# %%
def in_order(quantity, sigmas, pairs):
    """Judge the least ratio of σ* over each function's (smaller, larger) pairs."""
    ratios = {}
    for dataset, own in sigmas.groupby("dataset"):
        sigma = allocations.by_input(own)
        for i, j in pairs.get(dataset, ()):
            ratios[dataset, f"{j} over {i}"] = sigma[j] / sigma[i]
    if not ratios:
        return judge({})
    ratios = pd.concat(ratios, names=["dataset", "pair"])
    least = ratios.groupby(["dataset", "network", "repeat"], sort=False).min()
    return weigh(
        quantity, over_repeats(least), above=1, parts=over_repeats(ratios)
    )


def faster_gets_less(sigmas):
    exact = sigmas.query("network == 'true'")
    pairs = {}
    for dataset, own in exact.groupby("dataset"):
        a = own.groupby("input")["a"].median()
        both_ways = permutations(a.index, 2)
        pairs[dataset] = [(i, j) for i, j in both_ways if a[i] >= 1.25 * a[j]]
    if not any(pairs.values()):
        return Verdict(NOT_RUN, "No two inputs differ enough to have an order.")
    return in_order("The slower input's σ* over the faster's", sigmas, pairs)


def as_stated(sigmas):
    pairs = {
        "g3": [("x2", "x1")],
        "g4": [("x1", "x2")],
        "g5": [("x3", "x2"), ("x2", "x1")],
    }
    return in_order("The smallest such ratio", sigmas, pairs)


def on_medians(test, sigmas):
    """The same test, as if the medians over the samples were one sample."""
    keys = ["dataset", "network", "input"]
    medians = sigmas.groupby(keys, sort=False)[["a", "sigma"]].median()
    return test(medians.reset_index().assign(repeat=0))


for claim, test in (FASTER_SMALLER, faster_gets_less), (G345_ORDER, as_stated):
    at_first = verdict_of(partial(on_medians, test), "sigmas")
    page.claim(
        **claim, verdict=verdict_of(test, "sigmas"), first_verdict=at_first
    )

# %% [markdown]
# ## The disturbed optimum, and the tangent plane
#
# The thesis takes the rising curve of [task 1](g1.py#task-1-disturb-the-optimum) to bear out the
# optimum, so our control is the same curve around a σ that is not optimal. A test that its control
# passes too can only be inconclusive. We also test the assumption that the first-order variance
# [(3.3)](derivation.py#eq-3-3) is close to the true one.


# %% tags=["claims", "hide-input"]
PERTURBATION = {
    "name": "thesis-perturbation",
    "statement": "The mean objective rises steadily as σ* is disturbed more. (The "
    "thesis expects that of an optimum; we ask whether it is evidence of one.)",
    "where": "section 4.1, task 1",
    "criterion": "For each function and network, it rises at every step of d on "
    "the first sample.",
}
SYNTHETIC_LINEARISATION = {
    "name": "thesis-synthetic-linearisation",
    "statement": "The first-order variance can stand in for the true one, on the "
    "functions.",
    "where": "(3.3), assumed throughout",
    "criterion": "At the thesis's ε, on 100 rows of the first repeat, each "
    "network's Monte Carlo variance is within 10 % of it for all three "
    "distributions.",
}


# %%
def rises(perturbed):
    curves = perturbed.query("kind == 'as printed'")
    steady = curves.groupby(["start", "dataset", "network"])["mean"].agg(
        lambda mean: (np.diff(mean) > 0).all()
    )
    return judge(
        steady["optimum"],
        control=("Around a σ that is not optimal", steady["control"]),
    )


def first_order_holds(ratios):
    cases = ["dataset", "network"]
    error = 100 * abs(ratios.set_index([*cases, "distribution"])["ratio"] - 1)
    return weigh(
        "The error", error.groupby(cases).max(), unit="%", at_most=10, parts=error
    )


page.claim(**PERTURBATION, verdict=verdict_of(rises, "perturbed"))
page.claim(
    **SYNTHETIC_LINEARISATION, verdict=verdict_of(first_order_holds, "ratios")
)

# %% [markdown]
# ## Do our networks fit as well as the thesis's?
#
# If our networks were much worse than the thesis's, none of this would be a fair test. The RBF
# network is the doubtful one, because we do not know how it was trained.

# %% tags=["hide-input"]
exhibits.refinement(of_readings(fits, seed=seed))


# %% tags=["claims", "hide-input"]
SYNTHETIC_FIT = {
    "name": "thesis-synthetic-fit",
    "statement": "The networks fit the five functions as closely as tabulated.",
    "where": "Tables 4.1 to 4.5",
    "criterion": "For each function and network, our median test R² is at most "
    "0.001 below the published one.",
}


# %%
def fits_as_closely(r2):
    r2 = r2.set_index(["dataset", "network", "repeat"])
    shortfall = over_repeats(r2["thesis_test"] - r2["test"])
    return weigh("The published R² less ours", shortfall, at_most=0.001)


page.claim(**SYNTHETIC_FIT, verdict=verdict_of(fits_as_closely, "r2"))

# %% [markdown]
# A picked RBF network has no random start, but its fit varies with the sample, for instance with
# how well that covers the edges of the box. A handful of samples says little about a skewed
# distribution. These fits are cheap, so we look at many more samples, although the verdicts do not
# use them.

# %%
rbf_only = [experiment.only("rbf") for experiment in experiments]
many_fits = fit_networks(*rbf_only, repeats=samples, seed=seed)
many = scores.r_squared(many_fits)
quantiles = many.groupby("dataset")["test"].quantile([0.1, 0.5, 0.9]).unstack()
scatter = quantiles[0.9] - quantiles[0.1]
row_gaps = allocations.median_network(allocations.by_rows(many_fits, seed=seed))
typical_row_gaps = over_repeats(row_gaps)

# %% tags=["hide-input"]
first = scores.summary(r2).xs("rbf", level="network")
table = quantiles.set_axis(
    ["10th percentile", "median", "90th percentile"], axis=1
)
table[f"median of the first {repeats}"] = first["test"]
table["thesis"] = first["thesis_test"]
page.table(
    "rbf",
    table.dropna(axis=1, how="all").rename_axis("function"),
    f"Test R² of the RBF networks with picked centres, over {samples} samples.",
    dict.fromkeys(table, ".5f"),
)
page.finding(
    f"On {scatter.idxmax()}, the 10th and 90th percentiles are "
    f"{number(scatter.max(), 2)} apart, where the criterion allows a shortfall "
    "of 0.001. So the thesis's single run may simply have been a lucky one.",
    holds=scatter.max() > 0.001 and scatter.idxmax() not in added,
)
widest = typical_row_gaps["high"].idxmax()
row_gap, _, at_most = typical_row_gaps.loc[widest]
page.finding(
    "These samples speak for the thesis on the choice of rows. The median gap is "
    f"{per_cent(row_gap)} on {widest}, and the intervals allow no more than "
    f"{per_cent(at_most)} on any function. A single sample can be less kind: "
    f"{(row_gaps[widest] > 0.1).sum()} of the {samples} on {widest} exceed the "
    "limit of 10 %, so a verdict on a handful can easily stay open.",
    holds=at_most <= 0.1 < row_gaps[widest].max(),
)
page.results(
    per_cent,
    rows_gap_at_most=(
        at_most,
        "Largest median gap between rows that the samples allow",
    ),
)

# %% [markdown]
# ## What we have learnt
#
# Does σ\* belong to the function, or to the network that found it?

# %%
picked = to_function.max()
refined = allocations.gaps_from(readings[REFINED]["sigmas"], "true").max()

# %% tags=["hide-input"]
page.finding(
    "It belongs to the function. The networks miss the function's σ* by less "
    "than another choice of rows can move it, so what limits σ* here is the "
    "size of the sample, which no better network could mend.",
    holds=max(*picked, *refined) < min(0.02, worst["rows"]),
)

# %% [markdown]
# These functions were a kind test, with no noise and with independent inputs that fill their box.
# [Real data](../../book/granularity/real.md) offers none of those comforts.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
