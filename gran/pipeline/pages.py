"""A chapter's page: today's prose around the cached outputs."""

import json
import re
import shlex
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gran.errors import RunError
from gran.pipeline.outcome import Outcome, record_of
from gran.pipeline.parameters import as_text
from gran.text import MIME, escaped, markdown_table

Fill = Callable[[str], str]  # puts the run's numbers into prose


def page(outcome: Outcome, fill: Fill, notice: str) -> NotebookNode:
    """What Jupyter Book renders: each exhibit is lifted out of its cell and given an anchor."""
    chapter = outcome.chapter
    cells = _lifted(outcome, fill) if outcome.executed else _not_run(outcome)
    head, *rest = cells
    head.source = f"(ch-{chapter.name})=\n{with_notice(head.source.strip(), notice)}"
    return _notebook([head, *rest])


def download(outcome: Outcome, fill: Fill) -> NotebookNode:
    """The executed notebook with its prose, to open in JupyterLab."""
    cells = []
    for cell in _merged(outcome, fill):
        places = []
        for output in cell.get("outputs", ()):
            if record := output.get("data", {}).pop(MIME, None):
                places.append(record.get("name"))
        cells += [*_prose(outcome, fill, "before", places), cell]
        cells += _prose(outcome, fill, "after", places)
    return _notebook(cells)


def with_notice(markdown: str, notice: str) -> str:
    """The page with `notice` under its title."""
    return re.sub(r"^# .+", lambda title: f"{title[0]}\n\n{notice}", markdown, count=1, flags=re.M)


def figure(record: dict[str, Any], anchor: str, caption: str) -> str:
    options = f":alt: {json.dumps(record['alt'], ensure_ascii=False)}\n:width: 100%"
    return f":::{{figure}} /figures/{anchor}.png\n{options}\n\n{caption}\n:::"


def _notebook(cells: list[NotebookNode]) -> NotebookNode:
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # random ids would make every build look like a change
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    language = {"name": "python", "pygments_lexer": "ipython3", "file_extension": ".py"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel, "language_info": language})


def _merged(outcome: Outcome, fill: Fill) -> Iterator[NotebookNode]:
    """The source's cells with the outputs of the run. A prose page replaces the opening cell."""
    ran: list[NotebookNode] = deepcopy(outcome.executed.cells if outcome.executed else [])
    for number, cell in enumerate(outcome.chapter.source.cells):
        if cell.cell_type != "code":
            opening = number == 0 and outcome.chapter.prose.partition("\n+++")[0]
            yield new_markdown_cell(fill(opening or cell.source))
            continue
        done, tags = ran.pop(0), cell.metadata.get("tags", [])
        outputs = [output for output in done.outputs if output.get("name") != "stderr"]
        count = done.execution_count
        yield new_code_cell(
            cell.source, outputs=outputs, execution_count=count, metadata={"tags": tags}
        )
        if ran and "injected-parameters" in ran[0].metadata.tags:
            yield new_code_cell(ran.pop(0).source, metadata={"tags": ["injected-parameters"]})


def _blocks(outcome: Outcome) -> list[tuple[str, str, str]]:
    """A prose page's later blocks, each opened by a line such as +++ {"after": "sigma"}."""
    pattern = r'^\+\+\+ \{"(before|after)": "([\w-]+)"\}$(.*?)(?=^\+\+\+|\Z)'
    return re.findall(pattern, outcome.chapter.prose, re.MULTILINE | re.DOTALL)


def _prose(outcome: Outcome, fill: Fill, side: str, exhibits: list[Any]) -> list[NotebookNode]:
    texts = (text for where, name, text in _blocks(outcome) if where == side and name in exhibits)
    return [new_markdown_cell(fill(text.strip())) for text in texts]


def _lifted(outcome: Outcome, fill: Fill) -> Iterator[NotebookNode]:
    shown = {record["name"] for record in outcome.records("figure", "table")}
    if absent := {*(name for _, name, _ in _blocks(outcome)), *outcome.originals} - shown:
        raise RunError(f"{outcome.chapter.name} shows no exhibit called {min(absent)!r}")
    for cell in _merged(outcome, fill):
        if cell.cell_type != "code":
            yield cell
            continue
        records = list(filter(None, map(record_of, cell.outputs)))
        cell.outputs = [output for output in cell.outputs if not record_of(output)]
        # Parameters are listed at the foot of the page, with the values of this run.
        if not {"parameters", "injected-parameters"} & set(cell.metadata.tags):
            yield cell
        for record in records:
            if record["kind"] == "text":
                yield new_markdown_cell(record["markdown"])
            elif record["kind"] in ("figure", "table"):
                yield from _prose(outcome, fill, "before", [record["name"]])
                yield new_markdown_cell(_exhibit(outcome, record))
                yield from _prose(outcome, fill, "after", [record["name"]])
    yield new_markdown_cell(_foot(outcome))


def _exhibit(outcome: Outcome, record: dict[str, Any]) -> str:
    name, caption = record["name"], record["caption"]
    anchor, original = outcome.anchor(name), outcome.originals.get(name)
    if original:
        caption = f"**{original.label}, regenerated.** {caption}"
    if record["kind"] == "figure":
        body = figure(record, anchor, caption)
    else:
        body = f":::{{table}} {caption}\n\n{record['markdown']}\n:::"
    if name not in outcome.chapter.fold:
        return f"({anchor})=\n{body}"
    summary = (
        f"{original.label}: {original.shows}" if original else escaped(record.get("alt", name))
    )
    return f"::::{{dropdown}} {summary}\n:name: {anchor}\n\n{body}\n::::"


def _foot(outcome: Outcome) -> str:
    chapter, defaults = outcome.chapter, outcome.chapter.values()
    changed = [("-p", n, as_text(v)) for n, v in outcome.values.items() if v != defaults[n]]
    command = shlex.join(["gran", "run", chapter.name, *(word for p in changed for word in p)])
    files = [f"{chapter.name}.ipynb", *outcome.tables()]
    links = " · ".join(f"{{download}}`{file} </downloads/{file}>`" for file in files)
    rows = [
        (f"`{name}`", escaped(as_text(outcome.values[name])), escaped(parameter.meaning))
        for name, parameter in chapter.declared.items()
    ]
    table = markdown_table(("parameter", "in this run", "meaning"), rows)
    parameters = f":::{{dropdown}} Parameters, to change with `-p NAME VALUE`\n{table}\n:::"
    indented = "\n".join(f"    {line}" for line in command.splitlines())  # no fence to break out of
    return (
        f"## Rerun this chapter\n\n{indented}\n\n{parameters if rows else ''}\n\nDownload: {links}"
    )


def _not_run(outcome: Outcome) -> Iterator[NotebookNode]:
    yield new_markdown_cell(f"# {outcome.chapter.title}")
    yield new_markdown_cell(
        f":::{{admonition}} Not run\n:class: warning\n{escaped(outcome.excuse)}\n:::"
    )
    for original in outcome.originals.values():
        yield new_markdown_cell(
            f"({original.id})=\n**{original.label}** ({original.shows}): not run."
        )
