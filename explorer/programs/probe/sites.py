"""The places in a program at which a square may leave a frontier, or join one."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple


class Kind(str, Enum):
    POP = "pop"  # q.popleft(), heappop(q)
    LOOP = "loop"  # for square in layer
    READ = "read"  # square = q[head]
    ASK = "ask"  # neighbours(square)
    ENTER = "enter"  # a function that calls itself
    PUSH = "push"  # q.append(square), q[tail] = square
    GATHER = "gather"  # layer.add(square), or a comprehension: a second copy may come to nothing
    MARK = "mark"  # seen[x][y] = True
    RESULT = "result"  # return, print


# In each, the likeliest comes first.
TAKING = (Kind.POP, Kind.LOOP, Kind.READ, Kind.ASK, Kind.ENTER)
ADDING = (Kind.PUSH, Kind.GATHER, Kind.MARK)


class Site(NamedTuple):
    kind: Kind
    line: int
    name: str  # of the container, as the program writes it
    scope: int  # the first line of the function around it, or 0
