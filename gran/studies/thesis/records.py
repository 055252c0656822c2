"""An experiment's tables and numbers, in the records that `gran.report.exhibits` shows.

Tables hold every network. The single numbers are about the thesis's three, whatever is added.
"""

from collections.abc import Sequence
from types import SimpleNamespace

import pandas as pd

from gran.errors import InputError
from gran.studies.thesis import allocations, linearisation, scores
from gran.studies.thesis.fits import THESIS_NETWORKS, Fit, both_rbfs


def examine(
    fits: Sequence[Fit], factors: Sequence[float], distribution: str, draws: int, seed: int
) -> SimpleNamespace:
    """Every step that follows the training, as the chapter on g1 writes them out."""
    sigmas = allocations.sigmas(fits)
    ratios = linearisation.variance_ratios(fits, draws=draws, seed=seed)
    one_layer = next(fit for fit in fits if fit.network == "mlp1")
    sampled = linearisation.sampled_ratio(
        one_layer, distribution=distribution, draws=draws, seed=seed
    )
    return SimpleNamespace(
        fit=of_fits(fits),
        allocation=of_allocation(fits, sigmas),
        readings=of_readings(fits, seed=seed),
        perturbed=allocations.perturbed(fits, seed=seed),
        rows=of_task(fits, allocations.by_rows(fits, seed=seed), sigmas),
        sizes=of_task(fits, allocations.by_size(fits, factors=factors), sigmas),
        noise=of_noise(ratios, sampled, distribution),
    )


def of_fits(fits: Sequence[Fit]) -> SimpleNamespace:
    if absent := set(THESIS_NETWORKS) - {fit.network for fit in fits}:
        raise InputError(f"networks lacks {min(absent)}; add yours beside the thesis's three")
    r2 = scores.r_squared(fits)
    summary = scores.summary(r2).droplevel("dataset")
    three = summary.loc[THESIS_NETWORKS]
    return SimpleNamespace(
        data=fits[0].data,
        r2=r2,
        summary=summary,
        doubtful=scores.doubtful(r2),
        predictions=scores.predictions(fits),
        worst=three["test"].min(),
        reproduced=three.query("lowest <= thesis_test <= highest").index,
    )


def of_allocation(fits: Sequence[Fit], sigmas: pd.DataFrame) -> SimpleNamespace:
    three, gaps_to_function, to_function = _of_three(sigmas), None, None
    if "true" in set(sigmas["network"]):
        gaps_to_function = allocations.gaps_from(sigmas, "true").iloc[0]
        to_function = gaps_to_function[THESIS_NETWORKS].max()
    gaps_to_one_layer = allocations.gaps_from(sigmas.query("network != 'true'"), "mlp1").iloc[0]
    return SimpleNamespace(
        data=fits[0].data,
        sigmas=sigmas,
        sigma=allocations.medians(sigmas),
        relative=allocations.medians(sigmas, "relative"),
        gains=allocations.gains(sigmas).droplevel("dataset"),
        gap=allocations.gaps(three, "network").item(),
        gaps_to_one_layer=gaps_to_one_layer,
        gaps_of_added=gaps_to_one_layer.drop(["mlp2", "rbf"]),
        gaps_to_function=gaps_to_function,
        to_function=to_function,
        widest=three.iloc[three["relative"].argmax()],
        rough=[fit.network for fit in fits if fit.repeat == 0 and not fit.is_smooth()],
    )


def of_readings(fits: Sequence[Fit], *, seed: int) -> SimpleNamespace:
    """The thesis's three networks alone, under each reading of its RBF network."""
    readings = both_rbfs([fit for fit in fits if fit.network in THESIS_NETWORKS], seed=seed)
    sigmas = {reading: allocations.sigmas(one) for reading, one in readings.items()}
    return SimpleNamespace(
        r2={reading: scores.r_squared(one) for reading, one in readings.items()},
        sigmas=sigmas,
        gaps={key: allocations.gaps_from(one, "mlp1")["rbf"] for key, one in sigmas.items()},
    )


def of_task(fits: Sequence[Fit], variants: pd.DataFrame, sigmas: pd.DataFrame) -> SimpleNamespace:
    """Task 2 or 3: how far its variants move σ*, and how far the luck of a new repeat does."""
    changes = allocations.changes(variants, sigmas)
    moves = changes.query("not luck")
    by_luck = changes.query("luck").groupby(["network", "input"], as_index=False)["change"].median()
    return SimpleNamespace(
        data=fits[0].data,
        networks=list(fits[0].experiment.networks),
        variants=variants,
        moves=moves,
        by_luck=by_luck,
        move=_of_three(moves)["change"].median(),
        largest=_of_three(moves).groupby("network")["change"].max(),
        luck=_of_three(by_luck)["change"].median(),
    )


def of_noise(ratios: pd.DataFrame, sampled: float, distribution: str) -> SimpleNamespace:
    limits = linearisation.limits(ratios).droplevel("dataset")
    three = limits.loc[THESIS_NETWORKS]
    return SimpleNamespace(
        sampled=sampled,
        distribution=distribution,
        ratios=ratios,
        limits=limits,
        tolerance=linearisation.TOLERANCE,
        error=(three["ratio"] - 1).abs().max(skipna=False),
        fails_at=three["fails_at"].dropna(),
    )


def _of_three(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["network"].isin(THESIS_NETWORKS)]
