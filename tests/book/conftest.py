import os
import shutil

import pytest

BROWSER = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]


@pytest.fixture(scope="session")
def browser():
    if not BROWSER:
        assert not os.environ.get("CI"), "CI must run the browser test"
        pytest.skip("THE BROWSER TEST DID NOT RUN: no chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=BROWSER, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def tab(browser):
    """A phone with no network."""
    with browser.new_context(viewport={"width": 390, "height": 800}, offline=True) as phone:
        yield phone.new_page()
