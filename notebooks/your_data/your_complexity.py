# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
# ---

# %% [markdown]
# # The difficulty of a table
#
# How hard is this classification problem? This page answers for one table, by the measure of Gómez,
# Franco, Jerez and Subirats. To get it for a file of your own, run
# `gran complexity FILE --target COLUMN --report FOLDER`; the
# [manual](../../book/manual/own-data.md) has the options.

# %% tags=["hide-input"]
from gran.advice import difficulty, intake, wording
from gran.parameters import Discretizer, Reading, Seed
from gran.report import charts, page, style

# %% tags=["parameters"]
file: str | None = None  # the table; None is diabetes1
target: str = "class"  # the column of labels
reading: Reading = {}  # how to read the file, such as {"ignore": ["id"]}
discretizer: Discretizer = "caim"  # or ew3, ew5, ef3, ef5
sweep: bool = True  # whether to train networks to choose a size
seed: Seed = 0  # seeds shuffles, folds and starts

# %% [markdown]
# ## The answer
#
# Numeric inputs are cut into intervals. Generalization complexity (GC) is then the share of a row's
# nearest neighbours that have another label: near 0 for an easy problem, and near its value for
# shuffled labels when there is nothing to learn. *Twins* are rows that the cuts cannot tell apart.

# %%
table = intake.read(file, target, "classification", reading)
answer = difficulty.advise(table, discretizer, seed)

# %% tags=["hide-input"]
subject = "your table" if file else "diabetes1"
page.say(f"The task is to predict {table.target.name} in {subject}.")
page.say(*wording.difficulty(answer))
page.table(
    "measures",
    wording.difficulty_table(answer),
    "GC by both rules, with its baselines.",
)
page.say(*answer.notes, box="note")
figure, (axes,) = style.panels(
    "This table's GC among those of the paper's problems", 1, 1, 3.4
)
axes.plot(
    "gc",
    "accuracy",
    "o",
    data=answer.reference,
    color=style.GREY,
    label="the paper's problems",
)
axes.axvline(
    answer.gc.keep, color=style.ORANGE, linestyle=":", label="this table"
)
if expected := answer.expected:
    axes.vlines(answer.gc.keep, expected.low, expected.high, color=style.ORANGE)
    axes.plot(answer.gc.keep, expected.accuracy, "s", color=style.ORANGE)
axes.set(xlabel="GC, twins kept", ylabel="test accuracy")
axes.legend()
page.figure(
    "among",
    figure,
    answer.reference[["source", "gc", "accuracy"]],
    "This table among the benchmark problems, with the accuracy to expect if "
    "the fit supports one.",
)

# %% [markdown]
# ## The size of the network

# %%
sizes = difficulty.try_sizes(table, seed) if sweep else None

# %% tags=["hide-input"]
page.say(wording.size(answer, sizes))
if sizes:
    page.say(*sizes.notes, box="note")
    long = sizes.table[["validation", "test"]].melt(
        var_name="rows", value_name="accuracy", ignore_index=False
    )
    page.figure(
        "sizes",
        charts.curves(
            long.reset_index(),
            ("hidden", "hidden units"),
            ("accuracy", "accuracy"),
            "rows",
        ),
        sizes.table,
        "Mean accuracy over ten folds and two seeds. Only the validation curve "
        "enters the choice.",
    )

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
