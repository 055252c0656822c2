"""From what a user asks for, a goal on each output or a budget ε, to the σ that meet it."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from gran.errors import InputError
from gran.text import listed, number
from gran.tools.tolerances.calibration import Shares, Unknowns, for_budget, for_goals
from gran.tools.tolerances.model import Process
from gran.tools.tolerances.request import Request
from gran.tools.tolerances.simulation import SAME_CLASS, Noise, Simulator

DEFAULT_SHARE = 0.1  # of the output's standard deviation


def share(
    request: Request,
    process: Process,
    simulator: Simulator,
    sought: Unknowns,
    targets: pd.DataFrame,
    present: Sequence[Noise] | None,
    notes: list[str],
) -> Shares:
    if process.classes:
        return for_goals(simulator, sought, np.array([SAME_CLASS]))
    spreads = process.spreads(targets)
    if request.epsilon is not None:
        if len(spreads) > 1:
            raise InputError("suits one output; give each of several a goal", option="epsilon")
        return for_budget(simulator, sought, request.epsilon)
    if request.goals:
        within = _as_given(request, list(spreads))
    else:
        within = _by_default(request, simulator, sought, spreads, present, notes)
    shares = for_goals(simulator, sought, within)
    # Given sensors are worth judging even where the bounds on σ rule a goal out.
    given = present or request.sensors is not None or (sought.lower == sought.upper).all()
    if process.trusted and not given:
        _refuse_impossible(simulator, sought, shares, list(spreads))
    return shares


def _as_given(request: Request, outputs: list[str]) -> np.ndarray:
    within = request.goals
    if len(within) != len(outputs):
        raise InputError(f"needs one goal for each output: {listed(outputs)}", option="within")
    if (names := request.goal_names)[1:]:
        within = [within[names.index(name)] for name in outputs]
    return np.array(within, float)


def _refuse_impossible(
    simulator: Simulator, sought: Unknowns, shares: Shares, outputs: list[str]
) -> None:
    """A goal is impossible if the least σ miss it, and idle if the largest leave room."""
    reach = simulator.reach(sought.at(shares.sigma))
    k = int(np.argmax(reach / shares.within))
    idle = np.allclose(shares.sigma / sought.upper, 1) and reach[k] < 0.99 * shares.within[k]
    if reach[k] <= shares.within[k] and not idle:
        return
    least, most = _reach_of_bounds(simulator, sought)
    goal = f"{shares.within[k]:g}" + (f" for {outputs[k]}" if len(outputs) > 1 else "")
    if not idle and least[k] <= shares.within[k]:
        raise InputError(
            f"{goal} is impossible: under the least noise the output jumps or has no value",
            option="within",
        )
    possible = f"{number(least[k])} to {number(most[k])}"
    if idle:
        possible += "; each σ is capped at its spread unless `cap=False` (--no-cap)"
    fault = "more than errors can cause" if idle else "impossible"
    raise InputError(f"{goal} is {fault}: the bounds on σ allow {possible}", option="within")


def _by_default(
    request: Request,
    simulator: Simulator,
    sought: Unknowns,
    spreads: Mapping[str, float],
    present: Sequence[Noise] | None,
    notes: list[str],
) -> np.ndarray:
    least, most = _reach_of_bounds(simulator, sought)
    within, options = [], f"{request.spell('within')} or {request.spell('epsilon')}"
    for k, (name, spread) in enumerate(spreads.items()):
        goal, why = DEFAULT_SHARE * spread, f"a tenth of the standard deviation of {name}"
        if least[k] == most[k]:
            goal, why = least[k], "what the fixed σ cause"
        elif not spread and present:
            goal, why = simulator.reach(present)[k], "what the present sensors cause"
        elif goal <= least[k]:
            goal = min(1.25 * least[k], (least[k] + most[k]) / 2)
            why = "a little more than the lower bounds on σ cause"
        elif goal >= most[k]:
            goal = most[k] - 0.001 * (most[k] - least[k])
            why = "about the most that the bounds on σ allow"
        if not 0 < goal < np.inf:
            raise InputError(
                f"is needed: {name} does not vary over {listed(sought.labels)}", option="within"
            )
        notes.append(f"With no {options}, the goal is ±{number(goal)}: {why}.")
        within.append(goal)
    return np.array(within)


def _reach_of_bounds(simulator: Simulator, sought: Unknowns) -> tuple[np.ndarray, np.ndarray]:
    least = simulator.reach(sought.at(sought.lower))
    if np.isinf(sought.upper).any():
        return least, np.full_like(least, np.inf)
    return least, simulator.reach(sought.at(sought.upper))
