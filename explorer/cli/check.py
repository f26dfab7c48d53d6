"""`check`: test one program."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from explorer.cli.command import command_parser, program, unwinding_on
from explorer.cli.program_options import (
    CONFINED,
    ENDING_SIGNALS,
    add_terms,
    given_terms,
    split_off_command,
    warn_if_unconfined,
)
from explorer.errors import InputError, quoted
from explorer.features.marking.archive import files_in, unpack
from explorer.features.marking.marking import failure_in, label_in, mark, misreading
from explorer.features.marking.marks import Marks
from explorer.features.marking.report import (
    WatchCommand,
    as_text,
    compiler_report,
    failure_report,
    label_report,
    marks_reports,
)
from explorer.formats.folders import is_folder_or_zip
from explorer.programs.assignments.assignment import AnyAssignment, run_rounds
from explorer.programs.assignments.knight import KnightTask
from explorer.programs.assignments.opening import opened
from explorer.programs.building import building, check_language
from explorer.programs.choosing import Candidate, candidates_in, promising, refusal_in, wants_its_own_input
from explorer.programs.diagnosis.shrinking import SHRINK_SECONDS
from explorer.programs.output import printable
from explorer.programs.room import Terms
from explorer.programs.source import Folder, Invocation, Program, read_source
from explorer.programs.verdict import Fault, Judged
from explorer.words import as_sentence, say


def run(arguments: list[str]) -> int:
    ours, command = split_off_command(arguments)
    try:
        return _run(_parse(ours, command), command)
    except (Exception, SystemExit) as error:
        if "--json" in ours and getattr(error, "code", 2) != 0:  # Gradescope needs a file, whatever happens
            reason = str(error) if isinstance(error, InputError) else f"the checker has failed: {error!r}"
            if isinstance(error, SystemExit) and error.code == 2:
                reason = "check was started with invalid options"
            _print_json(None, f"Not marked. {as_sentence(reason)}", [])
        raise


def _run(options: argparse.Namespace, command: tuple[str, ...]) -> int:
    def watch(scene: list[str]) -> str:
        return program("watch", *scene, "--", *command) if command else program("watch", options.file, *scene)

    given, terms = Invocation(command) if command else _handed_in(Path(options.file)), given_terms(options)
    if not command:
        warn_if_unconfined(terms)
    with (
        unwinding_on(*ENDING_SIGNALS),
        opened(options.assignment, terms, options.timeout) as (assignments, terms),
    ):
        if not options.json:
            return _check(given, assignments, terms, watch)
        marks, _ = mark(given, assignments, terms)
    _print_json(marks.score, as_text(marks_reports(marks), watch), _tests(marks))
    return int(marks.score < 100)


def _print_json(score: int | None, output: str, tests: list[dict[str, object]]) -> None:
    """Prints Gradescope's results.json. It lets some HTML through unless it is told that all is text."""
    formats = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    print(json.dumps({"score": score, "output": output, **formats, "tests": tests}, indent=2))


def _tests(marks: Marks) -> list[dict[str, object]]:
    rows = [(row.name, row.marks, row.weight, row.is_clean, row.remark) for row in marks.rounds]
    rows += [(heading, change, 0, change > 0, "") for heading, change in marks.adjustments.items()]
    return [
        {
            "name": name,
            "score": round(score, 2),
            "max_score": round(most, 2),
            "status": "passed" if has_passed else "failed",
            "output": remark,
        }
        for name, score, most, has_passed, remark in rows
    ]


def _handed_in(path: Path) -> Program | Folder:
    return unpack(files_in(path)) if is_folder_or_zip(path) else read_source(path)


def _check(
    given: Program | Folder, assignments: Sequence[AnyAssignment], terms: Terms, watch: WatchCommand
) -> int:
    with building(given, terms) as build:
        if candidate := next(promising(candidates_in(build, assignments)), None):
            if isinstance(given, Folder):
                print(f"Checking {printable(candidate.solver.name)}")
            return _to_the_first_fault(candidate, terms, watch)
        print(as_text([compiler_report(str(refusal_in(build, assignments, terms)))], watch))
    return 1


def _to_the_first_fault(candidate: Candidate, terms: Terms, watch: WatchCommand) -> int:
    assignment, solver = candidate
    verdicts, before = list[Judged](), 0
    for round_, verdict, ends_round, _ in run_rounds(assignment, solver):
        verdicts.append(verdict)
        if verdict.fault:
            print(f"FAIL  {printable(round_.name)}; looking for the smallest input that fails\n")
            break
        if ends_round:
            count, before = sum(len(verdict.wanted) for verdict in verdicts[before:]), len(verdicts)
            print(say("ok    {name} ({count:# answer|# answers})", name=printable(round_.name), count=count))
    if solver.room and solver.source and verdicts[0].fault is Fault.CRASH:
        check_language(solver.source.language, terms)
    if isinstance(assignment, KnightTask) and misreading(solver, verdicts) and wants_its_own_input(solver):
        raise InputError(
            f"{solver.name} cannot read a knight's input, so it may be for another problem: "
            "name the problem with --assignment, or try it on its own input with watch --input"
        )
    failure, label = failure_in(candidate, verdicts, SHRINK_SECONDS), label_in(assignment, verdicts)
    if failure:
        print(as_text([failure_report(failure, solver.source, terms.limits)], watch))
    if label is not None:
        print(f"\n{as_text([label_report(label)], watch)}")
    elif not failure:
        total, slowest = (
            sum(len(verdict.wanted) for verdict in verdicts),
            max(verdict.run.seconds for verdict in verdicts),
        )
        print(f"\nPassed: all {total} answers are right. The slowest run took {slowest:.2f} s.")
    return int(bool(failure) or label is not None)


def _parse(arguments: list[str], command: tuple[str, ...]) -> argparse.Namespace:
    parser = command_parser(
        "check",
        "Test a program on an assignment. Without one, it must answer a judge file,\n"
        f"or be a Python function search(start, end, neighbours).\n{CONFINED}",
        f"examples:\n  {program()} check solver.py\n  {program()} check --assignment maze maze.cpp\n"
        f"  {program()} check --timeout 2 -- ./solver",
    )
    parser.usage = "%(prog)s [options] FILE | FOLDER | -- COMMAND..."
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a Python, C, C++ or Java file, or a folder or zip of them"
    )
    add_terms(parser)
    parser.add_argument("--json", action="store_true", help="run every round, and print marks for Gradescope")
    options, unknown = parser.parse_known_args(arguments)
    if not (command or options.file) or (unknown and not command and not unknown[0].startswith("-")):
        parser.error(
            "give a source file, or the command that runs the solver after --, as in: check solver.py"
        )
    if unknown or (command and options.file):
        word = quoted([*unknown, options.file][0])
        parser.error(f"{word} is not an option of check: the solver's command goes after --")
    return options
