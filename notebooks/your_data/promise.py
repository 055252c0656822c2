# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {processes: [throw], conditions: [nearly clean, undeclared error], rows: 80, refits: 1}
#     first: true
# ---

# %% [markdown]
# # Do the tolerances hold on the real process?
#
# We have turned the two studies' ideas into tools for your own data. The tools are ours and not the
# authors', so this part explains them and puts them on trial.
#
# The first tool tells an engineer how precise each sensor must be. Our package, gran, learns from a
# log of the process and answers with a standard deviation σ for each input, and a promise: *errors
# of these sizes will move the output by less than ±w in 95 % of cases*.
#
# That promise always holds on the model that made it, but the errors will act on the process. [The
# method](../granularity/derivation.py) of the thesis (Akhoundi, 2014) gives the most tolerance to
# the inputs that a model thinks harmless, so it leans hardest on the slopes that the model has
# underestimated. We therefore make logs from formulas, hide the formulas from gran, and let them
# judge.

# %% tags=["hide-input"]
import warnings
from functools import partial

import numpy as np
import pandas as pd
from numpy import cos, exp, log, pi, radians, sin, sqrt
from scipy.optimize import minimize
from scipy.spatial.distance import cdist
from scipy.stats import gmean, norm

import gran
from gran import checks
from gran.parameters import Count, Positive, SampleSize, Seed
from gran.report import charts, page, style
from gran.studies import tasks
from gran.studies.seeds import stream
from gran.text import number, percent

# %% tags=["parameters"]
processes: list[str] = []  # such as ["gas", "beam"]; empty is all
conditions: list[str] = []  # such as ["clean", "noisy"]; empty is all
rows: SampleSize = 300  # in a log, unless it is to have few
goal: Positive = 0.1  # w, in standard deviations of the output
refits: Count = 4  # further splits of a log, each with a fit of its own
safety: Positive = 0.9  # the control multiplies a single network's σ by this
seed: Seed = 0  # seeds logs, splits, starts and noise

# %% [markdown]
# ## How a promise fails
#
# If the true slopes are $c$ times the fitted ones, normal errors move the output $c$ times as far
# as planned. The share that stays within ±w, the *coverage*, is
#
# $$ P\bigl(|Z| \le 1.96 / c\bigr), \qquad Z \sim N(0, 1). $$

# %%
for c in (1.0, 1.1, 1.5, 2.5):
    print(f"slopes {c} times the fitted ones: {1 - 2 * norm.sf(1.96 / c):.1%}")

# %% [markdown]
# Slopes that are only a tenth steeper cost over two points of coverage. The opposite fault is
# waste, since every σ that is too small is paid for in sensors. To avoid both, we must know how
# sure we may be of each slope.
#
# ## From a log to tolerances
#
# Our example is the plane $y = 3a + b$, logged with noise beside three idle inputs. Ideally $a$ and
# $b$ would share the goal, and each idle input would get the most that gran allows, its own
# standard deviation.

# %%
rng = stream(seed, "plane")
X = pd.DataFrame(rng.normal(size=(100, 5)), columns=list("abcde"))
true_slopes = np.array([3, 1, 0, 0, 0])
y = X @ true_slopes + rng.normal(0, 0.5, len(X))
w = 0.5

# %% [markdown]
# A *Gaussian process* (Rasmussen and Williams, 2006) takes the values at any points to be jointly
# normal, and the more alike the closer the points are. We use the Matérn covariance
#
# $$
# \begin{aligned}
# k(x, x') &= h\,(1 + r + r^2/3)\,e^{-r}, \\
# r^2 &= 5 \sum_i \theta_i^2\,(x_i - x'_i)^2 ,
# \end{aligned}
# $$
#
# where $h$ is the process's variance and $\theta_i$ the *rate* at which it changes along input $i$.
# With $C$ for the covariance of the logged outputs, noise included, the likelihood is highest where
# $\tfrac12 y^\top C^{-1} y + \tfrac12 \ln \det C$ is least.
#
# Likelihood alone is quick to set a rate to zero, and if that input does matter the promise
# collapses. Now $\theta_i \sqrt h$ is roughly the input's typical slope. We multiply the likelihood
# by its $p$-th power, a prior that makes a slope of zero impossible. The power $p$ is our suspicion
# that an effect may hide. It is 30 over the number of rows, and gran raises it for a process that
# bends sharply.


# %%
def covariance(A, B, rates, height):
    r = sqrt(5) * cdist(A * rates, B * rates)
    return height * (1 + r + r**2 / 3) * exp(-r)


def improbability(logs, X, y):
    noise, height, rates = exp(logs[0]), exp(logs[1]), exp(logs[2:])
    C = covariance(X, X, rates, height) + noise * np.eye(len(y))
    misfit = y @ np.linalg.solve(C, y) / 2 + np.linalg.slogdet(C).logabsdet / 2
    # The other two terms shun high rates and extreme heights.
    prior = -30 / len(y) * log(rates * sqrt(height)).sum()
    return misfit + prior + rates.sum() + log(height) ** 2 / 18


points, standard = X.to_numpy(), ((y - y.mean()) / y.std()).to_numpy()
start = np.log([0.1, 1] + [0.3] * 5)
best = minimize(improbability, start, (points, standard), bounds=[(-9, 7)] * 7)
noise, height, *rates = exp(best.x)
print("rates:", np.round(rates, 4))

# %% [markdown]
# Slopes are differences of the process's values, so they too are jointly normal with the logged
# outputs. If $S$ is their covariance and $B$ their covariance with the outputs, then *given the
# log* they have the mean $B C^{-1} y$ and the covariance $S - B C^{-1} B^\top$. Each draw is a
# *version* of the process that the log cannot rule out, with mean squared slopes $a_i$ of its own.

# %%
k, step = partial(covariance, rates=np.array(rates), height=height), 0.05
ahead, behind = (
    np.vstack([points + side * step / 2 * unit for unit in np.eye(5)])
    for side in (1, -1)
)
C = k(points, points) + noise * np.eye(len(points))
B = (k(ahead, points) - k(behind, points)) / step
S = k(ahead, ahead) - k(ahead, behind) - k(behind, ahead) + k(behind, behind)
slopes = y.std() * rng.multivariate_normal(
    B @ np.linalg.solve(C, standard),
    S / step**2 - B @ np.linalg.solve(C, B.T),
    size=200,
    method="eigh",
)
a = np.mean(slopes.reshape(200, 5, -1) ** 2, axis=2)  # by version and input

# %% [markdown]
# We share the tolerance by the thesis's rule, but make each input pay for its own doubt, by raising
# $a_i$ by two standard deviations over the versions. No version shows an effect that is lost in the
# noise, so we also add the square of a slope that would be plain to see: four standard errors of a
# straight line's. Then we scale all σ until nine versions in ten keep the promise.

# %%
caps = X.std(ddof=0).to_numpy()
standard_error = y.std() * sqrt(noise / len(y)) / caps
wary = a.mean(axis=0) + 2 * a.std(axis=0) + (4 * standard_error) ** 2
std = w / 1.96
for _ in range(5):
    by_hand = gran.allocate(wary, output_std=std, upper=caps).sigma
    std *= w / 1.96 / sqrt(np.quantile(a @ by_hand**2, 0.9))

with warnings.catch_warnings(action="ignore"):
    answer = gran.tolerances(None, X, y, within=w, refits=refits, seed=seed)
known = gran.allocate(true_slopes**2, output_std=w / 1.96, upper=caps).sigma
worked = pd.DataFrame(
    [known, by_hand, answer.sigma.to_numpy()],
    pd.Index(["ideal", "these cells", "gran"], name="σ by"),
    X.columns,
)
worked["coverage"] = 1 - 2 * norm.sf(w / sqrt(worked**2 @ true_slopes**2))

# %% tags=["hide-input"]
page.table("worked", worked, "Tolerances for the plane, and their true coverage.")
apart = (worked.loc["gran"] / worked.loc["these cells"] - 1)[["a", "b"]].abs()
of_ideal = worked.loc["gran"] / worked.loc["ideal"]
page.finding(
    f"These cells and gran agree on a and b to within {percent(apart.max())}. Those two "
    "get a little less than their ideal σ, because a hundred noisy rows cannot "
    "prove that the other three are idle.",
    holds=apart.max() < 0.15
    and of_ideal[["a", "b"]].between(0.6, 1).all()
    and worked["coverage"].min() > 0.949,
)

# %% [markdown]
# gran also takes versions from fits to several splits of the rows, and corrects for two things that
# make fitted slopes too flat.
#
# **Fine structure.** A wave $A \sin(\omega x)$ adds $A^2/2$ to the squared error of a model that
# misses it, but $A^2\omega^2/2$ to the mean squared slope. So a low, fast wave hardly matters for
# prediction, and can still be most of the slope. gran looks for waves in the residuals, along each
# input and across each pair, and gives one to as many versions as its evidence warrants.
#
# **Error in the logged inputs.** If error makes up $\Sigma$ of a logged input's variance $V$, the
# fitted slope is too flat by the factor $(V - \Sigma)/V$, however many rows there are, and the log
# alone cannot reveal it. Correlated inputs make this far worse, since errors swamp their small
# differences. If you declare the errors, gran fits on the best linear guess of the true inputs,
# $\mu + (V - \Sigma)V^{-1}(x - \mu)$, with the mean $\mu$ and covariance matrices $V$ and $\Sigma$,
# and sharpens the blurred curves. Otherwise it warns when they could matter.
#
# ## Eleven processes
#
# Six are formulas from physics, and two are awkward test functions. Three have *many inputs*, of
# which few matter: our plane, the flow through a borehole (Harper and Gupta, 1983), and the weight
# of a wing (Forrester and others, 2008). We chose gran's settings on fifteen other functions.


# %%
def borehole(radius, reach, upper, top, lower, bottom, length, conductivity):
    ratio = log(abs(reach) / radius)  # a wide error can make the reach negative
    loss = 2 * length * upper / (radius**2 * conductivity)
    return 2 * pi * upper * (top - bottom) / (ratio * (1 + upper / lower) + loss)


def wing(area, fuel, aspect, sweep, pressure, taper, depth, load, gross, paint):
    slant = cos(radians(sweep))
    shape = (
        (aspect / slant**2) ** 0.6 * taper**0.04 * (100 * depth / slant) ** -0.3
    )
    duty = fuel**0.0035 * pressure**0.006 * (load * gross) ** 0.49
    return 0.036 * area**0.758 * shape * duty + area * paint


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
    "plane": (lambda a, b, *idle: 3 * a + b, [(0, 1)] * 5),
    "borehole": (
        borehole,
        [(0.05, 0.15), (100, 50_000), (63_070, 115_600), (990, 1110),
         (63.1, 116), (700, 820), (1120, 1680), (9855, 12_045)],
    ),
    "wing": (
        wing,
        [(150, 200), (220, 300), (6, 10), (-10, 10), (16, 45), (0.5, 1),
         (0.08, 0.18), (2.5, 6), (1700, 2500), (0.025, 0.08)],
    ),
}  # fmt: skip
MANY_INPUTS = ["plane", "borehole", "wing"]

# %% [markdown]
# Each process is logged under several conditions. `noise` is added to the output and `error` to the
# inputs, both in their own standard deviations, so the best possible R² is 0.999 for a nearly clean
# log and 0.8 for a very noisy one. Fine structure is a wave with four cycles and a height of 5 % of
# the output's standard deviation, along the last input or *across* the first and the last.

# %%
CONDITIONS = {
    "clean": {},
    "nearly clean": {"noise": 0.032},
    "noisy": {"noise": 0.3},
    "very noisy": {"noise": 0.5},
    "correlated": {"noise": 0.1, "correlation": 0.9},
    "correlated, noisy": {"noise": 0.33, "correlation": 0.9},
    "few rows": {"noise": 0.1, "most_rows": 60},
    "few rows, noisy": {"noise": 0.23, "most_rows": 60},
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
        phase = sum((X[:, i] - low[i]) / (high[i] - low[i]) for i in wave)
        return formula(*X.T) + 0.05 * deviation * sin(8 * pi * phase)

    y = truth(X) + noise * deviation * rng.normal(size=count)
    return truth, X, X + error * X.std(axis=0) * rng.normal(size=X.shape), y


# %% [markdown]
# ## Four ways to the tolerances
#
# gran's rival is a *single network*, the smallest whose held-out error is within 5 % of the best.
# It makes no use of declared errors. In case gran is only a costly way to be cautious, our control
# shrinks all that network's σ by a *safety factor*. The *ideal* tolerances come from the true
# function.
#
# We measure coverage by adding fresh errors to the true function's inputs. Tiny tolerances would
# keep any promise, so we also measure *width*, the geometric mean of the σ over the ideal ones. The
# *main* inputs are those that carry over 5 % of the output's variance.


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
    noisy = X + sigma * rng.standard_normal((draws // len(X), *X.shape))
    with np.errstate(invalid="ignore"):  # outside the formula's domain is a miss
        moves = truth(noisy.reshape(-1, X.shape[1])).reshape(-1, len(X)) - truth(
            X
        )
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
            "gran": gran.tolerances(
                None, X_logged, y, recorded=recorded, refits=refits, **both
            ),
        }
    sigmas = {way: answer.sigma.to_numpy() for way, answer in answers.items()}
    sigmas["safety factor"] = safety * sigmas["single network"]
    carried = answers["ideal"].inputs["a"].to_numpy() * X.var(axis=0)
    main = carried > 0.05 * carried.sum()
    return [
        {
            "process": process,
            "condition": condition,
            "way": way,
            "coverage": coverage(truth, X, sigma, within, rng),
            "width": gmean(sigma / sigmas["ideal"]),
            "main width": gmean((sigma / sigmas["ideal"])[main]),
            "warnings": " ".join(answers["gran"].warnings),
            "more rows": answers["gran"].inputs["more_rows_help"].any(),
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

# %% tags=["hide-input"]
shown = {"single network": style.ORANGE, "gran": style.INK}
order = list(trials["condition"].unique())
alt = "Coverage and width of the tolerances, for two ways under each condition"
figure, panels = style.panels(alt, 1, 2, 1.5 + 0.42 * len(order), sharey=True)
for lane, (way, colour) in enumerate(shown.items()):
    own = trials[trials["way"] == way]
    place = own["condition"].map(order.index) + 0.34 * (lane - 0.5)
    look = {
        "marker": "so"[lane],
        "s": 18,
        "edgecolors": colour,
        "linewidths": 0.9,
    }
    for axes, x in zip(
        panels, (100 * own["coverage"].clip(0.7), own["width"]), strict=True
    ):
        hollow = own["warned"] & (way == "gran")
        axes.scatter(x[~hollow], place[~hollow], c=colour, label=way, **look)
        if hollow.any():
            label = "gran, with a warning"
            axes.scatter(x[hollow], place[hollow], c="white", label=label, **look)
labels = ("coverage on the true process (%)", "width over the ideal (log scale)")
for axes, label, mark in zip(panels, labels, (95, 1), strict=True):
    axes.axvline(mark, color=style.GREY, linestyle="--", linewidth=1, zorder=0.5)
    axes.set_xlabel(label)
    charts.name_rows(axes, order)
panels[0].axvline(92, color=style.GREY, linestyle=":", linewidth=1, zorder=0.5)
panels[0].set_xticks([70, 80, 90, 95, 100], ["≤ 70", "80", "90", "95", "100"])
panels[1].set_xscale("log")
panels[1].set_xticks(
    2.0 ** np.arange(-3, 4), ["1/8", "1/4", "1/2", "1", "2", "4", "8"]
)
panels[1].set_xticks([], minor=True)
style.legend(figure, panels[0])
page.figure(
    "trials",
    figure,
    trials,
    "Each mark is one log. The dashed lines are the promised coverage and the "
    "ideal width, and the dotted line is our target for the least coverage.",
)

ours, single, ideal = (
    trials[trials["way"] == way].set_index(["process", "condition"])
    for way in ("gran", "single network", "ideal")
)
page.finding(
    "The single network and gran err in opposite directions. The network's "
    "tolerances tend to be too wide, and its coverage falls as low as "
    f"{percent(single['coverage'].min())}. gran's tend to be too narrow, except where "
    "the logged inputs have undeclared errors. There its coverage falls to "
    f"{percent(ours['coverage'].min())}, though with a warning. The ideal "
    f"tolerances cover {percent(ideal['coverage'].min(), 1)} to "
    f"{percent(ideal['coverage'].max(), 1)}, so little of the scatter comes from "
    "the simulation.",
    holds=ours["width"].median() < 1 < single["width"].median()
    and single["coverage"].min() < ours["coverage"].min()
    and ours["coverage"].idxmin()[1] == "undeclared error"
    and ours.loc[ours["coverage"].idxmin(), "warned"]
    and np.ptp(ideal["coverage"]) < 0.02,
)

# %% [markdown]
# No method can keep a promise from a log that lacks the information, but it can warn. So we score
# every way's coverage on the logs where gran gives no warning, allow no warning on a clean log, and
# take widths over all logs. Warning about everything is then no way out. The targets were set
# before the method was.


# %%
def scores(of):
    clean = of[of["condition"].isin(["clean", "nearly clean"])]
    return {
        "least coverage": of.loc[~of["warned"], "coverage"].min(),
        "median width of the main inputs": of["main width"].median(),
        "median width": of["width"].median(),
        "median width on nearly clean logs": (
            of.loc[of["condition"] == "nearly clean", "width"].median()
        ),
        "share of clean logs with no warning": (~clean["warned"]).mean(),
    }


by_way = trials.groupby("way")
table = pd.DataFrame(
    {
        way: scores(by_way.get_group(way))
        for way in ("gran", "single network", "safety factor")
    }
)
table.insert(0, "target", [0.92, 0.85, 0.65, 0.93, 1])
reached = table.drop(columns="target").ge(table["target"], axis=0)

# %% tags=["hide-input"]
table.iloc[-1, 2:] = np.nan  # the warnings are gran's
page.table(
    "targets", table.rename_axis("score"), "Each score should reach its target."
)
least, main_width, width = (table.iloc[row] for row in range(3))
quiet, warned = ours[~ours["warned"]], ours[ours["warned"]]
quiet_single = single.loc[quiet.index, "coverage"]
page.finding(
    f"gran gave no warning on {len(quiet)} of the {len(ours)} logs, and there its "
    f"least coverage is {percent(least['gran'], 1)}, against a target of 92 %. It "
    "meets all three targets for width.",
    holds=least["gran"] >= 0.8
    and (quiet["coverage"] >= 0.92).mean() >= 0.95
    and reached["gran"].iloc[1:4].all(),
)
page.finding(
    f"The single network falls short of 92 % on {(quiet_single < 0.92).sum()} of those "
    f"logs. At worst it covers {percent(least['single network'], 1)}, and a safety "
    f"factor of {safety:g} lifts that only to {percent(least['safety factor'], 1)}.",
    holds=least["single network"] < least["safety factor"] < least["gran"] - 0.05,
)

# %% [markdown]
# Each case is one log, and the least of many coverages is a fragile score. With the seeds 1, 2 and
# 3, gran missed its coverage target on a few logs, which had a hidden wave or declared errors.
# `gran run promise --vary seed 0 1 2 3` tries all four.
#
# ### What a poor log costs
#
# A median over all logs hides the waste where it is likeliest.

# %% tags=["hide-input"]
many = ours[ours.index.isin(MANY_INPUTS, level="process")]
by_condition = pd.DataFrame(
    {
        "warned": ours["warned"].groupby("condition").sum(),
        "least coverage": ours["coverage"].groupby("condition").min(),
        "width": ours["width"].groupby("condition").median(),
        "many inputs: width": many["width"].groupby("condition").median(),
        "many inputs: main width": many["main width"]
        .groupby("condition")
        .median(),
    }
).reindex(order)
page.table(
    "conditions",
    by_condition,
    "gran under each condition, with or without a warning. Widths are medians.",
)
poor = many[many.index.get_level_values("condition").str.contains("noisy")]
page.finding(
    "Noise is dear where many inputs are nearly idle. On those processes, over all "
    "the conditions that the table calls noisy, the median "
    f"width is only {poor['width'].median():.2f}. Most of that cost falls on the "
    "minor inputs, whose slopes the rows cannot tell from zero; the main ones keep "
    f"{poor['main width'].median():.2f}.",
    holds=poor["width"].median() < 0.75 < poor["main width"].median(),
)
narrow, wide = ours[ours["width"] < 0.6], ours[ours["width"] > 0.9]
page.finding(
    "gran mostly knows when it is being wasteful. It said that more rows would loosen "
    f"a tolerance for {narrow['more rows'].sum()} of the {len(narrow)} logs with a width "
    f"below 0.6, and for {wide['more rows'].sum()} of the {len(wide)} above 0.9.",
    holds=narrow["more rows"].mean() > 0.6 and wide["more rows"].mean() < 0.2,
)
lowest = by_condition["least coverage"]
before, after = lowest.reindex(["undeclared error", "declared error"])
page.finding(
    "If the logged inputs have errors, it pays to declare them. On those logs, "
    f"doing so raises the least coverage from {percent(before, 1)} to "
    f"{percent(after, 1)}.",
    holds=after > before + 0.01,
)
page.results(
    partial(percent, decimals=1),
    least_coverage=(least["gran"], "Least coverage, with no warning"),
    least_single=(least["single network"], "One network's least, no warning"),
    least_warned=(warned["coverage"].min(), "Least coverage, if warned"),
)
page.results(
    median_width=(width["gran"], "Median σ over the ideal σ"),
    main_width=(main_width["gran"], "The same for the main inputs"),
    cases=(len(ours), "Logs tried"),
    unwarned=(len(quiet), "Logs that drew no warning"),
)

# %% [markdown]
# ## A wave that hides in the noise
#
# One of the cases that we used in designing gran shows the mechanism at full strength, though it is
# no test:
#
# $$ y = 3a + 0.1\,b + 0.25 \sin 2b + \text{noise}. $$
#
# The wave adds only $0.25^2/2 \approx 0.03$ to the noise's squared error of 1, so a network that
# ignores it predicts about as well as any. But it adds $0.5^2/2 = 0.125$ to the mean squared slope
# along $b$, which without it is 0.01.


# %%
def wavy(X):
    return 3 * X[:, 0] + 0.1 * X[:, 1] + 0.25 * sin(2 * X[:, 1])


rng = stream(seed, "wave")
X = rng.uniform(0, 10, size=(1000, 2))
y = wavy(X) + rng.normal(size=len(X))
network = single_network(X, y, rng)
models = {"ideal": wavy, "single network": network, "gran": None}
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
    f"comes to only {percent(covered['single network'])}. gran finds the wave: it "
    f"allows b {number(wider['gran'], 2)} times the ideal, and covers "
    f"{percent(covered['gran'])}.",
    holds=wider["single network"] > 2
    and covered["single network"] < 0.92
    and wider["gran"] < 1.25
    and covered["gran"] >= 0.93,
)

# %% [markdown]
# ## What this trial does not show
#
# The processes are smooth, and their errors are normal and independent. And they are not quite a
# fresh test: they showed our first settings to be wasteful and our second unsafe, and each time we
# went back to the fifteen other functions and chose again.
#
# gran has no warning for an effect that is lost in the noise, for a wave across two of many inputs
# that looks like chance, or for one of more than 16 cycles. If you have a formula or a simulator,
# give gran that in place of a log. Even then the promise is an average over the rows, so a process
# that is run where it is steepest will break it more often.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
# - Forrester, A., Sóbester, A. and Keane, A. (2008). *Engineering Design via Surrogate Modelling: A
#   Practical Guide*. Wiley.
# - Harper, W. V. and Gupta, S. K. (1983). *Sensitivity/Uncertainty Analysis of a Borehole Scenario
#   Comparing Latin Hypercube Sampling and Deterministic Sensitivity Approaches*. Report BMI/ONWI-516,
#   Battelle Memorial Institute.
# - Rasmussen, C. E. and Williams, C. K. I. (2006). *Gaussian Processes for Machine Learning*. MIT
#   Press.
