"""Playwright on the system's Chromium, against a live server."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = [
    "--disable-quic",
    # A name for the loopback that is no secure context, as an address on a LAN is none.
    "--host-resolver-rules=MAP lan.test 127.0.0.1",
    # Chromium would load pages of its own toolbar for each new context.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI",
]
_REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`));
"""


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("ARMYBUILDER_BROWSER") or next(
        filter(None, map(shutil.which, _BROWSERS)), None
    )
    if not path:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("No Chromium found: install it, or set ARMYBUILDER_BROWSER to its path.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop, which Django would take for async code using the ORM.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def site(browser, live_server, transactional_db, starters):
    """The address of a running site that has the built-in games."""
    return live_server.url


@pytest.fixture
def console_errors():
    """What the test's pages have logged. A test that expects an error clears it."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_page(browser, site, console_errors):
    """Opens a page in a browser of its own. Takes the options of Playwright's new_context."""
    contexts = []

    def log(message):
        if message.type == "error":
            console_errors.append(f"{message.text} ({message.location['url']})")

    def open_page(**options):
        defaults = {"base_url": site, "viewport": {"width": 1440, "height": 900}}
        defaults["service_workers"] = "block"
        context = browser.new_context(**defaults | options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.add_init_script(_REPORT_VIOLATIONS)
        context.on("console", log)
        context.on("weberror", lambda error: console_errors.append(str(error.error)))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    """A wide page, whose paths are relative to the site. A console error fails the test."""
    return new_page()


@pytest.fixture
def serious_violations():
    """Gives what axe rates as serious or critical on a page."""

    def find(page):
        return [
            f"{violation['id']}: {[node['target'] for node in violation['nodes']]}"
            for violation in Axe().run(page).response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]

    return find
