# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
# ---

# %% [markdown]
# # How hard is this problem?
#
# Suppose that you have a table of examples, each with a class label, and want a neural network to
# predict the labels of new ones. How well will it do, and how large should it be? (In Part II, a
# network has one hidden layer, and its *size* is the number of units there.) Theory offers bounds
# that are hard to use, so most people train many sizes and keep the best.
#
# Part II reruns a paper (Gómez, Franco, Jerez and Subirats) that asks whether one number, computed
# from the data before any training, could answer both questions. That number is the *generalization
# complexity*, or GC. You need nothing from Part I.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap
from scipy.spatial import KDTree

import gran
from gran.parameters import Draws, Seed
from gran.report import page, style
from gran.studies.seeds import stream
from gran.text import percent

# %% tags=["parameters"]
rows: Draws = 400  # points in each pattern
seed: Seed = 0  # seeds them

# %% [markdown]
# ## Bordering examples
#
# A classifier *generalises*, which means that it labels new inputs correctly, by assuming that
# similar inputs have the same class. The assumption fails at *bordering examples*: pairs that lie
# close together and have opposite labels. Each such pair pins the boundary between the classes to a
# narrow gap. A few of them can be met by one smooth curve. Many of them call for a winding one,
# which takes more units to draw and more data to find.
#
# ## Generalization complexity (GC)
#
# GC measures how common such pairs are. For each example, look at its nearest neighbours, and take
# the share of them that have the other label. Then average over the $M$ examples:
#
# $$ \mathrm{GC} = \frac1M \sum_{m=1}^{M} \frac{\text{opposed neighbours of } m}{\text{all neighbours of } m} . $$
#
# Let us work it out for a grid of 6 × 6 cells, whose left half has one label and whose right half
# has the other. A cell's neighbours are those that share a side with it. Only the 12 cells along
# the middle have an opposed neighbour. For 8 of them that is one in four, and for the 4 at the top
# and bottom it is one in three. So GC is $(8/4 + 4/3)/36 = 0.093$. On a chessboard every neighbour
# is opposed, and GC is 1.
#
# Our package, `gran`, finds neighbours by counting the inputs in which two rows differ. So we
# describe each cell by answers to yes-or-no questions, such as "is it right of column 2?". Cells
# that share a side then differ in exactly one answer.

# %%
row, column = np.divmod(np.arange(36), 6)
answers = np.column_stack([at > k for at in (row, column) for k in range(5)])
grids = {
    "halves": column > 2,
    "a frame": np.maximum(abs(row - 2.5), abs(column - 2.5)) == 1.5,
    "a chessboard": (row + column) % 2 == 1,
}
gc = {
    name: gran.generalization_complexity(answers, labels)
    for name, labels in grids.items()
}

# %% tags=["hide-input"]
alt = "Three labellings of a grid, with lines between cells of opposite label"
figure, panels = style.panels(alt, 1, 3, 2.6)
for axes, (name, labels) in zip(panels, grids.items(), strict=True):
    cells = labels.reshape(6, 6)
    colours = ListedColormap([style.SKY, style.ORANGE])
    axes.pcolormesh(cells, cmap=colours, edgecolors="white")
    r, c = np.nonzero(np.diff(cells, axis=1))
    axes.vlines(c + 1, r, r + 1, style.INK, linewidth=2)
    r, c = np.nonzero(np.diff(cells, axis=0))
    axes.hlines(r + 1, c, c + 1, style.INK, linewidth=2)
    axes.set(title=f"{name}: GC = {gc[name]:.3f}", aspect="equal", ylim=(6, 0))
    axes.axis("off")
patterns = pd.DataFrame(grids).astype(int)
page.figure(
    "grid",
    figure,
    patterns.assign(row=row, column=column),
    "The colour is the label, and each black line separates a bordering pair.",
    play={"figure": "borders", "patterns": patterns.to_dict("list")},
)

# %% [markdown]
# Flipping one cell in the middle of a half makes four new bordering pairs, where the whole straight
# boundary has only six. So GC rises with noise in the labels as well as with a winding boundary,
# and cannot tell the two apart. That will matter when we ask it for a network's size.
#
# ## The same on scattered points
#
# Real examples do not sit on a grid, but each still has a nearest neighbour.

# %%
X = stream(seed, "patterns").uniform(-1, 1, (rows, 2))
nearest = KDTree(X).query(X, 2)[1][:, 1]  # the first is the point itself
patterns = {
    "a line": X.sum(axis=1) > 0,
    "a ring": abs(np.hypot(*X.T) - 0.65) < 0.25,
    "a chessboard": np.floor(3 * X).sum(axis=1) % 2 == 0,
}
bordering = {name: y != y[nearest] for name, y in patterns.items()}

# %% tags=["hide-input"]
alt = "Three patterns, with lines between nearest neighbours of opposite class"
figure, panels = style.panels(alt, 1, 3, 2.8)
for axes, (name, y) in zip(panels, patterns.items(), strict=True):
    axes.scatter(*X.T, 9, np.where(y, style.ORANGE, style.SKY), lw=0)
    strokes = np.stack([X, X[nearest]], axis=1)[bordering[name]]
    axes.add_collection(LineCollection(strokes, color=style.INK))
    axes.set_title(f"{name}: {percent(bordering[name].mean())}")
    axes.set(xlabel="x1", xticks=[], yticks=[], aspect="equal")
panels[0].set_ylabel("x2")
points = pd.DataFrame(
    np.hstack([X, X[nearest]]), columns=["x1", "x2", "near_x1", "near_x2"]
)
page.figure(
    "borders",
    figure,
    pd.concat(
        points.assign(pattern=name, opposed=bordering[name], **{"class": y})
        for name, y in patterns.items()
    ),
    "Black strokes join nearest neighbours whose labels differ. Each title "
    "gives the share of such points.",
)
line, ring, chessboard = (pairs.mean() for pairs in bordering.values())
page.finding(
    f"The line leaves {percent(line)} of the points bordering, and the "
    "chessboard, whose boundary is much longer, leaves more: "
    f"{percent(chessboard)}.",
    holds=chessboard > line,
)
page.results(
    percent,
    bordering_on_line=(line, "Share of bordering points, line"),
    bordering_on_ring=(ring, "Share of bordering points, ring"),
    bordering_on_chessboard=(chessboard, "Share of bordering points, chessboard"),
)

# %% [markdown]
# That share is GC again. It is near 1/2 when two equally common labels are dealt at random. With
# many points to a square, the chessboard scores far below 1, so GC depends on how dense the data is
# as well as on the pattern.
#
# ## The earlier work that the paper extends
#
# We take this history from the paper, and have not read the works themselves. Franco and Cannas
# (2000) found that bordering examples play a large part in how well a network generalises. Franco
# (2006) and Franco and Anthony (2006) made that into a measure for [functions of bits](boolean.py),
# and Gómez, Franco and Jerez (2009) used it to choose sizes for such functions, with results near
# the best.
#
# The paper carries the measure over to real-valued inputs by [cutting them into
# intervals](discretisation.py). It computes GC for [20 problems](problems.py), [trains
# networks](sweep.py) of every size on each, and [plots accuracy and best size against
# GC](results.py). We repeat all that, and then ask [how well GC forecasts accuracy](trust.py), and
# [whether its link with size is real](ties.py).

# %% [markdown]
# ## Exercises
#
# **1. By hand.** A pattern has a GC of $g$. Each label is now flipped independently with the chance
# $p$. What GC do you expect? Try the grid's halves and its chessboard, with $p = 0.1$.

# %% tags=["solution"]
cell = np.divmod(np.arange(36), 6)
coded = np.column_stack([at > k for at in cell for k in range(5)])
flips = np.random.default_rng(0).random((300, 36)) < 0.1
for clean, expected in (cell[1] > 2, 0.24), (sum(cell) % 2 == 1, 0.82):
    noisy = [gran.generalization_complexity(coded, clean ^ f) for f in flips]
    assert np.isclose(np.mean(noisy), expected, atol=0.02)
page.say(
    "A pair changes between agreeing and opposed when exactly one of its labels "
    "flips, so we expect g + 2p(1 − p)(1 − 2g). The halves rise to 0.24, but "
    "the chessboard falls to 0.82: noise pulls every pattern towards 1/2."
)

# %% [markdown]
# **2. Change a parameter.** Predict what four times as many `rows` do to the scattered chessboard's
# GC, and to that of random labels. Then try it.


# %% tags=["solution"]
def chessboard_and_random(count):
    rng = np.random.default_rng(0)
    spots = rng.uniform(-1, 1, (count, 2))
    neighbour = KDTree(spots).query(spots, 2)[1][:, 1]
    both = np.floor(3 * spots).sum(axis=1) % 2, rng.integers(2, size=count)
    return np.array([np.mean(one != one[neighbour]) for one in both])


ratios = chessboard_and_random(40_000) / chessboard_and_random(10_000)
assert np.allclose(ratios, [0.5, 1], atol=0.15)
page.say(
    "Neighbours come twice as close, so the strip of bordering points along the "
    "boundary is half as wide, and GC halves. Random labels stay at 1/2. So GC "
    "at two densities can tell a boundary from noise, although one value "
    "cannot."
)

# %% [markdown]
# ## References
#
# - Franco, L. (2006). *Generalization Ability of Boolean Functions Implemented in Feedforward
#   Neural Networks*. Neurocomputing 70, 351–361.
# - Franco, L. and Anthony, M. (2006). *The Influence of Oppositely Classified Examples on the
#   Generalization Complexity of Boolean Functions*. IEEE Transactions on Neural Networks 17,
#   578–590.
# - Franco, L. and Cannas, S. A. (2000). *Generalization and Selection of Examples in Feedforward
#   Neural Networks*. Neural Computation 12(10), 2405–2426.
# - Gómez, I., Franco, L. and Jerez, J. M. (2009). *Neural Network Architecture Selection: Can
#   Function Complexity Help?* Neural Processing Letters 30, 71–87.
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
