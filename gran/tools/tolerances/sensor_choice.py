"""The cheapest sensor for each input such that, together, they meet every goal by simulation.

To first order the sensors' variances add, which makes the choice a small integer programme. But a
goal is on a quantile, and how many standard deviations that is depends on the set. So the programme
only proposes sets. The simulation judges each, and corrects the programme's limits as it goes.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.linalg import block_diag
from scipy.optimize import Bounds, LinearConstraint, milp

from gran.granularity.granules import half_width
from gran.tools.tolerances.budget import Budget, draw_up
from gran.tools.tolerances.catalogue import Sensor
from gran.tools.tolerances.model import Process
from gran.tools.tolerances.simulation import Noise, Simulator

Picks = tuple[int, ...]  # for each input, the number of its sensor
RUNNERS_UP = 3
HOPELESS = 2.0  # times the variance that the last set simulated suggests is allowed
MOST_NODES = 50  # of branch and bound; a limit on time would not be repeatable


@dataclass(frozen=True, eq=False)
class SensorChoice:
    choice: dict[Hashable, str]  # the cheapest set that passes, or else the best there is
    price: float
    prices: dict[Hashable, float]  # of each of its sensors
    budget: Budget
    runners_up: pd.DataFrame  # `choice`, `price` and `margin` of the next cheapest that pass


def choose_sensors(
    process: Process,
    simulator: Simulator,
    offers: Mapping[Hashable, Sequence[Sensor]],
    present: Mapping[Hashable, Noise],
    within: np.ndarray,
) -> SensorChoice:
    """An input for which nothing is on offer keeps its `present` error, or else is exact."""
    options = [offers.get(n) or [Sensor("", 0, present.get(n, Noise(0)))] for n in process.rows]
    noises = [[sensor.noise for sensor in sensors] for sensors in options]
    prices = [[sensor.price for sensor in sensors] for sensors in options]
    sets = []
    for picks, reach in cheapest(simulator, noises, prices, within, 1 + RUNNERS_UP).items():
        picked = {n: sensors[k] for n, sensors, k in zip(process.rows, options, picks, strict=True)}
        sets.append(
            {
                "choice": {name: picked[name].name for name in picked if name in offers},
                "price": round(sum(sensor.price for sensor in picked.values()), 9),
                "margin": float(1 - np.max(reach / within)),
                "picked": picked,
            }
        )
    tried = pd.DataFrame(sets).sort_values(["price", "margin"], ascending=[True, False])
    passing = tried[tried["margin"] >= 0]
    best = passing.iloc[0] if len(passing) else tried.loc[tried["margin"].idxmax()]
    return SensorChoice(
        choice=best["choice"],
        price=float(best["price"]),
        prices={name: best["picked"][name].price for name in best["choice"]},
        budget=draw_up(process, simulator, [one.noise for one in best["picked"].values()], within),
        runners_up=passing.iloc[1 : 1 + RUNNERS_UP].drop(columns="picked").reset_index(drop=True),
    )


def cheapest(
    simulator: Simulator,
    sensors: Sequence[Sequence[Noise]],
    prices: Sequence[Sequence[float]],
    within: np.ndarray,
    count: int,
) -> dict[Picks, np.ndarray]:
    """Every set that was simulated in seeking the `count` cheapest that pass, with its reach."""
    variances, price = _variances(simulator, sensors), np.concatenate(prices, dtype=float)
    first = np.cumsum([0, *map(len, sensors)])[:-1]
    one_each = block_diag(*(np.ones(len(options)) for options in sensors))
    limits = (within / half_width("normal", simulator.confidence)) ** 2
    # With many inputs the sum of their errors is nearly normal, and few proposals mislead.
    patience = max(5, 120 // len(sensors))

    tried: dict[Picks, np.ndarray] = {}
    passing_prices: list[float] = []
    misses = 0
    while misses < patience:
        bar = sorted(passing_prices)[count - 1] if len(passing_prices) >= count else np.inf
        loads = variances / limits[:, None]
        columns = _propose(loads, price, bar, one_each, [first + picks for picks in tried])
        if columns is None or (passing_prices and loads[:, columns].sum(axis=1).max() > HOPELESS):
            break
        picks = tuple((columns - first).tolist())
        tried[picks] = reach = simulator.reach([s[k] for s, k in zip(sensors, picks, strict=True)])
        if (reach <= within).all():
            passing_prices.append(price[columns].sum())
            misses = 0
        else:
            misses += 1
        variance = variances[:, columns].sum(axis=1)
        telling = np.isfinite(reach) & (reach > 0) & (variance > 0)
        limits[telling] = variance[telling] * (within[telling] / reach[telling]) ** 2
    return tried


def _variances(simulator: Simulator, sensors: Sequence[Sequence[Noise]]) -> np.ndarray:
    """What each sensor adds to each output's variance, as (outputs, all sensors end to end)."""
    by_input: list[list[np.ndarray]] = [[] for _ in sensors]
    for k in range(max(map(len, sensors))):
        noises = [options[min(k, len(options) - 1)] for options in sensors]
        a = np.nan_to_num(simulator.slopes(noises).mean(axis=0))
        for i, options in enumerate(sensors):
            if k < len(options):
                by_input[i].append(a[:, i] * options[k].sigma ** 2)
    return np.hstack([np.transpose(columns) for columns in by_input])


def _propose(
    loads: np.ndarray, price: np.ndarray, bar: float, one_each: np.ndarray, tried: list[np.ndarray]
) -> np.ndarray | None:
    """Of the untried sets below the price `bar`, the cheapest with a load of at most 1 on every
    output, or else the one with the least load. The last unknown is that greatest load."""
    loads = np.minimum(loads, 1e6)  # the solver's tolerances are absolute
    unit = price[price > 0].min(initial=np.inf) if price.any() else 1
    rows = [
        (one_each, 0, 1, 1),
        (loads, -1, -np.inf, 0),
        (price[None] / unit, 0, -np.inf, bar / unit - 1e-4),
    ]
    if tried:
        used = np.array([np.isin(np.arange(len(price)), columns) for columns in tried], float)
        rows.append((used, 0, -np.inf, len(one_each) - 1))
    constraints = [
        LinearConstraint(np.column_stack([A, np.full(len(A), on_load)]), low, high)
        for A, on_load, low, high in rows
    ]
    whole = np.append(np.ones(len(price)), 0)
    by_price, by_load = np.append(price / unit, 0), 1 - whole
    for objective, most_load in ((by_price, 1), (by_load, np.inf)):
        found = milp(
            objective,
            constraints=constraints,
            integrality=whole,
            bounds=Bounds(0, np.where(whole, 1, most_load)),
            # A proposal need not be the very best: one that this overlooks comes up later.
            options={"mip_rel_gap": 1e-3, "node_limit": MOST_NODES},
        )
        if found.x is not None:
            return np.flatnonzero(found.x[:-1] > 0.5)
    return None
