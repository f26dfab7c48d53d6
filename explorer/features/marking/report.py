"""A failure in plain words, for the student who has to mend it."""

import builtins
import re
from collections.abc import Callable, Iterable, Iterator
from textwrap import fill
from typing import NamedTuple

from explorer.board.square import has_names
from explorer.errors import quoted
from explorer.features.marking.marking import Unjudged
from explorer.features.marking.marks import FOR_LABELS, WITH_A_SLIP, Marks
from explorer.formats.files import MB
from explorer.programs.assignments.own import Comparison
from explorer.programs.checking.diagnosis import Finding
from explorer.programs.following.mistake import Flaw
from explorer.programs.following.suspicions import shortest_route
from explorer.programs.output import crash_line, how_it_ended, printable, shown_lines, without_events
from explorer.programs.run import Limits
from explorer.programs.scenario import Scenario, judge_text
from explorer.programs.source import Source, Task
from explorer.programs.verdict import NO_VALUE, Fault, Verdict
from explorer.words import as_sentence, say

CASE_LINES = 24
_JAVAS = (
    *("ArrayIndexOutOfBoundsException", "IndexOutOfBoundsException", "StringIndexOutOfBoundsException"),
    *("NullPointerException", "NumberFormatException", "InputMismatchException", "NoSuchElementException"),
    *("ArithmeticException", "StackOverflowError", "OutOfMemoryError"),
)


class CaseReport(NamedTuple):
    where: str
    blocks: dict[str, list[str]]  # by title
    line: int = 0  # of a crash


def case_report(failure: Comparison, source: Source | None, for_the_teacher: bool = False) -> CaseReport:
    case, errors = failure.case, failure.run.errors.strip()
    line = crash_line(errors, source.name) if source and failure.fault is Fault.CRASH else 0
    if case.is_secret and not for_the_teacher:
        # What a program prints on a secret case may give that case away, and so may an error's message.
        kinds = re.findall(
            r"(?m)^(?:Exception in thread \S+ java[\w.]*\.)?([A-Za-z]{1,30}(?:Error|Exception))\b", errors
        )
        kinds = [kind for kind in kinds if hasattr(builtins, kind) or kind in _JAVAS]  # not one made up
        crash = f" Line {line} crashes with {(kinds or ['an error'])[-1]}." if line else ""
        return CaseReport(
            f"The smallest case that fails is {printable(case.name)}, which is secret.{crash}", {}, line
        )
    blocks = {
        "Input": case.given,
        "Expected": case.expected,
        "Got": failure.run.output,
        "On standard error": errors,
    }
    shown = {
        title: shown_lines(text, CASE_LINES)
        for title, text in blocks.items()
        if text or title != "On standard error"
    }
    where = f"The smallest case that fails and may be shown is {printable(case.name)}."
    if case.is_secret:
        where = (
            f"The smallest case that fails is {printable(case.name)}. It is secret: feedback only names it."
        )
    return CaseReport(where, {title: lines or ["(nothing)"] for title, lines in shown.items()}, line)


WIDTH = 100
SHOWN_LINES = 8
COMPILER_LINES = 40
SHOWN_SCENARIOS = 4  # a longer input is printed on one line, not three lines a scenario

WatchCommand = Callable[[list[str]], str]  # given scene options, the command that watches the program


def report(failure: Finding | Comparison, source: Source | None, limits: Limits, watch: WatchCommand) -> str:
    if isinstance(failure, Finding):
        return _knight_report(failure, limits, watch)
    where, blocks, _ = case_report(failure, source)
    opening = fill(headline(failure, limits), WIDTH), fill(where, WIDTH)
    return "\n\n".join((*opening, *(_block(title, lines) for title, lines in blocks.items())))


def _knight_report(finding: Finding, limits: Limits, watch: WatchCommand) -> str:
    verdict, scenario = finding.verdict, finding.scenario
    paragraphs = [fill(headline(finding, limits), WIDTH), _block(input_title(finding), input_lines(verdict))]
    if verdict.fault is Fault.WRONG_ANSWER:
        paragraphs.append("\n".join((expectation(finding), *_route(scenario))))
    else:
        paragraphs.append(fill(expectation(finding), WIDTH))
        paragraphs += [_block(title, lines) for title, lines in outputs(verdict)]
    paragraphs += [fill(text, WIDTH) for text in explanations(finding)]
    if finding.can_be_watched:
        paragraphs.append(_block(_watch_title(scenario), [watch(scene_options(scenario))]))
    return "\n\n".join(paragraphs)


def marks_report(marks: Marks, watch: WatchCommand) -> str:
    parts = [compiler_report(marks.compiler_said)] if marks.compiler_said else []
    parts += [fill(text, WIDTH) for text in rulings(marks)]
    parts += [report(marks.failure, marks.source, marks.limits, watch)] if marks.failure else []
    parts += [fill(label_advice(marks.label), WIDTH)] if marks.label is not None else []
    return "\n\n".join(parts) or "Passed: all answers are right."


def rulings(marks: Marks) -> list[str]:
    """Why the score is not the sum of the rounds."""
    if marks.void:
        return [f"{as_sentence(marks.void)} That earns no marks."]
    if not marks.slip:
        return []
    share = f"{WITH_A_SLIP:.0%}"
    return [f"The search is right but for one slip: {marks.slip}. So it keeps at least {share} of the marks."]


def label_advice(label: str) -> str:
    printed = quoted(printable(label)) if label else "more than the answer"
    return (
        f"Text around the answers: the program printed {printed}. Print only the answers, with no prompts or "
        f"labels; notes can go to standard error. This costs {FOR_LABELS} marks, once."
    )


def compiler_report(said: str) -> str:
    return _block("The program does not compile", compiler_lines(said))


def compiler_lines(said: str) -> list[str]:
    lines = said.split("\n")
    return [*map(printable, lines[:COMPILER_LINES]), *["..."] * (len(lines) > COMPILER_LINES)]


def headline(failure: Finding | Comparison, limits: Limits) -> str:
    verdict = failure.verdict if isinstance(failure, Finding) else failure
    match verdict.fault:
        case Fault.ENDLESS_OUTPUT:
            return (
                f"Endless output: the program printed more than {limits.output / MB:g} MB and was stopped. "
                "Look for a loop that does not end, or for debugging output."
            )
        case Fault.OUT_OF_MEMORY:
            return (
                f"Out of memory: the program held more than {limits.memory / MB:g} MB and was stopped. "
                "Look for a list that grows without end, such as a queue that squares join more than once."
            )
        case Fault.HANG:
            text = f"Out of time: the program was still running after {limits.seconds:g} s and was stopped."
            if isinstance(failure, Finding) and failure.flaw is Flaw.SLOW:
                return text
            return f"{text} It may be slow, or have a loop that does not end."
        case Fault.CRASH if verdict.is_unreadable:
            return "The program does not compile: Python 3 cannot read it."
        case Fault.CRASH if verdict.has_only_a_wrong_status:
            return (
                f"Wrong exit status: the answer is right, but {how_it_ended(verdict.run.status or 0)}. "
                "A judge takes that for a crash, so end with return 0 or exit(0) for full marks."
            )
        case Fault.CRASH:
            return f"Crash: {how_it_ended(verdict.run.status or 0)}."
        case Fault.UNCLEAR:
            return (
                "Too many answers: the program printed two or more numbers or words that could be the "
                "answer. Print only the answer; notes can go to standard error."
            )
        case Fault.WRONG_ANSWER if isinstance(verdict, Comparison) and verdict.got == "null":
            return "No answer: the function returns None. It must return its answer, and not print it."
        case Fault.TOO_FEW if isinstance(verdict, Comparison):
            return (
                "No answer: the program printed nothing. It must read standard input, and print its answer."
            )
    return _wrong_output(verdict) if isinstance(verdict, Verdict) else "Wrong answer."


def _wrong_output(verdict: Verdict) -> str:
    counts = {"answers": len(verdict.answers), "scenarios": len(verdict.case)}
    match verdict.fault:
        case Fault.EXTRA_TEXT if (word := verdict.printed[verdict.answers.index(None)]) in NO_VALUE:
            return (
                f"No answer: the program printed {quoted(word)} in place of a number. "
                "Every scenario here has a route: look for a search that ends too early, or a missing return."
            )
        case Fault.EXTRA_TEXT:
            return (
                f"Extra text: the program printed {quoted(verdict.printed[verdict.answers.index(None)])}. "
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


def evidence(unjudged: Unjudged | None, for_the_teacher: bool = False) -> CaseReport:
    """A run of a program that is not marked."""
    if unjudged and isinstance(unjudged.failure, Comparison):
        return case_report(unjudged.failure, unjudged.source, for_the_teacher)
    if unjudged and isinstance(verdict := unjudged.failure, Verdict):
        return CaseReport("", {"Input": input_lines(verdict)[: 2 * SHOWN_LINES], **dict(outputs(verdict))})
    return CaseReport("", {})


def input_title(finding: Finding) -> str:
    if finding.cut_short:
        return "Shrinking was cut short, so a smaller input may fail too. This one fails"
    return "The smallest input that fails"


def input_lines(verdict: Verdict) -> list[str]:
    case = verdict.case
    if verdict.task is Task.FUNCTION:
        return [*map(_call, case[-SHOWN_LINES:])]
    if len(case) <= SHOWN_SCENARIOS:
        return judge_text(case).splitlines()
    one_line = " / ".join(judge_text(case).splitlines())
    return [*fill(one_line, WIDTH - 4).splitlines(), "(Each / stands for a line break.)"]


def _call(scenario: Scenario) -> str:
    setting, blocks = scenario.setting, " ".join(_blocks(scenario))
    call = (
        f"search({scenario.start}, {scenario.end}, neighbours) for the {setting.piece.noun} on {setting.size}"
    )
    return f"{call}, with blocks on {blocks}" if blocks else call


def _blocks(scenario: Scenario) -> list[str]:
    return [f"{x},{y}" for y, x in zip(*scenario.setting.block_mask().nonzero(), strict=True)]


def expectation(finding: Finding) -> str:
    verdict, place = finding.verdict, finding.place
    if verdict.fault is not Fault.WRONG_ANSWER:
        return f"Expected, one a line: {', '.join(map(str, verdict.expected))}"
    expected, answer = verdict.expected[place], printable(verdict.printed[place])
    if len(verdict.case) > 1:
        return f"Scenario {place + 1}: expected {expected}, but the program answered {answer}."
    return f"Expected {expected}, but the program answered {answer}."


def outputs(verdict: Verdict) -> Iterator[tuple[str, list[str]]]:
    """What the program printed, each with its title."""
    if verdict.lines:
        more = ["..."] if len(verdict.lines) > SHOWN_LINES else []
        yield "The program printed", [*map(printable, verdict.lines[:SHOWN_LINES]), *more]
    if errors := without_events(verdict.run.errors).strip():
        yield "On standard error", shown_lines(errors, 2 * SHOWN_LINES)


def explanations(finding: Finding) -> Iterator[str]:
    if finding.cause:
        yield f"Likely cause: {finding.cause.text}"
    elif finding.verdict.fault is Fault.WRONG_ANSWER:
        yield "The wrong answers fit no known mistake."
    if finding.mistake and finding.showcase:
        scene, text = finding.showcase.scene, finding.mistake.text
        start, end = map(scene.name, (finding.showcase.start, finding.showcase.end))
        yield f"First mistake in its search from {start} to {end} on {scene.size}: {text}"
    elif finding.mistake and finding.mistake.step:
        yield f"First mistake in its search: {finding.mistake.text}"


def _route(scenario: Scenario) -> list[str]:
    squares = " -> ".join(f"({x},{y})" for x, y in shortest_route(scenario))
    return [fill(f"A shortest route: {squares}", WIDTH)] if squares else []


def scene_options(scenario: Scenario) -> list[str]:
    size, (x1, y1), (x2, y2), ground = scenario
    options = ["--size", str(size), "--start", f"{x1},{y1}", "--end", f"{x2},{y2}"]
    if blocks := _blocks(scenario):
        options = ["--block", *blocks, *options]
    return [*options, "--piece", ground.piece.name] if ground else options


def _watch_title(scenario: Scenario) -> str:
    key = square_key(scenario)
    return f"Watch it on the board, where {key}" if key else "Watch it on the board"


def square_key(scenario: Scenario) -> str:
    """How the input's numbers and the board's names go together."""
    ends = dict.fromkeys((scenario.start, scenario.end) if has_names(scenario.setting.size) else ())
    return " and ".join(f"({x},{y}) is {scenario.setting.name((x, y))}" for x, y in ends)


def _block(title: str, lines: Iterable[str]) -> str:
    return "\n    ".join((f"{title}:", *lines))


# Gradescope lets some HTML through unless it is told that the output is text.
_AS_TEXT = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")


def results(marks: Marks, watch: WatchCommand) -> dict[str, object]:
    tests = [_test(it.name, it.marks, it.weight, it.is_clean, it.remark) for it in marks.rounds]
    tests += [_test(heading, change, 0, change > 0, "") for heading, change in marks.adjustments.items()]
    return {"score": marks.score, "output": marks_report(marks, watch), **_AS_TEXT, "tests": tests}


def no_results(reason: str) -> dict[str, object]:
    return {"score": None, "output": f"Not marked. {as_sentence(reason)}", **_AS_TEXT, "tests": []}


def _test(name: str, score: float, most: float, has_passed: bool, output: str) -> dict[str, object]:
    status = "passed" if has_passed else "failed"
    return {
        "name": name,
        "score": round(score, 2),
        "max_score": round(most, 2),
        "status": status,
        "output": output,
    }
