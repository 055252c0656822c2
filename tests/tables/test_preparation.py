"""What the one preparation decides, each beside a table on which it must do nothing."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, load_iris, make_blobs

from gran.errors import InputError
from gran.tables.inputs import design_matrix, imputer
from gran.tables.preparation import prepare

PATIENT = np.repeat(np.arange(60), 8)


def normal(rows, columns=5, seed=0):
    values = np.random.default_rng(seed).normal(size=(rows, columns))
    return pd.DataFrame(values, columns=list("abcdefghij")[:columns])


def prepared(X, y=None, most_rows=10_000, **options):
    y = np.random.default_rng(1).random(len(X)) < 0.5 if y is None else np.asarray(y)
    targets = pd.Series(y, X.index, "float" if y.dtype == float else "category").to_frame("y")
    return prepare(X, targets, most_rows=most_rows, rng=np.random.default_rng(0), **options)


def parted(groups, subjects):
    """The share of rows that are not in their subject's main group."""
    main = pd.Series(groups).groupby(subjects).agg(lambda own: own.value_counts().max())
    return 1 - main.sum() / len(groups)


@pytest.mark.parametrize("code", [-9999, -999.9, 999, 32767, 9.9e37, -7999, 123456])
def test_a_fill_code_is_a_gap_unless_the_column_is_kept(code):
    X = normal(100).assign(a=lambda X: X["a"].mask(X.index < 6, code))
    table = prepared(X)
    assert table.inputs["a"].isna().tolist() == [True] * 6 + [False] * 94
    assert "rows 0, 1, 2, 3, 4 and 1 more" in table.notes[0]
    assert prepared(X, keep=["a"]).inputs.equals(X)


def test_a_fill_code_in_the_target_drops_its_row_and_a_zero_does_not():
    y = 1000 + normal(100)["a"].to_numpy()
    assert prepared(normal(100, seed=2), np.r_[-9999, 0, 0, 0, y[4:]]).rows == 99


def test_a_negative_fill_code_is_no_class():
    assert prepared(normal(100), np.resize([0, 1, 0, 1, -9999], 100)).rows == 80
    assert prepared(normal(100), np.resize([0, 1, 0, 1, 999], 100)).rows == 100


def test_settings_tails_and_zeros_are_no_codes():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"dose": np.resize([1, 10, 1000], 300), "rpm": rng.integers(990, 1020, 300)})
    X["price"], X["count"] = rng.lognormal(size=300), rng.integers(1500, size=300).clip(max=999)
    X["volts"] = np.where(rng.random(300) < 0.4, 0, rng.normal(230, 3, 300))
    X["claim"] = np.where(rng.random(300) < 0.8, 0, rng.lognormal(0, 2, 300))
    assert prepared(X).inputs.notna().all(axis=None)


@given(st.integers(0, 1000))
def test_gaps_take_the_training_rows_median_and_get_a_bit(seed):
    X = normal(30, 2, seed).mask(normal(30, 2, seed + 1) > 1)
    matrix = design_matrix(X).to_numpy()
    matrix = imputer().fit(matrix[:20]).transform(matrix)
    np.testing.assert_allclose(matrix[:, :2], X.fillna(X[:20].median()))
    np.testing.assert_array_equal(matrix[:, 2:], X.isna().loc[:, X.isna().any()])


@pytest.mark.parametrize("name", ["id", "Patient ID", "subject", "customerId", "nr", "lot no"])
@pytest.mark.parametrize("spell", [int, "P{:03}".format])
def test_a_repeated_identifier_groups_the_rows_and_is_no_input(name, spell):
    X = normal(480).assign(**{name: list(map(spell, PATIENT))})
    table = prepared(X)
    assert (table.groups.tolist(), list(table.inputs)) == (PATIENT.tolist(), list("abcde"))
    for table in (prepared(X, independent=True), prepared(X, keep=name)):
        assert (table.groups.max(), name in table.inputs) == (479, True)


@pytest.mark.parametrize("spell", [int, "ward {}".format])
def test_under_any_name_a_column_that_fixes_a_random_label_is_an_identifier(spell):
    rng = np.random.default_rng(0)
    who = rng.permutation(PATIENT)
    X, labels = normal(480).assign(who=list(map(spell, who))), (rng.random(60) < 0.5)[who]
    assert prepared(X, labels).groups.tolist() == pd.factorize(who)[0].tolist()
    assert "who" in prepared(X, labels ^ (rng.random(480) < 0.15)).inputs  # such as a site


def test_a_dose_and_a_few_machines_are_inputs():
    dose = np.random.default_rng(0).integers(25, size=480)
    table = prepared(normal(480).assign(dose=dose, machine_id=PATIENT % 5), dose > 12)
    assert (table.inputs.shape, table.groups.max()) == ((480, 7), 479)


def test_identifiers_that_cross_leave_something_to_hold_out():
    table = prepared(normal(480).assign(patient=PATIENT, doctor_id=np.arange(480) % 15))
    assert table.groups.tolist() == PATIENT.tolist()
    assert any("doctor_id" in note and "parted" in note for note in table.notes)


def test_groups_can_be_given_by_name_or_by_row():
    X = normal(480).assign(farm=(PATIENT // 10).astype(float))
    assert prepared(X, groups="farm").groups.tolist() == (PATIENT // 10).tolist()
    assert "farm" not in prepared(X, groups="farm").inputs
    some = np.where(PATIENT < 59, PATIENT, np.nan)  # rows with no group stand alone
    assert prepared(X, groups=some).groups.max() == 58 + 8
    for bad in ({"groups": "fram"}, {"groups": [1, 2]}, {"groups": PATIENT * 0}, {"keep": ["z"]}):
        with pytest.raises(InputError):
            prepared(X, **bad)
    with pytest.raises(InputError, match="one or the other"):
        prepared(X, groups="farm", independent=True)


@pytest.mark.parametrize(
    ("visits", "columns", "scatter"), [(8, 3, 0.05), (8, 5, 0.1), (8, 10, 0.3), (2, 6, 0.1)]
)
def test_many_tight_clusters_stay_together(visits, columns, scatter):
    who = np.random.default_rng(0).permutation(np.arange(480) // visits)
    X = normal(480, columns).iloc[who].reset_index(drop=True) + scatter * normal(480, columns, 1)
    groups = prepared(np.exp(X).assign(visit=np.arange(480) % 8)).groups
    assert parted(groups, who) < 0.03
    assert groups.max() > 20


def test_columns_that_vary_within_a_subject_do_not_hide_it():
    X = normal(60, 4).iloc[PATIENT].reset_index(drop=True) + 0.05 * normal(480, 4, 1)
    assert parted(prepared(X.join(normal(480, 3, 2).add_suffix("2"))).groups, PATIENT) < 0.03


def test_blobs_scatter_and_rounding_are_not_subjects():
    tables = [load_iris(return_X_y=True), load_breast_cancer(return_X_y=True)]
    tables += [make_blobs(400, 4, centers=k, cluster_std=0.2, random_state=0) for k in (3, 8, 20)]
    tables += [(normal(rows, 2, rows), None) for rows in (30, 60, 300, 3000)]
    tables.append(((10 * normal(500, 3)).round(), None))
    for X, y in tables:
        assert not any("Near copies" in note for note in prepared(pd.DataFrame(X), y).notes)


DAYS = pd.date_range("2023-11-20", periods=200)


@pytest.mark.parametrize(
    "dates",
    [
        DAYS,
        DAYS.tz_localize("Europe/Berlin"),
        DAYS.date,
        DAYS.strftime("%Y%m%d").astype(int),
        DAYS.strftime("%Y%m%d"),
        DAYS.strftime("%a, %d %b %Y"),
        DAYS.to_period(),
        *map(DAYS.strftime, ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y %H:%M"]),
    ],
)
def test_dated_rows_are_put_in_order(dates):
    X = normal(200).cumsum().assign(born=DAYS[::-1][np.argsort(normal(200)["a"])], date=dates)
    for seed in range(3):
        table = prepared(X.sample(frac=1, random_state=seed))
        assert (table.inputs.equals(X[list("abcde")]), table.in_order) == (True, True)
    assert not prepared(X, independent=True).in_order


def test_an_index_of_dates_orders_the_rows_too():
    for index in (DAYS, DAYS.to_period()):
        X = normal(200).set_axis(index)
        assert prepared(X[::-1]).inputs.equals(X)


def test_a_time_is_a_date_only_if_it_is_as_large_as_one():
    seconds = np.random.default_rng(0).permutation(200) * 60.5
    assert "time" in prepared(normal(200).assign(time=30_000 + seconds)).inputs
    assert "time" not in prepared(normal(200).assign(time=1.7e9 + seconds)).inputs


def test_walks_are_in_order_and_a_table_that_is_merely_sorted_is_not():
    X, y = normal(300), normal(300, seed=1)["a"].to_numpy()
    assert prepared(X.cumsum(), y.cumsum()).in_order
    for rows in (np.argsort(y + X["a"]), np.argsort(X["a"])):
        assert not prepared(X.iloc[rows], (y + X["a"]).iloc[rows] > 0).in_order
    X = X.assign(b=X["a"] + 0.3 * X["b"]).sort_values("a")
    assert not prepared(X, np.sin(3 * X["a"]) > 0).in_order
    assert prepared(normal(300).cumsum().assign(t=range(300)), y.cumsum()).in_order


def bowl(rows=300):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.uniform(0, 10, (rows, 2)), columns=["a", "b"])
    return X, X["a"] ** 2 + 3 * X["b"] + rng.normal(0, 0.5, rows), rng


@pytest.mark.parametrize(
    "again",
    [
        lambda y, rng: 1.8 * y + 32,
        lambda y, rng: (1.8 * y + 32).round(),
        lambda y, rng: 1 / (y + 10),
        lambda y, rng: y + rng.normal(size=len(y)),
        lambda y, rng: y.mask(rng.random(len(y)) < 0.3),
    ],
)
def test_a_target_that_is_logged_twice_is_named(again):
    X, y, rng = bowl()
    X["y_F"] = again(y, rng)
    with pytest.raises(InputError, match="Column 'y_F' may be the target"):
        prepared(X, y)
    assert "y_F" in prepared(X, y, keep=["y_F"]).inputs


def test_one_strong_input_is_no_leak():
    X, _, rng = bowl()
    a, b, noise = X["a"], X["b"], rng.normal(0, 0.3, 300)
    # The other input is independent, correlated and idle, or computed from it and a real cause.
    for other, y in ((b, 3 * a + 0.01 * b), (a + b, 3 * a + noise), (a + b / 5, 3 * a + b / 10)):
        assert prepared(X.assign(b=other), y).inputs.shape == (300, 2)
    assert "second" in prepared(X.assign(second=a + noise[::-1] / 3), 3 * a + noise).inputs
    with pytest.raises(InputError, match="Column 'y_F' may"):
        prepared(X.assign(y_F=1.8 * (3 * a + noise)), 3 * a + noise)


def test_a_sample_keeps_a_rare_class():
    table = prepared(normal(400_000, 1), np.arange(400_000) % 25_000 == 0)
    assert (table.rows, len(table.inputs)) == (400_000, 10_000)
    assert table.targets["y"].astype(bool).sum() == 16


def test_rare_labels_are_pooled_and_labels_that_never_repeat_are_left_out():
    jobs = pd.Series(np.random.default_rng(0).zipf(1.2, 5000)).map("job {}".format)
    inputs = prepared(normal(5000, 1).assign(job=jobs, who=jobs.index.map("n{}".format))).inputs
    assert list(inputs) == ["a", "job"]
    assert inputs["job"].nunique() <= 100 < 1000 < jobs.nunique()
    assert (inputs["job"] == "job 1").equals(jobs == "job 1")


def test_a_dataframes_text_is_read_as_a_files_is():
    X = pd.DataFrame({"power": ["130.5", "?", "95", "88"], "code": ["007", "7", "7", "007"]})
    inputs = prepared(X).inputs
    np.testing.assert_array_equal(inputs["power"], [130.5, np.nan, 95, 88])
    assert inputs["code"].tolist() == X["code"].tolist()
    for x in ([Decimal("1.5"), Decimal(3)], [1.5, "3"], pd.to_timedelta(["1.5s", "3s"])):
        assert prepared(pd.DataFrame({"x": x}), [0, 1]).inputs["x"].tolist() == [1.5, 3]
    with pytest.raises(InputError, match="Row 1 has 'oops'"):
        prepared(X.replace("?", "oops"))
