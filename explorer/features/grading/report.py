"""A failure in plain words, for the student who has to mend it."""

import re
import signal
from collections.abc import Iterable, Iterator
from contextlib import suppress
from textwrap import fill

from explorer.board.scene import Scene
from explorer.board.square import Size, checked_size, has_names, square_name
from explorer.errors import quoted
from explorer.features.grading.cases import Scenario, judge_text
from explorer.features.grading.running import MAX_MEMORY, MAX_OUTPUT
from explorer.features.grading.shrinking import Shrunk
from explorer.features.grading.verdict import Fault, Verdict
from explorer.formats.files import MB
from explorer.trace.trace import Trace
from explorer.words import say

WIDTH = 100
SHOWN_LINES = 8
SHOWN_SCENARIOS = 4  # a longer input is printed on one line, not three lines a scenario

# What languages print for a search that found nothing.
_NO_VALUE = {"None", "null", "nil", "undefined", "inf", "Infinity"}
_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")


def report(shrunk: Shrunk, cause: str | None, timeout: float, program: str) -> str:
    """The whole report. `program` is the command that starts the explorer."""
    verdict = shrunk.verdict
    paragraphs = [fill(_headline(verdict, timeout), WIDTH), _input(shrunk)]
    if verdict.fault is Fault.WRONG_ANSWER:
        paragraphs += _wrong_answer(verdict, cause, program)
    else:
        paragraphs += _other_fault(verdict, cause, program)
    return "\n\n".join(paragraphs)


def _headline(verdict: Verdict, timeout: float) -> str:
    counts = {"answers": len(verdict.answers), "scenarios": len(verdict.case)}
    match verdict.fault:
        case Fault.ENDLESS_OUTPUT:
            return (
                f"Endless output: the program printed more than {MAX_OUTPUT / MB:g} MB and was stopped. "
                "Look for a loop that does not end, or for debugging output."
            )
        case Fault.OUT_OF_MEMORY:
            return (
                f"Out of memory: the program held more than {MAX_MEMORY / MB:g} MB and was stopped. "
                "Look for squares that join the queue more than once: mark each one as it joins."
            )
        case Fault.HANG:
            return (
                f"Out of time: the program was still running after {timeout:g} s and was stopped. "
                "Look for a loop that does not end, or for squares that join the queue more than once. "
                "If it is only slow, raise --timeout."
            )
        case Fault.CRASH:
            return _crash(verdict.run.status or 0)
        case Fault.EXTRA_TEXT if _NO_VALUE.intersection(verdict.lines):
            word = next(line for line in verdict.lines if line in _NO_VALUE)
            return (
                f"No answer: the program printed {quoted(word)} in place of a number. "
                "Every scenario here has a route: look for a search that ends too early, or a missing return."
            )
        case Fault.EXTRA_TEXT:
            return (
                f"Extra text: the program printed {quoted(verdict.lines[verdict.answers.index(None)])}. "
                "Print one whole number a line, with no prompts or labels; notes can go to standard error."
            )
        case Fault.TOO_FEW:
            return say(
                "Too few answers: the program printed {answers:# answer|# answers} for "
                "{scenarios:# scenario|# scenarios}. "
                "It must read standard input and print a line for each scenario on standard output.",
                **counts,
            )
        case Fault.TOO_MANY:
            return say(
                "Too many answers: the program printed {answers:# answer|# answers} for "
                "{scenarios:# scenario|# scenarios}. It must print one line for each.",
                **counts,
            )
        case _:
            return "Wrong answer."


def _crash(status: int) -> str:
    if status < 0:
        with suppress(ValueError):
            name, meaning = signal.Signals(-status).name, signal.strsignal(-status)
            return f"Crash: the program was ended by {name} ({meaning})."
    # Windows reports a crash as a large status, which is known by its hexadecimal form.
    number = status if status < 256 else hex(status)
    return f"Crash: the program exited with status {number}, not 0."


def _input(shrunk: Shrunk) -> str:
    case = shrunk.verdict.case
    title = "The smallest input that fails"
    if shrunk.cut_short:
        title = "Shrinking was cut short, so a smaller input may fail too. This one fails"
    if len(case) <= SHOWN_SCENARIOS:
        return _block(title, judge_text(case).splitlines())
    one_line = " / ".join(judge_text(case).splitlines())
    return _block(title, [*fill(one_line, WIDTH - 4).splitlines(), "(Each / stands for a line break.)"])


def _wrong_answer(verdict: Verdict, cause: str | None, program: str) -> Iterator[str]:
    place = next(at for at, moves in enumerate(verdict.expected) if verdict.answers[at] != moves)
    scenario = verdict.case[place]
    number, expected, answer = place + 1, scenario.moves, verdict.answers[place]
    mistake = f"Expected {expected}, but the program answered {answer}."
    if len(verdict.case) > 1:
        mistake = f"Scenario {number}: expected {expected}, but the program answered {answer}."
    yield "\n".join((mistake, _route(scenario)))
    yield _cause(cause) if cause else "The wrong answers fit no known mistake."
    yield _board_command(scenario, program)


def _other_fault(verdict: Verdict, cause: str | None, program: str) -> Iterator[str]:
    yield fill(f"Expected, one a line: {', '.join(map(str, verdict.expected))}", WIDTH)
    if verdict.lines:
        more = ["..."] if len(verdict.lines) > SHOWN_LINES else []
        yield _block("The program printed", map(_harmless, verdict.lines[:SHOWN_LINES] + more))
    if errors := verdict.run.errors.strip():
        lines = errors.split("\n")
        if len(lines) > 2 * SHOWN_LINES:  # Python names the error last, Java and sanitisers first
            lines[SHOWN_LINES:-SHOWN_LINES] = ["..."]
        yield _block("On standard error", map(_harmless, lines))
    if cause:
        yield _cause(cause)
    if len(verdict.case) == 1:
        yield _board_command(verdict.case[0], program)


def _route(scenario: Scenario) -> str:
    route = (
        Trace(Scene(checked_size(scenario.size), start=scenario.start, end=scenario.end))
        .finish()
        .route_by_parents()
    )
    squares = " -> ".join(f"({x},{y})" for x, y in route)
    return fill(f"A shortest route: {squares}", WIDTH)


def _cause(cause: str) -> str:
    return fill(f"Likely cause: {cause}", WIDTH)


def _board_command(scenario: Scenario, program: str) -> str:
    size, (x1, y1), (x2, y2) = scenario
    start, end = (square_name(it, Size(size, size)) for it in (scenario.start, scenario.end))
    title = "See it on the board"
    if has_names(Size(size, size)) and start == end:
        title = f"See it on the board, where ({x1},{y1}) is {start}"
    elif has_names(Size(size, size)):
        title = f"See it on the board, where ({x1},{y1}) is {start} and ({x2},{y2}) is {end}"
    return _block(title, [f"{program} --size {size} --start {x1},{y1} --end {x2},{y2}"])


def _block(title: str, lines: Iterable[str]) -> str:
    return "\n    ".join((f"{title}:", *lines))


def _harmless(line: str) -> str:
    """A line of the program's, cut short, without the characters that command a terminal."""
    text = "".join(filter(str.isprintable, _ESCAPE_SEQUENCE.sub("", line.expandtabs(4))))
    return text if len(text) <= 2 * WIDTH else text[: 2 * WIDTH] + "..."
