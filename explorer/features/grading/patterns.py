"""Known mistakes, recognised by the answers that they give to a survey of small boards.

A mistake is named only if it accounts for every answer: a wrong guess costs a student more than none.
"""

from collections.abc import Callable, Mapping
from itertools import product

from explorer.board.board import Board
from explorer.board.pieces import KNIGHT, Jump, Piece
from explorer.features.grading.cases import Scenario, all_pairs, from_square
from explorer.solver.formula import knight_moves
from explorer.solver.layered import bfs

Answers = Mapping[Scenario, int | None]  # None where the program printed something else

_FROM_CENTRE = from_square(7, (3, 3))  # far enough from the edges to show each jump by itself
SURVEY = (*all_pairs(4), *_FROM_CENTRE)
MANY = len(SURVEY) // 10  # fewer wrong answers may be special cases


def known_mistake(answers: Answers) -> str | None:
    """The mistake behind these answers, which cover the survey and are not all right."""
    patterns = (_start_is_end, _miscount, _wrong_jumps, _off_the_board, _tight_bound, _detours)
    return next(filter(None, (pattern(answers) for pattern in patterns)), None)


def _wrong(answers: Answers) -> Answers:
    return {scenario: given for scenario, given in answers.items() if given != scenario.moves}


def _explains(model: Callable[[Scenario], int | None], answers: Answers) -> bool:
    """Whether a model of a mistake gives these answers. Where it finds no route, any wrong one fits."""
    return all(
        given != scenario.moves if (moves := model(scenario)) is None else given == moves
        for scenario, given in answers.items()
    )


def _moves_on(board: Board, scenario: Scenario) -> int | None:
    """From the start only, since a mistaken set of jumps may have no way back."""
    if not board.is_open(scenario.end):
        return None
    *_, last = bfs(board, scenario.start, scenario.end)
    return last.depth if scenario.end in last.squares else None


def _start_is_end(answers: Answers) -> str | None:
    wrong = _wrong(answers)
    if all((scenario in wrong) == (scenario.start == scenario.end) for scenario in answers):
        return (
            "start = end is not handled. It takes 0 moves, and every other answer is right: "
            "test for the end before the first jump."
        )
    return None


def _miscount(answers: Answers) -> str | None:
    # Start = end is left out, as it often has a line of its own.
    apart = {scenario: given for scenario, given in answers.items() if scenario.moves}
    if _explains(lambda scenario: scenario.moves + 1, apart):
        return "the program counts squares rather than moves: answers are 1 too high. The start has depth 0."
    if _explains(lambda scenario: scenario.moves - 1, apart):
        return "the last move is not counted: answers are 1 too low."
    return None


def _wrong_jumps(answers: Answers) -> str | None:
    made = {(s.end[0] - s.start[0], s.end[1] - s.start[1]) for s in _FROM_CENTRE if answers[s] == 1}
    missing, extra = set(KNIGHT.jumps) - made, made - set(KNIGHT.jumps)
    # A Board pads its rows for the longest jump to the right, so it cannot model a longer one to the left.
    if not made or not (missing or extra) or -min(made)[0] > max(made)[0]:
        return None
    piece = Piece("mistaken", tuple(made))
    if not _explains(lambda scenario: _moves_on(Board(scenario.size, piece), scenario), answers):
        return None
    if not extra:
        return f"a missing jump. The answers are those of a knight that cannot jump {_listed(missing)}."
    wrong, right = _listed(extra), _listed(missing)
    if missing:
        return f"a mistyped jump. The answers are those of a piece that jumps {wrong} in place of {right}."
    return f"a mistyped jump. The answers are those of a piece that jumps {wrong}."


def _listed(jumps: set[Jump]) -> str:
    return ", ".join(f"({dx:+}, {dy:+})" for dx, dy in sorted(jumps))


def _off_the_board(answers: Answers) -> str | None:
    def unbounded(scenario: Scenario) -> int:
        return knight_moves(scenario.size + 20, *(10 + value for value in (*scenario.start, *scenario.end)))

    def one_wider(scenario: Scenario) -> int:
        return knight_moves(scenario.size + 1, *scenario.start, *scenario.end)

    if _explains(one_wider, answers):
        return (
            "a bound that is off by one. The answers are those of a board with one more row and column: "
            "x and y must be less than the size. "
            "(A formula with an exception for the corner (0, 0) alone can do this too.)"
        )
    if _explains(unbounded, _wrong(answers)):
        return (
            "the route leaves the board. Each wrong answer is right for an infinite board: "
            "a formula needs exceptions at the corners, and a search must test all four edges."
        )
    return None


# Each mistaken test, as the lowest x and y that it lets in and what it adds to the highest.
_TIGHT_BOUNDS = {
    "x = 0 or y = 0": (1, 1, 0, 0),
    "x = 0": (1, 0, 0, 0),
    "y = 0": (0, 1, 0, 0),
    "x = size - 1 or y = size - 1": (0, 0, -1, -1),
    "x = size - 1": (0, 0, -1, 0),
    "y = size - 1": (0, 0, 0, -1),
    "any edge": (1, 1, -1, -1),
    "x = 0 or y = 0, as if squares were numbered from 1": (1, 1, 1, 1),
}


def _tight_bound(answers: Answers) -> str | None:
    for (where, bounds), spares_end in product(_TIGHT_BOUNDS.items(), (False, True)):
        if _explains(_bounded(*bounds, spares_end=spares_end), answers):
            return (
                f"a bound that is off by one. The answers are those of a search that never steps on {where}. "
                "x and y run from 0 to size - 1."
            )
    return None


def _bounded(
    left: int, bottom: int, right: int, top: int, spares_end: bool
) -> Callable[[Scenario], int | None]:
    """A search within these bounds. It spares the end if it looks for it before it tests them."""

    def model(scenario: Scenario) -> int | None:
        size, start, end = scenario
        inside = {start, *product(range(left, size + right), range(bottom, size + top))}
        if spares_end:
            inside.add(end)
        outside = set(product(range(size + 1), range(size + 1))) - inside
        return _moves_on(Board(size + 1, blocked=outside), scenario)

    return model


def _detours(answers: Answers) -> str | None:
    # A knight changes colour with each jump, so a longer route is longer by an even number.
    excess = [(given or 0) - scenario.moves for scenario, given in _wrong(answers).items()]
    if len(excess) >= MANY and all(extra > 0 and extra % 2 == 0 for extra in excess):
        return (
            "routes that are not the shortest. Many answers are too high, each by an even number, "
            "as with a stack, recursion or a greedy choice: expand the oldest square first."
        )
    return None
