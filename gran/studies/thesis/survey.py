"""The same experiment across data sets, for the pages that test the thesis's conclusions."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from gran.studies.thesis import allocations, linearisation, perturbation, scores
from gran.studies.thesis.design import Design
from gran.studies.thesis.fits import fit_networks


@dataclass(frozen=True)
class Survey:
    scores: pd.DataFrame
    sigmas: pd.DataFrame
    by_rows: pd.DataFrame
    by_size: pd.DataFrame
    perturbed: pd.DataFrame
    ratios: pd.DataFrame

    def disagreement(self) -> pd.DataFrame:
        """By data set: the median test R², and the gaps in σ* under each kind of change."""
        networks = self.sigmas.query("network != 'true'")
        gaps = {"rows": self.by_rows, "size": self.by_size}
        return pd.DataFrame(
            {
                "r2": self.scores.groupby("dataset", sort=False)["test"].median(),
                "architecture": allocations.gaps(networks, "network"),
                **{
                    change: allocations.gaps(table, "variant")
                    .groupby("dataset", sort=False)
                    .median()
                    for change, table in gaps.items()
                },
            }
        )


def survey(
    designs: Sequence[Design], repeats: int, factors: Sequence[float], draws: int, seed: int
) -> Survey:
    fits = [fit for design in designs for fit in fit_networks(design, repeats, seed)]
    first = [fit for fit in fits if fit.repeat == 0]
    return Survey(
        scores.r_squared(fits),
        allocations.sigmas(fits),
        allocations.by_rows(fits, seed),
        pd.concat(allocations.by_size(design, factors, seed) for design in designs),
        perturbation.perturb(first, 1000, seed),
        linearisation.variance_ratios(first, draws, seed, scan=False),
    )
