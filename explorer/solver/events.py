"""What a textbook search yields to the window as it goes. Without those, it is an ordinary function."""

from collections.abc import Generator

from explorer.board.graph import Node

TAKE, ADD, END_OF_LAYER = "take", "add", "end of layer"

# Its kind, its node and a number. It is a plain tuple, as a class would slow every search by a tenth.
Event = tuple[str, Node, int]
# A search returns its route, from the start to the end, or None if there is none.
Events = Generator[Event, None, list[Node] | None]


def take(node: Node, side: int = 0) -> Event:
    """A node leaves the start's frontier (side 0) or the end's (1). Each begins with its own end in it."""
    return TAKE, node, side


def add(child: Node, depth: int) -> Event:
    """A child of that node joins the same frontier, after so many moves or at so much cost."""
    return ADD, child, depth


def end_of_layer() -> Event:
    """The side has taken all its nodes of one depth."""
    return END_OF_LAYER, 0, 0
