"""The maker, in which a coach sets up puzzles and gathers them into a set."""
