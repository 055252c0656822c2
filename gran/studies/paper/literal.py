"""The sweep with unlimited patience, as the paper words it. It takes an hour, so it is recorded.

`make literal` renews the record: a row for each training, and what each patience kept of it.
"""

import hashlib
import json
import platform
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gran import installation
from gran.studies.paper import sweep

PROTOCOL = sweep.Protocol(patience=None, noted=(6, 30, 200))
FOLDER = Path(__file__).with_name("record")
READING = "unlimited patience (recorded)"
NOTE = "The command `make literal` renews the recorded trainings."
TRAINING_KEYS = ["problem", "hidden", "fold", "seed", "patience"]


def write_record(problems: Sequence[sweep.Problem], trainings: pd.DataFrame, folder: Path) -> None:
    from llvmlite.binding import get_host_cpu_name  # the processor, as the compiler saw it

    # Five digits tell losses apart. Accuracies stay exact, since their ties matter.
    losses = trainings[["loss", "validation_loss"]].map("{:.5g}".format)
    rows = trainings.assign(**losses)
    packing = {"method": "gzip", "mtime": 0}
    rows.to_csv(folder / "trainings.csv.gz", index=False, lineterminator="\n", compression=packing)
    about = {
        "settings": asdict(PROTOCOL),
        "data": {problem.name: digest(problem) for problem in problems},
        "versions": installation.versions(("gran", *installation.NUMERICAL_LIBRARIES)),
        "machine": f"{platform.system()} on {platform.machine()} ({get_host_cpu_name()})",
    }
    (folder / "about.json").write_text(json.dumps(about, indent=2) + "\n")


def digest(problem: sweep.Problem) -> str:
    rows = np.column_stack([problem.X, problem.y]).astype("<f4")
    return hashlib.sha256(rows.tobytes()).hexdigest()[:16]


def about() -> dict[str, Any]:
    """The `settings`, `data`, `versions` and `machine` that made the record."""
    return json.loads((FOLDER / "about.json").read_text())


def recorded() -> pd.DataFrame:
    """As `sweep.run` gave it, for all 20 problems."""
    return pd.read_csv(FOLDER / "trainings.csv.gz")


def covers(protocol: sweep.Protocol) -> bool:
    """Whether the record holds this protocol's trainings, with unlimited patience."""
    within = set(protocol.hidden) <= set(PROTOCOL.hidden) and protocol.seeds <= PROTOCOL.seeds
    free = {name: getattr(PROTOCOL, name) for name in ("sizes", "seeds", "patience", "noted")}
    return within and replace(protocol, **free) == PROTOCOL


def readings(trainings: pd.DataFrame, protocol: sweep.Protocol) -> dict[str, pd.DataFrame]:
    """The sweep under each reading of the paper: first its wording, if recorded; last this run."""
    if protocol.patience is None:
        return {"unlimited patience": trainings}
    own = {f"patience {protocol.patience}": trainings}
    if not covers(protocol):
        return own
    return {READING: trainings[TRAINING_KEYS].assign(patience=np.inf).merge(recorded())} | own


def absence(shown: Iterable[str]) -> list[str]:
    """What a page must say if it cannot show the paper's own reading."""
    if any(reading.startswith("unlimited patience") for reading in shown):
        return []
    return ["The recorded sweep was made with other settings, so this run has only one reading."]


def agreement(retrained: pd.DataFrame) -> pd.DataFrame:
    """By patience, how closely some fresh trainings repeat their records."""
    both = retrained.merge(recorded(), on=TRAINING_KEYS, suffixes=("", "_recorded"))
    apart = 100 * (both["accuracy"] - both["accuracy_recorded"]).abs()
    both = both.assign(
        apart=apart, same=(apart < 1e-9) & (both["epochs"] == both["epochs_recorded"])
    )
    return both.groupby("patience").agg(
        trainings=("same", "size"),
        same=("same", "mean"),
        points_apart=("apart", "mean"),
        epochs=("epochs", "mean"),
        recorded_epochs=("epochs_recorded", "mean"),
    )
