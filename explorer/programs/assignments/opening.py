"""From an assignment's name or folder to one that can judge. Its own programs run confined too."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cache
from math import ceil
from pathlib import Path
from threading import Event, Lock

from explorer.errors import InputError, NotMarked, quoted
from explorer.formats.fields import within
from explorer.formats.files import MB, asset
from explorer.formats.folders import is_folder
from explorer.programs.assignments.assignment import AnyAssignment, Round
from explorer.programs.assignments.folder import ACCEPT, Description, read_description
from explorer.programs.assignments.knight import EITHER_TASK, KNIGHT_TASKS
from explorer.programs.assignments.own import Accept, OwnAssignment, Pair, agree, input_for, plain_json
from explorer.programs.building import building, check_language
from explorer.programs.output import printable
from explorer.programs.room import Terms
from explorer.programs.run import Limits, Run
from explorer.programs.solver import Solver
from explorer.programs.source import Source, Task

KNIGHT_NAMES = {"knight-moves": Task.JUDGE, "knight-function": Task.FUNCTION}
TEACHERS_LIMITS = Limits(seconds=60, output=20 * Limits().output)
PROMPT = 60  # bytes


@cache
def ready_folders() -> dict[str, Path]:
    return {path.name: path for path in sorted(asset("assignments").iterdir()) if path.is_dir()}


def is_a_knights(name: str) -> bool:
    return name in KNIGHT_NAMES and not is_folder(Path(name))


def folder_of(name: str) -> Path:
    """Returns the folder of that name, or else the ready assignment's."""
    if is_folder(Path(name)) or Path(name).exists():
        return Path(name)
    if name not in ready_folders():
        ready = ", ".join([*KNIGHT_NAMES, *ready_folders()])
        raise InputError(f"there is no folder {name}, and the ready assignments are {ready}")
    return ready_folders()[name]


@contextmanager
def opened(
    name: str | None, terms: Terms, seconds: float | None = None, stop: Event | None = None
) -> Iterator[tuple[Sequence[AnyAssignment], Terms]]:
    """Yields the assignments that a program may be for, and its terms. No name means both knight tasks."""
    if name is None or is_a_knights(name):
        limits = terms.limits._replace(seconds=seconds or terms.limits.seconds)
        yield [KNIGHT_TASKS[KNIGHT_NAMES[name]]] if name else EITHER_TASK, terms._replace(limits=limits)
        return
    folder = folder_of(name)
    with ExitStack() as cleanup:
        with within(f"the assignment {name}"):
            described = read_description(folder)
            seconds = seconds or described.seconds
            teachers = terms._replace(limits=TEACHERS_LIMITS, user="")  # in folders closed to that user
            assignment = _assignment(described, seconds, teachers, stop, cleanup)
        output = max(terms.limits.output, *map(_room_for_output, assignment.pairs))
        limits = terms.limits._replace(seconds=seconds, output=output)
        yield [assignment], terms._replace(limits=limits, hidden=(*terms.hidden, folder))


def _room_for_output(pair: Pair) -> int:
    """Returns the bytes for a longer answer, and for a prompt before each number that is read."""
    prompts = min(PROMPT * len(pair.given.split()), TEACHERS_LIMITS.output)
    return MB * ceil((3 * len(pair.expected.encode(errors="replace")) + prompts) / MB)


def _assignment(
    described: Description, seconds: float, terms: Terms, stop: Event | None, cleanup: ExitStack
) -> OwnAssignment:
    def solver_of(source: Source, function: str, parameters: int) -> Solver:
        build = cleanup.enter_context(building(source, terms, stop))
        check_language(source.language, terms)
        if not build.solvers:
            said = [*build.troubles, *map(str, build.refusals)][0].split("\n")
            raise InputError(f"{source.name} does not compile: {_telling_line(said)}")
        if not function:
            return build.solvers[0]
        for name in source.functions(parameters):
            if name.rpartition(".")[2] == function:
                return build.solvers[0].under_probe(name)
        if source.tree is None:
            _check(build.solvers[0].run_on(""), source.name, terms.limits.seconds)
        raise InputError(f"{source.name} must define {function} in Python, with {parameters} parameters")

    accept = _accept(solver_of(described.accept, "accept", 3), described) if described.accept else None
    solution = (
        solver_of(described.solution, described.function, described.parameters)
        if described.solution
        else None
    )
    groups = []
    for name, weight, pairs in described.groups.values():
        if solution:
            in_time = replace(solution, timeout=seconds)
            pairs = [_solved(pair, in_time, pair.name in described.unanswered, accept) for pair in pairs]
        groups.append(Round(name, weight, pairs))
    assignment = OwnAssignment(described.title, groups, accept)
    if solution and described.unanswered and not described.function:
        _check_has_no_prompt(solution, assignment.pairs)
    if not any(pair.expected.strip() for pair in assignment.pairs):
        hint = 'If students write a function, name it in assignment.toml, as in function = "bfs"'
        raise InputError(f"the answer to {assignment.pairs[0].name} is empty, like all the others. {hint}")
    for pair in assignment.pairs:
        if accept and not accept(pair, pair.expected):
            raise InputError(
                f"{ACCEPT} rejects the expected answer to {pair.name}: it must return True for it"
            )
    assignment.file, assignment.starters, assignment.solution = described.file, described.starters, solution
    assignment.function, assignment.parameters = described.function, described.parameters
    return assignment


def _check_has_no_prompt(solution: Solver, pairs: list[Pair]) -> None:
    """Refuses a prompt, which would become part of each answer. It is what comes before any input."""
    prompt = solution.within(1).run_on("").output.strip()
    if prompt.endswith(tuple(":?>")) and all(pair.expected.lstrip().startswith(prompt) for pair in pairs):
        raise InputError(f"{solution.name} prints the prompt {quoted(prompt)}: make it print only the answer")


def _telling_line(lines: list[str]) -> str:
    return printable(next((line for line in lines if "error" in line.lower()), lines[0]))


def _check(run: Run, what: str, seconds: float) -> None:
    if run.status is None:
        raise InputError(f"{what} takes more than {seconds:g} s, or too much memory or output")
    if run.status:
        line = "".join(f" at line {number}" for number in re.findall(r'", line (\d+)', run.errors)[-1:])
        said = run.errors.strip().splitlines()[::-1] or ["no message"]
        raise InputError(f"{what} crashes{line}: {_telling_line(said)}")


def _solved(pair: Pair, solution: Solver, is_unanswered: bool, accept: Accept | None) -> Pair:
    """Returns the case with the solution's answer. That must agree with an answer that is there."""
    run, who = solution.run_on(input_for(pair, solution)), f"on {pair.name}, {solution.name}"
    _check(run, who, solution.timeout)
    got = plain_json(run.output) if solution.function else run.output
    if is_unanswered:
        return pair._replace(expected=got)
    if not agree(got.split(), pair.expected.split()) and not (accept and accept(pair, got)):
        given, filed = (printable(" ".join(text.split()), 40) or "nothing" for text in (got, pair.expected))
        raise InputError(f"{who} answers {given}, but the answer file has {filed}")
    return pair


def _accept(solver: Solver, described: Description) -> Accept:
    one_at_a_time = Lock()

    def value(text: str) -> object:
        with suppress(ValueError, RecursionError):
            return json.loads(text) if described.function else text
        return text

    def accept(pair: Pair, got: str) -> bool:
        with one_at_a_time:
            run = solver.run_on(json.dumps({"calls": [[*map(value, (pair.given, pair.expected, got))]]}))
        if run.status == 0 and run.output.strip() in ("true", "false", "null", "0", "1"):
            return run.output.strip() in ("true", "1")
        # Not the error's message, which may hold a secret answer and would reach the student.
        crashes = re.findall(rf'(?s)"{ACCEPT}", line (\d+)(?!.*"{ACCEPT}").*\n(\w+)', run.errors.strip())
        for line, kind in crashes[:1]:
            raise NotMarked(
                f"the assignment's {ACCEPT} crashes on the output for {pair.name}: {kind} at line {line}"
            )
        raise NotMarked(f"the assignment's {ACCEPT} gives neither True nor False for {pair.name}")

    return accept
