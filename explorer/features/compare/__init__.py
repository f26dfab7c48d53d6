"""Compare: a race of two searches."""
