# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {refits: 1}
# ---

# %% [markdown]
# # Tolerances for a table
#
# How precise must each input be? This page answers for one table, by the method of Akhoundi (2014).
# To get it for a file of your own, run `gran allocate FILE --target COLUMN --report FOLDER`; the
# [manual](../../book/manual/own-data.md) has the options.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd

from gran.advice import intake, tolerances, wording
from gran.parameters import (
    Count,
    Distribution,
    Positive,
    Reading,
    Seed,
    Share,
    Sigmas,
)
from gran.report import charts, page, style

# %% tags=["parameters"]
file: str | None = None  # the table; None is Auto MPG
target: str = "mpg"  # the column to predict
reading: Reading = {}  # how to read the file, such as {"ignore": ["id"]}
within: Positive | None = None  # how far noise may move the prediction
epsilon: float | None = None  # instead, the total uncertainty Σ ln σ
confidence: Share = 0.95  # how often it must stay within
distribution: Distribution = "normal"  # of the noise
lower: Sigmas = {}  # the least σ, by input
upper: Sigmas = {}  # the most σ, by input
fixed: Sigmas = {}  # given σ, by input
current: Sigmas = {}  # the σ of your present sensors, by input
cap: bool = True  # whether σ is at most the input's own spread
refits: Count = 4  # further fits, for the range of σ
seed: Seed = 0  # seeds splits, starts and noise

# %% [markdown]
# ## The answer
#
# A small network is fitted to the table, and its slopes decide how the tolerance is shared. All σ
# are then scaled until simulated noise moves the prediction no further than you allow. That promise
# is tested on fresh noise.

# %%
table = intake.read(file, target, "regression", reading)
request = tolerances.Request(
    within=within,
    epsilon=epsilon,
    confidence=confidence,
    distribution=distribution,
    lower=lower,
    upper=upper,
    fixed=fixed,
    current=current,
    cap=cap,
    refits=refits,
    seed=seed,
)
answer = tolerances.advise(table, request)

# %% tags=["hide-input"]
subject = "your table" if file else "the Auto MPG data"
page.say(f"These tolerances are for predicting {answer.target} in {subject}.")
page.say(*answer.warnings, box="warning")
page.table(
    "tolerances",
    wording.tolerance_table(answer),
    "In each input's own unit. The tolerance is the central interval of the "
    "input's noise, "
    "at the same confidence as the promise.",
)
page.say(*wording.promise(answer), *wording.sensors(answer))
page.say(*answer.notes, box="note")

# %% [markdown]
# ## Which inputs need care
#
# Raw σ mostly reflects units. Divided by each input's spread, it shows where precision matters.

# %% tags=["hide-input"]
tightest = answer.inputs.nsmallest(40, "relative")
per_sigma = tightest["relative"] / tightest["sigma"]
ends = tightest[["sigma_min", "sigma", "sigma_max"]].mul(per_sigma, axis=0)
long = ends.stack().rename_axis(["input", "end"]).rename("relative").reset_index()
label = "σ / the input's standard deviation"
page.figure(
    "relative",
    charts.dot_chart(long, {"relative": label}, "input", log=True),
    answer.inputs,
    "The tightest inputs first (at most 40). Bars span the refits: "
    "a long one means that the data does not pin this tolerance down.",
)

# %% [markdown]
# ## The promise is an average
#
# Where the model is steep, the same noise moves it further.

# %% tags=["hide-input"]
figure, (axes,) = style.panels(
    "For each row, how often the promise was kept, worst first", 1, 1, 2.8
)
worst_first = 100 * np.sort(answer.kept)
axes.plot(np.linspace(0, 100, len(worst_first)), worst_first, color=style.INK)
axes.axhline(
    100 * confidence,
    color=style.ORANGE,
    linestyle="--",
    label="promised on average",
)
axes.set(xlabel="rows, worst first (%)", ylabel="draws within the goal (%)")
axes.legend()
page.figure(
    "rows",
    figure,
    pd.DataFrame({"share_within": answer.kept}),
    "For each row, the share of fresh draws that stayed within the goal. "
    "If the rows at the far left matter to you, ask for a tighter goal.",
)

# %% [markdown]
# The tolerances describe the fitted model, under independent errors. They do not include the
# model's own error, and they say nothing about cause and effect.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
