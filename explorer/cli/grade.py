"""`grade`: a whole class's programs, from a folder or a zip to the marks."""

import argparse
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from threading import Event
from typing import TypeVar

from explorer.cli.command import command_parser, program, unwinding_on
from explorer.cli.program_options import ENDING_SIGNALS, add_terms, given_terms
from explorer.cli.streams import tell
from explorer.errors import InputError, quoted
from explorer.features.marking.classroom import Grade, common_causes, grade_all, summary, usual_jobs
from explorer.features.marking.gradebook import read_gradebook
from explorer.features.marking.results_folder import (
    FEEDBACK,
    GRADEBOOK,
    INDEX,
    SHEET,
    ResultsFolder,
    check_apart,
    has_marks,
)
from explorer.features.marking.submissions import LAYOUTS, Class, read_class
from explorer.formats.doubts import Doubt
from explorer.programs.assignments.assignment import AnyAssignment
from explorer.programs.assignments.opening import opened
from explorer.programs.assignments.own import OwnAssignment
from explorer.programs.output import printable
from explorer.programs.sandbox import why_unconfined
from explorer.words import listed, say

SHOWN_CAUSES = 5
Value = TypeVar("Value")


def run(arguments: list[str]) -> int:
    options = _parse(arguments)
    terms = given_terms(options)._replace(hidden=(options.handed_in, options.out))
    if terms.wants_sandbox and not terms.is_confined:
        raise InputError(
            f"nothing was run, because programs cannot be sandboxed here: {why_unconfined()}. "
            "With --no-sandbox they run anyway, and can read, change and send anything that you can"
        )
    check_apart(options.out, options.handed_in)
    teachers = [Path(path) for path in (options.out, options.assignment, options.gradebook) if path]
    submissions = _settled(read_class(options.handed_in, teachers, options.layout), options.handed_in)
    with (
        unwinding_on(*ENDING_SIGNALS),
        opened(options.assignment, terms, options.timeout) as (assignments, terms),
    ):
        title, gradebook = assignments[0].title, None
        if options.gradebook:
            gradebook = _settled(read_gradebook(options.gradebook, title, options.column), options.gradebook)
            gradebook.check_suits(submissions)
        results = ResultsFolder(options.out, submissions, title)
        jobs = min(options.jobs or usual_jobs(terms), len(submissions))
        _print_found(submissions)
        where = "each in a sandbox" if terms.is_confined else "without a sandbox"
        print(f"\nMarking {printable(title)}, {jobs} at a time, {where}.")
        _print_groups(assignments[0])
        if has_marks(options.out):
            print(f"These marks replace the earlier ones in {options.out}.")
        with closing(grade_all(submissions, assignments, terms, jobs, Event())) as grades:
            _collect(grades, results)
    _print_summary(results, results.finish(gradebook))
    return 0


def _settled(value: Value | Doubt[Value], path: Path) -> Value:
    if not isinstance(value, Doubt):
        return value
    try:
        return value.settled({}, "--{} {}")
    except InputError as error:
        raise InputError(printable(f"{path.name}: {error}. {value.why}", 2000)) from None


def _print_found(submissions: Class) -> None:
    print(say("Found {count:# submission|# submissions}:", count=len(submissions)))
    for submission in submissions:
        files = listed(["/".join(file.parts) for file in submission.files], 4)
        print(printable(f"  {submission.full_name:<24}  {files}"))


def _print_groups(assignment: AnyAssignment) -> None:
    if isinstance(assignment, OwnAssignment):
        weights = [f"{group.name} {group.weight:.0f}" for group in assignment.rounds]
        print(printable(f"Marks by group: {listed(weights, 12)}."))
        if empty := [pair.name for pair in assignment.pairs if not pair.expected.strip()]:
            print(printable(f"The expected output is empty for {listed(empty, 4)}."))
        if all(pair.is_secret for pair in assignment.pairs):
            print("Every case is secret. For feedback that shows one, move some into a folder named sample.")


def _collect(grades: Iterator[Grade], results: ResultsFolder) -> None:
    total = str(len(results.submissions))
    try:
        for grade in grades:
            results.add(grade)
            count, score = (
                f"{len(results.grades):>{len(total)}}/{total}",
                "" if grade.score is None else grade.score,
            )
            print(printable(f"{count}  {score:>3}  {grade.name:<24}  {grade.account}").rstrip())
    except KeyboardInterrupt:
        sentence = "Stopped. {sheet} has {done:the row that was|the # rows that were} done.\n"
        done = len(results.grades)
        tell(say(sentence, sheet=results.folder / SHEET, done=done) if done else "Stopped.\n")
        raise


def _print_summary(results: ResultsFolder, notes: list[str]) -> None:
    if unmarked := [grade for grade in results.grades if not grade.marks]:
        print("\nNot marked, so look at these yourself:")
        print(*(printable(f"  {grade.name}: {grade.remark}", 300) for grade in unmarked), sep="\n")
    print(f"\n{printable(results.title)}: {summary(results.grades, len(results.submissions))}")
    if causes := common_causes(results.grades)[:SHOWN_CAUSES]:
        print("The most common causes:", *(f"{count:>5}  {cause}" for cause, count in causes), sep="\n")
    print()
    files = {
        SHEET: "Marks",
        INDEX: "The class, and each student's feedback",
        GRADEBOOK: "Grades to upload",
        FEEDBACK: "Feedback to upload",
    }
    for name, purpose in files.items():
        if (results.folder / name).exists():
            print(f"{purpose}: {results.folder / name}")
    for note in notes:
        print(printable(note, 4000))


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = command_parser(
        "grade",
        "Mark a class's programs, as Moodle, Canvas and Gradescope hand them out: a file or a folder\n"
        "for each student, in Python, C, C++ or Java. Each runs in a sandbox.",
        f"examples:\n  {program()} grade submissions.zip --out marks\n"
        f"  {program()} grade submissions.zip --assignment week3 --gradebook Grades.csv --out marks",
    )
    parser.add_argument("handed_in", type=Path, metavar="FOLDER|ZIP")
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="DIR",
        help="where to write grades.csv and the pages; only files from an earlier run are replaced",
    )
    add_terms(parser)
    parser.add_argument(
        "--gradebook", type=Path, metavar="FILE", help="the sheet from Moodle or Canvas, to fill in"
    )
    parser.add_argument("--column", metavar="TITLE", help="the column of Canvas's sheet to fill in")
    parser.add_argument(
        "--layout",
        choices=LAYOUTS,
        help="whether each folder is a student or a section, or everything is one student's work",
    )
    parser.add_argument(
        "--jobs",
        type=_jobs,
        metavar="N",
        help="how many programs to run at a time (default: one for each core)",
    )
    return parser.parse_args(arguments)


def _jobs(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 4 and 1 <= int(text) <= 256):
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 to 256, not {quoted(text)}")
    return int(text)
