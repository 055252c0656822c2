"""`gran.difficulty` as the command and its report use it: from a file, and into JSON."""

from dataclasses import replace
from typing import Any

from gran.errors import as_flag
from gran.tables.load import read_file
from gran.tools.difficulty.api import Difficulty, answer_to

MOST_LISTED = 100


def from_file(file: Any, target: str, *, reading: dict[str, Any], **settings: Any) -> Difficulty:
    """Rows are known by their lines."""
    read = read_file(file, [target], "classification", reading)
    X, labels = read.frame.drop(columns=read.targets), read.frame[read.targets[0]]
    answer = answer_to(X, labels, spell=as_flag, **read.asked, **settings)
    return replace(answer, notes=read.notes + answer.notes)


def as_json(d: Difficulty) -> dict[str, Any]:
    by_gc = d.forecast
    conflicts = d.conflicts.reset_index().groupby("group").agg(list)
    conflicts = conflicts.set_axis(["lines", "labels"], axis=1)
    cut = f"The list of suspects is cut to {MOST_LISTED}; --suspects FILE gives them all."
    return {
        "rows": d.rows,
        "classes": d.classes,
        "verdict": d.verdict,
        "action": d.action,
        "advice": d.advice,
        "best_model": d.best_model,
        "score": d.score,
        "measured": _scores(d, "network")
        | {"leading": d.leading}
        | {model: _scores(d, model) for model in ("logistic", "boosting", "majority")},
        "majority_accuracy": d.measured.loc[("majority", "accuracy"), "value"],
        "hidden_units": d.hidden_units,
        "sweep": d.sizes.reset_index().to_dict("records") if d.swept else None,
        "suspect_count": len(d.suspects),
        "suspects": d.suspects.head(MOST_LISTED).reset_index().to_dict("records"),
        "conflicts": conflicts.to_dict("records"),
        "confusions": d.confusions.to_dict("records"),
        "columns": d.columns.reset_index().to_dict("records"),
        "leaks": d.leaks,
        "learning_curve": d.curve.reset_index().to_dict("records"),
        "more_rows_help": d.more_rows_help,
        "discretizer": by_gc.discretizer,
        "gc": by_gc.gc.skip,
        "gc_twins_kept": by_gc.gc.keep,
        "gc_shuffled": by_gc.shuffled.skip,
        "gc_shuffled_twins_kept": by_gc.shuffled.keep,
        "rows_with_twin": by_gc.gc.rows_with_twin,
        "expected": by_gc.expected._asdict() if by_gc.expected else None,
        "withheld": by_gc.withheld or None,
        "easier_problems": int((by_gc.known.query("paper")["gc"] < by_gc.basis).sum()),
        "notes": d.notes + [cut] * (len(d.suspects) > MOST_LISTED),
        "warnings": d.warnings,
    }


def _scores(d: Difficulty, model: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for score, (value, low, high) in d.measured.loc[model].iterrows():
        found |= {score: value, f"{score}_interval": [low, high]}
    return found
