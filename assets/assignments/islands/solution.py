"""Counting islands: a search from each square of land that no earlier search has reached."""

from collections import deque


def count_islands(land):
    seen = set()
    islands = 0
    for square in land:
        if square not in seen:
            islands += 1
            seen.add(square)
            frontier = deque([square])
            while frontier:
                row, column = frontier.popleft()
                for neighbour in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
                    if neighbour in land and neighbour not in seen:
                        seen.add(neighbour)
                        frontier.append(neighbour)
    return islands


rows, columns = map(int, input().split())
chart = [input() for _ in range(rows)]
print(
    count_islands(
        {(row, column) for row in range(rows) for column in range(columns) if chart[row][column] == "#"}
    )
)
