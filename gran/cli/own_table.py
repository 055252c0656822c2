"""What the two commands on a user's table share: how to read it, the printing, and the report."""

import sys
from argparse import Namespace
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gran.cli import terminal
from gran.tables.reader.formats import Options, read_source
from gran.tools.display import Parts

FOLDERS = {"file": "table", "sensors": "sensors", "model": "model"}  # for copies, by parameter


def reading(args: Namespace) -> dict[str, Any]:
    given = {option.name: getattr(args, option.name) for option in fields(Options)}
    return {name: value for name, value in given.items() if value not in (None, [])}


def show(parts: Parts) -> None:
    for part in parts:
        if isinstance(part, str):
            terminal.paragraphs(part)
        else:
            terminal.table(part.columns, part.itertuples(index=False))


def report(chapter: str, args: Namespace, settings: dict[str, Any]) -> Any:
    """Write the report, and return the answer that its notebook found.

    The notebook gets a copy of each file that it reads, so it names no path of the user's.
    """
    from gran.pipeline.reports import write_report

    given, stored, copies = {"file": args.file, **settings}, {}, {}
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
        page, answer = write_report(chapter, given, stored, copies, args.report)
    print(f"The report is at {page}", file=sys.stderr)
    return answer
