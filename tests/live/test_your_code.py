"""Your code in the live page, in Chromium: real programs in the real second worker."""

import json

import pytest

from explorer.formats.files import asset
from explorer.formats.scenes import scene_from
from explorer.live.address import Address, format_address
from explorer.solver.searches import BFS as PLAIN_BFS
from tests.browser import export
from tests.formats.samples import VERSION_1
from tests.live.browsers import PHONE, serving
from tests.live.test_page import check_layout
from tests.programs.library import BFS, MAZE, OPEN_ROOM, PRINT, all_saved, changed


def editor_text(student):
    student.box("editor")
    return student.value(
        "() => [...document.querySelectorAll('.cm-line')].map((it) => it.textContent).join('\\n')"
    )


def outcome(student):
    """Wait for the run, and go to its mistake or its end."""
    student.settle()
    student.until(lambda: not student.text(".caption h2").startswith(("Running", "Looking")))
    if student.page.locator(".transport:not(.idle)").is_visible():
        student.tap("Skip to the end")
        student.settle()
    if student.page.get_by_role("button", name="Show the first mistake").count():
        student.tap("Show the first mistake")
        student.settle()
    return student.text(".caption")


@pytest.fixture
def coder(laptop):
    laptop.tap("c2", "g7", "Your code")
    laptop.box("editor")
    laptop.choose("Program", "A program for an online judge")
    return laptop


def run(student, code, given=None):
    student.type_into("editor", code)
    if given is not None:
        student.tap("Its own input")
        student.settle()
        student.type_into("Input", given)
    student.tap("Run")
    return outcome(student)


def test_a_right_program_and_then_other_squares_with_the_code_as_it_now_is(coder):
    assert run(coder, BFS).startswith("3 moves: right")
    assert "Your queue" in coder.text(".frontier")
    coder.type_into("editor", changed("+ 1", "+ 2"))
    assert "You have changed the code" in coder.shows("changed")
    coder.tap("a1", "b3")
    assert "It answers 2, but 1 move will do" in outcome(coder)


@pytest.mark.parametrize(
    ("title", "line"),
    [("It takes the long way round", "x, y = q.pop()"), ("It is right for a knight, but not for a king", "")],
)
def test_a_bug_to_find_keeps_its_secret_until_asked(coder, title, line):
    coder.choose("Program", title)
    coder.tap("Run")
    coder.shows("Can you find the bug?")
    assert not coder.text(".faulty-line")
    outcome(coder)
    assert line in coder.until(lambda: coder.text(".faulty-line"))


def test_find_a_failure_puts_one_on_the_board(coder):
    assert run(coder, changed(PRINT, "print(solve(size, start, end) + (start == (0, 0) != end))")).startswith(
        "3 moves: right"
    )
    coder.tap("Find a failure")
    assert outcome(coder).startswith("It answers") and "start=a1" in coder.address


def test_a_program_for_another_problem_asks_for_its_input(coder):
    assert "This program needs input" in run(coder, MAZE)
    coder.type_into("Input", OPEN_ROOM)
    coder.shows("It prints 8")
    assert coder.page.locator("[data-square]").count() == 24 and "8" in coder.text(".outputs")


PROGRAMS = {
    "print(sum(map(int, open(0).read().split())))": "It prints 5",
    "import sys\nprint(len(sys.stdin.buffer.read()), file=sys.__stdout__)\nsys.exit()": "It prints 4",
    "print(open('input.txt').read().split()[1])": "It prints 3",
    "import numpy\nprint(numpy.array(input().split(), int).prod())": "It prints 6",
    "import sys, threading\nsys.setrecursionlimit(10**6)\nthreading.stack_size(2**26)\n"
    "def deep(n): return n and 1 + deep(n - 1)\n"
    "threading.Thread(target=lambda: print(deep(len(input()) * 10000))).start()": "It prints 30000",
    "input()\nprint('é→♞'\n": "Python cannot read line 2",
    "input()\nprint([][0])": "Line 2 crashes IndexError",
    "input()\ndef deep(): deep()\ndeep()": "RecursionError",
    "print('hello')": "It prints hello",
    "from functools import cache\n@cache\ndef f(n): return n and f(n - 1)\n"
    "print(f(len(input()) * 160))": "may be right",
    "import builtins, math, sys\ninput()\nprint(7)\nbuiltins.input = sys.stdout = math.gcd = None": "",
    "import math\nprint(math.gcd(12, 9 * int(input()[0])), input)": "It prints 6 <built-in function input>",
}


def test_each_run_is_like_a_process_of_its_own(coder):
    for code, words in PROGRAMS.items():
        assert words in run(coder, code, "2 3"), code
    coder.faults.clear()  # Pyodide logs it when the calls go too deep


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("input()\nwhile True:\n    x = 1", "It is still running after 4 s It was stopped on line"),
        ("input()\nwhile True:\n    try:\n        while True: pass\n    except: pass", "It is still running"),
        ("import itertools\ninput()\nsum(itertools.count())", "It is still running"),
        ("input()\nall = []\nwhile True:\n    all.append([0] * 10**6)", "It runs out of memory"),
        ("input()\nwhile True:\n    print('x' * 100)", "It prints without end"),
        ("input()\nfile = open('big', 'w')\nwhile True:\n    file.write('x' * 10**6)", "No space left"),
    ],
)
def test_an_endless_or_greedy_program_is_stopped_and_the_page_goes_on(coder, code, words):
    assert words in run(coder, code, "1")
    assert "It prints 2" in run(coder, "print(int(input()) + 1)", "1")


def test_a_long_search_can_be_let_go_of_and_one_that_closes_its_input_is_followed(coder):
    snake = MAZE.replace("popleft", "pop")
    assert "It prints 4999" in run(coder, snake, f"1 5000\nS{'.' * 4998}E")
    closing = f"input = iter(open(0).read().splitlines()).__next__\n{MAZE}"
    assert "Its search has" in run(coder, closing, OPEN_ROOM)
    assert not coder.text(".notice")


def test_a_syntax_error_shows_on_any_board(coder):
    coder.tap("Explore", "Blocks", "c4", "Your code")
    assert "Python cannot read line 2" in run(coder, "def search(start, end, neighbours):\n    while start\n")
    assert coder.text(".faulty-line") == "while start"


def test_a_forgotten_import_is_a_crash_and_no_other_problem(coder):
    assert "NameError" in run(coder, changed("from collections import deque", ""))


def test_after_a_failure_of_its_own_the_page_starts_again_with_the_work(live_page, newcomer):
    student = newcomer().open(f"{live_page.as_uri()}#start=c2&end=g7&tab=your-code")
    student.type_into("editor", BFS)
    student.page.workers[0].evaluate("postMessage({ failure: 'out of memory' })")
    student.shows("had to start again", ".notice")
    student.tap("Run")
    assert outcome(student).startswith("3 moves: right")


def test_stop_ends_a_run_and_the_other_tabs_play_meanwhile(coder):
    coder.type_into("editor", "import itertools\nsum(itertools.count())")
    coder.tap("Run", "Explore")
    coder.shows("3 moves")
    coder.tap("Your code")
    coder.tab_to("Stop")
    coder.press("Enter")
    coder.shows("Stopped")
    assert coder.evaluate("document.activeElement.textContent") == "Find a failure"
    assert run(coder, BFS).startswith("3 moves: right")


def test_a_program_reaches_neither_the_page_nor_the_network(live_page, newcomer):
    with serving(live_page.parent) as (site, asked):
        student = newcomer().open(f"{site}/live.html#tab=your-code")
        tries = f"""import js, socket, urllib.request
input()
def tried(deed):
    try:
        deed()
        return "done"
    except Exception:
        return "no"
deeds = [lambda: js.document, lambda: js.fetch, lambda: js.postMessage, lambda: __import__("explorer")]
print(*map(tried, [*deeds, lambda: urllib.request.urlopen("{site}/by-urllib", timeout=1).read()]))"""
        assert "It prints no no no no no" in run(student, tries, "1")
        # Even with the whole of its worker in hand.
        for worker in student.page.workers:
            outcomes = worker.evaluate(
                """async (site) => {
                  const tries = [
                    () => indexedDB.open("x"),
                    () => caches.open("x"),
                    () => import(`${site}/by-import`),
                    () => {
                      const it = new XMLHttpRequest();
                      it.open("GET", `${site}/by-request`, false);
                      it.send();
                    },
                    () => WorkerGlobalScope.prototype.fetch.call(self, `${site}/fetch`, { mode: "no-cors" }),
                  ];
                  const ends = await Promise.allSettled(tries.map(async (it) => it()));
                  return [origin, ...ends.map((it) => it.status)];
                }""",
                site,
            )
            assert outcomes == ["null", *["rejected"] * 5]
        assert len(student.page.workers) == 2 and asked == ["/live.html"]


def test_code_is_kept_as_it_is_typed_and_two_tabs_agree(live_page, newcomer):
    student = newcomer(PHONE).open(f"{live_page.as_uri()}#tab=your-code", waits=False)
    student.type_into("editor", "def f():")
    student.page.keyboard.type("\nreturn 1")
    assert editor_text(student) == "def f():\n    return 1"
    second = type(student)(student.context, PHONE).open(student.page.url, waits=False)
    assert editor_text(second) == "def f():\n    return 1"
    second.type_into("editor", "mine = 2")
    student.until(lambda: editor_text(student) == "mine = 2")
    second.page.close()
    student.choose("Program", "It is too good to be true")
    student.page.reload()
    assert editor_text(student).split("\n")[0] == asset("programs/too_good.py").read_text().split("\n")[0]
    student.choose("Program", "A program for an online judge")
    assert editor_text(student) == "mine = 2"
    student.tap("Start again…", "Start again")
    assert "Your part" in editor_text(student)
    student.choose("Program", "solver-before.py")
    assert editor_text(student) == "mine = 2"


def test_version_1_of_the_kept_code_opens(live_page, newcomer):
    kept, student = (VERSION_1 / "page-code.json").read_text(), newcomer()
    student.page.add_init_script(f"localStorage.setItem('knight-explorer code', {json.dumps(kept)})")
    student.open(f"{live_page.as_uri()}#tab=your-code", waits=False)
    assert editor_text(student) == "print(input())"
    student.choose("Program", "A program for an online judge")
    assert editor_text(student) == "mine = 2"
    student.choose("Program", "solution.py, of Week 3")
    assert editor_text(student) == "homework = 3"


def test_code_in_a_link_waits_for_run_and_replaces_nothing(coder):
    assert run(coder, BFS).startswith("3 moves: right")
    linked = Address(
        scene_from({"start": "a1", "end": "b3"}), PLAIN_BFS, "your-code", code=changed("+ 1", "+ 5")
    )
    coder.go(f"{coder.page.url.split('#')[0]}#{format_address(linked)}")
    coder.shows("This code came in a link", ".editing")
    coder.tap("d4", "e6", "Its own input", "The board")
    coder.settle()
    assert "Press Run" in coder.text(".caption") and "code=" not in coder.address
    coder.tap("Run")
    assert "It answers 5" in outcome(coder) and "came in a link" not in coder.text()
    coder.choose("Program", "A program for an online judge")
    assert "+ 1" in editor_text(coder)


def test_an_assignment_from_its_statement_to_the_file_to_hand_in(runtime, newcomer, tmp_path):
    student = newcomer(PHONE).open(export(tmp_path / "maze.html", "--live", "--assignment=maze").as_uri())
    assert "Find the fewest steps from S to E" in student.text(".statement") and "Your part" in editor_text(
        student
    )
    check_layout(student)
    student.type_into("editor", MAZE.replace("popleft", "pop"))
    student.tap("Test the samples")
    student.shows("Your program gets", ".marks")
    assert "takes the newest square" in outcome(student) and "pop()" in student.text(".caption pre")
    assert "✗" in student.text(".source")
    student.type_into("editor", MAZE)
    student.tap("Test the samples")
    student.shows("7 of 7 samples right", ".marks")
    check_layout(student)
    student.tap("My own")
    student.until("!document.querySelector('textarea').readOnly")
    student.type_into("Input", "1 2\nSE")
    student.tap("✓ 1")
    student.settle()
    student.type_into("The sample’s input", "x")
    student.tap("My own")
    student.shows("It prints 1")
    with student.page.expect_download() as saving:
        student.tap("Download")
    assert saving.value.suggested_filename == "solution.py" and saving.value.path().read_text() == MAZE
    assert student.faults == []


def test_a_function_with_many_right_answers_is_not_called_wrong_or_right(runtime, newcomer, tmp_path):
    files = {
        "assignment.toml": 'version = 1\nfunction = "factor"\nfile = "factors.py"',
        "accept.py": "def accept(given, expected, got):\n    return given[0] % got == 0",
        **{
            "data/sample/1.in": "[6]",
            "data/sample/1.ans": "2",
            "data/sample/2.in": "[25]",
            "data/sample/2.ans": "5",
        },
    }
    all_saved(tmp_path / "task", files)
    student = newcomer().open(
        export(tmp_path / "task.html", "--live", "--assignment", tmp_path / "task").as_uri()
    )
    student.type_into("editor", "def factor(n):\n    return max(d for d in range(1, n) if n % d == 0)")
    student.tap("Test the samples")
    assert "cannot check sample 1" in student.shows("1 of 2 samples right", ".marks")
    assert "It may be right" in outcome(student) and "? 1 ✓ 2" in student.text(".source")
