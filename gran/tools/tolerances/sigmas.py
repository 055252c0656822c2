"""A σ as a data sheet gives it: 0.5, 1% of the reading, or 0.25%FS of the full scale."""

import re
from collections.abc import Hashable, Mapping
from numbers import Real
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

SIGMA = re.compile(
    r"(?:±|\+/?-)?\s*(?P<number>.*?)\s*(?P<percent>%\s*(?:of\s+)?"
    r"(?:(?P<full>f\.?s\.?|full[ -]scale|span)|reading|rdg)?)?",
    re.IGNORECASE | re.DOTALL,
)


def parts_of(text: str) -> re.Match[str]:
    match = SIGMA.fullmatch(text.strip())
    assert match  # the number may be any text
    return match


class Inputs:
    """The inputs that have noise, against which a user's names and σ are read."""

    def __init__(self, table: pd.DataFrame, varied: list[Hashable], request: Request) -> None:
        self.rows, self.request = table[varied].astype(float), request
        self.columns = {str(name): name for name in (*varied, *table)}
        self.typical = np.sqrt((self.rows**2).mean())  # turns a share of the reading into units
        self.remarks: set[str] = set()  # what reading σ has assumed so far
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
            raise InputError(f"names {column!r}, which is not a numeric input", option=option)
        return column

    def by_column(self, option: str, given: ByInput) -> dict[Hashable, Any]:
        if given is None:
            return {}
        if not isinstance(given, Mapping | pd.Series):
            raise InputError("must be a mapping from an input's name to a value", option=option)
        return {self.find(option, name): value for name, value in given.items()}

    def noise(self, option: str, name: Hashable, sigma: object, full_scale: float = 0) -> Noise:
        if isinstance(sigma, Real):
            return Noise(float(sigma), False, self.request.distribution)
        parts = parts_of(str(sigma))
        try:
            value = float(parts["number"]) / (100 if parts["percent"] else 1)
        except ValueError:
            raise InputError(
                f"for {name!r} is {sigma!r}, not like 0.5, 1% or 0.25%FS", option=option
            ) from None
        if parts["full"]:
            value *= full_scale or self._full_scale(name)
        return Noise(value, bool(parts["percent"] and not parts["full"]), self.request.distribution)

    def noises(self, option: str, given: ByInput, *, zero: bool = False) -> dict[Hashable, Noise]:
        """With `zero`, a σ may be 0."""
        found = {}
        for name, sigma in self.by_column(option, given).items():
            found[name] = noise = self.noise(option, name, sigma)
            if (noise.sigma != 0 or not zero) and (fault := checks.not_between(noise.sigma, 0)):
                raise InputError(f"for {name!r} {fault}", option=option)
        return found

    def in_units(self, noises: Mapping[Hashable, Noise]) -> pd.Series:
        """Each σ in its input's unit; NaN where there is none."""
        sigma, of_reading = self._as_given(noises)
        return sigma.mask(of_reading, sigma * self.typical)

    def as_shares(self, noises: Mapping[Hashable, Noise]) -> pd.Series:
        """Each σ as a share of the reading; NaN where there is none."""
        sigma, of_reading = self._as_given(noises)
        return sigma.where(of_reading, sigma / self.typical)

    def sizes(self, noises: Mapping[Hashable, Noise], of_reading: pd.Series) -> pd.Series:
        """Each σ in the terms in which it is sought."""
        return self.as_shares(noises).where(of_reading, self.in_units(noises))

    def _as_given(self, noises: Mapping[Hashable, Noise]) -> tuple[pd.Series, np.ndarray]:
        names = self.rows.columns
        sigma = pd.Series({name: noise.sigma for name, noise in noises.items()}, names, float)
        return sigma, names.isin([name for name, noise in noises.items() if noise.of_reading])

    def _full_scale(self, name: Hashable) -> float:
        if name in self.full_scale:
            return self.full_scale[name]
        if not (span := self.rows[name].max() - self.rows[name].min()) > 0:
            raise InputError(
                f"is needed: a σ of {name!r} is in %FS, but it has one value", option="full_scale"
            )
        self.remarks.add(
            f"The full scale of {name} is taken to be its range in the rows, {span:g}. If the "
            f"sensor's is wider, its error is too: give {self.request.spell('full_scale')}."
        )
        return float(span)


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
    guesses = [Noise(0.03 * size[n], bool(of_reading[n]), request.distribution) for n in names]
    lower, upper = least.to_numpy(), most.fillna(np.inf).to_numpy()
    if request.epsilon is not None:  # an impossible budget is refused before any training
        allocate(np.ones(len(names)), request.epsilon, lower=lower, upper=upper)
    return Unknowns(list(map(str, names)), guesses, lower, upper)
