import io

import numpy as np
import pandas as pd
import pytest

import gran
from gran.report import page
from gran.report.claims import in_words
from gran.report.verdicts import beside, judge, under_each, weigh

PASSES, STRADDLES, FAILS = (0.5, 0.4, 0.6), (0.9, 0.7, 1.1), (1.5, 1.2, 1.8)


def cases(*rows):
    return pd.DataFrame(rows, columns=["estimate", "low", "high"])


@pytest.mark.parametrize(
    ("passed", "verdict"),
    [
        ({1: True}, "holds"),
        ({1: True, 2: False}, "holds in part"),
        ({1: 1, 2: 0, 3: 0}, "does not hold"),
        ({}, "not run"),
        (np.False_, "does not hold"),
    ],
)
def test_exact_cases(passed, verdict):
    assert judge(passed).verdict == verdict


@pytest.mark.parametrize(
    ("rows", "verdict"),
    [
        ([PASSES], "holds"),
        ([STRADDLES], "inconclusive"),
        ([FAILS], "does not hold"),
        ([(0.5, -np.inf, np.inf)], "inconclusive"),
        ([PASSES, FAILS], "holds in part"),
        ([PASSES, STRADDLES], "inconclusive"),
        ([PASSES, PASSES, STRADDLES, FAILS], "holds in part"),
        ([STRADDLES, FAILS, FAILS], "does not hold"),
        ([], "not run"),
    ],
)
def test_an_interval_that_straddles_decides_nothing(rows, verdict):
    assert weigh("x", cases(*rows), at_most=1).verdict == verdict
    mirrored = cases(*((-value, -high, -low) for value, low, high in rows))
    assert weigh("x", mirrored, at_least=-1).verdict == verdict


def test_a_value_on_the_threshold():
    found = [weigh("x", 1, **{key: 1}).verdict for key in ("at_most", "at_least", "below", "above")]
    assert found == ["holds", "holds", "does not hold", "does not hold"]


def test_the_numbers_are_those_of_the_case_that_decides():
    found = weigh("x", cases((0.95, 0.94, 0.96), STRADDLES, PASSES, PASSES), at_most=1)
    assert (found.value, found.interval, found.threshold) == (0.9, (0.7, 1.1), 1)
    assert "0.900 (0.700 to 1.10)" in found.evidence


@pytest.mark.parametrize(
    ("value", "control", "verdict"),
    [(0.5, 2, "holds"), (0.5, 0.5, "inconclusive"), (2, 0.5, "does not hold")],
)
def test_a_criterion_that_its_control_passes_is_no_test(value, control, verdict):
    assert weigh("x", value, below=1, control=("By luck", control)).verdict == verdict
    assert judge(value < 1, control=("By luck", control < 1)).verdict == verdict


@pytest.mark.parametrize(
    ("value", "planted", "verdict"),
    [(2, 0.5, "does not hold"), (2, 2, "inconclusive"), (0.5, 0.5, "holds"), (0.5, 2, "holds")],
)
def test_a_test_that_misses_a_planted_truth_refutes_nothing(value, planted, verdict):
    assert weigh("x", value, below=1, planted=("If true", planted)).verdict == verdict
    assert judge(value < 1, planted=("If true", planted < 1)).verdict == verdict


def test_an_undecided_planted_truth_counts_as_missed():
    found = weigh("x", cases(FAILS), below=1, planted=("If true", cases(STRADDLES)))
    assert found.verdict == "inconclusive"


def test_a_control_that_measured_nothing_vouches_for_nothing():
    assert weigh("x", 2, below=1, planted=("If true", np.nan)).verdict == "inconclusive"
    assert judge(True, control=("By luck", {})).verdict == "inconclusive"
    assert judge(True, planted=("If true", {})).verdict == "holds"


def test_both_controls_are_reported_and_so_is_a_miss_under_a_later_reading():
    both = {"control": ("By luck", 3), "planted": ("If true", 0.5)}
    seen = weigh("x", 2, below=1, **both)
    assert [case["of"] for case in seen.cases] == ["claim", "control", "planted"]
    assert seen.control.index("By luck") < seen.control.index("If true")
    found = under_each({"a": seen, "b": weigh("x", 2, below=1, planted=("If true", 4))})
    assert found.verdict == "inconclusive"
    assert "With b: If true, it is 4" in found.control


def test_a_verdict_that_depends_on_the_reading_says_so():
    good, bad = weigh("x", 0.5, below=1), weigh("x", 2, below=1)
    assert under_each({"a": good, "b": good}).verdict == "holds"
    assert under_each({"a": judge({}), "b": bad}) == bad
    found = under_each({"a": good, "b": bad})
    assert (found.verdict, found.value) == ("inconclusive", 0.5)
    assert "“holds” with a and “does not hold” with b" in found.evidence


def test_a_part_of_the_evidence_is_quoted_and_does_not_move_the_verdict():
    whole = weigh("It", cases(PASSES), at_most=1, control=("Shuffled", cases(FAILS)))
    part = weigh("It", cases(STRADDLES), at_most=1, control=("Shuffled", cases(FAILS)))
    both = beside(whole, part, "the first few")
    assert both._replace(evidence="", cases=()) == whole._replace(evidence="", cases=())
    assert part.verdict in both.evidence
    assert part.in_brief in both.evidence
    estimates = [(case["of"], case["estimate"]) for case in both.cases]
    assert estimates == [("claim", 0.5), ("control", 1.5), ("the first few", 0.9)]


def test_a_verdict_keeps_every_case_of_every_reading_and_of_the_control():
    found = under_each(
        {
            "a": weigh("x", {"p": 0.5, "q": 0.7}, below=1, control=("By luck", 2)),
            "b": weigh("x", {"p": 3}, below=1),
        }
    )
    rows = [(c["reading"], c["of"], c["case"], c["estimate"]) for c in found.cases]
    assert rows == [
        ("a", "claim", "p", 0.5),
        ("a", "claim", "q", 0.7),
        ("a", "control", "", 2),
        ("b", "claim", "p", 3),
    ]
    assert (found.in_brief, found.needed) == ("With a: 0.700 for q\nWith b: 3 for p", "below 1")


def test_a_main_claim_needs_a_control():
    texts = {"statement": "s", "where": "w", "criterion": "c"}
    with pytest.raises(gran.InputError, match="needs a control"):
        page.claim("paper-x", **texts, verdict=judge(True), kind="main")


def claimed(name="paper-x", **given):
    """A claim's row of claims.csv, and its files by name."""
    with page.recording() as outputs:
        page.claim(name, statement="s", where="w", criterion="c", **given)
    row, *records = (output["metadata"]["gran"] for output in outputs)
    files = {one["name"]: pd.read_csv(io.StringIO(one["csv"])) for one in records if one}
    return row["row"], files


def test_a_detail_has_a_file_with_its_parts_and_the_cases_of_its_first_criterion():
    row, files = claimed(
        verdict=weigh("The larger", 3, below=2, parts={"p": 1, "q": 3}),
        first_criterion="f",
        first_verdict=judge({"p": True, "q": False}, control=("By luck", False)),
    )
    assert (row["verdict"], row["first_verdict"]) == ("does not hold", "holds in part")
    assert row["criterion"] == "† c"
    rows = files["claim-paper-x"]
    assert rows["of"].tolist() == ["claim", "part", "part", "first criterion", "first criterion"]
    assert rows["estimate"].dropna().tolist() == [3, 1, 3]
    assert rows["met"].dropna().tolist() == [True, False]


def test_a_first_verdict_needs_its_criterion_and_may_itself_be_missing():
    with pytest.raises(gran.InputError, match="first criterion"):
        claimed(verdict=judge(True), first_verdict=judge(True))
    assert claimed(verdict=judge(True), first_criterion="f")[0]["first_verdict"] == "not run"


def test_any_name_gives_a_plain_file_name():
    assert list(claimed("a/b < 1", verdict=judge(True))[1]) == ["claim-a-b---1"]


def test_readings_within_readings_stay_apart():
    inner = under_each({"a": judge(True), "b": judge(True)})
    found = under_each({"x": inner, "y": inner})
    assert [case["reading"] for case in found.cases] == ["x, a", "x, b", "y, a", "y, b"]


@pytest.mark.parametrize(
    ("verdicts", "words"),
    [
        ([], "none was judged"),
        (["does not hold"], "one does not hold"),
        (["holds"] * 3, "all hold"),
        (["not run"] * 12 + ["holds"], "one holds and 12 were not run"),
        (
            ["does not hold", "holds in part", "inconclusive", "does not hold"],
            "one holds in part, one is inconclusive and two do not hold",
        ),
    ],
)
def test_a_tally_reads_as_english_for_any_mix(verdicts, words):
    assert in_words(verdicts) == words
