from pathlib import Path

import numpy as np
import pandas as pd


def table(label, rows=200):
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(rows, 2)), columns=["u", "v"])
    return X.assign(y=label(X["u"], X["v"]))


def test_an_easy_narrow_table_is_called_easy_and_gc_is_one_number(cli):
    words = ("complexity", table(lambda u, v: u > 0), "--target", "y", "--ignore", "v")
    answer = cli(*words, "--json")
    assert (answer["gc"], answer["gc_twins_kept"], answer["verdict"]) == (1, 0, "easy")
    assert answer["expected"]["low"] > 0.85
    low, high = answer["measured"]["accuracy_interval"]
    assert 0.95 < low < answer["measured"]["accuracy"] <= high <= 1
    text = cli(*words)
    assert "(GC) is 1.0:" in text
    assert text.endswith("Go ahead with a network of 2 hidden units.")


def test_tiny_tables_and_three_classes(cli):
    rash = pd.DataFrame({"dose": [1, 2, 3], "rash": ["None", "Mild", "None"]})
    answer = cli("complexity", rash, "--target", "rash", "--json")
    assert (answer["rows"], answer["classes"]) == (3, 2)
    nine = pd.DataFrame({"x": range(1, 10), "y": [0] * 5 + [1] * 4})
    assert cli("complexity", nine, "--target", "y", "--json")["verdict"] == "easy"
    three = table(lambda u, v: np.digitize(u + v, [-0.5, 0.5]))
    answer = cli("complexity", three, "--target", "y", "--json")
    assert answer["measured"]["balanced_accuracy"] > 0.9
    assert answer["expected"]["accuracy"] > answer["majority_accuracy"]


def test_the_sweep_names_the_smallest_size_within_one_standard_error(cli):
    answer = cli("complexity", table(lambda u, v: u * v > 0), "--target", "y", "--sweep", "--json")
    assert answer["verdict"] == "easy"
    sizes = pd.DataFrame(answer["sweep"]).set_index("hidden")
    best = sizes.loc[sizes["validation"].idxmax()]
    enough = sizes.index[sizes["validation"] >= best["validation"] - best["error"]]
    assert answer["hidden_units"] == enough.min() > 2


def test_suspects_and_conflicts_go_by_their_lines_in_the_file(cli):
    data = table(lambda u, v: np.where(u + v > 0, "=up", "down"))
    data.loc[10] = 2.0, 2.0, "down"
    data.loc[20] = 2.0, 2.0, "=up"
    data.loc[3, "y"] = np.nan  # dropped, as are the title and the blank line
    Path("log.csv").write_bytes(f"A title\n\n{data.to_csv(index=False)}".encode())
    words = ("complexity", "log.csv", "--target", "y", "--suspects")
    answer = cli(*words, "check.csv", "--json")
    worst = answer["suspects"][0]
    assert (worst["line"], worst["label"], worst["likelier"]) == (14, "down", "=up")
    assert answer["conflicts"] == [{"lines": [14, 24], "labels": ["down", "=up"]}]
    saved = pd.read_csv("check.csv")
    assert (len(saved), saved["likelier"][0]) == (answer["suspect_count"], "'=up")

    assert "lines 14, 24" in cli(*words, "again.csv")
    assert "check.csv exists" in cli(*words, "check.csv", status=2)


def test_a_column_may_be_called_line(cli):
    data = table(lambda u, v: u + v > 0).rename(columns={"u": "line"})
    assert cli("complexity", data, "--target", "y", "--json")["verdict"] == "easy"


def test_json_lists_a_hundred_suspects_and_the_file_all(cli):
    data = table(lambda u, v: (u + v > 0) ^ (np.arange(len(u)) % 10 == 0), rows=1500)
    answer = cli("complexity", data, "--target", "y", "--suspects", "all.csv", "--json")
    assert len(answer["suspects"]) == 100
    assert len(pd.read_csv("all.csv")) == answer["suspect_count"] > 120
    assert "--suspects" in answer["notes"][-1]
    assert f"Here are 5 of the {answer['suspect_count']}; --suspects" in cli(
        "complexity", data, "--target", "y"
    )
