import os

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser import steps
from tests.browser.site import Site
from tests.support.servers import Machine

HOW_TO_GET_ONE = (
    "No Chromium was found. Install your system's chromium package, "
    "or run: .venv/bin/playwright install chromium"
)
PATIENCE_MILLISECONDS = 30_000


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker("slow")


# For this package only: while Playwright's event loop runs, Django refuses database calls.
@pytest.fixture(scope="package")
def chromium():
    installed = steps.installed_chromium()
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=installed, args=steps.QUIET_CHROMIUM
            )
        except Error:
            if installed or os.environ.get("CI"):
                raise
            pytest.skip(HOW_TO_GET_ONE)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def site(chromium, tmp_path_factory, request):
    database = {}
    if os.environ.get("RIYU_TEST_POSTGRES"):
        database["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    running = Site(Machine(tmp_path_factory.mktemp("site"), **database))
    running.start()
    yield running
    running.stop()


@pytest.fixture(scope="package")
def logins(chromium, site):
    """The cookies of the first admin, and of two people whom the admin invited."""
    owner = chromium.new_page()
    steps.create_account(owner, site.first_link, "owner")
    lobby = steps.create_project(owner, site.url, "Lobby", "causal")
    found = {"owner": owner.context.storage_state()}
    for name in ("colleague", "third"):
        page = chromium.new_page()
        steps.create_account(page, steps.invitation(owner, lobby), name)
        found[name] = page.context.storage_state()
        page.close()
    owner.close()
    return found


@pytest.fixture
def visit(chromium, logins):
    """Opens a window for a person. A script error, or a blocked script or style, fails the test."""
    contexts, faults = [], []

    def window(name, **options):
        context = chromium.new_context(storage_state=logins[name], **options)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Security Policy" in line.text and faults.append(line))
        contexts.append(context)
        return context.new_page()

    yield window
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def owner(visit):
    return visit("owner")


@pytest.fixture
def colleague(visit):
    return visit("colleague")


@pytest.fixture
def make(owner, site, request):
    """Makes a project through the pages, and imports the rows into it."""

    def project(kind, rows, *members, labels_required=1):
        made = steps.create_project(owner, site.url, request.node.name[:99], kind, labels_required)
        for page in members:
            steps.join(owner, page, made)
        steps.configure(owner, made, blind_percent=0, retrain_after=0)
        steps.add_texts(owner, made, [steps.json_lines_file(rows)])
        return made

    return project
