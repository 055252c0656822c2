"""What the two commands on a user's table share: how to read it, the printing, and the report."""

import shutil
import sys
import textwrap
from argparse import Namespace
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gran.cli import terminal
from gran.tables.reader.formats import read_source
from gran.tables.reader.options import Options
from gran.text import shown
from gran.tools.display import Parts

FOLDERS = {"file": "table", "sensors": "sensors", "model": "model"}  # for copies, by parameter
ONLY_FOR_THE_COMMAND = ("command", "json", "report", "scheduler", "suspects")


def parameters(args: Namespace) -> dict[str, Any]:
    """The flags, as the tool's `from_file` and its report's notebook both take them."""
    given = {name: value for name, value in vars(args).items() if name not in ONLY_FOR_THE_COMMAND}
    reading = {option.name: given.pop(option.name) for option in fields(Options)}
    return given | {"reading": {k: v for k, v in reading.items() if v not in (None, [])}}


def show(parts: Parts) -> None:
    width = min(100, shutil.get_terminal_size((100, 24)).columns)
    for part in parts:
        if isinstance(part, str):
            text = textwrap.fill(shown(part), width, break_long_words=False, break_on_hyphens=False)
            print(text, end="\n\n")
        else:
            terminal.table(part.columns, part.itertuples(index=False))


def report(chapter: str, parameters: dict[str, Any], out: Path) -> Any:
    """Write the report, and return the answer that its notebook found.

    The notebook gets a copy of each file that it reads, so it names no path of the user's.
    """
    from gran.pipeline.reports import write_report

    given, stored, copies = dict(parameters), {}, {}
    with TemporaryDirectory() as scratch:
        for parameter, folder in FOLDERS.items():
            if (address := given.get(parameter)) is None:
                continue
            source = address.rpartition(":")[0] or address if parameter == "model" else address
            content, name = read_source(source), Path(source).name
            if source == "-" or not Path(source).is_file():  # a pipe can be read only once
                name = f"piped-{folder}"
                Path(scratch, name).write_bytes(content)
                given[parameter] = address.replace(source, str(Path(scratch, name)), 1)
            stored[parameter] = address.replace(source, f"{folder}/{name}", 1)
            copies[f"{folder}/{name}"] = content
        page, answer = write_report(chapter, given, stored, copies, out)
    print(f"The report is at {page}", file=sys.stderr)
    return answer
