"""What a notebook shows. Each call displays well in Jupyter and leaves a record for the book."""

import base64
import html
import io
from collections.abc import Mapping
from typing import Any

import pandas as pd
from IPython.display import display
from matplotlib.figure import Figure
from pandas.api.types import is_any_real_numeric_dtype

from gran.report import style
from gran.report.verdicts import Verdict
from gran.text import MIME, escaped, inert, markdown_table, shown


def figure(name: str, drawing: Figure, data: pd.DataFrame | None, caption: str) -> None:
    """A figure with the numbers behind it. The figure's label is its alt text."""
    style.save(drawing, png := io.BytesIO())
    alt = str(drawing.get_label())
    record = {"kind": "figure", "name": name, "caption": caption, "alt": alt, "csv": _csv(data)}
    _emit(record, {"image/png": base64.b64encode(png.getvalue()).decode(), "text/plain": alt})


def table(
    name: str, data: pd.DataFrame, caption: str, formats: Mapping[str, str] | None = None
) -> None:
    """A table. Numbers get three digits unless `formats` has a format for their column."""
    data = _flat(data)
    text = pd.DataFrame(
        {c: [_cell(v, (formats or {}).get(c)) for v in data[c].tolist()] for c in data.columns}
    )
    right = [is_any_real_numeric_dtype(kind) for kind in data.dtypes]
    markdown = markdown_table(list(map(escaped, text.columns)), text.map(escaped).to_numpy(), right)
    record = {"kind": "table", "name": name, "caption": caption, "markdown": markdown}
    view = text.to_html(index=False, classes="tex2jax_ignore mathjax_ignore")
    _emit(
        record | {"csv": _csv(data)}, {"text/html": view, "text/plain": text.to_string(index=False)}
    )


def data(name: str, rows: pd.DataFrame) -> None:
    """A CSV file that no table or figure shows whole."""
    _emit({"kind": "data", "name": name, "csv": _csv(rows)}, {"text/plain": f"{len(rows):,} rows"})


def results(**values: object) -> None:
    """Numbers and phrases for the prose to quote. They stay plain text."""
    text = {name: shown(value) for name, value in values.items()}
    listing = "\n".join(f"{name}: {value}" for name, value in text.items())
    _emit({"kind": "results", "values": text}, {"text/plain": listing})


def say(*paragraphs: str, box: str | None = None) -> None:
    """Plain text that depends on the run, in a "note" or "warning" box if one is named."""
    if paragraphs:
        markdown = "\n\n".join(map(escaped, paragraphs))
        record = {"kind": "text", "markdown": f":::{{{box}}}\n{markdown}\n:::" if box else markdown}
        view = "".join(f'<p class="mathjax_ignore">{html.escape(p)}</p>' for p in paragraphs)
        _emit(record, {"text/html": view, "text/plain": "\n".join(paragraphs)})


def claims(verdicts: Mapping[str, Verdict]) -> None:
    """Verdicts, by the claim's id in book/claims.yml."""
    for id_, (verdict, evidence) in verdicts.items():
        record = {"kind": "claim", "id": id_, "verdict": verdict, "evidence": evidence}
        _emit(record, {"text/plain": f"{id_}: {verdict}. {evidence}"})


def _emit(record: dict[str, Any], views: dict[str, str]) -> None:
    display({MIME: record, **views}, raw=True)


def _flat(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.reset_index(drop=not any(frame.index.names)).rename(columns=str)


def _cell(value: Any, spec: str | None) -> str:
    if pd.isna(value):
        return ""
    return format(value, spec).replace("-", "−") if spec else shown(value)


def _csv(frame: pd.DataFrame | None) -> str:
    if frame is None:
        return ""
    safe = _flat(frame).rename(columns=inert)
    for column in safe.select_dtypes(exclude=["number", "bool"]):
        safe[column] = safe[column].map(inert)
    return safe.to_csv(index=False, lineterminator="\n")
