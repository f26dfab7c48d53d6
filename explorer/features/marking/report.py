"""What is said of a program. The terminal, the feedback and the window all show these reports."""

import builtins
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from textwrap import fill
from typing import NamedTuple

from explorer.board.square import has_names
from explorer.errors import quoted
from explorer.features.marking.diagram import board_picture
from explorer.features.marking.marks import FOR_LABELS, WITH_A_SLIP, CaseFinding, Marks
from explorer.formats.files import MB
from explorer.playback.picture import Picture
from explorer.programs.assignments.own import Comparison
from explorer.programs.diagnosis.finding import SYMPTOMS, Finding
from explorer.programs.diagnosis.mistake import Flaw
from explorer.programs.diagnosis.suspicions import shortest_route
from explorer.programs.output import (
    crash_line,
    first_lines,
    how_it_ended,
    printable,
    shown_lines,
    without_events,
)
from explorer.programs.run import Limits
from explorer.programs.scenario import Scenario, judge_text
from explorer.programs.source import Source, Task
from explorer.programs.verdict import NO_VALUE, Fault, Judged, Verdict
from explorer.words import as_sentence, listed, say

WIDTH = 100
SHOWN_LINES, CASE_LINES, COMPILER_LINES = 8, 24, 40
SHOWN_SCENARIOS = 4  # of a longer input, only the scenario that goes wrong is shown
_JAVA_ERRORS = (
    *("ArrayIndexOutOfBoundsException", "IndexOutOfBoundsException", "StringIndexOutOfBoundsException"),
    *("NullPointerException", "NumberFormatException", "InputMismatchException", "NoSuchElementException"),
    *("ArithmeticException", "StackOverflowError", "OutOfMemoryError"),
)

WatchCommand = Callable[[list[str]], str]  # given scene options, the command that watches the program


class Block(NamedTuple):
    """Lines that are shown as they stand, such as an input."""

    title: str
    lines: list[str]


class Report(NamedTuple):
    title: str = ""
    detail: str = ""  # the rest of the sentence that the title begins
    parts: Sequence[str | Block] = ()
    line: int = 0  # of the program, that is at fault
    finding: Finding | None = None  # on a knight task
    picture: Picture | None = None

    @property
    def headline(self) -> str:
        if self.detail:
            return f"{self.title}: {self.detail}"
        return f"{self.title}." if self.title else ""


def as_text(reports: Iterable[Report], watch: WatchCommand) -> str:
    paragraphs = []
    for report in reports:
        parts, finding = [report.headline, *report.parts], report.finding
        if finding and finding.can_be_watched:
            where = f", where {key}" if (key := square_key(finding.scenario)) else ""
            parts.append(Block(f"Watch it on the board{where}", [watch(scene_options(finding.scenario))]))
        for part in parts:
            if isinstance(part, Block):
                paragraphs.append("\n    ".join((f"{part.title}:", *part.lines)))
            elif part:
                paragraphs.append("\n".join(fill(line, WIDTH) for line in part.splitlines()))
    return "\n\n".join(paragraphs)


def marks_reports(marks: Marks, for_the_teacher: bool = False) -> list[Report]:
    reports = [compiler_report(marks.compiler_said)] if marks.compiler_said else []
    if marks.void:
        reports.append(Report(parts=(f"{as_sentence(marks.void)} That earns no marks.",)))
    elif marks.slip:
        ruling = f"It still earns at least {WITH_A_SLIP:.0%} of the marks."
        reports.append(Report(parts=(f"The search is right apart from one slip: {marks.slip}. {ruling}",)))
    if marks.failure:
        reports.append(failure_report(marks.failure, marks.source, marks.limits, for_the_teacher))
    if marks.label is not None:
        reports.append(label_report(marks.label))
    return reports or [Report("Passed", "all answers are right.")]


def compiler_report(said: str) -> Report:
    block = Block("The compiler says", first_lines(said.split("\n"), COMPILER_LINES))
    return Report("The program does not compile", parts=(block,))


def label_report(label: str) -> Report:
    printed = quoted(printable(label)) if label else "more than the answer"
    return Report(
        "Text around the answers",
        f"the program printed {printed}. Print only the answers, with no prompts or labels; "
        f"anything else can go to standard error. This costs {FOR_LABELS} marks, once.",
    )


def failure_report(
    failure: Finding | CaseFinding, source: Source | None, limits: Limits, for_the_teacher: bool = False
) -> Report:
    """Returns the cause first, and then the input."""
    if isinstance(failure, CaseFinding):
        return _case_report(failure, source, limits, for_the_teacher)
    verdict, heading = failure.verdict, "The smallest input that fails"
    if failure.cut_short:
        heading = "The smallest failing input found in the time allowed"
    lines, expectation = _input_lines(verdict), _expectation(failure)
    if len(verdict.case) > SHOWN_SCENARIOS:
        heading = f"It goes wrong in scenario {failure.place + 1} of a file of {len(verdict.case)}, which is"
        lines = _input_lines(replace(verdict, case=(verdict.case[failure.place],)))[
            verdict.task is Task.JUDGE :
        ]
    is_wrong = verdict.fault is Fault.WRONG_ANSWER
    if is_wrong and not for_the_teacher and (route := shortest_route(verdict.case[failure.place])):
        expectation += "\nA shortest route: " + " -> ".join(f"({x},{y})" for x, y in route)
    outputs = () if is_wrong else _outputs(verdict)
    parts: list[str | Block] = [*_explanations(failure), Block(heading, lines), expectation, *outputs]
    title, detail = _headline(verdict, limits, is_slow=Flaw.SLOW in failure.flaws)
    return Report(title, detail, parts, failure.line, failure, board_picture(failure))


def _case_report(
    failure: CaseFinding, source: Source | None, limits: Limits, for_the_teacher: bool
) -> Report:
    verdict, mistake, picture = failure
    (title, detail), report = _headline(verdict, limits), run_report(verdict, source, for_the_teacher)
    report = report._replace(title=title, detail=detail, picture=picture)
    is_hidden = verdict.case.is_secret and not for_the_teacher
    if not mistake or (is_hidden and mistake.flaw in SYMPTOMS):
        return report
    first = mistake.reason if mistake.flaw is Flaw.UNKNOWN else f"First mistake in its search: {mistake.text}"
    if is_hidden:  # its squares would give the case away
        where = f", at line {mistake.line}" if mistake.line else ""
        first = f"First mistake in its search: {mistake.flaw.value}{where}."
    return report._replace(parts=(first, *report.parts), line=mistake.line or report.line)


def run_report(failure: Judged, source: Source | None, for_the_teacher: bool) -> Report:
    """Returns what went in and came out. Of a secret case, a student gets its name and the kind of crash."""
    if isinstance(failure, Verdict):
        return Report(parts=(Block("Input", _input_lines(failure)[: 2 * SHOWN_LINES]), *_outputs(failure)))
    assert isinstance(failure, Comparison)
    case, name, errors = failure.case, printable(failure.case.name), failure.run.errors.strip()
    line = crash_line(errors, source.name) if source and failure.fault is Fault.CRASH else 0
    if case.is_secret and not for_the_teacher:
        crash = f" Line {line} crashes with {_error_name(errors)}." if line else ""
        return Report(parts=(f"The smallest case that fails is {name}, which is secret.{crash}",), line=line)
    where = f"The smallest sample case that fails is {name}."
    if case.is_secret:
        where = f"The smallest case that fails is {name}. It is secret, so the student sees only its name."
    texts = {
        "Input": case.given,
        "Expected": failure.spelled(case.expected),
        "Got": failure.spelled(failure.run.output),
    }
    if errors:
        texts["On standard error"] = errors
    blocks = (Block(title, shown_lines(text, CASE_LINES) or ["(nothing)"]) for title, text in texts.items())
    return Report(parts=(where, *blocks), line=line)


def _error_name(errors: str) -> str:
    """Returns one of the language's own. A message, or a made-up name, could give a secret case away."""
    names = re.findall(
        r"(?m)^(?:Exception in thread \S+ java[\w.]*\.)?(\w{1,30}(?:Error|Exception))\b", errors
    )
    return next((name for name in names[::-1] if hasattr(builtins, name) or name in _JAVA_ERRORS), "an error")


def _headline(verdict: Judged, limits: Limits, is_slow: bool = False) -> tuple[str, str]:
    """Returns the name of its fault, and the rest of the sentence."""
    ending = how_it_ended(verdict.run.status or 0)
    match verdict.fault:
        case Fault.ENDLESS_OUTPUT:
            return "Endless output", (
                f"the program printed more than {limits.output / MB:g} MB and was stopped. "
                "Look for a loop that does not end, or for debugging output."
            )
        case Fault.OUT_OF_MEMORY:
            return "Out of memory", (
                f"the program used more than {limits.memory / MB:g} MB and was stopped. "
                "Look for a list that keeps growing, such as a queue that gets the same square many times."
            )
        case Fault.HANG:
            text = f"the program was still running after {limits.seconds:g} s and was stopped."
            advice = "" if is_slow else " It may be slow, or have a loop that does not end."
            return "Out of time", text + advice
        case Fault.CRASH if verdict.is_unreadable:
            return "The program does not compile", "Python 3 cannot read it."
        case Fault.CRASH if verdict.has_only_a_wrong_status:
            return "Wrong exit status", (
                f"the answer is right, but {ending}. "
                "A judge counts that as a crash, so end with return 0 or exit(0) for full marks."
            )
        case Fault.CRASH:
            return "Crash", f"{ending}."
        case Fault.UNCLEAR:
            return "Too many answers", (
                "the program printed two or more numbers or words that could be the answer. "
                "Print only the answer; anything else can go to standard error."
            )
        case Fault.WRONG_ANSWER if isinstance(verdict, Comparison) and verdict.returns_none:
            return "No answer", "the function returns None. It must return its answer, rather than print it."
        case Fault.TOO_FEW if isinstance(verdict, Comparison):
            advice = "It must read standard input, and print its answer."
            return "No answer", f"the program printed nothing. {advice}"
        case Fault.TOO_FEW | Fault.TOO_MANY | Fault.EXTRA_TEXT if isinstance(verdict, Verdict):
            return _wrong_output(verdict)
    return "Wrong answer", ""


def _wrong_output(verdict: Verdict) -> tuple[str, str]:
    if verdict.fault is not Fault.EXTRA_TEXT:
        sentence = "the program printed {answers:# answer|# answers} for {asked:# scenario|# scenarios}."
        counted = say(sentence, answers=len(verdict.answers), asked=len(verdict.case))
        if verdict.fault is Fault.TOO_MANY:
            return "Too many answers", f"{counted} It must print one line for each."
        advice = "It must read standard input and print a line for each scenario on standard output."
        return "Too few answers", f"{counted} {advice}"
    word = verdict.printed[verdict.answers.index(None)]
    if word in NO_VALUE:
        return "No answer", (
            f"the program printed {quoted(word)} in place of a number. "
            "Every scenario here has a route: look for a search that ends too early, or a missing return."
        )
    advice = (
        "Print one whole number per line, with no prompts or labels; anything else can go to standard error."
    )
    return "Extra text", f"the program printed {quoted(word)}. {advice}"


def _outputs(verdict: Verdict) -> Iterator[Block]:
    if verdict.lines:
        yield Block("The program printed", first_lines(verdict.lines, SHOWN_LINES))
    if errors := without_events(verdict.run.errors).strip():
        yield Block("On standard error", shown_lines(errors, 2 * SHOWN_LINES))


def _input_lines(verdict: Verdict) -> list[str]:
    case = verdict.case
    if verdict.task is Task.FUNCTION:
        return [*map(_call, case[-SHOWN_LINES:])]
    return judge_text(case).splitlines()


def _call(scenario: Scenario) -> str:
    setting, blocks = scenario.setting, " ".join(_blocked_squares(scenario))
    board = f"{setting.size}, with blocks on {blocks}" if blocks else setting.size
    return f"search({scenario.start}, {scenario.end}, neighbours) for the {setting.piece.noun} on {board}"


def _blocked_squares(scenario: Scenario) -> list[str]:
    return [f"{x},{y}" for y, x in zip(*scenario.setting.block_mask().nonzero(), strict=True)]


def _expectation(finding: Finding) -> str:
    verdict, place = finding.verdict, finding.place
    if verdict.fault is not Fault.WRONG_ANSWER:
        return f"Expected, one per line: {listed(verdict.wanted, SHOWN_LINES)}"
    expected, answer = verdict.expected[place], printable(verdict.printed[place])
    if len(verdict.case) > 1:
        return f"Scenario {place + 1}: expected {expected}, but the program answered {answer}."
    return f"Expected {expected}, but the program answered {answer}."


def _explanations(finding: Finding) -> Iterator[str]:
    if finding.cause:
        where = f" Look at line {finding.cause.line}." if finding.cause.line else ""
        yield f"Likely cause: {finding.cause.text}{where}"
    elif finding.verdict.fault is Fault.WRONG_ANSWER:
        yield "The wrong answers do not match any common mistake."
    if finding.mistake and finding.showcase:
        scene, text = finding.showcase.scene, finding.mistake.text
        start, end = map(scene.name, (finding.showcase.start, finding.showcase.end))
        yield f"First mistake in its search from {start} to {end} on {scene.size}: {text}"
    elif finding.mistake and finding.mistake.step:
        yield f"First mistake in its search: {finding.mistake.text}"


def scene_options(scenario: Scenario) -> list[str]:
    size, (x1, y1), (x2, y2), ground = scenario
    options = ["--size", str(size), "--start", f"{x1},{y1}", "--end", f"{x2},{y2}"]
    if blocks := _blocked_squares(scenario):
        options = ["--block", *blocks, *options]
    return [*options, "--piece", ground.piece.name] if ground else options


def square_key(scenario: Scenario) -> str:
    """Returns how the input's numbers and the board's names go together."""
    ends = dict.fromkeys((scenario.start, scenario.end) if has_names(scenario.setting.size) else ())
    return " and ".join(f"({x},{y}) is {scenario.setting.name((x, y))}" for x, y in ends)
