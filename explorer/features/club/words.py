"""What a child is told during a go, and why a move is refused. The window and the page say the same."""

from enum import StrEnum
from typing import NamedTuple

from explorer.board.chess import MAN_NAMES
from explorer.board.square import Square
from explorer.puzzles.puzzle import Goal, Puzzle
from explorer.puzzles.rules import Attack, Rules, State


class Words(StrEnum):
    FEWEST = "Use as few moves as you can."
    IMPOSSIBLE = "This puzzle cannot be done."
    NO_WAY_ON = "There is no way on from here."
    STUCK = "The knight has nowhere to go."
    UNDO = "Press Undo."

    SEE_ATTACKS = "Stay off the red squares."
    SEE_MOVE = "Go to a green ring."
    SEE_ROUTE = "Follow the green dots."
    TO_GO = "{moves:# move|# moves} to go."
    SEE_NUMBERS = "Each number counts the next moves."
    GO_FEWEST = "Go to the smallest number."
    GO_RING = "This time, go to the green ring."

    PERFECT = "Perfect!"
    HELPED = "Well done!"
    CLOSE = "Good!"
    DONE = "You did it!"
    SHORTEST = "{moves:# move|# moves}. No way is shorter."
    TOO_LONG = "{moves} moves. It can be done in {par}."
    WASTED = "Look again at move {waste}."
    TOURED = "You visited all {squares} squares."
    NO_HINT = "Try it with no hint for 3 stars."

    MOVES = "{moves:move|moves}"
    OF_SQUARES = "of {squares} squares"
    OF_FLAGS = "of {flags} flags, in {moves:# move|# moves}"


_HOW_IT_MOVES = {
    "knight": "The knight jumps like an L.",
    "bishop": "The bishop stays on its diagonals.",
    "rook": "The rook goes in straight lines.",
    "queen": "The queen goes straight or diagonally.",
    "king": "The king takes just one step.",
}


class Refusal(NamedTuple):
    words: str
    crossed: Square
    attacks: tuple[Attack, ...] = ()


def refusal_of(rules: Rules, state: State, landing: Square) -> Refusal | None:
    """Return why the mover may not go there, or None if it may."""
    puzzle = rules.puzzle
    if landing in rules.reach(state):
        dangers = tuple(rules.dangers(landing, state.left))
        return Refusal(attack_words(puzzle, dangers[0]), dangers[0].victim, dangers) if dangers else None
    if (obstacles := rules.obstacles(state.square, landing)) is None:
        return Refusal(rule_words(puzzle), landing)
    standing = (thing for thing in obstacles if rules.stands(thing, state.left))
    return obstructed(puzzle, landing, next(standing, landing))


def rule_words(puzzle: Puzzle) -> str:
    return _HOW_IT_MOVES.get(puzzle.scene.piece.name, "It cannot move like that.")


def attack_words(puzzle: Puzzle, attack: Attack) -> str:
    man = MAN_NAMES[puzzle.men[attack.man].lower()]
    if attack.victim in puzzle.own_kings:
        return f"The {man} could take your king!"
    return "A king may not step into check." if puzzle.moves_king else f"The {man} can take you there!"


def obstructed(puzzle: Puzzle, landing: Square, obstacle: Square) -> Refusal:
    """Return the refusal of a move that the empty board would allow. The obstacle may be the landing."""
    if puzzle.goal is Goal.TOUR:
        return Refusal("You have been there.", landing)
    if obstacle != landing:
        return Refusal(
            "The star stops you." if obstacle in puzzle.stars else "Something is in the way.", obstacle
        )
    if landing in puzzle.kings:
        return Refusal("The king cannot be captured.", landing)
    if landing in puzzle.enemies and puzzle.goal is Goal.CHECK:
        return Refusal("That capture does not give check.", landing)
    if landing in puzzle.enemies:
        return Refusal("Do not capture on the way!", landing)
    return Refusal("That square is not free.", landing)
