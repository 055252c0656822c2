"""The options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from collections.abc import Callable
from pathlib import Path
from typing import Any

REPEATED: dict[str, Any] = {"action": "append", "default": []}


def add_execution(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--quick", action="store_true", help="small sizes, to test the machinery")
    add("--force", action="store_true", help="run and train again, whatever is cached")
    add("--jobs", type=at_least(1), metavar="N", help="processes (default: every core)")
    add_scheduler(parser)


def add_scheduler(parser: ArgumentParser) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="send trainings to a Dask scheduler")


def add_table(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="CSV, xlsx, ARFF, Parquet and more; - for stdin")
    add("--json", action="store_true", help="print one JSON object")
    add("--report", type=Path, metavar="DIR", help="also write a page with figures")
    add("--copy-data", action="store_true", help="put the columns used in that report's folder")
    add("--seed", type=at_least(0), default=0, metavar="N", help="default: 0")
    add = parser.add_argument_group("reading the file").add_argument
    add("--ignore", **REPEATED, metavar="COL", help="leave a column out")
    add("--categorical", **REPEATED, metavar="COL", help="read a column as labels")
    add("--missing", **REPEATED, metavar="VALUE", help="or COL=VALUE: a code for 'no value'")
    add("--separator", metavar="CHAR", help="one character, tab or space")
    add("--decimal", metavar="MARK", help="the decimal mark, . or ,")
    add("--encoding", metavar="NAME", help="such as cp1250")
    add("--header", action=BooleanOptionalAction, help="whether the first row holds names")
    add("--skip-rows", type=at_least(0), metavar="N", help="lines above the table")
    add("--sheet", metavar="NAME", help="of a workbook")
    add = parser.add_argument_group("preparing the table").add_argument
    add("--group", metavar="COL", help="rows with the same value stay together in every split")
    add("--independent", action="store_true", help="no rows belong together, or follow in time")
    add("--keep", **REPEATED, metavar="COL", help="use a column as it stands, whatever it seems")


def at_least(least: int) -> Callable[[str], int]:
    def whole(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise ArgumentTypeError(f"{text!r} is not a whole number of at least {least}")
        return int(text)

    return whole
