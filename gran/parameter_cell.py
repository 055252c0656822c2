"""A notebook's parameter cell: `name: type = default  # meaning`, a line each.

papermill's own reading loses types, so the cell is parsed here and values are checked by pydantic.
"""

import ast
import json
import os
import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from pydantic import ConfigDict, TypeAdapter, ValidationError

from gran import parameters
from gran.errors import InputError


@dataclass(frozen=True)
class Parameter:
    type: str
    default: Any
    meaning: str


def is_parameter_cell(cell: NotebookNode) -> bool:
    return "parameters" in cell.metadata.get("tags", ())


def declared(notebook: NotebookNode) -> dict[str, Parameter]:
    source = "\n".join(cell.source for cell in notebook.cells if is_parameter_cell(cell))
    lines = source.encode().splitlines()  # the parser's columns count bytes
    found = {}
    try:
        for node in ast.parse(source).body:
            match node:
                case ast.AnnAssign(ast.Name(name), kind, ast.expr() as value):
                    comment = lines[(node.end_lineno or 1) - 1][node.end_col_offset :].decode()
                    default = ast.literal_eval(value)
                    found[name] = Parameter(ast.unparse(kind), default, comment.strip(" #"))
                case _:
                    raise ValueError(f"not {ast.unparse(node)!r}")
    except (SyntaxError, ValueError) as error:
        raise InputError(f"write parameters as 'name: type = literal value': {error}") from error
    return found


def written(known: Mapping[str, Parameter], values: Mapping[str, Any]) -> str:
    """The source of a parameter cell whose defaults are `values`."""
    return "\n".join(
        f"{name}: {parameter.type} = {values[name]!r}  # {parameter.meaning}".removesuffix("  # ")
        for name, parameter in known.items()
    )


def typed(name: str, parameter: Parameter, value: Any) -> Any:
    """`value` in the parameter's type. Text is read as a literal, unless it fits as it is."""
    kind = eval(parameter.type, dict(vars(parameters)))  # the notebook's own annotation
    adapter = TypeAdapter(kind, config=ConfigDict(strict=True, allow_inf_nan=False))
    problem = ""
    for reading in _readings(value) if isinstance(value, str) else [value]:
        try:
            return adapter.validate_python(reading)
        except ValidationError as error:
            problem = error.errors()[0]["msg"].replace("Input should", "it should", 1)
    raise InputError(f"{name} cannot be {value!r}: {problem[0].lower()}{problem[1:]}")


def _readings(text: str) -> list[Any]:
    if text.lower() in ("none", "null"):
        return [None, text]
    if text.lower() in ("true", "false"):
        return [text, text.lower() == "true"]
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError):
            value = parse(text)
            return [text, list(value) if isinstance(value, tuple) else value]
    return [text]


def as_text(value: Any) -> str:
    """The value as one would type it after -p."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def file_named_by(value: Any) -> Path | None:
    """The file that a value such as data.csv or my.py:f names, if there is one."""
    texts = (value, value.rpartition(":")[0]) if isinstance(value, str) else ()
    return next((Path(text) for text in texts if os.path.isfile(text)), None)  # noqa: PTH113


def without_folder(value: Any) -> Any:
    """The value as a page may show it. Pages get sent on, and a folder's name may be private."""
    is_path = isinstance(value, str) and (Path(value).is_absolute() or file_named_by(value))
    return Path(value).name if is_path else value


def command_line(
    chapter: str,
    given: Mapping[str, Any],
    varied: Mapping[str, Sequence[Any]] | None = None,
    *,
    quick: bool = False,
) -> str:
    """What to type to run a chapter with these values, in a folder that holds their files."""
    words = ["gran", "run", chapter, "--quick"] if quick else ["gran", "run", chapter]
    for name, value in given.items():
        words += ["-p", name, as_text(without_folder(value))]
    for name, values in (varied or {}).items():
        words += ["--vary", name, *(as_text(without_folder(value)) for value in values)]
    return shlex.join(words)
