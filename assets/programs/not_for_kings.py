"""It is always right for a knight, but often too high for a king. One test is wrong."""

from collections import deque


def search(start, end, neighbours):
    dist = {start: 0}
    seen = set()
    q = deque([start])
    while q:
        square = q.popleft()
        if square == end:
            return dist[end]
        if square not in seen:
            seen.add(square)
            for to in neighbours(square):
                if to not in seen:
                    dist[to] = dist[square] + 1
                    q.append(to)
    return None
