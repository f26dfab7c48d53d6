"""A set of puzzles as a page: for each, a table of its moves and of how far the goal is."""

from functools import partial

from explorer.board.chess import MAN_NAMES
from explorer.board.square import Square
from explorer.errors import InputError
from explorer.features.club.attempt import (
    CAUSES,
    FEW_HINTS,
    LONGEST_ADVICE,
    UNSURE,
    hints_for,
    most_for_two_stars,
)
from explorer.features.club.words import Words, attack_words, obstructed, rule_words
from explorer.playback.picture import PuzzlePicture
from explorer.puzzles.par import Par, sets_left
from explorer.puzzles.puzzle import AIMS, Goal, Puzzle, PuzzleSet, conditions
from explorer.puzzles.records import homework_of, puzzle_key
from explorer.puzzles.rules import Attack, Rules
from explorer.puzzles.tour import MOST_TRIES
from explorer.view.pages.content import Content, Making, PageKind, as_part, waiting_for
from explorer.view.pages.pictures import Data, Pictures, squares_of
from explorer.view.pages.walk_table import Bar, WalkTable
from explorer.view.pages.writing import MAX_BYTES, too_large
from explorer.view.puzzle_pictures import TRAIL, picture_of


def set_page(puzzle_set: PuzzleSet) -> Content:
    if not puzzle_set.puzzles:
        raise InputError("add a puzzle to the set first")
    if (size := sum(map(_states, puzzle_set.puzzles))) > MAX_BYTES:  # each takes a byte
        raise too_large(size)
    return Content(
        PageKind.PUZZLES, puzzle_set.title, partial(_make, puzzle_set.puzzles), homework_of(puzzle_set)
    )


def _states(puzzle: Puzzle) -> int:
    """Return how many states the page lists. Of a tour it lists none, as there are too many."""
    if puzzle.goal is Goal.TOUR:
        return 0
    return len(Rules(puzzle).squares) * (1 + sum(_weights(puzzle)))


def _weights(puzzle: Puzzle) -> list[int]:
    """Return a weight for each target. Their sum over the targets that are left tells which those are."""
    count = len(puzzle.targets)
    return [1] * count if puzzle.goal in (Goal.IN_ORDER, Goal.TOUR) else [2**n for n in range(count)]


def _make(puzzles: tuple[Puzzle, ...], pictures: Pictures) -> Making[Data]:
    made = []
    for number, puzzle in enumerate(puzzles):
        made.append((yield from as_part(_puzzle(puzzle, pictures), number, len(puzzles))))
    return {
        "puzzles": made,
        "words": {words.name: words.value for words in Words},
        "causes": {cause.name: words for cause, words in CAUSES.items()},
        "unsure": UNSURE,
        "mostTries": MOST_TRIES,
        "trail": TRAIL,
        "longestAdvice": LONGEST_ADVICE,
        "fewHints": FEW_HINTS,
    }


def _puzzle(puzzle: Puzzle, pictures: Pictures) -> Making[Data]:
    scene, name, rules = puzzle.scene, puzzle.scene.name, Rules(puzzle)
    table = WalkTable(scene, puzzle.start, puzzle.targets, rule_words(puzzle))
    aim: Data = {"tour": True} if puzzle.goal is Goal.TOUR else (yield from _par(Par(puzzle), table))
    for number, square in enumerate(rules.squares):
        _fill_in(table, rules, square)
        if number % 16 == 0:
            yield number / len(rules.squares)
    men = {name(at): pictures.man(MAN_NAMES[man.lower()], man.isupper()) for at, man in puzzle.men.items()}
    checks = {
        name(square): [[name(check.man), name(check.victim)] for check in found]
        for square in rules.squares
        if puzzle.goal is Goal.CHECK and (found := rules.checks(square))
    }
    return aim | {
        "key": puzzle_key(puzzle),
        "goal": puzzle.goal,
        "aim": AIMS[puzzle.goal],
        "instruction": puzzle.instruction,
        "conditions": conditions(puzzle) or [Words.FEWEST],
        "board": pictures.board(picture_of(puzzle, PuzzlePicture(None)), puzzle.flipped),
        "grid": squares_of(scene, puzzle.flipped),
        "blocks": list(map(name, scene.block_squares())),
        "mover": pictures.man(scene.piece.name, puzzle.is_white),
        "men": men,
        "checks": checks,
        "walk": table.finish(_weights(puzzle), in_order=puzzle.goal is Goal.IN_ORDER),
    }


def _par(par: Par, table: WalkTable) -> Making[Data]:
    """Enter the moves to go from every state into the table, and return the rules for hints and stars."""
    yield from waiting_for(par.task)
    puzzle = par.rules.puzzle
    weights = dict(zip(puzzle.targets, _weights(puzzle), strict=True))
    sets = sorted(sets_left(puzzle), key=lambda left: sum(weights[target] for target in left))
    for square in par.rules.squares:
        table.to_go(square, par.to_go_from(square, sets))
    hints = [hint.name for hint in hints_for(par.rules)]
    return {"mostForTwo": most_for_two_stars(par.moves or 0), "hints": hints}


def _fill_in(table: WalkTable, rules: Rules, square: Square) -> None:
    """Enter every move that the empty board allows from a square, and all that may forbid landing on it."""
    puzzle, targets = rules.puzzle, rules.start.left

    def needing(thing: Square) -> frozenset[Square]:
        """Return the targets that must be left for the thing to stand. What is no target never leaves."""
        return targets & {thing}

    def danger(attack: Attack) -> Bar:
        words, (man, victim, _, passes) = attack_words(puzzle, attack), attack
        return Bar(words, victim, needing(man), passes, man, rules.is_check(attack))

    for line in rules.directions(square):
        for landing in line:
            obstacles = rules.obstacles(square, landing) or []
            bars = [Bar(obstructed(puzzle, landing, at).words, at, needing(at)) for at in obstacles]
            if landing in rules.closed:
                bars.append(Bar(obstructed(puzzle, landing, landing).words, landing))
            elif puzzle.goal is Goal.TOUR:
                bars.append(Bar(obstructed(puzzle, landing, landing).words, landing, unless=needing(landing)))
            table.move(square, landing, bars)
    if threats := rules.threats.get(square):
        table.danger(square, map(danger, threats))
