"""`solve`: judge text in, one answer a line out.

Starting Python takes as long as answering thousands of scenarios, so whatever the formula does
not need, NumPy above all, is imported where it is used.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import cache
from itertools import islice
from typing import BinaryIO

from explorer.board.square import MAX_SIZE
from explorer.cli.streams import Progress, tell
from explorer.errors import InputError, read_cause
from explorer.formats.judge import MAX_BYTES, MAX_SIDE, JudgeFile, parse_judge
from explorer.formats.text import decode
from explorer.solver.formula import SMALLEST_SIZE, knight_moves

FORMULA = "formula"
METHODS = (FORMULA, "bidirectional", "bfs")
NO_ROUTE = -1
FORMULA_BATCH = 20_000  # answers to one write; a search is slow enough to print each as it comes
SLOW_TO_READ = 5_000_000  # characters

EPILOG = """\
The input is a count, then for each scenario the side of the board, the start
x y and the end x y, counted from 0. This gives 5:

  1
  8
  0 0
  7 0

No route prints -1. Faulty input prints no answers and exits with status 2."""


def run(arguments: Sequence[str]) -> int:
    file, method, lenient = _options(arguments)
    text = decode(_read(file))
    with Progress() as progress:
        if len(text) > SLOW_TO_READ:
            progress.show("reading the scenarios")
        judge = parse_judge(text, lenient, MAX_SIDE if method == FORMULA else MAX_SIZE)
        progress.clear()
        if judge.warning:
            tell(f"warning: {judge.warning}\n")
        _print_answers(judge, method, progress)
    return 0


def _options(arguments: Sequence[str]) -> tuple[str, str, bool]:
    """Return the file, the method, and whether to be lenient."""
    if len(arguments) <= 1 and not "".join(arguments).startswith("-"):
        return (arguments[0] if arguments else "-"), FORMULA, False  # no flags, so no need to load argparse

    from explorer.cli.command import command_parser

    parser = command_parser("solve", "Print the fewest knight moves for each scenario of a file.", EPILOG)
    parser.add_argument("file", nargs="?", default="-", metavar="FILE", help="default: standard input")
    limits = f"the formula (default) takes sides up to {MAX_SIDE:,}; the searches, up to {MAX_SIZE:,}"
    parser.add_argument("--method", choices=METHODS, default=FORMULA, help=limits)
    parser.add_argument(
        "--lenient", action="store_true", help="where a coordinate equals the side, widen that board by one"
    )
    options = parser.parse_args(arguments)
    return options.file, options.method, options.lenient


def _read(file: str) -> bytes:
    """Return the file's bytes, or standard input's for `-`. formats.files would load pathlib."""
    name = "standard input" if file == "-" else file
    try:
        with _standard_input() if file == "-" else open(file, "rb") as stream:  # noqa: PTH123
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {read_cause(error)}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_BYTES // 10**6} MB")
    return data


def _standard_input() -> "nullcontext[BinaryIO]":
    if sys.stdin is None:
        raise InputError("standard input is closed: name a judge file")
    if sys.stdin.isatty():
        keys = "Ctrl+Z and Enter" if sys.platform == "win32" else "Ctrl+D"
        tell(f"Waiting for judge text. Type or paste it, then press {keys} on a new line.\n")
    return nullcontext(sys.stdin.buffer)


def _answers(judge: JudgeFile, method: str) -> Iterator[int]:
    if method != FORMULA:
        return (_search(method, *row) for row in judge.rows())
    tiny_search = cache(_search)  # boards too small for the formula have only 98 scenarios between them
    return (
        knight_moves(*row) if row[0] >= SMALLEST_SIZE else tiny_search("bidirectional", *row)
        for row in judge.rows()
    )


def _search(method: str, size: int, x1: int, y1: int, x2: int, y2: int) -> int:
    from explorer.board.board import Board
    from explorer.solver import layered

    search = getattr(layered, method)  # each method is the public function of its name
    moves = layered.moves_found(search(Board(size), (x1, y1), (x2, y2)))
    return NO_ROUTE if moves is None else moves


def _print_answers(judge: JudgeFile, method: str, progress: Progress) -> None:
    answers, done = _answers(judge, method), 0
    while batch := tuple(islice(answers, FORMULA_BATCH if method == FORMULA else 1)):
        if sys.stdout.isatty():
            progress.clear()  # the two share a screen
        sys.stdout.write("%d\n" * len(batch) % batch)
        done += len(batch)
        progress.update(f"solved {done:,} of {len(judge):,} ({100 * done // len(judge)}%)")
