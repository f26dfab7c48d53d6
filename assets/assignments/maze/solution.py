"""The way out of a maze: breadth-first search from S."""

from collections import deque


def fewest_steps(maze, start, end):
    steps = {start: 0}
    frontier = deque([start])
    while frontier:
        square = frontier.popleft()
        if square == end:
            return steps[end]
        row, column = square
        for to_row, to_column in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            is_inside = 0 <= to_row < len(maze) and 0 <= to_column < len(maze[0])
            if is_inside and maze[to_row][to_column] != "#" and (to_row, to_column) not in steps:
                steps[to_row, to_column] = steps[square] + 1
                frontier.append((to_row, to_column))
    return -1


rows, columns = map(int, input().split())
maze = [input() for _ in range(rows)]
places = {sign: (row, column) for row in range(rows) for column, sign in enumerate(maze[row])}
print(fewest_steps(maze, places["S"], places["E"]))
