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
    add = parser.add_argument
    add("--target", required=True, metavar="COL", help="the column to predict")
    options.add_table(parser)
    add(
        "--discretizer",
        type=str.lower,
        choices=get_args(Discretizer),
        default="caim",
        help="CAIM (default), or equal width or frequency with 3 or 5 intervals",
    )
    add("--sweep", action="store_true", help="try more sizes of network")
    add("--suspects", type=Path, metavar="FILE", help="write all suspect labels to this CSV file")
    options.add_scheduler(parser)


def main(args: Namespace) -> None:
    from gran.cli import own_table
    from gran.tools.difficulty import file_and_json, words

    if args.suspects and args.suspects.exists():  # someone may have worked on an earlier list
        raise InputError(f"{args.suspects} exists; remove it, or choose another name")
    parameters = own_table.parameters(args)
    if args.report:
        answer = own_table.report(
            "your_complexity", parameters, args.report, copy_data=args.copy_data
        )
    else:
        answer = file_and_json.from_file(**parameters)
    if args.suspects:
        text = answer.suspects.map(inert).to_csv(lineterminator="\n")
        write_atomically(args.suspects, text.encode())
    if args.json:
        print(json.dumps(file_and_json.as_json(answer), indent=2))
    else:
        own_table.show(words.report(answer))
