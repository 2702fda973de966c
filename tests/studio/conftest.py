import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from .serving import SKETCH, running_studio

# The headless shell comes first, since it takes half the work.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE = {"width": 390, "height": 844}
PATIENCE = 90_000  # only there so that a broken test ends


@pytest.fixture(scope="package")
def browser():
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else BROWSERS
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        pytest.skip("Chromium is not on PATH; install it, or set CHROMIUM")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=[*QUIET, "--disable-gpu"])


def new_tab(browser):
    context = browser.new_context(viewport=PHONE, has_touch=True, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE)
    return context.new_page()


@pytest.fixture(scope="package")
def shared_tab(browser):
    """One for most tests, since starting a tab costs more than most of them."""
    return new_tab(browser)


@pytest.fixture
def tab(request, browser, shared_tab):
    """A test with two tabs has its own storage: a tab that closes may write after the clean-up."""
    if "another_tab" not in request.fixturenames:
        yield shared_tab
    else:
        own = new_tab(browser)
        yield own
        own.context.close()


@pytest.fixture
def page(tab):
    """A phone. Any script error, or request to anywhere but the page's server, fails the test."""
    problems = []

    def on_request(request):
        own = request.url.startswith(("blob:", "http://127.0.0.1:"))
        if not own and not request.is_navigation_request():
            problems.append(request)

    listeners = {"pageerror": lambda error: problems.append(error), "request": on_request}
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    tab.evaluate(
        "localStorage.clear(), sessionStorage.clear(), indexedDB.deleteDatabase('cpmaze'), 0"
    )
    tab.set_viewport_size(PHONE)
    tab.emulate_media(color_scheme="light")
    assert not problems


@pytest.fixture(scope="package")
def server():
    with running_studio() as studio:
        # Or a test could mistake the loading of the engine for the work that it cancels.
        studio.ask("build", sketch=SKETCH | {"rows": 1, "cols": 2, "route": [[0, 0], [0, 1]]})
        yield studio


@pytest.fixture
def studio(page, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page.goto(str(server.address))
    return page


@pytest.fixture
def another_tab(page):
    """Open the page's address beside it."""
    problems = []

    def another_tab():
        tab = page.context.new_page()
        tab.on("pageerror", lambda error: problems.append(error))
        tab.goto(page.url.partition("#")[0])
        return tab

    yield another_tab
    assert not problems
