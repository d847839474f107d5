"""Headless Chromium, against a live server with a real Celery worker."""

import os
import shutil

import pytest
from celery.contrib.testing.worker import start_worker
from playwright.sync_api import expect, sync_playwright

from foia.celery import app
from tests.support.cases import PASSWORD

# Only there to end a hang on a busy machine.
PATIENCE_MS = 120_000


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django would take for async code.
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def worker(transactional_db):
    app.control.purge()
    app.loader.import_default_modules()
    with start_worker(app, perform_ping_check=False, shutdown_timeout=60):
        yield


@pytest.fixture
def visit(chromium, live_server, worker):
    """visit(user, path) is a page in that user's own signed-in browser. Script errors fail the test."""
    contexts, errors = [], []

    def open_page(user, path="/", **options):
        context = chromium.new_context(
            base_url=live_server.url, **{"viewport": {"width": 1280, "height": 900}} | options
        )
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        page.goto(f"/accounts/login/?next={path}")
        page.get_by_label("Username").fill(user.username)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url(lambda url: "/accounts/login/" not in url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


def acknowledge_cautions(page):
    for box in page.get_by_role("region", name="Cautions and blockers").get_by_role("checkbox").all():
        box.check()
