"""How precise must each input be? How hard is this problem?

The names listed here are the public surface. Everything in the submodules is private.
"""

from importlib import import_module
from typing import Any

__version__ = "1.0.0"

_HOMES = {
    "LMRegressor": "gran.networks.lm_regressor",
    "RBFRegressor": "gran.networks.rbf",
    "SCGClassifier": "gran.networks.scg_classifier",
    "sensitivity": "gran.granularity.sensitivity",
    "allocate": "gran.granularity.allocation",
    "allocate_covariance": "gran.granularity.correlated",
    "GranularModel": "gran.granularity.model",
    "CAIMDiscretizer": "gran.complexity.discretizers",
    "EqualWidthDiscretizer": "gran.complexity.discretizers",
    "EqualFrequencyDiscretizer": "gran.complexity.discretizers",
    "generalization_complexity": "gran.complexity.measure",
    "boolean_complexity": "gran.complexity.boolean",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `gran --help` does not wait for scikit-learn.
    if name not in _HOMES:
        raise AttributeError(f"module 'gran' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
