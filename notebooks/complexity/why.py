# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 1, resamples: 50}
# ---

# %% [markdown]
# # Why GC predicts accuracy
#
# The paper (Gómez and others) finds that a network's accuracy [falls along a line](results.py) as
# [generalization complexity](question.py) (GC) rises. It does not say why the line has its slope,
# or when it should fail. Both follow from a theorem of Cover and Hart (1967), which has nothing to
# do with networks.

# %% tags=["hide-input"]
from functools import partial

import numpy as np
import pandas as pd
import sympy as sp
from scipy.special import ndtr, ndtri

import gran
from gran.parameters import Count, Seed
from gran.report import page, style
from gran.studies.paper import outside, problems, summary
from gran.studies.paper.intervals import means_by_source
from gran.studies.paper.records import LITERAL, OUTSIDE
from gran.studies.seeds import stream
from gran.studies.symbolic import proved
from gran.text import listed, number

# %% tags=["parameters"]
repeats: Count = 5  # made-up tables for each point of a curve
resamples: Count = 1000  # for each interval
seed: Seed = 0  # seeds the made-up tables, the shuffles and the intervals

# %% [markdown]
# ## GC is a nearest-neighbour error
#
# Hide one row's label, and guess it by copying from one of its nearest neighbours, picked at
# random. The chance of a wrong guess is the share of those neighbours that have another label. Its
# mean over the rows is GC, so GC is the *leave-one-out error of the nearest-neighbour classifier*.
# For this we must keep a row's [twins](trust.py#twins-where-the-papers-rule-turns-upside-down), the
# rows in all the same intervals, since no neighbour is nearer. The paper's rule skips them. On this
# page GC keeps them, and cuts the inputs by [CAIM](discretisation.py).
#
# ## The Cover–Hart bound
#
# Take two classes, and let $q(x) \le 1/2$ be the chance that a row with the inputs $x$ has the
# label that is less likely there. Nothing beats naming the likelier label, so the least possible
# error, the *Bayes error*, is the mean $R = \langle q \rangle$ over the inputs.
#
# Now suppose that rows are drawn independently, and are so many that a row's nearest neighbour has
# practically the same $q$. The two labels are then two tosses of one coin, and differ with the
# chance $2q(1-q)$. The nearest-neighbour error $E$, which GC estimates, is the mean of that. We
# can write it in two ways:
#
# $$ E = R + \langle q\,(1-2q) \rangle = 2R\,(1-R) - 2\operatorname{Var} q . $$
#
# Neither $q(1-2q)$ nor a variance can be negative, so $R \le E \le 2R(1-R)$. Solving for $R$ gives
# a *band* for the best possible accuracy:
#
# $$ 1 - E \;\le\; 1 - R \;\le\; \frac{1 + \sqrt{1 - 2E}}{2} . $$
#
# Both edges start from an accuracy of 1, the lower with the slope $-1$ and the upper with $-1/2$. A
# good classifier's accuracy is caught in the wedge between them, and points in a narrow wedge look
# like a line.
#
# Let us check both edges by hand. If a clean rule has one label in ten flipped, then $q = 0.1$
# everywhere, $E = 2 \times 0.1 \times 0.9 = 0.18$, and the best accuracy is 0.90. If instead 36 %
# of the rows are labelled by a fair coin and the rest are certain, then $E = 0.36/2 = 0.18$ again,
# but the best accuracy is 0.82. The band for $E = 0.18$ runs from 0.82 to $(1 + 0.8)/2 = 0.90$. So
# no formula in GC alone could be narrower.
#
# With $K$ classes, whose chances at $x$ are $p_1 \ge \dots \ge p_K$, the best guess fails with the
# chance $q = 1 - p_1$, and the neighbour with $1 - \sum_k p_k^2$. That sum is at most $p_1$, and is
# least when the other classes share $q$ equally. Averaging as before gives
#
# $$ R \le E \le R\,(2 - cR), \qquad 1 - E \le 1 - R \le 1 - \frac{1 - \sqrt{1 - cE}}{c},
#    \qquad c = \frac{K}{K-1} . $$
#
# SymPy checks each step.

# %%
q = sp.Matrix(sp.symbols("q1:4"))  # three kinds of row, with these shares:
w1, w2, c = sp.symbols("w1 w2 c", positive=True)
mean = sp.Matrix([w1, w2, 1 - w1 - w2]).dot
R, E = mean(q), mean([2 * x * (1 - x) for x in q])
proved(E, R + mean([x * (1 - 2 * x) for x in q]))
proved(E, 2 * R * (1 - R) - 2 * mean([(x - R) ** 2 for x in q]))

# Four classes. Each bound misses by terms that cannot be negative.
others = sp.symbols("p2:5")
wrong = sum(others)
differ = 1 - (1 - wrong) ** 2 - sum(p**2 for p in others)
proved(differ - wrong, sum(p * (1 - wrong - p) for p in others))
uneven = sum((p - wrong / 3) ** 2 for p in others)
proved(wrong * (2 - 4 * wrong / 3) - differ, uneven)

E = sp.Symbol("E")
least = (1 - sp.sqrt(1 - c * E)) / c  # the least R that E allows
proved(least * (2 - c * least), E)
proved(least.diff(E).subs(E, 0), sp.Rational(1, 2))

# %% [markdown]
# ## Problems whose Bayes error is known
#
# We make up three kinds of problem, with one input and many rows. Two are the cases above, with
# random labels everywhere or in one region. In the third, each class is a normal bell, a distance
# $d$ from the next, so that $R = 2\Phi(-d/2)/c$, where $\Phi$ is the normal distribution function.


# %%
def band(gc, classes):
    """The least and the most that the best possible accuracy can be."""
    c = classes / (classes - 1)
    gc = np.minimum(gc, 1 / c)  # only sampling takes GC beyond a blind guess
    return 1 - gc, 1 - (1 - np.sqrt(1 - c * gc)) / c


def gc_of(codes, y):
    return problems.both_rules("it", codes, y)["keep_it"]


def known_problem(kind, noise, classes, rng, rows=20_000):
    """An input, its labels, and the best possible accuracy."""
    y, dealt = rng.integers(classes, size=(2, rows))
    blind = 1 - 1 / classes  # the error of a blind guess
    if kind == "overlapping bells":
        d = -2 * ndtri(noise / 2)
        return d * y + rng.normal(size=rows), y, 1 - 2 * ndtr(-d / 2) * blind
    spoilt = rng.random(rows) < noise
    x = np.where(spoilt, -1, y) if kind == "noise in one region" else y
    return x, np.where(spoilt, dealt, y), 1 - noise * blind


kinds = ["noise everywhere", "overlapping bells", "noise in one region"]
known = []
for classes in (2, 5):
    for kind in kinds:
        for noise in np.linspace(0.05, 0.75, 8):
            rng = stream(seed, kind, classes, noise)
            x, y, best = known_problem(kind, noise, classes, rng)
            codes = np.floor(5 * x)[:, None]  # intervals of width 0.2
            known.append((classes, kind, noise, gc_of(codes, y), best))
known = pd.DataFrame(known, columns=["classes", "kind", "noise", "gc", "best"])
known["low"], known["high"] = band(known["gc"], known["classes"])

# %% tags=["hide-input"]
SHADE = {"color": style.SKY, "alpha": 0.3, "linewidth": 0}


def shade(axes, classes):
    gc = np.linspace(0, 1 - 1 / classes, 300)
    axes.fill_between(gc, *band(gc, classes), **SHADE, label="the band")


alt = "The best accuracy of made-up problems against GC, over the band"
figure, panels = style.panels(alt, 1, 2, 3.3, sharex=True, sharey=True)
for axes, (classes, some) in zip(panels, known.groupby("classes"), strict=True):
    shade(axes, classes)
    for k, (kind, one) in enumerate(some.groupby("kind", sort=False)):
        look = {"color": style.SERIES[k], "label": kind}
        axes.plot(one["gc"], one["best"], style.marker(k), **look)
    axes.set(title=f"{classes} classes", xlabel="GC, twins kept")
panels[0].set_ylabel("best possible accuracy")
style.legend(figure, panels[0])
page.figure(
    "known",
    figure,
    known,
    "GC is measured, and the accuracy comes from a formula.",
)
everywhere, bells, region = (known[known["kind"] == kind] for kind in kinds)
off_edge = 100 * max(
    abs(everywhere["best"] - everywhere["high"]).max(),
    abs(region["best"] - region["low"]).max(),
)
page.finding(
    "Noise that is spread evenly follows the upper edge, and noise in one "
    "region follows the lower. The bells lie between, because their labels are "
    "nearly certain in some places and doubtful in others.",
    holds=off_edge < 2
    and bells["best"].between(bells["low"], bells["high"]).all(),
)

# %% [markdown]
# ## The band over real tables
#
# Nobody knows a real table's Bayes error, so we put a network's [nested
# accuracy](results.py#choosing-the-size-without-the-test-rows) in its place, from the recorded
# sweeps of [the paper's problems](sweep.py) and [the outside tables](sweep_outside.py).

# %%
inside, missing = problems.available()
page.say(*missing, box="warning")
found = {p.name: p for p in [*inside, *outside.problems()]}
trainings = pd.concat(
    [
        LITERAL.trainings().query("patience > 200"),  # unlimited
        OUTSIDE.trainings().query("patience == 200"),
    ]
)


def points_outside(accuracy, gc, classes):
    """How far above the band, or below it if negative, in percentage points."""
    return 100 * (accuracy - np.clip(accuracy, *band(gc, classes)))


coded = {
    name: gran.CAIMDiscretizer().fit_transform(p.X, p.y)
    for name, p in found.items()
}
table = pd.DataFrame(
    [
        (p.source, p.family, len(p.y), p.y.max() + 1, gc_of(coded[name], p.y))
        for name, p in found.items()
    ],
    index=pd.Index(found, name="problem"),
    columns=["source", "family", "rows", "classes", "gc"],
)
table["published_gc"] = problems.published()["gc_caim"]
table["accuracy"] = summary.nested_accuracy(trainings)
table["low"], table["high"] = band(table["gc"], table["classes"])
table["outside"] = points_outside(
    table["accuracy"], table["gc"], table["classes"]
)
paper, others = table[: len(inside)], table[len(inside) :]


def shuffled(gc):
    """200 rows, each with the problems' GC in a random order."""
    return stream(seed, "shuffled GC").permuted(np.tile(gc, (200, 1)), axis=1)


accuracy, classes = table[["accuracy", "classes"]].to_numpy().T
by_luck = points_outside(accuracy, shuffled(table["gc"]), classes)
near_by_luck = (abs(by_luck) <= 2).sum(axis=1).mean()
two_classes = table[table["classes"] == 2]
slope = summary.line_interval(
    two_classes, "gc", "accuracy", "slope", resamples=resamples, seed=seed
)

# %% tags=["hide-input"]
alt = "Networks' accuracy against GC on real tables, over the band"
figure, panels = style.panels(alt, 2, 2, 6.2)
two, more = others[others["classes"] == 2], others[others["classes"] > 2]
views = {
    "the paper's problems": (
        paper,
        "published_gc",
        "GC as published, twins skipped",
    ),
    "the same problems": (paper, "gc", "GC, twins kept"),
    "outside tables, two classes": (two, "gc", "GC, twins kept"),
    "outside tables, more classes": (more, "gc", "GC, twins kept"),
}
for axes, (title, (some, x, label)) in zip(panels, views.items(), strict=True):
    if some is more:
        axes.vlines(
            some[x], some["low"], some["high"], **SHADE | {"linewidth": 5}
        )
    else:
        shade(axes, 2)
        axes.set(xlim=(-0.015, 0.5), ylim=(0.5, 1.04))
    off = points_outside(some["accuracy"], some[x], some["classes"])
    colours = np.where(abs(off) > 2, style.RED, style.INK)
    axes.scatter(some[x], some["accuracy"], 14, colours, zorder=3)
    spots = some.loc[abs(off) > 3, [x, "accuracy"]]
    for name, spot in spots.iterrows():
        # A name leans away from the marks beside it, and away from the band.
        beside = spots[(abs(spots - spot) < 0.04).all(axis=1)]
        lean = np.sign(np.sign(spot[x] - beside[x]).sum())
        axes.annotate(
            some.loc[name, "source"],
            tuple(spot),
            (4 * lean, np.sign(off[name]) * (6 if lean else 8)),
            textcoords="offset points",
            ha={-1: "right", 0: "center", 1: "left"}[lean],
            va="center",
            size=8,
        )
    axes.set(title=title, xlabel=label)
figure.supylabel("the network's test accuracy")
page.figure(
    "band",
    figure,
    table,
    "The first panel is our Figure 1 under CAIM. In the last, whose scales are "
    "wider, each problem has a bar for its own number of classes. Red marks lie "
    f"over two points outside the band. {outside.NOTE}",
)
held, near = (table["outside"] == 0).sum(), (abs(table["outside"]) <= 2).sum()
page.finding(
    "The points follow the band, although nothing in it was fitted to them. It "
    f"holds {held} of the {len(table)} problems, and {near} to within two "
    f"points, where a shuffled GC would manage {near_by_luck:.0f}. A line "
    "through the two-class problems has the slope "
    f"{number(slope['estimate'], 2)}, between those of the edges.",
    holds=near > 2 * near_by_luck and -1 < slope["low"] < slope["high"] < -0.5,
)
moved = paper["published_gc"] - paper["gc"]
page.finding(
    "The theorem does not cover the paper's own rule. Skipping twins raises GC "
    f"by a median of only {number(moved.median(), 1)} on its problems, so the "
    "first two panels look much alike, but on one it carries the "
    "point right across the band.",
    holds=0 < moved.median() < 0.03 and moved.max() > 0.1,
)

# %% [markdown]
# ## A forecast with nothing fitted
#
# The simplest use of the band is to forecast its middle. We set that against its lower edge, and
# against a line on GC and a constant, both fitted to the other data sets. The control shuffles GC
# among the problems.


# %%
def middle(gc, classes):
    return sum(band(gc, classes)) / 2


def misses_of(table):
    """For each problem and forecast, the error in percentage points."""
    forecasts = {
        "the middle of the band": middle(table["gc"], table["classes"]),
        "a fitted line": summary.held_out(table, "gc", "accuracy"),
        "the lower edge": table["low"],
        "a constant": summary.mean_elsewhere(table, "accuracy"),
    }
    misses = pd.DataFrame(forecasts).sub(table["accuracy"], axis=0).abs()
    by_luck = middle(shuffled(table["gc"]), table["classes"].to_numpy())
    by_luck = abs(by_luck - table["accuracy"].to_numpy()).mean(axis=0)
    return 100 * misses.assign(**{"the middle, GC shuffled": by_luck})


def compare(table):
    """Each forecast's mean error, and its excess over that of the middle."""
    misses = misses_of(table)
    excess = misses.sub(misses["the middle of the band"], axis=0)
    excess = means_by_source(table, excess, resamples=resamples, seed=seed)
    return excess.assign(error=misses.mean())


scores = {"the paper's": compare(paper), "outside": compare(others)}

# %% tags=["hide-input"]
rows = pd.concat(scores, names=["problems", "forecast"])
page.data("forecast-intervals", rows)
shown = {}
for group, score in scores.items():
    shown[f"{group} problems: error"] = score["error"]
    shown[f"{group} problems: excess"] = (
        score[1:]
        .apply(
            lambda row: "{estimate:.1f} ({low:.1f} to {high:.1f})".format(**row),
            axis=1,
        )
        .str.replace("-", "−")
    )
shown = pd.DataFrame(shown, index=scores["outside"].index)
page.table(
    "forecasts",
    shown.rename_axis("forecast"),
    "Mean errors in percentage points, and their excess over the first row's, "
    "with 95 % intervals.",
    dict.fromkeys(shown.filter(like="error"), ".1f"),
)
ours, line = "the middle of the band", "a fitted line"
error = scores["outside"]["error"]
guesses = rows.query("forecast in ['a constant', 'the middle, GC shuffled']")
page.finding(
    "On the outside problems, the middle of the band misses by "
    f"{error[ours]:.1f} points and the fitted line by {error[line]:.1f}, so "
    "fitting gains nothing that we can see. The paper's problems agree. "
    "Shuffling ruins the forecast, so its skill does come from GC.",
    holds=(rows["estimate"][:, line] > 0).all() and (guesses["low"] > 0).all(),
)
page.results(
    problems=(len(table), "Problems that the band is laid over"),
    in_band=(held, "Problems in the band"),
    near_band=(near, "Problems in the band or within two points of it"),
)
page.results(
    partial(number, digits=2),
    slope=(slope["estimate"], "Slope of accuracy on GC, two classes"),
)
page.results(
    "{:.1f}".format,
    error_of_middle=(error[ours], "Points missed outside by the band's middle"),
    error_of_line=(error[line], "Points missed outside by a fitted line"),
    error_of_constant=(
        error["a constant"],
        "Points missed outside by a constant",
    ),
)

# %% [markdown]
# ## Where the band fails, and why
#
# The theorem assumed three things about the table, and we added one about the network.
#
# 1. **The intervals lose nothing.** GC sees only each value's interval, so the band is for the best
#    classifier of those. A network sees the values, and may rise above it.
# 2. **Neighbours are near.** With few rows, or many *idle* inputs that say nothing of the class,
#    the nearest row is a poor guide. GC is then too high, and again the band is too low.
# 3. **Rows are independent.** A copy of a row is a neighbour that always agrees. GC is then too
#    low, and the band too high.
# 4. **The network is as good as can be.** If it is not, it may fall below the band.
#
# We break the first three on two normal bells, whose best accuracy stays at 0.95. Each input is cut
# once, in the middle. If one input tells the bells apart, that leaves the same $q$ on either side
# of the cut, so the problem starts on the upper edge.


# %%
def two_bells(rng, rows=1000, telling=1, idle=0, copied=0.0):
    """However many inputs share the signal, the best accuracy is 0.95."""
    y = np.arange(rows) % 2
    X = rng.normal(size=(rows, telling + idle))
    X[:, :telling] += ndtri(0.95) / np.sqrt(telling) * (2 * y[:, None] - 1)
    taken = np.r_[:rows, : round(copied * rows)]
    return X[taken], y[taken]


trials = {  # what varies, its values, and the other settings
    "telling": ([1, 2, 3, 4, 6], {}),
    "idle": ([0, 5, 10, 20, 40], {}),
    "rows": ([100, 300, 1000, 3000, 10_000], {"idle": 12}),
    "copied": ([0, 0.25, 0.5, 0.75, 1], {"idle": 12}),
}
broken = []
for varied, (values, settings) in trials.items():
    for value in values:
        for repeat in range(repeats):
            rng = stream(seed, "two bells", repeat)
            X, y = two_bells(rng, **settings, **{varied: value})
            broken.append((varied, value, gc_of(X > 0, y)))
broken = pd.DataFrame(broken, columns=["varied", "value", "gc"])
broken = broken.groupby(["varied", "value"], sort=False).mean()
broken["low"], broken["high"] = band(broken["gc"], 2)

# %% tags=["hide-input"]
alt = "The band drifts away from the best accuracy as each assumption is broken"
figure, panels = style.panels(alt, 1, 4, 3, sharey=True)
words = {
    "telling": ("a slanting boundary", "inputs that share\nthe signal"),
    "idle": ("idle inputs", "idle inputs"),
    "rows": ("few rows", "rows\n(12 idle inputs)"),
    "copied": ("copies", "share of rows copied\n(12 idle inputs)"),
}
for axes, (varied, (title, label)) in zip(panels, words.items(), strict=True):
    one = broken.loc[varied]
    axes.fill_between(
        one.index, one["low"], one["high"], **SHADE, label="the band"
    )
    axes.axhline(0.95, color=style.INK, label="the best possible accuracy")
    axes.set(title=title, xlabel=label)
style.log_axis(panels[2])
panels[0].set_ylabel("accuracy")
style.legend(figure, panels[0])
page.figure(
    "broken",
    figure,
    broken,
    "The band as GC gives it. Tables have 1,000 rows before copying, except in "
    "the third panel.",
)
top, bottom = broken["high"], broken["low"]
page.finding(
    "A boundary that slants across the cuts drags the band below the truth, and "
    "so do idle inputs. More rows undo their harm only slowly, since each idle "
    "input doubles the number of cells to fill. Copies push the other way. The "
    "faults can therefore cancel, and lying in the band does not prove a table "
    "free of them.",
    holds=max(top["telling", 6], top["idle", 40], top["rows", 100]) < 0.94
    and top["rows", 10_000] > top["rows", 100]
    and bottom["copied", 1] > 0.96,
)

# %% [markdown]
# ### The real tables above the band
#
# To test whether a real table's intervals lose something, we find their *ceiling*: the accuracy of
# giving each set of twins its commonest label, which no classifier of the intervals can beat. To
# test for idle inputs, we pick inputs on one half of the rows, and see how far that lowers GC on
# the other half. The control picks as many at random.


# %%
def ceiling(codes, y):
    cells = np.unique(codes, axis=0, return_inverse=True)[1]
    return pd.crosstab(cells, y).max(axis=1).sum() / len(y)


def telling_inputs(codes, y):
    """The best half, quarter, ... of the inputs, or all, whichever has least GC."""
    columns = pd.DataFrame(codes)
    explained = columns.groupby(y).transform("mean").var() / columns.var()
    ranked = np.argsort(-explained.fillna(0).to_numpy(), kind="stable")
    choices = [ranked[: max(1, len(ranked) // 2**k)] for k in range(5)]
    return min(choices, key=lambda chosen: gc_of(codes[:, chosen], y))


def halves(name):
    one, other = np.array_split(
        stream(seed, name).permutation(len(found[name].y)), 2
    )
    return [(one, other), (other, one)]


def why_above(name):
    codes, y, rng = coded[name], found[name].y, stream(seed, name, "inputs")
    changes = []
    for picking, judging in halves(name):
        chosen = telling_inputs(codes[picking], y[picking])
        by_lot = rng.permutation(codes.shape[1])[: len(chosen)]
        every, *fewer = (
            gc_of(codes[judging][:, inputs], y[judging])
            for inputs in (slice(None), chosen, by_lot)
        )
        changes.append(100 * (np.array(fewer) - every))
    picked, at_random = np.mean(changes, axis=0)
    return {
        "twins": pd.DataFrame(codes).duplicated(keep=False).mean(),
        "ceiling": ceiling(codes, y),
        "picked": picked,
        "at_random": at_random,
    }


def examine(strays, why):
    evidence = pd.DataFrame([why(name) for name in strays.index], strays.index)
    return strays.join(evidence).sort_values("outside", key=abs, ascending=False)


above = examine(table[table["outside"] > 2], why_above)


# %% tags=["hide-input"]
def named(strays):
    sources = (" (" + strays["source"] + ")").where(
        strays.index.isin(paper.index), ""
    )
    return strays.set_axis(strays.index + sources).rename_axis("problem")


page.table(
    "above",
    named(above),
    "Problems above the band. The last two columns give the change in GC, in "
    "points.",
    {"outside": ".1f", "twins": ".0%", "picked": "+.1f", "at_random": "+.1f"},
    headings={
        "problem": "problem",
        "outside": "points above",
        "twins": "rows with a twin",
        "accuracy": "network",
        "ceiling": "ceiling",
        "picked": "inputs picked",
        "at_random": "inputs at random",
    },
)
cut = above[above["accuracy"] > above["ceiling"]]
idle = above[
    (above["picked"] < -6) & (above["at_random"] > 0) & (above["twins"] < 0.2)
]
page.finding(
    f"On {listed(cut['source'].unique())}, the network beats the ceiling, so "
    "cutting threw information away. The class in balance, for instance, says "
    "which of two products of inputs is larger, and a cut or two in each input "
    "cannot follow that.",
    holds="balance" in set(cut["source"]),
)
page.finding(
    f"On {listed(idle['source'].unique())}, idle inputs decide who is nearest: "
    "dropping them lowers GC, while dropping inputs at random raises it.",
    holds=not idle.empty,
)
rest = above.drop([*cut.index, *idle.index], errors="ignore")
rest["noise"] = 100 * np.sqrt(
    rest["accuracy"] * (1 - rest["accuracy"]) / rest["rows"]
)
car, ward = (rest[rest["source"] == name] for name in ("car", "postoperative"))
page.finding(
    "In car no row has a twin, so a neighbour always differs in something that "
    "may change the class. And postoperative has so few rows that its distance "
    "from the band is within one standard error.",
    holds=set(rest["source"]) == {"car", "postoperative"}
    and (car["twins"] == 0).all()
    and (ward["noise"] > ward["outside"]).all(),
)

# %% [markdown]
# ### The real tables below the band
#
# The lower edge, $1 - \mathrm{GC}$, is an accuracy that the nearest-neighbour classifier really
# has. So below it, either the network is the worse classifier, or GC had an unfair advantage. It
# profits from copies, it draws on all the other rows where a network gets eight folds in ten, and
# CAIM cuts with every label in sight. We take each advantage away in turn.


# %%
def why_below(name):
    X, y, codes = found[name].X, found[name].y, coded[name]
    rng = stream(seed, name, "rows")

    def rise(rows):
        return 100 * (gc_of(codes[rows], y[rows]) - table.loc[name, "gc"])

    def rise_with_blind_cuts(cutting, judging):
        cuts = gran.CAIMDiscretizer().fit(X[cutting], y[cutting])
        blind = gc_of(cuts.transform(X[judging]), y[judging])
        return 100 * (blind - gc_of(codes[judging], y[judging]))

    _, distinct = np.unique(np.column_stack([X, y]), axis=0, return_index=True)
    subsets = (rng.permutation(len(y))[: round(0.8 * len(y))] for _ in range(5))
    return {
        "no_copies": rise(distinct),
        "fewer_rows": np.mean([rise(rows) for rows in subsets]),
        "blind_cuts": np.mean([rise_with_blind_cuts(*h) for h in halves(name)]),
    }


below = examine(table[table["outside"] < -2], why_below)

# Networks that surely fall short should leave the band downwards.
small = summary.nested_accuracy(trainings.query("hidden == 2"))[table.index]
small_outside = points_outside(small, table["gc"], table["classes"])

# %% tags=["hide-input"]
page.table(
    "below",
    named(below).assign(points_below=lambda rows: -rows["outside"]),
    "Problems below the band. The last three columns give the change in GC, in "
    "points.",
    dict.fromkeys(["no_copies", "fewer_rows", "blind_cuts"], "+.1f")
    | {"points_below": ".1f"},
    headings={
        "problem": "problem",
        "rows": "rows",
        "points_below": "points below",
        "no_copies": "without copies",
        "fewer_rows": "with 80 % of the rows",
        "blind_cuts": "cut on other rows",
    },
)
advantage = below[["no_copies", "fewer_rows", "blind_cuts"]].sum(axis=1)
explained = advantage > -below["outside"]
page.finding(
    "On libras, the three advantages add up to more than the gap. On "
    "automobile, which has few rows for its many inputs, the network seems to "
    "be the worse classifier.",
    holds=set(below["source"][explained]) == {"libras"}
    and set(below["source"][~explained]) == {"automobile"},
)
fallen = (small_outside < -2).sum()
page.finding(
    f"Weak networks do show in this way: with only two hidden units, {fallen} "
    "problems lie over two points below the band.",
    holds=fallen > 2 * len(below),
)
page.results(
    above_band=(len(above), "Problems over two points above the band"),
    below_band=(len(below), "Problems over two points below the band"),
)

# %% [markdown]
# In the sweeps, [copies](outside.py#what-copies-of-a-row-do) can also flatter GC and the network
# together, so a point may sit in the band with both too hopeful for new rows.
#
# ## What it means
#
# GC predicts a network's accuracy because it is itself a classifier's error, and one that cannot be
# far from the best when neighbours are near. Any good classifier should then follow the paper's
# first line, although we have tried only networks. The theorem says nothing of how large a network
# must be, so it lends no support to [the second line](ties.py).

# %% [markdown]
# ## Exercises
#
# **1. By hand.** One label in ten is flipped, so one neighbour errs with the chance 0.18. How often
# does a vote of three neighbours err?

# %% tags=["solution"]
flipped = np.random.default_rng(0).random((4, 200_000)) < 0.1
vote = flipped[1:].sum(axis=0) >= 2
assert np.isclose(np.mean(vote != flipped[0]), 0.1224, atol=0.005)
page.say(
    "The vote names the unlikely label with the chance 3 × 0.1² × 0.9 + 0.1³ = "
    "0.028, so it errs with 0.9 × 0.028 + 0.1 × 0.972 = 0.122. GC's excess over "
    "the Bayes error of 0.1 is the neighbour's own noise, which voting averages "
    "away."
)

# %% [markdown]
# **2. Change a cell.** In `trials`, give the copied tables 40 idle inputs, so that a row's only
# twin is its copy. By what factor does copying a share $s$ of the rows lower GC?


# %% tags=["solution"]
def gc_with_copies(share):
    values, labels = two_bells(np.random.default_rng(0), 2000, 1, 40, share)
    return gc_of(values > 0, labels)


assert np.isclose(gc_with_copies(0.5) / gc_with_copies(0), 1 / 3, atol=0.05)
page.say(
    "A row and its copy both score 0, and the other rows score much as before. "
    "Those are a share (1 − s)/(1 + s) of the longer table, which is the "
    "factor. Copying half of the rows thus cuts GC to a third, without adding "
    "any information."
)

# %% [markdown]
# ## References
#
# - Cover, T. M. and Hart, P. E. (1967). *Nearest Neighbor Pattern Classification*. IEEE
#   Transactions on Information Theory 13(1), 21–27. We have read only its abstract, and others'
#   statements of its bound. Our derivation assumes, and does not prove, that neighbours draw near.
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
