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
# [manual](../../book/manual/tolerances.md) has the options.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd

from gran.datasets.registry import DATA_SETS, locate
from gran.files import find
from gran.parameters import (
    Count,
    Distribution,
    Positive,
    Positives,
    Reading,
    Seed,
    Share,
    Sigmas,
)
from gran.report import charts, page, style
from gran.tools.tolerances import file_and_json, words
from gran.tools.tolerances.budget import WHOSE

# %% tags=["parameters"]
file: str | None = None  # the table; None is Auto MPG
target: str | list[str] = "mpg"  # the column to predict, or several
reading: Reading = {}  # how to read the file, such as {"ignore": ["id"]}
within: Positive | Positives | None = None  # how far noise may move each
epsilon: float | None = None  # instead, the total uncertainty Σ ln σ
confidence: Share = 0.95  # how often it must stay within
distribution: Distribution = "normal"  # of the noise
lower: Sigmas = {}  # the least σ, by input
upper: Sigmas = {}  # the most σ, by input
fixed: Sigmas = {}  # given σ, by input
current: Sigmas = {}  # the σ of your present sensors, by input
cap: bool = True  # whether σ is at most the input's standard deviation
refits: Count = 4  # further splits of the rows, each with a fit of its own
seed: Seed = 0  # seeds splits, starts and noise
recorded: Sigmas = {}  # the σ of errors that are already in the table
relative: list[str] = []  # inputs whose σ is a share of the reading
full_scale: dict[str, Positive] = {}  # the spans that %FS refers to
sensors: str | None = None  # a catalogue to choose from
model: str | None = None  # your own, as file.py:name, in place of gran's fit
sha256: dict[str, str] = {}  # the hashes that the files must have, by parameter

# %% [markdown]
# ## The answer

# %%
if file is None:
    reading = {"categorical": ["origin"]} | reading
answer = file_and_json.from_file(
    find(file, sha256.get("file")) or locate(DATA_SETS["auto_mpg"]),
    target,
    within,
    model=find(model, sha256.get("model")),
    reading=reading,
    epsilon=epsilon,
    confidence=confidence,
    distribution=distribution,
    lower=lower,
    upper=upper,
    fixed=fixed,
    current=current,
    recorded=recorded,
    relative=relative,
    full_scale=full_scale,
    sensors=find(sensors, sha256.get("sensors")),
    cap=cap,
    refits=refits,
    seed=seed,
)

# %% tags=["hide-input"]
if not file:
    page.say(
        "Our example is the Auto MPG data, in which seven properties of a car "
        "predict its fuel economy in miles per gallon (mpg)."
    )
page.say(*answer.warnings, box="warning")
of_budget = "σ is the standard deviation of an input's error."
if answer.classes:
    of_budget += " Its share is its part in the changes of class."
else:
    of_budget += (
        " Its sensitivity is how far one unit of that error moves the output, and its "
        "contribution is the standard deviation that it alone gives the output. The "
        "share is its part of the output's variance."
    )
for name, whose, parts in (
    ("chosen", "chosen", words.chosen(answer)),
    ("present", "current", words.present(answer)),
):
    page.parts(name, parts, f"{WHOSE[whose].capitalize()}. {of_budget}")
    caption = f"The rows where {WHOSE[whose]} fail most."
    worst = words.worst_rows(answer, whose, with_values=False)
    page.parts(f"{name}_worst", worst, caption)
page.say(words.in_short(answer))
table = words.tolerance_table(answer)
terms = {
    "σ": "σ is the standard deviation that an input's error may have.",
    "σ / its own variation": "An input's own variation is its standard deviation "
    "over the rows; one that hardly matters is allowed that much error.",
    "σ that the log allows": "Each process that could have given the log has a σ of "
    "its own, and their range is wide where the rows leave a slope in doubt.",
    "rounding step": "An input may be rounded to multiples of its step, and the bits "
    "can number those across the rows.",
}
page.table(
    "tolerances", table, " ".join(terms[name] for name in terms if name in table)
)
page.say(*answer.notes, box="note")

# %% [markdown]
# ## The evidence
#
# Unless a model was given, a Gaussian process is fitted to the table, and gives many versions of the
# process that would all explain the rows. Their slopes decide how the tolerance is shared among the
# inputs. All tolerances are then scaled until simulated errors move the output no further than is
# allowed, even for the steeper versions. That promise is tested on fresh errors.

# %% tags=["hide-input"]
page.say(*words.promise(answer))
page.parts(
    "budget",
    words.budget_table(answer, "allowed"),
    f"Where the output's error comes from, with the tolerances. {of_budget}",
)
page.results(
    total_uncertainty=(answer.epsilon, "Total uncertainty ε = Σ ln σ"),
    share_kept=(answer.kept, "Share of draws that meet every goal"),
)
if answer.sensors:
    page.results(
        price=(answer.price, "Price of the chosen sensors"),
        passes=(answer.sensors.budget.meets, "Whether the chosen sensors pass"),
    )

# %% [markdown]
# ## Which inputs need care
#
# An input's σ mostly reflects its unit. Divided by each input's standard deviation over the rows, it shows
# where precision matters.

# %% tags=["hide-input"]
LOOKS = {
    "chosen": {"color": style.SKY, "marker": "s"},
    "current": {"color": style.ORANGE, "marker": "x"},
    "allowed": {"color": style.INK, "marker": "."},
}
tightest = answer.inputs.dropna(subset="relative").nsmallest(40, "relative")
per_sigma = tightest["relative"] / tightest["sigma"]
ends = tightest[["sigma_min", "sigma", "sigma_max"]].mul(per_sigma, axis=0)
long = ends.stack().rename_axis(["input", "end"]).rename("relative").reset_index()
label = "σ / the input's standard deviation"
if tightest.empty:
    page.say("No input varies over these rows, so there is nothing to divide by.")
else:
    figure = charts.dot_chart(long, {"relative": label}, "input")
    (axes,) = figure.axes
    axes.lines[0].set_label(WHOSE["allowed"])
    for whose, look in LOOKS.items():
        if whose in tightest:
            sigma = (tightest[whose] * per_sigma).replace(0, np.nan)
            axes.plot(sigma, range(len(sigma)), ls="", label=WHOSE[whose], **look)
    style.legend(figure, axes)
    style.log_axis(axes)
    page.figure(
        "relative",
        figure,
        answer.inputs,
        "The tightest inputs first; beyond 40, see the table above. A dot is the σ allowed, and a "
        "bar spans the σ that the log allows, if no model was given.",
        vector=True,
    )

# %% [markdown]
# ## The promise is an average
#
# Where the process is steep, the same noise moves it further.

# %% tags=["hide-input"]
figure, (axes,) = style.panels(
    "For each row, how often the promise was kept, worst first", 1, 1, 2.8
)
for whose, budget in answer.budgets.items():
    kept = 100 * np.sort(budget.by_row)
    places = np.linspace(0, 100, len(kept))
    axes.plot(places, kept, ls="", ms=3, label=WHOSE[whose], **LOOKS[whose])
axes.axhline(
    100 * confidence,
    color=style.GREY,
    linestyle="--",
    label="promised on average",
)
axes.set(xlabel="rows, worst first (%)", ylabel="draws within the goal (%)")
style.legend(figure, axes)
by_row = pd.DataFrame({k: one.by_row for k, one in answer.budgets.items()})
by_row.insert(0, "share_within", by_row.pop("allowed"))
by_row.insert(1, "line", by_row.index)
page.figure(
    "rows",
    figure,
    by_row.reset_index(drop=True),
    "For each row, the share of fresh draws that met every goal. "
    "If the rows at the far left matter to you, ask for a tighter goal.",
)
page.parts(
    "worst",
    words.worst_rows(answer, "allowed", with_values=False),
    "The rows where the tolerances fail most.",
)

# %% [markdown]
# The tolerances assume independent errors, and say nothing about cause and effect. They are shared
# by the rule of Akhoundi (2014). [gran's book](promise.py) measures how well the promise holds on
# processes that are known.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
