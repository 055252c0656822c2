"""What a notebook shows: ordinary Markdown and images, which read well in any Jupyter front end.

The numbers behind an exhibit ride in its output's metadata, where a build collects them.
"""

import base64
import html
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from math import isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from IPython.display import display
from matplotlib.figure import Figure
from pandas.api.types import is_any_real_numeric_dtype

from gran import checks
from gran.errors import InputError
from gran.report import style
from gran.report.claims import as_box
from gran.report.verdicts import KINDS, LATE, NOT_RUN, Verdict
from gran.text import escaped, inert, markdown_table, original_label, shown

GLUE_PREFIX = "application/papermill.record/"  # of the outputs that MyST-NB keeps but does not show
NOTHING = {"text/html": "<span></span>"}  # some editors complain of an output they cannot show
UNFIT = (
    '<p class="unfit"><em>The book’s reading does not fit this run, so the numbers must speak for '
    "themselves here.</em></p>"
)
_recordings: list[list[dict[str, Any]]] = []


def figure(
    name: str,
    drawing: Figure,
    data: pd.DataFrame | None,
    caption: str,
    *,
    vector: bool = False,
    play: Mapping[str, Any] | None = None,
) -> None:
    """A figure with the numbers behind it. The figure's label is its alt text.

    A `name` such as thesis-fig-4-2 gives it that original's number and anchor. In a `vector`
    figure the browser draws the text, so users' names are legible in any script. With `play`, the
    book swaps the picture for one of book/_static/play.js, which starts from those values.
    """
    _markdown(_caption(name, "Figure", caption, play), _rows(name, data))
    style.save(drawing, file := io.BytesIO(), "svg" if vector else "png")
    if vector:
        kind, image = "image/svg+xml", file.getvalue().decode()
    else:
        kind, image = "image/png", base64.b64encode(file.getvalue()).decode()
    alt = str(drawing.get_label())
    _show(
        {kind: image, "text/plain": alt},
        {kind: {"alt": alt, "width": 700}, "scrapbook": {"name": f"figure-{name}"}},
    )


def table(
    name: str,
    data: pd.DataFrame,
    caption: str,
    formats: Mapping[str, str] | None = None,
    *,
    headings: Mapping[str, str] | None = None,
) -> None:
    """A table. Numbers get three digits unless `formats` has a format for their column.

    `headings` picks, orders and names the columns on the page, and leaves the CSV file as it is.
    """
    data = _flat(data)
    headings = headings or {column: column for column in data.columns}
    columns = [[_cell(v, (formats or {}).get(c)) for v in data[c].tolist()] for c in headings]
    right = [is_any_real_numeric_dtype(data[column]) for column in headings]
    body = markdown_table(list(map(escaped, headings.values())), zip(*columns, strict=True), right)
    _markdown(f"{_caption(name, 'Table', caption)}\n\n{body}", _rows(name, data))


def data(name: str, rows: pd.DataFrame, *, prefixed: bool = True) -> None:
    """A CSV file that no table or figure shows whole; `prefixed` with its chapter's name."""
    record = {**(_rows(name, rows) or {}), "prefixed": prefixed}
    _show(NOTHING, {"gran": record})


def say(*paragraphs: str, box: str | None = None) -> None:
    """Plain text that depends on the run; set off as a "note" or a "warning" if `box` says so."""
    lines = [escaped(paragraph) for paragraph in paragraphs]
    if box:
        lines = [f"> **{box.capitalize()}.** {line}" for line in lines]
    if lines:
        _markdown("\n\n".join(lines))


def finding(*paragraphs: str, holds: object) -> None:
    """Plain text written for the book's own run, with the condition under which it is true."""
    text = "\n\n".join(map(escaped, paragraphs)) if holds else UNFIT
    _markdown(text, {"kind": "finding", "holds": bool(holds), "text": " ".join(paragraphs)})


def results(wording: Callable[[Any], str] = shown, /, **values: object) -> None:
    """The chapter's main numbers, which run.json keeps and a grid of runs compares.

    Each may come as a pair: the number, and what it is in words, with its unit. The book's summary
    pages quote the number as the text that `wording` makes of it.
    """
    for name, given in values.items():
        value, label = given if isinstance(given, tuple) else (given, name.replace("_", " "))
        text = wording(value)
        record = {"name": name, "value": _for_json(value), "label": label, "text": text}
        _glue(name, text, {"kind": "result", **record})


def claim(
    name: str,
    *,
    statement: str,
    where: str,
    criterion: str,
    verdict: Verdict,
    kind: str = "detail",
    first_criterion: str = "",
    first_verdict: Verdict | None = None,
) -> None:
    """A study's claim, our test of it, and the verdict. `name` starts with the study's.

    A "main" claim needs a control; the other kinds are "detail" and "erratum". If the criterion
    was changed after a result was known, give the first one too, with its verdict on this run.
    The cases of both verdicts go to claim-NAME.csv.
    """
    found = Verdict(*verdict)
    checks.choice("kind", kind, KINDS)
    if kind == "main" and not found.control and found.verdict != NOT_RUN:
        raise InputError(f"{name} is a main claim, so its verdict needs a control")
    first = Verdict(*first_verdict or (NOT_RUN if first_criterion else "", ""))
    if first_verdict and not first_criterion:
        raise InputError(f"{name} has a first verdict, so it needs its first criterion")
    if first_criterion:
        criterion = LATE + criterion.removeprefix(LATE)
    row = {"id": name, "claim": statement, "where": where, "criterion": criterion, "kind": kind}
    row |= {"verdict": found.verdict, "evidence": found.evidence, "control": found.control}
    numbers = {
        "value": _digits(found.value),
        "interval": "[{:.6g}, {:.6g}]".format(*found.interval) if found.interval else "",
        "threshold": _digits(found.threshold),
    }
    words = {"quantity": found.quantity, "needed": found.needed}
    row |= {"first_criterion": first_criterion, "first_verdict": first.verdict}
    row |= {"first_evidence": first.evidence}
    anchor = f'<a id="{html.escape(name)}"></a>'
    _markdown(as_box(row, anchor=anchor), {"kind": "claim", "row": row | numbers | words})
    _glue(name, found.verdict)
    at_first = (case | {"of": "first criterion"} for case in first.cases if case["of"] == "claim")
    if cases := [*found.cases, *at_first]:
        stem = re.sub(r"[^\w.-]", "-", name)[:100]  # `claims` takes any words for a name
        data(f"claim-{stem}", pd.DataFrame(cases), prefixed=False)


def claims(verdicts: Mapping[str, Verdict]) -> None:
    """Verdicts by the claim's name alone. `claim` also says what was claimed."""
    for name, verdict in verdicts.items():
        claim(name, statement=name, where="", criterion="", verdict=verdict)


def parts(name: str, content: Iterable[str | pd.DataFrame], caption: str) -> None:
    """Paragraphs, among which may be one table."""
    for part in content:
        if isinstance(part, str):
            say(part)
        else:
            table(name, part, caption)


@contextmanager
def recording() -> Iterator[list[dict[str, Any]]]:
    """Collect what is shown, as a cell's outputs, where there is no kernel to show it."""
    _recordings.append([])
    try:
        yield _recordings[-1]
    finally:
        _recordings.pop()


def _show(data: dict[str, str], metadata: dict[str, Any]) -> None:
    if _recordings:
        _recordings[-1].append({"output_type": "display_data", "data": data, "metadata": metadata})
    else:
        display(data, metadata=metadata, raw=True)


def _glue(name: str, text: str, record: dict[str, Any] | None = None) -> None:
    metadata = {"scrapbook": {"name": name, "mime_prefix": GLUE_PREFIX}, "gran": record or {}}
    _show(NOTHING | {f"{GLUE_PREFIX}text/plain": repr(text)}, metadata)


def _for_json(value: object) -> object:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return float(value) if isfinite(value) else None
    return None if value is None else str(value)


def _digits(value: float) -> float | None:
    """None for what JSON cannot hold."""
    return float(f"{value:.6g}") if isfinite(value) else None


def _markdown(text: str, record: dict[str, Any] | None = None) -> None:
    _show({"text/markdown": text}, {"gran": record} if record else {})


def _caption(name: str, kind: str, caption: str, play: Mapping[str, Any] | None = None) -> str:
    if label := original_label(name):  # true for any settings, and after any edit
        lead = f'<a id="{name}"></a>**{label}, our version.**'
    else:
        lead = f"**{kind}.**"
    start = f' data-play="{html.escape(json.dumps(play))}"' if play else ""
    return f'<div class="exhibit-caption"{start}>\n\n{lead} {caption}\n\n</div>'


def _flat(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.reset_index(drop=not any(frame.index.names)).rename(columns=str)


def _cell(value: Any, spec: str | None) -> str:
    if pd.isna(value):
        return ""
    return escaped(format(value, spec).replace("-", "−") if spec else value)


def _rows(name: str, frame: pd.DataFrame | None) -> dict[str, Any] | None:
    if frame is None:
        return None
    safe = _flat(frame).rename(columns=inert)
    for column in safe.select_dtypes(exclude=["number", "bool"]):
        safe[column] = safe[column].map(inert)
    return {"kind": "rows", "name": name, "csv": safe.to_csv(index=False, lineterminator="\n")}
