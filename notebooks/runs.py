# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
# ---

# %% [markdown]
# # Runs compared
#
# This notebook compares the runs of `gran run CHAPTER --vary …`, whose numbers it holds.

# %% tags=["hide-input"]
from math import ceil
from textwrap import fill

import numpy as np
import pandas as pd

from gran.parameter_cell import as_text
from gran.report import page, style
from gran.text import escaped

# %% tags=["parameters", "hide-input", "remove-input"]
runs: list = []  # each run's parameters, results and claims, or its failure

# %% tags=["hide-input"]
done = {run["name"]: run for run in runs if "failure" not in run}
varied = list(runs[0]["parameters"])


def gather(part):
    """A row for each run that did not fail."""
    return pd.DataFrame([run[part] for run in done.values()], done, dtype=object)


def of_claims(part):
    rows = [{c["id"]: c[part] for c in run["claims"]} for run in done.values()]
    return pd.DataFrame(rows, list(done))


parameters = gather("parameters").reindex(columns=varied)
settings = parameters.map(as_text)

for run in runs:
    if "failure" in run:
        page.say(f"The run {run['name']} failed: {run['failure']}", box="warning")

# %% [markdown]
# ## The results
#
# A result is plotted against each parameter that moves it by more than rounding does.


# %% tags=["hide-input"]
def positions(parameter):
    """Numbers stand at their values, and anything else side by side."""
    values = parameters[parameter]
    if all(type(value) in (int, float) for value in values):
        return values.astype(float), None
    places, labels = settings[parameter].factorize()
    return pd.Series(places, values.index), labels


def use_log_if_wide(axes, which, values):
    if 0 < 30 * values.min() < values.max():
        style.log_axis(axes, which)


def draw(axes, parameter, y):
    """A line for each setting of the other parameters, unless there are too many."""
    x, labels = positions(parameter)
    others = settings.drop(columns=parameter)
    rest = [
        ", ".join(f"{k} = {v}" for k, v in others.loc[run].items())
        for run in x.index
    ]
    lines = y.set_axis(x).groupby(rest, sort=False)
    dash = "-" if labels is None else ""
    if lines.ngroups <= len(style.SERIES):
        for k, (setting, line) in enumerate(lines):
            axes.plot(
                line.sort_index(),
                style.MARKERS[k] + dash,
                color=style.SERIES[k],
                label=style.plain(setting, 48),
                markersize=6,
                fillstyle="none",
            )
    else:
        axes.plot(x, y, ".", color=style.GREY, label="each run")
        median = y.groupby(x).median()
        axes.plot(median, "o" + dash, color=style.INK, label="median")
    use_log_if_wide(axes, "y", y)
    if labels is None:
        axes.locator_params("x", nbins=5, integer=all(x % 1 == 0))
        use_log_if_wide(axes, "x", x)
    else:
        names = map(style.plain, labels)
        axes.set_xticks(range(len(labels)), names, rotation=30, ha="right")
        axes.margins(x=0.2)


def against(parameter, table, titles):
    """A panel for each column of the table."""
    columns = min(2, table.shape[1])
    rows = ceil(table.shape[1] / columns)
    alt = f"A panel for each quantity that changes with {parameter}"
    figure, panels = style.panels(alt, rows, columns, 0.7 + 2.2 * rows)
    for axes, name in zip(panels, table, strict=False):
        draw(axes, parameter, table[name])
        axes.set(title=fill(style.plain(titles[name], 120), 42), xlabel=parameter)
    for axes in panels[table.shape[1] :]:
        axes.set_visible(False)
    if len(varied) > 1:
        style.legend(figure, panels[0], columns=3 if len(varied) == 2 else 1)
    return figure


def moved_by(parameter, table):
    """The columns that change when only this parameter does."""
    others = [settings[name] for name in varied if name != parameter]
    groups = table.astype(float).groupby(others or np.zeros(len(table)))
    alike = np.isclose(groups.min(), groups.max(), 1e-9, 1e-14, equal_nan=True)
    return table.loc[:, ~alike.all(axis=0)].astype(float)


labels, texts = gather("labels"), gather("texts")
labels = {name: labels[name].dropna().iloc[0] for name in labels}
headings = {"run": "run"} | {f"result {k}": words for k, words in labels.items()}
numbers = gather("values").infer_objects().select_dtypes("number")
for name in numbers:
    if texts[name].str.endswith("%").any():
        numbers[name] *= 100
        labels[name] += " (%)"

for parameter in varied if done else ():
    if not (moved := moved_by(parameter, numbers)).empty:
        figure = against(parameter, moved, labels)
        caption = f"The main results that change with {escaped(parameter)}."
        page.figure(f"by-{parameter}", figure, None, caption)
if not texts.empty:
    table = texts.add_prefix("result ").rename_axis("run")
    caption = "A row for each run. The file runs.csv has all the digits."
    page.table("results", table, caption, headings=headings)

# %% [markdown]
# ## The verdicts
#
# Any claims that the chapter judges are listed here. Verdicts near a threshold also change with
# chance. To see how much, vary the seed too.

# %% tags=["hide-input"]
verdicts, statements = of_claims("verdict"), of_claims("claim")
statements = {name: statements[name].dropna().iloc[0] for name in statements}
changing = verdicts.loc[:, verdicts.nunique(dropna=False) > 1]
steady = verdicts.drop(columns=changing.columns)

if not changing.empty:
    table = changing.rename_axis("run")
    headings = {"run": "run"} | {name: statements[name] for name in changing}
    page.table("changing", table, "The verdicts that change.", headings=headings)
if not steady.empty:
    table = steady.iloc[0].rename(statements).rename_axis("claim")
    caption = "The verdicts that are the same in every run."
    page.table("steady", table.to_frame("verdict"), caption)

for parameter in varied if statements else ():
    if (moved := moved_by(parameter, of_claims("value"))).empty:
        continue
    figure = against(parameter, moved, statements)
    for axes, name in zip(figure.axes, moved, strict=False):
        for threshold in np.unique(of_claims("threshold")[name].dropna()):
            axes.axhline(threshold, color=style.RED, linestyle="--", linewidth=1)
    page.figure(
        f"claims-by-{parameter}",
        figure,
        None,
        f"The value behind each verdict, against {escaped(parameter)}. It belongs "
        "to the claim's least favourable case, and the dashed line is the claim's "
        "threshold. Each run's page has the criterion, the interval and the control.",
    )
