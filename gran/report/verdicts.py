"""The one rule that turns checked cases into a verdict, and how a verdict looks."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from gran.report.style import name
from gran.text import escaped

MOST_NAMED = 6


class Verdict(NamedTuple):
    verdict: str
    evidence: str


def judge(cases: Mapping[Any, Any] | pd.Series | bool, measured: str = "") -> Verdict:
    """Holds if every case passes, holds in part if at least half do. No cases: not run."""
    if not isinstance(cases, Mapping | pd.Series):
        return Verdict("holds" if cases else "does not hold", f"{measured}.")
    if len(cases) == 0:
        return Verdict("not run", "Its data is missing or was left out.")
    failed = [case for case, passed in cases.items() if not passed]
    passed = len(cases) - len(failed)
    evidence = f"The criterion is met in {passed} of {len(cases)} cases"
    if passed and 0 < len(failed) <= MOST_NAMED:
        evidence += f" (it fails for: {'; '.join(map(_case, failed))})"
    evidence = f"{measured}. {evidence}." if measured else f"{evidence}."
    if not failed:
        return Verdict("holds", evidence)
    return Verdict("holds in part" if passed >= len(failed) else "does not hold", evidence)


def verdict_markdown(claim: Mapping[str, str], link: str = "") -> str:
    """Not a table's row: six columns of sentences cannot be read on a phone."""
    lines = [f"**{claim['verdict'].capitalize()}.** {escaped(claim['claim'])}"]
    if claim["where"]:
        lines[0] += f" ({claim['id'].partition('-')[0].title()}, {escaped(claim['where'])}.)"
    if claim["criterion"]:
        lines.append(f"*Criterion:* {escaped(claim['criterion'])}")
    lines.append(f"*Measured:* {escaped(claim['evidence'])} {link}")
    body = "<br>\n".join(lines)
    return f'<div class="verdict {claim["verdict"].replace(" ", "-")}">\n\n{body}\n\n</div>'


def _case(key: Any) -> str:
    return " with ".join(map(name, key)) if isinstance(key, tuple) else name(key)
