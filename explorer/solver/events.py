"""What a textbook search tells the window as it goes. Without these yields it is an ordinary function."""

from collections.abc import Generator
from dataclasses import dataclass

from explorer.board.graph import Node


@dataclass(slots=True)
class Take:
    """A node leaves a frontier. Each frontier begins with its own end in it."""

    node: Node
    side: int = 0  # 0 is the search from the start, and 1 the search from the end


@dataclass(slots=True)
class Add:
    """A node joins that frontier, as a child of the node that was taken."""

    node: Node
    depth: int  # the moves so far or, in a search that counts costs, the cost so far


class EndOfLayer:
    """The side has taken all its nodes of one depth."""


# A search returns its route, from the start to the end, or None if there is none.
Events = Generator[Take | Add | EndOfLayer, None, list[Node] | None]
