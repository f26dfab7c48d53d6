"""A plain queue BFS that shares no code with the product. Tests hold everything against it."""

from collections import deque

# Clockwise from straight up, as the manual promises.
KNIGHT = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
KING = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


class Slides(list):
    """Directions in which a piece goes on until something stops it."""


JUMPS = {
    "knight": KNIGHT,
    "king": KING,
    "step": KING[::2],
    "bishop": Slides(KING[1::2]),
    "rook": Slides(KING[::2]),
    "queen": Slides(KING),
}


def neighbours(size, square, jumps=KNIGHT, blocked=()):
    """The size is a side, or a width and a height."""
    width, height = (size, size) if isinstance(size, int) else size
    for dx, dy in jumps:
        x, y = square[0] + dx, square[1] + dy
        while 0 <= x < width and 0 <= y < height and (x, y) not in blocked:
            yield x, y
            if not isinstance(jumps, Slides):
                break
            x, y = x + dx, y + dy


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


def least_costs(size, start, jumps=KNIGHT, blocked=(), costs=None):
    """By correcting costs until none changes, which needs no priority queue. `costs` has those above 1."""
    best, changed = {start: 0}, {start}
    while changed:
        before, changed = changed, set()
        for square in before:
            for landing in neighbours(size, square, jumps, blocked):
                if (new := best[square] + (costs or {}).get(landing, 1)) < best.get(landing, new + 1):
                    best[landing] = new
                    changed.add(landing)
    return best


def dive(size, square, jumps=KNIGHT, blocked=(), seen=None):
    """Depth-first search by recursion, the last jump first. Yields the way to each square in its turn."""
    seen = set() if seen is None else seen
    seen.add(square)
    yield [square]
    for landing in reversed(list(neighbours(size, square, jumps, blocked))):
        if landing not in seen:
            yield from ([square, *way] for way in dive(size, landing, jumps, blocked, seen))


def best_first(size, start, end, jumps, blocked, costs, rank, improves=True):
    """With a plain list, from which the oldest of the lowest rank leaves.

    Gives the squares in the order of taking, the cost so far of all that were reached, and their parents.
    """
    waiting, so_far, parent, taken = [(0, start)], {start: 0}, {start: None}, []
    while waiting and end not in taken:
        waiting.remove(first := min(waiting, key=lambda entry: rank(*entry)))
        taken.append(square := first[1])
        for landing in (
            neighbours(size, square, jumps, blocked) if first[0] == so_far[square] and square != end else ()
        ):
            new = first[0] + costs.get(landing, 1)
            if landing not in so_far or (improves and new < so_far[landing]):
                so_far[landing], parent[landing] = new, square
                waiting.append((new, landing))
    return taken, so_far, parent
