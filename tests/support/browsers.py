"""Chromium, found on PATH and driven by Playwright."""

import os
import re
import shutil

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PATIENCE_MS = 30_000


class Browsers:
    """Call it for a page in a browser of its own: no cookies or storage are shared with the others."""

    def __init__(self, chromium):
        self._chromium = chromium
        self._expected = []
        self._errors = []
        self.contexts = []

    def __call__(self, **context_options):
        """Takes the options of Playwright's `new_context`, such as `viewport`, `has_touch` and `base_url`."""
        options = {"viewport": {"width": 1280, "height": 800}, "locale": "en-GB", **context_options}
        # A service worker would stand between a test and the requests that it watches.
        options.setdefault("service_workers", "block")
        context = self._chromium.new_context(**options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self._note)
        context.on("weberror", lambda fault: self._errors.append(fault.error.stack or str(fault.error)))
        self.contexts.append(context)
        return context.new_page()

    def expect_error(self, pattern):
        """Allow console errors that match, such as a failed websocket while the site is stopped."""
        self._expected.append(pattern)

    def unexpected_errors(self):
        return [text for text in self._errors if not any(re.search(each, text) for each in self._expected)]

    def _note(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} ({message.location['url']})")


@pytest.fixture(scope="module")
def chromium():
    """Playwright holds an event loop on this thread: keep async and ORM tests in other modules."""
    from playwright.sync_api import expect, sync_playwright

    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if program is None:
        pytest.fail(
            "Chromium is not on PATH. `make test` installs it, or name it in CHROMIUM.", pytrace=False
        )
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium):
    browsers = Browsers(chromium)
    yield browsers
    for context in browsers.contexts:
        context.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    browsers = (item.funcargs or {}).get("new_page")
    if browsers is None:
        return (yield)
    try:
        outcome = yield
        for context in browsers.contexts:
            # Playwright delivers events only while it is being called.
            for page in context.pages:
                page.wait_for_timeout(1)
    finally:
        errors = "\n".join(browsers.unexpected_errors())
        item.add_report_section("call", "browser console", errors)
    if errors:
        pytest.fail(f"The browser's console has errors:\n{errors}", pytrace=False)
    return outcome
