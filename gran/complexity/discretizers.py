"""Three discretisers as scikit-learn transformers: `fit` learns cuts, `transform` searches them."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from gran import checks
from gran.complexity import cuts
from gran.complexity.measure import class_numbers
from gran.errors import InputError


class _Discretizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    encode: str
    cuts_: list[np.ndarray]

    def transform(self, X: ArrayLike) -> np.ndarray:
        """Interval numbers from 0, or one bit per interval. The outer intervals are unbounded."""
        check_is_fitted(self)
        checks.choice("encode", self.encode, ("ordinal", "onehot"))
        columns = validate_data(self, X, dtype=float, reset=False).T
        codes = [np.searchsorted(edges, x) for edges, x in zip(self.cuts_, columns, strict=True)]
        if self.encode == "ordinal":
            return np.column_stack(codes)
        pairs = zip(codes, self.cuts_, strict=True)
        bits = [code[:, None] == np.arange(len(edges) + 1) for code, edges in pairs]
        return np.hstack(bits).astype(int)

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> np.ndarray:
        """The inputs' names; with one-hot coding, each followed by an interval's number."""
        names = super().get_feature_names_out(input_features)
        if self.encode == "ordinal":
            return names
        pairs = zip(names, self.cuts_, strict=True)
        return np.array([f"{n}_{k}" for n, edges in pairs for k in range(len(edges) + 1)], object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = []
        tags.target_tags.required = isinstance(self, CAIMDiscretizer)
        return tags


class CAIMDiscretizer(_Discretizer):
    """Cut each input where its intervals tell most about the class (Kurgan and Cios 2004).

    Parameters
    ----------
    encode
        "ordinal" for integer codes, or "onehot".

    Attributes
    ----------
    cuts_ : list of ndarray
        Each column's inner cuts; none for a constant column.
    """

    def __init__(self, *, encode: str = "ordinal") -> None:
        self.encode = encode

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn the cuts from rows and their class labels."""
        rows, labels = validate_data(self, X, y, dtype=float)
        if labels.dtype.kind == "f" and type_of_target(labels) == "continuous":
            raise InputError("CAIM needs class labels, but y is continuous")
        classes = class_numbers(labels, len(rows))
        self.cuts_ = [cuts.caim(x, classes) for x in rows.T]
        return self


class EqualWidthDiscretizer(_Discretizer):
    """Cut each input into intervals of one width.

    Parameters
    ----------
    n_bins
        Intervals per input.
    span
        "column" divides each input's own range. "matrix" divides the range of all inputs
        together, which is what reproduces the paper's Table 1.
    encode
        "ordinal" for integer codes, or "onehot".

    Attributes
    ----------
    cuts_ : list of ndarray
        Each column's inner cuts; none if the range is empty.
    """

    def __init__(self, n_bins: int = 3, span: str = "column", *, encode: str = "ordinal") -> None:
        self.n_bins = n_bins
        self.span = span
        self.encode = encode

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Learn the cuts; `y` is ignored."""
        checks.count("n_bins", self.n_bins)
        checks.choice("span", self.span, ("column", "matrix"))
        rows = validate_data(self, X, dtype=float)
        low, high = rows.min(axis=0), rows.max(axis=0)
        if self.span == "matrix":
            low[:], high[:] = low.min(), high.max()
        found = cuts.equal_width(low, high, self.n_bins)
        self.cuts_ = [edges[edges < top] for edges, top in zip(found, high, strict=True)]
        return self


class EqualFrequencyDiscretizer(_Discretizer):
    """Cut each input into intervals with as nearly equal numbers of rows as ties allow.

    Parameters
    ----------
    n_bins
        The most intervals per input.
    encode
        "ordinal" for integer codes, or "onehot".

    Attributes
    ----------
    cuts_ : list of ndarray
        Each column's inner cuts.
    """

    def __init__(self, n_bins: int = 3, *, encode: str = "ordinal") -> None:
        self.n_bins = n_bins
        self.encode = encode

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Learn the cuts; `y` is ignored."""
        checks.count("n_bins", self.n_bins)
        columns = validate_data(self, X, dtype=float).T
        self.cuts_ = [cuts.equal_frequency(x, self.n_bins) for x in columns]
        return self
