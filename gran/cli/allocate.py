"""How precise must each input be, and which sensors are enough?"""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import redirect_stdout, suppress
from typing import get_args

from gran.cli import options, terminal
from gran.cli.options import REPEATED
from gran.errors import InputError
from gran.parameters import Distribution

BY_INPUT = {
    "lower": "the least sigma that an input can have",
    "upper": "the most that it may have",
    "fixed": "a sigma that is given",
    "current": "the sigma of your present sensor, to see whether it will do",
    "recorded": "the sigma of the error that is already in the file",
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--target", **REPEATED, metavar="COL", help="a column to predict; repeat for more")
    options.add_table(parser)
    goal = parser.add_mutually_exclusive_group().add_argument
    goal(
        "--within",
        type=float,
        action="append",
        metavar="X",
        help="how far noise may move the output; one for each --target",
    )
    goal("--epsilon", type=float, metavar="E", help="instead, the budget: the sum of ln sigma")
    add("--confidence", type=float, default=0.95, metavar="P", help="how often (default: 0.95)")
    add("--distribution", choices=get_args(Distribution), default="normal", help="of the noise")
    add(
        "--model",
        metavar="FILE.py:NAME",
        help="your function, regressor or classifier, in place of gran's own fit",
    )
    add("--no-cap", dest="cap", action="store_false", help="let sigma exceed the input's spread")
    refits = "further splits of the rows, each with a fit of its own (default: 4)"
    add("--refits", type=options.at_least(1), default=4, metavar="N", help=refits)

    about = (
        "A SIGMA may be 0.5, 1% of the reading, 0.25%FS of the full scale, or a sum such as "
        "1%+0.02. With +- in front, it is a limit."
    )
    add = parser.add_argument_group("sensors", about).add_argument
    for name, meaning in BY_INPUT.items():
        add(f"--{name}", type=_pair, **REPEATED, metavar="COL=SIGMA", help=meaning)
    add("--relative", **REPEATED, metavar="COL", help="seek a sigma as a share of the reading")
    add(
        "--full-scale",
        type=_pair,
        **REPEATED,
        metavar="COL=SPAN",
        help="the span that %%FS refers to",
    )
    add("--sensors", metavar="FILE", help="a catalogue, from which to choose the cheapest set")


def main(args: Namespace) -> None:
    from threadpoolctl import threadpool_limits

    from gran.cli import own_table
    from gran.tools.tolerances import file_and_json, words

    parameters = own_table.parameters(args)
    for name in (*BY_INPUT, "full_scale"):
        pairs = parameters[name]
        parameters[name] = dict(pairs)
        if len(parameters[name]) < len(set(pairs)):
            raise InputError("gives a column two values; write a sum as 1%+0.02", option=name)
    if args.json:
        terminal.reserve_stdout()
    # One thread, as in a notebook. What a user's model prints is no part of the answer.
    with threadpool_limits(1), redirect_stdout(sys.stderr):
        if args.report:
            answer = own_table.report(
                "your_tolerances", parameters, args.report, copy_data=args.copy_data
            )
        else:
            answer = file_and_json.from_file(**parameters)
    if args.json:
        print(json.dumps(file_and_json.as_json(answer), indent=2))
    else:
        own_table.show(words.report(answer))


def _pair(text: str) -> tuple[str, float | str]:
    name, equals, value = text.rpartition("=")
    if not equals:
        raise ArgumentTypeError(f"{text!r} is not like weight=2.5")
    with suppress(ValueError):
        return name, float(value)
    return name, value
