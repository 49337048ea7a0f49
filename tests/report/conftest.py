import shutil

import pytest
from report.study import write_study
from runs import Run


@pytest.fixture(scope="session")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs playwright")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def results(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    run = Run(folder, write_study(folder))
    run()
    return run.results


@pytest.fixture
def visit(browser, tmp_path):
    """Open a page offline. It must raise no error, show no dialog and ask for nothing."""
    context, faults = browser.new_context(offline=True), []

    def visit(html, width=1100):
        path = tmp_path / "report.html"
        path.write_text(html, encoding="utf-8")
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        for event in ("pageerror", "dialog", "console"):
            page.on(event, lambda fault: faults.append(str(fault)))
        page.on("request", lambda r: r.url == path.as_uri() or faults.append(r.url))
        page.goto(path.as_uri())
        return page

    yield visit
    context.close()
    assert not faults


@pytest.fixture
def html(results):
    return (results / "report.html").read_text(encoding="utf-8")


@pytest.fixture
def page(visit, html):
    return visit(html)
