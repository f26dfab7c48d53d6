"""A plain deque BFS that counts the shortest routes through a maze file, from its S to its E."""

import sys
from collections import deque


def main(path):
    with open(path) as file:  # noqa: PTH123
        rows = file.read().split()
    start, end = (next((row.index(sign), y) for y, row in enumerate(rows) if sign in row) for sign in "SE")
    width, height = len(rows[0]), len(rows)
    depth, routes, queue = {start: 0}, {start: 1}, deque([start])
    while (square := queue.popleft()) != end:
        for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            landing = x, y = square[0] + dx, square[1] + dy
            if 0 <= x < width and 0 <= y < height and rows[y][x] != "#":
                if landing not in depth:
                    depth[landing], routes[landing] = depth[square] + 1, 0
                    queue.append(landing)
                if depth[landing] == depth[square] + 1:
                    routes[landing] += routes[square]
    print(depth[end], routes[end])


main(sys.argv[1])
