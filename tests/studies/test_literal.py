"""The recorded sweep must be the one that today's code would make."""

import json
from dataclasses import asdict, replace

import numpy as np
import pandas as pd
import pytest

from gran.studies.paper import literal, problems, sweep

CURE = "the record is stale: run 'make literal'"
SAMPLE = replace(literal.PROTOCOL, sizes=(3, 11), seeds=1)
SMALL_PROBLEMS = ["f1", "f3", "f7", "f8", "f9", "f12", "f14"]


def fresh(protocol):
    """Whether a sample agrees as well as another processor's rounding allows.

    Without AVX2 or FMA, 99 % of the short trainings repeat, and the long ones end 1.5 points apart.
    """
    found, _ = problems.available(SMALL_PROBLEMS)
    agreement = literal.agreement(sweep.run(found, protocol, first_folds=5))
    long = agreement.loc[np.inf]
    return bool(
        agreement.loc[6, "same"] >= 0.8
        and long["points_apart"] < 3
        and 0.7 < long["epochs"] / long["recorded_epochs"] < 1.4
    )


def test_the_record_is_whole_and_has_todays_settings_and_data():
    about, record = literal.about(), literal.recorded()
    assert about["settings"] == json.loads(json.dumps(asdict(literal.PROTOCOL))), CURE
    assert record[literal.TRAINING_KEYS].nunique().tolist() == [20, 29, 10, 5, 4]
    assert len(record.drop_duplicates(literal.TRAINING_KEYS)) == len(record) == 4 * 29_000
    for problem in problems.available()[0]:
        assert about["data"][problem.name] == literal.digest(problem), CURE


def test_todays_trainer_repeats_the_record():
    assert fresh(SAMPLE), CURE


@pytest.mark.parametrize("change", [{"start_width": 0.8}, {"seed": 1}, {"max_epochs": 300}])
def test_another_trainer_would_be_noticed(change):
    assert not fresh(replace(SAMPLE, **change))


def test_more_patience_never_keeps_a_worse_validation_loss():
    wide = literal.recorded().set_index(literal.TRAINING_KEYS).unstack("patience")
    assert (np.diff(wide["validation_loss"]) <= 0).all()
    assert (np.diff(wide["epochs"]) >= 0).all()


def test_a_record_reads_back_as_it_was_written(tmp_path, monkeypatch):
    found, _ = problems.available(["f12"])
    trainings = sweep.run(found, SAMPLE, first_folds=2)
    literal.write_record(found, trainings, tmp_path)
    monkeypatch.setattr(literal, "FOLDER", tmp_path)
    pd.testing.assert_frame_equal(literal.recorded(), trainings, rtol=1e-4)
    assert (literal.recorded()["accuracy"] - trainings["accuracy"]).abs().max() < 1e-15
    assert {"gran", "numba"} <= literal.about()["versions"].keys()


@pytest.mark.parametrize(
    ("change", "readings"),
    [
        ({}, [literal.READING, "patience 6"]),
        ({"patience": None}, ["unlimited patience"]),
        ({"seed": 1}, ["patience 6"]),
        ({"folds": 5}, ["patience 6"]),
        ({"sizes": (1,)}, ["patience 6"]),
    ],
)
def test_the_record_stands_only_beside_a_run_that_it_continues(change, readings):
    protocol = replace(sweep.Protocol(sizes=(4,), seeds=1), **change)
    trainings = sweep.run(problems.available(["f12"])[0], protocol)
    found = literal.readings(trainings, protocol)
    assert list(found) == readings
    for one in found.values():
        assert one[literal.TRAINING_KEYS[:-1]].equals(trainings[literal.TRAINING_KEYS[:-1]])
