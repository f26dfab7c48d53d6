"""The cheapest route: print its cost from the top left to the bottom right, or -1."""

from heapq import heappop


def least_cost(costs, start, end):
    best = {start: 0}
    frontier = [(0, start)]
    while frontier:
        cost, square = heappop(frontier)
        if square == end:
            return best[end]
        if cost > best[square]:
            continue  # a cheaper way to this square has been found since
        # Your part: for each of the four neighbours that is in costs,
        # if this way to it is the cheapest so far, note that and heappush it.
    return -1


rows, columns = map(int, input().split())
field = [input() for _ in range(rows)]
costs = {
    (row, column): int(sign) for row in range(rows) for column, sign in enumerate(field[row]) if sign != "#"
}
print(least_cost(costs, (0, 0), (rows - 1, columns - 1)))
