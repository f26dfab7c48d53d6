"""`grade`: a whole class's solvers, from a folder or a zip to the marks."""

import argparse
from contextlib import ExitStack, closing
from pathlib import Path

from explorer.cli.parser import command_parser
from explorer.cli.program import program
from explorer.cli.program_options import ENDING_SIGNALS, add_timeout
from explorer.cli.signals import unwinding_on
from explorer.cli.streams import tell
from explorer.errors import InputError, quoted
from explorer.features.grading.archive import folder_files, open_zip, zip_files
from explorer.features.grading.classroom import common_causes, grade_all, usual_jobs
from explorer.features.grading.pages import summary
from explorer.features.grading.results_folder import ResultsFolder
from explorer.features.grading.submissions import Submission, check_size, submissions_in
from explorer.formats.folders import is_folder
from explorer.programs.harmless import harmless
from explorer.programs.source import KINDS
from explorer.words import listed, say

SHOWN_CAUSES = 5


def run(arguments: list[str]) -> int:
    options = _parse(arguments)
    with ExitStack() as cleanup:
        submissions = _submissions(options.handed_in, options.out, cleanup)
        results = ResultsFolder(options.out, submissions, options.timeout)
        total, jobs = len(submissions), min(options.jobs or usual_jobs(), len(submissions))
        sentence = "Marking {total:# submission|# submissions}, {jobs} at a time, in no sandbox."
        print(say(sentence, total=total, jobs=jobs))
        cleanup.enter_context(unwinding_on(*ENDING_SIGNALS))
        try:
            for grade in cleanup.enter_context(closing(grade_all(submissions, options.timeout, jobs))):
                results.add(grade)
                count = f"{len(results.grades):>{len(str(total))}}/{total}"
                print(
                    harmless(
                        f"{count}  {grade.score:>3}  {grade.submission.name:<24}  {grade.account}"
                    ).rstrip()
                )
        except KeyboardInterrupt:
            sentence = "Stopped. {sheet} has {done:the row that was|the # rows that were} done.\n"
            tell(
                say(sentence, sheet=results.sheet, done=len(results.grades))
                if results.grades
                else "Stopped.\n"
            )
            raise
    print(f"\n{summary(results.grades, total)}")
    if causes := common_causes(results.grades)[:SHOWN_CAUSES]:
        print("The most common causes:", *(f"{count:>5}  {cause}" for cause, count in causes), sep="\n")
    print(f"\nMarks: {results.sheet}\nThe class, and each student's feedback: {results.index}")
    return 0


def _submissions(path: Path, out: Path, cleanup: ExitStack) -> list[Submission]:
    def refuse(name: str) -> None:
        tell(f"Left out, as it points outside the zip: {harmless(name)}\n")

    if is_folder(path):
        files = list(folder_files(path, without=out))
    else:
        files = list(zip_files(cleanup.enter_context(open_zip(path, str(path))), refuse))
        check_size(files, str(path))
    submissions, strays = submissions_in(files)
    if not submissions:
        raise InputError(
            f"{path} holds no submissions: it needs a file or a folder for each student, in {KINDS}"
        )
    if strays:
        tell(f"Left out, as no program: {harmless(listed(strays, 6))}\n")
    return submissions


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = command_parser(
        "grade",
        "Mark a class's solvers, as Moodle and Canvas hand them out: a file or a folder for each student,\n"
        "in Python, C, C++ or Java. They run with your rights, in no sandbox.",
        f"example:\n  {program()} grade submissions.zip --out marks",
    )
    parser.add_argument("handed_in", type=Path, metavar="FOLDER|ZIP")
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="DIR",
        help="for grades.csv and the pages; it replaces only those that it wrote",
    )
    add_timeout(parser)
    parser.add_argument(
        "--jobs", type=_jobs, metavar="N", help="programs at a time (default: one for each core)"
    )
    return parser.parse_args(arguments)


def _jobs(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 4 and 1 <= int(text) <= 256):
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 to 256, not {quoted(text)}")
    return int(text)
