"""A catalogue of sensors: a row for each, with its input, name, price and error."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from math import isfinite, sqrt
from pathlib import Path
from typing import Any

import pandas as pd

from gran.errors import InputError
from gran.tables.names import fold
from gran.tables.reader.columns import MISSING, MISSING_NUMBER
from gran.tables.reader.formats import read_rows
from gran.tables.reader.numerals import EITHER_WAY, choose_mark, evident_mark, to_number
from gran.tables.reader.options import Unchangeable
from gran.text import listed
from gran.tools.tolerances.sigmas import Inputs, parts_of
from gran.tools.tolerances.simulation import Noise

NUMERIC_FIELDS = ("price", "sigma", "limit", "full_scale")
FIELDS = ("input", "sensor", *NUMERIC_FIELDS)
CURRENCY_SIGNS = "$€£¥"
HEADINGS = "input, sensor, price, and sigma or limit"


@dataclass(frozen=True)
class Sensor:
    name: str
    price: float
    noise: Noise


def read_catalogue(
    source: str | Path | pd.DataFrame, inputs: Inputs, notes: list[str]
) -> dict[Hashable, list[Sensor]]:
    """The sensors on offer for each input."""
    if isinstance(source, str | Path):
        entries = _from_file(source, notes)
    else:
        entries = _from_frame(pd.DataFrame(source))
    offers: dict[Hashable, list[Sensor]] = {}
    for place, entry in entries.items():
        try:
            name, sensor = _sensor(entry, inputs)
            if sensor.name in [other.name for other in offers.get(name, ())]:
                raise InputError(f"{name!r} has a second sensor called {sensor.name!r}")
        except InputError as error:
            fault = error.worded(lambda heading: f"the {heading}")
            raise InputError(f"the catalogue, {place}: {fault}") from None
        offers.setdefault(name, []).append(sensor)
    if not offers:
        raise InputError("the catalogue lists no sensor")
    return offers


def _sensor(entry: dict[str, Any], inputs: Inputs) -> tuple[Hashable, Sensor]:
    if absent := [key for key in ("input", "sensor", "price") if key not in entry]:
        raise InputError(f"there is no {absent[0]}; each sensor needs {HEADINGS}")
    if len(given := entry.keys() & {"sigma", "limit"}) != 1:
        raise InputError("give either a sigma or a limit")
    (kind,), name = given, inputs.find("input", entry["input"])
    price, full_scale = (
        pd.to_numeric(entry.get(key, 0), "coerce") for key in ("price", "full_scale")
    )
    noise = inputs.noise(kind, name, entry[kind], full_scale)
    for key, value in (("price", price), ("full_scale", full_scale), (kind, noise.sigma)):
        if not (isfinite(value) and value >= 0):
            raise InputError(f"the {key} must be a number that is not negative, not {entry[key]!r}")
    if "full_scale" in entry and not full_scale:
        raise InputError("the full_scale must be more than 0")
    if kind == "limit":
        noise = replace(noise, sigma=noise.sigma / sqrt(3), distribution="uniform")
    return name, Sensor(str(entry["sensor"]), float(price), noise)


def _heading(text: object) -> str:
    return fold(str(text)).replace(" ", "_").replace("-", "_")


def _headings(cells: Iterable[object]) -> list[str]:
    headings = list(map(_heading, cells))
    if twice := [key for key in FIELDS if headings.count(key) > 1]:
        raise InputError(f"the catalogue has two columns called {twice[0]!r}")
    return headings


def _filled(headings: list[str], cells: Iterable[Any]) -> dict[str, Any]:
    """The cells that hold a value. A sensor may be called "NA", though."""
    return {
        key: cell
        for key, cell in zip(headings, cells, strict=False)
        if key in FIELDS
        and not pd.isna(cell)
        and cell not in (MISSING | MISSING_NUMBER if key in NUMERIC_FIELDS else {""})
    }


def _from_frame(frame: pd.DataFrame) -> dict[str, dict[str, Any]]:
    if not frame.index.is_unique:  # as after joining two makers' lists
        frame = frame.reset_index(drop=True)
    headings = _headings(frame.columns)
    rows = frame.dropna(how="all").itertuples()
    return {f"row {label}": _filled(headings, cells) for label, *cells in rows}


def _decimal_mark(key: str, cells: list[str], evident: set[str], separator: str | None) -> str:
    """A catalogue is too short for a guess, and a price read wrongly changes the choice."""
    guesses: list[str] = []
    with suppress(InputError):
        mark = choose_mark(key, cells, evident, separator, guesses)
        if evident or not guesses:
            return mark
    raise InputError(
        f"the catalogue: the {key} {next(filter(EITHER_WAY.fullmatch, cells))!r} may have a "
        "decimal mark or a thousands separator; leave out a separator, or add a 0 to the decimals"
    )


def _from_file(path: str | Path, notes: list[str]) -> dict[str, dict[str, Any]]:
    """The filled cells of each line, with numbers respelt as Python writes them."""
    remarks: list[str] = []
    try:
        rows, separator, _ = read_rows(path, "input", Unchangeable(), remarks)
    except InputError as error:
        raise InputError(f"the catalogue: {error}") from None
    notes += (f"The catalogue: {remark}" for remark in remarks)
    tops = [i for i, row in enumerate(rows) if {"input", "sensor"} <= set(map(_heading, row.cells))]
    if not tops:
        raise InputError(f"the catalogue needs a header with the columns {HEADINGS}")
    headings = _headings(rows[tops[0]].cells)
    entries = {}
    for line, cells in rows[tops[0] + 1 :]:
        if any(cells[len(headings) :]):
            raise InputError(f"the catalogue, line {line}: there are more cells than headings")
        entries[f"line {line}"] = _filled(headings, cells)

    prices = "".join(entry.get("price", "") for entry in entries.values())
    if len(signs := [sign for sign in CURRENCY_SIGNS if sign in prices]) > 1:
        raise InputError(f"the catalogue has prices in more than one currency: {listed(signs)}")
    digits = {
        key: {
            place: parts_of(entry[key])["number"].strip(CURRENCY_SIGNS).strip()
            for place, entry in entries.items()
            if key in entry
        }
        for key in NUMERIC_FIELDS
    }
    evident = {mark for cells in digits.values() if (mark := evident_mark(list(cells.values())))}
    for key, column in digits.items():
        mark = _decimal_mark(key, list(column.values()), evident, separator)
        for place, text in column.items():
            if isfinite(value := to_number(text, mark)):
                entries[place][key] = f"{value!r}{parts_of(entries[place][key])['percent'] or ''}"
    return entries
