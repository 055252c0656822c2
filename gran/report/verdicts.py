"""The one rule that turns measurements into a verdict."""

import operator
from collections.abc import Mapping
from math import isclose, nan
from typing import Any, NamedTuple, TypeAlias

import pandas as pd

from gran.report import phrases
from gran.text import listed

VERDICTS = HOLDS, IN_PART, INCONCLUSIVE, FAILS, NOT_RUN = (
    "holds",
    "holds in part",
    "inconclusive",
    "does not hold",
    "not run",
)
LATE = "† "  # starts a criterion that was written or changed after a result was known
KINDS = ("main", "detail", "erratum")
EVERY_CASE = "all of them"
NO_TEST = "The control passes too, so meeting this criterion is no evidence for the claim."
MISSED = "The test misses this planted truth, so failing it is no evidence against the claim."
RELATIONS = {
    "at_most": operator.le,
    "at_least": operator.ge,
    "below": operator.lt,
    "above": operator.gt,
}

Cases: TypeAlias = Mapping[Any, Any] | pd.Series | bool
# One exact value, exact values by case, or a row for each case: `estimate`, `low` and `high`.
Measured: TypeAlias = float | Mapping[Any, float] | pd.Series | pd.DataFrame


class Verdict(NamedTuple):
    verdict: str
    evidence: str
    value: float = nan  # of the case that is least favourable to the claim
    interval: tuple[float, float] | None = None  # None if the value is exact
    threshold: float = nan
    control: str = ""
    in_brief: str = ""  # the value in words; a line for each reading
    quantity: str = ""
    needed: str = ""  # the threshold in words
    cases: tuple[dict[str, Any], ...] = ()  # the numbers of every case, and of the controls'


def judge(
    cases: Cases,
    measured: str = "",
    *,
    control: tuple[str, Cases] | None = None,
    planted: tuple[str, Cases] | None = None,
) -> Verdict:
    """For cases that pass or fail exactly. The value is the share of them that pass.

    `control` names a setting in which the claim is false, and gives the same cases under it.
    `planted`, the positive control, does so for a setting in which the claim is true.
    """
    passed = _by_case(cases).astype(bool)
    if passed.empty:
        return Verdict(NOT_RUN, "Its data is missing or was left out.")
    sentences = [f"{measured}."] if measured else []
    if isinstance(cases, Mapping | pd.Series):
        sentences.append(phrases.count(passed, passed))
    found = Verdict(
        _tally(passed),
        " ".join(sentences),
        passed.mean(),
        threshold=1,
        in_brief=phrases.so_many(passed),
        quantity="The cases that meet the criterion",
        needed=EVERY_CASE,
        cases=_records(passed.to_frame("met"), "claim"),
    )
    for role, setting in {"control": control, "planted": planted}.items():
        if setting is not None:
            met = _by_case(setting[1]).astype(bool)
            outcome = f"{setting[0]}, it is met in {phrases.so_many(met)}"
            found = _controlled(found, role, met.to_frame("met"), outcome, _tally(met))
    return found


def weigh(
    quantity: str,
    measured: Measured,
    *,
    unit: str = "",
    control: tuple[str, Measured] | None = None,
    planted: tuple[str, Measured] | None = None,
    parts: Measured | None = None,
    **threshold: float,
) -> Verdict:
    """For a quantity and one threshold, given as `at_most`, `at_least`, `below` or `above`.

    A case is undecided if its interval straddles the threshold, and the claim is inconclusive if
    the undecided cases could change its verdict. `control` and `planted` are as in `judge`.
    If a case sums up other values, as their largest or as a share, give those as `parts`. They go
    to the claim's CSV file, and are not judged.
    """
    if len(threshold) != 1 or not threshold.keys() <= RELATIONS.keys():
        raise TypeError(f"give one threshold, as one of {', '.join(RELATIONS)}")
    ((relation, limit),) = threshold.items()
    if (cases := _with_intervals(measured)).empty:
        return judge({})

    def decide(rows: pd.DataFrame) -> tuple[str, pd.Series, pd.Series]:
        met = RELATIONS[relation](rows, limit)
        surely, possibly = met.all(axis=1), met.any(axis=1)
        settled = _tally(surely) == _tally(possibly)
        return _tally(surely) if settled else INCONCLUSIVE, surely, possibly

    verdict, surely, possibly = decide(cases)
    ranked = cases.sort_values("estimate", ascending=relation in ("at_least", "above"))
    # Cases that fail come first, and then those that are undecided.
    standing = (surely.astype(int) + possibly)[ranked.index]
    worst = ranked.iloc[[standing.argmin()]]
    value, low, high = worst.iloc[0]
    if len(cases) > phrases.MOST_QUOTED:
        values = f"{phrases.quoted(worst, unit)}, the least favourable case"
    else:
        values = phrases.quoted(cases, unit)
    needed = f"{relation.replace('_', ' ')} {phrases.amount(f'{limit:g}'.replace('-', '−'), unit)}"
    evidence = f"{quantity} is {values}; the claim needs it to be {needed}."
    if len(cases) > phrases.MOST_QUOTED:
        evidence += f" {phrases.count(surely, possibly)}"
    interval = None if isclose(low, high) else (low, high)
    found = Verdict(
        verdict,
        evidence,
        value,
        interval,
        limit,
        in_brief=phrases.quoted(worst, unit),
        quantity=quantity,
        needed=needed,
        cases=_records(cases.assign(needed=needed), "claim"),
    )
    if parts is not None:
        found = found._replace(cases=found.cases + _records(_with_intervals(parts), "part"))
    for role, setting in {"control": control, "planted": planted}.items():
        if setting is not None:
            rows = _with_intervals(setting[1])
            outcome = f"{setting[0]}, it is {phrases.summarised(rows, unit)}"
            found = _controlled(found, role, rows.assign(needed=needed), outcome, decide(rows)[0])
    return found


def under_each(readings: Mapping[str, Verdict]) -> Verdict:
    """One verdict from several readings of the source, with the first one's numbers."""
    judged = {key: one for key, one in readings.items() if one.verdict != NOT_RUN} or readings
    (reading, first), *others = judged.items()
    if not others:
        return first
    sentences = [f"With {reading}: {first.evidence}"]
    control = first.control
    for key, one in others:
        if one.verdict != first.verdict:
            sentences.append(f"With {key}: {one.evidence}")
        elif one.in_brief:
            sentences.append(f"With {key} the verdict is the same, at {one.in_brief}.")
        else:
            sentences.append(f"With {key} the verdict is the same.")
        if any(flaw in one.control and flaw not in control for flaw in (NO_TEST, MISSED)):
            control += f" With {key}: {one.control}"
    if any(one.verdict != first.verdict for _, one in others):
        differing = listed(f"“{one.verdict}” with {key}" for key, one in judged.items())
        sentences.append(f"The verdict depends on the reading: it is {differing}.")
        first = first._replace(verdict=INCONCLUSIVE)
    return first._replace(
        evidence=" ".join(sentences),
        control=control,
        in_brief="\n".join(f"With {k}: {one.in_brief or one.verdict}" for k, one in judged.items()),
        cases=tuple(_under(key, case) for key, one in judged.items() for case in one.cases),
    )


def beside(whole: Verdict, part: Verdict, of_part: str) -> Verdict:
    """The verdict on all the evidence, which also says what `of_part` of it gives alone."""
    measured = part.in_brief.partition("\n")[0].rpartition(": ")[2]  # under the first reading
    at = f", at {measured}" if measured else ""
    alone = tuple(case | {"of": of_part} for case in part.cases if case["of"] == "claim")
    return whole._replace(
        evidence=f"{whole.evidence} On {of_part} alone the verdict would be “{part.verdict}”{at}.",
        cases=whole.cases + alone,
    )


def _tally(passed: pd.Series) -> str:
    if passed.all():
        return HOLDS
    return IN_PART if passed.mean() >= 0.5 else FAILS


def _controlled(
    found: Verdict, role: str, cases: pd.DataFrame, outcome: str, of_control: str
) -> Verdict:
    """A test that passes a false claim is no support, and one that fails a true one no rebuttal."""
    passes, verdict = of_control in (HOLDS, IN_PART), found.verdict
    if cases.empty:  # a control that measured nothing vouches for nothing
        said = "A control could not be measured."
        unfounded = (verdict == FAILS) == (role == "planted")
    elif role == "control":
        said = f"{outcome}. {NO_TEST}" if passes else f"{outcome}, which does not pass."
        unfounded = passes and verdict != FAILS
    else:
        said = f"{outcome}, which passes, as it should." if passes else f"{outcome}. {MISSED}"
        unfounded = not passes and verdict == FAILS
    return found._replace(
        verdict=INCONCLUSIVE if unfounded else verdict,
        control=f"{found.control} {said}".lstrip(),
        cases=found.cases + _records(cases, role),
    )


def _records(cases: pd.DataFrame, role: str) -> tuple[dict[str, Any], ...]:
    return tuple(
        {"of": role, "case": phrases.case_name(key), **row} for key, row in cases.iterrows()
    )


def _under(reading: str, case: dict[str, Any]) -> dict[str, Any]:
    """A case that has a reading already keeps it beside the new one."""
    both = f"{reading}, {case['reading']}" if "reading" in case else reading
    return {"reading": ""} | case | {"reading": both}


def _by_case(values: Any) -> pd.Series:
    return pd.Series(values if isinstance(values, Mapping | pd.Series) else {"": values})


def _with_intervals(measured: Measured) -> pd.DataFrame:
    if isinstance(measured, pd.Series) and "estimate" in measured.index:
        measured = measured.to_frame("").T
    elif not isinstance(measured, pd.DataFrame):
        measured = pd.DataFrame(dict.fromkeys(["estimate", "low", "high"], _by_case(measured)))
    return measured[["estimate", "low", "high"]].astype(float).dropna(subset="estimate")
