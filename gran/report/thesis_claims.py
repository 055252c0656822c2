"""The criteria of book/claims.yml for the thesis's experiments, as code."""

from collections.abc import Callable
from itertools import combinations, permutations

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from gran.report.style import name
from gran.report.verdicts import Verdict, judge
from gran.studies.thesis import allocations, linearisation, scores
from gran.studies.thesis.survey import Survey
from gran.text import listed, number, percent


def synthetic(survey: Survey) -> dict[str, Verdict]:
    fit, gaps = scores.summary(survey.scores), survey.disagreement()
    short = fit["thesis_test"] - fit["test"]
    true = survey.sigmas.query("network == 'true'").groupby(["dataset", "input"])["a"].median()
    medians = _medians(survey)
    to_true = allocations.gaps_from(survey.sigmas, "true").stack()
    rising = (
        survey.perturbed.query("kind == 'as printed' and start == 'optimum'")
        .groupby(["dataset", "network"])["mean"]
        .agg(lambda mean: (np.diff(mean) > 0).all())
    )

    def opposite(dataset: str, sigma: np.ndarray) -> bool:
        a = true[dataset].to_numpy()
        return all(
            sigma[i] < sigma[j] for i, j in permutations(range(len(a)), 2) if a[i] >= 1.25 * a[j]
        )

    def within(change: str, limit: float) -> Verdict:
        return judge(gaps[change] <= limit, f"The largest gap is {percent(gaps[change].max(), 1)}")

    order = {"g3": [1, 0], "g4": [0, 1], "g5": [2, 1, 0]}  # inputs by rising σ*
    return {
        "thesis-synthetic-fit": judge(
            short <= 0.001, f"The largest shortfall is {number(short.max(), 2)}"
        ),
        "thesis-faster-smaller": judge({key: opposite(key[0], s) for key, s in medians.items()}),
        "thesis-true-function": judge(
            to_true <= 0.02, f"The largest gap is {percent(to_true.max(), 2)}"
        ),
        "thesis-synthetic-architecture": within("architecture", 0.05),
        "thesis-synthetic-rows": within("rows", 0.1),
        "thesis-synthetic-size": within("size", 0.05),
        "thesis-g1-order": _on(medians, "g1", lambda s: s[0] > s[1], _ratio),
        "thesis-g2-equal": _on(medians, "g2", lambda s: s.max() <= 1.1 * s.min(), _ratio),
        "thesis-g345-order": judge(
            {
                key: list(np.argsort(s)) == order[key[0]]
                for key, s in medians.items()
                if key[0] in order
            }
        ),
        "thesis-perturbation": judge(rising),
        "thesis-synthetic-linearisation": _linear(survey),
    }


def real(survey: Survey) -> dict[str, Verdict]:
    fit, medians, gaps = scores.summary(survey.scores), _medians(survey), survey.disagreement()
    inside = fit["thesis_test"].between(fit["lowest"] - 0.001, fit["highest"] + 0.001)
    below = fit["thesis_test"] < fit["lowest"] - 0.001
    cars = {network: s for (dataset, network), s in medians.items() if dataset == "auto_mpg"}
    close = gaps["architecture"].filter(["engine", "mackey_glass"])
    perceptrons = {key: sigma for key, sigma in medians.items() if key[1] != "rbf"}
    trend = gaps.corr("spearman")["r2"].drop("r2").dropna()
    between = allocations.gaps_from(survey.sigmas, "mlp1")["mlp2"]
    to_rbf = allocations.gaps_from(survey.sigmas, "rbf").min(axis=1)
    logs = survey.sigmas.assign(log=np.log(survey.sigmas["sigma"]))
    unevenness = (
        logs.groupby(["dataset", "network", "repeat"])["log"]
        .std()
        .unstack()
        .median(axis=1)
        .unstack()
    )

    def extremes_agree(dataset: str) -> bool:
        orders = [_largest(sigma) for key, sigma in medians.items() if key[0] == dataset]
        third = -(-len(orders[0]) // 3)
        ends = (slice(third), slice(-third, None))
        return all(set.intersection(*(set(order[end]) for order in orders)) for end in ends)

    return {
        "thesis-real-fit": judge(
            inside,
            f"Below our range: {below.sum()}; above it: {(~inside & ~below).sum()}",
        ),
        "thesis-auto-mpg-alike": judge(
            {
                f"{name(a)} with {name(b)}": spearmanr(cars[a], cars[b]).statistic >= 0.8
                for a, b in combinations(cars, 2)
            }
        ),
        "thesis-boston-small": _on(medians, "boston", lambda s: s[5] < s.max() / 20),
        "thesis-bodyfat-small": _on(
            medians, "bodyfat", lambda s: s[[2, 3, 5, 10, 12]].max() < s.max() / 2
        ),
        "thesis-close-fits-agree": judge(
            close <= 0.1, "The gaps are " + listed(map(percent, close))
        ),
        "thesis-real-linearisation": _linear(survey),
        "thesis-auto-mpg-ranking": _on(
            perceptrons, "auto_mpg", lambda s: _largest(s)[:3] == [4, 2, 3], _order
        ),
        "thesis-boston-ranking": _on(
            medians, "boston", lambda s: set(_largest(s)[:4]) == {12, 10, 2, 7}, _order
        ),
        "thesis-bodyfat-ranking": _on(
            medians, "bodyfat", lambda s: {1, 2} <= set(_largest(s)[:4]), _order
        ),
        "thesis-servo-ranking": _on(medians, "servo", lambda s: _largest(s)[-1] == 3, _order),
        "thesis-engine-ranking": _on(medians, "engine", lambda s: s[1] > s[0], _ratio),
        "thesis-better-fit-agrees": judge(
            trend <= -0.7,
            "Rank correlations: " + listed(f"{number(r, 2)} for {c}" for c, r in trend.items()),
        ),
        "thesis-consistent-extremes": judge(
            {dataset: extremes_agree(dataset) for dataset in gaps.index}
        ),
        "thesis-perceptrons-alike": judge(between < to_rbf),
        "thesis-rbf-smoother": judge(unevenness["rbf"] < unevenness[["mlp1", "mlp2"]].min(axis=1)),
    }


Medians = dict[tuple[str, str], np.ndarray]  # median σ* by data set and network, in input order


def _medians(survey: Survey) -> Medians:
    groups = survey.sigmas.query("network != 'true'").groupby(["dataset", "network"], sort=False)
    return {
        key: rows.groupby("input", sort=False)["sigma"].median().to_numpy() for key, rows in groups
    }


def _on(
    medians: Medians,
    dataset: str,
    test: Callable[[np.ndarray], bool],
    describe: Callable[[np.ndarray], str] | None = None,
) -> Verdict:
    own = {network: sigma for (data, network), sigma in medians.items() if data == dataset}
    found = [f"{describe(sigma)} ({name(network)})" for network, sigma in own.items() if describe]
    measured = f"We find {'; '.join(found)}" if found else ""
    return judge({network: test(sigma) for network, sigma in own.items()}, measured)


def _largest(sigma: np.ndarray) -> list[int]:
    """The inputs' numbers, from the largest σ down."""
    return (1 + np.argsort(-sigma)).tolist()


def _order(sigma: np.ndarray) -> str:
    return " > ".join(map(str, _largest(sigma)[:4]))


def _ratio(sigma: np.ndarray) -> str:
    return f"σ₂/σ₁ = {number(sigma[1] / sigma[0])}"


def _linear(survey: Survey) -> Verdict:
    errors: pd.Series = (survey.ratios.set_index(["dataset", "network"])["ratio"] - 1).abs()
    worst = errors.groupby(level=[0, 1], sort=False).max()
    return judge(
        worst <= linearisation.TOLERANCE, f"The largest error is {percent(worst.max(), 1)}"
    )
