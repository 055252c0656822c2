"""How precise must each input be?"""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import fields
from typing import get_args

from gran.cli import options, terminal
from gran.parameters import Distribution

BY_INPUT = {
    "lower": "the least sigma that an input can have",
    "upper": "the most that it may have",
    "fixed": "a sigma that is given",
    "current": "the sigma of your present sensor, to see its share",
}


def add_arguments(parser: ArgumentParser) -> None:
    options.add_table(parser)
    goal = parser.add_mutually_exclusive_group().add_argument
    goal("--within", type=float, metavar="X", help="how far noise may move the prediction")
    goal("--epsilon", type=float, metavar="E", help="instead, the budget: the sum of ln sigma")
    add = parser.add_argument
    add("--confidence", type=float, default=0.95, metavar="P", help="how often (default: 0.95)")
    add("--distribution", choices=get_args(Distribution), default="normal", help="of the noise")
    for name, meaning in BY_INPUT.items():
        add(f"--{name}", type=_pair, action="append", default=[], metavar="COL=SIGMA", help=meaning)
    add("--no-cap", dest="cap", action="store_false", help="let sigma exceed the input's spread")
    refits = "for the range of sigma (default: 4)"
    add("--refits", type=options.at_least(1), default=4, metavar="N", help=refits)


def main(args: Namespace) -> None:
    from threadpoolctl import threadpool_limits

    from gran.advice import intake, tolerances, wording
    from gran.cli import own_table

    settings = {field.name: getattr(args, field.name) for field in fields(tolerances.Request)}
    settings |= {name: dict(settings[name]) for name in BY_INPUT}
    file = own_table.file(args)
    with threadpool_limits(1):  # one thread, as in the report's notebook
        table = intake.read(file, args.target, "regression", own_table.reading(args))
        result = tolerances.advise(table, tolerances.Request(**settings))
    if args.json:
        print(json.dumps(wording.tolerances_json(result), indent=2))
    else:
        terminal.paragraphs(*(f"Warning: {warning}" for warning in result.warnings))
        own_table.show(wording.tolerance_table(result).reset_index())
        terminal.paragraphs(*wording.promise(result), *wording.sensors(result), *result.notes)
    own_table.report("your_tolerances", args, file, settings)


def _pair(text: str) -> tuple[str, float]:
    try:
        name, value = text.rsplit("=", 1)
        return name, float(value)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not like weight=2.5") from None
