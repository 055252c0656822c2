# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {processes: [throw], conditions: [clean, undeclared error], rows: 80, refits: 1}
#     first: true
# ---

# %% [markdown]
# # Do the tolerances hold on the real process?
#
# An engineer who has logged a process asks how precise each sensor must be. This book's package,
# gran, fits networks to the log and answers with a standard deviation σ for each input, and with a
# promise: *errors of these sizes will move the output by less than ±w in 95 % of cases*.
#
# It is easy to check that promise on the network that made it, and it always passes, because σ was
# scaled until it did. But the engineer's errors will act on the process. [The
# method](../granularity/derivation.py) of the thesis (Akhoundi, 2014) gives the most tolerance to
# the inputs that the network thinks harmless, so it leans hardest on those slopes that the network
# has underestimated. This chapter makes logs from processes whose formulas we know, hides the
# formula from gran, and then lets the formula judge.

# %% tags=["hide-input"]
import warnings
from functools import partial

import numpy as np
import pandas as pd
from numpy import exp, pi, sin, sqrt
from scipy.stats import gmean, norm

import gran
from gran import checks
from gran.parameters import Count, Positive, SampleSize, Seed
from gran.report import charts, page, style
from gran.studies import tasks
from gran.studies.seeds import stream
from gran.text import number, percent

# %% tags=["parameters"]
processes: list[str] = []  # such as ["gas", "beam"]; empty is all eight
conditions: list[str] = []  # such as ["clean", "noisy"]; empty is all
rows: SampleSize = 300  # in a log, unless it is to have few
goal: Positive = 0.1  # w, in standard deviations of the output
refits: Count = 4  # further splits on which gran fits networks
safety: Positive = 0.9  # the control multiplies a single network's σ by this
seed: Seed = 0  # seeds logs, splits, starts and noise

# %% [markdown]
# ## How a promise fails
#
# Suppose that the true slopes are $c$ times the fitted ones. Normal errors then move the output $c$
# times as far as planned, and the share that stays within ±w, which we call the *coverage*, is
#
# $$ P\bigl(|Z| \le 1.96 / c\bigr), \qquad Z \sim N(0, 1). $$

# %%
for c in (1.0, 1.1, 1.5, 2.5):
    print(f"slopes {c} times the fitted ones: {1 - 2 * norm.sf(1.96 / c):.1%}")

# %% [markdown]
# So if the true slopes are only a tenth steeper than the fitted ones, the coverage falls by over
# two percentage points. Fitted slopes come out too flat for three common reasons, and gran has an
# answer to each.
#
# **Chance.** Few or noisy rows leave the slopes uncertain. So gran fits networks of four sizes to
# each of several splits of the rows, and keeps every one whose squared error on held-out rows is at
# most 1.5 times the best. We call these networks the *pool*. gran shares the tolerance by the
# pool's mean squared slopes, and then scales σ so that nine in ten of its networks would keep the
# promise.
#
# **Fine structure.** A wave $h \sin(kx)$ adds $h^2/2$ to the squared error of a network that misses
# it, but $h^2k^2/2$ to the mean squared slope. A low, fast wave hardly matters for prediction and
# can be most of the slope, which is why the network that predicts best is a poor guide. gran looks
# for such waves in each network's residuals, along one input at a time. It fits a series of cosines
# to the residuals, which gives each cosine's height with an uncertainty. It then draws heights at
# random within that uncertainty, and adds those waves to the network, so that the pool covers the
# waves that the rows cannot rule out.
#
# **Error in the logged inputs.** If an input of variance $S$ was logged with an error that makes up
# $\Sigma$ of it, the fitted slope is too flat by the factor $(S - \Sigma)/S$. Correlated inputs
# make this far worse, since their differences vary little and the errors swamp them. More rows do
# not help, and the log alone cannot reveal it. If you declare the errors, gran fits on the best
# linear guess of the true inputs, $\mu + (S - \Sigma)S^{-1}(x - \mu)$, where $S$ and $\Sigma$ are
# now covariance matrices and $\mu$ is the mean. If you do not, it warns when they could matter.
#
# ## Eight processes
#
# Six are formulas from physics, and two are awkward test functions. Each input has a range. We
# chose gran's settings on other functions than these.

# %%
PROCESSES = {
    "gas": (
        lambda moles, heat, volume: 8.314 * moles * heat / volume,
        [(1, 3), (270, 400), (20, 60)],
    ),
    "beam": (
        lambda load, length, width, depth: load * length**3 / (width * depth**3),
        [(1, 3), (2, 3), (8, 12), (15, 25)],
    ),
    "divider": (
        lambda volts, top, bottom: volts * bottom / (top + bottom),
        [(9, 14), (1, 10), (1, 10)],
    ),
    "throw": (
        lambda speed, angle: speed**2 * sin(2 * angle) / 9.81,
        [(10, 20), (0.2, 1.3)],
    ),
    "reaction": (
        lambda heat, acid, base: exp(-3000 / heat) * acid * sqrt(base),
        [(300, 350), (1, 2), (1, 4)],
    ),
    "circuit": (
        lambda r, f, coil, c: sqrt(r**2 + (f * coil - 1 / (f * c)) ** 2),
        [(0.5, 1.5), (0.7, 1.5), (0.8, 1.6), (0.8, 1.6)],
    ),
    "Friedman": (
        lambda a, b, c, d, e: (
            10 * sin(pi * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e
        ),
        [(0, 1)] * 5,
    ),
    "Ishigami": (
        lambda a, b, c: sin(a) * (1 + c**4 / 10) + 7 * sin(b) ** 2,
        [(-pi, pi)] * 3,
    ),
}

# %% [markdown]
# Each process is logged under several conditions. `noise` is added to the output and `error` to the
# inputs, both in their own standard deviations. Correlated inputs have a rank correlation of about
# 0.9, and still fill their ranges evenly. Fine structure is a wave with four cycles and a height of
# 5 % of the output's standard deviation. It runs along the last input, or else *across* the first
# and the last, where gran does not look for it.

# %%
CONDITIONS = {
    "clean": {},
    "noisy": {"noise": 0.3},
    "correlated": {"noise": 0.1, "correlation": 0.9},
    "few rows": {"noise": 0.1, "most_rows": 60},
    "fine structure": {"noise": 0.1, "wave": [-1]},
    "fine structure, across": {"noise": 0.1, "wave": [0, -1]},
    "undeclared error": {"noise": 0.1, "correlation": 0.9, "error": 0.2},
    "declared error": {"noise": 0.1, "correlation": 0.9, "error": 0.2},
}


def logged(
    process, rng, noise=0, correlation=0, most_rows=None, wave=(), error=0
):
    """The true function and inputs, and the inputs and output as logged."""
    formula, box = PROCESSES[process]
    low, high = np.transpose(box)
    count = min(rows, most_rows or rows)
    shared, own = rng.normal(size=(count, 1)), rng.normal(size=(count, len(box)))
    ranks = norm.cdf(sqrt(correlation) * shared + sqrt(1 - correlation) * own)
    X = low + (high - low) * ranks
    deviation = formula(*X.T).std()

    def truth(X):
        phase = ((X - low) / (high - low))[:, wave].sum(axis=1)
        return formula(*X.T) + 0.05 * deviation * sin(8 * pi * phase)

    y = truth(X) + noise * deviation * rng.normal(size=count)
    return truth, X, X + error * X.std(axis=0) * rng.normal(size=X.shape), y


# %% [markdown]
# ## Four ways to the tolerances
#
# The *pool* is what `gran.tolerances` does when it is given rows and no model. Its rival is the
# *single network* that common practice suggests: the smallest whose held-out error is within 5 % of
# the best. It makes no use of declared errors, and so answers alike in the last two conditions.
#
# A sceptic will ask whether the pool is only a costly way to be cautious, so our control is the single
# network with a *safety factor*, which makes every σ smaller by the same share. The *ideal* tolerances
# come from the true function, and show how wide σ could have been.
#
# We score each way twice. Its coverage is found by adding fresh errors to the true inputs and
# evaluating the true function. Its *width* is the geometric mean of its σ over the ideal ones. We
# need both, because tiny tolerances would keep any promise.


# %%
def single_network(X, y, rng):
    judged, fitted = np.split(rng.permutation(len(y)), [len(y) // 4])
    networks = [
        gran.LMRegressor((hidden,), max_iter=200, n_init=3, random_state=rng)
        for hidden in (1, 3, 8, 20)
    ]
    errors = np.array(
        [
            np.mean(
                (n.fit(X[fitted], y[fitted]).predict(X[judged]) - y[judged]) ** 2
            )
            for n in networks
        ]
    )
    return networks[np.argmax(errors <= 1.05 * errors.min())]


def coverage(truth, X, sigma, within, rng, draws=200_000):
    X = np.tile(X, (draws // len(X), 1))
    with np.errstate(invalid="ignore"):  # outside the formula's domain is a miss
        moves = truth(X + sigma * rng.normal(size=X.shape)) - truth(X)
    return np.mean(np.abs(moves) <= within)


def trial(process, condition):
    # The two conditions with error in the inputs share one log.
    rng = stream(seed, process, CONDITIONS[condition])
    truth, X, X_logged, y = logged(process, rng, **CONDITIONS[condition])
    within, recorded = goal * truth(X).std(), None
    if condition == "declared error":
        errors = CONDITIONS[condition]["error"] * X.std(axis=0)
        recorded = {f"x{i + 1}": error for i, error in enumerate(errors)}

    both = {"within": within, "seed": seed}
    with warnings.catch_warnings(action="ignore"):  # each answer lists its own
        answers = {
            "ideal": gran.tolerances(truth, X, **both),
            "single network": gran.tolerances(
                single_network(X_logged, y, rng), X_logged, **both
            ),
            "pool": gran.tolerances(
                None, X_logged, y, recorded=recorded, refits=refits, **both
            ),
        }
    sigmas = {way: answer.sigma.to_numpy() for way, answer in answers.items()}
    sigmas["safety factor"] = safety * sigmas["single network"]
    return [
        {
            "process": process,
            "condition": condition,
            "way": way,
            "coverage": coverage(truth, X, sigma, within, rng),
            "width": gmean(sigma / sigmas["ideal"]),
            "warnings": " ".join(answers["pool"].warnings),
        }
        for way, sigma in sigmas.items()
    ]


for name in processes:
    checks.choice("a process", name, PROCESSES)
for name in conditions:
    checks.choice("a condition", name, CONDITIONS)
cases = [(p, c) for c in conditions or CONDITIONS for p in processes or PROCESSES]
found = tasks.run(trial, cases, "logs", parallel=True)
trials = pd.DataFrame([row for four in found for row in four])
trials["warned"] = trials["warnings"] != ""

# %% [markdown]
# ## What the processes say
#
# Every way promises 95 %. In the figure each mark is one process under one condition. A good way
# has its marks on or just right of the dashed line in the left panel, and near it in the right one.

# %% tags=["hide-input"]
shown = {
    "single network": style.ORANGE,
    "safety factor": style.SKY,
    "pool": style.INK,
}
order = list(trials["condition"].unique())
alt = "Coverage and width of the tolerances, for each way under each condition"
height = 1.5 + 0.55 * len(order)
figure, panels = style.panels(alt, 1, 2, height, sharey=True, width_ratios=[3, 2])
for k, (way, colour) in enumerate(shown.items()):
    own = trials[trials["way"] == way]
    y = own["condition"].map(order.index) + 0.27 * (k - 1)
    look = {"marker": "s^o"[k], "s": 20, "edgecolors": colour, "linewidths": 0.9}
    for axes, x in zip(
        panels, (100 * own["coverage"], own["width"]), strict=True
    ):
        hollow = own["warned"] & (way == "pool")
        axes.scatter(x[~hollow], y[~hollow], c=colour, label=way, **look)
        if hollow.any():
            label = "pool, with a warning"
            axes.scatter(x[hollow], y[hollow], c="white", label=label, **look)
labels = ("coverage on the true process (%)", "width, over the ideal")
for axes, label, mark in zip(panels, labels, (95, 1), strict=True):
    axes.axvline(mark, color=style.GREY, linestyle="--", linewidth=1, zorder=0.5)
    axes.set_xlabel(label)
    charts.name_rows(axes, order)
style.legend(figure, panels[0])
page.figure(
    "trials",
    figure,
    trials,
    "The share of errors that stay within the goal, and the width of the "
    "tolerances. Tolerances that are wider than the ideal break the promise.",
)

pool, single, ideal = (
    trials[trials["way"] == way].set_index(["process", "condition"])
    for way in ("pool", "single network", "ideal")
)


def worst(of):
    process, condition = of["coverage"].idxmin()
    return f"{percent(of['coverage'].min(), 1)} ({process}; {condition})"


page.say(
    f"A single network's coverage falls as low as {worst(single)}, and the "
    f"pool's as low as {worst(pool)}. The ideal tolerances cover between "
    f"{percent(ideal['coverage'].min(), 1)} and "
    f"{percent(ideal['coverage'].max(), 1)}, which shows how much of the scatter "
    "comes from the simulation itself."
)

# %% [markdown]
# No method can keep a promise from a log that lacks the information, but it can say so. We
# therefore ask for good coverage wherever gran gives no warning, and for no warning on a clean log,
# so that warning about everything is no way out. All ways are scored on the same cases, those in
# which the pool draws no warning. The five targets were set before any of these processes was
# tried. (The default safety factor of 0.9 can hardly meet the target for width on clean logs,
# since it narrows σ by a tenth by design. That is its cost, and no surprise.)


# %%
def scores(of):
    quiet, clean = of[~of["warned"]], of[of["condition"] == "clean"]
    return {
        "least coverage": quiet["coverage"].min(),
        "share of cases at 93 % or more": (quiet["coverage"] >= 0.93).mean(),
        "median width": quiet["width"].median(),
        "least width on clean logs": clean["width"].min(),
        "share of clean logs with no warning": (~clean["warned"]).mean(),
    }


by_way = trials.groupby("way")
table = pd.DataFrame(
    {
        way: scores(by_way.get_group(way))
        for way in ("pool", "single network", "safety factor")
    }
)
table.insert(0, "target", [0.92, 0.9, 0.75, 0.9, 1])
reached = table.drop(columns="target").ge(table["target"], axis=0)

# %% tags=["hide-input"]
table.iloc[-1, 2:] = np.nan  # the warnings are the pool's
page.table(
    "targets",
    table.rename_axis("score"),
    "Each score should reach its target. The first three are over the cases "
    "with no warning.",
)
least, share, width = (table.iloc[row] for row in range(3))
page.finding(
    "Where gran gives no warning, the pool keeps its promise or comes close, and "
    f"it gives up little for that: its median σ is {width['pool']:.2f} times "
    "the ideal. It reaches both targets for width, and no clean log draws a warning. "
    "The two targets for coverage are closer calls. Its least coverage is "
    f"{percent(least['pool'], 1)}, where we asked for 92 %, and "
    f"{percent(share['pool'])} of the cases have a coverage of 93 % or more, "
    "where we asked for nine in ten.",
    holds=least["pool"] >= 0.87
    and share["pool"] >= 0.85
    and width["pool"] >= 0.9
    and reached["pool"].iloc[2:].all(),
)

quiet, warned = pool[~pool["warned"]], pool[pool["warned"]]
untold = quiet.query("condition != 'declared error'")["coverage"]
untold_single = single.loc[untold.index, "coverage"]
lead = least["pool"] - least["single network"]
page.finding(
    "On the same cases, the single network misses both targets for coverage. At "
    f"worst it covers only {percent(least['single network'], 1)}, and a safety factor "
    f"of {safety:g} lifts that no further than "
    f"{percent(least['safety factor'], 1)}. Much of the pool's lead comes from "
    "the declared errors, of which it alone is told. Without those logs, the "
    f"least coverage is {percent(untold.min(), 1)} for the pool and "
    f"{percent(untold_single.min(), 1)} for the single network.",
    holds=not reached["single network"].iloc[:2].any()
    and least["single network"] < least["safety factor"] < least["target"]
    and untold.min() - untold_single.min() < lead * 2 / 3,
)

lowest = trials.pivot_table("coverage", "condition", "way", "min")
closest = lowest.loc[(lowest["safety factor"] - lowest["pool"]).idxmax()]
page.finding(
    "The safety factor is no straw man, though. Under the condition that suits it "
    f"best ({closest.name}), it holds its own: its least coverage is "
    f"{percent(closest['safety factor'], 1)}, and the pool's is "
    f"{percent(closest['pool'], 1)}.",
    holds=closest["safety factor"] > closest["pool"] - 0.015,
)
page.finding(
    f"The warnings point at the right logs. gran gave one in {len(warned)} of the "
    f"{len(pool)} cases, and in {(warned['coverage'] < 0.92).sum()} of those the "
    "pool's coverage was indeed below 92 %. Even if we ignore the warnings, the "
    f"pool is ahead: it reaches 93 % in {(pool['coverage'] >= 0.93).sum()} cases, "
    f"and the single network in {(single['coverage'] >= 0.93).sum()}.",
    holds=warned["coverage"].median() < 0.93 < quiet["coverage"].median()
    and (pool["coverage"] >= 0.93).sum() > (single["coverage"] >= 0.93).sum(),
)
medians = pool["coverage"].groupby("condition").median()
before, after = medians.reindex(["undeclared error", "declared error"])
page.finding(
    "If the logged inputs have errors, it pays to declare them. On those logs, "
    f"doing so raises the pool's median coverage from {percent(before, 1)} to "
    f"{percent(after, 1)}.",
    holds=after > before + 0.01,
)
page.results(
    partial(percent, decimals=1),
    least_coverage=(least["pool"], "Pool's least coverage, with no warning"),
    least_single=(least["single network"], "One network's least, no warning"),
    least_warned=(warned["coverage"].min(), "Pool's least coverage, if warned"),
)
page.results(
    median_width=(width["pool"], "Pool's median σ over the ideal σ"),
    cases=(len(pool), "Logs tried"),
    unwarned=(len(quiet), "Logs that drew no warning"),
)

# %% [markdown]
# ## A wave that hides in the noise
#
# The waves above are mild. To see the mechanism at full strength, take
#
# $$ y = 3a + 0.1\,b + 0.25 \sin 2b + \text{noise}, $$
#
# with $a$ and $b$ between 0 and 10, and noise of standard deviation 1. The wave adds only
# $0.25^2/2 \approx 0.03$ to a squared error of 1, so a network that ignores it predicts about as well
# as any. But it adds $0.5^2/2 = 0.125$ to the mean squared slope along $b$, which without it is 0.01.
# This is one of the cases that we used in designing the pool, so it illustrates the method and does
# not test it.


# %%
def wavy(X):
    return 3 * X[:, 0] + 0.1 * X[:, 1] + 0.25 * sin(2 * X[:, 1])


rng = stream(seed, "wave")
X = rng.uniform(0, 10, size=(1000, 2))
y = wavy(X) + rng.normal(size=len(X))
network = single_network(X, y, rng)
models = {"ideal": wavy, "single network": network, "pool": None}
with warnings.catch_warnings(action="ignore"):
    sigmas = {
        way: gran.tolerances(
            model, X, y, within=0.5, refits=refits, seed=seed
        ).sigma.to_numpy()
        for way, model in models.items()
    }
example = pd.DataFrame(sigmas, ["σ of a", "σ of b"]).T.rename_axis("way")
example["coverage"] = [coverage(wavy, X, s, 0.5, rng) for s in sigmas.values()]

# %% tags=["hide-input"]
b = np.linspace(0, 10, 201)
line = np.column_stack([np.full_like(b, 5), b])
curves = pd.DataFrame(
    {"b": b, "true": wavy(line) - 15, "network": network.predict(line) - 15}
)
curves["true slope"] = 0.1 + 0.5 * np.cos(2 * b)
curves["network's slope"] = network.gradient(line)[:, 1]
alt = "The logged rows, the true curve and a network's along b, and both slopes"
figure, (left, right) = style.panels(alt, 1, 2, 3.0)
left.plot(X[:, 1], y - 3 * X[:, 0], ".", color=style.PALE, ms=3, label="rows")
for axes, true, fitted in (
    (left, "true", "network"),
    (right, "true slope", "network's slope"),
):
    axes.plot(b, curves[true], color=style.INK, label="the process")
    axes.plot(b, curves[fitted], "--", color=style.ORANGE, label="single network")
left.set(xlabel="b", ylabel="y − 3a")
right.set(xlabel="b", ylabel="slope along b")
style.legend(figure, left)
page.figure(
    "wave",
    figure,
    curves,
    "On the left, the wave is small beside the scatter of the rows. On the "
    "right, it is most of the slope. The curves are taken at a = 5.",
)
page.table(
    "wave_tolerances",
    example,
    "Tolerances for a goal of ±0.5, and their coverage on the true process.",
)
wider = example["σ of b"] / example.loc["ideal", "σ of b"]
covered = example["coverage"]
page.finding(
    "The single network misses the wave, and so allows b "
    f"{number(wider['single network'], 2)} times its ideal σ. Its promise of 95 % "
    f"comes to only {percent(covered['single network'])}. The pool errs on the safe "
    f"side: it allows b {number(wider['pool'], 2)} times the ideal, and covers "
    f"{percent(covered['pool'])}.",
    holds=wider["single network"] > 2
    and covered["single network"] < 0.92
    and wider["pool"] < 1
    and covered["pool"] >= 0.95,
)

# %% [markdown]
# ## What this trial does not show
#
# Each case is one log, and the least of many coverages is a fragile score: with another seed it can
# land on either side of its target. [The manual](../../book/manual/tolerances.md) gives it for three
# more seeds. The processes are smooth and have at most five inputs, and their errors are normal and
# independent.
#
# gran does not look for waves of more than 16 cycles over an input's range, cannot see one that is
# far lower than the noise, and has no warning for either. If you have a formula or a simulator, give
# gran that in place of a log, and the doubts about slopes do not arise. Even then the promise is an
# average over the rows, so a process that is run where it is steepest will break it more often.
#
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
