# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
# ---

# %% [markdown]
# # Discretising: turning real inputs into bits
#
# [Generalization complexity](boolean.py) (GC) compares rows bit by bit. To use it on measurements,
# the paper (Gómez and others) first cuts the range of each input into a few intervals. A rule for
# placing the cuts is a *discretiser*, and it decides which rows will count as neighbours.
#
# Each interval then becomes one bit, which is 1 if the value lies in it. With cuts at 10 and 20,
# the value 14 becomes 010 and the value 25 becomes 001. This is called *one-hot* coding. It forgets
# the order of the intervals, since any two different ones are the same two bits apart.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd

import gran
from gran.complexity.cuts import caim_rounds
from gran.datasets.measured import load
from gran.parameters import Count
from gran.report import charts, page, style
from gran.studies.paper import problems
from gran.text import percent

# %% tags=["parameters"]
n_bins: Count = 3  # intervals for equal width and equal frequency

# %% [markdown]
# ## A short survey of discretisers
#
# *Unsupervised* discretisers see only the input's values, and the user chooses the number of
# intervals. *Supervised* ones also see the labels, and try to cut where the class changes.
# Dougherty, Kohavi and Sahami (1995) compare the two kinds. The supervised method of Fayyad and
# Irani (1993) keeps making the cut that most lowers the entropy of the labels. ChiMerge (Kerber,
# 1992) starts from many small intervals, and merges neighbours whose labels a χ² test cannot tell
# apart.
#
# The paper tries one of each kind: equal width, as the simplest, and CAIM, which needs no setting.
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
# without. Where does each rule cut their plasma glucose?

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
alt = "A histogram of one input by class, over each rule's cuts and CAIM's score"
figure, (top, middle, bottom) = style.panels(
    alt, 3, 1, 4.6, sharex=True, height_ratios=[6, len(rules), 4]
)
diagnoses = {"with diabetes": style.SKY, "without": style.ORANGE}
bins = np.histogram_bin_edges(glucose, 40)
for k, (label, colour) in enumerate(diagnoses.items()):
    top.hist(glucose[classes == k], bins, color=colour, alpha=0.65, label=label)
top.set_ylabel("rows")
for k, edges in enumerate(cuts.values()):
    middle.vlines(edges, k - 0.4, k + 0.4, style.INK, linewidth=2)
charts.name_rows(middle, list(cuts))
bottom.plot(candidates, scores, color=style.INK)
bottom.plot(candidates[scores.argmax()], scores.max(), "o", color=style.INK)
bottom.set(xlabel="plasma glucose (scaled)", ylabel="CAIM's score")
style.legend(figure, top)
page.figure(
    "cuts",
    figure,
    pd.DataFrame({"cut": candidates, "score": scores}),
    "The two classes, each rule's cuts, and CAIM's score for each candidate cut.",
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
    "Only CAIM looks for the place where one class gives way to the other. But "
    f"even the worst cut earns {percent(worst)} of the best score, because any "
    "interval gets credit for its commoner class. The peak is so low and broad "
    "that other patients might well move the cut.",
    holds=worst > 0.5,
)
for name, rows in counts.items():
    key = f"fullest_interval_{name.lower().replace(' ', '_')}"
    share = rows.max() / rows.sum()
    page.results(percent, **{key: (share, f"Share in fullest interval, {name}")})

# %% [markdown]
# Since the score is a mean over intervals, a further cut seldom pays. With two classes CAIM usually
# turns each input into one yes or no, which makes many rows identical. That [will
# matter](trust.py).

# %% [markdown]
# ## Adding a discretiser
#
# Any object will do that has `fit(X, y)`, and a `transform(X)` that numbers each value's interval,
# such as scikit-learn's `KBinsDiscretizer(4, encode="ordinal")`. Enter it in one chapter's
# dictionary, like `rules` above, or in `ADDED` in `gran/studies/paper/problems.py` for all of Part
# II. It joins the comparisons, but the verdicts stay on the paper's three discretisers.

# %% [markdown]
# ## Exercises
#
# **1. By hand.** Let $x = 1, \dots, 9$. Where does CAIM cut the labels AAABBBAAA? And AAAABAAAA?

# %% tags=["solution"]
nine = np.arange(1, 10)[:, None]
for word, expected in ("AAABBBAAA", [3.5, 6.5]), ("AAAABAAAA", [4.5]):
    (made,) = gran.CAIMDiscretizer().fit(nine, list(word)).cuts_
    assert list(made) == expected
page.say(
    "Three pure intervals score 3 in both cases. In the first, the best single "
    "cut scores 2.25, so CAIM goes on, and cuts at 3.5 and 6.5. In the second, "
    "one cut at 4.5, or equally at 5.5, already scores 3.6, so it stops. A rare "
    "class in mid-range can thus go without an interval of its own."
)

# %% [markdown]
# **2. Change a cell.** Replace `glucose` by its square. Which rules then share out the rows
# differently?

# %% tags=["solution"]
level = np.linspace(0, 1, 90)[:, None]
ill = level[:, 0] > 0.6
unmoved = [
    np.array_equal(
        one.fit_transform(level, ill), one.fit_transform(level**2, ill)
    )
    for one in (
        gran.EqualWidthDiscretizer(3),
        gran.EqualFrequencyDiscretizer(3),
        gran.CAIMDiscretizer(),
    )
]
assert unmoved == [False, True, True]
page.say(
    "Only equal width does. The other two use nothing but the order of the "
    "values, which squaring keeps. So GC under equal width depends on the scale "
    "on which an input happened to be recorded."
)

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
