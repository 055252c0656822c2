"""A catalogue of sensors: a row for each, with its input, name, price and error."""

import re
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from math import isfinite
from pathlib import Path

import pandas as pd

from gran.errors import InputError
from gran.tables.names import fold
from gran.tables.reader.columns import MISSING, MISSING_NUMBER
from gran.tables.reader.formats import read_rows
from gran.tables.reader.layout import SUMMARY
from gran.tables.reader.numerals import EITHER_WAY, choose_mark, evident_mark, to_number
from gran.tables.reader.options import Unchangeable
from gran.text import listed
from gran.tools.tolerances.sigmas import Inputs, terms_of
from gran.tools.tolerances.simulation import Noise

NUMERIC_FIELDS = ("price", "sigma", "limit", "full_scale")
FIELDS = ("input", "sensor", *NUMERIC_FIELDS)
CURRENCY = re.compile(r"[$€£¥]|\b[A-Z]{3}\b")
CODES = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY"}
HEADINGS = "input, sensor, price, and sigma or limit"
NUMERAL = re.compile(r"[.,]?\d(?:[\d.,'’\s]*\d)?(?:[eE][-+]?\d+)?")
Entry = dict[str, str]  # a row's filled cells, by field


@dataclass(frozen=True)
class Sensor:
    name: str
    price: float
    noise: Noise


def read_catalogue(
    source: str | Path | pd.DataFrame, inputs: Inputs, notes: list[str]
) -> dict[Hashable, list[Sensor]]:
    """The sensors on offer for each input."""
    remarks: list[str] = []
    rows, separator = _rows(source, remarks)
    entries = _entries(rows, inputs, remarks)
    _respell_numbers(list(entries.values()), separator)
    _check_units(list(entries.values()))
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
    if any(terms_of(entry.get("sigma"))[0] for entry in entries.values()):
        remarks.append("Read ± under sigma as a limit; a standard deviation has no sign.")
    notes += (f"The catalogue: {remark}" for remark in remarks)
    return offers


def _sensor(entry: Entry, inputs: Inputs) -> tuple[Hashable, Sensor]:
    if absent := [key for key in ("input", "sensor", "price") if key not in entry]:
        raise InputError(f"there is no {absent[0]}; each sensor needs {HEADINGS}")
    if len(given := entry.keys() & {"sigma", "limit"}) != 1:
        raise InputError("give either a sigma or a limit")
    (kind,), name = given, inputs.find("input", entry["input"])
    price, span = (to_number(entry.get(key, "0"), ".") for key in ("price", "full_scale"))
    if not 0 <= price < float("inf"):
        raise InputError(f"the price must be a number that is not negative, not {entry['price']!r}")
    if "full_scale" in entry and not 0 < span < float("inf"):
        raise InputError(f"the full_scale must be a span above 0, not {entry['full_scale']!r}")
    error = "±" + entry[kind].lstrip("±") if kind == "limit" else entry[kind]
    return name, Sensor(entry["sensor"], price, inputs.noise(kind, name, error, span))


def _rows(
    source: str | Path | pd.DataFrame, notes: list[str]
) -> tuple[dict[str, list[str]], str | None]:
    """The cells as text, by their place, and what separated them."""
    if isinstance(source, str | Path):
        try:
            rows, separator, _ = read_rows(source, "input", Unchangeable(), notes)
        except InputError as error:
            raise InputError(f"the catalogue: {error}") from None
        return {f"line {line}": cells for line, cells in rows}, separator
    frame = pd.DataFrame(source)
    if not frame.index.is_unique:  # as after joining two makers' lists
        frame = frame.reset_index(drop=True)
    cells = frame.dropna(how="all").astype("str").fillna("").itertuples()
    return {"": [*map(str, frame)]} | {f"row {label}": row for label, *row in cells}, ","


def _entries(rows: dict[str, list[str]], inputs: Inputs, notes: list[str]) -> dict[str, Entry]:
    """The rows that are sensors, each under the last header above it."""
    headings: list[str] = []
    entries, known = {}, set(map(fold, inputs.columns))
    for place, cells in rows.items():
        parts = [re.split(r"(?=[(\[%±]| in |/|$)", cell, maxsplit=1) for cell in cells]
        names = [re.sub("[ -]", "_", fold(name.strip())).replace("σ", "sigma") for name, _ in parts]
        if {"input", "sensor"} <= set(names):
            headings, units = names, {k: unit for k, (_, unit) in zip(names, parts, strict=True)}
            if twice := [key for key in FIELDS if headings.count(key) > 1]:
                raise InputError(f"the catalogue has two columns called {twice[0]!r}")
        if headings is names or not headings:
            continue
        if any(cells[len(headings) :]):
            raise InputError(f"the catalogue, {place}: there are more cells than headings")
        entry = {  # a sensor may be called "NA"
            key: cell
            for key, cell in zip(headings, cells, strict=False)
            if cell not in (MISSING | MISSING_NUMBER if key in NUMERIC_FIELDS else {""})
        }
        figures = any(re.match(r"\W*\d", entry.get(key, "")) for key in NUMERIC_FIELDS)
        is_total = [*entry] == ["price"] or any(SUMMARY.match(fold(cell)) for cell in cells)
        if fold(entry.get("input", "")) not in known and (is_total or not figures):
            notes.append(f"Skipped {place}: units, a total or a remark.")
            units |= {} if figures else entry
            continue
        for key in entry.keys() & {"sigma", "limit"}:
            entry[key] = _with_unit(entry[key], entry.get("unit", entry.get("units", units[key])))
        entries[place] = entry
    if not headings:
        raise InputError(f"the catalogue needs a header with the columns {HEADINGS}")
    return entries


def _with_unit(cell: str, unit: str) -> str:
    """A unit's ± or % belongs to a lone number. If that makes no sense, the error is refused."""
    unit = re.sub(r"^\W*in |per ?cent", lambda word: "%" * ("cent" in word[0]), unit.lower())
    unit = unit.strip("()[]/ ")
    if not NUMERAL.fullmatch(cell.strip("±+/-% ")):
        return cell
    sign = "±" if re.match(r"±|\+/?-", unit) else ""
    share = unit.lstrip("±+/- ") if re.search("[%‰]", unit) else ""
    return sign + (cell.rstrip("% ") + share if share else cell)


def _check_units(entries: list[Entry]) -> None:
    """An amount is in its input's unit. So if one input's are said to be in two, some are not."""
    first: dict[str, str] = {}
    for entry in entries:
        name, unit = entry.get("input", ""), entry.get("unit", entry.get("units", ""))
        terms = terms_of(entry.get("sigma", entry.get("limit")))[1]
        if not unit or "%" in unit or all(term["percent"] for term in terms):
            continue
        if fold(unit) != fold(other := first.setdefault(fold(name), unit)):
            raise InputError(
                f"the catalogue gives errors of {name!r} in both {other!r} and {unit!r}; "
                "convert them to the unit of the log"
            )


def _respell_numbers(entries: list[Entry], separator: str | None) -> None:
    """As Python writes them, and with no currency."""
    prices = " ".join(entry.get(key, "") for entry in entries for key in ("price", "currency"))
    if len(signs := sorted({CODES.get(sign, sign) for sign in CURRENCY.findall(prices)})) > 1:
        raise InputError(f"the catalogue has prices in more than one currency: {listed(signs)}")
    numerals = {
        key: [text for entry in entries for text in NUMERAL.findall(entry.get(key, ""))]
        for key in NUMERIC_FIELDS
    }
    evident = {mark for column in numerals.values() if (mark := evident_mark(column))}
    for key, column in numerals.items():
        mark = _decimal_mark(key, column, evident, separator)
        values = {text: f"{x:.15g}" for text in column if isfinite(x := to_number(text, mark))}
        for entry in (entry for entry in entries if key in entry):
            text = CURRENCY.sub("", entry[key]).strip() if key == "price" else entry[key]
            parts = re.split(f"({NUMERAL.pattern})", text)
            entry[key] = "".join(values.get(part, part) for part in parts)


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
