"""What the two commands on a user's table share: how to read it, the printing, and the report."""

import gzip
import shutil
import sys
import textwrap
from argparse import Namespace
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from gran.cli import terminal
from gran.errors import InputError, as_flag
from gran.tables.fill_codes import without_codes
from gran.tables.load import read_file
from gran.tables.order import as_dates
from gran.tables.reader.formats import read_source
from gran.tables.reader.numerals import is_number
from gran.tables.reader.options import Options
from gran.text import shown
from gran.tools.display import Parts

FILES = {"file": "table", "sensors": "sensors", "model": "model"}  # by parameter
ONLY_FOR_THE_COMMAND = ("command", "copy_data", "json", "report", "scheduler", "suspects")


def parameters(args: Namespace) -> dict[str, Any]:
    """The flags, as the tool's `from_file` and its report's notebook both take them."""
    if args.copy_data and not args.report:
        raise InputError("is for a report, so it needs --report", option="copy_data")
    given = {name: value for name, value in vars(args).items() if name not in ONLY_FOR_THE_COMMAND}
    reading = {option.name: given.pop(option.name) for option in fields(Options)}
    return given | {
        "reading": {k: v for k, v in reading.items() if v != getattr(Options, k) and v != []}
    }


def show(parts: Parts) -> None:
    width = min(100, shutil.get_terminal_size((100, 24)).columns)
    for part in parts:
        if isinstance(part, str):
            text = textwrap.fill(shown(part), width, break_long_words=False, break_on_hyphens=False)
            print(text, end="\n\n")
        else:
            terminal.table(part.columns, part.itertuples(index=False))


def report(chapter: str, parameters: dict[str, Any], out: Path, *, copy_data: bool) -> Any:
    """Write the report, and return the answer that its notebook found."""
    from gran.pipeline.reports import UserFile, write_report

    given, files = dict(parameters), dict[str, UserFile]()

    def copies(answer: Any) -> tuple[dict[str, UserFile], dict[str, Any]]:
        content, settings = _columns_used(given, answer.used)
        name = f"{Path(files['file'].name).stem}.csv.gz"
        return files | {"file": files["file"]._replace(name=name, content=content)}, settings

    with TemporaryDirectory() as scratch:
        for parameter, kind in FILES.items():
            if (address := given.get(parameter)) is None:
                continue
            source = address.rpartition(":")[0] or address if parameter == "model" else address
            content, path = read_source(source), Path(source)
            if source == "-" or not path.is_file():  # a pipe can be read only once
                (path := Path(scratch, f"piped-{kind}")).touch(0o600)
                path.write_bytes(content)
                given[parameter] = address.replace(source, str(path), 1)
            mode = path.stat().st_mode & 0o666
            files[parameter] = UserFile(path.name, address.removeprefix(source), content, mode)
        page, answer = write_report(chapter, given, files, out, copies if copy_data else None)
    print(f"The report is at {page}", file=sys.stderr)
    return answer


def _columns_used(given: dict[str, Any], used: dict[str, bool]) -> tuple[bytes, dict[str, Any]]:
    """Those columns as a CSV file with each row on its old line, and the parameters to read it.

    It is compressed, so that no click opens it in a spreadsheet that would run a cell as a formula.
    """
    one_target = isinstance(target := given["target"], str)
    task = "classification" if one_target else "model" if given["model"] else "regression"
    read = read_file(given["file"], [target] if one_target else target, task, given["reading"])
    table = read.frame[[name for name in read.frame if name in used]]
    table = table.apply(lambda values: values if used[values.name] else _stand_in(values))
    lines = table.reindex(range(min(2, table.index[0]), table.index[-1] + 1))
    text = lines.to_csv(index=False, lineterminator="\n")

    group, categories = read.asked["groups"], table.select_dtypes("category").items()
    codes = [name for name, x in categories if is_number(x.mode().iloc[0])]
    labels = {*read.categorical, *codes} - {group, *read.targets}
    reading = {"header": True, "separator": ",", "decimal": ".", "group": group}
    reading["categorical"] = [name for name in table if name in labels]
    reading["keep"] = [name for name in table if name in read.asked["keep"]]
    reading["independent"] = read.asked["independent"]
    settings: dict[str, Any] = {"reading": {key: value for key, value in reading.items() if value}}
    if read.targets:
        settings["target"] = read.targets[0] if one_target else read.targets
    return gzip.compress(text.encode(), mtime=0), settings


def _stand_in(values: pd.Series) -> pd.Series:
    """Values that order and group the rows as these do, and name no person and no day."""
    values = without_codes(values.to_frame(), (), [], as_flag, any_value=True)[values.name]
    if (dates := as_dates(values)) is not None:
        return pd.Timestamp("2000-01-01") + pd.to_timedelta(dates.rank(method="dense"), "s")
    if values.dtype == float:
        return values.rank(method="dense")
    return values.map({label: f"group_{k}" for k, label in enumerate(values.dropna().unique(), 1)})
