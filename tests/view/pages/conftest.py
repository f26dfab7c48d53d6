import pytest

from tests.browser import LAPTOP, Student, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def student(browser):
    """Call it with a page's file."""
    students = []

    def open_page(path, size=LAPTOP, **options):
        students.append(Student(browser, size, **options))
        return students[-1].open(path)

    yield open_page
    for it in students:
        it.context.close()
    assert [fault for it in students for fault in it.faults] == []
