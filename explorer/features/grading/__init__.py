"""Tests a student's solver for judge files: run it, shrink what fails, look for the cause, report."""
