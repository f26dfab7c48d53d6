"""The least number of knight moves on an empty board, in constant time and without NumPy."""

SMALLEST_SIZE = 4  # below this the edges matter everywhere, and only a search is right


def knight_moves(size: int, x1: int, y1: int, x2: int, y2: int) -> int:
    """Return the least moves from (x1, y1) to (x2, y2) on an empty board of side 4 or more.

    >>> knight_moves(100, 0, 0, 30, 50)
    28
    """
    far, near = abs(x1 - x2), abs(y1 - y2)
    if far < near:
        far, near = near, far
    if far <= 3:
        edges = (0, size - 1)
        in_corner = (x1 in edges and y1 in edges) or (x2 in edges and y2 in edges)
        if (far, near) == (1, 1) and in_corner:
            return 4  # both two-move routes would leave the board
        if (far, near) == (3, 0) and in_corner and size == 4:
            return 5
        if (far, near) == (1, 0):
            return 3
        if (far, near) == (2, 2):
            return 4
    # A move gains at most 2 along one axis and 3 along both, and it always changes colour.
    moves = max((far + 1) // 2, (far + near + 2) // 3)
    return moves + (moves + far + near) % 2
