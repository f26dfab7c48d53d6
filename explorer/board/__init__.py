"""Squares, pieces, boards, scenes and chess positions: what a search works on."""
