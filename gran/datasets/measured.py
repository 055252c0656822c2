"""The measured data sets, as tables."""

import zlib
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from gran.datasets.proben import read_proben
from gran.datasets.registry import DATA_SETS, locate
from gran.errors import InputError


@dataclass(frozen=True)
class Dataset:
    """Rows of inputs `X` and a target `y`. If `republish` is false, no file may repeat them."""

    title: str
    X: pd.DataFrame
    y: pd.Series
    units: dict[str, str] = field(default_factory=dict)
    republish: bool = True

    def label(self, column: object) -> str:
        """A column's name with its unit."""
        name = str(column)
        return f"{name} ({self.units[name]})" if name in self.units else name


def load(name: str) -> Dataset:
    """A set named in sets.yml. A PROBEN1 target is the number of the output that is on."""
    if name not in DATA_SETS:
        raise InputError(f"no data set is called {name!r}; there are {', '.join(DATA_SETS)}")
    source = DATA_SETS[name]
    path = locate(source)
    try:
        table = _read_proben1(path) if path.suffix == ".dt" else pd.read_csv(path)
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise InputError(f"{path} is corrupt or unreadable: {error}") from error
    if source.columns:
        table = table.iloc[:, : len(source.columns)].set_axis(source.columns, axis=1)
    X, y = table.iloc[:, :-1].astype(float), table.iloc[:, -1]
    return Dataset(source.title, X, y, source.units, source.republish)


def _read_proben1(path: Path) -> pd.DataFrame:
    names, *examples = (cells for _, cells in read_proben(path.read_text().splitlines()))
    return pd.DataFrame(examples, columns=names).astype(float).astype({"class": int})
