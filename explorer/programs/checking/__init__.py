"""Finds the smallest input that a program fails on, and looks for the cause."""
