"""The cheapest route: Dijkstra's search from the top left."""

from heapq import heappop, heappush


def least_cost(costs, start, end):
    best = {start: 0}
    frontier = [(0, start)]
    while frontier:
        cost, square = heappop(frontier)
        if square == end:
            return best[end]
        if cost > best[square]:
            continue  # a cheaper way to this square has been found since
        row, column = square
        for neighbour in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if neighbour in costs and (neighbour not in best or cost + costs[neighbour] < best[neighbour]):
                best[neighbour] = cost + costs[neighbour]
                heappush(frontier, (best[neighbour], neighbour))
    return -1


rows, columns = map(int, input().split())
field = [input() for _ in range(rows)]
costs = {
    (row, column): int(sign) for row in range(rows) for column, sign in enumerate(field[row]) if sign != "#"
}
print(least_cost(costs, (0, 0), (rows - 1, columns - 1)))
