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
diabetes = load("diabetes1")
glucose, classes = diabetes.X[["x2"]], diabetes.y
rules = {
    "equal width": gran.EqualWidthDiscretizer(n_bins),
    "equal frequency": gran.EqualFrequencyDiscretizer(n_bins),
    "CAIM": gran.CAIMDiscretizer(),
}
cuts = {name: rule.fit(glucose, classes).cuts_[0] for name, rule in rules.items()}
candidates, scores, _ = next(
    caim_rounds(glucose["x2"].to_numpy(), classes.to_numpy() - 1)
)

# %% tags=["hide-input"]
figure, panels = style.panels(
    "Histograms of one input by class, with each discretiser's cuts and CAIM's "
    "score curve",
    4,
    1,
    6,
    sharex=True,
)
diagnosis = {1: "with diabetes", 2: "without"}
bins = np.histogram_bin_edges(glucose["x2"], 40)
for axes, (name, edges) in zip(panels, cuts.items(), strict=False):
    for label, colour in ((1, style.SKY), (2, style.ORANGE)):
        values = glucose["x2"][classes == label]
        axes.hist(values, bins, color=colour, alpha=0.65, label=diagnosis[label])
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
    "Black lines are cuts. Only CAIM's depend on the classes; the bottom panel "
    "shows the score that it climbs.",
)
page.table(
    "intervals",
    pd.DataFrame(
        [
            (
                name,
                ", ".join(f"{cut:.3f}" for cut in cuts[name]) or "none",
                ", ".join(map(str, np.bincount(rule.transform(glucose)[:, 0]))),
            )
            for name, rule in rules.items()
        ],
        columns=["rule", "cuts", "rows in each interval"],
    ),
    "The cuts, and how they share out the rows.",
)
worst = scores.min() / scores.max()
if worst > 0.5:
    page.say(
        f"Even the worst cut earns {percent(worst)} of the best score, because "
        "any interval gets credit for its commoner class. So CAIM's choice rests "
        "on small differences, and other patients might move its cut."
    )
else:
    page.say(
        f"The score has a clear peak: the worst cut earns {percent(worst)} of "
        "the best."
    )
fullest = {
    name: np.bincount(rule.transform(glucose)[:, 0]).max() / len(glucose)
    for name, rule in rules.items()
}
page.results(
    percent,
    fullest_interval_equal_width=fullest["equal width"],
    fullest_interval_equal_frequency=fullest["equal frequency"],
    fullest_interval_caim=fullest["CAIM"],
)

# %% [markdown]
# Since the score is a mean over intervals, a further cut seldom pays. With two classes CAIM in
# effect turns each input into one yes or no. That keeps rows short, but it makes many of them
# identical, which [will matter](trust.py). We can now turn any table into bits, and [the next
# chapter](problems.py) does so for the paper's problems.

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
