"""A table's inputs as a method takes them: no more rows than it can use, and all as numbers."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.impute import SimpleImputer

imputer = partial(SimpleImputer, strategy="median", keep_empty_features=True)


def rare_first(classes: np.ndarray, order: np.ndarray, each: int) -> np.ndarray:
    """That order of rows, but with `each` rows of every class in front, so a sample keeps them."""
    later = pd.Series(order).groupby(classes[order]).cumcount().to_numpy() >= each
    return order[np.argsort(later, kind="stable")]


def design_matrix(inputs: pd.DataFrame) -> pd.DataFrame:
    """For a network: the numbers, the categories as bits, and a bit for each column's gaps.

    Each column is under the name of its input. The gaps themselves are left to an `imputer`.
    """
    numbers, gaps = inputs.select_dtypes("number"), inputs.loc[:, inputs.isna().any()].isna()
    labels = inputs.drop(columns=numbers.columns).items()
    bits = [(k, pd.get_dummies(x, drop_first=x.nunique() == 2)) for k, x in labels]
    named = [block.set_axis([name] * block.shape[1], axis=1) for name, block in bits]
    return pd.concat([numbers, *named, gaps], axis=1).astype(float)


def filled(X: pd.DataFrame) -> np.ndarray:
    return imputer().fit_transform(X.to_numpy(float)) if X.size else X.to_numpy(float)


def codes(inputs: pd.DataFrame, y: np.ndarray, discretizer: Any) -> np.ndarray:
    """For GC: numbers are cut into intervals, categories stay as they are, and a gap is a code."""
    numeric, cut = inputs.select_dtypes("number"), []
    if numeric.size:
        discretizer = clone(discretizer, safe=False)  # it need not be scikit-learn's
        discretizer.fit(X := filled(numeric), y)
        cut.append(np.where(numeric.isna(), -1, discretizer.transform(X)))
    categories = [column.cat.codes for _, column in inputs.select_dtypes("category").items()]
    return np.column_stack([*cut, *categories])
