"""What an experiment of the thesis is made of: a data set, three networks and a budget."""

from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from gran.datasets.sources import SOURCES, missing_sets
from gran.datasets.synthetic import FUNCTIONS
from gran.errors import InputError

NETWORKS = ("mlp1", "mlp2", "rbf")
SYNTHETIC = tuple(FUNCTIONS)
REAL = ("auto_mpg", "boston", "bodyfat", "servo", "engine", "mackey_glass")
NOISE_FREE = (*SYNTHETIC, "mackey_glass")


@dataclass(frozen=True)
class Design:
    dataset: str
    hidden_one: int
    hidden_two: tuple[int, ...]
    centers: int
    spread: float
    epsilon: float
    scale_inputs: bool = False
    epochs_one: int = 1000
    epochs_two: int = 100
    starts: int = 3
    rows: int = 600
    train_share: float = 0.75

    def __post_init__(self) -> None:
        if len(self.hidden_two) != 2:
            raise InputError(f"hidden_two must be two sizes, not {list(self.hidden_two)}")

    def resized(self, factor: float) -> "Design":
        """Task 3: the perceptrons' layers and the RBF network's spread, times `factor`."""
        one, *two = (max(1, round(h * factor)) for h in (self.hidden_one, *self.hidden_two))
        return replace(self, hidden_one=one, hidden_two=tuple(two), spread=self.spread * factor)

    def size(self, network: str) -> str:
        return {
            "mlp1": f"{self.hidden_one}",
            "mlp2": "-".join(map(str, self.hidden_two)),
            "rbf": f"{self.centers}, spread {self.spread:g}",
        }[network]


def published() -> pd.DataFrame:
    """The thesis's Tables 4.1 to 4.12, by data set and network."""
    path = Path(__file__).with_name("published.csv")
    return pd.read_csv(path, dtype={"table": str}, index_col=["dataset", "network"])


def as_published(dataset: str, effort: float = 1.0) -> Design:
    """The thesis's settings. An `effort` below 1 cuts the epochs, for a quick look."""
    row = published().loc[dataset]
    design = Design(
        dataset,
        hidden_one=int(row.hidden["mlp1"]),
        hidden_two=tuple(map(int, row.hidden["mlp2"].split("-"))),
        centers=int(row.hidden["rbf"]),
        spread=float(row.spread["rbf"]),
        epsilon=float(row.epsilon["rbf"]),
        scale_inputs=dataset == "engine",  # a spread of 0.3 means nothing in its raw units
        starts=2 if dataset in NOISE_FREE else 3,  # noise-free fits run long and rarely fail
    )
    one, two = (max(1, round(effort * epochs)) for epochs in (design.epochs_one, design.epochs_two))
    return replace(design, epochs_one=one, epochs_two=two)


def available(
    datasets: list[str], effort: float, among: tuple[str, ...] = REAL
) -> tuple[list[Design], list[str]]:
    """The designs of those sets that are here, and how to get the others."""
    if unknown := [name for name in datasets if name not in among]:
        raise InputError(f"datasets cannot include {unknown[0]!r}; choose from {', '.join(among)}")
    missing = missing_sets([name for name in datasets if name in SOURCES])
    designs = [as_published(name, effort) for name in datasets if name not in missing]
    if not designs:
        raise InputError(" ".join(missing.values()))
    return designs, list(missing.values())
