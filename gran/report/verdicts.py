"""The one rule that turns checked cases into a verdict."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from gran.report.style import name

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
    verdict = (
        "holds" if not failed else "holds in part" if passed >= len(failed) else "does not hold"
    )
    evidence = f"Cases that pass: {passed} of {len(cases)}"
    if passed and 0 < len(failed) <= MOST_NAMED:
        evidence += f". Failing: {'; '.join(map(_case, failed))}"
    return Verdict(verdict, f"{evidence}. {measured}." if measured else f"{evidence}.")


def _case(key: Any) -> str:
    return " with ".join(map(name, key)) if isinstance(key, tuple) else name(key)
