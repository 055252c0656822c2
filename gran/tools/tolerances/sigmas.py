"""An error as a data sheet gives it: 0.5, 1% of the reading, 0.25%FS, their sum, or a ± limit."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from gran import checks
from gran.errors import InputError
from gran.granularity.allocation import allocate
from gran.tables.names import find_column
from gran.text import listed
from gran.tools.tolerances.calibration import Unknowns
from gran.tools.tolerances.request import ByInput, Request
from gran.tools.tolerances.simulation import Noise

TERM = re.compile(
    r"(?P<number>(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)\s*(?P<percent>%\s*(of\s+)?"
    r"((?P<full>f\.?s\.?o?|full[ -]scale|span)|reading|rdg)?)?",
    re.IGNORECASE,
)


def terms_of(error: object) -> tuple[bool, list[re.Match[str]]]:
    """Whether the error is a limit, and its terms; none if it is written in another way."""
    text = re.sub(r"\+/?[-−]", "±", str(error)).strip()
    if limit := text.startswith("±"):
        text = text.lstrip("± ").replace("±", "+")
    parts = re.split(r"(?<!\d[eE])\+[+\s]*", re.sub(r"^\((.*)\)$", r"\1", text))
    terms = [term for part in parts if (term := TERM.fullmatch(part.strip()))]
    return limit, terms if len(terms) == len(parts) else []


class Inputs:
    """The inputs that have noise, against which a user's names and σ are read."""

    def __init__(self, table: pd.DataFrame, varied: list[Hashable], request: Request) -> None:
        self.rows, self.request = table[varied].astype(float), request
        self.columns = {str(name): name for name in (*varied, *table)}
        self.typical = np.sqrt((self.rows**2).mean())  # turns a share of the reading into units
        self.full_scale = self.by_column("full_scale", request.full_scale)
        for name, span in self.full_scale.items():
            if fault := checks.not_between(span, 0):
                raise InputError(f"for {name!r} {fault}", option="full_scale")

    def spread(self, of_reading: pd.Series) -> pd.Series:
        """Each standard deviation over the rows, in the terms of its σ; NaN for a constant."""
        spread = self.rows.std(ddof=0) / self.typical.where(of_reading, 1)
        return spread.where(self.rows.max() > self.rows.min())

    def find(self, option: str, name: Hashable) -> Hashable:
        if (column := self.columns[find_column(str(name), list(self.columns))]) not in self.rows:
            raise InputError(f"names {column!r}, which is exact or no real number", option=option)
        return column

    def by_column(self, option: str, given: ByInput) -> dict[Hashable, Any]:
        if given is None:
            return {}
        if not isinstance(given, Mapping | pd.Series):
            raise InputError("must be a mapping from an input's name to a value", option=option)
        return {self.find(option, name): value for name, value in given.items()}

    def noise(self, option: str, name: Hashable, error: object, full_scale: float = 0) -> Noise:
        """A limit is that of a uniform error. A sum's σ is its root mean square over the rows."""
        limit, terms = terms_of(error)
        if not terms:
            like = "0.5, 1%, 0.25%FS or ±(1% + 0.02)"
            raise InputError(f"for {name!r} is {error!r}, not like {like}", option=option)
        flat = rising = 0.0
        for term in terms:
            value = (
                float(term["number"]) / (100 if term["percent"] else 1) / (3**0.5 if limit else 1)
            )
            if term["full"]:
                flat += value * (full_scale or self._full_scale(name))
            elif term["percent"]:
                rising += value
            else:
                flat += value
        if not np.isfinite(flat + rising):
            raise InputError(f"for {name!r} is too large", option=option)
        kind = "uniform" if limit else self.request.distribution
        if flat and rising:
            sigma = float(np.sqrt(np.mean((flat + rising * self.rows[name].abs()) ** 2)))
            return Noise(sigma, kind, flat / sigma, rising / sigma)
        return Noise(rising, kind, 0, 1) if rising else Noise(flat, kind)

    def noises(self, option: str, given: ByInput, *, zero: bool = False) -> dict[Hashable, Noise]:
        """With `zero`, a σ may be 0."""
        found = {}
        for name, sigma in self.by_column(option, given).items():
            found[name] = self.noise(option, name, sigma)
            if not (found[name].sigma or zero):
                raise InputError(f"for {name!r} must be more than 0", option=option)
        return found

    def sizes(self, noises: Mapping[Hashable, Noise], of_reading: pd.Series | bool) -> pd.Series:
        """Each σ as a share where it is sought `of_reading`, else in units; NaN for none."""
        sigma = pd.Series(
            {name: noise.sigma for name, noise in noises.items()}, [*self.rows], float
        )
        shares = sigma.index.isin([name for name, noise in noises.items() if noise.of_reading])
        converted = np.where(of_reading, sigma / self.typical, sigma * self.typical)
        return sigma.where(shares == np.asarray(of_reading), converted)

    def _full_scale(self, name: Hashable) -> float:
        """Not the range in the rows, which may be any small part of the sensor's."""
        if name not in self.full_scale:
            raise InputError(f"is needed: an error of {name!r} is in %FS", option="full_scale")
        return self.full_scale[name]


def unknowns(inputs: Inputs, request: Request) -> Unknowns:
    """Each sought σ's kind and bounds."""
    names, given = inputs.rows.columns, inputs.noises("fixed", request.fixed)
    relative = [request.relative] if isinstance(request.relative, str) else request.relative
    of_reading = pd.Series(names.isin([inputs.find("relative", n) for n in relative]), names)
    for name, noise in given.items():
        of_reading[name] = noise.of_reading
    if (nothing := of_reading & (inputs.typical == 0)).any():
        raise InputError(f"{nothing.idxmax()!r} is 0, so its σ cannot be a share of the reading")
    pinned = inputs.sizes(given, of_reading)
    least = inputs.sizes(inputs.noises("lower", request.lower, zero=True), of_reading)
    most = inputs.sizes(inputs.noises("upper", request.upper), of_reading)
    if (clash := (least > most) | (least > pinned) | (pinned > most)).any():
        options = listed(map(request.spell, ("lower", "upper", "fixed")))
        raise InputError(f"{options} contradict each other for {clash.idxmax()!r}")

    spread = inputs.spread(of_reading)
    least = pinned.fillna(least).fillna(0)
    most = pinned.fillna(most)
    if request.cap and not request.gives_ranges:
        most = most.fillna(np.maximum(spread, least))  # a default yields to a wish
    size = spread.fillna(inputs.typical.mask(of_reading, 1)).replace(0, 1)
    kinds = {n: Noise(0, request.distribution, 1 - int(r), int(r)) for n, r in of_reading.items()}
    guesses = [replace(kind, sigma=0.03 * size[n]) for n, kind in (kinds | given).items()]
    lower, upper = least.to_numpy(), most.fillna(np.inf).to_numpy()
    if request.epsilon is not None:  # an impossible budget is refused before any training
        allocate(np.ones(len(names)), request.epsilon, lower=lower, upper=upper)
    return Unknowns(list(map(str, names)), guesses, lower, upper)
