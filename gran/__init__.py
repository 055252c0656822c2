"""How precise must each input be? How hard is this problem?

The names in `__all__` are the public surface.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.2.0"

HOMES = {
    "LMRegressor": "gran.networks.lm_regressor",
    "RBFRegressor": "gran.networks.rbf",
    "SCGClassifier": "gran.networks.scg_classifier",
    "sensitivity": "gran.granularity.sensitivity",
    "allocate": "gran.granularity.allocation",
    "Allocation": "gran.granularity.allocation",
    "allocate_covariance": "gran.granularity.allocation",
    "GranularModel": "gran.granularity.model",
    "tolerances": "gran.tools.tolerances.api",
    "Tolerances": "gran.tools.tolerances.api",
    "CAIMDiscretizer": "gran.complexity.discretizers",
    "EqualWidthDiscretizer": "gran.complexity.discretizers",
    "EqualFrequencyDiscretizer": "gran.complexity.discretizers",
    "generalization_complexity": "gran.complexity.measure",
    "boolean_complexity": "gran.complexity.boolean",
    "difficulty": "gran.tools.difficulty.api",
    "Difficulty": "gran.tools.difficulty.api",
    "InputError": "gran.errors",
}

if TYPE_CHECKING:  # editors and mypy see only these, and so report a misspelt name
    from gran.complexity.boolean import boolean_complexity as boolean_complexity
    from gran.complexity.discretizers import CAIMDiscretizer as CAIMDiscretizer
    from gran.complexity.discretizers import EqualFrequencyDiscretizer as EqualFrequencyDiscretizer
    from gran.complexity.discretizers import EqualWidthDiscretizer as EqualWidthDiscretizer
    from gran.complexity.measure import generalization_complexity as generalization_complexity
    from gran.errors import InputError as InputError
    from gran.granularity.allocation import Allocation as Allocation
    from gran.granularity.allocation import allocate as allocate
    from gran.granularity.allocation import allocate_covariance as allocate_covariance
    from gran.granularity.model import GranularModel as GranularModel
    from gran.granularity.sensitivity import sensitivity as sensitivity
    from gran.networks.lm_regressor import LMRegressor as LMRegressor
    from gran.networks.rbf import RBFRegressor as RBFRegressor
    from gran.networks.scg_classifier import SCGClassifier as SCGClassifier
    from gran.tools.difficulty.api import Difficulty as Difficulty
    from gran.tools.difficulty.api import difficulty as difficulty
    from gran.tools.tolerances.api import Tolerances as Tolerances
    from gran.tools.tolerances.api import tolerances as tolerances
else:
    __all__ = list(HOMES)

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that `gran --help` does not wait for scikit-learn.
        if name not in HOMES:
            raise AttributeError(f"module 'gran' has no attribute {name!r}")
        return getattr(import_module(HOMES[name]), name)

    def __dir__() -> list[str]:
        return __all__
