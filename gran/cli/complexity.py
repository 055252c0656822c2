"""How hard is this problem, why, and what next?"""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import get_args

from gran.cli import options
from gran.errors import InputError
from gran.files import write_atomically
from gran.parameters import Discretizer
from gran.text import inert


def add_arguments(parser: ArgumentParser) -> None:
    options.add_table(parser)
    parser.add_argument(
        "--discretizer",
        type=str.lower,
        choices=get_args(Discretizer),
        default="caim",
        help="CAIM (default), or equal width or frequency with 3 or 5 intervals",
    )
    parser.add_argument("--sweep", action="store_true", help="try more sizes of network")
    parser.add_argument(
        "--suspects", type=Path, metavar="FILE", help="write all suspect labels to this CSV file"
    )
    options.add_scheduler(parser)


def main(args: Namespace) -> None:
    from gran.cli import own_table
    from gran.tools.difficulty import command, words

    if args.suspects and args.suspects.exists():  # someone may have worked on an earlier list
        raise InputError(f"{args.suspects} exists; remove it, or choose another name")
    settings = {name: getattr(args, name) for name in ("target", "discretizer", "sweep", "seed")}
    settings["reading"] = own_table.reading(args)
    if args.report:
        answer = own_table.report("your_complexity", args, settings)
    else:
        answer = command.from_file(args.file, **settings)
    if args.suspects:
        text = answer.suspects.map(inert).to_csv(lineterminator="\n")
        write_atomically(args.suspects, text.encode())
    if args.json:
        print(json.dumps(command.as_json(answer), indent=2))
    else:
        own_table.show(words.report(answer))
