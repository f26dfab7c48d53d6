"""Why a move is refused: a few words, and what to draw."""

from typing import NamedTuple

from explorer.board.chess import MAN_NAMES
from explorer.board.puzzle import Goal, Puzzle
from explorer.board.rules import Rules, State
from explorer.board.square import Square

_HOW_IT_MOVES = {
    "knight": "The knight jumps like an L.",
    "bishop": "The bishop stays on its diagonals.",
    "sliding-rook": "The rook goes in straight lines.",
    "queen": "The queen goes straight or diagonally.",
    "king": "The king takes just one step.",
}


class Refusal(NamedTuple):
    words: str
    crossed: Square
    attackers: tuple[Square, ...] = ()


def refusal_of(rules: Rules, state: State, landing: Square) -> Refusal | None:
    puzzle = rules.puzzle
    if landing in rules.landings(state):
        if not (attackers := rules.attackers(landing, state.left)):
            return None
        return Refusal(attack_words(puzzle, attackers[0]), landing, tuple(attackers))
    obstacle = rules.in_the_way(state, landing)
    return Refusal(rule_words(puzzle), landing) if obstacle is None else obstructed(puzzle, landing, obstacle)


def rule_words(puzzle: Puzzle) -> str:
    return _HOW_IT_MOVES.get(puzzle.scene.piece.name, "It cannot move like that.")


def attack_words(puzzle: Puzzle, attacker: Square) -> str:
    man = MAN_NAMES[puzzle.men[attacker].lower()]
    return f"The {man} can take you there!"


def obstructed(puzzle: Puzzle, landing: Square, obstacle: Square) -> Refusal:
    if puzzle.goal is Goal.TOUR:
        return Refusal("You have been there.", landing)
    if obstacle != landing:
        return Refusal("The star stops you." if obstacle in puzzle.stars else "This is in the way.", obstacle)
    if landing in puzzle.kings:
        return Refusal("The king cannot be captured.", landing)
    if landing in puzzle.enemies:
        return Refusal("Do not capture on the way!", landing)
    return Refusal("That square is not free.", landing)
