"""Can GC choose a network's size? Rules fitted without a source, and tried on it."""

import numpy as np
import pandas as pd

from gran.studies.paper import summary

SEARCH, RULE, CONSTANT = "full search", "line on GC", "constant size"


def compare(sweep: pd.DataFrame, table: pd.DataFrame) -> pd.DataFrame:
    """A row per rule and problem: the size, its mean test accuracy and the training work.

    Rules are fitted on validation scores only. Work is epochs × weights, as a share of the
    full search's; it stands in for time, which would differ from run to run.
    """
    test = summary.by_size(sweep, "accuracy", "mean", "mean")
    validation = summary.by_size(sweep, "validation_accuracy", "mean", "mean")
    sizes, n = test.columns.to_numpy(), table["inputs"]
    work = summary.by_size(sweep, "epochs", "mean", "mean") * (np.outer(n + 2, sizes) + 1)
    table = table.assign(best=summary.best_size(validation))

    def best_elsewhere(family: str) -> int:
        return validation[table["family"] != family].mean().idxmax()

    proposals = {
        RULE: summary.held_out(table, "gc_caim", "best"),
        "line on GC, twins kept": summary.held_out(table, "keep_caim", "best"),
        CONSTANT: table["family"].map(best_elsewhere),
        "(inputs + 1) / 2": (n + 1) / 2,
        "2/3 inputs + 1": 2 * n / 3 + 1,
        "√inputs": np.sqrt(n),
        "2 inputs + 1": 2 * n + 1,
    }
    search = summary.nested_accuracy(sweep)
    found = {SEARCH: pd.DataFrame({"size": table["best"], "accuracy": search, "work": 1.0})}
    for rule, proposed in proposals.items():
        size = summary.nearest_size(test, proposed)
        share = summary.at_size(work, size) / work.sum(axis=1)
        found[rule] = pd.DataFrame(
            {"size": size, "accuracy": summary.at_size(test, size), "work": share}
        )
    rows = pd.concat(found, names=["rule", "problem"]).reset_index()
    return rows.assign(lost=100 * (rows["problem"].map(search) - rows["accuracy"]))


def reference(rules: pd.DataFrame, table: pd.DataFrame) -> pd.DataFrame:
    """What `gran complexity` knows about the paper's problems."""
    by_rule = rules.set_index(["rule", "problem"])
    return table.filter(regex="^(source|family|keep_.*)$").assign(
        accuracy=by_rule.loc[SEARCH, "accuracy"],
        constant_size=by_rule.loc[CONSTANT, "size"],
        lost_by_constant=by_rule.loc[CONSTANT, "lost"],
        lost_by_gc=by_rule.loc[RULE, "lost"],
    )
