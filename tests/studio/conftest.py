import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
PATIENCE = 90_000  # only there so that a broken test ends


@pytest.fixture(scope="package")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        pytest.skip("Chromium is not on PATH; install it, or set CHROMIUM")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=[*QUIET, "--disable-gpu"])


@pytest.fixture
def page(browser):
    """A phone. Any script error, or request to anywhere but the page's server, fails the test."""
    context = browser.new_context(**PHONE, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE)
    page, problems = context.new_page(), []

    def on_request(request):
        own = request.url.startswith(("blob:", "http://127.0.0.1:"))
        if not own and not request.is_navigation_request():
            problems.append(request)

    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", on_request)
    yield page
    context.close()
    assert not problems
