"""An answer shows a user's names as text, in Jupyter and in a terminal."""

from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

import gran

NAMES = ["<b>x</b>", "**a** | $b_$", "&amp; [c](d)", "row", "goal met", "\x1b[2J"]
OUTPUT, SENSOR = "<i>y</i>", "<u>cheap</u>"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture(scope="module")
def answer():
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(20, len(NAMES))), columns=NAMES)
    catalogue = {"input": NAMES[0], "sensor": [SENSOR, "<s>" + "long " * 20], "price": [1, 2]}
    return gran.tolerances(
        lambda X: X[:, 0] ** 3 + X.sum(axis=1),
        X,
        within={OUTPUT: 1},
        current={NAMES[1]: 0.1},
        sensors=pd.DataFrame(catalogue).assign(sigma=0.01),
    )


def test_markup_in_names_stays_text(answer):
    page = Page(answer._repr_html_())
    assert page.tags == {"div", "p", "table", "thead", "tbody", "tr", "th", "td"}
    assert {*NAMES[:-1], SENSOR} <= set(page.texts)
    assert f"keep {OUTPUT} within" in "".join(page.texts)
    assert "These fail most." in "".join(page.texts)


def test_no_name_steers_a_terminal(answer):
    assert "\x1b" not in repr(answer) + answer._repr_html_()
    assert r"\x1b[2J" in repr(answer)
