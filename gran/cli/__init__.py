"""The command line. A command loads its libraries only when it runs, so that --help is instant."""

import os
import re
import signal
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import NoReturn

from gran import __version__
from gran.cli import allocate, build, complexity, data, listing, run, terminal
from gran.errors import InputError, RunError, as_flag
from gran.installation import collect_garbage_rarely
from gran.text import shown

NEGATIVE = r"(?=-[\d.])"
COMMANDS = {
    "build": build,
    "run": run,
    "list": listing,
    "data": data,
    "allocate": allocate,
    "complexity": complexity,
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see '{self.prog} --help')")


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 done, 1 a run failed, 2 bad usage or input."""
    collect_garbage_rarely()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        redirect_stdout(terminal.Outlet(sys.stdout, vital=True)),
        redirect_stderr(terminal.Outlet(sys.stderr, vital=False)),
    ):
        return _run(sys.argv[1:] if argv is None else argv)


def _run(argv: Sequence[str]) -> int:
    try:
        # argparse takes -1e-3 for an option, though not -0.001, unless a space comes first.
        words = [re.sub(f"^{NEGATIVE}", " ", word) for word in argv]
        args = parser().parse_args(words)
        if address := getattr(args, "scheduler", None):
            _use_scheduler(address)
        args.command(args)
    except InputError as error:
        print(f"gran: {shown(error.worded(as_flag))}", file=sys.stderr)
        return 2
    except (RunError, OSError, MemoryError) as error:
        print(f"gran: {str(error) or 'out of memory'}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\ngran: interrupted; finished trainings and chapters are kept", file=sys.stderr)
        return 130
    return 0


def parser() -> ArgumentParser:
    top = _Parser(
        prog="gran", description="Rerun two studies, or apply their methods to your data."
    )
    top.add_argument("--version", action="version", version=f"gran {__version__}")
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        summary = module.__doc__
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.register("type", None, lambda word: re.sub(f"^ {NEGATIVE}", "", word))
        sub.set_defaults(command=module.main)
        module.add_arguments(sub)
    return top


def _use_scheduler(address: str) -> None:
    from gran.studies.cluster import connect

    connect(address).close()  # fail now, not minutes into a build
    os.environ["GRAN_SCHEDULER"] = address
