import pytest

from tests.browser import LAPTOP, ON_ITS_SIDE, PHONE, SMALL_PHONE, Student


@pytest.fixture(scope="session")
def idle():
    """By whether they have touch, the students who can be used again."""
    return {}


@pytest.fixture
def student(browser, idle):
    """Call it with a page's file. A student with a clock of the test's own is not used again."""
    students = []

    def open_page(path, size=LAPTOP, own_clock=False):
        has_touch = size in (PHONE, SMALL_PHONE, ON_ITS_SIDE)
        chosen = idle.pop(has_touch, None) or Student(browser, has_touch)
        students.append((chosen, own_clock))
        chosen.open(path, size)
        if own_clock:
            chosen.page.clock.install()
        return chosen

    yield open_page
    assert [fault for chosen, _ in students for fault in chosen.faults] == []
    for chosen, own_clock in students:
        if own_clock or chosen.has_touch in idle:
            chosen.context.close()
        else:
            chosen.forget()
            idle[chosen.has_touch] = chosen
