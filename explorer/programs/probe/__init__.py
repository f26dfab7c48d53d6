"""Runs in the child process, around a user's Python program, and notes what that does with its squares.

The child may be any Python from 3.8 on, with none of our packages. So these files use the standard
library alone, and import each other by relative names.
"""
