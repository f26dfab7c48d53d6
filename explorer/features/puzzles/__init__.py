"""Puzzles for children, played for stars, and the coach's table of those."""
