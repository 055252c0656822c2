"""The directive `drawing`: a figure that spans chapters, with its caption."""

import base64
import io
from collections.abc import Mapping
from pathlib import Path

import gran_figures
import gran_glance
import gran_verdicts
import pandas as pd
from docutils import nodes
from nbformat import NotebookNode

from gran.pipeline import outcome
from gran.report import style


def image(name: str, sources: Path, notebooks: Mapping[str, NotebookNode]) -> nodes.Element:
    files = {file: csv for one in notebooks.values() for file, csv in outcome.tables(one).items()}

    def read(file: str) -> pd.DataFrame:
        return pd.read_csv(io.BytesIO(files[file]))

    if name == "verdicts":
        claims = gran_verdicts.main_claims(sources, notebooks)
        wanted = {claim["id"]: f"claim-{claim['id']}.csv" for claim in claims}
        cases = {key: read(file) for key, file in wanted.items() if file in files}
        figure = gran_glance.glance(claims, cases) if cases else None
    else:
        draw, needed = gran_figures.FIGURES[name]
        figure = draw(*map(read, needed)) if files.keys() >= set(needed) else None
    if figure is None:
        return nodes.paragraph(text="(This figure's chapter was not run.)")
    style.save(figure, png := io.BytesIO())
    uri = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    return nodes.image(uri=uri, alt=figure.get_label())
