"""The searches and what they work on. NumPy only: no files, no pygame."""
