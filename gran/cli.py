"""The command line. It imports a command's code only to run it, so that --help is instant."""

import os
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn, get_args

from gran import __version__
from gran.errors import InputError, RunError
from gran.parameters import Discretizer, Distribution
from gran.text import shown


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see '{self.prog} --help')")

    def _parse_optional(self, word: str) -> Any:
        # argparse takes -1e-3 for an option, though not -0.001.
        is_number = word[:1] == "-" and word[1:2] in tuple("0123456789.")
        return None if is_number else super()._parse_optional(word)


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 done, 1 a run failed, 2 bad usage or input."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # for terminals that lack σ
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _run(parser().parse_args(argv))
        sys.stdout.flush()
    except InputError as error:
        print(f"gran: {shown(error)}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (RunError, OSError, MemoryError) as error:
        print(f"gran: {str(error) or 'out of memory'}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\ngran: interrupted; finished trainings and chapters are kept", file=sys.stderr)
        return 130
    return 0


def _run(args: Namespace) -> None:
    if address := getattr(args, "scheduler", None):
        from gran.studies.cluster import connect

        connect(address).close()  # fail now, not minutes into a build
        os.environ["GRAN_SCHEDULER"] = address
    module, function = args.action
    getattr(import_module(f"gran.commands.{module}"), function)(args)


def parser() -> ArgumentParser:
    top = _Parser(
        prog="gran", description="Rerun two studies, or apply their methods to your data."
    )
    top.add_argument("--version", action="version", version=f"gran {__version__}")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, action: tuple[str, str], summary: str) -> ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(action=action)
        return sub

    build = command("build", ("book", "build"), "run what has changed, and write the book")
    build.add_argument("chapters", nargs="*", metavar="CHAPTER", help="run only these")
    build.add_argument(
        "--out", type=Path, default=Path("_build"), metavar="DIR", help="default: _build"
    )
    build.add_argument(
        "--force", action="store_true", help="run and train again, whatever is cached"
    )
    _execution(build)

    run = command("run", ("book", "run"), "run one chapter into a folder of its own")
    run.add_argument("chapter", metavar="CHAPTER")
    run.add_argument(
        "-p", dest="parameters", nargs=2, action="append", default=[], metavar=("NAME", "VALUE"),
        help="set a parameter; see 'gran list CHAPTER'",
    )  # fmt: skip
    run.add_argument("--out", type=Path, metavar="DIR", help="default: a folder under _runs")
    _execution(run)

    listing = command("list", ("book", "list_"), "list the chapters, or one chapter's parameters")
    listing.add_argument("chapter", nargs="?", metavar="CHAPTER")
    command("data", ("book", "data"), "list the data sets, and download those that are absent")
    _allocate(command("allocate", ("own_data", "allocate"), "how precise must each input be?"))
    _complexity(command("complexity", ("own_data", "complexity"), "how hard is this problem?"))
    return top


def _execution(sub: ArgumentParser) -> None:
    sub.add_argument("--quick", action="store_true", help="small sizes, to test the machinery")
    sub.add_argument(
        "--jobs", type=_at_least(1), metavar="N", help="processes (default: every core)"
    )
    _scheduler(sub)


def _scheduler(sub: ArgumentParser) -> None:
    sub.add_argument(
        "--scheduler", metavar="ADDRESS", help="send the trainings to this Dask scheduler"
    )


def _allocate(sub: ArgumentParser) -> None:
    _table(sub)
    goal = sub.add_mutually_exclusive_group().add_argument
    goal("--within", type=float, metavar="X", help="how far noise may move the prediction")
    goal(
        "--epsilon",
        type=float,
        metavar="E",
        help="instead, the total uncertainty: the sum of ln sigma",
    )
    add = sub.add_argument
    add("--confidence", type=float, default=0.95, metavar="P", help="how often (default: 0.95)")
    add(
        "--distribution",
        choices=get_args(Distribution),
        default="normal",
        help="of the noise",
    )
    for name, meaning in (
        ("lower", "the least sigma that an input can have"),
        ("upper", "the most that it may have"),
        ("fixed", "a sigma that is given"),
        ("current", "the sigma of your present sensor, to see its share"),
    ):
        add(f"--{name}", type=_pair, action="append", default=[], metavar="COL=SIGMA", help=meaning)
    add(
        "--no-cap", dest="cap", action="store_false", help="let sigma exceed the input's own spread"
    )
    add(
        "--refits",
        type=_at_least(1),
        default=4,
        metavar="N",
        help="for the range of sigma (default: 4)",
    )


def _complexity(sub: ArgumentParser) -> None:
    _table(sub)
    sub.add_argument(
        "--discretizer",
        type=str.lower,
        choices=get_args(Discretizer),
        default="caim",
        help="CAIM (default), or equal width or frequency with 3 or 5 intervals",
    )
    sub.add_argument("--sweep", action="store_true", help="train networks to choose a size")
    _scheduler(sub)


def _table(sub: ArgumentParser) -> None:
    sub.add_argument(
        "file", metavar="FILE", help="CSV, TSV, xlsx or PROBEN1, also gzipped; - for standard input"
    )
    sub.add_argument("--target", required=True, metavar="COL", help="the column to predict")
    sub.add_argument("--json", action="store_true", help="print one JSON object")
    sub.add_argument("--report", type=Path, metavar="DIR", help="also write a page with figures")
    sub.add_argument("--seed", type=_at_least(0), default=0, metavar="N", help="default: 0")
    add = sub.add_argument_group("reading the file").add_argument
    add("--ignore", action="append", default=[], metavar="COL", help="leave a column out")
    add("--categorical", action="append", default=[], metavar="COL", help="read a column as labels")
    add(
        "--missing", action="append", default=[], metavar="VALUE", help="a value that means missing"
    )
    add("--separator", metavar="CHAR", help="one character, tab or space")
    add("--decimal", metavar="MARK", help="the decimal mark, . or ,")
    add("--encoding", metavar="NAME", help="such as cp1250")
    add("--header", action=BooleanOptionalAction, help="whether the first row holds names")
    add("--skip-rows", type=_at_least(0), metavar="N", help="lines above the table")
    add("--sheet", metavar="NAME", help="of a workbook")


def _at_least(least: int) -> Callable[[str], int]:
    def whole(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise ArgumentTypeError(f"{text!r} is not a whole number of at least {least}")
        return int(text)

    return whole


def _pair(text: str) -> tuple[str, float]:
    try:
        name, value = text.rsplit("=", 1)
        return name, float(value)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not like weight=2.5") from None
