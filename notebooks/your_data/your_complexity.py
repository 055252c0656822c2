# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
# ---

# %% [markdown]
# # The difficulty of a table
#
# How hard is this classification problem, why, and what should be done next? This page answers for
# one table. To get it for a file of your own, run
# `gran complexity FILE --target COLUMN --report FOLDER`; the
# [manual](../../book/manual/difficulty.md) has the options.

# %% tags=["hide-input"]
from gran.datasets.registry import DATA_SETS, locate
from gran.files import find
from gran.parameters import Discretizer, Reading, Seed
from gran.report import charts, page, style
from gran.tools.difficulty import file_and_json, words
from gran.tools.difficulty.folds import SCORES

# %% tags=["parameters"]
file: str | None = None  # the table; None is diabetes1
target: str = "class"  # the column of labels
reading: Reading = {}  # how to read the file, such as {"ignore": ["id"]}
discretizer: Discretizer = "caim"  # or ew3, ew5, ef3, ef5
sweep: bool = True  # whether to try nine sizes of network, rather than four
seed: Seed = 0  # seeds shuffles, folds and starts
sha256: dict[str, str] = {}  # the hash that the file must have, under "file"

# %% [markdown]
# ## The answer

# %%
table = find(file, sha256.get("file")) or locate(DATA_SETS["diabetes1"])
answer = file_and_json.from_file(
    table,
    target,
    reading=reading,
    discretizer=discretizer,
    sweep=sweep,
    seed=seed,
)

# %% tags=["hide-input"]
if not file:
    page.say(
        "Our example is diabetes1, in which eight measurements of a patient "
        "predict whether she has diabetes."
    )
page.say(words.verdict(answer), answer.advice)
page.say(*answer.warnings, box="warning")
page.say(f"The table has {answer.rows:,} rows in {answer.classes} classes.")
page.say(*answer.notes, box="note")
page.results(
    score=(answer.score, "Leading score of the best model"),
    accuracy=(answer.accuracy, "Accuracy of the network on unseen rows"),
    balanced_accuracy=(answer.balanced_accuracy, "Its balanced accuracy"),
    gc=(answer.gc, "GC by the paper's rule"),
    suspects=(len(answer.suspects), "Number of suspect labels"),
)

# %% [markdown]
# ## How well it can be predicted
#
# The rows are split into several parts, and each part is predicted by models that have learnt from the
# others. Rows that belong together, such as one patient's, stay in one part. *Accuracy* is the share of rows that they get right. For the *balanced accuracy* every
# class counts alike, both when a model decides and when it is scored, so ignoring a rare class does
# not pay. Logistic regression can draw only flat boundaries between classes, a neural network
# can bend them, and gradient boosting adds up many small decision trees, which suit thresholds,
# codes and gaps. The verdict rests on the best of the three.

# %% tags=["hide-input"]
page.table(
    "measured",
    words.scores(answer),
    "Scores on rows that the model has not seen, with 95 % intervals.",
)
page.parts(
    "mistakes",
    words.about_classes(answer, most=8),
    "The classes that are confused most.",
)

# %% [markdown]
# ## Labels to check
#
# A label is *suspect* when models that have never seen its row find another label far likelier. Rows
# go by their line in the file.

# %% tags=["hide-input"]
page.parts("worst", words.about_labels(answer, most=20), "The worst suspects.")
page.parts(
    "identical",
    words.about_conflicts(answer, most=10),
    "The first such sets in the file.",
)
page.data("suspects", answer.suspects, prefixed=False)
page.data("conflicts", answer.conflicts, prefixed=False)
page.data("confusions", answer.confusions, prefixed=False)

# %% [markdown]
# ## Which columns carry the signal
#
# We ask two things of a column: how well it predicts the label by itself, and how much the best model
# loses when its values are shuffled among the rows. Columns that act only together fail the first
# test, and columns that repeat each other fail the second.

# %% tags=["hide-input"]
page.say(words.about_columns(answer, len(answer.columns))[0])
top = 100 * answer.columns[["alone", "lost"]].head(15)
figure = charts.dot_chart(
    top.reset_index(),
    {
        "alone": "balanced accuracy by itself (%)",
        "lost": "points lost when it is shuffled",
    },
    "column",
)
guessing = answer.measured.loc["majority", "value"]
for axes, mark in zip(
    figure.axes, (guessing["balanced_accuracy"], 0), strict=True
):
    axes.axvline(100 * mark, color=style.GREY, linestyle="--", linewidth=1)
page.figure(
    "columns",
    figure,
    answer.columns,
    "The most telling columns first. Beyond 15, the rest are in the results as "
    "your_complexity-columns.csv. A useless column lies near "
    "the dashed lines, on either side of them by luck.",
    vector=True,
)

# %% [markdown]
# ## Would more rows or a larger network help?


# %% tags=["hide-input"]
def with_band(axes, middle, low, high):
    axes.fill_between(middle.index, 100 * low, 100 * high, color=style.PALE)
    axes.plot(100 * middle, "o-", color=style.INK)
    axes.set_ylabel(f"{answer.leading.replace('_', ' ')} (%)")
    axes.set_xscale("log")
    axes.set_xticks(middle.index, [f"{x:,}" for x in middle.index])
    axes.minorticks_off()


page.say(words.about_rows(answer))
figure, (axes,) = style.panels("The score by the number of rows", 1, 1, 2.6)
with_band(axes, *(answer.curve[end] for end in ("value", "low", "high")))
axes.axhline(100 * guessing[answer.leading], ls="--", lw=1, color=style.GREY)
axes.set_xlabel("rows to learn from")
page.figure(
    "curve",
    figure,
    answer.curve,
    "The best model's score as it gets more rows, with its 95 % interval. The "
    "dashed line is guessing.",
)

page.say(words.about_size(answer))
prefix = SCORES[answer.leading]
score, error = (answer.sizes[prefix + key] for key in ("validation", "error"))
figure, (axes,) = style.panels("The score by the size of the network", 1, 1, 2.6)
with_band(axes, score, score - error, score + error)
axes.set_xlabel("hidden units")
if size := answer.hidden_units:
    ring = {"color": style.ORANGE, "mfc": "none", "ms": 13, "mew": 2}
    axes.plot(size, 100 * score[size], "o", label="the choice", **ring)
    style.legend(figure, axes)
page.figure(
    "sizes",
    figure,
    answer.sizes,
    "A network's size is its number of hidden units. Sizes are compared on "
    "rows set aside for that, and the band is one standard error either way. "
    "Those rows also decide when training stops, so these scores can lie a little "
    "above the ones in the first table.",
)

# %% [markdown]
# ## Generalization complexity
#
# Gómez, Franco, Jerez and Subirats propose to judge a table with no training at all, by how often
# rows that look alike have different labels. Their measure is near 0 for an easy problem, and near
# its value for shuffled labels when there is nothing to learn. To find rows that look alike, it
# cuts each column into a few intervals. *Twins* are rows that fall in all the same ones. GC,
# by the paper's rule, looks past them, and the forecast here keeps them as neighbours.

# %% tags=["hide-input"]
page.say(*words.about_gc(answer))
page.table(
    "measures", words.gc_table(answer), "GC, and its variant with twins kept."
)
known, gc = answer.forecast.known, answer.forecast.basis
figure, (axes,) = style.panels(
    "This table's GC and accuracy among those of other tables", 1, 1, 3.4
)
axes.plot(
    known["gc"], 100 * known["accuracy"], ".", color=style.GREY, label="others"
)
if expected := answer.forecast.expected:
    ends = 100 * expected.low, 100 * expected.high
    axes.vlines(gc, *ends, color=style.SKY, lw=9, alpha=0.6, label="forecast")
value, low, high = 100 * answer.measured.loc[("network", "accuracy")]
reach = [[value - low], [high - value]]
axes.errorbar(gc, value, reach, fmt="s", color=style.INK, label="measured here")
axes.set(xlabel="GC, twins kept", ylabel="accuracy (%)")
axes.legend()
page.figure(
    "among",
    figure,
    known[["gc", "accuracy"]],
    "This table among the paper's problems and other public tables. If it lies "
    "above their cloud, it is easier than GC makes it look, and if below, harder.",
)

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
