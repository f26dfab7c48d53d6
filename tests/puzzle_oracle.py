"""A plain queue BFS for puzzles, on python-chess. It shares no code with the program."""

from collections import Counter
from functools import cache

import chess

KINDS = {"knight": "N", "bishop": "B", "rook": "R", "queen": "Q", "king": "K"}


class Reference:
    """A state is the mover's square and the targets left. A small board is a corner of the chessboard."""

    def __init__(self, fields):
        self.goal, self.is_safe = fields["goal"], fields.get("avoid_attacks", False)
        self.board = chess.Board(fields.get("fen", "8/8/8/8/8/8/8/8").split()[0])
        square, size = chess.parse_square(fields["start"]), fields.get("size", 8)
        self.mover = self.board.remove_piece_at(square)
        self.mover = self.mover or chess.Piece.from_symbol(KINDS[fields.get("piece", "knight")])
        self.blocks = {chess.parse_square(name) for name in fields.get("blocks", ())}
        self.blocks |= {
            it for it in chess.SQUARES if max(chess.square_file(it), chess.square_rank(it)) >= size
        }
        self.order = [chess.parse_square(name) for name in fields.get("stars", ())]
        self.kings = self.board.pieces(chess.KING, not self.mover.color)
        if self.goal == "capture-all":
            self.order = list(chess.SquareSet(self.board.occupied_co[not self.mover.color]) - self.kings)
        elif self.goal == "flag":
            self.order = [chess.parse_square(fields["end"])]
        self.start = square, frozenset(self.order)
        self._board_with, self.following = cache(self._board_with), cache(self.following)

    def _board_with(self, left, with_stars):
        """A block, or a star, is a pawn of the mover's own side: it is in the way, and harms nobody."""
        board = self.board.copy()
        for square in set(self.order) - left:
            board.remove_piece_at(square)
        for square in self.blocks | (left if with_stars and self.goal == "stars" else set()):
            board.set_piece_at(square, chess.Piece(chess.PAWN, self.mover.color))
        return board

    def _reach(self, square, left):
        board = self._board_with(left, True).copy()
        board.set_piece_at(square, self.mover)
        return board.attacks(square)

    def _position(self, square, left):
        board = self._board_with(left, False).copy()
        board.set_piece_at(square, self.mover)
        board.turn = self.mover.color
        return board

    def _gives_check(self, board):
        """A block is a pawn here, but gives no check."""
        return any(set(board.attackers(self.mover.color, king)) - self.blocks for king in self.kings)

    @property
    def begins_in_check(self):
        return self._gives_check(self._position(*self.start))

    def _allowed(self, square, left):
        """The landings that chess, the goal and the rule for safety allow."""
        board = self._position(square, left)
        for move in list(board.generate_legal_moves(from_mask=chess.BB_SQUARES[square])):
            landing, captured = move.to_square, board.piece_at(move.to_square)
            if not captured and not self.is_safe:
                yield landing
                continue
            board.push(move)
            may_capture = landing in left or (self.goal == "check" and self._gives_check(board))
            is_unsafe = self.is_safe and board.is_attacked_by(not self.mover.color, landing)
            board.pop()
            if landing not in self.kings and (may_capture or not captured) and not is_unsafe:
                yield landing

    def following(self, state):
        square, left = state
        if not self.board.occupied:  # there is nobody to attack or to capture
            landings = set(self._reach(square, left)) - self.blocks
        elif self.goal == "stars":
            landings = set(self._reach(square, left)).intersection(self._allowed(square, left))
        else:
            landings = set(self._allowed(square, left))
        if self.goal == "in-order":
            return [(to, left - {to} if to == self.order[-len(left)] else left) for to in landings]
        return [(to, left - {to}) for to in landings]

    def is_done(self, state):
        return self._gives_check(self._position(*state)) if self.goal == "check" else not state[1]

    def solve(self, start=None):
        """The least moves, or None, and how many routes have that many."""
        layer, moves = Counter([start or self.start]), 0
        seen = set(layer)
        while layer:
            if routes := sum(count for state, count in layer.items() if self.is_done(state)):
                return moves, routes
            reached = Counter()
            for state, count in layer.items():
                reached.update({it: count for it in self.following(state) if it not in seen})
            layer, moves = reached, moves + 1
            seen.update(layer)
        return None, 0

    def after(self, route):
        """The state after a route of (x, y), every move of which must be legal."""
        state = self.start
        assert chess.square(*route[0]) == state[0]
        for square in route[1:]:
            (state,) = (it for it in self.following(state) if it[0] == chess.square(*square))
        return state
