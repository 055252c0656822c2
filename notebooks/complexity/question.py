# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
# ---

# %% [markdown]
# # How hard is this problem?
#
# How many hidden units should a classifier have? Theory offers bounds that are too loose to use, so
# most people try many sizes and keep the best. The paper {cite:p}`gomez` asks whether one number,
# computed from the data before any training, could say how well a network will do and how large it
# should be.

# %% tags=["hide-input"]
from gran.parameters import Draws, Seed
from gran.report import page, paper_figures
from gran.studies.paper import small_cases
from gran.text import percent

# %% tags=["parameters"]
rows: Draws = 400  # points in each pattern
seed: Seed = 0  # seeds them

# %% [markdown]
# ## Bordering examples
#
# A classifier generalises by assuming that similar inputs have the same class. The assumption
# fails at *bordering examples*: close pairs with opposite labels. Each such pair pins the class
# boundary to a narrow gap. A few of them can be met by one smooth curve. Many of them call for a
# winding one, which takes more units to draw and more data to find.
#
# Here are the same points under three labellings.

# %%
points = small_cases.patterns(rows, seed)
bordering = points.groupby("pattern", sort=False)["opposed"].mean()

# %% tags=["remove-input"]
page.figure(
    "borders",
    paper_figures.borders(
        points,
        {name: f"{name}: {percent(share)}" for name, share in bordering.items()},
    ),
    points,
    "Black strokes join a point to its nearest neighbour when their labels differ. "
    "Each title gives the share of points for which that happens.",
)
page.results(line=percent(bordering.iloc[0]), board=percent(bordering.iloc[-1]))

# %% [markdown]
# The share of bordering points is {result}`line` for the line and {result}`board` for the
# chessboard. That share is, in essence, the *generalization complexity*, GC.
#
# ## What Part II does
#
# GC was defined for [Boolean functions](#ch-boolean), where "close" means a bit or two apart. The
# paper extends it to real inputs by [cutting them into intervals](#ch-discretisation). It computes GC
# for [20 problems](#ch-problems), [trains networks](#ch-sweep) of every size on each, and
# [plots accuracy and best size against GC](#ch-results).
#
# We repeat all of that, and then ask [how far the result can be trusted](#ch-trust).
