"""The tables of a thesis experiment, and the numbers that its prose may quote."""

import pandas as pd

from gran.report import page, style, thesis_figures
from gran.studies.thesis import allocations, linearisation, scores
from gran.studies.thesis.design import Design
from gran.text import listed, number, percent


def show_fit(r2: pd.DataFrame) -> None:
    table = _by_network(scores.summary(r2)).drop(columns=["lowest", "highest"])
    table.columns = ["units", "training", "thesis, training", "test", "thesis, test", "test, as r²"]
    repeats = r2["repeat"].nunique()
    page.table(
        "fit",
        table,
        f"R², as the median of {repeats} repeats, beside the thesis's. The last column is the "
        "squared correlation, which the thesis may have meant.",
        dict.fromkeys(table.columns[1:], _r2_format(r2)),
    )
    page.figure(
        "spread",
        thesis_figures.fit_spread(r2),
        r2,
        "A dot for each repeat. The black tick is the thesis's value, unless it printed 1.",
    )
    if len(poor := scores.doubtful(r2)):
        which = (
            f"{style.name(f.network)}, repeat {f.repeat + 1} (R² {f.train:.4f})"
            for f in poor.itertuples()
        )
        page.say(
            "These networks fit their training rows poorly, or far worse than usual: "
            f"{listed(which)}. They stay in every median and range. More starts or epochs may "
            "help.",
            box="note",
        )


def show_gains(sigmas: pd.DataFrame) -> None:
    table = _by_network(allocations.gains(sigmas))
    table.columns = ["gain over equal σ", "gain over σ ∝ spread"]
    page.table("gains", table, "The factor by which σ\\* lowers the output variance, at any ε.")


def show_limits(limits: pd.DataFrame) -> None:
    table = (
        limits.droplevel("dataset").unstack(sort=False).rename(style.name).rename_axis("network")
    )
    words = {"ratio": "ratio", "fails_at": "fails at ε"}
    table.columns = [f"{words[kind]}, {style.name(granule)}" for kind, granule in table.columns]
    page.table(
        "limits",
        table,
        "The ratio at this chapter's ε, and the ε at which it first leaves the band. "
        "A blank means that it does not cross within the range scanned.",
    )


def show_disagreement(gaps: pd.DataFrame) -> None:
    table = gaps.rename(style.name).rename_axis("data")
    table.columns = ["median test R²", "gap: architecture", "gap: rows", "gap: size"]
    page.table(
        "gaps",
        table,
        "How far σ\\* moves with each kind of change. For rows and size, the median network's gap.",
        {"median test R²": ".5f"} | dict.fromkeys(table.columns[1:], ".3f"),
    )


def quotes(
    design: Design,
    r2: pd.DataFrame,
    sigmas: pd.DataFrame,
    by_rows: pd.DataFrame,
    by_size: pd.DataFrame,
    perturbed: pd.DataFrame,
    limits: pd.DataFrame,
) -> dict[str, object]:
    """Rankings and gains are the one-layer perceptron's unless a name says otherwise."""
    fit, own = scores.summary(r2).loc[design.dataset], sigmas.query("network == 'mlp1'")
    medians = own.groupby("input", sort=False)[["sigma", "relative"]].median()
    raw, relative = allocations.ranking(own), allocations.ranking(own, "relative")
    gains = allocations.gains(own).iloc[0]
    lowest = perturbed.query("kind == 'budget kept'").groupby("start")["least"].min()
    error = (limits["ratio"] - 1).abs().max()
    found: dict[str, object] = {
        "epsilon": f"{design.epsilon:g}".replace("-", "−"),
        "repeats": r2["repeat"].nunique(),
        "inside": int(fit["thesis_test"].between(fit["lowest"], fit["highest"]).sum()),
        "largest": raw[0],
        "smallest": raw[-1],
        "top_three": listed(raw[:3]),
        "top_four": listed(raw[:4]),
        "tightest": relative[-1],
        "tightest_three": listed(relative[:-4:-1]),
        "largest_rank": relative[::-1].index(raw[0]) + 1,
        "most_relative": percent(medians["relative"].max(), 1),
        "gain_equal": gains["equal"],
        "gain_fair": gains["proportional"],
        "factor_networks": 1
        + allocations.gaps(sigmas.query("network != 'true'"), "network").iloc[0],
        "factor_repeats": (
            own.groupby("input")["sigma"].max() / own.groupby("input")["sigma"].min()
        ).median(),
        "gap_rows": percent(allocations.gaps(by_rows, "variant").median(), 1),
        "gap_size": percent(allocations.gaps(by_size, "variant").median(), 1),
        "optimum_lowest": lowest["optimum"],
        "control_lowest": lowest["control"],
        "linear_error": percent(error, 1),
        "linear_word": "holds" if error <= linearisation.TOLERANCE else "fails for some network",
        "fails_at": limits["fails_at"].min(),
        "centers_used": f"{r2['centers'].median():g}",
        "relative_range": medians["relative"].max() / medians["relative"].min(),
        "raw_range": medians["sigma"].max() / medians["sigma"].min(),
        "factor_perceptrons": 1 + allocations.gaps_from(sigmas, "mlp1")["mlp2"].iloc[0],
    }
    found |= {f"r2_{network}": format(r, _r2_format(r2)) for network, r in fit["test"].items()}
    found |= {
        f"{end}_mlp1": format(fit.loc["mlp1", end], _r2_format(r2)) for end in ("lowest", "highest")
    }
    found |= {f"sigma_{i}": sigma for i, sigma in enumerate(medians["sigma"], start=1)}
    found |= {
        f"ratio_{i}": number(s / medians["sigma"].iloc[0])
        for i, s in enumerate(medians["sigma"], start=1)
    }
    if "true" in set(sigmas["network"]):
        found["gap_true"] = percent(allocations.gaps_from(sigmas, "true").max(axis=None), 2)
    return found


def _by_network(table: pd.DataFrame) -> pd.DataFrame:
    return table.droplevel("dataset").rename(style.name).rename_axis("network")


def _r2_format(r2: pd.DataFrame) -> str:
    return ".6f" if r2["test"].median() > 0.99 else ".3f"
