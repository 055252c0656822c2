# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 1, effort: 0.02, trials: 12, levels: [0.01, 1.0], inputs: [2, 4]}
#     after: [auto_mpg, boston, bodyfat, servo, engine, mackey_glass]
# ---

# %% [markdown]
# # Closed form against search
#
# Granular networks before the thesis were tuned by particle swarm {cite:p}`song2013`. A search needs
# no approximation; the formula needs no search. What does the formula save, and what does it lose?
#
# With {result}`inputs` inputs, a search needed about {result}`passes` passes over the data to
# match what the formula gets from one pass of gradients. At the smallest noise we tried, the
# search's output variance was {result}`small` times the formula's. At the largest it was
# {result}`large` times in the median contest, and {result}`best` times in the best.

# %% tags=["hide-input"]
from gran.parameters import Count, Counts, Names, Positive, Positives, Seed
from gran.report import charts, page, style
from gran.studies.thesis import design, search
from gran.studies.thesis.fits import fit_networks
from gran.text import listed

# %% tags=["parameters"]
# fmt: off
datasets: Names = ["auto_mpg", "boston", "bodyfat", "servo", "engine", "mackey_glass"]  # each with the thesis's settings
inputs: Counts = [2, 4, 8, 16, 32]  # sizes of the test function
levels: Positives = [0.01, 0.1, 0.3, 1.0]  # output noise, in standard deviations of the target
trials: Count = 100  # the most trials of a search, for each input
repeats: Count = 3  # searches in each case
effort: Positive = 1.0  # multiplies the most epochs
seed: Seed = 0  # seeds networks, searches and noise
# fmt: on

# %% [markdown]
# ## The contest
#
# The rival is CMA-ES, a population search, from the `cma` package. It minimises the *sampled* output
# variance, which has no first-order approximation in it. It moves in $\ln\sigma$, each trial is
# rescaled onto the budget, and it starts from σ in proportion to the inputs' spreads.
#
# One trial passes 24 noisy copies of 64 rows through the model. The search always sees the same
# noise, and could learn its quirks, so both answers are judged on 1,000 fresh copies.
#
# ## What the formula saves
#
# We use $g(x) = \sum_i \sin(w_i x_i)$, with frequencies from 1 to 10, because it exists for any
# number of inputs. The noise is small here, so the formula is as good as exact. We count the
# passes until the search first comes within 1 % of it.

# %%
growth = search.as_inputs_grow(inputs, repeats, trials, seed)

# %% tags=["remove-input"]
table = growth.groupby("inputs").agg(
    **{
        "searches that matched": ("passes", "count"),
        "passes to match": ("passes", "median"),
        "final variance / the formula's": ("ratio", "median"),
    }
)
page.table(
    "cost",
    table,
    f"Medians of {repeats} searches. The formula costs one pass of gradients.",
    {"passes to match": ",.0f"},
)

# %% [markdown]
# ## What it loses
#
# Now the one-layer networks of Part I, with ever larger budgets. We state a budget by the noise
# that it would cause: the formula's $\sqrt I$ over the target's standard deviation.

# %%
designs, missing = design.available(datasets, effort)
fits = [fit for d in designs for fit in fit_networks(d, repeats, seed, ["mlp1"])]
contests = search.on_networks(fits, levels, trials, seed)

# %% tags=["remove-input"]
page.say(*missing, box="warning")
named = contests.assign(
    data_set=contests["dataset"].map(style.name),
    noise=contests["level"].map("noise {:g}".format),
)
page.figure(
    "result",
    charts.dot_chart(
        named.assign(
            ratio=named["ratio"].clip(0.3), widest=named["widest"].clip(upper=100)
        ),
        {
            "ratio": "search's variance / formula's",
            "widest": "search's largest σ / spread",
        },
        "data_set",
        "noise",
        log=True,
        mark=1,
    ),
    contests,
    "Left of the dashed line in the first panel, the search wins. In the second panel, "
    "beyond its line, some input's noise is wider than the data. Bars are cut off at 0.3 and at 100.",
)
by_level, wins = (
    contests.groupby("level")["ratio"].median(),
    named.query("ratio < 0.9"),
)
matched = table["passes to match"].dropna()
page.results(
    inputs=matched.index[-1] if len(matched) else max(inputs),
    passes=int(round(matched.iloc[-1], -2))
    if len(matched)
    else f"over {search.DRAWS * trials * max(inputs):,}",
    small=by_level.iloc[0],
    large=by_level.iloc[-1],
    best=contests["ratio"].min(),
    wins=len(wins),
    contests=len(contests),
    first_level=f"{wins['level'].min():g}" if len(wins) else "none",
    escapes=int((wins["widest"] > 1).sum()),
    where=listed(wins["data_set"].unique()),
)

# %% [markdown]
# ## The answer
#
# The search beat the formula by more than 10 % in {result}`wins` of {result}`contests` contests
# (on {result}`where`). The lowest noise at which it did so was {result}`first_level`.
#
# In {result}`escapes` of those wins, it gave some input more noise than that input's whole spread.
# A tanh network saturates, so beyond some point further noise on one input costs nothing, and the
# entropy dumped there buys precision for all the others. Such a point is better on the stated
# problem, but it describes no sensor that anyone would fit. In the other wins, every σ stayed within
# its spread, and the search simply allowed for curvature that the formula ignores.
