"""Counting islands: print how many there are."""


def count_islands(land):
    seen = set()
    islands = 0
    for square in land:
        if square not in seen:
            # Your part: count this island, and search from this square
            # to put all the island's squares into seen.
            pass
    return islands


rows, columns = map(int, input().split())
chart = [input() for _ in range(rows)]
print(
    count_islands(
        {(row, column) for row in range(rows) for column in range(columns) if chart[row][column] == "#"}
    )
)
