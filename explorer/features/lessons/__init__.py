"""Lessons: their file format, a class's way through one, and their tab."""
