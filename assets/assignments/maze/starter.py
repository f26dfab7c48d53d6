"""The way out of a maze: print the fewest steps from S to E, or -1."""

from collections import deque


def fewest_steps(maze, start, end):
    steps = {start: 0}
    frontier = deque([start])
    while frontier:
        square = frontier.popleft()
        if square == end:
            return steps[end]
        # Your part: for each of the four neighbours that is in the maze,
        # is no wall and has no steps yet, give it its steps and append it.
    return -1


rows, columns = map(int, input().split())
maze = [input() for _ in range(rows)]
places = {sign: (row, column) for row in range(rows) for column, sign in enumerate(maze[row])}
print(fewest_steps(maze, places["S"], places["E"]))
