# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
# ---

# %% [markdown]
# # Discretising: turning real inputs into bits
#
# [Generalization complexity](boolean.py) (GC) compares rows bit by bit, so how can it be used on
# measurements? The paper (Gómez, Franco, Jerez and Subirats) first cuts the range of each input
# into a few intervals. A rule for placing the cuts is called a *discretiser*.
#
# Each interval then becomes one bit, which is 1 if the value lies in it. With cuts at 10 and 20,
# the value 14 becomes 010 and the value 25 becomes 001. This is called *one-hot* coding. It forgets
# the order of the intervals, since any two different ones are the same two bits apart.
#
# The cuts decide which rows will count as neighbours, so they might matter a great deal. This
# chapter shows the ways of placing them.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd

import gran
from gran.complexity.cuts import caim_rounds
from gran.datasets.measured import load
from gran.parameters import Count
from gran.report import page, style
from gran.studies.paper import problems
from gran.text import percent

# %% tags=["parameters"]
n_bins: Count = 3  # intervals for equal width and equal frequency

# %% [markdown]
# ## A short survey of discretisers
#
# The paper sorts discretisers into two kinds, by whether they look at the class labels. Dougherty,
# Kohavi and Sahami (1995) compare methods of both kinds.
#
# *Unsupervised* ones see only the input's values. They are simple, and the user has to choose the
# number of intervals. Equal width and equal frequency, which we describe below, are the usual two.
#
# *Supervised* ones try to cut where the class changes. Some work from the top down. The method of
# Fayyad and Irani (1993), for example, makes the cut that most lowers the entropy of the labels,
# and goes on cutting the pieces while that pays. Others work from the bottom up. ChiMerge (Kerber,
# 1992) starts from many small intervals, and merges neighbours whose labels a χ² test cannot tell
# apart. The paper also names methods that cluster the values.
#
# It tries one of each kind: equal width, as the simplest, and CAIM, which needs no setting and had
# done well in published tests.
#
# ## Equal width and equal frequency
#
# **Equal width** divides the input's range into parts of the same length. The paper uses three or
# five, and we write these as EW-3 and EW-5. A few outliers can stretch the range so that most rows
# land in one interval.
#
# **Equal frequency** (EF) avoids that by putting the same number of rows in each interval, as far
# as equal values allow. The paper describes it but does not use it.
#
# ## CAIM
#
# CAIM (Kurgan and Cios, 2004) stands for class-attribute interdependence maximisation. It looks for
# a few intervals, each of which holds mostly one class. If interval $r$ holds $M_r$ rows, and $m_r$
# of them are from its commonest class, then $k$ intervals score
#
# $$ \mathrm{CAIM} = \frac1k \sum_{r=1}^k \frac{m_r^2}{M_r} . $$
#
# Each term is the number of rows that an interval gets right, times the share that it gets right.
# Dividing by $k$ charges for every further interval. The method tries a cut between each pair of
# neighbouring values, and adds the best one. It goes on while the score rises, or while there are
# fewer intervals than classes.
#
# ### A case to check by hand
#
# Let $x = 1, \dots, 9$, with five rows of one class and then four of the other. A cut at 5.5 leaves
# two pure intervals and scores $(25/5 + 16/4)/2 = 4.5$. A cut at 4.5 scores only
# $(16/4 + 16/5)/2 = 3.6$. A second cut could give no more than $9/3$, so CAIM stops.

# %%
x = np.arange(1, 10)[:, None]
y = [0, 0, 0, 0, 0, 1, 1, 1, 1]
gran.CAIMDiscretizer().fit(x, y).cuts_

# %% [markdown]
# ## On a real input
#
# One of the paper's data sets, diabetes1, sorts patients into those with diabetes and those
# without. Its second input is the glucose in their blood plasma, scaled to $[0, 1]$. Where does
# each rule cut it?

# %%
rules = {
    "equal width": gran.EqualWidthDiscretizer(n_bins),
    "equal frequency": gran.EqualFrequencyDiscretizer(n_bins),
    "CAIM": gran.CAIMDiscretizer(),
    **problems.ADDED,
    # "its name": YourDiscretizer(),
}

diabetes = load("diabetes1")
glucose, classes = diabetes.X[["x2"]].to_numpy(), diabetes.y.to_numpy() - 1
grid = np.linspace(0, 1, 100_001)[:, None]
cuts, counts = {}, {}
for name, rule in rules.items():
    code = problems.fitted(rule, glucose, classes).transform
    # A cut is where the code changes, along a fine grid of values.
    cuts[name] = grid[:-1][np.diff(code(grid), axis=0) != 0]
    counts[name] = np.bincount(np.ravel(code(glucose)).astype(int))
candidates, scores, _ = next(caim_rounds(glucose[:, 0], classes))

# %% tags=["hide-input"]
alt = "Histograms of one input by class, with each rule's cuts, and CAIM's score"
count = len(rules) + 1
figure, panels = style.panels(alt, count, 1, 1.5 * count, sharex=True)
diagnoses = {"with diabetes": style.SKY, "without": style.ORANGE}
bins = np.histogram_bin_edges(glucose, 40)
for axes, (name, edges) in zip(panels, cuts.items(), strict=False):
    for k, (label, colour) in enumerate(diagnoses.items()):
        axes.hist(
            glucose[classes == k], bins, color=colour, alpha=0.65, label=label
        )
    for edge in edges:
        axes.axvline(edge, color=style.INK)
    axes.set(title=name, ylabel="rows")
panels[-1].plot(candidates, scores, color=style.INK)
panels[-1].plot(candidates[scores.argmax()], scores.max(), "o", color=style.INK)
panels[-1].set(
    title="CAIM's score for each candidate cut",
    xlabel="plasma glucose (scaled)",
    ylabel="score",
)
style.legend(figure, panels[0])
page.figure(
    "cuts",
    figure,
    pd.DataFrame({"cut": candidates, "score": scores}),
    "Black lines are cuts. Those of equal width and equal frequency ignore the "
    "classes. The bottom panel shows the score that CAIM climbs.",
)
table = pd.DataFrame(
    {
        "rule": list(rules),
        "cuts": [", ".join(map("{:.3f}".format, one)) for one in cuts.values()],
        "rows in each interval": [
            ", ".join(map(str, n)) for n in counts.values()
        ],
    }
)
page.table("intervals", table, "The cuts, and how they share out the rows.")
worst = scores.min() / scores.max()
page.finding(
    f"Even the worst cut earns {percent(worst)} of the best score, because "
    "any interval gets credit for its commoner class. So CAIM's choice rests "
    "on small differences, and other patients might move its cut.",
    holds=worst > 0.5,
)
for name, rows in counts.items():
    key = f"fullest_interval_{name.lower().replace(' ', '_')}"
    share = rows.max() / rows.sum()
    page.results(percent, **{key: (share, f"Share in fullest interval, {name}")})

# %% [markdown]
# Since the score is a mean over intervals, a further cut seldom pays. With two classes CAIM in
# effect turns each input into one yes or no. That keeps rows short, but it makes many of them
# identical, which [will matter](trust.py). We can now turn any table into bits, and [the next
# chapter](problems.py) does so for the paper's problems.

# %% [markdown]
# ## Adding a discretiser
#
# Any object will do that has `fit(X, y)`, and a `transform(X)` that gives the number of each
# value's interval, such as scikit-learn's `KBinsDiscretizer(4, encode="ordinal",
# strategy="uniform")`. If it makes no cut at all on some problem, every row there counts as a
# neighbour of every other.
#
# Each chapter that compares discretisers has a dictionary for yours, like `rules` above, and one
# line there enters it in that chapter's comparisons. A line in `ADDED`, at the top of
# `gran/studies/paper/problems.py`, enters it in all of them. The paper's claims are about its own
# three discretisers, so the verdicts take no notice of yours.

# %% [markdown]
# ## References
#
# - Dougherty, J., Kohavi, R. and Sahami, M. (1995). *Supervised and Unsupervised Discretization of
#   Continuous Features*. 12th International Conference on Machine Learning, 194–202.
# - Fayyad, U. M. and Irani, K. B. (1993). *Multi-Interval Discretization of Continuous-Valued
#   Attributes for Classification Learning*. 13th International Joint Conference on Artificial
#   Intelligence, 1022–1027.
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
# - Kerber, R. (1992). *ChiMerge: Discretization of Numeric Attributes*. 10th National Conference on
#   Artificial Intelligence, 123–128.
# - Kurgan, L. A. and Cios, K. J. (2004). *CAIM Discretization Algorithm*. IEEE Transactions on
#   Knowledge and Data Engineering 16(2), 145–153.
