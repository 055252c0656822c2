# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
# ---

# %% [markdown]
# # The difficulty of a table
#
# How hard is this classification problem? This page answers for {result}`subject`. To get it for a
# file of your own, run `gran complexity FILE --target COLUMN --report FOLDER`; the
# [manual](#ch-own-data) has the options.

# %% tags=["hide-input"]
from gran.parameters import Discretizer, Reading, Seed
from gran.report import advice, advice_figures, charts, page
from gran.studies.advice import difficulty, intake

# %% tags=["parameters"]
# fmt: off
file: str | None = None  # the table; None is diabetes1
target: str = "class"  # the column of labels
reading: Reading = {}  # options for reading the file, such as {"ignore": ["id"]}
discretizer: Discretizer = "caim"  # or equal width or frequency, with 3 or 5 intervals
sweep: bool = True  # whether to train networks to choose a size
seed: Seed = 0  # seeds shuffles, folds and starts
# fmt: on

# %% [markdown]
# ## The answer
#
# Numeric inputs are cut into intervals. Generalization complexity (GC) is then the share of a row's
# nearest neighbours that have another label: near 0 for an easy problem, and near its value for
# shuffled labels when there is nothing to learn. *Twins* are rows that the cuts cannot tell apart.

# %%
table = intake.read(file, target, "classification", reading)
answer = difficulty.advise(table, discretizer, seed)

# %% tags=["remove-input"]
page.say(*advice.difficulty(answer))
page.table(
    "measures",
    advice.difficulty_table(answer),
    "GC by both rules, with its baselines.",
)
page.say(*answer.notes, box="note")
page.figure(
    "among",
    advice_figures.among_problems(answer),
    answer.reference[["source", "gc", "accuracy"]],
    "This table among the benchmark problems, with the accuracy to expect if the fit supports one.",
)
page.results(
    subject=f"the column {table.target.name} of "
    + ("your table" if file else "diabetes1")
)

# %% [markdown]
# ## The size of the network

# %%
sizes = difficulty.try_sizes(table, seed) if sweep else None

# %% tags=["remove-input"]
page.say(advice.size(answer, sizes))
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
        "Mean accuracy over ten folds and two seeds. Only the validation curve enters the choice.",
    )
