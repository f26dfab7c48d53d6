"""The least number of moves from start to end, or None where there is no route.

A square is (x, y), and neighbours(square) lists the squares that are one move from it.
"""

from collections import deque


def search(start, end, neighbours):
    depth = {start: 0}
    frontier = deque([start])
    while frontier:
        square = frontier.popleft()
        if square == end:
            return depth[end]
        # Your part: for each of neighbours(square)
        # that has no depth yet, give it one,
        # and append it to the frontier.
    return None
