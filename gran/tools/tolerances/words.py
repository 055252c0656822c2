"""Tolerances in sentences and tables: the same for a terminal, for Jupyter and for a page."""

import numpy as np
import pandas as pd

from gran.text import listed, number, percent, shown
from gran.tools.display import Parts
from gran.tools.tolerances.budget import TOGETHER, WHOSE
from gran.tools.tolerances.result import Result

MOST_VALUES_SHOWN = 6  # of a row
INPUTS_IN_A_SENTENCE = 4
BOUNDS = {"fixed": "fixed by you", "lower": "at your lower bound", "upper": "at your upper bound"}


def report(t: Result) -> Parts:
    """Any doubt; then the chosen sensors, the present ones and the tolerances, each by itself."""
    parts: Parts = [f"Warning: {warning}" for warning in t.warnings]
    parts += [*chosen(t), *worst_rows(t, "chosen"), *present(t), *worst_rows(t, "current")]
    parts += [in_short(t), tolerance_table(t), *promise(t), *budget_table(t, "allowed")]
    return [*parts, *worst_rows(t, "allowed"), *t.notes]


def chosen(t: Result) -> Parts:
    """The choice from the catalogue."""
    if t.sensors is None:
        return []
    budget, price = t.sensors.budget, _price(t.sensors.price)
    verdict = f"The cheapest set of sensors that passes costs {price}."
    if t.current and t.current.meets and {*t.current.exact} <= {*budget.exact}:
        verdict = "Keep your present sensors, which pass. " + verdict
    if not budget.meets:
        verdict = f"No set of sensors in the catalogue passes. The best there is costs {price}"
        share = percent(budget.involved.loc[budget.tightest].max())
        verdict += f", and {budget.largest} blocks it, with {share} of the variance."
    parts: Parts = [" ".join([verdict, *_standing(t, "chosen")]), *budget_table(t, "chosen")]
    for choice, price, _ in t.sensors.runners_up.itertuples(index=False):
        changes = (f"{s} for {name}" for name, s in choice.items() if s != t.sensors.choice[name])
        parts.append(f"Also passes, at {_price(price)}: the same but with {listed(changes)}.")
    return parts


def present(t: Result) -> Parts:
    """Whether the present sensors meet the goals, and which to improve."""
    if (now := t.current) is None:
        return []
    goal = "goals" if len(now.goals) > 1 else "goal"
    verdict = f"Your present sensors {'meet' if now.meets else 'do not meet'} the {goal}."
    sentences = [verdict, *_standing(t, "current")]
    if (worst := now.largest) is not None:
        share = now.involved.loc[now.tightest, worst]
        gain = percent(1 - np.sqrt(1 - 0.75 * share))
        sentences.append(
            f"The one most worth improving is {worst}"
            + ("." if t.classes else f": halving its σ would cut their noise by about {gain}.")
        )
    return [" ".join(sentences), *budget_table(t, "current")]


def in_short(t: Result) -> str:
    """The tolerances in one sentence, with the inputs that need most care first."""
    goals = listed(_goal(t, name) for name in t.goals.index)
    often = f"in {100 * t.confidence:g} % of cases"
    if not t.trusted:
        return "These rows support no tolerances. The table shows only what their poor fit allows."
    if not t.allowed.meets:
        return f"No tolerances inside your bounds keep {goals} {often}. These come nearest."
    inputs = t.inputs.sort_values("relative", kind="stable")
    needs = [
        f"{name} to ±{_sigma(row['tolerance'], row['of_reading'])}"
        for name, row in inputs.head(INPUTS_IN_A_SENTENCE).iterrows()
    ]
    if len(inputs) > INPUTS_IN_A_SENTENCE:
        needs.append("the rest as in the table")
    start = "Apart from the catalogue, to" if t.sensors else "To"
    text = f"{start} keep {goals} {often}, it is enough to know {listed(needs)}."
    text += f" Each ± holds {100 * t.confidence:g} % of an input's errors; judge a sensor by σ."
    if vague := list(inputs.index[inputs["more_rows_help"]]):
        text += f" More rows would probably loosen the tolerance of {listed(vague)}."
    return text


def tolerance_table(t: Result) -> pd.DataFrame:
    def sized(column: str) -> list[str] | list[float]:
        if not t.inputs["of_reading"].any():  # numbers stay numbers in the report's CSV file
            return t.inputs[column].tolist()
        return list(map(_sigma, t.inputs[column], t.inputs["of_reading"]))

    table = pd.DataFrame({"input": map(shown, t.inputs.index), "σ": sized("sigma")})
    table["± tolerance"] = sized("tolerance")
    if "step" in t.inputs:
        table["rounding step"] = sized("step")
        table["bits"] = t.inputs["bits"].map("{:.0f}".format).replace("nan", "").to_numpy()
    if t.inputs["relative"].notna().any():
        table["σ / its own variation"] = t.inputs["relative"].to_numpy()
    if t.fit["fits"].notna().any():
        ends = zip(sized("sigma_min"), sized("sigma_max"), strict=True)
        table["σ that the log allows"] = [
            f"{shown(least)} to {shown(most)}" for least, most in ends
        ]
    if t.inputs["bound"].any():
        idle = (t.inputs["bound"] == "upper") & np.isclose(t.inputs["relative"], 1)
        table["remark"] = t.inputs["bound"].replace(BOUNDS).mask(idle, "hardly matters").to_numpy()
    return table


def promise(t: Result) -> list[str]:
    if not t.trusted:
        return []
    paragraphs = []
    for name, goal in t.goals.iterrows():
        text = f"On fresh errors, the tolerances kept {_goal(t, name)} in "
        text += f"{percent(goal['kept'], 1)} of cases{', averaged over your rows' * (t.rows > 1)}."
        text += _why_not(t, goal)
        if not t.classes:
            text += f" The errors give it a standard deviation of {number(goal['output_std'])}."
        paragraphs.append(text + _model(goal))
    if len(t.goals) > 1:
        paragraphs.append(f"All goals were met at once in {percent(t.kept, 1)} of the draws.")
    if t.kept_when_rounded is not None:
        share, which = percent(t.kept_when_rounded, 1), "tightest " * (len(t.goals) > 1)
        paragraphs.append(f"Really rounded to the steps, {share} of the rows meet the {which}goal.")
    return paragraphs


def worst_rows(t: Result, whose: str, *, with_values: bool = True) -> Parts:
    """The rows that fail most. A report is made to be sent, so it leaves their values out."""
    if t.rows == 1 or not t.trusted or not (budget := t.budgets.get(whose)):
        return []
    average, rows = budget.by_row.mean(), budget.worst_rows(t.table)
    if average - (worst := budget.worst.min()) < 0.02:
        return [f"With {WHOSE[whose]} the rows fare alike: the worst keeps {percent(worst)}."]
    rows = rows[rows.iloc[:, -1].to_numpy() < average]
    table = pd.DataFrame(
        {
            shown(rows.index.name or "row"): list(map(str, rows.index)),
            "goal met": list(map(percent, rows.iloc[:, -1])),
        }
    )
    text = f"With {WHOSE[whose]}, some rows fare worse than the average. These fail most."
    if not with_values:
        return [text, table]
    for name, values in rows.iloc[:, :-1].iloc[:, :MOST_VALUES_SHOWN].items():
        # An input may itself be called "line".
        heading = f"{shown(name)} (input)" if shown(name) in table else shown(name)
        table[heading] = list(map(_value, values))
    if t.table.shape[1] > MOST_VALUES_SHOWN:
        text += " Some inputs are not shown; worst_rows has them all, in the JSON and in Python."
    return [text, table]


def budget_table(t: Result, whose: str) -> Parts:
    """A sensitivity is for one unit of σ as shown, which for a relative error is 1 %."""
    budget, rows = t.budgets[whose], []
    sensors = t.sensors if whose == "chosen" else None
    for (output, name), (sigma, sensitivity, contribution, share) in budget.table.iterrows():
        if name in budget.exact and not (sensors and name in sensors.choice):
            continue
        row = {"output": shown(output)} if len(budget.goals) > 1 else {}
        row["input"] = shown(name)
        if name != TOGETHER:
            if sensors:
                row["sensor"] = shown(sensors.choice.get(name, "as given"))
                row["price"] = _price(sensors.prices.get(name, 0))
            row["σ"] = _sigma(sigma, of_reading := budget.noises[name].of_reading)
            row["sensitivity"] = number(sensitivity / 100**of_reading) + " per %" * of_reading
        elif t.classes:
            continue
        rows.append(row | {"contribution": number(contribution), "share": percent(share)})
    if t.classes:  # a class has no size, so only each input's part in its changes has a meaning
        parts = budget.involved.iloc[0] / (budget.involved.iloc[0].sum() or 1)
        shares = {shown(name): percent(part) for name, part in parts.items()}
        rows = [row | {"share": shares[row["input"]]} for row in rows]
    unsuited = ["sensitivity", "contribution"] * t.classes
    return [pd.DataFrame(rows).drop(columns=unsuited).fillna("")] if rows and t.trusted else []


def _goal(t: Result, name: str) -> str:
    return f"{name} the same" if t.classes else f"{name} within ±{number(t.goals['within'][name])}"


def _standing(t: Result, whose: str) -> list[str]:
    budget, sentences = t.budgets[whose], []
    subject = "That set keeps" if whose == "chosen" else "They keep"
    for name, goal in budget.goals.iterrows():
        text = f"{subject} {_goal(t, name)} in {percent(goal['kept'], 1)} of cases, "
        sentences.append(
            text + f"where you asked for {100 * t.confidence:g} %." + _why_not(t, goal)
        )
    if budget.meets and (over := list(t.inputs.index[t.inputs[whose] > t.inputs["sigma"]])):
        sentences.append(
            f"The error in {listed(over)} exceeds the tolerance below. That is a fair trade, "
            "since the set was tested as a whole, but it holds only for this set."
        )
    return sentences + [f"Assumed exact: {listed(budget.exact)}."] * bool(budget.exact)


def _why_not(t: Result, goal: pd.Series) -> str:
    """The reason, if errors fail although their share looks high enough."""
    if goal["reach"] <= goal["within"] or round(goal["kept"], 3) < t.confidence:
        return ""
    if t.fit["fits"].isna().all():
        return " That is too close for a simulation to pass them."
    return " That is for the likeliest slopes; they fail for steeper ones that the log allows."


def _model(goal: pd.Series) -> str:
    error = f"{number(goal['model_error'])} (root mean square)"
    if np.isnan(goal["model_error"]):
        return ""
    if np.isnan(goal["fits"]):
        return (
            f" On these rows, which it may have been fitted to, the model's own error is {error}."
        )
    return (
        " The promise allows for steeper slopes that the log cannot rule out. The fit's own error "
        f"on held-out rows is {error}, and R² is {number(goal['r2_test'])}."
    )


def _sigma(value: float, of_reading: bool) -> str:
    return f"{number(100 * value)} %" if of_reading else number(value)


def _price(price: float) -> str:
    return f"{price:,.2f}".removesuffix(".00")


def _value(cell: object) -> str:
    return f"{cell:.6g}" if isinstance(cell, float) else shown(cell)
