# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {bits: 7, functions: 6, most: 4, rows: 100, resamples: 50}
# ---

# %% [markdown]
# # One idea in both studies
#
# The thesis (Akhoundi, 2014) asks how precise each input must be, and answers with the [mean
# squared slopes](../granularity/derivation.py#eq-3-6) $a_i$. The paper (Gómez, Franco, Jerez and
# Subirats) asks how hard a problem is, and answers with the [generalization
# complexity](question.py), GC, by which we mean here its [nearest-neighbour term](boolean.py)
# $C_1$. Both measure how much the output moves when an input does. Are they the same number?

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
import sympy as sp
from scipy.optimize import brentq, minimize
from scipy.spatial.distance import cdist
from scipy.special import entr, expit, logit
from sklearn.model_selection import train_test_split

import gran
from gran.complexity.boolean import all_inputs
from gran.networks.perceptron import input_gradient
from gran.parameters import Bits, Count, Draws, SampleSize, Seed, Share
from gran.report import charts, page, style
from gran.studies import tasks
from gran.studies.paper import outside, problems
from gran.studies.seeds import stream
from gran.studies.symbolic import agree, proved
from gran.text import percent

# %% tags=["parameters"]
bits: Bits = 9  # inputs of each made-up function
functions: Draws = 32  # made-up functions
noise: Share = 0.25  # the largest share of labels that are made wrong
hidden: Count = 16  # units of the network
most: Count | None = None  # try only this many problems of each real collection
rows: SampleSize = 400  # the most in each half of a real table
resamples: SampleSize = 2000  # for each interval
seed: Seed = 0  # seeds functions, flips, halves and starts

# %% [markdown]
# ## $C_1$ is the mean of the $a_i$
#
# A Boolean function $f$ of $N$ bits has no slopes, since it exists only on the corners $c$ of a
# cube. So we fill the cube in with the *multilinear extension*, the polynomial that agrees with $f$
# on the corners and is linear in each input:
#
# $$ g(x) = \sum_c f(c) \prod_{i=1}^N \bigl(c_i x_i + (1 - c_i)(1 - x_i)\bigr) . $$
#
# Because $g$ is straight along each edge, its slope at a corner is the difference between the
# edge's ends: ±1 if flipping the bit changes $f$, and 0 if not. Writing $c^{(i)}$ for $c$ with bit
# $i$ flipped, and averaging over the corners,
#
# $$ a_i = \frac1{2^N} \sum_c \bigl|f(c) - f(c^{(i)})\bigr| . $$
#
# So $a_i$ is the share of the edges along input $i$ that join opposite outputs, known as the
# *influence* of bit $i$ (O'Donnell, 2014, chapter 2). [The paper's $C_1$](boolean.py#eq-2) is that
# share among all edges, and each input has equally many. Hence
#
# $$ C_1 = \frac1N \sum_{i=1}^N a_i . $$
#
# For example, "$x_1$ and ($x_2$ or $x_3$)" has the extension $x_1(x_2 + x_3 - x_2x_3)$. The slope
# along $x_1$ is 1 on three quarters of the corners, and each other slope on a quarter. The mean of
# $a = (3/4, 1/4, 1/4)$ is 5/12, and 5 of the cube's 12 edges do join opposite outputs. SymPy checks
# the identity for all functions of up to four bits.


# %%
def extension(f, X):
    """The multilinear extension of the truth table f, at each row of X."""
    corners = all_inputs(X.shape[1])
    return np.where(corners, X[:, None], 1 - X[:, None]).prod(axis=2) @ f


for N in range(1, 5):
    x, f = sp.symbols(f"x:{N}"), sp.symbols(f"f:{2**N}")
    (g,) = extension(np.array(f), np.array([x]))
    for i in range(N):
        slope = g.diff(x[i])
        for k, corner in enumerate(all_inputs(N)):
            there = dict(zip(x, map(sp.Integer, corner), strict=True))
            across = k ^ (1 << (N - 1 - i))  # the corner with bit i flipped
            # For outputs of 0 and 1, a squared difference is an absolute one.
            proved(slope.xreplace(there) ** 2, (f[k] - f[across]) ** 2)

# %% [markdown]
# The package agrees, although its code for the two sides shares nothing.


# %%
def influences(f):
    corners = all_inputs(len(f).bit_length() - 1)
    return gran.sensitivity(lambda X: extension(f, X), corners)


x1, x2, x3 = all_inputs(3).T
agree(influences(x1 & (x2 | x3)), [3 / 4, 1 / 4, 1 / 4], 1e-8)

rng = stream(seed, "identity")
drawn = [rng.random(2**N) < share for N in range(2, 7) for share in (0.2, 0.5)]
agree(
    [influences(f).mean() for f in drawn],
    [gran.boolean_complexity(f)[0] for f in drawn],
    1e-8,
)

# %% [markdown]
# ## Sharing out bit flips
#
# The identity carries the thesis's allocation over to bits. Let bit $i$ flip independently with the
# probability $p_i$. Rare flips come singly, and one of bit $i$ changes the output with the
# probability $a_i$, so to first order
#
# $$ \Pr(\text{wrong output}) \approx \sum_i a_i\,p_i . $$
#
# This is [the thesis's objective](../granularity/derivation.py#eq-3-7) with $p_i$ for the error
# variance $\sigma_i^2$, so copying its optimum σ\* would give $p_i \propto 1/a_i$. But its budget
# is an entropy, which for flips becomes
#
# $$ \sum_i h(p_i) = \varepsilon, \qquad h(p) = -p\ln p - (1 - p)\ln(1 - p) . $$
#
# At the optimum, a little more entropy must do the same harm λ on every bit, or we could trade
# between two and gain. So $a_i = \lambda\,h'(p_i)$, and since $h'(p) = \ln\frac{1 - p}{p}$,
#
# $$ p_i^* = \frac1{1 + e^{a_i/\lambda}} , $$
#
# where λ is set to meet the budget. The objective is linear and $h$ is concave, so this minimum is
# global. In our example $a_1 = 3a_2$, so if the weak bits flip at odds of 1 to 9, the strong one
# may flip at only 1 to $9^3 = 729$. An unused input would swallow the thesis's whole budget, but an
# unused bit becomes a coin and takes at most $\ln 2$.

# %%
p, a, lam = sp.symbols("p a lambda", positive=True)
h = -p * sp.log(p) - (1 - p) * sp.log(1 - p)
proved(sp.exp(h.diff(p)).subs(p, 1 / (1 + sp.exp(a / lam))), sp.exp(a / lam))
proved(h.diff(p, 2), -1 / p - 1 / (1 - p))


def entropy(p):
    return np.sum(entr(p) + entr(1 - p))


def spending(budget, rule):
    """The probabilities rule(t), at the t that meets the budget."""
    return rule(brentq(lambda t: entropy(rule(t)) - budget, -30, 30))


def best_flips(a, budget):
    unused = a == 0
    if budget < np.log(2) * unused.sum():  # they can take it all
        return spending(budget, lambda t: unused * expit(t) / 2)
    return spending(budget, lambda log_lam: expit(-a / np.exp(log_lam)))


def wrong(f, p):
    """The exact chance of a wrong output, over all inputs and all flips."""
    cube = mean = f.reshape((2,) * len(p)).astype(float)
    for i, chance in enumerate(p):
        mean = (1 - chance) * mean + chance * np.flip(mean, i)
    return np.abs(cube - mean).mean()


def searched(harm, budget, start):
    """What an optimiser finds that knows no formula."""
    found = minimize(
        lambda log_odds: np.log(harm(expit(log_odds))),
        logit(start),
        bounds=[(-40, 0)] * len(start),
        constraints={
            "type": "eq",
            "fun": lambda z: entropy(expit(z)) / budget - 1,
        },
        tol=1e-6,
    )
    return expit(found.x)


# %% [markdown]
# On three functions of six bits, we compare the rule with equal probabilities, the copied σ\*, and
# an optimiser that is given the exact error. All spend the same entropy.

# %%
X = all_inputs(6)
circuits = {
    "weighted vote": X @ [8, 5, 4, 3, 2, 1] > 11,
    "switch": np.where(X[:, 0], X[:, 1] ^ X[:, 2], X[:, 3:].all(axis=1)),
    "parity": X.sum(axis=1) % 2,
}
rng = stream(seed, "flips")
flips = []
for name, f in circuits.items():
    a = influences(f)
    for level in (0.001, 0.003, 0.01, 0.03, 0.1, 0.3):
        equal = np.full(6, level)
        budget, start = entropy(equal), equal * rng.uniform(0.7, 1.3, 6)
        best = best_flips(a, budget)
        copied = spending(budget, lambda t, a=a: np.minimum(np.exp(t) / a, 0.5))
        optimiser = searched(lambda p, f=f: wrong(f, p), budget, start)
        tried = {"equal": equal, "copied": copied, "rule": best}
        errors = {way: wrong(f, p) for way, p in tried.items()}
        errors |= {"optimiser": wrong(f, optimiser), "first_order": a @ best}
        flips.append({"function": name, "level": level} | errors)
flips = pd.DataFrame(flips).set_index(["function", "level"])
relative = flips.div(flips["rule"], axis=0)

# %% tags=["hide-input"]
alt = "Errors under four allocations of flips, and the excess of first order"
figure, (left, right) = style.panels(alt, 1, 2, 3.1, sharex=True)
vote = flips.loc["weighted vote"]
left.plot(vote["equal"], ":", color=style.GREY, label="equal")
left.plot(vote["copied"], "--", color=style.SKY, label="σ* copied")
left.plot(vote["rule"], color=style.BROWN, label="p*")
left.plot(vote["optimiser"], "o", color=style.INK, mfc="none", label="optimiser")
left.set(ylabel="chance of a wrong output", title="the weighted vote")
for k, name in enumerate(circuits):
    excess = relative.loc[name, "first_order"]
    right.plot(excess, marker=style.marker(k), color=style.SERIES[k], label=name)
right.set(ylabel="first-order error / exact error", title="all three, at p*")
for axes in (left, right):
    axes.legend()
left.set(xscale="log", yscale="log")
for axis in (left.xaxis, left.yaxis):
    axis.set_major_formatter("{x:g}")
figure.supxlabel("budget, as the flip probability that equal shares would give")
page.figure(
    "flips",
    figure,
    flips,
    "Exact errors (left), and how far first order overstates them (right). In "
    "the switch, one bit chooses between a parity of two and an AND of three.",
)
at_one = relative.loc[("weighted vote", 0.01)]
shortfall = 1 - relative["optimiser"].min()
page.finding(
    "On the left, the optimiser's rings sit on the rule's line. At a budget of "
    f"1 % a bit, equal shares make {at_one['equal']:.1f} times as many errors as "
    f"p*, and the copied σ* makes {at_one['copied']:.1f} times as many. Parity "
    "gains nothing, since all its bits matter alike.",
    "On the right, first order fails once flips come together, because two can "
    "cancel or spoil the same output. Yet the allocation stays good: the optimiser "
    f"never removes more than {percent(shortfall)} of the rule's errors.",
    holds=at_one["equal"] > at_one["copied"] > 1
    and shortfall < 0.15
    and relative["first_order"].max() > 1.5,
)
page.results(
    flip_gain=(at_one["equal"], "Errors of equal flips over those of p*")
)

# %% [markdown]
# ## Step and doubt
#
# A real table has no multilinear extension, so we fit [the paper's network](sweep.py) and let $g$
# be its probability of class 1. If $g$ is right and labels are drawn independently, neighbouring
# rows with the probabilities $g$ and $g'$ differ in label with the chance
#
# $$ g(1 - g') + g'(1 - g) = \underbrace{(g - g')^2}_{\text{step}} + \underbrace{g(1 - g) + g'(1 - g')}_{\text{doubt}} . $$
#
# GC is the mean of this over neighbours. The *step* is the thesis's idea, measured from row to row.
# The *doubt* has no counterpart in the thesis, and is zero on a truth table. If each label of that
# table is wrong with the probability η, then $g$ is η or $1 - \eta$, and
#
# $$ \mathrm{GC} = (1 - 2\eta)^2\,C_1 + 2\eta(1 - \eta) . $$
#
# The first term is the new mean of the $a_i$, or the *slope* for short. So noise flattens the
# slope, while it drives GC towards 1/2.

# %%
g, g2, eta, c1 = sp.symbols("g g2 eta C1")
opposed = (g - g2) ** 2 + g * (1 - g) + g2 * (1 - g2)
proved(opposed, g * (1 - g2) + g2 * (1 - g))
border, inside = (opposed.subs({g: eta, g2: other}) for other in (1 - eta, eta))
proved(
    c1 * border + (1 - c1) * inside,
    (1 - 2 * eta) ** 2 * c1 + 2 * eta * (1 - eta),
)

# %% [markdown]
# We fit the network and [CAIM's intervals](discretisation.py) on one sample of rows, and measure
# GC, slope, step and doubt on a second, which for a full truth table is the same. Rows in all the
# same intervals count as neighbours.


# %%
def fitted(X, y, rng):
    network = gran.SCGClassifier(
        hidden, max_iter=300, patience=30, random_state=rng
    )
    return network.fit(X, y)


def slopes(network, X):
    """∂g/∂x at each row, by the chain rule through the log-odds."""
    g, scaling = network.predict_proba(X)[:, 1:], network.scaling_
    of_log_odds = input_gradient(
        network.weights_, network.sizes_, scaling.apply(X)
    )
    return g * (1 - g) * of_log_odds * scaling.slope


def measured(first, second, name):
    network = fitted(*first, stream(seed, "start", name))
    X, y = second
    g = network.predict_proba(X)[:, 1]
    a = np.mean(slopes(network, X) ** 2, axis=0)

    codes = gran.CAIMDiscretizer().fit(*first).transform(X)
    distance = cdist(codes, codes, "hamming")
    np.fill_diagonal(distance, np.inf)
    row, near = np.nonzero(distance == distance.min(axis=1, keepdims=True))
    weight = 1 / np.bincount(row)[row] / len(y)  # each row counts once
    step = weight @ (g[row] - g[near]) ** 2
    doubt = weight @ ((g * (1 - g))[row] + (g * (1 - g))[near])
    # The network and CAIM ignore units, so a change of unit only rescales an a.
    units = 10 ** stream(seed, "units", name).uniform(-1, 1, len(a))
    return {
        "gc": weight @ (y[row] != y[near]),
        "slope": a.mean(),
        "step": step,
        "step + doubt": step + doubt,
        "other units": np.mean(a / units**2),
        "unit-free": a @ np.ptp(first[0], axis=0) ** 2,
        "shares alone": 2 * first[1].mean() * (1 - first[1].mean()),
    }


# %% [markdown]
# ## From a truth table to a real one
#
# We draw functions that are the sign of a sum of waves, from slow to fast, and spoil their truth
# tables in five ways. We drop half of the rows, make labels wrong at a rate that varies between
# tables, make the inputs continuous, add up to 30 unused ones, or change their units by factors
# from 0.1 to 10. Each change is tried alone, and on top of those before it. We score each measure
# by its *link* to GC, the rank correlation over the tables, with a 95 % interval.

# %%
if bits > 12:
    raise gran.InputError("bits cannot exceed 12: all pairs of rows are compared")
CHANGES = ["missing rows", "noisy labels", "continuous", "more inputs"]


def made_up(k, changes=()):
    """Two samples of function k. A change is the same wherever it is made."""
    rng = stream(seed, "function", k)
    waves = rng.normal(size=(bits, 4)) * rng.lognormal(0, 0.7, (bits, 1))
    waves *= (0.3 + 2.7 * k / (functions - 1)) / np.linalg.norm(waves, axis=0)
    eta, unused = rng.uniform(0, noise), rng.integers(31)
    samples = []
    for _ in range(2):
        shape = (2**bits, bits + unused)
        X = np.hstack([all_inputs(bits), rng.integers(2, size=(2**bits, unused))])
        reals, slips = rng.normal(0.5, 0.5, shape), rng.random(2**bits) < eta
        half = rng.permutation(2**bits)[::2]
        X = reals if "continuous" in changes else X
        y = np.sin((2 * X[:, :bits] - 1) @ waves).sum(axis=1) > 0
        y = y ^ slips if "noisy labels" in changes else y
        X = X if "more inputs" in changes else X[:, :bits]
        kept = half if "missing rows" in changes else slice(None)
        samples.append((X[kept], y[kept].astype(int)))
    return samples


def trial(changes):
    found = [measured(*made_up(k, changes), k) for k in range(functions)]
    return pd.DataFrame(found).assign(family=range(functions))


def links(table, measures=("slope", "step", "step + doubt")):
    """Each measure's rank correlation with GC, with its interval by source."""
    source, names = pd.factorize(table["family"])
    n = len(names)
    drawn = stream(seed, "sources").multinomial(n, np.full(n, 1 / n), resamples)
    # How often each table counts: once in the first row, then in each resample.
    counts = np.vstack([np.ones(n), drawn[drawn.max(axis=1) < n]])[:, source]

    def scaled_ranks(column):
        values = table[column].to_numpy()
        ranks = counts @ np.sign(values - values[:, None])  # centred on zero
        length = np.sqrt(np.sum(counts * ranks**2, axis=1, keepdims=True))
        return ranks / np.maximum(length, 1)  # a constant correlates with nothing

    found = {}
    for measure in measures:
        r = np.sum(counts * scaled_ranks(measure) * scaled_ranks("gc"), axis=1)
        found[measure] = [r[0], *np.quantile(r[1:], [0.025, 0.975])]
    return pd.DataFrame(found, ["estimate", "low", "high"]).T


def doubt_share(table):
    return (1 - table["step"] / table["step + doubt"]).median()


plans = {}
for k, change in enumerate(["full table", *CHANGES]):
    plans["alone", change] = tuple(CHANGES[:k][-1:])
    plans["piled up", change] = tuple(CHANGES[:k])
distinct = list(dict.fromkeys(plans.values()))
found = tasks.run(trial, [(changes,) for changes in distinct], "Made-up tables")
trials = {key: found[distinct.index(changes)] for key, changes in plans.items()}
for way, before in (("alone", "full table"), ("piled up", CHANGES[-1])):
    table = trials[way, before]
    trials[way, "units"] = table.assign(slope=table["other units"])
ladder = pd.concat(
    {key: links(table) for key, table in trials.items()},
    names=["way", "change", "measure"],
)

# One network's output along edges that join opposite labels.
(X, y), _ = made_up(functions // 2)
network = fitted(X, y, stream(seed, "start", functions // 2))
zeros, ones = X[y == 0], X[y == 1]
pairs = np.argwhere(cdist(zeros, ones, "cityblock") == 1)
along = np.linspace(0, 1, 41)
edges = {
    k: network.predict_proba(np.linspace(zeros[i], ones[j], len(along)))[:, 1]
    for k, (i, j) in enumerate(stream(seed, "edges").permutation(pairs)[:25])
}


# %% tags=["hide-input"]
def two_places(value):
    return f"{value:z.2f}".replace("-", "−")


def quoted(link):
    low, estimate, high = (
        two_places(link[k]) for k in ("low", "estimate", "high")
    )
    return f"{estimate} ({low} to {high})"


LOOKS = {
    "slope": {"marker": "o", "color": style.INK},
    "step": {"marker": "s", "color": style.ORANGE},
    "step + doubt": {"marker": "^", "color": style.PURPLE},
}
full = trials["alone", "full table"]
alone, piled = ladder.loc["alone"], ladder.loc["piled up"]
control = alone.loc["full table"]
alt = "A network's output along edges of the cube, and its slope and step by C1"
figure, (left, right) = style.panels(alt, 1, 2, 3.1)
curves = left.plot(along, pd.DataFrame(edges), color=style.SKY, linewidth=0.8)
(line,) = left.plot([0, 1], [0, 1], "--", color=style.INK)
figure.legend(
    [curves[0], line], ["network", "extension"], loc="outside upper left", ncols=2
)
left.set(xlabel="position along an edge", ylabel="g")
for measure in ("slope", "step"):
    right.plot(full["gc"], full[measure], ls="", label=measure, **LOOKS[measure])
right.axline((full["gc"].mean(),) * 2, slope=1, ls="--", color=style.INK)
right.set(xlabel="C1", ylabel="the network's slope or step")
figure.legend(
    *right.get_legend_handles_labels(), loc="outside upper right", ncols=2
)
page.figure(
    "steepness",
    figure,
    full,
    "Full truth tables. On the left are edges that join opposite labels, for one "
    "function. On the right each function has two marks, and the extension would "
    "put both on the dashed line.",
)
page.data("edges", pd.DataFrame(edges, pd.Index(along, name="position")))
flat = (full["slope"] < full["gc"] / 10).sum()
step_ratio = (full["step"] / full["gc"]).median()
by_doubt = full["slope"].corr(full["step + doubt"] - full["step"], "spearman")
page.finding(
    "Something breaks before we have spoilt anything. The network is flat on the "
    "corners and climbs between them, where the thesis's formula does not look. "
    f"So its slope is under a tenth of C₁ for {flat} of the {functions} functions.",
    "Full tables are our positive control, and the step passes it, with a "
    f"correlation of {quoted(control.loc['step'])}. The slope reaches "
    f"{quoted(control.loc['slope'])}, but only because it is large where the "
    "network is unsure, as it is on the harder functions. It follows the doubt "
    f"more closely, at {two_places(by_doubt)}.",
    holds=flat > functions / 4
    and step_ratio > 0.8
    and by_doubt > control.loc["slope", "estimate"]
    and control.loc[["slope", "step"], "low"].min() > 0,
)

# %% tags=["hide-input"]
alt = "Rank correlations of slope, step and step plus doubt with GC, by change"
figure, panels = style.panels(alt, 1, 2, 3.9, sharex=True, sharey=True)
titles = {"each change alone": alone, "with all the changes above it": piled}
for axes, (title, table) in zip(panels, titles.items(), strict=True):
    for k, (measure, look) in enumerate(LOOKS.items()):
        link = table.xs(measure, level="measure")
        height = np.arange(len(link)) + 0.24 * (k - 1)
        axes.hlines(height, link["low"], link["high"], look["color"], linewidth=1)
        axes.plot(link["estimate"], height, ls="", label=measure, **look)
    charts.name_rows(axes, link.index)
    axes.axvline(0, color=style.GREY, linewidth=1)
    axes.set(title=title, xlabel="rank correlation with GC", xlim=(-1, 1.05))
style.legend(figure, panels[0])
page.figure("ladder", figure, ladder, "What each change does to the link.")
page.data("trials", pd.concat(trials, names=["way", "change", "function"]))
slope_link = alone.xs("slope", level="measure")["estimate"]
step_link = alone.xs("step", level="measure")["estimate"]
sum_link = alone.xs("step + doubt", level="measure")["estimate"]
doubts = [doubt_share(trials["alone", change]) for change in CHANGES]
page.finding(
    "Follow the step's orange squares down the left panel. Missing rows weaken "
    "the link, and each of the next three changes wipes it out or turns it round. "
    "The slope fares no better. Units cannot touch the step, and cost the slope "
    "little, for the slopes differ by powers of ten already.",
    "The other changes all bring in doubt. A network that cannot learn a function "
    "treats it as noise, and goes flat just where GC is highest. With the doubt "
    "added, no single change brings the correlation below "
    f"{two_places(sum_link.min())}. On the right, where the changes pile up, noisy "
    "labels turn the slope's link round for good, and even that of step and doubt "
    f"falls to {two_places(piled.xs('step + doubt', level=1)['estimate'].min())}. "
    "The digits depend on how hard our functions are, so trust only the pattern.",
    holds=slope_link["units"] > slope_link["full table"] - 0.25
    and 0 < step_link["missing rows"] < step_link["full table"]
    and alone.loc[CHANGES[1:], "estimate"].drop("step + doubt", level=1).max()
    < 0.15
    and min(doubts) > doubt_share(full)
    and sum_link.min() > 0.7
    and piled.xs("slope", level=1).loc["noisy labels":, "estimate"].max() < 0,
)

# %% [markdown]
# ## Real tables
#
# Last come [the paper's problems](problems.py) and [tables that it never saw](outside.py), setting
# the commonest class against the rest. We draw two halves from each table, use them both ways
# round, and average. Some tables share a source, so the intervals resample whole sources.

# %%
papers, missing = problems.available()
page.say(*missing, box="warning")
others = [problem for problem in outside.problems() if problem.y.max() == 1]
tables = papers[:most] + others[:most]


def on_real(problem):
    rng = stream(seed, "halves", problem.name)
    size = min(rows, len(problem.y) // 2)
    picked = train_test_split(
        np.arange(len(problem.y)),
        train_size=size,
        test_size=size,
        stratify=problem.y,
        random_state=rng.integers(2**31),
    )
    halves = [(problem.X[half], problem.y[half]) for half in picked]
    if any(np.ptp(y) == 0 for _, y in halves):
        raise gran.InputError(f"{problem.name} has too rare a class; raise rows")
    spoilt = [(X, y ^ (rng.random(size) < noise)) for X, y in halves]
    there, back, noisy = (
        pd.Series(measured(*samples, problem.name))
        for samples in (halves, halves[::-1], spoilt)
    )
    moved = (noisy - there)[["gc", "slope", "step"]].add_suffix(" moved")
    return pd.concat([(there + back) / 2, moved])


real = pd.DataFrame(
    tasks.run(on_real, [(problem,) for problem in tables], "Real tables"),
    pd.Index([problem.name for problem in tables], name="problem"),
).assign(family=[problem.family for problem in tables])
on_tables = links(
    real, ["slope", "unit-free", "step", "step + doubt", "shares alone"]
)
gc_rose = (real["gc moved"] > 0).sum()
step_fell, slope_fell = (real[["step moved", "slope moved"]] < 0).sum()

# %% tags=["hide-input"]
alt = "Slope, step and step plus doubt against GC, on real tables"
figure, panels = style.panels(alt, 1, 3, 2.9, sharex=True)
of_paper = real.index.isin([problem.name for problem in papers])
for axes, measure in zip(panels, LOOKS, strict=True):
    for which, mark, colour, label in (
        (of_paper, "o", style.BROWN, "the paper's problems"),
        (~of_paper, "^", style.SKY, "outside tables"),
    ):
        part = real[which]
        axes.plot(
            part["gc"], part[measure], mark, ms=4, color=colour, label=label
        )
    axes.set(xlabel="GC", title=measure)
style.log_axis(panels[0], "y")
top = 1.05 * real[["gc", "step + doubt"]].max(axis=None)
for axes in panels[1:]:
    axes.plot([0, top], [0, top], "--", color=style.INK, linewidth=1)
style.legend(figure, panels[0])
page.figure(
    "real", figure, real, "A mark for each problem. Dashed lines mark equality."
)
page.data("links", on_tables.rename_axis("measure"))
link = on_tables["estimate"]
page.finding(
    f"On these {len(real)} problems from {real['family'].nunique()} sources, the "
    f"slope's correlation with GC is {quoted(on_tables.loc['slope'])}, so any link "
    "is weak. Units and the number of inputs are not what hides it: with each "
    "input scaled to its range, and the sum in place of the mean, it is "
    f"{quoted(on_tables.loc['unit-free'])}. The step, in the middle panel, keeps "
    "up with GC on easy problems and falls far short on hard ones.",
    f"The rest is doubt, which makes up {percent(doubt_share(real))} of the sum in "
    "the median problem. With it the marks gather along the diagonal, and the "
    f"correlation is {quoted(on_tables.loc['step + doubt'])}. A model that knew "
    "only the classes' shares would reach "
    f"{quoted(on_tables.loc['shares alone'])}. And when we flip {percent(noise)} "
    f"of the labels, GC rises in {gc_rose} problems, while the step falls in "
    f"{step_fell} and the slope in {slope_fell}.",
    holds=on_tables.loc[["slope", "unit-free"], "high"].max() < 0.65
    and link["step + doubt"] > max(0.8, on_tables.loc["shares alone", "high"])
    and doubt_share(real) > 0.5
    and min(gc_rose, step_fell) > len(real) / 2,
)
page.results(
    two_places,
    control_slope=(slope_link["full table"], "Slope against GC, truth tables"),
    control_step=(
        control.loc["step", "estimate"],
        "Step against GC, truth tables",
    ),
    real_slope=(link["slope"], "Slope against GC, real tables"),
    real_slope_low=(on_tables.loc["slope", "low"], "Its interval's lower end"),
    real_slope_high=(on_tables.loc["slope", "high"], "Its interval's upper end"),
    real_step=(link["step"], "Step against GC, real tables"),
    real_step_and_doubt=(link["step + doubt"], "Step + doubt against GC, real"),
)
page.results(
    percent, doubt_share=(doubt_share(real), "Median share of doubt, real")
)

# %% [markdown]
# ## What it means
#
# Where labels are certain and every neighbour is at hand, the two studies share one number. But the
# $a_i$ describe a model, while GC describes the labels, and also counts whatever the inputs leave
# unexplained. That is [why it predicts accuracy](why.py). Step and doubt together match it only
# because a good model knows how often it is wrong, which its slopes do not tell. A table of coin
# tosses has a high GC, and its best model has no slope at all. So a hard problem need not call for
# precise inputs, and an easy one may.

# %% [markdown]
# ## Exercises
#
# **1. By hand.** Find the $a_i$ and $C_1$ for the majority of three bits. What happens to the slope
# and to GC if a tenth of the labels are wrong?

# %% tags=["solution"]
majority = (all_inputs(3).sum(axis=1) > 1).astype(int)
assert np.allclose(influences(majority), 1 / 2)
assert np.allclose(influences(0.1 + 0.8 * majority), 0.32)
page.say(
    "A bit decides when the other two differ, so every a is 1/2, and so is C₁. "
    "Noise lowers the slope to 0.32 and adds a doubt of 0.18. GC stays at 1/2, "
    "and cannot tell this function from coin tosses."
)

# %% [markdown]
# **2. Change a cell.** Let `influences` average over uniform points inside the cube. Does the
# identity survive for the parity of three bits?

# %% tags=["solution"]
interior = np.random.default_rng(0).random((20_000, 3))
parity = all_inputs(3).sum(axis=1) % 2
inner_a = gran.sensitivity(lambda X: extension(parity, X), interior)
assert np.allclose(inner_a, 1 / 9, atol=0.01)
page.say(
    "No. The slope along x₁ is (1 − 2x₂)(1 − 2x₃), whose mean square is 1 on "
    "the corners but 1/9 inside. The a depend on where the rows lie."
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
# - O'Donnell, R. (2014). *Analysis of Boolean Functions*. Cambridge University Press.
