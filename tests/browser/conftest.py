import pytest
from playwright.sync_api import sync_playwright

from tests.sites import ON_SERVERS, console_kept_open, embedded_site, new_site, remember_data
from tools import chromium, clicking


@pytest.fixture(scope="module")
def browser(request):
    if not chromium.find():
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, shell=not request.node.get_closest_marker("notifies"))


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    with embedded_site(tmp_path_factory.mktemp("site")) as site, console_kept_open(site):
        yield site.serve(), remember_data(site)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory, request):
    """Each file of tests finds it empty."""
    if ON_SERVERS:
        with new_site(tmp_path_factory.mktemp("site"), request) as site:
            yield site.serve()
    else:
        site, empty = request.getfixturevalue("shared_site")
        site.log.write_text("")
        yield site
        empty()
    assert "Traceback" not in site.log.read_text()


@pytest.fixture
def console():
    """Errors that pages logged. A test that expects some clears it."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def visit(browser, site, console):
    """Opens a new browser, and signs up if given a name."""

    def watch(page):
        page.on("console", lambda message: message.type == "error" and console.append(message.text))
        page.on("pageerror", lambda error: console.append(str(error)))

    def open_(name=None, device=clicking.DESKTOP, **options):
        page = clicking.open_page(browser, site.url, device, **options)
        watch(page)
        page.context.on("page", watch)
        if name:
            clicking.sign_up(page, name)
        return page

    yield open_
    for context in browser.contexts:
        context.close()
