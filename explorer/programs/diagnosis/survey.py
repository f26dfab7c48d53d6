"""The cause of wrong answers on a knight task, in any language: a survey of small boards shows it.

A cause is named only if it accounts for every answer: a wrong guess costs a student more than none.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from itertools import pairwise, product

from explorer.board.pieces import KNIGHT, Jump
from explorer.board.square import Square
from explorer.programs.diagnosis.mistake import Cause, Flaw
from explorer.programs.scenario import Scenario, all_pairs, from_square
from explorer.programs.solver import Solver
from explorer.programs.verdict import Fault, Verdict
from explorer.solver.formula import knight_moves

Answers = Mapping[Scenario, int | None]  # None where the program printed something else
Bounds = tuple[int, int, int, int]  # the lowest x and y that are let in, and what is added to the highest
Ask = Callable[[Scenario], int | None]
Model = Callable[[Scenario], int | None]  # the answers that a mistake gives; None where it finds no route

_FROM_CENTRE = from_square(7, (3, 3))  # far enough from the edges to show each jump by itself
SURVEY = (*all_pairs(4), *_FROM_CENTRE)
MANY = len(SURVEY) // 10  # fewer wrong answers may be special cases
# What a search leaves outside the board can spoil the next scenario, so these each get a run of their own.
ALONG_EDGES = tuple(
    Scenario(4, start, end)
    for x, y in product((0, 3), repeat=2)
    for start, end in (
        ((x, y), (abs(x - 1), abs(y - 1))),
        ((x, y), (y, 3 - x)),
        ((abs(x - 1), abs(y - 2)), (x, y)),
        ((x, abs(y - 1)), (abs(x - 2), y)),
    )
)
FAR_FROM_EDGES = tuple(Scenario(9, (4, 4), end) for end in ((5, 6), (4, 6), (4, 5)))  # where no bound matters


_COUNTS_SQUARES = (
    "the program counts squares rather than moves: answers are 1 too high. The start has depth 0."
)
_STANDS_STILL = Cause(
    Flaw.START_IS_END,
    "start = end is not handled. It takes 0 moves, and every other answer is right: "
    "test for the end before the first move.",
)


def surveyed(solver: Solver, failure: Verdict | None = None) -> Cause | None:
    """Returns the cause. It must explain the answer of the failure too, which has one scenario."""
    if failure and (len(failure.answers) != 1 or failure.run.status != 0):
        return None
    failing = {failure.case[0]: failure.answer} if failure and not failure.case[0].ground else {}
    survey, ask = solver.judge(SURVEY), partial(_answer, solver)
    if survey.run.status == 0 and len(survey.answers) == len(SURVEY) and survey.fault:  # noqa: SIM102
        if cause := known_mistake(dict(zip(SURVEY, survey.answers, strict=True)) | failing, ask):
            return cause
    if not failing or survey.fault is Fault.HANG or any(ask(each) != each.moves for each in FAR_FROM_EDGES):
        return None
    return wrong_bound({scenario: ask(scenario) for scenario in ALONG_EDGES} | failing, ask)


def _answer(solver: Solver, scenario: Scenario) -> int | None:
    """Returns its answer in a run of its own. The end may lie outside the board."""
    room = scenario._replace(size=max(scenario.size, max(scenario.end) + 1))
    return solver.verdict((room,), solver.run((scenario,))).answer


def known_mistake(answers: Answers, ask: Ask) -> Cause | None:
    """Returns the mistake behind these answers, which cover the survey and are not all right."""
    apart = {scenario: given for scenario, given in answers.items() if scenario.start != scenario.end}
    fails_to_stand = all(given != 0 for scenario, given in answers.items() if scenario not in apart)
    if not _wrong(apart):
        return _STANDS_STILL if fails_to_stand else None
    if cause := _miscount(apart) or _counts_work(answers):  # which spoil start = end too
        return cause
    if cause := _wrong_moves(apart if fails_to_stand else answers, ask):
        second = "There is a second mistake: start = end is not handled. It takes 0 moves."
        return Cause(cause.flaw, f"{cause.text} {second}", Flaw.START_IS_END) if fails_to_stand else cause
    lower = {scenario: given - 1 if given and given > 0 else given for scenario, given in apart.items()}
    if cause := _wrong_moves(lower, lambda scenario: (ask(scenario) or 0) - 1):
        return Cause(cause.flaw, f"{cause.text} There is a second mistake: {_COUNTS_SQUARES}", Flaw.MISCOUNT)
    return None


def _wrong_moves(answers: Answers, ask: Ask) -> Cause | None:
    cause = _swapped(answers) or _swaps_each_jump(answers) or _wrong_jumps(answers)
    return cause or wrong_bound(answers, ask) or _detours(answers)


def wrong_bound(answers: Answers, ask: Ask) -> Cause | None:
    return (_off_the_board(answers, ask) or _tight_bound(answers)) if len(_wrong(answers)) > 1 else None


def _moves(scenario: Scenario) -> int:
    return knight_moves(scenario.size, *scenario.start, *scenario.end)


def _wrong(answers: Answers) -> Answers:
    return {scenario: given for scenario, given in answers.items() if given != scenario.moves}


def _explains(model: Model, answers: Answers) -> bool:
    """Returns whether a model of a mistake gives these answers. Where it has no route, any wrong one fits."""
    return all(
        given != scenario.moves if (moves := model(scenario)) is None else given == moves
        for scenario, given in answers.items()
    )


@lru_cache(maxsize=64)
def _depths(
    origin: Square, board: frozenset[Square], jumps: tuple[Jump, ...] = KNIGHT.jumps, swaps: bool = False
) -> dict[Square, int]:
    """Returns the moves to each square for a search that may have the wrong board or the wrong jumps."""
    depths, frontier = {origin: 0}, [origin]
    for x, y in frontier:
        for dx, dy in jumps:
            landing = (y + dy, x + dx) if swaps else (x + dx, y + dy)
            if landing in board and landing not in depths:
                depths[landing] = depths[x, y] + 1
                frontier.append(landing)
    return depths


def _board(size: int, bounds: Bounds = (0, 0, 0, 0)) -> frozenset[Square]:
    left, bottom, right, top = bounds
    return frozenset(product(range(left, size + right), range(bottom, size + top)))


def _miscount(apart: Answers) -> Cause | None:
    if _explains(lambda scenario: _moves(scenario) + 1, apart):
        return Cause(Flaw.MISCOUNT, _COUNTS_SQUARES, shift=1)
    if _explains(lambda scenario: _moves(scenario) - 1, apart):
        return Cause(Flaw.MISCOUNT, "the last move is not counted: answers are 1 too low.", shift=-1)
    return None


def _swapped(answers: Answers) -> Cause | None:
    apart = {
        asked: given for asked, given in answers.items() if asked.start not in (asked.end, asked.end[::-1])
    }
    if _explains(lambda asked: knight_moves(asked.size, *asked.start, *asked.end[::-1]), apart):
        return Cause(
            Flaw.SWAPPED, "x and y are swapped in one of the two squares. Read both in the same order."
        )
    return None


def _swaps_each_jump(answers: Answers) -> Cause | None:
    if _explains(lambda asked: _depths(asked.start, _board(asked.size), swaps=True).get(asked.end), answers):
        text = "x and y are swapped in each move. Add dx to x and dy to y, in that order."
        return Cause(Flaw.SWAPPED_JUMP, text)
    return None


def _counts_work(answers: Answers) -> Cause | None:
    """Returns a count of work. That differs within a layer, by odd numbers too, and is never too low."""
    given = sorted((_moves(asked), answers[asked] or 0) for asked in _FROM_CENTRE if asked.moves)
    layers = [[answer for depth, answer in given if depth == layer] for layer in (1, 2, 3)]
    each_its_own = len(set(layers[0])) == len(layers[0]) and max(layers[0]) <= 2 * len(layers[0])
    in_order = all(max(near) < min(far) for near, far in pairwise(layers)) and len(set(layers[1])) > 3
    is_mixed = len({answer % 2 for answer in layers[1]}) > 1
    if (each_its_own or in_order) and is_mixed and all(answer >= depth for depth, answer in given):
        return Cause(
            Flaw.MISCOUNT,
            "the count rises for each square that is taken, or each move that is tried. "
            "Squares that are equally far get different answers: "
            "give each square its parent's depth + 1, or add 1 once per layer.",
        )
    return None


def _wrong_jumps(answers: Answers) -> Cause | None:
    made = {(to.end[0] - to.start[0], to.end[1] - to.start[1]) for to in _FROM_CENTRE if answers.get(to) == 1}
    missing, extra = set(KNIGHT.jumps) - made, made - set(KNIGHT.jumps)
    if not 2 <= len(made) <= 2 * len(KNIGHT.jumps) or not (missing or extra):
        return None
    if not _explains(
        lambda asked: _depths(asked.start, _board(asked.size), (*made,)).get(asked.end), answers
    ):
        return None
    if not extra:
        text = f"a missing move. The answers are those of a knight that cannot move {_listed(missing)}."
        return Cause(Flaw.MISSING_JUMP, text)
    instead = f" in place of {_listed(missing)}" if missing else ""
    text = f"a mistyped move. The answers are those of a piece that moves {_listed(extra)}{instead}."
    return Cause(Flaw.MISTYPED_JUMP, text)


def _listed(jumps: set[Jump]) -> str:
    return ", ".join(f"({dx:+}, {dy:+})" for dx, dy in sorted(jumps))


def _off_the_board(answers: Answers, ask: Ask) -> Cause | None:
    def unbounded(scenario: Scenario) -> int:
        return knight_moves(scenario.size + 20, *(10 + value for value in (*scenario.start, *scenario.end)))

    def one_wider(scenario: Scenario) -> int:
        return knight_moves(scenario.size + 1, *scenario.start, *scenario.end)

    if _explains(one_wider, answers):
        return _too_wide(ask)
    if _explains(unbounded, _wrong(answers)):
        return Cause(
            Flaw.LEAVES_BOARD,
            "the route leaves the board. Each wrong answer is right for an infinite board: "
            "a formula needs exceptions at the corners, and a search must test all four edges.",
        )
    return None


def _too_wide(ask: Ask) -> Cause | None:
    """Returns whether it has one row too many or a fixed bound, which ends outside the board tell apart."""
    if ask(Scenario(4, (0, 0), (7, 7))) == knight_moves(8, 0, 0, 7, 7):
        return Cause(
            Flaw.FIXED_BOUND,
            "a fixed bound, such as 8 or 300, instead of the board size. On a 4 × 4 board, "
            "the program still finds a route to (7,7): "
            "x and y must be less than each scenario's own size. "
            "(A formula that ignores the size does this too.)",
        )
    if ask(Scenario(4, (0, 0), (4, 4))) == knight_moves(5, 0, 0, 4, 4):
        return Cause(
            Flaw.WRONG_BOUND,
            "a bound that is off by one. The answers are those of a board with one more row and column: "
            "x and y must be less than the size.",
        )
    return None


_TIGHT_BOUNDS: dict[str, Bounds] = {
    "x = 0 or y = 0": (1, 1, 0, 0),
    "x = 0": (1, 0, 0, 0),
    "y = 0": (0, 1, 0, 0),
    "x = size - 1 or y = size - 1": (0, 0, -1, -1),
    "x = size - 1": (0, 0, -1, 0),
    "y = size - 1": (0, 0, 0, -1),
    "any edge": (1, 1, -1, -1),
    "x = 0 or y = 0, as if squares were numbered from 1": (1, 1, 1, 1),
}


def _tight_bound(answers: Answers) -> Cause | None:
    def plainly(bounds: Bounds, asked: Scenario) -> int | None:
        return _depths(asked.start, _board(asked.size, bounds)).get(asked.end)

    def testing_for_the_end_first(bounds: Bounds, asked: Scenario) -> int | None:
        return _depths(asked.start, _board(asked.size, bounds) | {asked.end}).get(asked.end)

    for where, bounds in _TIGHT_BOUNDS.items():
        searches = plainly, testing_for_the_end_first, partial(_from_both_ends, answers)
        if any(_explains(partial(search, bounds), answers) for search in searches):
            return Cause(
                Flaw.WRONG_BOUND,
                f"a bound that is off by one. The answers are those of a search that never steps on {where}. "
                "x and y run from 0 to size - 1.",
            )
    return None


def _from_both_ends(answers: Answers, bounds: Bounds, scenario: Scenario) -> int | None:
    """Returns where two sides meet within the bounds. Not every program notices a meeting on an end."""
    ends = {scenario.start, scenario.end}
    ours, theirs = (_depths(end, _board(scenario.size, bounds)) for end in (scenario.start, scenario.end))
    lengths = {square: ours[square] + theirs[square] for square in ours.keys() & theirs.keys()}
    between = min((length for square, length in lengths.items() if square not in ends), default=None)
    given = answers[scenario]
    if not ends <= lengths.keys() and between in (None, given) and given != scenario.moves:
        return between
    return min(lengths.values(), default=None)


def _detours(answers: Answers) -> Cause | None:
    """Breadth-first search, even with wrong jumps or bounds, never finds a way shorter by stopping on it."""
    on_4 = {(asked.start, asked.end): given for asked, given in answers.items() if asked.size == 4 and given}
    is_shorter_in_two = any(
        0 < on_4.get((start, stop), 0) + on_4.get((stop, end), 0) < given
        and min(on_4.get((start, stop), 0), on_4.get((stop, end), 0)) > 0
        for (start, end), given in on_4.items()
        for stop in _board(4)
    )
    # A knight changes colour with each jump, so a longer route is longer by an even number.
    excess = [(given or 0) - _moves(scenario) for scenario, given in _wrong(answers).items()]
    # A formula with a slip in it is too high by 2, but seldom by more.
    is_long = (
        len(excess) >= MANY and max(excess) > 2 and all(extra > 0 and extra % 2 == 0 for extra in excess)
    )
    if is_long and is_shorter_in_two:
        return Cause(
            Flaw.WRONG_ORDER,
            "routes that are not the shortest. Many answers are too high, each by an even number, "
            "as with a stack, recursion or a greedy choice: expand the oldest square first.",
        )
    return None
