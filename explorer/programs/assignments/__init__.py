"""Exercises: the two knight tasks, and a teacher's own folder of cases."""
