"""A table's difficulty in sentences and tables: the same for a terminal, for Jupyter and a page."""

import pandas as pd

from gran.tables.names import places
from gran.text import listed, number, percent
from gran.tools.difficulty.folds import SCORES
from gran.tools.difficulty.result import Result
from gran.tools.display import Parts

MODELS = {
    "network": "a small network",
    "logistic": "logistic regression",
    "boosting": "gradient boosting",
    "majority": "always the largest class",
}
HEADINGS = {
    "likelier": "likelier label",
    "probability": "probability of its label",
    "taken_for": "is taken for",
    "share": "share of the class",
    "alone": "balanced accuracy by itself",
    "lost": "lost if shuffled",
}
SHARES = ("probability", "share", "alone", "lost")


def report(d: Result, most: int = 5) -> Parts:
    """Lists are cut to their `most` important rows."""
    parts: Parts = [verdict(d), *(f"Warning: {warning}" for warning in d.warnings), scores(d)]
    parts += [*about_labels(d, most), *about_conflicts(d, most), *about_classes(d, most)]
    parts += [*about_columns(d, most), about_rows(d), about_size(d), *[size_table(d)] * d.swept]
    return [*parts, *about_gc(d), gc_table(d), *d.notes, advice(d)]


def verdict(d: Result) -> str:
    scored = d.measured.xs(d.leading, level="score").map(percent)
    grade = "moderately hard" if d.verdict == "moderate" else d.verdict
    text = f"Predicting {d.target} is {grade}."
    if d.too_few:
        text += " That rests on generalization complexity, as the rows are too few to measure much."
    elif d.verdict == "near chance":
        text = f"These inputs do not predict {d.target} beyond luck: the result is near chance."
    value, low, high = scored.loc[d.best_model]
    text += f" The best of three models, {MODELS[d.best_model]}, gets {value} of unseen rows right"
    text += f" (probably {low} to {high})"
    if d.subjects:
        text += f" for a new {listed(d.subjects)}"
    if d.leading != "accuracy":
        text += " on average over the classes, which is the score to go by as one class is rare"
    if d.best_model != "network":
        text += f". The network gets {scored.loc['network', 'value']}, which is "
        text += "within luck of that" if d.network_will_do else "clearly worse"
    return f"{text}. Guessing gets {scored.loc['majority', 'value']}."


def advice(d: Result) -> str:
    model = f"a network of {d.hidden_units} hidden units"
    if not d.network_will_do:
        model = f"{MODELS[d.best_model]}, which beats the network here"
    if d.action == "collect more rows" and d.rows_unused and d.more_rows_help:
        return f"The score was still rising with more rows, so give all of yours to {model}."
    why = "the score is still rising" if d.more_rows_help else "a class has too few to judge by"
    return {
        "check the column": f"Check that {listed(d.leaks)} will be known when you need the "
        "prediction. If not, run again without.",
        "check the order": "Collect rows from more periods, places or batches: what the models "
        "learn from these carries over poorly. If the order means nothing, shuffle the rows or "
        "declare them independent.",
        "check labels": f"Check the labels of the {len(d.suspects):,} suspect rows, from the top "
        "of the list: the models are often contradicted where they are surest.",
        "collect more rows": f"Collect more rows: {why}.",
        "find better inputs": f"Find better inputs: these say too little about {d.target}.",
        "go ahead": f"Go ahead with {model}.",
    }[d.action]


def scores(d: Result) -> pd.DataFrame:
    def cell(model: str, score: str) -> str:
        value, low, high = d.measured.loc[(model, score)]
        return percent(value, 1) + (f" ({100 * low:.1f} to {100 * high:.1f})" if low < high else "")

    table = {s.replace("_", " "): [cell(m, s) for m in MODELS] for s in (d.leading, *SCORES)}
    return pd.DataFrame({"model": MODELS.values(), **table})


def about_labels(d: Result, most: int) -> Parts:
    if d.too_few or d.hidden_units is None:
        return ["The models know too little to doubt any label."]
    if (rows := d.suspects).empty:
        return ["No label looks wrong."]
    text = f"Suspect labels: {len(rows):,}, of which the worst come first."
    text += f" {'Some' if d.action == 'check labels' else 'Many'} may be unusual, and not wrong."
    rows = rows.drop(columns="likelier_probability")
    rows.insert(0, "line" if rows.index.name == "line" else "row", rows.index.tolist())
    return _listing(d, text, rows.reset_index(drop=True), most, "suspects")


def about_conflicts(d: Result, most: int) -> Parts:
    if d.conflicts.empty:
        return []
    sets = d.conflicts.groupby("group")["label"]
    rows = [(places(labels.index), listed(map(str, labels.unique()))) for _, labels in sets]
    text = f"Sets of rows with identical inputs and different labels: {len(sets):,}. "
    text += "No model can get all the rows of such a set right."
    return _listing(d, text, pd.DataFrame(rows, columns=["where", "labels"]), most, "conflicts")


def about_classes(d: Result, most: int) -> Parts:
    if d.confusions.empty or d.verdict == "near chance":
        return []
    when = "" if d.leading == "accuracy" else ", when it gives a rare class its due"
    text = f"These are the best model's commonest mistakes{when}."
    return _listing(d, text, d.confusions, most, "confusions")


def about_columns(d: Result, most: int) -> Parts:
    if d.too_few or d.verdict == "near chance" or not d.columns["clear"].any():
        return ["No single column stands out from luck."]
    text = f"The strongest signal is in {listed(d.columns.query('clear').index[:3])}."
    return _listing(d, text, d.columns[["alone", "lost"]].clip(0).reset_index(), most, "columns")


def about_rows(d: Result) -> str:
    (fewer, before), (more, after) = d.curve["value"].tail(2).items()
    change = (
        f"From {fewer:,} to {more:,} training rows, the best model's {d.leading.replace('_', ' ')} "
        f"went from {percent(before, 1)} to {percent(after, 1)}"
    )
    if d.more_rows_help:
        return f"{change}, so more rows would probably help."
    if d.last_gain.high > 0.03:
        return f"{change}. That is within luck, so it is open whether more rows would help."
    return f"{change}, so more rows would probably add little."


def about_size(d: Result) -> str:
    if d.hidden_units is None:
        return "No network size is advised, as none learnt anything."
    edge = " A larger network may do better." if d.hidden_units == d.sizes.index[-1] else ""
    return (
        f"Of the networks tried, with {d.sizes.index[0]} to {d.sizes.index[-1]} hidden units, "
        f"{d.hidden_units} is the smallest size that does about as well as the best.{edge}"
    )


def size_table(d: Result) -> pd.DataFrame:
    headings = {"validation": "validation", "error": "standard error", "test": "test"}
    table = {
        h: [percent(v, 1) for v in d.sizes[SCORES[d.leading] + k]] for k, h in headings.items()
    }
    return pd.DataFrame({"hidden units": d.sizes.index, **table})


def about_gc(d: Result) -> list[str]:
    first = (
        f"Generalization complexity (GC) is {number(d.gc, 2)}: with the inputs cut into a coarse "
        "grid, that share of a row's nearest neighbours in other cells has another label."
    )
    if d.gc - d.gc_twins_kept > 0.1:
        first += " That overstates the difficulty here, since few cells hold many rows."
    second = (
        "The forecast also counts a row's twins, the other rows in its own cell, unless they are "
        f"its copies. That gives {number(d.forecast.basis, 2)}"
    )
    if (expected := d.forecast.expected) is None:
        return [first, f"{second}, but no forecast, because {d.forecast.withheld}."]
    accuracy, low, high = map(percent, expected)
    second += (
        f", which on {len(d.forecast.known)} other tables goes with a network's accuracy of about "
        f"{accuracy} ({low} to {high}). Here it is {percent(d.accuracy)}."
    )
    if d.measured.loc[("network", "accuracy"), "low"] > expected.high:
        second += " A grid misses slanted boundaries, and inputs that act only together."
    return [first, second]


def gc_table(d: Result) -> pd.DataFrame:
    both = {"this table": d.forecast.gc, "labels shuffled": d.forecast.shuffled}
    values = {whose: [f"{gc.skip:.4f}", f"{gc.keep:.4f}"] for whose, gc in both.items()}
    return pd.DataFrame({d.forecast.discretizer: ["GC", "with twins kept"], **values})


def _listing(d: Result, text: str, table: pd.DataFrame, most: int, name: str) -> Parts:
    if len(table) > most:
        flag = "--suspects FILE" if name == "suspects" else "--json"
        rest = f"{flag} gives" if d.suspects.index.name == "line" else f"the answer's `{name}` has"
        text += f" Here are {most} of the {len(table):,}; {rest} them all."
    shares = {k: [percent(p, 1) for p in table[k]] for k in table if k in SHARES}
    return [text, table.assign(**shares).head(most).map(str).rename(columns=HEADINGS)]
