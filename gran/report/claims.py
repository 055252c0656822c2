"""How judged claims look on a page. A claim is a row of claims.csv."""

from collections import Counter
from collections.abc import Iterable, Mapping

from gran.report.verdicts import FAILS, HOLDS, IN_PART, INCONCLUSIVE, LATE, NOT_RUN
from gran.text import escaped, listed

VERBS = {  # of one claim, and of several
    HOLDS: ("holds", "hold"),
    IN_PART: ("holds in part", "hold in part"),
    INCONCLUSIVE: ("is inconclusive", "are inconclusive"),
    FAILS: ("does not hold", "do not hold"),
    NOT_RUN: ("was not run", "were not run"),
}
NUMERALS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def in_words(verdicts: Iterable[str]) -> str:
    """How many claims have each verdict, as in “five hold and one is inconclusive”."""
    counts = Counter(verdicts)
    if not counts:
        return "none was judged"
    phrases = []
    for verdict, (of_one, of_many) in VERBS.items():
        if count := counts[verdict]:
            amount = NUMERALS[count] if count < len(NUMERALS) else str(count)
            amount = "all" if count == counts.total() > 1 else amount
            phrases.append(f"{amount} {of_one if count == 1 else of_many}")
    return listed(phrases)


def as_box(claim: Mapping[str, str], *, anchor: str = "", comment: str = "") -> str:
    """The verdict, the claim and any `comment` in Markdown, with the test folded below them."""
    verdict = claim["verdict"]
    head = f"{anchor}**{verdict.capitalize()}.** {escaped(claim['claim'])}"
    if claim["where"]:
        study = claim["id"].partition("-")[0].title()
        weight = {"main": "a main claim", "erratum": "an erratum"}.get(claim["kind"], "a detail")
        head += f" ({study}, {escaped(claim['where'])}; {weight}.)"
    parts = [
        f'<div class="verdict {verdict.replace(" ", "-")}">',
        head,
        comment,
        "<details><summary>How we tested it</summary>",
        *_test(claim),
        "</details></div>",
    ]
    return "\n\n".join(filter(None, parts))


def _test(claim: Mapping[str, str]) -> list[str]:
    lines = []
    if criterion := claim["criterion"]:
        lines.append(f"*Criterion:* {escaped(criterion.removeprefix(LATE))}")
        if criterion.startswith(LATE):
            lines[-1] += " (We wrote or mended this criterion after a result was known.)"
    lines.append(f"*Measured:* {escaped(claim['evidence'])}")
    if claim.get("control"):
        lines.append(f"*Control:* {escaped(claim['control'])}")
    if first := claim.get("first_criterion", "").removeprefix(LATE):
        by_it = f"By that, the claim {VERBS[claim['first_verdict']][0]}."
        lines.append(f"*First criterion:* {escaped(first)} {by_it}")
    return lines
