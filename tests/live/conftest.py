import os

import pytest

from explorer.errors import InputError
from explorer.live.export.runtime import fetching
from explorer.trace.work import complete
from tests.browser import export
from tests.live.browsers import LAPTOP, PHONE, Chromium


@pytest.fixture(scope="session")
def runtime():
    try:
        complete(fetching())
    except InputError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture(scope="session")
def live_page(runtime, tmp_path_factory):
    return export(tmp_path_factory.mktemp("live") / "live.html", "--live")


@pytest.fixture(scope="session")
def open_pages():
    """Python takes seconds to start, so tests share a page of each size."""
    return {}


def _shared(size, browser, live_page, open_pages):
    if size not in open_pages:
        open_pages[size] = Chromium.of(browser, size, offline=True).open(live_page.as_uri())
    student = open_pages.pop(size)
    student.tap("Explore", "More", "New empty board")
    student.settle()
    yield student
    assert student.faults == []
    if not student.evaluate("!!document.querySelector('dialog')"):
        open_pages[size] = student


@pytest.fixture
def laptop(browser, live_page, open_pages):
    yield from _shared(LAPTOP, browser, live_page, open_pages)


@pytest.fixture
def phone(browser, live_page, open_pages):
    yield from _shared(PHONE, browser, live_page, open_pages)


@pytest.fixture
def newcomer(browser):
    """Call it for a browser that has seen nothing yet."""
    students = []

    def make(size=LAPTOP, **options):
        students.append(Chromium.of(browser, size, **options))
        return students[-1]

    yield make
    for student in students:
        student.context.close()
