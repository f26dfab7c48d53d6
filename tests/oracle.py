"""A plain queue BFS that shares no code with the product. Tests hold everything against it."""

from collections import deque

# Clockwise from straight up, as the manual promises.
KNIGHT = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
KING = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


def neighbours(size, square, jumps=KNIGHT, blocked=()):
    for dx, dy in jumps:
        x, y = square[0] + dx, square[1] + dy
        if 0 <= x < size and 0 <= y < size and (x, y) not in blocked:
            yield x, y


def flood(size, start, jumps=KNIGHT, blocked=()):
    """Depth, parent and number of shortest routes of every reachable square, in queue order."""
    depth, parent, routes = {start: 0}, {start: start}, {start: 1}
    queue = deque([start])
    while queue:
        square = queue.popleft()
        for landing in neighbours(size, square, jumps, blocked):
            if landing not in depth:
                depth[landing], parent[landing], routes[landing] = depth[square] + 1, square, 0
                queue.append(landing)
            if depth[landing] == depth[square] + 1:
                routes[landing] += routes[square]
    return depth, parent, routes


def distances(size, start, jumps=KNIGHT, blocked=()):
    return flood(size, start, jumps, blocked)[0]


def moves(size, start, end, jumps=KNIGHT, blocked=()):
    return distances(size, start, jumps, blocked).get(end)


def is_route(size, route, jumps=KNIGHT, blocked=()):
    return all(b in neighbours(size, a, jumps, blocked) for a, b in zip(route, route[1:], strict=False))  # noqa: RUF007


def first_contact(size, start, end, jumps=KNIGHT, blocked=()):
    """The tempting bug: a square from each side in turn. Gives its moves, and the squares that it reached."""
    depths, queues, side = ({start: 0}, {end: 0}), (deque([start]), deque([end])), 0
    while True:
        square = queues[side].popleft()
        for landing in neighbours(size, square, jumps, blocked):
            if landing not in depths[side]:
                depths[side][landing] = depths[side][square] + 1
                queues[side].append(landing)
                if landing in depths[1 - side]:
                    return depths[0][landing] + depths[1][landing], len(depths[0] | depths[1])
        side = 1 - side
