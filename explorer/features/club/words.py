"""What a child is told during a go. The window and the page say the same."""

from enum import StrEnum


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
    SEE_NUMBERS = "Numbers count the ways on."
    GO_FEWEST = "Go where there are fewest."
    GO_RING = "This time, go to the green ring."

    PERFECT = "Perfect!"
    HELPED = "Well done!"
    CLOSE = "Good!"
    DONE = "You did it!"
    SHORTEST = "{moves:# move|# moves}. No way is shorter."
    TOO_LONG = "{moves} moves, but {par} will do."
    WASTED = "Move {waste} was the first wasted one."
    TOURED = "You visited all {squares} squares."
    NO_HINT = "With no hint, you get 3 stars."

    MOVES = "{moves:move|moves}"
    OF_SQUARES = "of {squares} squares"
    OF_FLAGS = "of {flags} flags, in {moves:# move|# moves}"
