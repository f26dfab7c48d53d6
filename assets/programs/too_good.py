"""It sometimes finds a route that is too short to be true. One digit is wrong."""

from collections import deque

JUMPS = [(1, 2), (2, 2), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def inside(x, y, n):
    return 0 <= x < n and 0 <= y < n


def bfs(n, start, end):
    dist = {start: 0}
    q = deque([start])
    while q:
        x, y = q.popleft()
        if (x, y) == end:
            return dist[end]
        for dx, dy in JUMPS:
            to = (x + dx, y + dy)
            if inside(*to, n) and to not in dist:
                dist[to] = dist[x, y] + 1
                q.append(to)
    return -1


for _ in range(int(input())):
    size = int(input())
    start = tuple(map(int, input().split()))
    end = tuple(map(int, input().split()))
    print(bfs(size, start, end))
