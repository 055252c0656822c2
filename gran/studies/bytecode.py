"""What a function does and what it uses, read from its compiled code: a cell may have no file."""

import dis
import hashlib
import re
from functools import cache
from types import CodeType
from typing import Any, NamedTuple

LOADS = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_DEREF", "LOAD_CLASSDEREF", "LOAD_FROM_DICT_OR_DEREF")


class CodeReading(NamedTuple):
    digest: str
    paths: list[tuple[str, ...]]  # each outer name that it loads, with the attributes that follow
    imports: list[tuple[str, tuple[str, ...]]]  # each module, with the names taken from it


@cache
def read_code(code: CodeType) -> CodeReading:
    steps: list[tuple[str, Any]] = []
    paths: list[tuple[str, ...]] = []
    imports = []
    on_a_path = False
    for instruction in dis.get_instructions(code):
        operation, operand = instruction.opname, instruction.argval
        if operation == "EXTENDED_ARG":
            continue
        if instruction.opcode in dis.hasconst:  # Python 3.11 leaves keyword names unresolved
            operand = code.co_consts[instruction.arg or 0]
        on_a_path &= operation in ("LOAD_ATTR", "LOAD_METHOD")
        if on_a_path:
            paths[-1] += (operand,)
        elif operation in LOADS:
            paths.append((operand,))
            on_a_path = True
        elif operation == "IMPORT_NAME":
            (_, level), (_, names) = steps[-2:]
            imports.append(("." * level + operand, names or ()))
        elif isinstance(operand, CodeType):  # a function or a comprehension inside this one
            inner = read_code(operand)
            operand = inner.digest
            paths += inner.paths
            imports += inner.imports
        elif isinstance(operand, frozenset):
            operand = sorted(map(repr, operand))
        elif isinstance(operand, str):  # pandas looks up the @names of a query
            paths += [(name,) for name in re.findall(r"@(\w+)", operand)]
        steps.append((operation, operand))
    content = repr((steps, code.co_varnames, code.co_argcount, code.co_exceptiontable))
    digest = hashlib.sha256(content.encode()).hexdigest()
    return CodeReading(digest, list(dict.fromkeys(paths)), imports)
