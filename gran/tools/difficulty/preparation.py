"""A caller's rows and labels, checked and put in the form that the classifiers need."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_any_real_numeric_dtype
from scipy.stats import norm

from gran.complexity.measure import class_numbers
from gran.errors import InputError
from gran.frames import Rows, as_table, check_same_order, default_names, has_names
from gran.tables.names import quote
from gran.tables.screening import MOST_LABELS

WILD_RANGE = 20  # times the interquartile range; for normal values it is about 5


def inputs_and_labels(X: Rows, y: Any) -> tuple[pd.DataFrame, pd.Series]:
    check_same_order(X, y)
    table = as_table(X)
    if not has_names(X):
        table.columns = default_names(table.shape[1])
    if isinstance(y, str):
        if y not in table or table.shape[1] < 2:
            raise InputError(f"X needs a column called {y!r}, and another one")
        table, y = table.drop(columns=y), table[y]
    class_numbers(y, len(table))
    labels = pd.Series(np.ravel(y), table.index, name=getattr(y, "name", None))
    if labels.nunique() > MOST_LABELS:
        raise InputError(f"y has {labels.nunique():,} different values; it should hold classes")
    numeric = {name: is_any_real_numeric_dtype(column) for name, column in table.items()}
    for name, column in table.items():
        if column.isna().any() or (numeric[name] and np.isinf(column).any()):
            raise InputError(f"{name!r} has missing or infinite values; drop or fill those rows")
        if not numeric[name] and column.nunique() > MOST_LABELS:
            raise InputError(f"{name!r} is not numeric, and has too many values for a category")
    return table.astype({name: float if numeric[name] else "category" for name in table}), labels


def by_rank_if_wild(inputs: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """A network scales each input by its range, so a few huge values would flatten the rest."""
    numbers, tamed = inputs.select_dtypes("number"), inputs.copy()
    middle = numbers.quantile(0.75) - numbers.quantile(0.25)
    wild = numbers.columns[(middle > 0) & (numbers.max() - numbers.min() > WILD_RANGE * middle)]
    if len(wild):
        tamed[wild] = norm.ppf(numbers[wild].rank() / (len(inputs) + 1))
        notes.append(
            f"A few values dwarf the rest in {quote(*map(str, wild))}, so the models saw only the "
            "values' ranks there. A model of your own will need that too, or a logarithm."
        )
    return tamed
