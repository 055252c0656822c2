"""Tolerances in sentences and tables: the same for a terminal, for Jupyter and for a page."""

from collections.abc import Hashable, Mapping

import numpy as np
import pandas as pd

from gran.text import listed, number, percent, shown
from gran.tools.display import Parts
from gran.tools.tolerances.budget import Budget
from gran.tools.tolerances.result import Result

MOST_VALUES_SHOWN = 6  # of a row
INPUTS_IN_A_SENTENCE = 4
BOUNDS = {"fixed": "fixed by you", "lower": "at your lower bound", "upper": "at your upper bound"}


def report(t: Result) -> Parts:
    warnings: Parts = [f"Warning: {warning}" for warning in t.warnings]
    parts = [*present(t), *warnings, *chosen(t), in_short(t), tolerance_table(t), *promise(t)]
    return [*parts, *budget_table(t.allowed), *worst_rows(t), *t.notes]


def present(t: Result) -> Parts:
    """Whether the present sensors meet the goals, and which to improve."""
    if (now := t.current) is None:
        return []
    goal = "goals" if len(now.goals) > 1 else "goal"
    verdict = f"Your present sensors {'meet' if now.meets else 'do not meet'} the {goal}."
    sentences = [verdict, *_standing(t, now)]
    if (worst := now.largest) is not None:
        share = now.table.loc[(now.tightest, worst), "share"]
        sentences.append(
            f"The one most worth improving is {worst}, with {percent(share)} of the variance: "
            f"halving its σ would cut the noise in {now.tightest} by about "
            f"{percent(1 - np.sqrt(1 - 0.75 * share))}."
        )
    return [" ".join(sentences + _assumed_exact(now)), *budget_table(now)]


def chosen(t: Result) -> Parts:
    """The choice from the catalogue."""
    if t.sensors is None:
        return []
    budget, price = t.sensors.budget, _price(t.sensors.price)
    if budget.meets:
        sentences = [f"The cheapest set of sensors that passes costs {price}."]
    else:
        share = budget.table.loc[budget.tightest, "share"].max()
        sentences = [
            f"No set of sensors in the catalogue passes. The best there is costs {price}, and "
            f"{budget.largest} blocks it, with {percent(share)} of the variance."
        ]
    sentences += _standing(t, budget) + _assumed_exact(budget)
    parts: Parts = [" ".join(sentences), *budget_table(budget, t.sensors.choice)]
    for choice, price, margin in t.sensors.runners_up.itertuples(index=False):
        changes = (f"{s} for {name}" for name, s in choice.items() if s != t.sensors.choice[name])
        parts.append(
            f"Also passes, at {_price(price)}: the same but with {listed(changes)}, "
            f"{percent(margin)} inside the goal."
        )
    return parts


def in_short(t: Result) -> str:
    """The answer in one sentence, with the inputs that need most care first."""
    goals = listed(f"{name} within ±{number(w)}" for name, w in t.goals["within"].items())
    often = f"in {100 * t.confidence:g} % of cases"
    if not t.allowed.meets:
        return f"No tolerances inside your bounds keep {goals} {often}. These come nearest."
    inputs = t.inputs.sort_values("relative", kind="stable")
    needs = [
        f"{name} to ±{_sigma(row['tolerance'], row['of_reading'])}"
        for name, row in inputs.head(INPUTS_IN_A_SENTENCE).iterrows()
    ]
    if len(inputs) > INPUTS_IN_A_SENTENCE:
        needs.append("the rest as in the table")
    return f"To keep {goals} {often}, it is enough to know {listed(needs)}."


def tolerance_table(t: Result) -> pd.DataFrame:
    def sized(column: str) -> list[str] | list[float]:
        if not t.inputs["of_reading"].any():  # numbers stay numbers in the report's CSV file
            return t.inputs[column].tolist()
        return list(map(_sigma, t.inputs[column], t.inputs["of_reading"]))

    table = pd.DataFrame({"input": map(shown, t.inputs.index), "σ": sized("sigma")})
    table["± tolerance"] = sized("tolerance")
    if t.inputs["relative"].notna().any():
        table["σ / its own variation"] = t.inputs["relative"].to_numpy()
    if t.fit["fits"].notna().any():
        ends = zip(sized("sigma_min"), sized("sigma_max"), strict=True)
        table["σ by single networks"] = [f"{shown(least)} to {shown(most)}" for least, most in ends]
    if t.inputs["bound"].any():
        idle = (t.inputs["bound"] == "upper") & np.isclose(t.inputs["relative"], 1)
        table["remark"] = t.inputs["bound"].replace(BOUNDS).mask(idle, "hardly matters").to_numpy()
    return table


def promise(t: Result) -> list[str]:
    paragraphs = []
    average = ", averaged over your rows" if t.rows > 1 else ""
    for name, goal in t.goals.iterrows():
        noise = f"With these tolerances, {t.distribution} input noise moves {name} by less than"
        if goal["reach"] <= goal["within"]:
            text = (
                f"{noise} ±{number(goal['within'])} in at least {100 * t.confidence:g} % of cases"
                f"{average}. On fresh draws it did in {percent(goal['kept'], 1)}."
            )
        else:
            text = (
                f"{noise} ±{number(goal['within'])} in {percent(goal['kept'], 1)} of cases"
                f"{average}. The bounds on σ rule out a promise of {100 * t.confidence:g} %."
            )
        text += f" The noise gives it a standard deviation of {number(goal['output_std'])}."
        paragraphs.append(" ".join([text, *_model(goal)]))
    if len(t.goals) > 1:
        paragraphs.append(f"All goals were met at once in {percent(t.kept, 1)} of the draws.")
    return paragraphs


def worst_rows(t: Result) -> Parts:
    if t.rows == 1:
        return []
    kept, rows = t.allowed.by_row, t.worst_rows
    if kept.mean() - (worst := t.allowed.worst.min()) < 0.02:
        return [f"No row fares much worse than the average: the worst keeps {percent(worst)}."]
    table = pd.DataFrame(
        {
            shown(rows.index.name or "row"): list(map(str, rows.index)),
            "goal met": list(map(percent, rows.iloc[:, -1])),
        }
    )
    for name, values in rows.iloc[:, :-1].iloc[:, :MOST_VALUES_SHOWN].items():
        # An input may itself be called "line".
        heading = f"{shown(name)} (input)" if shown(name) in table else shown(name)
        table[heading] = list(map(_value, values))
    cut = " Some inputs are not shown; worst_rows has them all, in the JSON and in Python."
    return [
        "Single rows can fare worse: one in twenty keeps the promise "
        f"{percent(kept.quantile(0.05))} of the time or less. These fail most."
        + (cut if t.table.shape[1] > MOST_VALUES_SHOWN else ""),
        table,
    ]


def _model(goal: pd.Series) -> list[str]:
    if np.isnan(goal["model_error"]):
        return []
    error = f"{number(goal['model_error'])} (root mean square)"
    error += f", beside a goal of ±{number(goal['within'])}"
    if np.isnan(goal["fits"]):
        return [
            f"On these rows, which it may have been fitted to, the model's own error is {error}."
        ]
    return [
        f"The promise allows for the disagreement of {goal['fits']:.0f} fitted networks. Their own "
        f"error on held-out rows is {error}, and R² is {number(goal['r2_test'])}; that error comes "
        "on top if you predict with them."
    ]


def _standing(t: Result, budget: Budget) -> list[str]:
    sentences = []
    for name, (within, reach, kept, _) in budget.goals.iterrows():
        side = "inside" if reach <= within else "beyond"
        by = (
            f"{percent(abs(reach / within - 1))} {side}"
            if reach < 2 * within
            else f"{number(reach / within, 2)} times"
        )
        sentences.append(
            f"They hold {name} to ±{number(reach)} in {100 * t.confidence:g} % of cases, which is "
            f"{by} the goal of ±{number(within)}; {percent(kept, 1)} of fresh draws met it."
        )
    return sentences


def _assumed_exact(budget: Budget) -> list[str]:
    return [f"Assumed exact: {listed(budget.exact)}."] if budget.exact else []


def budget_table(budget: Budget, sensors: Mapping[Hashable, str] | None = None) -> Parts:
    """A sensitivity is for one unit of σ as shown, which for a relative error is 1 %."""
    rows = []
    for (output, name), (sigma, sensitivity, contribution, share) in budget.table.iterrows():
        of_reading = budget.noises[name].of_reading
        if not sigma and name not in (sensors or ()):
            continue
        row = {"output": shown(output)} if len(budget.goals) > 1 else {}
        row["input"] = shown(name)
        if sensors:
            row["sensor"] = shown(sensors.get(name, "as given"))
        row["σ"] = _sigma(sigma, of_reading)
        row["sensitivity"] = (
            f"{number(sensitivity / 100)} per %" if of_reading else number(sensitivity)
        )
        rows.append(row | {"contribution": number(contribution), "share": percent(share)})
    return [pd.DataFrame(rows)] if rows else []


def _sigma(value: float, of_reading: bool) -> str:
    return f"{number(100 * value)} %" if of_reading else number(value)


def _price(price: float) -> str:
    return f"{price:,.2f}".removesuffix(".00")


def _value(cell: object) -> str:
    return f"{cell:.6g}" if isinstance(cell, float) else shown(cell)
